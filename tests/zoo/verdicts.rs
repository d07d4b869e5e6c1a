//! Each specimen gets the verdict that it deserves.

use std::collections::BTreeSet;

use hitproof::Report;
use hitproof::zoo::{self, Specimen};

use crate::{assert_none, codes, faulty, report, specimen};

const SUITES: [&str; 14] = [
    "point", "overlap", "sweep", "push", "ray", "distance", "manifold", "bounce", "bounds", "walls", "tiles",
    "pairs", "contacts", "hits",
];

fn on_every_seed(specimens: &[&Specimen], complain: impl Fn(&Specimen, &Report) -> Option<String> + Sync) {
    let seeds: u64 =
        std::env::var("HITPROOF_SEEDS").map_or(1, |text| text.parse().expect("HITPROOF_SEEDS is a count"));
    assert!(seeds > 0, "HITPROOF_SEEDS must be 1 or more");
    let prefix = std::env::var("HITPROOF_SPECIMENS").unwrap_or_default();
    let specimens: Vec<_> = specimens.iter().filter(|it| it.name().starts_with(&prefix)).collect();
    assert!(!specimens.is_empty(), "no specimen's name starts with HITPROOF_SPECIMENS");
    let runs = (0..seeds)
        .inspect(|seed| println!("seed {seed}"))
        .flat_map(|seed| specimens.iter().map(move |it| (it, seed)));
    assert_none(runs, |(specimen, seed)| {
        let complaint = match seed {
            0 => complain(specimen, report(specimen.name())),
            _ => complain(specimen, &specimen.check().seed(seed).run().unwrap()),
        };
        complaint.map(|complaint| format!("{} on seed {seed}: {complaint}", specimen.name()))
    });
}

#[test]
fn every_sound_specimen_passes() {
    let sound: Vec<_> = zoo::all().filter(|specimen| specimen.code().is_none()).collect();
    on_every_seed(&sound, |_, report| (!report.passed()).then(|| format!("a false alarm\n{report}")));
}

/// Grouping is a guess, so a related code may head the finding. But the fault's own must be in it.
#[test]
fn every_fault_gets_its_code() {
    on_every_seed(&faulty().collect::<Vec<_>>(), |specimen, report| {
        let (want, got) = (specimen.code()?, codes(report));
        let is_named =
            report.findings().any(|it| it.code == want || it.includes.iter().any(|code| code == want));
        (!is_named).then(|| format!("want {want}, got {got:?}"))
    });
}

#[test]
fn names_are_unique_and_start_with_the_suite_that_runs() {
    let mut seen = BTreeSet::new();
    for specimen in zoo::all() {
        let name = specimen.name();
        assert!(seen.insert(name), "`{name}` stands twice");
        assert!(name.starts_with(&format!("{}-", report(name).suites[0].suite)), "{name}");
    }
}

#[test]
fn every_suite_has_sound_and_faulty_specimens() {
    for suite in SUITES {
        let (sound, faulty): (Vec<_>, Vec<_>) =
            zoo::all().filter(|it| it.name().starts_with(suite)).partition(|it| it.code().is_none());
        assert!(
            sound.len() >= 3 && faulty.len() >= 5,
            "{suite}: {} sound, {} faulty",
            sound.len(),
            faulty.len()
        );
    }
}

/// Each pair is the same code under two contracts, or differs only in its substeps.
#[test]
fn an_allowance_or_enough_substeps_turn_a_finding_into_a_pass() {
    for (fails, code, passes) in [
        ("contacts-silent-removal", "stale-contact-after-removal", "contacts-declared-silent-removal"),
        ("contacts-silent-disabling", "stale-contact-after-disable", "contacts-declared-silent-disabling"),
        ("contacts-no-exits", "exit-missed", "contacts-declared-enters-only"),
        ("contacts-late", "event-late", "contacts-declared-late"),
        ("contacts-discrete-under-limits", "tunnelling", "contacts-substeps"),
        ("contacts-too-few-substeps", "tunnelling", "contacts-substeps"),
        ("hits-discrete-under-limits", "tunnelling", "hits-substeps"),
    ] {
        assert!(codes(report(fails)).contains(&code), "{}", report(fails));
        report(passes).assert();
    }
}

#[test]
fn a_discrete_world_without_limits_passes_with_tunnelling_untested() {
    let name = "contacts-set-difference";
    assert!(report(name).suites[0].untested.iter().any(|untested| untested.name == "tunnelling"));
    assert!(!specimen(name).check().cases(100).require("tunnelling").run().unwrap().passed());
}

#[test]
fn the_classic_faults_get_their_own_code_and_no_other() {
    for (name, code) in [
        ("overlap-corner-inside", "containment-missed"),
        ("overlap-one-loose-edge", "touching-inconsistent"),
        ("sweep-end-only", "tunnelling"),
        ("walls-corner-before-face", "seam-snag"),
        ("contacts-enters-once-ever", "reentry-missed"),
        ("contacts-silent-removal", "stale-contact-after-removal"),
        ("contacts-no-layer-test", "layers-ignored"),
        ("hits-every-frame", "damage-every-frame"),
        ("hits-frame-timer", "timer-counts-frames"),
        ("hits-clamped-step", "periodic-hit-late"),
        ("hits-two-targets", "once-hits-several"),
    ] {
        assert_eq!(codes(report(name)), [code], "{name}");
    }
}

#[test]
fn a_box_with_one_edge_not_counted_fails_however_it_is_asked() {
    for (counts_top, want) in [(true, &["edges-inconsistent"][..]), (false, &[])] {
        let holds = move |r: hitproof::Xywh<f64>, [x, y]: [f64; 2]| {
            r.x <= x && x < r.x + r.w && r.y <= y && (y < r.y + r.h || (counts_top && y == r.y + r.h))
        };
        for check in [hitproof::point(holds), hitproof::shapes::point(holds)] {
            assert_eq!(codes(&check.run().unwrap()), want);
        }
    }
}

#[test]
fn a_games_own_factors_and_padding_are_found() {
    use hitproof::contract::Rule::{Friction, Margin, Restitution};
    let found = |name| &report(name).suites[0].conventions;
    assert_eq!(*found("bounce.circle-polygon-damped"), [Restitution(0.8), Friction(0.95)]);
    assert_eq!(*found("bounds.polygon-fat"), [Margin(0.1)]);
    let strict = hitproof::Contract::new().with(hitproof::contract::Rule::Ulps(8.0));
    assert_eq!(codes(&specimen("bounds.polygon-fat").check_with(&strict).run().unwrap()), ["bounds-loose"]);
}

#[test]
fn a_line_of_sight_passes_with_its_time_untested() {
    let is_untested = |name| report(name).suites[0].untested.iter().any(|it| it.name == "time");
    assert_eq!(["ray.circle-line-of-sight", "ray.compound-nearest-part"].map(is_untested), [true, false]);
}
