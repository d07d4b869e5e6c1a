//! The events that name one pair of ids, and every way in which they could be right.
//!
//! Reused ids, margins, latency and silent endings can each leave it open what an event meant. So the channel
//! keeps all readings that fit so far. Only when none is left is there a fault.

use crate::model::{Code, Fault};
use crate::oracle::script::Id;
use crate::script::history::{History, Sample, Track};
use crate::setup::Setup;

/// An event that comes up to this many steps after it was missed is called late.
pub(crate) const LATE: u64 = 8;
/// Readings beyond this many are dropped. It takes dozens of lives of one id within the latency to get there.
const MOST_READINGS: usize = 4096;

/// What the world believes of one life of each id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Belief {
    /// When the two bodies were born.
    lives: (u64, u64),
    open: bool,
    /// The earliest tick that explains its last event. Later events cannot go back before it.
    since: u64,
}

/// One way to read the events so far. Pairs that it does not list have never been open.
type Reading = Vec<Belief>;

/// One life of each id, and what was true of the two.
pub(super) struct Pairing<'a> {
    pub tracks: [&'a Track; 2],
    pub samples: Vec<Sample>,
}

impl<'a> Pairing<'a> {
    /// Every life of one id with every life of the other, the newest last.
    pub fn all(setup: &Setup, history: &'a History, (me, other): (Id, Id)) -> Vec<Self> {
        let both = history
            .lives(me)
            .iter()
            .flat_map(|mine| history.lives(other).iter().map(move |theirs| [mine, theirs]));
        both.map(|tracks| Self { tracks, samples: history.samples(setup, tracks[0], tracks[1]) }).collect()
    }

    pub fn lives(&self) -> (u64, u64) {
        (self.tracks[0].born, self.tracks[1].born)
    }

