//! Boxes, coins and the paths of bullets.

use crate::bug;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub fn right(self) -> f64 {
        self.x + self.w
    }

    pub fn bottom(self) -> f64 {
        self.y + self.h
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub fn overlaps_circle(self, [x, y]: [f64; 2], radius: f64) -> bool {
        let [dx, dy] = [x - x.clamp(self.x, self.right()), y - y.clamp(self.y, self.bottom())];
        let distance = if bug::is_on("square-coins") { dx.abs().max(dy.abs()) } else { dx.hypot(dy) };
        distance < radius
    }

    /// The share of its move after which a point meets this box.
    pub fn meets_ray(self, from: [f64; 2], by: [f64; 2]) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (axis, [low, high]) in [[self.x, self.right()], [self.y, self.bottom()]].into_iter().enumerate() {
            if by[axis] != 0.0 {
                let [a, b] = [low, high].map(|edge| (edge - from[axis]) / by[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if from[axis] < low || from[axis] > high {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}
