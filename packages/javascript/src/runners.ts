// How each test runner is made to fail after its last test. Jest and Vitest ignore a worker's exit status.

import type { Wire } from "./binary";

export interface Runner {
  /** Whether this is outside any test, in a run that selects tests by name. The one that it is for may not run. */
  isForOtherTests(stack: string): boolean;
  /** Fails the run with this error in the end, unless the returned function is called first. */
  threaten(error: Error): () => void;
}

const globals: Wire = globalThis;

/** Jest fails a file for what is in this list at its end. Unlike a hook, that can be added to at any time. */
function jest(state: Wire): Runner {
  return {
    isForOtherTests: () => Boolean(state.testNamePattern) && !state.currentlyRunningTest,
    threaten(error) {
      state.unhandledErrors.push(error);
      return () => {
        const index = state.unhandledErrors.indexOf(error);
        if (index >= 0) state.unhandledErrors.splice(index, 1);
      };
    },
  };
}

/** For Vitest, once it is too late for `afterAll`. The work is handed on from test to test, to the last. */
function afterTestsOf(file: Wire, work: () => void, done = new Set<unknown>()): void {
  const left = (task: Wire): Wire[] => {
    if (task.mode === "skip" || task.mode === "todo" || done.has(task)) return [];
    if (task.tasks) return task.tasks.flatMap(left);
    return (task.result?.state ?? "run") === "run" ? [task] : [];
  };
  const last = left(file).at(-1);
  if (last) last.context.onTestFinished(() => afterTestsOf(file, work, done.add(last)));
  else work();
}

function vitest(): Runner {
  const open = new Set<Error>();
  const worker = (): Wire => globals.__vitest_worker__;
  const isCollecting = (): boolean => !worker().current?.file?.result;
  const throwOpen = (errors: Iterable<Error>): void => {
    const left = [...errors].filter((error) => open.delete(error));
    if (left.length > 1) throw new AggregateError(left, left.map((error) => error.message).join("\n"));
    if (left.length > 0) throw left[0];
  };
  let hookedFile: string | undefined;
  if (isCollecting()) {
    hookedFile = worker().filepath;
    globals.__vitest_index__.afterAll(() => {
      hookedFile = undefined;
      throwOpen(open);
    });
  }
  return {
    isForOtherTests: () => Boolean(worker().config.testNamePattern) && worker().current?.type !== "test",
    threaten(error) {
      open.add(error);
      // Without isolation this module is loaded once for all files, and it may also be loaded inside a test.
      if (hookedFile !== worker().filepath) {
        if (isCollecting()) globals.__vitest_index__.afterAll(() => throwOpen([error]));
        else afterTestsOf(worker().current.file, () => throwOpen([error]));
      }
      return () => open.delete(error);
    },
  };
}

/** `node --test`, a plain script, and any runner that goes by the exit status. */
function node(): Runner {
  const open = new Set<Error>();
  const report = (): void => {
    for (const error of open) console.error(error.stack);
    if (open.size > 0) process.exitCode ||= 1;
  };
  process.on("exit", report);
  // A runner may set the status in a listener of its own, so this one moves behind it.
  process.once("beforeExit", () => process.off("exit", report).on("exit", report));
  const selects = process.execArgv.some((flag) => /^--test-(only|name-pattern|skip-pattern)/.test(flag));
  return {
    isForOtherTests: (stack) => selects && /ModuleJob|Module\._compile|Suite|TestHook/.test(stack),
    threaten(error) {
      open.add(error);
      return () => open.delete(error);
    },
  };
}

function detect(): Runner {
  const key = Object.getOwnPropertySymbols(globals).find((it) => it.description === "JEST_STATE_SYMBOL");
  if (key && Array.isArray(globals[key]?.unhandledErrors)) return jest(globals[key]);
  return globals.__vitest_worker__ && globals.__vitest_index__ ? vitest() : node();
}

export const runner: Runner = detect();
