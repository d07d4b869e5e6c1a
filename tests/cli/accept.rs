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
    change(
        &mut file["subjects"].as_object_mut().unwrap().values_mut().next().unwrap()["overlap"]["codes"]["containment-missed"],
    );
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
    check(|code| code["cases"] = json!(1), "--seed 1").exits(0).says("shares of failing cases");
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
    assert!(!project.path(FILE).exists());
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
        ("\"version\": 2", "\"version\": 3", "version 3"),
        ("\"reason\"", "\"reson\"", "did you mean `reason`"),
        ("\"overlap\"", "\"overlaps\"", "did you mean `overlap`"),
        ("\"codes\"", "<<<<<<< HEAD", "line 8"),
    ] {
        let broken = clean.replace(old, new);
        check(broken.as_bytes()).is_refused(&[FILE, words]);
        let project = Project::with(FILE, &broken);
        project.run("accept -- puppet sound").is_refused(&[FILE]);
        assert_eq!(project.read(FILE), broken);
    }
    Project::new().run("check --accepted absent.json -- puppet sound").is_refused(&["absent.json"]);
}

const OTHER_CASES: [&str; 5] =
    ["--seed 1", "--shard 2/4", "--cases 90000", "--time 0.5", "--contract eased.toml"];

#[test]
fn on_other_cases_the_same_code_passes_and_a_larger_share_fails() {
    let project = Project::with("eased.toml", "ulps = 16\n[domain]\nmax = 9000");
    project.run("accept -- puppet raises").exits(0);
    for options in OTHER_CASES {
        project.run(&format!("check {options} -- puppet raises")).exits(0).says("shares");
        project.run(&format!("check {options} -- puppet always-raises")).exits(1).says("are accepted");
    }
}

#[test]
fn a_file_of_version_1_is_compared_by_its_overall_share_and_loses_nothing() {
    let old = include_str!("../fixtures/v1/accepted.json");
    let project = Project::with(FILE, old);
    for options in &OTHER_CASES[..4] {
        project.run(&format!("check {options} -- puppet misses-containment")).exits(0);
    }
    project.write(FILE, old.replace("containment-missed", "crash"));
    project.run("check --seed 1 -- puppet always-raises").exits(1).says("are accepted");

    project.write(FILE, old);
    project.run("check -- puppet sound").exits(0).says("accepted under hitproof 0.1.0, no longer occurs");
    project.run(r#"accept --cases 500 -- puppet hello={"name":"second"}"#).exits(0);
    project.run(r#"check --cases 500 -- puppet hello={"name":"second"} misses-containment"#).exits(1);
    project.run("check -- puppet misses-containment").exits(0).says("containment-missed: upstream");
}

#[test]
fn a_known_code_that_is_gone_fails_only_under_its_own_version() {
    let known = "version = 1\n[[known]]\nsuite = \"overlap\"\ncode = \"imprecise\"\n";
    let check =
        |more: &str| Project::with("hitproof.toml", format!("{known}{more}")).run("check -- puppet sound");
    check("").exits(0).says("no longer occurs; remove it from the contract");
    check(&format!("hitproof = \"{}\"", env!("CARGO_PKG_VERSION"))).exits(1);
}

#[test]
fn a_run_that_skips_cases_is_incomplete_and_is_not_accepted() {
    let project = Project::new();
    project
        .run("accept -- puppet dies-far-away")
        .exits(2)
        .says("it skipped")
        .says("within the bound [domain] min");
    assert!(!project.path(FILE).exists());
    project.write("hitproof.toml", "[[known]]\nsuite = \"overlap\"\ncode = \"crash\"");
    project.run("check -- puppet dies-far-away").exits(2).says("INCOMPLETE");
}

#[test]
fn each_subject_keeps_its_own_entry_and_reasons() {
    // Another name, or the same name in another file.
    for second in [r#"hello={"name":"second"}"#, "second.py"] {
        let project = accepted("misses-containment");
        project.write("second.py", "");
        edit(&project, |code| code["reason"] = json!("mine"));
        project.run(&format!("accept --cases 2000 -- puppet raises {second}")).exits(0);
        project
            .run("check --cases 2000 -- puppet misses-containment")
            .exits(0)
            .says("containment-missed: mine");
        project.run(&format!("check --cases 2000 -- puppet raises {second}")).exits(0);
        project.run(&format!("check --cases 2000 -- puppet raises misses-containment {second}")).exits(1);
    }
}

#[test]
fn a_new_code_comes_before_one_that_has_grown() {
    let project = accepted("raises");
    let outcome = project.run("check --cases 2000 --format json -- puppet raises-often misses-containment");
    assert_eq!(outcome.exits(1).codes(), ["containment-missed", "crash"]);
}
