// planck's ShapeCast on two boxes of half size 1. B moves, and A stands at the origin.

const { Box, ShapeCast, ShapeCastInput, ShapeCastOutput, Transform } = require("planck");

function cast(start, move) {
  const input = new ShapeCastInput();
  input.proxyA.set(new Box(1, 1), 0);
  input.proxyB.set(new Box(1, 1), 0);
  input.transformB.setTransform(new Transform(start, 0));
  input.translationB.setVec2(move);
  const output = new ShapeCastOutput();
  const hit = ShapeCast(output, input);
  return `${hit}, normal (${output.normal.x.toFixed(2)}, ${output.normal.y.toFixed(2)})`;
}

console.log("planck-cast-normal:", cast({ x: -1, y: -4 }, { x: 1, y: 2 }));
console.log("planck-cast-overlap:", cast({ x: 0, y: -1 }, { x: 0, y: 0 }));
