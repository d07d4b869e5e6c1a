//! The reference and the judges of maps agree, and the judges hold their bounds.

mod ground;
mod queries;
mod slopes;
mod steps;

use serde_json::{Value, json};

use super::{PointInMap, RayInMap, RectInMap, Tiles};
use crate::contract::{Blocked, Contract, OnGround, Response, Rule, Touch};
use crate::exact::NumberKind;
use crate::generate::Random;
use crate::model::{Answer, Case};
use crate::setup::{Capability, Setup};
use crate::shape::{Form, Format};
use crate::suite::Suite;
use crate::text::json::ToJson;

fn setup(suite: &str, rules: &[Rule]) -> Setup {
    let contract = rules
        .iter()
        .cloned()
        .fold(Contract::new().with(Rule::Ulps(8.0)), |all, rule| all.with_for(suite, rule));
    let format = Format { number: NumberKind::F64, form: Form::Xywh };
    Setup::new(format, &[Capability::OneWay, Capability::Slopes], contract.terms(suite).unwrap())
}

fn assert_agree<S: Suite>(setup: &Setup) {
    let fixed = S::exhaustive(setup);
    let seeded = (0..600).map(|index| S::generate(setup, &mut Random::new(1, index)));
    let cases = seeded.chain((0..fixed.count).step_by(7).map(&fixed.case));
    let cases: Vec<S::Case> = cases.filter(|case| S::admits(setup, case)).collect();
    assert!(cases.len() > 400, "{}", cases.len());
    for case in cases {
        let answer = S::reference(setup, &case).unwrap();
        assert_eq!(S::judge(setup, &case, &answer).faults, [], "{} {}", case.to_json(), answer.to_json());
    }
}

#[test]
fn the_sound_mover_passes_under_each_convention() {
    let responses = [Response::XThenY, Response::YThenX, Response::Slide, Response::Stop];
    for (response, flag) in
        responses.into_iter().zip([OnGround::Stopped, OnGround::Support].into_iter().cycle())
    {
        let rules = [Rule::Response(response), Rule::OnGround(flag), Rule::Blocked(Blocked::Snap)];
        assert_agree::<Tiles>(&setup("tiles", &rules));
    }
}

#[test]
fn the_sound_mover_passes_under_drawn_contracts() {
    for seed in 0..24 {
        let random = &mut Random::new(2, seed);
        let body = random.pick(&[[12.0, 14.0], [15.5, 31.0], [3.0, 3.0], [16.0, 4.0]]);
        let rules = [
            Rule::Response(random.pick(&[Response::XThenY, Response::Slide, Response::Stop])),
            Rule::OnGround(random.pick(&[OnGround::Stopped, OnGround::Support])),
            Rule::Margin(random.pick(&[0.0, 0.5])),
            Rule::MaxMove(random.pick(&[8.0, 70.0])),
            Rule::Bodies(vec![body]),
        ];
        let snap = random.one_in(2).then_some(Rule::Snap(1.0));
        assert_agree::<Tiles>(&setup("tiles", &rules.into_iter().chain(snap).collect::<Vec<_>>()));
    }
}

#[test]
fn integers_are_refused_a_snap_that_is_a_fraction() {
    let terms = Contract::new().with(Rule::Snap(0.5)).terms("tiles").unwrap();
    let setup = Setup::new(Format { number: NumberKind::I32, form: Form::Xywh }, &[], terms);
    assert_eq!(Tiles::refuses(&setup).unwrap(), "i32 cannot hold the multiples of a `snap` of 0.5");
}

#[test]
fn the_sound_queries_pass_however_touching_counts() {
    for rules in [Touch::Hit, Touch::Miss].map(|touch| [Rule::Touching(touch)]) {
        assert_agree::<RectInMap>(&setup("overlap.rect-tiles", &rules));
        assert_agree::<PointInMap>(&setup("point.tiles", &rules));
        assert_agree::<RayInMap>(&setup("ray.tiles", &rules));
    }
}

/// The code that an answer gets, which is empty if it passes.
fn code<S: Suite>(setup: &Setup, case: Value, answer: Value) -> &'static str {
    let (case, answer) = (S::Case::read(&case, setup).unwrap(), S::Answer::read(&answer).unwrap());
    S::judge(setup, &case, &answer).faults.first().map_or("", |fault| fault.code.name)
}

/// Asserts the codes just below a bound and just above it.
#[track_caller]
fn assert_bound(bound: f64, codes: [&str; 2], code_at: impl Fn(f64) -> &'static str) {
    assert_eq!([bound - 1.0 / 64.0, bound + 1.0 / 64.0].map(code_at), codes, "around {bound}");
}

/// A move, and how far the body then went.
type Went = ([f64; 2], [f64; 2]);

/// A body of 8 by 8 among tiles of 16. Unless the rules say otherwise, it snaps and keeps to no response.
struct Game {
    setup: Setup,
    rows: Vec<String>,
    start: [f64; 2],
}

impl Game {
    fn new(rows: &str, start: [f64; 2], rules: &[Rule]) -> Self {
        let rules = [&[Rule::Response(Response::Other), Rule::Blocked(Blocked::Snap)], rules].concat();
        Self { setup: setup("tiles", &rules), rows: rows.split(' ').map(Into::into).collect(), start }
    }

    fn walk_with_flags(&self, steps: &[(Went, Option<bool>)]) -> &'static str {
        let ([x, y], moves) = (self.start, steps.iter().map(|((by, _), _)| by).collect::<Vec<_>>());
        let stands = steps.iter().scan(self.start, |at, ((_, went), flag)| {
            *at = [at[0] + went[0], at[1] + went[1]];
            Some(json!({"at": at, "on_ground": flag}))
        });
        let case = json!({"tile": 16, "rows": self.rows, "a": [x, y, 8, 8], "moves": moves});
        code::<Tiles>(&self.setup, case, stands.collect())
    }

    fn walk(&self, steps: &[Went]) -> &'static str {
        self.walk_with_flags(&steps.iter().map(|&step| (step, None)).collect::<Vec<_>>())
    }

    fn step(&self, by: [f64; 2], went: [f64; 2]) -> &'static str {
        self.walk(&[(by, went)])
    }

    /// The code of a walk among solids, which must be the same mirrored and with the axes swapped.
    #[track_caller]
    fn walk_every_way(&self, steps: &[Went]) -> &'static str {
        let (want, mut steps) = (self.walk(steps), steps.to_vec());
        let mut game = Self { setup: self.setup.clone(), rows: self.rows.clone(), start: self.start };
        for turn in 1..8 {
            let [x, y] = game.start;
            let turned: fn([f64; 2]) -> [f64; 2] = if turn % 2 == 1 {
                game.start = [x, 16.0 * game.rows.len() as f64 - 8.0 - y];
                game.rows.reverse();
                |[x, y]| [x, -y]
            } else {
                game.start = [y, x];
                let column = |at: usize| game.rows.iter().map(|row| &row[at..=at]).collect();
                game.rows = (0..game.rows[0].len()).map(column).collect();
                |[x, y]| [y, x]
            };
            steps.iter_mut().for_each(|(by, went)| (*by, *went) = (turned(*by), turned(*went)));
            assert_eq!(game.walk(&steps), want, "{:?} {:?} {steps:?}", game.rows, game.start);
        }
        want
    }

    #[track_caller]
    fn step_every_way(&self, by: [f64; 2], went: [f64; 2]) -> &'static str {
        self.walk_every_way(&[(by, went)])
    }
}
