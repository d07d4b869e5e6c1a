//! The part of a tile map that a figure shows.

use super::figure::{Ink, Mark};
use crate::exact::AXES;
use crate::picture::{MapDrawing, Outline, Role, centre};
use crate::shape::Bounds;
use crate::shape::plane::Point;

/// The path is drawn this far back.
const MOST_STEPS: usize = 200;

/// Columns and rows. They may reach outside the map, where all is empty.
pub(super) struct Window {
    pub tiles: Bounds,
    /// Whether all of the wrong step is within it.
    pub shows_step: bool,
}

impl Window {
    /// At most `room` tiles: those around the wrong step, then the path back from it, then more of the map.
    pub fn of(map: &MapDrawing, room: Point) -> Self {
        let step = step(map);
        let first = tiles_under(map, step.first().unwrap_or(&Bounds::default()));
        let mut tiles = Bounds::new(first.low, AXES.map(|axis| first.size()[axis].min(room[axis])));
        let mut wanted = step.clone();
        wanted.extend(step.iter().map(|place| place.grown(map.tile / 2.0)));
        wanted.extend(map.path.iter().rev());
        for place in &wanted {
            let wider = tiles.union(&tiles_under(map, place));
            for axis in AXES.into_iter().filter(|&axis| wider.size()[axis] <= room[axis]) {
                (tiles.low[axis], tiles.high[axis]) = (wider.low[axis], wider.high[axis]);
            }
        }
        let limit = tiles.union(&whole(map));
        for axis in AXES {
            let centred = tiles.low[axis] - ((room[axis] - tiles.size()[axis]) / 2.0).floor();
            tiles.low[axis] = centred.min(limit.high[axis] - room[axis]).max(limit.low[axis]);
            tiles.high[axis] = limit.high[axis].min(tiles.low[axis] + room[axis]);
        }
        Self { tiles, shows_step: step.iter().all(|place| tiles.union(&tiles_under(map, place)) == tiles) }
    }

    pub fn shows_all(&self, map: &MapDrawing) -> bool {
        self.tiles.union(&whole(map)) == self.tiles
    }

    /// The columns or the rows.
    pub fn indices(&self, axis: usize) -> std::ops::Range<i64> {
        self.tiles.low[axis] as i64..self.tiles.high[axis] as i64
    }

    /// Its tiles, and the path that the body took.
    pub fn marks(&self, map: &MapDrawing) -> Vec<Mark> {
        let mut marks = Vec::new();
        for row in self.indices(1) {
            marks.extend(self.indices(0).filter_map(|column| tile(map, [column, row])));
        }
        let earlier = &map.path[map.path.len().saturating_sub(MOST_STEPS)..];
        let places: Vec<Point> =
            earlier.iter().chain(map.drawing.shapes.first().map(|now| &now.bounds)).map(centre).collect();
        let walked = |ends: &[Point]| Mark::new(Ink::Path, Outline::new(ends.to_vec(), 0.0), "its path");
        marks.extend(places.windows(2).map(walked));
        marks
    }
}

/// The places of the wrong step, from the one that matters most. Of a ray, that is where it should end.
fn step(map: &MapDrawing) -> Vec<Bounds> {
    let drawing = &map.drawing;
    let roles = match drawing.is_ray() {
        true => [Role::Want, Role::Got, Role::Mover, Role::Other],
        false => [Role::Mover, Role::Want, Role::Got, Role::Other],
    };
    let places = roles.into_iter().filter_map(|role| drawing.with_role(role)).cloned();
    places.chain(drawing.destination()).map(|place| place.bounds).filter(Bounds::is_drawable).collect()
}

fn whole(map: &MapDrawing) -> Bounds {
    Bounds::new([0.0; 2], [map.rows.first().map_or(0, String::len) as f64, map.rows.len() as f64])
}

fn tiles_under(map: &MapDrawing, place: &Bounds) -> Bounds {
    let index = |at: f64| (at / map.tile).clamp(-1e15, 1e15);
    let low = place.low.map(|at| index(at).floor());
    Bounds { low, high: AXES.map(|axis| index(place.high[axis]).ceil().max(low[axis] + 1.0)) }
}

fn tile(map: &MapDrawing, place: [i64; 2]) -> Option<Mark> {
    let [column, row] = place.map(|index| usize::try_from(index).ok());
    let symbol = char::from(*map.rows.get(row?)?.as_bytes().get(column?)?);
    let [[left, right], [top, bottom]] = place.map(|index| [index, index + 1].map(|at| at as f64 * map.tile));
    let (corners, meaning) = match symbol {
        '#' => (vec![[left, top], [right, top], [right, bottom], [left, bottom]], "solid"),
        '/' => (vec![[right, top], [right, bottom], [left, bottom]], "a slope"),
        '\\' => (vec![[left, top], [right, bottom], [left, bottom]], "a slope"),
        '-' => (vec![[left, top], [right, top]], "a platform"),
        _ => return None,
    };
    Some(Mark {
        is_box: corners.len() != 3,
        ..Mark::new(Ink::Tile(symbol), Outline::new(corners, 0.0), meaning)
    })
}
