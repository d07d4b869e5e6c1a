//! A box that moves in a straight line, against another.

use std::cmp::Ordering;

use super::finite_box;
use crate::contract::{Terms, Touch};
use crate::error::Result;
use crate::exact::{AXES, Exact, Num, Number, NumberKind, Ratio, Vector};
use crate::shape::Side::{High, Low};
use crate::shape::filter::{self, Clear};
use crate::shape::{Aabb, Rectangle};
use crate::text::named::{Named, named_enum};

/// What a move meets. Which case it is, is exact; `t` is the true time in 0..=1, to 15 digits or better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sweep {
    /// The boxes never touch.
    Miss,
    /// They overlap at the start.
    Inside,
    /// They meet and then penetrate.
    Hit {
        /// When they meet.
        t: f64,
        /// The outward normal of the face of b that is met. At a corner, both parts are set.
        normal: [i8; 2],
    },
    /// They touch and never penetrate, so a convention decides.
    Touch {
        /// When they first touch.
        t: f64,
        /// The outward normal of the face of b that is touched. At a corner both parts are set, except that a
        /// corner which passes another after the start gives only the face that it moves towards.
        normal: [i8; 2],
        /// The ways in which they touch.
        ties: Ties,
    },
}

named_enum! {
    /// A way to touch without penetrating. Each is a convention in the contract.
    Tie {
        /// With no relative motion.
        Rest = "rest",
        /// Along a face, already beside it.
        Slide = "slide",
        /// Along a face, meeting it later.
        Graze = "graze",
        /// Parting at the start.
        Leave = "leave",
        /// Meeting at the very end.
        Arrive = "arrive",
        /// Corner past corner.
        Corner = "corner",
    }
}

/// A set of [`Tie`]s: one touch can be of several kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ties([bool; 6]);

impl Ties {
    /// The set with a flag for each [`Tie`], unless it is empty.
    pub(crate) fn of(flags: [bool; 6]) -> Option<Self> {
        (flags != [false; 6]).then_some(Self(flags))
    }

    /// The ties in the set.
    pub fn iter(self) -> impl Iterator<Item = Tie> {
        Tie::VALUES.iter().copied().filter(move |&tie| self.0[tie as usize])
    }

    /// Whether the rule of any of these ties gives this answer.
    pub(crate) fn allow(self, terms: &Terms, hit: bool) -> bool {
        let rules: [Touch; 6] =
            [terms.rest, terms.slide, terms.graze, terms.leave, terms.arrive, terms.corner];
        self.iter().any(|tie| rules[tie as usize].allows(hit))
    }
}

/// Moves `a` by `da` against `b`, which stands still.
///
/// ```
/// use hitproof::{Xywh, oracle};
///
/// let met = oracle::sweep(Xywh::new(0, 0, 1, 1), [10, 0], Xywh::new(5, -5, 1, 10))?;
/// assert_eq!(met, oracle::Sweep::Hit { t: 0.4, normal: [-1, 0] });
/// # Ok::<(), hitproof::Error>(())
/// ```
#[inline]
pub fn sweep<R: Rectangle>(a: R, da: [R::Number; 2], b: R) -> Result<Sweep> {
    sweep_both(a, da, b, Default::default())
}

/// Moves `a` by `da` while `b` moves by `db`.
#[inline]
pub fn sweep_both<R: Rectangle>(a: R, da: [R::Number; 2], b: R, db: [R::Number; 2]) -> Result<Sweep> {
    fn float<T: Number>(value: T) -> f64 {
        value.into_num().approx()
    }
    let d = [float(da[0]) - float(db[0]), float(da[1]) - float(db[1])];
    if R::Number::KIND != NumberKind::I64
        && let Some(clear) = filter::sweep(R::FORM, a.fields().map(float), d, b.fields().map(float))
    {
        return Ok(Sweep::from_filter(clear, d));
    }
    Ok(Path::new(&finite_box(a)?, &Num::finite(da)?, &finite_box(b)?, &Num::finite(db)?).sweep())
}

impl Sweep {
    #[inline]
    pub(crate) fn from_filter(clear: Clear, d: [f64; 2]) -> Self {
        match clear {
            Clear::Miss => Self::Miss,
            Clear::Inside => Self::Inside,
            Clear::Hit { t, axis } => {
                let mut normal = [0; 2];
                normal[axis] = -d[axis].signum() as i8;
                Self::Hit { t, normal }
            }
        }
    }
}

/// On one axis: a overlaps b while it has moved by more than `low` and less than `high`. It moves by `d` in all.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub low: Exact,
    pub high: Exact,
    pub d: Exact,
}

impl Window {
    #[inline(always)]
    fn new(a: &Aabb, b: &Aabb, axis: usize, d: Exact) -> Self {
        Self { low: b.edge(axis, Low) - a.edge(axis, High), high: b.edge(axis, High) - a.edge(axis, Low), d }
    }

    /// The move at which a reaches b, and the one at which it has passed b.
    #[inline]
    pub fn near_and_far(&self) -> (&Exact, &Exact) {
        if self.d.sign().is_lt() { (&self.high, &self.low) } else { (&self.low, &self.high) }
    }

    /// The normal of the face that the move runs into.
    pub fn facing(&self) -> i8 {
        -(self.d.sign() as i8)
    }
}

/// One box's move relative to another.
#[derive(Clone, Debug)]
pub(crate) struct Path(pub [Window; 2]);

/// The first touch of a move.
pub(crate) struct Meeting {
    pub t: Ratio,
    pub normal: [i8; 2],
    /// `None` if the boxes penetrate.
    pub ties: Option<Ties>,
}

