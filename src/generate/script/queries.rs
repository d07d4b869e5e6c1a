//! Adds queries to a finished script.

use std::collections::BTreeMap;

use super::figure::Grain;
use crate::exact::AXES;
use crate::generate::Random;
use crate::script::{Script, admit};
use crate::setup::Setup;
use crate::shape::{Bounds, Shape};

pub(super) fn add(setup: &Setup, random: &mut Random, script: &mut Script) {
    let (mut places, mut last) = (BTreeMap::new(), None);
    let rarity = 2 + script.steps.len() as u64 / 12;
    for step in &mut script.steps {
        // Where the step's bodies are and where they were, since either place may be out of date.
        let mut targets: Vec<Bounds> = Vec::new();
        for op in &step.ops {
            targets.extend(places.get(&op.id()));
            if let Some(bounds) = op.place().map(Shape::bounds) {
                places.insert(op.id(), bounds);
                targets.push(bounds);
            }
        }
        let Some(any) = places.values().nth(random.index(places.len())) else { continue };
        targets.push(*any);
        if !random.one_in(rarity) {
            continue;
        }
        for _ in 0..random.pick(&[1, 1, 2, 3]) {
            let (target, other) = (random.pick(&targets), random.pick(&targets));
            let bounds = match random.below(8) {
                0 => target.union(&other),
                1 => places.values().fold(target, |all, it| all.union(it)),
                _ => about(setup, random, &target),
            };
            // The same rectangle again shows a result that was kept for too long.
            let rect = last.filter(|_| random.one_in(4)).unwrap_or_else(|| setup.rect(&bounds));
            let size = bounds.size();
            // A grid pays for every cell that a query covers.
            let is_modest = size[0].min(size[1]) <= 512.0 * setup.lattice.step || bounds == target;
            if is_modest && !rect.has_zero_size() && admit::holds(setup, &Shape::Rect(rect)) {
                step.queries.push(rect);
                last = Some(rect);
            }
        }
    }
}

/// A box inside the target, around it, across an edge or a corner of it, or just beside it.
fn about(setup: &Setup, random: &mut Random, target: &Bounds) -> Bounds {
    let grain = Grain::new(setup, 2.0 * target.magnitude() + setup.lattice.step);
    Bounds::from_spans(AXES.map(|axis| {
        let (low, high, size) = (target.low[axis], target.high[axis], target.size()[axis].max(grain.0));
        let (length, sliver) = (size * random.any_scale(0.125, 4.0), size * random.any_scale(1e-3, 0.5));
        let (sliver, within) =
            (sliver * random.pick(&[1.0, 1.0, 0.0, -1.0]), low + size * random.between(0.0, 0.75));
        let spans = [
            [within, within + size / 4.0],
            [low - length, high + length],
            [high - sliver, high + length],
            [low - length, low + sliver],
        ];
        random.pick(&spans).map(|edge| grain.snap(edge))
    }))
}
