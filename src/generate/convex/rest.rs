//! Ways for two shapes to lie.

use super::{Maker, has_point};
use crate::shape::plane::{
    Point, across, add, cross, dot, length, magnitude, scaled, shadow, sub, turned, unit,
};
use crate::shape::{Draft, Kind, Outline};

impl Maker<'_, '_> {
    pub(super) fn at_rest(&mut self) -> [Draft; 2] {
        let way = self.random.below(32);
        match way {
            0..4 => return self.nested(),
            4..6 if !has_point(self.setup) => return self.crossed(),
            _ => {}
        }
        let [mut a, b] = self.pair();
        let reach = (width(&a) + width(&b)) / 2.0;
        match way {
            4..9 => {
                self.put_near(&mut a, reach);
                self.put_level(&mut a, &b);
            }
            9..11 => _ = self.put_in_line(&mut a, &b, [1.0, 0.0]),
            11 if matches!(a.kind, Kind::Segment | Kind::Capsule) && !self.is_small => {
                // At a shallow angle, which code with a generous test for parallel lines gets wrong.
                let tilt = [1.0, self.random.sign() * self.random.any_scale(1.0 / 256.0, 1.0 / 16.0)];
                self.put_in_line(&mut a, &b, tilt);
            }
            11..15 => self.put_near(&mut a, reach),
            15 => {
                let far =
                    self.random.any_scale(reach, if self.is_small { 2.0 * reach } else { self.sizes[1] });
                self.put_near(&mut a, far);
            }
            16 if a.kind == b.kind && !has_point(self.setup) => {
                a = b.clone();
                if self.random.one_in(2) {
                    self.put_near(&mut a, reach / 2.0);
                }
            }
            _ => {
                let gap = self.near_zero(smaller_width(&a, &b) / 2.0);
                self.put_against(&mut a, &b, gap);
            }
        }
        [a, b]
    }

    /// One well inside the other, or with the same centre.
    pub(super) fn nested(&mut self) -> [Draft; 2] {
        let outer = self.size().max(8.0 * self.sizes[0]).min(self.sizes[1]);
        let inner = (outer * self.random.any_scale(1.0 / 32.0, 0.5)).max(self.sizes[0]);
        let a_is_inner = has_point(self.setup) || self.random.one_in(2);
        let [mut a, b] = self.pair_of(if a_is_inner { [inner, outer] } else { [outer, inner] });
        let mut by = sub(b.centre(), a.centre());
        if !self.random.one_in(4) {
            let around = if a_is_inner { &b } else { &a };
            let direction = self.direction();
            let outline = around.outline();
            let edge = add(self.furthest(&outline, direction), scaled(direction, outline.radius));
            let share = self.random.between(0.0, if a_is_inner { 0.9 } else { -0.9 });
            by = add(by, scaled(sub(edge, around.centre()), share));
        }
        a.shift(by.map(|part| self.snap(part)));
        [a, b]
    }

    /// Two long shapes over each other's middles.
    fn crossed(&mut self) -> [Draft; 2] {
        let length = self.size().max(6.0 * self.sizes[0]).min(self.sizes[1]);
        let [mut a, b] = self.setup.kinds().map(|kind| {
            let breadth = length * self.random.any_scale(1.0 / 16.0, 0.25);
            self.shape_of(kind, [length, breadth])
        });
        self.put_near(&mut a, length / 6.0);
        [a, b]
    }

    pub(super) fn put_near(&mut self, a: &mut Draft, reach: f64) {
        let by = [(); 2].map(|()| self.random.between(-reach, reach));
        a.shift(by.map(|part| self.snap(part)));
    }

    /// Gives a point of a the x or the y of a point of b.
    fn put_level(&mut self, a: &mut Draft, b: &Draft) {
        let (axis, own) = (usize::from(!self.random.one_in(3)), self.random.index(a.points.len()));
        let level = self.random.pick(&b.points)[axis];
        let mut by = [0.0; 2];
        by[axis] = level - a.points[own][axis];
        a.shift(by);
        a.points[own][axis] = level;
    }

