//! A script with what was reported and what should have been, step by step.

use std::collections::BTreeMap;

use super::answer::Output;
use super::{Geometry, Script};
use crate::model::Fault;
use crate::oracle::script::{Damage, Filter, Id, Op, Ray};
use crate::picture::{Drawn, Moment, Outline, Picture, Role};
use crate::shape::Shape;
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
        .any(|op| matches!(op, Op::Add(body) if body.damage.and_then(Damage::interval).or(body.cooldown).is_some()));
    let role = |id: Id| match place {
        Some((_, a, b)) if id == a.min(b) => Role::Mover,
        Some((_, a, b)) if id == a.max(b) => Role::Other,
        _ => Role::Scenery,
    };
    let mut bodies: BTreeMap<Id, (Shape, bool)> = BTreeMap::new();
    let moment =
        |(index, step): (usize, &crate::oracle::script::Step<Geometry>)| {
            for op in &step.ops {
                match (op, bodies.get_mut(&op.id())) {
                    (Op::Add(body), _) => drop(bodies.insert(body.id, (body.rect.clone(), true))),
                    (Op::Remove(id), _) => drop(bodies.remove(id)),
                    (Op::Move(_, rect), Some(body)) => body.0 = rect.clone(),
                    (Op::Disable(_) | Op::Enable(_), Some(body)) => body.1 = matches!(op, Op::Enable(_)),
                    _ => {}
                }
            }
            let enabled = bodies.iter().filter(|(_, (_, enabled))| *enabled).enumerate();
            let drawn = enabled.filter(|(rank, (id, _))| *rank < MOST_BODIES || role(**id) != Role::Scenery);
            let words = |all: &[Vec<T>]| {
                all.get(index).into_iter().flatten().map(|output| output.describe(name)).collect()
            };
            let queries = || step.areas().enumerate().map(|(at, rect)| (query_name(at), rect));
            let rays = || step.rays().enumerate().map(|(at, ray)| (ray_name(at), ray));
            Moment {
                number: index as u64 + 1,
                dt: timed.then_some(step.dt),
                ops: step
                    .ops
                    .iter()
                    .map(|op| describe(op, name))
                    .chain(queries().map(|(label, rect)| format!("{label} {rect}")))
                    .chain(rays().map(|(label, Ray { from: [x, y], by: [dx, dy] })| {
                        format!("{label} from [{x}, {y}] by [{dx}, {dy}]")
                    }))
                    .collect(),
                bodies: drawn
                    .flat_map(|(_, (&id, (shape, _)))| Drawn::each(&name(id), shape, role(id)))
                    .chain(queries().map(|(label, rect)| Drawn::of(label, &Shape::Rect(*rect), Role::Other)))
                    .chain(rays().map(|(label, ray)| {
                        Drawn::outlined(label, Outline::new(ray.ends(), 0.0), Role::Other)
                    }))
                    .collect(),
                got: got.map(words),
                want: words(want),
                wrong: place.is_some_and(|(step, ..)| step == index),
            }
        };
    script.steps.iter().enumerate().map(moment).collect()
}

pub(crate) fn query_name(index: usize) -> String {
    format!("query {}", index + 1)
}

pub(crate) fn ray_name(index: usize) -> String {
    format!("ray {}", index + 1)
}

/// A shape's numbers, after its kind unless it is a rectangle.
pub(crate) fn spelled(shape: &Shape) -> String {
    if let Shape::Rect(rect) = shape { rect.to_string() } else { format!("{} {shape}", shape.kind()) }
}

/// An `add` or a `disable` as the state that it leaves.
pub(crate) fn describe_state(op: &Op<Geometry>, name: &dyn Fn(Id) -> String) -> String {
    let state = if matches!(op, Op::Add(_)) { "at" } else { "disabled" };
    let subject = format!("{} {}", op.verb(), name(op.id()));
    describe(op, name).replacen(&subject, &format!("{} is {state}", name(op.id())), 1)
}

fn describe(op: &Op<Geometry>, name: &dyn Fn(Id) -> String) -> String {
    let bits = |filter: Filter| format!("layer {} mask {}", filter.layer, filter.mask);
    let mut words = vec![op.verb().to_owned(), name(op.id())];
    match op {
        Op::Add(body) => {
            words.push(spelled(&body.rect));
            words.extend((body.filter != Filter::default()).then(|| bits(body.filter)));
            words.extend(body.damage.map(|damage| damage.kind().to_string()));
            words.extend(
                body.damage.and_then(Damage::interval).map(|interval| format!("{} s", number(interval))),
            );
            words.extend(body.cooldown.map(|cooldown| format!("cooldown {} s", number(cooldown))));
            words.extend(body.removes_itself.then(|| "remove-self".to_owned()));
        }
        Op::Move(_, rect) => words.push(spelled(rect)),
        Op::Filter(_, filter) => words.push(bits(*filter)),
        Op::Remove(_) | Op::Disable(_) | Op::Enable(_) => {}
    }
    words.join(" ")
}
