//! A tile map: rows of square tiles, with its first corner at the origin and y growing downwards.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::Bounds;
use crate::error::{Error, Result};
use crate::text::json::{Object, Raw, Read, ToJson};
use crate::text::{count, number, printable, thousands};

/// The most tiles in one map.
pub(crate) const MOST_TILES: usize = 1 << 26;

/// What stands in one place of a [`TileMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `.`: nothing.
    #[default]
    Empty,
    /// `#`: solid from every side.
    Solid,
    /// `-`: a one-way platform, along the top of the tile.
    Platform,
    /// `/`: a floor that rises to the right, solid below its diagonal.
    Rising,
    /// `\`: a floor that falls to the right, solid below its diagonal.
    Falling,
}

impl Tile {
    const ALL: [Self; 5] = [Self::Empty, Self::Solid, Self::Platform, Self::Rising, Self::Falling];

    /// The character that stands for it in a row.
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Solid => '#',
            Self::Platform => '-',
            Self::Rising => '/',
            Self::Falling => '\\',
        }
    }

    /// Whether it is one of the two slopes.
    pub fn is_slope(self) -> bool {
        matches!(self, Self::Rising | Self::Falling)
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol)
    }
}

/// Rows of square tiles. Row `r` covers y from `r * tile` to `(r + 1) * tile`, so y grows downwards.
///
/// A clone shares the tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    tile: f64,
    size: [usize; 2],
    tiles: Arc<[Tile]>,
}

impl TileMap {
    /// A map from the side of a tile and its rows, written with the [symbols](Tile::symbol) of the tiles.
    ///
    /// ```
    /// let map = hitproof::TileMap::new(16.0, ["#..#", "####"])?;
    /// assert!(map.is_solid(0, 0) && !map.is_solid(1, 0));
    /// # Ok::<(), hitproof::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows differ in length or hold an unknown tile. The message counts rows and columns from 0.
    pub fn new(tile: f64, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let (mut tiles, mut size) = (Vec::new(), [0, 0]);
        for (row, text) in rows.into_iter().enumerate() {
            let text = text.as_ref();
            let length = text.chars().count();
            if row > 0 && length != size[0] {
                let (has, first) = (count(length as u64, "tile"), size[0]);
                return Err(Error::input(format!("row {row} has {has}, but row 0 has {first}")));
            }
            size = [length, row + 1];
            Self::check_size(size)?;
            for (column, symbol) in text.chars().enumerate() {
                tiles.push(Tile::from_symbol(symbol).ok_or_else(|| unknown_tile(symbol, column, row))?);
            }
        }
        Self::from_tiles(tile, size[0], tiles)
    }

    /// A map from its tiles, row after row.
    pub(crate) fn from_tiles(tile: f64, columns: usize, tiles: Vec<Tile>) -> Result<Self> {
        if !(1e-6..=1e9).contains(&tile) {
            return Err(Error::input(format!(
                "a tile's side must be from 1e-6 to 1e9, not {}",
                number(tile)
            )));
        }
        if tiles.is_empty() || !tiles.len().is_multiple_of(columns) {
            return Err(Error::input("a map needs at least one tile, and whole rows"));
        }
        let size = [columns, tiles.len() / columns];
        Self::check_size(size)?;
        Ok(Self { tile, size, tiles: tiles.into() })
    }

    /// A map of a size and a tile that are known to be valid, from the tile at each column and row.
    pub(crate) fn from_fn(tile: f64, size: [usize; 2], mut at: impl FnMut(i64, i64) -> Tile) -> Self {
        let tiles =
            (0..size[0] * size[1]).map(|index| at((index % size[0]) as i64, (index / size[0]) as i64));
        Self { tile, size, tiles: tiles.collect() }
    }

    /// Refuses a map of too many columns and rows, before it is built.
    pub(crate) fn check_size([columns, rows]: [usize; 2]) -> Result<()> {
        if columns.saturating_mul(rows) <= MOST_TILES {
            return Ok(());
        }
        let [columns, rows, most] = [columns, rows, MOST_TILES].map(|amount| thousands(amount as u64));
        Err(Error::input(format!("a map of {columns} by {rows} is past the limit of {most} tiles")))
    }

