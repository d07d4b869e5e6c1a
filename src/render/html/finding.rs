//! One finding: why it is wrong, its picture, and what to do next.

use super::{code, facts, figure, in_one_line, text, timeline, with_code};
use crate::model::Picture;
use crate::render::canvas::Look;
use crate::render::escape;
use crate::render::finding::{
    frequency, happened, in_own_type, partial_remedies, remedies, replay, worst_classes,
};
use crate::report::{Finding, Rerun};
use crate::text::excerpt;

/// A case or an answer is cut to this many characters. The line that replays it has all of the case.
const LONGEST_JSON: usize = 600;
/// A longer word may break, or it would not fit a phone.
const LONGEST_ID: usize = 32;

fn anchor(finding: &Finding) -> String {
    text(&format!("{}-{}", finding.suite, finding.code))
}

pub(super) fn link(finding: &Finding) -> String {
    format!("<a href=\"#{}\">{}</a>", anchor(finding), code(&finding.code))
}

pub(super) fn article(finding: &Finding, rerun: &Rerun) -> String {
    let body = match &finding.picture {
        Some(Picture::Timeline(moments)) if !moments.is_empty() => {
            timeline::stepper(moments, Look::of(finding)) + &facts(explanation(finding, rerun))
        }
        picture => {
            let drawing = match picture {
                Some(Picture::Drawing(drawing)) => figure::of_drawing(drawing, Look::of(finding)),
                Some(Picture::Map(map)) => figure::of_map(map, Look::of(finding)),
                _ => String::new(),
            };
            let facts = facts(answers(finding).into_iter().chain(explanation(finding, rerun)));
            format!("<div class=\"beside\">\n{drawing}{facts}</div>\n")
        }
    };
    let (class, badge) = match finding.accepted {
        Some(_) => ("known", " <span class=\"badge\">accepted</span>"),
        None => ("new", ""),
    };
    format!(
        "<article class=\"{class}\" id=\"{anchor}\">\n<h3>{suite}: {code}{badge} <small>{frequency}</small></h3>\n\
         <p class=\"why\">{why}</p>\n{body}{replay}</article>\n",
        anchor = anchor(finding),
        suite = text(&finding.suite),
        code = code(&finding.code),
        frequency = frequency(finding),
        why = unbroken(&finding.why),
        replay = replay_block(finding, rerun),
    )
}

/// Prose in which an id such as `enemy-12` does not break at its hyphen.
fn unbroken(prose: &str) -> String {
    let word = |word: &str| match word.contains('-') && word.len() <= LONGEST_ID {
        true => format!("<span class=\"word\">{}</span>", text(word)),
        false => text(word),
    };
    prose.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn json(finding: &Finding, raw: &str) -> String {
    code(&excerpt(&in_own_type(finding, raw), LONGEST_JSON)).replace(',', ",<wbr>")
}

/// An answer as on the wire and, where that is a bare word, what the word means.
fn answer(finding: &Finding, raw: &str) -> String {
    match crate::suite::meaning(&finding.suite, raw) {
        Some(meaning) => format!("{} <small>{meaning}</small>", json(finding, raw)),
        None => json(finding, raw),
    }
}

fn answers(finding: &Finding) -> [(&'static str, Vec<String>); 3] {
    let got = format!("<span class=\"bad\">{}</span>", answer(finding, &finding.got));
    [
        ("case", vec![json(finding, &finding.case)]),
        ("got", Vec::from_iter(finding.details.is_empty().then_some(got))),
        ("want", vec![format!("<span class=\"good\">{}</span>", answer(finding, &finding.want))]),
    ]
}

fn explanation(finding: &Finding, rerun: &Rerun) -> [(&'static str, Vec<String>); 11] {
    let answered = finding.contrast_got.iter().map(|got| format!("is answered {}", answer(finding, got)));
    let prose = |raw: Option<&String>| {
        raw.into_iter().filter(|raw| !raw.is_empty()).map(|raw| with_code(raw)).collect()
    };
    [
        ("new", prose(finding.grown.as_ref())),
        ("found at", finding.origin.iter().map(|origin| text(origin)).collect()),
        (
            "note",
            prose(finding.unshrunk.as_ref().map(|why| format!("not shrunk to the end: {why}")).as_ref()),
        ),
        ("contrast", finding.contrast.iter().map(|case| json(finding, case)).chain(answered).collect()),
        ("happened", happened(finding).iter().map(|detail| code(detail)).collect()),
        (if finding.is_cause_confirmed { "cause" } else { "often" }, prose(Some(&finding.cause))),
        ("passes", remedies(finding, rerun).iter().map(|one| text(one)).collect()),
        ("goes", partial_remedies(finding, rerun).iter().map(|one| text(one)).collect()),
        ("fails in", in_one_line(worst_classes(finding).iter().map(|class| text(class)))),
        ("also", in_one_line(finding.includes.iter().map(|narrower| code(narrower)))),
        ("accepted", prose(finding.accepted.as_ref())),
    ]
}

fn replay_block(finding: &Finding, rerun: &Rerun) -> String {
    let lines = replay(finding, rerun);
    if lines.is_empty() {
        return String::new();
    }
    facts([(
        "replay",
        vec![format!("<pre class=\"replay\" tabindex=\"0\">{}</pre>", escape(&lines.join("\n")))],
    )])
}
