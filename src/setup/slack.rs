//! How far off an answer may be: `slack = margin + ulps × rounding`, where the rounding is what sound code may lose in
//! one step. Unless `ulps` is declared, the judges add a game's tolerance to that.

use std::f64::consts::TAU;

use super::Setup;
use super::lattice::REACH_AT_REST;
use crate::exact::{AXES, Num, NumberKind, Vector, greater, lesser};
use crate::oracle::convex::Convex;
use crate::shape::plane::length;
use crate::shape::{Aabb, Bounds, Kind, Shape};

/// A polygon's corners turn by an angle whose sine is more than this.
pub(super) const LEAST_TURN: f64 = 1.0 / 16.0;

/// A game's tolerance, as a share of a shape's size across the gap, and of a move's time.
const OF_SIZE: f64 = 1.0 / (1 << 14) as f64;
/// The same, as a share of its longest side.
const OF_LENGTH: f64 = 1.0 / (1 << 19) as f64;

/// What sound code may lose on one pair of shapes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rounding {
    /// One rounding, as a distance.
    pub unit: f64,
    /// How far from the true clearance an answer may be.
    pub slack: f64,
}

impl Rounding {
    pub fn max(self, other: Self) -> Self {
        Self { unit: greater(self.unit, other.unit), slack: greater(self.slack, other.slack) }
    }
}

/// The speed that two moves have in common. It is lost when one is taken from the other, so it counts as a coordinate.
/// The rest of a move does not, or speed would excuse tunnelling.
#[inline]
pub(crate) fn shared_speed(da: Vector, db: Vector) -> f64 {
    let [x, y] = AXES.map(|axis| {
        let (da, db) = (da[axis].approx(), db[axis].approx());
        greater(lesser(da, db), -greater(da, db))
    });
    greater(x, y)
}

impl Setup {
    /// What an iteration, a relative epsilon or fixed point may lose on shapes that measure at most this `across` the
    /// gap. No distance and no move counts, or speed would excuse a miss.
    #[inline]
    pub fn tolerance(&self, across: f64, longest: f64) -> f64 {
        if self.is_strict { 0.0 } else { lesser(OF_SIZE * greater(across, 1.0) + OF_LENGTH * longest, 1e300) }
    }

    /// The most tolerance that a shape within these bounds gives, wherever the gap is.
    #[inline]
    pub fn widest_tolerance(&self, bounds: &Bounds) -> f64 {
        let [width, height] = bounds.size();
        self.tolerance(width + height, width + height)
    }

    /// How far off the time of a hit may be.
    pub fn tolerance_of_time(&self) -> f64 {
        if self.is_strict { 0.0 } else { OF_SIZE }
    }

    /// The bounds, grown so that those of two shapes meet if the shapes may be said to.
    pub fn with_slack(&self, bounds: &Bounds) -> Bounds {
        bounds.grown(self.slack_at_rest(bounds.magnitude()) + self.widest_tolerance(bounds))
    }

    /// Whether the boxes share an edge that the subject rounds. Nothing rounds at 0.
    #[inline]
    pub fn rounds_tie(&self, [a, b]: [&Bounds; 2]) -> bool {
        let is_rounded = |high: f64, low: f64| high == low && low != 0.0;
        self.rounds_ties
            && AXES
                .into_iter()
                .any(|it| is_rounded(a.high[it], b.low[it]) || is_rounded(b.high[it], a.low[it]))
    }

    #[inline]
    fn slack_for(&self, rounding: f64) -> f64 {
        lesser(self.terms.margin + self.terms.ulps * rounding, f64::MAX)
    }

    /// The slack of boxes whose largest coordinate is `magnitude`.
    #[inline]
    pub fn slack(&self, magnitude: f64) -> f64 {
        self.slack_for(self.format.number.ulp(magnitude))
    }

