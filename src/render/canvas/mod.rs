//! Pictures made of letters. None has more than [`MOST_LINES`] lines.

mod boxes;
mod look;
mod outlines;
mod panel;
mod ruler;
#[cfg(test)]
mod tests;
mod tiles;
mod walls;
mod window;

pub(super) use self::look::Look;
pub(super) use self::window::Window;
use super::table;
use super::text::Style;
use crate::model::Picture;
use crate::model::picture::{Drawing, Drawn, Role};
use crate::report::Finding;

pub(super) const MOST_LINES: usize = 22;

/// The finding's picture, or no lines if it has none.
pub(super) fn picture(finding: &Finding, style: Style) -> Vec<String> {
    let look = Look::of(finding);
    match &finding.picture {
        Some(Picture::Drawing(drawing)) => of_drawing(drawing, look),
        Some(Picture::Map(map)) => tiles::draw(map, look),
        Some(Picture::Timeline(moments)) => table::steps(moments, look, style),
        None => Vec::new(),
    }
}

fn of_drawing(drawing: &Drawing, look: Look) -> Vec<String> {
    if drawing.shapes.is_empty() {
        Vec::new()
    } else if drawing.is_ray() || drawing.shapes.iter().any(|shape| shape.outline.is_some()) {
        outlines::draw(drawing, look)
    } else if drawing.with_role(Role::Scenery).is_some() {
        walls::draw(drawing, look)
    } else {
        boxes::draw(drawing, look)
    }
}

fn letter(shape: &Drawn) -> char {
    if shape.role == Role::Scenery { '=' } else { shape.label.chars().next().unwrap_or('?') }
}

/// The meanings of the letters that are drawn, and further notes, as a line in brackets.
fn legend(
    meanings: &[(char, &str)],
    is_drawn: impl Fn(char) -> bool,
    notes: impl IntoIterator<Item = String>,
) -> Option<String> {
    let drawn = meanings.iter().filter(|(letter, _)| is_drawn(*letter));
    let notes: Vec<String> =
        drawn.map(|(letter, meaning)| format!("{letter} {meaning}")).chain(notes).collect();
    (!notes.is_empty()).then(|| format!("({})", notes.join(", ")))
}
