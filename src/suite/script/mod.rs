//! Scripts: the case of `pairs`, `contacts` and `hits`.

pub(crate) mod admit;
pub(crate) mod builder;
pub(crate) mod crossing;
mod crowds;
pub(crate) mod probes;
pub(crate) mod roster;
pub(crate) mod short;
pub(crate) mod shots;
mod simplify;
pub(crate) mod stage;
pub(crate) mod stories;
pub(crate) mod timeline;
pub(crate) mod wire;

use serde_json::Value;

pub(crate) use simplify::chunks;

use super::shared::extent::Extent;
use super::{Case, Edit, Parts, Setup};
use crate::error::Result;
use crate::geometry::{Format, Rect};
use crate::oracle::script::{Filter, Id, Op, Step};
use crate::text::json::{Object, Read, ToJson};

/// The length of a step, unless the contract or the case has a reason for another.
const USUAL_DT: f64 = 1.0 / 64.0;

/// Steps that start from an empty world.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub steps: Vec<Step<Rect>>,
}

/// Which suite a script is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Pairs,
    Contacts,
    Hits,
}

impl Setup {
    pub fn dt(&self) -> f64 {
        match (self.terms.dt > 0.0, self.terms.has_limits()) {
            (true, _) => self.terms.dt,
            (false, true) => self.terms.hz.recip(),
            (false, false) => USUAL_DT,
        }
    }

    /// The mask with every layer that the subject has.
    pub fn all_layers(&self) -> u64 {
        u64::MAX >> (64 - self.terms.layer_bits)
    }
}

impl Script {
    pub fn ops(&self) -> impl Iterator<Item = &Op<Rect>> {
        self.steps.iter().flat_map(|step| &step.ops)
    }

    pub fn ops_mut(&mut self) -> impl Iterator<Item = &mut Op<Rect>> {
        self.steps.iter_mut().flat_map(|step| &mut step.ops)
    }

    /// How many steps at the end have no operation.
    pub fn quiet_tail(&self) -> usize {
        self.steps.iter().rev().take_while(|step| step.ops.is_empty()).count()
    }

    /// Ends the script in at least this many quiet steps.
    pub fn settled(mut self, quiet: u64) -> Self {
        let dt = self.steps.last().map_or(USUAL_DT, |step| step.dt);
        let missing = (quiet as usize).saturating_sub(self.quiet_tail());
        self.steps.extend(std::iter::repeat_n(Step { dt, ops: Vec::new() }, missing));
        self
    }

    /// What is wrong with an answer that does not have one list for each step.
    pub fn misshapen<T>(&self, answer: &[T]) -> Option<String> {
        let steps = self.steps.len();
        (answer.len() != steps)
            .then(|| format!("expected one list for each of the {steps} steps, found {}", answer.len()))
    }

    fn most_alive(&self) -> usize {
        let living = self.ops().scan(0_usize, |living, op| {
            *living = (*living + usize::from(matches!(op, Op::Add(_))))
                .saturating_sub(usize::from(matches!(op, Op::Remove(_))));
            Some(*living)
        });
        living.max().unwrap_or(0)
    }

    fn filters(&self) -> impl Iterator<Item = Filter> {
        let all = self.ops().filter_map(|op| match op {
            Op::Add(body) => Some(body.filter),
            Op::Filter(_, filter) => Some(*filter),
            _ => None,
        });
        all.filter(|filter| *filter != Filter::default())
    }
}

impl ToJson for Script {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("steps", &self.steps).end();
    }
}

impl Case for Script {
    const STARTS_AFRESH: bool = true;

    fn read(value: &Value, format: Format) -> Result<Self> {
        let step = |step: &Value| {
            let ops =
                step.maybe("ops", |ops| ops.each(|op| wire::read_op(op, format, &mut wire::read_id)))?;
            Ok(Step { dt: step.maybe("dt", Read::float)?.unwrap_or(USUAL_DT), ops: ops.unwrap_or_default() })
        };
        Ok(Self { steps: value.field("steps", |steps| steps.each(step))? })
    }

    fn parts(&mut self) -> Parts<'_> {
        let mut lives = std::collections::BTreeMap::<Id, usize>::new();
        let rects = self.ops_mut().enumerate().filter_map(|(index, op)| match op {
            Op::Add(body) => {
                lives.insert(body.id, index);
                Some((index, &mut body.rect))
            }
            Op::Move(id, rect) => Some((lives.get(id).copied().unwrap_or(index), rect)),
            _ => None,
        });
        Parts { rects: rects.collect(), ..Parts::default() }
    }

    fn weight(&self) -> u64 {
        let bodies = self.most_alive();
        (1 + self.ops().count() + self.steps.len() * (1 + bodies * bodies / 128)) as u64
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        simplify::edits(setup, self)
    }

    fn control(&self) -> Option<(Self, &'static str)> {
        let cause = "The same script passes with its bodies numbered 1, 2, 3 and so on. These ids collide in a pair's key or in a table, or are cut to a narrower type.";
        Some((simplify::renumbered(self), cause)).filter(|(script, _)| script != self)
    }

    fn clutter(&self) -> f64 {
        simplify::clutter(self)
    }

    fn measure(&self, extent: &mut Extent) {
        let mut places = std::collections::BTreeMap::new();
        for op in self.ops() {
            match op {
                Op::Add(body) => drop(places.insert(body.id, body.rect)),
                Op::Move(id, rect) => {
                    let from = places.insert(*id, *rect).unwrap_or(*rect);
                    extent.travel = extent.travel.max(admit::distance(&from, rect));
                }
                _ => {}
            }
            extent.id = extent.id.max(op.id().0);
        }
        extent.bodies = extent.bodies.max(self.most_alive() as u64);
        let used = self.filters().fold(0, |used, filter| used | filter.layer | filter.mask);
        extent.layer_bits = u64::from(64 - used.leading_zeros());
    }
}
