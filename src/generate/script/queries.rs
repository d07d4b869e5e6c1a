//! Adds queries and rays to a finished script.

use std::collections::BTreeMap;

use super::figure::Grain;
use crate::exact::AXES;
use crate::generate::Random;
use crate::oracle::script::{Query, Ray};
use crate::script::{Script, admit};
use crate::setup::{Capability, Setup};
use crate::shape::plane::{magnitude, scaled, sub};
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
        let mut count = |capability| if setup.can(capability) { random.pick(&[1, 1, 2, 3]) } else { 0 };
        let (areas, rays) = (count(Capability::Queries), count(Capability::Rays));
        for _ in 0..areas {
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
            if is_modest && admit::takes_query(setup, &Query::Area(rect)) {
                step.queries.push(Query::Area(rect));
                last = Some(rect);
            }
        }
        let rays = (0..rays).map(|_| Query::Ray(through(setup, random, &targets)));
        step.queries.extend(rays.filter(|ray| admit::takes_query(setup, ray)));
    }
}

/// A ray through a target or just past it: in line with another, along an axis, or from anywhere. It may end short.
fn through(setup: &Setup, random: &mut Random, targets: &[Bounds]) -> Ray {
    let (target, other) = (random.pick(targets), random.pick(targets));
    let mut within =
        |it: &Bounds| AXES.map(|axis| it.low[axis] + it.size()[axis] * random.between(-0.125, 1.125));
    let (aim, beyond) = (within(&target), within(&other));
    let size = magnitude(target.size()).max(setup.lattice.step);
    let any = [(); 2].map(|()| size * random.between(-2.0, 2.0));
    let is_near = magnitude(sub(beyond, aim)) < 16.0 * size;
    let in_line = if is_near && target != other { sub(beyond, aim) } else { any };
    let way = random.pick(&[in_line, in_line, in_line, any, [any[0], 0.0], [0.0, any[1]]]);
    let (back, on) =
        (size / magnitude(way).max(size / 64.0) * random.between(0.5, 3.0), random.between(-0.5, 3.0));
    let grain = Grain::new(setup, 2.0 * target.magnitude() + 64.0 * size);
    let [from, by] =
        [sub(aim, scaled(way, back)), scaled(way, back + on)].map(|it| it.map(|part| grain.snap(part)));
    Ray { from: setup.vector(from), by: setup.vector(by) }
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
