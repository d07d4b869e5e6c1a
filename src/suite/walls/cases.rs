//! Tile maps, floors, corners, gaps and rows of walls. Their edges lie on a grid, so flush is exactly flush.

use super::WallsCase;
use crate::contract::Response;
use crate::exact::power_of_two_at_most;
use crate::generate::extremes::stretch;
use crate::generate::frame::Frame;
use crate::generate::{Exhaustive, Random, digits};
use crate::setup::Setup;
use crate::shape::Bounds;

fn on_lattice(setup: &Setup, a: Bounds, d: [f64; 2], walls: impl IntoIterator<Item = Bounds>) -> WallsCase {
    let rect = |it| setup.rect(&setup.lattice.place(it));
    WallsCase {
        a: rect(a),
        da: setup.vector(d.map(|part| part * setup.lattice.step)),
        walls: walls.into_iter().map(rect).collect(),
    }
}

/// Diagonal moves at one wall, in all four directions. Each response ends somewhere else in some of them.
pub(super) fn probes(setup: &Setup) -> Vec<WallsCase> {
    let pace = setup.lattice.pace;
    // Where the domain has no room for a longer move, the box starts against the wall.
    let (gap, length) =
        if 4.0 * pace * setup.lattice.step <= setup.terms.max_move { (2.0, 4.0) } else { (0.0, 1.0) };
    let ahead = [1.0 + gap * pace, 2.0 + (gap + 1.0) * pace];
    let (long, short) = ([-pace, 1.0 + 5.0 * pace], [-1.0 - pace, pace]);
    let walls = [[ahead, long], [long, ahead], [ahead, short], [short, ahead]];
    let probe = |index| {
        let [flip_x, flip_y, wall] = digits(index, [2, 2, 4]);
        let flip = |span: [f64; 2], flipped: usize| if flipped == 1 { [-span[1], -span[0]] } else { span };
        let turned = |[x, y]: [[f64; 2]; 2]| Bounds::from_spans([flip(x, flip_x), flip(y, flip_y)]);
        let d = [flip_x, flip_y].map(|flipped| pace * length * (1.0 - 2.0 * flipped as f64));
        on_lattice(setup, turned([[0.0, 1.0]; 2]), d, [turned(walls[wall])])
    };
    (0..16).map(probe).collect()
}

/// For each side, two straight runs at a wall, each with the room that it has.
pub(super) fn head_on(setup: &Setup) -> Vec<(WallsCase, f64)> {
    let pace = setup.lattice.pace;
    let run = |index| {
        let [far, axis, back] = digits(index, [2, 2, 2]);
        let (room, sign, mut way) = (pace * (1.0 + far as f64), 1.0 - 2.0 * back as f64, [0.0; 2]);
        way[axis] = sign;
        let a = Bounds::new([0.0; 2], [4.0; 2]);
        let wall = a.moved(way.map(|part| part * (4.0 + room)));
        (on_lattice(setup, a, way.map(|part| part * 4.0 * pace), [wall]), room * setup.lattice.step)
    };
    (0..8).map(run).collect()
}

/// Every set of the eight tiles about a box, with the box filling its tile or in one of its corners.
pub(super) fn neighbourhoods(setup: &Setup) -> Exhaustive<WallsCase> {
    const BASES: [u64; 3] = [256, 8, 4];
    const AROUND: [[f64; 2]; 8] = [
        [1.0, 0.0],
        [1.0, 1.0],
        [0.0, 1.0],
        [-1.0, 1.0],
        [-1.0, 0.0],
        [-1.0, -1.0],
        [0.0, -1.0],
        [1.0, -1.0],
    ];
    let setup = setup.clone();
    let case = move |index| {
        let [solid, direction, placing] = digits(index, BASES);
        let tiles = AROUND.iter().enumerate().filter(|(bit, _)| solid >> bit & 1 == 1);
        let mut walls: Vec<Bounds> =
            tiles.map(|(_, at)| Bounds::new(at.map(|part| 2.0 * part), [2.0; 2])).collect();
        if placing % 2 == 1 {
            walls.reverse();
        }
        let a = [Bounds::new([0.0; 2], [2.0; 2]), Bounds::new([0.0; 2], [1.0; 2])][placing / 2];
        on_lattice(&setup, a, AROUND[direction].map(|part| 2.0 * setup.lattice.pace * part), walls)
    };
    let what = "moves among the eight tiles about a box";
    Exhaustive { count: BASES.iter().product(), what, proves: None, case: Box::new(case) }
}

