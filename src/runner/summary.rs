//! What a run covered: its classes, its conventions, and what went untested.

use super::judge::{Judge, Source};
use super::plan::Plan;
use super::tally::{Part, Tally};
use crate::report::{ClassCount, ExhaustivePart, SuiteReport, Untested};
use crate::text::count;

pub(super) fn fill_in(report: &mut SuiteReport, judge: &Judge, tally: &Tally, plan: &Plan<'_>) {
    let terms = &judge.setup.terms;
    report.cases = tally.cases();
    report.judged = tally.judged.by_part(judge.suite.about().classes);
    report.map = tally.map.clone();
    let (classes, possible) = (judge.suite.about().classes, judge.suite.possible_classes(&judge.setup));
    for (index, class) in
        classes.iter().enumerate().filter(|(at, it)| it.is_listed() && possible >> at & 1 == 1)
    {
        let (cases, failed) = (tally.judged.of_class(index), tally.failed.of_class(index));
        let is_tested = cases > 0 && (tally.tested >> index & 1 == 1 || failed > 0);
        report.classes.push(ClassCount {
            name: class.name.into(),
            cases: if is_tested { cases } else { 0 },
            failed,
        });
        // A capability is tested if every class that needs it is.
        let capability = class.needs.strip_prefix("the capability `").and_then(|rest| rest.split('`').next());
        report.requirable.extend([class.name].into_iter().chain(capability).map(|name| (name, is_tested)));
        report.untested.extend((!is_tested).then(|| match cases {
            0 => Untested::new(class.name, format!("needs {}", class.needs)),
            _ if class.name == "touching" && !terms.suite.is_plain() && !terms.declares("touching") => {
                Untested::new(class.name, "with shapes it is enforced only if the contract declares it")
            }
            _ => Untested::new(class.name, "under this contract, a wrong answer would have passed"),
        }));
    }
    for (index, choice) in judge.choices.iter().enumerate() {
        let key = choice.rule.key();
        match choice.source {
            _ if judge.where_rounded(choice).is_some() => {
                report.conventions.extend(choice.convention.loose.clone())
            }
            Source::Undecided(_) if report.untested.iter().any(|untested| untested.name == key) => {}
            Source::Undecided(_) => {
                report
                    .untested
                    .push(Untested::new(format!("{key}-convention"), "no probe told its values apart"));
            }
            _ => {
                let mixed = choice.fallback().filter(|_| tally.mixed.contains(&index));
                report.conventions.push(mixed.unwrap_or(&choice.rule).clone());
            }
        }
        report.declared.extend((choice.source == Source::Declared).then_some(key));
    }
    let never_sent = judge.suite.untested(&judge.setup).into_iter();
    report.untested.extend(never_sent.map(|(name, reason)| Untested::new(name, reason)));
    // The user named these levels, so even a short report says why they were not walked.
    let left_out = report.untested.iter().filter(|it| it.name == "left-out-levels");
    report.notes.extend(left_out.map(|it| format!("left out: {}", it.reason)));
    if !judge.setup.is_integer() {
        report.untested.push(Untested::new("non-finite", "NaN and infinity are never sent"));
    }
    if tally.skipped > 0 {
        let reason = format!("{} like those that crashed or hung the subject", count(tally.skipped, "case"));
        report.cut_short.get_or_insert_with(|| format!("it skipped {reason}"));
        report.untested.push(Untested::new("skipped", reason));
    }
    let (all, run) = (&plan.exhaustive, tally.judged.of_part(Part::Exhaustive));
    let proof = all.proves.filter(|_| run == all.count && tally.evidence.is_empty());
    report.exhaustive =
        (all.count > 0).then_some(ExhaustivePart { what: all.what, count: all.count, run, proof });
}
