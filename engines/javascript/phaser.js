// Phaser: the two rectangle tests in `Geom`, and overlaps in an Arcade Physics world.

import { createRequire } from "node:module";
import { scripted, serve } from "./protocol.js";

// Phaser's entry point needs a browser. These source files do not, but the package does not export them.
const requireInPhaser = createRequire(createRequire(import.meta.url).resolve("phaser/package.json"));
const Rectangle = requireInPhaser("./src/geom/rectangle/Rectangle");
const Contains = requireInPhaser("./src/geom/rectangle/Contains");
const Overlaps = requireInPhaser("./src/geom/rectangle/Overlaps");
const RectangleToRectangle = requireInPhaser("./src/geom/intersects/RectangleToRectangle");
const ArcadeWorld = requireInPhaser("./src/physics/arcade/World");
const ArcadeBody = requireInPhaser("./src/physics/arcade/Body");

// A world reads only its default bounds from the scene, and no body here collides with those.
const SCENE = { sys: { scale: { width: 800, height: 600 } } };

class Arcade {
  world = new ArcadeWorld(SCENE, {});
  bodies = new Map();
  ids = new Map();

  add(operation) {
    const [x, y, width, height] = operation.rect;
    const body = new ArcadeBody(this.world);
    body.position.set(x, y);
    body.setSize(width, height);
    this.world.add(body);
    this.bodies.set(operation.id, body);
    this.ids.set(body, operation.id);
    if ("layer" in operation) this.filter(operation);
  }

  move({ id, rect: [x, y] }) {
    this.bodies.get(id).reset(x, y);
  }

  remove({ id }) {
    this.world.remove(this.bodies.get(id));
    this.bodies.delete(id);
  }

  filter({ id, layer, mask }) {
    Object.assign(this.bodies.get(id), { collisionCategory: layer, collisionMask: mask });
  }

  disable({ id }) {
    this.bodies.get(id).setEnable(false);
  }

  enable({ id }) {
    this.bodies.get(id).setEnable(true);
  }

  step() {
    const pairs = [];
    const report = (a, b) => pairs.push([this.ids.get(a), this.ids.get(b)]);
    this.world.overlap([...this.bodies.values()], undefined, report);
    return pairs;
  }
}

serve({
  "phaser-overlaps": {
    form: "xywh",
    suites: {
      point: ({ rect, point }) => Contains(new Rectangle(...rect), ...point),
      overlap: ({ a, b }) => Overlaps(new Rectangle(...a), new Rectangle(...b)),
    },
  },
  "phaser-rect-to-rect": {
    form: "xywh",
    suites: { overlap: ({ a, b }) => RectangleToRectangle(new Rectangle(...a), new Rectangle(...b)) },
  },
  "phaser-arcade": {
    form: "xywh",
    can: ["layers", "enable", "reuse-ids"],
    suites: { pairs: scripted(Arcade) },
  },
});
