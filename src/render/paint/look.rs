//! How a finding's pictures are turned, and how their numbers are written.

use crate::exact::NumberKind;
use crate::report::Finding;
use crate::text::number;

#[derive(Clone, Copy, Default)]
pub(in crate::render) struct Look {
    pub y_down: bool,
    /// Whether the subject computes in `f32`.
    pub single: bool,
}

impl Look {
    pub fn of(finding: &Finding) -> Self {
        Self { y_down: finding.y_down, single: finding.number == Some(NumberKind::F32) }
    }

    /// A number with the fewest digits that name it, if it is one of the subject's type.
    fn exact(self, value: f64) -> String {
        let is_single = self.single && f64::from(value as f32) == value;
        number(if is_single { (value as f32).to_string().parse().unwrap_or(value) } else { value + 0.0 })
    }

    /// A coordinate in few characters: no more than any `i32` has, or else rounded.
    pub fn label(self, at: f64) -> String {
        let full = self.exact(at);
        if full.len() <= 11 { full } else { format!("~{}", rounded(at)) }
    }

    pub fn pair(self, [x, y]: [f64; 2]) -> String {
        format!("{}, {}", self.label(x), self.label(y))
    }

    /// Words and numbers, with each long number written in the subject's type.
    pub fn text(self, text: &str) -> String {
        let ends_word = |c: char| matches!(c, ' ' | ',' | '[' | ']');
        let shorten = |piece: &str| {
            let word = piece.trim_end_matches(ends_word);
            match word.parse() {
                Ok(value) if self.single && word.contains('.') && number(value) == word => {
                    self.exact(value) + &piece[word.len()..]
                }
                _ => piece.to_owned(),
            }
        };
        text.split_inclusive(ends_word).map(shorten).collect()
    }
}

/// The gap or the depth between two shapes.
pub(super) fn separation(distance: f64) -> String {
    match distance {
        0.0 => "touching".into(),
        _ if distance > 0.0 => format!("gap {}", Look::default().label(distance)),
        _ => format!("depth {}", Look::default().label(-distance)),
    }
}

/// To five figures.
pub(super) fn rounded(value: f64) -> String {
    let short = format!("{value:.4e}");
    short.parse().ok().filter(|short: &f64| short.is_finite()).map_or(short, number)
}
