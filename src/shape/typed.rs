//! Shapes in the number type of the code that is checked.

use super::typed_parts::{Chain, Compound};
use super::{Form, Kind, Rectangle};
use crate::error::Result;
use crate::exact::{Num, Number};

/// A shape of one [`Kind`]. Every [`Rectangle`] is one, and `[x, y]` is a point. Implement it to be handed your own type.
pub trait Shape: Sized + 'static {
    /// The type of each number.
    type Number: Number;
    /// What the numbers mean.
    const KIND: Kind;
    /// How a rectangle is written. The other kinds have one spelling.
    const FORM: Option<Form> = None;

    /// Builds the shape from its numbers, in the order of the fields of [`Circle`], [`Segment`], [`Capsule`] or
    /// [`Obb`]. A polygon's and a chain's are x and y of each vertex. It may panic if there are too few or too many.
    fn from_numbers(numbers: &[Self::Number]) -> Self;

    /// The shape's numbers, in the same order.
    fn numbers(&self) -> Vec<Self::Number>;

    /// Builds a shape of [`Kind::Compound`] from the kind and the numbers of each part. Other kinds have one part.
    fn from_parts(parts: &[(Kind, Vec<Self::Number>)]) -> Self {
        Self::from_numbers(&parts[0].1)
    }

    /// The kind and the numbers of each part.
    fn parts(&self) -> Vec<(Kind, Vec<Self::Number>)> {
        vec![(Self::KIND, self.numbers())]
    }
}

#[track_caller]
pub(super) fn exactly<T: Copy, const N: usize>(numbers: &[T]) -> [T; N] {
    numbers.try_into().expect("as many numbers as the shape has fields")
}

impl<R: Rectangle> Shape for R {
    type Number = <R as Rectangle>::Number;
    const KIND: Kind = Kind::Rect;
    const FORM: Option<Form> = Some(<R as Rectangle>::FORM);

    fn from_numbers(numbers: &[Self::Number]) -> Self {
        Self::from_fields(exactly(numbers))
    }

    fn numbers(&self) -> Vec<Self::Number> {
        self.fields().into()
    }
}

impl<T: Number> Shape for [T; 2] {
    type Number = T;
    const KIND: Kind = Kind::Point;

    fn from_numbers(numbers: &[T]) -> Self {
        exactly(numbers)
    }

    fn numbers(&self) -> Vec<T> {
        self.to_vec()
    }
}

macro_rules! shape {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name<T> { $($(#[$field_meta])* pub $field: T,)* }

        impl<T> $name<T> {
            /// The shape with these fields.
            pub const fn new($($field: T),*) -> Self {
                Self { $($field),* }
            }
        }

        impl<T: Number> Shape for $name<T> {
            type Number = T;
            const KIND: Kind = Kind::$name;

            fn from_numbers(numbers: &[T]) -> Self {
                let [$($field),*] = exactly(numbers);
                Self { $($field),* }
            }

            fn numbers(&self) -> Vec<T> {
                vec![$(self.$field),*]
            }
        }
    };
}

shape! {
    /// A centre and a radius.
    Circle {
        /// The centre on x.
        cx,
        /// The centre on y.
        cy,
        /// The radius.
        r,
    }
}

shape! {
    /// The straight line between two ends.
    Segment {
        /// The first end on x.
        x0,
        /// The first end on y.
        y0,
        /// The second end on x.
        x1,
        /// The second end on y.
        y1,
    }
}

shape! {
    /// All that is within a radius of a segment.
    Capsule {
        /// The first end on x.
        x0,
        /// The first end on y.
        y0,
        /// The second end on x.
        x1,
        /// The second end on y.
        y1,
        /// The radius.
        r,
    }
}

shape! {
    /// A box that is turned about its centre.
    Obb {
        /// The centre on x.
        cx,
        /// The centre on y.
        cy,
        /// Half the width, before the turn.
        half_w,
        /// Half the height, before the turn.
        half_h,
        /// In radians, turning +x toward +y.
        angle,
    }
}

/// A strictly convex polygon whose shoelace area is positive, unless the contract or the check asks for others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polygon<T> {
    /// Each as `[x, y]`. The first is not repeated at the end.
    pub vertices: Vec<[T; 2]>,
}

impl<T> Polygon<T> {
    /// The polygon with these vertices.
    pub fn new(vertices: impl Into<Vec<[T; 2]>>) -> Self {
        Self { vertices: vertices.into() }
    }
}

impl<T: Number> Shape for Polygon<T> {
    type Number = T;
    const KIND: Kind = Kind::Polygon;

    fn from_numbers(numbers: &[T]) -> Self {
        Self { vertices: numbers.chunks(2).map(exactly).collect() }
    }

    fn numbers(&self) -> Vec<T> {
        self.vertices.concat()
    }
}

/// A shape whose kind is known only at run time. `R` gives the number type, and the form of a rectangle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyShape<R: Rectangle> {
    /// An axis-aligned rectangle.
    Rect(R),
    /// A circle.
    Circle(Circle<R::Number>),
    /// A segment.
    Segment(Segment<R::Number>),
    /// A capsule.
    Capsule(Capsule<R::Number>),
    /// A box that is turned.
    Obb(Obb<R::Number>),
    /// A polygon.
    Polygon(Polygon<R::Number>),
    /// A point.
    Point([R::Number; 2]),
    /// A body of several parts.
    Compound(Compound<R>),
    /// An open line.
    Chain(Chain<R::Number>),
}

