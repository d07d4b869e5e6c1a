//! A second oracle for tile maps, which looks at one pixel at a time and uses whole numbers alone.

use super::mover::Mover;
use super::ray::first_at_depth;
use super::slopes::highest_ground;
use crate::contract::Response;
use crate::generate::Random;
use crate::oracle::path::Obstacles;
use crate::oracle::solids::Solids;
use crate::shape::{Bounds, Tile, TileMap};

fn in_solid(map: &TileMap, body: &Bounds, slack: f64) -> bool {
    Solids::Map(map).hold(body, slack)
}

fn has_free_path(map: &TileMap, from: &Bounds, by: [f64; 2], slack: f64) -> bool {
    Obstacles::solids(Solids::Map(map), from, by, slack).allow_path(by)
}

const TILE: i64 = 4;
const CASES: u64 = 20_000;

fn draw_map(random: &mut Random<'_>, tiles: &[Tile]) -> TileMap {
    TileMap::from_fn(TILE as f64, [4, 4], |_, _| random.pick(tiles))
}

fn draw_pair(random: &mut Random<'_>, low: i64, high: i64) -> [i64; 2] {
    [(); 2].map(|()| random.whole(low, high) as i64)
}

fn floats(pair: [i64; 2]) -> [f64; 2] {
    pair.map(|part| part as f64)
}

/// Whether a pixel of the body is solid, those in a rim of this width aside.
fn has_solid_pixel(map: &TileMap, [x, y]: [i64; 2], [w, h]: [i64; 2], rim: i64) -> bool {
    let is_solid = |x: i64, y: i64| map.is_solid(x.div_euclid(TILE), y.div_euclid(TILE));
    (x + rim..x + w - rim).any(|x| (y + rim..y + h - rim).any(|y| is_solid(x, y)))
}

fn assert_both_answers_are_common(yes: u64, of: u64) {
    assert!(of / 10 < yes && yes < of - of / 10, "{yes} of {of}");
}

#[test]
fn a_body_is_in_a_solid_if_one_of_its_pixels_is() {
    let mut inside = 0;
    for index in 0..CASES {
        let random = &mut Random::new(1, index);
        let map = draw_map(random, &[Tile::Solid, Tile::Empty, Tile::Platform, Tile::Rising]);
        let (at, size, rim) = (draw_pair(random, -4, 16), draw_pair(random, 3, 9), random.pick(&[0, 1]));
        let want = has_solid_pixel(&map, at, size, rim);
        let got = in_solid(&map, &Bounds::new(floats(at), floats(size)), rim as f64);
        assert_eq!(got, want, "{:?} {at:?} {size:?} {rim}", map.lines());
        inside += u64::from(want);
    }
    assert_both_answers_are_common(inside, CASES);
}

#[test]
fn a_path_is_free_if_steps_of_one_pixel_make_it() {
    let (mut free, mut asked) = (0, 0);
    for index in 0..CASES {
        let random = &mut Random::new(2, index);
        let map = draw_map(random, &[Tile::Solid, Tile::Empty, Tile::Empty, Tile::Platform]);
        let (at, size, by) = (draw_pair(random, 0, 12), draw_pair(random, 3, 5), draw_pair(random, -12, 12));
        let rim = random.pick(&[0, 1]);
        if has_solid_pixel(&map, at, size, rim) {
            continue;
        }
        let mut reached = [[false; 13]; 13];
        let [across, down] = by.map(|part| part.unsigned_abs() as usize);
        for (x, y) in (0..=across).flat_map(|x| (0..=down).map(move |y| (x, y))) {
            let place = [at[0] + x as i64 * by[0].signum(), at[1] + y as i64 * by[1].signum()];
            let is_near = (x, y) == (0, 0) || (x > 0 && reached[x - 1][y]) || (y > 0 && reached[x][y - 1]);
            reached[x][y] = is_near && !has_solid_pixel(&map, place, size, rim);
        }
        let got = has_free_path(&map, &Bounds::new(floats(at), floats(size)), floats(by), rim as f64);
        assert_eq!(got, reached[across][down], "{:?} {at:?} {size:?} {by:?} {rim}", map.lines());
        (free, asked) = (free + u64::from(got), asked + 1);
    }
    assert_both_answers_are_common(free, asked);
}

