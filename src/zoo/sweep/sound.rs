//! Sound sweeps, each with arithmetic of its own.

use super::{SLABS, Slabs};
use crate::contract::{Rule, Touch, ZeroSize};
use crate::zoo::{Specimen, sound};
use crate::{Center, Contract, Corners, Impact, Xywh, sweep, sweep_both};

/// Clips a ray from the origin against a closed box, from 0 to `reach`. `scale` turns a distance into a time.
fn clip(ray: [f32; 2], reach: f32, slabs: [[f32; 2]; 2], scale: fn(f32, f32) -> f32) -> Option<f32> {
    let (mut near, mut far) = (0.0_f32, reach);
    for (d, [low, high]) in ray.into_iter().zip(slabs) {
        // The reciprocal of anything smaller overflows.
        if d.abs() >= f32::MIN_POSITIVE {
            let (first, second) = (scale(low, d), scale(high, d));
            near = near.max(first.min(second));
            far = far.min(first.max(second));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (near <= far).then_some(near)
}

fn difference(a: Corners<f32>, b: Corners<f32>) -> [[f32; 2]; 2] {
    [[b.x0 - a.x1, b.x1 - a.x0], [b.y0 - a.y1, b.y1 - a.y0]]
}

fn normalised(a: Corners<f32>, [dx, dy]: [f32; 2], b: Corners<f32>) -> Option<Impact> {
    let length = dx.hypot(dy).max(f32::MIN_POSITIVE);
    let distance = clip([dx / length, dy / length], length, difference(a, b), |gap, d| gap / d)?;
    Some(Impact::at(distance / length))
}

/// Times are fractions, compared by cross-multiplying.
fn fractions(a: Xywh<i32>, d: [i32; 2], b: Xywh<i32>) -> Option<Impact> {
    let less = |p: [i64; 2], q: [i64; 2]| p[0] * q[1] < q[0] * p[1];
    let (mut enter, mut exit) = ([0, 1], [1, 1]);
    for axis in [[b.x - a.x - a.w, b.x + b.w - a.x, d[0]], [b.y - a.y - a.h, b.y + b.h - a.y, d[1]]] {
        let [low, high, d] = axis.map(i64::from);
        let (near, far) = match d {
            0 if low < 0 && 0 < high => continue,
            0 => return None,
            1.. => ([low, d], [high, d]),
            _ => ([-high, -d], [-low, -d]),
        };
        enter = if less(enter, near) { near } else { enter };
        exit = if less(far, exit) { far } else { exit };
    }
    less(enter, exit).then(|| Impact::at(enter[0] as f64 / enter[1] as f64))
}

pub(in crate::zoo) const SOUND: &[Specimen] = &[
    sound("sweep-division", "Divides each gap by the move, in f64. Touching never counts.", || {
        SLABS.check().contract(Contract::open())
    }),
    sound(
        "sweep-clipped-ray",
        "Clips a ray against the Minkowski difference, in f32. Touching counts.",
        || {
            sweep(|a, d, b| clip(d, 1.0, difference(a, b), |gap, d| gap / d).map(Impact::at))
                .contract(Contract::closed())
        },
    ),
    sound("sweep-reciprocal", "Multiplies by the reciprocal of the move.", || {
        sweep(|a, d, b| clip(d, 1.0, difference(a, b), |gap, d| gap * d.recip()).map(Impact::at))
    }),
    sound(
        "sweep-normalised",
        "Casts along a unit direction, and divides the distance by the length.",
        || sweep(normalised),
    ),
    sound("sweep-centres", "Casts a's centre against b grown by a's half size.", || {
        sweep(|a: Center<f32>, d, b| {
            let slab = |offset: f32, half: f32| [offset - half, offset + half];
            let slabs = [slab(b.cx - a.cx, a.half_w + b.half_w), slab(b.cy - a.cy, a.half_h + b.half_h)];
            clip(d, 1.0, slabs, |gap, d| gap / d).map(Impact::at)
        })
    }),
    sound("sweep-fractions", "Works in integers, with times as exact fractions.", || sweep(fractions)),
    sound("sweep-relative", "Moves both boxes, by subtracting b's move from a's.", || {
        sweep_both(|a: Xywh<f32>, da, b, db| {
            let corners = |r: Xywh<f32>| Corners::new(r.x, r.y, r.x + r.w, r.y + r.h);
            let relative = [da[0] - db[0], da[1] - db[1]];
            clip(relative, 1.0, difference(corners(a), corners(b)), |gap, d| gap / d).map(Impact::at)
        })
    }),
    sound("sweep-ignores-inside", "Lets a box that starts inside move out, and declares it.", || {
        Slabs { collides: |enter, exit| enter < exit && (0.0..=1.0).contains(&enter), ..SLABS }
            .check()
            .contract(Contract::new().with(Rule::Inside(Touch::Miss)))
    }),
    sound("sweep-rays", "Takes boxes of no size as rays, and declares it.", || {
        SLABS.check().contract(Contract::new().with(Rule::ZeroSize(ZeroSize::AsPoint)))
    }),
    sound(
        "sweep-exit-time",
        "From inside or from a face gives the time of leaving, and declares it.",
        || {
            sweep(|a, d, b| SLABS.cast_or_leave(f64::min, a, d, b))
                .contract(Contract::new().with(Rule::Inside(Touch::Exit)))
        },
    ),
    sound("sweep-against-the-move", "At t = 0 gives the reverse of the move as its normal.", || {
        let normal = |enter: [f64; 2], d: [f64; 2]| match enter[0].max(enter[1]) > 0.0 {
            true => (SLABS.normal)(enter, d),
            false => d.map(|part| -part / d[0].hypot(d[1]).max(f64::MIN_POSITIVE)),
        };
        Slabs { normal, ..SLABS }.check()
    }),
];
