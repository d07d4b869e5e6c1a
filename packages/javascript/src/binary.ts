// Runs the binary, and answers its requests.

import { createContext, Script } from "node:vm";
import { type Ending, start } from "./lines";
import { binaryPath } from "./locate";

/** A case as the protocol spells it. Its fields differ from suite to suite. */
// biome-ignore lint/suspicious/noExplicitAny: parsed JSON, which the binary has made
export type Wire = any;
export type Answerer = (testCase: Wire) => unknown;
export type Suites = ReadonlyMap<string, Answerer>;

export interface Outcome extends Ending {
  /** The lines of its output that were not requests. */
  printed: string[];
}

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const callWork = new Script("work()");
let context: { work?: () => unknown } | undefined;

/** Runs one command in the folder, with this process as its adapter. */
export function converse(args: string[], folder: string, hello: object, suites: Suites): Outcome {
  const env = { ...process.env, NO_COLOR: "1" };
  const lines = start({ binary: binaryPath(), args: [...args, "--", "-"], folder, env });
  const printed: string[] = [];
  try {
    for (;;) {
      const line = lines.read();
      if (typeof line !== "string") return { ...line, printed };
      if (line.startsWith('{"seq":')) {
        lines.write(`${JSON.stringify(replyTo(JSON.parse(line), hello, suites))}\n`);
      } else {
        printed.push(line.trimEnd());
      }
    }
  } finally {
    lines.close();
  }
}

function replyTo({ seq, op, cases, within_ms }: Wire, hello: object, suites: Suites): object {
  if (op === "hello") return { seq, ...hello, suites: [...suites.keys()] };
  const answer = suites.get(op) as Answerer;
  const answerOrError = (testCase: Wire): unknown => {
    try {
      return answer(testCase);
    } catch (error) {
      return { error: String(error) };
    }
  };
  const answers = within(within_ms, () => cases.map(answerOrError));
  return answers ? { seq, answers } : { seq, timed_out: true };
}

/** The result of the work, or `undefined` if it had to be stopped. Under a debugger it never is. */
export function within<T>(milliseconds: number, work: () => T): T | undefined {
  if (process.features.inspector && require("node:inspector").url()) return work();
  context ??= createContext({});
  context.work = work;
  try {
    const timeout = Math.min(Math.max(Math.ceil(milliseconds), 1), LONGEST_TIMEOUT_MS);
    return callWork.runInContext(context, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
