//! Gives the rectangles of a finished script other shapes, and makes them turn and change their size.

use std::collections::BTreeMap;

use super::figure::{Figure, Grain, any_angle};
use crate::exact::AXES;
use crate::generate::Random;
use crate::oracle::convex::estimate::estimate;
use crate::oracle::script::{Id, Op};
use crate::script::{KINDS, Script, admit};
use crate::setup::{Capability, Setup};
use crate::shape::plane::{Point, add, scaled};
use crate::shape::{Kind, Shape};

/// In a larger scene bodies are not brought up close to each other, since finding the nearest is not cheap.
const FEW_BODIES: usize = 12;

struct Body {
    figure: Figure,
    low: Point,
    size: Point,
    shape: Shape,
    /// It removes itself, so no operation may name it.
    fleeting: bool,
}

struct Scene<'a> {
    setup: &'a Setup,
    grain: Grain,
    /// The kinds that this script has. A kind may stand more than once.
    kinds: Vec<Kind>,
    resizes: bool,
    /// The bodies that are no longer as the script had them.
    bodies: BTreeMap<Id, Body>,
}

pub(super) fn reshape(setup: &Setup, random: &mut Random, script: &mut Script) {
    let offered = KINDS.iter().filter(|(_, capability)| setup.can(*capability));
    let mut kinds: Vec<Kind> = offered.map(|(kind, _)| *kind).collect();
    if kinds.is_empty() && !setup.can(Capability::Resize) {
        return;
    }
    // Scripts with one or two kinds, or only a change of size, tell which of them a fault needs.
    random.shuffle(&mut kinds);
    kinds.truncate(random.pick(&[0, 0, 0, 1, 1, 2, 2, KINDS.len()]));
    let resizes = setup.can(Capability::Resize) && random.one_in(if kinds.is_empty() { 2 } else { 4 });
    let magnitude = script.ops().filter_map(Op::place).map(|it| it.bounds().magnitude()).fold(0.0, f64::max);
    if (kinds.is_empty() && !resizes) || !(1e-6..=setup.shape_reach() / 16.0).contains(&magnitude) {
        return;
    }
    kinds.extend((kinds.is_empty() || !random.one_in(4)).then_some(Kind::Rect));
    let grain = Grain::new(setup, 2.0 * magnitude);
    let mut scene = Scene { setup, grain, kinds, resizes, bodies: BTreeMap::new() };
    let busy = script.steps.len() - script.quiet_tail();
    for step in &mut script.steps[..busy] {
        // In a long script only a few steps are disturbed, so that its quiet stretches stay quiet.
        let change = random.one_in(2 + busy as u64 / 6).then(|| scene.change_in_place(random)).flatten();
        step.ops.iter_mut().for_each(|op| scene.rewrite(random, op));
        step.ops.splice(..0, change);
    }
}

impl Scene<'_> {
    fn rewrite(&mut self, random: &mut Random, op: &mut Op<Shape>) {
        let (id, bounds) = (op.id(), op.place().map(Shape::bounds).unwrap_or_default());
        let low = bounds.low.map(|at| self.grain.snap(at));
        match op {
            Op::Add(body) => {
                let size = bounds.size().map(|side| self.grain.snap(side));
                let kind = random.pick(&self.kinds);
                let fitting = [kind, kind, Kind::Rect].into_iter().find_map(|kind| {
                    let figure = Figure::filling(self.setup, random, kind, size, self.grain);
                    Some((self.placed(random, id, &figure, low)?, figure))
                });
                let Some(((low, shape), figure)) = fitting else { return };
                body.rect = shape.clone();
                self.bodies.insert(id, Body { figure, low, size, shape, fleeting: body.removes_itself });
            }
            Op::Move(_, to) => {
                let changes = random.one_in(3);
                *to = self.moved(random, id, low, changes).unwrap_or_else(|| to.clone());
            }
            Op::Remove(_) => drop(self.bodies.remove(&id)),
            _ => {}
        }
    }

    /// A move that turns a body or changes its size, and no more.
    fn change_in_place(&mut self, random: &mut Random) -> Option<Op<Shape>> {
        let (&id, body) = self.bodies.iter().nth(random.index(self.bodies.len()))?;
        let (low, before) = (body.low, body.shape.clone());
        // A body that removes itself is gone from the time that another comes near.
        if self.bodies.values().any(|body| body.fleeting) {
            return None;
        }
        self.moved(random, id, low, true).filter(|shape| *shape != before).map(|shape| Op::Move(id, shape))
    }

    /// The body's shape after a move to about `low`. Where the domain has no room for that, it stays.
    fn moved(&mut self, random: &mut Random, id: Id, mut low: Point, changes: bool) -> Option<Shape> {
        let body = self.bodies.get(&id)?;
        let (mut figure, mut size, stays) = (body.figure.clone(), body.size, low == body.low);
        if changes && self.resizes && (figure.kind() != Kind::Obb || random.one_in(2)) {
            let factor = random.any_scale(0.125, 8.0);
            let factors = random.pick(&[[factor; 2], [factor, 1.0], [1.0, factor], [factor, factor.recip()]]);
            let wanted = AXES.map(|axis| self.grain.snap(size[axis] * factors[axis]));
            // It grows from a corner or from its centre, so that each form has moves that keep its position.
            let held = random.pick(&[0.0, 0.0, 0.5, 0.5, 1.0]);
            low = AXES.map(|axis| low[axis] + self.grain.snap(held * (size[axis] - wanted[axis])));
            (figure, size) = (Figure::filling(self.setup, random, figure.kind(), wanted, self.grain), wanted);
        } else if let (true, Figure::Obb { angle, .. }) = (changes, &mut figure) {
            *angle = if random.one_in(2) { any_angle(random) } else { (*angle + any_angle(random)) % 7.0 };
        }
        let placed = if stays { self.fitting(&figure, low) } else { self.placed(random, id, &figure, low) };
        let body = self.bodies.get_mut(&id)?;
        if let Some((low, shape)) = placed
            && admit::distance(&body.shape, &shape) <= self.setup.terms.max_move
        {
            *body = Body { figure, low, size, shape, fleeting: body.fleeting };
        }
        Some(body.shape.clone())
    }

    fn fitting(&self, figure: &Figure, low: Point) -> Option<(Point, Shape)> {
        Some((low, figure.at(self.setup, low))).filter(|(_, shape)| admit::holds(self.setup, shape))
    }

    /// The figure at `low` or, now and then, just short of its nearest neighbour or just into it.
    fn placed(&self, random: &mut Random, id: Id, figure: &Figure, low: Point) -> Option<(Point, Shape)> {
        let plain = self.fitting(figure, low)?;
        if self.kinds == [Kind::Rect] || self.bodies.len() > FEW_BODIES || !random.one_in(3) {
            return Some(plain);
        }
        let (outline, narrowest) = (plain.1.outline(), plain.1.sizes()[0]);
        let others = self.bodies.iter().filter(|(other, _)| **other != id);
        let nearest = others
            .map(|(_, other)| estimate(&outline, &other.shape.outline()))
            .min_by(|a, b| a.clearance.abs().total_cmp(&b.clearance.abs()));
        let close = nearest.and_then(|nearest| {
            let finest = random.pick(&[self.grain.0, narrowest / 64.0]) + self.setup.terms.margin;
            let gap = random.sign() * random.any_scale(finest, narrowest / 4.0);
            let by = scaled(nearest.normal, gap - nearest.clearance);
            self.fitting(figure, add(low, by.map(|part| self.grain.snap(part))))
        });
        close.or(Some(plain))
    }
}
