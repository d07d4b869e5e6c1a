//! `--map`: the user's own levels.

use crate::project::{Project, list};

const SOUND: &str = "-- hitproof serve --number f64 --form xywh";

fn with_cave() -> Project {
    Project::with("cave.tmx", include_str!("../fixtures/levels/zstd-infinite.tmx"))
}

#[test]
fn a_level_is_walked_by_check_and_by_infer() {
    let (project, options) = (with_cave(), "--suite tiles --cases 200 --map cave.tmx --map-layer Walls");
    let suite = project.run(&format!("check --format json {options} {SOUND}")).exits(0).suite("tiles");
    assert!(list(&suite["untested"]).iter().all(|it| it["name"] != "own-levels"), "{suite}");
    project.run(&format!("infer {options} {SOUND}")).exits(0);
}

#[test]
fn a_level_is_refused_before_the_adapter_starts_and_is_never_overwritten() {
    for command in ["check", "infer", "accept"] {
        with_cave()
            .run(&format!("{command} --map cave.tmx -- ./unbuilt"))
            .is_refused(&["cave.tmx", "`Cave/Walls`, `Ledges`"]);
    }
    with_cave().run("check --map cave.tmx --html ./cave.tmx -- ./unbuilt").is_refused(&["also reads it"]);
}
