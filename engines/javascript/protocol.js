// Protocol 1 for the JavaScript engines: the request loop and the playing of scripts.

import { createInterface } from "node:readline";

/**
 * One API of one library. Every number in JavaScript is an f64.
 * @typedef {{form: string, suites: Record<string, (testCase: object) => unknown>, can?: string[]}} Subject
 */

/**
 * Makes a suite that plays each script on a world of its own.
 * A world has a method for each operation that it takes, named after it, and `step`.
 * @param {new () => {step: (dt: number) => unknown}} World
 */
export function scripted(World) {
  return ({ steps }) => {
    const world = new World();
    return steps.map(({ dt, ops }) => {
      for (const operation of ops) world[operation.op](operation);
      return world.step(dt);
    });
  };
}

/**
 * Lists pairs by asking an index about each body. That finds a pair from both ends, so only
 * the lower id's query counts. What one query repeats stays repeated.
 * @param {Iterable<number>} ids
 * @param {(id: number) => number[]} neighboursOf
 * @returns {number[][]}
 */
export function pairsByQuery(ids, neighboursOf) {
  return [...ids].flatMap((id) =>
    neighboursOf(id)
      .filter((other) => id < other)
      .map((other) => [id, other]),
  );
}

/** Makes the suite `query.KIND` for each kind. `answer` takes the case and the kind. */
export function eachKind(query, kinds, answer) {
  return Object.fromEntries(kinds.map((kind) => [`${query}.${kind}`, (testCase) => answer(testCase, kind)]));
}

/** Makes `query.A-B` for each pair of kinds, in one order. `answer` takes the case and both kinds. */
export function eachPair(query, kinds, answer) {
  const pairs = kinds.flatMap((a, index) => kinds.slice(index).map((b) => `${a}-${b}`));
  return eachKind(query, pairs, (testCase, pair) => answer(testCase, ...pair.split("-")));
}

function answer(suite, testCase) {
  try {
    return suite(testCase);
  } catch (error) {
    return { error: String(error) };
  }
}

/**
 * Answers requests for the subject named on the command line, until the input ends.
 * @param {Record<string, Subject>} subjects
 */
export function serve(subjects) {
  const name = process.argv[2];
  if (!Object.hasOwn(subjects, name)) {
    console.error(`usage: node ${process.argv[1]} ${Object.keys(subjects).join("|")}`);
    process.exit(2);
  }
  const { form, suites, can = [] } = subjects[name];
  createInterface({ input: process.stdin }).on("line", (line) => {
    const { seq, op, cases } = JSON.parse(line);
    const reply =
      op === "hello"
        ? { seq, protocol: 1, name, number: "f64", form, suites: Object.keys(suites), can }
        : { seq, answers: cases.map((testCase) => answer(suites[op], testCase)) };
    process.stdout.write(`${JSON.stringify(reply)}\n`);
  });
}
