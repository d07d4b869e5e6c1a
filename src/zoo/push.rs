//! Ways to push one box out of another.

use super::shapes::{Rect, Vector, centre, grown, outlines_meet, overlaps, span};
use super::{Specimen, faulty, sound};
use crate::{Center, Check, Contract, Xywh, push};

/// A push-out, in parts that a specimen can replace.
#[derive(Clone, Copy)]
struct Resolver {
    collides: fn(Rect, Rect) -> bool,
    /// The move on one axis that parts the boxes.
    escape: fn(Rect, Rect, usize) -> f64,
    /// The push, given the escape on each axis.
    choose: fn(Vector) -> Vector,
}

const RESOLVER: Resolver = Resolver {
    collides: overlaps,
    escape: |a, b, axis| {
        let ([a0, a1], [b0, b1]) = (span(a, axis), span(b, axis));
        if a1 - b0 < b1 - a0 { b0 - a1 } else { b1 - a0 }
    },
    choose: |[x, y]| if x.abs() < y.abs() { [x, 0.0] } else { [0.0, y] },
};

impl Resolver {
    fn check(self) -> Check<'static> {
        push(move |a, b| {
            (self.collides)(a, b).then(|| (self.choose)([0, 1].map(|axis| (self.escape)(a, b, axis))))
        })
    }
}

/// How far a's centre is beyond b's.
fn offset(a: Rect, b: Rect, axis: usize) -> f64 {
    centre(a)[axis] - centre(b)[axis]
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("push-nearer-edge", "Takes the nearer way out on each axis, then the shorter axis.", || {
        RESOLVER.check()
    }),
    sound("push-four-ways", "Lists the four ways out, in integers, and takes the shortest.", || {
        push(|a: Xywh<i32>, b| {
            let depths = [a.x + a.w - b.x, b.x + b.w - a.x, a.y + a.h - b.y, b.y + b.h - a.y];
            let (depth, [x, y]) = depths.into_iter().zip([[-1, 0], [1, 0], [0, -1], [0, 1]]).min()?;
            (depth > 0).then_some([x * depth, y * depth])
        })
    }),
    sound("push-centres", "Works from centres in f32, and gives a push of nothing for touching.", || {
        push(|a: Center<f32>, b| {
            let (dx, dy) = (a.cx - b.cx, a.cy - b.cy);
            let (x, y) = (a.half_w + b.half_w - dx.abs(), a.half_h + b.half_h - dy.abs());
            (x >= 0.0 && y >= 0.0).then(|| if x < y { [x.copysign(dx), 0.0] } else { [0.0, y.copysign(dy)] })
        })
    }),
    faulty(
        "push-intersection-size",
        "containment-push-short",
        "Pushes by the size of the intersection.",
        || {
            let escape = |a, b, axis| {
                let ([a0, a1], [b0, b1]) = (span(a, axis), span(b, axis));
                (a1.min(b1) - a0.max(b0)).copysign(offset(a, b, axis))
            };
            Resolver { escape, ..RESOLVER }.check()
        },
    ),
    faulty("push-sign-of-zero", "equal-centres", "Multiplies by a sign that is 0 for equal centres.", || {
        let escape = |a, b, axis| if offset(a, b, axis) == 0.0 { 0.0 } else { (RESOLVER.escape)(a, b, axis) };
        Resolver { escape, ..RESOLVER }.check()
    }),
    faulty(
        "push-nan-direction",
        "bad-answer",
        "Divides the offset of the centres by its length, even 0.",
        || {
            let escape = |a, b, axis| {
                (RESOLVER.escape)(a, b, axis).abs() * (offset(a, b, axis) / offset(a, b, axis).abs())
            };
            Resolver { escape, ..RESOLVER }.check()
        },
    ),
    faulty("push-wrong-way", "push-leaves-overlap", "Gives the push for b, not for a.", || {
        Resolver { choose: |escapes| (RESOLVER.choose)(escapes).map(|part| -part), ..RESOLVER }.check()
    }),
    faulty("push-both-axes", "push-not-shortest", "Pushes out on both axes at once.", || {
        Resolver { choose: |escapes| escapes, ..RESOLVER }.check()
    }),
    faulty("push-signed-comparison", "push-not-shortest", "Compares the two escapes without `abs`.", || {
        Resolver { choose: |[x, y]| if x < y { [x, 0.0] } else { [0.0, y] }, ..RESOLVER }.check()
    }),
    faulty(
        "push-tie-does-nothing",
        "push-leaves-overlap",
        "Has a branch for each axis, and none for a tie.",
        || {
            let choose = |[x, y]: Vector| {
                [if x.abs() < y.abs() { x } else { 0.0 }, if y.abs() < x.abs() { y } else { 0.0 }]
            };
            Resolver { choose, ..RESOLVER }.check()
        },
    ),
    faulty("push-outlines-only", "containment-missed", "Pushes only where the outlines cross.", || {
        Resolver { collides: outlines_meet, ..RESOLVER }.check()
    }),
    faulty(
        "push-slop",
        "overlap-missed",
        "Leaves overlaps under 0.01 alone, and does not declare it.",
        || {
            Resolver { collides: |a, b| overlaps(grown(a, -0.01), b), ..RESOLVER }
                .check()
                .contract(Contract::open())
        },
    ),
    faulty(
        "push-small-sentinel",
        "push-leaves-overlap",
        "Starts its search for the least depth from 99,999.",
        || {
            let choose = |[x, y]: Vector| {
                let shorter = |best: Vector, way: Vector| {
                    if (way[0] + way[1]).abs() < (best[0] + best[1]).abs() { way } else { best }
                };
                [[x, 0.0], [0.0, y]].into_iter().fold([99_999.0, 0.0], shorter)
            };
            Resolver { choose, ..RESOLVER }.check()
        },
    ),
    faulty("push-tests-x-only", "false-push", "Returns early for a gap on x, but not for one on y.", || {
        Resolver { collides: |a, b| a.x0 < b.x1 && b.x0 < a.x1, ..RESOLVER }.check()
    }),
    faulty(
        "push-prefers-y",
        "push-not-shortest",
        "Pushes on y unless x is shorter by one part in 10,000.",
        || {
            let choose = |[x, y]: [f64; 2]| if 1.0001 * x.abs() < y.abs() { [x, 0.0] } else { [0.0, y] };
            super::strictly(Resolver { choose, ..RESOLVER }.check())
        },
    ),
];
