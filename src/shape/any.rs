//! A shape whose kind and number type are known only at run time.

use std::fmt;

use serde_json::Value;

use super::outline::{Outline, Points};
use super::plane::{Point, across, length, magnitude, shadow, sub, unit};
use super::{Aabb, Bounds, Form, Format, Kind, Rect, Side, parts, polygon};
use crate::error::{Error, Result};
use crate::exact::{AXES, Exact, Num, Vector};
use crate::text::json::{Entries, Read, ToJson};
use crate::text::named::Named;

/// Finite numbers of one type, as they go on the wire.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect(Rect),
    Circle {
        centre: Vector,
        radius: Num,
    },
    Segment([Vector; 2]),
    Capsule {
        ends: [Vector; 2],
        radius: Num,
    },
    Obb {
        centre: Vector,
        half: Vector,
        angle: Num,
    },
    Polygon(Vec<Vector>),
    Point(Vector),
    /// Each part is of a convex kind.
    Compound(Vec<Shape>),
    Chain(Vec<Vector>),
}

impl Shape {
    pub fn of_bounds(&Bounds { low, high }: &Bounds) -> Self {
        Self::Rect(Rect { fields: [low[0], low[1], high[0], high[1]].map(Num::Float), form: Form::Corners })
    }

    /// The shape with these numbers, in the order of the wire. It is not checked.
    pub fn from_numbers(kind: Kind, form: Form, numbers: &[Num]) -> Result<Self> {
        Ok(match (kind, numbers) {
            (Kind::Rect, &[a, b, c, d]) => Self::Rect(Rect { fields: [a, b, c, d], form }),
            (Kind::Circle, &[x, y, radius]) => Self::Circle { centre: [x, y], radius },
            (Kind::Segment, &[x0, y0, x1, y1]) => Self::Segment([[x0, y0], [x1, y1]]),
            (Kind::Capsule, &[x0, y0, x1, y1, radius]) => {
                Self::Capsule { ends: [[x0, y0], [x1, y1]], radius }
            }
            (Kind::Obb, &[x, y, w, h, angle]) => Self::Obb { centre: [x, y], half: [w, h], angle },
            (Kind::Point, &[x, y]) => Self::Point([x, y]),
            (Kind::Polygon, _) if numbers.len().is_multiple_of(2) => {
                Self::Polygon(numbers.as_chunks().0.to_vec())
            }
            (Kind::Chain, _) if numbers.len().is_multiple_of(2) => {
                Self::Chain(numbers.as_chunks().0.to_vec())
            }
            _ => {
                return Err(Error::input(format!(
                    "expected {}, found {} numbers",
                    spelling(kind),
                    numbers.len()
                )));
            }
        })
    }

    /// Reads a shape whose polygons are convex. They may wind either way.
    pub fn read(kind: Kind, format: Format, value: &Value) -> Result<Self> {
        let shape = Self::read_unchecked(kind, format, value)?;
        shape.check().map(|()| shape)
    }

    /// Reads the numbers alone, for a caller that takes concave polygons too.
    pub fn read_unchecked(kind: Kind, format: Format, value: &Value) -> Result<Self> {
        let list = value.list().map_err(|_| value.expected(spelling(kind)))?;
        if kind == Kind::Compound {
            return Self::read_compound(format, list);
        }
        let numbers: Vec<Num> = if matches!(kind, Kind::Polygon | Kind::Chain) {
            let vertices = list.iter().map(|vertex| format.number.read_vector(vertex));
            vertices.collect::<Result<Vec<_>>>().map_err(|error| error.at("a vertex"))?.into_flattened()
        } else {
            list.iter().map(|item| format.number.read(item)).collect::<Result<_>>()?
        };
        Self::from_numbers(kind, format.form, &numbers)
    }

    /// An error that names what keeps this from being a shape, or a polygon from being convex. A size of zero does not.
    pub fn check(&self) -> Result<()> {
        let not_negative = |what: &str, value: &Num| match value.approx() < 0.0 {
            true => Err(Error::input(format!("the {} has a negative {what}, {value}", self.kind()))),
            false => Ok(()),
        };
        match self {
            Self::Rect(_) | Self::Segment(_) | Self::Point(_) => Ok(()),
            Self::Compound(parts) => parts::check_compound(parts),
            Self::Chain(vertices) => parts::check_chain(vertices),
            Self::Circle { radius, .. } | Self::Capsule { radius, .. } => not_negative("radius", radius),
            Self::Obb { half, .. } => half.iter().try_for_each(|size| not_negative("half size", size)),
            Self::Polygon(vertices) => polygon::check_convex(vertices),
        }
    }

