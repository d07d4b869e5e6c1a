//! Shapes of several convex parts: compounds, chains and concave polygons.

use serde_json::Value;

use super::outline::Points;
use super::{Format, Kind, Shape, polygon};
use crate::error::{Error, Result};
use crate::exact::Vector;
use crate::text::json::Read;
use crate::text::named::Named;

const MOST_PARTS: usize = 64;
/// In a chain, in a polygon that may be concave, or in all the parts of a compound.
pub(super) const MOST_VERTICES: usize = 1024;

impl Kind {
    /// The one of these kinds that an object has a key for.
    pub(crate) fn key_in(value: &Value, kinds: &[Self]) -> Result<Self> {
        kinds.iter().copied().find(|kind| value.optional(kind.name()).is_some()).ok_or_else(|| {
            let mut keys: Vec<String> = kinds.iter().map(|kind| format!("\"{kind}\"")).collect();
            let last = keys.pop().unwrap_or_default();
            value.expected(&format!("an object with {} or {last}", keys.join(", ")))
        })
    }
}

impl Shape {
    pub(super) fn read_compound(format: Format, parts: &[Value]) -> Result<Self> {
        let read = |part: &Value| {
            let kind = Kind::key_in(part, &Kind::CONVEX)?;
            part.field(kind.name(), |shape| Self::read_unchecked(kind, format, shape))
        };
        let parts = parts.iter().zip(1..).map(|(part, number)| read(part).map_err(|it| in_part(it, number)));
        parts.collect::<Result<_>>().map(Self::Compound)
    }

    /// The shapes that it is written as: a compound's parts, or itself.
    #[inline]
    pub fn members(&self) -> &[Self] {
        if let Self::Compound(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub fn members_mut(&mut self) -> &mut [Self] {
        if let Self::Compound(parts) = self { parts } else { std::slice::from_mut(self) }
    }

    /// Whether it is a compound or a chain.
    pub fn has_parts(&self) -> bool {
        matches!(self, Self::Compound(_) | Self::Chain(_))
    }

    /// Whether it is a valid polygon that the oracle cannot take whole.
    pub fn needs_cutting(&self) -> bool {
        matches!(self, Self::Polygon(all) if polygon::dent(all).is_some() || all.len() > polygon::MOST_VERTICES)
            && self.check_simple().is_ok()
    }

    /// The convex shapes that together are this one.
    pub fn convex_parts(&self) -> Vec<Self> {
        match self {
            Self::Chain(all) => all.windows(2).map(|ends| Self::Segment([ends[0], ends[1]])).collect(),
            Self::Polygon(all) if self.needs_cutting() => {
                polygon::convex_parts(all).iter().flat_map(|part| fan(part)).collect()
            }
            _ => self.members().to_vec(),
        }
    }
}

/// A convex polygon in pieces of few vertices. A piece with no area is an edge of its neighbour.
fn fan(vertices: &[Vector]) -> Vec<Shape> {
    const STRIDE: usize = 14;
    let piece =
        |from: usize| [&vertices[..1], &vertices[from..vertices.len().min(from + STRIDE + 1)]].concat();
    let pieces = (1..vertices.len() - 1).step_by(STRIDE).map(piece);
    pieces.filter(|piece| polygon::winding(piece).is_ne()).map(Shape::Polygon).collect()
}

pub(super) fn box_around(parts: &[Shape]) -> Points {
    let all = parts.iter().map(Shape::bounds).reduce(|all, one| all.union(&one));
    Shape::of_bounds(&all.unwrap_or_default()).outline().points
}

fn in_part(error: Error, number: usize) -> Error {
    error.at(format_args!("part {number} of the compound"))
}

pub(super) fn check_compound(parts: &[Shape]) -> Result<()> {
    let fail = |what: String| Err(Error::input(format!("the compound {what}")));
    if !(1..=MOST_PARTS).contains(&parts.len()) {
        return fail(format!("needs 1 to {MOST_PARTS} parts, and has {}", parts.len()));
    }
    for (part, number) in parts.iter().zip(1..) {
        if !Kind::CONVEX.contains(&part.kind()) {
            return fail(format!("has a {} as part {number}, and takes only convex shapes", part.kind()));
        }
        part.check().map_err(|error| in_part(error, number))?;
    }
    match parts.iter().map(|part| part.outline().points.len()).sum() {
        ..=MOST_VERTICES => Ok(()),
        count => fail(format!("may have {MOST_VERTICES} vertices in all, and has {count}")),
    }
}

pub(super) fn check_chain(vertices: &[Vector]) -> Result<()> {
    let fail = |what: String| Err(Error::input(format!("the chain {what}")));
    if !(2..=MOST_VERTICES).contains(&vertices.len()) {
        return fail(format!("needs 2 to {MOST_VERTICES} vertices, and has {}", vertices.len()));
    }
    match vertices.windows(2).find(|ends| ends[0] == ends[1]) {
        Some(&[[x, y], _]) => fail(format!("has the vertex [{x}, {y}] twice in a row")),
        _ => Ok(()),
    }
}
