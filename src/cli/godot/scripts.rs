//! The GDScript that runs inside a project.

macro_rules! scripts {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../adapters/godot/", $name, ".gd")))),*]
    };
}

/// The reader of scenes. The class of `body` is `HpBody`, since a class of the game would hide a plain name.
pub(super) const READER: &[(&str, &str)] =
    scripts!("reader", "body", "tiles", "outlines", "roles", "signals", "entries");
pub(super) const PLAYERS: &[(&str, &str)] =
    scripts!("stage", "memory", "errors", "survey", "driver", "watch");

/// The recorder as one file, with the reader's scripts as its inner classes.
pub(in crate::cli) fn recorder() -> String {
    let code = |source: &str, indent: &str| -> String {
        let lines =
            source.lines().filter(|line| !line.contains(":= preload(") && *line != "extends RefCounted");
        lines.map(|line| format!("{}{line}\n", if line.is_empty() { "" } else { indent })).collect()
    };
    let own = code(include_str!("../../../adapters/godot/recorder.gd"), "");
    let class = |name: &str| format!("Hp{}{}", name[..1].to_uppercase(), &name[1..]);
    let classes =
        READER.iter().map(|(name, source)| format!("\n\nclass {}:\n{}", class(name), code(source, "\t")));
    own + &classes.collect::<String>()
}
