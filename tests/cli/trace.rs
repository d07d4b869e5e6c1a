//! Recordings made with the reference world pass, and fail at the line where one event is tampered with.

use hitproof::contract::{Events, Parting, Rule};
use hitproof::trace::{self, Checker};
use hitproof::world::{Event, Id, Op, Step};
use hitproof::{Contract, Remedy, Report, Xywh, oracle};
use serde_json::{Value, json};

use crate::project::Project;

type Rect = Xywh<i32>;

/// Bodies that wander, come and go in a small room.
struct Game {
    steps: Vec<Step<Rect>>,
    scenes: Vec<Vec<(Id, Rect)>>,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut state = seed;
        let mut below = |bound: i32| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as i32 % bound
        };
        let (mut game, mut scene) =
            (Self { steps: Vec::new(), scenes: Vec::new() }, Vec::<(Id, Rect)>::new());
        for step in 1..=60 {
            let mut ops = Vec::new();
            // The last steps are quiet, so that late events have room.
            if step <= 56 {
                if step % 9 == 0 {
                    ops.push(Op::Remove(scene.remove(0).0));
                }
                for (id, rect) in &mut scene {
                    // Along one axis and by less than any size, so nothing is skipped over.
                    *if below(2) == 0 { &mut rect.x } else { &mut rect.y } += below(5) - 2;
                    ops.push(Op::Move(*id, *rect));
                }
                if scene.len() < 7 {
                    let rect = Xywh::new(below(12), below(12), 4 + below(3), 4 + below(3));
                    scene.push((Id(step), rect));
                    ops.push(Op::add(Id(step), rect));
                }
            }
            game.steps.push(Step::new(0.25, ops));
            game.scenes.push(scene.clone());
        }
        game
    }

    fn events(&self, contract: &Contract) -> Vec<Vec<Event>> {
        let mut world = oracle::Contacts::new(contract).unwrap();
        self.steps.iter().map(|step| world.step(step).unwrap()).collect()
    }

    /// The header is line 1, so the step at `index` is line `index + 2`.
    fn recording(&self, events: &[Vec<Event>], style: Style) -> String {
        let id =
            |id: Id| if style == Style::NamedScenes { json!(format!("crate #{id}")) } else { json!(id.0) };
        let rect = |rect: Rect| json!([rect.x, rect.y, rect.w, rect.h]);
        let op = |op: &Op<Rect>| match *op {
            Op::Add(body) => json!({ "op": "add", "id": id(body.id), "rect": rect(body.rect) }),
            Op::Move(own, to) => json!({ "op": "move", "id": id(own), "rect": rect(to) }),
            _ => json!({ "op": "remove", "id": id(op.id()) }),
        };
        let event = |event: &Event| {
            json!([if event.is_enter() { "enter" } else { "exit" }, id(event.ids().0), id(event.ids().1)])
        };
        let mut text = "{\"number\":\"i32\",\"form\":\"xywh\"}\n".to_owned();
        for ((step, scene), events) in self.steps.iter().zip(&self.scenes).zip(events) {
            let mut line = json!({ "events": events.iter().map(event).collect::<Value>() });
            match style {
                Style::Ops => line["ops"] = step.ops.iter().map(op).collect(),
                _ => {
                    line["bodies"] =
                        scene.iter().map(|&(own, at)| json!({ "id": id(own), "rect": rect(at) })).collect()
                }
            }
            text += &format!("{line}\n");
        }
        text
    }

    fn judge(&self, events: &[Vec<Event>], style: Style, contract: &Contract) -> Report {
        trace::check(self.recording(events, style).as_bytes(), contract).unwrap()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Ops,
    Scenes,
    NamedScenes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tampering {
    Dropped,
    Doubled,
    Delayed,
}

/// Every way to tamper with one event, and the index of its step.
fn tampered(events: &[Vec<Event>]) -> Vec<(Tampering, usize, Vec<Vec<Event>>)> {
    let mut all = Vec::new();
    for (step, at) in (0..events.len()).flat_map(|step| (0..events[step].len()).map(move |at| (step, at))) {
        for how in [Tampering::Dropped, Tampering::Doubled, Tampering::Delayed] {
            let mut changed = events.to_vec();
            let event = changed[step].remove(at);
            match how {
                Tampering::Dropped => {}
                Tampering::Doubled => drop(changed[step].splice(at..at, [event; 2])),
                Tampering::Delayed => changed[step + 1].insert(0, event),
            }
            all.push((how, step, changed));
        }
    }
    assert!(all.len() > 60, "the game should be busy");
    all
}

fn each_side(contract: Contract) -> Contract {
    contract.with(Rule::Events(Events::EachSide))
}

#[test]
fn a_correct_recording_passes_and_shows_its_conventions() {
    for seed in 0..10 {
        let game = Game::new(seed);
        for (followed, conventions) in [
            (Contract::open(), ["touching = \"miss\"", "events = \"pair\""]),
            (each_side(Contract::closed()), ["touching = \"hit\"", "events = \"each-side\""]),
        ] {
            for style in [Style::Ops, Style::Scenes, Style::NamedScenes] {
                let report = game.judge(&game.events(&followed), style, &Contract::new());
                let inferred: Vec<String> =
                    report.suites[0].conventions.iter().map(Rule::to_string).collect();
                assert!(
                    report.passed() && conventions.iter().all(|it| inferred.contains(&it.to_string())),
                    "{report}"
                );
            }
        }
    }
}

#[test]
fn one_event_dropped_doubled_or_delayed_fails_at_its_line() {
    for (seed, style, followed) in [
        (1, Style::Ops, Contract::open()),
        (2, Style::Scenes, Contract::closed()),
        (3, Style::NamedScenes, each_side(Contract::open())),
    ] {
        let game = Game::new(seed);
        for (how, step, events) in tampered(&game.events(&followed)) {
            let report = game.judge(&events, style, &Contract::new());
            let first = report.findings().filter_map(|finding| finding.line).min();
            assert_eq!(first, Some(step as u64 + 2), "seed {seed}, {how:?}:\n{report}");
        }
    }
}

#[test]
fn a_finding_names_the_allowance_that_excuses_it() {
    let game = Game::new(4);
    let events = game.events(&Contract::open());
    let mut late = events.clone();
    late.rotate_right(1);
    let silent = game.events(&Contract::open().with(Rule::OnRemove(Parting::Silent)));
    let enters = game.events(&Contract::open().with(Rule::Exits(false)));
    for (events, code, allowance) in [
        (late, "event-late", "latency = 1"),
        (silent, "stale-contact-after-removal", "on_remove = \"silent\""),
        (enters, "exit-missed", "exits = false"),
    ] {
        let report = game.judge(&events, Style::Ops, &Contract::open());
        let finding = report.findings().find(|finding| finding.code == code).expect(code);
        assert_eq!(finding.remedies, [Remedy::Allowance(format!("[contacts] {allowance}"))]);
        let eased = Contract::from_toml(&format!("[contacts]\n{allowance}")).unwrap();
        game.judge(&events, Style::Ops, &eased).assert();
    }
}

#[test]
fn late_events_pass_only_within_the_declared_latency() {
    let (game, late) = (Game::new(4), Contract::new().with(Rule::Latency(1)));
    let mut events = game.events(&Contract::open());
    events.rotate_right(1);
    assert!(!game.judge(&events, Style::Ops, &Contract::new()).passed());
    game.judge(&events, Style::Ops, &late).assert();
    for (how, step, events) in tampered(&events).into_iter().filter(|(how, ..)| *how == Tampering::Doubled) {
        let report = game.judge(&events, Style::Ops, &late);
        assert!(report.findings().any(|finding| finding.line == Some(step as u64 + 2)), "{how:?}:\n{report}");
    }
    events.rotate_right(1);
    assert!(!game.judge(&events, Style::Ops, &late).passed());
}

#[test]
fn the_checker_knows_in_the_very_step() {
    let (game, contract) = (Game::new(5), Contract::open().with(Rule::Events(Events::Pair)));
    let first_wrong = |events: &[Vec<Event>]| {
        let mut checker = Checker::new(&contract).unwrap();
        game.steps.iter().zip(events).position(|(step, events)| {
            checker.step(step, events).unwrap();
            checker.has_findings()
        })
    };
    let events = game.events(&contract);
    assert_eq!(first_wrong(&events), None);
    for (how, step, events) in tampered(&events) {
        assert_eq!(first_wrong(&events), Some(step), "{how:?}");
    }
}

#[test]
fn an_invalid_step_leaves_the_checker_as_it_was() {
    let mut checker = Checker::new(&Contract::new()).unwrap();
    let add = |id| Op::add(Id(id), Xywh::new(0, 0, 2, 2));
    assert!(!checker.report().passed(), "no step is no pass");
    assert!(checker.step(&Step::new(1.0, vec![add(1), Op::Remove(Id(9))]), &[]).is_err());
    checker.step(&Step::new(1.0, vec![add(1), add(2)]), &[Event::Enter(Id(1), Id(2))]).unwrap();
    checker.report().assert();
}

#[test]
fn the_command_reads_a_file_or_its_input() {
    let game = Game::new(6);
    let mut events = game.events(&Contract::open());
    let project = Project::with("game.jsonl", game.recording(&events, Style::Ops));
    project.run("trace game.jsonl").exits(0).says("pass, 60 steps");
    project.run("trace game.jsonl --contract closed").exits(1).says("touching-mismatch");

    let step = events.iter().rposition(|events| !events.is_empty()).unwrap();
    let (a, b) = events[step].pop().unwrap().ids();
    let outcome = project.run_on("trace -", game.recording(&events, Style::NamedScenes)).exits(1);
    outcome.says(&format!("line {}", step + 2)).says(&format!("crate #{a}")).says(&format!("crate #{b}"));
}

#[test]
fn a_move_through_a_body_is_a_warning_until_it_is_declared() {
    let scene = |x| json!({ "events": [], "bodies": [{ "id": "shot", "rect": [x, 4, 2, 2] }, { "id": "wall", "rect": [5, 0, 4, 10] }] });
    let project = Project::with("game.jsonl", format!("{}\n{}\n", scene(0), scene(15)));
    project.run("trace game.jsonl").exits(0).says("warning: tunnelling").says("line 2");
    for contract in
        ["[contacts]\ncrossing = \"reported\"", "[limits]\nspeed = 900\nhz = 60\nwall = 4\nsize = 2"]
    {
        project.write("hitproof.toml", contract);
        assert_eq!(
            project.run("trace game.jsonl --format json").exits(1).codes(),
            ["tunnelling"],
            "{contract}"
        );
    }
}
