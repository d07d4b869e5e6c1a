//! Which of a level's tiles are solid, platforms, slopes or empty.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{MOST_LISTED, listed};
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

/// What an editor says of a tile.
#[derive(Default)]
pub(super) struct Label {
    /// Its class in Tiled, or its identifier in LDtk.
    pub class: Option<String>,
    /// Its properties that are true or false.
    pub flags: BTreeMap<String, bool>,
    /// Its class may give it more properties, in a project that was not found.
    pub lacks_defaults: bool,
}

impl Label {
    pub fn of(class: String) -> Self {
        Self { class: Some(class), ..Self::default() }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.class.iter().chain(self.flags.iter().filter(|(_, is_set)| **is_set).map(|(name, _)| name))
    }
}

#[derive(Default)]
pub(super) struct Palette<'a> {
    rules: &'a [TileRule],
    /// The names that the levels give their tiles, and those of them that are classes, in lower case.
    names: BTreeSet<String>,
    classes: BTreeSet<String>,
    /// The first few numbers that tiles have, for an error to offer.
    numbers: BTreeSet<u32>,
    /// The words of rules that have named a tile of a level.
    used: BTreeSet<&'a str>,
    /// The names in rules that a tile may have from its class, each with such a class.
    doubts: BTreeMap<&'a str, String>,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a [TileRule]) -> Self {
        Self { rules, ..Self::default() }
    }

    fn named(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let tiles = self.rules.iter().flat_map(|rule| &rule.tiles);
        tiles.filter(|(_, numbers)| numbers.is_none()).map(|(name, _)| name.as_str())
    }

    /// Whether a rule has a name in it. Only then are tilesets needed.
    pub fn has_names(&self) -> bool {
        self.named().next().is_some()
    }

    pub fn note_labels<'n>(&mut self, labels: impl Iterator<Item = &'n Label>) {
        for label in labels {
            self.names.extend(label.names().cloned());
            self.classes.extend(label.class.iter().map(|class| class.to_ascii_lowercase()));
        }
    }

    /// What the rules make of a tile, which has a number or else only names. The last rule that matches decides.
    fn find(&mut self, number: Option<u32>, is_named: impl Fn(&str) -> bool) -> Option<Tile> {
        if self.numbers.len() <= MOST_LISTED {
            self.numbers.extend(number);
        }
        let mut kind = None;
        for rule in self.rules {
            for (word, numbers) in &rule.tiles {
                if numbers
                    .as_ref()
                    .zip(number)
                    .map_or_else(|| is_named(word), |(all, own)| all.contains(&own))
                {
                    self.used.insert(word);
                    kind = Some(rule.kind);
                }
            }
        }
        kind
    }

    /// A tile that no rule names is what its layer holds, unless rules name the tiles of that kind.
    pub fn of_number(&mut self, number: u32, label: Option<&Label>, layer: Tile) -> Tile {
        let plain = number & WITHOUT_FLIPS;
        if plain == 0 {
            return Tile::Empty;
        }
        let is_named =
            |name: &str| label.is_some_and(|it| it.names().any(|own| own.eq_ignore_ascii_case(name)));
        if let Some(kind) = self.find(Some(plain), is_named) {
            return flipped(kind, number);
        }
        if let Some(Label { class: Some(class), flags, lacks_defaults: true }) = label {
            for name in self.named().filter(|name| !flags.keys().any(|own| own.eq_ignore_ascii_case(name))) {
                self.doubts.entry(name).or_insert_with(|| excerpt(class, 60));
            }
        }
        let is_left_out = layer == Tile::Solid && self.rules.iter().any(|rule| rule.kind == layer);
        if is_left_out { Tile::Empty } else { flipped(layer, number) }
    }

    pub fn of_symbol(&mut self, symbol: char) -> Option<Tile> {
        let ruled = self.find(symbol.to_digit(10), |name| name.chars().eq([symbol]));
        ruled.or(Tile::from_symbol(symbol)).or((symbol == ' ').then_some(Tile::Empty))
    }

    /// A rule that misses its tiles must not leave them solid, or empty.
    pub fn refuse_idle_rules(&self) -> Result<()> {
        let mut causes = Vec::new();
        // Cells without a tile hold a 0, and are empty already.
        let words = self.rules.iter().flat_map(|rule| {
            rule.tiles.iter().filter(|(word, _)| !(rule.kind == Tile::Empty && word == "0"))
        });
        let is_known = |word: &str| {
            self.used.contains(word) || self.names.iter().any(|own| own.eq_ignore_ascii_case(word))
        };
        if let Some((word, numbers)) = { words }.find(|(word, _)| !is_known(word)) {
            let word = excerpt(word, 60);
            causes.push(match numbers {
                None => format!("no tile is named `{word}`; the maps name {}", listed(&self.names)),
                Some(_) => {
                    let more = if self.numbers.len() > MOST_LISTED { " and more" } else { "" };
                    let own = listed(&self.numbers.iter().take(MOST_LISTED).collect());
                    format!("no tile has the number {word}; the chosen layers have {own}{more}")
                }
            });
        }
        let doubt = self.doubts.iter().find(|(name, _)| !self.classes.contains(&name.to_ascii_lowercase()));
        causes.extend(doubt.map(|(name, class)| {
            format!(
                "the class `{class}` may give its tiles `{}` by default, but there is no .tiled-project in the map's folder or above it; put the project there, or name the class in a rule",
                excerpt(name, 60)
            )
        }));
        if causes.is_empty() { Ok(()) } else { Err(Error::input(causes.join("; ")).at("--map-tiles")) }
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
