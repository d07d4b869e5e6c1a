//! Judges a walk step by step, each from where the mover said that the body was.

use super::classes::{class, classes};
use super::scale::{Scale, USUAL_TILE, is_multiple};
use super::walk::{Stand, Walk};
use crate::contract::Response;
use crate::exact::{AXES, Num};
use crate::judge::moves::{Step, Tolerance, code, is_round};
use crate::model::verdict::class_if;
use crate::model::{Code, Fault, Verdict};
use crate::oracle::script::Id;
use crate::oracle::solids::{Face, Solids, faces};
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

/// A step may be cut into substeps that each round, so it gets the rounding of this many plain sums.
const SUBSTEPS: f64 = 4.0;

/// How far rounding may take a sound mover off in one step.
pub(super) fn rounding(setup: &Setup, walk: &Walk) -> f64 {
    let magnitude = walk.magnitude();
    let longest = walk.moves.iter().flatten().fold(0.0, |most, part| part.approx().abs().max(most));
    let substeps = SUBSTEPS * (longest / walk.map.tile()).clamp(1.0, 16.0);
    setup.slack_in_steps(magnitude, substeps) - setup.terms.margin
}

/// The slack of the last step. A mover with an epsilon keeps the rounding of every step before.
pub(super) fn last_slack(setup: &Setup, walk: &Walk) -> f64 {
    setup.terms.margin + rounding(setup, walk) * (1.0 + walk.moves.len() as f64 / 2.0)
}

fn tolerance(setup: &Setup, walk: &Walk) -> Tolerance {
    let (snap, tile) = (setup.terms.snap, walk.map.tile());
    let lengths = || walk.size().into_iter().chain(walk.anchor()).chain([tile]);
    // Where edges do not lie on the grid of positions, a body cannot be flush with them.
    let off_grid = if snap > 0.0 && !lengths().all(|length| is_multiple(length, snap)) { snap } else { 0.0 };
    let largest = walk.size().into_iter().fold(tile, f64::max);
    let slack = setup.terms.margin + rounding(setup, walk) + setup.tolerance(largest, largest);
    Tolerance {
        slack,
        hidden: [off_grid; 2],
        grid: snap.max(f64::from(setup.is_integer())),
        pixel: Scale::new(setup, tile).pixel,
        depth: slack + off_grid,
        is_sharp: [!setup.terms.keeps_off() && lengths().all(is_round); 2],
        stops_sharp: [false; 2],
    }
}

/// How far a whole-pixel mover has fallen behind on one axis since it was last stopped or turned.
#[derive(Clone, Copy, Default)]
struct Lag {
    behind: f64,
    last_move: f64,
    /// Whether the mover may have had a remainder when the count began.
    had_remainder: bool,
}

impl Lag {
    /// Counts a step, and says whether the error has added up.
    fn adds_up(&mut self, step: &Step<'_>, axis: usize, is_free: bool) -> bool {
        let (asked, had_remainder) = (step.asked[axis], step.tolerance.hidden[axis] > 0.0);
        if self.last_move != 0.0 && asked * self.last_move <= 0.0 {
            *self = Self { had_remainder, ..Self::default() };
        }
        self.behind += asked - step.moved[axis];
        self.last_move = asked;
        if !is_free {
            *self = Self { had_remainder, ..Self::default() };
        }
        let most = step.terms.snap * if self.had_remainder { 2.0 } else { 1.0 };
        self.behind.abs() > most + 32.0 * step.tolerance.slack
    }
}

/// What the judge carries from one step to the next.
struct Progress {
    body: Bounds,
    tolerance: Tolerance,
    rests: bool,
    on_ground: bool,
    lags: [Lag; 2],
    /// On each axis: whether there has been a move back, and one forward.
    directions: [[bool; 2]; 2],
    faces: [Vec<Face>; 2],
    under: Vec<Face>,
}

pub(super) fn judge(setup: &Setup, walk: &Walk, answer: &[Stand]) -> Verdict {
    let (map, body) = (&walk.map, walk.start());
    let large = walk.size().into_iter().any(|side| side > map.tile());
    let of_walk = class_if(walk.origin.is_some(), class::LEVEL)
        | class_if(map.tile() != USUAL_TILE && setup.terms.tile == 0.0, class::OTHER_TILE)
        | class_if(large && setup.terms.bodies.is_empty(), class::LARGE_BODY)
        | class_if(body.magnitude() > 100.0 * map.tile(), class::FAR);
    let mut verdict = Verdict::new(of_walk, None);
    if starts_in_skin(setup, walk) {
        return verdict;
    }
    let tolerance = tolerance(setup, walk);
    let mut progress = Progress {
        body,
        tolerance,
        rests: tolerance.is_sharp[1] && body.high[1] % map.tile() == 0.0,
        on_ground: false,
        lags: Default::default(),
        directions: Default::default(),
        faces: Default::default(),
        under: Vec::new(),
    };
    let kept_rounding = rounding(setup, walk) / 2.0;
    let has_slopes = map.tiles().iter().any(|tile| tile.is_slope());
    // Where `None`, `undefined` and `nil` are false, sound code may give the flag only when it is true.
    let has_flag = setup.can(Capability::OnGround) || answer.iter().any(|stand| stand.on_ground.is_some());
    for (index, (by, stand)) in walk.moves.iter().zip(answer).enumerate() {
        let stand = &Stand { on_ground: stand.on_ground.or(has_flag.then_some(false)), ..*stand };
        let Some((classes, fault)) = progress.step(setup, walk, by.map(Num::approx), stand, has_slopes)
        else {
            break;
        };
        verdict.classes |= classes;
        progress.tolerance.slack += kept_rounding;
        progress.tolerance.depth += kept_rounding;
        if let Some(code) = fault {
            // The wrong step alone tells of the cause.
            verdict.classes = of_walk | classes;
            verdict.faults.push(Fault { code, place: Some((index, Id(0), Id(0))) });
            break;
        }
    }
    verdict
}

