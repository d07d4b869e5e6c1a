//! All that a suite knows about a subject: its numbers, its capabilities and its contract.

pub(crate) mod lattice;
mod shapes;
pub(crate) mod slack;

use std::sync::Arc;

use self::lattice::Lattice;
use crate::contract::{Rule, Terms};
use crate::exact::{Num, NumberKind, Vector, greater, lesser, whole};
use crate::shape::tiles::Level;
use crate::shape::{Bounds, Form, Format, Rect};
use crate::text::named::named_enum;

named_enum! {
    /// An optional input that a subject takes. Others are never sent, and are reported as untested.
    Capability {
        /// Sweeps in which both boxes move.
        BothMove = "both-move",
        /// Layers and masks, and changes to them.
        Layers = "layers",
        /// Disabling and enabling bodies.
        Enable = "enable",
        /// New bodies with the ids of removed ones.
        ReuseIds = "reuse-ids",
        /// Bodies that are removed from inside their first enter callback.
        Reactions = "reactions",
        /// Simple polygons that are not convex, in `point`, `overlap`, `ray`, `sweep` and `distance`.
        Concave = "concave",
        /// Circles as bodies of a world.
        Circles = "circles",
        /// Capsules as bodies of a world.
        Capsules = "capsules",
        /// Turned boxes as bodies of a world.
        Obbs = "obbs",
        /// Convex polygons as bodies of a world.
        Polygons = "polygons",
        /// Platforms in a tile map, which stop only a fall from above.
        OneWay = "one-way",
        /// Floors at 45° in a tile map.
        Slopes = "slopes",
        /// Moves that change a body's size.
        Resize = "resize",
        /// An event in every step of a contact.
        Stay = "stay",
        /// Asking a broad phase for the bodies in a box.
        Queries = "queries",
        /// A mover that says whether it is on the ground, so that a step without the flag says no. One that gives the
        /// flag at all need not claim it.
        OnGround = "on-ground",
        /// Maps with no border, outside of which all is empty.
        OpenEdges = "open-edges",
        /// Asking a broad phase for the nearest body on a ray.
        Rays = "rays",
        /// Bodies of several parts in a world.
        Compounds = "compounds",
        /// Chains as bodies of a world.
        Chains = "chains",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub format: Format,
    pub can: Vec<Capability>,
    pub terms: Terms,
    pub lattice: Lattice,
    /// The lowest and the highest edge: the domain, cut to what the number type holds.
    pub range: [f64; 2],
    /// What every field is a multiple of, or 0.
    pub quantum: f64,
    /// The user's own maps.
    pub levels: Arc<[Level]>,
    /// Whether `ulps` is declared, so that there is no tolerance beside rounding, and no allowance is inferred.
    pub is_strict: bool,
    /// Whether the subject has been seen to round exact ties, as code does that divides its pixels by 100.
    pub rounds_ties: bool,
}

impl Setup {
    pub fn new(format: Format, can: &[Capability], terms: Terms) -> Self {
        // The headroom keeps the generators' own sums finite.
        let largest = format.number.largest().min(f64::MAX / 64.0);
        let range = if terms.full {
            [-largest, largest]
        } else {
            [terms.min, terms.max].map(|end| end.clamp(-largest, largest))
        };
        let quantum = if format.number.is_integer() {
            whole_multiple(terms.quantum).unwrap_or(1.0)
        } else {
            terms.quantum
        };
        let lattice = Lattice::new(format, &terms, range, quantum);
        let (can, levels, is_strict) = (can.to_vec(), Arc::default(), terms.declares("ulps"));
        Self { format, can, terms, lattice, range, quantum, levels, is_strict, rounds_ties: false }
    }

    /// The same cases, judged with one rule changed.
    pub fn with(&self, rule: &Rule) -> Self {
        let is_strict = self.is_strict || matches!(rule, Rule::Ulps(_));
        Self { terms: self.terms.with(rule), is_strict, ..self.clone() }
    }

    /// The same cases, judged without a game's tolerance.
    pub fn strict(&self) -> Self {
        self.with(&Rule::Ulps(self.terms.ulps))
    }

    /// The same subject under other terms, which may have other cases.
    pub fn under(&self, terms: Terms) -> Self {
        Self {
            levels: self.levels.clone(),
            rounds_ties: self.rounds_ties,
            ..Self::new(self.format, &self.can, terms)
        }
    }

    /// The same subject, with one more key declared.
    pub fn declaring(&self, rule: &Rule) -> Self {
        let mut terms = self.terms.with(rule);
        terms.declared.push(rule.key());
        self.under(terms)
    }

    pub fn can(&self, capability: Capability) -> bool {
        self.can.contains(&capability)
    }

    /// The kinds of a and b. A suite of one shape has its kind twice.
    pub fn kinds(&self) -> [crate::shape::Kind; 2] {
        self.terms.suite.kinds
    }

    pub fn is_integer(&self) -> bool {
        self.format.number.is_integer()
    }

    /// The nearest value that the subject takes.
    #[inline]
    pub fn num(&self, value: f64) -> Num {
        let snapped =
            if self.terms.quantum > 0.0 { whole(value / self.quantum) * self.quantum } else { value };
        self.format.number.nearest(snapped)
    }

    pub fn vector(&self, [x, y]: [f64; 2]) -> Vector {
        [self.num(x), self.num(y)]
    }

    /// The nearest rectangle that the subject takes.
    #[inline]
    pub fn rect(&self, bounds: &Bounds) -> Rect {
        // One choice for all four fields, which lets the compiler drop the other types' code from each.
        match (self.terms.quantum > 0.0, self.format.number) {
            (false, NumberKind::F32) => self.rect_of(bounds, |value| NumberKind::F32.nearest(value)),
            (false, NumberKind::F64) => self.rect_of(bounds, |value| NumberKind::F64.nearest(value)),
            _ => self.rect_of(bounds, |value| self.num(value)),
        }
    }

    #[inline(always)]
    fn rect_of(&self, &Bounds { low, high }: &Bounds, num: impl Fn(f64) -> Num) -> Rect {
        let fields = match self.format.form {
            Form::Corners => [num(low[0]), num(low[1]), num(high[0]), num(high[1])],
            // Sizes are taken between rounded edges, so that boxes which share an edge keep sharing it.
            Form::Xywh => {
                let (x, y) = (num(low[0]), num(low[1]));
                [x, y, num(num(high[0]).approx() - x.approx()), num(num(high[1]).approx() - y.approx())]
            }
            Form::Center => {
                let (width, height) = (num(high[0] / 2.0 - low[0] / 2.0), num(high[1] / 2.0 - low[1] / 2.0));
                [num(low[0] + width.approx()), num(low[1] + height.approx()), width, height]
            }
        };
        Rect { fields, form: self.format.form }
    }

    /// Whether edges lie in the domain.
    #[inline]
    pub fn holds(&self, bounds: &Bounds) -> bool {
        let [min, max] = self.range;
        self.terms.full
            || (min <= lesser(bounds.low[0], bounds.low[1]) && greater(bounds.high[0], bounds.high[1]) <= max)
    }

    /// Whether a box lies in the domain, with sizes in the domain that are also more than `thinnest`.
    #[inline]
    pub fn holds_box(&self, bounds: &Bounds, thinnest: f64) -> bool {
        let fits = |size: f64| size > thinnest && self.terms.min_size <= size && size <= self.terms.max_size;
        let [width, height] = bounds.size();
        self.holds(bounds) && fits(width) && fits(height)
    }

    /// Whether a box may make this move.
    #[inline]
    pub fn holds_move(&self, from: &Bounds, by: &Vector) -> bool {
        let by = [by[0].approx(), by[1].approx()];
        let may_leave =
            self.terms.max_move.is_finite() && self.terms.max_move > self.range[1] - self.range[0];
        greater(by[0].abs(), by[1].abs()) <= self.terms.max_move && (may_leave || self.holds(&from.moved(by)))
    }
}

/// The least whole number that is a multiple of `quantum`, if it is a small multiple.
fn whole_multiple(quantum: f64) -> Option<f64> {
    let multiples = (1..=1024).map(|times| f64::from(times) * quantum).take_while(|_| quantum > 0.0);
    multiples.into_iter().find(|value| (value - value.round()).abs() < 1e-9 * value).map(f64::round)
}
