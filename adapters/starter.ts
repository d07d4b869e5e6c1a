// A hitproof adapter. Put your code in the marked part, save this as adapter.ts, and run:
//
//     npm install --save-dev tsx @types/node
//     hitproof check -- npx tsx adapter.ts
//
// To test more, write the function or class for a suite and add it to SUITES.
// `hitproof init typescript --suite NAME` starts one for any suite.

import { createInterface } from "node:readline";

// YOUR PART BEGINS
// What hitproof checks. Replace each body with a call to your own code.

const NAME = "my-game";
const NUMBER = "f64"; // or "f32", "i32"
const FORM = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN: string[] = []; // further inputs that your code takes, such as "both-move" or "layers"

//: if point
function point([x, y, w, h]: number[], [px, py]: number[]): boolean {
  return x <= px && px < x + w && y <= py && py < y + h;
}

//: if overlap push pairs contacts hits
function overlap([ax, ay, aw, ah]: number[], [bx, by, bw, bh]: number[]): boolean {
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

//: if overlap.circle-circle
function overlapCircles([ax, ay, aRadius]: number[], [bx, by, bRadius]: number[]): boolean {
  return (ax - bx) ** 2 + (ay - by) ** 2 < (aRadius + bRadius) ** 2;
}

//: if sweep ray.rect
/** The share of the move at which a first meets b, and if you like the `normal` there. */
function sweep(a: number[], da: number[], b: number[]): { t: number; normal?: number[] } | null {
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
function ray(from: number[], by: number[], rect: number[]): { t: number; normal?: number[] } | null {
  return sweep([...from, 0, 0], by, rect);
}

//: if push
/** The shortest move that takes a out of b. */
function push(a: number[], b: number[]): number[] | null {
  if (!overlap(a, b)) return null;
  const [dx, dy] = [0, 1].map((axis) => {
    const [back, forth] = [b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]];
    return -back < forth ? back : forth;
  });
  return Math.abs(dx) < Math.abs(dy) ? [dx, 0] : [0, dy];
}

//: if walls tiles
/** Where a rectangle ends that moves along x and then along y, each time up to the first solid. */
function slide(start: number[], by: number[], solids: number[][]): number[] {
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
function walls(a: number[], da: number[], solids: number[][]): number[] {
  const [x, y] = slide(a, da, solids);
  return [x - a[0], y - a[1]];
}

//: if tiles
/** A body in a tile map, in whose rows "#" is solid. y grows downwards. */
class Mover {
  rect: number[];
  solids: number[][];

  constructor({ tile, rows }: { tile: number; rows: string[] }, rect: number[]) {
    this.rect = rect;
    this.solids = rows.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === "#" ? [[x * tile, y * tile, tile, tile]] : [])),
    );
  }

  move(by: number[]): { at: number[]; on_ground?: boolean } {
    const goal = this.rect[1] + by[1];
    this.rect = slide(this.rect, by, this.solids);
    return { at: this.rect.slice(0, 2), on_ground: this.rect[1] < goal };
  }
}

//: if pairs contacts hits
/** A world whose step returns the ids that overlap. */
class Pairs {
  rects = new Map<number, number[]>();

  add(id: number, rect: number[]): void {
    this.rects.set(id, rect);
  }

  move(id: number, rect: number[]): void {
    this.rects.set(id, rect);
  }

  remove(id: number): void {
    this.rects.delete(id);
  }

  step(): number[][] {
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
  touching = new Map<string, number[]>();
  add = this.bodies.add.bind(this.bodies);
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  step(): (string | number)[][] {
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
  states: { rule?: string; interval: number; cooldown: number; struck: Set<number>; safeUntil: number }[] = [];
  timers = new Map<string, number>();
  now = 0;
  move = this.bodies.move.bind(this.bodies);
  remove = this.bodies.remove.bind(this.bodies);

  add(id: number, rect: number[], options: { rule?: string; interval: number; cooldown: number }): void {
    this.bodies.add(id, rect);
    this.states[id] = { ...options, struck: new Set(), safeUntil: 0 };
  }

  step(dt: number): number[][] {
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

/** Parsed JSON, or code whose type depends on the suite. */
type Dynamic = any;

const FIELDS = ["from", "by", "rect", "shape", "point", "a", "da", "v", "b", "db", "walls"];
const KINDS = ["rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain"];

/** A copy that JSON carries whole. It would write NaN as null, which means "no hit", and leave out getters. */
function plain(value: Dynamic): unknown {
  if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (typeof value.toJSON === "function") return plain(value.toJSON());
  if (Symbol.iterator in value) return Array.from(value, plain);
  if (value.t !== undefined) return { t: plain(value.t), normal: plain(value.normal) };
  if (value.distance !== undefined) return fieldsOf(value, ["distance", "on_a", "on_b"]);
  if (value.depth !== undefined) return fieldsOf(value, ["normal", "depth", "points"]);
  if (value.at !== undefined) return { at: plain(value.at), on_ground: plain(value.on_ground ?? value.onGround) };
  return value;
}

function fieldsOf(value: Dynamic, keys: string[]): unknown {
  return value ? Object.fromEntries(keys.map((key) => [key, plain(value[key])])) : null;
}

function step(world: Dynamic, { dt, ops, queries, rays }: Dynamic): unknown {
  for (const { op, id, ...fields } of ops) {
    const kind = KINDS.find((name) => name in fields) ?? "rect";
    const { [kind]: shape, ...options } = fields;
    if (op === "filter") world.filter(id, fields.layer, fields.mask);
    else world[op](id, shape, kind === "rect" ? options : { kind, ...options });
  }
  const answer = plain([...world.step(dt)]);
  const found = queries?.map((rect: unknown) => [...world.query(rect)]);
  const first = rays?.map(({ from, by }: Dynamic) => fieldsOf(world.ray(from, by), ["id", "t"]));
  return found || first ? { pairs: answer, found, first } : answer;
}

//: turns
function answerCase(Yours: Dynamic, given: Dynamic): unknown {
  //: with play: if (given.holds) return TURNS.answer(Yours.Driver, given);
  try {
    if (given.steps) {
      const world = new Yours();
      return given.steps.map((each: unknown) => step(world, each));
    }
    if (given.moves) {
      const mover = new Yours({ tile: given.tile, rows: given.rows }, given.a);
      return given.moves.map((by: unknown) => plain(mover.move(by)));
    }
    return plain(Yours(...FIELDS.filter((field) => field in given).map((field) => given[field])));
  } catch (error) {
    return { error: String(error) };
  }
}

createInterface({ input: process.stdin }).on("line", (line: string) => {
  const { seq, op, cases } = JSON.parse(line);
  const reply =
    op === "hello"
      ? { protocol: 1, name: NAME, number: NUMBER, form: FORM, suites: Object.keys(SUITES), can: CAN }
      : { answers: cases.map((given: unknown) => answerCase((SUITES as Dynamic)[op], given)) };
  //: with play: if (op === "hello") Object.assign(reply, { contract: { play: { keys: SUITES.play.keys } } });
  process.stdout.write(`${JSON.stringify({ seq, ...reply })}\n`);
});
