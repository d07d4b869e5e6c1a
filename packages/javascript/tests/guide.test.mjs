// The JavaScript of docs/guide.md, which `packages/ci` puts beside this file, does what that page says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { blocks, passes, run } from "./pages.mjs";

const [faulty, declared, accepted] = blocks("guide.md", "js");
const [mend] = blocks("guide.md", "diff");
const side = (sign) => mend.match(new RegExp(`(?<=^[${sign}]).*\n`, "gm")).join("");

test("the square corner is found", () => {
  const { status, printed } = run(faulty);
  assert.equal(status, 1, printed);
  assert.match(printed, /overlap.circle-rect: corner-taken-as-square/);
});

test("the mend passes, and the contract refuses the other convention", () => {
  const mended = faulty.replace(side("-"), side("+")) + declared;
  assert.match(passes(mended), /touching = miss/);
  assert.match(run(mended.replace("< r * r", "<= r * r")).printed, /touching-mismatch/);
});

test("the fault passes once it is accepted", () => {
  const source = faulty.replace(/^test\(.*\n/m, accepted);
  passes(source, { HITPROOF_ACCEPT: "1" });
  assert.match(passes(source), /accepted/);
});
