//! Where play has been, and the shortest keys to each place and state.

use std::hash::Hasher;

use super::controls::Controls;
use super::referee::{Hero, Referee};
use super::survey::Survey;
use crate::game::keys::Script;
use crate::generate::Random;
use crate::motion::way_of;
use crate::script::id_table::{IdHasher, IdMap};
use crate::shape::Bounds;
use crate::shape::plane::{Point, magnitude};

/// The entries hold at most about this many holds and bodies, which is a few hundred MiB at worst.
const MOST_WEIGHT: usize = 4_000_000;
/// A spot that has been aimed at this often in vain draws play no longer.
const HOPELESS: f64 = 0.02;

pub(super) fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = IdHasher::default();
    words.into_iter().for_each(|word| hasher.write_u64(word ^ 0x5555));
    hasher.finish()
}

/// A state that play can go back to.
pub(super) struct Entry {
    pub key: u64,
    pub script: Script,
    pub referee: Referee,
    /// Of its last frame.
    pub mark: u64,
    pub is_grounded: bool,
    pub chosen: u32,
}

impl Entry {
    pub fn centre(&self) -> Point {
        self.referee.hero.as_ref().map_or([0.0; 2], |hero| hero.figure.centre())
    }

    fn weight(&self) -> usize {
        self.script.holds().len() + 4 * self.referee.bodies() + 48 * self.referee.tracks().count()
    }
}

/// How a spot has fared.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub is_touched: bool,
    /// By a game from the real start.
    pub is_reached: bool,
    pub aimed: u16,
    pub placed: u8,
}

/// All that the search knows of the level. The games of one round share it, and change it only after the round.
#[derive(Default)]
pub(super) struct Archive {
    pub entries: Vec<Entry>,
    index: IdMap<u64, usize>,
    weight: usize,
    /// The entries from which a spot may be in reach that no game from the start has come to.
    frontier: Vec<usize>,
    /// How many games have been in each cell, from the start and after `place`.
    pub visits: IdMap<[i64; 2], [u32; 2]>,
    /// The side of a cell.
    pub cell: f64,
    pub survey: Option<Survey>,
    pub records: Vec<Record>,
    pub controls: Controls,
    pub gravity: Option<f64>,
    /// The furthest and the highest that the player has got between two landings.
    pub leap: Point,
    /// The pickups and solid bodies of a new game.
    pub at_start: usize,
}

impl Archive {
    #[inline]
    pub fn cell_of(&self, at: Point) -> [i64; 2] {
        at.map(|it| (it / self.cell + 0.29).floor() as i64)
    }

    /// The way that a floor looks.
    pub fn up(&self) -> Option<usize> {
        self.gravity.map(|down| way_of([0.0, -down]))
    }

    /// Where nothing falls, a player is on the ground everywhere.
    #[inline]
    pub fn is_grounded(&self, hero: &Hero) -> bool {
        self.up().is_none_or(|up| {
            hero.felt.sides >> up & 1 == 1 && hero.felt.by[1].abs() <= hero.figure.shorter_side() / 2.0
        })
    }

    /// The key of a state, and that of the place alone, which keeps the game that has got furthest.
    #[inline]
    pub fn keys(&self, hero: &Hero, is_placed: bool) -> [u64; 2] {
        let (felt, is_grounded, side) = (&hero.felt, self.is_grounded(hero), hero.figure.shorter_side());
        let place = hash(
            self.cell_of(hero.figure.centre())
                .map(|it| (if is_grounded { it } else { it >> 1 }) as u64)
                .into_iter()
                .chain([u64::from(is_placed)]),
        );
        // Speed, depth and a new size are what comes near to breaking a rule.
        let state = [
            u64::from(is_grounded)
                + 2 * u64::from(self.gravity.is_some() && felt.by[0] > 0.0)
                + 4 * u64::from(!is_grounded && felt.by[1] > 0.0),
            (3.0 * magnitude(felt.by) / side).min(24.0) as u64,
            (2.0 * felt.strain).min(3.0) as u64,
            (4.0 * hero.figure.longer_side() / self.cell + 0.5) as u64,
        ];
        [hash([place, state[0] | state[1] << 8 | state[2] << 16 | state[3] << 24]), place]
    }

