//! The clearance in floats. As a filter it answers only where rounding cannot have mattered.

use std::cmp::Ordering;

use super::{Clearance, Cores, Line};
use crate::exact::{Exact, Num, greater, lesser, order};
use crate::shape::plane::{
    Point, across, add, dot, from_segment, length, magnitude, scaled, shadow, sub, unit,
};
use crate::shape::{Outline, Shape};

/// No length here is off by more than this share of the sum of the largest coordinates of a, b and the path. Each
/// takes about a dozen roundings of numbers of that size, and this is 64.
const ERROR: f64 = 32.0 * f64::EPSILON;

/// Whether differences of such numbers, and products of those, neither overflow nor underflow.
#[inline]
fn is_safe(value: f64) -> bool {
    (value.abs() < 1e100) & ((value.abs() > 1e-100) | (value == 0.0))
}

#[inline]
fn reach_of(points: &[Point]) -> f64 {
    let safe =
        |point: Point| if is_safe(point[0]) & is_safe(point[1]) { magnitude(point) } else { f64::INFINITY };
    points.iter().fold(0.0, |reach, &point| greater(reach, safe(point)))
}

/// The largest coordinate of a core, or infinity if rounding may have left it concave.
#[inline]
pub(super) fn reach(shape: &Shape, outline: &Outline) -> f64 {
    let reach = reach_of(&outline.points);
    let is_convex = match shape {
        Shape::Obb { half, .. } => lesser(half[0].approx(), half[1].approx()) > 1e-13 * reach,
        Shape::Polygon(vertices) => matches!(vertices[0][0], Num::Float(_)) || reach < 9e15,
        _ => true,
    };
    if is_convex { reach } else { f64::INFINITY }
}

/// A clearance, rounded, and the direction from b to a in which it is measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub clearance: f64,
    pub normal: Point,
}

/// The clearance of two outlines at rest.
pub(crate) fn estimate(a: &Outline, b: &Outline) -> Estimate {
    Rounded { a, b, path: None }.estimate()
}

/// The sign of the clearance of two circles, where floats show it. Each square is off by under 4 roundings.
#[inline]
pub(crate) fn sign_for_circles(a: &Shape, b: &Shape) -> Option<Ordering> {
    let floats = |shape: &Shape| match *shape {
        Shape::Circle { centre: [Num::Float(x), Num::Float(y)], radius: Num::Float(r) } => Some(([x, y], r)),
        _ => None,
    };
    let ((p, r), (q, s)) = (floats(a)?, floats(b)?);
    let (distance, radii) = (dot(sub(p, q), sub(p, q)), (r + s) * (r + s));
    ((distance - radii).abs() > ERROR * (distance + radii) + 1e-290).then(|| order(distance, radii))
}

/// How a gap compares with `apart` times the length of a direction, where floats show it. Each side is off by under
/// 10 roundings of its own size.
pub(super) fn compare_with_length(gap: &Exact, apart: &Exact, direction: &[Exact; 2]) -> Option<Ordering> {
    let (gap, apart, direction) = (gap.rough(), apart.rough(), direction.each_ref().map(Exact::rough));
    let are_safe = [gap, apart, magnitude(direction)].into_iter().all(|it| it != 0.0 && is_safe(it));
    let apart = apart * length(direction);
    (are_safe && (gap - apart).abs() > ERROR * gap.abs()).then(|| order(gap, apart))
}

