//! Faulty sweeps: the slab method with one part replaced, and things done in its place.

use super::{SLABS, Slabs, against};
use crate::contract::{Rule, Touch};
use crate::zoo::shapes::{Rect, Vector, centre, overlaps, shifted, window};
use crate::zoo::{Specimen, faulty};
use crate::{Contract, Impact, sweep, sweep_both};

/// Sweeps only if the boxes overlap at one of `samples` even steps after the start, or at the start.
fn sampled(samples: u8, a: Rect, d: Vector, b: Rect) -> Option<Impact> {
    let at = |sample: u8| shifted(a, d.map(|part| part * f64::from(sample) / f64::from(samples)));
    SLABS.cast(a, d, b).filter(|_| (0..=samples).any(|sample| overlaps(at(sample), b)))
}

pub(in crate::zoo) const FAULTY: &[Specimen] = &[
    faulty("sweep-end-only", "tunnelling", "Looks for a hit only if the move starts or ends in b.", || {
        sweep(|a, d, b| sampled(1, a, d, b))
    }),
    faulty(
        "sweep-sixteen-samples",
        "tunnelling",
        "Tries 16 places along the move, however long it is.",
        || sweep(|a, d, b| sampled(16, a, d, b)),
    ),
    faulty("sweep-skips-small-moves", "imprecise", "Takes a move below 0.0001 on an axis for none.", || {
        crate::zoo::strictly(
            Slabs { window: |a, d, b| window(a, if d.abs() < 1e-4 { 0.0 } else { d }, b), ..SLABS }.check(),
        )
    }),
    faulty("sweep-still-axis-misses", "hit-missed", "Avoids dividing by zero by giving up.", || {
        Slabs { window: |a, d, b| window(a, d, b).filter(|_| d != 0.0), ..SLABS }.check()
    }),
    faulty("sweep-still-axis-ignored", "false-hit", "Does not test an axis on which nothing moves.", || {
        let always = |a, d, b| window(a, d, b).or(Some([f64::NEG_INFINITY, f64::INFINITY]));
        Slabs { window: always, ..SLABS }.check()
    }),
    faulty("sweep-unsorted-times", "hit-missed", "Does not swap entry and exit for a negative move.", || {
        let unsorted =
            |a, d: f64, b| window(a, d, b).map(|[near, far]| if d < 0.0 { [far, near] } else { [near, far] });
        Slabs { window: unsorted, ..SLABS }.check()
    }),
    faulty("sweep-endless-ray", "false-hit", "Forgets that the move ends.", || {
        Slabs { collides: |enter, exit| enter < exit && exit > 0.0, ..SLABS }.check()
    }),
    faulty("sweep-hits-behind", "false-hit", "Forgets that the move has a start.", || {
        Slabs { collides: |enter, exit| enter < exit && enter < 1.0, ..SLABS }.check()
    }),
    faulty(
        "sweep-swept-bounds",
        "false-hit",
        "Tests the box around the whole move, so it hits beside a diagonal.",
        || Slabs { collides: |enter, exit| enter < 1.0 && exit > 0.0, ..SLABS }.check(),
    ),
    faulty(
        "sweep-positive-time-only",
        "resting-contact-missed",
        "Asks for t > 0, so a resting box falls through.",
        || Slabs { collides: |enter, exit| enter != 0.0 && (SLABS.collides)(enter, exit), ..SLABS }.check(),
    ),
    faulty("sweep-misses-inside", "inside-missed", "Rejects a negative time of entry.", || {
        Slabs { collides: |enter, exit| enter >= 0.0 && (SLABS.collides)(enter, exit), ..SLABS }.check()
    }),
    faulty("sweep-sticks-inside", "inside-hit", "Promises to let a box out of a wall, and holds it.", || {
        SLABS.check().contract(Contract::new().with(Rule::Inside(Touch::Miss)))
    }),
    faulty(
        "sweep-negative-time",
        "time-out-of-range",
        "Reports the time of entry even if it is past.",
        || Slabs { time: |enter| enter.max(f64::MIN), ..SLABS }.check(),
    ),
    faulty("sweep-backs-off", "wrong-time", "Stops a thousandth of the move early, to be safe.", || {
        Slabs { time: |enter| (enter - 0.001).max(0.0), ..SLABS }.check()
    }),
    faulty("sweep-narrowed", "imprecise", "Takes f64, and keeps the time in f32.", || {
        crate::zoo::strictly(Slabs { time: |enter| f64::from(enter.max(0.0) as f32), ..SLABS }.check())
    }),
    faulty("sweep-normal-of-mover", "wrong-normal", "Gives the normal of a's face, not of b's.", || {
        Slabs { normal: |enter, d| (SLABS.normal)(enter, d).map(|part| -part), ..SLABS }.check()
    }),
    faulty("sweep-normal-by-speed", "wrong-normal", "Takes the normal from the faster axis.", || {
        Slabs { normal: |_, d| against(d, usize::from(d[1].abs() > d[0].abs())), ..SLABS }.check()
    }),
    faulty(
        "sweep-half-open-slab",
        "slide-inconsistent",
        "Slides along two faces, and catches on the other two.",
        || {
            let half_open = |a: [f64; 2], d: f64, b: [f64; 2]| match d == 0.0 && a[1] == b[0] {
                true => Some([f64::NEG_INFINITY, f64::INFINITY]),
                false => window(a, d, b),
            };
            Slabs { window: half_open, ..SLABS }.check()
        },
    ),
    faulty(
        "sweep-sticks-when-leaving",
        "leave-mismatch",
        "Hits what it moves away from, against its contract.",
        || {
            Slabs { collides: |enter, exit| enter < exit && enter < 1.0 && exit >= 0.0, ..SLABS }
                .check()
                .contract(Contract::open())
        },
    ),
    faulty(
        "sweep-nan-normal",
        "bad-answer",
        "Finds a sign as d / |d|, which is NaN for a box at rest.",
        || {
            let normal = |enter: Vector, [dx, dy]: Vector| match enter[1] > enter[0] {
                true => [0.0, -dy / dy.abs()],
                false => [-dx / dx.abs(), 0.0],
            };
            Slabs { normal, ..SLABS }.check()
        },
    ),
    faulty(
        "sweep-nan-in-plane",
        "crash",
        "Sorts its times, of which one is 0/0 in the plane of a face.",
        || {
            let unguarded = |[a0, a1]: [f64; 2], d: f64, [b0, b1]: [f64; 2]| {
                let mut times = [(b0 - a1) / d, (b1 - a0) / d];
                times.sort_by(|p, q| p.partial_cmp(q).expect("times can be ordered"));
                Some(times)
            };
            Slabs { window: unguarded, ..SLABS }.check()
        },
    ),
    faulty(
        "sweep-culls-by-centres",
        "hit-missed",
        "Skips a box whose centre is behind, even a long floor.",
        || {
            sweep(|a, d: Vector, b| {
                let (from, to) = (centre(a), centre(b));
                let approaches = (to[0] - from[0]) * d[0] + (to[1] - from[1]) * d[1] >= 0.0;
                SLABS.cast(a, d, b).filter(|_| approaches || overlaps(a, b))
            })
        },
    ),
    faulty("sweep-other-stands-still", "hit-missed", "Ignores the move of b.", || {
        sweep_both(|a, da, b, _| SLABS.cast(a, da, b))
    }),
    faulty(
        "sweep-approximately-equal",
        "hit-missed",
        "Takes edges within 0.01% for equal, which far out is a real gap.",
        || {
            let snapped = |[a0, a1]: [f64; 2], d: f64, [b0, b1]: [f64; 2]| {
                let snap =
                    |edge: f64, face: f64| if (edge - face).abs() < 1e-4 * face.abs() { face } else { edge };
                window([snap(a0, b1), snap(a1, b0)], d, [b0, b1])
            };
            Slabs { window: snapped, ..SLABS }.check()
        },
    ),
    faulty(
        "sweep-resting-normal-reversed",
        "wrong-normal",
        "Takes the normal's sign from a gap, which is 0 for a resting box.",
        || {
            let normal = |enter: Vector, d| {
                (SLABS.normal)(enter, d).map(|part| if enter[0].max(enter[1]) > 0.0 { part } else { -part })
            };
            Slabs { normal, ..SLABS }.check()
        },
    ),
    faulty(
        "sweep-later-exit",
        "wrong-exit",
        "From inside gives the later of the two axes' times of leaving.",
        || {
            sweep(|a, d, b| SLABS.cast_or_leave(f64::max, a, d, b))
                .contract(Contract::new().with(Rule::Inside(Touch::Exit)))
        },
    ),
];
