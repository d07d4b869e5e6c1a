// Test files of users, under each runner. A check that is never run passes nothing.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const VITEST = ["../node_modules/vitest/vitest.mjs", "run", "--root=.", "--globals"];
const JEST_CONFIG = JSON.stringify({ transform: {}, testRegex: "test.cjs$" });
const RUNNERS = {
  node: {
    command: ["--test"],
    select: "--test-name-pattern=chosen",
    start: 'const { test, describe, beforeEach } = require("node:test");',
  },
  vitest: { command: VITEST, select: "--testNamePattern=chosen" },
  "vitest without isolation": { command: [...VITEST, "--no-isolate", "--maxWorkers=1"] },
  jest: {
    command: ["../node_modules/jest/bin/jest.js", "--runInBand", `--config=${JEST_CONFIG}`, "--no-cache"],
    select: "--testNamePattern=chosen",
  },
};
const FORGOTTEN = {
  asserted: 'test("it", () => { require("node:assert").ok(hitproof.overlap(same)); });',
  refined: 'test("it", () => { hitproof.overlap(same).cases(5); });',
  uncalled: 'test("it", () => { hitproof.overlap(same).check; });',
  awaited: 'test("it", async () => { await null; await hitproof.overlap(same); });',
  returned: 'test("it", async () => hitproof.overlap(same));',
  dropped: 'test("it", () => { const it = hitproof.overlap(same).cases(5); it.seed(1); it.run(); });',
  outside: 'hitproof.overlap(same); test("it", () => {});',
};
const SOUND = `
const base = hitproof.overlap(same).cases(5);
const later = hitproof.overlap(same).cases(5);
test("chosen and refined", () => { for (const seed of [1, 2]) base.seed(seed).run(); });
test("run later", async () => { await new Promise((done) => setTimeout(done, 20)); later.run(); });
test("made by an async function", async () => { (await (async () => base.seed(3))()).run(); });
test("refused", () => {
  require("node:assert").throws(() => hitproof.overlap(same).html(1));
  require("node:assert").throws(() => hitproof.overlap(same).cases(0).check());
});
describe("made for each test", () => {
  let check;
  beforeEach(() => { check = hitproof.overlap(same).cases(5); });
  test("without", () => {});
  test("with", () => { check.run(); });
});`;

function run({ command, start = "" }, sources, ...flags) {
  const folder = mkdtempSync("runner-");
  try {
    const files = Object.entries(sources).map(([name, source]) => {
      const load = source.includes('require("hitproof")') ? "" : 'const hitproof = require("hitproof");';
      writeFileSync(join(folder, `${name}.test.cjs`), `${start} ${load} const same = () => true;\n${source}`);
      return `${name}.test.cjs`;
    });
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    const options = { cwd: folder, encoding: "utf8", env: { ...env, NO_COLOR: "1" } };
    const { status, stdout, stderr } = spawnSync(process.execPath, [...command, ...flags, ...files], options);
    return { status, output: stdout + stderr };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function assertCaught({ status, output }, names) {
  assert.equal(status, 1, output);
  for (const name of names) {
    assert.match(output, new RegExp(`check of same .*${name}\\.test\\.cjs:2:.* never run.*\\.check\\(\\)`));
  }
}

for (const [name, runner] of Object.entries(RUNNERS)) {
  test(`${name} fails for a check that is never run`, () => {
    const late = 'test("it", () => { require("hitproof").overlap(same); });';
    assertCaught(run(runner, { ...FORGOTTEN, late }), [...Object.keys(FORGOTTEN), "late"]);
  });

  test(`${name} raises no false alarm`, () => {
    const { status, output } = run(runner, { first: SOUND, second: SOUND });
    assert.equal(status, 0, output);
  });

  if (!runner.select) continue;
  test(`${name} judges only the selected tests`, () => {
    const { status, output } = run(runner, { sound: SOUND }, runner.select);
    assert.equal(status, 0, output);
    const chosen = 'test("chosen", () => { hitproof.overlap(same); });';
    assertCaught(run(runner, { chosen }, runner.select), ["chosen"]);
  });
}

test("code that ends the process does not pass", () => {
  const exits = 'test("it", () => hitproof.overlap(() => process.exit(0)).check());';
  assert.equal(run(RUNNERS.node, { exits }).status, 1);
});

test("under Jest with jsdom, the cause of a crash is what the code threw", () => {
  const crash = `test("it", () => {
    const { findings } = hitproof.overlap(() => { throw new Error("mine"); }).cases(5).run();
    expect(findings[0].exception.message).toBe("mine");
  });`;
  const { status, output } = run(RUNNERS.jest, { crash }, "--env=jsdom");
  assert.equal(status, 0, output);
});
