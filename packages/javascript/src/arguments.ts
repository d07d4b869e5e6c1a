// Refuses what JavaScript would silently ignore: a misspelt key, or an argument too many.

import { inspect } from "node:util";

export function shown(value: unknown): string {
  return inspect(value, { depth: 1, breakLength: Number.POSITIVE_INFINITY });
}

/** Whether it keeps its data in keys, unlike an array, a `Map` or a `URL`. */
export function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function refuseUnknownKeys(options: unknown, known: readonly string[]): void {
  const listed = `the options are ${known.join(", ")}`;
  if (!isRecord(options))
    throw new TypeError(`expected an object of options, not ${shown(options)}; ${listed}`);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`unknown option \`${unknown}\`; ${listed}`);
}

export function refuseSurplus(call: string, args: readonly unknown[], count: number): void {
  const surplus = args.slice(count).find((value) => value !== undefined);
  if (surplus !== undefined) throw new TypeError(`\`${call}\` has no use for the argument ${shown(surplus)}`);
}

/** For `check` and `run`. A test runner may pass them its context, which is no object literal. */
export function refuseOptions(call: string, [first]: readonly unknown[]): void {
  if (isRecord(first) && first.constructor?.name === "Object") {
    throw new TypeError(
      `\`${call}\` takes no options, not ${shown(first)}; each is a method, as in \`.seed(1)\``,
    );
  }
}
