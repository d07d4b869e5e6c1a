//! What is said of one finding.

use super::fact::Fact;
use super::fact::Kind::{Code, List, Prose};
use crate::contract::Rule;
use crate::picture::Picture;
use crate::report::{Finding, Remedy, Rerun, shortened};
use crate::text::json::ToJson;
use crate::text::{count, excerpt, printable, thousands};

/// A case is cut to this many characters. The line that replays it has all of it.
const LONGEST_CASE: usize = 400;

/// The case and its answers. A script has them in its table of steps instead.
pub(in crate::render) fn answers(finding: &Finding) -> Vec<Fact> {
    if let Some(keys) = &finding.keys {
        return vec![Fact::new("keys", List, keys.split(", ").map(printable))];
    }
    if matches!(finding.picture, Some(Picture::Timeline(_))) {
        return Vec::new();
    }
    vec![
        Fact::new("case", Code, [json(finding, &finding.case)]),
        Fact::new("got", Code, finding.details.is_empty().then(|| json(finding, &finding.got))),
        Fact::new("want", Code, [json(finding, &finding.want)]),
    ]
}

/// Where it comes from, and what would mend it.
pub(in crate::render) fn explanation(finding: &Finding, rerun: &Rerun) -> Vec<Fact> {
    let contrast = finding.contrast.iter().map(|case| json(finding, case));
    let answered = finding.contrast_got.iter().map(|got| format!("is answered {}", json(finding, got)));
    let cause = Some(finding.cause.clone()).filter(|cause| !cause.is_empty());
    vec![
        Fact::new("found at", Prose, finding.origin.clone()),
        Fact::new(
            "note",
            Prose,
            finding.unshrunk.as_ref().map(|why| format!("not shrunk to the end: {why}")),
        ),
        Fact::new("note", Prose, finding.history.clone()),
        Fact::new("contrast", Code, contrast.chain(answered)),
        Fact::new("happened", Code, happened(finding).iter().map(|detail| printable(detail))),
        Fact::new("passes", Code, remedies(finding, rerun)),
        Fact::new("goes", Code, partial_remedies(finding, rerun)),
        Fact::new(if finding.is_cause_confirmed { "cause" } else { "often" }, Prose, cause),
        Fact::new("fails in", List, worst_classes(finding)),
        Fact::new("also", List, finding.includes.clone()),
        Fact::new("also in", List, finding.also_in.clone()),
    ]
}

/// How often it occurred, and where first.
pub(in crate::render) fn frequency(finding: &Finding) -> String {
    if finding.keys.is_some() {
        return count(finding.count, "game");
    }
    let place =
        [finding.line.map(|line| format!("line {line}")), finding.step.map(|step| format!("step {step}"))];
    match place.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        place if place.is_empty() => count(finding.count, "case"),
        place => format!("{}, first at {place}", count(finding.count, "time")),
    }
}

pub(in crate::render) fn remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Allowance(rule) => format!("with the allowance {rule}"),
        Remedy::Bound(rule) => format!("within the bound {rule}"),
        Remedy::Form(change) | Remedy::Number(change) => format!("as {change}"),
    }
}

/// Each remedy, in the language of the caller.
fn remedies(finding: &Finding, rerun: &Rerun) -> Vec<String> {
    let rules = |index: usize| finding.remedy_rules.get(index).map_or(&[][..], Vec::as_slice);
    finding.remedies.iter().enumerate().map(|(index, one)| for_caller(one, rules(index), rerun)).collect()
}

/// What would remove this finding, but not let the suite pass.
fn partial_remedies(finding: &Finding, rerun: &Rerun) -> Vec<String> {
    let partial = finding.partial_remedies.iter().map(|(one, rules)| for_caller(one, rules, rerun));
    partial.map(|one| one + ", though other findings stay").collect()
}

