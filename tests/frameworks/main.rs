//! Cases inside proptest, quickcheck and arbitrary.

mod aborts;
mod own;
mod shapes;
mod terms;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::panic;

use arbitrary::Unstructured;
use hitproof::case::{
    ContactsCase, HitsCase, Judgement, OverlapCase, PairsCase, PointCase, Profile, PushCase, SweepCase,
    WallsCase,
};
use hitproof::contract::{Edges, Response, Rule};
use hitproof::oracle::{self, Relation, Sweep};
use hitproof::world::{Event, Id, Op, Step};
use hitproof::{Capability, Contract, Corners, Error, Impact};
use proptest::prelude::{TestCaseError, any};
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use quickcheck::{Gen, QuickCheck};

type Rect = Corners<f64>;

struct Game;

impl Profile for Game {
    type Rect = Rect;
    const CAN: &'static [Capability] = &[Capability::Layers, Capability::Enable, Capability::ReuseIds];

    fn contract() -> Contract {
        Contract::open().with(Rule::Response(Response::Slide))
    }
}

const CASES: u32 = 200;

/// A case that can be put to sound code, or to code with a fault.
trait Trial:
    Clone + Debug + proptest::arbitrary::Arbitrary + quickcheck::Arbitrary + for<'a> arbitrary::Arbitrary<'a>
{
    fn verdict(&self, faulty: bool) -> Judgement;

    /// The case made again through its public constructor, which refuses one that is not valid.
    fn rebuilt(&self) -> Result<Self, Error>;

    fn checked_verdict(&self, faulty: bool) -> Judgement {
        match self.rebuilt() {
            Ok(again) => assert_eq!(format!("{again:?}"), format!("{self:?}")),
            // The frameworks catch panics, so this is kept for the end of the run.
            Err(error) => INVALID.with_borrow_mut(|all| all.push(error.to_string())),
        }
        self.verdict(faulty)
    }
}

thread_local! {
    static INVALID: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    static LAST_FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
}

fn overlaps(a: Rect, b: Rect) -> bool {
    oracle::overlap(a, b).unwrap() == Relation::Overlapping
}

impl Trial for PointCase<Game> {
    /// The fault: y is not looked at.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (rect, point) = (self.rect(), self.point());
        let is_inside = oracle::point(rect, point, Edges::Open).unwrap();
        self.judge(is_inside || (faulty && rect.x0 < point[0] && point[0] < rect.x1))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.rect(), self.point())
    }
}

