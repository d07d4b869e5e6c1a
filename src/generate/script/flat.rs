//! Takes the width or the height from some rectangles of a finished script.

use std::collections::{BTreeMap, BTreeSet};

use super::figure::Grain;
use crate::exact::{AXES, power_of_two_at_most};
use crate::generate::Random;
use crate::oracle::script::{Id, Op};
use crate::script::Script;
use crate::setup::Setup;
use crate::shape::plane::{Point, add};
use crate::shape::{Bounds, Shape};

pub(super) fn flatten(setup: &Setup, random: &mut Random, script: &mut Script) {
    let all = script.ops().filter_map(Op::place).map(Shape::bounds).reduce(|all, it| all.union(&it));
    let Some(all) = all.filter(|all| all.magnitude() < 1e15) else { return };
    let grain = Grain::new(setup, all.magnitude());
    // For each body, the axes on which it is flat, and where across its old size it then lies.
    let mut flats: BTreeMap<_, ([bool; 2], f64)> = BTreeMap::new();
    let mut lines = Vec::new();
    for op in script.ops_mut() {
        if matches!(op, Op::Add(_)) {
            let axes = random.pick(&[[true, false], [false, true], [true, true]]);
            let is_flat = random.one_in(3);
            flats
                .insert(op.id(), (axes.map(|flat| flat && is_flat), random.pick(&[0.0, 0.5, 0.5, 0.5, 1.0])));
        }
        let flat = flats.get(&op.id()).copied().filter(|(axes, _)| axes.contains(&true));
        if let (Some((axes, share)), Some(shape)) = (flat, op.place_mut()) {
            let mut bounds = shape.bounds();
            for axis in AXES.into_iter().filter(|&axis| axes[axis]) {
                bounds.low[axis] += grain.snap(share * bounds.size()[axis]);
                bounds.high[axis] = bounds.low[axis];
            }
            *shape = Shape::Rect(setup.rect(&bounds));
            lines.push(bounds.low);
        }
    }
    if lines.is_empty() || random.one_in(3) {
        return;
    }
    // A grid or a tree loses a flat body that lies on the very line between two cells.
    let line: Point = random.pick(&lines);
    let by = line.map(|at| dividing_line(setup, random, at) - at);
    if setup.holds(&all.moved(by)) {
        for shape in script.ops_mut().filter_map(Op::place_mut) {
            let Bounds { low, high } = shape.bounds().moved(by);
            *shape = Shape::Rect(setup.rect(&Bounds { low, high }));
        }
        if script.steps.len() <= 32 && random.one_in(2) {
            add_bystanders(setup, random, script, add(line, by));
        }
    }
}

/// Adds small bodies around a point, at every distance, so that the nodes there split.
fn add_bystanders(setup: &Setup, random: &mut Random, script: &mut Script, around: Point) {
    let (terms, step) = (&setup.terms, setup.lattice.step);
    let used: BTreeSet<Id> = script.ops().map(Op::id).collect();
    let room = terms.max_bodies.saturating_sub(script.most_alive() as u64).min(random.pick(&[12, 20, 36]));
    let ids = (1..=terms.max_id).map(Id).filter(|id| !used.contains(id)).take(room as usize);
    let reach = random.any_scale(16.0 * step, (setup.range[1] - setup.range[0]).min(1e6 * step) / 2.0);
    let bystanders = ids.filter_map(|id| {
        let low = around.map(|at| ((at + reach * random.between(-1.0, 1.0)) / step).round() * step);
        let bounds = Some(Bounds::new(low, [step; 2])).filter(|it| setup.holds(it))?;
        Some(Op::add(id, Shape::Rect(setup.rect(&bounds))))
    });
    let bystanders: Vec<_> = bystanders.collect();
    let first = &mut script.steps[0].ops;
    let at = random.pick(&[0, first.len()]);
    first.splice(at..at, bystanders);
}

/// A line on which the domain is halved once or several times, or a round number near `at`.
fn dividing_line(setup: &Setup, random: &mut Random, at: f64) -> f64 {
    let [min, max] = setup.range;
    let (origin, cell) = match random.below(4) {
        0 => (0.0, random.pick(&[100.0, 1000.0, power_of_two_at_most(at.abs().max(64.0))])),
        1 => (min, (max - min) / f64::from(4 << random.below(4))),
        _ => return min / 2.0 + max / 2.0,
    };
    origin + ((at - origin) / cell).round() * cell
}
