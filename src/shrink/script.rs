//! Makes a script shorter and plainer. Every edit leaves a script in which no operation names a dead id.

mod shapes;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::exact::power_of_two_at_most;
use crate::model::Edit;
use crate::oracle::script::{Damage, Filter, Id, Op};
use crate::script::{Geometry, Script};
use crate::setup::Setup;

/// Edits of single operations are tried on scripts with at most this many.
const FEW_OPS: usize = 40;
/// No edit leaves more bodies alive at once than this, or than there were. Without its removals, a long turnover
/// would be a pile with the square of its bodies in contacts.
const FEW_BODIES: usize = 16;

/// The halves of `0..length`, then its quarters, and so on down to single items. Later items come first.
pub(crate) fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.filter(|&size| size > 0).flat_map(move |size| {
        (0..length).step_by(size).rev().map(move |start| start..length.min(start + size))
    })
}

pub(crate) fn clutter(script: &Script) -> f64 {
    let bits = |bits: u64| f64::from(bits.count_ones() + 64 - bits.leading_zeros()) / 256.0;
    let filters: f64 = script.filters().map(|filter| 0.25 + bits(filter.layer) + bits(filter.mask)).sum();
    let of_op = |op: &Op<Geometry>| match op {
        Op::Add(body) => {
            let interval = body.damage.and_then(Damage::interval).or(body.cooldown).map_or(0.0, |it| {
                (it.min(8.0) + if it == power_of_two_at_most(it) { 0.0 } else { 8.0 }) / 64.0
            });
            3.0 + f64::from(u8::from(body.removes_itself))
                + (body.id.0 as f64).sqrt().sqrt() / 1024.0
                + interval
        }
        _ => 2.0,
    };
    let rate_changes = script.steps.windows(2).filter(|pair| pair[0].dt != pair[1].dt).count();
    let queries: usize = script.steps.iter().map(|step| step.queries.len()).sum();
    (script.steps.len() + queries) as f64
        + f64::from(u8::from(script.stay))
        + shapes::clutter(script)
        + rate_changes as f64 / 8.0
        + filters
        + script.ops().map(of_op).sum::<f64>()
}

struct Edits {
    all: Vec<Edit<Script>>,
    latency: u64,
    most_alive: usize,
}

impl Edits {
    fn push(&mut self, change: impl Fn(&mut Script) + 'static) {
        let (latency, most_alive) = (self.latency, self.most_alive);
        self.all.push(Box::new(move |script| {
            let mut changed = script.clone();
            change(&mut changed);
            drop_orphans(&mut changed);
            (changed.most_alive() <= most_alive).then(|| changed.settled(latency))
        }));
    }

    /// Changes one operation, counted through the whole script.
    fn push_on_op(&mut self, index: usize, change: impl Fn(&mut Op<Geometry>) + 'static) {
        self.push(move |script| script.ops_mut().skip(index).take(1).for_each(&change));
    }
}

pub(crate) fn edits(setup: &Setup, script: &Script) -> Vec<Edit<Script>> {
    let most_alive = script.most_alive().max(FEW_BODIES);
    let mut edits = Edits { all: Vec::new(), latency: setup.terms.latency, most_alive };
    let (ids, op_count) = (ids_in_order(script), script.ops().count());
    for range in chunks(script.steps.len()).take(8) {
        edits.push(move |script| script.steps.truncate(range.start));
    }
    for range in chunks(ids.len()) {
        let gone: BTreeSet<Id> = ids[range].iter().copied().collect();
        edits.push(move |script| retain_ops(script, |_, op| !gone.contains(&op.id())));
    }
    for range in chunks(script.steps.len()) {
        edits.push(move |script| {
            drop(script.steps.drain(range.start.min(script.steps.len())..range.end.min(script.steps.len())))
        });
    }
    for range in chunks(op_count) {
        edits.push(move |script| retain_ops(script, |index, _| !range.contains(&index)));
    }
    for index in (1..script.steps.len()).rev().filter(|&index| !script.steps[index].ops.is_empty()) {
        edits.push(move |script| merge_steps(script, index));
    }
    for range in chunks(script.steps.iter().map(|step| step.queries.len()).sum()) {
        edits.push(move |script| {
            let mut indices = 0..;
            for step in &mut script.steps {
                step.queries.retain(|_| indices.next().is_some_and(|index| !range.contains(&index)));
            }
        });
    }
    whole_script(&mut edits, setup);
    shapes::edits(&mut edits, setup, script);
    if op_count <= FEW_OPS {
        single_ops(&mut edits, script);
        for id in ids {
            for lower in [
                1,
                2,
                3,
                id.0 / 2,
                1 << id.0.max(1).ilog2(),
                id.0 - (1 << id.0.max(1).ilog2()) / 2,
                id.0 - id.0 / 16,
                id.0.saturating_sub(1),
            ] {
                edits.push(move |script| {
                    rename(script, |old| {
                        if old == id {
                            Id(lower)
                        } else if old.0 == lower {
                            id
                        } else {
                            old
                        }
                    })
                });
            }
        }
    }
    edits.all
}

