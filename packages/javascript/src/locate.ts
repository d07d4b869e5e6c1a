import { CouldNotRun } from "./report";

/** The binary, which comes in a package of its own for each system. */
export function binaryPath(): string {
  const name = `hitproof-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/hitproof${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    throw new CouldNotRun(
      `the package ${name}, which holds the binary, is missing: install its tarball beside that of hitproof`,
    );
  }
}
