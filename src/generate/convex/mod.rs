//! Constructs two shapes of any kinds, at rest or in motion.
//!
//! b is made about the origin, and a is placed against one of its features. Then both are carried anywhere in the
//! domain and rounded, so what was built to touch ends up within a rounding of touching.

mod contact;
mod motion;
mod parts;
mod rest;
mod shapes;

use super::Random;
use super::frame::Frame;
use crate::exact::{Num, Vector, whole};
use crate::setup::{Capability, Setup};
use crate::shape::plane::{Point, add, magnitude, turned};
use crate::shape::{Draft, Kind, Shape};

/// A case of any query about shapes. A point, and the start of a ray, is an a of no size.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    pub a: Shape,
    pub b: Shape,
    pub da: Option<Vector>,
    pub db: Option<Vector>,
}

impl Scene {
    pub fn numbers(&self) -> impl Iterator<Item = &Num> + Clone {
        self.a.numbers().chain(self.b.numbers()).chain(self.da.iter().chain(&self.db).flatten())
    }
}

/// Whether a is a point, and whether it moves.
pub(crate) fn has_point(setup: &Setup) -> bool {
    matches!(setup.terms.suite.query, "point" | "ray" | "bounds") || setup.kinds()[0] == Kind::Point
}

pub(crate) fn has_move(setup: &Setup) -> bool {
    matches!(setup.terms.suite.query, "sweep" | "ray")
}

pub(crate) fn has_concave(setup: &Setup) -> bool {
    takes_concave(setup) && setup.terms.concave && setup.can(Capability::Concave)
}

/// Whether the suite has a polygon, which could be concave.
pub(crate) fn takes_concave(setup: &Setup) -> bool {
    setup.kinds().contains(&Kind::Polygon)
        && matches!(setup.terms.suite.query, "point" | "overlap" | "ray" | "sweep" | "distance")
}

/// A scene of any size, anywhere in the domain.
pub(crate) fn seeded(setup: &Setup, random: &mut Random) -> Scene {
    let frame = Frame::moving(setup, random);
    let origin = frame.point([0.0; 2]).map(Num::approx);
    let ulp = setup.format.number.ulp(magnitude(origin) + 4.0 * frame.scale);
    let finest = if setup.is_integer() { 16.0 * ulp } else { 128.0 * ulp };
    let least = finest.max(setup.lattice.step / 64.0).max(frame.sizes[0]);
    let scale = frame.scale.max(4.0 * least).min(frame.sizes[1] / 2.0).max(least);
    let (grain, slack) = (frame.grain, frame.slack);
    Maker { setup, random, origin, scale, sizes: [least, frame.sizes[1]], grain, slack, is_small: false }
        .scene()
}

/// A scene of small whole numbers, where shapes often touch exactly.
pub(crate) fn small(setup: &Setup, random: &mut Random) -> Scene {
    let (grain, origin) = (setup.lattice.step, [setup.lattice.centre; 2]);
    let (scale, sizes) = (6.0 * grain, [grain, setup.terms.max_size.min(12.0 * grain)]);
    Maker { setup, random, origin, scale, sizes, grain, slack: 0.0, is_small: true }.scene()
}

/// A scene in which two edges, or an edge and the move, are meant to be nearly parallel.
pub(crate) fn nearly_parallel(setup: &Setup, random: &mut Random) -> Scene {
    let (grain, origin) = (setup.quantum, [setup.lattice.centre; 2]);
    let scale = (if grain > 0.0 { 4096.0 * grain } else { 16.0 * setup.lattice.step })
        .min(setup.terms.max_size / 2.0);
    let sizes = [scale / 8.0, 2.0 * scale];
    let mut maker = Maker { setup, random, origin, scale, sizes, grain, slack: 0.0, is_small: false };
    let [mut a, b] = maker.pair();
    let tilt = [1.0, maker.random.sign() * maker.random.any_scale(1e-8, 1e-3)];
    let along = maker.put_in_line(&mut a, &b, tilt);
    maker.finish(a, b, has_move(setup).then(|| turned(along, tilt)))
}

struct Maker<'a, 'tape> {
    setup: &'a Setup,
    random: &'a mut Random<'tape>,
    origin: Point,
    /// The usual size of a shape.
    scale: f64,
    /// The least and the greatest.
    sizes: [f64; 2],
    /// What lengths are multiples of, or 0 for any float.
    grain: f64,
    slack: f64,
    /// Whether gaps and moves keep to the grain too.
    is_small: bool,
}

