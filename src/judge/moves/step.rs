//! One move that was asked for: what was in its way, and whether the mover dealt with that rightly.

use super::code;
use crate::contract::{Blocked, Response, Terms};
use crate::exact::AXES;
use crate::model::Code;
use crate::oracle::path::Obstacles;
use crate::oracle::solids::{Face, Solids, Surface};
use crate::shape::{Bounds, Tile};

/// How far off a sound mover may be.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// The margin, and rounding.
    pub slack: f64,
    /// On each axis: how much of a position a whole-pixel mover may be keeping to itself by now.
    pub hidden: [f64; 2],
    /// What positions are multiples of, or 0.
    pub grid: f64,
    pub pixel: f64,
    /// How far a body may be in a solid.
    pub depth: f64,
    /// On each axis: whether the body starts where sums are exact, and there is no margin.
    pub is_sharp: [bool; 2],
    /// On each axis: whether it is as sure of where it stops, so that a wall which it then only touches stops nothing.
    pub stops_sharp: [bool; 2],
}

pub(crate) struct Step<'a> {
    pub terms: &'a Terms,
    pub solids: Solids<'a>,
    pub tolerance: Tolerance,
    pub from: Bounds,
    pub to: Bounds,
    pub asked: [f64; 2],
    pub moved: [f64; 2],
    /// Near the move, and facing it on each axis. Without a move on y, those that face a fall.
    pub faces: &'a [Vec<Face>; 2],
    /// Whether the mover has put the body on what is under it, or it started there.
    pub rests: bool,
}

/// Whether sums of such coordinates are exact, even in `f32`.
pub(crate) fn is_round(value: f64) -> bool {
    let in_parts = value * 256.0;
    in_parts == in_parts as i32 as f64 && value.abs() < 32_768.0
}

