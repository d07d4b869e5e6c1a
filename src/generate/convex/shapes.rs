//! One shape of each kind, about the origin.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::{Maker, has_concave, has_point, on_circle};
use crate::shape::plane::{Point, add, cross, scaled, sine, sub, turned};
use crate::shape::{Draft, Kind};

/// Corners that turn by less are dropped. It is a little above what is admitted, to leave room for rounding.
const LEAST_TURN: f64 = 0.07;

impl Maker<'_, '_> {
    /// a and b, each of its own size.
    pub(super) fn pair(&mut self) -> [Draft; 2] {
        let sizes = [self.size(), self.size()];
        self.pair_of(sizes)
    }

    pub(super) fn pair_of(&mut self, sizes: [f64; 2]) -> [Draft; 2] {
        let [a, b] = self.setup.kinds();
        let a = if has_point(self.setup) {
            Draft::new(Kind::Point, [[0.0; 2]], &[])
        } else {
            self.shape(a, sizes[0])
        };
        [a, self.shape(b, sizes[1])]
    }

    pub(super) fn shape(&mut self, kind: Kind, size: f64) -> Draft {
        let thinnest = self.random.pick(&[1.0, 0.5, 0.5, 0.5, 0.125, 0.125, 1.0 / 128.0]);
        let breadth = size * self.random.any_scale(thinnest, 1.0);
        self.shape_of(kind, [size, breadth])
    }

    /// A shape of about this length and breadth, lying any way.
    pub(super) fn shape_of(&mut self, kind: Kind, sizes: [f64; 2]) -> Draft {
        let [length, breadth] = sizes.map(|size| size.max(self.sizes[0]));
        let sizes = if self.random.one_in(2) { [length, breadth] } else { [breadth, length] };
        let half = |maker: &Self, size: f64| maker.snap(size / 2.0).max(maker.grain);
        match kind {
            Kind::Rect | Kind::Tiles => {
                let low = sizes.map(|size| -self.snap(size / 2.0));
                Draft::new(kind, [low, add(low, sizes.map(|size| self.snap(size)))], &[])
            }
            Kind::Point => Draft::new(kind, [[0.0; 2]], &[]),
            // The scene is built on one part, and the others are added at the end.
            Kind::Compound => {
                let part = self.kind_of_part();
                self.part(part, [length, breadth])
            }
            Kind::Chain => Draft::new(kind, self.chain([length, breadth]), &[]),
            Kind::Circle => Draft::new(kind, [[0.0; 2]], &[half(self, length)]),
            Kind::Segment => Draft::new(kind, self.ends(length), &[]),
            Kind::Capsule => {
                let [length, breadth] =
                    if self.random.one_in(6) { [breadth, length] } else { [length, breadth] };
                Draft::new(kind, self.ends(length), &[half(self, breadth)])
            }
            Kind::Obb => Draft {
                angle: self.angle(),
                ..Draft::new(kind, [[0.0; 2]], &sizes.map(|size| half(self, size)))
            },
            Kind::Polygon => {
                let may_be_concave = has_concave(self.setup);
                Draft::new(kind, self.polygon([length, breadth], may_be_concave), &[])
            }
        }
    }

    fn ends(&mut self, length: f64) -> [Point; 2] {
        let along = scaled(self.direction(), length).map(|part| self.snap(part));
        let start = along.map(|part| -self.snap(part / 2.0));
        [start, add(start, along)]
    }

    fn angle(&mut self) -> f64 {
        let size = match self.random.below(if self.is_small { 4 } else { 10 }) {
            0 => 0.0,
            1 => self.random.pick(&[FRAC_PI_4, FRAC_PI_2, PI, 3.0 * FRAC_PI_2]),
            2 => self.random.whole(1, 12) / 4.0,
            4 => self.random.any_scale(1.0 / 512.0, 0.25),
            5 => self.random.between(PI, TAU),
            6 if self.random.one_in(2) => self.random.any_scale(1.0 / 16_384.0, 1.0 / 512.0),
            // A wheel that has been turning for a while.
            7 if self.random.one_in(2) => self.random.any_scale(TAU, 8.0 * TAU),
            _ => self.random.between(0.0, PI),
        };
        size * self.random.sign() + 0.0
    }

