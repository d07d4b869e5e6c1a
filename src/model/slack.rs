//! The one tolerance: `slack = margin + ulps × rounding`, where the rounding is what sound code may lose in one step.

use super::lattice::REACH_AT_REST;
use super::setup::Setup;
use crate::exact::{AXES, Num, NumberKind, Vector, greater, lesser};
use crate::oracle::convex::Convex;
use crate::shape::plane::length;
use crate::shape::{Aabb, Kind, Shape};

/// A polygon's corners turn by an angle whose sine is more than this.
pub(super) const LEAST_TURN: f64 = 1.0 / 16.0;

/// What sound code may lose on one pair of shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    /// One rounding, as a distance.
    pub unit: f64,
    /// How far from the true clearance an answer may be.
    pub slack: f64,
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
        magnitude: f64,
    ) -> f64 {
        if self.lattice.holds(numbers, REACH_AT_REST) {
            self.terms.margin
        } else {
            self.slack_at_rest(magnitude)
        }
    }

    pub fn slack_of_pair(&self, a: &Aabb, b: &Aabb) -> f64 {
        let magnitude = a.bounds.magnitude().max(b.bounds.magnitude());
        self.slack_for_yes_or_no(a.rect.fields.iter().chain(&b.rect.fields), magnitude)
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
        let turned = if has(Kind::Obb) { 2.0 * ulp } else { 0.0 };
        Rounding { unit: ulp + cancelled, slack: lesser(self.slack_for(ulp + cancelled) + turned, f64::MAX) }
    }
}

/// What a point loses when it is projected on two edges of a thin shape.
fn lost_in_projection(Convex { shape, outline, .. }: &Convex<'_>, ulp: f64, number: NumberKind) -> f64 {
    match shape {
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
