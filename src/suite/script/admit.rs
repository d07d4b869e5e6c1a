//! Whether a script is valid, in the domain, and asks only what the subject can do.

use std::collections::{BTreeMap, BTreeSet};

use super::{Purpose, Script};
use crate::geometry::{AXES, Bounds, Form, Rect};
use crate::oracle::script::{Body, Filter, Id, Op};
use crate::suite::{Capability, Setup};

/// The longer side of the move from one place to another.
pub(super) fn distance(from: &Rect, to: &Rect) -> f64 {
    let on = |axis: usize| (to.fields[axis].approx() - from.fields[axis].approx()).abs();
    on(0).max(on(1))
}

struct Living {
    rect: Rect,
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
        && script.steps.iter().all(|step| {
            if !checker.reserved.is_empty() {
                checker.living.values_mut().for_each(|body| body.reach = body.rect.written_bounds());
            }
            step.dt > 0.0
                && (fixed_dt == 0.0 || step.dt == fixed_dt)
                && step.ops.iter().all(|op| checker.takes(op))
        })
}

impl Checker<'_> {
    fn takes(&mut self, op: &Op<Rect>) -> bool {
        let (setup, id) = (self.setup, op.id());
        let taken = match (op, self.living.get_mut(&id)) {
            (Op::Add(body), None) => self.add(body),
            (Op::Add(_), Some(_)) | (_, None) => false,
            (_, Some(body)) if body.doubtful => false,
            (Op::Remove(_), Some(_)) => self.living.remove(&id).is_some(),
            (Op::Move(_, rect), Some(body)) => {
                let from = std::mem::replace(&mut body.rect, *rect);
                body.reach = body.reach.union(&rect.written_bounds());
                same_size(&from, rect) && distance(&from, rect) <= setup.terms.max_move && holds(setup, rect)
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

    fn add(&mut self, body: &Body<Rect>) -> bool {
        let (setup, is_new) = (self.setup, self.used.insert(body.id));
        let id_is_free = is_new
            || (setup.can(Capability::ReuseIds) && !body.removes_itself && !self.reserved.contains(&body.id));
        self.reserved.extend(body.removes_itself.then_some(body.id));
        let reach = body.rect.written_bounds();
        self.living.insert(
            body.id,
            Living {
                rect: body.rect,
                reach,
                enabled: true,
                removes_itself: body.removes_itself,
                doubtful: false,
            },
        );
        id_is_free
            && (1..=setup.terms.max_id).contains(&body.id.0)
            && self.living.len() as u64 <= setup.terms.max_bodies
            && holds(setup, &body.rect)
            && (body.filter == Filter::default() || takes_filter(setup, body.filter))
            && (!body.removes_itself
                || (self.purpose == Purpose::Contacts && setup.can(Capability::Reactions)))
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

fn holds(setup: &Setup, rect: &Rect) -> bool {
    let mut bounds = rect.written_bounds();
    let in_domain = setup.holds(&bounds);
    let thinnest = 2.0 * setup.slack_at_rest(bounds.magnitude());
    if bounds.magnitude() > 1e15 {
        // Out here the rounded edges no longer give the size.
        bounds = Bounds::new([setup.lattice.centre; 2], AXES.map(|axis| rect.size(axis).approx()));
    }
    in_domain && setup.holds_box(&bounds, thinnest)
}

fn same_size(a: &Rect, b: &Rect) -> bool {
    if a.form == Form::Corners {
        a.size(0) == b.size(0) && a.size(1) == b.size(1)
    } else {
        a.fields[2..] == b.fields[2..]
    }
}
