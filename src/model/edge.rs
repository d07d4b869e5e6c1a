//! What lies past an ordinary game: it is measured and said, and fails only where the contract declares it.

use crate::contract::Rule;
use crate::setup::Setup;

type Probes<C> = Box<dyn Fn(&Setup) -> Vec<C>>;

/// One way to ask more and more of a subject.
pub(crate) struct Edge<C> {
    /// Values of the key that would make it a finding, from the mildest to the hardest.
    pub rungs: Vec<Rule>,
    /// What the report need no longer list as untested.
    pub covers: &'static str,
    /// How many seeded cases are asked at a rung, beside the probes.
    pub seeded: u64,
    pub probes: Probes<C>,
    /// The result as a player would say it, given the mildest rung that failed and the code.
    pub says: fn(&Rule, &str) -> String,
}

impl<C> Edge<C> {
    pub fn new(rungs: impl IntoIterator<Item = Rule>, seeded: u64, says: fn(&Rule, &str) -> String) -> Self {
        Self {
            rungs: rungs.into_iter().collect(),
            covers: "",
            seeded,
            probes: Box::new(|_| Vec::new()),
            says,
        }
    }
}
