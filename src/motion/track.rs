//! One body that collides, followed from frame to frame.

use super::figure::travel;
use super::inside::{Holding, Inside, Pardon, Standing};
use super::passing::{is_return, through_pickup, through_solid, thrown};
use super::platform::{Drift, Footing};
use super::stutter::{Running, Shaking};
use super::view::{Near, Other, Scene, View};
use super::{Doubt, Figure, Lore, Met, Role, code};
use crate::exact::AXES;
use crate::model::Code;
use crate::oracle::script::Id;
use crate::shape::plane::{Point, magnitude};
use crate::shape::{Bounds, Shape};

/// A body may be outside the bounds for this many frames, since a game may take its time to bring it back.
const MOST_OUTSIDE: u64 = 120;
/// When a recording ends, this many are enough if the body is not on its way back.
const OUTSIDE_AT_END: u64 = 10;

/// What a rule has seen.
pub(super) struct Seen {
    pub code: &'static Code,
    pub doubt: Doubt,
    pub other: Option<Id>,
}

impl Seen {
    pub fn plain(code: &'static Code) -> Self {
        Self { code, doubt: Doubt::None, other: None }
    }
}

/// A fault, unless its doubt is settled in the game's favour.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub code: &'static Code,
    pub doubt: Doubt,
    pub id: Id,
    /// The solid body or the pickup, if it is about one.
    pub other: Option<Id>,
    pub frame: u64,
    pub before: Option<Shape>,
    pub now: Shape,
}

/// A body that collides, as a frame has it.
pub(crate) struct Mover<'a> {
    pub id: Id,
    pub shape: &'a Shape,
    pub figure: &'a Figure,
    pub role: Role,
    pub mask: u64,
    /// It was put here on purpose.
    pub has_jumped: bool,
}

/// What the judging of many frames adds up to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub lore: Lore,
    pub sightings: Vec<Sighting>,
    /// What is near the body that was judged last.
    pub near: Vec<Near>,
}

/// How a body stands after a frame, for those who steer it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Felt {
    pub by: Point,
    /// A bit for each way in which a face that it is up against looks.
    pub sides: u8,
    /// It is at rest on a one-way solid.
    pub is_perched: bool,
    /// Its depth in a solid, as a share of the skin.
    pub strain: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    last: (Shape, Figure),
    is_new: bool,
    by: Point,
    /// Where it starts, and so where it may be brought back to.
    home: Figure,
    standing: Standing,
    /// Where it was last free, while it dips into a solid.
    free: Option<Box<(Shape, Figure)>>,
    due: Option<Box<(Sighting, Pardon)>>,
    /// The last frame in which it was within the bounds, unless it has been told of since.
    within_at: Option<u64>,
    is_outside: bool,
    /// Its last heights, and for how many frames it has touched nothing.
    flight: ([f64; 9], usize),
    drift: Drift,
    inside: Inside,
    holding: Holding,
    footing: Footing,
    running: Running,
    shaking: Shaking,
}

impl Track {
    pub fn new(mover: &Mover<'_>, home: Option<&Figure>, frame: u64) -> Self {
        let (inside, holding, footing, running, shaking, flight) = Default::default();
        Self {
            last: (mover.shape.clone(), mover.figure.clone()),
            is_new: true,
            by: [0.0; 2],
            home: home.unwrap_or(mover.figure).clone(),
            standing: Standing::Free,
            free: None,
            due: None,
            within_at: None,
            is_outside: false,
            flight,
            drift: Drift { heading: [0.0; 2], moved_at: [frame; 2] },
            inside,
            holding,
            footing,
            running,
            shaking,
        }
    }

    /// Whether the next frames may show a fault even if the body stays where it is.
    pub fn is_pending(&self) -> bool {
        self.due.is_some() || self.inside.is_pending() || self.holding.is_pending() || self.is_leaving()
    }

