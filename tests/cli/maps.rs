//! `--map`: the user's own levels.

use serde_json::json;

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

#[test]
fn a_flooded_level_is_left_out_with_a_note_unless_its_file_has_no_other() {
    let level = |name: &str, inside: u32| {
        let values = [[1; 4], [1, inside, inside, 1], [1, inside, inside, 1], [1; 4]];
        let layer = json!({
            "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 4, "__cHei": 4, "__gridSize": 16,
            "intGridCsv": values.as_flattened(),
        });
        json!({ "identifier": name, "layerInstances": [layer] })
    };
    let project =
        Project::with("all.ldtk", json!({ "levels": [level("Pool", 2), level("Hall", 0)] }).to_string());
    project.write("pool.ldtk", json!({ "levels": [level("Pool", 2)] }).to_string());
    let check =
        |maps| project.run(&format!("check --suite tiles --cases 2000 --require own-levels {maps} {SOUND}"));
    check("--map all.ldtk").exits(0).says("left out: all.ldtk, level Pool").says("--map-tiles");
    assert!(!check("--map all.ldtk --map-tiles empty=2").exits(0).out.contains("left out"));
    let outcome = check("--map all.ldtk --map pool.ldtk").says("pool.ldtk, level Pool").says("--map-tiles");
    assert_ne!(outcome.status, Some(0));
}
