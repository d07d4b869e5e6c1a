//! A level as rows of text, with a character for each tile.

use super::layers::MOST_IN_LEVEL;
use super::palette::Palette;
use crate::error::{Error, Result};
use crate::shape::{Tile, TileMap};
use crate::text::{count, printable, thousands};

/// The side of a tile, unless the contract declares one.
const TILE: f64 = 16.0;

pub(super) fn read(text: &str, palette: &mut Palette) -> Result<TileMap> {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
    let lines = || text.lines().map(str::trim_end).zip(1_u64..).skip_while(|(line, _)| line.is_empty());
    // Where spaces stand for empty tiles, editors trim them: rows may be short, and a blank line is a row.
    let is_spaced = !text.contains('.') && lines().any(|(line, _)| line.contains(' '));
    let rows = || lines().filter(|(line, _)| is_spaced || !line.is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = rows().filter(|(line, _)| !line.is_empty()).map(|(line, _)| indent(line)).min();
    let shared = shared.ok_or_else(|| Error::input("it is empty"))?;
    let rows = || {
        rows().map(|(line, number)| {
            (&line[if is_spaced { shared.min(line.len()) } else { indent(line) }..], number)
        })
    };

    let length = |(row, _): (&str, u64)| row.chars().count();
    let columns = if is_spaced { rows().map(length).max() } else { rows().next().map(length) }.unwrap_or(0);
    let mut tiles = Vec::new();
    for (row, line) in rows() {
        let end = tiles.len() + columns;
        if end.max(row.len() / 4) as u64 > MOST_IN_LEVEL {
            return Err(Error::input(format!("it is past the limit of {} tiles", thousands(MOST_IN_LEVEL))));
        }
        if row.contains(',') {
            return Err(Error::input(format!(
                "line {line} has a comma; CSV is not read, so give the editor's own file, or rows with a character for each tile"
            )));
        }
        for (column, symbol) in row.chars().enumerate() {
            tiles.push(palette.of_symbol(symbol).ok_or_else(|| unknown(symbol, line, column + 1))?);
        }
        if !is_spaced && tiles.len() != end {
            let has = count(row.chars().count() as u64, "tile");
            return Err(Error::input(format!("line {line} has {has}, but the first row has {columns}")));
        }
        tiles.resize(end, Tile::Empty);
    }
    TileMap::from_tiles(TILE, columns, tiles)
}

fn unknown(symbol: char, line: u64, column: usize) -> Error {
    let symbol = printable(&symbol.to_string());
    Error::input(format!(
        "line {line}, tile {column}: unknown tile `{symbol}`; expected one of . # - / \\, or say what it is, as in \
         --map-tiles 'empty={symbol}'"
    ))
}
