//! A box that moves among solids.

use super::finite_box;
use super::overlap::{Relation, relation};
use super::sweep::Path;
use crate::contract::Response;
use crate::error::{Error, Result};
use crate::exact::{Exact, Num, Ratio, Vector};
use crate::shape::{Aabb, Rectangle};

/// The move that `a` really makes when it tries `da`, rounded to the nearest floats.
///
/// Touching stops nothing. A box that meets a lone corner exactly is stopped on x. It is an error if `a` starts
/// inside a wall.
pub fn walls<R: Rectangle>(a: R, da: [R::Number; 2], walls: &[R], response: Response) -> Result<[f64; 2]> {
    let walls: Vec<Aabb> = walls.iter().map(|&wall| finite_box(wall)).collect::<Result<_>>()?;
    let room = Room::new(&finite_box(a)?, &Num::finite(da)?, &walls)?;
    Ok(room.travel(response).map(|part| part.approx()))
}

/// A move, and its path against each wall.
pub(crate) struct Room {
    pub d: [Exact; 2],
    pub paths: Vec<Path>,
}

impl Room {
    pub fn new(a: &Aabb, da: &Vector, walls: &[Aabb]) -> Result<Self> {
        if let Some(index) = walls.iter().position(|wall| relation(a, wall) == Relation::Overlapping) {
            return Err(Error::input(format!(
                "the box starts inside wall {}, {}",
                index + 1,
                walls[index].rect
            )));
        }
        let paths = walls.iter().map(|wall| Path::new(a, da, wall, &[Num::Int(0); 2])).collect();
        Ok(Self { d: da.map(Exact::from), paths })
    }

    pub fn travel(&self, response: Response) -> [Ratio; 2] {
        let in_turn =
            |first| self.then_along(first, self.advance(first, &Exact::ZERO, &Ratio::ZERO), &Ratio::ZERO);
        match (response, self.first_wall()) {
            (Response::XThenY | Response::Other, _) => in_turn(0),
            (Response::YThenX, _) => in_turn(1),
            (Response::Stop | Response::Slide, None) => self.d.clone().map(Ratio::from),
            (Response::Stop, Some((t, ..))) => [t.times(&self.d[0]), t.times(&self.d[1])],
            (Response::Slide, Some((t, axis, face))) => {
                self.then_along(axis, face, &t.times(&self.d[1 - axis]))
            }
        }
    }

    /// When the straight move first runs into a wall, across which axis, and how far it has come on that axis.
    fn first_wall(&self) -> Option<(Ratio, usize, Exact)> {
        let meetings = self.paths.iter().filter_map(|path| Some((path.meeting()?, path)));
        let hits = meetings.filter(|(meeting, _)| meeting.ties.is_none());
        // A face comes before a corner that is met at the same time: that corner is a seam.
        let (meeting, path) =
            hits.min_by_key(|(meeting, _)| (meeting.t.clone(), !meeting.normal.contains(&0)))?;
        let axis = usize::from(meeting.normal[0] == 0);
        Some((meeting.t, axis, path.0[axis].near_and_far().0.clone()))
    }

    /// Stays at `reached` on the `held` axis, and goes on from `from` along the other.
    fn then_along(&self, held: usize, reached: Exact, from: &Ratio) -> [Ratio; 2] {
        let other = self.advance(1 - held, &reached, from);
        if held == 0 { [reached.into(), other.into()] } else { [other.into(), reached.into()] }
    }

    /// How far the box gets along `axis`, starting at `from` and staying at `across` on the other axis.
    fn advance(&self, axis: usize, across: &Exact, from: &Ratio) -> Exact {
        let in_the_way = self
            .paths
            .iter()
            .filter(|path| path.0[axis].low < path.0[axis].high)
            .filter(|path| (path.0[1 - axis].low < *across) && (*across < path.0[1 - axis].high));
        let faces = in_the_way.map(|path| path.0[axis].near_and_far().0.clone());
        let whole_move = self.d[axis].clone();
        if whole_move.sign().is_lt() {
            faces.filter(|face| Ratio::from(face.clone()) <= *from).fold(whole_move, Exact::max)
        } else {
            faces.filter(|face| Ratio::from(face.clone()) >= *from).fold(whole_move, Exact::min)
        }
    }
}
