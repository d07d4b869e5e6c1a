// Compounds, chains, concave polygons and points, as users' code gets them.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as hitproof from "hitproof";
import { codes, run } from "./spellings.mjs";
import { SUITES } from "./suites.mjs";

class Circle {
  constructor(x, y, r) {
    this.distanceTo = ([px, py]) => Math.max(Math.hypot(px - x, py - y) - r, 0);
  }
}

const edges = (vertices) => vertices.slice(1).map((end, index) => [vertices[index], end]);
const least = (items, measure) => Math.min(...items.map(measure));

function toEdge([px, py], [[x0, y0], [x1, y1]]) {
  const [x, y, dx, dy] = [px - x0, py - y0, x1 - x0, y1 - y0];
  const share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
  return Math.hypot(x - share * dx, y - share * dy);
}

function toShape(point, shape) {
  if (shape.kind === "compound") return least(shape, (part) => toShape(point, part));
  if (shape.kind === "chain") return least(edges(shape), (edge) => toEdge(point, edge));
  if (shape.kind === "circle") return new Circle(...shape).distanceTo(point);
  const [[px, py], [x, y, w, h]] = [point, shape];
  return Math.hypot(Math.max(x - px, 0, px - x - w), Math.max(y - py, 0, py - y - h));
}

test("parts tell their kinds", () => {
  assert.deepEqual(codes(hitproof.distance(toShape, ["point-compound", "point-chain", "point-rect"])), []);
  const firstOnly = hitproof.distance((point, parts) => toShape(point, parts[0]), "point-compound");
  assert.ok(codes(firstOnly).includes("part-ignored"));
});

test("a point in a list tells its kind", () => {
  const kinds = new Set();
  run(hitproof.distance((a, b) => kinds.add(`${a.kind}-${b.kind}`).size, ["point-chain", "circle"]));
  assert.deepEqual(kinds, new Set(["point-chain", "circle-circle"]));
});

test("the user's types make a compound and its parts", () => {
  const measure = (point, { parts }) =>
    least(parts, (part) => (part instanceof Circle ? part.distanceTo(point) : toShape(point, part)));
  const check = hitproof.distance(measure, "point-compound", { compound: ["parts"], circle: Circle });
  assert.deepEqual(codes(check), []);
});

test("the user's types make a chain, its vertices and a point", () => {
  const numbers = ({ x, y }) => [x, y];
  const measure = (point, { path }) =>
    least(edges(path.map(numbers)), (edge) => toEdge(numbers(point), edge));
  const check = hitproof.distance(measure, "point-chain", {
    chain: (path) => ({ path }),
    vector: ["x", "y"],
  });
  assert.deepEqual(codes(check), []);
});

test("concave polygons come only when asked for", () => {
  const asConvex = ([x, y], polygon) => {
    const outline = edges([...polygon, polygon[0]]);
    const sides = new Set(outline.map(([a, b]) => (b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0])));
    return sides.size === 1 ? 0 : least(outline, (edge) => toEdge([x, y], edge));
  };
  const passes = (can) => hitproof.distance(asConvex, "point-polygon", { can }).cases(500).run().passed;
  assert.deepEqual([passes([]), passes(["concave"])], [true, false]);
});

test("a world gets compounds", () => {
  const check = (count) => {
    class World extends SUITES.pairs {
      *step() {
        const bodies = [...this.rects].map(([id, shape]) => [id, shape.parts?.slice(0, count) ?? [shape]]);
        for (const [i, own] of bodies) {
          for (const [j, other] of bodies) {
            if (i < j && own.some((a) => other.some((b) => SUITES.overlap(a, b)))) yield [i, j];
          }
        }
      }
    }
    const world = hitproof.pairs(World, { can: ["compounds"], compound: ["parts"] }).require("compounds");
    return world
      .contract({ domain: { parts: ["rect"] } })
      .cases(200)
      .run();
  };
  const sound = check(64);
  assert.ok(sound.passed, sound.text);
  assert.notDeepEqual(check(1).findings, []);
});

test("a kind that the question does not take is named", () => {
  assert.throws(() => hitproof.manifold(() => null, "compound-rect").run(), /compound-rect/);
  assert.throws(() => hitproof.distance(() => null, "rect-point").run(), /rect-point/);
});
