//! The kinds of case on the wire. Each is one way to write a scene.

use serde_json::Value;

use crate::error::Result;
use crate::exact::{Num, Vector};
use crate::generate::convex::{Scene, has_concave};
use crate::model::extent::Extent;
use crate::model::{Case, Edit, Parts};
use crate::setup::Setup;
use crate::shape::Shape;
use crate::text::json::{Object, Read, ToJson};

/// Of `overlap`, `push`, `distance` and `manifold`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pair {
    pub a: Shape,
    pub b: Shape,
}

/// Of `sweep`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cast {
    pub a: Shape,
    pub da: Vector,
    pub b: Shape,
    pub db: Option<Vector>,
}

/// Of `bounce`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moving {
    pub a: Shape,
    pub v: Vector,
    pub b: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PointCase {
    pub shape: Shape,
    pub point: Vector,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RayCase {
    pub from: Vector,
    pub by: Vector,
    pub shape: Shape,
}

pub(crate) trait SceneCase: Case {
    /// What a and b are called in a picture.
    const LABELS: [&'static str; 2];

    fn scene(&self) -> Scene;
    fn from_scene(scene: Scene) -> Self;
}

pub(in crate::suite) fn shape(value: &Value, key: &str, setup: &Setup, index: usize) -> Result<Shape> {
    value.field(key, |shape| {
        let shape = Shape::read_unchecked(setup.kinds()[index], setup.format, shape)?;
        check(setup, &shape).map(|()| shape)
    })
}

/// An error that names what is wrong with a shape for this suite.
pub(super) fn check(setup: &Setup, shape: &Shape) -> Result<()> {
    if has_concave(setup) { shape.check_simple() } else { shape.check() }
}

fn vector(value: &Value, key: &str, setup: &Setup) -> Result<Vector> {
    value.field(key, |vector| setup.format.number.read_vector(vector))
}

/// How many vertices and parts there are to read.
pub(in crate::suite) fn clutter(shape: &Shape) -> f64 {
    match shape {
        Shape::Polygon(vertices) | Shape::Chain(vertices) => vertices.len() as f64,
        Shape::Compound(parts) => parts.iter().map(|part| 1.0 + clutter(part)).sum(),
        _ => 0.0,
    }
}

/// Ways to leave out a part of a compound, or an end of a chain.
pub(in crate::suite) fn fewer_parts<C: Case>(case: &C) -> Vec<Edit<C>> {
    let mut edits: Vec<Edit<C>> = Vec::new();
    for (index, shape) in case.clone().parts().shapes.iter().enumerate().filter(|(_, it)| it.has_parts()) {
        for at in 0..shape.members().len().max(2) {
            edits.push(Box::new(move |case| {
                let mut fewer = case.clone();
                match fewer.parts().shapes.swap_remove(index) {
                    Shape::Compound(parts) if at < parts.len() => _ = parts.remove(at),
                    Shape::Chain(vertices) => _ = vertices.remove(at * (vertices.len() - 1)),
                    _ => return None,
                }
                Some(fewer)
            }));
        }
    }
    edits
}

fn include(extent: &mut Extent, point: Vector) {
    let [x, y] = point.map(Num::approx);
    (extent.lowest, extent.highest) = (extent.lowest.min(x).min(y), extent.highest.max(x).max(y));
}

fn place(point: &Shape) -> Vector {
    if let Shape::Point(at) = point { *at } else { STILL }
}

const STILL: Vector = [Num::Int(0); 2];

impl ToJson for Pair {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("a", &self.a).field("b", &self.b).end();
    }
}

impl Case for Pair {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        Ok(Self { a: shape(value, "a", setup, 0)?, b: shape(value, "b", setup, 1)? })
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { shapes: vec![&mut self.a, &mut self.b], ..Parts::default() }
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        fewer_parts(self)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.a) + clutter(&self.b)
    }
}

impl SceneCase for Pair {
    const LABELS: [&'static str; 2] = ["a", "b"];

    fn scene(&self) -> Scene {
        Scene { a: self.a.clone(), b: self.b.clone(), da: None, db: None }
    }

    fn from_scene(Scene { a, b, .. }: Scene) -> Self {
        Self { a, b }
    }
}

impl ToJson for Cast {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out)
            .field("a", &self.a)
            .field("da", self.da)
            .field("b", &self.b)
            .optional("db", self.db)
            .end();
    }
}

