//! Is a point in a box?

use serde_json::Value;

use super::Suite;
use crate::contract::{Edges, Rule};
use crate::error::Result;
use crate::exact::{Exact, Num, NumberKind, Vector};
use crate::generate::extremes::stretch;
use crate::generate::frame::Frame;
use crate::generate::{Exhaustive, Random, digits};
use crate::judge::{Passing, Question};
use crate::model::verdict::class_if;
use crate::model::{Case, Control, Convention, Fault, Parts, Verdict};
use crate::oracle::point::holds;
use crate::picture::{Drawing, Picture, Role};
use crate::setup::Setup;
use crate::shape::Side::{High, Low};
use crate::shape::{Aabb, Bounds, Rect, Shape};
use crate::text::json::{Object, Read, ToJson};

mod code {
    crate::model::codes! {
        MISSED = "point-missed",
            "The point is in the box, but the answer is no.",
            "The wrong edge, axis or size is used.";
        FALSE = "false-point",
            "The point is outside the box, but the answer is yes.",
            "A side is not tested or is misplaced, or a corner that is level with the point is miscounted.";
        IMPRECISE = "imprecise" part of ["point-missed", "false-point"],
            "The point is near an edge, but further than rounding explains, and the answer is wrong.",
            "An epsilon, or a cast to a narrower type or to whole numbers.";
    }
}

mod class {
    use crate::model::verdict::{FAR_HINT, NEGATIVE_HINT, ROOM};

    crate::model::classes! {
        INSIDE = "inside" needs ROOM;
        OUTSIDE = "outside" needs ROOM;
        ON_EDGE = "on-edge" needs "small whole numbers in the domain, and no margin";
        LEVEL = "level-with-edge", hint "Every failing point is exactly in line with an edge of the box.";
        NEGATIVE = "negative", hint NEGATIVE_HINT;
        FAR = "far", hint FAR_HINT;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PointCase {
    pub rect: Rect,
    pub point: Vector,
}

impl ToJson for PointCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("rect", self.rect).field("point", self.point).end();
    }
}

impl Case for PointCase {
    fn read(value: &Value, &Setup { format, .. }: &Setup) -> Result<Self> {
        let rect = value.field("rect", |rect| format.read(rect))?;
        Ok(Self { rect, point: value.field("point", |point| format.number.read_vector(point))? })
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { rects: vec![(0, &mut self.rect)], points: vec![&mut self.point], ..Parts::default() }
    }
}

impl PointCase {
    fn on_lattice(setup: &Setup, rect: Bounds, point: [f64; 2]) -> Self {
        let point = setup.lattice.place(Bounds::new(point, [0.0; 2])).low;
        Self { rect: setup.rect(&setup.lattice.place(rect)), point: setup.vector(point) }
    }

    fn dot(&self) -> Bounds {
        Bounds::new(self.point.map(Num::approx), [0.0; 2])
    }

    /// How far the point is outside the box or, if negative, inside it.
    fn separation(&self, rect: &Aabb) -> Exact {
        let on = |axis: usize| {
            let at = Exact::from(self.point[axis]);
            (rect.edge(axis, Low) - &at).max(at - rect.edge(axis, High))
        };
        on(0).max(on(1))
    }
}

/// The convention `edges`, with probes that `case` makes of a box and a point.
pub(super) fn edges<C>(setup: &Setup, case: impl Fn(PointCase) -> C) -> Convention<C> {
    // Each edge lies at 0 in one of the two boxes.
    let probes = (0..18).map(|index| {
        let [x, y, second] = digits(index, [3, 3, 2]).map(|digit| digit as f64);
        let rect = Bounds::new([-2.0 * second; 2], [2.0; 2]);
        case(PointCase::on_lattice(setup, rect, [x, y].map(|at| at - 2.0 * second)))
    });
    let values = [Edges::Closed, Edges::Open, Edges::Min, Edges::Max, Edges::XMinYMax, Edges::XMaxYMin];
    let convention = Convention::enforced(values.map(Rule::Edges).to_vec(), probes.collect());
    Convention { loose: Some(Rule::Edges(Edges::Either)), ..convention }
}

pub(crate) struct Point;

impl Suite for Point {
    type Case = PointCase;
    type Answer = bool;

