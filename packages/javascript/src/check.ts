// A check that is ready to run, and its options.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord, refuseOptions, refuseSurplus, refuseUnknownKeys, shown } from "./arguments";
import { type Answerer, converse, type Outcome, type Suites, type Wire, within } from "./binary";
import { claimEntry } from "./names";
import { CheckFailed, CouldNotRun, type Finding, type Report } from "./report";
import { expectUse } from "./unrun";

interface Subject {
  code: unknown;
  shortName: string;
  /** The name under which its findings are accepted. */
  fullName: string;
  hello: object;
  suites: Suites;
  testTemplate: string;
  /** Tables of the contract that hold beside the user's own. */
  rules?: Record<string, object>;
  /** Wraps all work that calls the code. */
  duringRun?: <T>(work: () => T) => T;
  /** Runs a saved case, where that is not what the suite is sent. */
  rerun?: Answerer;
}

interface Settings {
  hello: { name?: string; contract?: Record<string, unknown> };
  flags: Record<string, string | number | undefined>;
  repeated: string[];
  saved: string;
  onlySaved: boolean;
}

type Command = "check" | "accept" | "replay";

const DEFAULTS: Settings = { hello: {}, flags: {}, repeated: [], saved: "", onlySaved: false };
const SAVED_FILE = "saved cases";

/** Does nothing until `check` or `run` is called. Each option returns a new check. */
export class Check {
  readonly #subject: Subject;
  readonly #settings: Settings;
  readonly #markUsed: () => void;

  /** @internal */
  constructor(subject: Subject, settings: Settings = DEFAULTS) {
    this.#subject = subject;
    this.#settings = settings;
    const source = Function.prototype.toString.call(subject.code);
    this.#markUsed = expectUse(subject.shortName, `${[...subject.suites.keys()]} ${source}`);
  }

  /** Holds the code to a contract: an object, a TOML file, `"open"` or `"closed"`. */
  contract(contract: Record<string, unknown> | string, ...surplus: []): Check {
    this.#refine("contract", surplus);
    const { flags, hello } = this.#settings;
    if (typeof contract === "string") {
      const file = contract === "open" || contract === "closed" ? contract : resolve(contract);
      return this.#with({ flags: { ...flags, contract: file }, hello: { ...hello, contract: {} } });
    }
    if (!isRecord(contract))
      throw new TypeError(`a contract is an object or a string, not ${shown(contract)}`);
    return this.#with({ flags: { ...flags, contract: undefined }, hello: { ...hello, contract } });
  }

  /** Sets what the report and the file of accepted findings call the code. */
  name(name: string, ...surplus: []): Check {
    this.#refine("name", surplus);
    return this.#with({ hello: { ...this.#settings.hello, name } });
  }

  /** Makes other seeded cases. */
  seed(seed: number, ...surplus: []): Check {
    this.#refine("seed", surplus);
    return this.#flag("seed", seed);
  }

  /** Runs this many cases of each suite, in place of its default. */
  cases(cases: number, ...surplus: []): Check {
    this.#refine("cases", surplus);
    return this.#flag("cases", cases);
  }

  /** In `play`, takes this many frames, in place of 300,000. */
  frames(frames: number, ...surplus: []): Check {
    this.#refine("frames", surplus);
    return this.#flag("frames", frames);
  }

  /** Runs cases for this long. */
  time(seconds: number, ...surplus: []): Check {
    this.#refine("time", surplus);
    return this.#flag("time", seconds);
  }

  /** Runs only one part of the cases, counted from 1. */
  shard(shard: number, shards: number, ...surplus: []): Check {
    this.#refine("shard", surplus);
    return this.#flag("shard", `${shard}/${shards}`);
  }

  /** Stops the code after this long on one batch of cases, in place of 10 seconds. */
  timeout(seconds: number, ...surplus: []): Check {
    this.#refine("timeout", surplus);
    return this.#flag("timeout", seconds);
  }

  /** Fails if this capability or class, such as `"layers"` or `"tunnelling"`, goes untested. */
  require(name: string, ...surplus: []): Check {
    this.#refine("require", surplus);
    return this.#with({ repeated: [...this.#settings.repeated, `--require=${name}`] });
  }

