//! Single cases and their judge, for property tests and fuzzers.
//!
//! Take a case, ask your code, and call `judge`. Or call `assert`, which asks, shrinks, and panics with a finding.
//! With the feature `proptest`, `quickcheck` or `arbitrary`, every type here has that crate's `Arbitrary`. Those of
//! quickcheck and arbitrary cannot return an error, so they panic if the [`Profile`]'s contract is not valid.
//!
//! ```
//! use hitproof::{Xywh, case::OverlapCase};
//!
//! let overlaps = |a: Xywh<i32>, b: Xywh<i32>| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
//! let case = OverlapCase::<Xywh<i32>>::from_seed(7)?;
//! assert_eq!(case.judge(overlaps(case.a(), case.b())), Ok(()));
//! # Ok::<(), hitproof::Error>(())
//! ```

use std::marker::PhantomData;

use crate::check::local::Local;
use crate::check::typed::{self, Pair, typed, untyped};
use crate::check::world::play::{self, WorldSuite};
use crate::check::world::{Event, Hit, Id, Step, World};
use crate::error::Result;
use crate::exact::Num;
use crate::generate::Random;
use crate::generate::boxes::Boxes;
pub use crate::interop::Profile;
use crate::interop::{Held, frameworks};
use crate::judge::Impact;
use crate::report::Finding;
use crate::setup::Capability;
use crate::shape::Rect;
use crate::suite::sweep;
use crate::suite::{AnyAnswer, AnyCase, Suite, contacts, hits, overlap, pairs, point, push, walls};
use crate::text::json::ToJson;

/// What a judge says: nothing, or what is wrong.
pub type Judgement = std::result::Result<(), Box<Finding>>;

impl<S: Suite> Held<S> {
    fn judge(&self, answer: S::Answer) -> Judgement {
        let finding = self.terms.judge(&AnyCase::new(self.case.clone()), Ok(AnyAnswer::new(answer)));
        finding.map_or(Ok(()), |finding| Err(Box::new(finding)))
    }

    #[track_caller]
    fn assert(&self, mut subject: Local<'_, S>) {
        let finding = self.terms.examine(&AnyCase::new(self.case.clone()), &mut subject);
        if let Err(error) = crate::runner::subject::Subject::lack(&subject) {
            panic!("hitproof could not run: {error}");
        }
        if let Some(finding) = finding {
            panic!("\n{finding}");
        }
    }
}

/// Defines a public case type: one whose parameter is a profile, or one with parameters and a `source` of its own.
macro_rules! case_type {
    ($(#[$meta:meta])* $name:ident, $suite:ty) => {
        $(#[$meta])*
        pub struct $name<P>(Held<$suite>, PhantomData<fn() -> P>);

        impl<P: Profile> $name<P> {
            fn source() -> $crate::interop::Source {
                let (name, format) = (<$suite as Suite>::NAME.into(), $crate::shape::Format::of::<P::Rect>());
                $crate::interop::Source::new::<Self, P>(Ok(name), format)
            }
        }

        case_type!(@methods $name [P: Profile] [P], $suite);
    };
    (@methods $name:ident [$($generics:tt)*] [$($parameter:ident),*], $suite:ty) => {
        impl<$($generics)*> $name<$($parameter),*> {
            /// A constructed case. It is an error if the profile's contract is not valid or has no room for one.
            pub fn from_seed(seed: u64) -> Result<Self> {
                Ok(Self(Held::generate(&Self::source(), &mut Random::new(0, seed))?, PhantomData))
            }

            fn from_case(case: <$suite as Suite>::Case) -> Result<Self> {
                Ok(Self(Held::new(&Self::source(), case)?, PhantomData))
            }
        }

        impl<$($parameter),*> Clone for $name<$($parameter),*> {
            fn clone(&self) -> Self {
                Self(self.0.clone(), PhantomData)
            }
        }

        /// The case as it is spelled in the protocol.
        impl<$($parameter),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.0.case.to_json())
            }
        }

        frameworks!($name [$($generics)*] [$($parameter),*], $suite);
    };
}

pub mod shapes;

mod tiles;
pub use self::tiles::TilesCase;

/// Defines a getter for each rectangle of a case.
macro_rules! rectangles {
    ($($(#[$meta:meta])* $field:ident,)*) => {$(
        $(#[$meta])*
        pub fn $field(&self) -> P::Rect {
            self.0.case.$field.typed()
        }
    )*};
}

case_type! {
    /// A point and a rectangle.
    PointCase, point::Point
}

impl<P: Profile> PointCase<P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(rect: P::Rect, point: Pair<P::Rect>) -> Result<Self> {
        Self::from_case(point::PointCase { rect: Rect::from_typed(rect)?, point: Num::finite(point)? })
    }

    rectangles! {
        /// The rectangle.
        rect,
    }

    /// The point.
    pub fn point(&self) -> Pair<P::Rect> {
        typed(self.0.case.point)
    }

    /// Judges whether the point was rightly said to be in the rectangle.
    pub fn judge(&self, answer: bool) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `test`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, test: impl FnMut(P::Rect, Pair<P::Rect>) -> bool) {
        self.0.assert(typed::point(test));
    }
}

