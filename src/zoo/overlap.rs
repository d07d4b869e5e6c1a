//! Overlap tests.

use super::{Specimen, faulty, sound};
use crate::{Xywh, overlap};

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("overlap-intervals", "Compares the intervals on each axis.", || {
        overlap(|a: Xywh<f32>, b| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h)
    }),
    faulty("overlap-corner-inside", "containment-missed", "Looks for a corner of a inside b.", || {
        let within = |at: i32, low: i32, size: i32| low <= at && at <= low + size;
        overlap(move |a: Xywh<i32>, b| {
            (within(a.x, b.x, b.w) || within(a.x + a.w, b.x, b.w))
                && (within(a.y, b.y, b.h) || within(a.y + a.h, b.y, b.h))
        })
    }),
];
