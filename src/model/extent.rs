//! How large a case is by each of the domain's measures, to name the bound that a finding needs.

use crate::exact::Num;
use crate::model::Case;
use crate::shape::Aabb;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub lowest: f64,
    pub highest: f64,
    pub size: f64,
    pub travel: f64,
    pub id: u64,
    pub bodies: u64,
    pub layer_bits: u64,
    pub fractions: bool,
}

impl Extent {
    pub fn of<C: Case>(case: &C) -> Self {
        let mut copy = case.clone();
        let parts = copy.parts();
        let mut extent = Self { lowest: f64::INFINITY, highest: f64::NEG_INFINITY, ..Self::default() };
        let rects = parts.rects.iter().map(|(_, rect)| Aabb::new(rect).bounds);
        for bounds in rects.chain(parts.shapes.iter().map(|shape| shape.bounds())) {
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
            .chain(parts.shapes.iter().flat_map(|shape| shape.numbers()))
            .chain(parts.points.iter().flat_map(|at| at.iter()));
        extent.fractions = fields.chain(moves).any(|field: &Num| field.approx().fract() != 0.0);
        case.measure(&mut extent);
        extent
    }
}
