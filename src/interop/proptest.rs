//! Cases for proptest.

use std::fmt::Debug;
use std::marker::PhantomData;

use proptest::arbitrary::any;
use proptest::strategy::{BoxedStrategy, NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::{Held, Wrapper};
use crate::explain::shrink::Shrinker;
use crate::generate::Random;
use crate::suite::{AnyCase, Suite};

pub(crate) fn strategy<W: Wrapper + Debug>() -> BoxedStrategy<W> {
    Cases(PhantomData).boxed()
}

#[derive(Debug)]
struct Cases<W>(PhantomData<W>);

impl<W: Wrapper + Debug> Strategy for Cases<W> {
    type Tree = Tree<W>;
    type Value = W;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let (seed, index) = any::<(u64, u64)>().new_tree(runner)?.current();
        let mut random = Random::new(seed, index);
        let current = Held::generate(&W::source(), &mut random).map_err(|error| error.to_string())?;
        Ok(Tree { current, shrinker: None, trying: false })
    }
}

struct Tree<W: Wrapper> {
    current: Held<W::Suite>,
    /// Made when the first case fails.
    shrinker: Option<Shrinker>,
    /// Whether `current` is a proposal, and not the best case known to fail.
    trying: bool,
}

impl<W: Wrapper> Tree<W> {
    /// Moves to the next proposal or, after the last, back to the best case.
    fn advance(&mut self) -> bool {
        let Some(shrinker) = &mut self.shrinker else { return false };
        let (proposal, was_trying) = (shrinker.next(), self.trying);
        self.trying = proposal.is_some();
        self.current.case =
            proposal.as_ref().unwrap_or(&shrinker.best).typed::<<W::Suite as Suite>::Case>().clone();
        self.trying || was_trying
    }
}

impl<W: Wrapper + Debug> ValueTree for Tree<W> {
    type Value = W;

    fn current(&self) -> W {
        W::wrap(self.current.clone())
    }

    fn simplify(&mut self) -> bool {
        let Held { case, terms } = &self.current;
        let shrinker =
            self.shrinker.get_or_insert_with(|| Shrinker::new(&terms.setup, AnyCase::new(case.clone())));
        if std::mem::take(&mut self.trying) {
            shrinker.accept(AnyCase::new(case.clone()));
        }
        self.advance()
    }

    fn complicate(&mut self) -> bool {
        self.trying && self.advance()
    }
}
