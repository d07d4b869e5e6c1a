//! The same trials for cases of shapes.

use hitproof::case::Judgement;
use hitproof::case::shapes::{
    BounceCase, BoundsCase, DistanceCase, ManifoldCase, OverlapCase, PointCase, PushCase, RayCase, SweepCase,
};
use hitproof::oracle::Relation;
use hitproof::shapes::{Capsule, Circle, Compound, ExactShape, Manifold, Polygon, Shape};
use hitproof::{Error, Impact};

use super::{Game, Rect, Trial};

pub type Point = PointCase<Capsule<f64>, Game>;
pub type Overlap = OverlapCase<Polygon<f64>, Rect, Game>;
pub type Push = PushCase<Circle<f64>, Circle<f64>, Game>;
pub type Ray = RayCase<Circle<f64>, Game>;
pub type Sweep = SweepCase<Circle<f64>, Circle<f64>, Game>;
pub type Distance = DistanceCase<[f64; 2], Compound<Rect>, Game>;
pub type Contact = ManifoldCase<Circle<f64>, Circle<f64>, Game>;
pub type Bounce = BounceCase<Circle<f64>, Circle<f64>, Game>;
pub type Bounds = BoundsCase<Capsule<f64>, Rect, Game>;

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

impl Trial for Distance {
    /// The fault: half the distance.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (ExactShape::new(&self.a()).unwrap(), ExactShape::new(&self.b()).unwrap());
        self.judge(hitproof::oracle::distance(&a, &b) / if faulty { 2.0 } else { 1.0 })
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

/// The direction from b to a, and their depth.
fn way_out(a: Circle<f64>, b: Circle<f64>) -> ([f64; 2], f64) {
    let (x, y) = (a.cx - b.cx, a.cy - b.cy);
    ([y.atan2(x).cos(), y.atan2(x).sin()], a.r + b.r - x.hypot(y))
}

impl Trial for Contact {
    /// The fault: the point is on the far side of b.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (a, b) = (self.a(), self.b());
        let (([x, y], depth), arm) = (way_out(a, b), if faulty { -b.r } else { b.r });
        self.judge(overlap(&a, &b).then(|| Manifold::new([x, y], depth, [[b.cx + x * arm, b.cy + y * arm]])))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.b())
    }
}

impl Trial for Bounce {
    /// The fault: the ball stops on the normal, and does not come back.
    fn verdict(&self, faulty: bool) -> Judgement {
        let (([x, y], depth), [vx, vy]) = (way_out(self.a(), self.b()), self.v());
        let change =
            if depth > 0.0 { (vx * x + vy * y).min(0.0) * if faulty { 1.0 } else { 2.0 } } else { 0.0 };
        self.judge([vx - change * x, vy - change * y])
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.a(), self.v(), self.b())
    }
}

impl Trial for Bounds {
    /// The fault: the radius is left out.
    fn verdict(&self, faulty: bool) -> Judgement {
        let Capsule { x0, y0, x1, y1, r } = self.shape();
        let r = if faulty { 0.0 } else { r };
        self.judge(Rect::new(x0.min(x1) - r, y0.min(y1) - r, x0.max(x1) + r, y0.max(y1) + r))
    }

    fn rebuilt(&self) -> Result<Self, Error> {
        Self::new(self.shape())
    }
}

#[test]
fn a_case_of_a_compound_with_no_part_is_refused() {
    let error = Distance::new([0.0; 2], Compound::new([])).unwrap_err();
    assert!(error.to_string().contains("the compound needs 1 to 64 parts"), "{error}");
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
