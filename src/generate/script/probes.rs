//! The conventions that all worlds have, and scripts that show them.

use super::builder::Builder;
use crate::contract::{Layers, Rule};
use crate::generate::boxes::{touching_boxes, touching_convention};
use crate::generate::digits;
use crate::model::Convention;
use crate::oracle::script::{Filter, Id};
use crate::script::Script;
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

/// Two boxes that overlap in a corner, in lattice steps.
pub(crate) const OVERLAPPING: [Bounds; 2] =
    [Bounds { low: [0.0; 2], high: [2.0; 2] }, Bounds { low: [1.0; 2], high: [3.0; 2] }];

pub(crate) fn touching(setup: &Setup) -> Convention<Script> {
    let probe = |[a, b]: [Bounds; 2]| Builder::on_lattice(setup).add(Id(1), a).add(Id(2), b).finish();
    touching_convention(touching_boxes().map(probe).collect())
}

/// Each of two overlapping bodies looks for the other, or does not.
pub(crate) fn layers(setup: &Setup, values: &[Layers]) -> Option<Convention<Script>> {
    let second = if setup.terms.layer_bits > 1 { 2 } else { 1 };
    let probe = |index| {
        let [first_sees, second_sees, swapped] = digits(index, [2, 2, 2]).map(|digit| digit as u64);
        let filters =
            [Filter { layer: 1, mask: first_sees * second }, Filter { layer: second, mask: second_sees }];
        let mut builder = Builder::on_lattice(setup);
        for body in [swapped, 1 - swapped] {
            builder
                .add_with(Id(1 + body), OVERLAPPING[body as usize], |it| it.filter = filters[body as usize]);
        }
        builder.finish()
    };
    let values = values.iter().copied().map(Rule::Layers).collect();
    // The values differ only where some body does not look for some other.
    let names = |script: &Script, _: &_, _| script.filters().next().is_some();
    setup
        .can(Capability::Layers)
        .then(|| Convention { names, ..Convention::enforced(values, (0..8).map(probe).collect()) })
}
