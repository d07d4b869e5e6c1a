//! The faults of every query about shapes.
//!
//! A wrong answer gets the first code that fits it, and a code is dropped from the report if a later one of its family
//! occurs. So a mistake is named only if it explains every wrong answer of its kind.

use crate::model::Code;

macro_rules! families {
    (any { $($first:ident = $first_name:literal, $first_why:literal, $first_cause:literal;)* }
     $(before [$($later:literal)*] { $($constant:ident = $name:literal, $why:literal, $cause:literal;)* })*) => {
        families!(@rank [$($($name)*)*] $($first = $first_name, $first_why, $first_cause;)*);
        $(families!(@rank [$($later)*] $($constant = $name, $why, $cause;)*);)*
        pub(super) const ALL: &[&Code] = &[$($first,)* $($($constant,)*)*];
    };
    (@rank [$($later:literal)*]) => {};
    (@rank [$($later:literal)*] $constant:ident = $name:literal, $why:literal, $cause:literal;
     $($next:ident = $next_name:literal, $next_why:literal, $next_cause:literal;)*) => {
        pub(super) const $constant: &Code = &Code {
            name: $name,
            why: $why,
            cause: $cause,
            part_of: &[],
            follows: &[],
            symptom_of: &[$($next_name,)* $($later),*],
        };
        families!(@rank [$($later)*] $($next = $next_name, $next_why, $next_cause;)*);
    };
}

