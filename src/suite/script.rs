//! A script as the case of `pairs`, `contacts` and `hits`.

use serde_json::Value;

use crate::error::Result;
use crate::model::extent::Extent;
use crate::model::verdict::class_if;
use crate::model::{Case, Control, Edit, Parts};
use crate::oracle::scene::place::same_size;
use crate::oracle::script::{Id, Op, Query, Step};
use crate::script::{KINDS, Script, USUAL_DT, admit, wire};
use crate::setup::Setup;
use crate::shape::{Kind, Rect, Shape};
use crate::shrink::script as simplify;
use crate::text::json::Read;

impl Case for Script {
    const STARTS_AFRESH: bool = true;

    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        let step = |step: &Value| {
            let ops = step.maybe("ops", |ops| {
                ops.each(|op| wire::read_op_among(&Kind::BODIES, op, setup.format, &mut wire::read_id))
            })?;
            let areas = step.maybe("queries", |all| all.each(|it| setup.format.read(it).map(Query::Area)))?;
            let rays =
                step.maybe("rays", |all| all.each(|it| wire::read_ray(it, setup.format).map(Query::Ray)))?;
            let dt = step.maybe("dt", Read::float)?.unwrap_or(USUAL_DT);
            Ok(Step {
                dt,
                ops: ops.unwrap_or_default(),
                queries: areas.into_iter().chain(rays).flatten().collect(),
            })
        };
        Ok(Self {
            steps: value.field("steps", |steps| steps.each(step))?,
            stay: value.maybe("stay", Read::boolean)?.unwrap_or(false),
        })
    }

    fn parts(&mut self) -> Parts<'_> {
        // Each body's group, and its last rectangle. A change of size starts a new group.
        let mut lives = std::collections::BTreeMap::<Id, (usize, Rect)>::new();
        let mut parts = Parts::default();
        for step in &mut self.steps {
            for op in &mut step.ops {
                let (id, is_move) = (op.id(), matches!(op, Op::Move(..)));
                match op.place_mut() {
                    Some(Shape::Rect(rect)) => {
                        let keeps_size = |last: Rect| same_size(&Shape::Rect(last), &Shape::Rect(*rect));
                        let kept = lives.get(&id).filter(|(_, last)| is_move && keeps_size(*last));
                        let group = kept.map_or(parts.rects.len(), |(group, _)| *group);
                        lives.insert(id, (group, *rect));
                        parts.rects.push((group, rect));
                    }
                    other => parts.shapes.extend(other),
                }
            }
            for query in &mut step.queries {
                match query {
                    Query::Area(rect) => parts.rects.push((parts.rects.len(), rect)),
                    Query::Ray(ray) => {
                        parts.points.push(&mut ray.from);
                        parts.moves.push(&mut ray.by);
                    }
                }
            }
        }
        parts
    }

    fn weight(&self) -> u64 {
        let bodies = self.most_alive();
        (1 + self.ops().count() + self.steps.len() * (1 + bodies * bodies / 128)) as u64
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        simplify::edits(setup, self)
    }

    fn variant(&self) -> Option<(Self, &'static str)> {
        let cause = "The same script passes with its bodies numbered 1, 2, 3 and so on. These ids collide in a pair's key or in a table, or are cut to a narrower type.";
        Some((simplify::renumbered(self), cause)).filter(|(script, _)| script != self)
    }

    fn clutter(&self) -> f64 {
        simplify::clutter(self)
    }

    fn measure(&self, extent: &mut Extent) {
        extent.travel =
            self.moves().map(|[from, to]| admit::distance(from, to)).fold(extent.travel, f64::max);
        extent.id = self.ops().map(|op| op.id().0).fold(extent.id, u64::max);
        extent.bodies = extent.bodies.max(self.most_alive() as u64);
        let used = self.filters().fold(0, |used, filter| used | filter.layer | filter.mask);
        extent.layer_bits = u64::from(64 - used.leading_zeros());
    }
}

/// The classes of a script's bodies. `bits` are those for each of `KINDS`, a turn, a change of
/// size and a size of zero.
pub(super) fn body_classes(script: &Script, bits: [u64; 9]) -> u64 {
    let [kinds @ .., turn, resize, zero] = bits;
    let mut classes = 0;
    for shape in script.ops().filter_map(Op::place) {
        classes |= match shape {
            Shape::Rect(rect) => class_if(rect.has_zero_size(), zero),
            _ => KINDS.iter().position(|(kind, _)| *kind == shape.kind()).map_or(0, |at| kinds[at]),
        };
    }
    for [from, to] in script.moves() {
        let turns =
            matches!((from, to), (Shape::Obb { angle: a, .. }, Shape::Obb { angle: b, .. }) if a != b);
        classes |= class_if(turns, turn) | class_if(!same_size(from, to), resize);
    }
    classes
}

/// Defines a suite's classes, then those of [`body_classes`], and `BODIES` to pass to it.
macro_rules! world_classes {
    ($($own:tt)*) => {
        $crate::model::classes! {
            $($own)*
            CIRCLES = "circles" needs "the capability `circles`", hint "It fails only in scripts with a circle.";
            CAPSULES = "capsules" needs "the capability `capsules`", hint "It fails only in scripts with a capsule.";
            OBBS = "obbs" needs "the capability `obbs`, and floats", hint "It fails only in scripts with a turned box: check that its bounds turn with it.";
            POLYGONS = "polygons" needs "the capability `polygons`", hint "It fails only in scripts with a polygon.";
            COMPOUNDS = "compounds" needs "the capability `compounds`", hint "It fails only in scripts with a compound: check that every part is filed, moved and tested, and counts as one body.";
            CHAINS = "chains" needs "the capability `chains`", hint "It fails only in scripts with a chain.";
            TURN = "turn", hint "It fails only where a move turns a box: its angle or its bounds may be the old ones.";
            RESIZE = "resize" needs "the capability `resize`", hint "It fails only where a move changes a body's size: its old size or its old cells may still be in use.";
            ZERO = "zero-size" needs "`zero_size` in the contract", hint "It fails only with a body that has no width or no height.";
        }
        pub(crate) const BODIES: [u64; 9] = [CIRCLES, CAPSULES, OBBS, POLYGONS, COMPOUNDS, CHAINS, TURN, RESIZE, ZERO];
    };
}
pub(super) use world_classes;

/// The control that reports nothing in any step.
pub(super) fn silent<T>(name: &'static str) -> Control<Script, Vec<Vec<T>>> {
    Control::new(name, |_, script| script.steps.iter().map(|_| Vec::new()).collect())
}

/// An answer that is made of each pair of bodies added one after the other, wherever they are. `report` gets the
/// pairs so far, and how many of them are older than the step.
pub(super) fn with_every_pair<T>(
    script: &Script,
    report: impl Fn(&[(Id, Id)], usize) -> Vec<T>,
) -> Vec<Vec<T>> {
    let (mut pairs, mut last) = (Vec::new(), None);
    let in_step = |step: &Step<_>| {
        let old = pairs.len();
        for id in step.ops.iter().filter(|op| matches!(op, Op::Add(_))).map(Op::id) {
            pairs.extend(last.replace(id).map(|before| (before, id)));
        }
        report(&pairs, old)
    };
    script.steps.iter().map(in_step).collect()
}
