//! A box among walls, three times over: at its start, where it should end, and where the subject put it.

use super::panel::{self, Panel};
use super::ruler::Ruler;
use super::{Look, MOST_LINES, legend};
use crate::exact::AXES;
use crate::model::picture::{Drawing, Drawn, Role};
use crate::shape::Bounds;
use crate::text::count;

/// The most distinct edges on x and on y that three panels have room for.
const MOST_MARKS: [usize; 2] = [14, (MOST_LINES - 2) / 2];
const WIDEST: usize = 29;

const MEANINGS: [(char, &str); 3] = [('#', "a wall"), ('a', "the box"), ('X', "the box in a wall")];

pub(super) fn draw(drawing: &Drawing, look: Look) -> Vec<String> {
    let start = &drawing.shapes[0];
    let outcomes = [Role::Want, Role::Got].into_iter().filter_map(|role| drawing.with_role(role));
    let places: Vec<&Drawn> =
        [start].into_iter().chain(outcomes.filter(|it| it.bounds.is_drawable())).collect();
    let mut walls: Vec<Bounds> =
        drawing.shapes.iter().filter(|shape| shape.role == Role::Scenery).map(|wall| wall.bounds).collect();

    // The walls that the box is in or near matter most.
    let distance =
        |wall: &Bounds| places.iter().map(|place| apart(&place.bounds, wall)).fold(f64::MAX, f64::min);
    walls.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let mut boxes: Vec<Bounds> = places.iter().map(|place| place.bounds).collect();
    for wall in &walls {
        let fits =
            |axis: usize| Ruler::new(boxes.iter().chain([wall]), axis, 1).marks.len() <= MOST_MARKS[axis];
        if AXES.into_iter().all(fits) {
            boxes.push(*wall);
        }
    }
    let (mut x, y) = (Ruler::new(&boxes, 0, 4), Ruler::new(&boxes, 1, 2));
    x.to_scale &= x.length() <= WIDEST;
    if !x.to_scale {
        x.spacing = (WIDEST / (x.marks.len() - 1).max(1)).min(8);
    }

    let shown = &boxes[places.len()..];
    let mut scenery = Panel::new([x.length(), y.length()]);
    shown.iter().for_each(|wall| draw_wall(&mut scenery, x.span(wall, 0), y.span(wall, 1)));
    let panel = |place: &&Drawn| {
        let mut panel = Panel { titles: vec![title(drawing, place, look)], ..scenery.clone() };
        let [columns, rows] = [x.span(&place.bounds, 0), y.span(&place.bounds, 1)].map(inside);
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let cell = &mut panel.cells[row][column];
            *cell = if *cell == '#' { 'X' } else { 'a' };
        }
        panel
    };
    let panels: Vec<Panel> = places.iter().map(panel).collect();
    let left_out = (walls.len() - shown.len()) as u64;
    let notes = [
        (left_out > 0).then(|| format!("{} left out", count(left_out, "wall"))),
        (!x.to_scale || !y.to_scale).then(|| "not to scale".to_owned()),
    ];
    let legend =
        legend(&MEANINGS, |letter| panels.iter().any(|it| it.has(letter)), notes.into_iter().flatten());
    panel::lines(&panels, &[x.ticks(), y.ticks()], look).into_iter().chain(legend).collect()
}

/// The gap between two boxes or, if negative, their depth.
fn apart(a: &Bounds, b: &Bounds) -> f64 {
    let [x, y] = AXES.map(|axis| (a.low[axis] - b.high[axis]).max(b.low[axis] - a.high[axis]));
    x.max(y)
}

/// The cells between two edges, so that a box which touches a wall is not drawn on it.
fn inside([low, high]: [usize; 2]) -> std::ops::Range<usize> {
    if low == high { low..low + 1 } else { low + 1..high }
}

fn title(drawing: &Drawing, place: &Drawn, look: Look) -> String {
    match drawing.travel {
        Some(by) if place.role == Role::Mover => format!("move by {}", look.pair(by)),
        _ => place.label.clone(),
    }
}

fn draw_wall(panel: &mut Panel, columns: [usize; 2], rows: [usize; 2]) {
    for row in rows[0]..=rows[1] {
        for column in columns[0]..=columns[1] {
            let cell = &mut panel.cells[row][column];
            *cell = match (*cell, columns.contains(&column), rows.contains(&row)) {
                ('#', ..) | (_, false, false) => '#',
                (' ' | '|', true, false) => '|',
                (' ' | '-', false, true) => '-',
                _ => '+',
            };
        }
    }
}