    pub fn is_leaving(&self) -> bool {
        self.is_outside && self.within_at.is_some()
    }

    fn returns(&self, area: Option<Bounds>, now: &Figure) -> bool {
        is_return(area, &self.home, self.by, [&self.last.1, now])
    }

    /// Whether a move to here takes it a long way back, as at a death, when a game may put back all else too.
    pub fn respawns(&self, area: Option<Bounds>, now: &Figure) -> bool {
        magnitude(travel(&self.last.1.bounds, &now.bounds)) > 3.0 * now.longer_side()
            && self.returns(area, now)
    }

    /// All that another body must meet to matter in this frame.
    pub fn reach(&self, mover: &Mover<'_>) -> Bounds {
        let from = self.free.as_ref().map_or(&self.last.1, |free| &free.1);
        let way = if mover.has_jumped {
            mover.figure.bounds
        } else {
            mover.figure.bounds.union(&from.bounds).union(&self.last.1.bounds)
        };
        way.grown(mover.figure.shorter_side() / 2.0 + magnitude(self.by).min(mover.figure.longer_side()))
    }

    /// What stands if there is no next frame.
    pub fn at_end(&self, id: Id, scene: &Scene<'_>) -> Option<Sighting> {
        let away = |bounds: Bounds| {
            AXES.iter().any(|&axis| {
                let own = &self.last.1.bounds;
                (own.low[axis] > bounds.high[axis] && self.by[axis] >= 0.0)
                    || (own.high[axis] < bounds.low[axis] && self.by[axis] <= 0.0)
            })
        };
        let has_left = self.within_at.is_some_and(|at| scene.frame - at >= OUTSIDE_AT_END)
            && scene.level.bounds.is_some_and(away);
        let (frame, now) = (scene.frame, self.last.0.clone());
        let left =
            Sighting { code: code::LEAVES, doubt: Doubt::None, id, other: None, frame, before: None, now };
        self.due.as_ref().map(|due| due.0.clone()).or(has_left.then_some(left))
    }

    pub fn step(
        &mut self,
        scene: &Scene<'_>,
        mover: &Mover<'_>,
        others: &[Other],
        remarks: &mut Remarks,
    ) -> Felt {
        let has_jumped = mover.has_jumped || self.is_new || self.returns(scene.area, mover.figure);
        let (now, reach) = (mover.figure, self.reach(&Mover { has_jumped, ..*mover }));
        let Remarks { lore, sightings, near } = remarks;
        near.clear();
        scene.level.visit(&reach, |piece| {
            if piece.layer.is_none_or(|layer| layer & mover.mask != 0) {
                near.push(Near::of_level(piece, now));
            }
        });
        near.extend(others.iter().map(|other| Near::of_body(other, now)));

        let (last, terms, size) = (self.last.clone(), &scene.setup.terms, reach.magnitude());
        let view = &View {
            scene,
            role: mover.role,
            now,
            before: (!has_jumped).then_some(&last.1),
            by: if has_jumped { [0.0; 2] } else { travel(&last.1.bounds, &now.bounds) },
            side: now.shorter_side(),
            rounding: scene.setup.slack_at_rest(size) - terms.margin + 256.0 * f64::EPSILON * size,
            margin: (terms.margin > 0.0 || terms.declares("margin")).then_some(terms.margin),
            near,
        };
        for axis in AXES.into_iter().filter(|&axis| has_jumped || view.by[axis].abs() > view.rounding) {
            (self.drift.heading[axis], self.drift.moved_at[axis]) = (view.by[axis], scene.frame);
        }
        let sight = |Seen { code, doubt, other }: Seen, before: &Shape| {
            let before = (!has_jumped && before != mover.shape).then(|| before.clone());
            Sighting {
                code,
                doubt,
                id: mover.id,
                other,
                frame: scene.frame,
                before,
                now: mover.shape.clone(),
            }
        };

        let (standing, buried) = self.inside.step(view, lore);
        let due = self.due.take().filter(|due| due.1 == Pardon::Removal || standing != Standing::Free);
        match (due, buried) {
            (Some(due), _) => {
                sightings.push(due.0);
                self.inside.mark_told();
            }
            (None, Some((seen, None))) => sightings.push(sight(seen, &last.0)),
            (None, Some((seen, Some(pardon)))) => self.due = Some(Box::new((sight(seen, &last.0), pardon))),
            (None, None) => {}
        }
        let free = self.free.take().filter(|_| !has_jumped);
        let from = free.as_deref().or((self.standing == Standing::Free && !has_jumped).then_some(&last));
        let passed = from.filter(|_| standing == Standing::Free).and_then(|from| {
            through_solid(view, &from.1, free.is_none(), &self.inside.squeezed_by)
                .map(|seen| sight(seen, &from.0))
        });
        self.free = from.filter(|_| standing == Standing::Dipping).map(|from| Box::new(from.clone()));
        let of_player = mover.role.player.then(|| {
            lore.range = Some(lore.range.map_or(now.bounds, |range| range.union(&now.bounds)));
            let missed =
                self.holding.step(view).or_else(|| through_pickup(view).filter(|_| passed.is_none()));
            [missed, self.running.step(view, lore)]
        });
        let of_all = [
            if passed.is_none() { thrown(view, self.by, lore) } else { None },
            self.footing.step(view, &self.drift, lore),
            self.shaking.step(view),
            self.leaves(scene, &now.bounds),
        ];
        sightings.extend(passed);
        for seen in of_all.into_iter().chain(of_player.into_iter().flatten()).flatten() {
            sightings.push(sight(seen, &last.0));
        }
        (self.last, self.by, self.standing, self.is_new) =
            ((mover.shape.clone(), now.clone()), view.by, standing, false);
        self.feel(view, lore)
    }

