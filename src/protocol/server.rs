//! The adapter's side: answers requests until its input ends.

use std::io::{Read as ReadBytes, Write};

use serde_json::Value;

use super::hello::Hello;
use crate::contract::{Contract, SuiteName};
use crate::error::{Error, Result};
use crate::setup::{Capability, Setup};
use crate::shape::Format;
use crate::suite;
use crate::text::excerpt;
use crate::text::json::{self, Object, Raw, Read, ToJson};
use crate::text::lines::Lines;
use crate::text::named::Named;

/// Gives the answer, as JSON, to each case of the named suite.
pub(crate) type Answerer<'a> = dyn FnMut(&str, &[Value]) -> Result<Vec<Result<String>>> + 'a;

pub(crate) fn serve(
    hello: &Hello,
    answer: &mut Answerer<'_>,
    input: impl ReadBytes,
    mut output: impl Write,
) -> Result<()> {
    let mut lines = Lines::new(input)?;
    while let Some(line) = lines.next_line()? {
        if !line.text.trim().is_empty() {
            output.write_all(&respond(hello, answer, &line.text))?;
            output.flush()?;
        }
    }
    Ok(())
}

fn respond(hello: &Hello, answer: &mut Answerer<'_>, line: &str) -> Vec<u8> {
    let (request, mut out) = (json::parse(line), Vec::new());
    let reply =
        Object::begin(&mut out).field("seq", request.as_ref().ok().and_then(|request| request.get("seq")));
    let answers = request.and_then(|request| match request.field("op", Read::string)? {
        "hello" => Ok(None),
        op if SuiteName::find(op).is_some_and(|suite| hello.suites.contains(&suite.name)) => {
            answer(op, request.field("cases", Read::list)?).map(Some)
        }
        op => Err(Error::input(format!(
            "\"{}\" is not one of hello, {}",
            excerpt(op, 40),
            excerpt(&hello.suites.join(", "), 200)
        ))),
    });
    match answers {
        Ok(None) => hello.write_fields(reply).end(),
        Ok(Some(answers)) => {
            let spell = |answer: Result<String>| {
                answer.unwrap_or_else(|error| serde_json::json!({ "error": error.to_string() }).to_string())
            };
            let answers: Vec<String> = answers.into_iter().map(spell).collect();
            reply.field("answers", answers.iter().map(|answer| Raw(answer)).collect::<Vec<_>>()).end();
        }
        Err(error) => reply.field("error", error.to_string()).end(),
    }
    out.push(b'\n');
    out
}

/// Serves the oracle, in every suite and with every capability.
pub(crate) fn serve_oracle(
    format: Format,
    contract: &Contract,
    input: impl ReadBytes,
    output: impl Write,
) -> Result<()> {
    let makes_sense = |name: &&SuiteName| {
        let setup = contract.terms(&name.name).map(|terms| Setup::new(format, Capability::VALUES, terms));
        !setup.is_ok_and(|setup| suite::of(name).refuses(&setup).is_some())
    };
    let suites = suite::all().filter(makes_sense).map(|suite| suite.name.clone()).collect();
    let hello = Hello {
        name: "hitproof oracle".into(),
        format,
        suites,
        can: Capability::VALUES.to_vec(),
        contract: contract.clone(),
    };
    let mut answer = |name: &str, cases: &[Value]| {
        let setup = Setup::new(format, Capability::VALUES, contract.terms(name)?);
        let suite = suite::of(setup.terms.suite);
        let reference = |case| Ok(suite.reference(&setup, &suite.read_case(case, &setup)?)?.to_json());
        Ok(cases.iter().map(reference).collect())
    };
    serve(&hello, &mut answer, input, output)
}
