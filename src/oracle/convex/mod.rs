//! Any two convex shapes, at rest or with one of them moving.
//!
//! Every shape is a core (a point, a segment or a polygon) grown by a radius. The clearance of two shapes is their
//! distance, or minus their depth. That is the widest gap between their shadows on any line, and the gap is widest
//! across an edge or from one corner to another. Comparing it with a bound takes only sums and products.

pub(crate) mod concave;
pub(crate) mod contact;
pub(crate) mod estimate;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use crate::exact::{AXES, Exact, first_float};
use crate::shape::plane::Point;
use crate::shape::{Outline, Shape};

/// A convex shape, ready to be measured.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Convex<'a> {
    pub shape: Cow<'a, Shape>,
    pub outline: Outline,
    /// The largest coordinate of the core, or infinity where floats cannot stand in for it.
    reach: f64,
}

impl<'a> Convex<'a> {
    #[inline]
    pub fn new(shape: &'a Shape) -> Self {
        Self::of(Cow::Borrowed(shape))
    }

    #[inline]
    fn of(shape: Cow<'a, Shape>) -> Self {
        let outline = shape.outline();
        Self { reach: estimate::reach(&shape, &outline), shape, outline }
    }

    /// The parts of any valid shape.
    pub fn parts(shape: &Shape) -> Vec<Self> {
        shape.convex_parts().into_iter().map(|part| Self::of(Cow::Owned(part))).collect()
    }
}

/// The moves that a makes, relative to b: all the multiples of one move, from one share of it to another.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    by: [Exact; 2],
    shares: [f64; 2],
    rounded: [Point; 2],
}

impl Path {
    /// The shares must be finite.
    pub fn along(by: [Exact; 2], shares: [f64; 2]) -> Self {
        Self { rounded: shares.map(|share| by.each_ref().map(|part| part.rough_times(share))), by, shares }
    }

    /// Every place during a move.
    pub fn during(by: [Exact; 2]) -> Self {
        Self::along(by, [0.0, 1.0])
    }

    fn ends(&self) -> [[Exact; 2]; 2] {
        self.shares.map(|share| self.by.each_ref().map(|part| part * Exact::from(share)))
    }
}

/// The distance between two shapes or, if negative, the length of the shortest move that parts them.
#[derive(Clone, Copy)]
pub(crate) struct Clearance<'a> {
    pub a: &'a Convex<'a>,
    pub b: &'a Convex<'a>,
    path: Option<&'a Path>,
}

impl<'a> Clearance<'a> {
    #[inline]
    pub fn of(a: &'a Convex<'a>, b: &'a Convex<'a>) -> Self {
        Self { a, b, path: None }
    }

