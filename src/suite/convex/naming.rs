//! Names a wrong answer after the first mistake that would have given it.

use super::codes;
use super::features::Lie;
use super::measured::Measured;
use crate::contract::Rule;
use crate::exact::{Num, NumberKind};
use crate::generate::convex::Scene;
use crate::model::Code;
use crate::shape::plane::{across, length, sub};
use crate::shape::{Kind, Outline, Shape, polygon};

impl Measured<'_> {
    /// A mistake that spoils answers of any kind, if one explains this answer. `passes` judges it for another scene.
    pub(super) fn general_mistake(&self, passes: &dyn Fn(&Measured<'_>) -> bool) -> Option<&'static Code> {
        let passes_for = |scene: Scene| scene != *self.scene && passes(&Measured::new(self.setup, &scene));
        // The mistake may be made for either obb, or for both.
        let passes_turned = |factor: f64| {
            let turned = |shape: &Shape, factor: f64| match *shape {
                Shape::Obb { centre, half, angle } => {
                    Shape::Obb { centre, half, angle: Num::Float(angle.approx() * factor) }
                }
                _ => shape.clone(),
            };
            [[factor, factor], [factor, 1.0], [1.0, factor]].into_iter().any(|[of_a, of_b]| {
                passes_for(Scene {
                    a: turned(&self.scene.a, of_a),
                    b: turned(&self.scene.b, of_b),
                    ..*self.scene
                })
            })
        };
        if self.may_overflow() {
            Some(codes::OVERFLOW)
        } else if passes(&Measured::new(&self.setup.with(&Rule::Margin(self.eased_margin())), self.scene)) {
            Some(codes::IMPRECISE)
        } else if passes_turned(-1.0) {
            Some(codes::TURN_REVERSED)
        } else if passes_turned(0.0) || passes_turned(1.0_f64.to_radians()) {
            Some(codes::TURN_IGNORED)
        } else if self.scene.db.is_some() && passes_for(Scene { db: None, ..self.scene.clone() }) {
            Some(codes::MOVE_OF_B)
        } else if self.has_parts() {
            self.mistake_about_parts(passes)
        } else {
            self.is_level_with_vertex().then_some(codes::LEVEL)
        }
    }

    /// The simpler shape, or the fewer parts, that the answer would be right for.
    fn mistake_about_parts(&self, passes: &dyn Fn(&Measured<'_>) -> bool) -> Option<&'static Code> {
        let passes_as = |simpler: fn(&Shape) -> Option<Shape>| {
            let [a, b] = [&self.scene.a, &self.scene.b].map(|it| simpler(it).unwrap_or_else(|| it.clone()));
            let scene = Scene { a, b, ..*self.scene };
            scene != *self.scene && passes(&Measured::new(self.setup, &scene))
        };
        let closed = |shape: &Shape| match shape {
            Shape::Chain(all) if all.len() > 2 => Some(Shape::Chain([&all[..], &all[..1]].concat())),
            _ => None,
        };
        let hull = |shape: &Shape| match shape {
            Shape::Polygon(all) | Shape::Chain(all) => polygon::hull(all).map(Shape::Polygon),
            Shape::Compound(parts) => {
                let corners = parts.iter().flat_map(|it| it.outline().points.to_vec());
                polygon::hull(&corners.map(|it| it.map(crate::exact::Num::Float)).collect::<Vec<_>>())
                    .map(Shape::Polygon)
            }
            _ => None,
        };
        if self.pairs().chain(self.without_each_part()).any(|fewer| passes(&fewer)) {
            Some(codes::PART_IGNORED)
        } else if passes_as(closed) {
            Some(codes::CHAIN_CLOSED)
        } else if passes_as(hull) {
            Some(codes::HULL)
        } else {
            passes_as(|it| it.has_parts().then(|| Shape::of_bounds(&it.bounds()))).then_some(codes::ONE_BOX)
        }
    }

    /// A margin that is small beside the shapes and the lattice's step, or that covers rounding in `f32`.
    fn eased_margin(&self) -> f64 {
        let in_f32 = self.rounding.unit / self.setup.format.number.ulp(1.0) * NumberKind::F32.ulp(1.0);
        let widths = [&self.a, &self.b].map(|it| length(it.outline.bounds().size()));
        let small =
            widths.into_iter().filter(|&width| width > 0.0).fold(self.setup.lattice.step, f64::min) / 32.0;
        self.setup.terms.margin + small.max(16.0 * in_f32)
    }

    /// Whether a square of a coordinate does not fit an integer type, or a fourth power where a radius meets a line.
    fn may_overflow(&self) -> bool {
        let both = self.a.outline.bounds().union(&self.b.outline.bounds());
        let has_line =
            self.scene.da.is_some() || self.a.outline.points.len() == 2 || self.b.outline.points.len() == 2;
        let extent =
            (length(both.size()) + self.speed()).powi(if has_line && self.radius() > 0.0 { 4 } else { 2 });
        self.setup.is_integer()
            && extent.max(2.0 * both.magnitude().powi(2)) > self.setup.format.number.largest()
    }

    /// Why code may say that shapes meet at a time when they are apart.
    pub(super) fn false_meeting(&self, time: f64) -> Option<&'static Code> {
        let lie = self.lie_at(time);
        let [of_a, of_b] = lie.parting_edges();
        let has_axes = self.radius() == 0.0 && lie.a.points.len() > 1 && lie.b.points.len() > 1;
        if self.has_parts() {
            return lie.meets_if_square().then_some(codes::SQUARE_CORNER);
        }
        if self.concave().is_some() {
            let corners = || lie.b.points.iter().copied();
            let is_in_hull = !corners().any(|p| corners().any(|q| lie.is_parted_along(across(sub(p, q)))));
            return if is_in_hull { Some(codes::DENT) } else { lie.bounds_meet().then_some(codes::BOUNDS) };
        }
        // The axes of a rectangle are those of any bounding box.
        let has_own_axes = |shape: &Shape| matches!(shape.kind(), Kind::Obb | Kind::Polygon);
        let mistakes = [
            (
                codes::COLLINEAR,
                lie.is_collinear() && [0.0, 1.0].into_iter().all(|at| self.lie_at(at).is_collinear()),
            ),
            (codes::CLOSING_EDGE, self.is_parted_by_closing_edge_alone(&lie)),
            (codes::SQUARE_CORNER, lie.meets_if_square()),
            (codes::AXES_OF_A, has_axes && !of_a && has_own_axes(&self.scene.a)),
            (codes::AXES_OF_B, has_axes && !of_b && has_own_axes(&self.scene.b)),
            (codes::ENDS, lie.meets_if_endless()),
            (codes::BOUNDS, lie.bounds_meet()),
        ];
        mistakes.into_iter().find(|(_, fits)| *fits).map(|(code, _)| code)
    }

    pub(super) fn is_parted_by_closing_edge_alone(&self, lie: &Lie) -> bool {
        // Whether the closing edge of a polygon parts them, and whether any other edge does.
        let parts = |shape: &Shape, own: &Outline, other: &Outline| {
            if shape.kind() != Kind::Polygon {
                return [false, lie.has_parting_edge(own, other)];
            }
            let mut edges = own.edges().map(|edge| lie.is_outside(own, edge, other));
            let before = edges.by_ref().take(own.points.len() - 1).fold(false, |any, parts| any | parts);
            [edges.any(|parts| parts), before]
        };
        let (of_a, of_b) = (parts(&self.scene.a, &lie.a, &lie.b), parts(&self.scene.b, &lie.b, &lie.a));
        (of_a[0] || of_b[0]) && !of_a[1] && !of_b[1]
    }

    /// Why code may say that two shapes at rest are apart when they overlap.
    pub(super) fn missed_overlap(&self) -> &'static Code {
        let lie = self.lie_at(0.0);
        if lie.nesting().contains(&true) {
            codes::CONTAINMENT
        } else if !lie.has_corner_inside()
            && (lie.a.points.len().max(lie.b.points.len()) > 2 || lie.between_cores() < -self.slack)
        {
            codes::CROSS
        } else if self.radius() > 0.0 && lie.between_cores() > -self.slack {
            codes::RADIUS
        } else {
            codes::OVERLAP_MISSED
        }
    }
}
