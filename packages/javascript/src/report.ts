/** One kind of wrong answer, with the smallest case that shows it. */
export interface Finding {
  readonly code: string;
  readonly case: unknown;
  readonly got: unknown;
  readonly want: unknown;
  readonly why: string;
  /** The line that `saved` and `replay` take. */
  readonly saved: string;
  /** For a `crash`: what your code throws on this case. */
  readonly exception?: unknown;
  /** The suite that the case is of, such as `"overlap.circle-rect"`. */
  readonly suite: string;
  /** The other suites of the check that show the same fault. */
  readonly alsoIn: readonly string[];
}

/** The result of `run`. */
export interface Report {
  readonly verdict: "pass" | "fail" | "incomplete";
  readonly passed: boolean;
  readonly cases: number;
  readonly findings: readonly Finding[];
  /** Those on which the suites do not differ. */
  readonly conventions: Readonly<Record<string, unknown>>;
  readonly untested: readonly string[];
  /** What the command prints. */
  readonly text: string;
  /** The whole JSON report. */
  readonly data: Readonly<Record<string, unknown>>;
}

/** The code did not pass. The message is the report, and the `cause` is what the code threw, if it did. */
export class CheckFailed extends Error {
  readonly #report: Report;

  constructor(report: Report) {
    const crash = report.findings.find((finding) => finding.exception !== undefined);
    super(`\n${report.text}`, crash && { cause: crash.exception });
    this.#report = report;
  }

  override get name(): string {
    return "CheckFailed";
  }

  // A getter, as test runners print every field of an error.
  get report(): Report {
    return this.#report;
  }
}

/** There is no verdict, because of a wrong option or contract, say. */
export class CouldNotRun extends Error {
  override get name(): string {
    return "CouldNotRun";
  }
}
