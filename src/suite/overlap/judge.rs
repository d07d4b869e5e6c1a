//! Sorts a case of two boxes, and names a wrong yes or no.

use crate::contract::{NegativeSize, ZeroSize};
use crate::exact::{AXES, Exact, NumberKind, whole};
use crate::generate::boxes::Boxes;
use crate::generate::orderings::interval_relation;
use crate::judge::meet;
use crate::model::verdict::class_if;
use crate::model::{Code, Verdict};
use crate::oracle::overlap::{Relation, nested, relation, relation_under, separation, spans};
use crate::setup::Setup;
use crate::shape::Side::{High, Low};
use crate::shape::{Aabb, Rect};

pub(super) mod code {
    crate::model::codes! {
        MISSED = "overlap-missed",
            "The boxes overlap, but the answer is no.",
            "The wrong edge, axis or size is used.";
        CONTAINMENT = "containment-missed" symptom of ["overlap-missed"],
            "One box lies wholly inside the other, so they overlap, but the answer is no.",
            "The test looks for a corner inside the other box, or for edges that cross, instead of comparing the intervals on each axis.";
        CROSS = "cross-missed" part of ["containment-missed"] symptom of ["overlap-missed"],
            "The boxes cross like a plus sign, so they overlap, but the answer is no.",
            "The test looks for a corner inside the other box, and here there is none.";
        SIDE = "side-overlap-missed" part of ["cross-missed"] symptom of ["overlap-missed", "containment-missed"],
            "One box reaches into the side of the other, or lies in it against an edge, but the answer is no.",
            "The test looks for corners inside the other box, or mishandles edges that coincide.";
        FALSE = "false-overlap",
            "There is a gap between the boxes, but the answer is yes.",
            "A side is not tested, or the wrong edge or size is used.";
        IMPRECISE = "imprecise" part of ["containment-missed", "cross-missed", "side-overlap-missed"] symptom of ["overlap-missed", "false-overlap"],
            "The gap or depth is small, but more than rounding explains, and the answer is wrong.",
            "An epsilon, a skin, or a cast to a narrower type or to whole numbers.";
        OVERFLOW = "overflow" part of ["overlap-missed", "containment-missed", "cross-missed", "side-overlap-missed", "false-overlap"],
            "A sum, difference or area of these coordinates does not fit the number type, and the answer is wrong.",
            "Edges, distances or areas are computed in the type of the input, and not in a wider one.";
        ODD_SIZE = "odd-size-wrong" part of ["overlap-missed", "containment-missed", "cross-missed", "side-overlap-missed", "false-overlap", "zero-size-mismatch", "negative-size-mismatch"],
            "A box has a zero or negative size, and the answer is not what the contract says of those.",
            "Sizes are checked or sorted for one box or one axis only, or not at all.";
    }
}

pub(super) mod class {
    use crate::model::verdict::{FAR_HINT, FRACTION_HINT, NEGATIVE_HINT, ROOM};

    crate::model::classes! {
        APART = "apart" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        PARTIAL = "partial-overlap" needs ROOM;
        CONTAINMENT = "containment" needs ROOM;
        CROSS = "cross" needs ROOM;
        ZERO = "zero-size" needs "`zero_size` in [overlap]";
        NEGATIVE_SIZE = "negative-size" needs "`negative_size` in [overlap]";
        A_INSIDE = "a-inside-b", hint "It fails only with a inside b.";
        B_INSIDE = "b-inside-a", hint "It fails only with b inside a.";
        LEFT = "a-left", hint "It fails only with a on the low side of b in x.";
        RIGHT = "a-right", hint "It fails only with a on the high side of b in x.";
        BELOW = "a-below", hint "It fails only with a on the low side of b in y.";
        ABOVE = "a-above", hint "It fails only with a on the high side of b in y.";
        NEGATIVE = "negative", hint NEGATIVE_HINT;
        FAR = "far", hint FAR_HINT;
        FRACTIONS = "fractions", hint FRACTION_HINT;
    }
}

pub(super) fn judge(setup: &Setup, case: &Boxes, answer: bool) -> Verdict {
    let (a, b) = case.aabbs();
    let is_proper = |it: &Rect| it.size_sign(0).is_gt() && it.size_sign(1).is_gt();
    let proper = is_proper(&case.a) && is_proper(&case.b);
    let cell = [interval_relation(&a.bounds, &b.bounds, 0), interval_relation(&a.bounds, &b.bounds, 1)];
    // Edges that differ when rounded differ the same way exactly, so the cell decides unless two of them meet.
    let truth = match cell {
        _ if !proper => relation_under(&setup.terms, &a, &b),
        [0 | 12, _] | [_, 0 | 12] => Relation::Apart,
        [2..=10, 2..=10] => Relation::Overlapping,
        _ => relation(&a, &b),
    };
    let classes = classes(setup, &a, &b, truth, cell) | if proper { 0 } else { odd_sizes(case) };
    let is_nothing = (classes & class::ZERO != 0 && setup.terms.zero_size == ZeroSize::Never)
        || (classes & class::NEGATIVE_SIZE != 0 && setup.terms.negative_size == NegativeSize::Never);
    let passes = match truth {
        Relation::Apart if !answer => true,
        Relation::Overlapping if answer => true,
        _ => !is_nothing && meet::boxes(setup, &a, &b).allows(answer),
    };
    let fault = (!passes).then(|| name_fault(setup, &a, &b, classes, answer));
    Verdict { cell: Some(cell), ..Verdict::new(classes, fault) }
}

