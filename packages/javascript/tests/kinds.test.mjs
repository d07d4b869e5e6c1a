// One check of a function that takes several kinds of shape.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as hitproof from "hitproof";

const BOTH = ["rect", "circle"];
const KINDS = [...BOTH, "segment", "capsule", "obb", "polygon", "tiles"];
const MIXED = ["overlap.rect-circle", "overlap.circle-rect"];

function roundedBox(shape) {
  const [x, y, w, h] = shape;
  return shape.kind === "circle" ? [x, y, x, y, w] : [x, y, x + w, y + h, 0];
}

function collide(...shapes) {
  const [a, b] = shapes.map(roundedBox);
  const [dx, dy] = [0, 1].map((axis) => Math.max(a[axis] - b[axis + 2], b[axis] - a[axis + 2]));
  return Math.max(dx, dy) < 0 || Math.max(dx, 0) ** 2 + Math.max(dy, 0) ** 2 < (a[4] + b[4]) ** 2;
}

const onlyAlike = (a, b) => a.kind === b.kind && collide(a, b);
const failing = (report) => new Set(report.findings.flatMap(({ suite, alsoIn }) => [suite, ...alsoIn]));

test("every pair is in one report", () => {
  const { passed, text, data, untested } = hitproof.overlap(collide, BOTH).cases(300).run();
  assert.ok(passed, text);
  const suites = new Set(data.suites.map(({ suite }) => suite));
  assert.deepEqual(suites, new Set(["overlap", "overlap.circle-circle", ...MIXED]));
  assert.equal(new Set(untested).size, untested.length);
});

for (const [door, places, kinds] of [
  [hitproof.point, [0], KINDS],
  [hitproof.ray, [2], KINDS],
  [hitproof.overlap, [0, 1], ["rect", "segment", "polygon"]],
  [hitproof.push, [0, 1], ["capsule", "obb"]],
  [hitproof.sweep, [0, 2], BOTH],
  [hitproof.sweepBoth, [0, 2], BOTH],
]) {
  test(`in ${door.name}, each shape tells its kind`, () => {
    const seen = new Set();
    const note = (...given) => void seen.add(places.map((at) => given[at].kind).join());
    door(note, kinds).cases(20).run();
    const pairs = kinds.flatMap((a) => kinds.map((b) => `${a},${b}`));
    assert.deepEqual(seen, new Set(places.length === 1 ? kinds : pairs));
  });
}

test("pairs may be listed, and types given", () => {
  class Disc {}
  const seen = new Set();
  const note = (...shapes) => !seen.add(shapes.map((it) => it.kind ?? it.constructor.name).join());
  const kinds = ["circle", "circle-rect", "rect-tiles", "circle-circle"];
  hitproof
    .overlap(note, kinds, { circle: Disc, rect: ["x", "y", "w", "h"] })
    .cases(20)
    .run();
  assert.deepEqual(seen, new Set(["Disc,Disc", "Disc,rect", "rect,tiles"]));
});

test("a finding names its pairs, and replays", () => {
  const check = hitproof.overlap(onlyAlike, BOTH).cases(300);
  const report = check.run();
  assert.deepEqual(failing(report), new Set(MIXED));
  const [{ saved, suite }] = report.findings;
  assert.deepEqual(failing(check.replay(saved).run()), new Set([suite]));
  hitproof.overlap(collide, BOTH).saved(saved).cases(50).check();

  const [source] = report.text.match(/test\(".*?^ *}\);/ms);
  const paste = (code) =>
    new Function("test", "hitproof", "onlyAlike", source)((_, body) => body(), hitproof, code);
  assert.throws(() => paste(onlyAlike), hitproof.CheckFailed);
  paste(collide);
});

test("an exception is that of its pair", () => {
  function fragile(a, b) {
    if (a.kind === "circle" && b.kind === "rect") throw new Error(`${a.kind} and ${b.kind}`);
    return collide(a, b);
  }
  const { findings } = hitproof.overlap(fragile, BOTH).cases(100).run();
  assert.deepEqual(
    findings.map(({ exception }) => exception.message),
    ["circle and rect"],
  );
});

test("findings are accepted for each pair", () => {
  const folder = mkdtempSync(join(tmpdir(), "kinds-"));
  const check = (kinds) =>
    hitproof.overlap(onlyAlike, kinds).cases(300).accepted(join(folder, "accepted.json"));
  try {
    process.env.HITPROOF_ACCEPT = "1";
    check(BOTH).check();
    assert.throws(() => check(["circle-rect"]).contract("open").run(), /two checks of `overlap.circle-rect`/);
    delete process.env.HITPROOF_ACCEPT;
    check(BOTH).check();
    check(["circle-rect"]).check();
  } finally {
    delete process.env.HITPROOF_ACCEPT;
    rmSync(folder, { recursive: true });
  }
});

test("a pair can be required", () => {
  const check = hitproof.overlap(collide, BOTH).cases(100);
  check.require("overlap.circle-rect").check();
  assert.deepEqual(check.require("overlap.obb-rect").run().data.unmet, ["overlap.obb-rect"]);
});

test("a convention on which pairs differ is left out", () => {
  const check = hitproof.overlap(collide, BOTH).cases(100);
  assert.equal(check.run().conventions.touching, "miss");
  const { conventions } = check.contract({ overlap: { "circle-rect": { touching: "hit" } } }).run();
  assert.ok(!("touching" in conventions));
});

test("a wrong list is refused", () => {
  for (const kinds of [[], ["rect", "circel"], ["rect", "tiles"], ["rect", null]]) {
    assert.throws(() => hitproof.overlap(collide, kinds), /the kinds are/);
  }
  assert.throws(() => hitproof.walls(collide, BOTH), /expected no kind/);
  assert.throws(() => hitproof.overlap(collide, ["rect", "circle-tiles"]).run(), /circle-tiles/);
});
