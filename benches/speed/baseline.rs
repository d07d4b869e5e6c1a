//! What one would write without hitproof: plain floats, or rationals.

use hitproof::{Corners, Impact};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

pub type Rect = Corners<f64>;

fn windows(a: Rect, b: Rect) -> [[f64; 2]; 2] {
    [[b.x0 - a.x1, b.x1 - a.x0], [b.y0 - a.y1, b.y1 - a.y0]]
}

pub fn float_overlap(a: Rect, b: Rect) -> bool {
    a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1
}

#[inline]
pub fn float_sweep(a: Rect, d: [f64; 2], b: Rect) -> Option<Impact> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for ([low, high], d) in windows(a, b).into_iter().zip(d) {
        if d == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
        } else {
            let (first, second) = (low / d, high / d);
            enter = enter.max(first.min(second));
            leave = leave.min(first.max(second));
        }
    }
    (enter <= leave).then(|| Impact::at(enter))
}

pub fn exact(value: f64) -> BigRational {
    BigRational::from_float(value).expect("the benchmarks use finite numbers")
}

pub fn rational_overlap([ax, ay, aw, ah, bx, by, bw, bh]: [f64; 8]) -> bool {
    let on =
        |a, a_size, b, b_size| exact(a) < exact(b) + exact(b_size) && exact(b) < exact(a) + exact(a_size);
    on(ax, aw, bx, bw) && on(ay, ah, by, bh)
}

pub fn rational_sweep(a: Rect, d: [f64; 2], b: Rect) -> Option<f64> {
    let (mut enter, mut leave) = (BigRational::zero(), BigRational::one());
    for ([a0, a1, b0, b1], d) in [[a.x0, a.x1, b.x0, b.x1], [a.y0, a.y1, b.y0, b.y1]].into_iter().zip(d) {
        let (low, high, d) = (exact(b0) - exact(a1), exact(b1) - exact(a0), exact(d));
        if d.is_zero() {
            if low > BigRational::zero() || high < BigRational::zero() {
                return None;
            }
        } else {
            let (first, second) = (low / &d, high / &d);
            enter = enter.max(first.clone().min(second.clone()));
            leave = leave.min(first.max(second));
        }
    }
    (enter <= leave).then(|| enter.to_f64()).flatten()
}

/// A fixed stream of numbers from 0 up to 1.
pub fn shares() -> impl FnMut() -> f64 {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        (state >> 11) as f64 / (1_u64 << 53) as f64
    }
}