impl Case for Cast {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        let Pair { a, b } = Pair::read(value, setup)?;
        let db = value.maybe("db", |db| setup.format.number.read_vector(db))?;
        Ok(Self { a, da: vector(value, "da", setup)?, b, db })
    }

    fn parts(&mut self) -> Parts<'_> {
        let moves = std::iter::once(&mut self.da).chain(&mut self.db).collect();
        Parts { shapes: vec![&mut self.a, &mut self.b], moves, ..Parts::default() }
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        fewer_parts(self)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.a) + clutter(&self.b)
    }
}

impl SceneCase for Cast {
    const LABELS: [&'static str; 2] = ["a", "b"];

    fn scene(&self) -> Scene {
        Scene { a: self.a.clone(), b: self.b.clone(), da: Some(self.da), db: self.db }
    }

    fn from_scene(Scene { a, b, da, db }: Scene) -> Self {
        Self { a, da: da.unwrap_or(STILL), b, db }
    }
}

impl ToJson for Moving {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("a", &self.a).field("v", self.v).field("b", &self.b).end();
    }
}

impl Case for Moving {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        let Pair { a, b } = Pair::read(value, setup)?;
        Ok(Self { a, v: vector(value, "v", setup)?, b })
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { shapes: vec![&mut self.a, &mut self.b], moves: vec![&mut self.v], ..Parts::default() }
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        super::bounce::rebuilt(setup)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.a) + clutter(&self.b)
    }
}

impl SceneCase for Moving {
    const LABELS: [&'static str; 2] = ["a", "b"];

    fn scene(&self) -> Scene {
        Scene { a: self.a.clone(), b: self.b.clone(), da: Some(self.v), db: None }
    }

    fn from_scene(Scene { a, b, da, .. }: Scene) -> Self {
        Self { a, v: da.unwrap_or(STILL), b }
    }
}

impl ToJson for PointCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("shape", &self.shape).field("point", self.point).end();
    }
}

impl Case for PointCase {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        Ok(Self { shape: shape(value, "shape", setup, 1)?, point: vector(value, "point", setup)? })
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { shapes: vec![&mut self.shape], points: vec![&mut self.point], ..Parts::default() }
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        fewer_parts(self)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.shape)
    }

    fn measure(&self, extent: &mut Extent) {
        include(extent, self.point);
    }
}

impl SceneCase for PointCase {
    const LABELS: [&'static str; 2] = ["point", "shape"];

    fn scene(&self) -> Scene {
        Scene { a: Shape::Point(self.point), b: self.shape.clone(), da: None, db: None }
    }

    fn from_scene(scene: Scene) -> Self {
        Self { point: place(&scene.a), shape: scene.b }
    }
}

impl ToJson for RayCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("from", self.from).field("by", self.by).field("shape", &self.shape).end();
    }
}

impl Case for RayCase {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        let (from, by) = (vector(value, "from", setup)?, vector(value, "by", setup)?);
        Ok(Self { from, by, shape: shape(value, "shape", setup, 1)? })
    }

    fn parts(&mut self) -> Parts<'_> {
        let (points, moves) = (vec![&mut self.from], vec![&mut self.by]);
        Parts { shapes: vec![&mut self.shape], points, moves, ..Parts::default() }
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        fewer_parts(self)
    }

    fn clutter(&self) -> f64 {
        clutter(&self.shape)
    }

    fn measure(&self, extent: &mut Extent) {
        include(extent, self.from);
    }
}

impl SceneCase for RayCase {
    const LABELS: [&'static str; 2] = ["ray", "shape"];

    fn scene(&self) -> Scene {
        Scene { a: Shape::Point(self.from), b: self.shape.clone(), da: Some(self.by), db: None }
    }

    fn from_scene(scene: Scene) -> Self {
        Self { from: place(&scene.a), by: scene.da.unwrap_or(STILL), shape: scene.b }
    }
}