    /// The same for code that goes in steps, and keeps the rounding of each. Such code is judged in floats, which adds
    /// the judge's own rounding.
    pub fn slack_in_steps(&self, magnitude: f64, steps: f64) -> f64 {
        self.slack_for(steps * self.format.number.ulp(magnitude)) + 8.0 * NumberKind::F64.ulp(magnitude)
    }

    /// The same where nothing moves, so that integers have no cause to round.
    #[inline]
    pub fn slack_at_rest(&self, magnitude: f64) -> f64 {
        if self.is_integer() { self.terms.margin } else { self.slack(magnitude) }
    }

    /// The slack of a yes or no about boxes at rest that are written with these numbers.
    pub fn slack_for_yes_or_no<'a>(
        &self,
        numbers: impl IntoIterator<Item = &'a Num> + Clone,
        [a, b]: [&Bounds; 2],
    ) -> f64 {
        let magnitude = greater(a.magnitude(), b.magnitude());
        if self.rounds_tie([a, b]) {
            self.slack_at_rest(magnitude) + NumberKind::F64.ulp(magnitude)
        } else if self.lattice.holds(numbers, REACH_AT_REST) {
            self.terms.margin
        } else {
            self.slack_at_rest(magnitude)
        }
    }

    pub fn slack_of_pair(&self, a: &Aabb, b: &Aabb) -> f64 {
        self.slack_for_yes_or_no(a.rect.fields.iter().chain(&b.rect.fields), [&a.bounds, &b.bounds])
    }

    /// The rounding of two shapes. `has_line` says that code may solve for where a line meets a curve, whatever the
    /// kinds, and `magnitude` is any other large coordinate.
    pub fn rounding(&self, a: &Convex<'_>, b: &Convex<'_>, has_line: bool, magnitude: f64) -> Rounding {
        let (number, both) = (self.format.number, a.outline.bounds().union(&b.outline.bounds()));
        let ulp = number.ulp(greater(both.magnitude(), magnitude));
        let has = |kind: Kind| a.shape.kind() == kind || b.shape.kind() == kind;
        let radius = a.outline.radius + b.outline.radius;
        // A quadratic subtracts squares of the whole extent, and what is left is divided by the radius.
        let has_line =
            has_line || [Kind::Segment, Kind::Capsule, Kind::Obb, Kind::Polygon].into_iter().any(has);
        let cancelled = if radius > 0.0 && has_line {
            let (epsilon, extent) = (number.ulp(1.0), length(both.size()));
            lesser(epsilon * extent * (extent / radius), epsilon.sqrt() * extent)
        } else if self.terms.suite.query == "point" {
            lost_in_projection(b, ulp, number)
        } else {
            0.0
        };
        // Code may take whole turns off an angle, which rounds it.
        let wrapped = |it: &Convex<'_>| match &*it.shape {
            Shape::Obb { angle, half, .. } if angle.approx().abs() > TAU => {
                self.terms.ulps * number.ulp(angle.approx().abs()) * length(half.map(Num::approx))
            }
            _ => 0.0,
        };
        let turned = if has(Kind::Obb) { 2.0 * ulp + wrapped(a) + wrapped(b) } else { 0.0 };
        Rounding { unit: ulp + cancelled, slack: lesser(self.slack_for(ulp + cancelled) + turned, f64::MAX) }
    }
}

/// What a point loses when it is projected on two edges of a thin shape.
fn lost_in_projection(Convex { shape, outline, .. }: &Convex<'_>, ulp: f64, number: NumberKind) -> f64 {
    match &**shape {
        // Rounded corners turn a short edge, and the long one is the lever.
        Shape::Obb { half, .. } => {
            let [x, y] = half.map(|half| half.approx());
            lesser(ulp * greater(x, y) / greater(lesser(x, y), ulp) / 4.0, f64::MAX)
        }
        // Barycentric coordinates divide by the square of a corner's sine.
        Shape::Polygon(_) => number.ulp(1.0) * length(outline.bounds().size()) / LEAST_TURN.powi(2) / 4.0,
        _ => 0.0,
    }
}
