//! Times of impact that are searched for: by conservative advancement, and by bisection.

use super::simplex::separation;
use crate::shapes::{self, Capsule, Circle, Obb, Polygon};
use crate::zoo::convex::plane::*;
use crate::zoo::shapes::{Rect, overlaps};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Impact, sweep};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    StepsBySpeed,
    NoEnd,
    EndOnly,
    EightHalvings,
    NearestNotClamped,
}

/// Advances as far as is safe, again and again. `apart(t)` is the shortest vector between the cores.
fn advance(apart: impl Fn(f64) -> V<f64>, radius: f64, by: V<f64>, mistake: Mistake) -> Option<Impact> {
    let mut t = 0.0;
    for _ in 0..32 {
        let apart = apart(t);
        let gap = apart.length() - radius;
        if gap < 1e-6 {
            return Some(Impact::at(t.min(1.0)));
        }
        let closing = if mistake == Mistake::StepsBySpeed { by.length() } else { -by.dot(apart.unit()) };
        t += gap / closing;
        if closing <= 0.0 || (t > 1.0 && mistake != Mistake::NoEnd) {
            return None;
        }
    }
    None
}

fn advancing_polygons(mistake: Mistake) -> Check<'static> {
    shapes::sweep(move |a: Polygon<f64>, by, b: Polygon<f64>| {
        let (a, by, b) = (vertices(&a), V::of(by), vertices(&b));
        let apart = |t| separation(&a.iter().map(|&point| point + by * t).collect::<Vec<_>>(), &b, 1e-6);
        advance(apart, 0.0, by, mistake)
    })
}

fn advancing_ball(mistake: Mistake) -> Check<'static> {
    shapes::sweep(move |a: Circle<f64>, by, b: Obb<f64>| {
        let (from, by, half) = (local(b, centre(a)), V::of(by).turned(-b.angle), v(b.half_w, b.half_h));
        advance(|t| from + by * t - (from + by * t).clamped(-half, half), a.r, by, mistake)
    })
}

/// The last time that is known to be free, if there is a hit by the time `end`.
fn bisect<T: Real>(end: T, halvings: usize, has_hit: impl Fn(T) -> bool) -> Option<Impact> {
    let (mut free, mut hit) = (T::ZERO, end);
    if !has_hit(hit) {
        return None;
    }
    for _ in 0..halvings {
        let middle = (free + hit) * T::of(0.5);
        *(if has_hit(middle) { &mut hit } else { &mut free }) = middle;
    }
    Some(Impact::at(free))
}

fn bisected_boxes(mistake: Mistake) -> Check<'static> {
    sweep(move |a: Rect, by: [f64; 2], b: Rect| {
        // The moves that end in an overlap make a box. A part of the move hits it if its line and its bounds do.
        let ([dx, dy], goal) = (by, Rect::new(b.x0 - a.x1, b.y0 - a.y1, b.x1 - a.x0, b.y1 - a.y0));
        let [left, right] = project(
            &[v(goal.x0, goal.y0), v(goal.x1, goal.y0), v(goal.x1, goal.y1), v(goal.x0, goal.y1)],
            v(dy, -dx),
        );
        let is_in_line = by == [0.0; 2] || (left < 0.0 && 0.0 < right);
        bisect(1.0, 32, |t: f64| {
            let (x, y) = (dx * t, dy * t);
            let is_hit = match mistake {
                Mistake::EndOnly => overlaps(a, b) || overlaps(Rect::new(x, y, x, y), goal),
                _ => overlaps(Rect::new(x.min(0.0), y.min(0.0), x.max(0.0), y.max(0.0)), goal),
            };
            is_in_line && is_hit
        })
    })
}

fn bisected_balls(mistake: Mistake) -> Check<'static> {
    shapes::sweep(move |a: Circle<f32>, by, b: Circle<f32>| {
        let (from, by) = (centre(a) - centre(b), V::of(by));
        // The distance only falls until the nearest approach, so the search is before that.
        let nearest = if by.squared() > 0.0 { (-from.dot(by) / by.squared()).min(1.0) } else { 0.0 };
        let end = if mistake == Mistake::NearestNotClamped { nearest } else { nearest.max(0.0) };
        let hit = bisect(end, 20, |t| (from + by * t).length() <= a.r + b.r)?;
        Some(Impact::at(hit.t.max(0.0)))
    })
}

fn bisected_ray(mistake: Mistake) -> Check<'static> {
    shapes::ray(move |from, by, capsule: Capsule<f64>| {
        let (from, by) = (V::of(from), V::of(by));
        if separation(&[from, from + by], &spine(capsule), 1e-6).length() > capsule.r {
            return None;
        }
        // A point that is leaving the spine is past the hit too.
        let is_past = |t| {
            let away = from + by * t - nearest(spine(capsule), from + by * t);
            t == 1.0 || away.length() <= capsule.r || away.dot(by) >= 0.0
        };
        bisect(1.0, if mistake == Mistake::EightHalvings { 8 } else { 24 }, is_past)
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound(
        "sweep.polygon-polygon-advancing",
        "Advances by the distance over the closing speed, until it is within 1e-6.",
        || advancing_polygons(Mistake::None),
    ),
    faulty(
        "sweep.polygon-polygon-advancing-by-speed",
        "hit-missed",
        "Divides by the whole speed, so a shallow approach runs out of rounds.",
        || advancing_polygons(Mistake::StepsBySpeed),
    ),
    sound(
        "sweep.circle-obb-advancing",
        "Advances a ball in the box's own frame, in at most 32 rounds.",
        || advancing_ball(Mistake::None),
    ),
    faulty(
        "sweep.circle-obb-advancing-past-end",
        "hit-beyond-end",
        "Advances past the end of the move, and clamps the time.",
        || advancing_ball(Mistake::NoEnd),
    ),
    sound("sweep-bisection", "Halves the move 32 times, by whether a part of it hits.", || {
        bisected_boxes(Mistake::None)
    }),
    faulty(
        "sweep-bisection-of-places",
        "tunnelling",
        "Halves the move by whether the box overlaps at the end of a part.",
        || bisected_boxes(Mistake::EndOnly),
    ),
    sound(
        "sweep.circle-circle-bisection",
        "In `f32`: halves the time before the nearest approach 20 times.",
        || bisected_balls(Mistake::None),
    ),
    faulty(
        "sweep.circle-circle-bisection-behind",
        "hit-behind",
        "Searches up to a nearest approach that is in the past.",
        || bisected_balls(Mistake::NearestNotClamped),
    ),
    sound("ray.capsule-bisection", "Halves the ray 24 times, by its distance from the spine.", || {
        bisected_ray(Mistake::None)
    }),
    faulty("ray.capsule-eight-halvings", "wrong-time", "Halves the ray only 8 times.", || {
        bisected_ray(Mistake::EightHalvings)
    }),
];
