//! Puts marks on a grid of letters.

use std::ops::Range;

use crate::exact::AXES;
use crate::render::paint::{Figure, Ground, Ink, Mark};
use crate::shape::Bounds;
use crate::shape::plane::{Point, across, add, length, scaled, sub};

/// The cells in one row's length, on x and on y.
const CELLS: Point = [2.0, 1.0];
/// A body that reaches no further into a cell than this share of it is not drawn there: rounding does that.
const SLIVER: f64 = 2e-4;
/// Where a cell is tested for an overlap, as shares of it from its middle.
const PROBES: [f64; 5] = [-0.4, -0.2, 0.0, 0.2, 0.4];

pub(super) struct Grid {
    /// The first row has the least y.
    pub rows: Vec<Vec<char>>,
    size: [usize; 2],
    /// On a map the edges of tiles lie between cells. Elsewhere edges are drawn, so they run through cells.
    is_map: bool,
    /// In a level, an edge goes to the nearest line between cells, so what touches does not overlap.
    is_level: bool,
    y_down: bool,
}

impl Grid {
    pub fn new(figure: &Figure) -> Self {
        let (is_level, y_down) = (figure.ground == Ground::Level, figure.y_down);
        let is_map = is_level || figure.ground == Ground::Map;
        let size = AXES.map(|axis| (figure.size[axis] * CELLS[axis]).round() as usize + usize::from(!is_map));
        Self { rows: vec![vec![' '; size[0]]; size[1]], size, is_map, is_level, y_down }
    }

    /// The column or row of a place. It may be outside the grid.
    pub fn index(&self, axis: usize, place: f64) -> f64 {
        (place * CELLS[axis] + if self.is_map { SLIVER } else { 0.5 }).floor()
    }

    fn middle(&self, axis: usize, index: usize) -> f64 {
        (index as f64 + if self.is_map { 0.5 } else { 0.0 }) / CELLS[axis]
    }

    fn cell(&self, point: Point) -> Option<[usize; 2]> {
        let cell = AXES.map(|axis| self.index(axis, point[axis]));
        let is_inside = AXES.iter().all(|&axis| (0.0..self.size[axis] as f64).contains(&cell[axis]));
        is_inside.then(|| cell.map(|index| index as usize))
    }

    pub fn dot(&mut self, point: Point, letter: char) {
        if let Some([column, row]) = self.cell(point) {
            self.rows[row][column] = letter;
        }
    }

    /// Draws an outline, with `#` where it meets the letter `other`.
    pub fn trace(&mut self, mark: &Mark, letter: char, other: Option<char>) {
        let mut points = if mark.outline.radius < 0.5 { mark.outline.points.to_vec() } else { Vec::new() };
        for axis in AXES {
            (0..self.size[axis])
                .for_each(|index| points.extend(crossings(mark, axis, self.middle(axis, index))));
        }
        for point in points {
            let was = self.cell(point).map(|[column, row]| self.rows[row][column]);
            self.dot(point, if other.is_some() && (was == other || was == Some('#')) { '#' } else { letter });
        }
    }

    /// Fills the cells that a shape reaches into. A body gets an `X` where it is in a solid.
    pub fn fill(&mut self, mark: &Mark, letter: char) {
        let [columns, rows] = AXES.map(|axis| self.inside(&mark.outline.bounds(), axis));
        // A thin shape may pass between the middles of cells.
        let reach =
            if self.is_level { (0.5 + mark.distance(mean(&mark.outline.points))).max(0.0) } else { 0.25 };
        for row in rows {
            for column in columns.clone() {
                let distance = mark.distance([self.middle(0, column), self.middle(1, row)]);
                let cell = &mut self.rows[row][column];
                *cell = match mark.ink {
                    _ if !mark.is_box && distance > reach => *cell,
                    _ if self.is_level => letter,
                    Ink::Tile('/' | '\\') if distance < -0.2 => '#',
                    Ink::Mover | Ink::Want | Ink::Got if *cell == '#' => 'X',
                    _ => letter,
                };
            }
        }
    }

