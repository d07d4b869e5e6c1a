// What the tests of answers share.

import { test } from "node:test";

/** As an instance of a class has them. */
export function getters(fields) {
  const members = Object.entries(fields).map(([key, value]) => [key, { get: () => value }]);
  return Object.create(Object.defineProperties({}, Object.fromEntries(members)));
}

export const VECTORS = {
  array: (it) => [...it],
  "typed array": (it) => Float64Array.from(it),
  "x and y": ([x, y]) => ({ x, y }),
  getters: ([x, y]) => getters({ x, y }),
  "x, y and a method at": ([x, y]) => ({ x, y, at() {} }),
};

export const run = (check) => check.cases(30).run();
export const codes = (check) => run(check).findings.map((finding) => finding.code);

export function each(what, spellings, body) {
  for (const [name, spell] of Object.entries(spellings)) test(`${what}: ${name}`, () => body(spell));
}
