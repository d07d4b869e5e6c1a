// planck: `AABB`, the dynamic tree, shapes, both shape sweeps, and sensors in a `World`.

import * as planck from "planck";
import { eachKind, eachPair, pairsByQuery, scripted, serve } from "./protocol.js";

const { AABB, Box, TOIOutputState, Transform, Vec2 } = planck;

const vector = ([x, y]) => new Vec2(x, y);
const aabb = ([x0, y0, x1, y1]) => new AABB({ x: x0, y: y0 }, { x: x1, y: y1 });
const shape = ([, , halfWidth, halfHeight]) => new Box(halfWidth, halfHeight);
const placement = (rect) => new Transform(vector(rect), 0);

// `AABB` only casts rays, so the move is cast against the Minkowski difference.
function rayCast({ a, da, b }) {
  const difference = aabb([b[0] - a[2], b[1] - a[3], b[2] - a[0], b[3] - a[1]]);
  const output = {};
  if (!difference.rayCast(output, { p1: Vec2.zero(), p2: vector(da), maxFraction: 1 })) return null;
  return { t: output.fraction, normal: [output.normal.x, output.normal.y] };
}

// Other kinds than boxes are given in world coordinates.
const ORIGIN = Transform.identity();
const OUTLINES = {
  circle: (circle) => new planck.Circle(vector(circle), circle[2]),
  segment: (ends) => new planck.Edge(vector(ends), vector(ends.slice(2))),
  polygon: (vertices) => new planck.Polygon(vertices.map(vector)),
};

function rayAgainst({ from, by, shape }, kind) {
  const output = {};
  const input = { p1: vector(from), p2: vector(from).add(vector(by)), maxFraction: 1 };
  if (!OUTLINES[kind](shape).rayCast(output, input, ORIGIN, 0)) return null;
  return { t: output.fraction, normal: [output.normal.x, output.normal.y] };
}

const outlinePush =
  (collide, kindA, kindB) =>
  ({ a, b }) =>
    push(collide, OUTLINES[kindA](a), ORIGIN, OUTLINES[kindB](b), ORIGIN);

function push(collide, shapeA, placeA, shapeB, placeB) {
  const manifold = new planck.Manifold();
  collide(manifold, shapeA, placeA, shapeB, placeB);
  if (manifold.pointCount === 0) return null;
  const { normal, separations } = manifold.getWorldManifold(
    null,
    placeA,
    shapeA.getRadius(),
    placeB,
    shapeB.getRadius(),
  );
  // The normal points from a to b, and a depth is a negative separation.
  const separation = Math.min(...separations.slice(0, manifold.pointCount));
  return [normal.x * separation, normal.y * separation];
}

function shapeCast({ a, da, b }) {
  // planck's B is the shape that moves.
  const input = new planck.ShapeCastInput();
  input.proxyA.set(shape(b), 0);
  input.proxyB.set(shape(a), 0);
  input.transformA.setTransform(placement(b));
  input.transformB.setTransform(placement(a));
  input.translationB.setVec2(vector(da));
  const output = new planck.ShapeCastOutput();
  if (!planck.ShapeCast(output, input)) return null;
  return { t: output.lambda, normal: [output.normal.x, output.normal.y] };
}

function timeOfImpact({ a, da, b, db = [0, 0] }) {
  const input = new planck.TOIInput();
  input.proxyA.set(shape(a), 0);
  input.proxyB.set(shape(b), 0);
  input.sweepA.setTransform(placement(a));
  input.sweepB.setTransform(placement(b));
  input.sweepA.c.add(vector(da));
  input.sweepB.c.add(vector(db));
  input.tMax = 1;
  const output = new planck.TOIOutput();
  planck.TimeOfImpact(output, input);
  if (output.state === TOIOutputState.e_failed) throw new Error("TimeOfImpact ended in e_failed");
  return output.state === TOIOutputState.e_separated ? null : { t: output.t };
}

// The tree holds fattened boxes, so its candidates go through `testOverlap`, as they do in a world.
class Tree {
  tree = new planck.DynamicTree();
  entries = new Map();

  add({ id, rect }) {
    const box = aabb(rect);
    this.entries.set(id, { box, proxy: this.tree.createProxy(box, id) });
  }

  move({ id, rect }) {
    const entry = this.entries.get(id);
    entry.box = aabb(rect);
    this.tree.moveProxy(entry.proxy, entry.box, Vec2.zero());
  }

