// The shape tests of intersects, matter-js, Phaser and sat.

const path = require("node:path");
const intersects = require("intersects");
const { Bodies, Body, Collision, Vertices } = require("matter-js");
const SAT = require("sat");

// Phaser's entry point needs a browser.
const Geom = require(path.join(path.dirname(require.resolve("phaser/package.json")), "src/geom"));

console.log("intersects-wide-edge:", intersects.polygonPoint([0, 0, 400, 0, 400, 400, 0, 400], 200, -14));

function polygon(...corners) {
  const vertices = corners.map(([x, y]) => ({ x, y }));
  return Body.create({ position: Vertices.centre(vertices), vertices });
}

const { penetration } = Collision.collides(Bodies.rectangle(0, 3, 10, 2), polygon([3, 0], [0, 7], [0, 0]));
console.log(`matter-push-reversed: (${Math.round(penetration.x) + 0}, ${Math.round(penetration.y)})`);
console.log("matter-merged-axes:", polygon([0, 0], [100, 0], [200.04, 100], [100, 100]).axes.length, "axes");

const [x, y] = [-14.0427628733961, -13.429715285705807];
const ray = new Geom.Line(x, y, x + 7.832976676912032, y + 17.408369120958415);
console.log("phaser-ray-through-vertex:", Geom.Intersects.GetLineToPolygon(ray, new Geom.Polygon([0, 24, -8, 0, 0, 0])));

const response = new SAT.Response();
SAT.testCircleCircle(new SAT.Circle(new SAT.Vector(), 1), new SAT.Circle(new SAT.Vector(), 1), response);
console.log(`sat-equal-centres: overlap ${response.overlap}, overlapV (${response.overlapV.x}, ${response.overlapV.y})`);
