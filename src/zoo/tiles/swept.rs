//! A mover that sweeps its box against every solid tile near its move.

use super::span;
use crate::{Center, Check, TileMap};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    None,
    CornerBeforeFace,
    SlidesUnchecked,
    FirstFound,
    GrazeHits,
}

/// An overlap of less than this is rounding.
const HAIR: f64 = 1e-13;

struct Hit {
    t: f64,
    axis: usize,
    /// Where the centre stops on that axis.
    stop: f64,
    is_corner: bool,
}

fn hit(centre: [f64; 2], by: [f64; 2], low: [f64; 2], high: [f64; 2], mistake: Mistake) -> Option<Hit> {
    let hair = HAIR * (1.0 + centre[0].max(centre[1]) / 64.0);
    (0..2).filter(|&axis| by[axis] != 0.0).find_map(|axis| {
        let (other, stop) = (1 - axis, if by[axis] > 0.0 { low[axis] } else { high[axis] });
        let gap = (stop - centre[axis]) * by[axis].signum();
        let t = gap.max(0.0) / by[axis].abs();
        let there = centre[other] + t * by[other];
        let depth = (there - low[other]).min(high[other] - there);
        let heads_in =
            by[other] * (low[other] + high[other] - 2.0 * there) > 0.0 || mistake == Mistake::GrazeHits;
        let is_met = depth > hair || (depth >= -hair && heads_in);
        (gap >= -hair && t < 1.0 && is_met).then_some(Hit { t, axis, stop, is_corner: depth <= hair })
    })
}

fn first_hit(map: &TileMap, centre: [f64; 2], half: [f64; 2], by: [f64; 2], mistake: Mistake) -> Option<Hit> {
    let [columns, rows] = [0, 1].map(|axis| {
        span(
            map,
            centre[axis] - half[axis] + by[axis].min(0.0) - 1.0,
            2.0 * half[axis] + by[axis].abs() + 2.0,
        )
    });
    let places = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
    let mut hits = places.filter(|&[column, row]| map.is_solid(column, row)).filter_map(|place| {
        let edge = |side: f64| {
            [0, 1].map(|axis| (place[axis] as f64 + 0.5 + side / 2.0) * map.tile() + side * half[axis])
        };
        hit(centre, by, edge(-1.0), edge(1.0), mistake)
    });
    let late = if mistake == Mistake::CornerBeforeFace { -1e-9 } else { 1e-9 };
    let rank = |hit: &Hit| hit.t + if hit.is_corner { late } else { 0.0 };
    if mistake == Mistake::FirstFound { hits.next() } else { hits.min_by(|a, b| rank(a).total_cmp(&rank(b))) }
}

pub(super) fn check(slides: bool, mistake: Mistake) -> Check<'static> {
    crate::tiles(move |map: &TileMap, body: Center<f64>, mut by: [f64; 2]| {
        let [x, y, half_width, half_height] = crate::Rectangle::fields(body);
        let (mut centre, mut landed) = ([x, y], false);
        for leg in 0..if slides { 2 } else { 1 } {
            let looks = leg == 0 || mistake != Mistake::SlidesUnchecked;
            let Some(hit) = first_hit(map, centre, [half_width, half_height], by, mistake).filter(|_| looks)
            else {
                return ([centre[0] + by[0], centre[1] + by[1]], landed);
            };
            landed |= hit.axis == 1 && by[1] > 0.0;
            centre =
                [0, 1].map(|axis| if axis == hit.axis { hit.stop } else { centre[axis] + hit.t * by[axis] });
            by = [0, 1].map(|axis| if axis == hit.axis { 0.0 } else { (1.0 - hit.t) * by[axis] });
        }
        (centre, landed)
    })
}
