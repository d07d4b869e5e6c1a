//! The kinds of case that a report counts, and those that only help to tell a cause.

use super::features::depth;
use super::measured::Measured;
use crate::exact::{Num, lesser};
use crate::generate::convex::{has_move, has_point, takes_concave};
use crate::model::classes;
use crate::model::verdict::{FAR_HINT, FRACTION_HINT, NEGATIVE_HINT, ROOM, class_if};
use crate::setup::Setup;
use crate::shape::plane::{cross, dot, sub};
use crate::shape::{Kind, Shape};

classes! {
    APART = "apart" needs ROOM;
    OVERLAP = "overlapping" needs ROOM;
    TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
    CONTAINMENT = "containment" needs ROOM;
    CROSS = "cross" needs ROOM;
    ROUND_CORNER = "rounded-corner" needs ROOM;
    AXIS_OF_A = "parted-by-a-alone" needs ROOM;
    AXIS_OF_B = "parted-by-b-alone" needs ROOM;
    CLOSING_EDGE = "parted-by-closing-edge" needs ROOM;
    COLLINEAR = "collinear" needs ROOM, hint "It fails only when both lie on one line, where every cross product is zero.";
    EQUAL_CENTRES = "equal-centres" needs ROOM;
    LEVEL = "level-with-vertex" needs ROOM;
    CONCAVE = "concave" needs "the capability `concave`", hint "It fails only on concave polygons.";
    CIRCLE_PARTS = "circle-parts" needs "\"circle\" among the `parts` in [domain]";
    OTHER_PARTS = "other-parts" needs "a segment, a capsule, an obb or a polygon among the `parts` in [domain]";
    NEAREST = "nearest-points" needs "answers that give a nearest point";
    FLAT = "flat-faces" needs ROOM, hint "It fails only where two faces lie flat on each other.";
    APPROACH = "approaching" needs ROOM;
    PARTING = "parting" needs ROOM;
    BOX_CORNER = "box-corner" needs ROOM, hint "It fails only at the corner of a box.";
    MISS = "miss" needs ROOM;
    HIT = "hit" needs ROOM;
    TUNNELLING = "tunnelling" needs ROOM;
    RESTING = "resting-contact" needs ROOM;
    INSIDE = "inside" needs ROOM, hint "It fails only when the move starts inside.";
    PARALLEL = "parallel-to-edge" needs ROOM, hint "It fails only for a move that is parallel to an edge: look at the division by zero.";
    BOTH_MOVE = "both-move" needs "the capability `both-move`", hint "It fails only when b moves: use the relative move, da - db.";
    TIME = "time" needs "answers that give a time";
    NORMAL = "normal" needs "answers that give a normal";
    CLOCKWISE = "clockwise" needs "`winding = \"any\"` in [domain]", hint "It fails only on polygons with a negative shoelace area: a normal or a side test assumes one winding.";
    STILL = "no-move", hint "It fails only with no relative move: look at the division by zero.";
    STILL_AXIS = "still-axis", hint "It fails only with no motion on an axis: look at the division by zero.";
    A_INSIDE = "a-inside-b", hint "It fails only with a inside b: is containment tested that way round?";
    B_INSIDE = "b-inside-a", hint "It fails only with b inside a: is containment tested that way round?";
    MANY_VERTICES = "many-vertices", hint "It fails only with more than four vertices: look for a fixed count of edges or of iterations.";
    NEGATIVE = "negative", hint NEGATIVE_HINT;
    FAR = "far", hint FAR_HINT;
    FRACTIONS = "fractions", hint FRACTION_HINT;
}

/// Whether a has nothing to overlap with: a point and a segment can only touch.
pub(super) fn has_no_inside(setup: &Setup) -> bool {
    has_point(setup) && matches!(setup.kinds()[1], Kind::Segment | Kind::Chain)
}

/// The classes that exist for a suite's query and kinds.
pub(super) fn possible(setup: &Setup) -> u64 {
    let [a, b] = setup.kinds();
    let either = |kinds: &[Kind]| kinds.contains(&a) || kinds.contains(&b);
    let both = |kinds: &[Kind]| kinds.contains(&a) && kinds.contains(&b);
    let (thin, has_inside) = ([Kind::Segment, Kind::Capsule], !has_no_inside(setup));
    let (is_round, has_polygon) = (either(&[Kind::Circle, Kind::Capsule]), either(&[Kind::Polygon]));
    let (query, has_parts) = (setup.terms.suite.query, either(&[Kind::Compound, Kind::Chain]));
    let of_query = if query == "bounce" {
        APART | APPROACH | PARTING | class_if(either(&[Kind::Rect, Kind::Obb]), BOX_CORNER)
    } else if has_move(setup) {
        (MISS | HIT | TUNNELLING | TIME | NORMAL)
            | class_if(has_inside, INSIDE | RESTING)
            | class_if(!both(&[Kind::Circle]), PARALLEL)
            | class_if(!has_point(setup), BOTH_MOVE)
    } else if has_point(setup) {
        APART
            | class_if(has_inside, OVERLAP)
            | class_if(has_polygon, CLOSING_EDGE | class_if(query == "point", LEVEL))
    } else if has_parts {
        APART | OVERLAP
    } else {
        (APART | OVERLAP | EQUAL_CENTRES)
            | class_if(!both(&[Kind::Segment]), CONTAINMENT)
            | class_if(!both(&[Kind::Circle]), CROSS | class_if(is_round, ROUND_CORNER))
            | class_if(!is_round && !both(&[Kind::Rect]), AXIS_OF_A | AXIS_OF_B)
            | class_if(has_polygon, CLOSING_EDGE)
            | class_if(both(&thin), COLLINEAR)
    };
    of_query
        | class_if(!matches!(query, "distance" | "bounce"), TOUCHING)
        | class_if(query == "distance", NEAREST)
        | class_if(query == "manifold" && !either(&[Kind::Circle]) && !both(&[Kind::Segment]), FLAT)
        | class_if(takes_concave(setup), CONCAVE)
        | class_if(either(&[Kind::Compound]), CIRCLE_PARTS | OTHER_PARTS)
        | class_if(has_polygon, CLOCKWISE)
        | !(STILL - 1)
}

