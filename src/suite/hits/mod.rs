//! Which hits do hazards deal in each step?

mod cases;
mod codes;
mod cooldown;
mod encounter;
mod judge;
mod once;
mod pair;
mod pulse;
mod script;
mod timer;

pub(crate) use codes::{class, code};
pub(crate) use judge::HitJudge;

use super::Suite;
use crate::contract::Rule;
use crate::error::Result;
use crate::generate::{Exhaustive, Random};
use crate::model::{Code, Control, Convention, Fault, Verdict};
use crate::oracle;
use crate::oracle::script::Hit;
use crate::picture::Picture;
use crate::script::{Purpose, Script, admit, timeline};
use crate::setup::Setup;

pub(crate) struct Hits;

impl Suite for Hits {
    type Case = Script;
    type Answer = Vec<Vec<Hit>>;

    const NAME: &'static str = "hits";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [crate::model::Class] = class::ALL;
    const SEEDED: u64 = 2400;
    const CHUNK: u64 = 100;

    fn conventions(setup: &Setup) -> Vec<Convention<Script>> {
        cases::conventions(setup)
    }

    /// A game need not have every rule.
    fn allowances(setup: &Setup) -> Vec<Vec<Rule>> {
        let all = &setup.terms.rules;
        let without_one = all.iter().map(|lacked| all.iter().copied().filter(|it| it != lacked).collect());
        let fewer = without_one.chain(all.iter().map(|&only| vec![only]));
        fewer.filter(|_| !setup.terms.declares("rules")).map(|rules| vec![Rule::Rules(rules)]).collect()
    }

    fn controls(_: &Setup) -> Vec<Control<Script, Self::Answer>> {
        let everything = |_: &Setup, script: &Script| {
            super::script::with_every_pair(script, |pairs, _| {
                pairs.iter().map(|&(hazard, target)| Hit { hazard, target }).collect()
            })
        };
        vec![
            super::script::silent("never deals a hit"),
            Control::new("hits everything in every step", everything),
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Script> {
        cases::short_scripts(setup)
    }

    fn generate(setup: &Setup, random: &mut Random) -> Script {
        cases::generate(setup, random)
    }

    fn admits(setup: &Setup, case: &Script) -> bool {
        admit::admits(setup, case, Purpose::Hits)
    }

    fn misshapen(case: &Script, answer: &Self::Answer) -> Option<String> {
        case.misshapen(answer)
    }

    fn judge(setup: &Setup, case: &Script, answer: &Self::Answer) -> Verdict {
        script::judge(setup, case, answer)
    }

    fn reference(setup: &Setup, case: &Script) -> Result<Self::Answer> {
        let mut world = oracle::Hits::under(&setup.terms);
        case.steps.iter().map(|step| world.advance(step)).collect()
    }

    fn picture(
        case: &Script,
        got: Option<&Self::Answer>,
        want: &Self::Answer,
        fault: Option<&Fault>,
    ) -> Picture {
        timeline::picture(case, got, want, fault)
    }
}
