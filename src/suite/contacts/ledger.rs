//! Judges a stream of events step by step, pair by pair. Its memory follows the contacts that are open.

use std::collections::{BTreeMap, BTreeSet};

use super::channel::{Channel, LATE, Pairing};
use super::naming::{self, class, code};
use crate::contract::{Crossing, Events, Layers, Order, Parting};
use crate::model::verdict::class_if;
use crate::model::{Code, Fault};
use crate::oracle::script::{Event, Id};
use crate::script::crossing::{Passage, passage};
use crate::script::history::{History, MOST_REMEMBERED, Presence, Track, sample};
use crate::script::id_table::IdMap;
use crate::setup::Setup;

/// Who is told, and of whom. Where a pair gets one event, the lower id is first.
pub(super) type Key = (Id, Id);

/// A fault, as it comes to light.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lapse {
    pub fault: Fault,
    /// An earlier fault that this one explains better.
    pub replaces: Option<Fault>,
    /// Whether the world held the pair to be in contact before this step.
    pub was_open: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// The channels that take a turn in the next step, sorted by key.
    channels: Vec<(Key, Channel)>,
    /// The others, which need none until one of their bodies changes or has an event.
    resting: BTreeMap<Key, Channel>,
    /// The keys of those, with their ids swapped.
    resting_by_other: BTreeSet<Key>,
    /// The pairs that have had an exit, with the lives that they had then.
    parted: IdMap<Key, (u64, u64)>,
    /// A script has its classes counted, and an event there is late only if nothing has happened since.
    is_script: bool,
    /// The last step that had operations.
    last_busy: u64,
    /// After this many lapses in a step, the rest of it is not judged, and the ledger is of no more use.
    pub give_up_at: Option<u64>,
    pub classes: u64,
    /// The pairs that passed through each other in the last step, and whether that was reported.
    pub passages: Vec<(Key, bool)>,
}

pub(crate) fn each_side(setup: &Setup) -> bool {
    setup.terms.events == Events::EachSide || setup.terms.layers == Layers::OneWay
}

pub(super) fn key_of(setup: &Setup, (a, b): Key) -> Key {
    if each_side(setup) { (a, b) } else { (a.min(b), a.max(b)) }
}

/// Lets the bodies that remove themselves react to a step's events.
pub(crate) fn react(setup: &Setup, history: &mut History, events: &[Event]) {
    for (me, other) in events.iter().filter(|event| event.is_enter()).map(|event| event.ids()) {
        history.tell(me);
        if !each_side(setup) {
            history.tell(other);
        }
    }
}

/// One channel's turn in one step.
struct Turn<'a> {
    setup: &'a Setup,
    history: &'a History,
    key: Key,
    /// For each of its events, whether it is an enter.
    events: &'a [(Key, bool)],
}

impl Ledger {
    pub fn for_script() -> Self {
        Self { is_script: true, ..Self::default() }
    }

    /// How many pairs it remembers.
    pub fn len(&self) -> usize {
        self.channels.len() + self.resting.len()
    }

    /// The pairs that the world rightly holds to be in contact.
    pub fn open(&self) -> impl Iterator<Item = Key> {
        let all = self.channels.iter().map(|(key, channel)| (key, channel)).chain(&self.resting);
        all.filter(|(_, channel)| channel.is_open() && channel.troubled.is_none()).map(|(key, _)| *key)
    }

    /// Gives a turn to the resting channels that have an event, or a body that changed.
    fn wake(&mut self, history: &History, heard: &[(Key, bool)]) {
        let mut keys: Vec<Key> = heard.iter().map(|(key, _)| *key).collect();
        for &id in history.recent() {
            let own = (id, Id(0))..=(id, Id(u64::MAX));
            keys.extend(self.resting.range(own.clone()).map(|(key, _)| *key));
            keys.extend(self.resting_by_other.range(own).map(|&(other, me)| (me, other)));
        }
        for key in keys {
            self.resting_by_other.remove(&(key.1, key.0));
            self.channels.extend(self.resting.remove_entry(&key));
        }
        self.channels.sort_by_key(|(key, _)| *key);
    }

