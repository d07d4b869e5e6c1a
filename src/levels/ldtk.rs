//! The levels of an LDtk project, or one level that was saved apart.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::data::{Data, Piece};
use super::json::{Json, Object};
use super::layers::{Builder, Grid, Layer, Names, add_layer, in_layer};
use super::palette::Label;
use super::source::Source;
use crate::error::{Error, Result};
use crate::shape::tiles::Level;
use crate::text::excerpt;

/// The names of each layer's values. Only the project has them.
type Definitions = BTreeMap<String, Rc<Names>>;

pub(super) fn read(file: &str, root: &Object<'_>, source: &mut Source, builder: &mut Builder) -> Result<()> {
    if root.has("layerInstances") {
        return builder.add(file.into(), &layers(root, &Definitions::new())?);
    }
    let definitions = if builder.palette.has_names() { definitions(root)? } else { Definitions::new() };
    let mut add_levels = |world: &Object<'_>, prefix: &str| {
        world.objects("levels").try_for_each(|level| {
            let level = level?;
            let name = format!("{prefix}{}", excerpt(&level.text("identifier")?, 60));
            let layers = match level.text("externalRelPath") {
                Ok(path) if !level.has("layerInstances") => {
                    source.referred(&path, |text| layers(&Json::parse(text)?.object()?, &definitions))
                }
                _ => layers(&level, &definitions),
            };
            layers
                .and_then(|layers| builder.add([file, Level::WITHIN, &name].concat(), &layers))
                .map_err(|error| error.at(format_args!("level {name}")))
        })
    };
    add_levels(root, "")?;
    root.objects("worlds").try_for_each(|world| {
        let world = world?;
        add_levels(&world, &format!("{}/", excerpt(&world.text("identifier")?, 60)))
    })
}

fn definitions(project: &Object<'_>) -> Result<Definitions> {
    let mut definitions = Definitions::new();
    for layer in project.required("defs")?.object()?.objects("layers") {
        let layer = layer?;
        let values = layer.objects("intGridValues").flatten();
        let names = values.filter_map(|value| {
            Some((value.count("value").ok()?, Label::of(value.text("identifier").ok()?)))
        });
        definitions.insert(layer.text("identifier")?, Rc::new(names.collect()));
    }
    Ok(definitions)
}

fn layers(level: &Object<'_>, definitions: &Definitions) -> Result<Vec<Layer>> {
    let mut layers = Vec::new();
    for layer in level.objects("layerInstances") {
        let layer = layer?;
        let path = layer.text("__identifier")?;
        let content =
            match &*layer.text("__type")? {
                "IntGrid" => Ok(grid(&layer, definitions.get(&path).cloned().unwrap_or_default())
                    .map_err(in_layer(&path))?),
                "Entities" => Err("entities, and is no IntGrid"),
                _ => Err("pictures, and is no IntGrid"),
            };
        add_layer(&mut layers, Layer { path, content })?;
    }
    Ok(layers)
}

fn grid(layer: &Object<'_>, names: Rc<Names>) -> Result<Grid> {
    let values = layer
        .get("intGridCsv")
        .ok_or_else(|| Error::input("it has no \"intGridCsv\"; save it with LDtk 0.8 or later"))?;
    let piece = Piece {
        first: [0; 2],
        size: [layer.count("__cWid")?, layer.count("__cHei")?],
        data: Data::of_list(values),
    };
    Ok(Grid { tile: layer.count("__gridSize")?, pieces: vec![piece], names })
}
