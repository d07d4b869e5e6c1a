//! Picks a level's layers, and lays their tiles into one map.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::data::Piece;
use super::listed;
use super::palette::{self, Label, Palette, WITHOUT_FLIPS};
use crate::error::{Error, Result};
use crate::exact::AXES;
use crate::shape::tiles::{Level, MOST_TILES};
use crate::shape::{Tile, TileMap};
use crate::text::{excerpt, thousands};

/// The most tiles in the chosen layers of one level, and the most layers in it.
pub(super) const MOST_IN_LEVEL: u64 = 1 << 24;
pub(super) const MOST_LAYERS: usize = 1000;

/// What the editor calls the tiles of each number.
pub(super) type Names = BTreeMap<u32, Label>;

pub(super) struct Layer {
    /// With the groups that it is in, as in `Cave/Walls`.
    pub path: String,
    /// Its tiles, or what it holds instead.
    pub content: Result<Grid, &'static str>,
}

pub(super) struct Grid {
    pub tile: u32,
    pub pieces: Vec<Piece>,
    pub names: Rc<Names>,
}

pub(super) fn add_layer(layers: &mut Vec<Layer>, layer: Layer) -> Result<()> {
    if layers.len() == MOST_LAYERS {
        return Err(Error::input(format!("it is past the limit of {MOST_LAYERS} layers")));
    }
    layers.push(layer);
    Ok(())
}

pub(super) fn in_layer(path: &str) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("layer `{}`", excerpt(path, 60)))
}

/// One `--map-layer`.
#[derive(Clone)]
pub(super) struct LayerChoice {
    name: String,
    kind: Tile,
}

impl LayerChoice {
    pub fn parse(text: &str) -> Result<Self> {
        let split = text.rsplit_once('=').and_then(|(name, kind)| Some((name, palette::kind(kind)?)));
        let (name, kind) = split.unwrap_or((text, Tile::Solid));
        Ok(Self { name: name.into(), kind })
    }

    /// The layer with this very path or, failing that, one whose path ends so, in any letter case.
    fn find<'a>(&self, layers: &'a [Layer]) -> Result<Option<&'a Layer>> {
        let ending = format!("/{}", self.name.to_lowercase());
        let mut found: Vec<&Layer> = layers.iter().filter(|layer| layer.path == self.name).collect();
        if found.is_empty() {
            found.extend(
                layers.iter().filter(|layer| format!("/{}", layer.path.to_lowercase()).ends_with(&ending)),
            );
        }
        if found.len() > 1 {
            let (name, paths) =
                (excerpt(&self.name, 60), listed(&found.iter().map(|it| it.path.clone()).collect()));
            return Err(Error::input(format!(
                "{} layers are named `{name}`: {paths}; give its group too, or rename one",
                found.len()
            )));
        }
        Ok(found.pop())
    }
}

/// Gathers the levels of all files.
pub(super) struct Builder<'a> {
    choices: &'a [LayerChoice],
    pub palette: Palette<'a>,
    pub levels: Vec<Level>,
    tiles: u64,
    /// The choices that named a layer, and all the layers of tiles that there were.
    found: BTreeSet<&'a str>,
    offered: BTreeSet<String>,
}

impl<'a> Builder<'a> {
    pub fn new(choices: &'a [LayerChoice], palette: Palette<'a>) -> Self {
        Self {
            choices,
            palette,
            levels: Vec::new(),
            tiles: 0,
            found: BTreeSet::new(),
            offered: BTreeSet::new(),
        }
    }