    /// Puts an `X` where the body of a level is in a solid, even by less than a cell.
    pub fn cross_out(&mut self, figure: &Figure) {
        let Some(body) = figure.with_ink(Ink::Got) else { return };
        let bounds = body.outline.bounds();
        let is_solid = |it: &&Mark| matches!(it.ink, Ink::Tile('#') | Ink::Scenery);
        let solids: Vec<_> = figure.marks.iter().filter(is_solid).collect();
        let [columns, rows] = AXES.map(|axis| self.inside(&bounds, axis));
        for row in rows {
            for column in columns.clone() {
                let middle = [self.middle(0, column), self.middle(1, row)];
                let mut probes = PROBES.iter().flat_map(|x| PROBES.map(|y| add(middle, [x / CELLS[0], y])));
                let is_in_both =
                    |at| body.distance(at) < 0.0 && solids.iter().any(|it| it.distance(at) < 0.0);
                if self.rows[row][column] == '@' && probes.any(is_in_both) {
                    self.rows[row][column] = 'X';
                }
            }
        }
    }

    /// At least one cell. Where edges are drawn it leaves them out, so that a box which touches a wall is not on it.
    fn inside(&self, bounds: &Bounds, axis: usize) -> Range<usize> {
        let [low, high] = [bounds.low[axis], bounds.high[axis]].map(|edge| self.index(axis, edge));
        let [first, end] = match self.is_map {
            _ if self.is_level => {
                let [low, high] =
                    [bounds.low[axis], bounds.high[axis]].map(|it| (it * CELLS[axis] + SLIVER).round());
                // What is too thin for a row hangs below its edge, so that a body can stand on it.
                [low - f64::from(low == high && axis == 1 && !self.y_down), high]
            }
            true => [low, (bounds.high[axis] * CELLS[axis] - SLIVER).ceil()],
            false => [(low + 1.0).min(high), high],
        };
        first as usize..(end.max(first + 1.0) as usize).min(self.size[axis])
    }

    /// A wall has its edges drawn, so that the seam between two shows.
    pub fn wall(&mut self, bounds: &Bounds) {
        let [columns, rows] = AXES.map(|axis| {
            [bounds.low[axis], bounds.high[axis]]
                .map(|edge| (self.index(axis, edge) as usize).min(self.size[axis] - 1))
        });
        for row in rows[0]..=rows[1] {
            for column in columns[0]..=columns[1] {
                let cell = &mut self.rows[row][column];
                *cell = match (*cell, columns.contains(&column), rows.contains(&row)) {
                    ('#', ..) | (_, false, false) => '#',
                    (' ' | '|', true, false) => '|',
                    (' ' | '-', false, true) => '-',
                    _ => '+',
                };
            }
        }
    }
}

fn mean(points: &[Point]) -> Point {
    scaled(points.iter().copied().fold([0.0; 2], add), 1.0 / points.len() as f64)
}

/// Where an outline crosses the line on which the coordinate of `axis` is `at`.
fn crossings(mark: &Mark, axis: usize, at: f64) -> Vec<Point> {
    let (radius, mut points) = (mark.outline.radius, Vec::new());
    let on_line = |along: f64| if axis == 0 { [at, along] } else { [along, at] };
    for side in [-1.0, 1.0] {
        for end in mark.outline.points.iter() {
            let round = on_line(end[1 - axis] + side * (radius.powi(2) - (at - end[axis]).powi(2)).sqrt());
            points.extend((mark.distance(round) > -0.01).then_some(round));
        }
        for [from, to] in mark.outline.edges() {
            let by = sub(to, from);
            let from = add(from, scaled(across(by), side * radius / length(by)));
            let share = (at - from[axis]) / by[axis];
            points
                .extend((0.0..=1.0).contains(&share).then(|| on_line(from[1 - axis] + share * by[1 - axis])));
        }
    }
    points
}
