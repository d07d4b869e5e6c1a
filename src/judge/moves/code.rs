//! The faults of a mover.

crate::model::codes! {
    INSIDE = "ends-in-solid" follows ["touched-tile-hit", "moves-backwards"],
        "The body ends inside a solid tile.",
        "Not every tile under the body is tested, both axes are tested from the old place, or the body is snapped to the wrong edge.";
    THROUGH = "passes-through-solid" part of ["ends-in-solid"],
        "No free path joins the body's two places.",
        "Only the end of the move is tested.";
    BACKWARDS = "moves-backwards" part of ["touched-tile-hit"] follows ["ends-in-solid"],
        "The body moves against its move, or on an axis on which it should stay.",
        "The snap uses the wrong edge, size or tile, or the body is pushed out along the shortest way.";
    TOUCHED = "touched-tile-hit" follows ["moves-backwards"],
        "The body is pushed back by a tile that it only touches.",
        "The far edge counts as part of the next tile: the last index is floor((x + w) / tile), where ceil((x + w) / tile) - 1 is right. Or the body is pushed out by the shortest way.";
    TOO_FAR = "moves-too-far" part of ["moves-backwards"] follows ["ends-in-solid"],
        "The body moves further than it was asked to.",
        "It is snapped to a tile that it has not reached, or a substep is too long.";
    SEAM = "seam-snag" part of ["touched-tile-hit", "moves-backwards"] follows ["axis-stuck", "ends-in-solid", "stopped-short"],
        "The body stops at the seam between two flush tiles.",
        "A tile that is only touched counts as a hit, or a corner wins against the face that is met at the same time.";
    CORNER = "corner-snag" part of ["seam-snag", "touched-tile-hit", "moves-backwards"] follows ["axis-stuck", "ends-in-solid", "stopped-short"],
        "The body stops at a tile that it only grazes.",
        "The far edge of the body counts as part of the next tile, so a gap of exactly its size is shut.";
    STUCK = "axis-stuck" part of ["touched-tile-hit", "moves-backwards"] follows ["seam-snag", "ends-in-solid", "stopped-short"],
        "One axis is blocked, and the body stops on the other too.",
        "A hit drops the rest of the move, or one axis is tested with the move on the other already added.";
    SHORT = "stopped-short" part of ["touched-tile-hit", "moves-backwards"] follows ["seam-snag", "corner-snag", "axis-stuck", "ends-in-solid"],
        "The body stops although nothing is in its way.",
        "The wrong tiles are tested, or a part of the move is lost to rounding or between substeps.";
    GAP = "gap-left" part of ["stopped-short", "seam-snag", "ends-in-solid", "moves-backwards"],
        "The body stops before the tile that blocks it, although the contract says that it snaps.",
        "A blocked move is cancelled, or the snap keeps a distance.";
    RESPONSE = "wrong-response" part of ["ends-in-solid", "moves-backwards", "axis-stuck"],
        "The body ends where its `response` does not take it.",
        "The axes are resolved in another order, or the body slides on some sides and stops on others.";
    DRIFT = "rounding-adds-up",
        "In free motion the body falls behind its moves, or gets ahead of them, by more than `snap`.",
        "Each move is rounded, and the remainder is dropped.";
    FALLS = "falls-through-platform" follows ["ends-in-solid", "stopped-short", "touched-tile-hit", "moves-backwards"],
        "The body's feet were at or above a platform, and end below it.",
        "The test of the old position uses < for <=, or only some of the tiles under the feet are looked at.";
    PLATFORM_BLOCKS = "platform-blocks" follows ["ends-in-solid", "stopped-short", "touched-tile-hit", "moves-backwards"],
        "A platform stops a body that does not come down on it.",
        "Platforms count as solid from the side or from below, or for a body that is partly through them.";
    LIFTS = "platform-lifts" follows ["ends-in-solid", "stopped-short", "touched-tile-hit", "moves-backwards"],
        "A body that was partly through a platform is put on top of it.",
        "The direction of the move is tested, but not where the feet were before it.";
    SINKS = "sinks-into-slope",
        "The middle of the feet ends below the surface of a slope.",
        "The height is taken the wrong way round or from the wrong tile, or only while the body falls.";
    SLOPE_STOPS = "stopped-on-slope",
        "The body stops or crawls on a slope, or at its joint with a floor.",
        "The slope counts as a whole tile, or the solid tile behind it counts as a wall.";
    GROUND_MISSED = "ground-missed" follows ["ends-in-solid", "axis-stuck", "stopped-short", "touched-tile-hit", "moves-backwards"],
        "The body stands on something, but `on_ground` is false.",
        "The flag is set only on landing or only by some tiles, or a later test clears it.";
    FALSE_GROUND = "false-ground" follows ["ends-in-solid", "axis-stuck", "stopped-short", "touched-tile-hit", "moves-backwards"],
        "Nothing holds the body up, but `on_ground` is true.",
        "The flag is never cleared, or a ceiling or a wall sets it.";
}
