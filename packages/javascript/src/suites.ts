// The front doors: one for each query.

import * as answers from "./answers";
import { isRecord, refuseSurplus } from "./arguments";
import type { Answerer, Wire } from "./binary";
import { Check } from "./check";
import { type Convert, type Converters, callable, converters, type Options, tellingKinds } from "./inputs";
import { type MeasuredKinds, type OneKind, suitesOf, type TwoKinds } from "./kinds";
import { fullName } from "./names";
import { template } from "./source";
import { type NewWorld, player } from "./worlds";

type NoShape = [options?: Options];
type OneShape = [options?: Options] | [shape: OneKind, options?: Options];
type TwoShapes = [options?: Options] | [shapes: TwoKinds, options?: Options];
type MeasuredShapes = [options?: Options] | [shapes: MeasuredKinds, options?: Options];

const XYWH_NAMES = [
  ["x", "y", "w", "h"],
  ["x", "y", "width", "height"],
];

/** A tile map. In its rows `#` is solid, `.` is empty, `-` is a platform, and `/` and `\` are slopes. */
export interface Level {
  tile: number;
  rows: string[];
}

/** A body in a tile map. */
export interface Mover<Vector = number[]> {
  /** Returns where the body is now, or `{ at, onGround }`. */
  move(by: Vector): unknown;
}

/** Checks `test(shape, point)`, which says whether the point is in the shape. */
export function point<S = number[], V = number[]>(
  test: (shape: S, point: V) => boolean | number,
  ...rest: OneShape
): Check {
  return door("point", test, 1, rest, (to, shape) => (it) => {
    return answers.yesOrNo(test(shape(it.rect ?? it.shape), to.vector(it.point)));
  });
}

/** Checks `test(a, b)`, which says whether two shapes overlap. */
export function overlap<A = number[], B = A>(
  test: (a: A, b: B) => boolean | number,
  ...rest: TwoShapes
): Check {
  return door("overlap", test, 2, rest, (_, a, b) => (it) => answers.yesOrNo(test(a(it.a), b(it.b))));
}

/** Checks `cast(a, da, b)`, the move of a against b. It returns null, a boolean, t, or `{ t, normal }`. */
export function sweep<A = number[], V = number[], B = A>(
  cast: (a: A, da: V, b: B) => unknown,
  ...rest: TwoShapes
): Check {
  return door("sweep", cast, 2, rest, (to, a, b) => (it) => {
    return answers.impact(cast(a(it.a), to.vector(it.da), b(it.b)));
  });
}

/** Checks `cast(a, da, b, db)`, a sweep in which both move. */
export function sweepBoth<A = number[], V = number[], B = A>(
  cast: (a: A, da: V, b: B, db: V) => unknown,
  ...rest: TwoShapes
): Check {
  return door("sweepBoth", cast, 2, rest, (to, a, b) => (it) => {
    return answers.impact(cast(a(it.a), to.vector(it.da), b(it.b), to.vector(it.db ?? [0, 0])));
  });
}

/** Checks `resolve(a, b)`, which returns null, or the shortest move that takes a out of b. */
export function push<A = number[], B = A>(resolve: (a: A, b: B) => unknown, ...rest: TwoShapes): Check {
  return door("push", resolve, 2, rest, (_, a, b) => (it) => answers.vector(resolve(a(it.a), b(it.b))));
}

/** Checks `cast(from, by, shape)`. It returns null, a boolean, t from 0 to 1, or `{ t, normal }`. */
export function ray<V = number[], S = number[]>(
  cast: (from: V, by: V, shape: S) => unknown,
  ...rest: OneShape
): Check {
  return door("ray", cast, 1, rest, (to, shape) => (it) => {
    return answers.impact(cast(to.vector(it.from), to.vector(it.by), shape(it.shape)));
  });
}

/** Checks `measure(a, b)`, which returns the distance, or `{ distance, onA, onB }`. */
export function distance<A = number[], B = A>(
  measure: (a: A, b: B) => unknown,
  ...rest: MeasuredShapes
): Check {
  return door("distance", measure, 2, rest, (_, a, b) => (it) => {
    return answers.separation(measure(a(it.a), b(it.b)));
  });
}

/** Checks `collide(a, b)`, which returns null, or `{ normal, depth, points }`. */
export function manifold<A = number[], B = A>(collide: (a: A, b: B) => unknown, ...rest: TwoShapes): Check {
  return door("manifold", collide, 2, rest, (_, a, b) => (it) => answers.contact(collide(a(it.a), b(it.b))));
}

