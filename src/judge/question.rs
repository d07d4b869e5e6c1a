//! The parts of one shape against those of another, and how far off an answer about them may be.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;

use super::Passing;
use crate::exact::{AXES, Exact, Num, Vector};
use crate::oracle::convex::{Clearance, Convex, Path};
use crate::oracle::sweep;
use crate::setup::Setup;
use crate::shape::plane::{Point, across, dot, magnitude, shadow, sub, unit};
use crate::shape::{Aabb, Shape};

/// Stretches of a move, from one share of it to another.
pub(crate) const START: [f64; 2] = [0.0, 0.0];
pub(crate) const WHOLE: [f64; 2] = [0.0, 1.0];
pub(crate) const END: [f64; 2] = [1.0, 1.0];

const STILL: Vector = [Num::Int(0); 2];

#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub setup: &'a Setup,
    /// The parts of a.
    pub own: &'a [Convex<'a>],
    /// The parts of b. Where two meet, a third must cover the seam, or it would not count as deep.
    pub parts: &'a [Convex<'a>],
    /// The moves of a and of b.
    pub moves: [Vector; 2],
    /// How far off a time, a normal or a push may put the shapes.
    pub slack: f64,
    /// The same for a yes or no. It is 0 where sound code has no cause to round.
    pub slack_of_yes_or_no: f64,
    /// How far off a time may be besides, as a share of the move.
    pub slack_of_time: f64,
    /// What the conventions let pass if the shapes touch exactly, and no more.
    pub touch: Passing,
}

