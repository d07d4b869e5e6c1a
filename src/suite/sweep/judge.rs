//! Gives a sweep of rectangles its ties and its classes, and names what the judge finds wrong.

use super::{Sweep, SweepCase};
use crate::contract::Touch;
use crate::exact::{Num, NumberKind, greater, lesser};
use crate::judge::cast::Wrong;
use crate::judge::{Impact, Passing, Question};
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Verdict};
use crate::oracle::sweep::{Sweep as Truth, Ties};
use crate::setup::Setup;
use crate::setup::lattice::{REACH_IN_MOTION, is_power_of_two_or_zero};
use crate::shape::{Bounds, Shape};
use crate::suite::Suite;

pub(super) mod code {
    crate::model::codes! {
        MISSED = "hit-missed",
            "The move ends with a inside b, but the answer is a miss.",
            "An entry or exit time uses the wrong edge, an axis without motion is mishandled, or b's move is left out.";
        TUNNELLING = "tunnelling" part of ["hit-missed"],
            "The move passes right through b, but the answer is a miss.",
            "Only some positions along the move are tested, instead of solving for the entry time on each axis.";
        RESTING = "resting-contact-missed" part of ["hit-missed"] follows ["tunnelling"],
            "The boxes start touching and a moves into b, which is a hit at t = 0, but the answer is a miss.",
            "An entry time of exactly 0 is thrown away, so a resting box falls through its floor.";
        INSIDE_MISSED = "inside-missed" part of ["hit-missed"],
            "The boxes overlap at the start, which is a hit at t = 0, but the answer is a miss.",
            "A negative entry time is thrown away, although the exit time is still ahead.";
        INSIDE_HIT = "inside-hit",
            "The boxes overlap at the start, which the contract calls a miss, but the answer is a hit.",
            "A start inside is not told from a hit, or `inside` declares what the code does not do.";
        WRONG_EXIT = "wrong-exit",
            "The boxes overlap at the start, so the contract asks for the time of leaving, or a miss if the move ends inside. The answer is not that.",
            "A start inside is answered as a hit at t = 0 or as a miss, or the later of the two axes' exit times is taken.";
        FALSE = "false-hit",
            "The boxes never collide during the move, but the answer is a hit.",
            "It is not checked that entry comes before exit, that it lies within the move, or that a still axis overlaps.";
        WRONG_TIME = "wrong-time" part of ["tunnelling", "hit-missed"],
            "There is a hit, but the boxes do not first meet at the time given.",
            "The time is sampled, backed off by a skin, or taken from the wrong axis or edge.";
        OUT_OF_RANGE = "time-out-of-range" part of ["wrong-time"],
            "There is a hit, but its time is not between 0 and 1.",
            "A negative entry time is not clamped to 0, or a distance is given in place of a share of the move.";
        IMPRECISE = "imprecise" part of ["hit-missed", "tunnelling", "resting-contact-missed", "inside-missed", "inside-hit", "wrong-exit", "false-hit", "wrong-time", "time-out-of-range", "wrong-normal"],
            "The answer is nearly right, but further off than rounding explains.",
            "An epsilon, a skin, a solver that stops early, or a cast to a narrower type.";
        WRONG_NORMAL = "wrong-normal" part of ["wrong-time"],
            "The time is right, but the normal is not that of the face of b that is met.",
            "The normal points into b, or is chosen by speed or depth instead of by the axis that enters last.";
    }
}

pub(super) mod class {
    use crate::model::verdict::{FAR_HINT, NEGATIVE_HINT, ROOM};

    const LATTICE: &str = "small whole numbers and moves that are powers of two in the domain, and no margin";

    crate::model::classes! {
        // The six ties come first, in their own order.
        REST = "rest" needs LATTICE;
        _SLIDE = "slide" needs LATTICE;
        _GRAZE = "graze" needs LATTICE;
        _LEAVE = "leave" needs LATTICE;
        _ARRIVE = "arrive" needs LATTICE;
        _CORNER = "corner" needs LATTICE;
        MISS = "miss" needs ROOM;
        HIT = "hit" needs ROOM;
        TUNNELLING = "tunnelling" needs ROOM;
        RESTING = "resting-contact" needs ROOM;
        INSIDE = "inside" needs ROOM, hint "It fails only when the boxes start inside each other.";
        STILL_AXIS = "still-axis" needs ROOM, hint "It fails only with no motion on an axis.";
        SHALLOW = "shallow" needs ROOM, hint "It fails only at shallow angles.";
        BOTH_MOVE = "both-move" needs "the capability `both-move`", hint "It fails only when b moves.";
        RAY = "zero-size" needs "`zero_size` in [sweep]", hint "It fails only when a has no size.";
        TIME = "time" needs "answers that give a time";
        NORMAL = "normal" needs "answers that give a normal";
        NEGATIVE_ZERO = "negative-zero", hint "Every failing move holds -0.0.";
        BACKWARDS = "backwards", hint "It fails only when moving towards lower coordinates.";
        NEGATIVE = "negative", hint NEGATIVE_HINT;
        FAR = "far", hint FAR_HINT;
    }
}

