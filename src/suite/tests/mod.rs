//! What holds for every suite.

mod shaken;
mod worlds;

use std::collections::BTreeSet;

use serde_json::Value;

use super::{AnyCase, Suite, all, of, seeded_case};
use crate::contract::{Contract, Rule, SuiteName};
use crate::exact::NumberKind;
use crate::generate::Random;
use crate::generate::orderings::orderings;
use crate::model::{Answer, Case};
use crate::setup::{Capability, Setup};
use crate::shape::{Form, Format};
use crate::text::json::{self, ToJson};
use crate::text::named::Named;

/// The code that an answer gets, which is empty if it passes.
pub(super) fn code_of<S: Suite>(setup: &Setup, case: &Value, answer: &Value) -> &'static str {
    let (case, answer) = (S::Case::read(case, setup).unwrap(), S::Answer::read(answer).unwrap());
    S::judge(setup, &case, &answer).faults.first().map_or("", |fault| fault.code.name)
}

#[test]
fn orderings_are_complete_and_distinct() {
    for (zero, negative, count) in [(false, false, 23_917), (true, false, 47_834), (true, true, 545_835)] {
        let all = orderings(zero, negative);
        assert_eq!((all.len(), all.iter().collect::<BTreeSet<_>>().len()), (count, count));
    }
}

/// Whichever page lists a query's codes has a row for each.
#[test]
fn every_code_is_documented() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages: String =
        folder.filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok()).collect();
    let mut rows = BTreeSet::new();
    for name in all() {
        let codes = of(name).about().codes;
        rows.extend(codes.iter().map(|code| format!("| `{}` | {} |", code.name, code.why)));
        for wider in codes.iter().flat_map(|code| code.part_of.iter().chain(code.symptom_of)) {
            assert!(
                wider.ends_with("-mismatch") || codes.iter().any(|other| other.name == *wider),
                "{wider}"
            );
        }
    }
    let missing = Vec::from_iter(rows.into_iter().filter(|row| !pages.contains(row)));
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}

fn assert_reference_passes(name: &SuiteName, format: Format, contract: &Contract) {
    let (suite, setup) =
        (of(name), Setup::new(format, Capability::VALUES, contract.terms(&name.name).unwrap()));
    let cases: Vec<AnyCase> =
        (12..72).filter_map(|index| seeded_case(&setup, &mut Random::new(1, index))).collect();
    assert!(cases.len() > 30, "{} made {} cases for {format:?} under {contract:?}", name.name, cases.len());
    for case in cases {
        let text = case.to_json();
        assert!(
            AnyCase::read(&json::parse(&text).unwrap(), &setup).unwrap() == case,
            "{text} changes on the wire"
        );
        let answer = suite.reference(&setup, &case).unwrap();
        assert_eq!(
            suite.judge(&setup, &case, &answer).faults,
            [],
            "{} {format:?} {text} {}",
            name.name,
            answer.to_json()
        );
    }
}

#[test]
fn every_domain_gets_cases_that_survive_the_wire_and_that_the_reference_passes() {
    let domains = [
        vec![],
        vec![Rule::Full(true)],
        vec![Rule::Min(0.0), Rule::Max(320.0), Rule::MaxMove(20.0), Rule::MaxBodies(4), Rule::MaxId(50)],
        vec![Rule::Quantum(16.0), Rule::MinSize(32.0), Rule::Dt(0.02)],
        vec![Rule::Min(5000.0), Rule::Max(9000.0), Rule::Margin(0.5), Rule::Latency(2)],
        vec![Rule::Quantum(0.0625), Rule::Speed(900.0), Rule::Hz(60.0), Rule::Wall(4.0), Rule::Size(2.0)],
    ];
    for (turn, rules) in domains.into_iter().enumerate() {
        let contract = rules.into_iter().fold(Contract::closed(), Contract::with);
        for (row, &number) in NumberKind::VALUES.iter().enumerate() {
            for (column, &form) in Form::VALUES.iter().enumerate() {
                for (at, name) in all().filter(|name| name.is_plain() && name.query != "tiles").enumerate() {
                    // Scripts are slow, so each format takes its turn at one domain.
                    if !of(name).about().starts_afresh || (turn + row + 2 * column + at) % 6 == 0 {
                        assert_reference_passes(name, Format { number, form }, &contract);
                    }
                }
            }
        }
    }
}
