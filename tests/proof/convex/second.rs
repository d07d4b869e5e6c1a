//! The second oracle for convex shapes, which shares no code and no method with the first.
//!
//! The first looks for the direction in which the gap is widest. This one builds the hull of all differences of the
//! two cores, and measures from the origin to its nearest edge.

use std::cmp::Ordering;

use hitproof::Rectangle;
use hitproof::shapes::AnyShape;
use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::draw::Scalar;
use crate::second::{Q, Region, exact};

type Point = [BigInt; 2];

/// The hull of some points, grown by a radius.
pub struct Rounded {
    points: Vec<[Q; 2]>,
    radius: Q,
}

impl Rounded {
    pub fn of<R: Rectangle<Number: Scalar>>(shape: &AnyShape<R>) -> Self {
        let around = |centre: [Q; 2], u: [Q; 2], v: [Q; 2]| {
            let corner = |[s, t]: [i32; 2]| {
                let signed = |sign, part: &Q| if sign > 0 { part.clone() } else { -part };
                [0, 1].map(|axis| &centre[axis] + signed(s, &u[axis]) + signed(t, &v[axis]))
            };
            [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(corner).into()
        };
        let (points, radius) = match shape {
            &AnyShape::Rect(rect) => {
                let Region { centre, half: [w, h] } = Region::of(rect);
                (around(centre, [w, Q::zero()], [Q::zero(), h]), Q::zero())
            }
            AnyShape::Circle(it) => (vec![exact([it.cx, it.cy])], it.r.exact()),
            AnyShape::Segment(it) => (vec![exact([it.x0, it.y0]), exact([it.x1, it.y1])], Q::zero()),
            AnyShape::Capsule(it) => (vec![exact([it.x0, it.y0]), exact([it.x1, it.y1])], it.r.exact()),
            AnyShape::Obb(it) => {
                // A turned box is defined by these four rounded products.
                let [w, h, angle] = [it.half_w, it.half_h, it.angle].map(|number| float(&number.exact()));
                let (sin, cos) = angle.sin_cos();
                (
                    around(exact([it.cx, it.cy]), exact([w * cos, w * sin]), exact([-h * sin, h * cos])),
                    Q::zero(),
                )
            }
            AnyShape::Polygon(it) => (it.vertices.iter().copied().map(exact).collect(), Q::zero()),
            AnyShape::Point(it) => (vec![exact(*it)], Q::zero()),
            _ => panic!("no model of {:?}", shape.kind()),
        };
        Self { points, radius }
    }

    /// The low edges on x and y, and the high ones.
    pub fn extremes(&self) -> [f64; 4] {
        let on = |axis: usize| self.points.iter().map(move |point| &point[axis]);
        let [low, high] = [
            [0, 1].map(|axis| on(axis).min().unwrap() - &self.radius),
            [0, 1].map(|axis| on(axis).max().unwrap() + &self.radius),
        ];
        [&low[0], &low[1], &high[0], &high[1]].map(float)
    }

    /// All that it covers during a move.
    pub fn swept(mut self, by: [f64; 2]) -> Self {
        if by != [0.0; 2] {
            let [dx, dy] = exact(by);
            self.points.extend(self.points.clone().into_iter().map(|[x, y]| [x + &dx, y + &dy]));
        }
        self
    }
}

fn float(value: &Q) -> f64 {
    value.to_f64().unwrap()
}

/// The points as whole numbers, and what they were multiplied by. That spares a division in every step.
fn whole_points<'a>(points: impl Iterator<Item = &'a [Q; 2]> + Clone) -> (Vec<Point>, BigInt) {
    // Every denominator is a power of two, so the greatest is a multiple of all.
    let scale = points.clone().flatten().map(Q::denom).max().unwrap().clone();
    let whole = |value: &Q| value.numer() << (scale.bits() - value.denom().bits());
    (points.map(|point| point.each_ref().map(whole)).collect(), scale)
}

