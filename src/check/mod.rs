//! The front door: one statement checks a closure or a world.

mod builder;
pub(crate) mod local;
mod panics;
mod path;
pub mod play;
pub mod shapes;
pub(crate) mod tiles;
pub mod trace;
pub(crate) mod typed;
pub mod world;

pub use self::builder::Check;
use self::local::Local;
use self::path::name_of;
pub use self::play::play;
use self::typed::Pair;
use self::world::{Event, Hit, Id, World};
use crate::judge::Impact;
use crate::setup::Capability;
use crate::shape::{Format, Rectangle};
use crate::suite::{self, Suite};

/// Checks whether a point is in a rectangle.
pub fn point<'a, R: Rectangle>(test: impl FnMut(R, [R::Number; 2]) -> bool + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&test), &[], typed::point(test))
}

/// Checks whether two rectangles overlap.
pub fn overlap<'a, R: Rectangle>(test: impl FnMut(R, R) -> bool + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&test), &[], typed::overlap(test))
}

/// Checks a sweep: `cast(a, da, b)` moves `a` by `da` against `b`, which stands still.
pub fn sweep<'a, R: Rectangle>(
    mut cast: impl FnMut(R, [R::Number; 2], R) -> Option<Impact> + 'a,
) -> Check<'a> {
    Check::new::<R, _>(name_of(&cast), &[], typed::sweep(move |a: R, da: Pair<R>, b, _| cast(a, da, b)))
}

/// Checks a sweep in which both move: `cast(a, da, b, db)`.
pub fn sweep_both<'a, R: Rectangle>(
    cast: impl FnMut(R, [R::Number; 2], R, [R::Number; 2]) -> Option<Impact> + 'a,
) -> Check<'a> {
    let (function, can) = (name_of(&cast), [Capability::BothMove]);
    Check::of("sweep", "sweep_both", function, Format::of::<R>(), &can, Box::new(typed::sweep(cast)))
}

/// Checks a push-out: `resolve(a, b)` is the shortest move of `a` that ends the overlap, if there is one.
pub fn push<'a, R: Rectangle>(resolve: impl FnMut(R, R) -> Option<[R::Number; 2]> + 'a) -> Check<'a> {
    Check::new::<R, _>(name_of(&resolve), &[], typed::push(resolve))
}

/// Checks movement among solids: `travel(a, da, walls)` is the move that `a` really makes.
pub fn walls<'a, R: Rectangle>(
    travel: impl FnMut(R, [R::Number; 2], &[R]) -> [R::Number; 2] + 'a,
) -> Check<'a> {
    Check::new::<R, _>(name_of(&travel), &[], typed::walls(travel))
}

/// Checks a broad phase, whose every step lists the pairs that overlap. `new` makes an empty world.
pub fn pairs<'a, W: World<Output = (Id, Id)>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::pairs::Pairs>(name_of(&new), W::CAN, typed::world(new))
}

/// Checks enter and exit events. `new` makes an empty world.
pub fn contacts<'a, W: World<Output = Event>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::contacts::Contacts>(name_of(&new), W::CAN, typed::world(new))
}

/// Checks the hits that hazards deal. `new` makes an empty world.
pub fn hits<'a, W: World<Output = Hit>>(new: impl FnMut() -> W + 'a) -> Check<'a> {
    Check::new::<W::Rect, suite::hits::Hits>(name_of(&new), W::CAN, typed::world(new))
}

impl<'a> Check<'a> {
    /// A check of a suite of rectangles, which is made by the function of the suite's name.
    fn new<R: Rectangle, S: Suite>(
        function: &'static str,
        can: &[Capability],
        subject: Local<'a, S>,
    ) -> Self {
        Self::of(S::NAME, S::NAME, function, Format::of::<R>(), can, Box::new(subject))
    }
}