/// The least move beside a usual one, and the least step between two faces beside a move. Sound code may have a
/// guard that is far smaller.
const FAINTEST: f64 = 1e-5;

/// The box, its move and the walls.
type Layout = (Bounds, [f64; 2], Vec<Bounds>);

pub(super) fn generate(setup: &Setup, random: &mut Random) -> WallsCase {
    let mut frame = Frame::moving(setup, random);
    frame.make_exact(frame.scale * 256.0);
    let tile = frame.fit(if random.one_in(2) { power_of_two_at_most(frame.scale) } else { frame.scale });
    let (a, mut d, mut walls) = match random.below(4) {
        0 => floor(&frame, random, tile),
        1 => row_of_walls(&frame, random),
        _ => tile_map(&frame, random, tile),
    };
    if setup.quantum == 0.0 && random.one_in(16) {
        let length = setup.lattice.step * random.any_scale(FAINTEST, 0.01);
        d = d.map(|part| if part == 0.0 { part } else { length.copysign(part) * random.between(0.5, 1.0) });
    }
    if random.one_in(2) {
        d = d.map(|part| if part == 0.0 { part } else { power_of_two_at_most(part.abs()).copysign(part) });
    }
    let in_turn = matches!(setup.terms.response, Response::XThenY | Response::YThenX);
    if d[0] * d[1] != 0.0 && ((setup.is_integer() && !in_turn) || random.one_in(6)) {
        d[1] = d[0].copysign(d[1]);
    }
    let starts_in =
        |wall: &Bounds| (0..2).all(|axis| wall.low[axis] < a.high[axis] && a.low[axis] < wall.high[axis]);
    walls.retain(|wall| !starts_in(wall));
    match random.below(3) {
        0 => walls.reverse(),
        1 => random.shuffle(&mut walls),
        _ => {}
    }
    walls.truncate(usize::try_from(setup.terms.max_bodies).unwrap_or(usize::MAX));
    let walls = walls.into_iter().map(|wall| frame.rect(wall)).collect();
    let mut case = WallsCase { a: frame.rect(a), da: frame.vector(d), walls };
    stretch(setup, random, &mut case);
    case
}

fn travel(frame: &Frame<'_>, random: &mut Random, usual: f64) -> f64 {
    let length = match random.below(12) {
        0 | 1 => 0.0,
        2 => usual * random.any_scale(FAINTEST, 0.125),
        _ => usual * random.any_scale(0.125, 8.0),
    };
    frame.snap(length.min(frame.setup.terms.max_move))
}

/// A box on or over a floor of tiles, which may have a gap exactly as wide as the box and a wall at its end.
fn floor(frame: &Frame<'_>, random: &mut Random, tile: f64) -> Layout {
    let size = if random.one_in(2) {
        [tile; 2]
    } else {
        [frame.fit(tile * random.between(0.2, 3.0)), frame.size(random)]
    };
    let count = if random.one_in(16) { 80 } else { 2 + random.below(8) };
    let gap_at = if random.one_in(3) { 1 + random.below(3) } else { count };
    let start_of = |index: u64| (index as f64 - 1.0) * tile + if index >= gap_at { size[0] } else { 0.0 };
    let mut walls: Vec<Bounds> =
        (0..count).map(|index| Bounds::new([start_of(index), -tile], [tile; 2])).collect();
    if random.one_in(2) {
        let foot = start_of(random.below(count) + 1);
        walls.extend((0..3).map(|level| Bounds::new([foot, f64::from(level) * tile], [tile; 2])));
    }
    let anywhere = frame.snap(random.between(-tile, 2.0 * tile));
    let x = random.pick(&[0.0, -size[0], tile - size[0], start_of(gap_at) - size[0], anywhere]);
    let height = if random.one_in(3) { frame.snap(tile * random.between(0.0, 2.0)) } else { 0.0 };
    let d = [
        travel(frame, random, tile * count as f64 / 4.0),
        random.pick(&[-1.0, -1.0, -1.0, 1.0]) * travel(frame, random, tile),
    ];
    (Bounds::new([x, height], size), d, walls)
}

