//! `hitproof init` and `adapter`. `engines/starters --all` runs what they write in the other languages.

use crate::project::{Project, run};

const LANGUAGES: [&str; 10] =
    ["python", "javascript", "typescript", "lua", "love", "c", "csharp", "gdscript", "godot4", "rust"];

#[test]
fn the_adapter_has_only_the_chosen_suites_and_passes() {
    let project = Project::new();
    let check = "check --cases 300 --format json -- python3 hitproof_adapter.py";
    project
        .run("init python --suite push --suite Point --suite push")
        .exits(0)
        .says("hitproof check -- python");
    let report = project.run(check).exits(0).json();
    let suites: Vec<_> = report["suites"].as_array().unwrap().iter().map(|it| &it["suite"]).collect();
    assert_eq!(suites, ["point", "push"]);

    project.write("hitproof_suites.py", project.read("hitproof_suites.py").replace("by + bh", "by + bw + 1"));
    project.run(check).exits(1);
}

#[test]
fn a_suite_without_an_example_fails_until_it_is_written() {
    let project = Project::new();
    project.run("init python --suite ray.polygon").exits(0).says("fail until you write them: ray.polygon");
    let check = project.run("check --cases 100 -- python3 hitproof_adapter.py");
    check.exits(1).says("call your code for ray.polygon here");
}

#[test]
fn the_users_file_holds_no_protocol_and_no_marks() {
    for language in LANGUAGES {
        let project = Project::new();
        let said = project.run(&format!("init {language} --suite overlap --suite point.circle")).exits(0).out;
        let paths: Vec<&str> =
            said.lines().filter_map(|it| it.strip_prefix("wrote ")?.split(' ').next()).collect();
        let (yours, protocol) = (project.read(paths[0]), project.read(paths[1]));
        assert!(
            yours.contains("point.circle") && !yours.contains("sweep") && !yours.contains("seq"),
            "{yours}"
        );
        assert!(protocol.contains("hello") && !protocol.contains("my-game"), "{protocol}");
        for text in paths.iter().map(|path| project.read(path)) {
            assert!(!["#: ", "//: ", "--: ", "YOUR PART"].iter().any(|mark| text.contains(mark)), "{text}");
        }
        let command = said.rsplit_once("hitproof check -- ").unwrap().1;
        assert!(project.read(".github/workflows/hitproof.yml").contains(command));
    }
}

#[test]
fn the_printed_adapter_marks_the_part_that_init_puts_in_the_users_file() {
    for language in LANGUAGES {
        let project = Project::new();
        let said = project.run(&format!("init {language}")).exits(0).out;
        let yours = project.read(said.split_whitespace().nth(1).unwrap());
        let printed = run(&format!("adapter {language}")).exits(0).out;
        let marked = printed.lines().skip_while(|line| !line.contains("YOUR PART BEGINS")).skip(1);
        let part: Vec<&str> = marked.take_while(|line| !line.contains("YOUR PART ENDS")).collect();
        let part = part.join("\n");
        assert!(part.contains("overlap") && yours.contains(part.trim_end()), "{part}\n{yours}");
        assert!(!["#: ", "//: ", "--: "].iter().any(|mark| printed.contains(mark)), "{printed}");
    }
}

const PLAY: &str = "check --suite play --frames 2000 -- python3 hitproof_adapter.py";

/// The example game, with one edit to the user's file.
fn game_with(old: &str, new: &str) -> Project {
    let project = Project::new();
    project.run("init python --suite play").exits(0);
    let yours = project.read("hitproof_suites.py");
    assert!(yours.contains(old), "{yours}");
    project.write("hitproof_suites.py", yours.replace(old, new));
    project
}

#[test]
fn the_example_game_passes_beside_another_suite_and_with_long_frames() {
    let project = Project::new();
    project.run("init python --suite play --suite overlap").exits(0);
    project.run("check --cases 100 --frames 2000 -- python3 hitproof_adapter.py").exits(0).says("overlap");
    let contract = project.read("hitproof.toml");
    assert!(contract.contains("# max_dt"), "{contract}");
    project.write("hitproof.toml", contract.replace("# [play]", "[play]").replace("# max_dt", "max_dt"));
    project.run(PLAY).exits(0);
}

#[test]
fn a_fault_of_the_game_is_a_finding_and_one_of_the_driver_is_refused() {
    game_with("wall[axis] + wall[axis + 2]", "wall[axis]").run(PLAY).exits(1).says("ends-in-solid");
    game_with("-300", "1 / 0").run(PLAY).exits(1).says("ZeroDivisionError");
    game_with("-300", "float('nan')").run(PLAY).exits(1).says("bad-answer");
    game_with("def step", "def tick").run(PLAY).is_refused(&["no method step()"]);
}

#[test]
fn play_is_written_or_refused_with_what_to_do_instead() {
    for language in LANGUAGES {
        let project = Project::new();
        let init = project.run(&format!("init {language} --suite play"));
        if ["c", "gdscript", "godot4", "rust"].contains(&language) {
            init.is_refused(&[match language {
                "rust" => "hitproof::play",
                "godot4" => "hitproof godot",
                _ => "recording",
            }]);
            assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 0);
            continue;
        }
        let said = init.exits(0).out;
        let mut texts = said.lines().filter_map(|it| Some(project.read(it.split_whitespace().nth(1)?)));
        let (yours, protocol) = (texts.next().unwrap(), texts.next().unwrap());
        assert!(yours.contains("Driver") && !yours.contains("holds"), "{yours}");
        assert!(protocol.contains("holds") && protocol.contains("contract"), "{protocol}");
        assert!(!["#: ", "//: ", "--: "].iter().any(|it| yours.contains(it) || protocol.contains(it)));
    }
}

#[test]
fn a_source_that_the_job_could_not_use_is_refused() {
    let project = Project::new();
    for (options, cause) in [
        ("--git https://example.org/hitproof", "--rev"),
        ("--rev v1", "--git"),
        ("--git example.org:hitproof --rev v1", "whole URL"),
        ("--git https://me:word@example.org/hitproof --rev v1", "leave the login out"),
        ("--git https://example.org/hitproof --rev ${{vars.REV}}", "one word"),
    ] {
        project.run(&format!("init python {options}")).is_refused(&[cause]);
    }
    project.run("init python").exits(0).says("fill in hitproof's git URL and commit");
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::with("hitproof.toml", "margin = 1");
    project.run("init lua").exits(0).says("kept hitproof.toml");
    assert_eq!(project.read("hitproof.toml"), "margin = 1");

    let project = Project::with("hitproof_adapter.lua", "mine");
    project.run("init lua").is_refused(&["hitproof_adapter.lua", "nothing was written"]);
    assert_eq!(project.read("hitproof_adapter.lua"), "mine");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 1);
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    run("init python --suite overlap.circel-rect").is_refused(&["circel", "circle"]);
    run("init cobol").is_refused(&["cobol", "python"]);
    run("adapter python --recorder").is_refused(&["godot4"]);
}
