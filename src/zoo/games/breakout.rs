//! A paddle, a square ball that gains speed, and three rows of bricks.

use self::Quirk::*;
use super::{Rect, is_in, overlaps, shove, way};
use crate::Check;
use crate::play::{Body, Driver, Frame, Level};
use crate::zoo::{Specimen, faulty, sound};

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    Plain,
    TurnsInWalls,
    OneLife,
    FlipsInPaddle,
    FastInOneStep,
    FreePaddle,
    KeepsLostBall,
}

const WALLS: [Rect; 3] =
    [Rect::new(0.0, 0.0, 20.0, 260.0), Rect::new(220.0, 0.0, 20.0, 260.0), Rect::new(0.0, 0.0, 240.0, 20.0)];
const BRICKS: usize = 24;

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("play-breakout", "Moves the ball in short steps, and puts a lost one back on the paddle.", || {
        check(Plain)
    }),
    sound("play-breakout-turns-in-walls", "Turns the ball where it is, inside a wall.", || {
        check(TurnsInWalls)
    }),
    sound("play-breakout-one-life", "Is over when the ball is lost.", || check(OneLife)),
    faulty(
        "play-breakout-flip",
        "ends-in-solid",
        "Turns the ball in each frame in which it is in the paddle.",
        || check(FlipsInPaddle),
    ),
    faulty("play-breakout-fast", "passes-through-solid", "Takes a fast ball's move in one step.", || {
        check(FastInOneStep)
    }),
    faulty(
        "play-breakout-paddle",
        "ends-in-solid",
        "Keeps the paddle on the screen, not between the walls.",
        || check(FreePaddle),
    ),
    faulty("play-breakout-lost", "leaves-level", "Misses that a fast ball is lost.", || check(KeepsLostBall)),
];

fn check(quirk: Quirk) -> Check<'static> {
    let (paddle, ball) = (Rect::new(96.0, 236.0, 48.0, 6.0), Rect::new(117.0, 230.0, 6.0, 6.0));
    crate::play(
        move || Game { quirk, paddle, ball, speed: None, pace: 3.0, bricks: [true; BRICKS] },
        &["left", "right", "launch"],
    )
}

fn brick(at: usize) -> Rect {
    Rect::new(20.0 + 25.0 * (at % 8) as f64, 50.0 + 14.0 * (at / 8) as f64, 25.0, 4.0)
}

#[derive(Clone)]
struct Game {
    quirk: Quirk,
    paddle: Rect,
    ball: Rect,
    /// Its direction, once it is launched.
    speed: Option<[f64; 2]>,
    pace: f64,
    bricks: [bool; BRICKS],
}

impl Game {
    fn fly(&mut self, mut speed: [f64; 2], by: f64) -> [f64; 2] {
        let is_soft = self.quirk == TurnsInWalls;
        for axis in [0, 1] {
            let (mut moved, by) = (self.ball, speed[axis] * by);
            shove(&mut moved, axis, by, []);
            let hit = (0..BRICKS).find(|&at| self.bricks[at] && overlaps(&moved, &brick(at)));
            let paddle = Some(self.paddle).filter(|it| self.quirk != FlipsInPaddle && !is_in(&self.ball, it));
            let solids = WALLS.into_iter().filter(|_| !is_soft).chain(hit.map(brick)).chain(paddle);
            if shove(&mut self.ball, axis, by, &solids.collect::<Vec<_>>()) {
                speed[axis] = -speed[axis];
                if axis == 1 && self.ball.y + self.ball.h == self.paddle.y {
                    speed[0] = ((self.ball.x + 3.0 - self.paddle.x - 24.0) / 24.0).clamp(-1.0, 1.0);
                }
            }
            if let Some(at) = hit {
                (self.bricks[at], self.pace) =
                    (false, (self.pace + 0.7).min(if is_soft { 3.0 } else { 13.0 }));
            }
        }
        let [left, right, top] = WALLS.map(|wall| is_soft && overlaps(&self.ball, &wall));
        for (is_in, axis, out) in [(left, 0, 1.0), (right, 0, -1.0), (top, 1, 1.0)] {
            speed[axis] = if is_in { speed[axis].copysign(out) } else { speed[axis] };
        }
        speed[1] *=
            if self.quirk == FlipsInPaddle && overlaps(&self.ball, &self.paddle) { -1.0 } else { 1.0 };
        speed
    }
}

impl Driver for Game {
    fn level(&self) -> Level {
        Level::new().solids(&WALLS).bounds(Rect::new(0.0, 0.0, 240.0, 260.0))
    }

    fn step(&mut self, keys: &[&str], _: f64) -> Frame {
        let (by, edge) =
            (4.0 * way(keys, "left", "right"), if self.quirk == FreePaddle { 0.0 } else { 20.0 });
        self.paddle.x = (self.paddle.x + by).clamp(edge, 192.0 - edge);
        if self.quirk != FlipsInPaddle && overlaps(&self.ball, &self.paddle) && by != 0.0 {
            let beside = if by > 0.0 { self.paddle.x + self.paddle.w } else { self.paddle.x - self.ball.w };
            self.ball.x = beside.clamp(20.0, 214.0);
        }
        let is_lost = if self.quirk == KeepsLostBall {
            (260.0..264.0).contains(&self.ball.y)
        } else {
            self.ball.y >= 260.0
        };
        self.speed =
            self.speed.filter(|_| !is_lost).or((keys.contains(&"launch") && !is_lost).then_some([0.6, -1.0]));
        match self.speed {
            None => (self.ball.x, self.ball.y) = (self.paddle.x + 21.0, self.paddle.y - self.ball.h),
            Some(speed) => {
                let (steps, pace) =
                    (if self.quirk == FastInOneStep { 1.0 } else { (self.pace / 3.0).ceil() }, self.pace);
                self.speed = Some((0..steps as u32).fold(speed, |speed, _| self.fly(speed, pace / steps)));
            }
        }
        let bricks = (0..BRICKS).filter(|&at| self.bricks[at]).map(|at| Body::new(at, &brick(at)).solid());
        let own = [
            Body::new("paddle", &self.paddle).player().solid(),
            Body::new("ball", &self.ball).collides(true),
        ];
        Frame::new(own.into_iter().chain(bricks))
            .over(!self.bricks.contains(&true) || (is_lost && self.quirk == OneLife))
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}
