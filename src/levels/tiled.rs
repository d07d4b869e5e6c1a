//! The layers of a Tiled map, from its XML or its JSON.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::data::{Data, Piece};
use super::json::{Json, Object};
use super::layers::{Grid, Layer, Names, add_layer, in_layer};
use super::palette::Label;
use super::project;
use super::source::Source;
use super::xml::{self, Element};
use crate::error::{Error, Result};
use crate::text::excerpt;

const MOST_GROUPS_DEEP: usize = 16;

/// What all layers of a map share, and those that have been read.
struct Map {
    tile: u32,
    names: Rc<Names>,
    layers: Vec<Layer>,
}

impl Map {
    fn new(orientation: &str, [width, height]: [u32; 2], names: Names) -> Result<Self> {
        if orientation != "orthogonal" {
            return Err(Error::input(format!(
                "its orientation is `{}`; only orthogonal maps are read",
                excerpt(orientation, 20)
            )));
        }
        if width != height {
            return Err(Error::input(format!(
                "its tiles are {width} by {height}; only square tiles are read"
            )));
        }
        Ok(Self { tile: width, names: names.into(), layers: Vec::new() })
    }

    /// `kind` is the element's name in XML, and the type in JSON.
    fn add(&mut self, path: String, kind: &str, pieces: impl FnOnce() -> Result<Vec<Piece>>) -> Result<()> {
        let content = match kind {
            "layer" | "tilelayer" => Ok(Grid {
                tile: self.tile,
                pieces: pieces().map_err(in_layer(&path))?,
                names: Rc::clone(&self.names),
            }),
            "objectgroup" => Err("objects, which are not read"),
            "imagelayer" => Err("an image"),
            "group" if path.matches('/').count() < MOST_GROUPS_DEEP => Err("other layers"),
            "group" => {
                return Err(Error::input(format!(
                    "its groups are nested past the limit of {MOST_GROUPS_DEEP}"
                )));
            }
            _ => return Ok(()),
        };
        add_layer(&mut self.layers, Layer { path, content })
    }

    fn add_xml(&mut self, parent: &Element, group: &str) -> Result<()> {
        for layer in &parent.children {
            let path = path_of(group, layer.get("name").unwrap_or_default());
            self.add(path.clone(), &layer.name, || xml_pieces(layer))?;
            if layer.name == "group" {
                self.add_xml(layer, &(path + "/"))?;
            }
        }
        Ok(())
    }

    fn add_json(&mut self, parent: &Object<'_>, group: &str) -> Result<()> {
        for layer in parent.objects("layers") {
            let layer = layer?;
            let (path, kind) = (path_of(group, &layer.text("name")?), layer.text("type")?);
            if !["tilelayer", "objectgroup", "imagelayer", "group"].contains(&&*kind) {
                return Err(in_layer(&path)(Error::input(format!("unknown type `{}`", excerpt(&kind, 20)))));
            }
            self.add(path.clone(), &kind, || json_pieces(&layer))?;
            if kind == "group" {
                self.add_json(&layer, &(path + "/"))?;
            }
        }
        Ok(())
    }
}

/// A name is cut short, since each layer in a group repeats it.
fn path_of(group: &str, name: &str) -> String {
    group.chars().chain(name.chars().take(200)).collect()
}

/// Tilesets are read only `with_names`, so a map loads without the files that hold its pictures.
pub(super) fn from_xml(root: &Element, source: &mut Source, with_names: bool) -> Result<Vec<Layer>> {
    if root.name != "map" {
        return Err(Error::input(format!(
            "it holds a <{}>, and not a <map> of Tiled",
            excerpt(&root.name, 20)
        )));
    }
    let mut names = Names::new();
    for tileset in root.all("tileset").filter(|_| with_names) {
        let first = tileset.number("firstgid")?;
        match tileset.get("source") {
            Some(file) => source.referred(file, |text| names_in_file(text, first, &mut names))?,
            None => xml_names(tileset, first, &mut names)?,
        }
    }
    project::inherit(&mut names, root.get("version").unwrap_or_default(), source)?;
    let tile = [root.number("tilewidth")?, root.number("tileheight")?];
    let mut map = Map::new(root.get("orientation").unwrap_or_default(), tile, names)?;
    map.add_xml(root, "")?;
    Ok(map.layers)
}