impl Step<'_> {
    pub(super) fn tile(&self) -> f64 {
        if let Solids::Map(map) = self.solids { map.tile() } else { 0.0 }
    }

    /// How far the body may be from where it should be on an axis.
    pub fn play(&self, axis: usize) -> f64 {
        self.tolerance.slack + self.tolerance.hidden[axis]
    }

    /// The distance that the body made in the direction of its move.
    pub fn progress(&self, axis: usize) -> f64 {
        if self.asked[axis] < 0.0 { -self.moved[axis] } else { self.moved[axis] }
    }

    pub fn is_short(&self, axis: usize) -> bool {
        self.progress(axis) < self.asked[axis].abs() - self.play(axis)
    }

    /// The offsets on the other axis that the body has had.
    pub fn travelled(&self, axis: usize) -> [f64; 2] {
        [0.0, self.moved[1 - axis]]
    }

    /// Whether a mover can be sure that edges which are flush on this axis only touch.
    pub fn is_exact(&self, axis: usize) -> bool {
        self.tolerance.is_sharp[axis] && self.tolerance.hidden[axis] == 0.0
    }

    /// Whether a sound mover may find the body in line with a face at some of these offsets.
    fn may_meet(&self, axis: usize, face: &Face, across: [f64; 2]) -> bool {
        let (overlap, other) = (face.overlap(across), 1 - axis);
        overlap > 0.0 || (overlap >= -self.play(other) && !(self.is_exact(other) && self.moved[other] == 0.0))
    }

    /// The faces at most this far ahead that the body may have met.
    pub fn ahead(&self, axis: usize, far: f64, across: [f64; 2]) -> impl Iterator<Item = &Face> {
        let play = self.play(axis);
        self.faces[axis].iter().filter(move |face| {
            -play <= face.gap && face.gap <= far + play && self.may_meet(axis, face, across)
        })
    }

    /// Whether something could have stopped this axis, however the mover deals with that.
    pub fn may_be_stopped(&self, axis: usize) -> bool {
        self.asked[axis] != 0.0
            && self.ahead(axis, self.asked[axis].abs(), self.travelled(axis)).any(Face::stops)
    }

    /// Whether a straight move may hit something across this axis, be it only at a corner.
    pub fn may_hit(&self, axis: usize) -> bool {
        self.may_hit_within(axis, self.asked.map(f64::abs))
    }

    fn may_hit_within(&self, axis: usize, far: [f64; 2]) -> bool {
        let sideways = self.asked[1 - axis];
        // Whole numbers cannot stay on a slanted line.
        let [along, across] = if sideways == 0.0 {
            [0.0; 2]
        } else {
            [self.tolerance.grid, 2.0 * (self.tolerance.slack + self.tolerance.grid)]
        };
        let offsets = [0.0, (far[1 - axis] + across).copysign(sideways)];
        self.asked[axis] != 0.0 && self.ahead(axis, far[axis] + along, offsets).any(Face::stops)
    }

    /// How far ahead a face may be that is to explain where the body stopped.
    pub fn sight(&self, axis: usize) -> f64 {
        if self.terms.blocked == Blocked::Cancel { self.asked[axis].abs() } else { self.progress(axis) }
    }

    /// Whether the body made its move on this axis, or a face at these offsets stopped it.
    fn is_explained(&self, axis: usize, across: [f64; 2]) -> bool {
        !self.is_short(axis) || self.ahead(axis, self.sight(axis), across).any(Face::stops)
    }

    pub fn fault(&self) -> Option<&'static Code> {
        if let Some(code) = AXES.into_iter().find_map(|axis| self.overshoot(axis)) {
            return Some(code);
        }
        if self.solids.hold(&self.to, self.tolerance.depth) {
            return Some(code::INSIDE);
        }
        let mut obstacles = Obstacles::solids(self.solids, &self.from, self.moved, self.tolerance.depth);
        if !obstacles.allow_path(self.moved) {
            return Some(code::THROUGH);
        }
        if self.add_platforms(&mut obstacles) && !obstacles.allow_path(self.moved) {
            return Some(code::FALLS);
        }
        if self.terms.response == Response::Stop {
            return self.fault_of_stop(&obstacles);
        }
        match AXES.into_iter().find(|&axis| !self.is_explained(axis, self.travelled(axis))) {
            Some(axis) => Some(self.name_stop(axis)),
            None => (!self.follows_response(&obstacles)).then_some(code::RESPONSE),
        }
    }

    fn overshoot(&self, axis: usize) -> Option<&'static Code> {
        let (progress, play) = (self.progress(axis), self.play(axis));
        let is_backwards = progress < -play || (self.asked[axis] == 0.0 && progress > play);
        if !is_backwards && progress <= self.asked[axis].abs() + play {
            return None;
        }
        let feet = self.to.high[1];
        let stands_on_platform = self
            .solids
            .near(&self.to.grown(play))
            .any(|(part, tile)| tile == Tile::Platform && (part.low[1] - feet).abs() <= play);
        let is_snapped_to = |face: &Face| {
            let is_touched = face.overlap(self.travelled(axis)).abs() <= self.play(1 - axis);
            matches!(face.surface, Surface::Wall | Surface::Seam)
                && is_touched
                && (face.gap - progress).abs() <= play
        };
        // Inside a solid, some face is in line by chance.
        let is_free = || !self.solids.hold(&self.to, self.tolerance.depth);
        Some(match is_backwards {
            _ if axis == 1 && self.moved[1] < 0.0 && stands_on_platform => code::LIFTS,
            true if self.faces[axis].iter().any(is_snapped_to) && is_free() => code::TOUCHED,
            true => code::BACKWARDS,
            false => code::TOO_FAR,
        })
    }

    /// Whether every sound mover takes the feet to have been at or above a platform.
    fn was_above(&self, platform: &Face) -> bool {
        let doubt = if self.is_exact(1) { 0.0 } else { self.play(1) };
        platform.gap >= doubt || (self.rests && platform.gap >= -self.tolerance.slack)
    }

    /// Adds the platforms that must hold the body, and says whether there are any.
    fn add_platforms(&self, obstacles: &mut Obstacles) -> bool {
        let depth = self.tolerance.depth;
        let holds = |face: &&Face| {
            face.surface == Surface::Platform && self.was_above(face) && face.gap + depth < self.moved[1]
        };
        let inset = depth + self.tolerance.hidden[0];
        let holding = self.faces[1].iter().filter(holds);
        holding
            .map(|face| {
                let heights = [face.gap - depth, face.gap + depth].map(|y| y.max(0.0));
                obstacles.add_ledge([face.beside[0] + inset, face.beside[1] - inset], heights);
            })
            .count()
            > 0
    }

    /// Names a stop on an axis that nothing explains.
    fn name_stop(&self, axis: usize) -> &'static Code {
        let (across, other, play) = (self.travelled(axis), 1 - axis, self.play(axis));
        let in_reach = |surface: Surface| {
            self.faces[axis].iter().filter(move |face| {
                face.surface == surface && -play <= face.gap && face.gap <= self.asked[axis].abs() + play
            })
        };
        let is_grazed = |face: &&Face| face.overlap(across).abs() <= self.play(other);
        let is_at = |face: &Face| (face.gap - self.progress(axis)).abs() <= play;
        let is_blocked_too = self.is_short(other) && self.may_be_stopped(other);
        let meets_platform = self.faces[axis].iter().any(|face| {
            let is_in_it =
                -self.tile() - self.from.size()[axis] < face.gap && face.gap < self.asked[axis].abs();
            matches!(face.surface, Surface::Platform | Surface::PlatformEdge)
                && is_in_it
                && face.overlap(across) > 0.0
        });
        let is_at_seam = in_reach(Surface::Seam).filter(is_grazed).any(is_at);
        // In a map every stop on a whole tile is at some seam.
        if self.may_be_stopped(axis) && !(is_at_seam && matches!(self.solids, Solids::Walls(_))) {
            code::GAP
        } else if is_at_seam {
            code::SEAM
        } else if in_reach(Surface::Wall).filter(is_grazed).any(is_at) {
            code::CORNER
        } else if is_blocked_too {
            code::STUCK
        } else if meets_platform {
            code::PLATFORM_BLOCKS
        } else if matches!(self.solids, Solids::Walls(_)) {
            // Only movers in a map cancel a move, and so stop before what they snag on.
            code::SHORT
        } else if in_reach(Surface::Seam).any(|face| is_grazed(&face)) {
            code::SEAM
        } else if in_reach(Surface::Wall).any(|face| is_grazed(&face)) {
            code::CORNER
        } else {
            code::SHORT
        }
    }

    /// Judges a mover that goes straight, and drops the rest of its move at the first hit.
    fn fault_of_stop(&self, obstacles: &Obstacles) -> Option<&'static Code> {
        // A wall on either axis explains the stop on both, so that axis names the fault.
        let short = AXES.into_iter().filter(|&axis| self.is_short(axis));
        let may_hit =
            || AXES.into_iter().any(|axis| self.may_hit_within(axis, AXES.map(|axis| self.sight(axis))));
        if let Some(short) = short.min_by_key(|&axis| !self.may_be_stopped(axis)).filter(|_| !may_hit()) {
            return Some(self.name_stop(short));
        }
        let [dx, dy] = self.asked;
        // A remainder turns the line, and the stop on it is rounded too.
        let Tolerance { slack, grid, hidden, .. } = self.tolerance;
        let play = 2.0 * slack + grid + hidden.into_iter().fold(grid, f64::max);
        let is_on_line = (self.moved[0] * dy - self.moved[1] * dx).abs() <= play * (dx.abs() + dy.abs());
        let is_straight = self.terms.blocked == Blocked::Cancel
            || self.tolerance.grid > 0.0
            || obstacles.allow_line([0.0; 2], self.moved);
        (!is_on_line || !is_straight).then_some(code::RESPONSE)
    }

    /// Retraces the way that the response prescribes.
    fn follows_response(&self, obstacles: &Obstacles) -> bool {
        let (start, end) = ([0.0; 2], self.moved);
        let is_firm = |axis: usize, across: f64| {
            let mut ahead = self.ahead(axis, self.sight(axis), [across; 2]);
            !(self.is_short(axis) && self.tolerance.stops_sharp[1 - axis])
                || ahead.any(|face| face.stops() && face.overlap([across; 2]) > 0.0)
        };
        let turns_at = |turn: [f64; 2], first: usize| {
            obstacles.allow_line(start, turn)
                && obstacles.allow_line(turn, end)
                && self.is_explained(first, [turn[1 - first]; 2])
                && self.is_explained(1 - first, [end[first]; 2])
                && is_firm(1 - first, end[first])
        };
        let slides = |axis: usize| {
            // A stop that is off by rounding is, on a shallow move, far along the wall.
            let stops = self.faces[axis]
                .iter()
                .map(|face| face.gap)
                .filter(|gap| (gap - self.progress(axis)).abs() <= self.play(axis));
            let (length, sideways) = (self.asked[axis].abs(), self.asked[1 - axis]);
            let (most, grid) = (self.progress(1 - axis).max(0.0), self.tolerance.grid);
            let across = |reached: f64| (reached / length).clamp(0.0, 1.0) * sideways.abs();
            // The line meets this axis's face before the body has come to its end on the other.
            let is_first =
                across(self.progress(axis) - self.play(axis) - grid) <= most + self.play(1 - axis) + grid;
            length > 0.0
                && is_first
                && stops.chain([self.progress(axis)]).any(|reached| {
                    let mut turn = end;
                    turn[1 - axis] = across(reached).min(most).copysign(sideways);
                    // A face goes before a corner that is met at the same time.
                    let is_with_face = turn == end && self.is_short(1 - axis);
                    turns_at(turn, axis) && (!is_with_face || is_firm(axis, end[1 - axis]))
                })
        };
        // A hidden remainder moves the turn to where it cannot be retraced.
        let is_blurred = self.tolerance.hidden != [0.0; 2];
        match self.terms.response {
            Response::XThenY => turns_at([end[0], 0.0], 0) && is_firm(0, 0.0),
            Response::YThenX => turns_at([0.0, end[1]], 1) && is_firm(1, 0.0),
            Response::Slide => is_blurred || end == start || AXES.into_iter().any(slides),
            _ => true,
        }
    }
}
