// `hitproof.play`, on a room with a floor, two walls and a ledge.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as hitproof from "hitproof";

const KEYS = ["left", "right", "jump"];
const WALLS = [
  [0, 96, 192, 16],
  [0, 0, 16, 96],
  [176, 0, 16, 96],
  [112, 64, 32, 8],
];

class Room {
  hero = [32, 80, 12, 16];
  fall = 0;
  stands = true;
  walls = WALLS;

  level() {
    return { solids: WALLS.map((rect) => ({ rect })) };
  }

  step(keys) {
    this.fall = keys.has("jump") && this.stands ? -6 : Math.min(this.fall + 0.5, 6);
    this.move(0, 2 * (keys.includes("right") - keys.includes("left")));
    const isStopped = this.move(1, this.fall);
    this.stands = isStopped && this.fall > 0;
    if (isStopped) this.fall = 0;
    return { bodies: [{ id: "hero", rect: this.hero, player: true }] };
  }

  move(axis, by) {
    const { hero } = this;
    hero[axis] += by;
    const meets = (it) => [0, 1].every((i) => hero[i] < it[i] + it[i + 2] && it[i] < hero[i] + hero[i + 2]);
    const wall = this.walls.find(meets);
    if (wall) hero[axis] = by > 0 ? wall[axis] - hero[axis + 2] : wall[axis] + wall[axis + 2];
    return Boolean(wall);
  }
}

class Leaky extends Room {
  walls = WALLS.filter((wall) => wall !== WALLS[2]);
}

const play = (driver, options) => hitproof.play(driver, { keys: KEYS, ...options }).frames(2000);
const room = (members) => () => Object.assign(new Room(), members);
const codes = (check) => check.run().findings.map((finding) => finding.code);

/** A room in which `act` gets the frame once the hero has gone some way. */
function whenFar(act) {
  return class extends Room {
    step(keys) {
      const frame = super.step(keys);
      return this.hero[0] > 50 ? act(frame) : frame;
    }
  };
}

const withHero = (fields) => whenFar(({ bodies }) => ({ bodies: [{ ...bodies[0], ...fields }] }));

test("a sound game passes", () => hitproof.play(Room, KEYS).frames(2000).check());

