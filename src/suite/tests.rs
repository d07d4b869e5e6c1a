//! What holds for every suite.

use std::collections::BTreeSet;

use super::shared::orderings::orderings;
use super::{Capability, Case, NAMES, Random, Setup, Suite, Visitor, named, seeded_case};
use crate::contract::{Contract, Rule, SUITE_TABLES};
use crate::geometry::{Form, Format, NumberKind};
use crate::text::json::{self, ToJson};
use crate::text::named::Named;

#[test]
fn orderings_are_complete_and_distinct() {
    for (zero, negative, count) in [(false, false, 23_917), (true, false, 47_834), (true, true, 545_835)] {
        let all = orderings(zero, negative);
        assert_eq!((all.len(), all.iter().collect::<BTreeSet<_>>().len()), (count, count));
    }
}

struct CodesAreDocumented;

impl Visitor for CodesAreDocumented {
    type Output = ();

    fn visit<S: Suite>(self) {
        let page = include_str!("../../docs/findings.md");
        let section =
            page.split("\n## ").find(|section| section.starts_with(&format!("`{}`", S::NAME))).unwrap();
        assert_eq!(section.matches("\n| `").count(), S::CODES.len(), "{}", S::NAME);
        for code in S::CODES {
            assert!(
                section.contains(&format!("| `{}` | {} |", code.name, code.why)),
                "{}: {}",
                S::NAME,
                code.name
            );
            for wider in code.part_of.iter().chain(code.symptom_of) {
                assert!(
                    wider.ends_with("-mismatch") || S::CODES.iter().any(|other| other.name == *wider),
                    "{wider}"
                );
            }
        }
        assert!(S::CLASSES.len() <= 32);
    }
}

#[test]
fn every_suite_has_a_table_and_documents_its_codes() {
    assert_eq!(NAMES, SUITE_TABLES);
    for name in NAMES {
        named(name, CodesAreDocumented).unwrap();
    }
}

struct ReferencePasses(Format, Contract);

impl Visitor for ReferencePasses {
    type Output = ();

    fn visit<S: Suite>(self) {
        let setup = Setup::new(self.0, Capability::VALUES, self.1.terms(S::NAME).unwrap());
        let cases: Vec<S::Case> =
            (12..72).filter_map(|index| seeded_case::<S>(&setup, &mut Random::new(1, index))).collect();
        assert!(
            cases.len() > 30,
            "{} made {} cases for {:?} under {:?}",
            S::NAME,
            cases.len(),
            self.0,
            self.1
        );
        for case in cases {
            let text = case.to_json();
            assert!(
                S::Case::read(&json::parse(&text).unwrap(), self.0).unwrap() == case,
                "{text} changes on the wire"
            );
            let answer = S::reference(&setup, &case).unwrap();
            assert_eq!(
                S::judge(&setup, &case, &answer).faults,
                [],
                "{} {:?} {text} {}",
                S::NAME,
                self.0,
                answer.to_json()
            );
        }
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
    for rules in domains {
        let contract = rules.into_iter().fold(Contract::closed(), Contract::with);
        for (&number, &form) in
            NumberKind::VALUES.iter().flat_map(|number| Form::VALUES.iter().map(move |form| (number, form)))
        {
            for name in NAMES {
                named(name, ReferencePasses(Format { number, form }, contract.clone())).unwrap();
            }
        }
    }
}