    /// That of each part of one shape and each part of another. The least is that of the shapes, if they are apart.
    #[inline]
    pub fn of_each(a: &'a [Convex<'a>], b: &'a [Convex<'a>]) -> impl Iterator<Item = Self> + Clone {
        a.iter().flat_map(move |a| b.iter().map(move |b| Self::of(a, b)))
    }

    /// The clearance between b and all that a covers on a path.
    pub fn on(self, path: &'a Path) -> Self {
        Self { path: Some(path), ..self }
    }

    /// How the clearance compares with a finite bound, exactly.
    #[inline]
    pub fn compare(&self, bound: f64) -> Ordering {
        self.compare_in_floats(bound).unwrap_or_else(|| self.compare_exactly(bound))
    }

    /// The distance to one part in 2^30. It is 0 if the shapes meet, and only then.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.distance_in_floats().unwrap_or_else(|| match self.compare(0.0) {
            Ordering::Greater => first_float(f64::MAX, &|bound| self.compare(bound).is_le()),
            _ => 0.0,
        })
    }

    #[inline(never)]
    fn compare_exactly(&self, bound: f64) -> Ordering {
        let cores = self.cores();
        let mut widest = Ordering::Less;
        for direction in self.directions(&cores, bound) {
            widest = widest.max(self.compare_gap(&cores, &direction, bound));
            if widest.is_gt() {
                break;
            }
        }
        widest
    }

    /// Whether the gap is at least `bound` in some direction from b to a that lies between two, which are less than
    /// a half turn apart with the second to the left.
    pub fn has_gap_between(&self, sides: [Point; 2], bound: f64) -> bool {
        let (cores, [right, left]) = (self.cores(), sides.map(|direction| direction.map(Exact::from)));
        let is_left = |of: &[Exact; 2], it: &[Exact; 2]| &of[0] * &it[1] > &of[1] * &it[0];
        let between = self.directions(&cores, bound).filter(|it| is_left(&right, it) && is_left(it, &left));
        let mut all = [right.clone(), left.clone()].into_iter().chain(between);
        all.any(|direction| self.compare_gap(&cores, &direction, bound).is_ge())
    }

    /// Both ways along each line.
    fn directions(&self, cores: &ExactCores, bound: f64) -> impl Iterator<Item = [Exact; 2]> {
        let one_way = self.lines_that_may_reach(bound).map(|line| cores.direction(line));
        one_way.filter(|it| *it != [Exact::ZERO; 2]).flat_map(|it| [it.each_ref().map(|part| -part), it])
    }

    /// Compares with `bound` how far a's shadow starts beyond the end of b's.
    fn compare_gap(&self, cores: &ExactCores, direction: &[Exact; 2], bound: f64) -> Ordering {
        let Some([of_a, of_b]) = self.corners_that_may_lead(direction, bound) else { return Ordering::Less };
        let start_of_a = of_a.map(|corner| dot(&cores.a[corner], direction)).min();
        let end_of_b = of_b.map(|corner| dot(&cores.b[corner], direction)).max();
        let start_of_path = cores.path[..self.distinct_ends()].iter().map(|end| dot(end, direction)).min();
        let [a, path, b] = [start_of_a, start_of_path, end_of_b].map(|it| it.unwrap_or(Exact::ZERO));
        let (gap, radius) = (a + path - b, |it: &Convex<'_>| Exact::from(it.shape.radius()));
        let apart = Exact::from(bound) + radius(self.a) + radius(self.b);
        // The gap is in units of the direction's length, which is a root. So compare squares, each with its sign.
        estimate::compare_with_length(&gap, &apart, direction)
            .unwrap_or_else(|| (&gap * gap.abs()).cmp(&(&apart * apart.abs() * dot(direction, direction))))
    }

    fn distinct_ends(&self) -> usize {
        1 + usize::from(self.path.is_some_and(|path| path.shares[0] != path.shares[1]))
    }

    fn cores(&self) -> ExactCores {
        let path = self.path.map_or([[Exact::ZERO; 2], [Exact::ZERO; 2]], Path::ends);
        Cores { a: self.a.shape.core(), b: self.b.shape.core(), path }
    }
}

/// A line on which the gap may be widest.
#[derive(Clone, Copy)]
enum Line {
    /// Any will do for two points in one place.
    AlongX,
    AcrossEdgeOfA(usize),
    AcrossEdgeOfB(usize),
    AcrossPath,
    /// From a corner of b to a corner of a, at one end of the path.
    Corners {
        a: usize,
        b: usize,
        end: usize,
    },
}

/// The corners of both cores and the ends of a's path, exact or rounded.
struct Cores<List, T> {
    a: List,
    b: List,
    path: [[T; 2]; 2],
}

type ExactCores = Cores<Vec<[Exact; 2]>, Exact>;

impl<List: AsRef<[[T; 2]]>, T> Cores<List, T>
where
    T: Clone + PartialOrd + From<f64> + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    fn lines(&self) -> impl Iterator<Item = Line> + use<List, T> {
        let (in_a, in_b) = (self.a.as_ref().len(), self.b.as_ref().len());
        let corners =
            move |end| (0..in_a).flat_map(move |a| (0..in_b).map(move |b| Line::Corners { a, b, end }));
        let edges = (0..in_a).map(Line::AcrossEdgeOfA).chain((0..in_b).map(Line::AcrossEdgeOfB));
        [Line::AlongX, Line::AcrossPath].into_iter().chain(edges).chain(corners(0)).chain(corners(1))
    }

    /// One of a line's two directions, of any length.
    fn direction(&self, line: Line) -> [T; 2] {
        let across = |corners: &[[T; 2]], at: usize| {
            let ([x0, y0], [x1, y1]) = (corners[at].clone(), corners[(at + 1) % corners.len()].clone());
            [y1 - y0, x0 - x1]
        };
        match line {
            Line::AlongX => [1.0.into(), 0.0.into()],
            Line::AcrossEdgeOfA(at) => across(self.a.as_ref(), at),
            Line::AcrossEdgeOfB(at) => across(self.b.as_ref(), at),
            Line::AcrossPath => across(&self.path, 0),
            Line::Corners { a, b, end } => {
                let (a, b, by) = (&self.a.as_ref()[a], &self.b.as_ref()[b], &self.path[end]);
                AXES.map(|axis| a[axis].clone() - b[axis].clone() + by[axis].clone())
            }
        }
    }
}

fn dot(a: &[Exact; 2], b: &[Exact; 2]) -> Exact {
    &a[0] * &b[0] + &a[1] * &b[1]
}
