// bump-ts. A box is x, y, width, height.

const bump = require("bump-ts").default;

let world = bump.newWorld();
world.add("crate", 60, 0, 8, 8);
console.log("bump-query-repeats:", world.queryRect(0, 0, 100, 10).join(", "));

world.remove("crate");
try {
  console.log("bump-removed-item:", world.queryRect(0, 0, 100, 10).length);
} catch (error) {
  console.log("bump-removed-item:", error.message.split(" before")[0]);
}

world = bump.newWorld();
world.add("hero", 0, 0, 1, 1);
world.add("wall", 1 - 5e-11, 0, 1, 1);
console.log("bump-sinks-in: x =", world.move("hero", 0.25, 0).x);

const corner = bump.rect.detectCollision({ x: 0, y: 0, w: 1, h: 1 }, { x: 500 - 1e-8, y: 498, w: 1, h: 1 }, 1000, 1000);
console.log("bump-corner-delta:", corner);

world = bump.newWorld();
world.add("hero", 0, 2, 1, 1);
world.add("tile", 2, 0, 1, 1);
world.add("floor", 1, 0, 3, 1);
console.log("bump-snags: x =", world.move("hero", 4, -2).x);
