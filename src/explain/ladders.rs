//! The allowances and bounds that are worth trying for a failing case.

use crate::contract::Rule;
use crate::model::extent::Extent;
use crate::runner::judge::{Judge, Source};
use crate::runner::tally::Witness;
use crate::setup::Setup;
use crate::setup::lattice::REACH_IN_MOTION;
use crate::text::json::ToJson;

/// Up to this many lattice steps, a case is small and no bound would help.
const SMALL: f64 = 48.0;

/// Changes to the contract, from the mildest to the most drastic.
pub(super) struct Ladder {
    pub rungs: Vec<Vec<Rule>>,
    /// Whether the rungs are lengths, so that one more than is needed leaves room to spare.
    pub is_length: bool,
}

impl Ladder {
    fn exact(rules: impl IntoIterator<Item = Rule>) -> Self {
        Self { rungs: rules.into_iter().map(|rule| vec![rule]).collect(), is_length: false }
    }

    fn lengths(values: impl IntoIterator<Item = f64>, rules: impl Fn(f64) -> Vec<Rule>) -> Self {
        Self { rungs: values.into_iter().map(rules).collect(), is_length: true }
    }
}

/// The numbers with these leading digits that lie strictly between two, rising.
fn round_numbers(digits: &[&str], low: f64, high: f64) -> Vec<f64> {
    let powers = (low.max(1e-300).log10() as i32 - 2)..=(high.min(1e300).log10() as i32 + 1);
    let all = powers
        .flat_map(|power| digits.iter().filter_map(move |digits| format!("{digits}e{power}").parse().ok()));
    all.filter(|&value| low < value && value < high).collect()
}

fn falling(low: f64, high: f64) -> impl Iterator<Item = f64> {
    round_numbers(&["1", "1.5", "2", "2.5", "3", "4", "5", "6", "8"], low, high).into_iter().rev()
}

/// Whether every number in the JSON is a small multiple of a sixteenth. An error among such numbers is not rounding.
pub(super) fn is_coarse(json: &str) -> bool {
    let numbers = json.split([',', ':', '[', ']', '}']).filter_map(|word| word.parse::<f64>().ok());
    numbers.into_iter().all(|number| (16.0 * number).fract() == 0.0 && number.abs() <= REACH_IN_MOTION)
}

pub(super) fn allowances(judge: &Judge, Witness { case, reply, violation, .. }: &Witness) -> Vec<Ladder> {
    let setup = &judge.setup;
    let mut all: Vec<Ladder> = judge.suite.allowances(setup).into_iter().map(Ladder::exact).collect();
    // A world may raise an error at a rule that it does not have, but no other allowance excuses one.
    let Ok(answer) = reply else { return if setup.terms.suite.query == "hits" { all } else { Vec::new() } };
    if let Some((index, rival)) = &violation.breaks {
        let choice = &judge.choices[*index];
        let declared = (choice.source == Source::Declared).then_some(rival);
        all.insert(0, Ladder::exact(declared.into_iter().chain(&choice.convention.loose).cloned()));
    }
    let ulps = (4..=10).map(|power| f64::from(1 << power)).filter(|&ulps| ulps > setup.terms.ulps);
    if setup.is_strict && !(is_coarse(&case.to_json()) && is_coarse(&answer.to_json())) {
        all.push(Ladder::lengths(ulps, |ulps| vec![Rule::Ulps(ulps)]));
    }
    // Beyond half a lattice step, a margin is no skin.
    let margins =
        round_numbers(&["1", "2", "3", "5"], setup.terms.margin.max(1e-15), setup.lattice.step / 2.0);
    all.push(Ladder::lengths(margins, |margin| vec![Rule::Margin(margin)]));
    all
}

/// Bounds that would keep a shrunk case out. What shrinking could not take away is what the fault needs.
pub(super) fn bounds(setup: &Setup, case: &Extent, is_frequent: bool) -> Vec<Ladder> {
    let (small, reach) = (SMALL * setup.lattice.step, case.highest.max(-case.lowest));
    let not_full = || setup.terms.full.then_some(Rule::Full(false));
    let range = |min: f64, max: f64| [Rule::Min(min), Rule::Max(max)].into_iter().chain(not_full()).collect();
    let is_far = reach > small + setup.lattice.centre.abs();
    let powers = (3..64).rev().map(|power| (1_u64 << power) - 1).filter(|&id| id + 1 < case.id);
    let mut from_zero = Ladder::lengths(falling(small / 2.0, setup.range[1]), |max| range(0.0, max));
    from_zero.rungs.insert(0, std::iter::once(Rule::Min(0.0)).chain(not_full()).collect());
    let all = [
        (case.bodies > 4, Ladder::exact((4..case.bodies).rev().map(Rule::MaxBodies))),
        (
            case.id > 8.max(case.bodies),
            Ladder::exact([case.id.saturating_sub(1)].into_iter().chain(powers).map(Rule::MaxId)),
        ),
        (case.layer_bits > 2, Ladder::exact((2..case.layer_bits).rev().map(Rule::LayerBits))),
        (
            case.travel > small,
            Ladder::lengths(falling(small / 4.0, case.travel), |it| vec![Rule::MaxMove(it)]),
        ),
        (case.size > small, Ladder::lengths(falling(small / 4.0, case.size), |it| vec![Rule::MaxSize(it)])),
        (is_far, Ladder::lengths(falling(small / 2.0, reach), |it| range(-it, it))),
        // Most cases have a negative number or a fraction, so a few that all do prove nothing.
        (is_frequent && setup.range[0] < 0.0 && (case.lowest < 0.0 || is_far), from_zero),
        (
            is_frequent && case.fractions && setup.lattice.step >= 1.0,
            Ladder::exact([65_536.0, 256.0, 16.0, 1.0].map(|parts| Rule::Quantum(1.0 / parts))),
        ),
        // Code that counts frames is right at one rate.
        (
            setup.terms.suite.query == "hits" && setup.terms.dt == 0.0,
            Ladder::exact([60.0, 50.0, 30.0].map(|rate| Rule::Dt(1.0 / rate))),
        ),
    ];
    all.into_iter().filter(|(applies, _)| *applies).map(|(_, ladder)| ladder).collect()
}

/// Moves that are short beside the boxes, which is all that a mover needs that looks only at where it ends.
pub(super) fn short_moves(setup: &Setup) -> Vec<Ladder> {
    let (terms, shares) = (&setup.terms, [1.0, 2.0, 4.0]);
    let ladders = match (terms.max_move.is_finite(), terms.min_size > 0.0) {
        _ if !matches!(terms.suite.query, "walls" | "tiles") => Vec::new(),
        (_, true) => shares.map(|share| vec![Rule::MaxMove(terms.min_size / share)]).to_vec(),
        (true, false) => shares.map(|share| vec![Rule::MinSize(terms.max_move * share)]).to_vec(),
        (false, false) => {
            let size = 16.0 * setup.lattice.step;
            [2.0, 4.0].map(|share| vec![Rule::MinSize(size), Rule::MaxMove(size / share)]).to_vec()
        }
    };
    vec![Ladder { rungs: ladders, is_length: false }]
}
