//! Ways to move a box among solids.

use std::collections::BTreeMap;

use super::shapes::{Rect, Vector, centre, entries, shifted, span};
use super::{Specimen, faulty, sound};
use crate::contract::{Response, Rule};
use crate::{Check, Contract, Xywh, walls};

/// A box on whole pixels, as its low and high edge on each axis.
type Spans = [[i32; 2]; 2];
/// How much of a move on one axis a box can make.
type Advance = fn(Spans, usize, i32, &[Spans]) -> i32;

fn meet([a0, a1]: [i32; 2], [b0, b1]: [i32; 2]) -> bool {
    a0 < b1 && b0 < a1
}

fn moved(mut a: Spans, axis: usize, by: i32) -> Spans {
    a[axis] = a[axis].map(|edge| edge + by);
    a
}

fn collide(a: Spans, b: Spans) -> bool {
    meet(a[0], b[0]) && meet(a[1], b[1])
}

/// Shortens a move so that it does not enter the wall.
fn clamp([a0, a1]: [i32; 2], d: i32, [wall0, wall1]: [i32; 2]) -> i32 {
    match (a1 <= wall0, wall1 <= a0) {
        (true, _) => d.min(wall0 - a1),
        (_, true) => d.max(wall1 - a0),
        _ => d,
    }
}

fn advance(a: Spans, axis: usize, d: i32, solids: &[Spans]) -> i32 {
    let in_lane = solids.iter().filter(|wall| meet(a[1 - axis], wall[1 - axis]));
    in_lane.fold(d, |d, wall| clamp(a[axis], d, wall[axis]))
}

/// Checks a mover on whole pixels.
fn on_pixels(travel: impl Fn(Spans, [i32; 2], &[Spans]) -> [i32; 2] + 'static) -> Check<'static> {
    let spans = |r: &Xywh<i32>| [[r.x, r.x + r.w], [r.y, r.y + r.h]];
    walls(move |a, d, solids| travel(spans(&a), d, &solids.iter().map(spans).collect::<Vec<_>>()))
}

fn axis_by_axis(order: [usize; 2], advance: Advance) -> Check<'static> {
    on_pixels(move |mut a, mut d, solids| {
        for axis in order {
            d[axis] = advance(a, axis, d[axis], solids);
            a = moved(a, axis, d[axis]);
        }
        d
    })
}

/// A wall in the way of a move.
#[derive(Clone, Copy)]
struct Obstacle {
    wall: Rect,
    t: f64,
    axis: usize,
    on_corner: bool,
}

fn obstacles(a: Rect, d: Vector, solids: &[Rect]) -> impl Iterator<Item = Obstacle> {
    solids.iter().filter_map(move |&wall| {
        let [x, y] = entries(a, d, wall)?;
        Some(Obstacle { wall, t: x.max(y).max(0.0) + 0.0, axis: usize::from(y > x), on_corner: x == y })
    })
}

/// A face goes before a corner that is met at the same time, which may be that of a seam.
fn nearest(a: Rect, d: Vector, solids: &[Rect]) -> Option<Obstacle> {
    obstacles(a, d, solids).min_by(|p, q| p.t.total_cmp(&q.t).then(p.on_corner.cmp(&q.on_corner)))
}

fn stop(d: Vector, obstacle: Option<Obstacle>) -> Vector {
    obstacle.map_or(d, |obstacle| d.map(|part| part * obstacle.t))
}

