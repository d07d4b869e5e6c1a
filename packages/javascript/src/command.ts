#!/usr/bin/env node
// The `hitproof` command.

import { spawn } from "node:child_process";
import { binaryPath } from "./locate";

function fail(error: unknown): void {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}

try {
  const binary = spawn(binaryPath(), process.argv.slice(2), { stdio: "inherit" });
  // The binary still has its adapter to end and its report to print. On Windows, `kill` would cut that short.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.platform === "win32" || binary.kill(signal));
  }
  binary.on("error", fail).on("exit", (status) => {
    process.exitCode = status ?? 2;
  });
} catch (error) {
  fail(error);
}
