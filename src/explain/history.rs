//! Makes sure that a finding's case fails when it is replayed, and saves what must come before it if it does not.

use super::Inquiry;
use super::describe::describe;
use super::replay::wrong_at_times;
use super::witness::Smallest;
use crate::model::Case;
use crate::model::failure::code;
use crate::report::Finding;
use crate::runner::plan::Plan;
use crate::runner::saved::{History, Saved};
use crate::runner::stability::others;
use crate::runner::tally::{Place, Witness};
use crate::shrink::script::chunks;
use crate::suite::AnyCase;
use crate::text::count;

/// No more weight than this is searched for the cases that matter, and no more than this is saved.
const MOST_SEARCHED: u64 = 200_000;
const MOST_SAVED: u64 = 200;
/// Each try may restart an adapter.
const MOST_TRIES: usize = 48;
/// How often a case is asked in a row, to see whether its answer wavers.
const REPEATS: usize = 4000;

impl Inquiry<'_> {
    /// `witnesses` are the code's cases as the run met them, since shrinking may have left what they depend on.
    pub(super) fn make_replayable(&mut self, smallest: &mut Smallest, witnesses: &[Witness]) {
        let Smallest { witness, finding, is_steady } = smallest;
        // An inconsistency is shown by two cases, and a hang costs too much to be tried again.
        let is_exempt = finding.contrast.is_some() || finding.code == code::TIMEOUT.name;
        let is_sure = *is_steady && !self.subject.restart();
        if is_exempt || is_sure || (*is_steady && self.fails_after(&[], &witness.case)) {
            return;
        }
        let first = witnesses.iter().filter(|it| it.place != Place::Extra).min_by_key(|it| it.place);
        let (shown, history) = match first.and_then(|first| Some((first, self.cases_before(first)?))) {
            Some((first, before)) => (first, History::After(before)),
            None => (&*witness, self.history_by_trying(&witness.case)),
        };
        let need = match &history {
            History::After(before) if before.is_empty() => {
                "it fails only at times, so a replay tries often".into()
            }
            History::After(before) => {
                let before = count(before.len() as u64, "case");
                format!(
                    "it passes when it is asked alone, and is saved with the {before} that came before it"
                )
            }
            _ => "it passes when it is asked alone, so it cannot be replayed".into(),
        };
        *finding = Finding {
            saved: Saved::line(self.judge, self.run.contract, &shown.violation, &shown.case, None, &history),
            code: finding.code.clone(),
            why: finding.why.clone(),
            cause: code::UNSTABLE.cause.into(),
            history: Some(need),
            unshrunk: finding.unshrunk.take().or_else(|| Some("it depends on what came before it".into())),
            ..describe(self.judge, self.run.contract, shown, None)
        };
        (*witness, *is_steady) = (shown.clone(), false);
    }

    /// Where the subject cannot be restarted, other cases may push out what it remembers.
    fn forget(&mut self) {
        if !self.subject.restart() {
            let others = others(self.judge);
            let _ = self.asker(1).ask_until_costly(&others);
        }
    }

    fn fails_after(&mut self, before: &[AnyCase], case: &AnyCase) -> bool {
        self.forget();
        let (judge, mut asker) = (self.judge, self.asker(1));
        // A failure that ends the adapter on the way ends the replay too.
        let _ = asker.ask_until_costly(before);
        asker.spent > 0 || asker.ask_one(case).is_ok_and(|reply| !judge.passes(case, &reply))
    }

    fn history_by_trying(&mut self, case: &AnyCase) -> History<AnyCase> {
        self.forget();
        let Ok(Some((_, mut before))) = wrong_at_times(self.judge, case, &mut self.asker(1)) else {
            return History::Lost;
        };
        // The nearest cases are the likeliest cause.
        before.retain(|it| it != case);
        before.drain(..before.len().saturating_sub(MOST_SAVED as usize));
        if let Some(before) = self.fewest(before, case) {
            return History::After(before);
        }
        // Only code that wavers by itself is sure to do so in a replay. A cache needs the right state.
        let (judge, replies) = (self.judge, self.asker(1).ask_until_costly(&vec![case.clone(); REPEATS]));
        let passes: Vec<bool> = replies.unwrap_or_default().iter().map(|it| judge.passes(case, it)).collect();
        if passes.contains(&true) && passes.contains(&false) {
            History::After(Vec::new())
        } else {
            History::Lost
        }
    }

    /// A few of the cases that were asked before the witness, after which it fails every time.
    fn cases_before(&mut self, Witness { place, case, .. }: &Witness) -> Option<Vec<AnyCase>> {
        let plan = Plan::new(&self.judge.setup, self.run.options.seed);
        let number = if let Place::Numbered(number, _) = place { *number } else { 0 };
        let probes = self.gathered.probes.iter().rev().map(|(probe, _)| probe.clone());
        let mut room = MOST_SEARCHED;
        let fits = |it: &AnyCase| room.checked_sub(it.weight()).map(|left| room = left).is_some();
        let earlier = (0..number).rev().filter_map(|index| plan.case(index)).chain(probes);
        let mut before: Vec<AnyCase> = earlier.filter(|it| it != case).take_while(fits).collect();
        before.reverse();
        self.fewest(before, case)
    }

    /// As few of these as make the case fail every time.
    fn fewest(&mut self, mut before: Vec<AnyCase>, case: &AnyCase) -> Option<Vec<AnyCase>> {
        if before.is_empty() || !self.fails_after(&before, case) {
            return None;
        }
        let mut tries = 0;
        while tries < MOST_TRIES && before.len() > 1 {
            let fewer = chunks(before.len()).take(MOST_TRIES - tries).find_map(|dropped| {
                tries += 1;
                let fewer = [&before[..dropped.start], &before[dropped.end..]].concat();
                self.fails_after(&fewer, case).then_some(fewer)
            });
            let Some(fewer) = fewer else { break };
            before = fewer;
        }
        let is_short = before.iter().map(Case::weight).sum::<u64>() <= MOST_SAVED;
        // Chance, or a count of calls, may have made it fail so far.
        let is_cause = is_short && (0..8).all(|_| self.fails_after(&before, case));
        is_cause.then_some(before)
    }
}
