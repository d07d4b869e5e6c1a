//! Movers with the mistakes that people make.

use super::super::{Specimen, faulty};
use super::axes::{self, Mistake as Axes};
use super::pixels::{self, Mistake as Pixels};
use super::slopes::{self, Mistake as Slopes};
use super::sound::{by_trial, slow_game, whole_then_each_axis, with_skin};
use super::swept::{self, Mistake as Swept};
use super::{span, under};
use crate::contract::{Blocked, Response, Rule};
use crate::{TileMap, Xywh, tiles};

fn shortest_way_out(map: &TileMap, body: Xywh<f64>, by: [f64; 2]) -> [f64; 2] {
    let (mut at, size) = ([body.x + by[0], body.y + by[1]], [body.w, body.h]);
    for row in span(map, at[1], size[1]) {
        for column in span(map, at[0], size[0]).filter(|&column| map.is_solid(column, row)) {
            let out = [0, 1].map(|axis| {
                let low = [column, row][axis] as f64 * map.tile();
                let (back, on) =
                    ((low - size[axis] - at[axis]).min(0.0), (low + map.tile() - at[axis]).max(0.0));
                if -back < on { back } else { on }
            });
            let axis = usize::from(out[1].abs() <= out[0].abs());
            at[axis] += out[axis];
        }
    }
    at
}

