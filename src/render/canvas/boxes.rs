//! Two rectangles as outlines, with the places that the first one moves to.

use super::panel::{self, Panel};
use super::ruler::Ruler;
use super::{Look, legend, letter};
use crate::model::picture::{Drawing, Role};
use crate::shape::Bounds;

const MEANINGS: [(char, &str); 4] =
    [('#', "both outlines"), ('.', "the whole move"), ('w', "want"), ('g', "got")];

pub(super) fn draw(drawing: &Drawing, look: Look) -> Vec<String> {
    let (solids, ghosts): (Vec<_>, Vec<_>) =
        drawing.shapes.iter().partition(|shape| !matches!(shape.role, Role::Want | Role::Got));
    let Some(mover) = solids.first() else { return Vec::new() };
    // What is drawn later covers what was drawn before.
    let mut boxes: Vec<(char, Bounds)> =
        drawing.travel.iter().map(|&by| ('.', mover.bounds.moved(by))).collect();
    boxes.extend(ghosts.iter().map(|shape| (letter(shape), shape.bounds)));
    boxes.retain(|(_, bounds)| *bounds != mover.bounds && bounds.is_drawable());
    let hidden = |index: usize| boxes[index + 1..].iter().any(|(_, later)| *later == boxes[index].1);
    let mut boxes: Vec<(char, Bounds)> =
        (0..boxes.len()).filter(|&index| !hidden(index)).map(|index| boxes[index]).collect();
    let first_solid = boxes.len();
    boxes.extend(solids.iter().take(2).map(|shape| (letter(shape), shape.bounds)));

    let ruler = |axis, spacing| Ruler::new(boxes.iter().map(|(_, bounds)| bounds), axis, spacing);
    let (mut x, y) = (ruler(0, 4), ruler(1, 2));
    if !x.to_scale {
        x.spacing = x.marks.iter().map(|&mark| look.label(mark).len() + 1).fold(4, usize::max);
        x.spacing = x.spacing.min(84 / x.marks.len());
    }
    let mut panel = Panel::new([x.length(), y.length()]);
    let mut is_solid = vec![vec![false; x.length()]; y.length()];
    for (index, (letter, bounds)) in boxes.iter().enumerate() {
        let (columns, rows) = (x.span(bounds, 0), y.span(bounds, 1));
        let area =
            (rows[0]..=rows[1]).flat_map(|row| (columns[0]..=columns[1]).map(move |column| (row, column)));
        for (row, column) in area.filter(|(row, column)| rows.contains(row) || columns.contains(column)) {
            let was_solid = std::mem::replace(&mut is_solid[row][column], index >= first_solid);
            panel.cells[row][column] = if was_solid { '#' } else { *letter };
        }
    }

    let small = drawing.separation.filter(|distance| *distance != 0.0 && distance.abs() < 1.0);
    let notes = [
        small.map(|distance| look.separation(distance)),
        (!x.to_scale || !y.to_scale).then(|| "not to scale".into()),
    ];
    let legend = legend(&MEANINGS, |letter| panel.has(letter), notes.into_iter().flatten());
    panel::lines(&[panel], &[x.ticks(), y.ticks()], look).into_iter().chain(legend).collect()
}