    pub fn now(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    fn belief(&self, reading: &Reading) -> Belief {
        let lives = self.lives();
        reading.iter().find(|belief| belief.lives == lives).copied().unwrap_or(Belief {
            lives,
            open: false,
            since: 0,
        })
    }

    /// The reading in which this pair opened or closed at the first sample that `allows` it.
    fn turned(&self, reading: &Reading, open: bool, allows: impl Fn(&Sample) -> bool) -> Option<Reading> {
        let old = self.belief(reading);
        let sample = self
            .samples
            .iter()
            .find(|sample| old.open != open && sample.tick >= old.since && allows(sample))?;
        let mut turned: Reading =
            reading.iter().copied().filter(|belief| belief.lives != old.lives).collect();
        turned.push(Belief { open, since: sample.tick, ..old });
        turned.sort_unstable();
        Some(turned)
    }

    /// Whether the reading shows a state that is true, or was within the latency.
    fn is_current(&self, reading: &Reading) -> bool {
        let belief = self.belief(reading);
        self.samples
            .iter()
            .any(|sample| sample.current && sample.tick >= belief.since && sample.contact.allows(belief.open))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Channel {
    /// The one belief of the one reading. Nearly every channel has no more, and a level may have very many.
    plain: Option<Belief>,
    /// Otherwise, all the readings.
    readings: Box<[Reading]>,
    /// The step of its last fault. What follows from that fault is not reported again.
    pub troubled: Option<u64>,
    /// The code of that fault.
    pub last_code: Option<&'static Code>,
    /// Whether the world holds the pair to be in contact, where a fault has made that differ from the readings.
    pub world_is_open: Option<bool>,
    /// Whether the world wrongly holds the pair to be in contact. The trouble lasts until its next event.
    pub phantom: bool,
    /// A missing event that may yet come: whether it is an enter, and its fault.
    pub owed: Option<Box<(bool, Fault)>>,
    /// The step by which a move through the other body must have been reported.
    pub passage_due: Option<u64>,
}

impl Channel {
    pub fn new() -> Self {
        Self {
            plain: None,
            readings: Box::default(),
            troubled: None,
            last_code: None,
            world_is_open: None,
            phantom: false,
            owed: None,
            passage_due: None,
        }
    }

    /// Whether the pair is open, if there is one reading and it is about these lives alone.
    pub fn plainly_open(&self, lives: (u64, u64)) -> Option<bool> {
        match self.plain {
            None => self.readings.is_empty().then_some(false),
            Some(belief) => (belief.lives == lives).then_some(belief.open),
        }
    }

    pub fn is_open(&self) -> bool {
        self.plain.iter().chain(self.readings.iter().flatten()).any(|belief| belief.open)
    }

    /// Whether it has something to remember, but nothing to wait for.
    pub fn may_rest(&self) -> bool {
        self.passage_due.is_none() && (self.phantom || self.is_open())
    }

    /// Ends the trouble of a pair that has parted, once no late event can belong to it any more.
    pub fn recover(&mut self, step: u64) {
        if !self.is_open() && !self.phantom && self.troubled.take_if(|since| step > *since + LATE).is_some() {
            (self.last_code, self.world_is_open, self.owed) = (None, None, None);
        }
    }

    /// Whether nothing is lost by forgetting the channel.
    pub fn is_idle(&self, step: u64) -> bool {
        self.plain.is_none()
            && self.readings.is_empty()
            && !self.phantom
            && self.passage_due.is_none()
            && self.troubled.is_none_or(|since| step > since + LATE)
    }

    /// The readings, and those in which contacts have ended without an event.
    fn with_silent_endings(&self, pairings: &[Pairing<'_>]) -> Vec<Reading> {
        let mut readings =
            if self.readings.is_empty() { vec![Vec::from_iter(self.plain)] } else { self.readings.to_vec() };
        for pairing in pairings {
            let ended: Vec<Reading> = readings
                .iter()
                .filter_map(|reading| pairing.turned(reading, false, |sample| sample.silent))
                .collect();
            readings.extend(ended.into_iter().take(MOST_READINGS));
        }
        readings
    }

    fn keep(&mut self, mut readings: Vec<Reading>) {
        readings.sort_unstable();
        readings.dedup();
        readings.truncate(MOST_READINGS);
        (self.plain, self.readings) = match &readings[..] {
            [] => (None, Box::default()),
            [only] if only.len() <= 1 => (only.first().copied(), Box::default()),
            _ => (None, readings.into()),
        };
    }

    /// Takes an event, unless no reading explains it.
    pub fn hear(&mut self, pairings: &[Pairing<'_>], enter: bool) -> bool {
        let mut readings = Vec::new();
        for reading in self.with_silent_endings(pairings) {
            readings.extend(pairings.iter().filter_map(|pairing| {
                pairing.turned(&reading, enter, |sample| sample.contact.allows(enter))
            }));
        }
        let explained = !readings.is_empty();
        if explained {
            self.keep(readings);
        }
        explained
    }

    /// Ends a step. If an event is overdue, gives its pairing and whether it is an enter.
    pub fn settle<'a, 'b>(
        &mut self,
        pairings: &'b [Pairing<'a>],
        horizon: u64,
    ) -> Option<(&'b Pairing<'a>, bool)> {
        let mut readings = self.with_silent_endings(pairings);
        let overdue =
            |reading: &Reading| pairings.iter().filter(|pairing| !pairing.is_current(reading)).count();
        if let Some(best) =
            readings.iter().min_by_key(|reading| overdue(reading)).filter(|best| overdue(best) > 0)
        {
            let pairing = pairings.iter().rfind(|pairing| !pairing.is_current(best))?;
            return Some((pairing, !pairing.belief(best).open));
        }
        readings.retain(|reading| overdue(reading) == 0);
        for reading in &mut readings {
            reading.retain(|belief| {
                (belief.open || belief.since >= horizon)
                    && pairings.iter().any(|it| it.lives() == belief.lives)
            });
            reading.iter_mut().for_each(|belief| belief.since = belief.since.max(horizon));
        }
        self.keep(readings);
        None
    }

    /// After a fault, goes on from the truth.
    pub fn resume(&mut self, pairings: &[Pairing<'_>]) {
        let open = pairings.iter().filter(|pairing| !pairing.now().contact.no);
        self.keep(vec![
            open.map(|pairing| Belief { lives: pairing.lives(), open: true, since: 0 }).collect(),
        ]);
    }
}
