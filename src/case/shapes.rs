//! Cases of circles, segments, capsules, turned boxes, polygons, compounds and chains.
//!
//! The first parameters are the [`Shape`] types. The last may name a [`Profile`], which gives the capabilities and the
//! contract; its `Rect` is not used. An overlap, a push and a sweep of two rectangles have the types of
//! [`case`](super).
//!
//! ```
//! use hitproof::case::shapes::OverlapCase;
//! use hitproof::shapes::Circle;
//!
//! let case = OverlapCase::<Circle<f32>, Circle<f32>>::from_seed(7)?;
//! let (a, b) = (case.a(), case.b());
//! assert_eq!(case.judge((a.cx - b.cx).hypot(a.cy - b.cy) < a.r + b.r), Ok(()));
//! # Ok::<(), hitproof::Error>(())
//! ```

use std::marker::PhantomData;

use super::{Judgement, Profile};
use crate::check::local::Local;
use crate::check::shapes::doors::{STILL, suite_name};
use crate::check::shapes::{Distance, IntoDistance, Kind, Manifold, Shape, fields, format};
use crate::check::typed::{typed, untyped};
use crate::contract::SuiteName;
use crate::error::{Error, Result};
use crate::exact::Num;
use crate::generate::Random;
use crate::interop::{Held, Source, frameworks};
use crate::judge::Impact;
use crate::setup::Capability;
use crate::shape::{self, Rectangle, Xywh};
use crate::suite::{Suite, bounds, convex};
use crate::text::json::ToJson;

/// A point or a move.
type Pair<S> = [<S as Shape>::Number; 2];

fn pair_suite(query: &str, kinds: [Kind; 2]) -> Result<String> {
    if kinds == [Kind::Rect; 2] && SuiteName::find(query).is_some() {
        return Err(Error::input(
            "the cases of two rectangles are in `hitproof::case`, not in `case::shapes`",
        ));
    }
    suite_name(query, kinds)
}

macro_rules! one_shape_case {
    ($(#[$meta:meta])* $name:ident, $suite:ty) => {
        $(#[$meta])*
        pub struct $name<S, P = Xywh<f64>>(Held<$suite>, PhantomData<fn(S, P)>);

        impl<S: Shape, P: Profile> $name<S, P> {
            fn source() -> Source {
                Source::new::<Self, P>(suite_name(<$suite>::NAME, [S::KIND; 2]), format::<S, S>())
            }

            /// The shape.
            pub fn shape(&self) -> S {
                self.0.case.shape.typed()
            }
        }

        case_type!(@methods $name [S: Shape, P: Profile] [S, P], $suite);
    };
}

macro_rules! two_shape_case {
    ($(#[$meta:meta])* $name:ident, $suite:ty) => {
        $(#[$meta])*
        pub struct $name<A, B, P = Xywh<f64>>(Held<$suite>, PhantomData<fn(A, B, P)>);

        impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> $name<A, B, P> {
            fn source() -> Source {
                Source::new::<Self, P>(pair_suite(<$suite>::NAME, [A::KIND, B::KIND]), format::<A, B>())
            }

            /// The first shape.
            pub fn a(&self) -> A {
                self.0.case.a.typed()
            }

            /// The second shape.
            pub fn b(&self) -> B {
                self.0.case.b.typed()
            }
        }

        case_type!(@methods $name [A: Shape, B: Shape<Number = A::Number>, P: Profile] [A, B, P], $suite);
    };
}

one_shape_case! {
    /// A point and a shape.
    PointCase, convex::Point
}

impl<S: Shape, P: Profile> PointCase<S, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(shape: S, point: Pair<S>) -> Result<Self> {
        Self::from_case(convex::PointCase {
            shape: shape::Shape::from_typed(&shape)?,
            point: Num::finite(point)?,
        })
    }

    /// The point.
    pub fn point(&self) -> Pair<S> {
        typed(self.0.case.point)
    }

    /// Judges whether the point was rightly said to be in the shape.
    pub fn judge(&self, answer: bool) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `test`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut test: impl FnMut(S, Pair<S>) -> bool) {
        self.0.assert(Local::new(|case: &convex::PointCase| test(case.shape.typed(), typed(case.point))));
    }
}

one_shape_case! {
    /// A ray and a shape.
    RayCase, convex::Ray
}

impl<S: Shape, P: Profile> RayCase<S, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(from: Pair<S>, by: Pair<S>, shape: S) -> Result<Self> {
        let shape = shape::Shape::from_typed(&shape)?;
        Self::from_case(convex::RayCase { from: Num::finite(from)?, by: Num::finite(by)?, shape })
    }

    /// Where the ray starts.
    pub fn from(&self) -> Pair<S> {
        typed(self.0.case.from)
    }

    /// From its start to its end.
    pub fn by(&self) -> Pair<S> {
        typed(self.0.case.by)
    }

    /// Judges a hit or a miss.
    pub fn judge(&self, answer: Option<Impact>) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `cast(from, by, shape)`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut cast: impl FnMut(Pair<S>, Pair<S>, S) -> Option<Impact>) {
        self.0.assert(Local::new(|case: &convex::RayCase| {
            cast(typed(case.from), typed(case.by), case.shape.typed())
        }));
    }
}