fn for_caller(one: &Remedy, rules: &[Rule], rerun: &Rerun) -> String {
    if !matches!(rerun, Rerun::Rust(_)) {
        return remedy(one);
    }
    let calls: String = rules.iter().map(|rule| format!(".with({})", rule.to_rust())).collect();
    match one {
        Remedy::Allowance(_) => format!("with the allowance Contract::new(){calls}"),
        Remedy::Bound(_) => format!("within the bound Contract::new(){calls}"),
        Remedy::Form(form) => {
            let named = [("corners", "Corners"), ("xywh", "Xywh"), ("center", "Center")];
            let name = named.iter().find(|(word, _)| form.contains(word)).map_or("", |(_, name)| name);
            let sizes = if form.starts_with("form") { "" } else { ", with the sizes doubled" };
            format!("if it takes hitproof::{name}{sizes}")
        }
        Remedy::Number(_) => "if it takes f32".into(),
    }
}

/// The cause, worded as a guess unless an experiment has confirmed it.
pub(in crate::render) fn cause(finding: &Finding) -> String {
    let mut letters = finding.cause.chars();
    match letters.next() {
        Some(first) if !finding.is_cause_confirmed => {
            format!("Often: {}{}", first.to_lowercase(), letters.as_str())
        }
        _ => finding.cause.clone(),
    }
}

/// JSON with its numbers as the subject's own type prints them.
fn json(finding: &Finding, json: &str) -> String {
    excerpt(&finding.number.map_or_else(|| json.to_owned(), |number| shortened(number, json)), LONGEST_CASE)
}

/// What happened where there was no answer. The message stands once, though a reply or a log may repeat it.
fn happened(finding: &Finding) -> Vec<String> {
    let Some((message, more)) = finding.details.split_first() else { return Vec::new() };
    let gist: String = message.chars().take(80).collect();
    let escaped = gist.to_json();
    let is_news = |line: &&String| {
        !line.contains(&gist) && !line.contains(escaped.trim_matches('"')) && *line != "received: nothing"
    };
    std::iter::once(message).chain(more.iter().filter(is_news)).cloned().collect()
}

/// The classes in which the largest share of cases failed.
fn worst_classes(finding: &Finding) -> Vec<String> {
    let mut failing: Vec<_> = finding.classes.iter().filter(|class| class.failed > 0).collect();
    failing.sort_by_key(|class| {
        std::cmp::Reverse(u128::from(class.failed) * 1_000_000 / u128::from(class.cases.max(1)))
    });
    failing
        .iter()
        .take(3)
        .map(|class| format!("{} {} of {}", class.name, thousands(class.failed), thousands(class.cases)))
        .collect()
}

/// What replays the finding: a command, or a test.
pub(in crate::render) fn replay(finding: &Finding, rerun: &Rerun) -> Vec<String> {
    let saved = &finding.saved;
    let name = format!("{}_{}", finding.suite, finding.code).replace(['-', '.'], "_");
    // The rows of a map may end in `#`.
    let fence =
        "#".repeat((1..).find(|&length| !saved.contains(&format!("\"{}", "#".repeat(length)))).unwrap_or(1));
    match rerun {
        _ if saved.is_empty() => Vec::new(),
        Rerun::Never => vec![saved.clone()],
        #[cfg(feature = "cli")]
        Rerun::Command { replay, .. } => {
            // Some shells' `echo` reads backslashes.
            let print = if saved.contains('\\') { r"printf '%s\n'" } else { "echo" };
            vec![format!("{print} '{saved}' | {replay}")]
        }
        #[cfg(feature = "cli")]
        Rerun::Template(test) => {
            test.replace("{name}", &name).replace("{saved}", saved).lines().map(str::to_owned).collect()
        }
        Rerun::Rust(None) => {
            vec!["// Add this to the check:".into(), format!(".replay(r{fence}\"{saved}\"{fence})")]
        }
        Rerun::Rust(Some(call)) => vec![
            "#[test]".into(),
            format!("fn {name}() {{"),
            format!("    let case = r{fence}\"{saved}\"{fence};"),
            format!("    {call}.replay(case).assert();"),
            "}".into(),
        ],
    }
}
