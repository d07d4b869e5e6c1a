//! Shapes of any kind and rays, to scale, with their true outlines.

use super::panel::{self, Panel};
use super::{Look, legend, letter};
use crate::exact::AXES;
use crate::model::picture::{Drawing, Drawn, Outline, Role};
use crate::shape::Bounds;

/// The most steps from the first cell to the last. A cell is twice as tall as it is wide.
const ROOM: [f64; 2] = [64.0, 14.0];

/// Turns the plane into cells.
struct Grid {
    /// Half of the low corner, so that no difference overflows.
    half_low: [f64; 2],
    /// Half of a row's height.
    half_row: f64,
    size: [usize; 2],
}

impl Grid {
    fn around(world: &Bounds) -> Self {
        let half_low = world.low.map(|at| at / 2.0);
        let halves = AXES.map(|axis| world.high[axis] / 2.0 - half_low[axis]);
        let least = (halves[0] / ROOM[0] * 2.0).max(halves[1] / ROOM[1]).max(f64::MIN_POSITIVE);
        // With a whole number of rows to a unit, whole numbers fall on cells.
        let rows = 0.5 / least;
        let half_row = if (1.0..=ROOM[1]).contains(&rows) { 0.5 / (rows + 1e-9).floor() } else { least };
        let size = [halves[0] / half_row * 2.0, halves[1] / half_row].map(|steps| steps.round() as usize + 1);
        Self { half_low, half_row, size }
    }

    /// In rows on both axes, so that circles stay round.
    fn place(&self, point: [f64; 2]) -> [f64; 2] {
        AXES.map(|axis| (point[axis] / 2.0 - self.half_low[axis]) / self.half_row)
    }

    fn cell(&self, [x, y]: [f64; 2]) -> Option<[usize; 2]> {
        let cell = [(2.0 * x).round(), y.round()];
        AXES.iter()
            .all(|&axis| (0.0..self.size[axis] as f64).contains(&cell[axis]))
            .then(|| cell.map(|at| at as usize))
    }

    /// The axis and the place of each line through the middles of a row or a column of cells.
    fn lines(&self) -> impl Iterator<Item = (usize, f64)> + use<> {
        let columns = (0..self.size[0]).map(|column| (0, column as f64 / 2.0));
        columns.chain((0..self.size[1]).map(|row| (1, row as f64)))
    }

    /// The cells nearest to where an outline crosses those lines.
    fn cells(&self, outline: &Outline) -> Vec<[usize; 2]> {
        let radius = outline.radius / 2.0 / self.half_row;
        let core = Outline::new(outline.points.iter().map(|&point| self.place(point)), 0.0);
        let mut points = if radius < 0.5 { core.points.clone() } else { Vec::new() };
        for ((axis, at), (from, to)) in
            self.lines().flat_map(|line| core.edges().map(move |edge| (line, edge)))
        {
            let on_line = |across: f64| if axis == 0 { [at, across] } else { [across, at] };
            let half_chord = (radius.powi(2) - (at - from[axis]).powi(2)).sqrt();
            let round = [-half_chord, half_chord].map(|by| on_line(from[1 - axis] + by));
            points.extend(
                round.into_iter().filter(|&point| core.distance_to_edge(point) >= radius * 0.999_999),
            );
            let by = AXES.map(|axis| to[axis] - from[axis]);
            let side = [by[1], -by[0]].map(|part| part / by[0].hypot(by[1]) * radius);
            let share = (at - from[axis] - side[axis]) / by[axis];
            if (0.0..=1.0).contains(&share) {
                points.push(on_line(from[1 - axis] + side[1 - axis] + share * by[1 - axis]));
            }
        }
        points.into_iter().filter_map(|point| self.cell(point)).collect()
    }
}

pub(super) fn draw(drawing: &Drawing, look: Look) -> Vec<String> {
    let mover = &drawing.shapes[0];
    let is_outcome = |shape: &Drawn| matches!(shape.role, Role::Want | Role::Got);
    let shapes: Vec<&Drawn> = drawing.shapes.iter().filter(|shape| shape.bounds.is_drawable()).collect();
    let travel = drawing.travel.map(|by| Outline::new([mover.centre(), mover.moved(by).centre()], 0.0));
    let travel = travel.filter(|line| line.bounds().is_drawable());
    let all = shapes.iter().map(|shape| shape.bounds).chain(travel.as_ref().map(Outline::bounds));
    let Some(whole) = all.reduce(|all, next| all.union(&next)) else { return Vec::new() };
    let part = close_in(drawing, &Grid::around(&whole));
    let grid = Grid::around(&part.unwrap_or(whole));

    let mut panel = Panel::new(grid.size);
    let mut put = |outline: &Outline, letter: char, meets: Option<char>| {
        for [column, row] in grid.cells(outline) {
            let cell = &mut panel.cells[row][column];
            *cell = if Some(*cell) == meets || (meets.is_some() && *cell == '#') { '#' } else { letter };
        }
    };
    // What is drawn later covers what was drawn before, and a point is covered by nothing but a point.
    travel.iter().for_each(|line| put(line, '.', None));
    let mut order = shapes.clone();
    order.sort_by_key(|shape| (shape.is_point(), !is_outcome(shape), shape.role == Role::Mover));
    let other = drawing.with_role(Role::Other).map(letter);
    let name =
        |shape: &Drawn| if shape.role == Role::Mover && shape.is_point() { '*' } else { letter(shape) };
    for shape in order {
        put(
            &shape.to_outline(),
            name(shape),
            other.filter(|_| shape.role == Role::Mover && !shape.is_point()),
        );
    }

    let marked = shapes.iter().flat_map(|shape| shape.to_outline().points);
    let marked = marked.chain(shapes.iter().flat_map(|shape| [shape.bounds.low, shape.bounds.high]));
    let marked: Vec<[f64; 2]> = marked.chain(travel.iter().map(|line| line.points[1])).collect();
    let ticks = AXES.map(|axis| {
        let tick = |point: &[f64; 2]| {
            let mut place = [0.0; 2];
            place[axis] = grid.place(*point)[axis];
            Some((grid.cell(place)?[axis], point[axis]))
        };
        marked.iter().filter_map(tick).collect()
    });
    let (start, line) =
        if drawing.is_ray() { ("its start", "the ray") } else { (&*mover.label, "the whole move") };
    let meanings = [('.', line), ('*', start), ('#', "both outlines"), ('w', "want"), ('g', "got")];
    let notes = [
        drawing.separation.map(|apart| if apart == 0.0 { "touching".into() } else { look.separation(apart) }),
        part.map(|_| "only the part around the small shape".to_owned()),
    ];
    let legend = legend(&meanings, |letter| panel.has(letter), notes.into_iter().flatten());
    panel::lines(&[panel], &ticks, look).into_iter().chain(legend).collect()
}

/// The surroundings of a shape at rest that would be a single letter, if they reach the other shape.
fn close_in(drawing: &Drawing, whole: &Grid) -> Option<Bounds> {
    let longest = |shape: &Drawn| shape.bounds.size()[0].max(shape.bounds.size()[1]);
    let small = drawing
        .shapes
        .iter()
        .take(2)
        .find(|shape| !shape.is_point() && longest(shape) < 2.0 * whole.half_row)?;
    let apart =
        drawing.separation.filter(|apart| drawing.travel.is_none() && apart.abs() <= 2.0 * longest(small))?;
    Some(small.bounds.grown(longest(small) / 2.0 + apart.abs())).filter(Bounds::is_drawable)
}
