//! Finds the pairs that a step may have changed, at a cost that follows what moved.
//!
//! Bodies at rest stand in a tree. Those that have changed since it was built are loose, and are sorted anew in each
//! step. Once that has cost as much as a new tree would, those that are at rest again go into one.

use std::ops::ControlFlow;

use crate::exact::AXES;
use crate::oracle::near::{Reach, Tree};
use crate::oracle::script::Id;
use crate::script::history::{History, Presence, Track};
use crate::script::id_table::IdTable;
use crate::setup::Setup;
use crate::shape::Bounds;
use crate::shape::plane::{Point, sub};

/// The most pairs of bodies that may be in contact, or nearly so, at one time.
pub(super) const MOST_PAIRS: usize = 500_000;

/// How far beyond its box a body counts as near.
pub(super) trait Extra: Fn(Id, &Bounds) -> f64 + Copy {}

impl<F: Fn(Id, &Bounds) -> f64 + Copy> Extra for F {}

/// An active body in the last step.
#[derive(Clone, Copy)]
struct Mover {
    id: Id,
    /// Its box, with the slack and its reach around that.
    now: Reach,
    by: Point,
    changed: bool,
}

impl Mover {
    fn of(setup: &Setup, history: &History, id: Id, track: &Track, reach: impl Extra) -> Option<Self> {
        let now = Some(track.now()).filter(|it| it.presence == Presence::Active)?;
        let (before, bounds) = (track.during(history.start(), u64::MAX)[0].aabb.bounds, now.aabb.bounds);
        Some(Self {
            id,
            now: Reach { bounds: setup.with_slack(&bounds).grown(reach(id, &bounds)), filter: now.filter },
            by: sub(bounds.low, before.low).map(|part| if part.is_finite() { part } else { 0.0 }),
            changed: now.since >= history.horizon(),
        })
    }

    /// All that it covered, as seen by one who moved by `shift`.
    fn swept(&self, shift: Point) -> Reach {
        Reach { bounds: self.now.bounds.union(&self.now.bounds.moved(sub(shift, self.by))), ..self.now }
    }

    /// Whether it meets a box, now or on its way, as seen from that box, which moved by `by`.
    fn passes(&self, other: &Bounds, by: Point) -> bool {
        let (own, back) = (&self.now.bounds, sub(by, self.by));
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for axis in AXES {
            let (low, high) = (other.low[axis] - own.high[axis], other.high[axis] - own.low[axis]);
            if back[axis] != 0.0 {
                let (one, another) = (low / back[axis], high / back[axis]);
                (first, last) = (first.max(one.min(another)), last.min(one.max(another)));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        first <= last
    }
}

pub(super) struct Near {
    resting: Tree<Id>,
    /// Where these stand in the tree, they are out of date.
    loose: IdTable<()>,
    /// The work that a newer tree would have saved, in bodies.
    waste: usize,
}

impl Near {
    /// It may join a recording at any step, but must then see every one.
    pub fn new() -> Self {
        Self { resting: Tree::new(Vec::new()), loose: IdTable::default(), waste: usize::MAX }
    }

    /// The active bodies that may be in contact or have passed through each other, of which at least one changed in
    /// the remembered steps and one looks for the other. Each pair has its lower id first, and the pairs are sorted.
    /// `None` if there are more than [`MOST_PAIRS`].
    pub fn pairs(&mut self, setup: &Setup, history: &History, reach: impl Extra) -> Option<Vec<(Id, Id)>> {
        let mover = |id: Id| Mover::of(setup, history, id, history.lives(id).last()?, reach);
        let all = || history.newest().filter_map(|(id, track)| Mover::of(setup, history, id, track, reach));
        if history.recent().is_empty() {
            return Some(Vec::new());
        }
        // Where most bodies change, a tree saves nothing, and they may all have been shifted.
        let is_busy = 2 * history.recent().len() > history.len();
        let movers: Vec<Mover> = if is_busy {
            *self = Self::new();
            all().collect()
        } else {
            self.waste =
                self.waste.saturating_add(self.loose.entries().len().saturating_sub(history.recent().len()));
            if self.waste > history.len() {
                let resting = all().filter(|it| !it.changed).map(|it| (it.now, it.id));
                (self.resting, self.loose, self.waste) =
                    (Tree::new(resting.collect()), IdTable::default(), 0);
            }
            history.recent().iter().for_each(|&id| *self.loose.get_or_default(id) = ());
            self.loose.entries().iter().filter_map(|&(id, ())| mover(id)).collect()
        };

        let mut pairs = Vec::new();
        among(&movers, if is_busy { median_move(&movers) } else { [0.0; 2] }, &mut pairs).continue_value()?;
        for it in movers.iter().filter(|it| it.changed && self.resting.len() > 0) {
            self.resting.visit(&it.swept([0.0; 2]), &mut |other, id| {
                if self.loose.get(id).is_none() && it.passes(&other.bounds, [0.0; 2]) {
                    pairs.push((it.id.min(id), it.id.max(id)));
                }
            });
            within_limit(&pairs).continue_value()?;
        }
        pairs.sort_unstable();
        Some(pairs)
    }
}

fn within_limit(pairs: &[(Id, Id)]) -> ControlFlow<()> {
    if pairs.len() > MOST_PAIRS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Adds the pairs of these bodies with each other.
fn among(movers: &[Mover], shift: Point, pairs: &mut Vec<(Id, Id)>) -> ControlFlow<()> {
    let tree = Tree::new(movers.iter().map(|it| (it.swept(shift), it)).collect());
    tree.each_pair(&mut |a, b| {
        if (a.changed || b.changed) && a.passes(&b.now.bounds, b.by) {
            pairs.push((a.id.min(b.id), a.id.max(b.id)));
        }
        within_limit(pairs)
    })
}

/// What most of the bodies moved by, as when a game shifts its origin. Only the cost depends on it.
fn median_move(movers: &[Mover]) -> Point {
    AXES.map(|axis| {
        let mut some: Vec<f64> = movers.iter().step_by(1 + movers.len() / 64).map(|it| it.by[axis]).collect();
        some.sort_by(f64::total_cmp);
        some.get(some.len() / 2).copied().unwrap_or(0.0)
    })
}
