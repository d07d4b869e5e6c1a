//! Which shapes other than rectangles may be sent.

use super::Setup;
use super::slack::{LEAST_TURN, Rounding};
use crate::contract::Winding;
use crate::exact::{NumberKind, lesser};
use crate::oracle::convex::Convex;
use crate::shape::plane::{Point, dot, length, sine, sub};
use crate::shape::{Bounds, Draft, Kind, Shape, polygon};

/// No edge or radius is shorter than this many roundings.
const LEAST_ROUNDINGS: f64 = 64.0;

impl Setup {
    /// Whether a shape with no concave polygon may be sent, whatever it is near.
    pub fn holds_shape(&self, shape: &Shape) -> bool {
        shape.check().is_ok() && self.holds_whole(shape, self.rounding_of(shape))
    }

    /// The rounding of one valid shape by itself: the most of any part.
    pub fn rounding_of(&self, shape: &Shape) -> Rounding {
        let of_part = |part: &Shape| {
            let part = Convex::new(part);
            self.rounding(&part, &part, false, 0.0)
        };
        shape.members().iter().map(of_part).fold(Rounding::default(), Rounding::max)
    }

    /// As `holds_outline`, for a shape that may have several parts.
    pub fn holds_whole(&self, shape: &Shape, rounding: Rounding) -> bool {
        let is_proper = match shape {
            Shape::Compound(parts) => {
                parts.iter().all(|part| self.terms.parts.contains(&part.kind()))
                    && shape.sizes()[1] <= self.terms.max_size
            }
            Shape::Chain(vertices) => {
                let edges = Vec::from_iter(shape.outline().edges().map(|[start, end]| sub(end, start)));
                let folds = |it: &[Point]| dot(it[0], it[1]) < 0.0 && sine(it[0], it[1]).abs() <= LEAST_TURN;
                vertices.len() <= self.most_vertices() && !edges[..vertices.len() - 1].windows(2).any(folds)
            }
            _ => true,
        };
        is_proper && shape.members().iter().all(|part| self.holds_outline(&Convex::new(part), rounding))
    }

    /// Whether a valid shape lies in the domain, with no detail so fine that this rounding blurs it.
    pub fn holds_outline(&self, Convex { shape, outline, .. }: &Convex<'_>, rounding: Rounding) -> bool {
        let (bounds, least) = (outline.bounds(), LEAST_ROUNDINGS * rounding.unit);
        let edges = || outline.edges().map(|[start, end]| sub(end, start));
        let has_edges = outline.points.len() == 1 || edges().all(|edge| length(edge) > least);
        let has_radius = !matches!(shape.kind(), Kind::Circle | Kind::Capsule) || outline.radius > least;
        let is_proper = match &**shape {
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
