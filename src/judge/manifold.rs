//! Judges the contact points of a manifold. Its normal and depth are a push, which `push` judges.

use serde_json::Value;

use super::Question;
use super::question::is_near;
use crate::contract::{FlatFaces, Normal};
use crate::error::Result;
use crate::exact::Num;
use crate::model::Answer;
use crate::oracle::convex::contact::shared_face;
use crate::shape::plane::{Point, dot, length, scaled, shadow, sub, unit};
use crate::text::json::{Object, Read, ToJson};

/// How two shapes that overlap are in contact.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// The direction of the shortest way out: always out of b, or always out of a.
    pub normal: [f64; 2],
    /// The length of that way.
    pub depth: f64,
    /// Where they touch: on a's surface, on b's, or between them.
    pub points: Vec<[f64; 2]>,
}

impl Manifold {
    /// The manifold with these fields.
    pub fn new<T: Into<f64>>(normal: [T; 2], depth: T, points: impl IntoIterator<Item = [T; 2]>) -> Self {
        let points = points.into_iter().map(|point| point.map(Into::into)).collect();
        Self { normal: normal.map(Into::into), depth: depth.into(), points }
    }

    /// The move of a that it stands for.
    pub(crate) fn push(&self, normal: Normal) -> Point {
        scaled(self.normal, if normal == Normal::OutOfB { self.depth } else { -self.depth })
    }
}

impl ToJson for Manifold {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("normal", self.normal)
            .field("depth", self.depth)
            .field("points", &self.points)
            .end();
    }
}

impl Answer for Option<Manifold> {
    fn read(value: &Value) -> Result<Self> {
        if value.is_null() {
            return Ok(None);
        }
        let point = |point: &Value| Ok(Num::read_answer(point)?.map(Num::approx));
        Ok(Some(Manifold {
            normal: value.field("normal", point)?,
            depth: value.field("depth", |it| it.as_f64().ok_or_else(|| it.expected("a finite number")))?,
            points: value.field("points", |all| all.each(point))?,
        }))
    }

    fn misshapen(&self) -> Option<String> {
        let it = self.as_ref()?;
        let is_finite =
            it.push(Normal::OutOfB).iter().chain(it.points.as_flattened()).all(|it| it.is_finite());
        (!is_finite).then(|| format!("expected finite numbers, found {}", it.to_json()))
    }
}

/// What is wrong with the points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wrong {
    None,
    Outside,
    EndMissed,
    /// There are two for flat faces, from code that gives one.
    Several,
}

impl Question<'_> {
    /// The push must have passed.
    pub fn judge_contact_points(&self, push: Point, points: &[Point]) -> Option<Wrong> {
        let leeway = self.leeway();
        // A normal whose depth ties with the least can carry a point this far round a curve.
        let round_curve = (2.0 * (leeway - self.setup.terms.margin) * self.radii().sum::<f64>()).sqrt();
        let (slack, reach) = (2.0 * leeway, length(push) + 2.0 * leeway + round_curve);
        let is_in_reach = |&point: &Point| [self.own, self.parts].iter().all(|it| is_near(it, point, reach));
        if points.is_empty() {
            // Shapes that only touch may lose their one point to rounding.
            return (length(push) > slack).then_some(Wrong::None);
        }
        if !points.iter().all(is_in_reach) {
            return Some(Wrong::Outside);
        }
        let [start, end] = self.flat_faces(push)?;
        let offsets = Vec::from_iter(points.iter().map(|&point| sub(point, start)));
        let along = unit(sub(end, start));
        let [low, high] = shadow(&offsets, along);
        let (is_one, has_ends) =
            (high - low <= slack, low <= slack && high >= dot(sub(end, start), along) - slack);
        match self.setup.terms.flat_faces {
            FlatFaces::OnePoint => (!is_one).then_some(Wrong::Several),
            FlatFaces::Either if is_one => None,
            _ => (!has_ends).then_some(Wrong::EndMissed),
        }
    }

    /// The ends of what two faces share across this push, if they plainly lie flat on each other and overlap.
    pub fn flat_faces(&self, push: Point) -> Option<[Point; 2]> {
        let (a, b) = (&self.own[0].outline, &self.parts[0].outline);
        let ends = shared_face(a, b, unit(push), (self.slack - self.setup.terms.margin) / 4.0)?;
        let slack = self.leeway();
        (length(push) > 4.0 * slack && length(sub(ends[1], ends[0])) > 16.0 * slack).then_some(ends)
    }
}
