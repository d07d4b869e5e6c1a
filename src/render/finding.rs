//! One finding as text.

use super::canvas;
use super::text::{Style, labelled, listed, words};
use crate::contract::Rule;
use crate::model::Picture;
use crate::report::shortened;
use crate::report::{Finding, Remedy, Rerun};
use crate::text::json::ToJson;
use crate::text::{count, excerpt, inert, printable, thousands};

/// A case is cut to this many characters. The line that replays it has all of it.
const LONGEST_CASE: usize = 400;

/// How often it occurred, and where first.
pub(super) fn frequency(finding: &Finding) -> String {
    let place =
        [finding.line.map(|line| format!("line {line}")), finding.step.map(|step| format!("step {step}"))];
    match place.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        place if place.is_empty() => count(finding.count, "case"),
        place => format!("{}, first at {place}", count(finding.count, "time")),
    }
}

pub(super) fn title(finding: &Finding, style: Style) -> String {
    format!("{}: {} ({})", finding.suite, style.bad(&finding.code), frequency(finding))
}

pub(super) fn remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Allowance(rule) => format!("with the allowance {rule}"),
        Remedy::Bound(rule) => format!("within the bound {rule}"),
        Remedy::Form(change) | Remedy::Number(change) => format!("as {change}"),
    }
}

/// Each remedy, in the language of the caller.
pub(super) fn remedies(finding: &Finding, rerun: &Rerun) -> Vec<String> {
    let rules = |index: usize| finding.remedy_rules.get(index).map_or(&[][..], Vec::as_slice);
    finding.remedies.iter().enumerate().map(|(index, one)| for_caller(one, rules(index), rerun)).collect()
}

/// What would remove this finding, but not let the suite pass.
pub(super) fn partial_remedies(finding: &Finding, rerun: &Rerun) -> Vec<String> {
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
pub(super) fn cause(finding: &Finding) -> String {
    let mut letters = finding.cause.chars();
    match letters.next() {
        Some(first) if !finding.is_cause_confirmed => {
            format!("Often: {}{}", first.to_lowercase(), letters.as_str())
        }
        _ => finding.cause.clone(),
    }
}

/// JSON with its numbers as the subject's own type prints them.
pub(super) fn in_own_type(finding: &Finding, json: &str) -> String {
    finding.number.map_or_else(|| json.to_owned(), |number| shortened(number, json))
}

/// What happened where there was no answer. The message stands once, though a reply or a log may repeat it.
pub(super) fn happened(finding: &Finding) -> Vec<String> {
    let Some((message, more)) = finding.details.split_first() else { return Vec::new() };
    let gist: String = message.chars().take(80).collect();
    let escaped = gist.to_json();
    let is_news = |line: &&String| {
        !line.contains(&gist) && !line.contains(escaped.trim_matches('"')) && *line != "received: nothing"
    };
    std::iter::once(message).chain(more.iter().filter(is_news)).cloned().collect()
}

/// The classes in which the largest share of cases failed.
pub(super) fn worst_classes(finding: &Finding) -> Vec<String> {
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
pub(super) fn replay(finding: &Finding, rerun: &Rerun) -> Vec<String> {
    let saved = &finding.saved;
    let name = format!("{}_{}", finding.suite, finding.code).replace(['-', '.'], "_");
    // The rows of a map may end in `#`.
    let fence =
        "#".repeat((1..).find(|&length| !saved.contains(&format!("\"{}", "#".repeat(length)))).unwrap_or(1));
    match rerun {
        _ if saved.is_empty() => Vec::new(),
        Rerun::Never => vec![saved.clone()],
        #[cfg(feature = "cli")]
        Rerun::Command(command) => {
            // Some shells' `echo` reads backslashes.
            let print = if saved.contains('\\') { r"printf '%s\n'" } else { "echo" };
            vec![format!("{print} '{saved}' | hitproof replay - -- {command}")]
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

fn row(label: &str, pieces: Vec<String>) -> Vec<String> {
    if pieces.is_empty() { Vec::new() } else { labelled(12, &format!("  {label}"), pieces) }
}

/// Lines that must not be broken, with the label on the first.
fn rows(label: &str, texts: Vec<String>) -> Vec<String> {
    texts
        .into_iter()
        .enumerate()
        .flat_map(|(index, text)| row(if index == 0 { label } else { "" }, vec![text]))
        .collect()
}

pub(super) fn lines(finding: &Finding, rerun: &Rerun, style: Style) -> Vec<String> {
    let json = |text: &str| excerpt(&in_own_type(finding, text), LONGEST_CASE);
    let prose = |label: &str, text: &Option<String>| {
        text.as_deref().map_or_else(Vec::new, |text| row(label, words(text)))
    };
    let mut lines = vec![title(finding, style)];
    lines.extend(labelled(2, "", words(&finding.why)));
    lines.extend(prose("new", &finding.grown));
    lines.push(String::new());
    if !matches!(finding.picture, Some(Picture::Timeline(_))) {
        lines.extend(row("case", vec![json(&finding.case)]));
        lines.extend(row("got", Vec::from_iter(finding.details.is_empty().then(|| json(&finding.got)))));
        lines.extend(row("want", vec![json(&finding.want)]));
        lines.extend(finding.picture.is_some().then(String::new));
    }
    let picture = canvas::picture(finding, style);
    lines.extend(picture.into_iter().map(|line| format!("  {line}").trim_end().to_owned()));
    lines.extend(finding.picture.is_some().then(String::new));

    lines.extend(prose("found at", &finding.origin));
    lines
        .extend(prose("note", &finding.unshrunk.as_ref().map(|why| format!("not shrunk to the end: {why}"))));
    lines.extend(prose("note", &finding.history));
    let answered = finding.contrast_got.iter().map(|got| format!("is answered {}", json(got)));
    lines.extend(rows("contrast", finding.contrast.iter().map(|case| json(case)).chain(answered).collect()));
    lines.extend(rows("happened", happened(finding).iter().map(|detail| printable(detail)).collect()));
    lines.extend(rows("passes", remedies(finding, rerun)));
    lines.extend(rows("goes", partial_remedies(finding, rerun)));
    if !finding.cause.is_empty() {
        lines.extend(row(if finding.is_cause_confirmed { "cause" } else { "often" }, words(&finding.cause)));
    }
    lines.extend(row("fails in", listed(worst_classes(finding))));
    lines.extend(row("also", listed(finding.includes.iter().cloned())));
    lines.extend(rows("replay", replay(finding, rerun)));
    lines.iter().map(|line| inert(line)).collect()
}
