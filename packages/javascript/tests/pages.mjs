// Reads and runs the examples of the pages that `packages/ci` puts beside this file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

export function blocks(page, language) {
  const text = readFileSync(new URL(page, import.meta.url), "utf8");
  return Array.from(
    text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")),
    (match) => match[1],
  );
}

export const folder = mkdtempSync("page-");
after(() => rmSync(folder, { recursive: true }));

export function run(source, variables = {}) {
  writeFileSync(join(folder, "page.mjs"), source);
  // With this variable, the file would report to the runner of this one.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, ...variables };
  const done = spawnSync(process.execPath, ["page.mjs"], { cwd: folder, env, encoding: "utf8" });
  return { status: done.status, printed: done.stdout + done.stderr };
}

export function passes(source, variables) {
  const { status, printed } = run(source, variables);
  assert.equal(status, 0, printed);
  return printed;
}
