//! Scripts: the case of `pairs`, `contacts` and `hits`.

pub(crate) mod admit;
pub(crate) mod answer;
pub(crate) mod crossing;
pub(crate) mod history;
pub(crate) mod id_table;
pub(crate) mod timeline;
pub(crate) mod wire;

pub(crate) use crate::oracle::script::Geometry;
use crate::oracle::script::{Filter, Op, Step};
use crate::setup::{Capability, Setup};
use crate::shape::Kind;
use crate::text::json::{Object, ToJson};

/// The length of a step, unless the contract or the case has a reason for another.
pub(crate) const USUAL_DT: f64 = 1.0 / 64.0;

/// Steps that start from an empty world.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub steps: Vec<Step<Geometry>>,
    /// Whether `stay` events are asked for. Otherwise they are passed over.
    pub stay: bool,
}

/// Which suite a script is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Pairs,
    Contacts,
    Hits,
}

/// The kinds of body beside rectangles that a script may have, and what each takes.
pub(crate) const KINDS: [(Kind, Capability); 6] = [
    (Kind::Circle, Capability::Circles),
    (Kind::Capsule, Capability::Capsules),
    (Kind::Obb, Capability::Obbs),
    (Kind::Polygon, Capability::Polygons),
    (Kind::Compound, Capability::Compounds),
    (Kind::Chain, Capability::Chains),
];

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
    pub fn ops(&self) -> impl Iterator<Item = &Op<Geometry>> {
        self.steps.iter().flat_map(|step| &step.ops)
    }

    pub fn ops_mut(&mut self) -> impl Iterator<Item = &mut Op<Geometry>> {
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
        self.steps.extend(std::iter::repeat_n(Step::new(dt, Vec::new()), missing));
        self
    }

    /// What is wrong with an answer that does not have one list for each step.
    pub fn misshapen<T>(&self, answer: &[T]) -> Option<String> {
        let steps = self.steps.len();
        (answer.len() != steps)
            .then(|| format!("expected one list for each of the {steps} steps, found {}", answer.len()))
    }

    /// Each move, as where the body was and where it goes.
    pub fn moves(&self) -> impl Iterator<Item = [&Geometry; 2]> {
        let mut places = id_table::IdMap::default();
        self.ops().filter_map(move |op| {
            let before = places.insert(op.id(), op.place()?)?;
            if let Op::Move(_, after) = op { Some([before, after]) } else { None }
        })
    }

    pub fn most_alive(&self) -> usize {
        let living = self.ops().scan(0_usize, |living, op| {
            *living = (*living + usize::from(matches!(op, Op::Add(_))))
                .saturating_sub(usize::from(matches!(op, Op::Remove(_))));
            Some(*living)
        });
        living.max().unwrap_or(0)
    }

    pub fn filters(&self) -> impl Iterator<Item = Filter> {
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
        Object::begin(out).field("steps", &self.steps).optional("stay", self.stay.then_some(true)).end();
    }
}
