//! A body's shape apart from its place, so that every move shifts it exactly.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use crate::exact::{AXES, power_of_two_at_most};
use crate::generate::Random;
use crate::setup::Setup;
use crate::shape::plane::{Point, add};
use crate::shape::{Bounds, Form, Kind, Shape};

/// Lengths are from the low corner of the box that the figure was made for.
#[derive(Clone)]
pub(super) enum Figure {
    Rect {
        size: Point,
    },
    Circle {
        centre: Point,
        radius: f64,
    },
    Segment([Point; 2]),
    Capsule {
        ends: [Point; 2],
        radius: f64,
    },
    Obb {
        centre: Point,
        half: Point,
        angle: f64,
    },
    Polygon(Vec<Point>),
    Chain(Vec<Point>),
    /// Each part with the low corner of its own box.
    Compound(Vec<(Point, Figure)>),
}

/// What all lengths and places are multiples of, so that their sums do not round.
#[derive(Clone, Copy)]
pub(super) struct Grain(pub f64);

impl Grain {
    /// The finest that will do within `magnitude` of the origin.
    pub fn new(setup: &Setup, magnitude: f64) -> Self {
        let halves = if setup.format.form == Form::Center { 2.0 } else { 1.0 };
        Self(if setup.quantum > 0.0 {
            setup.quantum * halves
        } else {
            8.0 * setup.format.number.ulp(magnitude)
        })
    }

    pub fn snap(self, length: f64) -> f64 {
        (length / self.0).round() * self.0
    }

    /// A coarser one for the details of a body of this size, which makes them round numbers.
    fn for_size(self, setup: &Setup, size: f64) -> Self {
        if setup.quantum > 0.0 { self } else { Self(self.0.max(power_of_two_at_most(size / 16.0))) }
    }
}

pub(super) fn any_angle(random: &mut Random) -> f64 {
    let (any, slight) = (random.between(-PI, TAU), random.sign() * random.any_scale(0.01, 0.5));
    random.pick(&[0.0, FRAC_PI_2, FRAC_PI_2, FRAC_PI_4, -FRAC_PI_4, PI, slight, any, any, any])
}

impl Figure {
    /// A figure of this kind that about fills a box.
    pub fn filling(setup: &Setup, random: &mut Random, kind: Kind, size: Point, grain: Grain) -> Self {
        let grain = grain.for_size(setup, size[0].min(size[1]));
        // Only rectangles are judged where they touch, and it is slow to find that other shapes exactly do.
        let inset = if kind == Kind::Rect || setup.quantum > 0.0 { 0.0 } else { grain.0 };
        let mut figure = Self::within(setup, random, kind, size.map(|side| side - 2.0 * inset), grain);
        let points = match &mut figure {
            Self::Rect { .. } => Vec::new(),
            Self::Circle { centre, .. } | Self::Obb { centre, .. } => vec![centre],
            Self::Capsule { ends, .. } | Self::Segment(ends) => ends.iter_mut().collect(),
            Self::Polygon(vertices) | Self::Chain(vertices) => vertices.iter_mut().collect(),
            Self::Compound(parts) => parts.iter_mut().map(|(low, _)| low).collect(),
        };
        points.into_iter().for_each(|point| *point = add(*point, [inset; 2]));
        figure
    }

