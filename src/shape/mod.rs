//! Rectangles and their forms, and the other kinds of shape.

mod aabb;
mod any;
mod draft;
pub(crate) mod filter;
mod form;
mod kind;
mod outline;
mod parts;
pub(crate) mod plane;
pub(crate) mod polygon;
mod rect;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
pub(crate) mod typed;
pub(crate) mod typed_parts;

pub(crate) use aabb::{Aabb, Bounds, Side};
pub(crate) use any::Shape;
pub(crate) use draft::Draft;
pub use form::{Center, Corners, Form, Rectangle, Xywh};
pub use kind::Kind;
pub(crate) use outline::Outline;
pub(crate) use rect::{Format, Rect};
pub use tiles::{Tile, TileMap};
