//! Do two boxes overlap?

mod judge;

use super::Suite;
use crate::contract::{NegativeSize, Rule, ZeroSize};
use crate::error::Result;
use crate::exact::{AXES, Exact};
use crate::generate::boxes::Boxes;
use crate::generate::orderings::{self, orderings};
use crate::generate::{Exhaustive, Random};
use crate::model::{Code, Control, Convention, Fault, Strictness, Verdict};
use crate::oracle::overlap::collide;
use crate::picture::Picture;
use crate::setup::Setup;
use crate::shape::Side::{High, Low};
use crate::shape::{Bounds, Rect};

pub(crate) struct Overlap;

/// Whether zero and negative sizes are inside the contract.
fn odd_sizes(setup: &Setup) -> (bool, bool) {
    (setup.terms.declares("zero_size"), setup.terms.declares("negative_size"))
}

impl Suite for Overlap {
    type Case = Boxes;
    type Answer = bool;

    const NAME: &'static str = "overlap";
    const CODES: &'static [&'static Code] = judge::code::ALL;
    const CLASSES: &'static [crate::model::Class] = judge::class::ALL;
    const SEEDED: u64 = 46_083;
    const WORDS: &'static [(&'static str, &'static str)] =
        &[("true", "they collide"), ("false", "they do not collide")];

    fn conventions(setup: &Setup) -> Vec<Convention<Boxes>> {
        let described = |values, probes| Convention {
            strictness: Strictness::Described,
            ..Convention::enforced(values, probes)
        };
        let zero = vec![Rule::ZeroSize(ZeroSize::Never), Rule::ZeroSize(ZeroSize::AsPoint)];
        let negative =
            vec![Rule::NegativeSize(NegativeSize::Sorted), Rule::NegativeSize(NegativeSize::Never)];
        vec![
            Boxes::touching(setup),
            described(zero, odd_size_probes(setup, 0.0)),
            described(negative, odd_size_probes(setup, -2.0)),
        ]
    }

    fn controls(_: &Setup) -> Vec<Control<Boxes, bool>> {
        Control::yes_and_no()
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Boxes> {
        let (zero, negative) = odd_sizes(setup);
        let proves = Some("For code that only compares those eight numbers, this is a proof.");
        let exact = setup.terms.margin == 0.0 && {
            let largest = Boxes::on_lattice(setup, orderings::boxes(orderings(false, false)[0]));
            let (a, b) = largest.aabbs();
            setup.slack_of_pair(&a, &b) == 0.0
        };
        Exhaustive { proves: proves.filter(|_| exact), ..Boxes::every_ordering(setup, zero, negative) }
    }

    fn generate(setup: &Setup, random: &mut Random) -> Boxes {
        let mut case = Boxes::generate(setup, random);
        let (zero, negative) = odd_sizes(setup);
        if (zero || negative) && random.one_in(4) {
            let rect = if random.one_in(2) { &mut case.a } else { &mut case.b };
            let flatten = zero && (!negative || random.one_in(2));
            *rect = with_odd_size(setup, rect, random.pick(&[&[0][..], &[1], &[0, 1]]), flatten);
        }
        case
    }

    fn admits(setup: &Setup, case: &Boxes) -> bool {
        let (zero, negative) = odd_sizes(setup);
        case.fit(setup, zero, negative)
    }

    fn judge(setup: &Setup, case: &Boxes, answer: &bool) -> Verdict {
        judge::judge(setup, case, *answer)
    }

    fn without_cause(setup: &Setup, case: &Boxes, code: &Code) -> Option<Boxes> {
        (code == judge::code::OVERFLOW).then(|| in_small_numbers(setup, case))
    }

    fn reference(setup: &Setup, case: &Boxes) -> Result<bool> {
        let (a, b) = case.aabbs();
        Ok(collide(&setup.terms, &a, &b))
    }

    fn picture(case: &Boxes, _: Option<&bool>, _: &bool, _: Option<&Fault>) -> Picture {
        Picture::Drawing(case.drawing())
    }
}

/// The same boxes on the lattice, with their edges in the same order and, as far as that allows, in proportion.
fn in_small_numbers(setup: &Setup, case: &Boxes) -> Boxes {
    let (a, b) = case.aabbs();
    let edges =
        AXES.map(|axis| [(&a, Low), (&a, High), (&b, Low), (&b, High)].map(|(it, side)| it.edge(axis, side)));
    // In quarters, so that no distance is too long for a float.
    let offset =
        |edge: &Exact, all: &[Exact; 4]| ((edge - (&all[0]).min(&all[2])) * &Exact::from(0.25)).approx();
    let extent = edges.iter().flat_map(|all| all.iter().map(|edge| offset(edge, all))).fold(0.0, f64::max);
    let room = (setup.range[1] - setup.lattice.centre).min(setup.terms.max_size) / setup.lattice.step;
    let [x, y] = edges.map(|all| {
        let rank = |edge| all.iter().filter(|&other| other < edge).count() as f64;
        all.each_ref()
            .map(|edge| rank(edge) + (offset(edge, &all) / extent * (room - 3.0).clamp(0.0, 1000.0)).floor())
    });
    Boxes::on_lattice(setup, [0, 2].map(|at| Bounds::from_spans([[x[at], x[at + 1]], [y[at], y[at + 1]]])))
}

/// The rectangle with no size on these axes, or else with a negative one.
fn with_odd_size(setup: &Setup, rect: &Rect, axes: &[usize], flatten: bool) -> Rect {
    let mut bounds = rect.written_bounds();
    for &axis in axes {
        let (low, high) = (bounds.low[axis], bounds.high[axis]);
        (bounds.low[axis], bounds.high[axis]) = (if flatten { low } else { high }, low);
    }
    if bounds.magnitude().is_finite() { setup.rect(&bounds) } else { *rect }
}

/// A box of this odd size inside, across and beside a proper one, never just touching it.
fn odd_size_probes(setup: &Setup, odd: f64) -> Vec<Boxes> {
    let proper = Bounds::new([-2.0; 2], [4.0; 2]);
    let sizes = [[odd, odd], [odd, 2.0], [2.0, odd]];
    let boxes = [[1.0, 1.0], [3.0, 1.0], [-3.0, -1.0]]
        .into_iter()
        .flat_map(|low| sizes.map(|size| Bounds::new(low, size)));
    boxes.flat_map(|it| [[proper, it], [it, proper]]).map(|pair| Boxes::on_lattice(setup, pair)).collect()
}
