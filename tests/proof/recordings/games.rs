//! Recordings of real levels: large ones, and those with hits, maps and other shapes in place of contact events.

use hitproof::trace::{self, Checker};
use hitproof::world::{Event, Id, Op, Step};
use hitproof::{Contract, Report, Xywh};
use serde_json::{Value, json};

use super::{codes, findings, judge, judge_under, rect, scene, with};

#[test]
fn a_crowd_that_is_masked_from_itself_passes_and_still_meets_others() {
    let pool = || (1..=1200).map(|id| with(rect(id, [0, 0, 2, 2]), json!({ "layer": 2, "mask": 1 })));
    judge([scene(pool(), json!([]))]).assert();
    let report =
        judge([scene(pool(), json!([])), scene(pool().chain([rect("hero", [1, 1, 4, 4])]), json!([]))]);
    assert_eq!((findings(&report).len(), report.findings().next().unwrap().count), (1, 1200));
}

#[test]
fn a_shift_of_every_body_is_no_crossing_but_a_shot_after_it_is() {
    let row = |by: i64| (1..=1500).map(move |id| rect(id, [by + id % 500 * 4, id / 500 * 40, 2, 20]));
    let strict = "[contacts]\ncrossing = \"reported\"";
    judge_under(strict, [scene(row(0), json!([])), scene(row(2048), json!([]))]).unwrap().assert();
    let beside =
        |by: i64, x: i64| row(by).chain([rect("wall", [by, -50, 4, 20]), rect("shot", [by + x, -45, 2, 2])]);
    let scenes = [beside(0, -9), beside(2048, -9), beside(2048, 9)].map(|bodies| scene(bodies, json!([])));
    assert_eq!(findings(&judge_under(strict, scenes).unwrap()), [("tunnelling", 3)]);
}

#[test]
fn too_many_contacts_or_values_are_refused_at_a_stated_limit() {
    let error = judge_under("", [scene((1..=3000).map(|id| rect(id, [0, 0, 2, 2])), json!([]))]).unwrap_err();
    assert!(error.to_string().starts_with("line 1: more than the limit of 500,000 pairs"), "{error}");
    for opening in ["{\"events\":[", "{\"events\":[\n", "{\"log\":["] {
        let line = format!("{opening}{}[]]}}\n", "[0],".repeat(1_000_001));
        let error = trace::check(line.as_bytes(), &Contract::new()).unwrap_err().to_string();
        assert!(error.starts_with("line 1: ") && error.contains("limit of 1,000,000"), "{error}");
    }
}

/// Contacts that have rested for long, among bodies that the judge has long stopped looking at.
#[test]
fn what_has_rested_is_still_judged() {
    let tiles = (1..=300).map(|id| with(rect(id, [id * 16, 0, 16, 16]), json!({ "op": "add" })));
    let seams: Value = (1..300).map(|id| json!(["enter", id, id + 1])).collect();
    let mut lines = vec![
        json!({ "ops": Value::from_iter(tiles.chain([with(rect(999, [0, 99, 4, 4]), json!({ "op": "add" }))])), "events": seams }),
    ];
    lines.extend((0..400).map(
        |step| json!({ "ops": [with(rect(999, [step, 99, 4, 4]), json!({ "op": "move" }))], "events": [] }),
    ));
    let ending = |ops: Value, events: Value| {
        let report = judge_under(
            "[contacts]\ntouching = \"hit\"",
            lines.iter().cloned().chain([json!({ "ops": ops, "events": events })]),
        );
        findings(&report.unwrap()).into_iter().map(|(code, _)| code.to_owned()).collect::<Vec<_>>()
    };
    let (remove, land) =
        (json!([{ "op": "remove", "id": 7 }]), json!([{ "op": "move", "id": 999, "rect": [115, 14, 4, 4] }]));
    assert_eq!(ending(remove.clone(), json!([["exit", 6, 7], ["exit", 7, 8]])), [""; 0]);
    assert_eq!(ending(remove.clone(), json!([["exit", 6, 7]])), ["stale-contact-after-removal"]);
    assert_eq!(ending(remove, json!([["exit", 7, 8]])), ["stale-contact-after-removal"]);
    assert_eq!(ending(land.clone(), json!([["enter", 999, 7]])), [""; 0]);
    assert_eq!(ending(land, json!([])), ["enter-missed"]);
    assert_eq!(ending(json!([]), json!([["enter", 6, 7]])), ["enter-repeated"]);
}