/// Walls of any thickness, one behind another and to the sides, before a box that may be very fast.
fn row_of_walls(frame: &Frame<'_>, random: &mut Random) -> Layout {
    let size = [frame.size(random), frame.size(random)];
    let reach = frame.snap(frame.scale * random.any_scale(1.0, 200.0));
    let d = [
        reach.min(frame.snap(frame.setup.terms.max_move)),
        random.sign() * travel(frame, random, reach / 8.0),
    ];
    let wall = |random: &mut Random| {
        let t = random.between(0.0, 1.2);
        let thin = frame.fit(random.any_scale(frame.sizes[0], frame.scale));
        let long = frame.fit(reach * random.any_scale(0.03, 2.0));
        let [x, y] = [frame.snap(t * d[0]), frame.snap(t * d[1])];
        match random.below(4) {
            0 => Bounds::new(
                [x - frame.snap(long / 2.0), if d[1] < 0.0 { y - size[1] - thin } else { y }],
                [long, thin],
            ),
            1 => Bounds::new([x, y + frame.snap(frame.near_zero(random, size[1]))], [thin, long]),
            _ => Bounds::new([x, y - frame.snap(long * random.between(0.0, 1.0))], [thin, long]),
        }
    };
    let mut walls: Vec<Bounds> = (0..1 + random.below(5)).map(|_| wall(random)).collect();
    if random.one_in(2) {
        let original = random.pick(&walls);
        walls.push(lookalike(frame, random, original, reach));
    }
    (Bounds::new(size.map(|part| -part), size), d, walls)
}

/// A wall that is easily taken for another: the same, a hair behind it, or larger about its corner or its centre.
fn lookalike(frame: &Frame<'_>, random: &mut Random, wall: Bounds, reach: f64) -> Bounds {
    let more = frame.snap(reach * random.any_scale(0.01, 0.5));
    match random.below(8) {
        0 => wall,
        1 => Bounds { high: wall.high.map(|edge| edge + more), ..wall },
        2 => Bounds { low: wall.low.map(|edge| edge - more), ..wall },
        3 => wall.grown(more),
        _ => wall.moved([(reach * random.any_scale(FAINTEST, 0.01)).max(frame.setup.quantum), 0.0]),
    }
}

/// Random solid tiles about a box that stands against the grid or anywhere.
fn tile_map(frame: &Frame<'_>, random: &mut Random, tile: f64) -> Layout {
    let span = |random: &mut Random| {
        let size = if random.one_in(2) { tile } else { frame.fit(tile * random.between(0.2, 1.8)) };
        let anywhere = frame.snap(random.between(0.0, tile));
        let low = random.pick(&[0.0, tile - size, anywhere]);
        [low, low + size]
    };
    let a = Bounds::from_spans([span(random), span(random)]);
    let sparseness = 2 + random.below(4);
    let cells = (0..25).map(|index| digits(index, [5, 5]).map(|digit| (digit as f64 - 1.0) * tile));
    let walls = cells.filter(|_| random.one_in(sparseness)).map(|low| Bounds::new(low, [tile; 2])).collect();
    (a, [travel(frame, random, tile), travel(frame, random, tile)], walls)
}
