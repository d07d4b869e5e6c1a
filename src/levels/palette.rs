//! Which of a level's tiles are solid, platforms, slopes or empty.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::listed;
use crate::error::{Error, Result};
use crate::shape::Tile;
use crate::text::excerpt;
use crate::text::named::{same_name, suggestion};

const KINDS: [(&str, Tile); 5] = [
    ("solid", Tile::Solid),
    ("platform", Tile::Platform),
    ("rising", Tile::Rising),
    ("falling", Tile::Falling),
    ("empty", Tile::Empty),
];

/// The bits of a Tiled number that flip its tile: left to right, upside down, and along its diagonal.
const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
/// A fourth bit turns hexagons, and may be left set in any map.
pub(super) const WITHOUT_FLIPS: u32 = (1 << 28) - 1;

pub(super) fn kind(name: &str) -> Option<Tile> {
    KINDS.iter().find(|(own, _)| same_name(own, name.trim())).map(|(_, kind)| *kind)
}

/// One `--map-tiles`.
#[derive(Clone)]
pub(super) struct TileRule {
    kind: Tile,
    /// Each as it was typed, and as numbers if it is a number or a range.
    tiles: Vec<(String, Option<RangeInclusive<u32>>)>,
}

impl TileRule {
    pub fn parse(text: &str) -> Result<Self> {
        let (name, tiles) = text
            .split_once('=')
            .ok_or_else(|| Error::input("expected KIND=TILES, such as platform=5,8-10"))?;
        let kind = kind(name).ok_or_else(|| {
            Error::input(format!(
                "unknown kind `{}`; {}",
                excerpt(name, 40),
                suggestion(name, KINDS.map(|kind| kind.0))
            ))
        })?;
        let tile = |word: &str| {
            let (low, high) = word.split_once('-').unwrap_or((word, word));
            match low.parse().ok().zip(high.parse().ok()).map(|(low, high)| low..=high) {
                Some(range) if range.is_empty() => {
                    Err(Error::input(format!("the range {word} runs backwards")))
                }
                _ if word.is_empty() => Err(Error::input("a tile is missing from the list")),
                range => Ok((word.to_owned(), range)),
            }
        };
        Ok(Self { kind, tiles: tiles.split(',').map(str::trim).map(tile).collect::<Result<_>>()? })
    }
}

pub(super) struct Palette<'a> {
    rules: &'a [TileRule],
    /// The names that the levels give their tiles.
    names: BTreeSet<String>,
    has_text: bool,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a [TileRule]) -> Self {
        Self { rules, names: BTreeSet::new(), has_text: false }
    }

    fn named(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let tiles = self.rules.iter().flat_map(|rule| &rule.tiles);
        tiles.filter(|(_, numbers)| numbers.is_none()).map(|(name, _)| name.as_str())
    }

    /// Whether a rule has a name in it. Only then are tilesets needed.
    pub fn has_names(&self) -> bool {
        self.named().next().is_some()
    }

    pub fn note_names<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        self.names.extend(names.cloned());
    }

    /// The last rule that matches decides.
    fn find(&self, matches: impl Fn(&str, Option<&RangeInclusive<u32>>) -> bool) -> Option<Tile> {
        let rule = self
            .rules
            .iter()
            .rfind(|rule| rule.tiles.iter().any(|(name, numbers)| matches(name, numbers.as_ref())));
        rule.map(|rule| rule.kind)
    }

    /// A tile that no rule names is what its layer holds, unless rules name the tiles of that kind.
    pub fn of_number(&self, number: u32, names: &[String], layer: Tile) -> Tile {
        let plain = number & WITHOUT_FLIPS;
        let ruled = self.find(|name, numbers| match numbers {
            Some(numbers) => numbers.contains(&plain),
            None => names.iter().any(|own| own.eq_ignore_ascii_case(name)),
        });
        match ruled {
            _ if plain == 0 => Tile::Empty,
            Some(kind) => flipped(kind, number),
            None if layer == Tile::Solid && self.rules.iter().any(|rule| rule.kind == layer) => Tile::Empty,
            None => flipped(layer, number),
        }
    }

    pub fn of_symbol(&mut self, symbol: char) -> Option<Tile> {
        self.has_text = true;
        let ruled = self.find(|name, numbers| match numbers.zip(symbol.to_digit(10)) {
            Some((numbers, digit)) => numbers.contains(&digit),
            None => name.chars().eq([symbol]),
        });
        ruled.or(Tile::from_symbol(symbol)).or((symbol == ' ').then_some(Tile::Empty))
    }

    /// A misspelt name must not leave its tiles solid.
    pub fn refuse_unknown_names(&self) -> Result<()> {
        let is_known = |name: &str| {
            (self.has_text && name.chars().count() == 1)
                || self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
        };
        self.named().find(|name| !is_known(name)).map_or(Ok(()), |name| {
            let (name, known) = (excerpt(name, 60), listed(&self.names));
            Err(Error::input(format!("--map-tiles: no tile is named `{name}`; the maps name {known}")))
        })
    }
}

/// A slope that ends up on the ceiling is taken as solid: the suite has no such tile.
fn flipped(kind: Tile, number: u32) -> Tile {
    let [sideways, upside_down, diagonal] = FLIPS.map(|bit| number & bit != 0);
    // The solid corner, as whether it is on the right and at the bottom.
    let (right, bottom) = if diagonal { (true, kind == Tile::Rising) } else { (kind == Tile::Rising, true) };
    match (right != sideways, bottom != upside_down) {
        _ if !kind.is_slope() => kind,
        (true, true) => Tile::Rising,
        (false, true) => Tile::Falling,
        (_, false) => Tile::Solid,
    }
}
