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

export const yesOrNo = scalar;

export function vector(value: Wire): unknown {
  if (value === undefined || value === null) return null;
  if (value.x !== undefined && value.y !== undefined) return [scalar(value.x), scalar(value.y)];
  return list(value);
}

/** A time alone, or an object with `t` and perhaps `normal`. */
export function impact(value: Wire): unknown {
  if (typeof value === "number") return { t: scalar(value) };
  return value?.t === undefined
    ? scalar(value ?? null)
    : { t: scalar(value.t), normal: vector(value.normal) };
}

/** A position alone, or an object with `at` and perhaps `onGround`. */
export function place(value: Wire): unknown {
  const onGround = value?.onGround ?? value?.on_ground;
  return { at: vector(value?.at ?? value), on_ground: onGround === undefined ? undefined : scalar(onGround) };
}

export function list(value: Wire): unknown {
  return isList(value) ? Array.from(value, scalar) : scalar(value);
}

/** Pairs, events or hits, in an array, a set or a generator. */
export function rows(value: Wire): unknown {
  return isList(value) ? Array.from(value, list) : scalar(value);
}
