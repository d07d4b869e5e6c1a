//! Draws boxes with letters.

use crate::geometry::Bounds;
use crate::suite::shared::picture::{Drawing, Role, Shape};
use crate::text::number;

/// Further shapes are left out.
const MOST_SHAPES: usize = 12;
/// The widest and tallest drawing, in units, that is drawn to scale.
const TO_SCALE: [f64; 2] = [18.0, 8.0];

/// Where each coordinate on one axis goes.
struct Ruler {
    marks: Vec<f64>,
    /// Cells to a unit or, if not to scale, between two marks.
    spacing: usize,
    to_scale: bool,
}

impl Ruler {
    fn new(boxes: &[(char, Bounds)], axis: usize, spacing: usize) -> Self {
        let mut marks: Vec<f64> =
            boxes.iter().flat_map(|(_, bounds)| [bounds.low[axis] + 0.0, bounds.high[axis] + 0.0]).collect();
        marks.sort_by(f64::total_cmp);
        marks.dedup();
        let to_scale = marks.iter().all(|mark| mark.fract() == 0.0)
            && marks[marks.len() - 1] - marks[0] <= TO_SCALE[axis];
        Self { marks, spacing, to_scale }
    }

    fn cell(&self, at: f64) -> usize {
        self.spacing
            * if self.to_scale {
                (at - self.marks[0]) as usize
            } else {
                self.marks.partition_point(|&mark| mark < at)
            }
    }

    fn length(&self) -> usize {
        self.cell(self.marks[self.marks.len() - 1]) + 1
    }
}

/// A coordinate in few characters.
pub(super) fn label(at: f64) -> String {
    let full = number(at);
    if full.len() <= 11 { full } else { format!("~{}", number(format!("{at:.4e}").parse().unwrap_or(at))) }
}

pub(super) fn draw(drawing: &Drawing) -> Vec<String> {
    let (solids, ghosts): (Vec<_>, Vec<_>) =
        drawing.shapes.iter().partition(|shape| !matches!(shape.role, Role::Want | Role::Got));
    let Some(mover) = solids.first() else { return Vec::new() };
    let letter = |shape: &Shape| {
        if shape.role == Role::Scenery { '=' } else { shape.label.chars().next().unwrap_or('?') }
    };
    // What is drawn later covers what was drawn before.
    let mut boxes: Vec<(char, Bounds)> =
        drawing.travel.iter().map(|&by| ('.', mover.bounds.moved(by))).collect();
    boxes.extend(ghosts.iter().map(|shape| (letter(shape), shape.bounds)));
    boxes.retain(|(_, bounds)| *bounds != mover.bounds && bounds.magnitude().is_finite());
    let hidden = |index: usize| boxes[index + 1..].iter().any(|(_, later)| *later == boxes[index].1);
    let mut boxes: Vec<(char, Bounds)> =
        (0..boxes.len()).filter(|&index| !hidden(index)).map(|index| boxes[index]).collect();
    let first_solid = boxes.len();
    boxes.extend(solids.iter().take(MOST_SHAPES).map(|shape| (letter(shape), shape.bounds)));

    let mut x = Ruler::new(&boxes, 0, 4);
    if !x.to_scale {
        x.spacing = x.marks.iter().map(|&mark| label(mark).len() + 1).fold(4, usize::max);
    }
    let y = Ruler::new(&boxes, 1, 2);
    let mut cells = vec![vec![(' ', false); x.length()]; y.length()];
    for (index, (letter, bounds)) in boxes.iter().enumerate() {
        let (columns, rows) = (
            [bounds.low[0], bounds.high[0]].map(|at| x.cell(at)),
            [bounds.low[1], bounds.high[1]].map(|at| y.cell(at)),
        );
        let area =
            (rows[0]..=rows[1]).flat_map(|row| (columns[0]..=columns[1]).map(move |column| (row, column)));
        for (row, column) in area.filter(|(row, column)| rows.contains(row) || columns.contains(column)) {
            let cell = &mut cells[row][column];
            *cell = (if cell.1 { '#' } else { *letter }, index >= first_solid);
        }
    }

    let margin = y.marks.iter().map(|&mark| label(mark).len()).max().unwrap_or(0);
    let row = |(index, row): (usize, &Vec<(char, bool)>)| {
        let mark =
            y.marks.iter().find(|&&mark| y.cell(mark) == index).map(|&mark| label(mark)).unwrap_or_default();
        format!("{mark:>margin$} {}", row.iter().map(|cell| cell.0).collect::<String>()).trim_end().to_owned()
    };
    let mut lines: Vec<String> = cells.iter().enumerate().rev().map(row).collect();
    let mut scale = String::new();
    for &mark in &x.marks {
        let column = margin + 1 + x.cell(mark);
        if scale.len() < column {
            scale = format!("{scale:column$}{}", label(mark));
        }
    }
    lines.push(scale);
    let is_drawn = |letter: char| cells.iter().flatten().any(|cell| cell.0 == letter);
    lines.extend(legend(drawing, is_drawn, x.to_scale && y.to_scale));
    lines
}

fn legend(drawing: &Drawing, is_drawn: impl Fn(char) -> bool, to_scale: bool) -> Option<String> {
    let meanings = [
        ('=', "= a wall"),
        ('#', "# two outlines meet"),
        ('.', ". the whole move"),
        ('w', "w want"),
        ('g', "g got"),
    ];
    let mut notes: Vec<String> = meanings
        .into_iter()
        .filter(|(letter, _)| is_drawn(*letter))
        .map(|(_, meaning)| meaning.into())
        .collect();
    let small = drawing.separation.filter(|distance| *distance != 0.0 && distance.abs() < 1.0);
    notes.extend(small.map(|distance| {
        format!("{} {}", if distance > 0.0 { "gap" } else { "depth" }, number(distance.abs()))
    }));
    notes.extend((!to_scale).then(|| "not to scale".to_owned()));
    (!notes.is_empty()).then(|| format!("({})", notes.join(", ")))
}