impl<'a> Clearance<'a> {
    #[inline]
    fn rounded(&self) -> Rounded<'a> {
        Rounded { a: &self.a.outline, b: &self.b.outline, path: self.path.map(|path| path.rounded) }
    }

    #[inline]
    fn error(&self, bound: f64) -> f64 {
        let path = self.path.map_or(0.0, |path| reach_of(&path.rounded));
        let lengths = self.a.outline.radius + self.b.outline.radius + bound.abs();
        ERROR * (self.a.reach + self.b.reach + path + lengths) + 1e-120
    }

    /// For describing a case, never for judging it.
    pub fn estimate(&self) -> Estimate {
        self.rounded().estimate()
    }

    #[inline]
    pub(super) fn compare_in_floats(&self, bound: f64) -> Option<Ordering> {
        let (rounded, error) = (self.rounded(), self.error(bound));
        let apart = bound + rounded.a.radius + rounded.b.radius;
        if error == f64::INFINITY {
            return None;
        }
        let distance = match (&*rounded.a.points, &*rounded.b.points, self.path) {
            (&[a], &[b], None) => length(sub(a, b)),
            _ => match rounded.widest_across_edges(apart + error) {
                Some((gap, _)) if gap > apart + error || gap < -error => gap,
                _ => length(rounded.between_outlines()),
            },
        };
        // Cores that overlap by up to twice the error count as just apart.
        let doubt = if distance.abs() > 4.0 * error { error } else { 8.0 * error };
        ((distance - apart).abs() > doubt).then(|| order(distance, apart))
    }

    /// The distance at rest, where floats give it to one part in 2^30 or show that it is 0.
    #[inline]
    pub(super) fn distance_in_floats(&self) -> Option<f64> {
        let (rounded, error) = (self.rounded(), self.error(0.0));
        let between_cores = match (&*rounded.a.points, &*rounded.b.points) {
            (&[a], &[b]) => length(sub(a, b)),
            _ if rounded.widest_across_edges(-error).is_some_and(|(gap, _)| gap < -error) => {
                return Some(0.0);
            }
            (a, b) => lesser(least_square(a, b), least_square(b, a)).sqrt(),
        };
        let distance = between_cores - (rounded.a.radius + rounded.b.radius);
        let is_clear = (distance > error * (1 << 30) as f64) | (distance < -8.0 * error);
        is_clear.then_some(greater(distance, 0.0))
    }

    /// The corners of a that may be the first in a direction, and those of b that may be the last. There are none
    /// if floats show that the gap is less than `bound`.
    pub(super) fn corners_that_may_lead(
        &self,
        direction: &[Exact; 2],
        bound: f64,
    ) -> Option<[impl Iterator<Item = usize>; 2]> {
        let (Rounded { a, b, path }, direction) = (self.rounded(), direction.each_ref().map(Exact::rough));
        let is_usable = is_safe(magnitude(direction)) && direction != [0.0; 2];
        let (direction, error) =
            if is_usable { (unit(direction), self.error(bound)) } else { ([0.0; 2], f64::INFINITY) };
        let (start, end) = (shadow(&a.points, direction)[0], shadow(&b.points, direction)[1]);
        let gap = start + path.map_or(0.0, |path| shadow(&path, direction)[0]) - end;
        let near = move |(outline, at): (&'a Outline, f64)| {
            let is_near = move |corner: &usize| {
                error.is_infinite() || (dot(outline.points[*corner], direction) - at).abs() <= error
            };
            (0..outline.points.len()).filter(is_near)
        };
        (error.is_infinite() || gap + error >= bound + a.radius + b.radius)
            .then(|| [(a, start), (b, end)].map(near))
    }

    /// The lines, without those on which floats show that the gap is less than `bound` both ways.
    pub(super) fn lines_that_may_reach(&self, bound: f64) -> impl Iterator<Item = Line> {
        let (rounded, error) = (self.rounded(), self.error(bound));
        let apart = bound + rounded.a.radius + rounded.b.radius;
        let path = rounded.path.unwrap_or_default();
        let cores = Cores { a: &*rounded.a.points, b: &*rounded.b.points, path };
        let span = rounded.a.bounds().moved(path[0]).union(&rounded.a.bounds().moved(path[1]));
        let span = length(span.union(&rounded.b.bounds()).size());
        let has_one_end = self.distinct_ends() == 1;
        cores.lines().filter(move |&line| {
            if has_one_end && matches!(line, Line::Corners { end: 1, .. }) {
                return false;
            }
            // A direction that is off by the error turns the shadows by as much over its own length.
            let direction = cores.direction(line);
            let (gap, length) = (rounded.gap(direction).0, length(direction));
            let falls_short =
                gap + error * (length + 2.0 * span + error) < apart * length - error * apart.abs();
            !(falls_short && error.is_finite())
        })
    }
}

/// The square of the least distance from the points to an edge between the corners. It has no branch to mispredict.
#[inline]
fn least_square(corners: &[Point], points: &[Point]) -> f64 {
    let (mut least, mut start) = (f64::INFINITY, corners[corners.len() - 1]);
    for &end in corners.iter().filter(|_| corners.len() > 1) {
        let edge = sub(end, start);
        let per_square = greater(dot(edge, edge), f64::MIN_POSITIVE).recip();
        for &point in points {
            let offset = sub(point, start);
            let between =
                sub(offset, scaled(edge, lesser(greater(dot(offset, edge) * per_square, 0.0), 1.0)));
            least = lesser(least, dot(between, between));
        }
        start = end;
    }
    least
}

