// Turns what users' code returns into the protocol's answers. Each is copied at once, as code may return the
// same object every time. What makes no sense goes as text, for the binary to report.

import { inspect, types } from "node:util";
import type { Wire } from "./binary";

function scalar(value: unknown): unknown {
  if (typeof value === "boolean" || typeof value === "string" || Number.isFinite(value)) return value;
  if (types.isPromise(value)) throw new TypeError("the code returned a Promise, but must answer at once");
  return value === null ? null : inspect(value, { depth: 1 });
}

function isList(value: Wire): boolean {
  return typeof value === "object" && typeof value?.[Symbol.iterator] === "function";
}

/** Only 0 and 1 stand for a boolean. Any other truthy or falsy value is as likely a slip as an answer. */
export function yesOrNo(value: unknown): unknown {
  return value === 0 || value === 1 ? value === 1 : scalar(value);
}

/** A field or a getter, but no method: every array inherits one called `at`. */
function data(member: unknown): unknown {
  return typeof member === "function" ? undefined : member;
}

export function vector(value: Wire): unknown {
  if (value === undefined || value === null) return null;
  if (value.x !== undefined && value.y !== undefined) return [scalar(value.x), scalar(value.y)];
  return list(value);
}

/** A boolean, a time alone, or an object with `t` and perhaps `normal`. */
export function impact(value: Wire): unknown {
  if (typeof value === "number") return { t: scalar(value) };
  const t = data(value?.t);
  return t === undefined ? scalar(value ?? null) : { t: scalar(t), normal: vector(value.normal) };
}

/** A distance alone, or an object with `distance` and perhaps `onA` and `onB`. */
export function separation(value: Wire): unknown {
  const distance = data(value?.distance);
  if (distance === undefined) return scalar(value ?? null);
  return {
    distance: scalar(distance),
    on_a: vector(value.onA ?? value.on_a) ?? undefined,
    on_b: vector(value.onB ?? value.on_b) ?? undefined,
  };
}

/** An object with `normal`, `depth` and `points`. */
export function contact(value: Wire): unknown {
  const depth = data(value?.depth);
  if (depth === undefined) return scalar(value ?? null);
  const { normal, points } = value;
  return {
    normal: vector(normal),
    depth: scalar(depth),
    points: isList(points) ? Array.from(points, vector) : scalar(points),
  };
}

/** Four numbers, or an object that has the four fields of one of `names`. */
export function rectangle(value: Wire, names: readonly (readonly string[])[]): unknown {
  const spellings = names.map((spelling) => spelling.map((name) => data(value?.[name])));
  return list(spellings.find((fields) => !fields.includes(undefined)) ?? value);
}

/** An object with `id` and `t`. */
export function firstBody(value: Wire): unknown {
  const t = data(value?.t);
  return t === undefined ? scalar(value ?? null) : { id: scalar(value.id), t: scalar(t) };
}

/** A position, or an object with `at`. Either may bear `onGround`. */
export function place(value: Wire): unknown {
  const onGround = value?.onGround ?? value?.on_ground ?? undefined;
  return {
    at: vector(data(value?.at) ?? value),
    on_ground: onGround === undefined ? undefined : yesOrNo(onGround),
  };
}

export function list(value: Wire): unknown {
  return isList(value) ? Array.from(value, scalar) : scalar(value);
}

/** Pairs, events or hits, in an array, a set or a generator. */
export function rows(value: Wire): unknown {
  return isList(value) ? Array.from(value, list) : scalar(value);
}
