//! A box among solids, be they tiles or walls: what it is inside of, and which faces stand in its way.
//!
//! All of it is sums and comparisons in `f64`. They are exact on whole pixels and their binary fractions, and
//! elsewhere the caller's slack covers the last place.

use crate::exact::{AXES, greater, lesser};
use crate::shape::{Bounds, Tile, TileMap};

#[derive(Clone, Copy)]
pub(crate) enum Solids<'a> {
    Map(&'a TileMap),
    Walls(&'a [Bounds]),
}

/// How far two boxes reach into each other on the axis where that is least. It is negative if they are apart.
#[inline]
pub(crate) fn depth(a: &Bounds, b: &Bounds) -> f64 {
    let [x, y] = AXES.map(|axis| lesser(a.high[axis] - b.low[axis], b.high[axis] - a.low[axis]));
    lesser(x, y)
}

impl<'a> Solids<'a> {
    /// Each part that touches the bounds, as a box and what fills it. A few near ones may come too.
    #[inline]
    pub fn near(self, reach: &Bounds) -> impl Iterator<Item = (Bounds, Tile)> + use<'a> {
        let (reach, map, walls) = match self {
            Self::Map(map) => (*reach, Some(map), &[][..]),
            Self::Walls(walls) => (*reach, None, walls),
        };
        let tiles = map
            .into_iter()
            .flat_map(move |map| map.near(&reach).map(|(place, tile)| (map.square(place), tile)));
        tiles.chain(walls.iter().filter(move |wall| wall.meets(&reach)).map(|wall| (*wall, Tile::Solid)))
    }

    /// Whether the body is in a solid box by more than the slack.
    pub fn hold(self, body: &Bounds, slack: f64) -> bool {
        self.near(body).any(|(part, tile)| tile == Tile::Solid && depth(body, &part) > slack)
    }

    /// Adds the sides in `reach` that face a body which moves along `axis`, `forward` to higher coordinates.
    pub fn add_faces(self, all: &mut Vec<Face>, body: &Bounds, reach: &Bounds, axis: usize, forward: bool) {
        let walls = match self {
            Self::Map(map) => return all.extend(faces(map, body, reach, axis, forward)),
            Self::Walls(walls) => walls,
        };
        for wall in walls.iter().filter(|wall| wall.meets(reach)) {
            let open = open_part(wall, walls, axis, forward);
            all.extend(open.map(|open| Face::of(&open, Surface::Wall, body, axis, forward)));
            all.extend((open != Some(*wall)).then(|| Face::of(wall, Surface::Seam, body, axis, forward)));
        }
    }
}

/// The wall without those ends of its facing side that other walls cover, unless they cover all of it.
fn open_part(wall: &Bounds, walls: &[Bounds], axis: usize, forward: bool) -> Option<Bounds> {
    let covers = |other: &&Bounds| match forward {
        true => other.low[axis] < wall.low[axis] && wall.low[axis] <= other.high[axis],
        false => other.low[axis] <= wall.high[axis] && wall.high[axis] < other.high[axis],
    };
    let (mut open, across) = (*wall, 1 - axis);
    loop {
        let before = open;
        for [low, high] in walls.iter().filter(covers).map(|other| [other.low[across], other.high[across]]) {
            if low <= open.low[across] && open.low[across] < high {
                open.low[across] = high;
            }
            if low < open.high[across] && open.high[across] <= high {
                open.high[across] = low;
            }
        }
        if open.low[across] >= open.high[across] || open == before {
            return (open == before).then_some(open);
        }
    }
}

/// What one side of a solid is to a body that moves towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// A solid side that lies open.
    Wall,
    /// A solid side that the next solid covers. It can stop nothing.
    Seam,
    /// The top of a platform.
    Platform,
    /// Another side of a platform. It can stop nothing.
    PlatformEdge,
}

/// One side of a solid, measured from a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub surface: Surface,
    /// Its coordinate on the axis of the move.
    pub at: f64,
    /// How far the body must move to touch it. Negative if the body's front is past it.
    pub gap: f64,
    /// The body is in line with it at offsets on the other axis that lie strictly between these.
    pub beside: [f64; 2],
}

impl Face {
    #[inline]
    fn of(part: &Bounds, surface: Surface, body: &Bounds, axis: usize, forward: bool) -> Self {
        let (at, other) = (if forward { part.low[axis] } else { part.high[axis] }, 1 - axis);
        Self {
            surface,
            at,
            gap: if forward { at - body.high[axis] } else { body.low[axis] - at },
            beside: [part.low[other] - body.high[other], part.high[other] - body.low[other]],
        }
    }

    pub fn stops(&self) -> bool {
        matches!(self.surface, Surface::Wall | Surface::Platform)
    }

    /// How far the body comes in line with it, at best, among these offsets on the other axis.
    #[inline]
    pub fn overlap(&self, [from, to]: [f64; 2]) -> f64 {
        lesser(greater(from, to) - self.beside[0], self.beside[1] - lesser(from, to))
    }
}

/// Whether a tile fills the whole of its side towards higher or lower coordinates on an axis.
fn fills_side(tile: Tile, axis: usize, high: bool) -> bool {
    match tile {
        Tile::Solid => true,
        Tile::Rising => high,
        Tile::Falling => high == (axis == 1),
        Tile::Empty | Tile::Platform => false,
    }
}

/// The sides of the tiles in `reach` that face a body which moves along `axis`, `forward` to higher coordinates.
pub(crate) fn faces<'a>(
    map: &'a TileMap,
    body: &'a Bounds,
    reach: &Bounds,
    axis: usize,
    forward: bool,
) -> impl Iterator<Item = Face> + use<'a> {
    map.near(reach).filter_map(move |(place, tile)| {
        let mut before = place;
        before[axis] += if forward { -1 } else { 1 };
        let surface = match tile {
            Tile::Platform if axis == 1 && forward => Surface::Platform,
            Tile::Platform => Surface::PlatformEdge,
            _ if !fills_side(tile, axis, !forward) => return None,
            _ if fills_side(map.get(before[0], before[1]), axis, forward) => Surface::Seam,
            _ => Surface::Wall,
        };
        Some(Face::of(&map.square(place), surface, body, axis, forward))
    })
}
