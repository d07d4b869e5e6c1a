//! What is the shortest move that ends an overlap?

use super::Suite;
use crate::error::Result;
use crate::exact::{AXES, Exact, Num, Ratio, Vector};
use crate::generate::boxes::Boxes;
use crate::generate::orderings::interval_relation;
use crate::generate::{Exhaustive, Random};
use crate::judge::{Question, meet};
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Convention, Fault, Verdict};
use crate::oracle::overlap::{Relation, collide, nested, relation, separation};
use crate::oracle::push::{shortest, ways_out};
use crate::picture::Picture;
use crate::setup::Setup;
use crate::shape::{Aabb, Shape};

mod code {
    crate::model::codes! {
        MISSED = "overlap-missed",
            "The boxes overlap, but there is no push.",
            "The overlap test in front of the push is wrong.";
        CONTAINMENT_MISSED = "containment-missed" part of ["overlap-missed"],
            "One box lies wholly inside the other, but there is no push.",
            "The overlap test looks for a corner inside the other box, or for edges that cross.";
        FALSE = "false-push",
            "There is a gap between the boxes, but there is a push.",
            "A depth is used without checking that it is positive on both axes.";
        LEAVES_OVERLAP = "push-leaves-overlap",
            "After the push the boxes still overlap.",
            "The push has the wrong sign, or is only a part of the depth.";
        CONTAINMENT = "containment-push-short" part of ["push-leaves-overlap"],
            "One box spans the other on an axis, and after the push they still overlap.",
            "The depth is taken from the intersection, which is less than the way out when one box spans the other.";
        EQUAL_CENTRES = "equal-centres" part of ["push-leaves-overlap", "containment-push-short"],
            "The centres coincide on an axis, and the push does not end the overlap.",
            "The direction is the sign of the distance between the centres, which is zero here.";
        NOT_SHORTEST = "push-not-shortest" part of ["push-leaves-overlap", "containment-push-short"],
            "The push ends the overlap, but a shorter one would.",
            "The axis or the side is not the one of least depth, or something is added to the depth.";
    }
}

mod class {
    use crate::model::verdict::{FAR_HINT, ROOM};

    crate::model::classes! {
        APART = "apart" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        PARTIAL = "partial-overlap" needs ROOM;
        CONTAINMENT = "containment" needs ROOM;
        EQUAL_CENTRES = "equal-centres" needs ROOM;
        EQUAL_DEPTHS = "equal-depths" needs ROOM, hint "It fails only where two ways out are equally short.";
        FAR = "far", hint FAR_HINT;
    }
}

pub(crate) struct Push;

impl Suite for Push {
    type Case = Boxes;
    type Answer = Option<Vector>;

    const NAME: &'static str = "push";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [crate::model::Class] = class::ALL;
    const SEEDED: u64 = 26_083;
    const WORDS: &'static [(&'static str, &'static str)] = &[("null", "no push")];

    fn conventions(setup: &Setup) -> Vec<Convention<Boxes>> {
        vec![Boxes::touching(setup)]
    }

    fn controls(_: &Setup) -> Vec<Control<Boxes, Option<Vector>>> {
        vec![
            Control::new("never pushes", |_, _| None),
            Control::new("always pushes, by nothing", |_, _| Some([Num::Int(0); 2])),
            Control::new("pushes too short", |setup, case| {
                Self::reference(setup, case).ok()?.map(|_| [Num::Int(0); 2])
            }),
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Boxes> {
        Boxes::every_ordering(setup, false, false)
    }

    fn generate(setup: &Setup, random: &mut Random) -> Boxes {
        Boxes::generate(setup, random)
    }

    fn admits(setup: &Setup, case: &Boxes) -> bool {
        let (a, b) = case.aabbs();
        // No code can give a push that its own type does not hold.
        case.fit(setup, false, false) && -separation(&a, &b).approx() < setup.format.number.largest()
    }

    fn judge(setup: &Setup, case: &Boxes, answer: &Option<Vector>) -> Verdict {
        let (a, b) = case.aabbs();
        let fault = match (answer, meet::boxes(setup, &a, &b).allows(answer.is_some())) {
            (None, true) => None,
            (None, false) => Some(if nested(&a, &b) { code::CONTAINMENT_MISSED } else { code::MISSED }),
            (Some(_), false) => Some(code::FALSE),
            (Some(push), true) => judge_move(setup, &a, &b, *push),
        };
        let cell = AXES.map(|axis| interval_relation(&a.bounds, &b.bounds, axis));
        Verdict { cell: Some(cell), ..Verdict::new(classes(setup, &a, &b), fault) }
    }

    fn reference(setup: &Setup, case: &Boxes) -> Result<Option<Vector>> {
        let (a, b) = case.aabbs();
        Ok(collide(&setup.terms, &a, &b)
            .then(|| shortest(&a, &b).map(|part| Ratio::from(part).to_num(setup.is_integer()))))
    }

    fn picture(
        case: &Boxes,
        got: Option<&Option<Vector>>,
        want: &Option<Vector>,
        _: Option<&Fault>,
    ) -> Picture {
        let floats = |push: Option<Vector>| push.map(|push| push.map(Num::approx));
        Picture::Drawing(case.drawing().with_outcomes(floats(*want), floats(got.copied().flatten())))
    }
}

fn judge_move(setup: &Setup, a: &Aabb, b: &Aabb, push: Vector) -> Option<&'static Code> {
    let slack = setup.slack_at_rest(a.bounds.magnitude().max(b.bounds.magnitude()));
    // Nearly every push is the reference, to within the rounding of its type.
    let is_near = |(want, got): (&Exact, Num)| (want - Exact::from(got)).abs().approx() <= slack / 2.0;
    if shortest(a, b).iter().zip(push).all(is_near) && separation(a, b).sign().is_le() {
        return None;
    }
    let spanned = |axis| matches!(interval_relation(&a.bounds, &b.bounds, axis), 4 | 8);
    Question::of_shapes(setup, [&Shape::Rect(a.rect), &Shape::Rect(b.rect)], slack, |question| {
        Some(if question.is_shortest_push(push) {
            return None;
        } else if !question.is_short_push(push) {
            code::NOT_SHORTEST
        } else if push.map(Num::approx) == [0.0; 2]
            && centres_coincide(&ways_out(a, b), &(2.0 * slack).into())
        {
            code::EQUAL_CENTRES
        } else if spanned(0) || spanned(1) {
            code::CONTAINMENT
        } else {
            code::LEAVES_OVERLAP
        })
    })
}

fn centres_coincide([left, right, down, up]: &[(usize, Exact); 4], within: &Exact) -> bool {
    (&left.1 + &right.1).abs() <= *within || (&down.1 + &up.1).abs() <= *within
}

fn classes(setup: &Setup, a: &Aabb, b: &Aabb) -> u64 {
    let kind = match relation(a, b) {
        Relation::Apart => class::APART,
        Relation::Touching => class_if(setup.slack_of_pair(a, b) == 0.0, class::TOUCHING),
        Relation::Overlapping => {
            let (ways, depth) = (ways_out(a, b), separation(a, b).abs());
            (if nested(a, b) { class::CONTAINMENT } else { class::PARTIAL })
                | class_if(centres_coincide(&ways, &Exact::ZERO), class::EQUAL_CENTRES)
                | class_if(
                    ways.iter().filter(|(_, length)| length.abs() == depth).count() > 1,
                    class::EQUAL_DEPTHS,
                )
        }
    };
    kind | class_if(a.bounds.union(&b.bounds).magnitude() > 4096.0, class::FAR)
}
