// Every documented spelling of every answer. Right code passes in it, and no part of it goes unjudged.

import assert from "node:assert/strict";
import * as hitproof from "hitproof";
import { codes, each, getters, run, VECTORS } from "./spellings.mjs";
import { SUITES } from "./suites.mjs";

const BOOLEANS = { boolean: Boolean, number: Number };
const TIMES = { number: (t) => t, object: (t) => ({ t }), getter: (t) => getters({ t }) };
const STANDS = {
  onGround: (at, onGround) => ({ at, onGround }),
  on_ground: (at, on_ground) => ({ at, on_ground }),
  getters: (at, onGround) => getters({ at, onGround }),
  "0 and 1": (at, flag) => ({ at, onGround: Number(flag) }),
  "x and y": ([x, y], onGround) => ({ x, y, onGround }),
  "an array's field": (at, onGround) => Object.assign([...at], { onGround }),
};
const ROWS = {
  array: (rows) => [...rows],
  set: (rows) => new Set(rows),
  iterator: (rows) => [...rows].values(),
};

function respelt(code, spell) {
  return (...inputs) => {
    const answer = code(...inputs);
    return answer === null ? null : spell(answer);
  };
}

function mover(spell) {
  return hitproof.tiles(
    class extends SUITES.tiles {
      move(by) {
        const { at, on_ground } = super.move(by);
        return spell(at, on_ground);
      }
    },
  );
}

function assertPassesWithoutFlag(check) {
  const { passed, untested, text } = run(check);
  assert.ok(passed && untested.includes("on-ground"), text);
}

each("a boolean", BOOLEANS, (spell) => {
  assert.deepEqual(codes(hitproof.point(respelt(SUITES.point, spell))), []);
  assert.deepEqual(codes(hitproof.overlap(respelt(SUITES.overlap, spell))), []);
});

each("no boolean", { two: 2, text: "", NaN: Number.NaN, method: () => true }, (flag) => {
  assert.deepEqual(codes(hitproof.overlap(() => flag)), ["bad-answer"]);
  assert.deepEqual(codes(mover((at) => ({ at, onGround: flag }))), ["bad-answer"]);
});

each("a miss", { null: null, undefined: undefined }, (miss) => {
  assert.deepEqual(codes(hitproof.push((a, b) => SUITES.push(a, b) ?? miss)), []);
  assert.deepEqual(codes(hitproof.sweep((a, da, b) => SUITES.sweep(a, da, b) ?? miss)), []);
  assertPassesWithoutFlag(mover((at) => ({ at, onGround: miss })));
});

each("a vector", VECTORS, (spell) => {
  assert.deepEqual(codes(hitproof.push(respelt(SUITES.push, spell))), []);
  assert.deepEqual(codes(hitproof.walls(respelt(SUITES.walls, spell))), []);
  assertPassesWithoutFlag(mover(spell));
  assertPassesWithoutFlag(mover((at) => ({ at: spell(at) })));
  for (const record of [Object, getters]) {
    const cast = respelt(SUITES.sweep, ({ t }) => record({ t, normal: spell([1, 0]) }));
    assert.match(codes(hitproof.sweep(cast))[0], /normal/);
  }
});

each("a time", TIMES, (spell) => {
  assert.deepEqual(codes(hitproof.sweep(respelt(SUITES.sweep, ({ t }) => spell(t)))), []);
  assert.deepEqual(codes(hitproof.ray(respelt(SUITES["ray.rect"], ({ t }) => spell(t)))), []);
});

each("on the ground", STANDS, (spell) => {
  assert.ok(run(mover(spell).require("on-ground")).passed);
  assert.deepEqual(codes(mover((at) => spell(at, true))), ["false-ground"]);
});

each("rows", ROWS, (spell) => {
  for (const name of ["pairs", "contacts", "hits"]) {
    class World extends SUITES[name] {
      step(dt) {
        return spell([...super.step(dt)].map((row) => [...row]));
      }
    }
    assert.deepEqual(codes({ ...hitproof }[name](World)), []);
  }
});
