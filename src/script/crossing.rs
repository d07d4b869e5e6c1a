//! Moves that pass through a body within one step.

use super::history::{History, Presence, State, Track, hull};
use crate::exact::{AXES, Exact, Ratio};
use crate::judge::{Passing, meet};
use crate::oracle::scene::is_told;
use crate::oracle::scene::place::{Place, relative_move};
use crate::oracle::sweep::Path;
use crate::setup::Setup;

/// Whether two bodies may have met while under way in a step with these states.
pub(super) fn may_meet(setup: &Setup, me: &[State], other: &[State]) -> bool {
    let takes_part = |state: &&State| state.presence == Presence::Active;
    let told = |mine: &State| {
        other.iter().filter(takes_part).any(|theirs| is_told(setup.terms.layers, mine.filter, theirs.filter))
    };
    if !me.iter().filter(takes_part).any(told) {
        return false;
    }
    let (mine, theirs) = (hull(me), hull(other));
    let slack = setup.slack(mine.union(&theirs).magnitude());
    if !mine.grown(slack).meets(&theirs) {
        return false;
    }
    // With several changes, the paths depend on whether a world makes them in turn or together.
    if me.len() + other.len() > 3 {
        return true;
    }
    let before: [&Place; 2] = [&me[0], &other[0]];
    let after: [&Place; 2] = [&me[me.len() - 1], &other[other.len() - 1]];
    if before.iter().chain(&after).all(|place| place.is_rect()) {
        return !keeps_size(me, slack)
            || !keeps_size(other, slack)
            || path(me, other).may_touch(&slack.into());
    }
    // Worlds differ in the way that a body takes while it turns or grows.
    relative_move(before, after).is_none_or(|path| {
        before[0].any_pair(before[1], |clearance| {
            let rounding = setup.rounding(clearance.a, clearance.b, true, mine.union(&theirs).magnitude());
            clearance.on(&path).compare(rounding.slack).is_le()
        })
    })
}

fn keeps_size(states: &[State], slack: f64) -> bool {
    let [before, after] = [&states[0], &states[states.len() - 1]].map(|state| state.aabb.bounds.size());
    AXES.into_iter().all(|axis| (before[axis] - after[axis]).abs() <= slack)
}

fn path(me: &[State], other: &[State]) -> Path {
    Path::between([&me[0].aabb, &other[0].aabb], [&me[me.len() - 1].aabb, &other[other.len() - 1].aabb])
}

/// A move of the last step that went in at one face of a body and out at the opposite one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passage {
    Plain,
    /// It lies within the contract's limits, and so must be seen.
    Shot,
}

pub(crate) fn passage(setup: &Setup, history: &History, me: &Track, other: &Track) -> Option<Passage> {
    let start = history.start();
    let [mine, theirs] = [me, other].map(|track| track.during(start, u64::MAX));
    let only_moves = |states: &[State]| {
        states.len() <= 2
            && states[0].since < start
            && states.iter().all(|it| it.presence == Presence::Active && it.filter == states[0].filter)
    };
    if mine.len() + theirs.len() < 3 || !only_moves(mine) || !only_moves(theirs) {
        return None;
    }
    let (before, after) = ([&mine[0].aabb, &theirs[0].aabb], [&me.now().aabb, &other.now().aabb]);
    let changes_side = |axis: usize| {
        let is_below = |[a, b]: [&crate::shape::Aabb; 2]| a.bounds.low[axis] < b.bounds.low[axis];
        is_below(before) != is_below(after)
    };
    let is_apart = |[a, b]: [_; 2]| meet::boxes(setup, a, b) == Passing::NO;
    if !((changes_side(0) || changes_side(1))
        && is_told(setup.terms.layers, mine[0].filter, theirs[0].filter)
        && is_apart(before)
        && is_apart(after))
    {
        return None;
    }
    let slack = setup.slack(hull(mine).union(&hull(theirs)).magnitude());
    // Several parts may each be thinner than the box around them.
    let is_proper = |states: &[State]| {
        keeps_size(states, slack) && !states[0].aabb.rect.has_zero_size() && !states[0].has_parts()
    };
    if !is_proper(mine) || !is_proper(theirs) {
        return None;
    }
    let (slack, together) = (Exact::from(slack), path(mine, theirs));
    let axis = AXES.into_iter().find(|&axis| goes_through(&together, axis, &slack))?;
    // Another shape acts as the box around it only where a rectangle's face covers all of its way.
    let covers = |wall: &[State], shot: &[State]| {
        let way = hull(shot);
        wall.iter().all(|wall| {
            let face = wall.aabb.bounds;
            wall.is_rect()
                && face.low[1 - axis] < way.low[1 - axis]
                && way.high[1 - axis] < face.high[1 - axis]
        })
    };
    if !(mine.iter().chain(theirs).all(|it| it.is_rect()) || covers(mine, theirs) || covers(theirs, mine)) {
        return None;
    }
    if mine.len() + theirs.len() == 4 {
        // A world that moves them in turn must find it as well.
        let in_turn = if me.now().since <= other.now().since {
            path(mine, &theirs[..1])
        } else {
            path(&mine[..1], theirs)
        };
        return goes_through(&in_turn, axis, &slack).then_some(Passage::Plain);
    }
    let (shot, wall) = if mine.len() == 2 { (&mine[0], &theirs[0]) } else { (&theirs[0], &mine[0]) };
    Some(if is_shot(setup, history.dt, &together, axis, shot, wall) { Passage::Shot } else { Passage::Plain })
}

/// Whether the path enters and leaves across `axis`, well within the faces.
fn goes_through(path: &Path, axis: usize, slack: &Exact) -> bool {
    let (along, across) = (&path.0[axis], &path.0[1 - axis]);
    let (low, high) = (Ratio::from(&across.low + slack), Ratio::from(&across.high - slack));
    let is_met_squarely = |face: &Exact| {
        let t = Ratio::new(face, &along.d);
        Ratio::ZERO <= t && t <= Ratio::ONE && low < t.times(&across.d) && t.times(&across.d) < high
    };
    along.d.sign().is_ne() && is_met_squarely(&along.low) && is_met_squarely(&along.high)
}

fn is_shot(setup: &Setup, dt: f64, path: &Path, axis: usize, shot: &State, wall: &State) -> bool {
    let (terms, along) = (&setup.terms, &path.0[axis]);
    let (length, gap) = (along.d.abs().approx(), along.near_and_far().0.abs().approx());
    let (size, thickness) = (shot.aabb.rect.size(axis).approx(), wall.aabb.rect.size(axis).approx());
    // With just enough substeps, a shot of this one phase only ever touches the wall, which may be a miss.
    let (span, doubt) = (size + thickness, 2.0 * setup.slack(shot.aabb.bounds.magnitude() + length));
    let is_whole_spans = |distance: f64| (distance - (distance / span).round() * span).abs() <= doubt;
    terms.has_limits()
        && (dt / setup.dt() - 1.0).abs() < 1e-3
        && path.0[1 - axis].d.sign().is_eq()
        && length <= setup.shot_length()
        && size >= terms.size
        && thickness >= terms.wall
        && !(is_whole_spans(gap) && is_whole_spans(length))
}

impl Setup {
    /// How far the fastest shot moves in a step.
    pub fn shot_length(&self) -> f64 {
        let terms = &self.terms;
        if terms.dt > 0.0 {
            (terms.speed * terms.dt).min(terms.speed / terms.hz)
        } else {
            terms.speed / terms.hz
        }
    }
}