    /// Whether a game in this state has something on the entry that is there.
    #[inline]
    pub fn wants(&self, key: u64, frames: u64, remaining: Option<usize>) -> bool {
        match self.index.get(&key).map(|&at| &self.entries[at]) {
            Some(old) if remaining.is_some_and(|it| it != old.referee.remaining) => {
                remaining < Some(old.referee.remaining)
            }
            Some(old) => frames + 4 + frames / 16 < old.script.frames(),
            None => self.weight < MOST_WEIGHT,
        }
    }

    pub fn add(&mut self, entry: Entry, remaining: Option<usize>) {
        if !self.wants(entry.key, entry.script.frames(), remaining) {
            return;
        }
        self.weight += entry.weight();
        let at = *self.index.entry(entry.key).or_insert(self.entries.len());
        let is_further =
            self.entries.get(at).is_none_or(|old| remaining.is_some_and(|it| it < old.referee.remaining));
        self.frontier.extend((is_further && entry.is_grounded && entry.script.place.is_none()).then_some(at));
        match self.entries.get_mut(at) {
            Some(old) => {
                self.weight -= old.weight();
                *old = Entry { chosen: if is_further { old.chosen / 2 } else { old.chosen }, ..entry };
            }
            None => self.entries.push(entry),
        }
    }

    /// The spots that a player here may get to in one go, each with how much it draws play.
    pub fn prospects(&self, from: Point) -> impl Iterator<Item = (u32, f64)> + use<'_> {
        self.survey.iter().flat_map(move |survey| {
            let far = (1.1 * self.leap[0] + 2.0 * survey.cell).clamp(6.0 * survey.cell, 16.0 * survey.cell);
            let high = (1.1 * self.leap[1] + survey.cell / 2.0).min(16.0 * survey.cell);
            let [less, more] =
                self.gravity.map_or([far; 2], |down| if down > 0.0 { [high, far] } else { [far, high] });
            let window =
                Bounds { low: [from[0] - far, from[1] - less], high: [from[0] + far, from[1] + more] };
            let is_goal = move |spot: &super::survey::Spot| {
                self.up().is_none_or(|up| up == spot.way)
                    && (window.low[1]..=window.high[1]).contains(&spot.centre[1])
            };
            survey.spots_within(&window).filter(move |&spot| is_goal(&survey.spots[spot as usize])).map(
                move |spot| {
                    let (record, to) = (self.records[spot as usize], survey.spots[spot as usize].centre);
                    let apex = self
                        .gravity
                        .map_or(from, |down| [from[0], down * (down * from[1]).min(down * to[1])]);
                    let draw = 1.0 / (1.0 + f64::from(record.aimed) / 4.0).powi(2);
                    (
                        spot,
                        if record.is_reached {
                            0.0
                        } else if survey.is_in_sight(apex, to) {
                            draw
                        } else {
                            draw / 8.0
                        },
                    )
                },
            )
        })
    }

    /// An entry from the real start, beside something new.
    pub fn at_frontier(&mut self, random: &mut Random) -> Option<usize> {
        let mut best: Option<(f64, usize)> = None;
        for round in 0..24 {
            let count = self.frontier.len();
            if count == 0 || (round >= 8 && best.is_some()) {
                break;
            }
            let at = count - 1 - random.index(if round % 2 == 0 { count } else { count.min(24) });
            let entry = &self.entries[self.frontier[at]];
            let promise = self.prospects(entry.centre()).map(|it| it.1).fold(0.0, f64::max)
                / f64::from(1 + entry.chosen).sqrt();
            if promise < HOPELESS {
                self.frontier.remove(at);
            } else if best.is_none_or(|best| promise > best.0) {
                best = Some((promise, self.frontier[at]));
            }
        }
        best.map(|it| it.1)
    }

    /// The best of a few entries that are drawn by chance.
    pub fn draw(&self, random: &mut Random, tries: usize, score: impl Fn(&Entry) -> f64) -> Option<usize> {
        let drawn = (0..tries.min(self.entries.len())).map(|_| random.index(self.entries.len()));
        drawn.map(|at| (score(&self.entries[at]), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// High for an entry that is seldom chosen, in a place that is seldom visited.
    pub fn rarity(&self, entry: &Entry) -> f64 {
        let visits = self.visits.get(&self.cell_of(entry.centre())).map_or(0, |it| it[0] + it[1]);
        let strain = entry.referee.hero.as_ref().map_or(0.0, |hero| hero.felt.strain.min(1.0));
        (if entry.is_grounded { 1.0 } else { 0.4 } + strain)
            / f64::from(1 + entry.chosen)
            / f64::from(4 + visits).sqrt()
    }
}
