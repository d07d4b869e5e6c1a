//! impact-rs on a box that moves towards another.

use std::panic;

use fixed32_math::{Rect, Vector};
use impact_rs::swept_rect_vs_rect;

fn time(by: f32) -> Option<f32> {
    let (mover, wall) = (Rect::from((0.0, 0.0, 2.0, 2.0)), Rect::from((6.0, -4.0, 2.0, 10.0)));
    swept_rect_vs_rect(mover, wall, Vector::from((by, 0.0))).map(|hit| hit.closest_time.into())
}

fn main() {
    println!("impact-half-size: {:?}", time(8.0));
    let slow = panic::catch_unwind(|| time(1.0 / 32768.0));
    println!("impact-slow-move: {}", if slow.is_err() { "a panic" } else { "an answer" });
}
