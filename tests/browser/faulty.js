// An adapter with a fault for each kind of picture. Its argument is its name.
import { createInterface } from "node:readline";

const overlaps = (a, b, skin = 0) =>
  [0, 1].every((axis) => a[axis] < b[axis + 2] + skin && b[axis] < a[axis + 2] + skin);

/** Stops a quarter of the way too early. */
function sweep({ a, da, b }) {
  let [enter, exit] = [0, 1];
  for (const axis of [0, 1]) {
    const [near, far] = [b[axis] - a[axis + 2], b[axis + 2] - a[axis]];
    if (da[axis] === 0) {
      if (near >= 0 || far <= 0) return null;
    } else {
      enter = Math.max(enter, Math.min(near / da[axis], far / da[axis]));
      exit = Math.min(exit, Math.max(near / da[axis], far / da[axis]));
    }
  }
  return enter < exit ? { t: enter * 0.75 } : null;
}

/** Never tells of a pair that meets a second time. */
function contacts({ steps }) {
  const bodies = new Map();
  const met = new Set();
  let before = new Map();
  return steps.map(({ ops }) => {
    for (const { op, id, rect } of ops) {
      if (op === "remove") bodies.delete(id);
      else bodies.set(id, rect);
    }
    const now = new Map();
    for (const [i, a] of bodies) {
      for (const [j, b] of bodies) if (i < j && overlaps(a, b)) now.set(`${i},${j}`, [i, j]);
    }
    const onlyIn = (own, other) => [...own].filter(([key]) => !other.has(key)).map(([, pair]) => pair);
    const exits = onlyIn(before, now);
    const enters = onlyIn(now, met);
    for (const key of now.keys()) met.add(key);
    before = now;
    return [...exits.map((pair) => ["exit", ...pair]), ...enters.map((pair) => ["enter", ...pair])];
  });
}

const name = process.argv[2];
const suites = {
  point: () => ({ error: name }),
  overlap: ({ a, b }) => overlaps(a, b, 0.001),
  sweep,
  contacts,
};
const hello = { protocol: 1, name, number: "f64", form: "corners", suites: Object.keys(suites) };

for await (const line of createInterface({ input: process.stdin })) {
  const { seq, op, cases } = JSON.parse(line);
  console.log(JSON.stringify({ seq, ...(op === "hello" ? hello : { answers: cases.map(suites[op]) }) }));
}
