//! Judges a hit or a miss of a sweep or a ray, its time and its normal. No time of impact is computed to do so.

use super::{END, Impact, Question, START, WHOLE};
use crate::contract::Touch;
use crate::shape::Kind;
use crate::shape::plane::{Point, across, cross, dot, magnitude, scaled, sine, sub, turned, unit};

/// How far a normal may be from a true one. Iterative solvers are this rough.
pub(crate) const NORMAL_SLACK: f64 = 0.05;
/// The sine of the shallowest angle at which a move is taken to cross an edge.
const SHALLOWEST: f64 = 0.001 / 64.0;

/// What is wrong with an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wrong {
    Miss,
    Hit,
    /// The move starts inside, and the answer is not what `inside` declares.
    Inside,
    OutOfRange,
    Time,
    Normal,
}

impl Question<'_> {
    pub fn judge_cast(&self, answer: Option<&Impact>) -> Option<Wrong> {
        let wrong = self.judge_within_slack(answer)?;
        if self.setup.is_strict {
            return Some(wrong);
        }
        let time = answer.map_or(0.0, |impact| impact.t.clamp(0.0, 1.0));
        let eased = self.eased(self.tolerance([time; 2]), self.tolerance(WHOLE));
        Self { slack_of_time: self.setup.tolerance_of_time(), ..eased }.judge_within_slack(answer)
    }

    fn judge_within_slack(&self, answer: Option<&Impact>) -> Option<Wrong> {
        if self.passes_from_inside(answer) {
            return None;
        }
        let slack = self.slack_of_yes_or_no;
        if matches!(self.setup.terms.inside, Touch::Miss | Touch::Exit) && !self.stays_out(START, slack) {
            return Some(Wrong::Inside);
        }
        let Some(impact) = answer else {
            return (!self.stays_out(WHOLE, slack) || self.breaks_touch(false)).then_some(Wrong::Miss);
        };
        if !self.comes_within(WHOLE, slack) || self.breaks_touch(true) {
            return Some(Wrong::Hit);
        }
        if !impact.is_timed {
            return None;
        }
        let Some(time) = self.time(impact) else { return Some(Wrong::OutOfRange) };
        if !self.may_enter_at(time) || (slack == 0.0 && !self.is_first_exactly(time)) {
            return Some(Wrong::Time);
        }
        impact.normal.filter(|&normal| !self.may_have_normal(time, normal)).map(|_| Wrong::Normal)
    }

    fn breaks_touch(&self, hit: bool) -> bool {
        !self.touch.allows(hit) && self.only_touches()
    }

    /// Whether the move may start inside, and `inside` allows this answer in place of a hit at 0.
    fn passes_from_inside(&self, answer: Option<&Impact>) -> bool {
        let (inside, slack) = (self.setup.terms.inside, self.slack_of_yes_or_no);
        if inside == Touch::Hit || !self.comes_within(START, slack) {
            return false;
        }
        let may_be_inside = slack > 0.0 || !self.stays_out(START, 0.0);
        // Code that ignores the tile that it starts in goes on to any other.
        if self.setup.kinds()[1] == Kind::Tiles {
            return may_be_inside
                && (inside == Touch::Either || answer.is_none_or(|it| it.t > 0.0 || !it.is_timed));
        }
        // Among several parts, code may leave one for the next, or pass over the one that it starts in.
        if !self.is_one_pair() {
            return may_be_inside;
        }
        // Resting, and parting at once, are ties whatever `inside` says.
        let is_tie = self.speed() == 0.0 || answer.is_some_and(|impact| impact.is_timed && impact.t == 0.0);
        let leaves = || match answer {
            _ if is_tie && self.breaks_touch(answer.is_some()) => false,
            None => self.comes_within(END, self.slack),
            Some(impact) if !impact.is_timed => self.stays_out(END, self.slack),
            Some(impact) => self.time(impact).is_some_and(|time| self.may_leave_at(time)),
        };
        (inside != Touch::Exit && answer.is_none() && may_be_inside) || (inside != Touch::Miss && leaves())
    }

    /// The time from 0 to 1 that an answer stands for, unless it is further outside than rounding explains.
    pub fn time(&self, impact: &Impact) -> Option<f64> {
        let time = impact.t.clamp(0.0, 1.0);
        let beyond = (impact.t - time).abs();
        (beyond <= self.slack_of_time.max(1e-5)
            || (self.speed() > 0.0 && beyond * self.speed() <= self.slack))
            .then_some(time)
    }

    /// Whether they may first meet at this time, where a start inside is a hit at 0.
    pub fn may_enter_at(&self, time: f64) -> bool {
        self.comes_within(self.around(time), self.slack)
            && (self.is_at_once(time)
                || self.stays_out([0.0, (time - self.slack_of_time).max(0.0)], self.slack))
    }

    /// Whether the move may get as far as this time without a hit.
    pub fn may_pass_until(&self, time: f64) -> bool {
        let before = [0.0, (time - self.setup.tolerance_of_time()).max(0.0)];
        self.stays_out(before, self.slack)
            || self.stays_out(before, (self.slack + self.tolerance(WHOLE)).min(f64::MAX))
    }

    pub fn may_leave_at(&self, time: f64) -> bool {
        self.comes_within(self.around(time), self.slack)
            && self.stays_out([(time + self.slack_of_time).min(1.0), 1.0], self.slack)
    }

    /// Where nothing rounds, a touch that counts is hit as it begins, and one that does not is passed.
    fn is_first_exactly(&self, time: f64) -> bool {
        let slowest = self.by().into_iter().filter(|&part| part != 0.0).map(f64::abs).reduce(f64::min);
        let doubt = self.slack_of_time + slowest.map_or(0.0, |speed| 4.0 * self.slack / speed);
        (self.touch.yes && (time <= doubt || !self.comes_within([0.0, (time - doubt).next_down()], 0.0)))
            || !self.stays_out([0.0, (time + doubt).next_up().min(1.0)], 0.0)
    }

    /// The times that one may stand for. Where a move crosses a slanted edge at a shallow angle, a rounding across the
    /// edge is much more along it, and may carry the point of contact past the edge's end.
    fn around(&self, time: f64) -> [f64; 2] {
        let edges = self.all().flat_map(|it| it.outline.edges());
        let sines = edges.map(|[start, end]| sine(sub(end, start), self.by()).abs());
        let shallowest = sines.filter(|&sine| sine >= SHALLOWEST).fold(1.0, f64::min);
        let is_steady = shallowest > 0.5 || self.radii().all(|radius| radius > 0.0) || self.are_boxes();
        let along =
            if is_steady { 0.0 } else { (self.slack - self.setup.terms.margin) / shallowest / self.speed() };
        let spread = self.slack_of_time + along;
        [(time - spread).max(0.0), (time + spread).min(1.0)]
    }

    /// Whether a time is 0 to within the slack, for a move that may start inside.
    fn is_at_once(&self, time: f64) -> bool {
        time == 0.0
            || (time * magnitude(self.by()) <= self.slack_of_place()
                && self.speed() > 0.0
                && self.comes_within(START, self.slack))
    }

    fn may_have_normal(&self, time: f64, normal: Point) -> bool {
        if self.is_at_once(time) {
            return !self.pushes_through(normal);
        }
        let off = self.normal_slack();
        let length = normal[0].hypot(normal[1]);
        // At the corner of a box, code may set both parts.
        let has_boxes = || self.pairs().any(|pair| self.about(pair).are_boxes());
        let is_unit =
            length >= 1.0 - off && (length <= 1.0 + off || (magnitude(normal) <= 1.0 + off && has_boxes()));
        // A move that only grazes a corner meets its two faces at once, and may be given either, turned to face it.
        let grazes = || self.slack_of_yes_or_no > 0.0 && self.stays_out([0.0, 2.0], self.slack);
        is_unit && (self.is_normal(time, normal) || grazes()) && !self.snags(time, normal)
    }

    /// Whether a only slides along edges of a chain that lie in one line, and the normal stops it where two join.
    pub fn snags(&self, time: f64, normal: Point) -> bool {
        let by = self.by();
        let is_stopped =
            self.setup.kinds()[1] == Kind::Chain && by.contains(&0.0) && sine(normal, across(by)).abs() > 0.7;
        is_stopped && self.own.len() == 1 && self.is_on_lattice() && {
            let each = self.pairs().map(|pair| self.about(pair));
            let met = Vec::from_iter(each.filter(|it| it.comes_within([time; 2], self.slack_of_place())));
            let is_along =
                |it: &Self| it.parts[0].outline.edges().all(|[start, end]| cross(sub(end, start), by) == 0.0);
            met.len() > 1 && met.iter().all(|it| is_along(it) && it.only_touches())
        }
    }

    /// Code may take a start that touches for one inside, and give any normal or none. But one that points into the
    /// surface pushes a resting body through its floor.
    fn pushes_through(&self, normal: Point) -> bool {
        let parts_within =
            |side: f64| self.parts_near(0.0, scaled(normal, side), 1.0 - NORMAL_SLACK.powi(2) / 2.0, 0.0);
        magnitude(normal) > NORMAL_SLACK
            && self.setup.terms.margin == 0.0
            && self.stays_out(START, 0.0)
            && self.comes_within(START, 0.0)
            && self.is_on_lattice()
            && !self.stays_out(WHOLE, self.slack)
            && parts_within(-1.0)
            && !parts_within(1.0)
    }

    fn is_on_lattice(&self) -> bool {
        let numbers = self.all().flat_map(|it| it.shape.numbers());
        self.setup
            .lattice
            .holds(numbers.chain(self.moves.as_flattened()), crate::setup::lattice::REACH_IN_MOTION)
    }

    /// Whether it is the direction of a surface that is met at this time. Either side of a segment parts it from a
    /// point, and the one that is hit faces the move.
    pub fn is_normal(&self, time: f64, normal: Point) -> bool {
        let is_far_side = || {
            dot(unit(normal), unit(self.by())) > self.normal_slack()
                && !self.comes_within(START, (self.slack / NORMAL_SLACK).min(f64::MAX))
                && self.has_normal(time, scaled(normal, -1.0))
                && (self.is_one_pair()
                    || (self.setup.kinds()[1] == Kind::Chain && self.own[0].shape.kind() == Kind::Point))
        };
        self.has_normal(time, normal) && !is_far_side()
    }

    pub fn has_normal(&self, time: f64, normal: Point) -> bool {
        self.parts_near(time, normal, self.normal_slack(), self.slack_of_place())
    }

    /// How far from the true place of a hit its time may put a.
    fn slack_of_place(&self) -> f64 {
        (self.slack + self.slack_of_time * self.speed()).min(f64::MAX)
    }

    /// Whether a direction that is off this one by at most this sine parts a from a part that it is at, at that time.
    fn parts_near(&self, time: f64, direction: Point, off: f64, slack: f64) -> bool {
        let (largest, path) = (magnitude(direction), self.path([time; 2]));
        let direction = unit(direction.map(|part| part / largest));
        let sides = [-off, off].map(|sine| turned(direction, [(1.0 - off * off).sqrt(), sine]));
        largest > 0.0
            && self.pairs().any(|pair| {
                (self.is_one_pair() || self.about(pair).comes_within([time; 2], slack))
                    && pair.on(&path).has_gap_between(sides, (-2.0 * slack).max(f64::MIN))
            })
    }

    /// On a curve, a normal is off by as much as the point of contact is, over the radius.
    fn normal_slack(&self) -> f64 {
        let on_curves =
            self.radii().filter(|&radius| radius > 0.0).map(|radius| self.slack_of_place() / radius);
        NORMAL_SLACK + on_curves.fold(0.0, f64::max).min(0.5)
    }
}
