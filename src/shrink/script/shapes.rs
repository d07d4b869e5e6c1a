//! Makes the bodies of a script that are no rectangles plainer. All the places of one body change together, so that
//! its moves keep its size.

use std::rc::Rc;

use super::{Edits, FEW_OPS, ids_in_order};
use crate::exact::{AXES, Num, power_of_two};
use crate::oracle::scene::place::{anchor, same_size};
use crate::oracle::script::{Id, Op, Query, Ray};
use crate::script::Script;
use crate::setup::Setup;
use crate::shape::plane::{Point, add, sub};
use crate::shape::{Bounds, Shape};

pub(super) fn clutter(script: &Script) -> f64 {
    let of_shape = |shape: &Shape| match shape {
        Shape::Rect(_) => 0.0,
        _ => shape.numbers().count() as f64 / 32.0,
    };
    let resizes = script.moves().filter(|[from, to]| !same_size(from, to)).count();
    script.ops().filter_map(Op::place).map(of_shape).sum::<f64>() + resizes as f64 / 64.0
}

type Change = dyn Fn(&Setup, &Shape) -> Shape;

pub(super) fn edits(edits: &mut Edits, setup: &Setup, script: &Script) {
    let places = || script.ops().filter_map(Op::place);
    if places().all(|shape| matches!(shape, Shape::Rect(_))) {
        return;
    }
    let setup = Rc::new(setup.clone());
    let mut on_bodies = |id: Option<Id>, change: Box<Change>| {
        let setup = setup.clone();
        edits.push(move |script| {
            for op in script.ops_mut().filter(|op| id.is_none_or(|id| id == op.id())) {
                op.place_mut().into_iter().for_each(|shape| *shape = change(&setup, shape));
            }
        });
    };
    let ids = if script.ops().count() <= FEW_OPS { ids_in_order(script) } else { Vec::new() };
    for id in std::iter::once(None).chain(ids.iter().copied().map(Some)) {
        on_bodies(id, Box::new(|setup, shape| Shape::Rect(setup.rect(&shape.bounds()))));
    }
    for (&id, vertex) in ids.iter().flat_map(|id| (0..8).map(move |vertex| (id, vertex))) {
        let without_vertex = move |_: &Setup, shape: &Shape| match shape {
            Shape::Polygon(all) if vertex < all.len() && all.len() > 3 => {
                Shape::Polygon([&all[..vertex], &all[vertex + 1..]].concat())
            }
            Shape::Chain(all) if vertex < all.len() && all.len() > 2 => {
                Shape::Chain([&all[..vertex], &all[vertex + 1..]].concat())
            }
            Shape::Compound(all) if vertex < all.len() && all.len() > 1 => {
                Shape::Compound([&all[..vertex], &all[vertex + 1..]].concat())
            }
            _ => shape.clone(),
        };
        on_bodies(Some(id), Box::new(without_vertex));
    }
    for (&id, per_radian) in ids.iter().flat_map(|id| [0.0, 1.0, 4.0, 64.0].map(|it| (id, it))) {
        let with_round_angle = move |setup: &Setup, shape: &Shape| match *shape {
            Shape::Obb { centre, half, angle } => {
                let rounded = (angle.approx() * per_radian).round() / f64::max(per_radian, 1.0);
                Shape::Obb { centre, half, angle: setup.format.number.nearest(rounded + 0.0) }
            }
            _ => shape.clone(),
        };
        on_bodies(Some(id), Box::new(with_round_angle));
    }
    let corner = places().map(Shape::bounds).reduce(|all, it| all.union(&it)).unwrap_or_default().low;
    let centre = setup.lattice.centre;
    let scales = [0, -12, -8, -6, -4, -3, -2, -1, 1, 2, 3, 4, 6, 8, 12].map(power_of_two);
    let views = scales.map(|scale| View { from: corner, to: [centre; 2], scale, unit: setup.lattice.step });
    let in_place =
        [1.0, 0.25, 1.0 / 64.0].map(|unit| View { from: [0.0; 2], to: [0.0; 2], scale: 1.0, unit });
    let finer = [-4, -10, -20].map(|places| View { unit: power_of_two(places), ..views[0] });
    for view in views.into_iter().chain(in_place).chain(finer) {
        let setup = setup.clone();
        edits.push(move |script| {
            script.ops_mut().filter_map(Op::place_mut).for_each(|shape| *shape = view.shape(&setup, shape));
            for query in script.steps.iter_mut().flat_map(|step| &mut step.queries) {
                *query = view.query(&setup, query);
            }
        });
    }
}

/// The whole scene, shifted, scaled and rounded.
#[derive(Clone, Copy)]
struct View {
    from: Point,
    to: Point,
    scale: f64,
    unit: f64,
}

impl View {
    fn length(&self, length: f64) -> f64 {
        (length * self.scale / self.unit).round() * self.unit + 0.0
    }

    /// A point of a shape. Its offset from the shape's `first` is rounded by itself, and so alike in every place.
    fn point(&self, first: Point, point: Point) -> Point {
        let rounded = |offset: Point| offset.map(|it| self.length(it));
        add(add(self.to, rounded(sub(first, self.from))), rounded(sub(point, first)))
    }

    fn query(&self, setup: &Setup, query: &Query) -> Query {
        match query {
            Query::Area(rect) => {
                let Bounds { low, high } = rect.written_bounds();
                Query::Area(setup.rect(&Bounds { low: self.point(low, low), high: self.point(low, high) }))
            }
            Query::Ray(ray) => {
                let ([from, _], by) = (ray.ends(), ray.by.map(|part| self.length(part.approx())));
                Query::Ray(Ray { from: setup.vector(self.point(from, from)), by: setup.vector(by) })
            }
        }
    }

    fn shape(&self, setup: &Setup, shape: &Shape) -> Shape {
        self.part(setup, anchor(shape).map(Num::approx), shape)
    }

    fn part(&self, setup: &Setup, first: Point, shape: &Shape) -> Shape {
        let point = |at: &[Num; 2]| setup.vector(self.point(first, AXES.map(|axis| at[axis].approx())));
        let length = |length: &Num| setup.num(self.length(length.approx()));
        match shape {
            Shape::Rect(rect) => {
                let Bounds { low, high } = rect.written_bounds();
                let first = if anchor(shape).map(Num::approx) == first { low } else { first };
                Shape::Rect(
                    setup.rect(&Bounds { low: self.point(first, low), high: self.point(first, high) }),
                )
            }
            Shape::Point(at) => Shape::Point(point(at)),
            Shape::Chain(vertices) => Shape::Chain(vertices.iter().map(point).collect()),
            Shape::Compound(parts) => {
                Shape::Compound(parts.iter().map(|it| self.part(setup, first, it)).collect())
            }
            Shape::Circle { centre, radius } => {
                Shape::Circle { centre: point(centre), radius: length(radius) }
            }
            Shape::Segment(ends) => Shape::Segment(ends.each_ref().map(point)),
            Shape::Capsule { ends, radius } => {
                Shape::Capsule { ends: ends.each_ref().map(point), radius: length(radius) }
            }
            Shape::Obb { centre, half, angle } => {
                Shape::Obb { centre: point(centre), half: half.each_ref().map(length), angle: *angle }
            }
            Shape::Polygon(vertices) => Shape::Polygon(vertices.iter().map(point).collect()),
        }
    }
}
