// Turns the protocol's arrays of numbers into users' own types.

import { refuseUnknownKeys } from "./arguments";
import type { Wire } from "./binary";

/** A class or a function that takes the fields, or the names under which a plain object gets them. */
export type Maker =
  (new (...fields: never[]) => unknown) | ((...fields: never[]) => unknown) | readonly string[];

/** How your code takes its input. By default it gets arrays of numbers, and rectangles as `[x, y, w, h]`. */
export interface Options {
  number?: "f64" | "f32" | "i32";
  form?: "xywh" | "corners" | "center";
  /** The optional inputs that it takes, such as `"layers"`. */
  can?: readonly string[];
  rect?: Maker;
  circle?: Maker;
  segment?: Maker;
  capsule?: Maker;
  obb?: Maker;
  /** Takes the array of vertices. */
  polygon?: Maker;
  /** Takes the array of vertices. */
  chain?: Maker;
  /** Takes the array of parts. */
  compound?: Maker;
  /** Takes `tile, rows`. */
  tiles?: Maker;
  vector?: Maker;
}

const FIELD_COUNTS = {
  rect: 4,
  circle: 3,
  segment: 4,
  capsule: 5,
  obb: 5,
  polygon: 1,
  chain: 1,
  compound: 1,
  tiles: 2,
  vector: 2,
};
const OPTIONS = ["number", "form", "can", ...Object.keys(FIELD_COUNTS)];
export const SHAPES = [
  "rect",
  "circle",
  "segment",
  "capsule",
  "obb",
  "polygon",
  "compound",
  "chain",
] as const;

type Made = keyof typeof FIELD_COUNTS;
export type Type = Made | "point";
export type Convert = (value: Wire) => Wire;
export type Converters = Record<Type, Convert>;

/** Calls a class with `new`. An old-style constructor cannot be told from a function, and either works so. */
export function callable(make: Wire): (...fields: unknown[]) => Wire {
  return make.prototype ? (...fields) => new make(...fields) : make;
}

function converter(type: Made, maker: Maker | undefined): Convert {
  if (maker === undefined) return (value) => value;
  if (typeof maker === "function") {
    const make = callable(maker);
    return (fields) => make(...fields);
  }
  if (!Array.isArray(maker) || maker.length !== FIELD_COUNTS[type]) {
    throw new TypeError(
      `\`${type}\` must be a class, a function, or an array of ${FIELD_COUNTS[type]} field names`,
    );
  }
  return (fields) => {
    const made: Record<string, unknown> = {};
    for (let index = 0; index < maker.length; index++) made[maker[index]] = fields[index];
    return made;
  };
}

export function converters(options: Options): Converters {
  refuseUnknownKeys(options, OPTIONS);
  const types = Object.keys(FIELD_COUNTS) as Made[];
  const made = Object.fromEntries(types.map((type) => [type, converter(type, options[type])]));
  const fromItems = (type: Made, convert: Convert): Convert => {
    return (items) => (options[type] ? made[type]([items.map(convert)]) : items.map(convert));
  };
  const to = {
    ...made,
    point: made.vector,
    polygon: fromItems("polygon", made.vector),
    chain: fromItems("chain", made.vector),
    compound: fromItems("compound", (part) => {
      const [[kind, shape]] = Object.entries(part);
      return parts[kind as Type](shape);
    }),
    tiles: (level: Wire) => (options.tiles ? made.tiles([level.tile, level.rows]) : level),
  } as Converters;
  const parts: Converters = tellingKinds(to, options);
  return to;
}

/**
 * Converters whose shapes have a `kind`, as four numbers may be a rect or a segment.
 * What users' own types make is left as it is.
 */
export function tellingKinds(to: Converters, options: Options): Converters {
  const telling = { ...to };
  for (const kind of [...SHAPES, "tiles", "point"] as const) {
    if (typeof options[kind === "point" ? "vector" : kind] !== "function")
      telling[kind] = (value) => Object.assign(to[kind](value), { kind });
  }
  return telling;
}
