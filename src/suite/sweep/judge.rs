//! Judges a hit or a miss, its time and its normal.

use std::cell::OnceCell;

use super::{Impact, Sweep, SweepCase};
use crate::contract::{Rule, Touch};
use crate::exact::{AXES, Exact, Num, NumberKind, greater, lesser};
use crate::model::Control;
use crate::model::lattice::{REACH_IN_MOTION, is_power_of_two_or_zero};
use crate::model::verdict::class_if;
use crate::model::{Code, Setup, Verdict};
use crate::oracle::sweep::{Path, Sweep as Truth, Ties, Window};
use crate::shape::Bounds;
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

/// How far a normal's parts may be from those of a unit vector. Iterative solvers are this rough.
const NORMAL_SLACK: f64 = 0.05;

struct Trial<'a> {
    setup: &'a Setup,
    case: &'a SweepCase,
    truth: Truth,
    bounds: [Bounds; 2],
    d: [f64; 2],
    /// The slack of times and normals.
    slack: f64,
    verdict_slack: OnceCell<f64>,
}

pub(super) fn judge(setup: &Setup, case: &SweepCase, answer: Option<&Impact>) -> Verdict {
    let trial = Trial::new(setup, case, case.truth());
    let classes = trial.classes();
    let fault = trial
        .fault(answer, classes)
        .map(|code| if trial.is_nearly_right(answer) { code::IMPRECISE } else { code });
    Verdict::new(
        classes | class_if(answer.is_some_and(|impact| impact.normal.is_some()), class::NORMAL),
        fault,
    )
}

fn name_miss(classes: u64) -> &'static Code {
    let names = [
        (class::INSIDE, code::INSIDE_MISSED),
        (class::RESTING, code::RESTING),
        (class::TUNNELLING, code::TUNNELLING),
    ];
    names.into_iter().find(|(class, _)| classes & class != 0).map_or(code::MISSED, |(_, code)| code)
}

impl<'a> Trial<'a> {
    #[inline]
    fn new(setup: &'a Setup, case: &'a SweepCase, truth: Truth) -> Self {
        let (a, b) = (case.a.written_bounds(), case.b.written_bounds());
        Self {
            setup,
            case,
            truth,
            bounds: [a, b],
            d: case.relative(),
            slack: setup.slack(case.magnitude(&a, &b)),
            verdict_slack: OnceCell::new(),
        }
    }

    fn speed(&self) -> f64 {
        greater(self.d[0].abs(), self.d[1].abs())
    }