#[derive(Clone, Copy)]
struct Rounded<'a> {
    a: &'a Outline,
    b: &'a Outline,
    path: Option<[Point; 2]>,
}

impl Rounded<'_> {
    fn estimate(&self) -> Estimate {
        // Measured from a corner, small shapes far from the origin lose no more than any others.
        let [a, b] = [self.a, self.b].map(|it| it.moved(scaled(self.b.points[0], -1.0)));
        let path = self.path.map_or(0.0, |[from, to]| greater(magnitude(from), magnitude(to)));
        let error = ERROR * (a.bounds().magnitude() + b.bounds().magnitude() + path);
        Rounded { a: &a, b: &b, path: self.path }.estimate_to_within(error)
    }

    fn estimate_to_within(&self, error: f64) -> Estimate {
        let widest = self.widest_across_edges(f64::INFINITY);
        let (distance, normal) = match widest {
            Some((gap, normal)) if gap < -error => (gap, normal),
            _ => {
                let between = self.between_outlines();
                let distance = length(between);
                // Between cores that touch, only an edge gives a direction.
                widest
                    .filter(|(gap, _)| distance <= 64.0 * error && *gap >= distance - 4.0 * error)
                    .unwrap_or((distance, between))
            }
        };
        Estimate { clearance: distance - self.a.radius - self.b.radius, normal: unit(normal) }
    }

    /// The wider of the two gaps on a line, times the length of `direction`, and 1 or -1 for the side that a is on.
    #[inline]
    fn gap(&self, direction: Point) -> (f64, f64) {
        let ([a_low, a_high], [b_low, b_high]) =
            (shadow(&self.a.points, direction), shadow(&self.b.points, direction));
        let [least, most] = self.path.map_or([0.0; 2], |path| shadow(&path, direction));
        let (ahead, behind) = (a_low + least - b_high, b_low - a_high - most);
        if ahead > behind { (ahead, 1.0) } else { (behind, -1.0) }
    }

    /// The widest gap between the cores across an edge or the path, or the first that is wider than `enough`.
    #[inline]
    fn widest_across_edges(&self, enough: f64) -> Option<(f64, Point)> {
        let mut widest: Option<(f64, Point)> = None;
        for corners in [&*self.a.points, &*self.b.points, self.path.as_ref().map_or(&[][..], |path| path)] {
            let Some(mut last) = corners.last().copied() else { continue };
            for &corner in &corners[..if corners.len() == 2 { 1 } else { corners.len() }] {
                let direction = across(sub(corner, std::mem::replace(&mut last, corner)));
                if direction == [0.0; 2] {
                    continue;
                }
                let (gap, side) = self.gap(direction);
                let gap = gap / length(direction);
                if widest.is_none_or(|(widest, _)| gap > widest) {
                    widest = Some((gap, scaled(direction, side)));
                    if gap > enough {
                        return widest;
                    }
                }
            }
        }
        widest
    }

    /// The shortest move from an edge of b's core to an edge of all that a's core covers.
    fn between_outlines(&self) -> Point {
        let mut shortest = (f64::INFINITY, [0.0; 2]);
        let mut offer = |between: Point, side: f64| {
            if dot(between, between) < shortest.0 {
                shortest = (dot(between, between), scaled(between, side));
            }
        };
        let [from, to] = self.path.unwrap_or_default();
        for &by in &[from, to][..if from == to { 1 } else { 2 }] {
            for edge in self.b.edges() {
                self.a.points.iter().for_each(|&corner| offer(from_segment(edge, add(corner, by)), 1.0));
            }
            for edge in self.a.edges().filter(|_| self.a.points.len() > 1) {
                self.b.points.iter().for_each(|&corner| offer(from_segment(edge, sub(corner, by)), -1.0));
            }
        }
        for &corner in self.a.points.iter().filter(|_| from != to) {
            self.b.points.iter().for_each(|&other| offer(from_segment([from, to], sub(other, corner)), -1.0));
        }
        shortest.1
    }
}
