// The installed package. `packages/ci` puts the starter's examples beside this file, as suites.mjs.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as hitproof from "hitproof";
import { SUITES } from "./suites.mjs";

const { overlap } = SUITES;
const broken = (a, b) => overlap(a, [b[0], b[1], b[2], b[2]]);
const codes = (check) => check.run().findings.map((finding) => finding.code);

function failureOf(check) {
  try {
    check.check();
  } catch (error) {
    assert.ok(error instanceof hitproof.CheckFailed, error);
    return error;
  }
  assert.fail("it passed");
}

test("overlap", () => hitproof.overlap(overlap).check());

test("without mkfifo, as on Windows, the report is the same", () => {
  const [check, path] = [hitproof.overlap(broken).cases(5000), process.env.PATH];
  const { findings } = check.run();
  process.env.PATH = "/nowhere";
  try {
    assert.deepEqual(check.run().findings, findings);
    assert.throws(() => check.cases(0).run(), hitproof.CouldNotRun);
  } finally {
    process.env.PATH = path;
  }
});

test("a page that cannot be written is no pass", () => {
  assert.throws(
    () => hitproof.overlap(overlap).cases(50).html("/nowhere/page.html").run(),
    hitproof.CouldNotRun,
  );
});

test("broken code fails with the report", () => {
  const { message, report } = failureOf(hitproof.overlap(broken).cases(500));
  assert.equal(report.verdict, "fail");
  for (const finding of report.findings) {
    assert.ok(message.includes(finding.code));
    assert.equal(broken(finding.case.a, finding.case.b), finding.got);
    assert.notEqual(finding.got, finding.want);
  }
});

for (const [name, example] of Object.entries(SUITES)) {
  test(`${name} passes its example`, () => {
    const [query, ...shapes] = name.split(".");
    const check = { ...hitproof }[query](example, ...shapes);
    const report = check.cases(100).run();
    assert.ok(report.passed && report.cases > 0, report.text);
    assert.equal(report.data.suites[0].suite, name);
  });
}

test("both may move", () => {
  const cast = (a, da, b, db) => SUITES.sweep(a, [da[0] - db[0], da[1] - db[1]], b)?.t;
  assert.deepEqual(codes(hitproof.sweepBoth(cast).require("both-move").cases(500)), []);
  assert.notDeepEqual(codes(hitproof.sweepBoth(SUITES.sweep).cases(500)), []);
});

test("a world is asked queries", () => {
  class Queried extends SUITES.pairs {
    *query(rect) {
      for (const [id, own] of this.rects) if (overlap(own, rect)) yield id;
    }
  }
  const check = hitproof.pairs(() => new Queried(), { can: ["queries"] });
  assert.ok(check.require("queries").cases(200).run().passed);
});

test("an exception at the shrunk case is the cause", () => {
  function fragile(a, b) {
    if (a[2] > b[2]) throw new RangeError(`too wide: ${a}`);
    return overlap(a, b);
  }
  const { cause, report } = failureOf(hitproof.overlap(fragile).cases(500));
  assert.equal(cause.message, `too wide: ${report.findings[0].case.a}`);
  assert.match(cause.stack, /at fragile/);
});

test("a hang is a finding", () => {
  function endless(a, b) {
    while (a[2] > b[2]);
    return overlap(a, b);
  }
  assert.deepEqual(codes(hitproof.overlap(endless).timeout(0.1).cases(100)), ["timeout"]);
});

test("nonsense is never taken for a miss", () => {
  for (const answer of [undefined, 1n, globalThis]) {
    assert.deepEqual(codes(hitproof.overlap(() => answer).cases(50)), ["bad-answer"]);
  }
  assert.deepEqual(codes(hitproof.sweep(() => Number.NaN).cases(50)), ["bad-answer"]);
  assert.match(failureOf(hitproof.overlap(async () => true).cases(50)).message, /Promise/);
});

test("types of one's own are classes, functions or field names", () => {
  class Point {
    constructor(x, y) {
      Object.assign(this, { x, y });
    }
  }
  const contains = (rect, { x, y }) => SUITES.point([rect.x, rect.y, rect.width, rect.height], [x, y]);
  for (const rect of [["x", "y", "width", "height"], (x, y, width, height) => ({ x, y, width, height })]) {
    assert.ok(hitproof.point(contains, { rect, vector: Point }).cases(500).run().passed);
  }
});

test("an answer may be the same object every time", () => {
  const out = { x: 0, y: 0 };
  const resolve = (a, b) => {
    const move = SUITES.push(a, b);
    return move && Object.assign(out, { x: move[0], y: move[1] });
  };
  assert.ok(hitproof.push(resolve).cases(500).run().passed);
});

