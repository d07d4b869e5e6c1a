//! A tile map as its rows are written: with a rectangle, a point or a ray on it, or with a step before and after.

use super::panel::{self, Panel};
use super::{Look, MOST_LINES, Window, legend};
use crate::exact::AXES;
use crate::model::picture::{Drawn, MapDrawing, Role, centre};
use crate::shape::Bounds;

/// The columns that all panels share, and the rows between their titles and their numbers.
const ROOM: [usize; 2] = [84, MOST_LINES - 6];

/// A body that reaches no further into a cell than this share of it is not drawn there: rounding does that.
const SLIVER: f64 = 2e-4;

const MEANINGS: [(char, &str); 11] = [
    ('#', "solid"),
    ('-', "a platform"),
    ('/', "a slope"),
    ('\\', "a slope"),
    ('=', "a solid body"),
    ('X', "inside a solid"),
    ('o', "its path"),
    ('+', "the ray"),
    ('*', "its start"),
    ('w', "want"),
    ('g', "got"),
];

struct Grid<'a> {
    map: &'a MapDrawing,
    window: Window,
    /// The columns and rows of cells in a tile.
    cells: [usize; 2],
}

pub(super) fn draw(map: &MapDrawing, look: Look) -> Vec<String> {
    let drawing = &map.drawing;
    let outcomes = [Role::Want, Role::Got].into_iter().filter_map(|role| drawing.with_role(role));
    let outcomes: Vec<&Drawn> = outcomes.filter(|shape| shape.bounds.is_drawable()).collect();
    let is_step = !drawing.is_ray() && (map.step.is_some() || !outcomes.is_empty());
    let panel_count = if is_step { 1 + outcomes.len() } else { 1 };
    let grids = [[4, 2], [2, 1]].map(|cells| {
        let room = [ROOM[0] / panel_count / cells[0], ROOM[1] / cells[1]];
        Grid { map, window: Window::of(map, room), cells }
    });
    let grid = grids.iter().find(|grid| grid.window.shows_step(map)).unwrap_or(&grids[0]);

    let mut panels = vec![grid.tiles(); panel_count];
    map.path.iter().for_each(|earlier| grid.put_point(&mut panels[0], centre(earlier), 'o'));
    if let Some(mover) = drawing.shapes.first() {
        match drawing.travel.filter(|_| drawing.is_ray()) {
            Some(by) => grid.put_ray(&mut panels[0], mover.centre(), by),
            None if is_step => panels[0].titles = titles(map, mover, look),
            None => {}
        }
        for (index, outcome) in outcomes.iter().enumerate() {
            if is_step {
                grid.put(&mut panels[1 + index], outcome, 'a');
                panels[1 + index].titles = titles(map, outcome, look);
            } else {
                grid.put(&mut panels[0], outcome, super::letter(outcome));
            }
        }
        let letter = if drawing.is_ray() {
            '*'
        } else if mover.is_point() {
            'p'
        } else {
            'a'
        };
        grid.put(&mut panels[0], mover, letter);
    }

    let ticks = AXES.map(|axis| {
        let tick = |index: usize| {
            (index * grid.cells[axis], (grid.window.first[axis] + index as i64) as f64 * map.tile)
        };
        (0..grid.window.size[axis]).map(tick).collect()
    });
    let is_part = AXES.iter().any(|&axis| {
        grid.window.first[axis] > 0
            || grid.window.first[axis] + (grid.window.size[axis] as i64) < map.size()[axis] as i64
    });
    let notes = is_part.then(|| "part of the map".to_owned());
    let legend = legend(&MEANINGS, |letter| panels.iter().any(|panel| panel.has(letter)), notes);
    panel::lines(&panels, &ticks, Look { y_down: true, ..look }).into_iter().chain(legend).collect()
}

