//! No accident in a recording switches a check off, and nothing is judged that the game was not asked to tell.

use hitproof::trace::{self, Checker};
use hitproof::world::{Body, Damage, Event, Id, Op, Step};
use hitproof::{Contract, Report, Xywh};
use serde_json::{Value, json};

use super::games::approach;
use super::{codes, findings, judge, judge_under, rect, scene, with};

fn floor() -> Value {
    with(rect("floor", [0, 10, 100, 10]), json!({ "solid": true }))
}

fn hero(y: i64, more: Value) -> Value {
    with(rect("hero", [0, y, 4, 4]), more)
}

#[track_caller]
fn assert_incomplete(report: &Report, cause: &str) {
    let text = report.to_string();
    assert!(!report.passed() && text.contains("INCOMPLETE") && text.contains(cause), "{text}");
}

fn says_none_meet(report: &Report) -> bool {
    report.warnings.iter().any(|it| it.contains("no two bodies meet"))
}

#[test]
fn a_solid_in_the_scene_excuses_no_missing_event() {
    for role in [json!({}), json!({ "collides": true })] {
        let bodies = [floor(), hero(6, role), rect("coin", [3, 5, 2, 2])];
        let report = judge([scene(bodies, json!([]))]);
        assert_eq!(findings(&report), [("enter-missed", 1)], "{report}");
    }
}

#[test]
fn a_game_that_only_keeps_out_of_solids_needs_no_contact_event() {
    let sunk = json!({ "id": "hero", "rect": [0, 6.001, 4, 4], "collides": true });
    judge([scene([floor(), sunk.clone()], json!([]))]).assert();
    let report = judge([json!({ "bodies": [floor(), sunk, rect("coin", [3, 5, 2, 2])] })]);
    assert!(report.passed() && report.untested.iter().any(|it| it.name == "contacts"), "{report}");
}

#[test]
fn only_a_recording_in_which_nothing_meets_is_told_so() {
    let (spikes, bush) = (with(rect("spikes", [50, 0, 2, 2]), json!({ "rule": "entry" })), [3, 3, 2, 2]);
    for (y, meets) in [(0, true), (-50, false)] {
        let report = judge([scene([spikes.clone(), hero(y, json!({})), rect("bush", bush)], json!([]))]);
        assert!(report.passed() && says_none_meet(&report) != meets, "{report}");
    }
    let report = judge([scene([floor(), hero(-50, json!({}))], json!([]))]);
    assert!(report.passed() && says_none_meet(&report), "{report}");
}

#[test]
fn a_recording_with_nothing_to_judge_is_incomplete() {
    let scenes = [
        json!([floor(), hero(12, json!({}))]),
        json!([hero(0, json!({})), rect("coin", [50, 0, 2, 2])]),
        json!([hero(0, json!({ "collides": true }))]),
    ];
    for bodies in scenes {
        assert_incomplete(&judge([json!({ "bodies": bodies })]), "nothing to judge");
    }
}

#[test]
fn a_last_step_that_cannot_be_read_is_no_pass() {
    let whole = scene([hero(0, json!({}))], json!([])).to_string();
    for last in [&whole[..whole.len() - 9], r#"{"bodies":[{"id":"hero","rect":[NaN,0,4,4]}]} (game.rs:7)"#] {
        let report = trace::check(format!("{whole}\n{last}").as_bytes(), &Contract::new()).unwrap();
        assert_incomplete(&report, "line 2");
    }
}

