//! `ends-in-solid` and `pickup-missed` at rest: a body that stays where it may only be for a moment.

use super::figure::point;
use super::track::Seen;
use super::view::{Near, View};
use super::{Doubt, Figure, Lore, code, way_of};
use crate::oracle::script::Id;
use crate::shape::Bounds;
use crate::shape::plane::{Point, dot, length, unit};

/// What a frame too deep counts, what one counts in which the body is on its way out, and the sum that is a fault.
const STAYING: u8 = 4;
const LEAVING: u8 = 1;
const TOO_LONG: u8 = 3 * STAYING;

#[derive(Clone, Debug, Default)]
pub(super) struct Inside {
    count: u8,
    depth: f64,
    /// It is not reported again until it has been out.
    is_told: bool,
    is_told_on_slope: bool,
    /// The moving solids that have left it no room, for as long as it is in them.
    pub squeezed_by: Vec<Id>,
}

/// Where a body stands in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    Free,
    /// Too deep, but not for too long.
    Dipping,
    Stuck,
}

/// What the next frame may show that excuses a sighting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pardon {
    /// A bullet may be tested before it is moved.
    Removal,
    /// A body that is new, or has grown, may not have been through the game's collision code yet.
    RemovalOrFreedom,
}

impl Inside {
    pub fn is_pending(&self) -> bool {
        self.count > 0 && !self.is_told
    }

    pub fn step(&mut self, view: &View<'_>, lore: &mut Lore) -> (Standing, Option<(Seen, Option<Pardon>)>) {
        let overlapped = || view.walls().filter(|it| it.gap.clearance < -view.rounding);
        self.squeezed_by.retain(|id| overlapped().any(|it| it.id == Some(*id)));
        for near in view.walls().filter(|it| it.moved > 0.0 && is_squeezed(view, it)) {
            self.squeezed_by.extend(near.id.filter(|id| !self.squeezed_by.contains(id)));
        }
        let judged = || overlapped().filter(|it| it.id.is_none_or(|id| !self.squeezed_by.contains(&id)));
        let by_depth = |a: &&Near, b: &&Near| a.gap.clearance.total_cmp(&b.gap.clearance);
        let last_depth =
            std::mem::replace(&mut self.depth, judged().min_by(by_depth).map_or(0.0, |it| -it.gap.clearance));
        if self.depth > lore.deepest[0] {
            lore.deepest = [self.depth, self.depth / view.side];
        }
        let Some(worst) = judged().filter(|it| view.is_deep_in(it)).min_by(by_depth) else {
            (self.count, self.is_told, self.is_told_on_slope) = (0, false, false);
            return (Standing::Free, None);
        };

        let is_leaving = self.depth < 0.98 * last_depth;
        self.count = self.count.saturating_add(if is_leaving { LEAVING } else { STAYING });
        let is_overdue = view.margin.is_some() || self.count >= TOO_LONG;
        let seen = |doubt| Seen { doubt, other: worst.id, ..Seen::plain(code::INSIDE) };
        if rides_slope(view) {
            let is_news = is_overdue && !self.is_told_on_slope;
            (self.count, self.is_told_on_slope) =
                (if is_overdue { 0 } else { self.count }, self.is_told_on_slope || is_news);
            return (Standing::Free, is_news.then(|| (seen(Doubt::OnSlope), None)));
        }
        if self.is_told {
            return (Standing::Stuck, None);
        }
        let is_buried = is_buried(view, judged());
        let is_explained = self.depth <= last_depth + length(view.by) + view.skin(worst.moved);
        let pardon = match () {
            _ if is_overdue || (is_buried && view.role.player && view.before.is_some()) => None,
            _ if !is_explained || view.before.is_none() => Some(Pardon::RemovalOrFreedom),
            _ if is_buried => Some(Pardon::Removal),
            _ => return (Standing::Dipping, None),
        };
        self.is_told = pardon != Some(Pardon::RemovalOrFreedom);
        (Standing::Stuck, Some((seen(Doubt::None), pardon)))
    }

    pub fn mark_told(&mut self) {
        self.is_told = true;
    }
}

/// Whether a moving solid has come into the body's place, its new one or its last, and something keeps it from getting
/// out of the way.
fn is_squeezed(view: &View<'_>, mover: &Near) -> bool {
    [view.now].into_iter().chain(view.before).any(|body| {
        let is_blocked = |out: Point| {
            let blocks = |it: &Near| {
                let gap = body.gap(&it.figure);
                gap.clearance <= view.reach() + it.moved + mover.moved
                    && gap.facing > 0.0
                    && dot(gap.normal, out) < -0.3
            };
            view.is_at_edge(way_of(out), view.reach())
                || view.solids().any(|it| it.id != mover.id && blocks(it))
        };
        let gap = body.gap(&mover.figure);
        gap.clearance < -view.rounding
            && (is_blocked(gap.normal) || (mover.by != [0.0; 2] && is_blocked(unit(mover.by))))
    })
}

/// Whether the middle of either end of a box is on a slanted surface, and the line between them is free.
fn rides_slope(view: &View<'_>) -> bool {
    let (Bounds { low, high }, [middle, _]) = (view.now.bounds, view.now.centre());
    let play = (high[1] - low[1]) / 4.0;
    let carries = |slope: &Near| {
        let is_slanted = slope.gap.clearance < 0.0 && (0.05..0.95).contains(&slope.gap.normal[0].abs());
        let foot = [middle, if slope.gap.normal[1] < 0.0 { high[1] } else { low[1] }];
        is_slanted && point(foot).gap(&slope.figure).clearance.abs() <= play
    };
    let keel = Figure::from(Bounds { low: [middle, low[1] + play], high: [middle, high[1] - play] });
    view.now.outline.is_none()
        && view.walls().any(carries)
        && view.walls().all(|it| keel.gap(&it.figure).clearance >= -view.rounding)
}

/// Whether each corner of the body's box, the middle of each side and its centre are in a solid.
fn is_buried<'a>(view: &View<'_>, walls: impl Iterator<Item = &'a Near> + Clone) -> bool {
    let (Bounds { low, high }, centre) = (view.now.bounds, view.now.centre());
    let is_covered = |at: Point| walls.clone().any(|it| point(at).gap(&it.figure).clearance <= 0.0);
    [centre[0], low[0], high[0]]
        .iter()
        .all(|&x| [centre[1], low[1], high[1]].iter().all(|&y| is_covered([x, y])))
}

/// The pickup that a player is in, for how many frames, and how many it was in.
#[derive(Clone, Debug, Default)]
pub(super) struct Holding(Option<(Option<Id>, u8, usize)>);

impl Holding {
    pub fn is_pending(&self) -> bool {
        self.0.is_some_and(|(_, frames, _)| frames < 3)
    }

    pub fn step(&mut self, view: &View<'_>) -> Option<Seen> {
        let deep = || view.near.iter().filter(|it| it.role.pickup && view.is_deep_in(it));
        let count = deep().count();
        // A game may take one pickup in each frame.
        let same = self.0.filter(|&(id, _, before)| count >= before && deep().any(|it| it.id == id));
        self.0 = match same {
            Some((id, frames, _)) => Some((id, frames.saturating_add(1), count)),
            None => deep().next().map(|it| (it.id, 1, count)),
        };
        let (other, ..) = self.0.filter(|(_, frames, _)| *frames == 3)?;
        Some(Seen { other, ..Seen::plain(code::PICKUP) })
    }
}