/// Moves up to the obstacle, then along it until one of `solids` is met.
fn slide(a: Rect, d: Vector, obstacle: Option<Obstacle>, solids: &[Rect]) -> Vector {
    let Some(Obstacle { wall, axis, .. }) = obstacle else { return d };
    let (along, mut made) = (1 - axis, stop(d, obstacle));
    // The box is put exactly on the face, or rounding would sink it into the next tile.
    let ([a0, a1], [wall0, wall1]) = (span(a, axis), span(wall, axis));
    let lane = if d[axis] > 0.0 { [wall0 - (a1 - a0), wall0] } else { [wall1, wall1 + (a1 - a0)] };
    let ([start0, start1], [now0, now1]) = (span(a, along), span(shifted(a, made), along));
    made[along] = d[along];
    for &solid in solids {
        let ([side0, side1], [low, high]) = (span(solid, axis), span(solid, along));
        if lane[0] < side1 && side0 < lane[1] {
            if d[along] > 0.0 && start1 <= low && now0 < high {
                made[along] = made[along].min(low - start1);
            } else if d[along] < 0.0 && high <= start0 && low < now1 {
                made[along] = made[along].max(high - start0);
            }
        }
    }
    made
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("walls-x-then-y", "Moves on x, then on y, in whole pixels.", || axis_by_axis([0, 1], advance)),
    sound("walls-y-then-x", "Moves on y, then on x, and declares it.", || {
        axis_by_axis([1, 0], advance).contract(Contract::new().with(Rule::Response(Response::YThenX)))
    }),
    sound("walls-stop", "Sweeps against every wall, and stops at the nearest.", || {
        walls(|a, d, solids| stop(d, nearest(a, d, solids)))
    }),
    sound("walls-slide", "Sweeps to the nearest wall, and slides along it.", || {
        walls(|a, d, solids| slide(a, d, nearest(a, d, solids), solids))
    }),
    faulty(
        "walls-destination-only",
        "passes-through-wall",
        "Minds only the walls that the move would end in.",
        || {
            axis_by_axis([0, 1], |a, axis, d, solids| {
                solids.iter().fold(d, |d, &wall| match collide(moved(a, axis, d), wall) {
                    true => advance(a, axis, d, solids),
                    false => d,
                })
            })
        },
    ),
    faulty(
        "walls-axes-apart",
        "ends-inside-wall",
        "Tests both axes from the start, so it cuts into corners.",
        || on_pixels(|a, d, solids| [0, 1].map(|axis| advance(a, axis, d[axis], solids))),
    ),
    faulty("walls-touching-blocks", "seam-snag", "Counts the floor that it stands on as in its way.", || {
        axis_by_axis([0, 1], |a, axis, d, solids| {
            let mut wider = a;
            wider[1 - axis] = [a[1 - axis][0] - 1, a[1 - axis][1] + 1];
            advance(wider, axis, d, solids)
        })
    }),
    faulty(
        "walls-corner-before-face",
        "seam-snag",
        "Lets the next tile's corner win a tie with the floor.",
        || {
            walls(|a, d, solids| {
                let first = obstacles(a, d, solids).min_by(|p, q| p.t.total_cmp(&q.t));
                slide(a, d, first, solids)
            })
        },
    ),
    faulty("walls-cancels-move", "stopped-short", "Drops a blocked move whole, and so leaves a gap.", || {
        axis_by_axis([0, 1], |a, axis, d, solids| if advance(a, axis, d, solids) == d { d } else { 0 })
    }),
    faulty(
        "walls-first-listed",
        "ends-inside-wall",
        "Stops at the first wall in the list, not the nearest.",
        || walls(|a, d, solids| stop(d, obstacles(a, d, solids).next())),
    ),
    faulty(
        "walls-slides-unchecked",
        "ends-inside-wall",
        "Does not look for a second wall while it slides.",
        || walls(|a, d, solids| slide(a, d, nearest(a, d, solids), &[])),
    ),
    faulty("walls-eight-nearby", "ends-inside-wall", "Has room for eight walls.", || {
        axis_by_axis([0, 1], |a, axis, d, solids| advance(a, axis, d, &solids[..solids.len().min(8)]))
    }),
    faulty(
        "walls-slides-too-far",
        "wrong-move",
        "Slides by the whole move, not by what is left of it.",
        || {
            walls(|a, d: Vector, solids| {
                let obstacle = nearest(a, d, solids);
                let again = obstacle.map(|it| Obstacle { t: it.t / (1.0 + it.t), ..it });
                slide(a, d.map(|part| part * (1.0 + obstacle.map_or(0.0, |it| it.t))), again, solids)
            })
        },
    ),
    faulty("walls-longer-axis-first", "wrong-move", "Moves on the faster axis first.", || {
        on_pixels(|a, mut d, solids| {
            let first = usize::from(d[1].abs() > d[0].abs());
            d[first] = advance(a, first, d[first], solids);
            d[1 - first] = advance(moved(a, first, d[first]), 1 - first, d[1 - first], solids);
            d
        })
    }),
    faulty(
        "walls-stops-declared-slide",
        "response-mismatch",
        "Stops dead, although its contract says that it slides.",
        || {
            walls(|a, d, solids| stop(d, nearest(a, d, solids)))
                .contract(Contract::new().with(Rule::Response(Response::Slide)))
        },
    ),
    faulty("walls-dead-zone", "stopped-short", "Drops a move of less than 0.0001.", || {
        super::strictly(walls(|a, d: Vector, solids| {
            if d[0].hypot(d[1]) < 1e-4 { [0.0; 2] } else { stop(d, nearest(a, d, solids)) }
        }))
    }),
    faulty(
        "walls-nearly-nearest",
        "ends-inside-wall",
        "Takes a later wall only if it is 0.0001 of the move nearer.",
        || {
            walls(|a, d, solids| {
                stop(d, obstacles(a, d, solids).reduce(|p, q| if q.t < p.t - 1e-4 { q } else { p }))
            })
        },
    ),
    faulty("walls-one-for-each-centre", "ends-inside-wall", "Files its walls by their centres.", || {
        walls(|a, d, solids: &[Rect]| {
            let filed =
                BTreeMap::from_iter(solids.iter().map(|&wall| (centre(wall).map(f64::to_bits), wall)));
            stop(d, nearest(a, d, &Vec::from_iter(filed.into_values())))
        })
    }),
    faulty(
        "walls-slides-one-way",
        "wrong-move",
        "Slides only to the right, in a game whose moves are shorter than its tiles.",
        || {
            let domain =
                Contract::new().with(Rule::MinSize(16.0)).with(Rule::MaxSize(64.0)).with(Rule::MaxMove(8.0));
            walls(|a, d: Vector, solids| match nearest(a, d, solids) {
                obstacle if d[0] < 0.0 => stop(d, obstacle),
                obstacle => slide(a, d, obstacle, solids),
            })
            .contract(domain)
        },
    ),
];