    fn within(setup: &Setup, random: &mut Random, kind: Kind, size: Point, grain: Grain) -> Self {
        let narrow = size[0].min(size[1]);
        let snap = |point: Point| point.map(|it| grain.snap(it));
        let half = snap(size.map(|side| side / 2.0));
        match kind {
            Kind::Circle => {
                let radius = random.pick(&[narrow, size[0].max(size[1]).min(4.0 * narrow)]) / 2.0;
                Self::Circle { centre: half, radius: grain.snap(radius) }
            }
            Kind::Capsule => {
                let radius = grain.snap(narrow * random.between(0.1, 0.45));
                let far = snap(size.map(|side| side - radius));
                let mut ends = random.pick(&[
                    [[radius; 2], far],
                    [[radius, far[1]], [far[0], radius]],
                    [[radius, half[1]], [far[0], half[1]]],
                    [[half[0], radius], [half[0], far[1]]],
                ]);
                random.shuffle(&mut ends);
                Self::Capsule { ends, radius }
            }
            Kind::Obb => Self::Obb { centre: half, half, angle: any_angle(random) },
            Kind::Polygon => {
                let count = 3 + random.index(setup.most_vertices().min(12) - 2);
                let start = random.between(0.0, TAU);
                let way =
                    if setup.winds(true) && (!setup.winds(false) || random.one_in(2)) { TAU } else { -TAU };
                let vertex = |at: usize| {
                    let turn = start + way * (at as f64 + random.between(-0.25, 0.25)) / count as f64;
                    snap([half[0] * (1.0 + turn.cos()), half[1] * (1.0 + turn.sin())])
                };
                Self::Polygon((0..count).map(vertex).collect())
            }
            Kind::Segment => Self::Segment([[0.0; 2], snap(size)]),
            Kind::Chain => {
                let edges = 1 + random.index(setup.most_vertices().min(6) - 1);
                let vertex = |at: usize| {
                    snap([size[0] * at as f64 / edges as f64, size[1] * random.pick(&[0.0, 0.25, 1.0])])
                };
                Self::Chain((0..=edges).map(vertex).collect())
            }
            // Parts in some corners of the box, which leave room between them and may overlap.
            Kind::Compound => {
                let mut corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
                random.shuffle(&mut corners);
                let count = random.pick(&[1, 2, 2, 3, 3, 4]);
                let part = |corner: &Point| {
                    let (own, kind) = (
                        snap(size.map(|side| side * random.between(0.25, 0.7))),
                        random.pick(&setup.terms.parts),
                    );
                    let low = snap(AXES.map(|axis| corner[axis] * (size[axis] - own[axis])));
                    (low, Self::within(setup, random, kind, own, grain))
                };
                Self::Compound(corners[..count].iter().map(part).collect())
            }
            _ => Self::Rect { size },
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Rect { .. } => Kind::Rect,
            Self::Circle { .. } => Kind::Circle,
            Self::Capsule { .. } => Kind::Capsule,
            Self::Obb { .. } => Kind::Obb,
            Self::Polygon(_) => Kind::Polygon,
            Self::Segment(_) => Kind::Segment,
            Self::Chain(_) => Kind::Chain,
            Self::Compound(_) => Kind::Compound,
        }
    }

    /// The shape, with the low corner of its box here.
    pub fn at(&self, setup: &Setup, low: Point) -> Shape {
        let point = |offset: Point| setup.vector(add(low, offset));
        match self {
            Self::Rect { size } => Shape::Rect(setup.rect(&Bounds::new(low, *size))),
            Self::Circle { centre, radius } => {
                Shape::Circle { centre: point(*centre), radius: setup.num(*radius) }
            }
            Self::Capsule { ends, radius } => {
                Shape::Capsule { ends: ends.map(point), radius: setup.num(*radius) }
            }
            Self::Obb { centre, half, angle } => Shape::Obb {
                centre: point(*centre),
                half: AXES.map(|axis| setup.num(half[axis])),
                angle: setup.format.number.nearest(*angle),
            },
            Self::Polygon(vertices) => Shape::Polygon(vertices.iter().copied().map(point).collect()),
            Self::Segment(ends) => Shape::Segment(ends.map(point)),
            Self::Chain(vertices) => Shape::Chain(vertices.iter().copied().map(point).collect()),
            Self::Compound(parts) => {
                Shape::Compound(parts.iter().map(|(own, part)| part.at(setup, add(low, *own))).collect())
            }
        }
    }
}
