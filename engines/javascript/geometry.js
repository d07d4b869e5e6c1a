// Small libraries of shape tests: sat, intersects, point-in-polygon and robust-point-in-polygon.

import intersects from "intersects";
import pointInPolygon from "point-in-polygon";
import classifyPoint from "robust-point-in-polygon";
import SAT from "sat";
import { serve } from "./protocol.js";

const vector = ([x, y]) => new SAT.Vector(x, y);
const circle = (numbers) => new SAT.Circle(vector(numbers), numbers[2]);
const polygon = (vertices) => new SAT.Polygon(new SAT.Vector(), vertices.map(vector));

const satPush =
  (test, makeA, makeB) =>
  ({ a, b }) => {
    const response = new SAT.Response();
    return test(makeA(a), makeB(b), response) ? [-response.overlapV.x, -response.overlapV.y] : null;
  };

// intersects takes a polygon as one flat list, and every other shape as separate numbers.
const spread = (shape) => (Array.isArray(shape[0]) ? [shape.flat()] : shape);
const holds =
  (test) =>
  ({ shape, point }) =>
    Boolean(test(...spread(shape), ...point));
const meets =
  (test) =>
  ({ a, b }) =>
    Boolean(test(...spread(a), ...spread(b)));

serve({
  sat: {
    form: "xywh",
    suites: {
      "point.circle": ({ shape, point }) => SAT.pointInCircle(vector(point), circle(shape)),
      "point.polygon": ({ shape, point }) => SAT.pointInPolygon(vector(point), polygon(shape)),
      "push.circle-circle": satPush(SAT.testCircleCircle, circle, circle),
      "push.circle-polygon": satPush(SAT.testCirclePolygon, circle, polygon),
      "push.polygon-polygon": satPush(SAT.testPolygonPolygon, polygon, polygon),
    },
  },
  intersects: {
    form: "xywh",
    suites: {
      "point.circle": holds(intersects.circlePoint),
      "point.polygon": holds(intersects.polygonPoint),
      overlap: meets(intersects.boxBox),
      "overlap.circle-circle": meets(intersects.circleCircle),
      "overlap.rect-circle": meets(intersects.boxCircle),
      "overlap.segment-circle": meets(intersects.lineCircle),
      "overlap.segment-segment": meets(intersects.lineLine),
      "overlap.segment-rect": meets(intersects.lineBox),
      "overlap.polygon-circle": meets(intersects.polygonCircle),
      "overlap.polygon-polygon": meets(intersects.polygonPolygon),
    },
  },
  "point-in-polygon": {
    form: "xywh",
    can: ["concave"],
    suites: { "point.polygon": ({ shape, point }) => pointInPolygon(point, shape) },
  },
  "robust-point-in-polygon": {
    form: "xywh",
    can: ["concave"],
    suites: { "point.polygon": ({ shape, point }) => classifyPoint(shape, point) <= 0 },
  },
});