    /// The same, except that a polygon may be concave as long as its edges do not cross.
    pub fn check_simple(&self) -> Result<()> {
        if let Self::Polygon(vertices) = self {
            polygon::check_simple(vertices, parts::MOST_VERTICES)
        } else {
            self.check()
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Rect(_) => Kind::Rect,
            Self::Circle { .. } => Kind::Circle,
            Self::Segment(_) => Kind::Segment,
            Self::Capsule { .. } => Kind::Capsule,
            Self::Obb { .. } => Kind::Obb,
            Self::Polygon(_) => Kind::Polygon,
            Self::Point(_) => Kind::Point,
            Self::Compound(_) => Kind::Compound,
            Self::Chain(_) => Kind::Chain,
        }
    }

    /// Its numbers, in the order of the wire.
    pub fn numbers(&self) -> impl Iterator<Item = &Num> + Clone {
        self.members().iter().flat_map(Self::own_numbers)
    }

    fn own_numbers(&self) -> impl Iterator<Item = &Num> + Clone {
        let (first, second, last): (&[Num], &[Num], _) = match self {
            Self::Rect(rect) => (&rect.fields, &[], None),
            Self::Circle { centre, radius } => (centre, &[], Some(radius)),
            Self::Segment(ends) => (ends.as_flattened(), &[], None),
            Self::Capsule { ends, radius } => (ends.as_flattened(), &[], Some(radius)),
            Self::Obb { centre, half, angle } => (centre, half, Some(angle)),
            Self::Polygon(vertices) | Self::Chain(vertices) => (vertices.as_flattened(), &[], None),
            Self::Point(at) => (at, &[], None),
            Self::Compound(_) => (&[], &[], None),
        };
        first.iter().chain(second).chain(last)
    }

    /// The same, to be changed. The shape must be checked again afterwards.
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut Num> {
        self.members_mut().iter_mut().flat_map(Self::own_numbers_mut)
    }

    fn own_numbers_mut(&mut self) -> impl Iterator<Item = &mut Num> {
        let (first, second, last): (&mut [Num], &mut [Num], _) = match self {
            Self::Rect(rect) => (&mut rect.fields, &mut [], None),
            Self::Circle { centre, radius } => (centre, &mut [], Some(radius)),
            Self::Segment(ends) => (ends.as_flattened_mut(), &mut [], None),
            Self::Capsule { ends, radius } => (ends.as_flattened_mut(), &mut [], Some(radius)),
            Self::Obb { centre, half, angle } => (centre, half, Some(angle)),
            Self::Polygon(vertices) | Self::Chain(vertices) => (vertices.as_flattened_mut(), &mut [], None),
            Self::Point(at) => (at, &mut [], None),
            Self::Compound(_) => (&mut [], &mut [], None),
        };
        first.iter_mut().chain(second).chain(last)
    }

    #[inline]
    pub fn radius(&self) -> Num {
        match self {
            Self::Circle { radius, .. } | Self::Capsule { radius, .. } => *radius,
            _ => Num::Int(0),
        }
    }

