//! A labelled entry of a report.

use crate::render::style::{labelled, listed, words};

/// How the lines of a fact may be set.
#[derive(Clone, Copy)]
pub(in crate::render) enum Kind {
    /// Sentences, in which backticks stand around code.
    Prose,
    /// What may be copied, and so is not broken.
    Code,
    /// Short items that follow each other.
    List,
}

/// A fact with no lines is left out.
pub(in crate::render) struct Fact {
    pub label: &'static str,
    pub kind: Kind,
    pub lines: Vec<String>,
}

impl Fact {
    pub fn new(label: &'static str, kind: Kind, lines: impl IntoIterator<Item = String>) -> Self {
        Self { label, kind, lines: lines.into_iter().collect() }
    }

    /// The label, and the lines from the column `indent` on.
    pub fn to_text(&self, indent: usize) -> Vec<String> {
        let paragraphs: Vec<Vec<String>> = match self.kind {
            Kind::Prose => self.lines.iter().map(|line| words(line)).collect(),
            Kind::Code => self.lines.iter().map(|line| vec![line.clone()]).collect(),
            Kind::List => Vec::from_iter((!self.lines.is_empty()).then(|| listed(self.lines.clone()))),
        };
        let (mut label, mut lines) = (format!("  {}", self.label), Vec::new());
        for pieces in paragraphs {
            lines.extend(labelled(indent, &std::mem::take(&mut label), pieces));
        }
        lines
    }
}
