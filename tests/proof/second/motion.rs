//! Moves, by looking at them at every time that matters.

use std::array::from_fn;

use hitproof::contract::Response;
use hitproof::oracle::{Relation, Tie};
use num_traits::{Signed, Zero};

use super::{Move, Q, Region, scaled, whole};

#[derive(Clone, Debug, PartialEq)]
pub enum Met {
    Miss,
    Inside,
    /// The first touch. With no ties, the boxes go on to penetrate.
    At {
        t: Q,
        normal: [i8; 2],
        ties: Vec<Tie>,
        penetrates: bool,
    },
}

/// Both ends of the move, each time between them when two faces are level, and the middle of every gap.
fn moments(start: &Region, d: &Move) -> Vec<Q> {
    let mut times = vec![whole(0), whole(1)];
    for axis in (0..2).filter(|&axis| !d[axis].is_zero()) {
        for face in [-&start.half[axis], start.half[axis].clone()] {
            times.push((face - &start.centre[axis]) / &d[axis]);
        }
    }
    times.retain(|t| !t.is_negative() && t.numer() <= t.denom());
    times.sort();
    times.dedup();
    let with_middles = times.windows(2).flat_map(|pair| [pair[0].clone(), (&pair[0] + &pair[1]) / whole(2)]);
    with_middles.chain([whole(1)]).collect()
}

pub fn sweep(a: &Region, d: &Move, b: &Region) -> Met {
    let start = a.against(b);
    if start.to_origin() == Relation::Overlapping {
        return Met::Inside;
    }
    let film = moments(&start, d).into_iter().map(|t| (start.moved(&scaled(d, &t)), t));
    let met: Vec<(Region, Q)> = film.filter(|(frame, _)| frame.to_origin() != Relation::Apart).collect();
    let Some((first, t)) = met.first() else { return Met::Miss };
    let penetrates = met.iter().any(|(frame, _)| frame.to_origin() == Relation::Overlapping);
    let normal = from_fn(|axis| if first.reach(axis).is_eq() { sign(&first.centre[axis]) } else { 0 });
    let ties = if penetrates { Vec::new() } else { ties(d, t, normal, met.len() > 1) };
    Met::At { t: t.clone(), normal, ties, penetrates }
}

pub fn sign(value: &Q) -> i8 {
    i8::from(value.is_positive()) - i8::from(value.is_negative())
}

fn ties(d: &Move, t: &Q, normal: [i8; 2], lasts: bool) -> Vec<Tie> {
    if d.iter().all(Q::is_zero) {
        return vec![Tie::Rest];
    }
    // For each face that is touched: does the move run into it (-1), along it (0), or away from it (1)?
    let headings: Vec<i8> =
        (0..2).filter(|&axis| normal[axis] != 0).map(|axis| normal[axis] * sign(&d[axis])).collect();
    let along = headings.contains(&0);
    [
        (Tie::Slide, along && t.is_zero()),
        (Tie::Graze, along && headings.len() == 2),
        (Tie::Leave, !lasts && t.is_zero()),
        (Tie::Arrive, !lasts && *t == whole(1)),
        (Tie::Corner, headings.contains(&-1) && headings.contains(&1)),
    ]
    .into_iter()
    .filter_map(|(tie, holds)| holds.then_some(tie))
    .collect()
}

/// The share of `d` that a can make without entering a wall.
fn free_share(a: &Region, d: &Move, walls: &[Region]) -> Q {
    let stops = walls.iter().filter_map(|wall| match sweep(a, d, wall) {
        Met::At { t, penetrates: true, .. } => Some(t),
        _ => None,
    });
    stops.min().unwrap_or(whole(1))
}

/// The move `made`, followed by as much as is free of `distance` along `axis`.
fn then_along(a: &Region, mut made: Move, axis: usize, distance: &Q, walls: &[Region]) -> Move {
    let leg = from_fn(|each| if each == axis { distance.clone() } else { Q::zero() });
    let share = free_share(&a.moved(&made), &leg, walls);
    made[axis] += distance * share;
    made
}

pub fn walls(a: &Region, d: &Move, walls: &[Region], response: Response) -> Move {
    let by_axes = |order: [usize; 2]| {
        order
            .into_iter()
            .fold([Q::zero(), Q::zero()], |made, axis| then_along(a, made, axis, &d[axis], walls))
    };
    match response {
        Response::XThenY => by_axes([0, 1]),
        Response::YThenX => by_axes([1, 0]),
        Response::Stop => scaled(d, &free_share(a, d, walls)),
        Response::Slide => {
            let stopped = scaled(d, &free_share(a, d, walls));
            let go_on =
                |axis: usize| then_along(a, stopped.clone(), axis, &(&d[axis] - &stopped[axis]), walls);
            Some(go_on(1)).filter(|slid| *slid != stopped).unwrap_or_else(|| go_on(0))
        }
        other => panic!("no model of {other:?}"),
    }
}
