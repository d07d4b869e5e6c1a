//! Where a contract comes from, `infer`, known findings, and contract files as people save them.

use hitproof::Contract;
use serde_json::json;

use crate::project::{Project, encodings, run};

const CHECK: &str = "check --format json --cases 300";
const KNOWN: &str = "[[known]]\nsuite = \"overlap\"\ncode = \"containment-missed\"\nreason = \"upstream\"\n";

#[test]
fn the_contract_of_the_folder_is_the_default() {
    let project = Project::with("hitproof.toml", "[overlap]\ntouching = \"hit\"\n");
    assert_eq!(project.run(&format!("{CHECK} -- puppet sound")).exits(1).codes(), ["touching-mismatch"]);
    project.run(&format!("{CHECK} --contract open -- puppet sound")).exits(0);
}

#[test]
fn a_file_overrides_the_handshake_key_by_key() {
    let hello = r#"hello={"contract":{"overlap":{"touching":"miss","zero_size":"as-point"}}}"#;
    let project = Project::with("own.toml", "[overlap]\ntouching = \"hit\"\n");
    let alone = project.run(&format!("{CHECK} -- puppet follows=closed {hello}")).exits(1);
    assert!(alone.codes().contains(&"touching-mismatch".into()));
    let both = project.run(&format!("{CHECK} --contract own.toml -- puppet follows=closed {hello}")).exits(0);
    assert_eq!(both.suite("overlap")["conventions"], json!({ "touching": "hit", "zero_size": "as-point" }));
}

#[test]
fn what_is_inferred_is_accepted_and_then_enforced() {
    let (project, adapter) = (Project::new(), "puppet all-suites can=layers");
    let inferred =
        project.run(&format!("infer --cases 30 -- {adapter}")).exits(0).says("touching = \"miss\" #");
    project.write("inferred.toml", inferred.out);
    project.run(&format!("check --cases 30 --contract inferred.toml -- {adapter}")).exits(0);
    let changed = project.run(&format!("{CHECK} --contract inferred.toml -- puppet follows=closed"));
    assert_eq!(changed.exits(1).codes(), ["touching-mismatch"]);
}

#[test]
fn infer_keeps_what_was_given_and_updates_the_conventions() {
    let project = Project::with("hitproof.toml", "[domain]\nmax = 500\n[overlap]\ntouching = \"hit\"\n");
    project.run("infer --cases 300 -- puppet sound").exits(0).says("max = 500").says("touching = \"miss\"");
}

#[test]
fn infer_does_not_excuse_a_fault() {
    let project = Project::new();
    let inferred = project.run("infer --cases 300 -- puppet misses-containment").exits(1);
    project.write("hitproof.toml", inferred.says("# finding: containment-missed").out);
    project.run(&format!("{CHECK} -- puppet misses-containment")).exits(1);
}

#[test]
fn a_known_finding_is_accepted_and_hides_no_other() {
    let project = Project::with("hitproof.toml", KNOWN);
    let accepted = project.run(&format!("{CHECK} -- puppet misses-containment")).exits(0);
    assert_eq!(accepted.suite("overlap")["known"][0]["reason"], "upstream");
    assert_eq!(
        project.run(&format!("{CHECK} -- puppet misses-containment raises")).exits(1).codes(),
        ["crash"]
    );
}

#[test]
fn a_known_finding_that_is_gone_fails_only_a_complete_run() {
    let project = Project::with("hitproof.toml", KNOWN);
    project.run("check -- puppet sound").exits(1).says("containment-missed no longer occurs");
    project.run("check --cases 300 -- puppet sound").exits(0);
    project.run("check --shard 1/20 -- puppet sound").exits(0);
}

#[test]
fn a_contract_reads_the_same_however_it_was_saved() {
    let clean = "version = 1\nmargin = 0.25\n[domain]\nmax = 1000\nfull = false\n[point]\nedges = \"min\"\n";
    let load = |content: &[u8]| Contract::load(Project::with("c.toml", content).path("c.toml"));
    let typed = [
        ("quoted", clean.replace("0.25", "\"0.25\"").replace("1000", "'1000'").replace("false", "\"False\"")),
        ("other numbers", clean.replace("0.25", "2.5e-1").replace("1000", "1_000.0")),
    ];
    let expected = load(clean.as_bytes()).unwrap();
    assert_ne!(expected, Contract::new());
    for (name, content) in encodings(clean).into_iter().chain(typed.map(|(name, text)| (name, text.into()))) {
        assert_eq!(load(&content).as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn a_bad_contract_is_refused_with_its_line_and_cause() {
    for (content, words) in [
        ("[overlap]\ntouchng = \"hit\"", ["line 2", "did you mean `touching`"]),
        ("\n[overlaps]\ntouching = \"hit\"", ["line 2", "did you mean `overlap`"]),
        ("touching = \"hit\"", ["line 1", "belongs in: overlap"]),
        ("[overlap]\ntouching = \"yes\"", ["line 2", "hit, miss"]),
        ("[overlap]\ntouching = hit", ["line 2", "not valid TOML"]),
        ("[overlap]\ntouching = \"hit\"\nTouching = \"miss\"", ["line ", "twice"]),
        ("margin = \"0,5\"", ["line 1", "0,5"]),
        ("margin = -1", ["line 1", "0 or more"]),
        ("margin = nan", ["line 1", "finite"]),
        ("version = 2\nnew_key = 1", ["line 1", "version 2"]),
        ("[domain]\nmin = 5\nmax = 1", ["`min`", "`max`"]),
        ("[known]\nsuite = \"sweep\"", ["line 1", "double brackets"]),
        ("margin\u{a0}= 1", ["line 1", "U+00A0"]),
        ("[overlap]\ntouching = “hit”", ["line 2", "U+201C"]),
        ("[limits]\nspeed = 900", ["[limits]", "`hz` is missing"]),
        ("[[known]]\nsuite = \"swep\"\ncode = \"crash\"", ["line 1", "did you mean `sweep`"]),
        (&format!("{KNOWN}[[known]]\nsuite = \"sweep\""), ["line 5", "\"code\""]),
        (&format!("margin = {}", "[".repeat(100_000)), ["line 1", "not valid TOML"]),
    ] {
        let [place, cause] = words;
        Project::with("hitproof.toml", content).run("check -- puppet sound").is_refused(&[
            "hitproof.toml",
            place,
            cause,
        ]);
    }
    run("check --contract absent.toml -- puppet sound").is_refused(&["absent.toml"]);
}

#[test]
fn a_declared_key_binds_every_suite_that_its_table_reaches() {
    for suite in ["point", "sweep"] {
        let project = Project::with("hitproof.toml", format!("[{suite}]\ntouching = \"miss\""));
        let check =
            |follows| project.run(&format!("check --cases 300 -- puppet suites={suite} follows={follows}"));
        check("open").exits(0);
        check("closed").exits(1).says("-mismatch");
    }
    Project::with("hitproof.toml", "[walls.domain]\nbodies = [[1, 1]]")
        .run("check -- puppet sound")
        .is_refused(&["`bodies`"]);
}

#[test]
fn a_built_in_contract_fails_shapes_that_do_the_opposite_and_says_where_it_cannot_bind() {
    let check = |follows: &str| {
        let suite = "--suite overlap.circle-circle --cases 500";
        Project::new().run(&format!("check --contract open {suite} -- hitproof serve --contract {follows}"))
    };
    check("closed").exits(1).says("touching-mismatch");
    check("open").exits(0).says("does not bind every exact touch");
}
