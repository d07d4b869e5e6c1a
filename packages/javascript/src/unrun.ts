// Fails the test run for a check that is neither run nor refined. An object is always truthy, so nothing
// else would stop `assert(hitproof.overlap(broken))`.

import { callers } from "./origin";
import { runner } from "./runners";

/** For each origin, what withdraws its error. A `beforeEach` builds a check also for tests that do not need it. */
const origins = new Map<string, () => void>();

/** Returns what to call once the check has been used. */
export function expectUse(name: string, source: string): () => void {
  const frames = callers();
  const own = frames.filter((frame, index) => index === 0 || !/node_modules|node:/.test(frame));
  const origin = [name, source, ...own].join("\n");
  const known = origins.get(origin);
  if (known) return known;
  if (runner.isForOtherTests(frames.join("\n"))) return () => {};
  const error = new Error(
    `hitproof: the check of ${name} that was built ${frames[0]?.trim() ?? "here"} was never run: ` +
      "end it with `.check()`. If only a skipped test runs it, build it inside that test",
  );
  error.stack = [`Error: ${error.message}`, ...frames].join("\n");
  const withdraw = runner.threaten(error);
  origins.set(origin, withdraw);
  return withdraw;
}
