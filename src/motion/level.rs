//! What stands still in a game: its solids, its tile map and its bounds.

use std::sync::Arc;

use serde_json::Value;

use super::Figure;
use crate::error::{Error, Result};
use crate::oracle::near::{Reach, Tree};
use crate::oracle::script::Filter;
use crate::shape::plane::{Point, unit};
use crate::shape::{Bounds, Format, Outline, Shape, Tile, TileMap, polygon};
use crate::text::json::Read;
use crate::text::named::Named;
use crate::text::thousands;

pub(crate) const MOST_SOLIDS: usize = 1_000_000;
/// Cutting a polygon into triangles may cost the cube of this.
const MOST_VERTICES: usize = 1024;

/// A convex part of a solid.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub figure: Figure,
    pub one_way: Option<Point>,
    /// With this, it stops only a body whose mask has one of these bits.
    pub layer: Option<u64>,
}

impl Piece {
    pub fn new(figure: Figure, one_way: Option<Point>) -> Self {
        Self { figure, one_way, layer: None }
    }
}

/// The pieces of solids as they are given, one by one.
#[derive(Default)]
pub(crate) struct Pieces {
    pub all: Vec<Piece>,
    solids: usize,
}

impl Pieces {
    pub fn add(&mut self, shape: &Shape, one_way: Option<Point>) -> Result<()> {
        self.solids += 1;
        if self.solids > MOST_SOLIDS {
            let most = thousands(MOST_SOLIDS as u64);
            return Err(Error::input(format!(
                "the level is past the limit of {most} solids; give tiles as a \"map\""
            )));
        }
        let Shape::Polygon(vertices) = shape else {
            check_size(shape)?;
            self.all.push(Piece::new(Figure::of(shape), one_way));
            return Ok(());
        };
        polygon::check_simple(vertices, MOST_VERTICES)?;
        let parts = polygon::convex_parts(vertices).into_iter();
        self.all.extend(parts.map(|part| Piece::new(Figure::of(&Shape::Polygon(part)), one_way)));
        Ok(())
    }

    /// Reads one item of a driver's `solids`, which has no keys of the game's own.
    #[cfg(feature = "cli")]
    pub fn read(&mut self, value: &Value, format: Format) -> Result<()> {
        use crate::text::named::{same_name, suggestion};
        let keys = || {
            crate::shape::Kind::CONVEX.map(Named::name).into_iter().chain(["one_way", "layer", "id", "name"])
        };
        let mut own = value.as_object().into_iter().flatten().map(|(key, _)| key);
        if let Some(key) = own.find(|own| !keys().any(|key| same_name(key, own))) {
            return Err(Error::input(format!(
                "unknown key \"{}\"; {}",
                crate::text::excerpt(key, 40),
                suggestion(key, keys())
            )));
        }
        self.read_logged(value, format)
    }

    /// Reads one item of a recording's `solids`.
    pub fn read_logged(&mut self, value: &Value, format: Format) -> Result<()> {
        let kind = crate::script::wire::kind_in(value)?;
        let shape = value.field(kind.name(), |shape| Shape::read_unchecked(kind, format, shape))?;
        let (first, layer) = (self.all.len(), value.maybe("layer", crate::script::wire::read_bits)?);
        self.add(&shape, value.maybe("one_way", read_side)?.flatten())?;
        self.all[first..].iter_mut().for_each(|piece| piece.layer = layer);
        Ok(())
    }
}

/// Refuses what is no convex shape, and a rectangle that is inside out.
pub(crate) fn check_size(shape: &Shape) -> Result<()> {
    match shape {
        Shape::Rect(rect) if rect.has_negative_size() => {
            Err(Error::input(format!("the rectangle {rect} has a negative size in the form `{}`", rect.form)))
        }
        _ => shape.check(),
    }
}

/// The side from which a one-way solid blocks.
pub(crate) fn side([x, y]: Point) -> Result<Point> {
    match x.hypot(y) {
        length if length > 0.0 && length.is_finite() => Ok(unit([x / length, y / length])),
        _ => Err(Error::input("expected the side that it blocks from, such as [0, -1]")),
    }
}

pub(crate) fn read_side(value: &Value) -> Result<Option<Point>> {
    match value.list() {
        Ok([x, y]) => side([x.float()?, y.float()?]).map(Some),
        _ if *value == false => Ok(None),
        _ => Err(value.expected("the side that it blocks from, such as [0, -1]")),
    }
}

/// A rectangle, bare or under the key `rect`.
pub(crate) fn read_bounds(value: &Value, format: Format) -> Result<Bounds> {
    let shape = Shape::Rect(format.read(value.optional("rect").unwrap_or(value))?);
    check_size(&shape).map(|()| shape.bounds())
}

struct Solids {
    pieces: Vec<Piece>,
    tree: Tree<u32>,
    extent: Option<Bounds>,
}

/// A clone shares the solids.
#[derive(Clone, Default)]
pub(crate) struct Level {
    solids: Option<Arc<Solids>>,
    pub map: Option<TileMap>,
    /// Nothing may leave them.
    pub bounds: Option<Bounds>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (self.pieces(), &self.map, self.bounds) == (other.pieces(), &other.map, other.bounds)
    }
}

fn reach(bounds: Bounds) -> Reach {
    Reach { bounds, filter: Filter::default() }
}

impl Level {
    pub fn set_solids(&mut self, pieces: Vec<Piece>) {
        let all = || pieces.iter().map(|piece| piece.figure.bounds);
        let (tree, extent) =
            (Tree::new(all().map(reach).zip(0..).collect()), all().reduce(|a, b| a.union(&b)));
        self.solids = Some(Arc::new(Solids { pieces, tree, extent }));
    }

    /// Without the map's.
    pub fn pieces(&self) -> &[Piece] {
        self.solids.as_ref().map_or(&[], |it| &it.pieces)
    }

    /// The box around its solids and its map.
    pub fn extent(&self) -> Option<Bounds> {
        let of_map =
            self.map.as_ref().map(|map| Bounds::new([0.0; 2], map.size().map(|it| it as f64 * map.tile())));
        self.solids.as_ref().and_then(|it| it.extent).into_iter().chain(of_map).reduce(|a, b| a.union(&b))
    }

    /// Calls `found` with each piece whose box meets these bounds, and with a few tiles more.
    #[inline]
    pub fn visit(&self, bounds: &Bounds, mut found: impl FnMut(&Piece)) {
        if let Some(solids) = &self.solids {
            solids.tree.visit(&reach(*bounds), &mut |_, index| found(&solids.pieces[index as usize]));
        }
        if let Some(map) = &self.map {
            map.near(bounds).for_each(|(place, tile)| found(&piece_of(map.square(place), tile)));
        }
    }
}

fn piece_of(square: Bounds, tile: Tile) -> Piece {
    let Bounds { low, high } = square;
    let slope = |top: f64| Outline::new([[low[0], high[1]], [top, low[1]], high], 0.0).into();
    match tile {
        Tile::Platform => Piece::new(Bounds { low, high: [high[0], low[1]] }.into(), Some([0.0, -1.0])),
        Tile::Rising => Piece::new(slope(high[0]), None),
        Tile::Falling => Piece::new(slope(low[0]), None),
        Tile::Solid | Tile::Empty => Piece::new(square.into(), None),
    }
}
