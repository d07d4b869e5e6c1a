//! Judges a step's `stay` events, against the contacts that the world's own enters have begun.

use super::ledger::{Key, Ledger, key_of};
use super::naming::code;
use crate::contract::Stay;
use crate::model::Fault;
use crate::oracle::script::Event;
use crate::script::history::{History, Sample};
use crate::setup::Setup;

/// The ledger must have judged the step's `events`.
pub(crate) fn judge(
    setup: &Setup,
    history: &History,
    ledger: &Ledger,
    events: &[Event],
    stays: &[Key],
) -> Vec<Fault> {
    let mut stays: Vec<Key> = stays.iter().map(|&ids| key_of(setup, ids)).collect();
    let mut changes: Vec<(Key, bool)> =
        events.iter().map(|it| (key_of(setup, it.ids()), it.is_enter())).collect();
    stays.sort_unstable();
    changes.sort_unstable();
    let changes_of = |key: Key| {
        let start = changes.partition_point(|(own, _)| *own < key);
        &changes[start..start + changes[start..].partition_point(|(own, _)| *own == key)]
    };
    // With latency, a stay may or may not be as late as its enter.
    let only_begins = |key: Key| setup.terms.latency == 0 && changes_of(key) == [(key, true)];
    let samples = |(me, other): Key| {
        let lives =
            history.lives(me).iter().flat_map(move |me| history.lives(other).iter().map(move |it| (me, it)));
        lives.flat_map(|(me, other)| history.samples(setup, me, other))
    };
    let step = history.step_count as usize - 1;
    let fault = |code, (a, b): Key| Fault { code, place: Some((step, a, b)) };

    let mut faults = Vec::new();
    for same in stays.chunk_by(|a, b| a == b) {
        let key = same[0];
        // A contact that begins and ends within the step may have had its stay in between.
        let began = changes_of(key).iter().any(|&(_, enter)| enter);
        let may_last = key.0 != key.1 && (began || samples(key).any(|it| it.current && it.contact.yes));
        if !may_last || (only_begins(key) && setup.terms.stay == Stay::AfterEnter) {
            faults.push(fault(code::FALSE_STAY, key));
        } else if same.len() > history.lives(key.0).len() * history.lives(key.1).len() {
            faults.push(fault(code::STAY_REPEATED, key));
        }
    }
    for key in ledger.open().filter(|key| stays.binary_search(key).is_err()) {
        let is_due = changes_of(key).is_empty() || (only_begins(key) && setup.terms.stay == Stay::WithEnter);
        if is_due && samples(key).all(|it: Sample| !(it.current && it.contact.no)) {
            faults.push(fault(code::STAY_MISSED, key));
        }
    }
    faults
}