impl<R: Rectangle> AnyShape<R> {
    /// Its kind.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Rect(_) => Kind::Rect,
            Self::Circle(_) => Kind::Circle,
            Self::Segment(_) => Kind::Segment,
            Self::Capsule(_) => Kind::Capsule,
            Self::Obb(_) => Kind::Obb,
            Self::Polygon(_) => Kind::Polygon,
            Self::Point(_) => Kind::Point,
            Self::Compound(_) => Kind::Compound,
            Self::Chain(_) => Kind::Chain,
        }
    }

    /// Its numbers, in the order of [`Shape::numbers`].
    pub fn numbers(&self) -> Vec<R::Number> {
        match self {
            Self::Rect(rect) => rect.fields().into(),
            Self::Circle(circle) => circle.numbers(),
            Self::Segment(segment) => segment.numbers(),
            Self::Capsule(capsule) => capsule.numbers(),
            Self::Obb(obb) => obb.numbers(),
            Self::Polygon(polygon) => polygon.numbers(),
            Self::Point(point) => point.to_vec(),
            Self::Compound(compound) => compound.numbers(),
            Self::Chain(chain) => chain.numbers(),
        }
    }

    /// The kind must be no compound and no map, and the numbers as many as it has.
    pub(crate) fn from_numbers(kind: Kind, numbers: &[R::Number]) -> Self {
        match kind {
            Kind::Rect => Self::Rect(R::from_fields(exactly(numbers))),
            Kind::Circle => Self::Circle(Shape::from_numbers(numbers)),
            Kind::Segment => Self::Segment(Shape::from_numbers(numbers)),
            Kind::Capsule => Self::Capsule(Shape::from_numbers(numbers)),
            Kind::Obb => Self::Obb(Shape::from_numbers(numbers)),
            Kind::Point => Self::Point(exactly(numbers)),
            Kind::Chain => Self::Chain(Shape::from_numbers(numbers)),
            Kind::Polygon | Kind::Tiles | Kind::Compound => Self::Polygon(Shape::from_numbers(numbers)),
        }
    }
}

macro_rules! any_shape_from {
    ($($name:ident)*) => {$(
        impl<R: Rectangle> From<$name<R::Number>> for AnyShape<R> {
            fn from(shape: $name<R::Number>) -> Self {
                Self::$name(shape)
            }
        }
    )*};
}
any_shape_from!(Circle Segment Capsule Obb Polygon Chain);

impl<R: Rectangle> From<Compound<R>> for AnyShape<R> {
    fn from(shape: Compound<R>) -> Self {
        Self::Compound(shape)
    }
}

/// Calls `build` with a shape's numbers in another type.
fn with_numbers<T: Number, S>(shape: &super::Shape, build: impl FnOnce(&[T]) -> S) -> S {
    // Most shapes are few enough numbers to need no allocation.
    let (mut few, count) = ([T::default(); 16], shape.numbers().count());
    let numbers = shape.numbers().map(|&number| T::from_num(number));
    if count > few.len() {
        return build(&numbers.collect::<Vec<T>>());
    }
    few.iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
    build(&few[..count])
}

impl super::Shape {
    /// The shape must be of the type's kind.
    pub(crate) fn typed<S: Shape>(&self) -> S {
        if S::KIND != Kind::Compound {
            return with_numbers(self, S::from_numbers);
        }
        S::from_parts(&Vec::from_iter(
            self.members().iter().map(|it| (it.kind(), with_numbers(it, <[_]>::to_vec))),
        ))
    }

    pub(crate) fn any<R: Rectangle>(&self) -> AnyShape<R> {
        match self {
            Self::Compound(parts) => Compound::new(Vec::from_iter(parts.iter().map(Self::any))).into(),
            _ => with_numbers(self, |numbers| AnyShape::from_numbers(self.kind(), numbers)),
        }
    }

    /// Refuses numbers that are not finite. Whether it is convex is left to [`check`](Self::check).
    pub(crate) fn from_typed<S: Shape>(shape: &S) -> Result<Self> {
        let form = S::FORM.unwrap_or(Form::Xywh);
        if S::KIND != Kind::Compound {
            return Self::from_finite(S::KIND, form, shape.numbers());
        }
        let parts = shape.parts().into_iter().map(|(kind, numbers)| Self::from_finite(kind, form, numbers));
        parts.collect::<Result<_>>().map(Self::Compound)
    }

    /// The same, for a shape of any kind.
    pub(crate) fn from_any<R: Rectangle>(shape: &AnyShape<R>) -> Result<Self> {
        match shape {
            AnyShape::Compound(compound) => Self::from_typed(compound),
            _ => Self::from_finite(shape.kind(), R::FORM, shape.numbers()),
        }
    }

    fn from_finite<T: Number>(kind: Kind, form: Form, numbers: Vec<T>) -> Result<Self> {
        let finite = numbers.into_iter().map(|number| Num::finite([number]).map(|[number]| number));
        let numbers =
            finite.collect::<Result<Vec<Num>>>().map_err(|error| error.at(format_args!("the {kind}")))?;
        Self::from_numbers(kind, form, &numbers)
    }
}
