//! Checks of code that works on a tile map.

use super::local::Local;
use super::typed::{Pair, typed, untyped};
use super::{Check, name_of};
use crate::exact::{AXES, Num, Number, Vector};
use crate::judge::Impact;
use crate::shape::{Form, Format, Rect, Rectangle, TileMap, Xywh};
use crate::suite::tiles::{PointInMap, Probe, RayInMap, RectInMap, Stand, Tiles, Walk};

/// Where a move took a body. A mover may also return `[x, y]`, or `([x, y], on_ground)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved<T> {
    /// The first two fields of the body's rectangle.
    pub at: [T; 2],
    /// Whether the body is on the ground, if the mover says so.
    pub on_ground: Option<bool>,
}

impl<T: Number> Moved<T> {
    pub(crate) fn untyped(self) -> Stand {
        Stand { at: untyped(self.at), on_ground: self.on_ground }
    }
}

impl<T> From<[T; 2]> for Moved<T> {
    fn from(at: [T; 2]) -> Self {
        Self { at, on_ground: None }
    }
}

impl<T> From<([T; 2], bool)> for Moved<T> {
    fn from((at, on_ground): ([T; 2], bool)) -> Self {
        Self { at, on_ground: Some(on_ground) }
    }
}

/// Checks movement through a tile map: `step(map, body, by)` is where `body` ends when it tries the move `by`.
///
/// ```
/// use hitproof::{TileMap, Xywh};
///
/// fn step(map: &TileMap, body: Xywh<i32>, by: [i32; 2]) -> [i32; 2] {
///     let tile = map.tile() as i32;
///     let span = |low: i32, size: i32| i64::from(low / tile)..=i64::from((low + size - 1) / tile);
///     let is_free = |x, y| span(x, body.w).all(|column| span(y, body.h).all(|row| !map.is_solid(column, row)));
///     let x = if is_free(body.x + by[0], body.y) { body.x + by[0] } else { body.x };
///     [x, if is_free(x, body.y + by[1]) { body.y + by[1] } else { body.y }]
/// }
///
/// hitproof::tiles(step).assert();
/// ```
pub fn tiles<'a, R: Rectangle, M: Into<Moved<R::Number>>>(
    step: impl FnMut(&TileMap, R, [R::Number; 2]) -> M + 'a,
) -> Check<'a> {
    Check::new::<R, _>(name_of(&step), &[], mover(step))
}

/// Checks a mover that keeps state: `new(map, body)` begins a walk, and `step(state, by)` makes one move of it.
pub fn tiles_with<'a, R: Rectangle, S, M: Into<Moved<R::Number>>>(
    mut new: impl FnMut(&TileMap, R) -> S + 'a,
    mut step: impl FnMut(&mut S, [R::Number; 2]) -> M + 'a,
) -> Check<'a> {
    let subject = Local::<Tiles>::new(move |walk: &Walk| {
        let mut state = new(&walk.map, walk.a.typed());
        play::<R>(walk, |by| step(&mut state, by).into())
    });
    Check::of("tiles", "tiles_with", name_of(&subject), Format::of::<R>(), &[], Box::new(subject))
}

/// Checks whether a rectangle overlaps the solid tiles of a map.
pub fn overlap_tiles<'a, R: Rectangle>(mut test: impl FnMut(R, &TileMap) -> bool + 'a) -> Check<'a> {
    let name = name_of(&test);
    let subject = Local::<RectInMap>::new(move |case| match case.probe {
        Probe::Rect(a) => test(a.typed(), &case.map),
        _ => false,
    });
    Check::of("overlap.rect-tiles", "overlap_tiles", name, Format::of::<R>(), &[], Box::new(subject))
}

/// Checks whether a point is in a solid tile of a map.
pub fn point_tiles<'a, T: Number>(mut test: impl FnMut(&TileMap, [T; 2]) -> bool + 'a) -> Check<'a> {
    let name = name_of(&test);
    let subject = Local::<PointInMap>::new(move |case| match case.probe {
        Probe::Point(point) => test(&case.map, typed(point)),
        _ => false,
    });
    Check::of("point.tiles", "point_tiles", name, Format::of::<Xywh<T>>(), &[], Box::new(subject))
}

/// Checks a ray through a map: `cast(from, by, map)` is where it first meets a solid tile.
pub fn ray_tiles<'a, T: Number>(
    mut cast: impl FnMut([T; 2], [T; 2], &TileMap) -> Option<Impact> + 'a,
) -> Check<'a> {
    let name = name_of(&cast);
    let subject = Local::<RayInMap>::new(move |case| match case.probe {
        Probe::Ray { from, by } => cast(typed(from), typed(by), &case.map),
        _ => None,
    });
    Check::of("ray.tiles", "ray_tiles", name, Format::of::<Xywh<T>>(), &[], Box::new(subject))
}

/// Puts walks to a mover that keeps no state.
pub(crate) fn mover<'a, R: Rectangle, M: Into<Moved<R::Number>>>(
    mut step: impl FnMut(&TileMap, R, Pair<R>) -> M + 'a,
) -> Local<'a, Tiles> {
    Local::new(move |walk: &Walk| {
        let mut body = walk.a;
        play::<R>(walk, |by| {
            let moved = step(&walk.map, body.typed(), by).into();
            body = placed(walk, untyped(moved.at));
            moved
        })
    })
}

/// The moves of a walk. An integer cannot hold a fraction, so that is carried to the next move.
pub(crate) fn moves<T: Number>(walk: &Walk) -> impl Iterator<Item = [T; 2]> {
    let mut remainder = [0.0; 2];
    walk.moves.iter().copied().map(move |mut by| {
        for axis in AXES.into_iter().filter(|_| T::KIND.is_integer()) {
            let sum = by[axis].approx() + remainder[axis];
            (by[axis], remainder[axis]) = (Num::Int(sum as i64), sum.fract());
        }
        typed(by)
    })
}

fn play<R: Rectangle>(walk: &Walk, step: impl FnMut(Pair<R>) -> Moved<R::Number>) -> Vec<Stand> {
    moves(walk).map(step).map(Moved::untyped).collect()
}

/// The body of a walk, with other first two fields.
fn placed(walk: &Walk, at: Vector) -> Rect {
    let mut body = walk.a;
    body.fields[..2].copy_from_slice(&at);
    for axis in AXES.into_iter().filter(|_| walk.a.form == Form::Corners) {
        body.fields[axis + 2] = Num::Float(at[axis].approx() + walk.size()[axis]);
    }
    body
}
