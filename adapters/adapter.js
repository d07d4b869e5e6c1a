// A hitproof adapter. Put your code in the marked part, save this as adapter.js, and run:
//
//     hitproof check -- node adapter.js
//
// The file runs as CommonJS or as an ES module, so load your code with `require` or `import`.
// To test more, write the function or class for a suite and add it to SUITES:
//
//     point     point(rect, point) -> boolean
//     overlap   overlap(a, b) -> boolean
//     sweep     sweep(a, da, b) -> null, {t: 0.25} or {t: 0.25, normal: [-1, 0]}
//     push      push(a, b) -> null, or the shortest [dx, dy] that moves a out of b
//     walls     walls(a, da, walls) -> the [dx, dy] that a really moves
//     pairs     a world class whose step returns the overlapping ids: [[1, 2], ...]
//     contacts  a world class whose step returns its events: [["enter", 1, 2], ["exit", 1, 3], ...]
//     hits      a world class whose step returns the hits dealt: [[hazard, target], ...]
//
// A world starts empty and has add(id, rect, options), move(id, rect), remove(id) and step(dt).
// In `hits`, a hazard's options hold `rule` and perhaps `interval`. CAN asks for further inputs:
//
//     "both-move"  sweep takes b's move too: sweep(a, da, b, db)
//     "layers"     options may hold `layer` and `mask`; the world has filter(id, layer, mask)
//     "enable"     the world has disable(id) and enable(id)
//     "reuse-ids"  add may bring the id of a removed body
//     "reactions"  options may hold `on_enter: "remove-self"`

// YOUR PART BEGINS
const NAME = "my-game";
const NUMBER = "f64"; // or "f32", "i32"
const FORM = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN = [];

/**
 * Replace this body with a call to your own code.
 * @param {number[]} a
 * @param {number[]} b
 * @returns {boolean}
 */
function overlap(a, b) {
  const [ax, ay, aw, ah] = a;
  const [bx, by, bw, bh] = b;
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

const SUITES = { overlap };
// YOUR PART ENDS

const OPERATIONS = {
  add: (world, { id, rect, ...options }) => world.add(id, rect, options),
  move: (world, { id, rect }) => world.move(id, rect),
  remove: (world, { id }) => world.remove(id),
  filter: (world, { id, layer, mask }) => world.filter(id, layer, mask),
  disable: (world, { id }) => world.disable(id),
  enable: (world, { id }) => world.enable(id),
};

function playScript(World, { steps }) {
  const world = new World();
  return steps.map(({ dt, ops }) => {
    for (const { op, ...fields } of ops) OPERATIONS[op](world, fields);
    return [...world.step(dt)]; // A copy, in case the world reuses its array.
  });
}

const CALLS = {
  point: (yours, { rect, point }) => yours(rect, point),
  overlap: (yours, { a, b }) => yours(a, b),
  sweep: (yours, { a, da, b, db = [0, 0] }) => yours(a, da, b, db),
  push: (yours, { a, b }) => yours(a, b),
  walls: (yours, { a, da, walls }) => yours(a, da, walls),
  pairs: playScript,
  contacts: playScript,
  hits: playScript,
};

function answerCase(suite, testCase) {
  try {
    return CALLS[suite](SUITES[suite], testCase);
  } catch (error) {
    return { error: String(error) };
  }
}

function replyTo({ seq, op, cases }) {
  if (op === "hello") {
    return { seq, protocol: 1, name: NAME, number: NUMBER, form: FORM, suites: Object.keys(SUITES), can: CAN };
  }
  return { seq, answers: cases.map((testCase) => answerCase(op, testCase)) };
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    process.stdout.write(`${JSON.stringify(replyTo(JSON.parse(line)))}\n`);
  });
});
