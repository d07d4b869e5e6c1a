// matter-js on contact points, on a body of two parts, and on a slow bounce.

const { Bodies, Body, Collision, Composite, Engine, Query } = require("matter-js");

function supports(a, b) {
  const collision = Collision.collides(Bodies.rectangle(...a), Bodies.rectangle(...b));
  const active = collision.supports.slice(0, collision.supportCount);
  return active.map(({ x, y }) => `(${x}, ${y})`).join(", ");
}

console.log("matter-far-support:", supports([0, 0, 100, 2], [0, 0, 2, 4]));
console.log("matter-vertex-supports:", supports([1, 4.5, 2, 2], [2, 0, 4, 7.5]));

const corner = Body.create({ parts: [Bodies.rectangle(20, 0, 10, 50), Bodies.rectangle(0, 20, 50, 10)] });
const crate = Bodies.rectangle(5, 5, 10, 10);
const counts = [Query.collides(corner, [crate]).length, Query.collides(crate, [corner]).length];
console.log(`matter-hull-query: ${counts[0]} collision, and ${counts[1]} the other way round`);

const ball = Bodies.rectangle(5, 0, 4, 4, { restitution: 1, friction: 0, frictionAir: 0, inertia: Infinity });
Body.setVelocity(ball, { x: -2, y: 0 });
const engine = Engine.create({ gravity: { x: 0, y: 0 } });
Composite.add(engine.world, [ball, Bodies.rectangle(0, 0, 4, 12, { isStatic: true })]);
Engine.update(engine);
console.log("matter-slow-bounce:", Body.getVelocity(ball).x);