    fn fault(&self, answer: Option<&Impact>, classes: u64) -> Option<&'static Code> {
        let code = match answer {
            None => (!self.may_miss()).then(|| name_miss(classes)),
            Some(_) if !self.may_hit() => {
                Some(if self.truth == Truth::Inside { code::INSIDE_HIT } else { code::FALSE })
            }
            Some(impact) => self.judge_impact(impact),
        }?;
        match self.setup.terms.inside {
            Touch::Exit | Touch::Either if self.is_exit(answer) => None,
            Touch::Exit if self.truth == Truth::Inside => Some(code::WRONG_EXIT),
            _ => Some(code),
        }
    }

    /// Whether a may start inside b, and the answer is the time of leaving, or a miss for a move that ends inside.
    fn is_exit(&self, answer: Option<&Impact>) -> bool {
        // Resting, and parting at once, are ties whatever `inside` says.
        let is_tie = matches!(self.truth, Truth::Touch { .. })
            && (self.speed() == 0.0 || answer.is_some_and(|impact| impact.t == 0.0));
        let (path, slack) = (self.case.path(), Exact::from(self.slack));
        let t = answer.map_or(1.0, |impact| impact.t.clamp(0.0, 1.0));
        let moved = AXES.map(|axis| Exact::from(t) * &path.0[axis].d);
        let leaves = |axis: usize| {
            path.0[axis].facing() != 0 && (&moved[axis] - path.0[axis].near_and_far().1).abs() <= slack
        };
        !is_tie
            && may_start_in(&path, &Exact::from(self.verdict_slack()))
            && AXES.into_iter().all(|axis| path.may_be_beside(axis, &moved[axis], &slack))
            && answer.is_none_or(|impact| self.is_in_range(impact.t) && (leaves(0) || leaves(1)))
    }

    /// Whether a start inside may be answered with a hit at t = 0, or else with a miss, wherever the move goes.
    fn inside_may_be(&self, hit: bool) -> bool {
        self.setup.terms.inside != Touch::Exit && self.setup.terms.inside.allows(hit)
    }

    fn is_in_range(&self, t: f64) -> bool {
        let beyond = (t - t.clamp(0.0, 1.0)).abs();
        beyond <= 1e-5 || (self.speed() > 0.0 && beyond * self.speed() <= self.slack)
    }

    /// Whether a wrong answer that is not about a lattice tie would pass with a margin far below the boxes' size.
    fn is_nearly_right(&self, answer: Option<&Impact>) -> bool {
        let [a, b] = &self.bounds;
        let size = (a.size()[0] + b.size()[0]).min(a.size()[1] + b.size()[1]);
        let small = (size / 64.0)
            .min(self.setup.lattice.step / 16.0)
            .max(16.0 * NumberKind::F32.ulp(self.case.magnitude(a, b)));
        let eased = self.setup.with(&Rule::Margin(self.setup.terms.margin + small));
        let is_tie = matches!(self.truth, Truth::Touch { .. } | Truth::Hit { t: 0.0, .. })
            && self.verdict_slack() == 0.0;
        !is_tie && Trial::new(&eased, self.case, self.truth).fault(answer, 0).is_none()
    }

    /// The slack of hit or miss, which on the lattice is the margin alone.
    fn verdict_slack(&self) -> f64 {
        *self.verdict_slack.get_or_init(|| {
            let exact_tie =
                !matches!(self.truth, Truth::Touch { .. }) || self.d.into_iter().all(is_power_of_two_or_zero);
            if exact_tie && self.setup.lattice.holds(self.case.numbers(), REACH_IN_MOTION) {
                self.setup.terms.margin
            } else {
                self.slack
            }
        })
    }

    /// Whether there is any slack, and `excuses` finds a shift within it.
    fn is_excused(&self, excuses: impl Fn(&Path, &Exact) -> bool) -> bool {
        let slack = self.verdict_slack();
        slack > 0.0 && excuses(&self.case.path(), &Exact::from(slack))
    }

    fn may_miss(&self) -> bool {
        let terms = &self.setup.terms;
        let right = match self.truth {
            Truth::Miss => true,
            Truth::Inside => self.inside_may_be(false),
            Truth::Hit { .. } => false,
            Truth::Touch { ties, .. } => ties.allow(terms, false),
        };
        right
            || self.is_excused(|path, slack| {
                !path.must_penetrate(slack) || (self.inside_may_be(false) && may_start_in(path, slack))
            })
    }

    fn may_hit(&self) -> bool {
        let terms = &self.setup.terms;
        match self.truth {
            Truth::Hit { .. } => true,
            Truth::Miss => self.is_excused(Path::may_touch),
            Truth::Touch { ties, .. } => ties.allow(terms, true) || self.verdict_slack() > 0.0,
            Truth::Inside => {
                let is_shallow = |path: &Path, slack: &Exact| {
                    path.0.iter().any(|it| -&it.low <= *slack || it.high <= *slack)
                };
                self.inside_may_be(true) || self.is_excused(is_shallow)
            }
        }
    }

    fn judge_impact(&self, impact: &Impact) -> Option<&'static Code> {
        let t = impact.t.clamp(0.0, 1.0);
        let speed = self.speed();
        if !self.is_in_range(impact.t) {
            return Some(code::OUT_OF_RANGE);
        }
        // Code may take a start that touches for one inside, and give no face's normal. But one that points into
        // the face pushes a resting box through its floor.
        if let (Truth::Hit { t: 0.0, normal: faces }, Some(normal)) = (self.truth, impact.normal)
            && is_reversed(normal, faces)
            && t * speed <= self.slack
            && self.verdict_slack() == 0.0
        {
            return Some(code::WRONG_NORMAL);
        }
        let (true_t, true_normal) = match self.truth {
            Truth::Hit { t, normal } | Truth::Touch { t, normal, .. } => (t, normal),
            Truth::Inside => (0.0, [0; 2]),
            Truth::Miss => (f64::NAN, [0; 2]),
        };
        // Nearly every answer is settled here. The second term covers the rounding of the true time.
        let plainly_on_time =
            ((t - true_t).abs() + 6e-16 * true_t) * speed <= self.slack / 2.0 && (true_t > 0.0 || t == 0.0);
        let fits = |faces: [i8; 2]| impact.normal.is_none_or(|normal| normal_fits(normal, faces));
        if (t == true_t || plainly_on_time) && (t == 0.0 || fits(true_normal)) {
            return None;
        }

        let (path, slack) = (self.case.path(), Exact::from(self.slack));
        // A shift may put a inside b, where any normal passes.
        if (t == 0.0 || (speed > 0.0 && t * speed <= self.slack)) && may_start_in(&path, &slack) {
            return None;
        }
        let moved = AXES.map(|axis| Exact::from(t) * &path.0[axis].d);
        let beside = AXES.into_iter().all(|axis| path.may_be_beside(axis, &moved[axis], &slack));
        let is_at = |axis: usize, face: &Exact| (&moved[axis] - face).abs() <= slack;
        let arrives = |axis: usize| path.0[axis].facing() != 0 && is_at(axis, path.0[axis].near_and_far().0);
        // Boxes that run side by side within the slack may be said to meet at any time before they must penetrate.
        let is_in_time = || {
            let so_far = Path(AXES.map(|axis| Window { d: moved[axis].clone(), ..path.0[axis].clone() }));
            self.verdict_slack() > 0.0 && !so_far.must_penetrate(&slack)
        };
        if !(beside && (arrives(0) || arrives(1) || is_in_time())) {
            return Some(code::WRONG_TIME);
        }
        let faces = |axis: usize| {
            [(-1, &path.0[axis].low), (1, &path.0[axis].high)]
                .map(|(sign, face)| sign * i8::from(is_at(axis, face)))
        };
        let right_face = faces(0).into_iter().any(|x| faces(1).into_iter().any(|y| fits([x, y])));
        (!right_face).then_some(code::WRONG_NORMAL)
    }

    fn classes(&self) -> u64 {
        let [a, b] = &self.bounds;
        let tie_bits = |ties: Ties| ties.iter().map(|tie| class::REST << tie as u64).sum();
        let kind = match self.truth {
            Truth::Miss => class::MISS,
            Truth::Inside => class::INSIDE,
            // Off the lattice a touch may be answered either way, which tests nothing.
            Truth::Touch { ties, .. } => class_if(self.verdict_slack() == 0.0, tie_bits(ties)),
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

fn may_start_in(path: &Path, slack: &Exact) -> bool {
    AXES.into_iter().all(|axis| path.may_be_beside(axis, &Exact::ZERO, slack))
}

/// Whether the normal points into a touched face, and out of none.
fn is_reversed(normal: [f64; 2], faces: [i8; 2]) -> bool {
    let [x, y] = AXES.map(|axis| normal[axis] * f64::from(faces[axis]));
    x.min(y) < -NORMAL_SLACK && x.max(y) <= NORMAL_SLACK
}

/// Whether the normal is that of a touched face or, at a corner, lies between those of the two.
fn normal_fits(normal: [f64; 2], faces: [i8; 2]) -> bool {
    let outward = |axis: usize| {
        if faces[axis] == 0 { -normal[axis].abs() } else { normal[axis] * f64::from(faces[axis]) }
    };
    let (x, y) = (outward(0), outward(1));
    x.min(y) >= -NORMAL_SLACK && x.max(y) <= 1.0 + NORMAL_SLACK && x * x + y * y >= 1.0 - 2.0 * NORMAL_SLACK
}