    /// The corners of the point, segment or polygon that the radius grows into this shape, in order around it.
    /// A compound has those of each part in turn.
    pub fn core(&self) -> Vec<[Exact; 2]> {
        let exact = |points: &[Vector]| points.iter().map(|point| point.map(Exact::from)).collect();
        match self {
            Self::Rect(rect) => {
                let [x, y] =
                    AXES.map(|axis| [Side::Low, Side::High].map(|side| rect.written_edge(axis, side)));
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| [x[i].clone(), y[j].clone()]).into()
            }
            Self::Circle { centre, .. } | Self::Point(centre) => exact(&[*centre]),
            Self::Segment(ends) | Self::Capsule { ends, .. } => exact(ends),
            Self::Obb { centre, half, angle } => {
                let [u, v] = half_axes(half, *angle);
                let corner = |[s, t]: [f64; 2]| {
                    AXES.map(|axis| {
                        Exact::from(centre[axis]) + Exact::from(s * u[axis]) + Exact::from(t * v[axis])
                    })
                };
                CORNERS.map(corner).into()
            }
            Self::Polygon(vertices) | Self::Chain(vertices) => exact(vertices),
            Self::Compound(parts) => parts.iter().flat_map(Self::core).collect(),
        }
    }

    /// The core and the radius, rounded to floats. A chain's runs to its end and back, and a compound's is its box.
    #[inline]
    pub fn outline(&self) -> Outline {
        let float = |point: &Vector| [point[0].approx(), point[1].approx()];
        let points = match self {
            Self::Rect(rect) => {
                let Bounds { low, high } = rect.written_bounds();
                Points::from_iter([low, [high[0], low[1]], high, [low[0], high[1]]])
            }
            Self::Circle { centre, .. } | Self::Point(centre) => Points::one(float(centre)),
            Self::Segment(ends) | Self::Capsule { ends, .. } => ends.iter().map(float).collect(),
            Self::Obb { centre, half, angle } => {
                let (centre, [u, v]) = (float(centre), half_axes(half, *angle));
                let corner = |[s, t]: [f64; 2]| AXES.map(|axis| centre[axis] + (s * u[axis] + t * v[axis]));
                CORNERS.into_iter().map(corner).collect()
            }
            Self::Polygon(vertices) => vertices.iter().map(float).collect(),
            Self::Chain(vertices) => {
                vertices.iter().chain(vertices.iter().skip(1).rev().skip(1)).map(float).collect()
            }
            Self::Compound(parts) => parts::box_around(parts),
        };
        Outline { points, radius: self.radius().approx() }
    }

    /// What `min_size` and `max_size` bound: how narrow it is, and how wide. A segment has its length for both.
    pub fn sizes(&self) -> [f64; 2] {
        let outline = self.outline();
        let edges = outline.edges().map(|[start, end]| sub(end, start));
        let breadth = |edge: Point| {
            let [low, high] = shadow(&outline.points, unit(across(edge)));
            high - low
        };
        let narrowest = match self {
            Self::Circle { .. } | Self::Capsule { .. } => 2.0 * outline.radius,
            Self::Segment(_) | Self::Chain(_) => edges.map(length).fold(f64::INFINITY, f64::min),
            _ => edges.map(breadth).fold(f64::INFINITY, f64::min),
        };
        [narrowest, magnitude(outline.bounds().size())]
    }

    /// The shape as a rectangle, if it is one with its sides along the axes, or a point.
    pub fn as_box(&self) -> Option<Aabb> {
        let (fields, form) = match *self {
            Self::Rect(Rect { fields, form }) => (fields, form),
            Self::Point([x, y]) => ([x, y, x, y], Form::Corners),
            Self::Circle { centre: [x, y], radius } if radius.approx() == 0.0 => {
                ([x, y, x, y], Form::Corners)
            }
            Self::Obb { centre: [x, y], half: [w, h], angle } if angle.approx() == 0.0 => {
                ([x, y, w, h], Form::Center)
            }
            Self::Polygon(ref vertices) => match vertices[..] {
                [[x0, y0], second, [x1, y1], fourth]
                    if [[second, fourth], [fourth, second]].contains(&[[x1, y0], [x0, y1]]) =>
                {
                    ([x0, y0, x1, y1], Form::Corners)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Aabb::new(&Rect { fields, form }))
    }

    /// The box around it, to within a few roundings.
    pub fn bounds(&self) -> Bounds {
        if let Self::Rect(rect) = self { Aabb::new(rect).bounds } else { self.outline().bounds() }
    }
}

fn spelling(kind: Kind) -> &'static str {
    match kind {
        Kind::Rect => "a rectangle of 4 numbers",
        Kind::Circle => "a circle, [cx, cy, r]",
        Kind::Segment => "a segment, [x0, y0, x1, y1]",
        Kind::Capsule => "a capsule, [x0, y0, x1, y1, r]",
        Kind::Obb => "an obb, [cx, cy, half w, half h, angle]",
        Kind::Polygon => "a polygon, [[x, y], ...]",
        Kind::Tiles => "a convex shape",
        Kind::Point => "a point, [x, y]",
        Kind::Compound => r#"a compound, [{"circle": [cx, cy, r]}, ...]"#,
        Kind::Chain => "a chain, [[x, y], ...]",
    }
}

const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// From an obb's centre to the middles of two sides. This is the only rounding in any shape's core.
fn half_axes(half: &Vector, angle: Num) -> [[f64; 2]; 2] {
    let ((sin, cos), [w, h]) = (angle.approx().sin_cos(), half.map(Num::approx));
    [[w * cos, w * sin], [-h * sin, h * cos]]
}

impl ToJson for Shape {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Polygon(vertices) | Self::Chain(vertices) => vertices.write(out),
            Self::Compound(parts) => {
                Vec::from_iter(parts.iter().map(|part| Entries(vec![(part.kind().name(), part)]))).write(out);
            }
            _ => self.numbers().collect::<Vec<_>>().write(out),
        }
    }
}

/// The numbers as on the wire, without the kind.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Polygon(vertices) | Self::Chain(vertices) => {
                vertices.iter().map(|[x, y]| format!("[{x}, {y}]")).collect()
            }
            Self::Compound(parts) => parts.iter().map(|part| format!("{} {part}", part.kind())).collect(),
            _ => self.numbers().map(Num::to_string).collect(),
        };
        write!(f, "[{}]", items.join(", "))
    }
}
