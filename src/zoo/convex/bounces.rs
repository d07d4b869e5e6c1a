//! Ways to bounce a ball off a brick, a paddle or another ball.

use super::briefly;
use super::plane::*;
use super::textbook::{Rounded, separation};
use crate::shapes::{Circle, Polygon, Segment, bounce};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Xywh};

fn mirrored<T: Real>(velocity: V<T>, normal: V<T>) -> V<T> {
    velocity - normal * (T::of(2.0) * velocity.dot(normal))
}

fn if_approaching<T: Real>(velocity: V<T>, normal: V<T>) -> V<T> {
    if velocity.dot(normal) < T::ZERO { mirrored(velocity, normal) } else { velocity }
}

pub(super) fn off_shortest_way<T: Real>(a: &Rounded<T>, velocity: V<T>, b: &Rounded<T>) -> V<T> {
    let (gap, normal) = separation(a, b);
    if gap < T::ZERO { if_approaching(velocity, normal) } else { velocity }
}

/// A round ball and a brick. `respond` gets the velocity, the way from the brick's nearest point to the ball's centre,
/// and the way from the brick's centre.
fn breakout(respond: fn(V<f32>, V<f32>, V<f32>) -> V<f32>) -> Check<'static> {
    briefly(bounce(move |ball: Circle<f32>, velocity, brick: Xywh<f32>| {
        let [low, high] = extremes(brick);
        let away = centre(ball) - centre(ball).clamped(low, high);
        if away.length() > ball.r {
            velocity
        } else {
            respond(V::of(velocity), away, centre(ball) - (low + high) * 0.5).array()
        }
    }))
}

fn along_larger(way: V<f32>) -> V<f32> {
    if way.x.abs() > way.y.abs() { v(way.x.signum(), 0.0) } else { v(0.0, way.y.signum()) }
}

type Sprite = Xywh<i32>;

/// A square ball in whole pixels. `respond` is called only if the two overlap.
fn sprites(respond: fn(Sprite, [i32; 2], Sprite) -> [i32; 2]) -> Check<'static> {
    briefly(bounce(move |a: Sprite, velocity, b: Sprite| {
        let overlaps = a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
        if overlaps { respond(a, velocity, b) } else { velocity }
    }))
}

/// How far a has come in from the left, the right, the low side and the high side.
fn depths(a: Sprite, b: Sprite) -> [i32; 4] {
    [a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y]
}

pub(super) const SOUND: &[Specimen] = &[
    sound("bounce.circle-rect-reflection", "Reflects in the normal at the nearest point.", || {
        breakout(|velocity, away, _| if_approaching(velocity, away.unit()))
    }),
    sound("bounce.circle-rect-nearer-face", "Flips one part of the velocity, even at a corner.", || {
        breakout(|velocity, away, _| if_approaching(velocity, along_larger(away)))
    }),
    sound(
        "bounce.rect-rect-least-overlap",
        "Leaves by the side with the least overlap, in whole pixels.",
        || {
            sprites(|a, [x, y], b| {
                let ways = [[-x.abs(), y], [x.abs(), y], [x, -y.abs()], [x, y.abs()]];
                ways.into_iter()
                    .zip(depths(a, b))
                    .min_by_key(|(_, depth)| *depth)
                    .map_or([x, y], |(way, _)| way)
            })
        },
    ),
    sound("bounce.rect-rect-last-position", "Flips each part on whose axis it was clear a step ago.", || {
        sprites(|a, [x, y], b| {
            let [left, right, low, high] = depths(Xywh { x: a.x - x, y: a.y - y, ..a }, b);
            [if left.min(right) <= 0 { -x } else { x }, if low.min(high) <= 0 { -y } else { y }]
        })
    }),
    sound("bounce.circle-polygon-damped", "Has a restitution of 0.8 and a friction of 0.95.", || {
        briefly(bounce(|a: Circle<f32>, velocity, b: Polygon<f32>| {
            let ((gap, normal), velocity) = (separation(&Rounded::of(a), &Rounded::of(b)), V::of(velocity));
            let into = normal * velocity.dot(normal);
            if gap < 0.0 && velocity.dot(normal) < 0.0 {
                (velocity - into) * 0.95 - into * 0.8
            } else {
                velocity
            }
            .array()
        }))
    }),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty(
        "bounce.circle-rect-always-flips",
        "bounce-while-parting",
        "Reflects whenever the two overlap.",
        || breakout(|velocity, away, _| mirrored(velocity, away.unit())),
    ),
    faulty("bounce.circle-rect-negated", "bounce-wrong-axis", "Computes 2 (v . n) n - v.", || {
        breakout(
            |velocity, away, _| {
                if velocity.dot(away) < 0.0 { -mirrored(velocity, away.unit()) } else { velocity }
            },
        )
    }),
    faulty(
        "bounce.circle-rect-side-by-centres",
        "bounce-wrong-axis",
        "Picks the side by the centres, as if a brick were square.",
        || {
            breakout(|velocity, away, offset| {
                if velocity.dot(away) < 0.0 { mirrored(velocity, along_larger(offset)) } else { velocity }
            })
        },
    ),
    faulty("bounce.circle-rect-normal-not-unit", "wrong-bounce", "Does not normalise the normal.", || {
        breakout(|velocity, away, _| if_approaching(velocity, away))
    }),
    faulty("bounce.rect-rect-top-and-bottom", "bounce-missed", "Has no sides.", || {
        sprites(|a, [x, y], b| {
            let [left, right, low, high] = depths(a, b);
            if left.min(right) < low.min(high) {
                [x, y]
            } else {
                [x, if low < high { -y.abs() } else { y.abs() }]
            }
        })
    }),
    faulty("bounce.circle-segment-turns-back", "bounce-sent-back", "Reverses the whole velocity.", || {
        briefly(bounce(|a: Circle<f64>, velocity, b: Segment<f64>| {
            let away = centre(a) - nearest(ends(b), centre(a));
            if away.length() < a.r && away.dot(V::of(velocity)) < 0.0 {
                velocity.map(|part| -part)
            } else {
                velocity
            }
        }))
    }),
];