fn whole_script(edits: &mut Edits, setup: &Setup) {
    edits.push(|script| script.stay = false);
    edits.push(|script| {
        retain_ops(script, |_, op| !matches!(op, Op::Filter(..)));
        script.ops_mut().filter_map(filter_of).for_each(|filter| *filter = Filter::default());
    });
    for bit in (0..setup.terms.layer_bits).rev() {
        let changes: [fn(u64, u64) -> u64; 4] = [
            |bits, bit| bits & !(1 << bit),
            |bits, bit| bits >> bit,
            |bits, bit| bits & !(1 << bit) | (bits & 1 << bit) >> 1,
            |bits, bit| bits & !(1 << bit) | bits >> bit & 1,
        ];
        for change in changes {
            edits.push(move |script| {
                for filter in
                    script.ops_mut().filter_map(filter_of).filter(|filter| **filter != Filter::default())
                {
                    *filter = Filter { layer: change(filter.layer, bit), mask: change(filter.mask, bit) };
                }
            });
        }
    }
    edits.push(|script| number_from_one(script, ids_in_order(script)));
    let dt = setup.dt();
    edits.push(move |script| script.steps.iter_mut().for_each(|step| step.dt = dt));
}

fn single_ops(edits: &mut Edits, script: &Script) {
    for (index, op) in script.ops().enumerate() {
        match op.clone() {
            Op::Move(id, rect) => edits.push(move |script| {
                let earlier = script
                    .ops_mut()
                    .take(index)
                    .filter_map(|op| if let Op::Add(body) = op { Some(body) } else { None });
                earlier
                    .filter(|body| body.id == id)
                    .last()
                    .into_iter()
                    .for_each(|body| body.rect = rect.clone());
                retain_ops(script, |other, _| other != index);
            }),
            Op::Add(body) => {
                for interval in [0.03125, 0.0625, 0.125, 0.25, 0.5]
                    .into_iter()
                    .filter(|_| body.damage.and_then(Damage::interval).or(body.cooldown).is_some())
                {
                    edits.push_on_op(index, move |op| match op {
                        Op::Add(body) if body.cooldown.is_some() => body.cooldown = Some(interval),
                        Op::Add(body) if body.damage.and_then(Damage::interval).is_some() => {
                            body.damage = Some(Damage::Periodic { interval });
                        }
                        _ => {}
                    });
                }
                edits.push_on_op(index, |op| {
                    if let Op::Add(body) = op {
                        body.removes_itself = false
                    }
                });
            }
            _ => {}
        }
        if filter_of(&mut op.clone()).is_some_and(|filter| *filter != Filter::default()) {
            for (layer, mask) in [
                (Some(1), Some(1)),
                (Some(1), None),
                (None, Some(1)),
                (None, Some(0)),
                (Some(2), None),
                (None, Some(2)),
            ] {
                edits.push_on_op(index, move |op| {
                    if let Some(filter) = filter_of(op).filter(|filter| **filter != Filter::default()) {
                        *filter = Filter {
                            layer: layer.unwrap_or(filter.layer),
                            mask: mask.unwrap_or(filter.mask),
                        };
                    }
                });
            }
        }
    }
}

fn filter_of(op: &mut Op<Geometry>) -> Option<&mut Filter> {
    match op {
        Op::Add(body) => Some(&mut body.filter),
        Op::Filter(_, filter) => Some(filter),
        _ => None,
    }
}

fn ids_in_order(script: &Script) -> Vec<Id> {
    let mut seen = BTreeSet::new();
    script.ops().map(Op::id).filter(|&id| seen.insert(id)).collect()
}

/// The script with the lowest ids that keep its bodies' order.
pub(crate) fn renumbered(script: &Script) -> Script {
    let (mut renumbered, mut ids) = (script.clone(), ids_in_order(script));
    ids.sort_unstable();
    number_from_one(&mut renumbered, ids);
    renumbered
}

fn number_from_one(script: &mut Script, order: Vec<Id>) {
    let numbers: BTreeMap<Id, Id> = order.into_iter().zip((1..).map(Id)).collect();
    rename(script, |id| numbers[&id]);
}

fn rename(script: &mut Script, name: impl Fn(Id) -> Id) {
    for op in script.ops_mut() {
        let (Op::Add(crate::oracle::script::Body { id, .. })
        | Op::Move(id, _)
        | Op::Remove(id)
        | Op::Filter(id, _)
        | Op::Disable(id)
        | Op::Enable(id)) = op;
        *id = name(*id);
    }
}

fn retain_ops(script: &mut Script, mut keep: impl FnMut(usize, &Op<Geometry>) -> bool) {
    let mut indices = 0..;
    script.steps.iter_mut().for_each(|step| step.ops.retain(|op| keep(indices.next().unwrap_or(0), op)));
}

fn merge_steps(script: &mut Script, later: usize) {
    if later < script.steps.len() {
        let step = script.steps.remove(later);
        script.steps[later - 1].ops.extend(step.ops);
        script.steps[later - 1].queries.extend(step.queries);
    }
}

/// Drops the operations that an edit has left without a body, or with nothing to do.
fn drop_orphans(script: &mut Script) {
    let (mut alive, mut disabled) = (BTreeSet::new(), BTreeSet::new());
    retain_ops(script, |_, op| match op {
        Op::Add(body) => alive.insert(body.id),
        _ if !alive.contains(&op.id()) => false,
        Op::Remove(id) => {
            disabled.remove(id);
            alive.remove(id)
        }
        Op::Disable(id) => disabled.insert(*id),
        Op::Enable(id) => disabled.remove(id),
        Op::Move(..) | Op::Filter(..) => true,
    });
}