#[test]
fn bodies_that_never_meet_pass_with_a_warning() {
    let report = judge([scene([rect(1, [0, 0, 2, 2]), rect(2, [5, 0, 2, 2])], json!([]))]);
    assert!(
        report.passed() && report.warnings.iter().any(|it| it.contains("no two bodies meet")),
        "{report}"
    );
}

/// The hero is at each x in turn, and the wall starts at 10.
pub fn approach(steps: &[(i64, Value)]) -> Vec<Value> {
    steps
        .iter()
        .map(|(x, events)| scene([rect(1, [*x, 0, 2, 2]), rect(2, [10, 0, 4, 4])], events.clone()))
        .collect()
}

#[test]
fn a_game_with_no_exits_is_not_blamed_for_touching() {
    let (none, enter) = (json!([]), json!([["enter", 1, 2]]));
    let round = [(8, none.clone()), (9, enter), (8, none.clone()), (0, none.clone())];
    let report = judge_under("[contacts]\ntouching = \"miss\"", approach(&round)).unwrap();
    assert_eq!(findings(&report), [("exit-missed", 3)]);
    let report = judge(approach(&[&round[..], &vec![(0, none); 12], &round].concat()));
    assert!(findings(&report).iter().all(|(code, _)| *code == "exit-missed") && !report.passed(), "{report}");
}

#[test]
fn an_accepted_code_accepts_no_other_however_common_it_is() {
    let known = "[[known]]\nsuite = \"contacts\"\ncode = \"enter-repeated\"\nreason = \"sent twice\"";
    let twice = json!([["enter", 1, 2], ["enter", 1, 2]]);
    let round = [(9, twice), (0, json!([["exit", 1, 2]]))];
    let mut steps: Vec<_> =
        (0..40).flat_map(|_| round.iter().cloned().chain(vec![(0, json!([])); 10])).collect();
    judge_under(known, approach(&steps)).unwrap().assert();
    steps.push((0, json!([["exit", 1, 2]])));
    assert_eq!(findings(&judge_under(known, approach(&steps)).unwrap()), [("exit-without-enter", 481)]);
    let never_left = [steps[0].clone(), (0, json!([]))];
    assert_eq!(findings(&judge_under(known, approach(&never_left)).unwrap()), [("exit-missed", 2)]);
}

#[test]
fn a_shared_edge_may_collide_where_a_shared_corner_does_not() {
    let bodies = [rect(1, [0, 0, 2, 2]), rect(2, [2, 0, 2, 2]), rect(3, [4, 2, 2, 2])];
    let report = judge([scene(bodies, json!([["enter", 1, 2]]))]);
    assert!(report.passed() && report.to_string().contains("edge"), "{report}");
}