/// Whether an edge, a sum of sizes, a doubled centre or a distance on one axis does not fit the number type.
fn sum_overflows(setup: &Setup, a: &Aabb, b: &Aabb) -> bool {
    AXES.into_iter().any(|axis| {
        let [a0, a1, b0, b1] =
            [(a, Low), (a, High), (b, Low), (b, High)].map(|(it, side)| it.edge(axis, side));
        let (centres, sizes) = ([&a0 + &a1, &b0 + &b1], (&a1 - &a0) + (&b1 - &b0));
        let distances = [&b1 - &a0, &a1 - &b0, &centres[0] - &centres[1]];
        let mut all = [a0, a1, b0, b1, sizes].into_iter().chain(centres).chain(distances);
        all.any(|value| value.abs() > Exact::from(setup.format.number.largest()))
    })
}

/// Whether the shared area is not positive once it has wrapped in the integer type.
fn area_wraps(setup: &Setup, a: &Aabb, b: &Aabb) -> bool {
    let depth = |axis| {
        (a.edge(axis, High).min(b.edge(axis, High)) - a.edge(axis, Low).max(b.edge(axis, Low))).approx()
    };
    let [width, height] = AXES.map(|axis| depth(axis) as i64);
    let wrapped = match setup.format.number {
        NumberKind::I32 => (width.wrapping_mul(height) as i32).into(),
        NumberKind::I64 => width.wrapping_mul(height),
        _ => return false,
    };
    width > 0 && height > 0 && wrapped <= 0
}

fn name_fault(setup: &Setup, a: &Aabb, b: &Aabb, classes: u64, answer: bool) -> &'static Code {
    let magnitude = a.bounds.magnitude().max(b.bounds.magnitude());
    let distance = separation(a, b).abs().approx();
    let small = setup.lattice.step.min(1.0).max(16.0 * NumberKind::F32.ulp(magnitude));
    if classes & (class::ZERO | class::NEGATIVE_SIZE) != 0 {
        code::ODD_SIZE
    } else if sum_overflows(setup, a, b) || (!answer && area_wraps(setup, a, b)) {
        code::OVERFLOW
    } else if distance < small && (distance > 0.0 || classes & class::FAR != 0) {
        code::IMPRECISE
    } else if answer {
        code::FALSE
    } else if matches!(AXES.map(|axis| interval_relation(&a.bounds, &b.bounds, axis)), [4, 4] | [8, 8]) {
        code::CONTAINMENT
    } else if !nested(a, b) && ((spans(a, b, 0) && spans(b, a, 1)) || (spans(a, b, 1) && spans(b, a, 0))) {
        code::CROSS
    } else if AXES.into_iter().any(|axis| spans(a, b, axis) || spans(b, a, axis)) {
        code::SIDE
    } else {
        code::MISSED
    }
}

fn odd_sizes(Boxes { a, b }: &Boxes) -> u64 {
    class_if(a.has_zero_size() || b.has_zero_size(), class::ZERO)
        | class_if(a.has_negative_size() || b.has_negative_size(), class::NEGATIVE_SIZE)
}

fn classes(setup: &Setup, a: &Aabb, b: &Aabb, truth: Relation, [x, y]: [u8; 2]) -> u64 {
    let covers = |relation: u8| matches!(relation, 3 | 4 | 6 | 7);
    let covered = |relation: u8| matches!(relation, 5 | 6 | 8 | 9);
    let (a_inside, b_inside) = (covered(x) && covered(y), covers(x) && covers(y));
    let kind = match truth {
        Relation::Apart => class::APART,
        // Off the lattice a touch may be answered either way, which tests nothing.
        Relation::Touching => class_if(setup.slack_of_pair(a, b) == 0.0, class::TOUCHING),
        Relation::Overlapping if a_inside || b_inside => class::CONTAINMENT,
        Relation::Overlapping if (covers(x) && covered(y)) || (covered(x) && covers(y)) => class::CROSS,
        Relation::Overlapping => class::PARTIAL,
    };
    let all = a.bounds.union(&b.bounds);
    let edges = [a.bounds.low, a.bounds.high, b.bounds.low, b.bounds.high];
    kind | class_if(a_inside, class::A_INSIDE)
        | class_if(b_inside, class::B_INSIDE)
        | class_if(x < 3, class::LEFT)
        | class_if(x > 9, class::RIGHT)
        | class_if(y < 3, class::BELOW)
        | class_if(y > 9, class::ABOVE)
        | class_if(all.low[0].min(all.low[1]) < 0.0, class::NEGATIVE)
        | class_if(all.magnitude() > 4096.0, class::FAR)
        | class_if(
            edges.as_flattened().iter().fold(false, |any, &edge| any | (edge != whole(edge))),
            class::FRACTIONS,
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::Terms;
    use crate::shape::{Bounds, Form, Format};

    /// A report names such a fault after the convention. This code decides which other finding may explain it.
    #[test]
    fn a_wrong_touch_is_put_down_to_precision_only_far_from_the_origin() {
        let setup = Setup::new(Format { number: NumberKind::I32, form: Form::Xywh }, &[], Terms::default());
        let code_at = |x: f64| {
            let case =
                Boxes::on_lattice(&setup, [[x, 0.0], [x + 4.0, 2.0]].map(|low| Bounds::new(low, [4.0; 2])));
            judge(&setup, &case, false).faults[0].code
        };
        assert_eq!([code_at(0.0), code_at(50_000.0)], [code::MISSED, code::IMPRECISE]);
    }
}
