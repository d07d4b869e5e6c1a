// What `hitproof init typescript --suite play` adds to the starter.

type Dynamic = any;

//: game
const KEYS = ["left", "right", "jump"]; // What hitproof may press.

// Left, top, width and height. y grows downwards.
const WALLS = [[0, 0, 16, 160], [304, 0, 16, 160], [0, 160, 320, 16], [96, 128, 32, 32], [160, 96, 64, 8]];

/** An example: a box that runs and jumps. Import your own game in its place. */
class Game {
  hero = [32, 144, 12, 16];
  fall = 0;
  onGround = false;

  update(keys: Set<string>, dt: number): void {
    this.fall = keys.has("jump") && this.onGround ? -300 : this.fall + 900 * dt;
    this.move(0, 120 * dt * (Number(keys.has("right")) - Number(keys.has("left"))));
    const isStopped = this.move(1, this.fall * dt);
    this.onGround = isStopped && this.fall > 0;
    if (isStopped) this.fall = 0;
  }

  /** Moves along x (0) or y (1) up to the first wall, and says whether there was one. */
  move(axis: number, by: number): boolean {
    const [hero, other, goal] = [this.hero, 1 - axis, this.hero[axis] + by];
    let end = goal;
    for (const wall of WALLS) {
      if (hero[other] <= wall[other] - hero[other + 2] || hero[other] >= wall[other] + wall[other + 2]) continue;
      const [before, after] = [wall[axis] - hero[axis + 2], wall[axis] + wall[axis + 2]];
      end = hero[axis] <= before ? Math.min(end, before) : Math.max(end, after);
    }
    hero[axis] = end;
    return end !== goal;
  }
}

/** Plays the game for hitproof, which makes a new one for each game. */
class Driver {
  game = new Game();

  /** What stands still. Doors and lifts are bodies with `solid: true`. */
  level(): object {
    return { solids: WALLS.map((rect) => ({ rect })) };
  }

  /** One frame, with these keys held. Add `over: true` once the game has ended. */
  step(keys: Set<string>, dt: number): object {
    this.game.update(keys, dt);
    return { bodies: [{ id: "hero", rect: this.game.hero, player: true }] };
  }

  /** Optional: puts the player of a new game here, so that play reaches far places. */
  place(x: number, y: number): void {
    this.game.hero.splice(0, 2, x, y);
  }

  /** Optional: an independent copy, which saves replaying keys. */
  copy(): Driver {
    const twin = new Driver();
    Object.assign(twin.game, structuredClone(this.game));
    return twin;
  }
}

//: turns
/** A mistake in the driver, not a fault of the game. */
class DriverError extends Error {}

/** A copy, as a game goes on to change its rectangles. JSON has no NaN, so that becomes text. */
function snapshot(value: Dynamic, depth = 0): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > 16) throw new DriverError("level() and step() must return plain data, with no cycles");
  if (typeof value.then === "function") throw new DriverError("level() and step() must not be async");
  if (typeof value.toJSON === "function") return snapshot(value.toJSON(), depth + 1);
  if (Symbol.iterator in value) return [...value].map((item) => snapshot(item, depth + 1));
  const copy: Dynamic = {};
  for (const key of Object.keys(value)) copy[key] = snapshot(value[key], depth + 1);
  return copy;
}

/** The running game, and the copies that hitproof keeps. */
class Turns {
  driver: Dynamic = null;
  slots = new Map();
  state = 0;

  /** Mulberry32, since Math.random can be neither seeded nor saved. */
  random = (): number => {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };

  answer(Yours: Dynamic, turn: Dynamic): unknown {
    const answer: Dynamic = { frames: [] };
    try {
      if ("seed" in turn) {
        this.begin(Yours, turn, answer);
      } else if ("from" in turn) {
        const { driver, state } = this.slots.get(turn.from);
        [this.driver, this.state] = [driver.copy(), state];
      }
      this.hold(turn, answer.frames);
      if ("keep" in turn) this.keep(turn.keep);
    } catch (error) {
      const calls = error instanceof Error ? (error.stack?.match(/(?<=^ +)at .*/gm) ?? []) : [];
      if (error instanceof DriverError) answer.mistake = error.message;
      else answer.error = [String(error), ...calls.filter((call) => !/hitproof_adapter|node:|\(<anon/.test(call))].join("\n");
    }
    return answer;
  }

  begin(Yours: Dynamic, { seed, level, place }: Dynamic, answer: Dynamic): void {
    [Math.random, this.state] = [this.random, seed];
    this.driver = new Yours();
    const has = (name: string) => typeof this.driver[name] === "function";
    for (const name of ["level", "step"]) if (!has(name)) throw new DriverError(`the driver has no method ${name}()`);
    answer.has = ["place", "copy"].filter(has);
    if (level) answer.level = snapshot(this.driver.level()) ?? null;
    if (place) this.driver.place(...place);
  }

  hold({ holds, quiet }: Dynamic, frames: unknown[]): void {
    let left = 0;
    for (const [, count] of holds) left += count;
    for (const [keys, count, dt] of holds) {
      for (let index = 0; index < count; index++) {
        const frame = this.driver.step(new Set(keys), dt);
        if (--left === 0 || !quiet || frame?.over) frames.push(snapshot(frame));
        if (frame?.over) return;
      }
    }
  }

  keep(slot: number): void {
    const kept = { state: this.state, driver: this.driver.copy() };
    if (typeof kept.driver?.step !== "function") throw new DriverError("copy() must return a driver");
    this.slots.set(slot, kept);
    this.state = kept.state; // Making the copy may have drawn numbers.
  }
}

const TURNS = new Turns();

//: end
export { Driver, KEYS, TURNS };
