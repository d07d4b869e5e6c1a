//! What `godot` refuses before it plays. `engines/scenes` plays a project in a real Godot.

use crate::project::{Outcome, Project};

const PROJECT: &str = "config_version=5\n";

fn with_godot(project: &Project, godot: impl AsRef<std::ffi::OsStr>, line: &str) -> Outcome {
    Outcome::of(project.command(line).env("GODOT", godot).spawn().unwrap())
}

#[test]
fn a_missing_project_scene_or_godot_is_named() {
    with_godot(&Project::new(), "godot", "godot").is_refused(&["project.godot", "folder of a Godot project"]);
    let project = Project::with("project.godot", PROJECT);
    with_godot(&project, "godot", "godot cave.tscn").is_refused(&["cannot find the scene cave.tscn"]);
    with_godot(&project, "no-such-godot", "godot").is_refused(&["`no-such-godot`", "set GODOT"]);
}

#[cfg(unix)]
#[test]
fn an_old_godot_an_old_project_and_a_failed_import_are_named_with_the_log() {
    let refusal = |settings: &str, version: &str| {
        let project = Project::with("project.godot", settings);
        project.write("stand-in", format!("#!/bin/sh\necho {version}\n"));
        // A copy by another process, since a file that this one has written may still be open in a fork.
        project.shell("cp stand-in godot && chmod +x godot").exits(0);
        with_godot(&project, project.path("godot"), "godot")
    };
    refusal(PROJECT, "4.2.1.stable").is_refused(&["needs Godot 4.5", "log: 4.2.1.stable"]);
    for old in ["config_version=4\n", "\r\n  config_version = 4\r\n"] {
        refusal(old, "4.10.stable").is_refused(&["a project of Godot 3"]);
    }
    refusal(PROJECT, "4.6.stable").is_refused(&["could not import", "log: 4.6.stable"]);
}
