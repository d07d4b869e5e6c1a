//! The tiles of a map, and the path that a body took over them.

use std::fmt::Write;

use super::view::View;
use crate::exact::AXES;
use crate::model::picture::{MapDrawing, centre};
use crate::render::canvas::Window;
use crate::shape::Bounds;

/// The path is drawn this far back.
const MOST_STEPS: usize = 200;

pub(super) fn draw(map: &MapDrawing, window: Window, view: &View) -> String {
    tiles(map, window, [0.0; 2], view) + &path(map, view)
}

/// The tiles near a point, for a view that has that point as its origin.
pub(super) fn around(map: &MapDrawing, point: [f64; 2], view: &View) -> String {
    let first = point.map(|at| (at / map.tile).floor().clamp(-1e15, 1e15) as i64 - 3);
    tiles(map, Window { first, size: [7; 2] }, point, view)
}

fn tiles(map: &MapDrawing, window: Window, origin: [f64; 2], view: &View) -> String {
    let (mut solids, mut platforms) = (String::new(), String::new());
    for (place, symbol) in window.tiles(map) {
        let [low, high] = [0, 1].map(|far| {
            AXES.map(|axis| (window.first[axis] + place[axis] as i64 + far) as f64 * map.tile - origin[axis])
        });
        let (top_right, bottom_left) = ([high[0], low[1]], [low[0], high[1]]);
        let (path, corners) = match symbol {
            '#' => (&mut solids, vec![low, top_right, high, bottom_left]),
            '/' => (&mut solids, vec![top_right, high, bottom_left]),
            '\\' => (&mut solids, vec![low, high, bottom_left]),
            '-' => (&mut platforms, vec![low, top_right]),
            _ => continue,
        };
        *path += &(line(corners.into_iter().map(|corner| view.point(corner))) + "z");
    }
    let path = |(class, path): (&str, String)| {
        if path.is_empty() { path } else { format!("<path class=\"{class}\" d=\"{path}\"/>\n") }
    };
    [("tile", solids), ("platform", platforms)].map(path).concat()
}

fn line(points: impl Iterator<Item = [f64; 2]>) -> String {
    points.fold(String::new(), |mut line, [x, y]| {
        let _ = write!(line, "{}{x:.1} {y:.1}", if line.is_empty() { 'M' } else { 'L' });
        line
    })
}

/// A line through the middles of the body's places, with a dot at each.
fn path(map: &MapDrawing, view: &View) -> String {
    if map.path.is_empty() {
        return String::new();
    }
    let earlier = &map.path[map.path.len().saturating_sub(MOST_STEPS)..];
    let places = earlier.iter().chain(map.drawing.shapes.first().map(|mover| &mover.bounds));
    let points = places.map(|place: &Bounds| view.point(centre(place)));
    let dot = |[x, y]: [f64; 2]| format!("<circle class=\"walked\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"1.5\"/>");
    let dots: String = points.clone().map(dot).collect();
    format!("<g><path class=\"walked\" d=\"{}\"/>{dots}</g>\n", line(points))
}
