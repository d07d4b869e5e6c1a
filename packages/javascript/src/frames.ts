// Turns the level and the frames of a played game into the protocol's. Each is copied at once, as a game hands
// out the same rectangle in every frame. A key that is not known here is passed on, for the binary to name if
// it is misspelt.

import { types } from "node:util";
import { shown } from "./arguments";
import type { Wire } from "./binary";

type Point = { x: number; y: number };
type Vector = Point | Iterable<number>;
type Numbers = Iterable<number | Vector>;
type Rect = (Point & ({ w: number; h: number } | { width: number; height: number })) | Numbers;

/** One shape, under the name of its kind. */
export interface Solid {
  id?: number | string;
  rect?: Rect;
  circle?: (Point & ({ r: number } | { radius: number })) | Numbers;
  segment?: Numbers;
  capsule?: Numbers;
  obb?: Numbers;
  polygon?: Iterable<Vector>;
  /** It blocks only what comes from this side, such as `[0, -1]`. */
  one_way?: Vector | false | null;
  oneWay?: Vector | false | null;
}

/** What stands still. */
export interface Scenery {
  solids?: Iterable<Solid | Rect>;
  map?: { tile: number; rows: Iterable<string | Iterable<string>> };
  /** A rectangle that nothing may leave. */
  bounds?: Rect;
}

/** Its flags may be any truthy or falsy value. `null` and `undefined` leave one unsaid. */
export interface Body extends Solid {
  id: number | string;
  /** The keys move it. It `collides`, unless it says otherwise. */
  player?: unknown;
  /** It must stay out of solids. */
  collides?: unknown;
  solid?: unknown;
  /** It vanishes when a player meets it. */
  pickup?: unknown;
  /** The game has put it here on purpose. */
  teleport?: unknown;
  /** The keys of a recording's body, such as `layer`. */
  [other: string]: unknown;
}

export interface Frame {
  bodies?: Iterable<Body>;
  events?: Iterable<Iterable<number | string>>;
  teleport?: unknown;
  /** The game has ended, or the level has changed. */
  over?: unknown;
}

/** The driver is wrong, rather than the game. */
export class Mistake extends Error {}

type Reader = (value: Wire) => unknown;
type Readers = ReadonlyMap<string, Reader>;

export function expected(wanted: string, found: unknown): Mistake {
  const what = types.isPromise(found) ? "a Promise; it must answer at once" : shown(found).slice(0, 120);
  return new Mistake(`expected ${wanted}, found ${what}`);
}

/** Says where a mistake is. Any other error is the game's, and stays as it is. */
export function placed(place: string, error: unknown): unknown {
  return error instanceof Mistake ? new Mistake(`${place}: ${error.message}`) : error;
}

function isList(value: Wire): boolean {
  return typeof value === "object" && typeof value?.[Symbol.iterator] === "function";
}

export function isObject(value: Wire): boolean {
  return typeof value === "object" && value !== null && !isList(value) && typeof value.then !== "function";
}

/** NaN and infinity go as text, which the binary reports. */
function scalar(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return Number(value);
  return typeof value === "string" || typeof value === "boolean" ? value : `<${typeof value}>`;
}

function record(readers: Readers, wanted: string): Reader {
  return (value) => {
    if (!isObject(value)) throw expected(wanted, value);
    const copy: Record<string, unknown> = {};
    const read = (key: string): void => {
      try {
        const own = value[key];
        if (own === undefined || own === null) return;
        copy[key === "oneWay" ? "one_way" : key] = (readers.get(key) ?? scalar)(own);
      } catch (error) {
        throw placed(value.id === undefined ? `"${key}"` : `"${key}" of ${shown(value.id)}`, error);
      }
    };
    for (const key in value) read(key);
    // The getters of a class are not among its keys.
    if (value.constructor?.name !== "Object") {
      for (const key of readers.keys()) if (!(key in copy) && typeof value[key] !== "function") read(key);
    }
    return copy;
  };
}

function each(read: Reader): Reader {
  return (items) => {
    if (Array.isArray(items)) return items.map(read);
    if (!isList(items)) throw expected("an array", items);
    return Array.from(items, read);
  };
}

/** `named` gives the fields of an object that has them by name. */
function numbers(count: number, names = "", named?: (value: Wire) => unknown[]): Reader {
  return (value) => {
    let fields: Wire[] = [];
    if (named && value?.x !== undefined) fields = named(value);
    else if (isList(value)) fields = [...value];
    // Points may stand for their numbers, as in `[centre, radius]`.
    if (fields.length < count)
      fields = fields.flatMap((it) => (it?.x !== undefined ? [it.x, it.y] : isList(it) ? [...it] : [it]));
    if (fields.length === count) {
      if (fields.every(Number.isFinite)) return fields;
      if (fields.every((it) => typeof it === "number")) return fields.map(scalar);
    }
    throw expected(`${count} numbers${names}`, value);
  };
}

const vector = numbers(2, ", or x and y", (it) => [it.x, it.y]);
const rect = numbers(4, ", or x, y, w or width, and h or height", (it) => [
  it.x,
  it.y,
  it.w ?? it.width,
  it.h ?? it.height,
]);
/** `true` names no side, which the binary explains. */
const side: Reader = (value) => (typeof value === "object" ? vector(value) : Boolean(value));
const flags = (...keys: string[]): [string, Reader][] => keys.map((key) => [key, Boolean]);

const SHAPES: [string, Reader][] = [
  ["rect", rect],
  ["circle", numbers(3, ", or x, y, and r or radius", (it) => [it.x, it.y, it.r ?? it.radius])],
  ["segment", numbers(4)],
  ["capsule", numbers(5)],
  ["obb", numbers(5)],
  ["polygon", each(vector)],
];
const SOLID: [string, Reader][] = [...SHAPES, ["id", scalar], ["one_way", side], ["oneWay", side]];
const BODY = new Map([...SOLID, ...flags("player", "collides", "solid", "pickup", "teleport", "enabled")]);
const shape = record(new Map(SOLID), "a shape");

function solid(value: Wire): unknown {
  if (!isObject(value)) return { rect: rect(value) };
  const kind = SHAPES.find(([kind]) => value[kind] !== undefined)?.[0];
  if (value.x === undefined) return shape(value);
  // This is an object of the game's own, whose other fields are no misspellings.
  return shape({ [kind ?? "rect"]: kind ? value[kind] : value, one_way: value.one_way ?? value.oneWay });
}

/** A row of a map may be an array of its letters. */
const row: Reader = (value) => (isList(value) ? [...value].join("") : scalar(value));

export const frame = record(
  new Map([
    ["bodies", each(record(BODY, 'an object with "id" and a shape, such as "rect"'))],
    ["events", each(each(scalar))],
    ...flags("over", "teleport"),
  ]),
  'an object with "bodies"',
);

export const level = record(
  new Map([
    ["solids", each(solid)],
    ["map", record(new Map([["rows", each(row)]]), 'an object with "tile" and "rows"')],
    ["bounds", (value) => rect(value.rect ?? value)],
  ]),
  'an object with "solids", "map" or "bounds"',
);