pub(super) fn controls() -> Vec<Control<SweepCase, Option<Impact>>> {
    let always_hits = |_: &Setup, case: &SweepCase| match case.truth() {
        Truth::Hit { t, .. } | Truth::Touch { t, .. } => Some(Impact::at(t)),
        Truth::Inside | Truth::Miss => Some(Impact::at(0.0)),
    };
    // A wrong time says nothing of whether a tie is a hit, or of a hit that is missed.
    let at_once =
        |setup: &Setup, case: &SweepCase| Sweep::reference(setup, case).ok()?.map(|_| Impact::at(0.0));
    vec![
        Control::new("never hits", |_, _| None),
        Control::new("always hits", always_hits),
        Control::new("gives every hit t = 0", at_once).testing(class::HIT),
    ]
}

struct Measured<'a> {
    setup: &'a Setup,
    case: &'a SweepCase,
    truth: Truth,
    bounds: [Bounds; 2],
    d: [f64; 2],
    slack: f64,
}

pub(super) fn judge(setup: &Setup, case: &SweepCase, answer: Option<&Impact>) -> Verdict {
    let [a, b] = [case.a.written_bounds(), case.b.written_bounds()];
    let (truth, slack) = (case.truth(), setup.slack(case.magnitude(&a, &b)));
    let measured = Measured { setup, case, truth, bounds: [a, b], d: case.relative(), slack };
    let classes = measured.classes();
    let fault = if measured.is_plainly_right(answer) { None } else { measured.fault(answer, classes) };
    Verdict::new(
        classes
            | class_if(answer.is_some_and(|impact| impact.normal.is_some()), class::NORMAL)
            | class_if(fault.is_none() && answer.is_some_and(|impact| impact.is_timed), class::TIME),
        fault,
    )
}

