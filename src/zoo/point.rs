//! Tests of a point in a rectangle.

use super::shapes::Rect;
use super::{Specimen, faulty, sound};
use crate::{Center, Contract, Corners, Xywh, point};

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("point-half-open", "Counts the low edges only, as pixels do.", || {
        point(|r: Xywh<i32>, [x, y]| (r.x..r.x + r.w).contains(&x) && (r.y..r.y + r.h).contains(&y))
    }),
    sound("point-centre-distance", "Compares the distance from the centre with half the size.", || {
        point(|r: Center<f32>, [x, y]| (x - r.cx).abs() <= r.half_w && (y - r.cy).abs() <= r.half_h)
    }),
    sound("point-unsigned-offset", "Makes one unsigned comparison an axis.", || {
        let within = |at: i64, low: i64, size: i64| (at.wrapping_sub(low) as u64) < size as u64;
        point(move |r: Xywh<i64>, [x, y]| within(x, r.x, r.w) && within(y, r.y, r.h))
    }),
    sound("point-open", "Counts no edge, and declares it.", || {
        point(|r: Rect, [x, y]| r.x0 < x && x < r.x1 && r.y0 < y && y < r.y1).contract(Contract::open())
    }),
    faulty("point-three-sides", "false-point", "Forgets to test the high edge on y.", || {
        point(|r: Rect, [x, y]| r.x0 <= x && x <= r.x1 && r.y0 <= y)
    }),
    faulty("point-radius", "point-missed", "Tests the ellipse that fits in the box.", || {
        point(|r: Center<f64>, [x, y]| ((x - r.cx) / r.half_w).hypot((y - r.cy) / r.half_h) < 1.0)
    }),
    faulty("point-one-strict-edge", "edges-inconsistent", "Has `<` on one edge and `<=` on three.", || {
        point(|r: Corners<i32>, [x, y]| r.x0 <= x && x <= r.x1 && r.y0 <= y && y < r.y1)
    }),
    faulty("point-closed-declared-open", "edges-mismatch", "Counts edges, against its contract.", || {
        point(|r: Rect, [x, y]| r.x0 <= x && x <= r.x1 && r.y0 <= y && y <= r.y1).contract(Contract::open())
    }),
    faulty("point-narrowed", "imprecise", "Takes f64 and compares in f32.", || {
        let within = |at: f64, low: f64, high: f64| (low as f32..=high as f32).contains(&(at as f32));
        point(move |r: Rect, [x, y]| within(x, r.x0, r.x1) && within(y, r.y0, r.y1))
    }),
    sound(
        "point-screen-edges",
        "Counts the low edge on x and the high one on y, as pixels do when y is flipped.",
        || point(|r: Rect, [x, y]| r.x0 <= x && x < r.x1 && r.y0 < y && y <= r.y1),
    ),
    sound("point-crossings", "Counts the sides that a ray towards lower x crosses.", || {
        point(|r: Rect, [x, y]| {
            [r.x0, r.x1].iter().filter(|&&side| side < x && (r.y0 > y) != (r.y1 > y)).count() == 1
        })
    }),
    faulty(
        "point-crossings-along-edge",
        "false-point",
        "Counts crossings, and a side that the ray runs along as one.",
        || {
            point(|r: Corners<i32>, [x, y]| {
                let upright = [r.x0, r.x1].into_iter().filter(|&side| x < side && (r.y0..=r.y1).contains(&y));
                let level = [r.y0, r.y1].into_iter().filter(|&side| side == y && x < r.x0);
                (upright.count() + level.count()) % 2 == 1
            })
        },
    ),
];
