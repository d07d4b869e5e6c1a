//! One finding: why it is wrong, its picture, and what to do next.

use super::{code, facts, figure, in_one_line, text, timeline, with_code};
use crate::render::escape;
use crate::render::finding::{frequency, remedy, replay, worst_classes};
use crate::runner::report::{Finding, Rerun};
use crate::suite::Picture;
use crate::text::excerpt;

/// A case or an answer is cut to this many characters. The line that replays it has all of the case.
const LONGEST_JSON: usize = 600;

fn anchor(finding: &Finding) -> String {
    text(&format!("{}-{}", finding.suite, finding.code))
}

pub(super) fn link(finding: &Finding) -> String {
    format!("<a href=\"#{}\">{}</a>", anchor(finding), code(&finding.code))
}

pub(super) fn article(finding: &Finding, rerun: &Rerun) -> String {
    let body = match &finding.picture {
        Some(Picture::Timeline(moments)) if !moments.is_empty() => {
            timeline::stepper(moments) + &facts(explanation(finding))
        }
        picture => {
            let drawing = match picture {
                Some(Picture::Drawing(drawing)) => figure::of_drawing(drawing),
                _ => String::new(),
            };
            let facts = facts(answers(finding).into_iter().chain(explanation(finding)));
            format!("<div class=\"beside\">\n{drawing}{facts}</div>\n")
        }
    };
    let (class, badge) = match finding.accepted {
        Some(_) => ("known", " <span class=\"badge\">known</span>"),
        None => ("new", ""),
    };
    format!(
        "<article class=\"{class}\" id=\"{anchor}\">\n<h3>{code}{badge} <small>{frequency}</small></h3>\n\
         <p class=\"why\">{why}</p>\n{body}{replay}</article>\n",
        anchor = anchor(finding),
        code = code(&finding.code),
        frequency = frequency(finding),
        why = text(&finding.why),
        replay = replay_block(finding, rerun),
    )
}

fn json(raw: &str) -> String {
    code(&excerpt(raw, LONGEST_JSON)).replace(',', ",<wbr>")
}

/// An answer as on the wire and, where that is a bare word, what the word means.
fn answer(finding: &Finding, raw: &str) -> String {
    match crate::suite::meaning(&finding.suite, raw) {
        Some(meaning) => format!("{} <small>{meaning}</small>", json(raw)),
        None => json(raw),
    }
}

fn answers(finding: &Finding) -> [(&'static str, Vec<String>); 3] {
    [
        ("case", vec![json(&finding.case)]),
        ("got", vec![format!("<span class=\"bad\">{}</span>", answer(finding, &finding.got))]),
        ("want", vec![format!("<span class=\"good\">{}</span>", answer(finding, &finding.want))]),
    ]
}

fn explanation(finding: &Finding) -> [(&'static str, Vec<String>); 7] {
    let answered = finding.contrast_got.iter().map(|got| format!("is answered {}", answer(finding, got)));
    let prose = |raw: &str| if raw.is_empty() { Vec::new() } else { vec![with_code(raw)] };
    [
        ("contrast", finding.contrast.iter().map(|case| json(case)).chain(answered).collect()),
        ("happened", finding.details.iter().map(|detail| code(detail)).collect()),
        ("cause", prose(&finding.cause)),
        ("passes", finding.remedies.iter().map(|one| text(&remedy(one))).collect()),
        ("fails in", in_one_line(worst_classes(finding).iter().map(|class| text(class)))),
        ("explains", in_one_line(finding.includes.iter().map(|narrower| code(narrower)))),
        ("accepted", prose(finding.accepted.as_deref().unwrap_or_default())),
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
