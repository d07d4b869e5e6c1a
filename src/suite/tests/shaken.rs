//! A census of the verdicts on right answers that are shaken until they are wrong, under seeded contracts.
//!
//! It shows that no judge panics, and that no limit or code has moved. It does not show that they are right: the
//! tables of `tests/proof` do. A change to a generator or a judge changes the counts, and is reviewed with them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::contract::{BodySide, Contract, DamageKind, Rule, SuiteName};
use crate::exact::NumberKind;
use crate::generate::Random;
use crate::runner::plan::Plan;
use crate::setup::{Capability, Setup};
use crate::shape::{Form, Format};
use crate::suite::{AnyCase, all, of};
use crate::text::json::ToJson;
use crate::text::named::Named;

/// The least and the most by which a number is moved, and the halvings that find the limit between them to 4%.
const NUDGES: [f64; 2] = [1.0 / (1u64 << 50) as f64, 64.0];
const HALVINGS: usize = 10;

/// Declarations that no suite lists among its conventions or allowances.
fn constants(query: &str) -> Vec<Rule> {
    let mut rules = vec![Rule::Margin(0.5), Rule::Ulps(8.0), Rule::Quantum(0.25)];
    rules.extend(match query {
        "bounce" => vec![Rule::Restitution(0.5), Rule::Friction(0.75)],
        "tiles" => vec![
            Rule::Snap(1.0),
            Rule::Assist(4.0),
            Rule::TouchBlocks(vec![BodySide::Right, BodySide::Top]),
            Rule::Tile(16.0),
        ],
        "contacts" => vec![Rule::Latency(1), Rule::MaxBodies(6), Rule::MaxBodies(12)],
        "hits" => vec![Rule::Rules(DamageKind::VALUES.to_vec()); 4],
        _ => vec![],
    });
    rules
}

/// A subject, and one that differs from it in a convention.
fn rivals(name: &'static SuiteName, random: &mut Random) -> [Setup; 2] {
    let number = random.pick(&[NumberKind::F32, NumberKind::F64, NumberKind::F64, NumberKind::I32]);
    let share = random.pick(&[1, 2, 4]);
    let can = Vec::from_iter(Capability::VALUES.iter().copied().filter(|_| random.one_in(share)));
    let format = Format { number, form: random.pick(Form::VALUES) };
    let mut setup = Setup::new(format, &can, Contract::new().terms(&name.name).unwrap());
    for rule in constants(name.query) {
        if random.one_in(5) {
            setup = setup.declaring(&rule);
        }
    }
    if of(name).refuses(&setup).is_some() {
        return rivals(name, random);
    }
    let conventions = of(name).conventions(&setup).into_iter();
    let mut keys =
        Vec::from_iter(conventions.map(|it| Vec::from_iter(it.values.into_iter().chain(it.loose))));
    keys.extend(of(name).allowances(&setup).into_iter().filter(|_| random.one_in(3)));
    keys.retain(|values| !values.is_empty());
    for values in &keys {
        setup = setup.with(&values[random.index(values.len())]);
    }
    let values = keys.get(random.index(keys.len()));
    let rival = values.map_or(setup.clone(), |values| setup.with(&values[random.index(values.len())]));
    [setup, rival]
}

/// The JSON pointers of all the values of this sort.
fn places(value: &Value, is_wanted: fn(&Value) -> bool) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let mut found = Vec::from_iter(is_wanted(value).then(String::new));
    for (key, child) in children {
        found.extend(places(child, is_wanted).iter().map(|rest| format!("/{key}{rest}")));
    }
    found
}

fn any_place(value: &Value, is_wanted: fn(&Value) -> bool, random: &mut Random) -> Option<String> {
    let all = places(value, is_wanted);
    all.get(random.index(all.len())).cloned()
}

fn changed(value: &Value, place: &str, change: impl FnOnce(&mut Value)) -> Value {
    let mut copy = value.clone();
    change(copy.pointer_mut(place).unwrap());
    copy
}

/// An event or a pair that is dropped, repeated, put last, or moved to another step.
fn reordered(answer: &Value, random: &mut Random) -> Option<Value> {
    let is_list = |it: &Value| it.as_array().is_some_and(|items| !items.is_empty());
    let lists = Vec::from_iter(places(answer, is_list).into_iter().filter(|place| {
        let first = &answer.pointer(place).unwrap()[0];
        !place.is_empty() && (first.is_array() || first.is_object() || place.contains("found"))
    }));
    let (place, mut copy) = (lists.get(random.index(lists.len()))?, answer.clone());
    let items = copy.pointer_mut(place)?.as_array_mut()?;
    let item = items.remove(random.index(items.len()));
    match random.below(6) {
        0 => {}
        1 => items.extend([item.clone(), item]),
        2 => items.push(item),
        choice => {
            if choice == 3 {
                items.push(item.clone());
            }
            let (step, rest) = place[1..].split_at(place[1..].find('/').unwrap_or(place.len() - 1));
            let other = step.parse::<f64>().ok()? + random.pick(&[-2.0, -1.0, 1.0, 1.0, 2.0, 3.0]);
            copy.pointer_mut(&format!("/{other}{rest}"))?.as_array_mut()?.push(item);
        }
    }
    Some(copy)
}

