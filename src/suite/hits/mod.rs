//! Which hits do hazards deal in each step?

mod cases;
mod judge;
mod timer;

use super::script::{Purpose, Script, admit, timeline};
use super::{Code, Convention, Exhaustive, Fault, Picture, Random, Setup, Suite, Verdict};
use crate::error::Result;
use crate::oracle;
use crate::oracle::script::Hit;

pub(crate) struct Hits;

impl Suite for Hits {
    type Case = Script;
    type Answer = Vec<Vec<Hit>>;

    const NAME: &'static str = "hits";
    const CODES: &'static [&'static Code] = judge::code::ALL;
    const CLASSES: &'static [super::Class] = judge::class::ALL;
    const SEEDED: u64 = 2400;
    const CHUNK: u64 = 100;

    fn conventions(setup: &Setup) -> Vec<Convention<Script>> {
        cases::conventions(setup)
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
        judge::judge(setup, case, answer)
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