    /// Judges the events of the history's last step. `near` must have each pair that may be in contact, or have
    /// passed through each other, and of which a body changed in the remembered steps.
    pub fn judge(&mut self, setup: &Setup, history: &History, near: &[Key], events: &[Event]) -> Vec<Lapse> {
        let mut heard: Vec<(Key, bool)> =
            events.iter().map(|event| (key_of(setup, event.ids()), event.is_enter())).collect();
        heard.sort_by_key(|&(key, _)| key);
        if !self.resting.is_empty() {
            self.wake(history, &heard);
        }
        let mut keys: Vec<Key> = self.channels.iter().map(|(key, _)| *key).collect();
        keys.extend(near.iter().chain(heard.iter().map(|(key, _)| key)));
        keys.extend(near.iter().filter(|_| each_side(setup)).map(|&(a, b)| (b, a)));
        // This sort merges runs that are in order already.
        keys.sort();
        keys.dedup();
        if !history.quiet {
            self.last_busy = history.step_count;
        }
        if self.is_script && !history.quiet {
            self.classes |= class_if(history.living().nth(31).is_some(), class::CROWD);
        }
        self.passages.clear();

        let mut lapses = Vec::new();
        let mut old =
            std::mem::replace(&mut self.channels, Vec::with_capacity(keys.len())).into_iter().peekable();
        let mut unread = &heard[..];
        for key in keys {
            if self.give_up_at.is_some_and(|most| lapses.len() as u64 >= most) {
                break;
            }
            let mut channel =
                old.next_if(|(own, _)| *own == key).map_or(Channel::new(), |(_, channel)| channel);
            let events;
            (events, unread) = unread.split_at(unread.iter().take_while(|(own, _)| *own == key).count());
            if channel.is_idle(history.step_count) {
                channel = Channel::new();
            } else if !self.is_script {
                channel.recover(history.step_count);
            }
            self.take_turn(&Turn { setup, history, key, events }, &mut channel, &mut lapses);
            let is_still = |id| matches!(history.lives(id), [it] if it.now().since < history.horizon());
            if !self.is_script
                && events.is_empty()
                && channel.may_rest()
                && is_still(key.0)
                && is_still(key.1)
            {
                self.resting.insert(key, channel);
                self.resting_by_other.insert((key.1, key.0));
            } else if !channel.is_idle(history.step_count) {
                self.channels.push((key, channel));
            }
        }
        lapses.extend(out_of_order(setup, history, events, &heard).map(|fault| Lapse {
            fault,
            replaces: None,
            was_open: false,
        }));
        lapses
    }

    fn take_turn(&mut self, turn: &Turn<'_>, channel: &mut Channel, lapses: &mut Vec<Lapse>) {
        let &Turn { setup, history, key, events } = turn;
        let (mine, theirs) = (history.lives(key.0), history.lives(key.1));
        if let (Some(me), Some(other)) = (mine.last(), theirs.last())
            && key.0 != key.1
            && me.now().since.max(other.now().since) >= history.start()
        {
            self.note_change(turn, channel, me, other);
        }
        if let ([me], [other], [], None) = (mine, theirs, events, channel.passage_due)
            && is_steady(setup, channel, me, other)
        {
            return;
        }

        let was_open = channel.is_open();
        let pairings = if key.0 == key.1 { Vec::new() } else { Pairing::all(setup, history, key) };
        let step = history.step_count - 1;
        let is_script = self.is_script;
        // `enter` is the kind of event that is at fault, and whether it was sent or is missing.
        let mut blame = |channel: &mut Channel, code: &'static Code, enter: Option<(bool, bool)>| {
            let fault = Fault { code, place: Some((step as usize, key.0, key.1)) };
            let is_first = channel.troubled.replace(history.step_count).is_none();
            // A recording cannot be run again, so there an accepted fault must hide only what follows from it.
            let is_own =
                enter.is_none_or(|(enter, is_sent)| !follows_from_earlier(channel, code, enter, is_sent));
            let is_other = is_own && channel.last_code.replace(code) != Some(code);
            let is_news = is_first || (is_other && !is_script);
            lapses.extend(is_news.then_some(Lapse { fault, replaces: None, was_open }));
            is_news.then_some(fault)
        };
        let (mut late, mut confused) = (None, false);
        for &(_, enter) in events {
            (channel.passage_due, channel.phantom) = (channel.passage_due.filter(|_| !enter), false);
            if let Some((_, fault)) = channel
                .owed
                .take()
                .map(|owed| *owed)
                .filter(|&(kind, fault)| kind == enter && self.may_be_late(fault, step))
            {
                (late, channel.world_is_open) = (Some(fault), None);
            } else if !channel.hear(&pairings, enter) {
                blame(
                    channel,
                    naming::unexpected(key, enter, channel.is_open(), pairings.last()),
                    Some((enter, true)),
                );
                (confused, channel.phantom) = (true, enter);
            } else {
                channel.world_is_open = None;
                if let (false, [pairing]) = (enter, &pairings[..]) {
                    self.note_parting(key, pairing.lives());
                }
            }
        }
        if let Some((pairing, enter)) = channel.settle(&pairings, history.horizon()) {
            let code =
                naming::missing(history, pairing, enter, self.parted.get(&key) == Some(&pairing.lives()));
            channel.owed = blame(channel, code, Some((enter, false)))
                .map(|fault| Box::new((enter, fault)))
                .or(channel.owed.take());
            (confused, channel.phantom) = (true, !enter);
        }
        if channel.passage_due.take_if(|due| *due <= step).is_some()
            && pairings.last().is_some_and(|it| it.tracks.into_iter().all(only_moved))
        {
            blame(channel, code::TUNNELLING, None);
        }
        channel.phantom &= !pairings.is_empty();
        if confused {
            channel.resume(&pairings);
        }
        lapses.extend(late.map(|missed| Lapse {
            fault: Fault { code: code::LATE, ..missed },
            replaces: Some(missed),
            was_open,
        }));
    }

    fn may_be_late(&self, missed: Fault, step: u64) -> bool {
        let due = missed.place.map_or(0, |(step, ..)| step as u64);
        step <= due + LATE && (!self.is_script || self.last_busy <= due + 1)
    }

    fn note_parting(&mut self, key: Key, lives: (u64, u64)) {
        if self.parted.len() == MOST_REMEMBERED {
            self.parted.clear();
        }
        self.parted.insert(key, lives);
    }

    /// One of the two changed in this step: it may have passed through the other, or be of some class.
    fn note_change(&mut self, turn: &Turn<'_>, channel: &mut Channel, me: &Track, other: &Track) {
        let &Turn { setup, history, key, events } = turn;
        if let Some(passage) = setup.may_cross().then(|| passage(setup, history, me, other)).flatten() {
            self.passages.push((key, events.iter().any(|&(_, enter)| enter)));
            // A contact no longer than the latency may go unreported, but not a shot.
            if passage == Passage::Shot
                || (setup.terms.crossing == Crossing::Reported && setup.terms.latency == 0)
            {
                channel.passage_due =
                    channel.passage_due.or(Some(history.step_count - 1 + setup.terms.latency));
                self.classes |= class::TUNNELLING;
            }
        }
        if self.is_script {
            let lives = (me.born, other.born);
            let classes = naming::classes(setup, history, me, other, self.parted.get(&key) == Some(&lives));
            if classes & class::PARTING != 0 {
                self.note_parting(key, lives);
            }
            self.classes |= classes;
        }
    }
}

