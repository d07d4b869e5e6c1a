//! Help, completions, starter adapters and the demo.

use crate::project::run;

const COMMANDS: [&str; 9] =
    ["check", "godot", "infer", "replay", "serve", "trace", "tunnel", "adapter", "completions"];

#[test]
fn every_command_has_help_with_an_example() {
    for command in COMMANDS {
        run("--help").exits(0).says(command).says("0 conforms, 1 findings, 2 could not run");
        run(&format!("{command} --help")).exits(0).says("Example").says(&format!("hitproof {command} "));
    }
    run("--version").exits(0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    run("").is_refused(&["Usage"]);
    run("chek").is_refused(&["check"]);
    run("check python3 adapter.py").is_refused(&["-- <COMMAND>"]);
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        run(&format!("completions {shell}")).exits(0).says("tunnel").says("shard");
    }
}

#[test]
fn a_starter_adapter_is_printed() {
    for language in ["Python", "javascript", "js", "lua", "c", "gdscript", "rust"] {
        run(&format!("adapter {language}")).exits(0).says("hello").says("answers");
    }
    run("adapter cobol").is_refused(&["cobol", "python"]);
}

#[test]
fn the_demo_gives_each_its_verdict() {
    run("demo").exits(0).says("got the verdict that it deserves");
}
