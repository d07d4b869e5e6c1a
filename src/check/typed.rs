//! Puts each suite's cases to typed Rust code.

use super::local::Local;
use super::world::World;
use super::world::play::WorldSuite;
use crate::exact::{Num, Number, Vector};
use crate::judge::Impact;
use crate::script::Script;
use crate::shape::{Rect, Rectangle};
use crate::suite::sweep::{self, SweepCase};
use crate::suite::{overlap, point, push, walls};

/// A move or a point in a rectangle's number type.
pub(crate) type Pair<R> = [<R as Rectangle>::Number; 2];

pub(crate) fn typed<T: Number>([x, y]: Vector) -> [T; 2] {
    [T::from_num(x), T::from_num(y)]
}

pub(crate) fn untyped<T: Number>([x, y]: [T; 2]) -> [Num; 2] {
    [x.into_num(), y.into_num()]
}

pub(crate) fn point<'a, R: Rectangle>(
    mut test: impl FnMut(R, Pair<R>) -> bool + 'a,
) -> Local<'a, point::Point> {
    Local::new(move |case: &point::PointCase| test(case.rect.typed(), typed(case.point)))
}

pub(crate) fn overlap<'a, R: Rectangle>(
    mut test: impl FnMut(R, R) -> bool + 'a,
) -> Local<'a, overlap::Overlap> {
    Local::<overlap::Overlap>::new(move |case| test(case.a.typed(), case.b.typed()))
}

pub(crate) fn sweep<'a, R: Rectangle>(
    mut cast: impl FnMut(R, Pair<R>, R, Pair<R>) -> Option<Impact> + 'a,
) -> Local<'a, sweep::Sweep> {
    Local::new(move |case: &SweepCase| cast(case.a.typed(), typed(case.da), case.b.typed(), typed(case.db())))
}

pub(crate) fn push<'a, R: Rectangle>(
    mut resolve: impl FnMut(R, R) -> Option<Pair<R>> + 'a,
) -> Local<'a, push::Push> {
    Local::<push::Push>::new(move |case| resolve(case.a.typed(), case.b.typed()).map(untyped))
}

pub(crate) fn walls<'a, R: Rectangle>(
    mut travel: impl FnMut(R, Pair<R>, &[R]) -> Pair<R> + 'a,
) -> Local<'a, walls::Walls> {
    Local::new(move |case: &walls::WallsCase| {
        let solids: Vec<R> = case.walls.iter().map(Rect::typed).collect();
        untyped(travel(case.a.typed(), typed(case.da), &solids))
    })
}

pub(crate) fn world<'a, S: WorldSuite, W: World<Output = S::Output>>(
    mut new: impl FnMut() -> W + 'a,
) -> Local<'a, S> {
    Local::new(move |script: &Script| S::play(new(), script))
}
