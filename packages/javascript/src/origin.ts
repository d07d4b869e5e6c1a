// Where users' code called into this package.

const DEPTH = 30;
const FILE = /[\\/]([^\\/]+?)(?:\.[cm]?[jt]sx?)?(?:\?[^:]*)?:\d+:\d+\)?$/;

/** The lines of the call stack that are outside this package. */
export function callers(): string[] {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = DEPTH;
  const stack = String(new Error().stack);
  Error.stackTraceLimit = limit;
  return stack.split("\n").filter((line) => /:\d+:\d+\)?$/.test(line) && !line.includes(__dirname));
}

/** The calling file, without its folder and extension, which differ between machines and builds. */
export function callingFile(): string | undefined {
  const [frame = ""] = callers();
  const name = FILE.exec(frame)?.[1];
  return name && frame.includes("file://") ? decodeURIComponent(name) : name;
}
