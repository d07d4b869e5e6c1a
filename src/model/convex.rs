//! The slack of shapes that are not both rectangles, and which such shapes may be sent.

use super::Setup;
use super::picture::{Drawn, Outline, Role};
use super::slack::Passing;
use crate::contract::Winding;
use crate::exact::{NumberKind, greater, lesser};
use crate::oracle::convex::{Clearance, Convex};
use crate::shape::plane::{length, sine, sub};
use crate::shape::{Bounds, Draft, Kind, Shape, polygon};

/// No edge or radius is shorter than this many roundings.
const LEAST_ROUNDINGS: f64 = 64.0;
/// A polygon's corners turn by an angle whose sine is more than this.
const LEAST_TURN: f64 = 1.0 / 16.0;

/// What sound code may lose on one pair of shapes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    /// One rounding, as a distance.
    pub unit: f64,
    /// How far from the true clearance an answer may be.
    pub slack: f64,
}

impl Setup {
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
        let slack = self.terms.margin + self.terms.ulps * (ulp + cancelled) + turned;
        Rounding { unit: ulp + cancelled, slack: lesser(slack, f64::MAX) }
    }

    /// Which answers pass for two convex shapes at rest. For shapes that touch, both do.
    pub fn passing_shapes(&self, a: &Shape, b: &Shape) -> Passing {
        let (a, b) = (Convex::new(a), Convex::new(b));
        Passing::within(&Clearance::of(&a, &b), self.rounding(&a, &b, false, 0.0).slack)
    }

    /// Whether a convex shape may be sent, whatever it is near.
    pub fn holds_shape(&self, shape: &Shape) -> bool {
        let convex = Convex::new(shape);
        shape.check().is_ok() && self.holds_outline(&convex, self.rounding(&convex, &convex, false, 0.0))
    }

    /// Whether a valid shape lies in the domain, with no detail so fine that this rounding blurs it.
    pub fn holds_outline(&self, Convex { shape, outline, .. }: &Convex<'_>, rounding: Rounding) -> bool {
        let (bounds, least) = (outline.bounds(), LEAST_ROUNDINGS * rounding.unit);
        let edges = || outline.edges().map(|[start, end]| sub(end, start));
        let has_edges = outline.points.len() == 1 || edges().all(|edge| length(edge) > least);
        let has_radius = !matches!(shape.kind(), Kind::Circle | Kind::Capsule) || outline.radius > least;
        let is_proper = match shape {
            Shape::Rect(rect) => !rect.has_negative_size(),
            Shape::Obb { .. } => !self.is_integer(),
            Shape::Polygon(vertices) => {
                let mut turns = edges().zip(edges().cycle().skip(1));
                vertices.len() <= self.most_vertices()
                    && self.winds(polygon::winding(vertices).is_gt())
                    && turns.all(|(edge, next)| sine(edge, next).abs() > LEAST_TURN)
            }
            _ => true,
        };
        let [narrowest, widest] = shape.sizes();
        has_edges
            && has_radius
            && is_proper
            && self.holds(&bounds)
            && bounds.magnitude() <= self.shape_reach()
            && narrowest >= self.terms.min_size
            && (narrowest > 2.0 * self.terms.margin)
            && widest <= self.terms.max_size
    }

    /// The largest coordinate of any shape. Sound code takes fourth powers, and floats must hold them.
    pub fn shape_reach(&self) -> f64 {
        match self.format.number {
            NumberKind::F32 => 5e8,
            NumberKind::F64 => 1e60,
            // Past this, not every whole number is a float.
            NumberKind::I32 | NumberKind::I64 => lesser(self.format.number.largest(), 1e15),
        }
    }

    pub fn most_vertices(&self) -> usize {
        self.terms.max_vertices as usize
    }

    /// Whether polygons may have a positive, or else a negative, shoelace area.
    pub fn winds(&self, positive: bool) -> bool {
        self.terms.winding != if positive { Winding::Clockwise } else { Winding::CounterClockwise }
    }

    /// The nearest shape that the subject takes.
    pub fn shape(&self, draft: &Draft) -> Shape {
        match draft.points[..] {
            [low, high] if draft.kind == Kind::Rect => Shape::Rect(self.rect(&Bounds { low, high })),
            _ => draft.written(|value| self.num(value), self.format.number.nearest(draft.angle)),
        }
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

impl Passing {
    /// Which answers would be right if the clearance were off by up to `slack`.
    pub fn within(clearance: &Clearance<'_>, slack: f64) -> Self {
        let yes = clearance.compare(slack).is_le();
        Self { yes, no: !yes || clearance.compare(-slack).is_ge() }
    }
}

impl Drawn {
    pub fn of(label: impl Into<String>, shape: &Shape, role: Role) -> Self {
        match shape {
            Shape::Rect(_) => Self::rect(label, shape.bounds(), role),
            _ => {
                let outline = shape.outline();
                Self::outlined(label, Outline::new(outline.points.iter().copied(), outline.radius), role)
            }
        }
    }
}
