//! Code that works in metres, and so divides every pixel by 100, 30 or 32.

use super::skins::room;
use crate::shapes::{self, Circle};
use crate::zoo::convex::plane::{Real, V, Window, at_once, centre, extremes, impact, in_move, roots};
use crate::zoo::shapes::{Rect, shifted};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Xywh, overlap, push, sweep, walls};

/// The low and the high corner in metres.
fn metres<T: Real>(rect: Xywh<T>, scale: T) -> [V<T>; 2] {
    extremes(Xywh::new(rect.x / scale, rect.y / scale, rect.w / scale, rect.h / scale))
}

fn boxes<T: Real>(scale: T, is_left_of: fn(T, T) -> bool) -> Check<'static> {
    overlap(move |a: Xywh<T>, b: Xywh<T>| {
        let ([a0, a1], [b0, b1]) = (metres(a, scale), metres(b, scale));
        is_left_of(a0.x, b1.x) && b0.x < a1.x && a0.y < b1.y && b0.y < a1.y
    })
}

fn push_out(scale_back: f32) -> Check<'static> {
    push(move |a: Xywh<f32>, b: Xywh<f32>| {
        let ([a0, a1], [b0, b1]) = (metres(a, 30.0), metres(b, 30.0));
        let (back, on) = (a1 - b0, b1 - a0);
        let [x, y] = [[back.x, on.x], [back.y, on.y]].map(|[back, on]| if back < on { -back } else { on });
        let shortest = if x.abs() < y.abs() { [x, 0.0] } else { [0.0, y] };
        (back.x.min(back.y).min(on.x).min(on.y) > 0.0).then(|| shortest.map(|part| part * scale_back))
    })
}

fn cast(scale_of_move: f32) -> Check<'static> {
    sweep(move |a: Xywh<f32>, by: [f32; 2], b: Xywh<f32>| {
        let ([a0, a1], [b0, b1]) = (metres(a, 32.0), metres(b, 32.0));
        let by = V::of(by.map(|part| part / scale_of_move));
        Window::always().in_box(V::default(), by, [b0 - a1, b1 - a0]).hit()
    })
}

fn ray_at_ball(scale_of_radius: f64) -> Check<'static> {
    shapes::ray(move |from: [f64; 2], by: [f64; 2], ball: Circle<f64>| {
        let (from, by) = (V::of(from) * 0.01 - centre(ball) * 0.01, V::of(by) * 0.01);
        let radius = ball.r * scale_of_radius;
        if from.length() <= radius {
            return at_once();
        }
        let [t, _] = roots(from, by, radius)?;
        in_move(t).then(|| impact(t, (from + by * t).unit()))
    })
}

/// Without the epsilon, rounding puts one tile of a floor above the next.
fn among_walls(epsilon: f64) -> Check<'static> {
    walls(move |a: Rect, by: [f64; 2], solids: &[Rect]| {
        let metres = |r: &Rect| {
            let (x, y) = (r.x0 / 100.0, r.y0 / 100.0);
            Rect::new(x, y, x + (r.x1 - r.x0) / 100.0, y + (r.y1 - r.y0) / 100.0)
        };
        let (a, solids) = (metres(&a), solids.iter().map(metres).collect::<Vec<_>>());
        let x = room(a, 0, by[0] / 100.0, &solids, epsilon, 0.0);
        let y = room(shifted(a, [x, 0.0]), 1, by[1] / 100.0, &solids, epsilon, 0.0);
        [x * 100.0, y * 100.0]
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("overlap-hundredths", "Divides by 100, which rounds its ties.", || boxes(100.0_f64, |a, b| a < b)),
    faulty(
        "overlap-hundredths-one-loose-edge",
        "touching-inconsistent",
        "The same, with `<=` on one side and `<` on three.",
        || boxes(100.0_f64, |a, b| a <= b),
    ),
    sound("overlap-thirtieths", "Divides by 30, in `f32`.", || boxes(30.0_f32, |a, b| a < b)),
    faulty(
        "overlap-thirtieths-slop-in-pixels",
        "overlap-missed",
        "Has a slop of 0.1 that was meant in pixels, and is 3 of them.",
        || boxes(30.0_f32, |a, b| a < b - 0.1),
    ),
    sound("push-thirtieths", "Divides by 30 in `f32`, and scales the push back.", || push_out(30.0)),
    faulty(
        "push-thirtieths-back-by-32",
        "push-not-shortest",
        "Divides by 30, and scales the push back by 32.",
        || push_out(32.0),
    ),
    sound("sweep-thirty-seconds", "Divides by 32, which rounds nothing.", || cast(32.0)),
    faulty(
        "sweep-thirty-seconds-move-by-30",
        "wrong-time",
        "Divides the boxes by 32 and the move by 30.",
        || cast(30.0),
    ),
    sound("ray.circle-hundredths", "Multiplies by 0.01.", || ray_at_ball(0.01)),
    faulty(
        "ray.circle-hundredths-radius-halved",
        "hit-missed",
        "Halves the radius as it scales it, as it does a box's size.",
        || ray_at_ball(0.005),
    ),
    sound("walls-hundredths", "Divides by 100, and forgives 1e-9 of a metre.", || among_walls(1e-9)),
    faulty(
        "walls-hundredths-no-epsilon",
        "ends-inside-wall",
        "Forgives nothing, so a wall that rounding puts it in no longer stops it.",
        || among_walls(0.0),
    ),
];