fn tree(value: &dyn ToJson) -> Value {
    serde_json::from_str(&value.to_json()).unwrap()
}

#[derive(Default)]
struct Census(BTreeMap<&'static str, u64>);

impl Census {
    /// Counts the codes of an answer, and says whether it passes, if it is an answer at all.
    fn judge(&mut self, setup: &Setup, case: &AnyCase, answer: &Value) -> Option<bool> {
        let mut batch = of(setup.terms.suite).batch();
        batch.push_case(case);
        batch.read_answer(&answer.to_string()).ok()?;
        let faults = batch.judge(setup, 0)?.faults;
        for code in faults.iter().map(|it| it.code.name).chain(faults.is_empty().then_some("(passes)")) {
            *self.0.entry(code).or_default() += 1;
        }
        Some(faults.is_empty())
    }

    /// Closes in on the nudge at which a passing answer starts to fail.
    fn bisect(&mut self, random: &mut Random, mut passes: impl FnMut(&mut Self, f64) -> Option<bool>) {
        let ([mut low, mut high], sign) = (NUDGES, random.sign());
        for _ in 0..HALVINGS {
            let middle = (low * high).sqrt();
            *if passes(self, sign * middle).unwrap_or(false) { &mut low } else { &mut high } = middle;
        }
    }

    fn shake(&mut self, [setup, rival]: &[Setup; 2], case: &AnyCase, random: &mut Random) {
        let suite = of(setup.terms.suite);
        let right = tree(&suite.reference(setup, case).unwrap());
        let mut answers = vec![right.clone()];
        answers.extend(suite.reference(rival, case).ok().map(|it| tree(&it)));
        answers.extend(suite.controls(setup).iter().map(|it| tree(&(it.answer)(setup, case))));
        answers.extend((0..6).filter_map(|_| reordered(&right, random)));
        let flag = any_place(&right, Value::is_boolean, random);
        answers.extend(flag.map(|place| changed(&right, &place, |it| *it = json!(*it == false))));
        for answer in answers {
            self.judge(setup, case, &answer);
        }
        // Rounded as the subject would round it, but to no quantum.
        let nudged = |value: &Value, place: &str, by: f64| {
            let moved = |it: &Value| setup.format.number.nearest(it.as_f64().unwrap() + by);
            changed(value, place, |it| *it = tree(&moved(it)))
        };
        if let Some(place) = any_place(&right, Value::is_number, random) {
            self.bisect(random, |census, by| {
                let moved = changed(&right, &place, |it| *it = json!(it.as_f64().unwrap() + by));
                census.judge(setup, case, &moved)
            });
        }
        // The answer to a case nearby is wrong in a way that hangs together, and is the only way to shake a yes or no.
        let asked = tree(case);
        if let Some(place) = any_place(&asked, Value::is_number, random) {
            self.bisect(random, |census, by| {
                let near = suite.read_case(&nudged(&asked, &place, by), setup).ok()?;
                let answer = suite.admits(setup, &near).then(|| suite.reference(setup, &near).ok())??;
                census.judge(setup, case, &tree(&answer)).and(census.judge(setup, &near, &right))
            });
        }
    }
}

/// Shakes so many cases under each of so many setups, with the suites of a query in turn.
fn assert_census(query: &str, setups: usize, cases: usize) {
    let (plain, shaped): (Vec<_>, Vec<_>) =
        all().filter(|it| it.query == query).partition(|it| it.is_plain());
    let (maps, shaped): (Vec<_>, Vec<_>) = shaped.into_iter().partition(|it| it.name.ends_with("tiles"));
    let mut census = Census::default();
    for (names, setups) in [(plain, setups), (maps, setups / 2), (shaped, setups)] {
        for (seed, &name) in (0..).zip(names.iter().cycle().take(setups)) {
            let mut random = Random::new(seed, 0);
            let pair = rivals(name, &mut random);
            let plan = Plan::new(&pair[0], seed);
            for _ in 0..cases {
                if let Some(case) = plan.case(random.below(plan.default_cases)) {
                    census.shake(&pair, &case, &mut random);
                }
            }
        }
    }
    let lines = String::from_iter(census.0.iter().map(|(code, count)| format!("{count:>7} {code}\n")));
    insta::with_settings!({ snapshot_path => "../../../snapshots/shaken", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(query, lines);
    });
}

macro_rules! censuses {
    ($($query:ident: $setups:literal x $cases:literal,)*) => {$(
        #[test]
        fn $query() {
            assert_census(stringify!($query), $setups, $cases);
        }
    )*};
}

censuses! {
    point: 64 x 12,
    overlap: 128 x 8,
    sweep: 128 x 8,
    push: 72 x 12,
    ray: 64 x 16,
    distance: 144 x 4,
    manifold: 108 x 8,
    bounce: 72 x 8,
    bounds: 32 x 8,
    walls: 100 x 12,
    tiles: 300 x 8,
    pairs: 40 x 3,
    contacts: 120 x 3,
    hits: 120 x 3,
}
