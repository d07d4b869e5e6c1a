//! Strips a failing script down, to see whether the setting that named its fault had any part in it.

use super::Inquiry;
use crate::model::{Case, Code, Fault};
use crate::runner::judge::Violation;
use crate::runner::tally::{Evidence, Witness};
use crate::suite::AnyCase;

/// How many of a code's simplest cases must all come down to another code.
const SAMPLE: usize = 3;
/// Heavier scripts take too long to strip, and have no say.
const MOST_WEIGHT: u64 = 200;

/// The widest code that this one is a special case of, or its own.
fn family(code: &Code) -> &'static str {
    code.part_of.first().copied().unwrap_or(code.name)
}

/// Whether `next` may be a fault of the `original` code under another name, one edit after `last`. A code can stand for
/// further families, as a lost event can be an enter or an exit. Those count only on the same bodies, or a second fault
/// would hide the first.
fn is_related(original: &Code, last: &Violation, next: &Violation) -> bool {
    let next_family = family(next.fault.code);
    next.breaks.is_none()
        && (next_family == family(original)
            || (original.part_of.contains(&next_family) && next.fault.bodies() == last.fault.bodies()))
}

impl<'a> Inquiry<'a> {
    /// A related code that this one's cases come down to. The setting that named them was then incidental.
    pub(super) fn sibling(&mut self, name: &str) -> Option<&'a str> {
        let mut cause = None;
        for witness in self.gathered.tally.evidence[name].witnesses.iter().take(SAMPLE) {
            let Some(core) = self.core(witness) else { continue };
            if core.name == name {
                return None;
            }
            cause = cause.or(self.stand_in(core.fault.code, name));
        }
        cause
    }

    /// The core's own code if the run has found it, or else the commonest of its family, if that outnumbers `name`.
    fn stand_in(&self, core: &Code, name: &str) -> Option<&'a str> {
        let found = &self.gathered.tally.evidence;
        let is_commoner_kin = |(_, its): &(&String, &Evidence)| {
            let Violation { breaks, fault, .. } = its.violation();
            breaks.is_none() && family(fault.code) == family(core) && its.total() > found[name].total()
        };
        let commonest = || found.iter().filter(is_commoner_kin).max_by_key(|(_, its)| its.total());
        found.get_key_value(core.name).or_else(commonest).map(|(other, _)| other.as_str())
    }

    /// The violation that is left when all steps and operations are dropped that some related fault can do without.
    fn core(&mut self, witness: &Witness) -> Option<Violation> {
        let Fault { code, place } = witness.violation.fault;
        if witness.reply.is_err() || place.is_none() || witness.case.weight() > MOST_WEIGHT {
            return None;
        }
        let mut stripped = (witness.case.clone(), witness.violation.clone());
        // The widest code of a family is kept for as long as it can be, or it would drift into a special case that
        // the script merely happens to hold.
        if code.part_of.is_empty() {
            stripped =
                self.strip(stripped, &|last, next| is_related(code, last, next) && next.name == last.name);
        }
        Some(self.strip(stripped, &|last, next| is_related(code, last, next)).1)
    }

    /// Drops clutter for as long as a violation is left that `follows_on` from the last.
    fn strip(
        &mut self,
        (mut case, mut violation): (AnyCase, Violation),
        follows_on: &dyn Fn(&Violation, &Violation) -> bool,
    ) -> (AnyCase, Violation) {
        let (judge, mut asker) = (self.judge, self.asker(1));
        loop {
            let edited = case.edits(&judge.setup).into_iter().filter_map(|edit| edit(&case));
            let failing =
                edited.filter(|it| it.clutter() < case.clutter() && judge.admits(it)).find_map(|it| {
                    let violations = judge.assess(&it, &asker.ask_one(&it).ok()?).violations;
                    Some((it, violations.into_iter().find(|next| follows_on(&violation, next))?))
                });
            match failing {
                Some(next) => (case, violation) = next,
                None => return (case, violation),
            }
        }
    }
}
