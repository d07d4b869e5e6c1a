//! Compounds and chains.

use super::Maker;
use super::rest::width;
use crate::shape::plane::{Point, across, add, scaled, shadow, sub, turned};
use crate::shape::{Draft, Kind, Shape};

impl Maker<'_, '_> {
    pub(super) fn kind_of_part(&mut self) -> Kind {
        match self.random.pick(&self.setup.terms.parts) {
            Kind::Obb if self.setup.is_integer() => self.setup.terms.parts[0],
            kind => kind,
        }
    }

    /// A part is convex, even where a polygon by itself need not be.
    pub(super) fn part(&mut self, kind: Kind, sizes: [f64; 2]) -> Draft {
        if kind == Kind::Polygon {
            Draft::new(kind, self.polygon(sizes, false), &[])
        } else {
            self.shape_of(kind, sizes)
        }
    }

    /// The shape of this kind that a draft stands for. A compound gets more parts: across the others, or clear of them.
    pub(super) fn whole(&mut self, kind: Kind, first: Draft) -> Shape {
        if kind != Kind::Compound {
            return self.setup.shape(&first);
        }
        let (size, mut parts) = (width(&first), vec![first]);
        for _ in 0..self.random.pick(&[0, 1, 1, 2, 2, 3, 5]) {
            let length = (size * self.random.any_scale(0.25, 1.5)).max(self.sizes[0]);
            let (kind, breadth) = (self.kind_of_part(), length * self.random.any_scale(0.25, 1.0));
            let mut part = self.part(kind, [length, breadth.max(self.sizes[0])]);
            let neighbour = &parts[self.random.index(parts.len())];
            let reach = (width(neighbour) + length) * self.random.between(0.2, 1.0);
            let by = add(sub(neighbour.centre(), part.centre()), scaled(self.direction(), reach));
            part.shift(by.map(|part| self.snap(part)));
            parts.push(part);
        }
        self.random.shuffle(&mut parts);
        Shape::Compound(parts.iter().map(|part| self.setup.shape(part)).collect())
    }

    /// a, a straight chain that it rests on, and a move that slides it over the joint.
    pub(super) fn over_joint(&mut self, mut a: Draft) -> (Draft, Draft, Point) {
        let along = self.random.pick(&[[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]]);
        let (up, outline) = (scaled(across(along), self.random.sign()), a.outline());
        let (front, foot) =
            (shadow(&outline.points, along)[1], shadow(&outline.points, up)[0] - outline.radius);
        let by = add(scaled(along, -front - self.grain * self.random.whole(1, 3)), scaled(up, -foot));
        a.shift(by.map(|part| self.snap(part)));
        let [start, joint, end, by] = [-6.0, 0.0, 6.0, 4.0].map(|steps| scaled(along, steps * self.grain));
        (a, Draft::new(Kind::Chain, [start, joint, end], &[]), by)
    }

    /// An outline that is left open, or a terrain with flat stretches and steps.
    pub(super) fn chain(&mut self, [length, breadth]: [f64; 2]) -> Vec<Point> {
        if self.random.one_in(3) {
            return self.polygon([length, breadth], true);
        }
        let edges = 1 + self.random.index(self.setup.most_vertices() - 1);
        let stride = (2.0 * length).min(self.sizes[1]) / edges as f64;
        let mut vertices = vec![[-stride * edges as f64 / 2.0, 0.0].map(|part| self.snap(part))];
        for at in 0..edges {
            let run = (stride * self.random.between(0.5, 1.0)).max(self.sizes[0]);
            let rise = self.random.sign() * (breadth * self.random.between(0.125, 0.5)).max(self.sizes[0]);
            let by = self.random.pick(&[[run, 0.0], [run, 0.0], [run, rise], [run, rise], [0.0, rise]]);
            vertices.push(add(vertices[at], by.map(|part| self.snap(part))));
        }
        let direction = if self.random.one_in(2) { [self.random.sign(), 0.0] } else { self.direction() };
        vertices.into_iter().map(|it| turned(it, direction).map(|part| self.snap(part))).collect()
    }
}
