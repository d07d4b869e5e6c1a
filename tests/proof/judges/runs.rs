//! What whole runs infer and name, in narrow domains too.

use hitproof::contract::{Edges, Response, Rule, Timer, Touch};
use hitproof::{Check, Contract, Corners, Report, Xywh, oracle, zoo};

fn run(check: Check<'_>, rules: &[Rule]) -> Report {
    check.contract(rules.iter().cloned().fold(Contract::new(), Contract::with)).cases(400).run().unwrap()
}

fn specimen(name: &str) -> Check<'static> {
    zoo::named(name).unwrap().check()
}

#[track_caller]
fn assert_infers(report: &Report, rule: Rule) {
    assert!(report.passed() && report.suites[0].conventions.contains(&rule), "want {rule}\n{report}");
}

#[test]
fn the_rarer_conventions_are_inferred() {
    for (name, rule) in [
        ("overlap-edges-not-corners", Rule::Touching(Touch::Edge)),
        ("point-screen-edges", Rule::Edges(Edges::XMinYMax)),
        ("hits-pulse", Rule::Timer(Timer::Shared)),
        ("hits-pulse-recharges", Rule::Timer(Timer::Shared)),
        ("hits-carry", Rule::Timer(Timer::Carry)),
    ] {
        assert_infers(&specimen(name).cases(100).run().unwrap(), rule);
    }
}

#[test]
fn the_response_is_inferred_however_short_the_moves_are_beside_the_boxes() {
    let domains = [
        vec![Rule::MinSize(12.0), Rule::MaxMove(8.0)],
        vec![Rule::MinSize(100.0), Rule::MaxMove(1.0)],
        vec![Rule::Quantum(16.0), Rule::MaxMove(16.0)],
        vec![Rule::MinSize(8.0), Rule::MaxSize(32.0), Rule::MaxMove(2.0)],
    ];
    for domain in domains {
        for response in [Response::Stop, Response::Slide, Response::XThenY, Response::YThenX] {
            let exact = move |a: Xywh<i32>, d, walls: &[_]| {
                oracle::walls(a, d, walls, response).unwrap().map(|it| it as i32)
            };
            assert_infers(&run(hitproof::walls(exact), &domain), Rule::Response(response));
        }
    }
}

#[test]
fn a_domain_far_from_the_origin_is_still_tested_in_f32() {
    let far = [Rule::Min(1e6), Rule::Max(1e6 + 1000.0)];
    for name in ["overlap-intervals", "sweep-reciprocal", "point-centre-distance"] {
        run(specimen(name), &far).assert();
    }
    let exact = |a: Xywh<f32>, d, walls: &[_]| {
        oracle::walls(a, d, walls, Response::YThenX).unwrap().map(|it| it as f32)
    };
    assert_infers(&run(hitproof::walls(exact), &far), Rule::Response(Response::YThenX));
}

#[test]
fn overflow_is_named_only_if_the_same_boxes_pass_in_small_numbers() {
    let names_it = |report: Report| {
        assert!(!report.passed());
        report.findings().any(|it| it.code == "overflow" || it.includes.iter().any(|code| code == "overflow"))
    };
    for domain in [vec![], vec![Rule::Full(true)]] {
        assert!(!names_it(run(hitproof::overlap(|_: Corners<i32>, _| false), &domain)));
        let corner_inside = |a: Corners<i32>, b: Corners<i32>| {
            [a.x0, a.x1].iter().any(|x| (b.x0..=b.x1).contains(x))
                && [a.y0, a.y1].iter().any(|y| (b.y0..=b.y1).contains(y))
        };
        assert!(!names_it(run(hitproof::overlap(corner_inside), &domain)));
    }
    assert!(names_it(specimen("overlap-wrapping-sum").cases(2000).run().unwrap()));
}

#[test]
fn a_test_that_counts_crossings_is_told_what_its_failing_points_share() {
    let text = specimen("point-crossings-along-edge").run().unwrap().to_string();
    assert!(text.contains("in line with an edge") && !text.contains("comparison"), "{text}");
}

#[test]
#[ignore = "not a test of its own: mutants.py names a specimen in `HITPROOF_SPECIMEN`, or asks for their names"]
fn one_specimen_gets_its_verdict() {
    let Ok(name) = std::env::var("HITPROOF_SPECIMEN") else {
        return zoo::all().chain(zoo::games()).for_each(|it| println!("\nspecimen {}", it.name()));
    };
    let report = specimen(&name).cases(600).frames(20_000).run().unwrap();
    match zoo::named(&name).unwrap().code() {
        None => assert!(report.passed()),
        Some(code) => assert!(report.findings().any(|finding| finding.code == code)),
    }
}
