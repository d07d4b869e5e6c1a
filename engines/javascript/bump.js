// bump-ts: its rectangle functions, and its grid world under the `slide` and `touch` responses.

import bumpModule from "bump-ts";
import { pairsByQuery, scripted, serve } from "./protocol.js";

const bump = bumpModule.default;
const box = ([x, y, w, h]) => ({ x, y, w, h });

function sweep({ a, da, b }) {
  const collision = bump.rect.detectCollision(box(a), box(b), a[0] + da[0], a[1] + da[1]);
  if (!collision) return null;
  // For boxes that start overlapping, `ti` is an area and not a time.
  if (collision.overlaps) return { t: 0 };
  return { t: collision.ti, normal: [collision.normal.x, collision.normal.y] };
}

function push({ a, b }) {
  const collision = bump.rect.detectCollision(box(a), box(b));
  return collision ? [collision.touch.x - a[0], collision.touch.y - a[1]] : null;
}

function wallsWith(response) {
  return ({ a, da, walls }) => {
    const world = bump.newWorld();
    world.add("mover", ...a);
    walls.forEach((wall, index) => world.add(`wall ${index}`, ...wall));
    const end = world.move("mover", a[0] + da[0], a[1] + da[1], () => response);
    return [end.x - a[0], end.y - a[1]];
  };
}

// An item for each tile.
function tiles({ tile, rows, a, moves }) {
  const world = bump.newWorld(4 * tile);
  rows.forEach((row, y) =>
    [...row].forEach((kind, x) => {
      if (kind === "#") world.add(`${x},${y}`, x * tile, y * tile, tile, tile);
    }),
  );
  world.add("mover", ...a);
  let [x, y] = a;
  return moves.map(([dx, dy]) => {
    ({ x, y } = world.move("mover", x + dx, y + dy, () => "slide"));
    return { at: [x, y] };
  });
}

// bump-ts takes only strings as ids.
class Grid {
  world = bump.newWorld();
  rects = new Map();

  add({ id, rect }) {
    this.rects.set(id, rect);
    this.world.add(String(id), ...rect);
  }

  move({ id, rect }) {
    this.rects.set(id, rect);
    this.world.update(String(id), ...rect);
  }

  remove({ id }) {
    this.rects.delete(id);
    this.world.remove(String(id));
  }

  step() {
    return pairsByQuery(this.rects.keys(), (id) => this.world.queryRect(...this.rects.get(id)).map(Number));
  }
}

serve({
  "bump-rect": {
    form: "xywh",
    suites: {
      point: ({ rect, point }) => bump.rect.containsPoint(box(rect), ...point),
      overlap: ({ a, b }) => bump.rect.isIntersecting(...a, box(b)),
      sweep,
      push,
    },
  },
  "bump-world": {
    form: "xywh",
    can: ["reuse-ids"],
    suites: { walls: wallsWith("slide"), pairs: scripted(Grid) },
  },
  "bump-tiles": { form: "xywh", suites: { tiles } },
  "bump-world-touch": { form: "xywh", suites: { walls: wallsWith("touch") } },
});