#[test]
fn a_ray_is_at_a_depth_when_the_first_of_its_points_is() {
    let mut hits = 0;
    for index in 0..CASES {
        let random = &mut Random::new(3, index);
        let map = draw_map(random, &[Tile::Solid, Tile::Empty]);
        let (from, by) = (draw_pair(random, -4, 20), draw_pair(random, -9, 9));
        let depth: i64 = random.pick(&[-1, 0, 1]);
        // The ray meets the line between two pixels only at a whole number of these parts.
        let parts = by[0].abs().max(1) * by[1].abs().max(1);
        let is_at_depth = |&part: &i64| {
            let [columns, rows] = [0, 1].map(|axis| {
                let (at, rim) = (from[axis] * parts + by[axis] * part, i64::from(depth > 0));
                let [low, high] = [at - depth.abs() * parts - 1 + rim, at + depth.abs() * parts - rim];
                low.div_euclid(TILE * parts)..=high.div_euclid(TILE * parts)
            });
            let mut around = columns.flat_map(|x| rows.clone().map(move |y| (x, y)));
            let is_solid = |(x, y)| map.is_solid(x, y);
            if depth > 0 { around.all(is_solid) } else { around.any(is_solid) }
        };
        let want = (0..=parts).find(is_at_depth).map(|part| part as f64 / parts as f64);
        let got = first_at_depth(&map, floats(from), floats(by), depth as f64);
        assert_eq!(got, want, "{:?} {from:?} {by:?} {depth}", map.lines());
        hits += u64::from(got.is_some());
    }
    assert_both_answers_are_common(hits, CASES);
}

#[test]
fn the_highest_ground_is_that_of_the_highest_column_of_pixels() {
    let mut found = 0;
    for index in 0..CASES {
        let random = &mut Random::new(4, index);
        let map = draw_map(random, &[Tile::Solid, Tile::Rising, Tile::Falling, Tile::Platform, Tile::Empty]);
        let ([x, y], [w, h]) = (draw_pair(random, -4, 16), draw_pair(random, 1, 6));
        let top = |x: i64, row: i64| match map.get(x.div_euclid(TILE), row) {
            Tile::Solid => Some(row * TILE),
            Tile::Rising => Some(row * TILE + TILE - 1 - x.rem_euclid(TILE)),
            Tile::Falling => Some(row * TILE + x.rem_euclid(TILE)),
            _ => None,
        };
        let tops = (x..x + w).flat_map(|x| (y.div_euclid(TILE)..4).filter_map(move |row| top(x, row)));
        let want = tops.filter(|&top| top <= y + h).min().map(|top| top as f64);
        let got = highest_ground(&map, &Bounds::new(floats([x, y]), floats([w, h])), 0.0);
        assert_eq!(got, want, "{:?} {x} {y} {w} {h}", map.lines());
        found += u64::from(got.is_some());
    }
    assert_both_answers_are_common(found, CASES);
}

#[test]
fn the_mover_stops_at_a_corner_that_it_heads_into_and_passes_one_that_it_grazes() {
    let map = TileMap::from_fn(16.0, [2, 2], |x, y| if (x, y) == (1, 1) { Tile::Solid } else { Tile::Empty });
    let end = |low, by| {
        let mut mover = Mover { map: &map, low, size: [4.0; 2], rounding: 1e-9 };
        mover.step(by, Response::Stop);
        mover.low
    };
    assert_eq!(end([0.0, 0.0], [24.0, 24.0]), [12.0, 12.0]);
    assert_eq!(end([0.0, 44.0], [24.0, -64.0]), [24.0, -20.0]);
    assert_eq!(end([44.0, 0.0], [-64.0, 24.0]), [-20.0, 24.0]);
}
