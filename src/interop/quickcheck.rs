//! Cases for quickcheck.

use quickcheck::{Arbitrary, Gen};

use super::{Wrapper, generate_or_panic};
use crate::explain::shrink::Shrinker;
use crate::generate::Random;
use crate::suite::{AnyCase, Suite};

pub(crate) fn from_quickcheck<W: Wrapper>(source: &mut Gen) -> W {
    // Its integers favour the ends of their range, so one would repeat too often.
    let [seed, index] = [(); 2].map(|()| u64::arbitrary(source) ^ u64::arbitrary(source).rotate_left(32));
    generate_or_panic(&mut Random::new(seed, index))
}

pub(crate) fn simpler<W: Wrapper>(case: &W) -> Box<dyn Iterator<Item = W>> {
    let held = case.held().clone();
    Box::new(
        Shrinker::new(&held.terms.setup, AnyCase::new(held.case.clone()))
            .map(move |case| W::wrap(held.with(case.typed::<<W::Suite as Suite>::Case>().clone()))),
    )
}
