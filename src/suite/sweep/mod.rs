//! When does a moving box first meet another?

mod cases;
mod judge;
mod whole;

use serde_json::Value;

use super::Suite;
use crate::contract::{Rule, TIES, Touch};
use crate::error::Result;
use crate::exact::{Num, Ratio, Vector, greater};
use crate::generate::{Exhaustive, Random};
use crate::judge::Impact;
use crate::model::{Case, Control, Convention, Fault, Parts, Strictness, Verdict};
use crate::oracle::overlap::separation;
use crate::oracle::sweep::{Path, Sweep as Truth, Tie};
use crate::picture::{Drawing, Picture, Role};
use crate::setup::slack::shared_speed;
use crate::setup::{Capability, Setup};
use crate::shape::{Aabb, Bounds, Rect, filter};
use crate::text::json::{Object, Read, ToJson};
use crate::text::named::Named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SweepCase {
    pub a: Rect,
    pub da: Vector,
    pub b: Rect,
    pub db: Option<Vector>,
}

impl ToJson for SweepCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("a", self.a)
            .field("da", self.da)
            .field("b", self.b)
            .optional("db", self.db)
            .end();
    }
}

impl Case for SweepCase {
    fn read(value: &Value, &Setup { format, .. }: &Setup) -> Result<Self> {
        let (rect, vector) = (|rect| format.read(rect), |vector| format.number.read_vector(vector));
        Ok(Self {
            a: value.field("a", rect)?,
            da: value.field("da", vector)?,
            b: value.field("b", rect)?,
            db: value.maybe("db", vector)?,
        })
    }

    fn parts(&mut self) -> Parts<'_> {
        let moves = std::iter::once(&mut self.da).chain(&mut self.db).collect();
        Parts { rects: vec![(0, &mut self.a), (1, &mut self.b)], moves, ..Parts::default() }
    }
}

impl SweepCase {
    pub fn db(&self) -> Vector {
        self.db.unwrap_or([Num::Int(0); 2])
    }

    /// The move of a as b sees it, rounded.
    fn relative(&self) -> [f64; 2] {
        let db = self.db();
        [self.da[0].approx() - db[0].approx(), self.da[1].approx() - db[1].approx()]
    }

    fn path(&self) -> Path {
        Path::new(&Aabb::new(&self.a), &self.da, &Aabb::new(&self.b), &self.db())
    }

    fn numbers(&self) -> impl Iterator<Item = &Num> + Clone {
        self.a.fields.iter().chain(&self.b.fields).chain(&self.da).chain(self.db.iter().flatten())
    }

    fn truth(&self) -> Truth {
        let floats = |rect: &Rect| rect.fields.map(Num::approx);
        let floats_are_exact =
            matches!(self.da[0], Num::Float(_)) || self.numbers().all(|number| number.approx().abs() < 9e15);
        let clear = filter::sweep(self.a.form, floats(&self.a), self.relative(), floats(&self.b))
            .filter(|_| floats_are_exact);
        match clear {
            Some(clear) => Truth::from_filter(clear, self.relative()),
            None => whole::sweep(self).unwrap_or_else(|| self.path().sweep()),
        }
    }

    /// The largest edge coordinate at the start, or the speed that both boxes share if that is larger.
    #[inline]
    fn magnitude(&self, a: &Bounds, b: &Bounds) -> f64 {
        greater(greater(a.magnitude(), b.magnitude()), shared_speed(self.da, self.db()))
    }
}

pub(crate) struct Sweep;

impl Suite for Sweep {
    type Case = SweepCase;
    type Answer = Option<Impact>;

    const NAME: &'static str = "sweep";
    const CODES: &'static [&'static crate::model::Code] = judge::code::ALL;
    const CLASSES: &'static [crate::model::Class] = judge::class::ALL;
    const SEEDED: u64 = 50_155;
    const WORDS: &'static [(&'static str, &'static str)] = &[("null", "no hit")];

    fn conventions(setup: &Setup) -> Vec<Convention<SweepCase>> {
        let convention = |((key, probes), tie): ((_, Vec<SweepCase>), &Tie)| match tie {
            // These two compare quotients, so rounding may decide them.
            Tie::Arrive | Tie::Corner => {
                Convention { strictness: Strictness::MayMix, ..Convention::touch(key, probes) }
            }
            _ => Convention::touch(key, probes),
        };
        TIES.into_iter().zip(cases::tie_probes(setup)).zip(Tie::VALUES).map(convention).collect()
    }

    fn allowances(_: &Setup) -> Vec<Vec<Rule>> {
        vec![[Touch::Miss, Touch::Exit, Touch::Either].map(Rule::Inside).to_vec()]
    }

    fn controls(_: &Setup) -> Vec<Control<SweepCase, Option<Impact>>> {
        judge::controls()
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<SweepCase> {
        cases::lattice(setup)
    }

    fn generate(setup: &Setup, random: &mut Random) -> SweepCase {
        cases::generate(setup, random)
    }

    fn admits(setup: &Setup, case: &SweepCase) -> bool {
        let (a, b) = (case.a.written_bounds(), case.b.written_bounds());
        let thinnest = 2.0 * setup.slack(case.magnitude(&a, &b));
        let is_ray = || {
            setup.terms.declares("zero_size") && case.a.size_sign(0).is_eq() && case.a.size_sign(1).is_eq()
        };
        (setup.holds_box(&a, thinnest) || (is_ray() && setup.holds(&a)))
            && setup.holds_box(&b, thinnest)
            && setup.holds_move(&a, &case.da)
            && case.db.is_none_or(|db| setup.can(Capability::BothMove) && setup.holds_move(&b, &db))
    }

    fn judge(setup: &Setup, case: &SweepCase, answer: &Option<Impact>) -> Verdict {
        judge::judge(setup, case, answer.as_ref())
    }

    fn reference(setup: &Setup, case: &SweepCase) -> Result<Option<Impact>> {
        let impact =
            |t: f64, [x, y]: [i8; 2]| Impact::at(t).with_normal(if x == 0 { [0, y] } else { [x, 0] });
        let path = case.path();
        Ok(match path.sweep() {
            Truth::Miss => None,
            Truth::Inside if setup.terms.inside == Touch::Exit => {
                path.leaving().filter(|t| *t <= Ratio::ONE).map(|t| Impact::at(t.approx()))
            }
            Truth::Inside => setup.terms.inside.allows(true).then_some(Impact::at(0.0)),
            Truth::Hit { t, normal } => Some(impact(t, normal)),
            Truth::Touch { t, normal, ties } => ties.allow(&setup.terms, true).then(|| impact(t, normal)),
        })
    }

    fn picture(
        case: &SweepCase,
        got: Option<&Option<Impact>>,
        want: &Option<Impact>,
        _: Option<&Fault>,
    ) -> Picture {
        let (a, b, d) = (Aabb::new(&case.a), Aabb::new(&case.b), case.relative());
        let reached = |impact: Option<Impact>| impact?.shift(d);
        let drawing =
            Drawing::default().with("a", a.bounds, Role::Mover).with("b", b.bounds, Role::Other).moving_by(d);
        Picture::Drawing(
            drawing
                .apart_by(separation(&a, &b).approx())
                .with_outcomes(reached(*want), reached(got.copied().flatten())),
        )
    }
}
