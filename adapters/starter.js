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
// Other shapes go after a dot, as in "overlap.circle-rect". `hitproof init javascript --suite NAME` starts one,
// also for such as "distance.point-circle", "manifold.rect-rect", "bounce.circle-rect" and "bounds.obb".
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
//     "rays"       the world has ray(from, by), which returns null or the nearest body: {id: 1, t: 0.25}
//     "circles"    a body may be a circle, and its options then hold `kind`; likewise the other shapes

// YOUR PART BEGINS
// What hitproof checks. Replace each body with a call to your own code.

const NAME = "my-game";
const NUMBER = "f64"; // or "f32", "i32"
const FORM = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN = []; // further inputs that your code takes, such as "both-move" or "layers"

//: if point
function point([x, y, w, h], [px, py]) {
  return x <= px && px < x + w && y <= py && py < y + h;
}

//: if overlap push pairs contacts hits
function overlap([ax, ay, aw, ah], [bx, by, bw, bh]) {
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

//: if overlap.circle-circle
function overlapCircles([ax, ay, aRadius], [bx, by, bRadius]) {
  return (ax - bx) ** 2 + (ay - by) ** 2 < (aRadius + bRadius) ** 2;
}

//: if sweep ray.rect
/** The share of the move at which a first meets b, and if you like the `normal` there. */
function sweep(a, da, b) {
  let [enter, leave] = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high] = [b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]];
    if (da[axis] !== 0) {
      enter = Math.max(enter, Math.min(low / da[axis], high / da[axis]));
      leave = Math.min(leave, Math.max(low / da[axis], high / da[axis]));
    } else if (low >= 0 || high <= 0) {
      return null;
    }
  }
  return enter < leave ? { t: enter } : null;
}

//: if ray.rect
function ray(from, by, rect) {
  return sweep([...from, 0, 0], by, rect);
}

//: if push
/** The shortest move that takes a out of b. */
function push(a, b) {
  if (!overlap(a, b)) return null;
  const [dx, dy] = [0, 1].map((axis) => {
    const [back, forth] = [b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]];
    return -back < forth ? back : forth;
  });
  return Math.abs(dx) < Math.abs(dy) ? [dx, 0] : [0, dy];
}

//: if walls tiles
/** Where a rectangle ends that moves along x and then along y, each time up to the first solid. */
function slide(start, by, solids) {
  const box = [...start];
  for (const axis of [0, 1]) {
    const other = 1 - axis;
    let goal = box[axis] + by[axis];
    for (const solid of solids) {
      if (box[other] <= solid[other] - box[other + 2] || box[other] >= solid[other] + solid[other + 2]) continue;
      if (box[axis] + box[axis + 2] / 2 < solid[axis] + solid[axis + 2] / 2) {
        goal = Math.min(goal, Math.max(box[axis], solid[axis] - box[axis + 2]));
      } else {
        goal = Math.max(goal, Math.min(box[axis], solid[axis] + solid[axis + 2]));
      }
    }
    box[axis] = goal;
  }
  return box;
}

//: if walls
/** The move that a really makes. */
function walls(a, da, solids) {
  const [x, y] = slide(a, da, solids);
  return [x - a[0], y - a[1]];
}

//: if tiles
/** A body in a tile map, in whose rows "#" is solid. y grows downwards. */
class Mover {
  constructor({ tile, rows }, rect) {
    this.rect = rect;
    this.solids = rows.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === "#" ? [[x * tile, y * tile, tile, tile]] : [])),
    );
  }

  move(by) {
    const goal = this.rect[1] + by[1];
    this.rect = slide(this.rect, by, this.solids);
    return { at: this.rect.slice(0, 2), on_ground: this.rect[1] < goal };
  }
}

//: if pairs contacts hits
/** A world whose step returns the ids that overlap. */
class Pairs {
  rects = new Map();

  add(id, rect) {
    this.rects.set(id, rect);
  }

  move(id, rect) {
    this.rects.set(id, rect);
  }

  remove(id) {
    this.rects.delete(id);
  }

  step() {
    const found = [];
    for (const [i, a] of this.rects) {
      for (const [j, b] of this.rects) if (i < j && overlap(a, b)) found.push([i, j]);
    }
    return found;
  }
}

//: if contacts
/** A world whose step returns the contacts that begin and end. */
class Contacts {
  bodies = new Pairs();
  touching = new Map();
  add = this.bodies.add.bind(this.bodies);
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  step() {
    const before = this.touching;
    this.touching = new Map(this.bodies.step().map((pair) => [pair.join(), pair]));
    const events = [];
    for (const [key, pair] of before) if (!this.touching.has(key)) events.push(["exit", ...pair]);
    for (const [key, pair] of this.touching) if (!before.has(key)) events.push(["enter", ...pair]);
    return events;
  }
}