    const NAME: &'static str = "point";
    const CODES: &'static [&'static crate::model::Code] = code::ALL;
    const CLASSES: &'static [crate::model::Class] = class::ALL;
    const SEEDED: u64 = 26_031;
    const WORDS: &'static [(&'static str, &'static str)] = &[("true", "inside"), ("false", "outside")];

    fn conventions(setup: &Setup) -> Vec<Convention<PointCase>> {
        vec![edges(setup, |case| case)]
    }

    fn controls(_: &Setup) -> Vec<Control<PointCase, bool>> {
        Control::yes_and_no()
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<PointCase> {
        const BASES: [u64; 6] = [7, 7, 3, 3, 3, 3];
        let setup = setup.clone();
        let case = move |index| {
            let [x, y, left, bottom, width, height] = digits(index, BASES).map(|digit| digit as f64);
            let low = [2.0 * left - 3.0, 2.0 * bottom - 3.0];
            PointCase::on_lattice(
                &setup,
                Bounds::new(low, [width + 1.0, height + 1.0]),
                [low[0] + x - 2.0, low[1] + y - 2.0],
            )
        };
        Exhaustive {
            count: BASES.iter().product(),
            what: "lattice points about small boxes",
            proves: None,
            case: Box::new(case),
        }
    }

    fn generate(setup: &Setup, random: &mut Random) -> PointCase {
        let frame = Frame::still(setup, random);
        let size = [frame.size(random), frame.size(random)];
        let mut along = |size: f64, near_edge: u64| match random.below(8) {
            choice if choice < near_edge => frame.near_zero(random, size),
            7 => frame.snap(random.sign() * random.any_scale(size, frame.sizes[1])),
            _ => frame.snap(random.between(0.0, size)),
        };
        let point = [along(size[0], 5), along(size[1], 2)];
        let mut case = PointCase { rect: frame.rect(Bounds::new([0.0; 2], size)), point: frame.point(point) };
        stretch(setup, random, &mut case);
        case
    }

    fn admits(setup: &Setup, case: &PointCase) -> bool {
        let bounds = case.rect.written_bounds();
        setup.holds(&case.dot()) && setup.holds_box(&bounds, 2.0 * setup.slack_at_rest(bounds.magnitude()))
    }

    fn judge(setup: &Setup, case: &PointCase, &answer: &bool) -> Verdict {
        let rect = Aabb::new(&case.rect);
        let all = rect.bounds.union(&case.dot());
        let slack = setup
            .slack_for_yes_or_no(case.rect.fields.iter().chain(&case.point), [&rect.bounds, &case.dot()]);
        let separation = case.separation(&rect);
        let side = separation.sign();
        let truth = holds(&rect, &case.point, setup.terms.edges);
        let is_tie = slack == 0.0 && setup.terms.edges != Edges::Either;
        let touch = if is_tie { Passing::only(truth) } else { Passing::EITHER };
        let passes = answer == truth
            || Question::of_shapes(
                setup,
                [&Shape::Point(case.point), &Shape::Rect(case.rect)],
                slack,
                |question| Question { touch, ..question }.passing().allows(answer),
            );
        let fault = (!passes).then(|| {
            let small = setup.lattice.step.min(1.0).max(16.0 * NumberKind::F32.ulp(all.magnitude()));
            match (side.is_ne() && separation.abs().approx() < small, answer) {
                (true, _) => code::IMPRECISE,
                (false, true) => code::FALSE,
                (false, false) => code::MISSED,
            }
        });
        let is_level = |axis: usize| {
            [rect.bounds.low[axis], rect.bounds.high[axis]].contains(&case.point[axis].approx())
        };
        let classes = class_if(side.is_lt(), class::INSIDE)
            | class_if(side.is_gt(), class::OUTSIDE)
            | class_if(side.is_eq() && slack == 0.0, class::ON_EDGE)
            | class_if(is_level(0) || is_level(1), class::LEVEL)
            | class_if(all.low[0].min(all.low[1]) < 0.0, class::NEGATIVE)
            | class_if(all.magnitude() > 4096.0, class::FAR);
        Verdict::new(classes, fault)
    }

    fn reference(setup: &Setup, case: &PointCase) -> Result<bool> {
        Ok(holds(&Aabb::new(&case.rect), &case.point, setup.terms.edges))
    }

    fn picture(case: &PointCase, _: Option<&bool>, _: &bool, _: Option<&Fault>) -> Picture {
        let rect = Aabb::new(&case.rect);
        let drawing =
            Drawing::default().with("point", case.dot(), Role::Mover).with("rect", rect.bounds, Role::Other);
        Picture::Drawing(drawing.apart_by(case.separation(&rect).approx()))
    }
}