impl Trial for OverlapCase<Game> {
    /// The fault: a box within the other is missed.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (self.a(), self.b());
        self.judge(overlaps(a, b) && !(faulty && a.x0 < b.x0 && b.x1 < a.x1 && a.y0 < b.y0 && b.y1 < a.y1))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

impl Trial for PushCase<Game> {
    /// The fault: the push goes the other way.
    fn verdict(&self, faulty: bool) -> Judgement {
        let push = oracle::push(self.a(), self.b()).unwrap().filter(|_| overlaps(self.a(), self.b()));
        self.judge(push.map(|push| push.map(|part| if faulty { -part } else { part })))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

impl Trial for SweepCase<Game> {
    /// The fault: a hit comes at half its time.
    fn verdict(&self, faulty: bool) -> Judgement {
        self.judge(match oracle::sweep(self.a(), self.da(), self.b()).unwrap() {
            Sweep::Inside => Some(Impact::at(0)),
            Sweep::Hit { t, .. } => Some(Impact::at(if faulty { t / 2.0 } else { t })),
            Sweep::Miss | Sweep::Touch { .. } => None,
        })
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.da(), self.b(), self.db())
    }
}

impl Trial for WallsCase<Game> {
    /// The fault: nothing stops the box.
    fn verdict(&self, faulty: bool) -> Judgement {
        let made = oracle::walls(self.a(), self.da(), &self.walls(), Response::Slide).unwrap();
        self.judge(if faulty { self.da() } else { made })
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.da(), &self.walls())
    }
}

/// The oracle's events in each step.
fn events(steps: &[Step<Rect>]) -> Vec<Vec<Event>> {
    let mut world = oracle::Contacts::new(&Game::contract()).unwrap();
    steps.iter().map(|step| world.step(step).unwrap()).collect()
}

impl Trial for PairsCase<Game> {
    /// The fault: a pair stays for ever.
    fn verdict(&self, faulty: bool) -> Judgement {
        let mut open: BTreeMap<(Id, Id), i32> = BTreeMap::new();
        let listed = events(&self.steps()).into_iter().map(|events| {
            for event in events.into_iter().filter(|event| event.is_enter() || !faulty) {
                let (a, b) = event.ids();
                *open.entry((a.min(b), a.max(b))).or_default() += if event.is_enter() { 1 } else { -1 };
            }
            open.iter().filter(|(_, enters)| **enters > 0).map(|(pair, _)| *pair).collect()
        });
        self.judge(listed.collect())
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(&self.steps())
    }
}

impl Trial for ContactsCase<Game> {
    /// The fault: a step with a removal has no exits.
    fn verdict(&self, faulty: bool) -> Judgement {
        let steps = self.steps();
        let mut answer = events(&steps);
        for (events, step) in answer.iter_mut().zip(&steps) {
            if faulty && step.ops.iter().any(|op| matches!(op, Op::Remove(_))) {
                events.retain(|event| event.is_enter());
            }
        }
        self.judge(answer)
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(&self.steps())
    }
}

impl Trial for HitsCase<Game> {
    /// The fault: each hit is dealt twice.
    fn verdict(&self, faulty: bool) -> Judgement {
        let mut world = oracle::Hits::new(&Game::contract()).unwrap();
        let copies = if faulty { 2 } else { 1 };
        self.judge(self.steps().iter().map(|step| world.step(step).unwrap().repeat(copies)).collect())
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(&self.steps())
    }
}

/// The shrunk case that fails, if any does.
fn under_proptest<C: Trial>(faulty: bool) -> Option<String> {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(CASES) };
    match TestRunner::new(config)
        .run(&any::<C>(), |case| case.checked_verdict(faulty).map_err(TestCaseError::from))
    {
        Ok(()) => None,
        Err(TestError::Fail(_, case)) => {
            assert!(case.verdict(faulty).is_err(), "proptest ended on a case that passes: {case:?}");
            Some(format!("{case:?}"))
        }
        Err(TestError::Abort(reason)) => panic!("{reason}"),
    }
}

fn under_quickcheck<C: Trial>(faulty: bool) -> Option<String> {
    fn passes<C: Trial, const FAULTY: bool>(case: C) -> bool {
        case.checked_verdict(FAULTY).inspect_err(|_| LAST_FAILURE.set(Some(format!("{case:?}")))).is_ok()
    }
    let property: fn(C) -> bool = if faulty { passes::<C, true> } else { passes::<C, false> };
    let outcome =
        QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(CASES.into()).quicktest(property);
    outcome.err().map(|failure| LAST_FAILURE.take().unwrap_or_else(|| panic!("{failure:?}")))
}

/// The empty string, runs of one byte, and others of many lengths.
fn byte_strings() -> impl Iterator<Item = Vec<u8>> {
    let runs = [0, 1, 2, 3, 64, 5000].into_iter().flat_map(|length| [vec![0; length], vec![u8::MAX; length]]);
    let mixed = (0..CASES)
        .map(|seed| (0..seed).map(|at| (((at + 1) * seed).wrapping_mul(0x9e37_79b9) >> 24) as u8).collect());
    runs.chain(mixed)
}

fn decoded<C: Trial>(bytes: &[u8]) -> C {
    arbitrary::Arbitrary::arbitrary_take_rest(Unstructured::new(bytes)).expect("any bytes give a case")
}

/// Its geometry is small whole numbers, and a script has few steps and operations.
#[track_caller]
fn assert_small(case: &str) {
    fn is_small(value: &serde_json::Value) -> bool {
        match value {
            serde_json::Value::Object(fields) => fields
                .iter()
                .all(|(key, value)| ["dt", "interval"].contains(&key.as_str()) || is_small(value)),
            // A capsule has five numbers, and a second hit takes a few idle steps.
            serde_json::Value::Array(items) => {
                let is_idle = |step: &&serde_json::Value| step["ops"].as_array().is_some_and(Vec::is_empty);
                let idle = items.iter().filter(is_idle).count();
                idle <= 8 && items.len() - idle <= 5 && items.iter().all(is_small)
            }
            other => other.as_f64().is_none_or(|number| number.fract() == 0.0 && number.abs() <= 8.0),
        }
    }
    assert!(is_small(&serde_json::from_str(case).unwrap()), "not shrunk: {case}");
}

