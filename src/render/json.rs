//! The report as one JSON object.

use crate::report::{ClassCount, Evidence, Finding, Measurement, Remedy, Report, SuiteReport, Untested};
use crate::text::json::{Entries, Object, Raw, ToJson};

/// The version of the report's format. Fields are added without changing it.
const VERSION: u64 = 1;

pub(super) fn report(report: &Report) -> String {
    let mut out = Vec::new();
    let object = Object::begin(&mut out)
        .field("version", VERSION)
        .field("verdict", report.verdict())
        .field("subject", &report.subject);
    let object = object.optional("seed", report.seed).field("suites", &report.suites);
    with_untested(object, &report.untested)
        .field("unmet", &report.unmet)
        .field("warnings", &report.warnings)
        .end();
    String::from_utf8_lossy(&out).into_owned()
}

fn with_untested<'a>(object: Object<'a>, untested: &[Untested]) -> Object<'a> {
    let names: Vec<&String> = untested.iter().map(|it| &it.name).collect();
    object
        .field("untested", names)
        .field("untested_reasons", Entries(untested.iter().map(|it| (&it.name, &it.reason)).collect()))
}

impl ToJson for SuiteReport {
    fn write(&self, out: &mut Vec<u8>) {
        let exhaustive = self.exhaustive.as_ref().map(
            |part| serde_json::json!({ "of": part.count, "run": part.run, "proof": part.proof.is_some() }),
        );
        let object = Object::begin(out)
            .field("suite", &self.suite)
            .field("cases", self.cases)
            .field(
                "conventions",
                Entries(self.conventions.iter().map(|rule| (rule.key(), rule.value())).collect()),
            )
            .field(
                "declared",
                self.conventions
                    .iter()
                    .map(|rule| rule.key())
                    .filter(|key| self.declared.contains(key))
                    .collect::<Vec<_>>(),
            )
            .field("described", Entries(self.described.clone()))
            .optional("exhaustive", exhaustive)
            .optional("frames", self.played.as_ref().map(|it| it.frames))
            .optional(
                "surfaces",
                self.played
                    .as_ref()
                    .map(|it| Entries(vec![("reachable", it.surfaces), ("touched", it.touched)])),
            )
            .field("classes", Entries(self.classes.iter().map(|class| (&class.name, class)).collect()));
        with_untested(object, &self.untested)
            .field("measured", &self.measured)
            .field("findings", &self.findings)
            .field("known", &self.known)
            .field("stale_known", &self.stale_known)
            .field("evidence", &self.evidence)
            .field("notes", &self.notes)
            .optional("cut_short", self.cut_short.as_ref())
            .end();
    }
}

impl ToJson for Measurement {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("key", &self.key)
            .field("value", Raw(&self.value))
            .field("case", Raw(&self.case))
            .field("text", &self.text)
            .end();
    }
}

/// Each body as the corners of its box.
impl ToJson for crate::picture::Still {
    fn write(&self, out: &mut Vec<u8>) {
        let bodies = self.bodies.iter().map(|it| serde_json::json!({ "id": it.label.trim_matches('"'), "box": ([it.bounds.low, it.bounds.high]) }));
        Object::begin(out)
            .field("frame", self.number)
            .field("keys", &self.keys)
            .field("bodies", bodies.collect::<Vec<_>>())
            .end();
    }
}

impl ToJson for ClassCount {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("cases", self.cases).field("failed", self.failed).end();
    }
}

impl ToJson for Evidence {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("code", &self.code)
            .field("count", self.count)
            .field("classes", Entries(self.classes.clone()))
            .field("accepted", self.is_accepted)
            .optional("shown_under", self.shown_under.as_ref())
            .field("case", Raw(&self.case))
            .field("got", Raw(&self.got))
            .field("want", Raw(&self.want))
            .optional("saved", Some(Raw(&self.saved)).filter(|saved| !saved.0.is_empty()))
            .end();
    }
}

impl ToJson for Remedy {
    fn write(&self, out: &mut Vec<u8>) {
        let (kind, change) = match self {
            Self::Allowance(change) => ("allowance", change),
            Self::Bound(change) => ("bound", change),
            Self::Form(change) => ("form", change),
            Self::Number(change) => ("number", change),
        };
        Object::begin(out).field("kind", kind).field("change", change).end();
    }
}

impl ToJson for Finding {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("code", &self.code)
            .field("case", Raw(&self.case))
            .field("got", Raw(&self.got))
            .field("want", Raw(&self.want))
            .optional("contrast", self.contrast.as_deref().map(Raw))
            .optional("keys", self.keys.as_ref())
            .optional("frames", self.film.as_ref().filter(|_| self.history.is_some()).map(|it| &it.stills))
            .optional("line", self.line)
            .optional("step", self.step)
            .field("count", self.count)
            .field("why", &self.why)
            .field("cause", super::facts::cause(self))
            .field("cause_confirmed", self.is_cause_confirmed)
            .optional("not_shrunk", self.unshrunk.as_ref())
            .optional("history", self.history.as_ref())
            .optional("new", self.grown.as_ref())
            .optional("found_at", self.origin.as_ref())
            .field("details", &self.details)
            .field("remedies", &self.remedies)
            .field(
                "partial_remedies",
                self.partial_remedies.iter().map(|(remedy, _)| remedy).collect::<Vec<_>>(),
            )
            .field("includes", &self.includes)
            .optional("also_in", Some(&self.also_in).filter(|suites| !suites.is_empty()))
            .optional("same_as", self.same_as.as_ref())
            .optional("reason", self.accepted.as_ref())
            .optional("saved", Some(Raw(&self.saved)).filter(|saved| !saved.0.is_empty()))
            .end();
    }
}