impl Measured<'_> {
    fn speed(&self) -> f64 {
        greater(self.d[0].abs(), self.d[1].abs())
    }

    /// Nearly every answer is the oracle's own, to within half the slack, and need not be put to the judge.
    fn is_plainly_right(&self, answer: Option<&Impact>) -> bool {
        let terms = &self.setup.terms;
        let (t, normal) = match self.truth {
            Truth::Miss => return answer.is_none(),
            Truth::Touch { ties, .. } if answer.is_none() => return ties.allow(terms, false),
            Truth::Touch { t, normal, ties } if ties.allow(terms, true) => (t, normal),
            Truth::Hit { t, normal } => (t, normal),
            Truth::Inside if terms.inside == Touch::Hit => {
                return answer.is_some_and(|impact| impact.t == 0.0);
            }
            _ => return false,
        };
        let [x, y] = normal.map(f64::from);
        let is_a_face = |own: [f64; 2]| own != [0.0; 2] && [[x, 0.0], [0.0, y]].contains(&own);
        answer.is_some_and(|impact| {
            // The second term covers the rounding of the true time.
            let is_near = t > 0.0 && ((impact.t - t).abs() + 6e-16 * t) * self.speed() <= self.slack / 2.0;
            (impact.t == t || is_near) && impact.normal.is_none_or(is_a_face)
        })
    }

    /// On the lattice a yes or no gets no rounding, and the ties decide a touch.
    fn is_exact(&self) -> bool {
        let is_exact_tie =
            !matches!(self.truth, Truth::Touch { .. }) || self.d.into_iter().all(is_power_of_two_or_zero);
        is_exact_tie
            && !self.setup.rounds_tie(self.bounds.each_ref())
            && self.setup.lattice.holds(self.case.numbers(), REACH_IN_MOTION)
    }

    fn is_sharp(&self) -> bool {
        if self.is_exact() { self.setup.terms.margin == 0.0 } else { self.slack == 0.0 }
    }

    /// What the judge finds wrong, with this much `more` slack.
    fn wrong(&self, answer: Option<&Impact>, more: f64) -> Option<Wrong> {
        let (case, terms) = (self.case, &self.setup.terms);
        let touch = match self.truth {
            Truth::Touch { ties, .. } if self.is_sharp() => {
                Passing { yes: ties.allow(terms, true), no: ties.allow(terms, false) }
            }
            _ => Passing::EITHER,
        };
        let slack_of_yes_or_no = more + if self.is_exact() { terms.margin } else { self.slack };
        Question::of_shapes(
            self.setup,
            [&Shape::Rect(case.a), &Shape::Rect(case.b)],
            self.slack + more,
            |it| {
                Question { touch, slack_of_yes_or_no, ..it.moving(Some(case.da), case.db) }.judge_cast(answer)
            },
        )
    }

    fn fault(&self, answer: Option<&Impact>, classes: u64) -> Option<&'static Code> {
        let misses = [
            (class::INSIDE, code::INSIDE_MISSED),
            (class::RESTING, code::RESTING),
            (class::TUNNELLING, code::TUNNELLING),
        ];
        Some(match self.wrong(answer, 0.0)? {
            _ if self.is_nearly_right(answer) => code::IMPRECISE,
            Wrong::Miss => {
                misses.into_iter().find(|(class, _)| classes & class != 0).map_or(code::MISSED, |it| it.1)
            }
            Wrong::Hit => code::FALSE,
            Wrong::Inside if self.setup.terms.inside == Touch::Exit => code::WRONG_EXIT,
            Wrong::Inside => code::INSIDE_HIT,
            Wrong::OutOfRange => code::OUT_OF_RANGE,
            Wrong::Time => code::WRONG_TIME,
            Wrong::Normal => code::WRONG_NORMAL,
        })
    }

    /// Whether a wrong answer that is not about a lattice tie would pass with a margin far below the boxes' size.
    fn is_nearly_right(&self, answer: Option<&Impact>) -> bool {
        let [a, b] = &self.bounds;
        let size = (a.size()[0] + b.size()[0]).min(a.size()[1] + b.size()[1]);
        let small = (size / 64.0)
            .min(self.setup.lattice.step / 16.0)
            .max(16.0 * NumberKind::F32.ulp(self.case.magnitude(a, b)));
        let is_tie = matches!(self.truth, Truth::Touch { .. } | Truth::Hit { t: 0.0, .. }) && self.is_sharp();
        !is_tie && self.wrong(answer, small).is_none()
    }

    fn classes(&self) -> u64 {
        let [a, b] = &self.bounds;
        let tie_bits = |ties: Ties| ties.iter().map(|tie| class::REST << tie as u64).sum();
        let kind = match self.truth {
            Truth::Miss => class::MISS,
            Truth::Inside => class::INSIDE,
            // Off the lattice a touch may be answered either way, which tests nothing.
            Truth::Touch { ties, .. } => class_if(self.is_sharp(), tie_bits(ties)),
            Truth::Hit { t, .. } => {
                let ends_in = a.moved(self.d).meets(&b.grown(-self.slack));
                let starts_on = t * self.speed() <= self.slack;
                class::HIT | class_if(starts_on, class::RESTING) | class_if(!ends_in, class::TUNNELLING)
            }
        };
        let [slow, fast] = [lesser(self.d[0].abs(), self.d[1].abs()), self.speed()];
        let is_negative_zero = |part: &Num| part.approx() == 0.0 && part.approx().is_sign_negative();
        let all = a.union(b);
        kind | class_if(slow == 0.0, class::STILL_AXIS)
            | class_if(slow > 0.0 && slow * 64.0 < fast, class::SHALLOW)
            | class_if(self.case.db().iter().any(|part| part.approx() != 0.0), class::BOTH_MOVE)
            | class_if(self.case.a.has_zero_size(), class::RAY)
            | class_if(self.case.da.iter().any(is_negative_zero), class::NEGATIVE_ZERO)
            | class_if(lesser(self.d[0], self.d[1]) < 0.0, class::BACKWARDS)
            | class_if(lesser(all.low[0], all.low[1]) < 0.0, class::NEGATIVE)
            | class_if(all.magnitude() > 4096.0, class::FAR)
    }
}
