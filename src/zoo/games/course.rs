//! The platformer's level and its specimens. Six pits lie between the start and the far side.

use super::Rect;
use super::platformer::Quirk::*;
use super::platformer::check;
use crate::zoo::{Specimen, faulty, sound};

pub(super) const TILE: f64 = 16.0;
pub(super) const START: [f64; 2] = [34.0, 146.0];
/// Who lands on the bottom of a pit starts again.
pub(super) const PIT: Rect = Rect::new(176.0, 223.5, 464.0, 1.0);
pub(super) const BOUNDS: Rect = Rect::new(0.0, -80.0, 1136.0, 752.0);
pub(super) const COINS: [[f64; 2]; 3] = [[680.0, 150.0], [710.0, 118.0], [900.0, 150.0]];
pub(super) const PLATFORMS: [Rect; 3] = [
    Rect::new(800.0, 112.0, 112.0, 4.0),
    Rect::new(800.0, 64.0, 32.0, 4.0),
    Rect::new(800.0, 16.0, 32.0, 4.0),
];
/// At its lowest.
pub(super) const LIFT: Rect = Rect::new(960.0, 152.0, 32.0, 8.0);
/// A kerb, a roof that leaves room to crawl, a thin wall, and a thin floor deep in a shaft.
pub(super) const ODDS: [Rect; 4] = [
    Rect::new(128.0, 157.0, 16.0, 3.0),
    Rect::new(736.0, 128.0, 32.0, 22.0),
    Rect::new(936.0, 128.0, 2.0, 32.0),
    Rect::new(1056.0, 608.0, 64.0, 2.0),
];

/// Columns and rows of solid tiles, each from the first to the last.
const BLOCKS: [[i32; 4]; 16] = [
    [0, 0, -5, 14],
    [70, 70, -5, 41],
    [1, 69, -5, -5],
    [1, 10, 10, 14],
    [6, 6, 9, 9],
    [3, 4, 6, 6],
    [15, 15, 10, 13],
    [20, 20, 10, 13],
    [24, 24, 8, 13],
    [29, 29, 8, 13],
    [34, 35, 9, 13],
    [40, 65, 10, 14],
    [60, 61, 2, 2],
    [65, 65, 15, 41],
    [66, 69, 41, 41],
    [11, 39, 14, 14],
];

/// The last block is the bottom of the pits.
pub(super) fn is_solid(column: i32, row: i32, has_bottom: bool) -> bool {
    let blocks = &BLOCKS[..BLOCKS.len() - usize::from(!has_bottom)];
    blocks
        .iter()
        .any(|&[left, right, top, bottom]| (left..=right).contains(&column) && (top..=bottom).contains(&row))
}

pub(super) const SOUND: &[Specimen] = &[
    sound("play-platformer", "Runs, jumps, crouches and dashes, in steps of four pixels.", || check(Plain)),
    sound("play-platformer-metres", "Has y up, in metres.", || check(Metres)),
    sound("play-platformer-whole-pixels", "Moves by whole pixels, and keeps the remainder.", || {
        check(WholePixels)
    }),
    sound("play-platformer-lift-last", "Moves its lift after the player.", || check(LiftLast)),
    sound("play-platformer-steps", "Steps up kerbs, and slips round the corners of ceilings.", || {
        check(Steps)
    }),
    sound("play-platformer-down-and-jump", "Drops through a platform on down and jump together.", || {
        check(DownAndJump)
    }),
    sound("play-platformer-wanderers", "Has enemies that walk at random.", || check(Wanderers)),
    sound("play-platformer-crusher", "Has a lift that squeezes the player against a roof.", || {
        check(Crusher)
    }),
    sound("play-platformer-lag", "Copes with frames of a tenth of a second.", || check(Lag)),
    sound("play-platformer-checkpoint", "Brings the player back to the last pillar, and says so.", || {
        check(Checkpoint)
    }),
    sound("play-platformer-ice", "Gains and loses speed slowly.", || check(Ice)),
    sound("play-platformer-double-jump", "Can jump once more in the air.", || check(DoubleJump)),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("play-platformer-y-first", "thrown", "Moves on both axes, then undoes an overlap on y.", || {
        check(UndoesOnY)
    }),
    faulty("play-platformer-old-place", "ends-in-solid", "Tests both axes from the old place.", || {
        check(FromOldPlace)
    }),
    faulty("play-platformer-seams", "seam-snag", "Takes the side of the next floor tile for a wall.", || {
        check(Snags)
    }),
    faulty("play-platformer-jitter", "shakes", "Puts the player a pixel above the floor.", || check(Jitters)),
    faulty("play-platformer-long-frame", "passes-through-solid", "Takes a long frame in one step.", || {
        check(LagInOneStep)
    }),
    faulty("play-platformer-bottomless", "leaves-level", "Lets the player fall for ever.", || {
        check(Bottomless)
    }),
    faulty("play-far-dash", "passes-through-solid", "Takes a dash in one step, past a thin wall.", || {
        check(DashInOneStep)
    }),
    faulty(
        "play-far-shaft",
        "passes-through-solid",
        "Takes a long fall in one step, past a thin floor.",
        || check(FallInOneStep),
    ),
    faulty(
        "play-far-platform",
        "falls-through-platform",
        "Holds only feet that end near a platform's top.",
        || check(ThinBand),
    ),
    faulty("play-far-snap", "thrown", "Puts the player on a platform that its head meets.", || {
        check(SnapsUp)
    }),
    faulty("play-far-crouch", "ends-in-solid", "Stands up under a low roof.", || check(StandsUp)),
    faulty("play-far-lift", "ends-in-solid", "Has a lift that rises through its rider.", || {
        check(LiftLeavesRider)
    }),
    faulty("play-far-crush", "ends-in-solid", "Has a lift that pushes its rider into the roof.", || {
        check(LiftIntoRoof)
    }),
    faulty("play-far-coins", "pickup-missed", "Tests only the player's centre against coins.", || {
        check(CoinsByCentre)
    }),
    faulty("play-far-index", "crash", "Has a table of rows that ends above the bottom of the shaft.", || {
        check(ShortTable)
    }),
    faulty("play-far-hover", "shakes", "Puts the player a pixel above a platform.", || {
        check(JittersOnPlatforms)
    }),
];
