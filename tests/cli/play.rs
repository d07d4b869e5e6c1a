//! The suite `play`, on a small game in another process.

pub mod platformer;

use serde_json::{Value, json};

use self::platformer::{MENDED, ODD_KEY};
use crate::project::{Outcome, Project, list, run};

const FRAMES: &str = "--frames 3000";
const FAULTY: &str = "ignores-the-post";

fn check_in(project: &Project, options: &str, roles: &str) -> Outcome {
    project.run(&format!("check {FRAMES} --format json {options} -- platformer {roles}"))
}

fn check(options: &str, roles: &str) -> Outcome {
    check_in(&Project::new(), options, roles)
}

fn has_note(suite: &Value, words: &str) -> bool {
    suite["notes"].to_string().contains(words)
}

#[test]
fn a_sound_game_passes_within_its_frames_whatever_its_driver_offers() {
    for roles in ["sound", "place", "copy", "place copy"] {
        let suite = check("", roles).exits(0).suite("play");
        let count = |value: &Value| value.as_u64().unwrap_or_else(|| panic!("{suite}"));
        assert!((2500..=3000).contains(&count(&suite["frames"])), "{roles}: {suite}");
        let surfaces = &suite["surfaces"];
        assert!(
            (5..=count(&surfaces["reachable"])).contains(&count(&surfaces["touched"])),
            "{roles}: {suite}"
        );
        assert!(list(&suite["untested"]).contains(&json!("pickups")), "{roles}: {suite}");
        assert!(!has_note(&suite, "was not used"), "{roles}: {suite}");
    }
}

/// Finds the fault, and gives the command that the text report prints for it to a shell, before and after it is mended.
#[cfg(unix)]
fn replay_as_printed(project: &Project, roles: &str) {
    let report = project.run(&format!("check {FRAMES} -- platformer {roles}")).exits(1);
    let line = report.out.lines().find_map(|line| line.trim_start().strip_prefix("replay "));
    let line = line.unwrap_or_else(|| panic!("no command: {report}"));
    project.shell(line).exits(1).says("ends-in-solid");
    project.write(MENDED, "");
    project.shell(line).exits(0);
}

#[test]
#[cfg(unix)]
fn the_printed_command_fails_again_and_passes_once_mended() {
    replay_as_printed(&Project::new(), FAULTY);
}

#[test]
#[cfg(unix)]
fn a_key_with_quotes_stays_text_in_the_printed_command() {
    let (project, roles) = (Project::new(), format!("odd-key {FAULTY}"));
    let finding = check_in(&project, "", &roles).exits(1).finding("ends-in-solid");
    assert_eq!(finding["case"]["keys"][0][0], json!([ODD_KEY]));
    replay_as_printed(&project, &roles);
    assert!(!project.path("ran").exists());
}

#[test]
fn a_saved_game_has_the_shortest_keys_and_is_played_first() {
    let project = Project::new();
    let finding = check_in(&project, "--save cases.jsonl", FAULTY).exits(1).finding("ends-in-solid");
    // The hero is too deep in the post from its twelfth frame on.
    assert_eq!(finding["keys"], "right 14");
    let saved = project.read("cases.jsonl");
    assert_eq!(saved.parse::<Value>().unwrap()["case"], finding["case"]);
    let brief = format!("check --frames 10 --save cases.jsonl --format json -- platformer {FAULTY}");
    assert_eq!(project.run(&brief).exits(1).codes(), ["ends-in-solid"]);
    assert_eq!(project.read("cases.jsonl"), saved);
    project.run(&format!("replay cases.jsonl -- platformer {FAULTY}")).exits(1).says("ends-in-solid");
    project.run("replay cases.jsonl -- platformer sound").exits(0);
}

#[test]
fn an_accepted_code_passes_a_new_one_fails_and_a_mended_one_is_outdated() {
    let project = Project::new();
    project.run(&format!("accept {FRAMES} -- platformer {FAULTY}")).exits(0);
    assert_eq!(check_in(&project, "", FAULTY).exits(0).suite("play")["known"][0]["code"], "ends-in-solid");
    assert_eq!(check_in(&project, "", &format!("{FAULTY} raises")).exits(1).codes(), ["crash"]);
    assert_eq!(
        check_in(&project, "", "sound").exits(1).suite("play")["stale_known"],
        json!(["ends-in-solid"])
    );
}

#[test]
fn two_jobs_give_the_report_of_one() {
    for (roles, status) in [("sound", 0), ("place copy", 0), (FAULTY, 1)] {
        let [one, two] = ["--jobs 1", "--jobs 2"].map(|jobs| check(jobs, roles).exits(status).json());
        assert_eq!(one, two, "{roles}");
    }
}

#[test]
fn each_shard_plays_its_own_games_with_its_share_of_the_frames() {
    let [first, second] = ["--shard 1/2", "--shard 2/2"].map(|shard| {
        assert!(check(shard, FAULTY).exits(1).codes().contains(&"ends-in-solid".into()), "{shard}");
        let project = Project::new();
        let frames = &check_in(&project, shard, "recorded").exits(0).suite("play")["frames"];
        assert!((1200..=1500).contains(&frames.as_u64().unwrap()), "{shard}: {frames}");
        project.read(crate::puppet::REQUESTS)
    });
    assert!(first != second, "both shards pressed the same keys");
}