impl Path {
    pub fn new(a: &Aabb, da: &Vector, b: &Aabb, db: &Vector) -> Self {
        Self::with_move(a, b, |axis| Exact::from(da[axis]) - Exact::from(db[axis]))
    }

    /// The straight path from one placing of two boxes to another.
    pub fn between([a, b]: [&Aabb; 2], [a_after, b_after]: [&Aabb; 2]) -> Self {
        let offset = |a: &Aabb, b: &Aabb, axis| a.edge(axis, Low) - b.edge(axis, Low);
        Self::with_move(a, b, |axis| offset(a_after, b_after, axis) - offset(a, b, axis))
    }

    fn with_move(a: &Aabb, b: &Aabb, d: impl Fn(usize) -> Exact) -> Self {
        Self([Window::new(a, b, 0, d(0)), Window::new(a, b, 1, d(1))])
    }

    pub fn sweep(&self) -> Sweep {
        match self.meeting() {
            None => Sweep::Miss,
            Some(Meeting { normal: [0, 0], ties: None, .. }) => Sweep::Inside,
            Some(Meeting { t, normal, ties: None }) => Sweep::Hit { t: t.approx(), normal },
            Some(Meeting { t, normal, ties: Some(ties) }) => Sweep::Touch { t: t.approx(), normal, ties },
        }
    }

    /// The boxes touch from the last axis's `enter` until the first axis's `leave`.
    pub fn meeting(&self) -> Option<Meeting> {
        let mut span: Option<(Ratio, Ratio)> = None;
        let mut enter_normal = [0; 2];
        // The faces of b in whose planes a lies at the start.
        let mut level = [0; 2];
        for axis in AXES {
            let window = &self.0[axis];
            let (low, high) = (window.low.sign(), window.high.sign());
            level[axis] = if low.is_eq() { -1 } else { i8::from(high.is_eq()) };
            if window.d.sign().is_eq() {
                if low.is_gt() || high.is_lt() {
                    return None;
                }
                continue;
            }
            let (near, far) = window.near_and_far();
            let (enter, leave) = (Ratio::new(near, &window.d), Ratio::new(far, &window.d));
            enter_normal[axis] = window.facing();
            span = Some(match span {
                None => (enter, leave),
                Some((other_enter, other_leave)) => {
                    let order = enter.cmp(&other_enter);
                    enter_normal = [
                        i8::from(order.is_le()) * enter_normal[0],
                        i8::from(order.is_ge()) * enter_normal[1],
                    ];
                    (if order.is_gt() { enter } else { other_enter }, leave.min(other_leave))
                }
            });
        }
        let Some((enter, leave)) = span else {
            let ties = (level != [0, 0]).then_some(Ties([true, false, false, false, false, false]));
            return Some(Meeting { t: Ratio::ZERO, normal: level, ties });
        };
        let (start, end, length) = (enter.sign(), enter.cmp(&Ratio::ONE), enter.cmp(&leave));
        if length.is_gt() || end.is_gt() || leave.sign().is_lt() {
            return None;
        }
        let face = AXES.into_iter().find(|&axis| self.0[axis].d.sign().is_eq() && level[axis] != 0);
        let (along, parts) = (face.is_some(), leave.sign().is_eq());
        let slide = along && start.is_le();
        let graze = along && (start.is_ge() || parts);
        let ties = [false, slide, graze, parts, end.is_eq(), length.is_eq()];
        if let Some(axis) = face {
            enter_normal[axis] = level[axis];
        }
        let (t, normal) = if start.is_gt() { (enter, enter_normal) } else { (Ratio::ZERO, level) };
        Some(Meeting { t, normal, ties: Ties::of(ties) })
    }

    /// When a box that starts inside has left, unless it never does.
    pub fn leaving(&self) -> Option<Ratio> {
        let moving = self.0.iter().filter(|window| window.d.sign().is_ne());
        moving.map(|window| Ratio::new(window.near_and_far().1, &window.d)).min()
    }

    /// The part of the move from one share of it to another.
    pub fn during(mut self, [from, to]: [f64; 2]) -> Self {
        for window in &mut self.0 {
            let [start, end] = [from, to].map(|share| Exact::from(share) * &window.d);
            *window = Window { low: &window.low - &start, high: &window.high - &start, d: end - start };
        }
        self
    }

    /// The same move against b with its low and its high edges shifted.
    fn shifted(&self, low: [&Exact; 2], high: [&Exact; 2]) -> Self {
        Self(AXES.map(|axis| {
            let window = &self.0[axis];
            Window { low: &window.low + low[axis], high: &window.high + high[axis], d: window.d.clone() }
        }))
    }

    /// Whether a shift of b, by at most the slack on each axis, lets the boxes touch.
    pub fn may_touch(&self, slack: &Exact) -> bool {
        self.shifted([&-slack; 2], [slack; 2]).meeting().is_some()
    }

    /// Whether they penetrate under every such shift. Those under which they do form a convex set, so the four
    /// extreme ones decide.
    pub fn must_penetrate(&self, slack: &Exact) -> bool {
        let back = &-slack;
        [[slack, slack], [slack, back], [back, slack], [back, back]]
            .into_iter()
            .all(|by| self.shifted(by, by).penetrates())
    }

    /// Whether the boxes penetrate at some time.
    pub fn penetrates(&self) -> bool {
        self.clearance_sign().is_lt()
    }

    /// Less if the boxes penetrate, equal if they only touch, and greater if they stay apart.
    pub fn clearance_sign(&self) -> Ordering {
        self.meeting().map_or(Ordering::Greater, |it| it.ties.map_or(Ordering::Less, |_| Ordering::Equal))
    }
}
