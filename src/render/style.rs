//! Colours and line breaks of text for a terminal or a log.

use crate::text::printable;

/// Lines are broken at this width.
const WIDTH: usize = 100;

/// Whether text is coloured.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub colour: bool,
}

impl Style {
    pub const PLAIN: Self = Self { colour: false };

    fn paint(self, code: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }

    pub fn bad(self, text: &str) -> String {
        self.paint("1;31", text)
    }

    pub fn good(self, text: &str) -> String {
        self.paint("1;32", text)
    }

    #[cfg(feature = "cli")]
    pub fn wary(self, text: &str) -> String {
        self.paint("33", text)
    }
}

/// Pieces after a label, on as many lines as they need. No piece is broken.
pub(super) fn labelled(indent: usize, label: &str, pieces: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = vec![format!("{label:<indent$}")];
    for piece in pieces {
        match lines
            .last_mut()
            .filter(|line| line.len() <= indent || line.chars().count() + piece.chars().count() < WIDTH)
        {
            Some(line) if line.len() <= indent => line.push_str(&piece),
            Some(line) => line.extend([" ", &piece]),
            None => lines.push(format!("{:indent$}{piece}", "")),
        }
    }
    lines
}

pub(super) fn words(text: &str) -> Vec<String> {
    printable(text).split(' ').map(str::to_owned).collect()
}

/// Items with a comma after each but the last.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().collect();
    items.iter_mut().rev().skip(1).for_each(|item| item.push(','));
    items
}
