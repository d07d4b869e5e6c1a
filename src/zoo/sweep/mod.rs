//! Sweeps of one box against another.

mod faulty;
mod sound;

pub(super) use faulty::FAULTY;
pub(super) use sound::SOUND;

use super::shapes::{Rect, Vector, span, window};
use crate::{Check, Impact, sweep};

/// From low to high, on an axis or in time.
type Interval = [f64; 2];

/// The slab method, in parts that a specimen can replace.
#[derive(Clone, Copy)]
struct Slabs {
    /// When the boxes overlap on one axis.
    window: fn(Interval, f64, Interval) -> Option<Interval>,
    /// Whether boxes that overlap between these two times collide during the move.
    collides: fn(f64, f64) -> bool,
    /// The time to report, given that of entry.
    time: fn(f64) -> f64,
    /// The normal, given the time of entry on each axis and the move.
    normal: fn(Vector, Vector) -> Vector,
}

const SLABS: Slabs = Slabs {
    window,
    collides: |enter, exit| enter < exit && enter < 1.0 && exit > 0.0,
    time: |enter| enter.max(0.0),
    normal: |enter, d| against(d, usize::from(enter[1] > enter[0])),
};

/// The unit vector that opposes a move on one axis.
fn against(d: Vector, axis: usize) -> Vector {
    let mut normal = [0.0; 2];
    normal[axis] = -d[axis].signum();
    normal
}

impl Slabs {
    fn cast(self, a: Rect, d: Vector, b: Rect) -> Option<Impact> {
        let x = (self.window)(span(a, 0), d[0], span(b, 0))?;
        let y = (self.window)(span(a, 1), d[1], span(b, 1))?;
        let (enter, exit) = (x[0].max(y[0]), x[1].min(y[1]));
        (self.collides)(enter, exit)
            .then(|| Impact::at((self.time)(enter)).with_normal((self.normal)([x[0], y[0]], d)))
    }

    /// From inside, gives the time that `leave` picks from those at which the boxes part on each axis.
    fn cast_or_leave(self, leave: fn(f64, f64) -> f64, a: Rect, d: Vector, b: Rect) -> Option<Impact> {
        let x = (self.window)(span(a, 0), d[0], span(b, 0))?;
        let y = (self.window)(span(a, 1), d[1], span(b, 1))?;
        if x[0].max(y[0]) > 0.0 || x[1].min(y[1]) <= 0.0 {
            return self.cast(a, d, b);
        }
        Some(leave(x[1], y[1])).filter(|&t| t <= 1.0).map(Impact::at)
    }

    fn check(self) -> Check<'static> {
        sweep(move |a, d, b| self.cast(a, d, b))
    }
}
