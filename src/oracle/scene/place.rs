//! Where a body is, whatever its shape.

use std::borrow::Cow;
use std::sync::Arc;

use crate::contract::{Terms, ZeroSize};
use crate::exact::{AXES, Exact, Num};
use crate::oracle::convex::{self, Clearance, Convex};
use crate::oracle::overlap::{Relation, nested, relation, touch_under};
use crate::oracle::sweep::Path;
use crate::shape::{Aabb, Form, Rect, Shape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    /// The rectangle, or a box that surely holds the other shape.
    pub aabb: Aabb,
    other: Option<Arc<Shape>>,
}

impl Place {
    #[inline]
    pub fn new(shape: &Shape) -> Self {
        if let Shape::Rect(rect) = shape {
            return Self { aabb: Aabb::new(rect), other: None };
        }
        let bounds = shape.bounds();
        let around = bounds.grown(8.0 * f64::EPSILON * bounds.magnitude());
        let fields = [around.low[0], around.low[1], around.high[0], around.high[1]];
        let fields = fields.map(|edge| Num::Float(edge.clamp(f64::MIN, f64::MAX)));
        Self { aabb: Aabb::new(&Rect { fields, form: Form::Corners }), other: Some(Arc::new(shape.clone())) }
    }

    #[inline]
    pub fn is_rect(&self) -> bool {
        self.other.is_none()
    }

    pub fn shape(&self) -> Cow<'_, Shape> {
        self.other.as_deref().map_or(Cow::Owned(Shape::Rect(self.aabb.rect)), Cow::Borrowed)
    }

    /// Whether it is a rectangle of no size, and the contract says that those meet nothing.
    #[inline]
    pub fn is_nothing(&self, terms: &Terms) -> bool {
        self.aabb.rect.has_zero_size()
            && self.is_rect()
            && terms.zero_size == ZeroSize::Never
            && terms.declares("zero_size")
    }

    pub fn collides(&self, other: &Self, terms: &Terms) -> bool {
        if self.is_nothing(terms) || other.is_nothing(terms) {
            return false;
        }
        if self.is_rect() && other.is_rect() {
            // Unless the contract says otherwise, a flat body in a world is a point or a line.
            return match relation(&self.aabb, &other.aabb) {
                Relation::Touching => touch_under(terms, &self.aabb, &other.aabb).allows(true),
                relation => relation == Relation::Overlapping,
            };
        }
        self.any_pair(other, |clearance| {
            let order = clearance.compare(0.0);
            order.is_lt() || (order.is_eq() && terms.touching.allows(true))
        })
    }

    /// Whether both are rectangles, and one lies wholly in the other.
    pub fn is_nested(&self, other: &Self) -> bool {
        self.is_rect() && other.is_rect() && nested(&self.aabb, &other.aabb)
    }

    /// Whether both are rectangles that touch and no more.
    pub fn touches(&self, other: &Self) -> bool {
        self.is_rect() && other.is_rect() && relation(&self.aabb, &other.aabb) == Relation::Touching
    }

    pub fn has_parts(&self) -> bool {
        self.other.as_deref().is_some_and(Shape::has_parts)
    }

    /// Whether a test holds for a part of this body and a part of the other.
    pub fn any_pair(&self, other: &Self, test: impl Fn(Clearance<'_>) -> bool) -> bool {
        let (a, b) = (self.shape(), other.shape());
        if self.has_parts() || other.has_parts() {
            return Clearance::of_each(&Convex::parts(&a), &Convex::parts(&b)).any(test);
        }
        test(Clearance::of(&Convex::new(&a), &Convex::new(&b)))
    }
}

/// The move of a relative to b, unless one of them turns or changes its size.
pub(crate) fn relative_move(before: [&Place; 2], after: [&Place; 2]) -> Option<convex::Path> {
    let shift = |body: usize| {
        let (from, to) = (before[body].shape(), after[body].shape());
        (same_size(&from, &to) && angle(&from) == angle(&to)).then(|| offset(anchor(&from), anchor(&to)))
    };
    let (a, b) = (shift(0)?, shift(1)?);
    Some(convex::Path::during(AXES.map(|axis| &a[axis] - &b[axis])))
}

/// Whether two bodies overlap somewhere on their straight ways between two places.
pub(super) fn overlap_on_the_way(before: [&Place; 2], after: [&Place; 2]) -> bool {
    if before.iter().chain(&after).all(|place| place.is_rect()) {
        return Path::between(before.map(|it| &it.aabb), after.map(|it| &it.aabb)).penetrates();
    }
    relative_move(before, after)
        .is_some_and(|path| before[0].any_pair(before[1], |it| it.on(&path).compare(0.0).is_lt()))
}

/// The first two numbers of a shape, which every move shifts.
pub(crate) fn anchor(shape: &Shape) -> [Num; 2] {
    let mut numbers = shape.numbers().copied();
    AXES.map(|_| numbers.next().unwrap_or(Num::Int(0)))
}

fn angle(shape: &Shape) -> Option<Num> {
    if let Shape::Obb { angle, .. } = shape { Some(*angle) } else { None }
}

fn offset(from: [Num; 2], to: [Num; 2]) -> [Exact; 2] {
    AXES.map(|axis| Exact::from(to[axis]) - Exact::from(from[axis]))
}

/// Whether one is the other shifted or, for an obb, shifted and turned.
pub(crate) fn same_size(a: &Shape, b: &Shape) -> bool {
    let shifted = |a: &[[Num; 2]], b: &[[Num; 2]]| {
        a.len() == b.len() && a.iter().zip(b).all(|(from, to)| offset(*from, *to) == offset(a[0], b[0]))
    };
    a.radius() == b.radius()
        && match (a, b) {
            (Shape::Rect(a), Shape::Rect(b)) if a.form == Form::Corners => {
                a.size(0) == b.size(0) && a.size(1) == b.size(1)
            }
            (Shape::Rect(a), Shape::Rect(b)) => a.fields[2..] == b.fields[2..],
            (Shape::Circle { .. }, Shape::Circle { .. }) => true,
            (Shape::Obb { half: a, .. }, Shape::Obb { half: b, .. }) => a == b,
            (Shape::Segment(a), Shape::Segment(b))
            | (Shape::Capsule { ends: a, .. }, Shape::Capsule { ends: b, .. }) => shifted(a, b),
            (Shape::Polygon(a), Shape::Polygon(b)) | (Shape::Chain(a), Shape::Chain(b)) => shifted(a, b),
            (Shape::Compound(from), Shape::Compound(to)) => {
                let anchors = |parts: &[Shape]| Vec::from_iter(parts.iter().map(anchor));
                shifted(&anchors(from), &anchors(to))
                    && from.iter().zip(to).all(|(from, to)| same_size(from, to) && angle(from) == angle(to))
            }
            _ => false,
        }
}