fn pair(a: &impl Shape, b: &impl Shape) -> Result<convex::Pair> {
    Ok(convex::Pair { a: shape::Shape::from_typed(a)?, b: shape::Shape::from_typed(b)? })
}

two_shape_case! {
    /// Two shapes that may overlap.
    OverlapCase, convex::Overlap
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> OverlapCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(a: A, b: B) -> Result<Self> {
        Self::from_case(pair(&a, &b)?)
    }

    /// Judges whether they were rightly said to overlap.
    pub fn judge(&self, answer: bool) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `test`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut test: impl FnMut(A, B) -> bool) {
        self.0.assert(Local::new(|case: &convex::Pair| test(case.a.typed(), case.b.typed())));
    }
}

two_shape_case! {
    /// A shape that may have to be pushed out of another.
    PushCase, convex::Push
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> PushCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(a: A, b: B) -> Result<Self> {
        Self::from_case(pair(&a, &b)?)
    }

    /// Judges a push, or that there is none.
    pub fn judge(&self, answer: Option<Pair<A>>) -> Judgement {
        self.0.judge(answer.map(untyped))
    }

    /// Asks `resolve`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut resolve: impl FnMut(A, B) -> Option<Pair<A>>) {
        self.0.assert(Local::new(|case: &convex::Pair| resolve(case.a.typed(), case.b.typed()).map(untyped)));
    }
}

two_shape_case! {
    /// A shape that moves against another.
    SweepCase, convex::Sweep
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> SweepCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain, and `db` must be zero without [`Capability::BothMove`].
    pub fn new(a: A, da: Pair<A>, b: B, db: Pair<A>) -> Result<Self> {
        let convex::Pair { a, b } = pair(&a, &b)?;
        let db = Some(Num::finite(db)?)
            .filter(|db| P::CAN.contains(&Capability::BothMove) || db.map(Num::approx) != [0.0; 2]);
        Self::from_case(convex::Cast { a, da: Num::finite(da)?, b, db })
    }

    /// The move of a.
    pub fn da(&self) -> Pair<A> {
        typed(self.0.case.da)
    }

    /// The move of b, which is zero without [`Capability::BothMove`].
    pub fn db(&self) -> Pair<A> {
        typed(self.0.case.db.unwrap_or(STILL))
    }

    /// Judges a hit or a miss.
    pub fn judge(&self, answer: Option<Impact>) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `cast(a, da, b, db)`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut cast: impl FnMut(A, Pair<A>, B, Pair<A>) -> Option<Impact>) {
        self.0.assert(Local::new(|case: &convex::Cast| {
            cast(case.a.typed(), typed(case.da), case.b.typed(), typed(case.db.unwrap_or(STILL)))
        }));
    }
}

