// The JavaScript half of `benches/play-rate`.

import * as hitproof from "hitproof";

const FRAME_SECONDS = 100e-6;
const ROUNDS = 3;
const WALLS = [
  [0, 160, 640, 16],
  [0, 0, 16, 160],
  [624, 0, 16, 160],
  ...Array.from({ length: 7 }, (_, at) => [64 + 72 * at, 128 - 24 * (at % 3), 40, 8]),
];

/** Turns of a loop that stand for the rest of a game's work. */
let ballast = 1000;
let steps = 0;

class Game {
  hero = [32, 144, 12, 16];
  fall = 0;
  stands = true;
  age = 0;
  noise = 1;

  level() {
    return { solids: WALLS.map((rect) => ({ rect })) };
  }

  step(keys) {
    steps++;
    for (let turn = 0; turn < ballast; turn++) this.noise = (this.noise * 75 + 74) % 65537;
    this.age++;
    this.fall = keys.includes("jump") && this.stands ? -6 : Math.min(this.fall + 0.4, 6);
    this.move(0, 2.1 * (keys.includes("right") - keys.includes("left")));
    const isStopped = this.move(1, this.fall);
    this.stands = isStopped && this.fall > 0;
    if (isStopped) this.fall = 0;
    const x = 0.7 * Math.abs((this.age % 120) - 60);
    const others = [1, 2, 3, 4].map((id) => ({ id, rect: [100 * id + x, 148, 12, 12], collides: true }));
    return { bodies: [{ id: "hero", rect: this.hero, player: true }, ...others] };
  }

  move(axis, by) {
    const { hero } = this;
    hero[axis] += by;
    const meets = (it) => [0, 1].every((i) => hero[i] < it[i] + it[i + 2] && it[i] < hero[i] + hero[i + 2]);
    const wall = WALLS.find(meets);
    if (wall) hero[axis] = by > 0 ? wall[axis] - hero[axis + 2] : wall[axis] + wall[axis + 2];
    return Boolean(wall);
  }
}

class FullGame extends Game {
  place(x, y) {
    this.hero.splice(0, 2, x, y);
  }

  copy() {
    return Object.assign(new FullGame(), this, { hero: [...this.hero] });
  }
}

function secondsPerStep(work) {
  const [before, start] = [steps, performance.now()];
  work();
  return (performance.now() - start) / 1000 / (steps - before);
}

/** What a frame takes with no hitproof. */
function bareSeconds(frames) {
  const [game, held] = [new Game(), [["right"], ["right", "jump"], ["left"], []]];
  return secondsPerStep(() => {
    for (let frame = 0; frame < frames; frame++) game.step(held[Math.floor(frame / 40) % 4], 1 / 60);
  });
}

function playedSeconds(newGame, frames) {
  return secondsPerStep(() => {
    const report = hitproof.play(newGame, ["left", "right", "jump"]).frames(frames).run();
    if (!report.passed) throw new Error(report.text);
  });
}

const frames = Number(process.argv[2]);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

for (let round = 0; round < 8; round++)
  ballast = Math.round((ballast * FRAME_SECONDS) / Math.min(...Array(5).fill(200).map(bareSeconds)));

for (const [name, newGame] of Object.entries({ "step only": Game, "place, copy": FullGame })) {
  const measure = () => [bareSeconds(frames / 4), playedSeconds(newGame, frames)];
  const rounds = Array.from({ length: ROUNDS }, measure);
  const [bare, played] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const rates = `bare ${Math.round(1 / bare)} frames/s  play ${Math.round(1 / played)} frames/s`;
  console.log(`javascript  ${name.padEnd(12)} ${rates}  keeps ${Math.round((100 * bare) / played)}%`);
}
