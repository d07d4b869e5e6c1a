/**
 * Checks 2D collision code against an exact oracle:
 *
 *     test("overlap", () => hitproof.overlap(myOverlap).check());
 *
 * Your function runs in this process. The cases and the verdict come from the `hitproof` binary.
 */

export type { Check } from "./check";
export type { Body, Frame, Scenery, Solid } from "./frames";
export type { Maker, Options } from "./inputs";
export type { Shape } from "./kinds";
export { type Driver, type Keys, type PlayOptions, play } from "./play";
export { CheckFailed, CouldNotRun, type Finding, type Report } from "./report";
export {
  bounce,
  bounds,
  contacts,
  distance,
  hits,
  type Level,
  type Mover,
  manifold,
  overlap,
  pairs,
  point,
  push,
  ray,
  sweep,
  sweepBoth,
  tiles,
  walls,
} from "./suites";
export type { BodyOptions, World } from "./worlds";