  /** In `tiles`, also walks through this level. The options are `--map-layer` and `--map-tiles`. */
  map(
    path: string,
    options: { layers?: string | string[]; tiles?: string | string[] } = {},
    ...surplus: []
  ): Check {
    this.#refine("map", surplus);
    refuseUnknownKeys(options, ["layers", "tiles"]);
    const layers = [options.layers ?? []].flat().map((layer) => `--map-layer=${layer}`);
    const tiles = [options.tiles ?? []].flat().map((rule) => `--map-tiles=${rule}`);
    return this.#with({
      repeated: [...this.#settings.repeated, `--map=${resolve(path)}`, ...layers, ...tiles],
    });
  }

  /** Also writes the report as one page. */
  html(path: string, ...surplus: []): Check {
    this.#refine("html", surplus);
    return this.#flag("html", resolve(path));
  }

  /** Passes with the findings in this file, and no others. HITPROOF_ACCEPT=1 writes it. */
  accepted(path: string, ...surplus: []): Check {
    this.#refine("accepted", surplus);
    return this.#flag("accepted", resolve(path));
  }

  /** Runs the saved cases in this text first. */
  saved(text: string, ...surplus: []): Check {
    this.#refine("saved", surplus);
    return this.#with({ saved: `${this.#settings.saved}${text}\n` });
  }

  /** Runs the saved cases in this text, and nothing else. */
  replay(text: string, ...surplus: []): Check {
    this.#refine("replay", surplus);
    return this.#with({ saved: `${this.#settings.saved}${text}\n`, onlySaved: true });
  }

  /** Throws `CheckFailed` with the report unless the code passes, and prints the report if it does. */
  check(...none: []): void {
    const report = this.#run("check", none);
    if (!report.passed) {
      const failure = new CheckFailed(report);
      Error.captureStackTrace(failure, this.check);
      throw failure;
    }
    console.log(report.text);
  }

  /** Returns the report, whatever its verdict. `CouldNotRun` means that there is none. */
  run(...none: []): Report {
    return this.#run("run", none);
  }

  #run(call: string, args: unknown[]): Report {
    try {
      refuseOptions(call, args);
      return this.#subject.duringRun?.(() => this.#verdict()) ?? this.#verdict();
    } finally {
      // Not sooner, so that code which calls `process.exit(0)` does not pass.
      this.#markUsed();
    }
  }

  /** A check that is refined is not forgotten, even if the call fails. */
  #refine(call: string, surplus: unknown[]): void {
    this.#markUsed();
    refuseSurplus(call, surplus, 0);
  }

  #verdict(): Report {
    const { flags, onlySaved } = this.#settings;
    const accepts = flags.accepted && process.env.HITPROOF_ACCEPT === "1";
    const outcome = this.#command(onlySaved ? "replay" : accepts ? "accept" : "check");
    const [json, ...lines] = outcome.printed;
    if (json === undefined) throw noVerdict(outcome);
    // Standard error says why `accept` left an entry as it was, say.
    const text = [...lines, outcome.errors].join("\n").trimEnd();
    const report = this.#report(JSON.parse(json), text);
    if (report.passed && /^error: /m.test(outcome.errors)) throw noVerdict(outcome);
    return report;
  }

  #with(changes: Partial<Settings>): Check {
    return new Check(this.#subject, { ...this.#settings, ...changes });
  }

  #flag(name: string, value: string | number | undefined): Check {
    return this.#with({ flags: { ...this.#settings.flags, [name]: value } });
  }

  #helloFor(command: Command): object {
    const { code, suites, shortName, fullName, rules = {} } = this.#subject;
    const { accepted, contract } = this.#settings.flags;
    const { name, ...declared } = this.#settings.hello;
    for (const [table, own] of Object.entries(rules)) {
      const given = declared.contract?.[table] as object | undefined;
      declared.contract = { ...declared.contract, [table]: { ...own, ...given } };
    }
    const hello = { ...this.#subject.hello, ...declared, name: name ?? (accepted ? fullName : shortName) };
    if (command === "accept" && name === undefined) {
      for (const suite of suites.keys())
        claimEntry(String(accepted), suite, fullName, [code, hello, contract]);
    }
    return hello;
  }

  #command(command: Command): Outcome {
    const { suites, testTemplate } = this.#subject;
    const { flags, repeated, saved } = this.#settings;
    const { contract, timeout, html } = flags;
    const own =
      command === "replay" ? { contract, timeout, html } : { ...flags, save: saved ? SAVED_FILE : undefined };
    const chosen = [...suites.keys()].map((suite) => `--suite=${suite}`);
    const args = Object.entries({ ...own, caller: testTemplate })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `--${name}=${value}`)
      .concat(command === "replay" ? [SAVED_FILE] : [...chosen, ...repeated]);
    // In an empty folder, no contract or accepted findings of some other check are picked up.
    const folder = mkdtempSync(join(tmpdir(), "hitproof-"));
    try {
      writeFileSync(join(folder, SAVED_FILE), saved);
      return converse([command, ...args], folder, this.#helloFor(command), suites);
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
  }

  #report(data: Wire, text: string): Report {
    const suites: Wire[] = data.suites;
    return {
      verdict: data.verdict,
      passed: data.verdict === "pass",
      cases: suites.reduce((sum, suite) => sum + suite.cases, 0),
      findings: suites.flatMap(({ suite, findings }) =>
        findings.filter((it: Wire) => !it.same_as).map((it: Wire) => this.#finding(suite, it)),
      ),
      conventions: agreed(suites.map((suite) => suite.conventions)),
      untested: [...new Set(suites.flatMap((suite) => suite.untested))],
      text,
      data,
    };
  }

  #finding(suite: string, { code, case: testCase, got, want, why, saved, also_in }: Wire): Finding {
    const finding = {
      code,
      case: testCase,
      got,
      want,
      why,
      saved: toJson(saved),
      suite,
      alsoIn: also_in ?? [],
    };
    if (code !== "crash" || !saved) return finding;
    const exception = within(1000 * Number(this.#settings.flags.timeout ?? 10), () => {
      try {
        (this.#subject.rerun ?? this.#subject.suites.get(suite))?.(JSON.parse(toJson(saved.case)));
        return undefined;
      } catch (error) {
        return error;
      }
    });
    return { ...finding, exception };
  }
}

function agreed(conventions: object[]): Record<string, unknown> {
  const all = conventions.flatMap(Object.entries);
  const differs = (key: string, value: unknown): boolean =>
    all.some(([other, own]) => other === key && !isDeepStrictEqual(own, value));
  return Object.fromEntries(all.filter(([key, value]) => !differs(key, value)));
}

/** `JSON.stringify` drops the sign of a zero, on which a case may depend. */
function toJson(value: unknown): string {
  const marked = JSON.stringify(value ?? null, (_, item) => (Object.is(item, -0) ? "\0-0" : item));
  return marked.replaceAll('"\\u0000-0"', "-0.0");
}

function noVerdict({ errors }: Outcome): CouldNotRun {
  const reason = errors.replace(/^error: /, "").split("\n\nFor more information")[0];
  return new CouldNotRun(reason.trim() || "the binary ended without a report");
}
