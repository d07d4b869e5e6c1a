//! `falls-through-platform`: a body whose feet were above a one-way solid, and whose centre is below its top.
//!
//! The centre must be over the platform all the while, since some games hold a body up only by that.

use super::track::Seen;
use super::view::{Near, View};
use super::{Doubt, Keys, Lore, code};
use crate::oracle::script::Id;
use crate::shape::plane::{Point, across, add, dot, magnitude, sub};

/// A body that has not moved for this many frames is at rest.
const AT_REST: u64 = 6;
/// One that has stayed at one height for this many is not at the top of a jump.
const LEVEL_FOR: u64 = 20;
/// A key may drop a player up to twice this many frames after it is let go.
const GRACE: u64 = 32;

/// A body on a platform, or on its way into one from above.
#[derive(Clone, Copy, Debug)]
struct Perch {
    id: Option<Id>,
    top: f64,
    moved_at: u64,
    /// If it has gone nowhere but down since it was at rest: the keys with which it began to.
    from_rest: Option<Keys>,
    has_sunk: bool,
    /// Since it last moved.
    pressed: Keys,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Footing {
    perch: Option<Perch>,
    /// The keys of this stretch of frames, of the one before, and of the last frame.
    recent: [Keys; 3],
}

/// How a body has been moving.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drift {
    /// On each axis, its last move that was one, and the frame of that.
    pub heading: Point,
    pub moved_at: [u64; 2],
}

impl Footing {
    pub fn is_perched(&self) -> bool {
        self.perch.is_some_and(|it| it.from_rest.is_some() && !it.has_sunk)
    }

    pub fn step(&mut self, view: &View<'_>, drift: &Drift, lore: &mut Lore) -> Option<Seen> {
        let (frame, keys) = (view.scene.frame, view.scene.keys.unwrap_or(0));
        let [newer, older, last] = self.recent;
        self.recent = if frame % GRACE == 0 { [keys, newer, keys] } else { [newer | keys, older, keys] };
        let old = self.perch.take().filter(|_| view.before.is_some());
        for near in view.near {
            let Some(up) = near.role.one_way else { continue };
            let is_over = |at: Point| is_over(view, near, up, at);
            if !is_over(view.now.centre()) || is_squeezed(view, near, up) {
                continue;
            }
            let top = near.figure.shadow(up)[1];
            let (feet, clear) = (view.now.shadow(up)[0] - top, view.reach() / 2.0 + near.moved);
            let kept =
                old.filter(|it| it.id == near.id && (it.id.is_some() || it.top == top) && near.is_steady);
            let was_above = view.before.is_some_and(|before| {
                let (from, height) =
                    (add(before.centre(), near.by), before.shadow(up)[0] + dot(near.by, up) - top);
                let share = (height / (height - feet)).clamp(0.0, 1.0);
                let crossing = [0, 1].map(|axis| from[axis] + share * (view.now.centre()[axis] - from[axis]));
                near.is_steady && height > clear && feet <= clear && is_over(from) && is_over(crossing)
            });
            if dot(view.now.centre(), up) < top - view.rounding - near.moved {
                if kept.is_some() || was_above {
                    let from_rest = kept.and_then(|it| it.keys_of_drop(frame, keys | last));
                    return self.fall(view, near, from_rest, lore);
                }
                continue;
            }
            let is_level = frame - drift.moved_at[usize::from(up[1].abs() > up[0].abs())] >= LEVEL_FOR;
            let settles = (feet >= near.moved - view.rounding && dot(drift.heading, up) <= 0.0)
                || (is_level && feet >= -view.reach());
            if feet <= clear && (kept.is_some() || was_above || settles) {
                let new =
                    Perch { id: near.id, top, moved_at: frame, from_rest: None, has_sunk: false, pressed: 0 };
                let perch = kept.unwrap_or(new).after(view, near, up, keys | last);
                if kept.is_some() && dot(sub(view.by, near.by), up).abs() <= view.rounding {
                    lore.note_lander(view.kind());
                }
                self.perch = Some(perch);
            }
        }
        None
    }

    fn fall(
        &mut self,
        view: &View<'_>,
        near: &Near,
        from_rest: Option<Keys>,
        lore: &mut Lore,
    ) -> Option<Seen> {
        self.perch = None;
        let recent = self.recent[0] | self.recent[1];
        let doubt = match (view.scene.keys, view.role.player, from_rest) {
            (Some(_), true, _) => {
                let keys = from_rest.unwrap_or(0);
                if keys != 0 {
                    lore.note_drop(keys);
                }
                // No key has dropped a player who pressed none while at rest.
                Doubt::Drop { keys: if from_rest == Some(0) { 0 } else { recent | keys } }
            }
            // With no keys to go by, a body at rest may have meant to drop.
            (.., Some(_)) => {
                lore.unjudged_falls += 1;
                return None;
            }
            (Some(_), ..) => Doubt::Lands { kind: view.kind() },
            (None, ..) => Doubt::None,
        };
        Some(Seen { doubt, other: near.id, ..Seen::plain(code::FALLS) })
    }
}

impl Perch {
    fn keys_of_drop(self, frame: u64, keys: Keys) -> Option<Keys> {
        if self.has_sunk {
            self.from_rest
        } else {
            let keys = if keys == 0 { self.pressed } else { keys };
            (self.from_rest.is_some() || frame - self.moved_at > AT_REST).then_some(keys)
        }
    }

    fn after(mut self, view: &View<'_>, near: &Near, up: Point, keys: Keys) -> Self {
        let (by, frame) = (sub(view.by, near.by), view.scene.frame);
        // A lift and its rider may each be rounded to whole pixels.
        let play = view.rounding + if near.moved > 0.0 { view.reach() / 2.0 } else { 0.0 };
        self.from_rest = self.keys_of_drop(frame, keys);
        self.pressed = if magnitude(by) > play { 0 } else { self.pressed | keys };
        if magnitude(by) > play {
            self.has_sunk = dot(by, up) < -play && dot(by, across(up)).abs() <= play;
            (self.moved_at, self.from_rest) = (frame, self.from_rest.filter(|_| self.has_sunk));
        } else if frame - self.moved_at >= AT_REST {
            self.has_sunk = false;
        }
        self
    }
}

/// Whether a ceiling and the platform close in on the body, which leaves it no way but down.
fn is_squeezed(view: &View<'_>, platform: &Near, up: Point) -> bool {
    view.walls().any(|it| {
        let closing = dot(sub(platform.by, it.by), up);
        closing > 0.0 && it.gap.clearance <= closing + view.rounding && dot(it.gap.normal, up) < -0.3
    })
}

/// Whether this platform's flat top lies under a point, and goes on for a little to both sides of it.
fn is_over(view: &View<'_>, near: &Near, up: Point, at: Point) -> bool {
    let (tangent, top) = (across(up), near.figure.shadow(up)[1]);
    let covers = |it: &Near, along: f64| {
        let is_same_top = it.role.one_way == Some(up) && it.id == near.id && it.figure.shadow(up)[1] == top;
        is_same_top
            && it.figure.flat_side(up, tangent).is_some_and(|[low, high]| (low..=high).contains(&along))
    };
    let (along, play) = (dot(at, tangent), view.reach() / 2.0 + near.moved);
    [along - play, along + play].iter().all(|&along| view.near.iter().any(|it| covers(it, along)))
}