    /// Puts a on the line of an edge of b, or beside that line, and returns a move along it. A segment or a capsule
    /// lies along it too, turned by `tilt`.
    pub(super) fn put_in_line(&mut self, a: &mut Draft, b: &Draft, tilt: Point) -> Point {
        let outline = b.outline();
        let [start, end] = match self.edge(&outline) {
            Some(edge) => edge,
            None => [b.points[0], add(b.points[0], scaled(self.direction(), width(b)))],
        };
        // Quarters of the edge keep a line through round numbers exact.
        let along = sub(end, start);
        let is_round = scaled(along, 0.25).iter().all(|&part| self.snap(part) == part);
        let parts = if is_round || !(self.is_small || self.setup.quantum > 0.0) { 4 } else { 1 };
        let mut steps =
            |low: i64, high: i64| scaled(along, self.random.whole(low * parts, high * parts) / parts as f64);
        let (from, own, by) = (add(start, steps(-2, 3)), steps(-1, 1), steps(-3, 3));
        if matches!(a.kind, Kind::Segment | Kind::Capsule) {
            a.points = vec![from, add(from, turned(if own == [0.0; 2] { along } else { own }, tilt))];
        } else {
            let corner = self.random.pick(&a.outline().points);
            a.shift(sub(from, corner).map(|part| if self.is_small { self.snap(part) } else { part }));
        }
        if self.random.one_in(2) {
            let aside = self.near_zero(length(along) / 2.0)
                + self.random.sign() * (outline.radius + a.outline().radius);
            a.shift(scaled(unit(across(along)), aside).map(|part| self.snap(part)));
        }
        by
    }

    /// Puts a this far from a face, a corner or a curve of b, and returns the direction from b to a there.
    pub(super) fn put_against(&mut self, a: &mut Draft, b: &Draft, gap: f64) -> Point {
        let (of_a, of_b) = (a.outline(), b.outline());
        let face = match self.random.below(5) {
            0 | 1 => self.edge(&of_b).map(|edge| (edge, true)),
            2 | 3 => self.edge(&of_a).map(|edge| (edge, false)),
            _ => None,
        };
        let (normal, on_a, on_b) = match face {
            Some((edge, is_of_b)) => {
                let outwards = self.outwards(if is_of_b { &of_b } else { &of_a }, edge);
                let (on_face, inwards) = (self.on_edge(edge), scaled(outwards, -1.0));
                match is_of_b {
                    true => (outwards, self.furthest(&of_a, inwards), on_face),
                    false => (inwards, on_face, self.furthest(&of_b, inwards)),
                }
            }
            None => {
                let normal = self.direction();
                (normal, self.furthest(&of_a, scaled(normal, -1.0)), self.furthest(&of_b, normal))
            }
        };
        let by = add(sub(on_b, on_a), scaled(normal, of_a.radius + of_b.radius + gap));
        let is_round = self.is_small || self.random.one_in(4);
        a.shift(if is_round { by.map(|part| self.snap(part)) } else { by });
        normal
    }

    pub(super) fn edge(&mut self, outline: &Outline) -> Option<[Point; 2]> {
        let at = self.random.index(outline.edges().count());
        outline.edges().nth(at).filter(|[start, end]| start != end)
    }

    pub(super) fn outwards(&mut self, outline: &Outline, [start, end]: [Point; 2]) -> Point {
        let area: f64 = outline.edges().map(|[p, q]| cross(sub(p, start), sub(q, start))).sum();
        let side = if area == 0.0 { self.random.sign() } else { area.signum() };
        scaled(unit(across(sub(end, start))), side)
    }

    /// Anywhere on an edge, at an end, or close to one.
    fn on_edge(&mut self, [start, end]: [Point; 2]) -> Point {
        let near = self.random.any_scale(1.0 / 1024.0, 0.25);
        let any = self.random.between(0.0, 1.0);
        let share = self.random.pick(&[any, any, any, any, 0.5, near, 1.0 - near, 0.0, 1.0]);
        add(start, scaled(sub(end, start), share))
    }

    /// A point of the core that lies furthest in a direction: anywhere on the edge, if a whole edge does.
    pub(super) fn furthest(&mut self, outline: &Outline, direction: Point) -> Point {
        let [low, high] = shadow(&outline.points, direction);
        let is_furthest = |point: &Point| dot(*point, direction) >= high - 1e-12 * (high.abs() + low.abs());
        let mut furthest = outline.points.iter().copied().filter(is_furthest);
        let first = furthest.next().unwrap_or(outline.points[0]);
        furthest.next().map_or(first, |second| self.on_edge([first, second]))
    }
}

pub(super) fn width(draft: &Draft) -> f64 {
    magnitude(draft.outline().bounds().size())
}

/// The width of the smaller shape, where a point does not count.
pub(super) fn smaller_width(a: &Draft, b: &Draft) -> f64 {
    let [a, b] = [a, b].map(width);
    if a > 0.0 { a.min(b) } else { b }
}
