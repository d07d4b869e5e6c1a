//! Judges a stream of events step by step, pair by pair. Its memory follows the contacts that are open.

use super::channel::{Channel, LATE, Pairing};
use super::naming::{self, class, code};
use crate::contract::{Crossing, Events, Layers, Order, Parting};
use crate::oracle::script::{Event, Id};
use crate::suite::script::crossing::{Passage, passage};
use crate::suite::script::roster::IdMap;
use crate::suite::script::stage::{MOST_REMEMBERED, Presence, Stage, Track, sample};
use crate::suite::shared::verdict::class_if;
use crate::suite::{Code, Fault, Setup};

/// Who is told, and of whom. Where a pair gets one event, the lower id is first.
type Key = (Id, Id);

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
    /// Sorted by key.
    channels: Vec<(Key, Channel)>,
    /// The pairs that have had an exit, with the lives that they had then.
    parted: IdMap<Key, (u64, u64)>,
    /// A script has its classes counted, and an event there is late only if nothing has happened since.
    is_script: bool,
    /// The last step that had operations.
    last_busy: u64,
    pub classes: u64,
    /// The pairs that passed through each other in the last step, and whether that was reported.
    pub passages: Vec<(Key, bool)>,
}

pub(crate) fn each_side(setup: &Setup) -> bool {
    setup.terms.events == Events::EachSide || setup.terms.layers == Layers::OneWay
}

/// Lets the bodies that remove themselves react to a step's events.
pub(crate) fn react(setup: &Setup, stage: &mut Stage, events: &[Event]) {
    for (me, other) in events.iter().filter(|event| event.is_enter()).map(|event| event.ids()) {
        stage.tell(me);
        if !each_side(setup) {
            stage.tell(other);
        }
    }
}

/// One channel's turn in one step.
struct Turn<'a> {
    setup: &'a Setup,
    stage: &'a Stage,
    key: Key,
    /// For each of its events, whether it is an enter.
    events: &'a [(Key, bool)],
}

impl Ledger {
    pub fn for_script() -> Self {
        Self { is_script: true, ..Self::default() }
    }

    /// Judges the events of the stage's last step. `near` is what the stage gives for it.
    pub fn judge(&mut self, setup: &Setup, stage: &Stage, near: &[Key], events: &[Event]) -> Vec<Lapse> {
        let key = |(a, b): Key| if each_side(setup) { (a, b) } else { (a.min(b), a.max(b)) };
        let mut heard: Vec<(Key, bool)> =
            events.iter().map(|event| (key(event.ids()), event.is_enter())).collect();
        heard.sort_by_key(|&(key, _)| key);
        let mut keys: Vec<Key> = self.channels.iter().map(|(key, _)| *key).collect();
        keys.extend(near.iter().chain(heard.iter().map(|(key, _)| key)));
        keys.extend(near.iter().filter(|_| each_side(setup)).map(|&(a, b)| (b, a)));
        // This sort merges runs that are in order already.
        keys.sort();
        keys.dedup();
        if !stage.quiet {
            self.last_busy = stage.step_count;
        }
        if self.is_script && !stage.quiet {
            self.classes |= class_if(stage.living().nth(31).is_some(), class::CROWD);
        }
        self.passages.clear();

        let mut lapses = Vec::new();
        let mut old =
            std::mem::replace(&mut self.channels, Vec::with_capacity(keys.len())).into_iter().peekable();
        let mut unread = &heard[..];
        for key in keys {
            let mut channel =
                old.next_if(|(own, _)| *own == key).map_or(Channel::new(), |(_, channel)| channel);
            let events;
            (events, unread) = unread.split_at(unread.iter().take_while(|(own, _)| *own == key).count());
            if channel.is_idle(stage.step_count) {
                channel = Channel::new();
            }
            self.take_turn(&Turn { setup, stage, key, events }, &mut channel, &mut lapses);
            if !channel.is_idle(stage.step_count) {
                self.channels.push((key, channel));
            }
        }
        lapses.extend(out_of_order(setup, stage, events, &heard).map(|fault| Lapse {
            fault,
            replaces: None,
            was_open: false,
        }));
        lapses
    }