impl Measured<'_> {
    pub(super) fn classes(&self) -> u64 {
        let both = self.a.outline.bounds().union(&self.b.outline.bounds());
        let own = if has_move(self.setup) { self.classes_in_motion() } else { self.classes_at_rest() };
        let shapes = [&self.scene.a, &self.scene.b];
        let parts = shapes.iter().filter(|it| it.kind() == Kind::Compound).flat_map(|it| it.members());
        let of_part = |part: &Shape| match part.kind() {
            Kind::Rect => 0,
            Kind::Circle => CIRCLE_PARTS,
            _ => OTHER_PARTS,
        };
        let all = parts.fold(own, |all, part| all | of_part(part))
            | class_if(self.has_parts() && shapes.into_iter().any(Shape::needs_cutting), CONCAVE)
            | class_if(self.is_exact_touch(), TOUCHING)
            | class_if(self.has_clockwise_polygon(), CLOCKWISE)
            | class_if(self.a.outline.points.len().max(self.b.outline.points.len()) > 4, MANY_VERTICES)
            | class_if(lesser(both.low[0], both.low[1]) < 0.0, NEGATIVE)
            | class_if(both.magnitude() > 4096.0, FAR)
            | class_if(
                !self.scene.numbers().map(|it| it.approx()).all(|it| it == crate::exact::whole(it)),
                FRACTIONS,
            );
        all & possible(self.setup)
    }

    /// The clearance at rest, rounded. That of a concave polygon is the distance to its outline.
    pub(super) fn rough_clearance(&self) -> f64 {
        match self.concave() {
            Some(_) => -depth(&self.b.outline, self.a.outline.points[0]),
            None => self.clearance().estimate().clearance,
        }
    }

    fn classes_at_rest(&self) -> u64 {
        let (lie, clearance, is_concave) =
            (self.lie_at(0.0), self.rough_clearance(), self.concave().is_some());
        let kind = if clearance > self.slack {
            let [of_a, of_b] = lie.parting_edges();
            APART
                | class_if(lie.meets_if_square(), ROUND_CORNER)
                | class_if(of_a && !of_b, AXIS_OF_A)
                | class_if(of_b && !of_a, AXIS_OF_B)
                | class_if(
                    !is_concave && !self.has_parts() && self.is_parted_by_closing_edge_alone(&lie),
                    CLOSING_EDGE,
                )
        } else if clearance >= -self.slack {
            0
        } else if has_point(self.setup) {
            OVERLAP
        } else {
            let [a_inside, b_inside] = lie.nesting();
            OVERLAP
                | class_if(a_inside, CONTAINMENT | A_INSIDE)
                | class_if(b_inside, CONTAINMENT | B_INSIDE)
                | class_if(!a_inside && !b_inside && !lie.has_corner_inside(), CROSS)
                | class_if(lie.has_equal_centres(), EQUAL_CENTRES)
        };
        kind | class_if(lie.is_collinear(), COLLINEAR)
            | class_if(self.is_level_with_vertex(), LEVEL)
            | class_if(is_concave, CONCAVE)
    }

    fn classes_in_motion(&self) -> u64 {
        let rough =
            |from: f64, to: f64| self.clearance().on(&self.geometry().path([from, to])).estimate().clearance;
        let start = self.clearance().estimate().clearance;
        let kind = if start < -self.slack {
            INSIDE
        } else {
            let least = rough(0.0, 1.0);
            if least < -self.slack {
                HIT | class_if(start <= self.slack, RESTING)
                    | class_if(rough(1.0, 1.0) >= -self.slack, TUNNELLING)
            } else {
                class_if(least > self.slack, MISS)
            }
        };
        let mut edges =
            self.a.outline.edges().chain(self.b.outline.edges()).map(|[start, end]| sub(end, start));
        kind | class_if(
            edges.any(|edge| cross(edge, self.by).abs() < 1e-6 * dot(edge, self.by).abs()),
            PARALLEL,
        ) | class_if(self.scene.db.is_some_and(|db| db.map(Num::approx) != [0.0; 2]), BOTH_MOVE)
            | class_if(self.by == [0.0; 2], STILL)
            | class_if(self.by.contains(&0.0), STILL_AXIS)
    }
}