#[test]
fn junit_has_a_failure_with_its_keys() {
    for (roles, status) in [("sound", 0), (FAULTY, 1)] {
        let xml = run(&format!("check {FRAMES} --format junit -- platformer {roles}")).exits(status).out;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let mut failures = document.descendants().filter(|node| node.has_tag_name("failure"));
        let has_keys = failures.next().map(|it| it.text().unwrap().contains("right 14"));
        assert_eq!(has_keys, (status == 1).then_some(true), "{xml}");
    }
}

#[test]
fn a_share_of_the_surfaces_or_a_class_can_be_required() {
    check("--require surfaces=20 --require solids", "sound").exits(0);
    // No jump reaches the ceiling.
    for name in ["surfaces=100", "pickups"] {
        assert_eq!(check(&format!("--require {name}"), "sound").exits(1).json()["unmet"], json!([name]));
    }
    for name in ["surfaces=101", "surfaces=most"] {
        check(&format!("--require {name}"), "sound").is_refused(&["surfaces"]);
    }
}

#[test]
fn a_run_that_could_not_fail_is_incomplete() {
    for (roles, reason) in [("deaf", "no key moves anything"), ("level={}", "has met a solid")] {
        let outcome = check("", roles).exits(2);
        assert_eq!(outcome.json()["verdict"], "incomplete");
        assert!(outcome.suite("play")["cut_short"].as_str().unwrap().contains(reason), "{outcome}");
    }
}

#[test]
fn a_mistake_in_the_driver_is_an_error_that_names_it() {
    let mistakes: [(&str, &[&str]); 11] = [
        (r#"level={"solid":[]}"#, &["level()", "\"solid\"", "did you mean `solids`"]),
        (r#"level={"solids":[{"rect":[0,0,1,1],"oneway":[0,-1]}]}"#, &["item 1", "did you mean `one_way`"]),
        (r#"level={"solids":[{"rect":[0,0,1,1],"one_way":true}]}"#, &["one_way", "[0, -1]"]),
        (r#"level={"solids":[{"rect":[0,0,1,1]},{"rect":[0,0,1]}]}"#, &["level()", "item 2", "rect"]),
        (r#"level={"solids":[{"polygon":[[0,0],[4,4],[4,0],[0,4]]}]}"#, &["item 1", "crosses itself"]),
        (r#"body={"id":"coin","rect":[0,0,1,1],"pikup":true}"#, &["step()", "coin", "did you mean `pickup`"]),
        (r#"body={"id":"coin","rect":[0,0,-1,1]}"#, &["step()", "coin", "negative size"]),
        (r#"body={"id":"coin"}"#, &["step()", "coin", "rect"]),
        (r#"body={"id":"hero","rect":[0,0,1,1]}"#, &["hero", "twice"]),
        (r#"frame={"bodys":[]}"#, &["step()", "did you mean `bodies`"]),
        ("keyless", &["keys", "[play]"]),
    ];
    for (role, words) in mistakes {
        check("", role).is_refused(words);
    }
}

#[test]
fn a_game_that_raises_dies_hangs_or_gives_nan_is_a_finding_with_keys_that_replay() {
    for (role, code) in [("raises", "crash"), ("dies", "crash"), ("hangs", "timeout"), ("nan", "bad-answer")]
    {
        let (project, timeout) = (Project::new(), if role == "hangs" { "--timeout 0.5" } else { "" });
        let outcome = check_in(&project, timeout, role).exits(1);
        assert_eq!(outcome.codes(), [code], "{role}");
        assert!(outcome.finding(code)["keys"].as_str().unwrap().contains("right"), "{outcome}");
        let replay = format!("replay - --format json {timeout} -- platformer {role}");
        assert_eq!(project.run_on(&replay, &outcome.out).exits(1).codes(), [code], "{role}");
    }
}

#[test]
fn a_game_that_does_not_repeat_itself_is_judged_and_its_finding_keeps_its_frames() {
    assert!(has_note(&check("", "fickle").exits(0).suite("play"), "does not do the same"));
    let finding = check("", &format!("fickle {FAULTY}")).exits(1).finding("ends-in-solid");
    let last = list(&finding["frames"]).last().unwrap();
    assert_eq!(last["bodies"][0]["id"], "hero");
    assert!(finding.to_string().contains("not replay"), "{finding}");
}

#[test]
fn a_shallow_copy_is_not_used_and_gives_no_false_alarm() {
    assert!(has_note(&check("", "copy shallow").exits(0).suite("play"), "copy() was not used"));
}

#[test]
#[ignore = "takes over 5 s without optimisation"]
fn a_level_past_the_limit_is_refused() {
    check("--timeout 120", "solids=1000001").is_refused(&["limit of 1,000,000 solids", "\"map\""]);
}
