//! How many cases it takes to find each fault in the zoo: hitproof's, and those of plain proptest strategies.
//!
//! `cargo bench --bench detection`. All three are judged by hitproof's judge, so only the cases differ. The plain
//! strategies are told the specimen's conventions, without which no single case could show an inconsistency.

mod plain;

use hitproof::zoo::{self, Specimen};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::Value;

use self::plain::{Numbers, Subject};

/// proptest's default, and a patient user's.
const BUDGETS: [u64; 2] = [256, 5000];
const BUDGET: u64 = BUDGETS[1];
/// How many cases are replayed together.
const BATCH: usize = 50;
/// A strategy gives up after this many, if nearly all its cases lie outside the domain.
const MOST_BATCHES: usize = 2000;

/// A finding's saved line with its conventions declared, into which any case can be put.
fn template(saved: &str) -> Value {
    let mut line: Value = serde_json::from_str(saved).expect("a saved case is JSON");
    let suite = line["suite"].as_str().expect("it names its suite").to_owned();
    let fields = line.as_object_mut().expect("it is an object");
    fields.remove("code");
    fields.remove("contrast");
    if let Some(Value::Object(conventions)) = fields.remove("conventions") {
        conventions.into_iter().for_each(|(key, value)| line["contract"][&suite][key] = value);
    }
    line
}

/// The number of the first case that fails, counted from 1. Cases outside the specimen's domain are not counted.
fn plain_cases_needed(specimen: &Specimen, mut line: Value, numbers: Numbers) -> Option<u64> {
    let strategy = Subject::new(&line, specimen.capabilities(), numbers).cases();
    let mut runner = TestRunner::deterministic();
    let mut draw = || {
        line["case"] = strategy.new_tree(&mut runner).expect("the strategy rejects nothing").current();
        line.to_string()
    };
    let replay = |lines: &[String]| {
        let report = specimen.check().replay(&lines.join("\n")).run().expect("the cases are valid");
        (report.suites[0].cases, report.findings().next().is_some())
    };
    let mut judged = 0;
    for _ in 0..MOST_BATCHES {
        if judged >= BUDGET {
            break;
        }
        let batch: Vec<String> = std::iter::repeat_with(&mut draw).take(BATCH).collect();
        let (cases, failed) = replay(&batch);

        if failed {
            let (cases, _) = (1..=BATCH).map(|count| replay(&batch[..count])).find(|&(_, failed)| failed)?;
            return Some(judged + cases).filter(|&cases| cases <= BUDGET);
        }
        judged += cases;
    }
    None
}

/// There are plain strategies only for rectangles.
fn has_strategies(specimen: &Specimen) -> bool {
    let suite = specimen.name().split('-').next().unwrap_or_default();
    suite != "tiles" && !suite.contains('.')
}

/// The cases that each of the three needs. 0 stands for one of hitproof's probes, which run before its first case.
fn measure(specimen: &Specimen) -> [Option<u64>; 3] {
    let run = |check: hitproof::Check<'_>| {
        Some(check.run().expect("the check runs")).filter(|report| !report.passed())
    };
    let report = run(specimen.check().cases(BUDGETS[0]))
        .or_else(|| run(specimen.check().cases(BUDGET)))
        .or_else(|| run(specimen.check()))
        .unwrap_or_else(|| panic!("{} escapes a default run", specimen.name()));
    let own = report.findings().map(|finding| finding.first_case.map_or(0, |index| index + 1)).min();
    let line = template(&report.findings().next().expect("a failed report has a finding").saved);
    let plain = |numbers| {
        has_strategies(specimen).then(|| plain_cases_needed(specimen, line.clone(), numbers)).flatten()
    };
    [own.filter(|&cases| cases <= BUDGET), plain(Numbers::Uniform), plain(Numbers::Small)]
}

fn row(label: &str, cells: [String; 3]) {
    let [own, uniform, small] = cells;
    println!("{label:36} {own:>10} {uniform:>16} {small:>16}");
}

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    row("cases until found", ["hitproof", "uniform floats", "small integers"].map(String::from));
    let mut all = Vec::new();
    for specimen in zoo::all().filter(|specimen| specimen.code().is_some()) {
        let needed = measure(specimen);
        let cell = |cases: Option<u64>| match cases {
            None => "-".into(),
            Some(0) => "probe".into(),
            Some(cases) => cases.to_string(),
        };
        row(specimen.name(), needed.map(cell));
        all.push((has_strategies(specimen), needed));
    }
    println!();
    for (is_compared, what) in [(true, "with rectangles"), (false, "others")] {
        let group: Vec<_> = all.iter().filter(|it| it.0 == is_compared).map(|it| it.1).collect();
        for budget in BUDGETS {
            let found = |column: usize| {
                let found = group.iter().filter(|needed| needed[column].is_some_and(|cases| cases <= budget));
                if is_compared || column == 0 { found.count().to_string() } else { "-".into() }
            };
            row(&format!("of {} {what}, within {budget}", group.len()), [0, 1, 2].map(found));
        }
    }
}