test("the printed test fails until the code is mended", () => {
  const { text, findings } = hitproof.overlap(broken, { number: "i32" }).cases(500).run();
  const pasted = new Function("test", "hitproof", "broken", text.match(/test\("[\s\S]*?\n *\}\);/)[0]);
  const now = (_, body) => body();
  assert.throws(() => pasted(now, hitproof, broken), hitproof.CheckFailed);
  pasted(now, hitproof, overlap);
  const replay = hitproof.overlap(broken, { number: "i32" }).replay(findings[0].saved);
  assert.deepEqual(codes(replay), [findings[0].code]);
});

test("accepted findings pass until they change", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "accepted-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const passes = (code) => hitproof.overlap(code).cases(500).accepted(join(folder, "file.json")).run().passed;
  assert.ok(!passes(broken));
  process.env.HITPROOF_ACCEPT = "1";
  try {
    assert.ok(passes(broken));
  } finally {
    delete process.env.HITPROOF_ACCEPT;
  }
  assert.ok(passes(broken));
  assert.ok(!passes((a, b) => !overlap(a, b)));
});

test("a contract is enforced", () => {
  const check = hitproof.overlap(overlap).cases(200);
  assert.equal(check.run().conventions.touching, "miss");
  for (const contract of ["closed", { overlap: { touching: "hit" } }]) {
    assert.equal(check.contract(contract).run().verdict, "fail");
  }
});

test("a mistake is named", () => {
  assert.throws(() => hitproof.overlap(overlap, "circel-rect"), /circel/);
  assert.throws(() => hitproof.overlap(overlap, { rectangle: Array }), /rectangle/);
  assert.throws(() => hitproof.overlap(overlap).contract({ margn: 1 }).check(), /CouldNotRun.*margn/s);
});

test("no argument is ignored", () => {
  const mistakes = [
    [() => hitproof.tiles(SUITES.tiles).map("level.tmj", { layer: "Walls" }), /`layer`/],
    [() => hitproof.tiles(SUITES.tiles).map("level.tmj", "Walls"), /Walls/],
    [() => hitproof.overlap(overlap, {}, "circle-rect"), /circle-rect/],
    [() => hitproof.overlap(overlap, undefined, { rectangle: Array }), /rectangle/],
    [() => hitproof.overlap(overlap, class Box {}), /Box/],
    [() => hitproof.pairs(SUITES.pairs, {}, { can: ["layers"] }), /layers/],
    [() => hitproof.overlap(overlap).require("containment", "layers"), /layers/],
    [() => hitproof.overlap(overlap).contract("open", { margin: 1 }), /margin/],
    [() => hitproof.overlap(overlap).contract(undefined), /undefined/],
    [() => hitproof.overlap(overlap).contract(new Map([["margin", 1]])), /Map/],
    [() => hitproof.overlap(overlap).check({ contract: "closed" }), /closed/],
    [() => hitproof.overlap(overlap).run({ seed: 1 }), /seed/],
  ];
  for (const [mistake, message] of mistakes) assert.throws(mistake, { name: "TypeError", message });
});

test("accepted code is named with the file that checks it, and never shares an entry", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "accepted-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const accept = (check) => check.cases(50).accepted(join(folder, "file.json")).run().data.subject;
  const anonymous = () => hitproof.overlap((a, b) => broken(a, b));
  process.env.HITPROOF_ACCEPT = "1";
  try {
    assert.match(accept(hitproof.overlap(broken)), /^package\.test:broken /);
    assert.match(accept(hitproof.overlap(broken)), /^package\.test:broken /);
    accept(anonymous());
    assert.throws(() => accept(anonymous()), /CouldNotRun.*\.name\(/);
    assert.match(accept(anonymous().name("mine")), /^mine /);
  } finally {
    delete process.env.HITPROOF_ACCEPT;
  }
});

test("it can be required, and the command is installed", () => {
  assert.equal(createRequire(import.meta.url)("hitproof").overlap, hitproof.overlap);
  const tunnel = "tunnel --speed 900 --hz 60 --wall 4 --size 2".split(" ");
  const { status, stdout } = spawnSync("node_modules/.bin/hitproof", tunnel, { encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stdout, /substeps/);
});

test("a level with several layers takes the name of one", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "hitproof-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [level, size] = [join(folder, "level.tmj"), { width: 8, height: 8 }];
  const data = Array.from({ length: 64 }, (_, at) => Number(at >= 56));
  const layers = ["Walls", "Moss"].map((name) => ({ type: "tilelayer", name, data, ...size }));
  writeFileSync(
    level,
    JSON.stringify({ orientation: "orthogonal", tilewidth: 16, tileheight: 16, layers, ...size }),
  );
  const check = hitproof.tiles((_, rect) => ({ move: () => rect.slice(0, 2) })).cases(200);
  assert.throws(() => check.map(level).run(), /Moss/);
  assert.notDeepEqual(codes(check.map(level, { layers: "Walls", tiles: ["solid=1"] })), []);
});

test("a misspelt capability is refused", () => {
  const check = hitproof.pairs(SUITES.pairs, { can: ["layer"] }).cases(20);
  assert.throws(() => check.check(), /CouldNotRun.*\blayer\b/s);
});
