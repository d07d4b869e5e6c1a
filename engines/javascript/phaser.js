// Phaser: the tests in `Geom`, and Arcade Physics: overlaps in a world, and a body on a tile map.

import { createRequire } from "node:module";
import { scripted, serve } from "./protocol.js";

// Phaser's entry point needs a browser. These source files do not, but the package does not export them.
const requireInPhaser = createRequire(createRequire(import.meta.url).resolve("phaser/package.json"));
const Rectangle = requireInPhaser("./src/geom/rectangle/Rectangle");
const Contains = requireInPhaser("./src/geom/rectangle/Contains");
const Overlaps = requireInPhaser("./src/geom/rectangle/Overlaps");
const RectangleToRectangle = requireInPhaser("./src/geom/intersects/RectangleToRectangle");
const Geom = requireInPhaser("./src/geom");
const ArcadeWorld = requireInPhaser("./src/physics/arcade/World");
const ArcadeBody = requireInPhaser("./src/physics/arcade/Body");

// Tiles import the detection of the browser, and use none of it.
requireInPhaser.cache[requireInPhaser.resolve("./src/device")] = { loaded: true, exports: {} };
const Tilemap = requireInPhaser("./src/tilemaps/Tilemap");
const Parse2DArray = requireInPhaser("./src/tilemaps/parsers/Parse2DArray");

// A world reads only its default bounds from the scene, and no body here collides with those.
const SCENE = { sys: { scale: { width: 800, height: 600 } }, cameras: { main: { scrollX: 0, scrollY: 0 } } };
const [SOLID, PLATFORM] = [0, 1];

function newBody(world, [x, y, width, height]) {
  const body = new ArcadeBody(world);
  body.position.set(x, y);
  body.setSize(width, height);
  return body;
}

// A `TilemapLayer` needs a renderer. This has what Arcade Physics reads of one, around Phaser's own map.
function newLayer(tile, rows) {
  const indices = rows.map((row) => [...row].map((kind) => "#-".indexOf(kind)));
  const tilemap = new Tilemap(SCENE, Parse2DArray("level", indices, tile, tile, false));
  const [layer] = tilemap.layers;
  layer.tilemapLayer = {
    ...{ x: 0, y: 0, scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1 },
    ...{ scene: SCENE, tilemap, layer, isTilemap: true, collisionCategory: 1, collisionMask: 1 },
    tileToWorldXY: (x, y) => tilemap.tileToWorldXY(x, y),
    calculateFacesAt: (x, y) => tilemap.calculateFacesAt(x, y),
  };
  tilemap.setCollision(SOLID);
  tilemap.forEachTile((each) => each.index === PLATFORM && each.setCollision(false, false, true, false));
  return layer.tilemapLayer;
}

function tiles({ tile, rows, a, moves }) {
  const world = new ArcadeWorld(SCENE, {});
  const [layer, body] = [newLayer(tile, rows), newBody(world, a)];
  return moves.map((move) => {
    body.setVelocity(...move);
    body.preUpdate(true, 1);
    world.collide(body, layer);
    return { at: [body.x, body.y], on_ground: body.blocked.down };
  });
}

const MAKE = {
  rect: (rect) => new Rectangle(...rect),
  circle: (circle) => new Geom.Circle(...circle),
  segment: (ends) => new Geom.Line(...ends),
  polygon: (vertices) => new Geom.Triangle(...vertices.flat()),
};

// The suite of one function in `Geom.Intersects`. Its polygons are triangles.
const intersects = (name, kindA, kindB) => ({
  [`overlap.${kindA}-${kindB}`]: ({ a, b }) => Geom.Intersects[name](MAKE[kindA](a), MAKE[kindB](b)),
});

function rayAgainstPolygon({ from: [x, y], by: [dx, dy], shape }) {
  const hit = Geom.Intersects.GetLineToPolygon(new Geom.Line(x, y, x + dx, y + dy), new Geom.Polygon(shape));
  return hit && { t: hit.z };
}

class Arcade {
  world = new ArcadeWorld(SCENE, {});
  bodies = new Map();
  ids = new Map();

  add(operation) {
    const body = newBody(this.world, operation.rect);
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
  "phaser-geom": {
    form: "xywh",
    can: ["concave"],
    suites: {
      "point.circle": ({ shape, point }) => MAKE.circle(shape).contains(...point),
      "point.polygon": ({ shape, point }) => new Geom.Polygon(shape).contains(...point),
      "ray.polygon": rayAgainstPolygon,
      ...intersects("CircleToCircle", "circle", "circle"),
      ...intersects("CircleToRectangle", "circle", "rect"),
      ...intersects("LineToCircle", "segment", "circle"),
      ...intersects("LineToLine", "segment", "segment"),
      ...intersects("LineToRectangle", "segment", "rect"),
    },
  },
  "phaser-triangle": {
    form: "xywh",
    suites: {
      "point.polygon": ({ shape, point }) => MAKE.polygon(shape).contains(...point),
      ...intersects("RectangleToTriangle", "rect", "polygon"),
      ...intersects("TriangleToCircle", "polygon", "circle"),
      ...intersects("TriangleToLine", "polygon", "segment"),
      ...intersects("TriangleToTriangle", "polygon", "polygon"),
    },
  },
  "phaser-tile-map": { form: "xywh", can: ["one-way"], suites: { tiles } },
  "phaser-arcade": {
    form: "xywh",
    can: ["layers", "enable", "reuse-ids"],
    suites: { pairs: scripted(Arcade) },
  },
});
