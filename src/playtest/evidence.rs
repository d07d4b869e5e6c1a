//! The sightings of all games: of each code and group of doubts, the simplest and the count.

use std::collections::BTreeMap;

use crate::game::keys::Script;
use crate::motion::{Doubt, Lore};
use crate::report::Finding;
use crate::shape::plane::Point;

/// Past this many groups, only new codes are kept.
const MOST_GROUPS: usize = 2048;

#[derive(Clone)]
pub(super) struct Witness {
    pub code: String,
    pub doubt: Doubt,
    pub script: Script,
    pub at: Point,
    /// Whether its game's level was read, and all its frames seen. If not, it counts only if it replays.
    pub is_whole: bool,
    pub finding: Option<Box<Finding>>,
}

struct Group {
    games: u64,
    /// How many frames had been played when it was first seen.
    first: u64,
    best: Witness,
}

#[derive(Default)]
pub(super) struct Evidence {
    groups: BTreeMap<(String, [u64; 3]), Group>,
    /// Set once the game is known not to repeat itself.
    pub needs_whole: bool,
}

/// All that stands of one code.
pub(super) struct Charge<'a> {
    pub games: u64,
    pub first: u64,
    pub best: &'a Witness,
}

impl Evidence {
    pub fn is_empty(&self) -> bool {
        self.groups.values().all(|it| it.best.doubt != Doubt::None)
    }

    pub fn has(&self, code: &str) -> bool {
        self.groups.keys().any(|key| key.0 == code)
    }

    fn rank(&self, witness: &Witness) -> impl Ord + use<> {
        (self.needs_whole && !witness.is_whole, witness.script.rank())
    }

    pub fn wants(&self, witness: &Witness) -> bool {
        match self.groups.get(&(witness.code.clone(), witness.doubt.group())) {
            Some(group) => self.rank(witness) < self.rank(&group.best),
            None => self.groups.len() < MOST_GROUPS || !self.has(&witness.code),
        }
    }

    pub fn add(&mut self, witness: Witness, frames: u64) {
        let (key, is_better) = (
            (witness.code.clone(), witness.doubt.group()),
            witness.finding.is_some() && self.wants(&witness),
        );
        match self.groups.get_mut(&key) {
            Some(group) if is_better => (group.games, group.best) = (group.games + 1, witness),
            Some(group) => group.games += 1,
            None if is_better => {
                drop(self.groups.insert(key, Group { games: 1, first: frames, best: witness }))
            }
            None => {}
        }
    }

    /// The codes with a sighting that the lore confirms, the first seen first.
    pub fn charges(&self, lore: &Lore) -> Vec<Charge<'_>> {
        let mut all: Vec<Charge<'_>> = Vec::new();
        for Group { games, first, best } in self.groups.values().filter(|it| lore.confirms(&it.best.doubt)) {
            match all.last_mut().filter(|last| last.best.code == best.code) {
                Some(last) => {
                    let best = if self.rank(best) < self.rank(last.best) { best } else { last.best };
                    *last = Charge { games: last.games + games, first: last.first.min(*first), best };
                }
                None => all.push(Charge { games: *games, first: *first, best }),
            }
        }
        all.sort_by_key(|it| it.first);
        all
    }
}