    /// Reads `"tile"` and `"rows"` of an object.
    pub(crate) fn read(value: &Value) -> Result<Self> {
        let tile = value.field("tile", Value::float)?;
        let rows =
            value.field("rows", |rows| rows.list()?.iter().map(Value::string).collect::<Result<Vec<_>>>())?;
        Self::new(tile, rows)
    }

    /// The side of a tile.
    pub fn tile(&self) -> f64 {
        self.tile
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.size[0]
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size[1]
    }

    /// The tile in a column and a row. All outside the map is empty.
    #[inline]
    pub fn get(&self, column: i64, row: i64) -> Tile {
        let is_inside = (column as u64) < self.size[0] as u64 && (row as u64) < self.size[1] as u64;
        if is_inside { self.tiles[row as usize * self.size[0] + column as usize] } else { Tile::Empty }
    }

    /// Whether the tile in a column and a row is [`Tile::Solid`].
    #[inline]
    pub fn is_solid(&self, column: i64, row: i64) -> bool {
        self.get(column, row) == Tile::Solid
    }

    /// The rows as text, as [`new`](Self::new) takes them.
    pub fn lines(&self) -> Vec<String> {
        self.tiles.chunks(self.size[0]).map(|row| row.iter().map(|tile| tile.symbol()).collect()).collect()
    }

    /// Columns and rows.
    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Every tile, row after row.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The square of the tile in a column and a row.
    #[inline]
    pub(crate) fn square(&self, place: [i64; 2]) -> Bounds {
        let edge = |index: i64| index as f64 * self.tile;
        Bounds { low: place.map(edge), high: place.map(|index| edge(index + 1)) }
    }

    /// The columns or rows that touch the span from `low` to `high`, and perhaps one more at each end.
    #[inline]
    fn span(&self, axis: usize, low: f64, high: f64) -> Range<i64> {
        let index = |at: f64| (at / self.tile).clamp(0.0, self.size[axis] as f64);
        (index(low) - 1e-6) as i64..((index(high) + 1e-6) as i64 + 1).min(self.size[axis] as i64)
    }

    /// Every tile that is not empty and touches the bounds, with its column and row. A few near ones may come too.
    pub(crate) fn near(&self, bounds: &Bounds) -> impl Iterator<Item = ([i64; 2], Tile)> + use<'_> {
        let [columns, rows] = [0, 1].map(|axis| self.span(axis, bounds.low[axis], bounds.high[axis]));
        rows.flat_map(move |row| columns.clone().map(move |column| ([column, row], self.get(column, row))))
            .filter(|(_, tile)| *tile != Tile::Empty)
    }

    /// Adds `"tile"` and `"rows"` to an object.
    pub(crate) fn fields<'a>(&self, object: Object<'a>) -> Object<'a> {
        object.field("tile", Raw(&number(self.tile))).field("rows", self.lines())
    }
}

fn unknown_tile(symbol: char, column: usize, row: usize) -> Error {
    let symbol = printable(&symbol.to_string());
    Error::input(format!("row {row}, column {column}: unknown tile `{symbol}`; expected one of . # - / \\"))
}

impl ToJson for TileMap {
    fn write(&self, out: &mut Vec<u8>) {
        self.fields(Object::begin(out)).end();
    }
}

/// One of the user's own maps.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// What a finding calls it, such as a file and the level in it.
    pub name: String,
    pub map: TileMap,
    /// The column and row that the user's editor gives the map's first tile.
    pub first: [i64; 2],
}

impl Level {
    /// What stands between the name of a file and that of one of several levels in it.
    pub const WITHIN: &str = ", level ";

    pub fn file(&self) -> &str {
        self.name.rsplit_once(Self::WITHIN).map_or(&self.name, |(file, _)| file)
    }
}
