// Plays a user's game, one turn of the protocol at a time.

import { refuseSurplus, refuseUnknownKeys, shown } from "./arguments";
import type { Wire } from "./binary";
import { Check } from "./check";
import { expected, type Frame, frame, isObject, level, Mistake, placed, type Scenery } from "./frames";
import { callable } from "./inputs";
import { fullName } from "./names";
import { template } from "./source";

/** The keys that are held. Both `includes` and `has` say whether one is. */
export type Keys = readonly string[] & { has(key: string): boolean };

/** A running game. */
export interface Driver {
  level(): Scenery;
  /** Plays one frame with these keys held. */
  step(keys: Keys, dt: number): Frame;
  /** Puts the player of a new game, at rest, at a position. */
  place?(x: number, y: number): void;
  /** Returns an independent copy. */
  copy?(): Driver;
}

export interface PlayOptions {
  keys: readonly string[];
  /** A frame's length in seconds, 1/60 by default. */
  dt?: number;
  /** Some frames last up to this long. */
  maxDt?: number;
  max_dt?: number;
}

interface Answer {
  frames: unknown[];
  has?: string[];
  level?: unknown;
  error?: string;
  mistake?: string;
}

const USUAL_DT = 1 / 60;
const MESSAGE_LINES = 4;
const STACK_ENTRIES = 4;

/** Checks a whole game by pressing its keys. It takes a class or a function that makes a game at its start. */
export function play(
  newDriver: (new () => Driver) | (() => Driver),
  options: PlayOptions | readonly string[],
  ...surplus: []
): Check {
  if (typeof newDriver !== "function")
    throw new TypeError(
      `\`play\` takes a class or a function that makes a new game, not ${shown(newDriver)}`,
    );
  refuseSurplus("play", surplus, 0);
  const given = (Array.isArray(options) ? { keys: options } : (options ?? {})) as PlayOptions;
  refuseUnknownKeys(given, ["keys", "dt", "maxDt", "max_dt"]);
  const { keys, dt, maxDt = given.max_dt } = given;
  if (!Array.isArray(keys) || keys.some((key) => typeof key !== "string"))
    throw new TypeError(`\`keys\` must be an array of names, such as ["left", "right"], not ${shown(keys)}`);
  const said = Object.entries(given).filter(([, value]) => value !== undefined);
  const games = new Games(callable(newDriver), dt ?? USUAL_DT);
  const shortName = newDriver.name || "the function";
  return new Check({
    code: newDriver,
    shortName,
    fullName: fullName(shortName),
    hello: { protocol: 1, number: "f64", form: "xywh" },
    suites: new Map([["play", (turn) => games.answer(turn)]]),
    testTemplate: template("play", newDriver, undefined, Object.fromEntries(said)),
    rules: { play: { keys: [...keys], dt, max_dt: maxDt } },
    duringRun: (work) => games.running(work),
    rerun: (saved) => games.rerun(saved),
  });
}

/** All checks share it, as a game may keep the `Math.random` that it first saw. */
let randomState = 0;

/** A counter, scrambled by the finaliser of MurmurHash3. */
function random(): number {
  randomState = (randomState + 0x9e3779b9) | 0;
  let bits = Math.imul(randomState ^ (randomState >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The running game, and the copies that the binary has asked to keep. */
class Games {
  readonly #newDriver: () => Wire;
  readonly #dt: number;
  readonly #slots = new Map<number, [driver: Wire, randomState: number]>();
  #driver: Wire;

  constructor(newDriver: () => Wire, dt: number) {
    this.#newDriver = newDriver;
    this.#dt = dt;
  }

  running<T>(work: () => T): T {
    const own = Math.random;
    Math.random = random;
    try {
      return work();
    } finally {
      Math.random = own;
      this.#driver = undefined;
      this.#slots.clear();
    }
  }

  answer(turn: Wire): Answer {
    const answer: Answer = { frames: [] };
    try {
      this.#take(turn, answer);
    } catch (error) {
      if (error instanceof Mistake) answer.mistake = error.message;
      else answer.error = described(error);
    }
    return answer;
  }

  /** Plays a saved game, and lets what it throws through. */
  rerun(saved: Wire): void {
    const holds = saved.keys.map(([keys, count, dt]: Wire) => [keys, count, dt ?? this.#dt]);
    this.#take({ seed: 0, ...saved, level: true, holds }, { frames: [] });
  }

  #take(turn: Wire, answer: Answer): void {
    if (turn.seed !== undefined) this.#start(turn, answer);
    else if (turn.from !== undefined)
      this.#driver = copyOf(...(this.#slots.get(turn.from) as [Wire, number]));
    this.#hold(turn.holds, turn.quiet, answer.frames);
    if (turn.keep !== undefined) this.#slots.set(turn.keep, [copyOf(this.#driver, randomState), randomState]);
  }

  #start(turn: Wire, answer: Answer): void {
    randomState = turn.seed ^ (turn.seed / 2 ** 32);
    const driver = this.#newDriver();
    this.#driver = driver;
    if (!isObject(driver) && !has(driver, "step")) throw expected("a driver of a new game", driver);
    for (const [name, call] of Object.entries({ level: "level()", step: "step(keys, dt)" })) {
      if (!has(driver, name)) throw new Mistake(`the driver has no method \`${call}\``);
    }
    if (driver.step.length > 2)
      throw new Mistake(`cannot call \`step(keys, dt)\`: it takes ${driver.step.length} arguments`);
    answer.has = ["place", "copy"].filter((name) => has(driver, name));
    if (turn.level) answer.level = converted("level()", level, driver.level());
    if (turn.place) driver.place(...turn.place);
  }

  #hold(holds: Wire[], isQuiet: boolean, frames: unknown[]): void {
    let last: Wire;
    for (const [names, count, dt] of holds) {
      const keys = Object.freeze(Object.defineProperty(names, "has", { value: names.includes }));
      for (let played = 0; played < count && !last?.over; played++) {
        last = this.#driver.step(keys, dt);
        // What is no frame is converted in any case, to be refused.
        if (!isQuiet || !isObject(last)) frames.push(converted("step()", frame, last));
      }
    }
    if (isQuiet && last) frames.push(converted("step()", frame, last));
  }
}

function has(driver: Wire, method: string): boolean {
  return typeof driver?.[method] === "function";
}

function converted(call: string, convert: (value: Wire) => unknown, value: unknown): unknown {
  try {
    return convert(value);
  } catch (error) {
    throw placed(call, error);
  }
}

/** A copy, with the random numbers at `state`: `copy` may draw some, if it builds a new game. */
function copyOf(driver: Wire, state: number): Wire {
  const copy = driver.copy();
  if (copy === driver) throw new Mistake("copy(): expected a new driver, found the same");
  if (!has(copy, "step") || !has(copy, "copy")) throw placed("copy()", expected("a new driver", copy));
  randomState = state;
  return copy;
}

/** The message, and then the innermost places in the user's code. */
function described(error: Wire): string {
  const message =
    typeof error?.stack === "string" || typeof error === "string" ? String(error) : shown(error);
  const entries = String(error?.stack ?? "").match(/^ +at .*/gm) ?? [];
  const ours = entries.findIndex((entry) => entry.includes(__dirname));
  const places = entries.slice(0, ours < 0 ? STACK_ENTRIES : Math.min(ours, STACK_ENTRIES));
  // Folders would make the report differ from machine to machine.
  const short = places.map((entry) => entry.trim().replace(/(\(|^at (?!.*\()).*[\\/]/, "$1"));
  return [...message.split("\n").slice(0, MESSAGE_LINES), ...short].join("\n");
}
