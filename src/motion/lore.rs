//! What a whole game shows of itself, and the sightings that wait for it.
//!
//! One frame cannot tell a throw from a dash, or a fall from a drop by a key. So such a sighting has a doubt, which is
//! settled once all is known.

use super::Keys;
use crate::shape::Bounds;

/// A seam counts once it has stopped the player this often, and this many times as often as anything else unseen.
const SEAM_STOPS: u32 = 4;
/// A player who never runs further than this many times its size goes from tile to tile.
const RUN: f64 = 3.0;
const MOST_DROPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    None,
    /// Games with gravity may carry a body on a slope by the middle of its feet.
    OnSlope,
    /// It is sound if bodies of its kind go that way as fast in the open.
    Pace {
        kind: u16,
        way: usize,
        speed: f64,
    },
    /// It is sound if some of these keys drop the player.
    Drop {
        keys: Keys,
    },
    /// It is sound unless platforms hold bodies of its kind.
    Lands {
        kind: u16,
    },
    /// It is sound if the game stops the player in other places too, or lets nobody past this line.
    Stall {
        keys: Keys,
        axis: usize,
        lines: [f64; 2],
    },
    /// Lists with no contact event may be meant for hits.
    Events,
}

impl Doubt {
    /// Doubts with the same number are nearly always settled the same way.
    pub fn group(&self) -> [u64; 3] {
        match *self {
            Self::None => [0; 3],
            Self::OnSlope => [1, 0, 0],
            Self::Pace { kind, way, speed } => [2, u64::from(kind) * 4 + way as u64, speed.to_bits() >> 50],
            Self::Drop { keys } => [3, keys.into(), 0],
            Self::Lands { kind } => [4, kind.into(), 0],
            Self::Stall { keys, axis, lines } => [5 + axis as u64, keys.into(), lines[0].to_bits() % 7],
            Self::Events => [7, 0, 0],
        }
    }
}

/// What a body has met, and so has been put to the test with.
#[derive(Clone, Copy)]
pub(crate) enum Met {
    Solid,
    OneWay,
    Moving,
    Pickup,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lore {
    /// For each kind of body, its top speed each way.
    paces: Vec<(u16, [f64; 4])>,
    /// The kinds that have stood on a one-way solid.
    landers: Vec<u16>,
    /// The keys under which a player at rest has dropped through one. None holds all of another's.
    pub drops: Vec<Keys>,
    /// How often a player in the open has gained speed towards lower and towards higher y.
    pub(super) pulls: [u64; 2],
    /// For each key and axis: the sudden stops under it for no reason, and those at a seam.
    stalls: Vec<[[u32; 2]; 2]>,
    /// On each axis, in sizes of the player.
    pub(super) longest_run: [f64; 2],
    /// All that a player has covered.
    pub(super) range: Option<Bounds>,
    /// The frames with each of [`Met`].
    pub met: [u64; 4],
    /// The deepest that a body has been in a solid, and the same as a share of its shorter side.
    pub deepest: [f64; 2],
    /// Falls from rest that only the keys could tell from a drop.
    pub unjudged_falls: u64,
    pub has_contact_events: bool,
    pub has_hazards: bool,
}

fn bits(keys: Keys) -> impl Iterator<Item = usize> {
    (0..Keys::BITS as usize).filter(move |bit| keys >> bit & 1 == 1)
}

impl Lore {
    pub(super) fn note_pace(&mut self, kind: u16, way: usize, speed: f64) {
        let at = self.paces.iter().position(|it| it.0 == kind).unwrap_or_else(|| {
            self.paces.push((kind, [0.0; 4]));
            self.paces.len() - 1
        });
        self.paces[at].1[way] = self.paces[at].1[way].max(speed);
    }

    pub fn pace(&self, kind: u16, way: usize) -> f64 {
        self.paces.iter().find(|it| it.0 == kind).map_or(0.0, |it| it.1[way])
    }

    pub(super) fn note_lander(&mut self, kind: u16) {
        self.landers.extend((!self.landers.contains(&kind)).then_some(kind));
    }

