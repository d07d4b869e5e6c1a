//! `seam-snag` and `shakes`: a body that stops for no reason, and one that never comes to rest.

use super::track::Seen;
use super::view::{Near, View};
use super::{Doubt, Figure, Keys, Lore, code};
use crate::exact::AXES;
use crate::shape::Bounds;

/// A player who has not moved for this many frames under the same keys has stopped.
const STALL: u32 = 8;
/// So many turns within so many frames are shaking.
const TURNS: u32 = 12;
const WITHIN: u64 = 60;

/// A player's run along one axis, under keys that have not changed.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    /// With the sign of the way that it goes.
    length: f64,
    fastest: f64,
    /// The last two moves. One that ends at a solid is cut short.
    latest: [f64; 2],
    still_for: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Running {
    keys: Keys,
    runs: [Run; 2],
}

impl Running {
    pub fn step(&mut self, view: &View<'_>, lore: &mut Lore) -> Option<Seen> {
        let (keys, mut seen) = (view.scene.keys?, None);
        if keys != self.keys || keys == 0 || view.before.is_none() {
            *self = Self { keys, ..Self::default() };
            return None;
        }
        for (axis, run) in self.runs.iter_mut().enumerate() {
            let by = view.by[axis];
            if by.abs() > view.rounding {
                let old = if run.still_for < STALL && by * run.length > 0.0 { *run } else { Run::default() };
                let (fastest, latest) = (old.fastest.max(by.abs()), [by.abs(), old.latest[0]]);
                *run = Run { length: old.length + by, fastest, latest, still_for: 0 };
                lore.longest_run[axis] =
                    lore.longest_run[axis].max(run.length.abs() / view.now.bounds.size()[axis]);
                continue;
            }
            run.still_for = run.still_for.saturating_add(1);
            // Friction slows a body down first.
            let is_sudden =
                run.latest[0].max(run.latest[1]) >= run.fastest / 2.0 && run.length.abs() > view.reach();
            if run.still_for == STALL && is_sudden {
                seen = stall(view, axis, run.length > 0.0, lore).or(seen);
            }
        }
        seen
    }
}

fn stall(view: &View<'_>, axis: usize, is_forward: bool, lore: &mut Lore) -> Option<Seen> {
    let (own, reach, other) = (view.now.bounds, view.reach(), 1 - axis);
    let edge = |bounds: &Bounds, axis: usize, is_high: bool| {
        if is_high { bounds.high[axis] } else { bounds.low[axis] }
    };
    let (front, sign) = (edge(&own, axis, is_forward), if is_forward { 1.0 } else { -1.0 });
    // The boxes whose face lies along one side of the body.
    let beside = |is_high: bool| {
        let face = move |it: &Near| edge(&it.figure.bounds, other, !is_high);
        let is_along = move |it: &&Near| {
            it.figure.outline.is_none()
                && it.moved == 0.0
                && (face(it) - edge(&own, other, is_high)).abs() <= reach
        };
        view.solids().filter(is_along).map(move |it| (face(it), it.figure.bounds))
    };
    let exactly = view.rounding + view.side / 256.0;
    let seam = [true, false].into_iter().find_map(|is_high| {
        let starts_here = |(_, it): &(f64, Bounds)| (edge(it, axis, !is_forward) - front).abs() <= exactly;
        let leads_here = |it: &Bounds| {
            (edge(it, axis, is_forward) - front) * sign >= -exactly
                && (front - edge(it, axis, !is_forward)) * sign > exactly
        };
        let is_flush =
            |(face, _): &(f64, Bounds)| beside(is_high).any(|(own, it)| own == *face && leads_here(&it));
        beside(is_high).filter(starts_here).find(is_flush).map(|(face, _)| (is_high, face))
    });

    let mut ahead = own;
    let ends = [front + 2.0 * exactly * sign, front + 4.0 * reach * sign];
    (ahead.low[axis], ahead.high[axis]) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let is_in_way = |it: &Near| {
        let gap = Figure::from(ahead).gap(&it.figure);
        let is_surface = match seam {
            Some((is_high, face)) => {
                it.figure.outline.is_none() && edge(&it.figure.bounds, other, !is_high) == face
            }
            None => gap.normal[other] != 0.0 && gap.clearance >= -view.rounding,
        };
        !(it.role.pickup || (it.role.solid && is_surface)) && gap.clearance <= exactly
    };
    if view.near.iter().any(is_in_way) || view.is_at_edge(2 * axis + usize::from(is_forward), 4.0 * reach) {
        return None;
    }
    let keys = view.scene.keys?;
    lore.note_stall(keys, axis, seam.is_some());
    let doubt = Doubt::Stall { keys, axis, lines: [front - 2.0 * reach, front + 2.0 * reach] };
    seam.map(|_| Seen { doubt, ..Seen::plain(code::SNAG) })
}

/// A body's turns on one axis.
#[derive(Clone, Copy, Debug, Default)]
struct Swings {
    /// How far it has gone since the last, with the sign of the way.
    length: f64,
    turns: u32,
    /// The first of them: its frame, its swing, and where the body was.
    first: (u64, f64, [f64; 2]),
    has_dipped: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shaking([Swings; 2]);

impl Shaking {
    pub fn step(&mut self, view: &View<'_>) -> Option<Seen> {
        // Without keys, only a body that no key moves can be known to be left alone.
        let is_left_alone = view.scene.keys.is_some_and(|keys| keys == 0 || !view.role.player);
        let is_disturbed = view.near.iter().any(|it| it.moved > 0.0 && !it.role.pickup);
        if !is_left_alone || is_disturbed || view.before.is_none() || view.solids().next().is_none() {
            self.0 = Default::default();
            return None;
        }
        let (frame, at, mut is_shaking) = (view.scene.frame, view.now.centre(), false);
        for (it, by) in self.0.iter_mut().zip(view.by).filter(|(_, by)| by.abs() > view.rounding) {
            it.has_dipped |= view.walls().any(|wall| wall.gap.clearance < -view.rounding);
            let swing = it.length.abs();
            if by * it.length >= 0.0 {
                it.length += by;
                continue;
            }
            let (since, first_swing, place) = it.first;
            // A bounce dies down, and a ball between two walls gets somewhere.
            let goes_on = it.turns > 0
                && frame - since <= WITHIN
                && swing >= 0.9 * first_swing
                && AXES.iter().all(|&axis| (at[axis] - place[axis]).abs() <= view.side / 2.0);
            *it = match view.side / 64.0 < swing && swing < view.side / 2.0 {
                true if goes_on => Swings { length: by, turns: it.turns + 1, ..*it },
                true => Swings { length: by, turns: 1, first: (frame, swing, at), has_dipped: false },
                false => Swings { length: by, ..Swings::default() },
            };
            // What no key moves may dither by its own will, but not into a solid.
            is_shaking |= it.turns == TURNS && (view.role.player || it.has_dipped);
        }
        is_shaking.then(|| Seen::plain(code::SHAKES))
    }
}
