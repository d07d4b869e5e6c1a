//! The user's own levels: files of Tiled and LDtk, and rows of text, as tile maps.

mod data;
mod json;
mod layers;
mod ldtk;
mod palette;
mod project;
mod rows;
mod source;
#[cfg(test)]
mod tests;
mod tiled;
mod xml;

use std::collections::BTreeSet;
use std::path::PathBuf;

use self::json::Json;
use self::layers::{Builder, LayerChoice};
use self::palette::{Palette, TileRule};
use self::source::Source;
use crate::error::{Error, Result};
use crate::shape::tiles::Level;
use crate::text::{excerpt, printable};

#[derive(clap::Args, Default)]
pub(crate) struct MapArgs {
    /// Walk the suite `tiles` through this level too: a file of Tiled or LDtk, or rows of text. May be repeated
    #[arg(long = "map", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The layer with the solid tiles, or NAME=platform for one of platforms. May be repeated
    #[arg(long = "map-layer", value_name = "NAME", requires = "files", value_parser = LayerChoice::parse)]
    layers: Vec<LayerChoice>,
    /// What some tiles are, such as platform=5,8-10 or empty=ladder. KIND is solid, platform, rising, falling or
    /// empty. May be repeated
    #[arg(long = "map-tiles", value_name = "KIND=TILES", requires = "files", value_parser = TileRule::parse)]
    tiles: Vec<TileRule>,
}

impl MapArgs {
    /// Every level of every file.
    pub fn read(&self) -> Result<Vec<Level>> {
        let mut builder = Builder::new(&self.layers, Palette::new(&self.tiles));
        let mut blank = None;
        for path in &self.files {
            let name = printable(&path.display().to_string());
            let (mut source, before) = (Source::beside(path), builder.levels.len());
            let read = source.read(path).and_then(|text| read_file(&name, &text, &mut source, &mut builder));
            read.map_err(|error| error.at(format_args!("map {name}")))?;
            blank = blank.or((builder.levels.len() == before).then_some(name));
        }
        // A rule that names no tile is the likelier cause of a blank map, so it comes first.
        let levels = builder.finish()?;
        blank.map_or(Ok(levels), |name| {
            Err(Error::input(format!(
                "map {name}: it has no tile to collide with; see --map-layer and --map-tiles"
            )))
        })
    }
}

const FORMATS: &str = "A map is a file of Tiled or LDtk, or rows of text";

/// The content tells the format, since both editors also save as `.json`.
fn read_file(name: &str, text: &str, source: &mut Source, builder: &mut Builder) -> Result<()> {
    let names = builder.palette.has_names();
    match text.trim_start().chars().next() {
        Some('<') => builder.add(name.into(), &tiled::from_xml(&xml::parse(text)?, source, names)?)?,
        Some('{') => {
            let root = Json::parse(text)?.object()?;
            if root.has("orientation") {
                builder.add(name.into(), &tiled::from_json(&root, source, names)?)?;
            } else if root.has("levels") || root.has("layerInstances") {
                ldtk::read(name, &root, source, builder)?;
            } else {
                return Err(Error::input(
                    "this JSON is neither a map of Tiled nor a project or level of LDtk",
                ));
            }
        }
        _ if text.trim_start().starts_with("[gd_scene") => {
            return Err(Error::input(format!(
                "a Godot scene is no map format; `hitproof godot {name}` plays it. {FORMATS}"
            )));
        }
        _ if text.trim_start().starts_with("[gd_resource") => {
            return Err(Error::input(format!(
                "a Godot resource is no map format; `hitproof godot SCENE` plays a scene that uses it. {FORMATS}"
            )));
        }
        _ => {
            let map = rows::read(text, &mut builder.palette)?;
            builder.push(Level { name: name.into(), map, first: [0; 2] })?;
        }
    }
    Ok(())
}

const MOST_LISTED: usize = 30;

/// Names for an error to offer.
fn listed(names: &BTreeSet<impl ToString>) -> String {
    let shown = names.iter().take(MOST_LISTED).map(|name| format!("`{}`", excerpt(&name.to_string(), 60)));
    let more = (names.len() > MOST_LISTED).then(|| format!("and {} more", names.len() - MOST_LISTED));
    if names.is_empty() { "none".into() } else { shown.chain(more).collect::<Vec<_>>().join(", ") }
}

/// Reads any bytes as a level that refers to no other file.
#[cfg(any(test, fuzzing))]
pub fn fuzz(data: &[u8]) {
    let rules = ["platform=2,ledge", "rising=3", "empty=7-9"].map(|rule| TileRule::parse(rule).unwrap());
    let named = [LayerChoice::parse("Walls").unwrap(), LayerChoice::parse("Ledges=platform").unwrap()];
    for layers in [&named[..], &[]] {
        let (mut source, mut builder) = (Source::alone(), Builder::new(layers, Palette::new(&rules)));
        let read = source.decode(data).and_then(|text| read_file("map", &text, &mut source, &mut builder));
        if let Err(error) = read {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
    }
}
