//! Findings are brief and small, and they replay.

use std::collections::BTreeSet;

use hitproof::contract::Rule;
use hitproof::zoo::Specimen;
use hitproof::{Contract, Evidence, Finding, Xywh};
use serde_json::Value;

use crate::{assert_none, codes, faulty, report, specimen};

fn deserved(name: &str) -> Option<&'static Finding> {
    report(name).findings().find(|finding| specimen(name).code() == Some(&finding.code))
}

/// The coordinates, sizes and moves of a case, which are the numbers that stand in lists.
fn coordinates(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => {
            items.iter().flat_map(|item| item.as_f64().into_iter().chain(coordinates(item))).collect()
        }
        // The fifth number of a turned box is an angle.
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, own)| {
                coordinates(own).into_iter().take(if key == "obb" { 4 } else { usize::MAX })
            })
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_report_of_one_fault_fits_a_screen() {
    assert_none(faulty(), |specimen| {
        let text = report(specimen.name()).to_string();
        (text.lines().count() > 60).then_some(text)
    });
}

#[test]
fn each_failing_code_is_under_exactly_one_finding() {
    assert_none(faulty(), |specimen| {
        let report = report(specimen.name());
        let evidence = report.suites[0].evidence.iter();
        let heads: BTreeSet<&str> =
            evidence.map(|it| it.shown_under.as_ref().unwrap_or(&it.code).as_str()).collect();
        let is_partition = heads == codes(report).into_iter().collect() && heads.len() == codes(report).len();
        (!is_partition).then(|| report.to_string())
    });
}

/// A fault that shows among small whole numbers is reported with such numbers.
#[test]
fn cases_shrink_to_small_whole_numbers() {
    let small = [Rule::Min(-8.0), Rule::Max(8.0), Rule::Quantum(1.0), Rule::MaxBodies(4)];
    let small = small.into_iter().fold(Contract::new(), Contract::with);
    // A cache answers by what came before, so its case cannot be shrunk alone.
    assert_none(faulty().filter(|it| it.code() != Some("unstable-answer")), |specimen| {
        let finding =
            deserved(specimen.name()).filter(|it| !it.suite.contains('.') && it.suite != "tiles")?;
        let numbers = coordinates(&serde_json::from_str(&finding.case).unwrap());
        let is_small = numbers.iter().all(|number| number.fract() == 0.0 && number.abs() <= 64.0);
        let shows_small = || {
            let report = specimen.check_with(&small).cases(500).run();
            report.is_ok_and(|report| report.suites[0].evidence.iter().any(|it| it.code == finding.code))
        };
        (!is_small && shows_small()).then(|| format!("{}: {}", specimen.name(), finding.case))
    });
}

#[test]
fn a_fault_that_needs_turnover_does_not_shrink_to_a_crowd() {
    let case: Value = deserved("contacts-leaks-slots").unwrap().case.parse().unwrap();
    let steps = case["steps"].as_array().unwrap();
    let ops = || steps.iter().flat_map(|step| step["ops"].as_array().unwrap());
    let count = |name: &str| ops().filter(|op| op["op"] == name).count();
    assert!(count("add") > 512 && count("add") <= count("remove") + 16, "{case}");
}

#[test]
fn numbers_are_printed_in_the_subjects_own_type() {
    let text = hitproof::point(|_: Xywh<f32>, [x, _]| x == 0.1).replay(POINT).run().unwrap().to_string();
    assert!(text.contains("0.1") && !text.contains("0.10000000"), "{text}");
}

const POINT: &str = r#"{"version":1,"suite":"point","number":"f32","form":"xywh","case":{"rect":[1,1,1,1],"point":[0.1,0.1]}}"#;

#[test]
fn every_saved_case_fails_again_alone() {
    let evidence =
        faulty().flat_map(|it| report(it.name()).suites[0].evidence.iter().map(move |one| (it, one)));
    let is_steady = |(specimen, one): &(&Specimen, &Evidence)| {
        specimen.code() != Some("unstable-answer") || one.shown_under.is_none()
    };
    assert_none(evidence.filter(is_steady), |(specimen, one)| {
        let replayed = specimen.check().replay(&one.saved).run().unwrap();
        // A case that needs more than was found leaves its replay incomplete.
        let is_own = one.shown_under.is_none() && !one.saved.contains(r#""replays":false"#);
        (replayed.passed() || (is_own && codes(&replayed) != [&one.code]))
            .then(|| format!("{}: {:?} from {}", specimen.name(), codes(&replayed), one.saved))
    });
}

#[test]
fn a_saved_case_passes_once_the_code_is_mended() {
    for (broken, mended) in [
        ("sweep-positive-time-only", "sweep-division"),
        ("push-intersection-size", "push-nearer-edge"),
        ("walls-axes-apart", "walls-x-then-y"),
        ("pairs-centre-cell", "pairs-grid"),
        ("contacts-silent-removal", "contacts-set-difference"),
        ("hits-two-targets", "hits-carry"),
    ] {
        specimen(mended).check().replay(&deserved(broken).unwrap().saved).assert();
    }
}

#[test]
fn ids_that_collide_are_named_as_the_cause() {
    let blames_ids = |name| deserved(name).unwrap().cause.contains("These ids collide");
    assert!(blames_ids("contacts-joined-key"));
    assert!(!blames_ids("contacts-enters-once-ever"));
}

#[test]
fn a_margin_leaves_a_convention_untested_and_is_never_inferred_as_either() {
    let half_open = |a: Xywh<f64>, b: Xywh<f64>| {
        a.x < b.x + b.w && b.x <= a.x + a.w && a.y < b.y + b.h && b.y <= a.y + a.h
    };
    let report = hitproof::overlap(half_open)
        .contract(Contract::new().with(Rule::Margin(0.01)))
        .cases(500)
        .run()
        .unwrap();
    report.assert();
    assert_eq!(report.suites[0].conventions, []);
    assert!(report.suites[0].untested.iter().any(|untested| untested.name == "touching"));
}

#[test]
fn moves_shorter_than_the_smallest_box_still_meet_every_tie() {
    let game = Contract::new().with(Rule::MinSize(16.0)).with(Rule::MaxSize(64.0)).with(Rule::MaxMove(8.0));
    let report = specimen("sweep-division").check().contract(game).run().unwrap();
    report.assert();
    assert_eq!(report.suites[0].conventions.len(), 6, "{report}");
}

#[test]
fn a_known_finding_of_a_misspelt_suite_is_refused() {
    let contract = Contract::new().known("sweeps", "tunnelling", "upstream");
    let error = specimen("sweep-division").check().contract(contract).run().unwrap_err();
    assert!(error.to_string().contains("did you mean `sweep`"), "{error}");
}
