// Plays a script on a user's world.

import * as answers from "./answers";
import type { Answerer, Wire } from "./binary";
import { type Converters, callable, SHAPES } from "./inputs";

/** What comes with a new body. All but `kind` come only where the suite or a capability brings them. */
export interface BodyOptions {
  kind: (typeof SHAPES)[number];
  layer?: number;
  mask?: number;
  on_enter?: "remove-self";
  rule?: "entry" | "once" | "periodic" | "contact" | "pierce" | "blast";
  interval?: number;
  cooldown?: number;
}

/** A set of bodies that is changed and stepped. Each script gets a new, empty one. */
export interface World<Shape = number[], Vector = number[]> {
  add(id: number, shape: Shape, options: BodyOptions): void;
  move(id: number, shape: Shape): void;
  remove(id: number): void;
  /** Detects. Returns the pairs `[1, 2]`, the events `["enter", 1, 2]` or the hits `[hazard, target]`. */
  step(dt: number): Iterable<Iterable<number | string>>;
  /** With `"layers"`. */
  filter?(id: number, layer: number, mask: number): void;
  /** With `"enable"`. */
  disable?(id: number): void;
  enable?(id: number): void;
  /** With `"queries"`: the ids of the bodies that overlap the rectangle. */
  query?(rect: Shape): Iterable<number>;
  /** With `"rays"`: the nearest body on the ray, and the share of `by` at which it is met. */
  ray?(from: Vector, by: Vector): { id: number; t: number } | null | undefined;
}

export type NewWorld<Shape, Vector = number[]> =
  (new () => World<Shape, Vector>) | (() => World<Shape, Vector>);

export function player(newWorld: unknown, to: Converters): Answerer {
  const apply = (world: Wire, { op, id, ...fields }: Wire): void => {
    const kind = SHAPES.find((kind) => kind in fields);
    if (kind) {
      const { [kind]: shape, ...options } = fields;
      if (op === "add") world.add(id, to[kind](shape), { kind, ...options });
      else world.move(id, to[kind](shape));
    } else if (op === "filter") {
      world.filter(id, fields.layer, fields.mask);
    } else {
      world[op](id);
    }
  };
  return ({ steps }) => {
    const world = callable(newWorld)();
    return steps.map(({ dt, ops, queries, rays }: Wire) => {
      for (const operation of ops) apply(world, operation);
      const answer = answers.rows(world.step(dt));
      const found = queries?.map((rect: Wire) => answers.list(world.query(to.rect(rect))));
      const first = rays?.map(({ from, by }: Wire) =>
        answers.firstBody(world.ray(to.vector(from), to.vector(by))),
      );
      return found || first ? { pairs: answer, found, first } : answer;
    });
  };
}