#[test]
fn a_misspelt_key_is_refused_by_name_in_every_object() {
    let map = json!({ "tile": 16, "rows": ["#"] });
    let step = scene([floor(), hero(0, json!({}))], json!([]));
    let of_bodies = [
        ("collide", json!(true), "collides"),
        ("Colides", json!(true), "collides"),
        ("collides ", json!(true), "collides"),
        ("is_solid", json!(1), "solid"),
        ("soild", json!(true), "solid"),
        ("layers", json!(2), "layer"),
        ("msk", json!(2), "mask"),
        ("enable", json!(false), "enabled"),
        ("rules", json!("once"), "rule"),
        ("cool_down", json!(0.5), "cooldown"),
        ("teleported", json!(true), "teleport"),
        ("onEnter", json!("remove-self"), "on_enter"),
    ];
    let mut all = Vec::new();
    for (own, value, meant) in of_bodies {
        let body = hero(0, json!({ own: value }));
        all.push((json!({ "ops": [with(body.clone(), json!({ "op": "add" }))] }), own, meant));
        all.push((scene([body], json!([])), own, meant));
    }
    all.extend([
        (with(step.clone(), json!({ "maps": map })), "maps", "map"),
        (with(step.clone(), json!({ "telport": true })), "telport", "teleport"),
        (with(step.clone(), json!({ "td": 0.1 })), "td", "dt"),
        (json!({ "bodies": [floor()], "event_list": [] }), "event_list", "events"),
        (json!({ "body": [floor()], "events": [] }), "body", "bodies"),
        (json!({ "bodys": [floor()] }), "bodys", "bodies"),
        (json!({ "op": [with(floor(), json!({ "op": "add" }))] }), "op", "ops"),
        (json!({ "mpa": map }), "mpa", "map"),
        (json!({ "number": "f32", "verison": 2 }), "verison", "version"),
        (json!({ "version": 1, "name": "game", "numbr": "f32" }), "numbr", "number"),
    ]);
    for (line, own, meant) in all {
        let error = judge_under("", [line, step.clone()]).expect_err(own).to_string();
        let named = format!("unknown key \"{own}\"; did you mean `{meant}`?");
        assert!(error.starts_with("line 1: ") && error.contains(&named), "{error}");
    }
}

#[test]
fn a_key_in_any_letter_case_binds_and_the_games_own_keys_are_passed_over() {
    let own = json!({
        "mass": 2, "player": 1, "role": "hero", "rules": 3, "collider": "box", "collided": false, "hp": 9,
        "cooldown_left": 0.2, "layer_name": "a", "sold": true, "Collides": true, "collide": true,
    });
    let step = with(
        json!({ "bodies": [floor(), hero(12, own)] }),
        json!({ "t": 0.5, "dx": 1, "event": "jump", "options": [], "maps": 3, "fps": 60 }),
    );
    let log = json!({ "event": ["spawn", 1, 2], "body": [{ "id": 3 }], "op": [], "from": "center" });
    assert_eq!(findings(&judge([step, log])), [("ends-in-solid", 1)]);
}

#[test]
fn a_body_may_be_added_disabled() {
    let add = |id, enabled| with(rect(id, [0, 0, 2, 2]), json!({ "op": "add", "enabled": enabled }));
    judge([json!({ "ops": [add(1, true), add(2, false)], "events": [] })]).assert();
}

#[test]
fn the_checker_judges_hits_only_once_it_is_given_them() {
    let mut shot = Body::new(Id(2), Xywh::new(1, 1, 2, 2));
    shot.damage = Some(Damage::Once);
    let step = Step::new(0.25, vec![Op::add(Id(1), Xywh::new(0, 0, 8, 8)), Op::Add(shot)]);
    let run = |gives_hits: bool, events: &[Event]| {
        let mut checker = Checker::new(&Contract::new()).unwrap();
        if gives_hits {
            checker.hits(&[]);
        }
        checker.step(&step, events).unwrap();
        assert_eq!(checker.has_findings(), !checker.report().passed());
        checker.report()
    };
    let suites = |report: Report| Vec::from_iter(report.findings().map(|it| it.suite.clone()));
    let enter = [Event::Enter(Id(1), Id(2))];
    let report = run(false, &enter);
    assert!(report.passed() && report.untested.iter().any(|it| it.name == "hits"), "{report}");
    assert_eq!(suites(run(false, &[])), ["contacts"]);
    assert_eq!(suites(run(true, &enter)), ["hits"]);
}

