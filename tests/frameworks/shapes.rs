//! The same trials for cases of shapes.

use hitproof::case::Judgement;
use hitproof::case::shapes::{OverlapCase, PointCase, PushCase, RayCase, SweepCase};
use hitproof::oracle::Relation;
use hitproof::shapes::{Capsule, Circle, ExactShape, Polygon, Shape};
use hitproof::{Error, Impact};

use super::{Game, Rect, Trial};

pub type Point = PointCase<Capsule<f64>, Game>;
pub type Overlap = OverlapCase<Polygon<f64>, Rect, Game>;
pub type Push = PushCase<Circle<f64>, Circle<f64>, Game>;
pub type Ray = RayCase<Circle<f64>, Game>;
pub type Sweep = SweepCase<Circle<f64>, Circle<f64>, Game>;

fn overlap(a: &impl Shape, b: &impl Shape) -> bool {
    ExactShape::new(a).unwrap().relation(&ExactShape::new(b).unwrap()) == Relation::Overlapping
}

/// When a point at `[x, y]` that moves by `[dx, dy]` comes within `r` of the origin.
fn cast([x, y]: [f64; 2], [dx, dy]: [f64; 2], r: f64) -> Option<Impact> {
    let (a, b, c) = (dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - r * r);
    let (discriminant, toward) = (b * b - a * c, b < 0.0);
    let t = (-b - discriminant.sqrt()) / a;
    (c < 0.0 || (toward && discriminant > 0.0 && t < 1.0)).then(|| Impact::at(t.max(0.0)))
}

impl Trial for Point {
    /// The fault: only the first end is tested.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (shape, [x, y]) = (self.shape(), self.point());
        let shape = if faulty { Capsule { x1: shape.x0, y1: shape.y0, ..shape } } else { shape };
        self.judge(overlap(&shape, &Circle::new(x, y, 0.0)))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.shape(), self.point())
    }
}

impl Trial for Overlap {
    /// The fault: only the polygon's vertices are tested.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (self.a(), self.b());
        let has_vertex_inside = a.vertices.iter().any(|&[x, y]| overlap(&Circle::new(x, y, 0.0), &b));
        self.judge(if faulty { has_vertex_inside } else { overlap(&a, &b) })
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

impl Trial for Push {
    /// The fault: half the push.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (self.a(), self.b());
        let (x, y) = (a.cx - b.cx, a.cy - b.cy);
        let (depth, angle) = ((a.r + b.r - x.hypot(y)) / if faulty { 2.0 } else { 1.0 }, y.atan2(x));
        self.judge(overlap(&a, &b).then(|| [depth * angle.cos(), depth * angle.sin()]))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

impl Trial for Ray {
    /// The fault: every hit is at once.
    fn verdict(&self, faulty: bool) -> Judgement {
        let ([x, y], shape) = (self.from(), self.shape());
        let hit = cast([x - shape.cx, y - shape.cy], self.by(), shape.r);
        self.judge(hit.map(|hit| if faulty { Impact::at(0.0) } else { hit }))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.from(), self.by(), self.shape())
    }
}

impl Trial for Sweep {
    /// The fault: a's radius is left out.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (self.a(), self.b());
        self.judge(cast([a.cx - b.cx, a.cy - b.cy], self.da(), if faulty { b.r } else { a.r + b.r }))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.da(), self.b(), self.db())
    }
}

#[test]
fn one_call_checks_every_pair_of_kinds_and_shows_a_fault_once() {
    use hitproof::shapes::{AnyShape, ExactShape, Kind, any};
    let kinds = || any::every([Kind::Rect, Kind::Circle, Kind::Polygon]);
    let meet = |a: AnyShape<hitproof::Xywh<f64>>, b| {
        let [a, b] = [a, b].map(|shape| ExactShape::from_any(&shape).unwrap());
        a.relation(&b) != hitproof::oracle::Relation::Apart
    };
    let sound = any::overlap(kinds(), meet).cases(300).run().unwrap();
    assert!(sound.passed() && sound.suites.len() == 9, "{sound}");

    let panics = |a, b| {
        assert!(!matches!(b, AnyShape::Circle(_)), "no circles");
        meet(a, b)
    };
    let report = any::overlap(kinds(), panics).cases(300).run().unwrap();
    let first = report.findings().next().unwrap();
    assert_eq!(first.also_in, ["overlap.circle-circle", "overlap.polygon-circle"]);
    assert!(report.to_string().starts_with("FAIL: 1 finding"), "{report}");
    let replayed = any::overlap(kinds(), panics).replay(&report.to_string()).run().unwrap();
    assert_eq!(replayed.findings().count(), 3);
}