    fn take_turn(&mut self, turn: &Turn<'_>, channel: &mut Channel, lapses: &mut Vec<Lapse>) {
        let &Turn { setup, stage, key, events } = turn;
        let (mine, theirs) = (stage.lives(key.0), stage.lives(key.1));
        if let (Some(me), Some(other)) = (mine.last(), theirs.last())
            && key.0 != key.1
            && me.now().since.max(other.now().since) >= stage.start()
        {
            self.note_change(turn, channel, me, other);
        }
        if let ([me], [other], [], None) = (mine, theirs, events, channel.passage_due)
            && is_steady(setup, channel, me, other)
        {
            return;
        }

        let was_open = channel.is_open();
        let pairings = if key.0 == key.1 { Vec::new() } else { Pairing::all(setup, stage, key) };
        let step = stage.step_count - 1;
        let mut blame = |channel: &mut Channel, code: &'static Code| {
            let fault = Fault { code, place: Some((step as usize, key.0, key.1)) };
            let is_news = channel.troubled.replace(stage.step_count).is_none();
            lapses.extend(is_news.then_some(Lapse { fault, replaces: None, was_open }));
            is_news.then_some(fault)
        };
        let (mut late, mut confused) = (None, false);
        for &(_, enter) in events {
            (channel.passage_due, channel.phantom) = (channel.passage_due.filter(|_| !enter), false);
            if let Some((_, fault)) =
                channel.owed.take().filter(|&(kind, fault)| kind == enter && self.may_be_late(fault, step))
            {
                late = Some(fault);
            } else if !channel.hear(&pairings, enter) {
                blame(channel, naming::unexpected(key, enter, channel.is_open(), pairings.last()));
                (confused, channel.phantom) = (true, enter);
            } else if let (false, [pairing]) = (enter, &pairings[..]) {
                self.note_parting(key, pairing.lives());
            }
        }
        if let Some((pairing, enter)) = channel.settle(&pairings, stage.horizon()) {
            let code =
                naming::missing(stage, pairing, enter, self.parted.get(&key) == Some(&pairing.lives()));
            channel.owed = blame(channel, code).map(|fault| (enter, fault)).or(channel.owed);
            (confused, channel.phantom) = (true, !enter);
        }
        if channel.passage_due.take_if(|due| *due <= step).is_some()
            && pairings.last().is_some_and(|it| it.tracks.into_iter().all(only_moved))
        {
            blame(channel, code::TUNNELLING);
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
        let &Turn { setup, stage, key, events } = turn;
        if let Some(passage) = setup.may_cross().then(|| passage(setup, stage, me, other)).flatten() {
            self.passages.push((key, events.iter().any(|&(_, enter)| enter)));
            // A contact no longer than the latency may go unreported, but not a shot.
            if passage == Passage::Shot
                || (setup.terms.crossing == Crossing::Reported && setup.terms.latency == 0)
            {
                channel.passage_due =
                    channel.passage_due.or(Some(stage.step_count - 1 + setup.terms.latency));
                self.classes |= class::TUNNELLING;
            }
        }
        if self.is_script {
            let lives = (me.born, other.born);
            let classes = naming::classes(setup, stage, me, other, self.parted.get(&key) == Some(&lives));
            if classes & class::PARTING != 0 {
                self.note_parting(key, lives);
            }
            self.classes |= classes;
        }
    }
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
fn out_of_order(setup: &Setup, stage: &Stage, events: &[Event], heard: &[(Key, bool)]) -> Option<Fault> {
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
    let reacts = |id: Id| stage.lives(id).last().is_some_and(|track| track.removes_itself);
    let is_bound = |event: &&Event| {
        let (a, b) = event.ids();
        count((a, b)).max(count((b, a))) == 1 && !reacts(a) && !reacts(b)
    };
    let mut bound = events.iter().filter(is_bound);
    let (a, b) = bound.find(|event| event.is_enter() != enters_first)?.ids();
    let stray = bound.find(|event| event.is_enter() == enters_first && event.ids() != (b, a))?.ids();
    Some(Fault { code: code::ORDER, place: Some((stage.step_count as usize - 1, stray.0, stray.1)) })
        .filter(|_| stray != (a, b))
}
