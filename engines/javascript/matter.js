// matter-js: `Bounds`, `Collision`, `Detector`, and sensors in an `Engine`.

import Matter from "matter-js";
import { eachKind, eachPair, scripted, serve } from "./protocol.js";

const { Bodies, Body, Bounds, Collision, Composite, Detector, Engine, Events, Query, Vector, Vertices } = Matter;

const vector = ([x, y]) => ({ x, y });
const numbersOf = ({ x, y }) => [x, y];
const bounds = ([x0, y0, x1, y1]) => ({ min: { x: x0, y: y0 }, max: { x: x1, y: y1 } });
const box = ([x, y, halfWidth, halfHeight], options) =>
  Bodies.rectangle(x, y, 2 * halfWidth, 2 * halfHeight, options);

// A circle is a polygon of a few sides in matter-js, so it is left out.
function shaped(kind, numbers) {
  if (kind === "compound") {
    return Body.create({ parts: numbers.map((part) => shaped(...Object.entries(part)[0])) });
  }
  if (kind !== "polygon") return box(numbers, { angle: numbers[4] ?? 0 });
  const vertices = numbers.map(vector);
  return Body.create({ position: Vertices.centre(vertices), vertices });
}

function push({ a, b }, kindA = "rect", kindB = "rect") {
  // `penetration` moves `bodyA`, which is the older body, so a must be made first.
  const collision = Collision.collides(shaped(kindA, a), shaped(kindB, b));
  return collision && [collision.penetration.x, collision.penetration.y];
}

function manifold({ a, b }, kindA, kindB) {
  const collision = Collision.collides(shaped(kindA, a), shaped(kindB, b));
  if (!collision) return null;
  const points = collision.supports.slice(0, collision.supportCount).map(numbersOf);
  return { normal: numbersOf(collision.normal), depth: collision.depth, points };
}

function boundsOf({ shape }, kind) {
  const { min, max } = shaped(kind, shape).bounds;
  return [(min.x + max.x) / 2, (min.y + max.y) / 2, (max.x - min.x) / 2, (max.y - min.y) / 2];
}

function isSeen({ from, by, shape }, kind) {
  return Query.ray([shaped(kind, shape)], vector(from), Vector.add(vector(from), vector(by))).length > 0;
}

// One step of an elastic body that cannot turn. It moves first, so it starts a step back.
function bounce({ a, v, b }) {
  const mover = box(a, { restitution: 1, friction: 0, frictionAir: 0, inertia: Infinity });
  Body.translate(mover, Vector.neg(vector(v)));
  Body.setVelocity(mover, vector(v));
  const engine = Engine.create({ gravity: { x: 0, y: 0 } });
  Composite.add(engine.world, [mover, box(b, { isStatic: true })]);
  Engine.update(engine);
  return numbersOf(Body.getVelocity(mover));
}

// The boxes are dynamic because static pairs are never tested.
// matter-js has no switch for a body: one disables it by taking it out of the world.
class Sensors {
  engine = Engine.create({ gravity: { x: 0, y: 0 } });
  bodies = new Map();

  add(operation) {
    const plugin = { id: operation.id, removesSelf: operation.on_enter === "remove-self" };
    this.bodies.set(operation.id, box(operation.rect, { isSensor: true, plugin }));
    if ("layer" in operation) this.filter(operation);
    this.enable(operation);
  }

  move({ id, rect }) {
    Body.setPosition(this.bodies.get(id), vector(rect));
  }

  remove(operation) {
    this.disable(operation);
    this.bodies.delete(operation.id);
  }

  filter({ id, layer, mask }) {
    Object.assign(this.bodies.get(id).collisionFilter, { category: layer, mask });
  }

  disable({ id }) {
    Composite.remove(this.engine.world, this.bodies.get(id));
  }

  enable({ id }) {
    const body = this.bodies.get(id);
    if (!this.engine.world.bodies.includes(body)) Composite.add(this.engine.world, body);
  }
}

class DetectedSensors extends Sensors {
  detector = Detector.create();

  step() {
    Detector.setBodies(this.detector, Composite.allBodies(this.engine.world));
    return Detector.collisions(this.detector).map(({ bodyA, bodyB }) => [bodyA.plugin.id, bodyB.plugin.id]);
  }
}

class ListeningSensors extends Sensors {
  events = [];

  constructor() {
    super();
    Events.on(this.engine, "collisionStart", ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) {
        this.events.push(["enter", bodyA.plugin.id, bodyB.plugin.id]);
        for (const body of [bodyA, bodyB]) {
          if (body.plugin.removesSelf) Composite.remove(this.engine.world, body);
        }
      }
    });
    Events.on(this.engine, "collisionEnd", ({ pairs }) => {
      for (const { bodyA, bodyB } of pairs) this.events.push(["exit", bodyA.plugin.id, bodyB.plugin.id]);
    });
  }

  step(dt) {
    Engine.update(this.engine, 1000 * dt);
    return this.events.splice(0);
  }
}

serve({
  "matter-bounds": {
    form: "corners",
    suites: {
      point: ({ rect, point }) => Bounds.contains(bounds(rect), vector(point)),
      overlap: ({ a, b }) => Bounds.overlaps(bounds(a), bounds(b)),
    },
  },
  "matter-collision": {
    form: "center",
    suites: {
      point: ({ rect, point }) => Query.point([box(rect)], vector(point)).length > 0,
      overlap: ({ a, b }) => Collision.collides(box(a), box(b)) !== null,
      push,
    },
  },
  "matter-shapes": {
    form: "center",
    suites: {
      ...eachKind("point", ["obb", "polygon"], ({ shape, point }, kind) =>
        Vertices.contains(shaped(kind, shape).vertices, vector(point)),
      ),
      ...eachPair("push", ["obb", "polygon"], push),
      "overlap.segment-polygon": ({ a, b }) =>
        Query.ray([shaped("polygon", b)], vector(a), vector(a.slice(2))).length > 0,
    },
  },
  "matter-supports": {
    form: "center",
    suites: {
      "manifold.rect-rect": (testCase) => manifold(testCase, "rect", "rect"),
      "manifold.obb-obb": (testCase) => manifold(testCase, "obb", "obb"),
    },
  },
  "matter-parts": {
    form: "center",
    suites: {
      "point.compound": ({ shape, point }) => Query.point([shaped("compound", shape)], vector(point)).length > 0,
      "overlap.obb-compound": ({ a, b }) => Query.collides(shaped("obb", a), [shaped("compound", b)]).length > 0,
      "overlap.compound-obb": ({ a, b }) => Query.collides(shaped("compound", a), [shaped("obb", b)]).length > 0,
      ...eachKind("ray", ["compound"], isSeen),
      ...eachKind("bounds", ["obb", "compound"], boundsOf),
    },
  },
  "matter-bounce": { form: "center", suites: { "bounce.rect-rect": bounce } },
  "matter-detector": {
    form: "center",
    can: ["layers", "enable", "reuse-ids"],
    suites: { pairs: scripted(DetectedSensors) },
  },
  "matter-engine": {
    form: "center",
    can: ["layers", "enable", "reuse-ids", "reactions"],
    suites: { contacts: scripted(ListeningSensors) },
  },
});
