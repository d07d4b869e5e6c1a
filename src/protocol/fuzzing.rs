//! Both ends of the protocol without a process between them, for the fuzz target.

use super::hello::Hello;
use super::{reply, server};
use crate::contract::Contract;
use crate::geometry::{Format, Rectangle};
use crate::runner::report::Finding;
use crate::runner::single::Single;
use crate::suite::{self, Random, Setup, Suite, seeded_case};

/// What the oracle's server writes, given this input.
pub fn serve<R: Rectangle>(requests: &[u8]) -> Vec<u8> {
    let mut replies = Vec::new();
    // Input that cannot be read ends the session, and what was written until then still counts.
    let _ = server::serve_oracle(Format::of::<R>(), &Contract::open(), requests, &mut replies);
    replies
}

/// Reads a line as the reply to request 1: as a hello, and as the answer to one case of each suite.
pub fn hear<R: Rectangle>(line: &[u8]) -> Vec<Finding> {
    let Ok(Some(parsed)) = reply::parse(line, 1) else { return Vec::new() };
    let _ = Hello::read(&parsed.value);
    suite::NAMES.iter().filter_map(|name| suite::named(name, Judge(Format::of::<R>(), line))?).collect()
}

struct Judge<'a>(Format, &'a [u8]);

impl suite::Visitor for Judge<'_> {
    type Output = Option<Finding>;

    fn visit<S: Suite>(self) -> Option<Finding> {
        let answer = reply::read_answers::<S>(self.1, 1, 1).ok()??.pop()?.ok()?;
        let contract = Contract::open();
        let setup = Setup::new(self.0, &[], contract.terms(S::NAME).ok()?);
        let mut cases = (0..32).filter_map(|index| seeded_case::<S>(&setup, &mut Random::new(0, index)));
        let case = cases.find(|case| S::misshapen(case, &answer).is_none())?;
        Single::<S>::new(setup, &contract).judge(&case, &Ok(answer))
    }
}
