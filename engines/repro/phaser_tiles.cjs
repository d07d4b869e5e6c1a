// Phaser's Arcade Physics: a body on a map with tiles of 16. `#` is solid, and `-` collides only from above.

const path = require("node:path");

// Phaser's entry point needs a browser. Its source files do not, once the detection of the device is left out.
const source = path.join(path.dirname(require.resolve("phaser/package.json")), "src");
require.cache[require.resolve(`${source}/device`)] = { loaded: true, exports: {} };
const Tilemap = require(`${source}/tilemaps/Tilemap`);
const Parse2DArray = require(`${source}/tilemaps/parsers/Parse2DArray`);
const World = require(`${source}/physics/arcade/World`);
const Body = require(`${source}/physics/arcade/Body`);

const scene = { sys: { scale: { width: 800, height: 600 } }, cameras: { main: { scrollX: 0, scrollY: 0 } } };

function move(rows, [x, y], by) {
  const indices = rows.map((row) => [...row].map((kind) => "#-".indexOf(kind)));
  const tilemap = new Tilemap(scene, Parse2DArray("level", indices, 16, 16, false));
  // What Arcade Physics reads of a `TilemapLayer`, which needs a renderer.
  const layer = (tilemap.layers[0].tilemapLayer = {
    ...{ x: 0, y: 0, scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1 },
    ...{ scene, tilemap, layer: tilemap.layers[0], isTilemap: true, collisionCategory: 1, collisionMask: 1 },
    tileToWorldXY: (column, row) => tilemap.tileToWorldXY(column, row),
    calculateFacesAt: (column, row) => tilemap.calculateFacesAt(column, row),
  });
  tilemap.setCollision(0);
  tilemap.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));

  const world = new World(scene, {});
  const body = new Body(world);
  body.position.set(x, y);
  body.setSize(8, 8).setVelocity(...by);
  body.preUpdate(true, 1);
  world.collide(body, layer);
  return `(${body.x}, ${body.y})`;
}

console.log("phaser-hidden-face:", move(["-#"], [8, 4], [2, 0]));
console.log("phaser-platform-lifts:", move([".", "-"], [4, 14], [0, 1]));
console.log("phaser-corner:", move(["#.", ".."], [16, 12], [-5, -1]));
