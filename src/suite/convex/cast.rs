//! Judges a hit or a miss of a sweep or a ray, its time and its normal. No time of impact is computed to do so.

use super::admit::{NEARLY_PARALLEL, asks_rounded_starts};
use super::measured::Measured;
use super::{Judged, classes, codes};
use crate::contract::Touch;
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Setup};
use crate::shape::plane::{Point, dot, magnitude, scaled, sine, sub, turned, unit};
use crate::suite::sweep::Impact;
use crate::text::json::ToJson;

/// How far a normal may be from a true one. Iterative solvers are this rough.
const NORMAL_SLACK: f64 = 0.05;

const START: [f64; 2] = [0.0, 0.0];
const WHOLE: [f64; 2] = [0.0, 1.0];
const END: [f64; 2] = [1.0, 1.0];

impl Measured<'_> {
    /// The time from 0 to 1 that an answer stands for, unless it is further outside than rounding explains.
    fn time(&self, impact: &Impact) -> Option<f64> {
        let time = impact.t.clamp(0.0, 1.0);
        let beyond = (impact.t - time).abs();
        (beyond <= 1e-5 || (self.speed() > 0.0 && beyond * self.speed() <= self.slack)).then_some(time)
    }

    /// Whether they may first meet at this time, where a start inside is a hit at 0.
    pub(super) fn may_enter_at(&self, time: f64) -> bool {
        self.comes_within(self.around(time), self.slack)
            && (self.is_at_once(time) || self.stays_beyond([0.0, time], -self.slack))
    }

    pub(super) fn may_leave_at(&self, time: f64) -> bool {
        self.comes_within(self.around(time), self.slack) && self.stays_beyond([time, 1.0], -self.slack)
    }

    /// The times that one may stand for. Where a move crosses an edge at a shallow angle, a rounding across the edge
    /// is much more along it, and may carry the point of contact past the edge's end.
    fn around(&self, time: f64) -> [f64; 2] {
        let edges = self.a.outline.edges().chain(self.b.outline.edges());
        let sines = edges.map(|[start, end]| sine(sub(end, start), self.by).abs());
        let shallowest = sines.filter(|&sine| sine >= NEARLY_PARALLEL / 64.0).fold(1.0, f64::min);
        if shallowest > 0.5 || self.radius() > 0.0 {
            return [time, time];
        }
        let spread = (self.slack - self.setup.terms.margin) / shallowest / self.speed();
        [(time - spread).max(0.0), (time + spread).min(1.0)]
    }

    /// Whether a time is 0 to within the slack, for a move that may start inside.
    fn is_at_once(&self, time: f64) -> bool {
        time == 0.0 || (time * self.speed() <= self.slack && self.speed() > 0.0 && self.may_start_inside())
    }

    fn may_start_inside(&self) -> bool {
        self.comes_within(START, self.slack)
    }

    /// Whether a direction near this one parts the shapes at that time.
    pub(super) fn has_normal(&self, time: f64, normal: Point) -> bool {
        let (largest, off) = (magnitude(normal), self.normal_slack());
        let normal = unit(normal.map(|part| part / largest));
        let sides = [-off, off].map(|sine| turned(normal, [(1.0 - off * off).sqrt(), sine]));
        let path = self.path(time, time);
        largest > 0.0 && self.clearance().on(&path).has_gap_between(sides, -2.0 * self.slack)
    }

    /// Either side of a segment parts it from a point, and the one that is hit faces the move.
    fn is_far_side(&self, time: f64, normal: Point) -> bool {
        dot(unit(normal), unit(self.by)) > self.normal_slack()
            && !self.comes_within(START, self.slack / NORMAL_SLACK)
            && self.has_normal(time, scaled(normal, -1.0))
    }

    fn is_normal(&self, time: f64, normal: Point) -> bool {
        self.has_normal(time, normal) && !self.is_far_side(time, normal)
    }

    fn only_grazes(&self) -> bool {
        self.stays_beyond([0.0, 2.0], -self.slack)
    }

    fn is_unit(&self, [x, y]: Point) -> bool {
        (x.hypot(y) - 1.0).abs() <= self.normal_slack()
    }

    /// On a curve, a normal is off by as much as the point of contact is, over the radius.
    fn normal_slack(&self) -> f64 {
        NORMAL_SLACK + if self.radius() > 0.0 { (self.slack / self.radius()).min(0.5) } else { 0.0 }
    }

    fn passes_as_entry(&self, answer: Option<&Impact>) -> bool {
        let Some(impact) = answer else { return self.stays_beyond(WHOLE, -self.slack) };
        self.time(impact).is_some_and(|time| {
            // A move that only grazes a corner meets its two faces at once, and may be given either, turned to face it.
            let fits = |normal| self.is_normal(time, normal) || self.only_grazes();
            let is_right = |normal| self.is_at_once(time) || (self.is_unit(normal) && fits(normal));
            self.may_enter_at(time) && impact.normal.is_none_or(is_right)
        })
    }

    fn passes_as_exit(&self, answer: Option<&Impact>) -> bool {
        match answer {
            None => self.comes_within(END, self.slack),
            Some(impact) => self.time(impact).is_some_and(|time| self.may_leave_at(time)),
        }
    }

    fn name_miss(&self) -> &'static Code {
        if !self.stays_beyond(START, -self.slack) {
            codes::INSIDE_MISSED
        } else if self.may_start_inside() {
            codes::RESTING
        } else if self.enters_at_vertex() {
            codes::THROUGH_VERTEX
        } else if self.radius() > 0.0 && self.has_edges() && self.stays_beyond(WHOLE, -self.radius()) {
            codes::RADIUS
        } else if self.stays_beyond(END, -self.slack) {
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

    fn name_hit(&self, impact: &Impact) -> &'static Code {
        let clamped = impact.t.clamp(0.0, 1.0);
        if !self.comes_within(WHOLE, self.slack) || self.breaks_touching(true) {
            // Far enough to pass b, from wherever a starts.
            let extent = self.a.outline.bounds().union(&self.b.outline.bounds()).size();
            let far = (2.0 + 2.0 * (extent[0] + extent[1]) / self.speed()).min(1e30);
            let off_the_move = [(codes::BEHIND, [-far, 0.0]), (codes::BEYOND, [1.0, far])];
            let on_line = off_the_move.into_iter().find(|(_, times)| self.comes_within(*times, self.slack));
            return self.false_meeting(clamped).or(on_line.map(|(code, _)| code)).unwrap_or(codes::FALSE_HIT);
        }
        let Some(time) = self.time(impact) else { return codes::OUT_OF_RANGE };
        if self.may_enter_at(time) {
            let normal = impact.normal.unwrap_or_default();
            let ways = [(codes::NORMAL_LENGTH, normal), (codes::NORMAL_REVERSED, scaled(normal, -1.0))];
            let fitting = ways.into_iter().find(|(_, normal)| self.is_normal(time, *normal));
            fitting.map_or(codes::WRONG_NORMAL, |(code, _)| code)
        } else if !self.comes_within([0.0, time], self.slack) {
            self.false_meeting(time).unwrap_or(codes::WRONG_TIME)
        } else if !self.may_leave_at(time) {
            codes::WRONG_TIME
        } else if !self.stays_beyond(START, -self.slack) {
            codes::INSIDE_EXIT
        } else if self.may_start_inside() {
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
        !case.enters_by_grazing_corner()
            && (asks_rounded_starts(case.setup) || !case.enters_from_rounded_start())
    }

    fn misshapen(&self) -> Option<String> {
        let impact = self.as_ref()?;
        let is_finite = impact.t.is_finite() && impact.normal.iter().flatten().all(|part| part.is_finite());
        (!is_finite).then(|| format!("expected finite numbers, found {}", impact.to_json()))
    }

    fn passes(&self, case: &Measured<'_>) -> bool {
        let (answer, inside) = (self.as_ref(), case.setup.terms.inside);
        let passes_from_inside = match inside {
            Touch::Miss => answer.is_none(),
            Touch::Exit => case.may_start_inside() && case.passes_as_exit(answer),
            Touch::Either => answer.is_none() || (case.may_start_inside() && case.passes_as_exit(answer)),
            _ => false,
        };
        let may_enter = matches!(inside, Touch::Hit | Touch::Either) || case.stays_beyond(START, -case.slack);
        (passes_from_inside && case.may_start_inside())
            || (may_enter && case.passes_as_entry(answer) && !case.breaks_touching(answer.is_some()))
    }

    fn mistake(&self, case: &Measured<'_>) -> &'static Code {
        let is_declared = matches!(case.setup.terms.inside, Touch::Miss | Touch::Exit);
        match self {
            _ if is_declared && !case.stays_beyond(START, -case.slack) => codes::INSIDE_MISMATCH,
            None => case.name_miss(),
            Some(impact) => case.name_hit(impact),
        }
    }

    fn classes(&self) -> u64 {
        class_if(self.is_some_and(|impact| impact.normal.is_some()), classes::NORMAL)
    }

    fn reference(case: &Measured<'_>) -> Self {
        case.impact()
    }

    fn controls<C>(_: &Setup) -> Vec<Control<C, Self>> {
        vec![
            Control::new("never hits", |_, _| None),
            Control::new("always hits at t = 0", |_, _| Some(Impact::at(0.0))),
            Control::new("always hits halfway", |_, _| Some(Impact::at(0.5))),
        ]
    }

    fn shift(&self, by: Point) -> Option<Point> {
        self.map(|impact| scaled(by, impact.t))
    }
}