//: if hits
/** A world whose step returns each hit as [hazard, target]. A hazard is a body with a `rule`. */
class Hits {
  bodies = new Pairs();
  states = [];
  timers = new Map();
  now = 0;
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  add(id, rect, options) {
    this.bodies.add(id, rect);
    this.states[id] = { ...options, struck: new Set(), safeUntil: 0 };
  }

  step(dt) {
    const before = this.timers;
    const hits = [];
    this.timers = new Map();
    this.now += dt;
    for (const [i, j] of this.bodies.step()) {
      const pair = this.states[i].rule ? [i, j] : [j, i];
      const [hazard, target] = pair.map((id) => this.states[id]);
      if (!hazard.rule || target.rule) continue;
      const earlier = before.get(pair.join());
      let timer = earlier === undefined ? 0 : earlier + dt;
      if (hazard.rule === "periodic") {
        for (; timer >= hazard.interval; timer -= hazard.interval) hits.push(pair);
      } else if (hazard.rule === "contact" && this.now >= target.safeUntil) {
        hits.push(pair);
        target.safeUntil = this.now + target.cooldown;
      } else if (
        (hazard.rule === "entry" && earlier === undefined) ||
        (hazard.rule === "once" && hazard.struck.size === 0) ||
        (hazard.rule === "pierce" && !hazard.struck.has(pair[1]))
      ) {
        hits.push(pair);
        hazard.struck.add(pair[1]);
      }
      this.timers.set(pair.join(), timer);
    }
    return hits;
  }
}

//: stubs
const SUITES = {
  point, //: point
  overlap, //: overlap
  "overlap.circle-circle": overlapCircles, //: overlap.circle-circle
  sweep, //: sweep
  "ray.rect": ray, //: ray.rect
  push, //: push
  walls, //: walls
  tiles: Mover, //: tiles
  pairs: Pairs, //: pairs
  contacts: Contacts, //: contacts
  hits: Hits, //: hits
  //: with play: play: { Driver, keys: KEYS },
  //: entries
};
// YOUR PART ENDS

const KINDS = ["rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain"];

// A copy that JSON carries whole. It would write NaN as null, which means "no hit", and leave out getters.
function plain(value) {
  if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (typeof value.toJSON === "function") return plain(value.toJSON());
  if (Symbol.iterator in value) return Array.from(value, plain);
  if (value.t !== undefined) return { t: plain(value.t), normal: plain(value.normal) };
  if (value.distance !== undefined) return fieldsOf(value, ["distance", "on_a", "on_b"]);
  if (value.depth !== undefined) return fieldsOf(value, ["normal", "depth", "points"]);
  return value;
}

function fieldsOf(value, keys) {
  return value ? Object.fromEntries(keys.map((key) => [key, plain(value[key])])) : null;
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
  return steps.map(({ dt, ops, queries, rays }) => {
    for (const operation of ops) apply(world, operation);
    const answer = plain([...world.step(dt)]);
    const found = queries?.map((rect) => [...world.query(rect)]);
    const first = rays?.map(({ from, by }) => fieldsOf(world.ray(from, by), ["id", "t"]));
    return found || first ? { pairs: answer, found, first } : answer;
  });
}

function walk(Mover, { tile, rows, a, moves }) {
  const mover = new Mover({ tile, rows }, a);
  return moves.map((by) => {
    const { at, on_ground, onGround } = mover.move(by);
    return { at: plain([at[0], at[1]]), on_ground: plain(on_ground ?? onGround) };
  });
}

//: turns
const CALLS = {
  point: (yours, { rect, shape, point }) => yours(rect ?? shape, point),
  overlap: (yours, { a, b }) => yours(a, b),
  sweep: (yours, { a, da, b, db = [0, 0] }) => yours(a, da, b, db),
  push: (yours, { a, b }) => yours(a, b),
  ray: (yours, { from, by, shape }) => yours(from, by, shape),
  walls: (yours, { a, da, walls }) => yours(a, da, walls),
  distance: (yours, { a, b }) => yours(a, b),
  manifold: (yours, { a, b }) => yours(a, b),
  bounce: (yours, { a, v, b }) => yours(a, v, b),
  bounds: (yours, { shape }) => yours(shape),
  tiles: walk,
  pairs: playScript,
  contacts: playScript,
  hits: playScript,
  //: with play: play: ({ Driver }, turn) => TURNS.answer(Driver, turn),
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
  if (op !== "hello") return { seq, answers: answerAll(op, cases) };
  const hello = { protocol: 1, name: NAME, number: NUMBER, form: FORM, suites: Object.keys(SUITES), can: CAN };
  //: with play: hello.contract = { play: { keys: SUITES.play.keys } };
  return { seq, ...hello };
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    process.stdout.write(`${JSON.stringify(replyTo(JSON.parse(line)))}\n`);
  });
});