    /// The layers of tiles to use, each with what its tiles are.
    fn choose<'l>(&mut self, layers: &'l [Layer]) -> Result<Vec<(&'l str, &'l Grid, Tile)>> {
        let grids: Vec<_> = layers
            .iter()
            .filter_map(|it| Some((&*it.path, it.content.as_ref().ok()?, Tile::Solid)))
            .collect();
        let paths: BTreeSet<String> = grids.iter().map(|(path, ..)| (*path).to_owned()).collect();
        let offer = format!("the layers of tiles are {}", listed(&paths));
        self.offered.extend(paths);
        let mut chosen = Vec::new();
        for choice in self.choices {
            let Some(layer) = choice.find(layers)? else { continue };
            let is_not_tiles =
                |holds: &&str| in_layer(&layer.path)(Error::input(format!("it holds {holds}; {offer}")));
            chosen.push((&*layer.path, layer.content.as_ref().map_err(is_not_tiles)?, choice.kind));
            self.found.insert(&choice.name);
        }
        match (self.choices.first(), grids.len()) {
            _ if !chosen.is_empty() => Ok(chosen),
            (_, 0) => {
                Err(Error::input("it has no layer of tiles: a tile layer in Tiled, or an IntGrid in LDtk"))
            }
            (None, 1) => Ok(grids),
            (None, _) => Err(Error::input(format!("name the solid layer with --map-layer; {offer}"))),
            (Some(choice), _) => {
                Err(Error::input(format!("no layer is named `{}`; {offer}", excerpt(&choice.name, 60))))
            }
        }
    }

    pub fn add(&mut self, name: String, layers: &[Layer]) -> Result<()> {
        let chosen = self.choose(layers)?;
        let tile = chosen[0].1.tile;
        if let Some((path, other, _)) = chosen.iter().find(|(_, grid, _)| grid.tile != tile) {
            let cause = format!("its tiles are {} wide, but those of the first layer {tile}", other.tile);
            return Err(in_layer(path)(Error::input(cause)));
        }
        let pieces = || chosen.iter().flat_map(|(_, grid, _)| &grid.pieces).filter(|piece| piece.area() > 0);
        let first = AXES.map(|axis| pieces().map(|piece| i64::from(piece.first[axis])).min().unwrap_or(0));
        let end = |piece: &Piece, axis: usize| i64::from(piece.first[axis]) + i64::from(piece.size[axis]);
        let size =
            AXES.map(|axis| pieces().map(|piece| end(piece, axis) - first[axis]).max().unwrap_or(0) as u64);
        if size[0].saturating_mul(size[1]) > MOST_IN_LEVEL {
            let [columns, rows, most] = [size[0], size[1], MOST_IN_LEVEL].map(thousands);
            return Err(Error::input(format!(
                "a level of {columns} by {rows} is past the limit of {most} tiles"
            )));
        }
        self.count(pieces().map(Piece::area).sum::<u64>().max(size[0] * size[1]))?;

        let mut tiles = vec![Tile::Empty; (size[0] * size[1]) as usize];
        for &(path, grid, kind) in &chosen {
            self.palette.note_labels(grid.names.values());
            // Runs of one tile are long, so the last is remembered.
            let mut last = (0, Tile::Empty);
            for piece in grid.pieces.iter().filter(|piece| piece.area() > 0) {
                let [left, top] = AXES.map(|axis| (i64::from(piece.first[axis]) - first[axis]) as usize);
                let numbers = piece.numbers().map_err(in_layer(path))?;
                for (row, numbers) in numbers.chunks(piece.size[0] as usize).enumerate() {
                    for (place, &number) in
                        tiles[(top + row) * size[0] as usize + left..].iter_mut().zip(numbers)
                    {
                        if number != last.0 {
                            let label = grid.names.get(&(number & WITHOUT_FLIPS));
                            last = (number, self.palette.of_number(number, label, kind));
                        }
                        if last.1 != Tile::Empty && *place != Tile::Solid {
                            *place = last.1;
                        }
                    }
                }
            }
        }
        if tiles.iter().any(|tile| *tile != Tile::Empty) {
            self.levels.push(Level {
                name,
                map: TileMap::from_tiles(tile.into(), size[0] as usize, tiles)?,
                first,
            });
        }
        Ok(())
    }

    /// Adds a level that has no layers, unless it is empty.
    pub fn push(&mut self, level: Level) -> Result<()> {
        self.count(level.map.tiles().len() as u64)?;
        if level.map.tiles().iter().any(|tile| *tile != Tile::Empty) {
            self.levels.push(level);
        }
        Ok(())
    }

    fn count(&mut self, tiles: u64) -> Result<()> {
        self.tiles += tiles;
        if self.tiles > MOST_TILES as u64 {
            let most = thousands(MOST_TILES as u64);
            return Err(Error::input(format!("the layers of all levels are past the limit of {most} tiles")));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Level>> {
        if let Some(choice) = self.choices.iter().find(|choice| !self.found.contains(&*choice.name)) {
            let (name, offered) = (excerpt(&choice.name, 60), listed(&self.offered));
            return Err(Error::input(format!(
                "--map-layer: no layer is named `{name}`; the layers of tiles are {offered}"
            )));
        }
        self.palette.refuse_idle_rules()?;
        Ok(self.levels)
    }
}
