//! Puts boxes, points and rays on, beside and between the lines of a map.

use super::super::scale::Scale;
use super::{MapCase, Probe};
use crate::exact::AXES;
use crate::generate::{Exhaustive, Random, digits};
use crate::setup::Setup;
use crate::shape::{Tile, TileMap};

/// The most tiles that a ray crosses on one axis: a screen's width. Sound code may stop a longer walk.
pub(super) const LONGEST_RAY: i64 = 50;
/// Just short of where an index or a row of bits runs out, and beyond.
const FAR_TILES: [i64; 5] = [30, 62, 126, 254, 300];

/// The probe of the suite that runs, between two points.
fn between(scale: &Scale<'_>, from: [f64; 2], to: [f64; 2]) -> Probe {
    let (setup, terms) = (scale.setup, &scale.setup.terms);
    let by = AXES.map(|axis| to[axis] - from[axis]);
    match terms.suite.query {
        "overlap" => {
            let size = by.map(|side| side.abs().max(terms.min_size).min(terms.max_size));
            let unlike = |body: &[f64; 2]| (body[0] - size[0]).abs() + (body[1] - size[1]).abs();
            let size =
                terms.bodies.iter().copied().min_by(|a, b| unlike(a).total_cmp(&unlike(b))).unwrap_or(size);
            Probe::Rect(scale.rect(AXES.map(|axis| from[axis].min(to[axis])), size))
        }
        "point" => Probe::Point(setup.vector(from)),
        _ => {
            let by = by.map(|part| part.clamp(-terms.max_move, terms.max_move));
            Probe::Ray { from: setup.vector(from), by: setup.vector(by) }
        }
    }
}

pub(super) fn generate(setup: &Setup, random: &mut Random) -> MapCase {
    let scale = Scale::pick(setup, random);
    let (mut size, mut first) = ([(); 2].map(|()| 1 + random.index(7)), [0; 2]);
    let (is_ray, far_axis) = (setup.terms.suite.query == "ray", random.index(2));
    let is_far = random.one_in(16);
    let is_long = is_far && is_ray && random.one_in(2);
    let is_diagonal = is_long && random.one_in(2);
    for axis in AXES.into_iter().filter(|&axis| is_far && (axis == far_axis || is_diagonal)) {
        let shortest = if is_diagonal { LONGEST_RAY / 2 } else { 8 };
        first[axis] =
            if is_long { random.whole(shortest, LONGEST_RAY - 10) as i64 } else { random.pick(&FAR_TILES) };
        size[axis] += first[axis] as usize;
    }
    // With tiles near the origin too, an index that wraps finds one that is not there.
    let (sparseness, filled) =
        (random.pick(&[2, 3, 6, 16]), if is_long || random.one_in(2) { first } else { [0; 2] });
    let mut is_solid = |column, row| column >= filled[0] && row >= filled[1] && random.one_in(sparseness);
    let map =
        TileMap::from_fn(
            scale.tile,
            size,
            |column, row| if is_solid(column, row) { Tile::Solid } else { Tile::Empty },
        );

    let (grain, outside) = (scale.pick_grain(random), i64::from(random.one_in(2)));
    let mut point = || {
        AXES.map(|axis| {
            let line = random.whole(first[axis] - outside, size[axis] as i64 - 1 + 2 * outside) * scale.tile;
            line + match random.below(8) {
                0 | 1 => 0.0,
                2 => random.sign() * grain,
                3 => scale.in_pixels(scale.tile / 2.0),
                _ => (random.between(0.0, scale.tile) / grain).floor() * grain,
            }
        })
    };
    let (mut from, mut to) = (point(), point());
    let axis = random.index(2);
    match random.below(8) {
        _ if is_long => from = AXES.map(|axis| from[axis] - first[axis] as f64 * scale.tile),
        0 | 1 if is_ray => to[axis] = from[axis],
        2 if is_ray => to[axis] = from[axis] + random.sign() * (to[1 - axis] - from[1 - axis]),
        // Goes on through a point that may be a corner.
        3 if is_ray => to = AXES.map(|axis| 2.0 * to[axis] - from[axis]),
        0..5 if !is_ray => {
            let size = scale.pick_body(random, false);
            to = AXES.map(|axis| from[axis] + random.sign() * size[axis]);
        }
        _ => {}
    }
    MapCase { map, probe: between(&scale, from, to) }
}

/// Every map of two by two tiles, with every probe between points half a tile apart.
pub(super) fn small_maps(setup: &Setup) -> Exhaustive<MapCase> {
    let is_ray = setup.terms.suite.query == "ray";
    let (halves, ends): (&[f64], u64) = match setup.terms.suite.query {
        "point" => (&[-2.0, -1.0, 0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 1),
        _ if is_ray => (&[-1.0, 1.0, 2.0, 4.0], 3),
        _ => (&[-1.0, 0.0, 1.0, 2.0, 3.0, 4.0], 3),
    };
    let (setup, starts) = (setup.clone(), halves.len() as u64);
    let bases = [16, starts, starts, ends + u64::from(is_ray), ends + u64::from(is_ray)];
    let case = move |index| {
        let ([solid, x, y, right, down], scale) = (digits(index, bases), Scale::usual(&setup));
        let tile_at =
            |column, row| if solid >> (2 * row + column) & 1 == 1 { Tile::Solid } else { Tile::Empty };
        let length = |halves: f64| scale.in_pixels(halves * scale.tile / 2.0);
        let by = if is_ray {
            [[-3.0, 0.0, 1.0, 3.0][right], [-3.0, -1.0, 2.0, 3.0][down]]
        } else {
            [right, down].map(|side| side as f64 + 1.0)
        };
        let from = [halves[x], halves[y]].map(length);
        let probe = between(&scale, from, AXES.map(|axis| from[axis] + length(by[axis])));
        MapCase { map: TileMap::from_fn(scale.tile, [2, 2], tile_at), probe }
    };
    Exhaustive {
        count: bases.iter().product(),
        what: "placings at half tiles in maps of 2 by 2",
        proves: None,
        case: Box::new(case),
    }
}