/// The letters are too coarse to show a pixel, so each place is given in numbers too.
fn titles(map: &MapDrawing, place: &Drawn, look: Look) -> Vec<String> {
    let step = map.step.map_or_else(|| "before".to_owned(), |step| format!("step {step}"));
    let what = match (place.role, map.drawing.travel) {
        (Role::Mover, Some(by)) => format!("{step}: move by {}", look.pair(by)),
        (Role::Mover, None) => step,
        _ => place.label.clone(),
    };
    vec![what, format!("corner at {}", look.pair(place.bounds.low))]
}

impl Grid<'_> {
    fn size(&self) -> [usize; 2] {
        AXES.map(|axis| self.window.size[axis] * self.cells[axis])
    }

    /// A point of the plane, in cells.
    fn place(&self, point: [f64; 2]) -> [f64; 2] {
        AXES.map(|axis| {
            (point[axis] / self.map.tile - self.window.first[axis] as f64) * self.cells[axis] as f64
        })
    }

    fn tiles(&self) -> Panel {
        let mut panel = Panel::new(self.size());
        for ([column, row], symbol) in self.window.tiles(self.map) {
            let rows = match (symbol, self.cells[1]) {
                ('#', _) => ["####", "####"],
                ('-', _) => ["----", "    "],
                ('/', 1) => ["/#", ""],
                ('/', _) => ["  /#", "/###"],
                ('\\', 1) => ["#\\", ""],
                ('\\', _) => ["#\\  ", "###\\"],
                ('.', _) => [".   ", "    "],
                _ => ["", ""],
            };
            for (down, text) in rows.iter().take(self.cells[1]).enumerate() {
                let cells = &mut panel.cells[row * self.cells[1] + down][column * self.cells[0]..];
                cells
                    .iter_mut()
                    .zip(text.chars().take(self.cells[0]))
                    .for_each(|(cell, letter)| *cell = letter);
            }
        }
        let others =
            self.map.drawing.shapes.iter().filter(|shape| matches!(shape.role, Role::Other | Role::Scenery));
        others.for_each(|shape| self.put(&mut panel, shape, '='));
        panel
    }

    fn put_point(&self, panel: &mut Panel, point: [f64; 2], letter: char) {
        let place = self.place(point);
        if AXES.iter().all(|&axis| (0.0..=self.size()[axis] as f64).contains(&place[axis])) {
            let [column, row] = AXES.map(|axis| (place[axis] as usize).min(self.size()[axis] - 1));
            panel.cells[row][column] = letter;
        }
    }

    /// One letter in each column or row, whichever the ray crosses more of.
    fn put_ray(&self, panel: &mut Panel, from: [f64; 2], by: [f64; 2]) {
        let axis = usize::from(by[1].abs() > 2.0 * by[0].abs());
        for index in 0..self.size()[axis] {
            let at = (self.window.first[axis] as f64 + (index as f64 + 0.5) / self.cells[axis] as f64)
                * self.map.tile;
            let share = (at - from[axis]) / by[axis];
            if (0.0..=1.0).contains(&share) {
                self.put_point(panel, AXES.map(|axis| from[axis] + share * by[axis]), '+');
            }
        }
    }

    /// Fills every cell that the shape reaches into.
    fn put(&self, panel: &mut Panel, shape: &Drawn, letter: char) {
        if shape.is_point() {
            return self.put_point(panel, shape.centre(), letter);
        }
        let Bounds { low, high } = shape.bounds;
        let [columns, rows] = AXES.map(|axis| {
            let first = (self.place(low)[axis] + SLIVER).floor();
            let end = (self.place(high)[axis] - SLIVER).ceil().max(first + 1.0);
            first as usize..(end as usize).min(self.size()[axis])
        });
        for cell in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let tile = AXES.map(|axis| {
                self.window.first[axis] as f64 + (cell[axis] as f64 + 0.5) / self.cells[axis] as f64
            });
            if shape.outline.as_ref().is_none_or(|outline| {
                outline.is_within(self.map.tile / 8.0, tile.map(|at| at * self.map.tile))
            }) {
                let is_in_solid = letter == 'a' && self.map.symbol(tile.map(|at| at.floor() as i64)) == '#';
                panel.cells[cell[1]][cell[0]] = if is_in_solid { 'X' } else { letter };
            }
        }
    }
}
