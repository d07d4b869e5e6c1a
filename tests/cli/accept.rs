//! `accept`, and what `check` makes of its file.

use serde_json::{Value, json};

use crate::project::{Project, encodings};

const FILE: &str = "hitproof.accepted.json";

fn accepted(roles: &str) -> Project {
    let project = Project::new();
    project.run(&format!("accept --cases 2000 -- puppet {roles}")).exits(0);
    project
}

fn edit(project: &Project, change: impl FnOnce(&mut Value)) {
    let mut file: Value = project.read(FILE).parse().unwrap();
    change(&mut file["suites"]["overlap"]["codes"]["containment-missed"]);
    project.write(FILE, file.to_string());
}

#[test]
fn accepted_evidence_passes_and_a_new_code_does_not() {
    let project = accepted("misses-containment");
    let check = |roles: &str| project.run(&format!("check --cases 2000 --format json -- puppet {roles}"));
    assert_eq!(
        check("misses-containment").exits(0).suite("overlap")["known"][0]["code"],
        "containment-missed"
    );
    assert_eq!(check("misses-containment raises").exits(1).codes(), ["crash"]);
    assert_eq!(check("sound").exits(1).suite("overlap")["stale_known"], json!(["containment-missed"]));
    project.run("accept --cases 2000 -- puppet sound").exits(0);
    check("sound").exits(0);
}

#[test]
fn more_cases_or_a_new_class_fail_and_fewer_get_a_hint() {
    let check = |change: fn(&mut Value), options: &str| {
        let project = accepted("misses-containment");
        edit(&project, change);
        project.run(&format!("check --cases 2000 {options} -- puppet misses-containment"))
    };
    check(|code| code["cases"] = json!(1), "").exits(1).says("where 1 are accepted");
    check(|code| code["cases"] = json!(1), "--seed 1").exits(0).says("but not counts");
    check(|code| code["cases"] = json!(9999), "").exits(0).says("hitproof accept");
    check(|code| code["classes"]["negative"] = json!(0), "").exits(1).says("the class `negative`");
}

#[test]
fn reasons_and_other_suites_survive_and_the_file_is_stable() {
    let roles = "suites=overlap,point blind=point misses-containment";
    let project = accepted(roles);
    edit(&project, |code| code["reason"] = json!("see \"upstream\"\n"));
    project.run(&format!("accept --cases 2000 --suite overlap -- puppet {roles}")).exits(0);
    let once = project.read(FILE);
    assert!(once.contains(r#""reason": "see \"upstream\"\n""#) && once.contains("point-missed"), "{once}");
    project.run(&format!("accept --cases 2000 --jobs 2 -- puppet {roles}")).exits(0);
    assert_eq!(project.read(FILE), once);
}

#[test]
fn saved_cases_do_not_count_against_what_is_accepted() {
    let project = Project::new();
    project.run("check --seed 5 --cases 2000 --save cases.jsonl -- puppet misses-containment").exits(1);
    project.run("accept --cases 2000 --accepted own.json -- puppet misses-containment").exits(0);
    project
        .run("check --cases 2000 --accepted own.json --save cases.jsonl -- puppet misses-containment")
        .exits(0);
}

#[test]
fn a_run_that_could_not_fail_is_not_accepted() {
    let project = Project::with("hitproof.toml", "[domain]\nquantum = 16\nmax_move = 8");
    project.run("accept -- puppet suites=walls blind").exits(2).says("`max_move`");
    assert!(!project.read(FILE).contains("walls"));
}

#[test]
fn the_file_is_read_however_it_was_saved_or_refused_by_name() {
    let clean = accepted("misses-containment").read(FILE);
    let check =
        |content: &[u8]| Project::with(FILE, content).run("check --cases 2000 -- puppet misses-containment");
    for (name, content) in encodings(&clean).into_iter().filter(|(_, bytes)| !bytes.contains(&b'#')) {
        assert_eq!(check(&content).status, Some(0), "{name}");
    }
    for (old, new, words) in [
        ("\"version\": 1", "\"version\": 2", "version 2"),
        ("\"reason\"", "\"reson\"", "did you mean `reason`"),
        ("\"overlap\"", "\"overlaps\"", "did you mean `overlap`"),
        ("\"codes\"", "<<<<<<< HEAD", "line 6"),
    ] {
        let broken = clean.replace(old, new);
        check(broken.as_bytes()).is_refused(&[FILE, words]);
        let project = Project::with(FILE, &broken);
        project.run("accept -- puppet sound").is_refused(&[FILE]);
        assert_eq!(project.read(FILE), broken);
    }
    Project::new().run("check --accepted absent.json -- puppet sound").is_refused(&["absent.json"]);
}
