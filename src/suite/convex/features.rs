//! How two outlines lie, in floats. This sorts cases and names faults, and never decides a verdict.

use super::measured::Measured;
use crate::oracle::convex::estimate::estimate;
use crate::shape::plane::{Point, across, add, cross, from_segment, length, scaled, shadow, sub, unit};
use crate::shape::{Kind, Outline, Shape};

/// Two outlines at one moment.
pub(super) struct Lie {
    pub a: Outline,
    pub b: Outline,
    /// Distances up to this count as none.
    pub tolerance: f64,
}

impl Measured<'_> {
    pub(super) fn lie_at(&self, time: f64) -> Lie {
        Lie {
            a: self.a.outline.moved(scaled(self.by, time)),
            b: self.b.outline.clone(),
            tolerance: self.slack,
        }
    }

    /// Whether b is a polygon with a vertex that has the x or the y of the point a.
    pub(super) fn is_level_with_vertex(&self) -> bool {
        let [x, y] = self.a.outline.points[0];
        self.setup.terms.suite.query == "point"
            && self.scene.b.kind() == Kind::Polygon
            && self.b.outline.points.iter().any(|vertex| vertex[0] == x || vertex[1] == y)
    }

    pub(super) fn has_clockwise_polygon(&self) -> bool {
        let is_clockwise =
            |shape: &Shape| matches!(shape, Shape::Polygon(it) if crate::shape::polygon::winding(it).is_lt());
        self.setup.winds(false)
            && self.scene.a.members().iter().chain(self.scene.b.members()).any(is_clockwise)
    }
}

impl Lie {
    /// Whether the shadows on a line have a gap between them.
    pub fn is_parted_along(&self, direction: Point) -> bool {
        let ([a_low, a_high], [b_low, b_high]) =
            (shadow(&self.a.points, direction), shadow(&self.b.points, direction));
        (a_low - b_high).max(b_low - a_high)
            > (self.a.radius + self.b.radius + self.tolerance) * length(direction)
    }

    /// Whether the other outline lies wholly beyond an edge of this one, or to one side if this is a segment.
    pub fn has_parting_edge(&self, own: &Outline, other: &Outline) -> bool {
        match own.points[..] {
            [_] => false,
            [start, end] => self.is_parted_along(across(sub(end, start))),
            _ => own.edges().any(|edge| self.is_outside(own, edge, other)),
        }
    }

    /// The same of a, and of b.
    pub fn parting_edges(&self) -> [bool; 2] {
        [self.has_parting_edge(&self.a, &self.b), self.has_parting_edge(&self.b, &self.a)]
    }

    /// Whether there would be no gap if rounded corners and ends were square.
    pub fn meets_if_square(&self) -> bool {
        let is_parted_at_end =
            |it: &Outline| it.points.len() == 2 && self.is_parted_along(sub(it.points[1], it.points[0]));
        self.a.radius + self.b.radius > 0.0
            && self.a.points.len() + self.b.points.len() > 2
            && self.parting_edges() == [false; 2]
            && !is_parted_at_end(&self.a)
            && !is_parted_at_end(&self.b)
    }

    /// Whether the other outline lies wholly outside this edge of a polygon.
    pub fn is_outside(&self, own: &Outline, [start, end]: [Point; 2], other: &Outline) -> bool {
        let area: f64 = own.edges().map(|[p, q]| cross(sub(p, start), sub(q, start))).sum();
        let outwards = scaled(unit(across(sub(end, start))), area.signum());
        shadow(&other.points, outwards)[0] - shadow(&[start], outwards)[0]
            > own.radius + other.radius + self.tolerance
    }

    /// Whether both cores are segments, or a point and a segment, on one line.
    pub fn is_collinear(&self) -> bool {
        let all = || self.a.points.iter().chain(self.b.points.iter());
        let line = [&self.a, &self.b]
            .into_iter()
            .find(|it| it.points.len() == 2)
            .map(|it| (it.points[0], it.points[1]));
        self.a.points.len().max(self.b.points.len()) == 2
            && line.is_some_and(|(start, end)| {
                all().all(|&it| cross(unit(sub(end, start)), sub(it, start)).abs() <= self.tolerance)
            })
    }

    /// Whether they would meet if a segment, or a capsule, had no ends.
    pub fn meets_if_endless(&self) -> bool {
        let [of_a, of_b] = self.parting_edges();
        (self.a.points.len() == 2 && !of_a) || (self.b.points.len() == 2 && !of_b)
    }

    pub fn bounds_meet(&self) -> bool {
        self.a.bounds().grown(self.tolerance).meets(&self.b.bounds())
    }

    /// Whether a lies wholly in b, and whether b lies wholly in a.
    pub fn nesting(&self) -> [bool; 2] {
        let is_in = |inner: &Outline, outer: &Outline| {
            let (own, around) = (inner.bounds(), outer.bounds().grown(self.tolerance));
            own.union(&around) == around
                && inner.points.iter().all(|&it| depth(outer, it) >= inner.radius - self.tolerance)
        };
        [is_in(&self.a, &self.b), is_in(&self.b, &self.a)]
    }

    /// Whether a corner or a centre of one lies in the other.
    pub fn has_corner_inside(&self) -> bool {
        let has =
            |own: &Outline, other: &Outline| own.points.iter().any(|&it| depth(other, it) > self.tolerance);
        has(&self.a, &self.b) || has(&self.b, &self.a)
    }

    /// Whether a corner of one is at a corner of the other.
    pub fn has_corner_on_corner(&self) -> bool {
        self.a
            .points
            .iter()
            .any(|&a| self.b.points.iter().any(|&b| length(sub(a, b)) <= 4.0 * self.tolerance))
    }

    pub fn has_equal_centres(&self) -> bool {
        let centre = |it: &Outline| {
            scaled(it.points.iter().copied().fold([0.0; 2], add), 1.0 / it.points.len() as f64)
        };
        length(sub(centre(&self.a), centre(&self.b))) <= self.tolerance
    }

    /// The distance between the cores, or minus their depth.
    pub fn between_cores(&self) -> f64 {
        estimate(&self.a, &self.b).clearance + self.a.radius + self.b.radius
    }
}

/// How far a point is inside an outline, which may be concave. It is negative outside.
pub(super) fn depth(outline: &Outline, point: Point) -> f64 {
    let distance =
        outline.edges().map(|edge| length(from_segment(edge, point))).fold(f64::INFINITY, f64::min);
    let is_crossed = |&[start, end]: &[Point; 2]| {
        (start[1] > point[1]) != (end[1] > point[1])
            && (cross(sub(end, start), sub(point, start)) > 0.0) == (end[1] > point[1])
    };
    let is_inside = outline.points.len() > 2 && outline.edges().filter(is_crossed).count() % 2 == 1;
    outline.radius + if is_inside { distance } else { -distance }
}
