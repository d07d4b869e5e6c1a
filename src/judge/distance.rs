//! Judges a distance and its nearest points. The distance is compared with the answer, and never computed.

use serde_json::Value;

use super::Question;
use super::question::is_near;
use crate::contract::Overlapping;
use crate::error::Result;
use crate::exact::Num;
use crate::model::Answer;
use crate::shape::plane::{Point, sub};
use crate::text::json::{Object, Read, ToJson};

/// How far apart two shapes are, and where. A bare `f32` or `f64` converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// For shapes that overlap, 0 or minus their depth.
    pub distance: f64,
    /// A point of a that is nearest to b. It is checked if it is given.
    pub on_a: Option<[f64; 2]>,
    /// A point of b that is nearest to a. It is checked if it is given.
    pub on_b: Option<[f64; 2]>,
}

impl Distance {
    /// A distance with no points.
    pub fn new(distance: impl Into<f64>) -> Self {
        Self { distance: distance.into(), on_a: None, on_b: None }
    }

    /// The same with the nearest point of a.
    #[must_use]
    pub fn on_a(self, point: [impl Into<f64>; 2]) -> Self {
        Self { on_a: Some(point.map(Into::into)), ..self }
    }

    /// The same with the nearest point of b.
    #[must_use]
    pub fn on_b(self, point: [impl Into<f64>; 2]) -> Self {
        Self { on_b: Some(point.map(Into::into)), ..self }
    }

    pub(crate) fn points(&self) -> Vec<Point> {
        self.on_a.into_iter().chain(self.on_b).collect()
    }
}

impl From<f32> for Distance {
    fn from(distance: f32) -> Self {
        Self::new(distance)
    }
}

impl From<f64> for Distance {
    fn from(distance: f64) -> Self {
        Self::new(distance)
    }
}

impl ToJson for Distance {
    fn write(&self, out: &mut Vec<u8>) {
        if self.on_a.is_none() && self.on_b.is_none() {
            return self.distance.write(out);
        }
        Object::begin(out)
            .field("distance", self.distance)
            .optional("on_a", self.on_a)
            .optional("on_b", self.on_b)
            .end();
    }
}

impl Answer for Option<Distance> {
    fn read(value: &Value) -> Result<Self> {
        if value.is_null() {
            return Ok(None);
        }
        let distance = value.optional("distance").unwrap_or(value).as_f64();
        let distance = distance.ok_or_else(|| {
            value.expected("null, a finite number, or an object with a finite \"distance\"")
        })?;
        let point = |key| value.maybe(key, |point| Ok(Num::read_answer(point)?.map(Num::approx)));
        Ok(Some(Distance { distance, on_a: point("on_a")?, on_b: point("on_b")? }))
    }

    fn misshapen(&self) -> Option<String> {
        let it = self.as_ref()?;
        let is_finite =
            it.distance.is_finite() && it.points().as_flattened().iter().all(|part| part.is_finite());
        (!is_finite).then(|| format!("expected finite numbers, found {}", it.to_json()))
    }
}

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wrong {
    TooLong,
    /// A distance that is too short, or none, for shapes that are apart.
    TooShort,
    /// The shapes overlap, and the answer is not what `overlapping` says.
    Overlap,
    /// A point is not on its shape.
    OffShape,
    NotNearest,
}

impl Question<'_> {
    pub fn judge_distance(&self, answer: Option<&Distance>) -> Option<Wrong> {
        self.judge_distance_within(answer, self.slack)?;
        // An iteration stops when it gains less than some share of the distance.
        let share = answer.map_or(0.0, |it| it.distance.abs() * self.setup.tolerance_of_time());
        self.judge_distance_within(answer, self.leeway() + share)
    }

    fn judge_distance_within(&self, answer: Option<&Distance>, slack: f64) -> Option<Wrong> {
        let compare = |bound: f64| self.pairs().map(move |it| it.compare(bound.clamp(f64::MIN, f64::MAX)));
        let at_most = |bound: f64| compare(bound + slack).any(|it| it.is_le());
        let at_least = |bound: f64| compare(bound - slack).all(|it| it.is_ge());
        let Some(answer @ &Distance { distance, .. }) = answer else {
            let is_convention = self.setup.terms.overlapping == Overlapping::Null;
            return if at_most(0.0) {
                (!is_convention).then_some(Wrong::Overlap)
            } else {
                Some(Wrong::TooShort)
            };
        };
        if !at_least(distance.max(0.0)) && distance > slack {
            return Some(Wrong::TooLong);
        }
        if !at_most(distance.max(0.0)) {
            return Some(Wrong::TooShort);
        }
        if !at_most(0.0) {
            return self.judge_nearest_points(answer, slack);
        }
        let is_about_zero = distance >= -slack;
        // Code that takes the radii off the distance of the cores sees no depth beyond them.
        let is_radius = || self.radii().any(|it| it > 0.0 && (distance + it).abs() <= slack && at_most(-it));
        let follows = match self.setup.terms.overlapping {
            Overlapping::Zero => is_about_zero,
            Overlapping::Null => is_about_zero && at_least(0.0),
            // Several parts have no one depth.
            Overlapping::Depth if !self.is_one_pair() => distance < 0.0 || at_least(0.0),
            Overlapping::Depth => (at_least(distance) && at_most(distance)) || is_radius(),
        };
        (!follows).then_some(Wrong::Overlap)
    }

    /// Any pair of nearest points passes, and so does either point of one.
    fn judge_nearest_points(&self, answer: &Distance, slack: f64) -> Option<Wrong> {
        let ends = [(answer.on_a, self.own, self.parts), (answer.on_b, self.parts, self.own)];
        let given = || ends.iter().filter_map(|&(point, own, other)| Some((point?, own, other)));
        if !given().all(|(point, own, _)| is_near(own, point, slack)) {
            return Some(Wrong::OffShape);
        }
        let is_between = answer.on_a.zip(answer.on_b).is_none_or(|(on_a, on_b)| {
            let [x, y] = sub(on_a, on_b);
            (x.hypot(y) - answer.distance).abs() <= 3.0 * slack
        });
        let are_nearest =
            given().all(|(point, _, other)| is_near(other, point, answer.distance + 2.0 * slack));
        (!(is_between && are_nearest)).then_some(Wrong::NotNearest)
    }
}
