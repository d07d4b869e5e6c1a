//! The defaults that a Tiled project gives the tiles of each class. A tileset holds only what differs from them.

use super::json::Json;
use super::layers::Names;
use super::source::Source;
use super::tiled::json_flags;
use crate::error::Result;
use crate::text::printable;

/// Adds the defaults to the tiles. `version` is that of the map's format.
pub(super) fn inherit(names: &mut Names, version: &str, source: &mut Source) -> Result<()> {
    if names.values().all(|label| label.class.is_none()) {
        return Ok(());
    }
    let projects = source.nearest("tiled-project");
    // Tiles have had classes since Tiled 1.9.
    let is_old =
        version.strip_prefix("1.").and_then(|minor| minor.parse().ok()).is_some_and(|it: u32| it < 9);
    names.values_mut().for_each(|label| label.lacks_defaults = projects.is_empty() && !is_old);
    for project in projects {
        let read = source.read(&project).and_then(|text| inherit_from(&text, names));
        read.map_err(|error| error.at(printable(&project.display().to_string())))?;
    }
    Ok(())
}

fn inherit_from(project: &str, names: &mut Names) -> Result<()> {
    for class in Json::parse(project)?.object()?.objects("propertyTypes") {
        let class = class?;
        let (name, defaults) = (Some(class.text("name")?), json_flags(&class, "members"));
        for label in names.values_mut().filter(|label| label.class == name) {
            for (flag, &value) in &defaults {
                label.flags.entry(flag.clone()).or_insert(value);
            }
        }
    }
    Ok(())
}
