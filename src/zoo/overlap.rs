//! Overlap tests.

use std::collections::BTreeMap;

use super::shapes::{Rect, grown, overlaps, touches};
use super::{Specimen, faulty, sound};
use crate::contract::{Rule, Touch, ZeroSize};
use crate::{Center, Contract, Corners, Xywh, overlap};

fn has_corner_in(a: Rect, b: Rect) -> bool {
    [a.x0, a.x1].iter().any(|x| (b.x0..=b.x1).contains(x))
        && [a.y0, a.y1].iter().any(|y| (b.y0..=b.y1).contains(y))
}

fn sorted(r: Rect) -> Rect {
    Rect::new(r.x0.min(r.x1), r.y0.min(r.y1), r.x0.max(r.x1), r.y0.max(r.y1))
}

fn full_domain() -> Contract {
    Contract::new().with(Rule::Full(true))
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("overlap-intervals", "Compares the intervals on each axis.", || {
        overlap(|a: Xywh<f32>, b| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h)
    }),
    sound(
        "overlap-closed-corners",
        "Sorts the corners and counts touching, as the closed contract asks.",
        || overlap(|a, b| touches(sorted(a), sorted(b))).contract(Contract::closed()),
    ),
    sound("overlap-centres", "Compares the distance between centres with the half sizes.", || {
        overlap(|a: Center<f32>, b| {
            (a.cx - b.cx).abs() <= a.half_w + b.half_w && (a.cy - b.cy).abs() <= a.half_h + b.half_h
        })
    }),
    sound(
        "overlap-intersection",
        "Asks whether the intersection has an area, so empty boxes never hit.",
        || {
            overlap(|a: Corners<i32>, b| a.x0.max(b.x0) < a.x1.min(b.x1) && a.y0.max(b.y0) < a.y1.min(b.y1))
                .contract(Contract::open().with(Rule::ZeroSize(ZeroSize::Never)))
        },
    ),
    sound("overlap-minkowski", "Asks whether the Minkowski difference holds the origin.", || {
        overlap(|a: Xywh<f64>, b| {
            let (x, y) = (b.x - a.x - a.w, b.y - a.y - a.h);
            x < 0.0 && y < 0.0 && x + (a.w + b.w) > 0.0 && y + (a.h + b.h) > 0.0
        })
    }),
    sound("overlap-widened", "Adds in i64, and so takes every i32.", || {
        let before = |edge: i32, low: i32, size: i32| i64::from(edge) < i64::from(low) + i64::from(size);
        overlap(move |a: Xywh<i32>, b| {
            before(a.x, b.x, b.w) && before(b.x, a.x, a.w) && before(a.y, b.y, b.h) && before(b.y, a.y, a.h)
        })
        .contract(full_domain())
    }),
    sound("overlap-declared-skin", "Has a skin of 0.01, and declares it.", || {
        overlap(|a, b| overlaps(grown(a, 0.01), b)).contract(Contract::new().with(Rule::Margin(0.01)))
    }),
    faulty("overlap-corner-inside", "containment-missed", "Looks for a corner of a inside b.", || {
        let within = |at: i32, low: i32, size: i32| low <= at && at <= low + size;
        overlap(move |a: Xywh<i32>, b| {
            (within(a.x, b.x, b.w) || within(a.x + a.w, b.x, b.w))
                && (within(a.y, b.y, b.h) || within(a.y + a.h, b.y, b.h))
        })
    }),
    faulty("overlap-either-corner", "cross-missed", "Looks for a corner of either box in the other.", || {
        overlap(|a, b| has_corner_in(a, b) || has_corner_in(b, a))
    }),
    faulty(
        "overlap-patched-corners",
        "side-overlap-missed",
        "Tests a's corners, with a patch for containment and crosses.",
        || {
            let spans = |a0: f64, a1: f64, b0: f64, b1: f64| a0 <= b0 && b1 <= a1;
            overlap(move |a: Rect, b| {
                let (wider, taller) = (spans(a.x0, a.x1, b.x0, b.x1), spans(a.y0, a.y1, b.y0, b.y1));
                let (narrower, shorter) = (spans(b.x0, b.x1, a.x0, a.x1), spans(b.y0, b.y1, a.y0, a.y1));
                has_corner_in(a, b) || (wider || narrower) && (taller || shorter)
            })
        },
    ),
    faulty(
        "overlap-low-corner-only",
        "overlap-missed",
        "Looks for either box's position in the other.",
        || {
            let holds = |r: Xywh<i32>, x, y| (r.x..r.x + r.w).contains(&x) && (r.y..r.y + r.h).contains(&y);
            overlap(move |a: Xywh<i32>, b| holds(a, b.x, b.y) || holds(b, a.x, a.y))
        },
    ),
    faulty("overlap-either-axis", "false-overlap", "Joins the two axes with `or`.", || {
        overlap(|a: Rect, b| (a.x0 < b.x1 && b.x0 < a.x1) || (a.y0 < b.y1 && b.y0 < a.y1))
    }),
    faulty(
        "overlap-positive-area",
        "false-overlap",
        "Multiplies the two depths, which may both be negative.",
        || {
            overlap(|a: Corners<i64>, b| {
                (a.x1.min(b.x1) - a.x0.max(b.x0)) * (a.y1.min(b.y1) - a.y0.max(b.y0)) > 0
            })
        },
    ),
    faulty("overlap-width-for-height", "overlap-missed", "Has a pasted `w` where `h` belongs.", || {
        overlap(|a: Xywh<i32>, b| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.w && b.y < a.y + a.h)
    }),
    faulty(
        "overlap-one-loose-edge",
        "touching-inconsistent",
        "Has `<=` on one side and `<` on three.",
        || {
            overlap(|a: Xywh<i32>, b| {
                a.x <= b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
            })
        },
    ),
    faulty(
        "overlap-closed-declared-open",
        "touching-mismatch",
        "Counts touching, against its contract.",
        || overlap(touches).contract(Contract::new().with(Rule::Touching(Touch::Miss))),
    ),
    faulty(
        "overlap-misread-form",
        "overlap-missed",
        "Is given centres and half sizes, and reads x, y, w, h.",
        || {
            overlap(|a: Center<f32>, b| {
                a.cx < b.cx + b.half_w
                    && b.cx < a.cx + a.half_w
                    && a.cy < b.cy + b.half_h
                    && b.cy < a.cy + a.half_h
            })
        },
    ),
    faulty("overlap-epsilon", "imprecise", "Ignores depths below a fixed epsilon.", || {
        super::strictly(overlap(|a, b| overlaps(grown(a, -1e-6), b)))
    }),
    faulty("overlap-whole-pixels", "imprecise", "Rounds to whole pixels first.", || {
        let pixels = |r: Rect| Rect::new(r.x0.round(), r.y0.round(), r.x1.round(), r.y1.round());
        overlap(move |a, b| overlaps(pixels(a), pixels(b)))
    }),
    faulty(
        "overlap-halved-integers",
        "touching-inconsistent",
        "Finds centres by integer division, which drops odd halves.",
        || {
            let near = |a: i32, a_size: i32, b: i32, b_size: i32| {
                ((a + a_size / 2) - (b + b_size / 2)).abs() <= (a_size + b_size) / 2
            };
            overlap(move |a: Xywh<i32>, b| near(a.x, a.w, b.x, b.w) && near(a.y, a.h, b.y, b.h))
        },
    ),
    faulty("overlap-sixteen-bits", "overlap-missed", "Stores coordinates in 16 bits.", || {
        let less = |a: i32, b: i32| (a as i16) < (b as i16);
        overlap(move |a: Corners<i32>, b| {
            less(a.x0, b.x1) && less(b.x0, a.x1) && less(a.y0, b.y1) && less(b.y0, a.y1)
        })
    }),
    faulty(
        "overlap-wrapping-area",
        "overflow",
        "Tests for an area of 0, which 65,536 squared has in i32.",
        || {
            let depth = |a0: i32, a1: i32, b0: i32, b1: i32| (a1.min(b1) - a0.max(b0)).max(0);
            overlap(move |a: Corners<i32>, b| {
                depth(a.x0, a.x1, b.x0, b.x1).wrapping_mul(depth(a.y0, a.y1, b.y0, b.y1)) != 0
            })
        },
    ),
    faulty("overlap-wrapping-sum", "overflow", "Claims every i32, but `x + w` wraps.", || {
        let before = |edge: i32, low: i32, size: i32| edge < low.wrapping_add(size);
        overlap(move |a: Xywh<i32>, b| {
            before(a.x, b.x, b.w) && before(b.x, a.x, a.w) && before(a.y, b.y, b.h) && before(b.y, a.y, a.h)
        })
        .contract(full_domain())
    }),
    faulty(
        "overlap-empty-box-hits",
        "zero-size-mismatch",
        "Declares that empty boxes never hit, and never asks.",
        || overlap(overlaps).contract(Contract::new().with(Rule::ZeroSize(ZeroSize::Never))),
    ),
    faulty(
        "overlap-sorts-one-box",
        "negative-size-mismatch",
        "Promises to sort negative sizes, and sorts only a's.",
        || overlap(|a, b| touches(sorted(a), b)).contract(Contract::closed()),
    ),
    faulty(
        "overlap-cached-by-position",
        "unstable-answer",
        "Caches answers by position, without sizes, until 256 are held.",
        || {
            let mut cache = BTreeMap::new();
            overlap(move |a: Rect, b: Rect| {
                if cache.len() == 256 {
                    cache.clear();
                }
                *cache.entry([a.x0, a.y0, b.x0, b.y0].map(f64::to_bits)).or_insert(overlaps(a, b))
            })
        },
    ),
    faulty(
        "overlap-last-answer",
        "unstable-answer",
        "Remembers its last answer by position, without sizes.",
        || {
            let mut last = None;
            overlap(move |a: Rect, b: Rect| {
                let key = [a.x0, a.y0, b.x0, b.y0];
                last.take_if(|(cached, _)| *cached != key);
                last.get_or_insert((key, overlaps(a, b))).1
            })
        },
    ),
    faulty(
        "overlap-empty-means-unbounded",
        "odd-size-wrong",
        "Takes an empty box for one with no bounds.",
        || {
            let is_empty = |r: Rect| r.x0 == r.x1 || r.y0 == r.y1;
            overlap(move |a, b| is_empty(a) || is_empty(b) || overlaps(a, b))
                .contract(Contract::new().with(Rule::ZeroSize(ZeroSize::AsPoint)))
        },
    ),
    faulty(
        "overlap-short-radius",
        "overlap-missed",
        "Skips far pairs by circles, with 1.4 for the root of 2.",
        || {
            let radius = |r: Rect| 0.7 * (r.x1 - r.x0).max(r.y1 - r.y0);
            overlap(move |a, b| {
                let ([ax, ay], [bx, by]) = (super::shapes::centre(a), super::shapes::centre(b));
                (ax - bx).hypot(ay - by) <= radius(a) + radius(b) && overlaps(a, b)
            })
        },
    ),
    sound("overlap-edges-not-corners", "Counts a shared edge, and not a shared corner alone.", || {
        overlap(|a: Corners<i32>, b| {
            let (width, height) = (a.x1.min(b.x1) - a.x0.max(b.x0), a.y1.min(b.y1) - a.y0.max(b.y0));
            width >= 0 && height >= 0 && width + height > 0
        })
    }),
    faulty(
        "overlap-two-corners",
        "touching-inconsistent",
        "Counts shared edges, and two of the four corners.",
        || overlap(|a: Rect, b| touches(a, b) && !(a.x1 == b.x0 && (a.y1 == b.y0 || b.y1 == a.y0))),
    ),
];