    pub fn note_drop(&mut self, keys: Keys) {
        if !self.is_drop(keys) && self.drops.len() < MOST_DROPS {
            self.drops.retain(|other| other & keys != keys);
            self.drops.push(keys);
            self.drops.sort_unstable();
        }
    }

    fn is_drop(&self, keys: Keys) -> bool {
        self.drops.iter().any(|drop| keys & drop == *drop)
    }

    pub(super) fn note_stall(&mut self, keys: Keys, axis: usize, is_at_seam: bool) {
        self.stalls.resize(Keys::BITS as usize, [[0; 2]; 2]);
        bits(keys).for_each(|bit| self.stalls[bit][axis][usize::from(is_at_seam)] += 1);
    }

    pub fn range(&self) -> Option<Bounds> {
        self.range
    }

    /// 1 if things fall towards higher y, -1 if towards lower, and `None` if they are not known to fall.
    pub fn gravity(&self) -> Option<f64> {
        let [lower, higher] = self.pulls;
        (lower.max(higher) >= 20 + 4 * lower.min(higher)).then_some(if higher > lower { 1.0 } else { -1.0 })
    }

    pub fn confirms(&self, doubt: &Doubt) -> bool {
        match *doubt {
            Doubt::None => true,
            Doubt::OnSlope => self.pulls[0].min(self.pulls[1]) >= 20 + self.pulls[0].max(self.pulls[1]) / 2,
            Doubt::Pace { kind, way, speed } => speed > self.pace(kind, way),
            Doubt::Drop { keys } => !self.is_drop(keys),
            Doubt::Lands { kind } => self.landers.contains(&kind),
            Doubt::Stall { keys, axis, lines } => {
                let is_telling = |[free, at_seams]: [u32; 2]| at_seams >= SEAM_STOPS * free.max(1);
                self.longest_run[axis] > RUN
                    && self
                        .range
                        .is_some_and(|range| range.low[axis] < lines[0] && lines[1] < range.high[axis])
                    && bits(keys).any(|bit| self.stalls.get(bit).is_some_and(|it| is_telling(it[axis])))
            }
            Doubt::Events => self.has_contact_events || !self.has_hazards,
        }
    }

    /// Takes in what another game has shown.
    pub fn add(&mut self, other: &Self) {
        for &(kind, speeds) in &other.paces {
            (0..4).for_each(|way| self.note_pace(kind, way, speeds[way]));
        }
        other.landers.iter().for_each(|&kind| self.note_lander(kind));
        other.drops.iter().for_each(|&keys| self.note_drop(keys));
        self.stalls.resize(self.stalls.len().max(other.stalls.len()), [[0; 2]; 2]);
        let stalls = self.stalls.as_flattened_mut().as_flattened_mut().iter_mut();
        stalls.zip(other.stalls.as_flattened().as_flattened()).for_each(|(own, more)| *own += more);
        let counts = self.pulls.iter_mut().chain(&mut self.met).chain([&mut self.unjudged_falls]);
        counts
            .zip(other.pulls.iter().chain(&other.met).chain([&other.unjudged_falls]))
            .for_each(|(own, more)| *own += more);
        self.longest_run = [0, 1].map(|axis| self.longest_run[axis].max(other.longest_run[axis]));
        self.range = self.range.into_iter().chain(other.range).reduce(|a, b| a.union(&b));
        self.deepest = if other.deepest[0] > self.deepest[0] { other.deepest } else { self.deepest };
        self.has_contact_events |= other.has_contact_events;
        self.has_hazards |= other.has_hazards;
    }

    /// What was measured, as sentences for a report.
    pub fn notes(&self) -> Vec<String> {
        let [depth, share] = self.deepest;
        let depth = crate::text::number(format!("{depth:.2e}").parse().unwrap_or(depth));
        let share = if share.is_finite() {
            format!(", {:.0}% of its shorter side", 100.0 * share)
        } else {
            String::new()
        };
        Vec::from_iter(
            (self.deepest[0] > 0.0)
                .then(|| format!("the deepest that a body was in a solid is {depth}{share}")),
        )
    }
}