test("a fault is found, and its pasted test replays", () => {
  const report = play(Leaky, { dt: 0.02 }).frames(6000).run();
  assert.ok(report.findings.some((finding) => finding.code === "ends-in-solid"));
  const [pasted] = report.text.match(/test\(".*\n.*\n.*\n.*/);
  assert.match(pasted, /keys: \["left","right","jump"], dt: 0.02/);
  const run = (driver) =>
    new Function("test", "hitproof", "Leaky", pasted)((_, it) => it(), hitproof, driver);
  assert.throws(() => run(Leaky), hitproof.CheckFailed);
  run(Room);
});

test("frames is the budget, and steps get their dt", () => {
  for (const key of ["maxDt", "max_dt"]) {
    const seen = [];
    class Timed extends Room {
      step(keys, dt) {
        seen.push(dt);
        return super.step(keys);
      }
    }
    const options = { dt: 0.02, [key]: 0.1 };
    play(Timed, options).frames(3000).check();
    assert.ok(Math.abs(seen.length - 3000) < 600, String(seen.length));
    assert.equal(Math.min(...seen), 0.02);
    assert.ok(Math.max(...seen) > 0.02 && Math.max(...seen) <= 0.1);
  }
});

test("the keys hold beside a contract", () => {
  assert.ok(!codes(play(Leaky).contract({ play: { margin: 1000 } })).includes("ends-in-solid"));
});

test("a random game repeats through place and copy", () => {
  const [calls, draws, random] = [{ place: 0, copy: 0 }, new Map(), Math.random];
  class Haunted extends Room {
    ghost = Math.random();

    place(x, y) {
      calls.place++;
      this.hero.splice(0, 2, x, y);
    }

    copy() {
      calls.copy++;
      return Object.assign(new Haunted(), structuredClone({ ...this }));
    }

    step(keys) {
      const next = Math.random();
      assert.equal(draws.get(this.ghost) ?? next, next);
      draws.set(this.ghost, next);
      this.ghost = next;
      return { bodies: [...super.step(keys).bodies, { id: "ghost", circle: [100 * next, 20, 4] }] };
    }
  }
  const [first, second] = [0, 1].map(() => play(Haunted).frames(5000).run());
  assert.ok(first.passed, first.text);
  assert.deepEqual(first.data.suites, second.data.suites);
  assert.ok(calls.place > 4 && calls.copy > 4);
  assert.equal(Math.random, random);
});

test("nothing is played once a game is over", () => {
  class Short extends Room {
    step(keys) {
      assert.ok(this.hero[0] <= 50);
      return { ...super.step(keys), over: Number(this.hero[0] > 50) };
    }
  }
  play(Short).check();
});

test("shapes may be the game's own", () => {
  class Box {
    constructor(x, y, width, height) {
      Object.assign(this, { x, y, width, height, owner: this });
    }
  }
  const [floor, left, [x, y, w, h], ledge] = WALLS;
  class Own extends Room {
    box = new Box(0, 0, 12, 16);

    level() {
      const polygon = [{ x, y }, { x: x + w, y }, [x + w, y + h], { x, y: y + h }];
      const platform = { rect: { x: 0, y: -40, w: 9, h: 2 }, oneWay: { x: 0, y: -1 } };
      const solids = new Set([new Box(...floor), left, { polygon }, Float32Array.from(ledge), platform]);
      return { solids, bounds: new Box(0, -64, 192, 176), map: null };
    }

    step(keys) {
      super.step(keys);
      [this.box.x, this.box.y] = this.hero;
      const hero = { id: "hero", rect: this.box, player: 1, teleport: undefined, sprite: this };
      return { bodies: [hero, { id: 2, circle: { x: 90, y: -20, radius: 4 }, solid: 0 }], over: null };
    }
  }
  play(Own).check();
});

test("a mistake in the driver is named", () => {
  for (const [driver, named] of [
    [() => {}, "expected a driver"],
    [room({ level: 1 }), "no method `level()`"],
    [room({ step: undefined }), "no method `step(keys, dt)`"],
    [room({ step: (game, keys, dt) => game.update(keys, dt) }), "cannot call `step(keys, dt)`"],
    [room({ step: async () => ({ bodies: [] }) }), "Promise"],
    [room({ copy: () => {} }), "copy(): expected a new driver"],
    [room({ level: () => WALLS }), "level(): expected an object"],
    [room({ level: () => ({ solid: WALLS }) }), "solids"],
    [whenFar(() => {}), 'step(): expected an object with "bodies", found undefined'],
    [withHero({ rect: { x: 1, y: 2 } }), `"rect" of 'hero': expected 4 numbers`],
    [withHero({ pikup: true }), "did you mean `pickup`"],
  ]) {
    const isNamed = (error) => error instanceof hitproof.CouldNotRun && error.message.includes(named);
    assert.throws(() => play(driver).run(), isNamed, named);
  }
});

test("wrong arguments are refused at once", () => {
  for (const args of [[new Room(), KEYS], [Room], [Room, { keys: "left" }], [Room, { keys: KEYS, maxdt: 1 }]])
    assert.throws(() => hitproof.play(...args), TypeError);
});

test("a game that throws is a crash", () => {
  const { findings, text } = play(whenFar((frame) => frame.no.such)).run();
  assert.deepEqual(
    findings.map((it) => [it.code, it.exception.name]),
    [["crash", "TypeError"]],
  );
  assert.match(text, /step \(play.test.mjs:\d+/);
});

test("a game that hangs is stopped", () => {
  const random = Math.random;
  const hang = () => {
    for (;;);
  };
  assert.deepEqual(codes(play(whenFar(hang)).timeout(0.1)), ["timeout"]);
  assert.equal(Math.random, random);
});

test("a number that is not finite is a bad answer", () => {
  for (const x of [Number.NaN, Number.NEGATIVE_INFINITY])
    assert.deepEqual(codes(play(withHero({ rect: [x, 0, 12, 16] }))), ["bad-answer"]);
});
