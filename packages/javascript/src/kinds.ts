// The suites that the kinds of a check stand for.

import { shown } from "./arguments";
import { SHAPES, type Type } from "./inputs";

type Kind = (typeof SHAPES)[number];
type Pair = `${Kind}-${Kind}` | "rect-tiles";
export type OneKind = Kind | "tiles" | readonly (Kind | "tiles")[];
export type TwoKinds = Pair | readonly (Kind | Pair)[];

/** What a check of a list of kinds hands to your code, unless it is given types of your own. */
export type Shape = (number[] & { kind: Exclude<Kind, "polygon"> }) | (number[][] & { kind: "polygon" });

const KINDS: unknown[] = [...SHAPES, "tiles"];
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

/** Every pair of the lone kinds, in both orders, and what else is listed. A map is in no such pair. */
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
  const isPlain = query !== "ray" && kinds.every((kind) => kind === "rect");
  return [isPlain ? query : `${query}.${kinds.join("-")}`, kinds];
}