impl Maker<'_, '_> {
    fn scene(mut self) -> Scene {
        let (still, moving) = (|[a, b]: [Draft; 2]| (a, b, None), |(a, b, by)| (a, b, Some(by)));
        let (a, b, by) = match self.setup.terms.suite.query {
            _ if has_move(self.setup) => moving(self.in_motion()),
            "bounce" => moving(self.bouncing()),
            "distance" if self.random.one_in(2) => still(self.apart()),
            "manifold" if self.random.one_in(2) => still(self.in_contact()),
            _ => still(self.at_rest()),
        };
        self.finish(a, b, by)
    }

    fn finish(&mut self, mut a: Draft, mut b: Draft, by: Option<Point>) -> Scene {
        let setup = self.setup;
        a.shift(self.origin);
        b.shift(self.origin);
        let may_move_both = has_move(setup) && !has_point(setup) && setup.can(Capability::BothMove);
        // A subject that takes `db` always gets it.
        let db = may_move_both.then(|| {
            if !self.random.one_in(3) {
                return [0.0; 2];
            }
            let (by, speed) = (by.unwrap_or_default(), self.size().min(setup.terms.max_move / 2.0));
            let any = self.direction().map(|part| self.snap(part * speed));
            self.random.pick(&[any, any, by.map(|part| -part), by.map(|part| self.snap(-part / 2.0))])
        });
        let da = by.map(|by| setup.vector(db.filter(|db| *db != [0.0; 2]).map_or(by, |db| add(by, db))));
        let [of_a, of_b] = setup.kinds();
        let a = if has_point(setup) { setup.shape(&a) } else { self.whole(of_a, a) };
        Scene { a, b: self.whole(of_b, b), da, db: db.map(|db| setup.vector(db)) }
    }

    fn snap(&self, length: f64) -> f64 {
        if self.grain > 0.0 { whole(length / self.grain) * self.grain } else { length }
    }

    /// Mostly the usual size, sometimes tiny or huge beside it.
    fn size(&mut self) -> f64 {
        let ([least, most], scale) = (self.sizes, self.scale);
        let [low, high] = match self.random.below(10) {
            0 => [least, scale],
            1 => [scale, 256.0 * scale],
            _ => [scale / 2.0, 2.0 * scale],
        };
        self.random.any_scale(low.min(most / 2.0), high.min(most)).max(least)
    }

    /// A gap or a depth up to `most`: none, just past the slack, or at any scale.
    fn near_zero(&mut self, most: f64) -> f64 {
        if self.is_small {
            return self.random.pick(&[0.0, 0.0, 1.0, -1.0]) * self.grain;
        }
        let slack = self.slack.clamp(f64::MIN_POSITIVE, most.max(f64::MIN_POSITIVE));
        let ranges = [
            [slack, 16.0 * slack],
            [slack, most],
            [most / 4096.0, most],
            [most / 32.0, most],
            [most / 8.0, most],
        ];
        let [low, high] = self.random.pick(&ranges);
        if self.random.one_in(16) { 0.0 } else { self.random.sign() * self.random.any_scale(low, high) }
    }

    /// A unit vector: along an axis, a diagonal or a 3-4-5 triangle, or any.
    fn direction(&mut self) -> Point {
        use std::f64::consts::FRAC_1_SQRT_2;
        let [x, y] = match self.random.below(if self.is_small { 5 } else { 10 }) {
            0 | 1 => [1.0, 0.0],
            2 => [FRAC_1_SQRT_2; 2],
            3 => [0.6, 0.8],
            _ => on_circle(self.random.between(0.0, 0.25)),
        };
        let [x, y] = [x * self.random.sign(), y * self.random.sign()];
        if self.random.one_in(2) { [x, y] } else { [y, x] }
    }
}

/// The unit vector at about this share of a whole turn. It takes no sine, whose last bit differs between machines.
fn on_circle(share: f64) -> Point {
    let tangent = std::f64::consts::TAU * share / 16.0;
    let step = crate::shape::plane::unit([1.0, tangent * (1.0 + tangent * tangent / 3.0)]);
    crate::shape::plane::unit((0..4).fold(step, |so_far, _| turned(so_far, so_far)))
}
