//! A round player among polygons, seen from above. It is pushed out of each edge that it is in.

use self::Quirk::*;
use super::{Rect, way};
use crate::Check;
use crate::play::{Body, Driver, Frame, Level};
use crate::shape::plane::{Point, add, dot, from_segment, length, scaled, sub, unit};
use crate::shapes::{Circle, Polygon};
use crate::zoo::{Specimen, faulty, sound};

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    Plain,
    Soft,
    Tank,
    FirstEdgeOnly,
    NoVertices,
    NoClosingEdge,
    RollInOneStep,
    GemsByCentre,
    DividesByZero,
}

const RADIUS: f64 = 7.0;
const GEMS: [Point; 3] = [[60.0, 200.0], [330.0, 40.0], [210.0, 150.0]];
/// The four sides, a rock, a wedge, a pocket, and a fence.
const WALLS: [&[Point]; 8] = [
    &[[0.0, 0.0], [400.0, 0.0], [400.0, 10.0], [0.0, 14.0]],
    &[[0.0, 286.0], [400.0, 290.0], [400.0, 300.0], [0.0, 300.0]],
    &[[0.0, 0.0], [12.0, 0.0], [10.0, 300.0], [0.0, 300.0]],
    &[[390.0, 0.0], [400.0, 0.0], [400.0, 300.0], [388.0, 300.0]],
    &[[90.0, 70.0], [140.0, 60.0], [150.0, 110.0], [100.0, 125.0]],
    &[[250.0, 292.0], [392.0, 200.0], [392.0, 240.0]],
    &[
        [180.0, 110.0],
        [250.0, 110.0],
        [250.0, 190.0],
        [180.0, 190.0],
        [180.0, 175.0],
        [232.0, 170.0],
        [232.0, 130.0],
        [180.0, 125.0],
    ],
    &[[290.0, 12.0], [292.0, 12.0], [302.0, 110.0], [300.0, 110.0]],
];

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("play-top-down", "Walks and rolls in short steps, and is pushed out of each edge.", || {
        check(Plain)
    }),
    sound("play-top-down-soft", "Undoes only most of an overlap in each step.", || check(Soft)),
    sound("play-top-down-tank", "Turns with left and right, and drives with up and down.", || check(Tank)),
    faulty("play-top-down-first-edge", "ends-in-solid", "Stops at the first edge that it is in.", || {
        check(FirstEdgeOnly)
    }),
    faulty("play-top-down-vertices", "ends-in-solid", "Tests the edges, but not their ends.", || {
        check(NoVertices)
    }),
    faulty("play-top-down-closing-edge", "ends-in-solid", "Leaves out each polygon's last edge.", || {
        check(NoClosingEdge)
    }),
    faulty("play-top-down-roll", "passes-through-solid", "Takes a roll in one step.", || {
        check(RollInOneStep)
    }),
    faulty("play-top-down-gems", "pickup-missed", "Leaves the gem's radius out of its test.", || {
        check(GemsByCentre)
    }),
    faulty("play-top-down-zero", "bad-answer", "Divides by its speed when it rolls from rest.", || {
        check(DividesByZero)
    }),
];

fn check(quirk: Quirk) -> Check<'static> {
    let new = move || Game { quirk, at: [50.0, 50.0], angle: 0.0, was_rolling: false, gems: [true; 3] };
    crate::play(new, &["left", "right", "up", "down", "roll"])
}

#[derive(Clone)]
struct Game {
    quirk: Quirk,
    at: Point,
    angle: f64,
    was_rolling: bool,
    gems: [bool; 3],
}

impl Game {
    /// Says whether it was in anything.
    fn push_out(&mut self) -> bool {
        let mut has_hit = false;
        for wall in WALLS {
            let count = wall.len() - usize::from(self.quirk == NoClosingEdge);
            for edge in (0..count).map(|at| [wall[at], wall[(at + 1) % wall.len()]]) {
                let (away, along) = (from_segment(edge, self.at), sub(edge[1], edge[0]));
                if dot(away, away) >= RADIUS * RADIUS - 1e-6
                    || (self.quirk == NoVertices && dot(away, along).abs() > 1e-6)
                {
                    continue;
                }
                let share = if self.quirk == Soft { 0.8 } else { 1.0 };
                (self.at, has_hit) =
                    (add(self.at, scaled(unit(away), share * (RADIUS - length(away)))), true);
                if self.quirk == FirstEdgeOnly {
                    return false;
                }
            }
        }
        has_hit
    }
}

impl Driver for Game {
    fn level(&self) -> Level {
        Level::new().solids(&WALLS.map(Polygon::new)).bounds(Rect::new(0.0, 0.0, 400.0, 300.0))
    }

    fn step(&mut self, keys: &[&str], _: f64) -> Frame {
        let mut by = [way(keys, "left", "right"), way(keys, "up", "down")];
        if self.quirk == Tank {
            self.angle += 0.08 * by[0];
            by = scaled([self.angle.cos(), self.angle.sin()], -by[1]);
        }
        let rolls = keys.contains(&"roll") && !std::mem::replace(&mut self.was_rolling, true);
        self.was_rolling = keys.contains(&"roll");
        let norm = if rolls && self.quirk == DividesByZero { length(by) } else { length(by).max(1.0) };
        let steps = if rolls && self.quirk != RollInOneStep { 10 } else { 1 };
        for _ in 0..steps {
            let old = self.at;
            self.at = add(old, scaled(by, if rolls { 20.0 } else { 2.0 } / f64::from(steps) / norm));
            // In a narrow corner each edge pushes it into the other.
            if (0..if self.quirk == Soft { 2 } else { 4 }).all(|_| self.push_out())
                && !matches!(self.quirk, Soft | DividesByZero)
            {
                self.at = old;
            }
            let reach = if self.quirk == GemsByCentre { RADIUS } else { RADIUS + 5.0 };
            self.gems = [0, 1, 2].map(|gem| self.gems[gem] && length(sub(GEMS[gem], self.at)) > reach);
        }
        let gems = (0..3)
            .filter(|&gem| self.gems[gem])
            .map(|gem: usize| Body::new(gem, &Circle::new(GEMS[gem][0], GEMS[gem][1], 5.0)).pickup());
        Frame::new(
            [Body::new("hero", &Circle::new(self.at[0], self.at[1], RADIUS)).player()]
                .into_iter()
                .chain(gems),
        )
    }

    fn place(&mut self, x: f64, y: f64) -> bool {
        self.at = [x, y];
        true
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}