/// Whether a wrong or missing event is just what the world must do, given an earlier fault. Notes what it holds now.
fn follows_from_earlier(channel: &mut Channel, code: &Code, enter: bool, is_sent: bool) -> bool {
    // An event that only repeats what holds already leads nobody astray.
    let is_redundant = [code::REPEATED, code::UNMATCHED, code::SELF].contains(&code);
    let follows = match channel.world_is_open {
        Some(open) if is_sent => is_redundant && enter != open,
        Some(open) => enter == open,
        None => false,
    };
    if follows || !is_redundant {
        channel.world_is_open = (!follows).then_some(enter == is_sent);
    }
    follows
}

/// Whether a pair without events is right as it stands, and has no other reading.
fn is_steady(setup: &Setup, channel: &Channel, me: &Track, other: &Track) -> bool {
    let terms = &setup.terms;
    let Some(open) = channel.plainly_open((me.born, other.born)) else { return false };
    let now = sample(setup, Some(me.now()), Some(other.now()));
    let may_end_silently =
        !terms.exits || terms.on_remove == Parting::Silent || terms.on_disable == Parting::Silent;
    let may_have_ended = may_end_silently && (now.silent || me.states.len() + other.states.len() > 2);
    // A closed pair that is still listed has a history to forget.
    now.contact.allows(open) && if open { !may_have_ended } else { channel.is_idle(u64::MAX) }
}

fn only_moved(track: &Track) -> bool {
    track.states.iter().all(|state| state.presence == Presence::Active && state.filter == track.now().filter)
}

/// The first event that breaks the order. Pairs with several events, or a body that removes itself, cannot keep it.
fn out_of_order(setup: &Setup, history: &History, events: &[Event], heard: &[(Key, bool)]) -> Option<Fault> {
    let enters_first = setup.terms.order == Order::EntersFirst;
    if setup.terms.order == Order::Any || events.is_sorted_by_key(|event| event.is_enter() != enters_first) {
        return None;
    }
    let count = |key: Key| {
        heard[heard.partition_point(|(own, _)| *own < key)..]
            .iter()
            .take_while(|(own, _)| *own == key)
            .count()
    };
    let reacts = |id: Id| history.lives(id).last().is_some_and(|track| track.removes_itself);
    let is_bound = |event: &&Event| {
        let (a, b) = event.ids();
        count((a, b)).max(count((b, a))) == 1 && !reacts(a) && !reacts(b)
    };
    let mut bound = events.iter().filter(is_bound);
    let (a, b) = bound.find(|event| event.is_enter() != enters_first)?.ids();
    let stray = bound.find(|event| event.is_enter() == enters_first && event.ids() != (b, a))?.ids();
    Some(Fault { code: code::ORDER, place: Some((history.step_count as usize - 1, stray.0, stray.1)) })
        .filter(|_| stray != (a, b))
}
