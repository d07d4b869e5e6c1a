//! Findings are few and small, they replay, and their remedies work.

use hitproof::contract::Rule;
use hitproof::oracle::{self, Sweep};
use hitproof::{Contract, Finding, Impact, Remedy, Xywh};
use serde_json::Value;

use crate::{assert_none, codes, faulty, report, specimen};

/// Faults that show only with a fraction, a large number, or dozens of bodies.
const NEED_ODD_NUMBERS: &[&str] = &[
    "point-narrowed",
    "overlap-epsilon",
    "overlap-whole-pixels",
    "overlap-sixteen-bits",
    "overlap-wrapping-area",
    "overlap-wrapping-sum",
    "sweep-skips-small-moves",
    "sweep-approximately-equal",
    "overlap-short-radius",
    "push-slop",
    "push-small-sentinel",
    "push-prefers-y",
    "walls-dead-zone",
    "walls-nearly-nearest",
    "pairs-capped-span",
    "pairs-narrow-sort-key",
    "contacts-skin",
    "contacts-move-buffer",
    "contacts-leaks-slots",
    "hits-generous-hitbox",
];

/// Faults that give three findings. The first two break three conventions; the next two both miss and invent hits;
/// the last names the wrong bodies in every way.
const GIVE_THREE: &[&str] = &[
    "overlap-sorts-one-box",
    "sweep-half-open-slab",
    "overlap-width-for-height",
    "sweep-approximately-equal",
    "contacts-byte-ids",
];

fn deserved(name: &str) -> Option<&'static Finding> {
    report(name).findings().find(|finding| specimen(name).code() == Some(&finding.code))
}

/// The coordinates, sizes and moves of a case, which are the numbers that stand in lists.
fn coordinates(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => {
            items.iter().flat_map(|item| item.as_f64().into_iter().chain(coordinates(item))).collect()
        }
        Value::Object(fields) => fields.values().flat_map(coordinates).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn one_fault_gives_at_most_two_findings() {
    assert_none(faulty(), |specimen| {
        let codes = codes(report(specimen.name()));
        let most = if GIVE_THREE.contains(&specimen.name()) { 3 } else { 2 };
        (codes.len() > most).then(|| format!("{}: {codes:?}", specimen.name()))
    });
}

#[test]
fn cases_shrink_to_small_whole_numbers() {
    // A cache answers by what came before, so its case cannot be shrunk alone.
    let can_shrink =
        faulty().filter(|it| !NEED_ODD_NUMBERS.contains(&it.name()) && it.code() != Some("unstable-answer"));
    assert_none(can_shrink, |specimen| {
        let case = &deserved(specimen.name())?.case;
        let numbers = coordinates(&serde_json::from_str(case).unwrap());
        let is_small =
            !numbers.is_empty() && numbers.iter().all(|number| number.fract() == 0.0 && number.abs() <= 64.0);
        (!is_small).then(|| format!("{}: {case}", specimen.name()))
    });
}

#[test]
fn every_saved_case_fails_again_alone() {
    let findings = faulty().flat_map(|it| report(it.name()).findings().map(move |finding| (it, finding)));
    assert_none(findings, |(specimen, finding)| {
        let replayed = specimen.check().replay(&finding.saved).run().unwrap();
        (codes(&replayed) != [&finding.code])
            .then(|| format!("{}: {:?} from {}", specimen.name(), codes(&replayed), finding.saved))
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

/// A remedy such as `[domain] min = 0, max = 9` as a contract.
fn contract(remedy: &str) -> Contract {
    Contract::from_toml(&remedy.replace("] ", "]\n").replace(", ", "\n")).unwrap()
}

#[test]
fn the_suggested_allowance_or_bound_passes() {
    let expected = [
        ("point-narrowed", "margin"),
        ("overlap-one-loose-edge", "touching = \"either\""),
        ("overlap-closed-declared-open", "touching = \"hit\""),
        ("overlap-epsilon", "margin"),
        ("overlap-sixteen-bits", "max"),
        ("sweep-misses-inside", "inside = \"miss\""),
        ("push-slop", "margin"),
        ("walls-eight-nearby", "max_bodies = 8"),
        ("walls-stops-declared-slide", "response = \"stop\""),
        ("pairs-one-axis", "extra = true"),
        ("pairs-no-negative-cells", "min = 0"),
        ("contacts-silent-removal", "on_remove = \"silent\""),
        ("contacts-silent-disabling", "on_disable = \"silent\""),
        ("contacts-no-exits", "exits = false"),
        ("contacts-late", "latency = 1"),
        ("contacts-skin", "margin"),
        ("contacts-eight-layers", "layer_bits = 8"),
        ("contacts-byte-ids", "max_id = 255"),
        ("hits-drops-remainder", "timer = \"restart\""),
    ];
    assert_none(expected.into_iter(), |(name, part)| {
        let remedies = deserved(name).map_or(&[][..], |finding| &finding.remedies);
        let Some(Remedy::Allowance(remedy) | Remedy::Bound(remedy)) = remedies.first() else {
            return Some(format!("{name}: no remedy"));
        };
        let eased = specimen(name).check().contract(contract(remedy)).run().unwrap();
        (!remedy.contains(part) || !eased.passed())
            .then(|| format!("{name}: want {part}; `{remedy}` leaves {:?}", codes(&eased)))
    });
}

#[test]
fn the_suggested_form_passes() {
    let finding = deserved("overlap-misread-form").unwrap();
    assert_eq!(finding.remedies, [Remedy::Form("form = \"xywh\"".into())]);
    // The specimen's formula, with the fields named for what it takes them for.
    hitproof::overlap(|a: Xywh<f32>, b| {
        a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
    })
    .assert();
}

#[test]
fn ids_that_collide_are_named_as_the_cause() {
    let blames_ids = |name| deserved(name).unwrap().cause.contains("These ids collide");
    assert!(blames_ids("contacts-joined-key"));
    assert!(!blames_ids("contacts-enters-once-ever"));
}

#[test]
fn no_allowance_is_suggested_that_makes_another_finding() {
    // It misses only where nothing moves, so `inside = "miss"` would fail all its other answers.
    let cast = |a: Xywh<f64>, d: [f64; 2], b| match oracle::sweep(a, d, b).unwrap() {
        Sweep::Hit { t, .. } => Some(Impact::at(t)),
        Sweep::Inside if d != [0.0; 2] => Some(Impact::at(0.0)),
        _ => None,
    };
    let report = hitproof::sweep(cast).cases(5000).run().unwrap();
    let remedies: Vec<_> = report.findings().flat_map(|finding| finding.remedies.clone()).collect();
    assert_eq!(remedies, [Remedy::Allowance("[sweep] inside = \"either\"".into())]);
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
