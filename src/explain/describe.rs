//! The finding that one failing case makes by itself.

use crate::contract::{Contract, YAxis};
use crate::model::Case;
use crate::report::Finding;
use crate::runner::judge::{Judge, Source, Violation};
use crate::runner::saved::{History, Saved};
use crate::runner::tally::Witness;
use crate::suite::AnyCase;
use crate::text::json::ToJson;

pub(super) fn describe(
    judge: &Judge,
    contract: &Contract,
    witness: &Witness,
    contrast: Option<&AnyCase>,
) -> Finding {
    let Witness { case, reply, violation, .. } = witness;
    let want = judge.suite.reference(&judge.setup, case).ok();
    let (why, cause) = why_and_cause(judge, violation);
    let failure = reply.as_ref().err();
    Finding {
        suite: judge.setup.terms.suite.name.clone(),
        code: violation.name.to_string(),
        case: case.to_json(),
        got: match reply {
            Ok(answer) => answer.to_json(),
            Err(failure) => serde_json::json!({ "error": failure.message }).to_string(),
        },
        want: want.to_json(),
        contrast: contrast.map(ToJson::to_json),
        why,
        cause: cause.into(),
        details: failure
            .into_iter()
            .flat_map(|it| std::iter::once(&it.message).chain(&it.details))
            .cloned()
            .collect(),
        count: 1,
        saved: Saved::line(judge, contract, violation, case, contrast, &History::Nothing),
        picture: want.map(|want| judge.suite.picture(case, reply.as_ref().ok(), &want, &violation.fault)),
        y_down: judge.setup.terms.y == YAxis::Down,
        number: Some(judge.setup.format.number),
        origin: case.origin(),
        ..Finding::default()
    }
}

fn why_and_cause(judge: &Judge, Violation { fault, breaks, .. }: &Violation) -> (String, &'static str) {
    let (why, cause) = match breaks.as_ref().map(|(index, rival)| (&judge.choices[*index], rival)) {
        None => (fault.code.why.to_owned(), fault.code.cause),
        Some((choice, rival)) if choice.source == Source::Declared => (
            format!("The contract declares {}, but this answer follows {rival}.", choice.rule),
            "The code has changed, or the contract does not describe it.",
        ),
        Some((choice, rival)) => (
            format!(
                "This answer follows {rival}, but others follow {}. Either is sound, but not both.",
                choice.rule
            ),
            "Two places in the code decide this differently, such as < on one side and <= on the other.",
        ),
    };
    let Some((step, a, b)) = fault.place else { return (why, cause) };
    let bodies = if judge.setup.terms.suite.query == "tiles" {
        String::new()
    } else if a == b {
        format!(", body {a}")
    } else {
        format!(", bodies {a} and {b}")
    };
    (format!("Step {}{bodies}: {}{}", step + 1, why[..1].to_lowercase(), &why[1..]), cause)
}
