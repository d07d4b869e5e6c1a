//! Which scenes are fair to ask.

use super::measured::Measured;
use crate::contract::Touch;
use crate::exact::{AXES, Exact};
use crate::generate::convex::has_point;
use crate::judge::WHOLE;
use crate::oracle::convex::Convex;
use crate::setup::lattice::{REACH_AT_REST, REACH_IN_MOTION, is_power_of_two_or_zero};
use crate::setup::{Capability, Setup};
use crate::shape::plane::{Point, cross, dot, from_segment, length, magnitude, sub};
use crate::shape::{Draft, Kind, Shape};

/// Below this sine, the textbook formulas for where two lines cross or are nearest lose most of their digits.
const NEARLY_PARALLEL: f64 = 0.001;

/// Only code that promises a hit from inside is held to one from a start that rounding puts on either side.
pub(super) fn asks_rounded_starts(setup: &Setup) -> bool {
    setup.terms.declares("inside") && setup.terms.inside == Touch::Hit
}

impl Measured<'_> {
    /// The shapes must be valid.
    pub fn is_admitted(&self) -> bool {
        let (setup, scene) = (self.setup, self.scene);
        let holds = |it: &Convex<'_>, whole: &Shape| match self.has_parts() {
            true => setup.holds_whole(whole, self.rounding),
            false => setup.holds_outline(it, self.rounding),
        };
        let may_move = |it: &Shape, by| setup.holds_move(&it.bounds(), &by);
        let is_ray = has_point(setup) && scene.da.is_some();
        let point = self.a.outline.bounds();
        (if has_point(setup) { setup.holds(&point) && point.magnitude() <= setup.shape_reach() } else { holds(&self.a, &scene.a) })
            && holds(&self.b, &scene.b)
            && scene.da.is_none_or(|da| may_move(&scene.a, da))
            && scene.db.is_none_or(|db| setup.can(Capability::BothMove) && may_move(&scene.b, db))
            && self.reach <= setup.shape_reach()
            // A ray has a direction, and a move is none or more than rounding.
            && (magnitude(self.by) > 8.0 * self.rounding.unit || (self.by == [0.0; 2] && !is_ray))
            && (setup.terms.declares("nearly_parallel") || !self.any_pair(|it| it.is_nearly_parallel()))
    }

    /// Whether two edges, or an edge and the move, are nearly but not exactly parallel, where that matters: between
    /// two segments, beside anything round, or when both lie on one line to within rounding.
    pub fn is_nearly_parallel(&self) -> bool {
        // A circle has no edge to be parallel with.
        if self.by == [0.0; 2] && self.a.outline.points.len().min(self.b.outline.points.len()) == 1 {
            return false;
        }
        let is_thin = |it: &Convex<'_>| it.outline.points.len() <= 2;
        let always = self.radius() > 0.0 || (is_thin(&self.a) && is_thin(&self.b));
        let is_whole = || self.setup.lattice.holds(self.scene.numbers(), REACH_AT_REST);
        [(&self.a, &self.b), (&self.b, &self.a)].into_iter().any(|(own, other)| {
            own.outline.edges().enumerate().any(|(at, [start, end])| {
                let edge = sub(end, start);
                let is_on_line = || {
                    let limit = 32.0 * self.rounding.unit * length(edge);
                    other.outline.points.iter().any(|&corner| cross(edge, sub(corner, start)).abs() <= limit)
                };
                let is_unsteady = |direction: Point, exact: &dyn Fn() -> [Exact; 2]| {
                    cross(edge, direction).abs() < NEARLY_PARALLEL * dot(edge, direction).abs() && {
                        let (u, v) = (exact_edge(own, at), exact());
                        match &u[0] * &v[1] == &u[1] * &v[0] {
                            // Which side of a slanted line a point on it lies is left to rounding.
                            true => !edge.contains(&0.0) && is_on_line() && !is_whole(),
                            false => always || is_on_line(),
                        }
                    }
                };
                let mut others = other.outline.edges().enumerate();
                is_unsteady(self.by, &|| self.geometry().exact_move())
                    || others
                        .any(|(at, [start, end])| is_unsteady(sub(end, start), &|| exact_edge(other, at)))
            })
        })
    }

    /// Whether a move only grazes a rounded corner, to within rounding, on its way deeper into the shape. Code may
    /// rightly miss that corner, and then finds that it reaches the next face before that face begins.
    pub fn enters_by_grazing_corner(&self) -> bool {
        let (a, b, rounding) = (&self.a.outline.points, &self.b.outline.points, 4.0 * self.rounding.unit);
        let is_grazed = |corner: Point| {
            (length(from_segment([[0.0; 2], self.by], corner)) - self.radius()).abs() <= rounding
        };
        let is_passed =
            |corner: Point| dot(corner, self.by) > 0.0 && dot(sub(corner, self.by), self.by) < 0.0;
        self.radius() > 0.0
            && a.iter()
                .any(|&own| b.iter().map(|&other| sub(other, own)).any(|it| is_passed(it) && is_grazed(it)))
            && !self.geometry().stays_out(WHOLE, 2.0 * rounding)
    }

    /// Whether a move into the shape starts within rounding of its outline, but not plainly on it. Code may find such a
    /// start to be outside by one formula, and past the outline by another.
    pub fn enters_from_rounded_start(&self) -> bool {
        let (start, rounding) = (self.clearance(), self.slack - self.setup.terms.margin);
        start.compare(rounding).is_le()
            && start.compare(-rounding).is_ge()
            && !(self.setup.lattice.holds(self.scene.numbers(), REACH_IN_MOTION)
                && start.compare(0.0).is_eq())
            && !self.geometry().stays_out(WHOLE, self.slack)
    }

    /// Whether round shapes have cores so near to touching that rounding decides the direction of their push.
    pub fn has_unsteady_push(&self) -> bool {
        let radius = self.radius();
        let between_cores = self.clearance().estimate().clearance + radius;
        // Code finds these distances to be zero without rounding, so it can be asked to handle them.
        let is_plainly_zero = || {
            let is_plain = |it: &Convex<'_>| match it.shape.kind() {
                Kind::Rect => it.outline.bounds().size().into_iter().all(is_power_of_two_or_zero),
                kind => kind == Kind::Circle,
            };
            let is_circle = |it: &Convex<'_>| it.shape.kind() == Kind::Circle;
            let [a, b] = [&self.a, &self.b].map(|it| Draft::of(&it.shape).centre());
            let is_whole = self.setup.lattice.holds(self.scene.numbers(), REACH_IN_MOTION);
            (a == b && is_circle(&self.a) && is_circle(&self.b))
                || (is_whole && between_cores == 0.0 && is_plain(&self.a) && is_plain(&self.b))
                || (is_whole && a == b && (is_circle(&self.a) || is_circle(&self.b)))
        };
        radius > 0.0
            && between_cores.abs() <= 2.0 * (radius * 8.0 * self.rounding.unit).sqrt()
            && !is_plainly_zero()
    }
}

fn exact_edge(convex: &Convex<'_>, at: usize) -> [Exact; 2] {
    let core = convex.shape.core();
    AXES.map(|axis| &core[(at + 1) % core.len()][axis] - &core[at][axis])
}
