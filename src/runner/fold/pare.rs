//! Pares a failing script down, to see whether the setting that named its fault had any part in it.

use super::Folder;
use crate::runner::subject::{Asker, Subject};
use crate::runner::tally::{Evidence, Witness};
use crate::runner::tribunal::Charge;
use crate::suite::{Case, Code, Fault, Suite};

/// How many of a code's simplest cases must all come down to another code.
const SAMPLE: usize = 3;
/// Heavier scripts take too long to pare down, and have no say.
const MOST_WEIGHT: u64 = 200;

/// The widest code that this one is a special case of, or its own.
fn family(code: &Code) -> &'static str {
    code.part_of.first().copied().unwrap_or(code.name)
}

/// Whether `next` may be a fault of the `original` code under another name, one edit after `last`. A code can stand for
/// further families, as a lost event can be an enter or an exit. Those count only on the same bodies, or a second fault
/// would hide the first.
fn is_kin(original: &Code, last: &Fault, next: &Fault) -> bool {
    family(next.code) == family(original)
        || (original.part_of.contains(&family(next.code)) && next.bodies() == last.bodies())
}

impl<'a, S: Suite> Folder<'a, S> {
    /// A related code that this one's cases come down to. The setting that named them was then incidental.
    pub(super) fn sibling(&self, name: &str, subject: &mut dyn Subject<S>) -> Option<&'a str> {
        let mut cause = None;
        for witness in self.tally.evidence[name].witnesses.iter().take(SAMPLE) {
            let Some(core) = self.core(witness, subject) else { continue };
            if core.name == name {
                return None;
            }
            cause = cause.or(self.stand_in(core.fault.code, name));
        }
        cause.filter(|cause| !self.is_known(cause))
    }

    /// The core's own code if the run has found it, or else the commonest of its family, if that outnumbers `name`.
    fn stand_in(&self, core: &Code, name: &str) -> Option<&'a str> {
        let found = &self.tally.evidence;
        let is_commoner_kin = |(_, its): &(&String, &Evidence<S>)| {
            let Charge { breaks, fault, .. } = &its.witnesses[0].charge;
            breaks.is_none() && family(fault.code) == family(core) && its.counts.all > found[name].counts.all
        };
        let commonest = || found.iter().filter(is_commoner_kin).max_by_key(|(_, its)| its.counts.all);
        found.get_key_value(core.name).or_else(commonest).map(|(other, _)| other.as_str())
    }

    /// The charge that is left when all steps and operations are dropped that some related fault can do without.
    fn core(&self, witness: &Witness<S>, subject: &mut dyn Subject<S>) -> Option<Charge> {
        let Fault { code, place } = witness.charge.fault;
        if witness.reply.is_err() || place.is_none() || witness.case.weight() > MOST_WEIGHT {
            return None;
        }
        let is_related =
            |last: &Charge, next: &Charge| next.breaks.is_none() && is_kin(code, &last.fault, &next.fault);
        let (mut pared, mut asker) = ((witness.case.clone(), witness.charge.clone()), Asker::new(subject, 1));
        // The widest code of a family is kept for as long as it can be, or it would drift into a special case that
        // the script merely happens to hold.
        if code.part_of.is_empty() {
            pared =
                self.pare(pared, &mut asker, |last, next| is_related(last, next) && next.name == last.name);
        }
        Some(self.pare(pared, &mut asker, is_related).1)
    }

    /// Drops clutter for as long as a charge is left that `follows_on` from the last.
    fn pare(
        &self,
        (mut case, mut charge): (S::Case, Charge),
        asker: &mut Asker<'_, S>,
        follows_on: impl Fn(&Charge, &Charge) -> bool,
    ) -> (S::Case, Charge) {
        let setup = &self.tribunal.setup;
        loop {
            let mut plainer = case
                .edits(setup)
                .into_iter()
                .filter_map(|edit| edit(&case))
                .filter(|it| it.clutter() < case.clutter() && S::admits(setup, it));
            let failing = plainer.find_map(|it| {
                let charges = self.tribunal.rule(&it, &asker.ask_one(&it).ok()?).charges;
                Some((it, charges.into_iter().find(|next| follows_on(&charge, next))?))
            });
            match failing {
                Some(next) => (case, charge) = next,
                None => return (case, charge),
            }
        }
    }
}