#[test]
fn a_wrong_hit_on_a_body_that_deals_hits_too_is_found() {
    let run = |rule: &str, x: i64, hit_steps: &[u64]| {
        let enemy = |id| with(rect(id, [0, 0, 4, 4]), json!({ "rule": "contact", "cooldown": 1 }));
        let sword = with(rect("sword", [x, 3, 4, 4]), json!({ "rule": rule }));
        judge((1..=12).map(|step| {
            let events = if hit_steps.contains(&step) { json!([["hit", "sword", "bat"]]) } else { json!([]) };
            with(scene([enemy("bat"), enemy("rat"), sword.clone()], events), json!({ "dt": 0.125 }))
        }))
    };
    for (rule, sound, faulty) in
        [("entry", &[1][..], [1, 2]), ("once", &[1], [1, 5]), ("contact", &[1, 9], [1, 3])]
    {
        run(rule, 3, sound).assert();
        assert_eq!(
            run(rule, 3, &faulty).findings().next().map(|it| it.step),
            Some(Some(faulty[1])),
            "{rule}"
        );
        assert!(!run(rule, 50, &[1]).passed(), "{rule}");
        let report = run(rule, 3, &[]);
        assert!(report.passed() && report.to_string().contains("hits-on-hazards"), "{report}");
    }
}

#[test]
fn stays_are_due_from_the_first_step_in_a_game_that_sends_or_declares_them() {
    let (enter, stay, exit) = (json!([["enter", 1, 2]]), json!([["stay", 1, 2]]), json!([["exit", 1, 2]]));
    let silent = [(9, enter.clone()), (9, json!([])), (0, exit)];
    judge(approach(&silent)).assert();
    let declared = judge_under("[contacts]\nstay = \"after-enter\"", approach(&silent)).unwrap();
    assert_eq!(findings(&declared), [("stay-missed", 2)]);
    let later = judge(approach(&[&silent[..], &[(9, enter), (9, stay)]].concat()));
    assert_eq!(findings(&later), [("stay-missed", 2)]);
}

#[test]
fn a_jump_through_a_slit_or_a_slanted_wall_fails_for_every_kind_of_body() {
    let at = |kind: &str, x: i32| match kind {
        "rect" => format!("[{x},2,16,16]"),
        "circle" => format!("[{},10,8]", x + 8),
        "obb" => format!("[{},10,8,8,0.3]", x + 8),
        _ => format!("[[{x},2],[{0},2],[{0},18],[{x},18]]", x + 16),
    };
    let slit = |gap: i32| {
        let [above, below] =
            [-90 - gap / 2, 10 + gap / 2].map(|y| format!(r#""rect":[30,{y},4,100],"solid":true"#));
        format!(r#"{{"id":"a",{above}}},{{"id":"b",{below}}}"#)
    };
    let slanted = r#"{"id":"a","obb":[36,10,200,0.5,1.2],"solid":true}"#.to_owned();
    for kind in ["rect", "circle", "obb", "polygon"] {
        for (walls, fits) in [(slit(4), false), (slit(24), true), (slanted.clone(), false)] {
            let steps = [0, 56].map(|x| {
                format!(r#"{{"bodies":[{walls},{{"id":"hero","{kind}":{},"collides":true}}]}}"#, at(kind, x))
            });
            let recording = format!("{{\"version\":1,\"form\":\"xywh\"}}\n{}\n", steps.join("\n"));
            let report = trace::check(recording.as_bytes(), &Contract::new()).unwrap();
            assert_eq!(
                (report.passed(), codes(&report) == ["passes-through-solid"]),
                (fits, !fits),
                "{kind}"
            );
        }
    }
}

#[test]
fn a_move_may_say_that_a_body_has_no_events() {
    let add = |id: &str, x: i64| with(rect(id, [x, 0, 4, 4]), json!({ "op": "add" }));
    let meeting = |more: Value| {
        let onto = with(with(rect("hero", [8, 0, 4, 4]), json!({ "op": "move" })), more);
        let first = json!({ "ops": [add("hero", 0), add("coin", 9)], "events": [] });
        judge([first, json!({ "ops": [onto], "events": [] })])
    };
    assert_eq!(codes(&meeting(json!({}))), ["enter-missed"]);
    assert_eq!(codes(&meeting(json!({ "no_events": true }))), [""; 0]);
}
