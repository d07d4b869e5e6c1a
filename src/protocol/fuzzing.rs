//! Both ends of the protocol without a process between them, for the fuzz target.

use super::hello::Hello;
use super::{reply, server};
use crate::contract::Contract;
use crate::explain::single::Single;
use crate::generate::Random;
use crate::report::Finding;
use crate::setup::Setup;
use crate::shape::{Format, Rectangle};
use crate::suite::{self, seeded_case};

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
    suite::all().filter_map(|name| judge(Format::of::<R>(), &name.name, line)).collect()
}

fn judge(format: Format, name: &str, line: &[u8]) -> Option<Finding> {
    let contract = Contract::open();
    let setup = Setup::new(format, &[], contract.terms(name).ok()?);
    let (case, mut batch) =
        (seeded_case(&setup, &mut Random::new(0, line.len() as u64))?, suite::of(setup.terms.suite).batch());
    batch.push_case(&case);
    reply::read_answers(line, 1, 1, &mut *batch).ok()??;
    Single::new(setup, &contract).judge(&case, Ok(batch.reply(0).ok()?))
}
