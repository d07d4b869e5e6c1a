//! The verdict, accepting and saving rest on every code that failed, whatever the report shows it under.

use hitproof::{Check, Contract, Report, Xywh};

use crate::codes;

type Rect = Xywh<i32>;

fn overlaps(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

fn misses_from(least: i32) -> Check<'static> {
    hitproof::overlap(move |a: Rect, b| overlaps(a, b) && a.x < least)
}

fn evidence(report: &Report) -> Vec<&str> {
    report.suites[0].evidence.iter().map(|it| it.code.as_str()).collect()
}

#[test]
fn the_rarer_of_two_faults_keeps_a_witness_of_its_own() {
    let rare = |a: Rect, b: Rect| overlaps(a, b) || (a.w == 7 && a.y > b.y + b.h);
    let report = hitproof::overlap(|a: Rect, b| rare(a, b) && !(a.x > b.x && overlaps(a, b))).run().unwrap();
    assert!(evidence(&report).contains(&"false-overlap"), "{report}");
    let saved: Vec<&str> = report.suites[0].evidence.iter().map(|it| it.saved.as_str()).collect();
    assert_eq!(codes(&hitproof::overlap(rare).replay(&saved.join("\n")).run().unwrap()), ["false-overlap"]);
}

#[test]
fn a_crash_is_neither_shown_under_another_code_nor_known_with_it() {
    // It takes corners, and so fails in most ways that there are.
    let misreads = |a: Rect, b: Rect| {
        assert!(a != b, "the same box twice");
        a.x < b.w && b.x < a.w && a.y < b.h && b.y < a.h
    };
    let first = hitproof::overlap(misreads).cases(3000).run().unwrap();
    assert_eq!(codes(&first)[0], "crash");
    assert_eq!(first.to_string().matches("the same box twice").count(), 1, "{first}");
    let others = evidence(&first).into_iter().filter(|&code| code != "crash");
    let known = others.fold(Contract::new(), |contract, code| contract.known("overlap", code, "later"));
    assert_eq!(codes(&hitproof::overlap(misreads).contract(known).cases(3000).run().unwrap()), ["crash"]);
}

#[test]
fn a_known_code_that_does_not_exist_gets_the_nearest_one() {
    let contract = Contract::new().known("overlap", "containment-mised", "");
    let report = hitproof::overlap(overlaps).contract(contract).cases(10).run().unwrap();
    assert!(report.warnings[0].contains("did you mean `containment-missed`"), "{report}");
}

#[test]
fn what_is_accepted_may_shrink_but_not_grow_or_vanish() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("accepted.json");
    let check = |least| misses_from(least).accepted(&file);
    assert!(!check(90_000).run().unwrap().passed());
    misses_from(90_000).accept(&file).unwrap().assert();
    check(90_000).assert();

    let spread = check(3).run().unwrap();
    let case: serde_json::Value = spread.findings().next().unwrap().case.parse().unwrap();
    assert!(case["a"][0].as_i64() < Some(90_000), "{spread}");
    let tighter = check(95_000).run().unwrap();
    assert!(tighter.suites[0].findings.is_empty(), "{tighter}");

    for other in [check(90_000).cases(5), check(90_000).shard(2, 50), check(90_000).seed(9).cases(50)] {
        let report = other.run().unwrap();
        assert!(report.passed() && report.suites[0].notes[0].contains("not counts"), "{report}");
    }
    for mended in [check(i32::MAX), check(i32::MAX).cases(5)] {
        let report = mended.run().unwrap();
        assert!(!report.passed() && report.to_string().contains("HITPROOF_ACCEPT=1"), "{report}");
    }
}

#[test]
fn every_fault_is_accepted_in_one_step() {
    let some = crate::faulty().filter(|it| it.code() != Some("unstable-answer")).step_by(5);
    crate::assert_none(some, |specimen| {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("accepted.json");
        specimen.check().cases(200).accept(&file).unwrap();
        let report = specimen.check().cases(200).accepted(&file).run().unwrap();
        (!report.passed() || !report.suites[0].notes.is_empty()).then(|| report.to_string())
    });
}
