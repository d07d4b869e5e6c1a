//! Makes walks: constructed ones, every neighbourhood of a body, and the probes of the conventions.

use super::levels;
use super::maps::Room;
use super::player::{Player, Start};
use super::scale::Scale;
use super::walk::Walk;
use crate::exact::{AXES, Num};
use crate::generate::{Exhaustive, Random, digits};
use crate::oracle::tiles::slopes::highest_ground;
use crate::setup::{Capability, Setup};
use crate::shape::{Bounds, Tile, TileMap};

const DIRECTIONS: [[i64; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub(super) fn generate(setup: &Setup, random: &mut Random) -> Walk {
    if !setup.levels.is_empty()
        && random.one_in(2)
        && let Some(walk) = levels::walk(setup, random)
    {
        return walk;
    }
    let scale = Scale::pick(setup, random);
    if setup.can(Capability::Slopes) && random.one_in(4) {
        return over_hills(&Player::pick(scale, random, true), random);
    }
    if scale.fastest() >= scale.tile && random.one_in(64) {
        return super::edges::dashes(setup).swap_remove(random.index(4));
    }
    let player = Player::pick(scale, random, false);
    if setup.can(Capability::OpenEdges) && random.one_in(4) {
        return without_border(&player, among_tiles(&player, random, 2));
    }
    let walk = if random.one_in(10) { through_gap(&player, random) } else { among_tiles(&player, random, 6) };
    match random.below(96) {
        0 => far_out(&player, &walk, random).unwrap_or(walk),
        1..4 if scale.has_fractions() => creeping(&scale, walk),
        _ => walk,
    }
}

/// The first move of a walk, held for long at a 32nd of a pixel.
fn creeping(scale: &Scale<'_>, walk: Walk) -> Walk {
    let slow =
        |part: Num| if part.approx() == 0.0 { 0.0 } else { (scale.pixel / 32.0).copysign(part.approx()) };
    Walk { moves: vec![scale.vector(walk.moves[0].map(slow)); 48], ..walk }
}

fn without_border(player: &Player<'_>, walk: Walk) -> Walk {
    let (tile, size) = (walk.map.tile(), walk.map.size().map(|tiles| tiles - 2));
    let map = TileMap::from_fn(tile, size, |column, row| walk.map.get(column + 1, row + 1));
    Walk { map, a: player.scale.rect(walk.start().low.map(|at| at - tile), player.size), ..walk }
}

fn empty_room(player: &Player<'_>, random: &mut Random) -> Room {
    let tiles = player.tiles();
    Room::new(AXES.map(|axis| {
        let run_up = (player.fastest[axis] / player.scale.tile) as i64;
        tiles[axis] + run_up + 1 + random.below(5) as i64
    }))
}

/// A run at a tile. One in `border_every` is at the border.
fn among_tiles(player: &Player<'_>, random: &mut Random, border_every: u64) -> Walk {
    let mut room = empty_room(player, random);
    let has_platforms = player.scale.setup.can(Capability::OneWay) && random.one_in(2);
    let kinds: &[Tile] =
        if has_platforms { &[Tile::Solid, Tile::Platform, Tile::Platform] } else { &[Tile::Solid] };
    match random.below(6) {
        0 => room.set(room.pick_place(random), random.pick(kinds)),
        1 | 2 => room.scatter(random, kinds),
        3 => room.add_floor(random, kinds),
        _ => room.add_runs(random, kinds),
    }
    if has_platforms && random.one_in(3) {
        room.stack_platforms(random);
    }
    let (inside, map) = (room.size, room.into_map(player.scale.tile));
    let places = (0..inside[0] * inside[1]).map(|index| [index % inside[0], index / inside[0]]);
    let is_border =
        |place: [i64; 2]| AXES.into_iter().any(|axis| place[axis] == 0 || place[axis] == inside[axis] - 1);
    let at_border = random.one_in(border_every);
    let targets: Vec<[i64; 2]> = places
        .filter(|&place| is_border(place) == at_border && map.get(place[0], place[1]) != Tile::Empty)
        .collect();
    let is_in_room = |start: &Start| {
        AXES.into_iter().all(|axis| (0.0..(inside[axis] - 1) as f64 * map.tile()).contains(&start.low[axis]))
    };
    let mut starts = (0..if targets.is_empty() { 0 } else { 16 })
        .map(|_| player.aim(&map.square(random.pick(&targets)), random));
    let start = starts.find(|start| is_in_room(start) && player.fits(&map, start.low));
    let start = start.unwrap_or(Start { low: [map.tile() + player.scale.skin(); 2], heading: [0.0; 2] });
    player.walk(map, start.low, &player.moves(start.heading, random))
}

/// A wall across the room, with a gap that is as small as the body can pass.
fn through_gap(player: &Player<'_>, random: &mut Random) -> Walk {
    let (axis, tiles, tile, skin) = (random.index(2), player.tiles(), player.scale.tile, player.scale.skin());
    let (other, thickness, sign) = (1 - axis, 1 + random.below(2) as i64, random.sign());
    let on_axes = |along: i64, across: i64| if axis == 0 { [along, across] } else { [across, along] };
    let mut room = Room::new(on_axes(2 * tiles[axis] + thickness + 2, tiles[other] + 2));
    let (wall, gap) = (tiles[axis] + 2, 1 + random.below(3) as i64);
    room.fill(on_axes(wall, 1), on_axes(thickness, tiles[other] + 2), Tile::Solid);
    room.fill(on_axes(wall, gap), on_axes(thickness, tiles[other]), Tile::Empty);

    let (mut low, mut heading) = ([0.0; 2], [0.0; 2]);
    let run_up = player.scale.in_pixels(random.between(0.0, tile / 2.0)) + skin;
    low[axis] = if sign > 0.0 {
        wall as f64 * tile - player.size[axis] - run_up
    } else {
        (wall + thickness) as f64 * tile + run_up
    };
    low[other] = random
        .pick(&[gap as f64 * tile + skin, (gap + tiles[other]) as f64 * tile - player.size[other] - skin]);
    heading[axis] = sign * player.speed(axis, random).max(player.speed(axis, random));
    let mut moves = vec![heading; 3];
    // Inside the gap, the body is also pressed against one of its sides.
    heading[other] = random.whole(-1, 1) * player.speed(other, random);
    moves.extend(player.moves(heading, random).into_iter().take(8));
    player.walk(room.into_map(tile), low, &moves)
}

fn over_hills(player: &Player<'_>, random: &mut Random) -> Walk {
    let (scale, tiles, rows) = (player.scale, player.tiles(), 1 + random.below(3) as i64);
    let mut room = Room::new([tiles[0] + 3 + random.below(5) as i64, tiles[1] + rows + 3]);
    room.add_hills(random, rows);
    let map = room.into_map(scale.tile);
    let [width, height] = map.size().map(|tiles| tiles as f64 * scale.tile);
    let x = scale.tile
        + scale.skin()
        + scale.in_pixels(random.between(0.0, width - 2.0 * (scale.tile + scale.skin()) - player.size[0]));
    let column =
        Bounds::from_spans([[x - scale.skin(), x + player.size[0] + scale.skin()], [scale.tile, height]]);
    let ground = highest_ground(&map, &column, 0.0).unwrap_or(height);
    let above = scale.skin()
        + if random.one_in(3) { scale.in_pixels(random.between(0.0, 1.5 * scale.tile)) } else { 0.0 };
    player.walk(map, [x, ground - player.size[1] - above], &player.stroll(random))
}

/// The first moves of the walk at the far end of a long map, which costs some movers as much as fifty others.
fn far_out(player: &Player<'_>, walk: &Walk, random: &mut Random) -> Option<Walk> {
    let (axis, tile) = (random.index(2), walk.map.tile());
    let (mut size, mut low, mut shift) = (walk.map.size(), walk.start().low, [0; 2]);
    shift[axis] = random.pick(&[126, 254, 300]);
    size[axis] += shift[axis] as usize;
    low[axis] += shift[axis] as f64 * tile;
    let map = TileMap::from_fn(tile, size, |column, row| match [column - shift[0], row - shift[1]] {
        [column, row] if column >= 0 && row >= 0 => walk.map.get(column, row),
        _ => Tile::Solid,
    });
    let is_in_domain = size[axis] as f64 * tile <= player.scale.setup.range[1];
    let moves = walk.moves.iter().copied().take(4).collect();
    is_in_domain.then(|| Walk { map, a: player.scale.rect(low, player.size), moves, origin: None })
}

/// A body in the least block of tiles that holds it, with the sides and corners around that solid by these bits.
fn in_neighbourhood(setup: &Setup, solid: usize, direction: [i64; 2], turn: u64) -> Walk {
    let (scale, mut random) = (Scale::usual(setup), Random::new(0, turn));
    let player = Player::pick(scale, &mut random, false);
    let tiles = player.tiles();
    let mut room = Room::new(tiles.map(|tiles| tiles + 2));
    for (bit, side) in DIRECTIONS.into_iter().enumerate() {
        let first = AXES.map(|axis| [1, 2, 2 + tiles[axis]][(side[axis] + 1) as usize]);
        let block = AXES.map(|axis| if side[axis] == 0 { tiles[axis] } else { 1 });
        room.fill(first, block, if solid >> bit & 1 == 1 { Tile::Solid } else { Tile::Empty });
    }
    let low = AXES.map(|axis| {
        let free = tiles[axis] as f64 * scale.tile - player.size[axis] - 2.0 * scale.skin();
        let gap = if random.one_in(2) { 0.0 } else { scale.in_pixels(random.between(0.0, free)).min(free) };
        2.0 * scale.tile
            + scale.skin()
            + if direction[axis] > 0 || (direction[axis] == 0 && random.one_in(2)) { free - gap } else { gap }
    });
    let by = AXES.map(|axis| direction[axis] as f64 * player.speed(axis, &mut random));
    player.walk(room.into_map(scale.tile), low, &[by; 3])
}

pub(super) fn neighbourhoods(setup: &Setup) -> Exhaustive<Walk> {
    let setup = setup.clone();
    let case = move |index| {
        let [direction, solid] = digits(index, [8, 256]);
        in_neighbourhood(&setup, solid, DIRECTIONS[direction], index)
    };
    Exhaustive {
        count: 8 * 256,
        what: "neighbourhoods of a body, each in 8 directions",
        proves: None,
        case: Box::new(case),
    }
}

/// Runs straight at each side of a tight room, and of a wider one, where a body as large as a tile has a gap too.
pub(super) fn straight_probes(setup: &Setup) -> Vec<Walk> {
    let probe = |turn: u64| {
        let [direction, room, _] = digits(turn, [4, 2, 6]);
        in_neighbourhood(setup, [0xff, 0][room], DIRECTIONS[direction], turn)
    };
    (0..48).map(probe).collect()
}

/// Stands still on a floor or over it, comes down on it, and leaves it.
pub(super) fn ground_probes(setup: &Setup) -> Vec<Walk> {
    let with_pause = |mut walk: Walk| {
        let still = Scale::usual(setup).vector([0.0; 2]);
        walk.moves = vec![still, walk.moves[0], walk.moves[0], still];
        walk
    };
    (0..16).map(|turn| with_pause(in_neighbourhood(setup, 0b10, DIRECTIONS[1], turn))).collect()
}

/// Runs at a slant into lone corners and along single sides.
pub(super) fn slanted_probes(setup: &Setup) -> Vec<Walk> {
    let probe = |turn: u64| {
        let [direction, target, _] = digits(turn, [4, 4, 6]);
        let solid = if target == 0 { 1 << direction } else { 0x10 << direction };
        in_neighbourhood(setup, solid, DIRECTIONS[4 + direction], turn)
    };
    (0..96).map(probe).collect()
}
