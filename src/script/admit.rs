//! Whether a script is valid, in the domain, and asks only what the subject can do.

use std::collections::{BTreeMap, BTreeSet};

use super::{Geometry, KINDS, Purpose, Script};
use crate::contract::DamageKind;
use crate::exact::AXES;
use crate::oracle::scene::place::{anchor, same_size};
use crate::oracle::script::{Body, Filter, Id, Op, Query};
use crate::setup::{Capability, Setup};
use crate::shape::plane::magnitude;
use crate::shape::{Bounds, Rect, Shape};

/// The longer side of the move from one place to another.
pub(crate) fn distance(from: &Shape, to: &Shape) -> f64 {
    let (from, to) = (anchor(from), anchor(to));
    let on = |axis: usize| (to[axis].approx() - from[axis].approx()).abs();
    on(0).max(on(1))
}

struct Living {
    shape: Shape,
    /// All that it has covered in this step.
    reach: Bounds,
    enabled: bool,
    removes_itself: bool,
    /// It removes itself and has been near another body, so it may be gone.
    doubtful: bool,
}

struct Checker<'a> {
    setup: &'a Setup,
    purpose: Purpose,
    living: BTreeMap<Id, Living>,
    used: BTreeSet<Id>,
    /// The ids of bodies that remove themselves, which name no other body.
    reserved: BTreeSet<Id>,
}

pub(crate) fn admits(setup: &Setup, script: &Script, purpose: Purpose) -> bool {
    let (living, used, reserved) = Default::default();
    let mut checker = Checker { setup, purpose, living, used, reserved };
    let fixed_dt = setup.terms.dt;
    script.quiet_tail() as u64 >= setup.terms.latency
        && !script.steps.is_empty()
        && (!script.stay || (purpose == Purpose::Contacts && setup.can(Capability::Stay)))
        && script.steps.iter().all(|step| {
            if !checker.reserved.is_empty() {
                checker.living.values_mut().for_each(|body| body.reach = body.shape.bounds());
            }
            step.dt > 0.0
                && (fixed_dt == 0.0 || step.dt == fixed_dt)
                && step.ops.iter().all(|op| checker.takes(op))
                && step.queries.iter().all(|query| purpose == Purpose::Pairs && takes_query(setup, query))
        })
}

pub(crate) fn takes_query(setup: &Setup, query: &Query) -> bool {
    match query {
        Query::Area(rect) => {
            setup.can(Capability::Queries) && !rect.has_zero_size() && holds_rect(setup, rect)
        }
        Query::Ray(ray) => {
            let [start, end] = ray.ends().map(|at| Bounds { low: at, high: at });
            let way = start.union(&end);
            setup.can(Capability::Rays)
                && setup.holds(&start)
                && setup.holds_move(&start, &ray.by)
                && way.magnitude() <= setup.shape_reach()
                && magnitude(way.size()) > 64.0 * setup.format.number.ulp(way.magnitude())
        }
    }
}

impl Checker<'_> {
    fn takes(&mut self, op: &Op<Geometry>) -> bool {
        let (setup, id) = (self.setup, op.id());
        let taken = match (op, self.living.get_mut(&id)) {
            (Op::Add(body), None) => self.add(body),
            (Op::Add(_), Some(_)) | (_, None) => false,
            (_, Some(body)) if body.doubtful => false,
            (Op::Remove(_), Some(_)) => self.living.remove(&id).is_some(),
            (Op::Move(_, to), Some(body)) => {
                let from = std::mem::replace(&mut body.shape, to.clone());
                body.reach = body.reach.union(&to.bounds());
                (same_size(&from, to) || (setup.can(Capability::Resize) && from.kind() == to.kind()))
                    && distance(&from, to) <= setup.terms.max_move
                    && holds(setup, to)
            }
            (Op::Filter(_, filter), Some(_)) => takes_filter(setup, *filter),
            (Op::Disable(_) | Op::Enable(_), Some(body)) => {
                body.enabled = !body.enabled;
                setup.can(Capability::Enable) && body.enabled == matches!(op, Op::Enable(_))
            }
        };
        if !self.reserved.is_empty() {
            self.cast_doubt(id);
        }
        taken
    }

    fn add(&mut self, body: &Body<Geometry>) -> bool {
        let (setup, is_new) = (self.setup, self.used.insert(body.id));
        let id_is_free = is_new
            || (setup.can(Capability::ReuseIds) && !body.removes_itself && !self.reserved.contains(&body.id));
        self.reserved.extend(body.removes_itself.then_some(body.id));
        let reach = body.rect.bounds();
        self.living.insert(
            body.id,
            Living {
                shape: body.rect.clone(),
                reach,
                enabled: true,
                removes_itself: body.removes_itself,
                doubtful: false,
            },
        );
        let has_cooldown = self.purpose == Purpose::Hits
            && body.damage.is_none()
            && setup.terms.rules.contains(&DamageKind::Contact);
        id_is_free
            && (1..=setup.terms.max_id).contains(&body.id.0)
            && self.living.len() as u64 <= setup.terms.max_bodies
            && holds(setup, &body.rect)
            && (body.filter == Filter::default() || takes_filter(setup, body.filter))
            && (!body.removes_itself
                || (self.purpose == Purpose::Contacts && setup.can(Capability::Reactions)))
            && match body.cooldown {
                Some(cooldown) => has_cooldown && cooldown > 0.0 && cooldown.is_finite(),
                None => !has_cooldown,
            }
            && body.damage.is_none_or(|damage| {
                self.purpose == Purpose::Hits
                    && setup.terms.rules.contains(&damage.kind())
                    && damage.interval().is_none_or(|it| it > 0.0)
            })
    }

    fn cast_doubt(&mut self, changed: Id) {
        let Some(reach) = self.living.get(&changed).map(|body| body.reach) else { return };
        let reach = reach.grown(4.0 * self.setup.slack(reach.magnitude() + self.setup.terms.max_size));
        let mut is_near = false;
        for (_, other) in
            self.living.iter_mut().filter(|(id, other)| **id != changed && other.reach.meets(&reach))
        {
            (other.doubtful, is_near) = (other.removes_itself, true);
        }
        if let Some(body) = self.living.get_mut(&changed) {
            body.doubtful = is_near && body.removes_itself;
        }
    }
}

fn takes_filter(setup: &Setup, filter: Filter) -> bool {
    setup.can(Capability::Layers) && (filter.layer | filter.mask) & !setup.all_layers() == 0
}

/// Whether a body may have this shape and place.
pub(crate) fn holds(setup: &Setup, shape: &Shape) -> bool {
    match shape {
        Shape::Rect(rect) => holds_rect(setup, rect),
        _ => {
            KINDS.iter().any(|&(kind, can)| kind == shape.kind() && setup.can(can))
                && setup.holds_shape(shape)
        }
    }
}

fn holds_rect(setup: &Setup, rect: &Rect) -> bool {
    let bounds = rect.written_bounds();
    let thinnest = 2.0 * setup.slack_at_rest(bounds.magnitude());
    let fits = |axis: usize| {
        // Far out, the rounded edges no longer give the size.
        let size = if bounds.magnitude() > 1e15 { rect.size(axis).approx() } else { bounds.size()[axis] };
        (size > thinnest && setup.terms.min_size <= size && size <= setup.terms.max_size)
            || (rect.size_sign(axis).is_eq() && setup.terms.declares("zero_size"))
    };
    setup.holds(&bounds) && AXES.into_iter().all(fits)
}