/// Defines a case of two rectangles at rest.
macro_rules! boxes_case {
    ($(#[$meta:meta])* $name:ident, $suite:ty, $subject:ident -> $answer:ty, $convert:expr) => {
        case_type!($(#[$meta])* $name, $suite);

        impl<P: Profile> $name<P> {
            /// A case of your own. It must be in the profile's domain.
            pub fn new(a: P::Rect, b: P::Rect) -> Result<Self> {
                Self::from_case(Boxes { a: Rect::from_typed(a)?, b: Rect::from_typed(b)? })
            }

            rectangles! {
                /// The first rectangle.
                a,
                /// The second rectangle.
                b,
            }

            /// Judges an answer.
            pub fn judge(&self, answer: $answer) -> Judgement {
                self.0.judge($convert(answer))
            }

            /// Asks `code`, and panics with a shrunk finding if it is wrong.
            #[track_caller]
            pub fn assert(&self, code: impl FnMut(P::Rect, P::Rect) -> $answer) {
                self.0.assert(typed::$subject(code));
            }
        }
    };
}

boxes_case! {
    /// Two rectangles that may overlap.
    OverlapCase, overlap::Overlap, overlap -> bool, std::convert::identity
}

boxes_case! {
    /// A rectangle that may have to be pushed out of another.
    PushCase, push::Push, push -> Option<Pair<P::Rect>>, |push: Option<_>| push.map(untyped)
}

case_type! {
    /// A rectangle that moves against another.
    SweepCase, sweep::Sweep
}

impl<P: Profile> SweepCase<P> {
    /// A case of your own. It must be in the profile's domain, and `db` must be zero without [`Capability::BothMove`].
    pub fn new(a: P::Rect, da: Pair<P::Rect>, b: P::Rect, db: Pair<P::Rect>) -> Result<Self> {
        let db = Some(Num::finite(db)?)
            .filter(|db| P::CAN.contains(&Capability::BothMove) || db.map(Num::approx) != [0.0; 2]);
        Self::from_case(sweep::SweepCase {
            a: Rect::from_typed(a)?,
            da: Num::finite(da)?,
            b: Rect::from_typed(b)?,
            db,
        })
    }

    rectangles! {
        /// The rectangle that moves.
        a,
        /// The rectangle that it may hit.
        b,
    }

    /// The move of a.
    pub fn da(&self) -> Pair<P::Rect> {
        typed(self.0.case.da)
    }

    /// The move of b, which is zero without [`Capability::BothMove`].
    pub fn db(&self) -> Pair<P::Rect> {
        typed(self.0.case.db())
    }

    /// Judges a hit or a miss.
    pub fn judge(&self, answer: Option<Impact>) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `cast(a, da, b, db)`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, cast: impl FnMut(P::Rect, Pair<P::Rect>, P::Rect, Pair<P::Rect>) -> Option<Impact>) {
        self.0.assert(typed::sweep(cast));
    }
}

case_type! {
    /// A rectangle that moves among solids.
    WallsCase, walls::Walls
}

impl<P: Profile> WallsCase<P> {
    /// A case of your own. It must be in the profile's domain, and `a` must start inside no wall.
    pub fn new(a: P::Rect, da: Pair<P::Rect>, walls: &[P::Rect]) -> Result<Self> {
        let walls = walls.iter().map(|&wall| Rect::from_typed(wall)).collect::<Result<_>>()?;
        Self::from_case(walls::WallsCase { a: Rect::from_typed(a)?, da: Num::finite(da)?, walls })
    }

    rectangles! {
        /// The rectangle that moves.
        a,
    }

    /// The move that it tries.
    pub fn da(&self) -> Pair<P::Rect> {
        typed(self.0.case.da)
    }

    /// The solids.
    pub fn walls(&self) -> Vec<P::Rect> {
        self.0.case.walls.iter().map(Rect::typed).collect()
    }

    /// Judges the move that was really made.
    pub fn judge(&self, answer: Pair<P::Rect>) -> Judgement {
        self.0.judge(untyped(answer))
    }

    /// Asks `travel(a, da, walls)`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, travel: impl FnMut(P::Rect, Pair<P::Rect>, &[P::Rect]) -> Pair<P::Rect>) {
        self.0.assert(typed::walls(travel));
    }
}

/// Defines a case that is a script for a world.
macro_rules! script_case {
    ($(#[$meta:meta])* $name:ident, $suite:ty, $output:ty) => {
        case_type!($(#[$meta])* $name, $suite);

        impl<P: Profile> $name<P> {
            /// A script of your own. It must be valid, and in the profile's domain.
            pub fn new(steps: &[Step<P::Rect>]) -> Result<Self> {
                Self::from_case(play::script(steps)?)
            }

            /// The steps, which start from an empty world.
            pub fn steps(&self) -> Vec<Step<P::Rect>> {
                play::steps(&self.0.case).collect()
            }

            /// Plays the script to an empty world, and gives what it reported in each step.
            pub fn play(&self, world: impl World<Rect = P::Rect, Output = $output>) -> Vec<Vec<$output>> {
                play::outputs(world, &self.0.case)
            }

            /// Judges what a world reported in each step.
            pub fn judge(&self, answer: Vec<Vec<$output>>) -> Judgement {
                self.0.judge(<$suite>::answer(answer))
            }

            /// Plays the script to a world from `new`, and panics with a shrunk finding if it is wrong.
            #[track_caller]
            pub fn assert<W: World<Rect = P::Rect, Output = $output>>(&self, new: impl FnMut() -> W) {
                self.0.assert(typed::world(new));
            }
        }
    };
}

script_case! {
    /// A script for a broad phase.
    PairsCase, pairs::Pairs, (Id, Id)
}

script_case! {
    /// A script for a world that reports enters and exits.
    ContactsCase, contacts::Contacts, Event
}

script_case! {
    /// A script with hazards and targets.
    HitsCase, hits::Hits, Hit
}
