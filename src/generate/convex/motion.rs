//! Ways for a shape, or a ray, to move towards another, past it and away from it.

use super::rest::{smaller_width, width};
use super::{Maker, has_point};
use crate::exact::Num;
use crate::shape::plane::{Point, across, add, dot, length, magnitude, scaled, sub, unit};
use crate::shape::{Draft, Kind};

impl Maker<'_, '_> {
    /// a at its start, b, and a's move.
    pub(super) fn in_motion(&mut self) -> (Draft, Draft, Point) {
        let way = self.random.below(32);
        if way < 7 {
            let [a, b] = if way < 3 { self.nested() } else { self.at_rest() };
            let direction = self.direction();
            let by = if self.random.one_in(8) { [0.0; 2] } else { self.move_along(direction, &a, &b) };
            return (a, b, by);
        }
        let [mut a, b] = self.pair();
        if way < 9 && self.is_small && b.kind == Kind::Chain {
            return self.over_joint(a);
        }
        let most = smaller_width(&a, &b) / 2.0;
        // Each way puts a where it matters, and gives the move and the time at which a is there.
        let (by, time) = match way {
            7..9 => (self.put_in_line(&mut a, &b, [1.0, 0.0]), 0.0),
            9..16 => {
                // Past a corner or a curve, or along a face, on either side of touching.
                let gap = self.near_zero(most);
                let along = scaled(across(self.put_against(&mut a, &b, gap)), self.random.sign());
                (self.move_along(along, &a, &b), self.random.between(0.0, 1.0))
            }
            19..23 if has_point(self.setup) && b.kind == Kind::Polygon && !self.is_small => {
                return self.at_vertex(a, b);
            }
            16..19 => {
                // Straight at a corner or a centre, and through the shape.
                let (corner, own) =
                    (self.random.pick(&b.outline().points), self.random.pick(&a.outline().points));
                a.shift(sub(corner, own).map(|part| if self.is_small { self.snap(part) } else { part }));
                let inwards = sub(b.centre(), corner);
                let direction = if inwards == [0.0; 2] || self.random.one_in(2) {
                    self.direction()
                } else {
                    unit(inwards)
                };
                (self.move_along(direction, &a, &b), self.random.pick(&[0.25, 0.5, 0.5, 0.75]))
            }
            _ => {
                let normal = self.put_against(&mut a, &b, 0.0);
                let direction = self.against(normal);
                let by = self.move_along(direction, &a, &b);
                let sliver = self.near_zero(most) / length(by).max(most);
                let (during, later) = (self.random.between(0.0, 1.0), self.random.any_scale(1.0, 4.0));
                match self.random.below(12) {
                    0 | 1 => (by, 1.0 + sliver),
                    2 | 3 => (by, sliver),
                    4 => (by, later),
                    // Away from b: from against it, or from further off.
                    5 => (scaled(by, -1.0), -sliver),
                    6 => (scaled(by, -1.0), -during),
                    _ => (by, during),
                }
            }
        };
        let back = scaled(by, -time);
        a.shift(if self.is_small { back.map(|part| self.snap(part)) } else { back });
        (a, b, by)
    }

    /// A ray into a polygon that is aimed at a vertex after its start has been rounded, wherever the scene stands.
    fn at_vertex(&mut self, mut a: Draft, b: Draft) -> (Draft, Draft, Point) {
        let (vertex, other) = (self.random.pick(&b.points), self.random.pick(&b.points));
        let inside = add(b.centre(), scaled(sub(other, b.centre()), self.random.between(0.0, 1.0)));
        let from = add(vertex, scaled(sub(vertex, inside), self.random.between(0.25, 4.0)));
        let rounded = |at: Point| self.setup.vector(add(self.origin, at)).map(Num::approx);
        let by = scaled(sub(rounded(vertex), rounded(from)), self.random.between(1.1, 3.0));
        a.points[0] = from;
        (a, b, by)
    }

    /// A direction into a surface: head on, shallow, or any.
    fn against(&mut self, normal: Point) -> Point {
        let direction = match self.random.below(6) {
            0 => normal,
            1 => unit(add(
                across(normal),
                scaled(normal, self.random.sign() * self.random.any_scale(1.0 / 512.0, 0.25)),
            )),
            _ => self.direction(),
        };
        if dot(direction, normal) > 0.0 { scaled(direction, -1.0) } else { direction }
    }

    /// A move of about the size of the shapes, or a slow one, or a very fast one.
    fn move_along(&mut self, direction: Point, a: &Draft, b: &Draft) -> Point {
        let both = width(a) + width(b);
        let [low, high] = match self.random.below(8) {
            _ if self.is_small => [both / 3.0, 2.0 * both],
            0 => [both / 256.0, both],
            1 => [4.0 * both, 1024.0 * both],
            _ => [both / 2.0, 6.0 * both],
        };
        let most = self.setup.terms.max_move.min((self.setup.range[1] - self.setup.range[0]) / 2.0);
        let speed = self.random.any_scale(low.min(most / 4.0), high.min(most)).max(self.sizes[0].min(most));
        let by = scaled(direction, speed);
        let rounded = by.map(|part| self.snap(part));
        // A rounded move no longer runs along a face.
        let is_round = self.is_small || self.setup.quantum > 0.0 || self.random.one_in(2);
        if is_round && magnitude(rounded) > 0.0 { rounded } else { by }
    }
}
