//! Do two boxes overlap?

mod judge;

use super::shared::boxes::Boxes;
use super::shared::orderings::{self, orderings};
use super::{Convention, Exhaustive, Fault, Picture, Random, Setup, Strictness, Suite, Verdict};
use crate::contract::{NegativeSize, Rule, ZeroSize};
use crate::error::Result;
use crate::geometry::{Bounds, Rect};
use crate::oracle::overlap::relation_under;

pub(crate) struct Overlap;

/// Whether zero and negative sizes are inside the contract.
fn odd_sizes(setup: &Setup) -> (bool, bool) {
    (setup.terms.declares("zero_size"), setup.terms.declares("negative_size"))
}

impl Suite for Overlap {
    type Case = Boxes;
    type Answer = bool;

    const NAME: &'static str = "overlap";
    const CODES: &'static [&'static super::Code] = judge::code::ALL;
    const CLASSES: &'static [super::Class] = judge::class::ALL;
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
            Convention::touch(Rule::Touching, Boxes::touching(setup)),
            described(zero, odd_size_probes(setup, 0.0)),
            described(negative, odd_size_probes(setup, -2.0)),
        ]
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

    fn reference(setup: &Setup, case: &Boxes) -> Result<bool> {
        let (a, b) = case.aabbs();
        Ok(relation_under(&setup.terms, &a, &b).collides(&setup.terms))
    }

    fn picture(case: &Boxes, _: Option<&bool>, _: &bool, _: Option<&Fault>) -> Picture {
        Picture::Drawing(case.drawing())
    }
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