impl<'a> Question<'a> {
    /// Shapes at rest, which may be said to meet or not if they touch.
    pub fn new(setup: &'a Setup, a: &'a Convex<'a>, parts: &'a [Convex<'a>], slack: f64) -> Self {
        Self::of_parts(setup, std::slice::from_ref(a), parts, slack)
    }

    pub fn of_parts(setup: &'a Setup, own: &'a [Convex<'a>], parts: &'a [Convex<'a>], slack: f64) -> Self {
        let (moves, touch) = ([STILL; 2], Passing::EITHER);
        Self { setup, own, parts, moves, slack, slack_of_yes_or_no: slack, slack_of_time: 0.0, touch }
    }

    /// Puts the question about two shapes to `judge`.
    pub fn of_shapes<T>(
        setup: &Setup,
        [a, b]: [&Shape; 2],
        slack: f64,
        judge: impl FnOnce(Question<'_>) -> T,
    ) -> T {
        judge(Question::new(setup, &Convex::new(a), &[Convex::new(b)], slack))
    }

    pub fn moving(self, da: Option<Vector>, db: Option<Vector>) -> Self {
        Self { moves: [da, db].map(|by| by.unwrap_or(STILL)), ..self }
    }

    /// Each part of a with each part of b, at rest.
    #[inline]
    pub fn pairs(&self) -> impl Iterator<Item = Clearance<'a>> + Clone + use<'a> {
        Clearance::of_each(self.own, self.parts)
    }

    /// The same question about two of the parts.
    pub(super) fn about(&self, pair: Clearance<'a>) -> Self {
        Self { own: std::slice::from_ref(pair.a), parts: std::slice::from_ref(pair.b), ..*self }
    }

    pub fn is_one_pair(&self) -> bool {
        self.own.len() * self.parts.len() == 1
    }

    /// The parts of both.
    pub(super) fn all(&self) -> impl Iterator<Item = &'a Convex<'a>> + Clone + use<'a> {
        self.own.iter().chain(self.parts)
    }

    /// How far off a length at rest may be: the slack, and a game's tolerance.
    pub fn leeway(&self) -> f64 {
        (self.slack + self.tolerance(START)).min(f64::MAX)
    }

    /// A game's tolerance for the gap or the depth that a has in this stretch.
    pub(super) fn tolerance(&self, times: [f64; 2]) -> f64 {
        let path = self.path(times);
        let of_pair = |pair: Clearance<'_>| {
            let (a, b) = (&pair.a.outline, &pair.b.outline);
            let longest = magnitude(a.bounds().size()).max(magnitude(b.bounds().size()));
            // The depth and the tolerance in one direction.
            let along = |direction: Point| {
                let [[a0, a1], [b0, b1]] = [a, b].map(|it| {
                    let [low, high] = shadow(&it.points, direction);
                    [low - it.radius, high + it.radius]
                });
                let [first, last] = times.map(|time| time * dot(self.by(), direction));
                let depth = (a1 + first.max(last) - b0).min(b1 - a0 - first.min(last));
                (depth, self.setup.tolerance((a1 - a0).max(b1 - b0), longest))
            };
            let nearest = pair.on(&path).estimate();
            // Shapes that overlap may seem to be parted across any edge, and not only the shortest way.
            let others = a.edges().chain(b.edges()).map(|[start, end]| along(unit(across(sub(end, start)))));
            let others = others
                .filter(|&(depth, tolerance)| nearest.clearance < 0.0 && depth <= tolerance + self.slack);
            others.map(|(_, tolerance)| tolerance).fold(along(nearest.normal).1, f64::max)
        };
        self.pairs().map(of_pair).fold(0.0, f64::max)
    }

    /// The same question with more slack: for a place, and for a yes or no unless that is exact.
    pub(super) fn eased(self, of_place: f64, of_yes_or_no: f64) -> Self {
        let add = |slack: f64, more: f64| (slack + more).min(f64::MAX);
        let of_yes_or_no = if self.slack_of_yes_or_no > 0.0 { of_yes_or_no } else { 0.0 };
        Self {
            slack: add(self.slack, of_place),
            slack_of_yes_or_no: add(self.slack_of_yes_or_no, of_yes_or_no),
            ..self
        }
    }

    /// The move of a as b sees it, rounded.
    pub fn by(&self) -> Point {
        sub(self.moves[0].map(Num::approx), self.moves[1].map(Num::approx))
    }

    pub fn exact_move(&self) -> [Exact; 2] {
        AXES.map(|axis| Exact::from(self.moves[0][axis]) - Exact::from(self.moves[1][axis]))
    }

    pub fn speed(&self) -> f64 {
        self.by()[0].hypot(self.by()[1])
    }

    pub fn path(&self, times: [f64; 2]) -> Path {
        Path::along(self.exact_move(), times)
    }

    /// For each pair of parts, both radii together.
    pub(super) fn radii(&self) -> impl Iterator<Item = f64> {
        self.pairs().map(|pair| pair.a.outline.radius + pair.b.outline.radius)
    }

    /// Whether all parts are boxes with their sides along the axes, however they are written.
    pub fn are_boxes(&self) -> bool {
        self.all().all(|it| it.shape.as_box().is_some())
    }

    /// Whether a comes within `distance` of b at some time in the stretch.
    pub fn comes_within(&self, times: [f64; 2], distance: f64) -> bool {
        self.pairs().any(|pair| self.compare(pair, times, distance).is_le())
    }

    /// Whether a is deeper in b than `depth` at no time in the stretch.
    pub fn stays_out(&self, times: [f64; 2], depth: f64) -> bool {
        self.pairs().all(|pair| self.compare(pair, times, -depth).is_ge())
    }

    /// Whether the shapes touch during the move, and never overlap.
    pub fn only_touches(&self) -> bool {
        self.comes_within(WHOLE, 0.0) && self.stays_out(WHOLE, 0.0)
    }

    /// How the least clearance in a stretch compares with `bound`. Code for boxes rounds, and keeps its margin, on each
    /// axis by itself. So they are measured by the larger of the two, which differs only near a corner.
    fn compare(&self, at_rest: Clearance<'_>, times: [f64; 2], bound: f64) -> Ordering {
        let path_of =
            |a: &Aabb, b: &Aabb| sweep::Path::new(a, &self.moves[0], b, &self.moves[1]).during(times);
        // Exact ties of rectangles are common, and their own oracle settles them soonest.
        if let (0.0, Shape::Rect(a), Shape::Rect(b)) = (bound, &*at_rest.a.shape, &*at_rest.b.shape)
            && !b.has_zero_size()
        {
            return path_of(&Aabb::new(a), &Aabb::new(b)).clearance_sign();
        }
        let path = (times != START && self.moves != [STILL; 2]).then(|| self.path(times));
        let clearance = path.as_ref().map_or(at_rest, |path| at_rest.on(path));
        let order = clearance.compare(bound);
        let is_beyond = bound != 0.0 && order == bound.total_cmp(&0.0);
        let boxes = is_beyond.then(|| at_rest.a.shape.as_box().zip(at_rest.b.shape.as_box())).flatten();
        let diagonal = (1.001 * SQRT_2 * bound).clamp(f64::MIN, f64::MAX);
        let Some((a, b)) = boxes.filter(|_| clearance.compare(diagonal) != order) else { return order };
        let (path, slack) = (path_of(&a, &b), Exact::from(bound.abs()));
        let is_within = if bound > 0.0 { path.may_touch(&slack) } else { !path.must_penetrate(&slack) };
        if is_within { Ordering::Equal } else { order }
    }
}

/// Whether a finite point is in one of the parts, or within `distance` of it.
pub(super) fn is_near(parts: &[Convex<'_>], point: Point, distance: f64) -> bool {
    let point = Shape::Point(point.map(Num::Float));
    Clearance::of_each(&[Convex::new(&point)], parts).any(|it| it.compare(distance.min(f64::MAX)).is_le())
}