fn finds_and_shrinks(run: fn(bool) -> Option<String>) {
    assert_eq!(run(false), None, "sound code failed");
    assert_small(&run(true).expect("the fault escaped"));
    assert_eq!(INVALID.take(), [""; 0]);
}

fn decodes<C: Trial>() {
    let cases: Vec<C> = byte_strings().map(|bytes| decoded(&bytes)).collect();
    cases.iter().for_each(|case| case.checked_verdict(false).unwrap_or_else(|finding| panic!("{finding}")));
    assert_eq!(INVALID.take(), [""; 0]);
    assert!(cases.iter().any(|case| case.verdict(true).is_err()), "the fault escaped");
    let spelled: Vec<String> = cases.iter().map(|case| format!("{case:?}")).collect();
    assert!(spelled.iter().collect::<BTreeSet<_>>().len() > cases.len() * 3 / 4, "the cases repeat");
    assert!(
        byte_strings().map(|bytes| format!("{:?}", decoded::<C>(&bytes))).eq(spelled),
        "the cases change"
    );
}

macro_rules! suites {
    ($($suite:ident: $case:ty,)*) => {$(
        mod $suite {
            use super::*;

            #[test]
            fn proptest_passes_sound_code_and_shrinks_a_fault() {
                finds_and_shrinks(under_proptest::<$case>);
            }

            #[test]
            fn quickcheck_passes_sound_code_and_shrinks_a_fault() {
                finds_and_shrinks(under_quickcheck::<$case>);
            }

            #[test]
            fn any_bytes_give_a_valid_case() {
                decodes::<$case>();
            }
        }
    )*};
}

suites! {
    point: PointCase<Game>,
    overlap: OverlapCase<Game>,
    push: PushCase<Game>,
    sweep: SweepCase<Game>,
    walls: WallsCase<Game>,
    pairs: PairsCase<Game>,
    contacts: ContactsCase<Game>,
    hits: HitsCase<Game>,
    shape_point: shapes::Point,
    shape_overlap: shapes::Overlap,
    shape_push: shapes::Push,
    shape_ray: shapes::Ray,
    shape_sweep: shapes::Sweep,
    shape_distance: shapes::Distance,
    shape_manifold: shapes::Contact,
    shape_bounce: shapes::Bounce,
    shape_bounds: shapes::Bounds,
}

#[test]
fn under_a_fuzzer_assert_panics_with_a_shrunk_finding() {
    let forgets_y = |a: Rect, b: Rect| a.x0 < b.x1 && b.x0 < a.x1;
    let messages: Vec<String> = byte_strings()
        .take(60)
        .filter_map(|bytes| {
            panic::catch_unwind(|| decoded::<OverlapCase<Game>>(&bytes).assert(forgets_y)).err()
        })
        .map(|payload| *payload.downcast().unwrap())
        .filter(|message: &String| !message.contains("imprecise"))
        .collect();
    assert!(!messages.is_empty());
    for message in messages {
        assert_small(message.lines().find_map(|line| line.trim().strip_prefix("case ")).expect(&message));
    }
}

#[test]
fn an_undeclared_convention_passes_either_way_and_a_declared_one_does_not() -> Result<(), Error> {
    let (a, b) = (Corners::new(0.0, 0.0, 1.0, 1.0), Corners::new(1.0, 0.0, 2.0, 1.0));
    let (free, open) = (OverlapCase::<Rect>::new(a, b)?, OverlapCase::<Game>::new(a, b)?);
    assert_eq!([free.judge(true), free.judge(false), open.judge(false)], [Ok(()), Ok(()), Ok(())]);
    assert_eq!(open.judge(true).unwrap_err().code, "touching-mismatch");
    Ok(())
}

#[test]
fn a_script_that_is_not_valid_is_refused_and_a_short_answer_is_a_finding() -> Result<(), Error> {
    let step = |op| [Step::new(0.5, vec![op])];
    assert!(ContactsCase::<Game>::new(&step(Op::Remove(Id(1)))).is_err());
    let case = ContactsCase::<Game>::new(&step(Op::add(Id(1), Corners::new(0.0, 0.0, 1.0, 1.0))))?;
    assert_eq!(case.judge(Vec::new()).unwrap_err().code, "bad-answer");
    Ok(())
}
