//! Builds small maps around the places where movers go wrong.

use crate::generate::Random;
use crate::shape::{Tile, TileMap};

/// A map that is being built. It has a solid border, which stays.
pub(super) struct Room {
    pub size: [i64; 2],
    tiles: Vec<Tile>,
}

impl Room {
    /// An empty room with this many columns and rows inside its border.
    pub fn new(inside: [i64; 2]) -> Self {
        Self {
            size: inside.map(|tiles| tiles + 2),
            tiles: vec![Tile::Empty; ((inside[0] + 2) * (inside[1] + 2)) as usize],
        }
    }

    fn is_inside(&self, [column, row]: [i64; 2]) -> bool {
        (1..self.size[0] - 1).contains(&column) && (1..self.size[1] - 1).contains(&row)
    }

    pub fn set(&mut self, place: [i64; 2], tile: Tile) {
        if self.is_inside(place) {
            self.tiles[(place[1] * self.size[0] + place[0]) as usize] = tile;
        }
    }

    /// Fills a block, given by its first tile and its columns and rows.
    pub fn fill(&mut self, [left, top]: [i64; 2], [columns, rows]: [i64; 2], tile: Tile) {
        for row in top..top + rows {
            (left..left + columns).for_each(|column| self.set([column, row], tile));
        }
    }

    /// Any place inside the border.
    pub fn pick_place(&self, random: &mut Random) -> [i64; 2] {
        self.size.map(|tiles| 1 + random.below(tiles as u64 - 2) as i64)
    }

    pub fn into_map(self, tile: f64) -> TileMap {
        TileMap::from_fn(tile, self.size.map(|tiles| tiles as usize), |column, row| {
            match self.is_inside([column, row]) {
                true => self.tiles[(row * self.size[0] + column) as usize],
                false => Tile::Solid,
            }
        })
    }

    /// Single tiles, here and there.
    pub fn scatter(&mut self, random: &mut Random, kinds: &[Tile]) {
        let area = ((self.size[0] - 2) * (self.size[1] - 2)) as u64;
        let most = area / random.pick(&[3, 6, 12]);
        for _ in 0..=random.below(1 + most) {
            self.set(self.pick_place(random), random.pick(kinds));
        }
    }

    /// Ledges and pillars, which make seams and corners.
    pub fn add_runs(&mut self, random: &mut Random, kinds: &[Tile]) {
        for _ in 0..=random.below(3) {
            let (tile, length) = (random.pick(kinds), 2 + random.below(4) as i64);
            let is_level = tile == Tile::Platform || !random.one_in(3);
            self.fill(self.pick_place(random), if is_level { [length, 1] } else { [1, length] }, tile);
        }
    }

    /// A floor in which solids, platforms and holes lie side by side.
    pub fn add_floor(&mut self, random: &mut Random, kinds: &[Tile]) {
        let row = self.size[1] - 2 - random.below(2) as i64;
        for column in 1..self.size[0] {
            self.set([column, row], if random.one_in(4) { Tile::Empty } else { random.pick(kinds) });
        }
    }

    /// Platforms over each other, some in rows that follow at once.
    pub fn stack_platforms(&mut self, random: &mut Random) {
        let [left, mut row] = self.pick_place(random);
        for _ in 0..2 + random.below(2) {
            self.fill([left - random.below(3) as i64, row], [2 + random.below(3) as i64, 1], Tile::Platform);
            row += random.pick(&[-1, 1, 1, 2]);
        }
    }

    /// Ground that rises and falls by slopes, in the lowest rows.
    pub fn add_hills(&mut self, random: &mut Random, rows: i64) {
        let (bottom, mut height, mut trend) = (self.size[1] - 1, random.below(rows as u64 + 1) as i64, 0);
        for column in 1..self.size[0] - 1 {
            if column == 1 || !random.one_in(3) {
                trend = random.pick(&[-1, 0, 1]);
            }
            let next = (height + trend).clamp(0, rows);
            let solid = height.min(next);
            self.fill([column, bottom - solid], [1, solid], Tile::Solid);
            if next != height {
                self.set(
                    [column, bottom - solid - 1],
                    if next > height { Tile::Rising } else { Tile::Falling },
                );
            }
            height = next;
        }
    }
}
