//! Names what the judge finds wrong with a sweep or a ray.

use super::admit::asks_rounded_starts;
use super::cases::SceneCase;
use super::measured::Measured;
use super::{Judged, classes, codes};
use crate::judge::cast::Wrong;
use crate::judge::{END, Impact, START, WHOLE};
use crate::model::verdict::class_if;
use crate::model::{Code, Control};
use crate::setup::Setup;
use crate::shape::plane::{Point, scaled};

impl Measured<'_> {
    fn name_miss(&self) -> &'static Code {
        let it = self.geometry();
        if !it.stays_out(START, self.slack) {
            codes::INSIDE_MISSED
        } else if it.comes_within(START, self.slack) {
            codes::RESTING
        } else if self.enters_at_vertex() {
            codes::THROUGH_VERTEX
        } else if self.radius() > 0.0 && self.has_edges() && it.stays_out(WHOLE, self.radius()) {
            codes::RADIUS
        } else if it.stays_out(END, self.slack) {
            codes::TUNNELLING
        } else {
            codes::HIT_MISSED
        }
    }

    fn has_edges(&self) -> bool {
        self.a.outline.points.len() + self.b.outline.points.len() > 2
    }

    fn enters_at_vertex(&self) -> bool {
        self.radius() == 0.0 && self.lie_at(self.entry_time()).has_corner_on_corner()
    }

    fn name_false_hit(&self, time: Option<f64>) -> &'static Code {
        // Far enough to pass b, from wherever a starts.
        let extent = self.a.outline.bounds().union(&self.b.outline.bounds()).size();
        let far = (2.0 + 2.0 * (extent[0] + extent[1]) / self.speed()).min(1e30);
        let off_the_move = [(codes::BEHIND, [-far, 0.0]), (codes::BEYOND, [1.0, far])];
        let on_line =
            off_the_move.into_iter().find(|(_, times)| self.geometry().comes_within(*times, self.slack));
        time.and_then(|time| self.false_meeting(time))
            .or(on_line.map(|(code, _)| code))
            .unwrap_or(codes::FALSE_HIT)
    }

    fn name_normal(&self, time: f64, normal: Point) -> &'static Code {
        if self.geometry().snags(time, normal) {
            return codes::SNAG;
        }
        let ways = [(codes::NORMAL_LENGTH, normal), (codes::NORMAL_REVERSED, scaled(normal, -1.0))];
        let fitting = ways.into_iter().find(|(_, normal)| self.geometry().is_normal(time, *normal));
        fitting.map_or(codes::WRONG_NORMAL, |(code, _)| code)
    }

    fn name_time(&self, time: f64) -> &'static Code {
        let it = self.geometry();
        if !it.comes_within([0.0, time], self.slack) {
            self.false_meeting(time).unwrap_or(codes::WRONG_TIME)
        } else if !it.may_leave_at(time) {
            codes::WRONG_TIME
        } else if !it.stays_out(START, self.slack) {
            codes::INSIDE_EXIT
        } else if it.comes_within(START, self.slack) {
            codes::RESTING
        } else if self.enters_at_vertex() {
            codes::THROUGH_VERTEX
        } else {
            codes::FAR_SIDE
        }
    }
}

impl Judged for Option<Impact> {
    fn is_fair(case: &Measured<'_>) -> bool {
        !case.any_pair(|it| {
            it.enters_by_grazing_corner()
                || (!asks_rounded_starts(it.setup) && it.enters_from_rounded_start())
        })
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        case.question(self.is_some()).judge_cast(self.as_ref()).is_none()
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        let (time, normal) = self.map_or((0.0, None), |impact| (impact.t.clamp(0.0, 1.0), impact.normal));
        match case.question(self.is_some()).judge_cast(self.as_ref()) {
            Some(Wrong::Inside) => codes::INSIDE_MISMATCH,
            Some(Wrong::Hit) => case.name_false_hit(self.filter(|it| it.is_timed).map(|_| time)),
            Some(Wrong::OutOfRange) => codes::OUT_OF_RANGE,
            Some(Wrong::Time) => case.name_time(time),
            Some(Wrong::Normal) => case.name_normal(time, normal.unwrap_or_default()),
            Some(Wrong::Miss) | None => case.name_miss(),
        }
    }

    fn classes(&self, _: &Measured<'_>) -> u64 {
        class_if(self.is_some_and(|impact| impact.normal.is_some()), classes::NORMAL)
            | class_if(self.is_some_and(|impact| impact.is_timed), classes::TIME)
    }

    fn reference(case: &Measured<'_>) -> Self {
        case.impact()
    }

    fn controls<C: SceneCase>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("never hits", |_, _| None),
            Control::new("always hits at t = 0", |_, _| Some(Impact::at(0.0))),
            Control::new("always hits halfway", |_, _| Some(Impact::at(0.5))),
        ]
    }

    fn shift(&self, by: Point) -> Option<Point> {
        self.and_then(|impact| impact.shift(by))
    }
}