fn minus(a: &Point, b: &Point) -> Point {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

fn dot(a: &Point, b: &Point) -> BigInt {
    &a[0] * &b[0] + &a[1] * &b[1]
}

fn cross(a: &Point, b: &Point) -> BigInt {
    &a[0] * &b[1] - &a[1] * &b[0]
}

/// The places in `points` of the hull's corners, in the order of positive area.
fn hull(points: &[Point]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by_key(|&at| &points[at]);
    order.dedup_by_key(|&mut at| &points[at]);
    let chain = |order: &mut dyn Iterator<Item = &usize>| {
        let mut chain: Vec<usize> = Vec::new();
        for &next in order {
            while let [.., p, q] = chain[..]
                && !cross(&minus(&points[q], &points[p]), &minus(&points[next], &points[p])).is_positive()
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    if order.len() == 1 { order } else { [chain(&mut order.iter()), chain(&mut order.iter().rev())].concat() }
}

/// The corners of the hull of some points.
pub fn corners<T: Scalar>(points: &[[T; 2]]) -> Vec<[T; 2]> {
    let rational: Vec<_> = points.iter().copied().map(exact).collect();
    hull(&whole_points(rational.iter()).0).into_iter().map(|at| points[at]).collect()
}

/// The squared distance from the origin to an edge.
fn squared_distance(from: &Point, to: &Point) -> Q {
    let edge = minus(to, from);
    if !dot(from, &edge).is_negative() {
        Q::from_integer(dot(from, from))
    } else if !dot(to, &edge).is_positive() {
        Q::from_integer(dot(to, to))
    } else {
        Q::new_raw(cross(from, to).pow(2), dot(&edge, &edge))
    }
}

/// The signed distance of two cores, less both radii.
pub struct Clearance {
    /// The distance times its own size, which keeps its sign and its order and is rational.
    signed_square: Q,
    radii: Q,
    /// The way from b to a across the nearest edge, or from the nearest corner.
    way: Point,
}

impl Clearance {
    pub fn of(a: &Rounded, b: &Rounded) -> Self {
        let (points, scale) = whole_points(a.points.iter().chain(&b.points));
        let (of_a, of_b) = points.split_at(a.points.len());
        let differences: Vec<Point> = of_a.iter().flat_map(|p| of_b.iter().map(|q| minus(p, q))).collect();
        let corners: Vec<&Point> = hull(&differences).into_iter().map(|at| &differences[at]).collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let is_inside = edges.clone().all(|(from, to)| cross(from, to).is_positive());
        let (square, from, to) =
            edges.map(|(from, to)| (squared_distance(from, to), *from, *to)).min().unwrap();
        let ((top, bottom), edge) = (square.into_raw(), minus(to, from));
        let corner =
            [from, to].into_iter().find(|it| !is_inside && top.is_positive() && dot(it, it) * &bottom == top);
        // Beside a hull of no area, the edge may run either way.
        let side = if !is_inside && cross(from, to).is_positive() { -1 } else { 1 };
        let way = corner.cloned().unwrap_or_else(|| [-&edge[1] * side, &edge[0] * side]);
        let signed_square = Q::new_raw(if is_inside { -top } else { top }, bottom * scale.pow(2));
        Self { signed_square, radii: &a.radius + &b.radius, way }
    }

    /// The unit direction in which a is nearest to being clear of b.
    pub fn normal(&self) -> [f64; 2] {
        let larger = self.way[0].abs().max(self.way[1].abs());
        if larger.is_zero() {
            return [1.0, 0.0];
        }
        let [x, y] = self.way.clone().map(|part| float(&Q::new_raw(part, larger.clone())));
        [x / x.hypot(y), y / x.hypot(y)]
    }

    pub fn compare(&self, bound: f64) -> Ordering {
        let (top, bottom) = (bound.exact() + &self.radii).into_raw();
        self.signed_square.cmp(&Q::new_raw(top.abs() * top, bottom.pow(2)))
    }

    /// The clearance as a float, to within a rounding or two.
    pub fn rounded(&self) -> f64 {
        let (top, bottom) = (self.signed_square.numer(), self.signed_square.denom());
        let extra = BigInt::one() << 128_u32;
        let distance = Q::new_raw((top.abs() * bottom * extra.pow(2)).sqrt() * top.signum(), bottom * extra);
        let top = distance.numer() * self.radii.denom() - self.radii.numer() * distance.denom();
        float(&Q::new_raw(top, distance.denom() * self.radii.denom())).clamp(f64::MIN, f64::MAX)
    }
}