two_shape_case! {
    /// Two shapes, or a point and a shape, whose distance is asked.
    DistanceCase, convex::Distance
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> DistanceCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(a: A, b: B) -> Result<Self> {
        Self::from_case(pair(&a, &b)?)
    }

    /// Judges a number or a [`Distance`].
    pub fn judge(&self, answer: impl IntoDistance) -> Judgement {
        self.0.judge(answer.into_distance())
    }

    /// Asks `measure`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert<D: IntoDistance>(&self, mut measure: impl FnMut(A, B) -> D) {
        self.0.assert(Local::new(|case: &convex::Pair| -> Option<Distance> {
            measure(case.a.typed(), case.b.typed()).into_distance()
        }));
    }
}

two_shape_case! {
    /// Two convex shapes that may be in contact.
    ManifoldCase, convex::Manifold
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> ManifoldCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(a: A, b: B) -> Result<Self> {
        Self::from_case(pair(&a, &b)?)
    }

    /// Judges a manifold, or that there is none.
    pub fn judge(&self, answer: Option<Manifold>) -> Judgement {
        self.0.judge(answer)
    }

    /// Asks `collide`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut collide: impl FnMut(A, B) -> Option<Manifold>) {
        self.0.assert(Local::new(|case: &convex::Pair| collide(case.a.typed(), case.b.typed())));
    }
}

two_shape_case! {
    /// A moving shape that may bounce off another. `restitution` and `friction` are 1 unless the profile declares them.
    BounceCase, convex::Bounce
}

impl<A: Shape, B: Shape<Number = A::Number>, P: Profile> BounceCase<A, B, P> {
    /// A case of your own. It must be in the profile's domain.
    pub fn new(a: A, v: Pair<A>, b: B) -> Result<Self> {
        let convex::Pair { a, b } = pair(&a, &b)?;
        Self::from_case(convex::Moving { a, v: Num::finite(v)?, b })
    }

    /// The velocity of a.
    pub fn v(&self) -> Pair<A> {
        typed(self.0.case.v)
    }

    /// Judges the velocity afterwards.
    pub fn judge(&self, answer: Pair<A>) -> Judgement {
        self.0.judge(untyped(answer))
    }

    /// Asks `respond(a, v, b)`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut respond: impl FnMut(A, Pair<A>, B) -> Pair<A>) {
        self.0.assert(Local::new(|case: &convex::Moving| {
            untyped(respond(case.a.typed(), typed(case.v), case.b.typed()))
        }));
    }
}

/// A shape, and the type of the rectangle around it.
pub struct BoundsCase<S, R, P = Xywh<f64>>(Held<bounds::Bounds>, PhantomData<fn(S, R, P)>);

case_type!(@methods BoundsCase [S: Shape, R: Rectangle<Number = S::Number>, P: Profile] [S, R, P], bounds::Bounds);

impl<S: Shape, R: Rectangle<Number = S::Number>, P: Profile> BoundsCase<S, R, P> {
    fn source() -> Source {
        Source::new::<Self, P>(suite_name(bounds::Bounds::NAME, [S::KIND; 2]), format::<S, R>())
    }

    /// A case of your own. It must be in the profile's domain.
    pub fn new(shape: S) -> Result<Self> {
        Self::from_case(bounds::BoundsCase {
            shape: shape::Shape::from_typed(&shape)?,
            form: <R as Rectangle>::FORM,
        })
    }

    /// The shape.
    pub fn shape(&self) -> S {
        self.0.case.shape.typed()
    }

    /// Judges the rectangle around it.
    pub fn judge(&self, answer: R) -> Judgement {
        self.0.judge(fields(answer))
    }

    /// Asks `around`, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert(&self, mut around: impl FnMut(S) -> R) {
        self.0.assert(Local::new(|case: &bounds::BoundsCase| fields(around(case.shape.typed()))));
    }
}