    pub(super) fn polygon(&mut self, [length, breadth]: [f64; 2], may_be_concave: bool) -> Vec<Point> {
        let most = self.setup.most_vertices();
        let any = 3 + self.random.index(most - 2);
        let count = self.random.pick(&[3, 4.min(most), any, any, any, most]);
        let is_concave = may_be_concave && most > 3 && self.random.one_in(2);
        let unit = if is_concave { self.concave(count.max(4)) } else { self.convex(count) };
        // Many corners fit only on a shape that is not thin.
        let breadth = breadth.max(length * (count as f64 - 3.0) / (count as f64 + 8.0));
        let direction = self.direction();
        let place = |[x, y]: Point| turned([x * length / 2.0, y * breadth / 2.0], direction);
        let mut vertices: Vec<Point> =
            unit.into_iter().map(|it| place(it).map(|part| self.snap(part))).collect();
        while let Some(at) = flat_corner(&vertices, is_concave).filter(|_| vertices.len() > 3) {
            vertices.remove(at);
        }
        let area: f64 =
            (0..vertices.len()).map(|at| cross(vertices[at], vertices[(at + 1) % vertices.len()])).sum();
        let positive = self.setup.winds(true) && (!self.setup.winds(false) || self.random.one_in(2));
        if (area > 0.0) != positive {
            vertices.reverse();
        }
        let first = self.random.index(vertices.len());
        vertices.rotate_left(first);
        vertices
    }

    /// Vertices from -1 to 1: a box, a half of one, a regular polygon, or any points on a circle.
    fn convex(&mut self, count: usize) -> Vec<Point> {
        let regular = |at: usize| at as f64 / count as f64;
        let mut shares: Vec<f64> = match self.random.below(5) {
            0 if count <= 4 => return [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][..count].to_vec(),
            0 | 1 => (0..count).map(regular).collect(),
            2 => (0..count).map(|_| self.random.between(0.0, 1.0)).collect(),
            _ => (0..count).map(|at| regular(at) + self.random.between(0.0, 0.8 / count as f64)).collect(),
        };
        shares.sort_by(f64::total_cmp);
        if count > 3 && self.random.one_in(5) {
            // A cut corner: one edge is far shorter than the others.
            shares[1] = shares[0] + (shares[1] - shares[0]) * self.random.any_scale(1.0 / 256.0, 0.25);
        }
        shares.into_iter().map(on_circle).collect()
    }

    /// Vertices from -1 to 1: an L, a U, a star, or any points joined so that no edges cross.
    fn concave(&mut self, count: usize) -> Vec<Point> {
        let style = self.random.below(4);
        let [x, y] = [self.random.between(0.2, 0.7), self.random.between(-0.6, 0.6)];
        let low = [[-1.0, -1.0], [1.0, -1.0]];
        match (style, count) {
            (0, 8..) => [&low[..], &[[1.0, 1.0], [x, 1.0], [x, y], [-x, y], [-x, 1.0], [-1.0, 1.0]]].concat(),
            (0, 6..) => [&low[..], &[[1.0, y], [x, y], [x, 1.0], [-1.0, 1.0]]].concat(),
            (0 | 1, _) => {
                let radius = |at: usize| if at.is_multiple_of(2) { 1.0 } else { x };
                (0..count).map(|at| scaled(on_circle(at as f64 / count as f64), radius(at))).collect()
            }
            _ => untangled((0..count).map(|_| [(); 2].map(|()| self.random.between(-1.0, 1.0))).collect()),
        }
    }
}

/// A vertex at which the outline hardly turns, or turns inwards where it may not.
fn flat_corner(vertices: &[Point], may_turn_inwards: bool) -> Option<usize> {
    let vertex = |at: usize| vertices[at % vertices.len()];
    (1..=vertices.len()).find_map(|at| {
        let turn = sine(sub(vertex(at), vertex(at - 1)), sub(vertex(at + 1), vertex(at)));
        let is_corner = turn > LEAST_TURN || (may_turn_inwards && turn < -LEAST_TURN);
        (!is_corner).then_some(at % vertices.len())
    })
}

/// Swaps the ends of edges that cross until none do. Each swap shortens the outline.
fn untangled(mut vertices: Vec<Point>) -> Vec<Point> {
    let count = vertices.len();
    for _ in 0..count * count {
        let edge = |at: usize| [vertices[at], vertices[(at + 1) % count]];
        let parts = |[p, q]: [Point; 2], [r, s]: [Point; 2]| {
            cross(sub(q, p), sub(r, p)) * cross(sub(q, p), sub(s, p)) < 0.0
        };
        let mut pairs = (0..count).flat_map(|second| (0..second).map(move |first| (first, second)));
        let Some((first, second)) = pairs.find(|&(i, j)| parts(edge(i), edge(j)) && parts(edge(j), edge(i)))
        else {
            break;
        };
        vertices[first + 1..=second].reverse();
    }
    vertices
}
