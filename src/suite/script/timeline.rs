//! A script with what was reported and what should have been, step by step.

use std::collections::BTreeMap;

use super::Script;
use super::wire::Output;
use crate::geometry::{Aabb, Bounds, Rect};
use crate::oracle::script::{Damage, Filter, Id, Op};
use crate::suite::Fault;
use crate::suite::shared::picture::{Moment, Picture, Role, Shape};
use crate::text::number;

/// A picture draws at most this many bodies in a step.
const MOST_BODIES: usize = 64;

pub(crate) fn picture<T: Output>(
    script: &Script,
    got: Option<&Vec<Vec<T>>>,
    want: &[Vec<T>],
    fault: Option<&Fault>,
) -> Picture {
    Picture::Timeline(moments(
        script,
        got.map(Vec::as_slice),
        want,
        fault.and_then(|fault| fault.place),
        &|id| id.to_string(),
    ))
}

pub(crate) fn moments<T: Output>(
    script: &Script,
    got: Option<&[Vec<T>]>,
    want: &[Vec<T>],
    place: Option<(usize, Id, Id)>,
    name: &dyn Fn(Id) -> String,
) -> Vec<Moment> {
    let timed = script
        .ops()
        .any(|op| matches!(op, Op::Add(body) if body.damage.and_then(Damage::interval).is_some()));
    let role = |id: Id| match place {
        Some((_, a, b)) if id == a.min(b) => Role::Mover,
        Some((_, a, b)) if id == a.max(b) => Role::Other,
        _ => Role::Scenery,
    };
    let mut bodies: BTreeMap<Id, (Bounds, bool)> = BTreeMap::new();
    let moment = |(index, step): (usize, &crate::oracle::script::Step<Rect>)| {
        for op in &step.ops {
            match (op, bodies.get_mut(&op.id())) {
                (Op::Add(body), _) => drop(bodies.insert(body.id, (Aabb::new(&body.rect).bounds, true))),
                (Op::Remove(id), _) => drop(bodies.remove(id)),
                (Op::Move(_, rect), Some(body)) => body.0 = Aabb::new(rect).bounds,
                (Op::Disable(_) | Op::Enable(_), Some(body)) => body.1 = matches!(op, Op::Enable(_)),
                _ => {}
            }
        }
        let enabled = bodies.iter().filter(|(_, (_, enabled))| *enabled).enumerate();
        let drawn = enabled.filter(|(rank, (id, _))| *rank < MOST_BODIES || role(**id) != Role::Scenery);
        let words = |all: &[Vec<T>]| {
            all.get(index).into_iter().flatten().map(|output| output.describe(name)).collect()
        };
        Moment {
            number: index as u64 + 1,
            dt: timed.then_some(step.dt),
            ops: step.ops.iter().map(|op| describe(op, name)).collect(),
            bodies: drawn
                .map(|(_, (&id, &(bounds, _)))| Shape { label: name(id), bounds, role: role(id) })
                .collect(),
            got: got.map(words),
            want: words(want),
            wrong: place.is_some_and(|(step, ..)| step == index),
        }
    };
    script.steps.iter().enumerate().map(moment).collect()
}

fn describe(op: &Op<Rect>, name: &dyn Fn(Id) -> String) -> String {
    let bits = |filter: Filter| format!("layer {} mask {}", filter.layer, filter.mask);
    let mut words = vec![op.verb().to_owned(), name(op.id())];
    match op {
        Op::Add(body) => {
            words.push(body.rect.to_string());
            words.extend((body.filter != Filter::default()).then(|| bits(body.filter)));
            words.extend(body.damage.map(|damage| damage.kind().to_string()));
            words.extend(
                body.damage.and_then(Damage::interval).map(|interval| format!("{} s", number(interval))),
            );
            words.extend(body.removes_itself.then(|| "remove-self".to_owned()));
        }
        Op::Move(_, rect) => words.push(rect.to_string()),
        Op::Filter(_, filter) => words.push(bits(*filter)),
        Op::Remove(_) | Op::Disable(_) | Op::Enable(_) => {}
    }
    words.join(" ")
}
