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
        PART_IGNORED = "part-ignored",
            "The answer is wrong, and would be right with some parts or edges of a shape left out.",
            "The loop over the parts stops early, skips one, or returns the first result in place of the nearest.";
        CHAIN_CLOSED = "chain-closed",
            "The answer is wrong, and would be right if the chain had an edge from its last vertex to its first.",
            "The loop over the edges wraps round, as a polygon's does. A chain is open.";
        HULL = "taken-as-convex",
            "The answer is wrong, and would be right for the convex hull of the shape.",
            "Separating axes and GJK hold only for convex shapes. Cut the shape into convex parts, or test its edges.";
        ONE_BOX = "taken-as-one-box",
            "The answer is wrong, and would be right for one box around all the parts.",
            "The box around the body is tested, and not its parts.";
    }
    before ["wrong-time" "distance-too-short" "false-bounce"] {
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
        SNAG = "joint-snag",
            "The shape slides along a straight stretch of the chain, but is stopped where two edges join.",
            "Each edge is swept as a shape of its own, whose end is a corner. Pass over an end that the next edge continues.";
    }
    before ["distance-too-short"] {
        SQUARED = "distance-squared",
            "The answer is the square of the distance.",
            "The root is not taken.";
        RADIUS_LEFT = "radius-not-subtracted",
            "The answer is too long by a radius.",
            "The distance is that of the centres or the cores. Take both radii off.";
        CORNERS_ONLY = "distance-of-corners",
            "The answer is the distance of two corners, but an edge is nearer.",
            "Only vertices are compared. Measure from each vertex to each edge of the other shape.";
        TOO_LONG = "distance-too-long",
            "The shapes are nearer than the answer says.",
            "A vertex or an edge is left out, one shape's vertices are not tried, or an iteration stops early.";
    }
    before [] {
        TOO_SHORT = "distance-too-short",
            "The shapes are further apart than the answer says.",
            "The gap on one axis is taken for the distance, or a position along an edge is not clamped to it.";
        OF_OVERLAP = "overlap-distance-wrong",
            "The shapes overlap, and the answer is not the 0, the minus depth or the null that it is elsewhere.",
            "The depth is measured to the wrong face, or only some overlaps are clamped to 0.";
    }
    before [] {
        POINTS_SWAPPED = "nearest-points-swapped",
            "The distance is right, but the point of a is given for b and that of b for a.",
            "The shapes are swapped to share a routine, and its points are not swapped back.";
        OFF_SHAPE = "nearest-point-off-shape",
            "The distance is right, but a point is not on its shape.",
            "It is in the shape's own frame, or is moved the wrong way by a radius.";
        NOT_NEAREST = "nearest-points-wrong",
            "The distance is right, but the points are not that far from the other shape, or from each other.",
            "They are centres or vertices, and are not moved out to the surface or along the edge.";
    }
    before [] {
        NO_CONTACT = "no-contact-point",
            "The normal and the depth are right, but there is no contact point.",
            "Only corners that lie inside the other shape are kept, or clipping drops every point.";
        CONTACT_OUTSIDE = "contact-point-outside",
            "A contact point is further from one of the shapes than they are deep.",
            "It is the middle or a corner of a face, and is not clipped to the other shape's; or it is in a shape's own frame.";
    }
    before ["contact-point-outside"] {
        END_MISSED = "contact-end-missed",
            "Two faces lie flat on each other, but the points are not both ends of what they share.",
            "Only one shape's corners are tried, or a clipped end is dropped. A box that rests on such points rocks.";
        SEVERAL = "contact-points-vary",
            "Two faces that lie flat on each other get several points here, and only one elsewhere.",
            "Only one shape's corners are tried, or a clipped end is dropped. A box that rests on one point rocks.";
    }
    before [] {
        FALSE_BOUNCE = "false-bounce",
            "There is a gap between the shapes, but the velocity changes.",
            "The test for an overlap is too generous.";
        STICKS = "bounce-while-parting",
            "The shapes are already parting, but the velocity is turned again. This is the ball that sticks in the paddle.",
            "Every overlap flips the velocity. Bounce only if it points into the surface.";
    }
    before [] {
        BOUNCE_MISSED = "bounce-missed",
            "The shape is moving into the other, but its velocity stays.",
            "A side or a corner is left out, or the test for moving inwards has the wrong sign or axis.";
        WRONG_AXIS = "bounce-wrong-axis",
            "The part of the velocity along the surface is reversed, and not the part along the normal.",
            "The face is chosen by the centres or by speed, or the formula is negated. It is v - 2 (v . n) n.";
        SENT_BACK = "bounce-sent-back",
            "The whole velocity is reversed, although the shapes meet on a face.",
            "Both parts are flipped. Keep the part along the surface.";
        WRONG_BOUNCE = "wrong-bounce",
            "The velocity afterwards is not the one before, reflected in the surface that is met.",
            "The normal is not of length 1, is taken from the centres, or is always along an axis.";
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
