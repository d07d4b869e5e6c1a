//! Ways for two shapes to lie that suit a distance, a manifold and a bounce.

use super::Maker;
use super::rest::smaller_width;
use crate::exact::Num;
use crate::oracle::convex::estimate::estimate;
use crate::shape::plane::{Point, across, add, scaled, sub, turned};
use crate::shape::{Draft, Kind};

impl Maker<'_, '_> {
    /// With a gap of about their size.
    pub(super) fn apart(&mut self) -> [Draft; 2] {
        let [mut a, b] = self.pair();
        let gap = smaller_width(&a, &b) * self.random.any_scale(0.125, 4.0);
        self.put_against(&mut a, &b, gap);
        [a, b]
    }

    /// A little way into each other, and mostly face on face.
    pub(super) fn in_contact(&mut self) -> [Draft; 2] {
        let [mut a, mut b] = self.pair();
        let depth = self.shallow(&a, &b);
        if self.random.one_in(4) {
            self.put_against(&mut a, &b, -depth);
            return [a, b];
        }
        let is_square = |it: &Draft| matches!(it.kind, Kind::Rect | Kind::Obb);
        let normal = match is_square(&a) || is_square(&b) || self.is_small || self.random.one_in(2) {
            true => self.random.pick(&[[0.0, 1.0], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0]]),
            false => self.direction(),
        };
        self.turn_to_face(&mut a, scaled(normal, -1.0));
        self.turn_to_face(&mut b, normal);
        let (of_a, of_b) = (a.outline(), b.outline());
        let by = sub(self.furthest(&of_b, normal), self.furthest(&of_a, scaled(normal, -1.0)));
        let by = add(by, scaled(normal, of_a.radius + of_b.radius - depth));
        a.shift(if self.is_small { by.map(|part| self.snap(part)) } else { by });
        [a, b]
    }

    /// a, b and the velocity of a, which has just come in, is on its way out, or is not there yet.
    pub(super) fn bouncing(&mut self) -> (Draft, Draft, Point) {
        let grown = if self.is_small { 2.0 } else { 1.0 };
        let [mut a, b] = self.setup.kinds().map(|kind| {
            let length = (grown * self.size()).min(self.sizes[1]);
            let breadth = length * self.random.any_scale(0.25, 1.0);
            self.shape_of(kind, [length, breadth])
        });
        let (depth, way) = (self.shallow(&a, &b), self.random.below(8));
        let gap = if way < 2 { 3.0 * depth } else { -depth };
        self.put_against(&mut a, &b, gap);
        let into = depth
            * match way {
                0 | 1 => self.random.between(-2.0, 2.0),
                2 | 3 => -self.random.between(0.5, 2.0),
                _ => self.random.any_scale(1.5, 8.0),
            };
        let aside = if self.random.one_in(8) { 0.0 } else { into * self.random.between(-2.0, 2.0) };
        let normal = estimate(&a.outline(), &b.outline()).normal;
        let velocity = add(scaled(normal, -into), scaled(across(normal), aside));
        (a, b, if self.is_small { velocity.map(|part| self.snap(part)) } else { velocity })
    }

    /// A depth that is small beside both shapes.
    fn shallow(&mut self, a: &Draft, b: &Draft) -> f64 {
        let [a, b] = [a, b].map(|it| it.written(Num::Float, Num::Float(it.angle)).sizes()[0]);
        let depth = a.min(b) * self.random.any_scale(1.0 / 128.0, 0.25);
        if self.is_small || self.setup.quantum > 0.0 { self.snap(depth).max(self.grain) } else { depth }
    }

    /// Turns a shape about the origin so that one of its edges faces this way. A box gets its sides along the axes.
    fn turn_to_face(&mut self, draft: &mut Draft, direction: Point) {
        let outline = draft.outline();
        let Some(edge) = self.edge(&outline).filter(|_| !matches!(draft.kind, Kind::Rect | Kind::Obb)) else {
            draft.angle = 0.0;
            return;
        };
        let [x, y] = self.outwards(&outline, edge);
        let (turn, axis) = (turned(direction, [x, -y]), usize::from(direction[0] == 0.0));
        let is_level = direction.contains(&0.0);
        let place =
            |point: Point| turned(point, turn).map(|part| if is_level { self.snap(part) } else { part });
        for point in &mut draft.points {
            let is_on_face = edge.contains(point);
            *point = place(*point);
            if is_on_face && is_level {
                point[axis] = place(edge[0])[axis];
            }
        }
    }
}
