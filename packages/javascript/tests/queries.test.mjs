// Distances, manifolds, bounces, bounds and rays through a world, in every spelling, sound and broken.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as hitproof from "hitproof";
import { codes, each, getters, run, VECTORS } from "./spellings.mjs";
import { SUITES } from "./suites.mjs";

const CIRCLES = "circle-circle";
const RECORDS = { object: Object, getters };
const DISTANCES = {
  number: (distance) => distance,
  object: (distance) => ({ distance }),
  "no points": (distance) => getters({ distance, onA: null, onB: undefined }),
};
const NEAREST = {
  onA: (distance, onA, onB) => ({ distance, onA, onB }),
  on_a: (distance, on_a, on_b) => ({ distance, on_a, on_b }),
  getters: (distance, onA, onB) => getters({ distance, onA, onB }),
  "onA alone": (distance, onA) => ({ distance, onA }),
  "onB alone": (distance, _, onB) => ({ distance, onB }),
};
const RECTS = {
  array: VECTORS.array,
  "typed array": VECTORS["typed array"],
  "w and h": ([x, y, w, h]) => ({ w, h, x, y }),
  "width and height": ([x, y, width, height]) => getters({ x, y, width, height }),
};

/** The gap between two circles, the direction from a to b, and the point of each that faces the other. */
function facing([ax, ay, ar], [bx, by, br]) {
  const length = Math.hypot(bx - ax, by - ay);
  const [x, y] = length ? [(bx - ax) / length, (by - ay) / length] : [1, 0];
  return {
    gap: length - ar - br,
    normal: [x, y],
    onA: [ax + x * ar, ay + y * ar],
    onB: [bx - x * br, by - y * br],
  };
}

function reflect(a, [vx, vy], b, whenParting = false) {
  const { gap, normal } = facing(a, b);
  const speed = vx * normal[0] + vy * normal[1];
  return gap < 0 && (speed > 0 || whenParting)
    ? [vx - 2 * speed * normal[0], vy - 2 * speed * normal[1]]
    : [vx, vy];
}

function assertFinds(check, code) {
  const found = codes(check);
  assert.ok(found.includes(code), `${code} is not among ${found}`);
}

function assertNearestIsJudged(spell) {
  const measure = (a, b) => {
    const { gap, onA, onB } = facing(a, b);
    return spell(gap, onA, onB);
  };
  assert.deepEqual(codes(hitproof.distance(measure, CIRCLES)), []);
  const astray = (a, b) => spell(facing(a, b).gap, [a[0], a[1] + 9 * a[2]], [b[0], b[1] + 9 * b[2]]);
  assertFinds(hitproof.distance(astray, CIRCLES), "nearest-point-off-shape");
}

function assertContactIsJudged(spell) {
  const collide = (shift) => (a, b) => {
    const { gap, normal, onA } = facing(a, b);
    return gap < 0 ? spell(normal, -gap, [[onA[0] + shift * (a[2] + b[2]), onA[1]]]) : undefined;
  };
  assert.deepEqual(codes(hitproof.manifold(collide(0), CIRCLES)), []);
  assertFinds(hitproof.manifold(collide(9), CIRCLES), "contact-point-outside");
}

each("a distance", DISTANCES, (spell) => {
  assert.deepEqual(codes(hitproof.distance((a, b) => spell(facing(a, b).gap), CIRCLES)), []);
  assertFinds(
    hitproof.distance((a, b) => spell(facing(a, b).gap + a[2]), CIRCLES),
    "radius-not-subtracted",
  );
});

each("an overlap may have no distance", { null: null, undefined: undefined }, (none) => {
  const report = run(hitproof.distance((a, b) => (facing(a, b).gap < 0 ? none : facing(a, b).gap), CIRCLES));
  assert.ok(report.passed && report.conventions.overlapping === "null", report.text);
});

each("nearest points", NEAREST, assertNearestIsJudged);

each("a manifold", RECORDS, (record) => {
  assertContactIsJudged((normal, depth, points) => record({ normal, depth, points: points.values() }));
});

each("a vector in the answer", VECTORS, (spell) => {
  assertNearestIsJudged((distance, a, b) => ({ distance, onA: spell(a), onB: spell(b) }));
  assertContactIsJudged((normal, depth, points) => ({
    normal: spell(normal),
    depth,
    points: points.map(spell),
  }));
  assert.deepEqual(codes(hitproof.bounce((a, v, b) => spell(reflect(a, v, b)), CIRCLES)), []);
  assertFinds(
    hitproof.bounce((a, v, b) => spell(reflect(a, v, b, true)), CIRCLES),
    "bounce-while-parting",
  );
});

test("a velocity is the user's vector", () => {
  const check = hitproof.bounce((a, { x, y }, b) => reflect(a, [x, y], b), CIRCLES, { vector: ["x", "y"] });
  assert.deepEqual(codes(check), []);
});

each("bounds", RECTS, (spell) => {
  assert.deepEqual(codes(hitproof.bounds(([x, y, r]) => spell([x - r, y - r, 2 * r, 2 * r]), "circle")), []);
  assertFinds(
    hitproof.bounds(([x, y, r]) => spell([x - r, y - r, r, r]), "circle"),
    "bounds-too-small",
  );
});

test("bounds have the fields and the form of the user's rect", () => {
  const options = { rect: ["left", "top", "right", "bottom"], form: "corners" };
  assert.deepEqual(codes(hitproof.bounds((rect) => rect, options)), []);
  const asXywh = hitproof.bounds(() => ({ x: 0, y: 0, w: 1, h: 1 }), { form: "corners" });
  assert.deepEqual(codes(asXywh), ["bad-answer"]);
});

each(
  "no answer",
  { text: "far", true: true, misspelt: { dist: 1 }, pair: [1, 2], NaN: Number.NaN },
  (answer) => {
    for (const door of [hitproof.distance, hitproof.manifold, hitproof.bounds]) {
      assert.deepEqual(codes(door(() => answer)), ["bad-answer"]);
    }
  },
);

test("a manifold needs its points", () => {
  assert.deepEqual(codes(hitproof.manifold(() => ({ normal: [1, 0], depth: 1 }))), ["bad-answer"]);
});

each(
  "a hit may be yes or no",
  { sweep: [hitproof.sweep, SUITES.sweep], ray: [hitproof.ray, SUITES["ray.rect"]] },
  ([door, cast]) => {
    const report = run(door((...inputs) => cast(...inputs) !== null));
    assert.ok(report.passed && report.untested.includes("time"), report.text);
    assertFinds(
      door(() => false),
      "tunnelling",
    );
  },
);

each("the first body on a ray", RECORDS, (record) => {
  const check = (index) => {
    class World extends SUITES.pairs {
      ray(from, by) {
        const cast = ([id, rect]) => ({ id, ...SUITES["ray.rect"]([from.x, from.y], [by.x, by.y], rect) });
        const hits = [...this.rects].map(cast).filter((hit) => "t" in hit);
        const hit = hits.sort((a, b) => a.t - b.t).at(index);
        return hit && record(hit);
      }
    }
    return hitproof
      .pairs(World, { can: ["rays"], vector: ["x", "y"] })
      .require("rays")
      .cases(100)
      .run();
  };
  const sound = check(0);
  assert.ok(sound.passed, sound.text);
  assert.deepEqual(
    check(-1).findings.map((finding) => finding.code),
    ["ray-not-nearest"],
  );
});
