// The suites that the kinds of a check stand for.

import { shown } from "./arguments";
import { SHAPES, type Type } from "./inputs";

type Kind = (typeof SHAPES)[number];
type Pair = `${Kind}-${Kind}` | "rect-tiles";
export type OneKind = Kind | "tiles" | readonly (Kind | "tiles")[];
export type TwoKinds = Pair | readonly (Kind | Pair)[];
export type MeasuredKinds = Pair | `point-${Kind}` | readonly (Kind | Pair | `point-${Kind}`)[];

/** A part of a compound, or a shape in a check of a list of kinds, unless your own type makes it. */
export type Shape =
  | (number[] & { kind: Exclude<Kind, "polygon" | "chain" | "compound"> | "point" })
  | (number[][] & { kind: "polygon" | "chain" })
  | (Shape[] & { kind: "compound" });

const KINDS: unknown[] = [...SHAPES, "tiles", "point"];
/** The queries whose suite for rectangles has the kinds in its name. */
const SPELLED_OUT = ["ray", "distance", "manifold", "bounce", "bounds"];
const WANTED = [
  "no kind",
  'one kind, such as "circle", or a list such as ["circle", "rect"]',
  'two kinds, such as "circle-rect" or "rect-tiles", or a list such as ["circle", "rect"]',
];

/** The name of each suite, with the kinds of its `count` shapes. */
export function suitesOf(query: string, count: number, given: unknown): Map<string, Type[]> {
  if (given === undefined) return new Map([named(query, Array(count).fill("rect"))]);
  const isList = Array.isArray(given) && given.length > 0 && count > 0;
  const entries = !isList ? [given] : count === 2 ? paired(given) : given;
  return new Map(entries.map((entry) => named(query, split(entry, count))));
}

/** Every pair of the lone kinds, in both orders, and what else is listed. Maps and points are not lone. */
function paired(entries: unknown[]): unknown[] {
  const lone = entries.filter((entry) => SHAPES.includes(entry as Kind));
  const pairs = lone.flatMap((a) => lone.map((b) => `${a}-${b}`));
  return [...pairs, ...entries.filter((entry) => !lone.includes(entry))];
}

function split(entry: unknown, count: number): Type[] {
  const kinds = typeof entry === "string" ? entry.split("-") : [entry];
  if (kinds.length === count && kinds.every((kind) => KINDS.includes(kind))) return kinds as Type[];
  throw new TypeError(`expected ${WANTED[count]}, not ${shown(entry)}; the kinds are ${KINDS.join(", ")}`);
}

function named(query: string, kinds: Type[]): [string, Type[]] {
  const isPlain = !SPELLED_OUT.includes(query) && kinds.every((kind) => kind === "rect");
  return [isPlain ? query : `${query}.${kinds.join("-")}`, kinds];
}