pub(super) fn from_json(root: &Object<'_>, source: &mut Source, with_names: bool) -> Result<Vec<Layer>> {
    let mut names = Names::new();
    for tileset in root.objects("tilesets").filter(|_| with_names) {
        let tileset = tileset?;
        let first = tileset.count("firstgid")?;
        match tileset.text("source") {
            Ok(file) => source.referred(&file, |text| names_in_file(text, first, &mut names))?,
            Err(_) => json_names(&tileset, first, &mut names)?,
        }
    }
    project::inherit(&mut names, root.get("version").map_or("", |it| it.0.trim_matches('"')), source)?;
    let mut map =
        Map::new(&root.text("orientation")?, [root.count("tilewidth")?, root.count("tileheight")?], names)?;
    map.add_json(root, "")?;
    Ok(map.layers)
}

fn data(text: String, encoding: Option<&str>, compression: Option<&str>) -> Result<Data> {
    match encoding {
        None | Some("csv") => Ok(Data::Numbers(text)),
        Some("base64") => {
            Ok(Data::Base64 { text, compression: excerpt(compression.unwrap_or_default(), 20) })
        }
        Some(other) => {
            Err(Error::input(format!("unknown encoding `{}`; expected csv or base64", excerpt(other, 20))))
        }
    }
}

fn xml_pieces(layer: &Element) -> Result<Vec<Piece>> {
    let Some(all) = layer.all("data").next() else { return Ok(Vec::new()) };
    let piece = |first, sized: &Element, text: &str| {
        let data = data(text.into(), all.get("encoding"), all.get("compression"))?;
        Ok(Piece { first, size: [sized.number("width")?, sized.number("height")?], data })
    };
    if all.text.is_empty() {
        all.all("chunk")
            .map(|chunk| piece([chunk.number("x")?, chunk.number("y")?], chunk, &chunk.text))
            .collect()
    } else {
        Ok(vec![piece([0; 2], layer, &all.text)?])
    }
}

fn json_pieces(layer: &Object<'_>) -> Result<Vec<Piece>> {
    let (encoding, compression) = (layer.text("encoding").ok(), layer.text("compression").ok());
    let piece = |first, holder: &Object<'_>| {
        let data = match holder.required("data")? {
            list if list.0.starts_with('[') => Data::of_list(list),
            _ => data(holder.text("data")?, encoding.as_deref(), compression.as_deref())?,
        };
        Ok(Piece { first, size: [holder.count("width")?, holder.count("height")?], data })
    };
    if layer.has("chunks") {
        let chunk = |chunk: Object<'_>| piece([chunk.place("x")?, chunk.place("y")?], &chunk);
        layer.objects("chunks").map(|one| chunk(one?)).collect()
    } else {
        Ok(vec![piece([0; 2], layer)?])
    }
}

fn names_in_file(text: &str, first: u32, names: &mut Names) -> Result<()> {
    if text.trim_start().starts_with('<') {
        xml_names(&xml::parse(text)?, first, names)
    } else {
        json_names(&Json::parse(text)?.object()?, first, names)
    }
}

/// Tiled 1.9 writes `class`, and every other version `type`.
fn xml_names(tileset: &Element, first: u32, names: &mut Names) -> Result<()> {
    for tile in tileset.all("tile") {
        let properties = tile.all("properties").flat_map(|all| all.all("property"));
        let flags =
            properties.filter_map(|it| Some((it.get("name")?.into(), it.get("value")?.parse().ok()?)));
        let class = tile.get("class").or(tile.get("type")).filter(|it| !it.is_empty()).map(str::to_owned);
        let label = Label { class, flags: flags.collect(), lacks_defaults: false };
        names.insert(first.saturating_add(tile.number("id")?), label);
    }
    Ok(())
}

fn json_names(tileset: &Object<'_>, first: u32, names: &mut Names) -> Result<()> {
    for tile in tileset.objects("tiles") {
        let tile = tile?;
        let class = tile.text("class").or_else(|_| tile.text("type")).ok().filter(|it| !it.is_empty());
        let label = Label { class, flags: json_flags(&tile, "properties"), lacks_defaults: false };
        names.insert(first.saturating_add(tile.count("id")?), label);
    }
    Ok(())
}

/// The properties under a key that are true or false.
pub(super) fn json_flags(holder: &Object<'_>, key: &str) -> BTreeMap<String, bool> {
    let flag = |it: Object<'_>| Some((it.text("name").ok()?, it.get("value")?.0.parse().ok()?));
    holder.objects(key).flatten().filter_map(flag).collect()
}
