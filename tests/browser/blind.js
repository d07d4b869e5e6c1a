// An adapter that offers many suites, and never sees anything touch.
import { createInterface } from "node:readline";

const KINDS = ["rect", "circle", "capsule"];
const PAIRS = KINDS.flatMap((a) => KINDS.map((b) => `${a}-${b}`)).filter((pair) => pair !== "rect-rect");
const suites = [
  ...["overlap", "push", "sweep"].flatMap((query) => PAIRS.map((pair) => `${query}.${pair}`)),
  ...["point", "ray"].flatMap((query) => [...KINDS.slice(1), "tiles"].map((kind) => `${query}.${kind}`)),
  "overlap.rect-tiles",
];

for await (const line of createInterface({ input: process.stdin })) {
  const { seq, op, cases } = JSON.parse(line);
  const miss = /^(overlap|point)/.test(op) ? false : null;
  const hello = { protocol: 1, name: "blind", number: "f64", form: "xywh", suites };
  console.log(JSON.stringify({ seq, ...(op === "hello" ? hello : { answers: cases.map(() => miss) }) }));
}
