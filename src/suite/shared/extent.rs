//! How large a case is by each of the domain's measures, to name the bound that a finding needs.

use crate::contract::Rule;
use crate::geometry::{Aabb, Num};
use crate::suite::{Case, Setup};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    lowest: f64,
    highest: f64,
    size: f64,
    pub travel: f64,
    pub id: u64,
    pub bodies: u64,
    pub layer_bits: u64,
    fractions: bool,
}

/// Up to this many lattice steps, a case is small and no bound would help.
const SMALL: f64 = 48.0;

impl Extent {
    pub fn of<C: Case>(case: &C) -> Self {
        let mut copy = case.clone();
        let parts = copy.parts();
        let mut extent = Self { lowest: f64::INFINITY, highest: f64::NEG_INFINITY, ..Self::default() };
        for (_, rect) in &parts.rects {
            let bounds = Aabb::new(rect).bounds;
            extent.lowest = bounds.low.into_iter().fold(extent.lowest, f64::min);
            extent.highest = bounds.high.into_iter().fold(extent.highest, f64::max);
            extent.size = bounds.size().into_iter().fold(extent.size, f64::max);
        }
        let moves = parts.moves.iter().flat_map(|by| by.iter());
        extent.travel = moves.clone().fold(0.0, |most, part| part.approx().abs().max(most));
        let fields = parts
            .rects
            .iter()
            .flat_map(|(_, rect)| &rect.fields)
            .chain(parts.points.iter().flat_map(|at| at.iter()));
        extent.fractions = fields.chain(moves).any(|field: &Num| field.approx().fract() != 0.0);
        case.measure(&mut extent);
        extent
    }

    /// Bounds under which none of the failing cases would have been sent. Each is a set of keys, with its
    /// lengths cut to this `share`.
    pub fn excluding(setup: &Setup, failing: &[Self], share: f64) -> Vec<Vec<Rule>> {
        let least = |measure: fn(&Self) -> f64| failing.iter().map(measure).fold(f64::INFINITY, f64::min);
        let small = SMALL * setup.lattice.step;
        let (reach, size, travel) =
            (least(|it| it.highest.max(-it.lowest)), least(|it| it.size), least(|it| it.travel));
        let (id, bodies, bits) =
            (least(|it| it.id as f64), least(|it| it.bodies as f64), least(|it| it.layer_bits as f64));
        let mut range = vec![Rule::Min(-round_below(share * reach)), Rule::Max(round_below(share * reach))];
        range.extend(setup.terms.full.then_some(Rule::Full(false)));
        // Most cases have a negative number or a fraction, so a few that all do prove nothing.
        let is_no_accident = failing.len() > 24;
        let bounds = [
            (bodies > 4.0, vec![Rule::MaxBodies((bodies - 1.0) as u64)]),
            (id > 8.0 && id > bodies, vec![Rule::MaxId((id - 1.0) as u64)]),
            (bits > 2.0, vec![Rule::LayerBits((bits - 1.0) as u64)]),
            (travel > small, vec![Rule::MaxMove(round_below(share * travel))]),
            (size > small, vec![Rule::MaxSize(round_below(share * size))]),
            (reach > small + setup.lattice.centre.abs() && reach > 2.0 * size, range),
            (is_no_accident && least(|it| -it.lowest) > 0.0 && reach <= small, vec![Rule::Min(0.0)]),
            (
                is_no_accident && failing.iter().all(|it| it.fractions) && setup.lattice.step >= 1.0,
                vec![Rule::Quantum(1.0)],
            ),
        ];
        bounds.into_iter().filter(|(applies, _)| *applies).map(|(_, rules)| rules).collect()
    }
}

/// The largest number of two digits and some zeros that is below `value`.
fn round_below(value: f64) -> f64 {
    let value = value.clamp(1e-300, 1e300);
    let exponent = value.log10().floor() as i32 - 1;
    let with = |digits: f64| format!("{digits}e{exponent}").parse().unwrap_or(0.0);
    with((value / with(1.0)).ceil() - 1.0)
}