#[test]
fn bodies_may_have_any_shape_and_a_box_may_turn() {
    let (ball, block) = (json!({ "id": "ball", "circle": [0, 0, 5] }), rect("block", [4, 4, 10, 10]));
    judge([scene([ball.clone(), block.clone()], json!([]))]).assert();
    let report = judge([scene([ball, block], json!([["enter", "ball", "block"]]))]);
    assert_eq!(findings(&report), [("false-enter", 1)]);

    let bar = |angle: f64| {
        scene([json!({ "id": 1, "obb": [0, 0, 50, 1, angle] }), rect(2, [-1, 40, 2, 2])], json!([]))
    };
    assert_eq!(findings(&judge([bar(0.0), bar(0.5), bar(1.57)])), [("enter-missed", 3)]);
    for (body, cause) in [
        (json!({ "id": 1, "circle": [0, 0, -1] }), "negative radius"),
        (json!({ "id": 1, "polygon": [[0, 0], [4, 0], [1, 1], [0, 4]] }), "not convex"),
        (json!({ "id": 1, "ellipse": [0, 0, 1, 2] }), "ellipse"),
    ] {
        let error = judge_under("", [scene([body], json!([]))]).unwrap_err().to_string();
        assert!(error.starts_with("line 1: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn stays_are_judged_once_a_game_sends_them() {
    let (enter, stay, exit) = (json!([["enter", 1, 2]]), json!([["stay", 1, 2]]), json!([["exit", 1, 2]]));
    let run = |fourth: Value, fifth: Value| {
        judge(approach(&[(9, enter.clone()), (9, stay.clone()), (9, stay.clone()), (9, fourth), (0, fifth)]))
    };
    run(stay.clone(), exit.clone()).assert();
    assert_eq!(findings(&run(json!([]), exit)), [("stay-missed", 4)]);
    assert_eq!(findings(&run(stay.clone(), json!([["exit", 1, 2], ["stay", 1, 2]]))), [("false-stay", 5)]);
}

/// The hero is in the spikes but for steps 3 to 5, and invulnerable for 10 steps after a hit.
fn spikes(hit_steps: &[u64]) -> Vec<Value> {
    let step = |step: u64| {
        let hero = with(
            rect("hero", [if (3..6).contains(&step) { 50 } else { 1 }, 0, 2, 2]),
            json!({ "cooldown": 1.25 }),
        );
        let bodies = [
            hero,
            with(rect("spikes", [0, 1, 8, 8]), json!({ "rule": "contact" })),
            rect("bush", [0, 0, 8, 8]),
        ];
        let events = if hit_steps.contains(&step) { json!([["hit", "spikes", "hero"]]) } else { json!([]) };
        with(scene(bodies, events), json!({ "dt": 0.125 }))
    };
    (1..=24).map(step).collect()
}

#[test]
fn hits_are_judged_in_a_game_with_no_contact_events() {
    let report = judge(spikes(&[1, 11, 21]));
    assert!(report.passed() && report.untested.iter().any(|it| it.name == "contacts"), "{report}");
    for (hit_steps, step) in [(&[1, 6, 16][..], 6), (&[1, 4, 11, 21], 4), (&[1, 21], 12), (&[], 1)] {
        let report = judge(spikes(hit_steps));
        let first = report.findings().next().unwrap_or_else(|| panic!("{hit_steps:?}: {report}"));
        assert!(
            first.suite == "hits" && (step..=step + 1).contains(&first.step.unwrap()),
            "{hit_steps:?}: {report}"
        );
    }
    let untimed = spikes(&[1]).into_iter().map(|step| with(step, json!({ "dt": null })));
    assert!(judge_under("", untimed).unwrap_err().to_string().contains("give \"dt\""));
}

const LEVEL: [&str; 5] = ["########", "#...#..#", "#...#..#", "#......#", "########"];

fn walk(map: Value, solids: &[Value], places: &[([i64; 2], Value)]) -> Report {
    let steps = places.iter().map(|([x, y], more)| {
        let hero = with(with(rect("hero", [*x, *y, 12, 14]), json!({ "collides": true })), more.clone());
        json!({ "bodies": Value::from_iter(solids.iter().cloned().chain([hero])) })
    });
    judge(std::iter::once(map).chain(steps))
}

#[test]
fn a_body_that_collides_stays_out_of_tiles_and_of_solid_bodies() {
    let tiles =
        LEVEL.iter().zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(tile, x)| (tile, x, y)));
    let blocks = tiles
        .filter(|it| it.0 == '#')
        .map(|(_, x, y)| with(rect(y * 8 + x, [x * 16, y * 16, 16, 16]), json!({ "solid": true })));
    for (map, solids) in
        [(json!({ "map": { "tile": 16, "rows": LEVEL } }), Vec::new()), (json!({}), blocks.collect())]
    {
        let run = |places: &[[i64; 2]]| {
            walk(map.clone(), &solids, &places.iter().map(|&at| (at, json!({}))).collect::<Vec<_>>())
        };
        // Along the wall and the floor, and round a corner in one step.
        run(&[[52, 20], [52, 44], [58, 50], [80, 50], [84, 30]]).assert();
        // The skin is 1.5, and two frames beyond it are a dip.
        run(&[[52, 20], [53, 20], [53, 20], [54, 20], [54, 20], [52, 20]]).assert();
        assert_eq!(
            findings(&run(&[[52, 20], [54, 20], [54, 20], [54, 20], [52, 20]])),
            [("ends-in-solid", 4)]
        );
        assert_eq!(findings(&run(&[[52, 20], [80, 20]])), [("passes-through-solid", 2)]);
        assert_eq!(findings(&run(&[[20, 50], [20, 50], [20, 90]])), [("passes-through-solid", 3)]);
        let jump =
            |to| walk(map.clone(), &solids, &[([52, 20], json!({})), (to, json!({ "teleport": true }))]);
        jump([80, 20]).assert();
        assert_eq!(findings(&jump([60, 20])), [("ends-in-solid", 2)]);
    }
}

#[test]
fn a_body_may_be_in_a_solid_by_its_skin_or_else_by_the_declared_margin() {
    for kind in ["rect", "circle"] {
        let sunk_by = |depth: f64, contract: &str| {
            let at = |x: f64| match kind {
                "rect" => json!([x, 50.0 + depth, 12, 14]),
                _ => json!([x + 6.0, 58.0 + depth, 6]),
            };
            let steps = [20.0, 16.0 - depth, 16.0 - depth, 16.0 - depth]
                .map(|x| json!({ "bodies": [{ "id": 1, kind: at(x), "collides": true }] }));
            judge_under(contract, [json!({ "map": { "tile": 16, "rows": LEVEL } })].into_iter().chain(steps))
                .unwrap()
        };
        sunk_by(1.4, "").assert();
        assert_eq!(codes(&sunk_by(1.6, "")), ["ends-in-solid"], "{kind}");
        for strict in ["margin = 0.05", "[tiles]\nmargin = 0.05"] {
            sunk_by(0.01, strict).assert();
            assert_eq!(findings(&sunk_by(0.125, strict)), [("ends-in-solid", 1)], "{kind}");
        }
    }
}

#[test]
fn a_body_on_a_slope_or_carried_by_a_solid_is_in_no_solid() {
    let hill = json!({ "map": { "tile": 16, "rows": ["....", "../#", "####"] } });
    let up: Vec<_> =
        (32..=52).map(|middle: i64| ([middle - 6, 18 - (middle - 32).min(16)], json!({}))).collect();
    walk(hill, &[], &up).assert();
    let lift = |y: i64| {
        let hero = with(rect("hero", [4, y - 14, 12, 14]), json!({ "collides": true }));
        json!({ "bodies": [hero, with(rect("lift", [0, y, 32, 8]), json!({ "solid": true }))] })
    };
    judge([100, 96, 60, 64, 130].map(lift)).assert();
}

#[test]
fn the_checker_shows_only_what_happened() {
    let mut checker = Checker::new(&Contract::open()).unwrap();
    let step = |ops| Step::new(0.25, ops);
    let both = vec![Op::add(Id(7), Xywh::new(0, 0, 2, 2)), Op::add(Id(9), Xywh::new(1, 1, 2, 2))];
    checker.step(&step(both), &[Event::Enter(Id(7), Id(9))]).unwrap();
    (0..5).for_each(|_| checker.step(&step(Vec::new()), &[]).unwrap());
    checker.step(&step(vec![Op::Remove(Id(9))]), &[]).unwrap();
    let text = checker.report().to_string();
    assert!(text.contains("9 is at [1, 1, 2, 2]") && text.contains("remove 9"), "{text}");
    assert!(!text.contains("add ") && !text.contains("enter 7"), "{text}");
}

#[test]
fn the_checker_takes_maps_and_hits() {
    let mut checker = Checker::new(&Contract::new()).unwrap();
    checker.set_map(hitproof::TileMap::new(16.0, LEVEL).unwrap());
    checker.set_collides(Id(1), true);
    let mut shot = hitproof::world::Body::new(Id(2), Xywh::new(50, 20, 4, 4));
    shot.damage = Some(hitproof::world::Damage::Once);
    let hit = hitproof::world::Hit { hazard: Id(2), target: Id(1) };
    checker.hit(hit);
    checker
        .step(&Step::new(0.25, vec![Op::add(Id(1), Xywh::new(52, 20, 12, 14)), Op::Add(shot)]), &[])
        .unwrap();
    assert!(!checker.has_findings());
    checker.hit(hit);
    checker.step(&Step::new(0.25, Vec::new()), &[]).unwrap();
    checker.step(&Step::new(0.25, vec![Op::Move(Id(1), Xywh::new(80, 20, 12, 14))]), &[]).unwrap();
    assert_eq!(findings(&checker.report()), [("spent-hazard-hits", 2), ("passes-through-solid", 3)]);
}