    fn leaves(&mut self, scene: &Scene<'_>, now: &Bounds) -> Option<Seen> {
        self.is_outside = scene.level.bounds.is_some_and(|bounds| !bounds.meets(now));
        self.within_at = if self.is_outside { self.within_at } else { Some(scene.frame) };
        self.within_at.take_if(|at| scene.frame - *at >= MOST_OUTSIDE).map(|_| Seen::plain(code::LEAVES))
    }

    fn feel(&mut self, view: &View<'_>, lore: &mut Lore) -> Felt {
        let mut felt = Felt { by: view.by, is_perched: self.footing.is_perched(), ..Felt::default() };
        let mut met = [false; 4];
        for near in view.near {
            let is_met = near.gap.clearance <= view.reach() + magnitude(view.by) + near.moved;
            met[Met::Solid as usize] |= is_met && near.role.solid;
            met[Met::OneWay as usize] |= is_met && near.role.one_way.is_some();
            met[Met::Moving as usize] |= is_met && near.role.solid && near.moved > 0.0;
            met[Met::Pickup as usize] |= is_met && near.role.pickup && view.role.player;
            felt.sides |= near.touched_side(view.reach());
            felt.strain = felt.strain.max(if near.is_wall() {
                -near.gap.clearance / view.skin(near.moved)
            } else {
                0.0
            });
        }
        lore.met.iter_mut().zip(met).for_each(|(frames, is_met)| *frames += u64::from(is_met));

        // Over four frames, gravity shows even in whole pixels.
        let (heights, frames) = &mut self.flight;
        *frames = if felt.sides == 0 && view.before.is_some() { *frames + 1 } else { 0 };
        heights[*frames % 9] = view.now.centre()[1];
        if *frames >= 9 && (view.role.player || view.scene.keys.is_none()) {
            let gain = heights[*frames % 9] - 2.0 * heights[(*frames - 4) % 9] + heights[(*frames - 8) % 9];
            lore.pulls[usize::from(gain > 0.0)] += u64::from(gain.abs() > view.side / 256.0);
        }
        felt
    }
}
