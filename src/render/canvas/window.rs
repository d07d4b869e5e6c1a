//! The part of a tile map that a picture shows.

use crate::exact::AXES;
use crate::model::picture::{MapDrawing, Role};
use crate::shape::Bounds;

/// Columns and rows. They may reach outside the map, where all is empty.
#[derive(Clone, Copy)]
pub(in crate::render) struct Window {
    pub first: [i64; 2],
    pub size: [usize; 2],
}

impl Window {
    /// At most `room` tiles: those around the wrong step, then the path back from it, then more of the map.
    pub fn of(map: &MapDrawing, room: [usize; 2]) -> Self {
        let drawing = &map.drawing;
        let (step, earlier) = (Self::step(map), map.path.iter().rev().copied());
        let scenery =
            drawing.shapes.iter().filter(|shape| shape.role == Role::Scenery).map(|shape| shape.bounds);
        let mut wanted = step
            .iter()
            .copied()
            .chain(step.iter().map(|it| it.grown(map.tile / 2.0)))
            .chain(earlier)
            .chain(scenery);
        let mut window = Self::around(&wanted.next().unwrap_or_default(), map.tile);
        window.size = AXES.map(|axis| window.size[axis].min(room[axis]));
        for bounds in wanted.filter(Bounds::is_drawable) {
            let wider = window.with(Self::around(&bounds, map.tile));
            AXES.into_iter().filter(|&axis| wider.size[axis] <= room[axis]).for_each(|axis| {
                (window.first[axis], window.size[axis]) = (wider.first[axis], wider.size[axis]);
            });
        }
        let whole = map.size();
        for axis in AXES {
            for turn in 0..2 * room[axis] {
                let (first, size) = (&mut window.first[axis], &mut window.size[axis]);
                if *size < room[axis] && turn % 2 == 0 && *first + (*size as i64) < whole[axis] as i64 {
                    *size += 1;
                } else if *size < room[axis] && turn % 2 == 1 && *first > 0 {
                    (*first, *size) = (*first - 1, *size + 1);
                }
            }
        }
        window
    }

    /// Whether all of the wrong step is within it.
    pub fn shows_step(self, map: &MapDrawing) -> bool {
        Self::step(map).iter().all(|bounds| self.with(Self::around(bounds, map.tile)).size == self.size)
    }

    /// The places of the wrong step, from the one that matters most. Of a ray, that is where it should end.
    fn step(map: &MapDrawing) -> Vec<Bounds> {
        let drawing = &map.drawing;
        let roles = if drawing.is_ray() {
            [Role::Want, Role::Got, Role::Mover]
        } else {
            [Role::Mover, Role::Want, Role::Got]
        };
        let places = roles.into_iter().chain([Role::Other]).filter_map(|role| drawing.with_role(role));
        let end = drawing.shapes.first().zip(drawing.travel).map(|(mover, by)| mover.bounds.moved(by));
        places.map(|shape| shape.bounds).chain(end).filter(Bounds::is_drawable).collect()
    }

    fn around(bounds: &Bounds, tile: f64) -> Self {
        let index = |at: f64| at.clamp(-1e15, 1e15) as i64;
        let first = bounds.low.map(|at| index((at / tile).floor()));
        Self {
            first,
            size: AXES.map(|axis| (index((bounds.high[axis] / tile).ceil()) - first[axis]).max(1) as usize),
        }
    }

    fn with(self, other: Self) -> Self {
        let first = AXES.map(|axis| self.first[axis].min(other.first[axis]));
        let end = |window: Self, axis: usize| window.first[axis] + window.size[axis] as i64;
        Self { first, size: AXES.map(|axis| (end(self, axis).max(end(other, axis)) - first[axis]) as usize) }
    }

    /// What it covers of the plane.
    pub fn bounds(self, tile: f64) -> Bounds {
        Bounds::new(self.first.map(|index| index as f64 * tile), self.size.map(|count| count as f64 * tile))
    }

    /// Each tile's column and row within the window, and its symbol.
    pub fn tiles(self, map: &MapDrawing) -> impl Iterator<Item = ([usize; 2], char)> {
        let places =
            (0..self.size[1]).flat_map(move |row| (0..self.size[0]).map(move |column| [column, row]));
        places.map(move |place| (place, map.symbol(AXES.map(|axis| self.first[axis] + place[axis] as i64))))
    }
}
