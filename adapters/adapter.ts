// A hitproof adapter. Put your code in the marked part, save this as adapter.ts, and run:
//
//     npm install --save-dev tsx @types/node
//     hitproof check -- npx tsx adapter.ts
//
// To test more, write the function or class for a suite and add it to SUITES.
// `hitproof init typescript --suite NAME` starts one for any suite.

import { createInterface } from "node:readline";

// YOUR PART BEGINS
const NAME = "my-game";
const NUMBER = "f64"; // or "f32", "i32"
const FORM = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN: string[] = [];

/** Replace this body with a call to your own code. */
function overlap(a: [number, number, number, number], b: [number, number, number, number]): boolean {
  const [ax, ay, aw, ah] = a;
  const [bx, by, bw, bh] = b;
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

const SUITES = { overlap };
// YOUR PART ENDS

/** Parsed JSON, or code whose type depends on the suite. */
type Dynamic = any;

const FIELDS = ["from", "by", "rect", "shape", "point", "a", "da", "b", "db", "walls"];
const KINDS = ["rect", "circle", "segment", "capsule", "obb", "polygon"];

/** A copy that JSON carries whole. It would write NaN as null, which means "no hit", and leave out getters. */
function plain(value: Dynamic): unknown {
  if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (typeof value.toJSON === "function") return plain(value.toJSON());
  if (Symbol.iterator in value) return Array.from(value, plain);
  if (value.t !== undefined) return { t: plain(value.t), normal: plain(value.normal) };
  if (value.at !== undefined) return { at: plain(value.at), on_ground: plain(value.on_ground ?? value.onGround) };
  return value;
}

function step(world: Dynamic, { dt, ops, queries }: Dynamic): unknown {
  for (const { op, id, ...fields } of ops) {
    const kind = KINDS.find((name) => name in fields) ?? "rect";
    const { [kind]: shape, ...options } = fields;
    if (op === "filter") world.filter(id, fields.layer, fields.mask);
    else world[op](id, shape, kind === "rect" ? options : { kind, ...options });
  }
  const answer = plain([...world.step(dt)]);
  return queries ? { pairs: answer, found: queries.map((rect: unknown) => [...world.query(rect)]) } : answer;
}

function answerCase(Yours: Dynamic, given: Dynamic): unknown {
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
  process.stdout.write(`${JSON.stringify({ seq, ...reply })}\n`);
});
