//! Code that takes its numbers otherwise than it declares fails in many ways, which are all one fault.

use std::collections::BTreeSet;
use std::time::Instant;

use super::Inquiry;
use super::findings::Group;
use crate::contract::{Edges, Rule};
use crate::exact::{Num, NumberKind};
use crate::model::Case;
use crate::model::failure::is_failure;
use crate::report::Remedy;
use crate::runner::subject::{Halt, Subject};
use crate::runner::trial::{Trend, Trial};
use crate::setup::Setup;
use crate::shape::{Form, Format, Kind};
use crate::suite::{self, Batch};

const TRUNCATED: &str = "A tile's index, or an offset, is rounded towards zero and not down, so that the box seems to \
    reach as far below its corner as above it.";

/// Sends centres with whole sizes, where the case has half sizes.
struct FullSizes<'a>(&'a mut dyn Subject, Box<dyn Batch>);

impl Subject for FullSizes<'_> {
    fn ask(&mut self, batch: &mut dyn Batch) -> Result<(), Halt> {
        let Self(subject, doubled) = self;
        doubled.truncate(0);
        for mut case in (batch.answered()..batch.len()).map(|at| batch.case(at)) {
            for half in case.parts().rects.into_iter().flat_map(|(_, rect)| &mut rect.fields[2..]) {
                *half = match *half {
                    Num::Int(half) => Num::Int(half.saturating_mul(2)),
                    Num::Float(half) => Num::Float(half * 2.0),
                };
            }
            doubled.push_case(&case);
        }
        let outcome = subject.ask(&mut **doubled);
        (0..doubled.answered()).for_each(|at| batch.push_reply(doubled.reply(at)));
        outcome
    }

    fn prepare(&mut self, setup: &Setup) {
        self.0.prepare(setup);
    }

    fn hurry(&mut self, deadline: Option<Instant>) {
        self.0.hurry(deadline);
    }
}

impl Inquiry<'_> {
    /// If the whole run passes in another form or number type, puts all wrong answers under one finding that says so.
    pub(super) fn join_if_misread(&mut self, groups: &mut Vec<Group>) -> bool {
        let Some(main) = groups.iter().position(|group| !is_failure(group.code())) else { return false };
        let Some((remedy, cause)) = self.other_form().or_else(|| self.narrower_type()) else { return false };
        let others: Vec<Group> = groups.extract_if(main + 1.., |group| !is_failure(group.code())).collect();
        groups[main].includes.extend(others.iter().flat_map(Group::codes).cloned());
        let finding = &mut groups[main].smallest.finding;
        (finding.cause, finding.is_cause_confirmed) = (cause, matches!(remedy, Some(Remedy::Form(_))));
        finding.remedy_rules.extend(remedy.iter().map(|_| Vec::new()));
        finding.remedies.extend(remedy);
        true
    }

    /// The conventions under which the whole run passes in this format, if it does.
    fn passes_as(&mut self, format: Format, has_full_sizes: bool) -> Option<Vec<Rule>> {
        let old = &self.gathered.setup;
        let trial = Trial {
            setup: Setup { levels: old.levels.clone(), ..Setup::new(format, &old.can, old.terms.clone()) },
            failing: &[],
            samples: &self.whole_run(),
            tolerated: &BTreeSet::new(),
            deadline: self.gathered.deadline,
        };
        let trend = match has_full_sizes {
            true => trial.run(&mut FullSizes(self.subject, suite::of(old.terms.suite).batch())),
            false => trial.run(self.subject),
        };
        if let Trend::Holds { conventions, .. } = trend { Some(conventions) } else { None }
    }

    fn other_form(&mut self) -> Option<(Option<Remedy>, String)> {
        let (tally, Setup { format, terms, .. }) = (&self.gathered.tally, &self.gathered.setup);
        if tally.failed.all * 100 <= tally.judged.all || !terms.suite.kinds.contains(&Kind::Rect) {
            return None;
        }
        let others =
            [Form::Corners, Form::Xywh, Form::Center].into_iter().filter(|&form| form != format.form);
        let mut readings = others.map(|form| (form, false)).chain([(Form::Center, true)]);
        let (form, has_full_sizes, conventions) = readings
            .find_map(|(form, full)| Some((form, full, self.passes_as(Format { form, ..*format }, full)?)))?;
        // `(p - x) / w` truncated to 0 is the same function as `|p - x| < w`, and far more likely.
        let is_open_centre =
            form == Form::Center && !has_full_sizes && conventions.contains(&Rule::Edges(Edges::Open));
        if is_open_centre && format.form == Form::Xywh {
            return Some((None, TRUNCATED.into()));
        }
        let change = match has_full_sizes {
            true => "centres and whole sizes, which is form = \"center\" with the sizes doubled".into(),
            false => format!("form = \"{form}\""),
        };
        let cause = format!(
            "The code does not read the four numbers as `{}`, the form that it declares.",
            format.form
        );
        Some((Some(Remedy::Form(change)), cause))
    }

    fn narrower_type(&mut self) -> Option<(Option<Remedy>, String)> {
        let format = Some(self.gathered.setup.format).filter(|format| format.number == NumberKind::F64)?;
        // A fault that shows with a few digits shows in any type.
        let witnesses = self.gathered.tally.evidence.values().flat_map(|evidence| &evidence.witnesses);
        let narrow = Format { number: NumberKind::F32, ..format };
        let judge = crate::runner::judge::Judge::new(
            &Setup { format: narrow, ..self.judge.setup.clone() },
            self.judge.choices.clone(),
        );
        let (all, wrong) = witnesses.fold((0, 0), |(all, wrong), it| {
            (all + 1, wrong + usize::from(judge.admits(&it.case) && !judge.passes(&it.case, &it.reply)))
        });
        if 4 * wrong > all {
            return None;
        }
        self.passes_as(narrow, false)?;
        let cause = "The code computes in `f32`, but it declares `f64`. A small epsilon would look the same.";
        Some((Some(Remedy::Number("number = \"f32\"".into())), cause.into()))
    }
}