/** Checks `reflect(a, v, b)`, which returns the velocity of a after it has met b, or missed it. */
export function bounce<A = number[], V = number[], B = A>(
  reflect: (a: A, v: V, b: B) => unknown,
  ...rest: TwoShapes
): Check {
  return door("bounce", reflect, 2, rest, (to, a, b) => (it) => {
    return answers.vector(reflect(a(it.a), to.vector(it.v), b(it.b)));
  });
}

/** Checks `enclose(shape)`, which returns the rectangle around the shape, in the check's form. */
export function bounds<S = number[]>(enclose: (shape: S) => unknown, ...rest: OneShape): Check {
  const { rect, form = "xywh" } = (rest.find(isRecord) ?? {}) as Options;
  const names = [...(Array.isArray(rect) ? [rect] : []), ...(form === "xywh" ? XYWH_NAMES : [])];
  return door("bounds", enclose, 1, rest, (_, shape) => (it) => {
    return answers.rectangle(enclose(shape(it.shape)), names);
  });
}

/** Checks `travel(a, da, walls)`, which returns the move that a really makes. */
export function walls<R = number[], V = number[]>(
  travel: (a: R, da: V, walls: R[]) => unknown,
  ...rest: NoShape
): Check {
  return door("walls", travel, 0, rest, (to) => (it) => {
    return answers.vector(travel(to.rect(it.a), to.vector(it.da), it.walls.map(to.rect)));
  });
}

/** Checks a body in a tile map. It takes a class or a function that makes one from the map and its rectangle. */
export function tiles<L = Level, R = number[], V = number[]>(
  newMover: (new (level: L, rect: R) => Mover<V>) | ((level: L, rect: R) => Mover<V>),
  ...rest: NoShape
): Check {
  return door("tiles", newMover, 0, rest, (to) => ({ tile, rows, a, moves }) => {
    const mover = callable(newMover)(to.tiles({ tile, rows }), to.rect(a));
    return moves.map((by: Wire) => answers.place(mover.move(to.vector(by))));
  });
}

/** Checks a broad phase: a world whose `step` returns the ids that overlap. */
export function pairs<S = number[], V = number[]>(newWorld: NewWorld<S, V>, ...rest: NoShape): Check {
  return door("pairs", newWorld, 0, rest, (to) => player(newWorld, to));
}

/** Checks contact events: a world whose `step` returns such as `["enter", 1, 2]`. */
export function contacts<S = number[]>(newWorld: NewWorld<S>, ...rest: NoShape): Check {
  return door("contacts", newWorld, 0, rest, (to) => player(newWorld, to));
}

/** Checks damage: a world whose `step` returns each hit as `[hazard, target]`. */
export function hits<S = number[]>(newWorld: NewWorld<S>, ...rest: NoShape): Check {
  return door("hits", newWorld, 0, rest, (to) => player(newWorld, to));
}

function door(
  name: string,
  code: unknown,
  shapeCount: number,
  rest: OneShape | MeasuredShapes,
  answerer: (to: Converters, ...shapes: Convert[]) => Answerer,
): Check {
  if (typeof code !== "function") throw new TypeError(`\`${name}\` takes a function or a class, not ${code}`);
  const shapes = typeof rest[0] === "string" || Array.isArray(rest[0]) ? rest[0] : undefined;
  // The shapes may be given as `undefined`, with the options behind them.
  const optionsAt = shapes !== undefined || (rest[0] === undefined && shapeCount > 0) ? 1 : 0;
  refuseSurplus(name, rest, optionsAt + 1);
  const options = (rest[optionsAt] ?? {}) as Options;
  const { number = "f64", form = "xywh", can = [] } = options;
  if (!Array.isArray(can)) throw new TypeError('`can` must be an array, such as ["layers"]');
  if (name === "sweep" && can.includes("both-move")) {
    throw new TypeError("for a sweep in which both move, use `sweepBoth`");
  }
  const [query, implied] = name === "sweepBoth" ? ["sweep", ["both-move"]] : [name, []];
  const to = converters(options);
  const toShape = Array.isArray(shapes) ? tellingKinds(to, options) : to;
  const suites = new Map<string, Answerer>();
  for (const [suite, kinds] of suitesOf(query, shapeCount, shapes)) {
    suites.set(suite, answerer(to, ...kinds.map((kind) => toShape[kind])));
  }
  const shortName = code.name || "the function";
  return new Check({
    code,
    shortName,
    fullName: fullName(shortName),
    hello: { protocol: 1, number, form, can: [...can, ...implied] },
    suites,
    testTemplate: template(name, code, shapes, options),
  });
}
