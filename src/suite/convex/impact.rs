//! A right answer to a sweep or a ray. The time is searched for, and then put to the judge's own test.

use super::measured::Measured;
use super::tidy;
use crate::contract::Touch;
use crate::exact::first_float;
use crate::judge::{END, Impact, WHOLE};
use crate::oracle::convex::contact::time_of_touch;
use crate::shape::plane::{dot, scaled};

impl Measured<'_> {
    pub(super) fn impact(&self) -> Option<Impact> {
        if self.has_parts() {
            return self.pairs().filter_map(|pair| pair.impact()).min_by(|x, y| x.t.total_cmp(&y.t));
        }
        let (terms, start) = (&self.setup.terms, self.clearance().compare(0.0));
        if start.is_lt() {
            return match terms.inside {
                Touch::Miss => None,
                Touch::Exit => self.geometry().stays_out(END, 0.0).then(|| Impact::at(self.exit_time())),
                _ => Some(Impact::at(0.0)),
            };
        }
        let least = self.clearance().on(&self.geometry().path(WHOLE)).compare(0.0);
        if least.is_gt() || (least.is_eq() && !terms.touching.allows(true)) {
            return None;
        }
        let time = if start.is_eq() { 0.0 } else { self.entry_time() };
        let normal = self.clearance().on(&self.geometry().path([time; 2])).estimate().normal;
        // A segment has two sides, and the one that is hit faces the move.
        let back = scaled(normal, -1.0);
        let normal =
            if dot(normal, self.by) > 0.0 && self.geometry().has_normal(time, back) { back } else { normal };
        Some(Impact::at(time).with_normal(normal.map(|part| tidy(part, 1e-9))))
    }

    /// When shapes that start apart first touch. They must.
    pub(super) fn entry_time(&self) -> f64 {
        let time = self.approach(0.0, 1.0);
        if self.geometry().may_enter_at(time) {
            time
        } else {
            first_float(1.0, &|time| self.geometry().comes_within([0.0, time], 0.0))
        }
    }

    fn exit_time(&self) -> f64 {
        let time = self.approach(1.0, -1.0);
        if self.geometry().may_leave_at(time) {
            time
        } else {
            first_float(1.0, &|time| self.geometry().stays_out([time, 1.0], 0.0))
        }
    }

    fn approach(&self, from: f64, way: f64) -> f64 {
        let time = time_of_touch(&self.a.outline, self.by, &self.b.outline, from, way);
        tidy(time, 4.0 * f64::EPSILON * time)
    }
}