/// Whether the body starts so near a solid that a mover with a margin, or one that touching blocks, may take it to be
/// inside.
pub(super) fn starts_in_skin(setup: &Setup, walk: &Walk) -> bool {
    let (margin, hair) = (setup.terms.margin, walk.map.tile() / 4096.0);
    let mut body = walk.start().grown(margin);
    for side in &setup.terms.touch_blocks {
        let (axis, sign) = side.direction();
        *(if sign > 0.0 { &mut body.high[axis] } else { &mut body.low[axis] }) += sign * hair;
    }
    setup.terms.keeps_off() && Solids::Map(&walk.map).hold(&body, margin / 1024.0)
}

impl Progress {
    /// The classes of a step and its fault, or `None` if neither it nor the rest of the walk can be judged.
    fn step(
        &mut self,
        setup: &Setup,
        walk: &Walk,
        asked: [f64; 2],
        stand: &Stand,
        has_slopes: bool,
    ) -> Option<(u64, Option<&'static Code>)> {
        let (terms, map, from, to) = (&setup.terms, &walk.map, self.body, walk.body_at(&stand.at));
        for axis in AXES {
            // A remainder that was left by a move the other way can make a step short by almost two.
            self.directions[axis][usize::from(asked[axis] > 0.0)] |= asked[axis] != 0.0;
            if self.tolerance.hidden[axis] > 0.0 && self.directions[axis] == [true; 2] {
                self.tolerance.hidden[axis] = 2.0 * terms.snap;
            }
            let is_cut = terms.response == Response::Stop && asked[1 - axis] != 0.0 && asked[axis] != 0.0;
            if terms.snap > 0.0 && (is_cut || (asked[axis] / terms.snap).fract() != 0.0) {
                self.tolerance.hidden[axis] = self.tolerance.hidden[axis].max(terms.snap);
            }
        }
        let is_sharp = AXES.map(|axis| self.tolerance.is_sharp[axis] && is_round(from.low[axis]));
        let tolerance = Tolerance { is_sharp, ..self.tolerance };
        let play = tolerance.slack + 2.0 * tolerance.grid;
        let reach = from.union(&from.moved(asked)).grown(2.0 * play);
        for axis in AXES {
            self.faces[axis].clear();
            self.faces[axis].extend(faces(map, &from, &reach, axis, asked[axis] >= 0.0));
        }
        let moved = AXES.map(|axis| to.low[axis] - from.low[axis]);
        let step = Step {
            terms,
            solids: Solids::Map(map),
            tolerance,
            from,
            to,
            asked,
            moved,
            faces: &self.faces,
            rests: self.rests,
        };
        let slopes = if has_slopes { step.at_slopes(map) } else { None };
        let (classes, mut fault) = match &slopes {
            None => (classes(&step, map.tile()), step.fault()),
            Some(slopes) if slopes.is_exposed() => return None,
            Some(slopes) => (class::SLOPE, slopes.fault()),
        };
        let assisted = fault.filter(|_| slopes.is_none()).and_then(|_| step.as_assisted());
        fault = assisted.unwrap_or(fault);
        let is_level = slopes.is_none() && assisted.is_none();
        for axis in AXES.into_iter().filter(|_| terms.snap > 0.0) {
            let stops_dead =
                terms.response == Response::Stop && AXES.into_iter().any(|axis| step.may_hit(axis));
            let is_free = is_level && !step.may_be_stopped(axis) && !stops_dead;
            fault = fault.or(self.lags[axis].adds_up(&step, axis, is_free).then_some(code::DRIFT));
        }
        if let (None, Some(on_ground)) = (fault, stand.on_ground) {
            let depth = step.probe() + asked[1].max(0.0);
            let below = Bounds { low: [to.low[0], to.high[1]], high: [to.high[0], to.high[1] + depth] };
            self.under.clear();
            self.under.extend(faces(map, &to, &below.grown(play), 1, true));
            fault = match &slopes {
                None if assisted.is_some() => None,
                None => step.fault_of_flag(&self.under, on_ground, self.on_ground),
                Some(slopes) => slopes.fault_of_flag(on_ground),
            };
            self.on_ground = on_ground;
        }
        self.rests = is_level && step.ends_resting();
        self.body = to;
        // A slope may leave a body on a fraction.
        if !is_level {
            self.tolerance.hidden = self.tolerance.hidden.map(|hidden| hidden.max(terms.snap));
        }
        let area = Bounds::new([0.0; 2], map.size().map(|tiles| tiles as f64 * map.tile()));
        let classes = classes | class_if(area.union(&from.moved(asked)) != area, class::OPEN_EDGE);
        Some((classes | class_if(stand.on_ground.is_some(), class::ON_GROUND), fault))
    }
}
