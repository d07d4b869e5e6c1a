//! One finding as text.

use super::text::{Style, labelled, listed, words};
use super::{canvas, table};
use crate::runner::report::{Finding, Remedy, Rerun};
use crate::suite::Picture;
use crate::text::{count, excerpt, printable, thousands};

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

pub(super) fn remedy(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Allowance(rule) => format!("with the allowance {rule}"),
        Remedy::Bound(rule) => format!("within the bound {rule}"),
        Remedy::Form(form) => format!("as {form}"),
    }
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
    let Finding { saved, suite, code, .. } = finding;
    match rerun {
        _ if saved.is_empty() => Vec::new(),
        Rerun::Never => vec![saved.clone()],
        #[cfg(feature = "cli")]
        Rerun::Command(command) => {
            vec![format!("echo '{saved}' | hitproof replay - -- {}", printable(command))]
        }
        Rerun::Rust(call) => vec![
            "#[test]".into(),
            format!("fn {suite}_{}() {{", code.replace('-', "_")),
            format!("    let case = r#\"{saved}\"#;"),
            format!("    {call}.replay(case).assert();"),
            "}".into(),
        ],
    }
}

pub(super) fn lines(finding: &Finding, rerun: &Rerun, style: Style) -> Vec<String> {
    let row = |label: &str, pieces: Vec<String>| {
        if pieces.is_empty() { Vec::new() } else { labelled(12, &format!("  {label}"), pieces) }
    };
    let json = |text: &str| vec![excerpt(text, LONGEST_CASE)];
    let mut lines = vec![format!("{} ({})", style.bad(&finding.code), frequency(finding))];
    lines.extend(labelled(2, "", words(&finding.why)));
    lines.push(String::new());
    let picture = match &finding.picture {
        Some(Picture::Timeline(moments)) => table::timeline(moments, style),
        other => {
            lines.extend(
                [
                    row("case", json(&finding.case)),
                    row("got", json(&finding.got)),
                    row("want", json(&finding.want)),
                ]
                .concat(),
            );
            let Some(Picture::Drawing(drawing)) = other else { return finish(lines, finding, rerun, row) };
            lines.push(String::new());
            canvas::draw(drawing)
        }
    };
    lines.extend(picture.into_iter().map(|line| format!("  {line}")));
    lines.push(String::new());
    finish(lines, finding, rerun, row)
}

fn finish(
    mut lines: Vec<String>,
    finding: &Finding,
    rerun: &Rerun,
    row: impl Fn(&str, Vec<String>) -> Vec<String>,
) -> Vec<String> {
    if let Some(contrast) = &finding.contrast {
        lines.extend(row("contrast", vec![excerpt(contrast, LONGEST_CASE)]));
        lines.extend(
            finding
                .contrast_got
                .iter()
                .flat_map(|got| row("", vec![format!("is answered {}", excerpt(got, LONGEST_CASE))])),
        );
    }
    let mut rows = |label: &str, texts: Vec<String>| {
        for (index, text) in texts.into_iter().enumerate() {
            lines.extend(row(if index == 0 { label } else { "" }, vec![text]));
        }
    };
    rows("happened", finding.details.iter().map(|detail| printable(detail)).collect());
    rows("passes", finding.remedies.iter().map(remedy).collect());
    lines.extend(row("cause", words(&finding.cause)));
    lines.extend(row("fails in", listed(worst_classes(finding))));
    lines.extend(row("explains", listed(finding.includes.iter().cloned())));
    for (index, line) in replay(finding, rerun).into_iter().enumerate() {
        lines.extend(row(if index == 0 { "replay" } else { "" }, vec![line]));
    }
    lines
}
