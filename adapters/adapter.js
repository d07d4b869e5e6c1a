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
//     ray.rect  ray(from, by, rect) -> as sweep
//     tiles     a class that takes (level, rect), whose move(by) returns {at: [x, y]}, perhaps with on_ground
//     pairs     a world class whose step returns the overlapping ids: [[1, 2], ...]
//     contacts  a world class whose step returns its events: [["enter", 1, 2], ["exit", 1, 3], ...]
//     hits      a world class whose step returns the hits dealt: [[hazard, target], ...]
//
// Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init javascript --suite NAME` starts one.
//
// A world starts empty and has add(id, rect, options), move(id, rect), remove(id) and step(dt).
// In `hits`, a hazard's options hold `rule` and perhaps `interval`, and a target's perhaps `cooldown`.
// CAN asks for further inputs:
//
//     "both-move"  sweep takes b's move too: sweep(a, da, b, db)
//     "layers"     options may hold `layer` and `mask`; the world has filter(id, layer, mask)
//     "enable"     the world has disable(id) and enable(id)
//     "reuse-ids"  add may bring the id of a removed body
//     "reactions"  options may hold `on_enter: "remove-self"`
//     "queries"    the world has query(rect), which returns the ids that overlap it
//     "circles"    a body may be a circle, and its options then hold `kind`; likewise the other shapes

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

const KINDS = ["rect", "circle", "segment", "capsule", "obb", "polygon"];

// A copy that JSON carries whole. It would write NaN as null, which means "no hit", and leave out getters.
function plain(value) {
  if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (typeof value.toJSON === "function") return plain(value.toJSON());
  if (Symbol.iterator in value) return Array.from(value, plain);
  if (value.t !== undefined) return { t: plain(value.t), normal: plain(value.normal) };
  return value;
}

function apply(world, { op, id, ...fields }) {
  const kind = KINDS.find((kind) => kind in fields);
  const { [kind]: shape, ...options } = fields;
  if (op === "add") world.add(id, shape, kind === "rect" ? options : { kind, ...options });
  else if (op === "move") world.move(id, shape);
  else if (op === "filter") world.filter(id, fields.layer, fields.mask);
  else world[op](id);
}

function playScript(World, { steps }) {
  const world = new World();
  return steps.map(({ dt, ops, queries }) => {
    for (const operation of ops) apply(world, operation);
    const answer = plain([...world.step(dt)]);
    return queries ? { pairs: answer, found: queries.map((rect) => [...world.query(rect)]) } : answer;
  });
}

function walk(Mover, { tile, rows, a, moves }) {
  const mover = new Mover({ tile, rows }, a);
  return moves.map((by) => {
    const { at, on_ground, onGround } = mover.move(by);
    return { at: plain([at[0], at[1]]), on_ground: plain(on_ground ?? onGround) };
  });
}

const CALLS = {
  point: (yours, { rect, shape, point }) => yours(rect ?? shape, point),
  overlap: (yours, { a, b }) => yours(a, b),
  sweep: (yours, { a, da, b, db = [0, 0] }) => yours(a, da, b, db),
  push: (yours, { a, b }) => yours(a, b),
  ray: (yours, { from, by, shape }) => yours(from, by, shape),
  walls: (yours, { a, da, walls }) => yours(a, da, walls),
  tiles: walk,
  pairs: playScript,
  contacts: playScript,
  hits: playScript,
};

function answerAll(suite, cases) {
  const call = CALLS[suite.split(".")[0]];
  return cases.map((testCase) => {
    try {
      return plain(call(SUITES[suite], testCase));
    } catch (error) {
      return { error: String(error) };
    }
  });
}

function replyTo({ seq, op, cases }) {
  if (op === "hello") {
    return { seq, protocol: 1, name: NAME, number: NUMBER, form: FORM, suites: Object.keys(SUITES), can: CAN };
  }
  return { seq, answers: answerAll(op, cases) };
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    process.stdout.write(`${JSON.stringify(replyTo(JSON.parse(line)))}\n`);
  });
});
