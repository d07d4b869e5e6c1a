//! Walks in the user's own levels. Only the part around a walk is sent, so a level's size costs nothing.

use super::player::Player;
use super::scale::Scale;
use super::walk::{Origin, Walk};
use crate::exact::AXES;
use crate::generate::Random;
use crate::setup::{Capability, Setup};
use crate::shape::tiles::Level;
use crate::shape::{Bounds, Tile, TileMap};
use crate::text::{number, printable};

/// A walk ends before its moves could take it this many tiles from its start.
const REACH: f64 = 8.0;
/// How many tiles are looked at in search of an edge.
const SEARCH: i64 = 256;
/// How many of the levels that are left out are named.
const MOST_NAMED: usize = 8;
const MEND: &str = "if some tiles are not solid, say so with --map-tiles, as in empty=water";

/// A level as a subject gets it: closed all round, and without the tiles that it does not know.
fn tile_at(setup: &Setup, map: &TileMap, [column, row]: [i64; 2]) -> Tile {
    match map.get(column, row) {
        _ if !(0..map.columns() as i64).contains(&column) || !(0..map.rows() as i64).contains(&row) => {
            Tile::Solid
        }
        Tile::Platform if !setup.can(Capability::OneWay) => Tile::Empty,
        Tile::Rising | Tile::Falling if !setup.can(Capability::Slopes) => Tile::Solid,
        tile => tile,
    }
}

/// A tile that lies next to an empty one, found by going straight on from any place.
fn pick_edge(setup: &Setup, map: &TileMap, random: &mut Random) -> Option<[i64; 2]> {
    let from = map.size().map(|tiles| random.index(tiles) as i64);
    let [right, down] = random.pick(&[[0, 1], [0, 1], [0, -1], [1, 0], [-1, 0]]);
    let at = |steps: i64| [from[0] + steps * right, from[1] + steps * down];
    let starts_empty = tile_at(setup, map, from) == Tile::Empty;
    let change =
        (1..SEARCH).find(|&steps| (tile_at(setup, map, at(steps)) == Tile::Empty) != starts_empty)?;
    Some(at(if starts_empty { change } else { change - 1 }))
}

/// The tiles of a level from `first` to `last`, with a solid border around them.
fn cut(setup: &Setup, map: &TileMap, tile: f64, first: [i64; 2], last: [i64; 2]) -> TileMap {
    let size = AXES.map(|axis| last[axis] - first[axis] + 3);
    TileMap::from_fn(tile, size.map(|tiles| tiles as usize), |column, row| {
        let is_border = column == 0 || row == 0 || column == size[0] - 1 || row == size[1] - 1;
        if is_border { Tile::Solid } else { tile_at(setup, map, [first[0] + column - 1, first[1] + row - 1]) }
    })
}

pub(super) fn walk(setup: &Setup, random: &mut Random) -> Option<Walk> {
    let level = &setup.levels[random.index(setup.levels.len())];
    (0..32).find_map(|_| walk_in(setup, level, random))
}