  remove({ id }) {
    this.tree.destroyProxy(this.entries.get(id).proxy);
    this.entries.delete(id);
  }

  neighboursOf(id) {
    const { box } = this.entries.get(id);
    const neighbours = [];
    this.tree.query(box, (proxy) => {
      const other = this.tree.getUserData(proxy);
      if (AABB.testOverlap(box, this.entries.get(other).box)) neighbours.push(other);
      return true;
    });
    return neighbours;
  }

  step() {
    return pairsByQuery(this.entries.keys(), (id) => this.neighboursOf(id));
  }
}

// The bodies are dynamic because other pairs are never tested.
class Sensors {
  world = new planck.World({ allowSleep: false });
  bodies = new Map();
  events = [];

  constructor() {
    this.world.on("begin-contact", (contact) => {
      for (const body of this.record("enter", contact)) {
        const state = body.getUserData();
        if (!state.removesSelf) continue;
        state.removesSelf = false;
        // The world is locked during a callback.
        this.world.queueUpdate(() => this.world.destroyBody(body));
      }
    });
    this.world.on("end-contact", (contact) => this.record("exit", contact));
  }

  record(kind, contact) {
    const bodies = [contact.getFixtureA().getBody(), contact.getFixtureB().getBody()];
    this.events.push([kind, ...bodies.map((body) => body.getUserData().id)]);
    return bodies;
  }

  add({ id, rect, layer = 1, mask = 0xffff, on_enter: reaction }) {
    const userData = { id, removesSelf: reaction === "remove-self" };
    const body = this.world.createBody({ type: "dynamic", position: vector(rect), userData });
    body.createFixture({ shape: shape(rect), isSensor: true, filterCategoryBits: layer, filterMaskBits: mask });
    this.bodies.set(id, body);
  }

  move({ id, rect }) {
    this.bodies.get(id).setPosition(vector(rect));
  }

  remove({ id }) {
    this.world.destroyBody(this.bodies.get(id));
    this.bodies.delete(id);
  }

  filter({ id, layer, mask }) {
    this.bodies.get(id).getFixtureList().setFilterData({ groupIndex: 0, categoryBits: layer, maskBits: mask });
  }

  disable({ id }) {
    this.bodies.get(id).setActive(false);
  }

  enable({ id }) {
    this.bodies.get(id).setActive(true);
  }

  step(dt) {
    this.world.step(dt);
    return this.events.splice(0);
  }
}

serve({
  "planck-aabb": {
    form: "corners",
    suites: { overlap: ({ a, b }) => AABB.testOverlap(aabb(a), aabb(b)), sweep: rayCast },
  },
  "planck-dynamic-tree": { form: "corners", can: ["reuse-ids"], suites: { pairs: scripted(Tree) } },
  "planck-shapes": {
    form: "center",
    suites: {
      point: ({ rect, point }) => shape(rect).testPoint(placement(rect), vector(point)),
      overlap: ({ a, b }) => planck.testOverlap(shape(a), 0, shape(b), 0, placement(a), placement(b)),
      push: ({ a, b }) => push(planck.CollidePolygons, shape(a), placement(a), shape(b), placement(b)),
    },
  },
  "planck-outlines": {
    form: "center",
    suites: {
      ...eachKind("point", ["circle", "polygon"], ({ shape, point }, kind) =>
        OUTLINES[kind](shape).testPoint(ORIGIN, vector(point)),
      ),
      ...eachKind("ray", Object.keys(OUTLINES), rayAgainst),
      ...eachPair("overlap", Object.keys(OUTLINES), ({ a, b }, kindA, kindB) =>
        planck.testOverlap(OUTLINES[kindA](a), 0, OUTLINES[kindB](b), 0, ORIGIN, ORIGIN),
      ),
      "push.circle-circle": outlinePush(planck.CollideCircles, "circle", "circle"),
      "push.segment-circle": outlinePush(planck.CollideEdgeCircle, "segment", "circle"),
      "push.polygon-circle": outlinePush(planck.CollidePolygonCircle, "polygon", "circle"),
      "push.polygon-polygon": outlinePush(planck.CollidePolygons, "polygon", "polygon"),
    },
  },
  "planck-shape-cast": { form: "center", suites: { sweep: shapeCast } },
  "planck-time-of-impact": { form: "center", can: ["both-move"], suites: { sweep: timeOfImpact } },
  "planck-world": {
    form: "center",
    can: ["layers", "enable", "reuse-ids", "reactions"],
    suites: { contacts: scripted(Sensors) },
  },
});
