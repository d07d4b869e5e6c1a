// The package under vitest, and its types as a user's compiler sees them.

import * as hitproof from "hitproof";
import { expect, test } from "vitest";

type Box = { x: number; y: number; width: number; height: number };
const rect = ["x", "y", "width", "height"];

function myOverlap([ax, ay, aw, ah]: number[], [bx, by, bw, bh]: number[]): boolean {
  return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
}

function onlyAlongX(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width;
}

test("overlap", () => hitproof.overlap(myOverlap).check());

test("broken code fails with the report", () => {
  const check = hitproof.overlap(onlyAlongX, { rect }).cases(500);
  expect(() => check.check()).toThrow(check.run().findings[0].why.slice(0, 20));
});

test("a kind of shape that does not exist is refused", () => {
  // @ts-expect-error
  expect(() => hitproof.overlap(myOverlap, "circel-rect")).toThrow("circel");
});

test("a list of kinds gives shapes that tell theirs", () => {
  const isFlat = (shape: hitproof.Shape) => (shape.kind === "polygon" ? shape[0][1] : shape[1]) === 0;
  const kinds = ["circle", "polygon"] as const;
  expect(hitproof.point(isFlat, kinds).cases(20).run().passed).toBe(false);
  // @ts-expect-error
  expect(() => hitproof.overlap(myOverlap, ["rect", "tiles"])).toThrow("rect-tiles");
});

test("the parts of a compound have types, and only a distance takes a point", () => {
  const toFirst = ([x, y]: number[], [part]: hitproof.Shape[]) =>
    part.kind === "circle" ? Math.hypot(x - part[0], y - part[1]) - part[2] : 0;
  expect(hitproof.distance(toFirst, "point-compound").cases(20).run().passed).toBe(false);
  // @ts-expect-error
  expect(() => hitproof.manifold(myOverlap, "point-rect").run()).toThrow("point-rect");
});

test("a driver has types", () => {
  class Ghost implements hitproof.Driver {
    box: Box = { x: 0, y: 0, width: 8, height: 8 };

    level() {
      return { solids: [{ x: 16, y: -8, w: 16, h: 24 }, { circle: [-40, 0, 8] }] };
    }

    step(keys: hitproof.Keys, dt: number) {
      if (keys.has("right")) this.box.x += 60 * dt;
      return { bodies: [{ id: "ghost", rect: this.box, player: true }] };
    }
  }
  expect(hitproof.play(Ghost, ["right"]).frames(1000).run().verdict).toBe("fail");
  // @ts-expect-error
  expect(() => hitproof.play(Ghost, { key: ["right"] })).toThrow("key");
});