fn walk_in(setup: &Setup, level: &Level, random: &mut Random) -> Option<Walk> {
    let (map, scale) = (&level.map, Scale::declared_or(setup, level.map.tile()));
    let target = pick_edge(setup, map, random)?;
    let on_slopes =
        setup.can(Capability::Slopes) && (map.get(target[0], target[1]).is_slope() || random.one_in(2));
    let player = Player::pick(scale, random, on_slopes);
    // Positions are counted from the target, so that they stay small.
    let start = player.aim(&Bounds::new([0.0; 2], [scale.tile; 2]), random);
    let body = Bounds::new(start.low, player.size).grown(scale.skin());
    let tiles_of = |bounds: &Bounds| {
        let first = AXES.map(|axis| target[axis] + (bounds.low[axis] / scale.tile).floor() as i64);
        (first, AXES.map(|axis| target[axis] + (bounds.high[axis] / scale.tile).ceil() as i64 - 1))
    };
    let (first, last) = tiles_of(&body);
    let is_free =
        |column: i64| (first[1]..=last[1]).all(|row| tile_at(setup, map, [column, row]) != Tile::Solid);
    if !(first[0]..=last[0]).all(is_free) {
        return None;
    }

    let mut moves = if on_slopes && random.one_in(2) {
        player.stroll(random)
    } else {
        player.moves(start.heading, random)
    };
    // Wherever it is stopped, a body gets no further than the sum of its moves in one direction.
    let (mut reach, mut kept) = (body, 0);
    while kept < moves.len()
        && (kept == 0 || body.grown(REACH * scale.tile).union(&reach) == body.grown(REACH * scale.tile))
    {
        reach = reach.union(&reach.moved(moves[kept]));
        if setup.can(Capability::Slopes) {
            let climb = moves[kept][0].abs();
            (reach.low[1], reach.high[1]) = (reach.low[1] - climb, reach.high[1] + climb);
        }
        kept += 1;
    }
    moves.truncate(kept);

    let (first, last) = tiles_of(&reach.grown(scale.tile));
    let (first, last) =
        (first.map(|at| at.max(0)), AXES.map(|axis| last[axis].min(map.size()[axis] as i64 - 1)));
    let low = AXES.map(|axis| start.low[axis] + (target[axis] - first[axis] + 1) as f64 * scale.tile);
    let origin = Origin {
        level: printable(&level.name).into(),
        first: AXES.map(|axis| level.first[axis] + first[axis] - 1),
    };
    Some(Walk { origin: Some(origin), ..player.walk(cut(setup, map, scale.tile, first, last), low, &moves) })
}

/// Why the levels cannot be walked, if they cannot. One without room is only left out, unless its file has no other.
pub(super) fn refusal(setup: &Setup) -> Option<String> {
    let unfit = |level: &Level| {
        let reason = Scale::declared_or(setup, level.map.tile()).refusal()?;
        Some(format!("{}: {reason}", printable(&level.name)))
    };
    let mut files = setup.levels.chunk_by(|a, b| a.file() == b.file());
    setup.levels.iter().find_map(unfit).or_else(|| {
        let file = files.find(|file| file.iter().all(|level| lack_of_room(setup, level).is_some()))?;
        Some(format!("{}; {MEND}", lack_of_room(setup, &file[0])?))
    })
}

/// A note on the levels in which a body cannot be walked, if there are any.
pub(super) fn left_out(setup: &Setup) -> Option<String> {
    let mut all: Vec<String> = setup.levels.iter().filter_map(|level| lack_of_room(setup, level)).collect();
    let more = all.split_off(all.len().min(MOST_NAMED)).len();
    all.extend((more > 0).then(|| format!("and {more} more")));
    (!all.is_empty()).then(|| format!("{}; {MEND}", all.join("; ")))
}

fn lack_of_room(setup: &Setup, level: &Level) -> Option<String> {
    let scale = Scale::declared_or(setup, level.map.tile());
    let smallest = [scale.body(0, [0.0; 2])];
    let bodies = if setup.terms.bodies.is_empty() { &smallest[..] } else { &setup.terms.bodies };
    let needs = |body: &[f64; 2]| body.map(|side| ((side + 2.0 * scale.skin()) / scale.tile).ceil() as usize);
    let [width, height] = bodies.iter().find(|body| !has_room(setup, &level.map, needs(body)))?.map(number);
    let (name, tile) = (printable(&level.name), number(scale.tile));
    Some(format!("{name}: a body of {width} by {height} fits nowhere among its tiles of {tile}"))
}

/// Whether a block of this many columns and rows is free anywhere.
fn has_room(setup: &Setup, map: &TileMap, [columns, rows]: [usize; 2]) -> bool {
    let mut free_above = vec![0; map.columns()];
    (0..map.rows()).any(|row| {
        let mut run = 0;
        free_above.iter_mut().enumerate().any(|(column, free)| {
            *free =
                if tile_at(setup, map, [column as i64, row as i64]) == Tile::Solid { 0 } else { *free + 1 };
            run = if *free >= rows { run + 1 } else { 0 };
            run >= columns
        })
    })
}