pub(in crate::zoo) const FAULTY: &[Specimen] = &[
    faulty(
        "tiles-corners-only",
        "ends-in-solid",
        "Tests the corners of a side, and not the tiles between them.",
        || axes::with(Axes::CornersOnly),
    ),
    faulty(
        "tiles-far-edge-inclusive",
        "touched-tile-hit",
        "Counts the tile that its far edge only touches.",
        || axes::with(Axes::FarEdgeInclusive),
    ),
    faulty("tiles-less-one-pixel", "ends-in-solid", "Takes the far edge as x + w - 1, with floats.", || {
        axes::with(Axes::LessOnePixel)
    }),
    faulty("tiles-both-from-start", "ends-in-solid", "Tests both axes from where the step began.", || {
        axes::with(Axes::BothFromStart)
    }),
    faulty("tiles-snaps-as-tile", "moves-backwards", "Snaps as if the body were one tile large.", || {
        axes::with(Axes::SnapsAsIfTileSized)
    }),
    faulty(
        "tiles-snaps-to-near-side",
        "moves-too-far",
        "Going left or up, snaps to the far side of the tile that it hit.",
        || axes::with(Axes::SnapsToNearSideGoingBack),
    ),
    faulty("tiles-width-for-height", "touched-tile-hit", "Uses its width on both axes.", || {
        axes::with(Axes::WidthForHeight)
    }),
    faulty(
        "tiles-tile-of-sixteen",
        "moves-backwards",
        "Takes every tile to be 16 wide, although its contract says 24.",
        || under([Rule::Tile(24.0)], axes::with(Axes::TileOfSixteen)),
    ),
    faulty("tiles-byte-index", "moves-backwards", "Keeps a column in a byte.", || {
        axes::with(Axes::ByteIndex)
    }),
    faulty("tiles-no-ceiling", "ends-in-solid", "Tests nothing on the way up.", || {
        axes::with(Axes::NoCeiling)
    }),
    faulty(
        "tiles-end-only",
        "ends-in-solid",
        "Looks only where a move ends, although moves are long.",
        || under([Rule::MaxMove(64.0)], axes::with(Axes::OnlyLastLine)),
    ),
    faulty(
        "tiles-wall-drops-fall",
        "axis-stuck",
        "Skips y after a hit on x, and so clings to walls.",
        || axes::with(Axes::WallDropsFall),
    ),
    faulty(
        "tiles-snaps-early",
        "moves-too-far",
        "Looks two pixels ahead, and snaps to what it finds there.",
        || axes::with(Axes::SnapsEarly),
    ),
    faulty("tiles-platforms-solid", "platform-blocks", "Is stopped by platforms from every side.", || {
        axes::with(Axes::PlatformsSolid)
    }),
    faulty(
        "tiles-platform-ignores-feet",
        "platform-lifts",
        "Lands on any platform that its feet are in while it falls.",
        || axes::with(Axes::PlatformIgnoresFeet),
    ),
    faulty(
        "tiles-platform-strictly-above",
        "falls-through-platform",
        "Is held only if its feet were strictly above the platform.",
        || axes::with(Axes::PlatformStrictlyAbove),
    ),
    faulty(
        "tiles-platform-under-middle",
        "falls-through-platform",
        "Looks for a platform only under its middle.",
        || axes::with(Axes::PlatformUnderMiddle),
    ),
    faulty(
        "tiles-platform-hides-solid",
        "ends-in-solid",
        "Decides by the first tile that is not empty, even a platform that lets it pass.",
        || axes::with(Axes::PlatformHidesSolid),
    ),
    faulty("tiles-flag-never-cleared", "false-ground", "Never clears `on_ground`.", || {
        axes::with(Axes::FlagNeverCleared)
    }),
    faulty("tiles-ceiling-sets-flag", "false-ground", "Sets `on_ground` at any hit on y.", || {
        axes::with(Axes::CeilingSetsFlag)
    }),
    faulty("tiles-platform-sets-no-flag", "ground-missed", "Sets `on_ground` only on solid tiles.", || {
        axes::with(Axes::PlatformSetsNoFlag)
    }),
    faulty("tiles-drops-remainder", "rounding-adds-up", "Rounds each move, and forgets the rest.", || {
        pixels::with(Pixels::DropsRemainder)
    }),
    faulty("tiles-one-remainder", "rounding-adds-up", "Keeps one remainder for both axes.", || {
        pixels::with(Pixels::OneRemainder)
    }),
    faulty("tiles-flag-before-moving", "ground-missed", "Feels for the ground before it moves.", || {
        pixels::with(Pixels::FlagBeforeMoving)
    }),
    faulty(
        "tiles-saves-up-at-walls",
        "moves-backwards",
        "Keeps a blocked move as a remainder, and makes it later.",
        || pixels::with(Pixels::KeepsRemainderAtWall),
    ),
    faulty(
        "tiles-undeclared-snap",
        "moves-too-far",
        "Moves by whole pixels, although its contract says that it does not.",
        || under([Rule::Snap(0.0)], pixels::without_contract(Pixels::None)),
    ),
    faulty(
        "tiles-corner-before-face",
        "seam-snag",
        "Lets the corner of the next tile win against the floor.",
        || swept::check(true, Swept::CornerBeforeFace),
    ),
    faulty("tiles-slides-unchecked", "ends-in-solid", "Does not sweep the slide.", || {
        swept::check(true, Swept::SlidesUnchecked)
    }),
    faulty(
        "tiles-first-found",
        "ends-in-solid",
        "Takes the first tile that it hits in the order of the rows.",
        || swept::check(true, Swept::FirstFound),
    ),
    faulty("tiles-graze-hits", "seam-snag", "Counts a corner that it only grazes.", || {
        swept::check(true, Swept::GrazeHits)
    }),
    faulty(
        "tiles-slope-mirrored",
        "sinks-into-slope",
        "Takes the height of a slope the wrong way round.",
        || slopes::with(Slopes::Mirrored),
    ),
    faulty(
        "tiles-slope-snags-at-top",
        "stopped-on-slope",
        "Takes the tile behind a slope for a wall.",
        || slopes::with(Slopes::SnagsAtTop),
    ),
    faulty("tiles-slope-ignores-walls", "ends-in-solid", "Tests no walls while it is on a slope.", || {
        slopes::with(Slopes::NoWallsOnSlopes)
    }),
    faulty(
        "tiles-slope-only-falling",
        "sinks-into-slope",
        "Is lifted by a slope only while it falls.",
        || slopes::with(Slopes::OnlyWhileFalling),
    ),
    faulty("tiles-slope-as-block", "stopped-on-slope", "Stands on the top of a slope's tile.", || {
        slopes::with(Slopes::TopOfTile)
    }),
    faulty(
        "tiles-cuts-corners",
        "passes-through-solid",
        "Tries the whole move first, and so slips between tiles that meet at a corner.",
        || by_trial(whole_then_each_axis),
    ),
    faulty(
        "tiles-undeclared-skin",
        "moves-backwards",
        "Stays 0.01 from walls, although its contract has no margin.",
        || under([Rule::Margin(0.0)], with_skin()),
    ),
    faulty(
        "tiles-cancels-declared-snap",
        "gap-left",
        "Cancels a blocked move, although its contract says that it snaps.",
        || {
            under(
                slow_game().into_iter().chain([Rule::Blocked(Blocked::Snap)]),
                by_trial(whole_then_each_axis),
            )
        },
    ),
    faulty(
        "tiles-other-order",
        "response-mismatch",
        "Moves on x first, although its contract says y.",
        || under([Rule::Response(Response::YThenX)], axes::with(Axes::None)),
    ),
    faulty(
        "tiles-shortest-way-out",
        "touched-tile-hit",
        "Makes the whole move, then leaves each tile by the shortest way.",
        || tiles(shortest_way_out),
    ),
    faulty("tiles-dead-zone", "stopped-short", "Drops a move of less than a quarter of a pixel.", || {
        by_trial(|is_free, at, by| {
            let step = |at, by: [f64; 2]| {
                if by[0].abs().max(by[1].abs()) < 0.25 { at } else { whole_then_each_axis(is_free, at, by) }
            };
            step(step(at, [by[0], 0.0]), [0.0, by[1]])
        })
    }),
];
