//! Shapes of several parts, in the number type of the code that is checked.

use super::typed::{AnyShape, Shape, exactly};
use super::{Form, Kind, Rectangle};
use crate::exact::Number;

/// A body of 1 to 64 convex parts, which may overlap or lie apart. `R` gives the number type and a rectangle's form.
#[derive(Clone, Debug, PartialEq)]
pub struct Compound<R: Rectangle> {
    /// Rectangles and circles, unless the contract's `parts` names other kinds.
    pub parts: Vec<AnyShape<R>>,
}

impl<R: Rectangle> Compound<R> {
    /// The body with these parts.
    pub fn new(parts: impl Into<Vec<AnyShape<R>>>) -> Self {
        Self { parts: parts.into() }
    }
}

impl<R: Rectangle> Shape for Compound<R> {
    type Number = R::Number;
    const KIND: Kind = Kind::Compound;
    const FORM: Option<Form> = Some(R::FORM);

    /// Numbers alone name no kinds, so every four are a rectangle.
    fn from_numbers(numbers: &[R::Number]) -> Self {
        Self { parts: numbers.chunks(4).map(|part| AnyShape::from_numbers(Kind::Rect, part)).collect() }
    }

    fn numbers(&self) -> Vec<R::Number> {
        self.parts.iter().flat_map(AnyShape::numbers).collect()
    }

    fn from_parts(parts: &[(Kind, Vec<R::Number>)]) -> Self {
        Self { parts: parts.iter().map(|(kind, numbers)| AnyShape::from_numbers(*kind, numbers)).collect() }
    }

    fn parts(&self) -> Vec<(Kind, Vec<R::Number>)> {
        self.parts.iter().map(|part| (part.kind(), part.numbers())).collect()
    }
}

/// An open line through 2 or more vertices, such as a terrain. It has no inside, and both its sides are solid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain<T> {
    /// Each as `[x, y]`.
    pub vertices: Vec<[T; 2]>,
}

impl<T> Chain<T> {
    /// The chain with these vertices.
    pub fn new(vertices: impl Into<Vec<[T; 2]>>) -> Self {
        Self { vertices: vertices.into() }
    }
}

impl<T: Number> Shape for Chain<T> {
    type Number = T;
    const KIND: Kind = Kind::Chain;

    fn from_numbers(numbers: &[T]) -> Self {
        Self { vertices: numbers.chunks(2).map(exactly).collect() }
    }

    fn numbers(&self) -> Vec<T> {
        self.vertices.concat()
    }
}
