//! One finding as text.

use super::facts::{self, Fact, Kind};
use super::paint::{self, Look};
use super::style::{Style, labelled, words};
use super::{letters, table};
use crate::picture::Picture;
use crate::report::{Finding, Rerun};
use crate::text::inert;

const INDENT: usize = 12;

pub(super) fn title(finding: &Finding, style: Style) -> String {
    format!("{}: {} ({})", finding.suite, style.bad(&finding.code), facts::frequency(finding))
}

pub(super) fn lines(finding: &Finding, rerun: &Rerun, style: Style) -> Vec<String> {
    let mut lines = vec![title(finding, style)];
    lines.extend(labelled(2, "", words(&finding.why)));
    lines.extend(Fact::new("new", Kind::Prose, finding.grown.clone()).to_text(INDENT));
    lines.push(String::new());
    let answers = facts::answers(finding);
    answers.iter().for_each(|fact| lines.extend(fact.to_text(INDENT)));
    if finding.picture.is_some() || finding.film.is_some() {
        lines.extend((!answers.is_empty()).then(String::new));
        lines.extend(picture(finding, style).iter().map(|line| format!("  {line}").trim_end().to_owned()));
        lines.push(String::new());
    }
    facts::explanation(finding, rerun).iter().for_each(|fact| lines.extend(fact.to_text(INDENT)));
    lines.extend(Fact::new("replay", Kind::Code, facts::replay(finding, rerun)).to_text(INDENT));
    lines.iter().map(|line| inert(line)).collect()
}

pub(super) fn picture(finding: &Finding, style: Style) -> Vec<String> {
    match &finding.picture {
        Some(Picture::Timeline(moments)) => table::draw(moments, Look::of(finding), style),
        _ => paint::figure(finding).map(|figure| letters::draw(&figure)).unwrap_or_default(),
    }
}
