// The JavaScript of docs/guide.md, which `packages/ci` puts beside this file, does what that page says.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

const page = readFileSync(new URL("guide.md", import.meta.url), "utf8");
const blocks = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), (match) => match[1]);
const [faulty, declared, accepted] = blocks("js");
const [mend] = blocks("diff");
const side = (sign) => mend.match(new RegExp(`(?<=^[${sign}]).*\n`, "gm")).join("");

const folder = mkdtempSync("guide-");
after(() => rmSync(folder, { recursive: true }));

function run(source, variables = {}) {
  writeFileSync(join(folder, "ball.mjs"), source);
  // With this variable, the file would report to the runner of this one.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, ...variables };
  const done = spawnSync(process.execPath, ["ball.mjs"], { cwd: folder, env, encoding: "utf8" });
  return { status: done.status, printed: done.stdout + done.stderr };
}

function passes(source, variables) {
  const { status, printed } = run(source, variables);
  assert.equal(status, 0, printed);
  return printed;
}

test("the square corner is found", () => {
  const { status, printed } = run(faulty);
  assert.equal(status, 1, printed);
  assert.match(printed, /overlap.circle-rect: corner-taken-as-square/);
});

test("the mend passes, and the contract refuses the other convention", () => {
  const mended = faulty.replace(side("-"), side("+")) + declared;
  assert.match(passes(mended), /touching = miss/);
  assert.match(run(mended.replace("< r * r", "<= r * r")).printed, /touching-mismatch/);
});

test("the fault passes once it is accepted", () => {
  const source = faulty.replace(/^test\(.*\n/m, accepted);
  passes(source, { HITPROOF_ACCEPT: "1" });
  assert.match(passes(source), /accepted/);
});