families! {
    any {
        OVERFLOW = "overflow",
            "A product of these coordinates does not fit the number type, and the answer is wrong.",
            "Squares or cross products are computed in the type of the input. Use a wider one.";
        IMPRECISE = "imprecise",
            "The answer is nearly right, but further off than rounding explains.",
            "An epsilon, a skin, a solver that stops early, or a cast to a narrower type.";
        TURN_REVERSED = "turn-reversed",
            "The answer is wrong, and would be right for an obb that is turned the other way.",
            "The sine has the wrong sign. A positive angle turns +x towards +y, and the way into the box's frame is the opposite turn.";
        TURN_IGNORED = "turn-ignored",
            "The answer is wrong, and would be right for an obb that is not turned, or is turned by as many degrees.",
            "The angle is not used, or is taken as degrees.";
        MOVE_OF_B = "move-of-b-ignored",
            "The answer is wrong, and would be right if b stood still.",
            "Only da is used. Sweep by the relative move, da - db.";
        LEVEL = "level-with-vertex",
            "The point is level with a vertex, and the answer is wrong.",
            "A crossing count takes the vertex twice, or not at all. Count an edge only if exactly one end is above the point.";
    }
    before ["wrong-time"] {
        COLLINEAR = "collinear-false",
            "The two lie on one line with a gap between them, but the answer is that they meet.",
            "All cross products are zero here, which is taken as meeting. Compare the positions along the line.";
        CLOSING_EDGE = "closing-edge-skipped",
            "Only the edge from the last vertex to the first parts the shapes, and the answer is that they meet.",
            "The loop over the edges stops one short.";
        SQUARE_CORNER = "corner-taken-as-square",
            "There is a gap at a rounded corner, but the answer is that of a square one.",
            "The edges are pushed out by the radius. Near a corner, test the distance to that corner.";
        AXES_OF_A = "only-axes-of-a",
            "An edge of b parts the shapes and no edge of a does, and the answer is that they meet.",
            "Only the normals of a are tried as separating axes. Try those of both shapes.";
        AXES_OF_B = "only-axes-of-b",
            "An edge of a parts the shapes and no edge of b does, and the answer is that they meet.",
            "Only the normals of b are tried as separating axes. Try those of both shapes.";
        DENT = "dent-ignored",
            "The point is in a dent of a concave polygon, outside it, but the answer is yes.",
            "The polygon is taken as convex, or is cut into a fan of triangles.";
        ENDS = "ends-ignored",
            "The shapes would meet only if a segment ran on past its ends, but the answer is that they do.",
            "The position along the segment is not clamped to it, or not checked.";
        BOUNDS = "bounds-only",
            "Only the boxes around the shapes meet, but the answer is that the shapes do.",
            "The bounding boxes are tested, and nothing after them.";
        BEHIND = "hit-behind",
            "The shape lies behind the start of the move, but the answer is a hit.",
            "A negative time is accepted, or clamped to 0, without checking that the start is inside.";
        BEYOND = "hit-beyond-end",
            "The move ends before it reaches the shape, but the answer is a hit.",
            "The time is not compared with 1, so the move has no end.";
        FALSE_OVERLAP = "false-overlap",
            "There is a gap between the shapes, but the answer is yes.",
            "A separating axis or a nearest feature is left out, or a distance is compared with its square.";
        FALSE_POINT = "false-point",
            "The point is outside the shape, but the answer is yes.",
            "An edge is left out, or a distance is compared with its square.";
        FALSE_PUSH = "false-push",
            "There is a gap between the shapes, but there is a push.",
            "A depth is used without checking that it is positive on every axis.";
        FALSE_HIT = "false-hit",
            "The shapes never meet during the move, but the answer is a hit.",
            "A check is missing: that entry comes before exit, or that a move parallel to a face is inside it.";
    }
    before [] {
        CONTAINMENT = "containment-missed",
            "One shape lies wholly inside the other, but the answer is that they are apart.",
            "Only the outlines are tested against each other. Test also whether a point of each lies in the other.";
        CROSS = "cross-missed",
            "The shapes overlap with no corner or centre of one inside the other, but the answer is that they are apart.",
            "Only corners and centres are tested. Test the edges too.";
        THROUGH_VERTEX = "vertex-entry-missed",
            "The move enters right at a vertex, but the answer is a miss or a later hit.",
            "Each edge is tested alone, and both that meet here reject it. Clip against all edges together.";
        RADIUS = "radius-missed",
            "The shapes meet only by their radii, and the answer is that they do not.",
            "A radius is left out or compared with a squared distance, or the nearest points are not the nearest.";
        OVERLAP_MISSED = "overlap-missed",
            "The shapes overlap, but the answer is that they are apart.",
            "An axis, a projection or a nearest point is computed wrongly.";
        POINT_MISSED = "point-missed",
            "The point is in the shape, but the answer is no.",
            "A side test has the wrong sign for this winding, or a distance is compared with its square.";
        TUNNELLING = "tunnelling",
            "The move passes right through the shape, but the answer is a miss.",
            "Only some positions along the move are tested, or a corner is left out.";
        HIT_MISSED = "hit-missed",
            "The move ends inside the shape, but the answer is a miss.",
            "A face or a corner is left out, or a move parallel to a face is mishandled.";
    }
    before ["far-side-hit" "hit-missed"] {
        RESTING = "resting-contact-missed",
            "The shapes start touching and move into each other, which is a hit at t = 0, but the answer is not.",
            "An entry time of 0, or one that rounds to just below it, is thrown away.";
        INSIDE_MISSED = "inside-missed",
            "The move starts inside the shape, which is a hit at t = 0, but the answer is a miss.",
            "A negative entry time is thrown away, although the exit time is still ahead.";
        INSIDE_EXIT = "inside-gives-exit",
            "The move starts inside the shape, which is a hit at t = 0, but the answer is the time of leaving.",
            "The first crossing of the outline is taken. If that is meant, declare `inside = \"exit\"`.";
    }
    before [] {
        INSIDE_MISMATCH = "inside-mismatch",
            "The move starts inside the shape, and the answer is not what the contract says of that.",
            "The code does not do what `inside` declares.";
    }
    before ["hit-behind" "hit-beyond-end" "wrong-time"] {
        OUT_OF_RANGE = "time-out-of-range",
            "There is a hit, but its time is not between 0 and 1.",
            "A negative entry time is not clamped to 0, or a distance is given in place of a share of the move.";
    }
    before ["tunnelling" "hit-missed"] {
        FAR_SIDE = "far-side-hit",
            "There is a hit, but the time given is that of leaving the shape.",
            "The larger root is taken, or the first edge that is crossed in place of the nearest.";
        WRONG_TIME = "wrong-time",
            "There is a hit, but the shapes do not first meet at the time given.",
            "The time is sampled, backed off by a skin, or taken from the wrong face or corner.";
    }
    before ["wrong-time"] {
        NORMAL_LENGTH = "normal-not-unit",
            "The normal points the right way, but its length is not 1.",
            "It is not normalised, or is divided by the wrong radius.";
        NORMAL_REVERSED = "normal-reversed",
            "The normal points into the shape that is hit.",
            "It is taken from a to b, or from an edge under the other winding.";
        WRONG_NORMAL = "wrong-normal",
            "The time is right, but the normal is not that of the surface that is met.",
            "It is taken from the centres, from the wrong edge, or in the shape's own frame.";
    }
    before [] {
        EQUAL_CENTRES = "equal-centres",
            "The centres coincide, and the push does not end the overlap.",
            "The direction is that between the centres, which is zero here. Pick any that is shortest.";
        PUSH_REVERSED = "push-reversed",
            "The push has the right length, but goes into b.",
            "The axis is not turned to point from b to a.";
        CORES_MEET = "deep-push-wrong",
            "A centre or a core lies in the other's, and the push is not the shortest way out.",
            "The push runs between the nearest points, which coincide here or lie the other way round. Leave by the nearest face.";
        CONTAINMENT_PUSH = "containment-push-short",
            "One shape spans the other along the push, and after it they still overlap.",
            "The depth is taken from the overlap of the shadows. It is the distance to the nearer end, which is longer here.";
        LEAVES_OVERLAP = "push-leaves-overlap",
            "After the push the shapes still overlap.",
            "The push is only a part of the depth, or runs along an axis that is not normalised.";
        NOT_SHORTEST = "push-not-shortest",
            "The push ends the overlap, but a shorter one would.",
            "An axis is left out, depths on axes of different lengths are compared, or something is added to the depth.";
    }
}
