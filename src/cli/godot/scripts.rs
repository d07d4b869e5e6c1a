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

/// A project may have made errors of any warning.
const WARNINGS: &str = r#"@warning_ignore_start("untyped_declaration", "inferred_declaration", "inference_on_variant")
@warning_ignore_start("unsafe_property_access", "unsafe_method_access", "unsafe_call_argument", "unsafe_cast")
@warning_ignore_start("return_value_discarded", "incompatible_ternary", "shadowed_variable")
@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")
"#;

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
    own.replacen("extends Node\n\n", &format!("extends Node\n\n{WARNINGS}"), 1) + &classes.collect::<String>()
}
