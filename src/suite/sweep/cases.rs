//! The sweep's lattice, and its constructed cases.

use super::SweepCase;
use crate::exact::power_of_two;
use crate::generate::boxes::arrange;
use crate::generate::extremes::stretch;
use crate::generate::frame::Frame;
use crate::generate::{Exhaustive, Random, digits};
use crate::oracle::sweep::Sweep as Truth;
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

/// The sizes of a and b. The set is its own mirror image, and each two add up to 4 by 4.
const SHAPES: [[[f64; 2]; 2]; 5] = [
    [[2.0, 2.0], [2.0, 2.0]],
    [[1.0, 3.0], [3.0, 1.0]],
    [[3.0, 1.0], [1.0, 3.0]],
    [[1.0, 1.0], [3.0, 3.0]],
    [[3.0, 3.0], [1.0, 1.0]],
];
const MOVES: [f64; 7] = [0.0, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0];
/// Two moves, two places from 2 before b to 2 past it, and a shape.
const BASES: [u64; 5] = [7, 7, 9, 9, 5];

fn on_lattice(setup: &Setup, a: Bounds, d: [f64; 2], b: Bounds, db: [f64; 2]) -> SweepCase {
    let step = setup.lattice.step;
    let db = setup.can(Capability::BothMove).then_some(db);
    let da = db.filter(|db| *db != [0.0; 2]).map_or(d, |db| [d[0] + db[0], d[1] + db[1]]);
    let (rect, vector) =
        (|it| setup.rect(&setup.lattice.place(it)), |[x, y]: [f64; 2]| setup.vector([x * step, y * step]));
    SweepCase { a: rect(a), da: vector(da), b: rect(b), db: db.map(vector) }
}

fn lattice_case(setup: &Setup, index: u64) -> SweepCase {
    let [dx, dy, x, y, shape] = digits(index, BASES);
    let [size_a, size_b] = SHAPES[shape];
    // Places near a touch lie as close together as the moves are short.
    let pace = setup.lattice.pace;
    let places = [-2.0 * pace, -pace, 0.0, pace, 2.0, 4.0 - pace, 4.0, 4.0 + pace, 4.0 + 2.0 * pace];
    let a = Bounds::new([places[x] - size_a[0], places[y] - size_a[1]], size_a);
    on_lattice(setup, a, [pace * MOVES[dx], pace * MOVES[dy]], Bounds::new([0.0; 2], size_b), [0.0; 2])
}

pub(super) fn lattice(setup: &Setup) -> Exhaustive<SweepCase> {
    let setup = setup.clone();
    let what = "lattice sweeps, with every tie in all eight symmetries";
    Exhaustive {
        count: BASES.iter().product(),
        what,
        proves: None,
        case: Box::new(move |index| lattice_case(&setup, index)),
    }
}

/// For each tie, the lattice cases of the first shape that are of that tie alone.
pub(super) fn tie_probes(setup: &Setup) -> [Vec<SweepCase>; 6] {
    let mut probes: [Vec<SweepCase>; 6] = Default::default();
    for case in (0..BASES[..4].iter().product()).map(|index| lattice_case(setup, index)) {
        if let Truth::Touch { ties, .. } = case.truth()
            && let (Some(tie), None) = (ties.iter().next(), ties.iter().nth(1))
        {
            probes[tie as usize].push(case);
        }
    }
    probes
}

pub(super) fn generate(setup: &Setup, random: &mut Random) -> SweepCase {
    if random.one_in(5) {
        return wider_lattice(setup, random);
    }
    let frame = Frame::moving(setup, random);
    let (mut a, mut d, mut b) = match random.below(8) {
        0 => {
            let [a, b] = arrange(&frame, random);
            (a, [speed(&frame, random), speed(&frame, random)].map(|part| part * random.sign()), b)
        }
        1 => resting(&frame, random),
        2 | 3 => aimed(&frame, random, true),
        _ => aimed(&frame, random, false),
    };
    if random.one_in(12) {
        // Two squares that meet corner to corner, or nearly.
        let nudge = frame.near_zero(random, a.size()[0].min(b.size()[0]) / 16.0);
        a = Bounds { low: [a.low[0]; 2], high: [a.high[0]; 2] }.moved([0.0, nudge]);
        (d, b) = ([d[0]; 2], Bounds { low: [b.low[0]; 2], high: [b.high[0]; 2] });
    }
    if setup.terms.declares("zero_size") && random.one_in(6) {
        a.low = a.high;
    }
    let db = setup.can(Capability::BothMove).then(|| match random.below(6) {
        0 | 1 => [0.0; 2],
        2 => d.map(|part| -part),
        3 => d.map(|part| frame.snap(-part / 2.0)),
        _ => [speed(&frame, random), speed(&frame, random)].map(|part| part * random.sign()),
    });
    let da = db.map_or(d, |db| [d[0] + db[0], d[1] + db[1]]);
    let mut case = SweepCase {
        a: frame.rect(a),
        da: frame.vector(da),
        b: frame.rect(b),
        db: db.map(|db| frame.vector(db)),
    };
    stretch(setup, random, &mut case);
    case
}

/// Ties and near ties between boxes of any small whole size, away from the origin too.
fn wider_lattice(setup: &Setup, random: &mut Random) -> SweepCase {
    let most = random.pick(&[3, 8, 32]);
    let t = random.pick(&[0.0, 0.0, 0.0, 0.25, 0.5, 1.0]);
    let (mut a, mut b, mut d) = ([[0.0; 2]; 2], [[0.0; 2]; 2], [0.0; 2]);
    let touching_axis = random.index(2);
    for axis in 0..2 {
        let (size_a, size_b, start) =
            (random.whole(1, most), random.whole(1, most), random.whole(-most, most));
        d[axis] = random.sign()
            * match random.below(6) {
                0 => 0.0,
                1 => random.whole(1, most),
                _ => power_of_two(random.below(6) as i32),
            };
        let flush = if random.one_in(2) { -size_a } else { size_b };
        let met = if axis == touching_axis || random.one_in(3) {
            flush
        } else {
            random.whole(-size_a as i64, size_b as i64)
        };
        let low = start + met - (t * d[axis]).trunc();
        (a[axis], b[axis]) = ([low, low + size_a], [start, start + size_b]);
    }
    let db = if random.one_in(2) { [0.0; 2] } else { [random.whole(-4, 4), random.whole(-4, 4)] };
    on_lattice(setup, Bounds::from_spans(a), d, Bounds::from_spans(b), db)
}

/// The length of a move: none, barely any, about a box, or very fast.
fn speed(frame: &Frame<'_>, random: &mut Random) -> f64 {
    let range = frame.setup.range[1] - frame.setup.range[0];
    let fastest =
        if frame.setup.terms.max_move.is_finite() { frame.setup.terms.max_move } else { range / 2.0 };
    let speed = match random.below(8) {
        0 => return 0.0,
        // Below this, squares underflow in sound code.
        1 => return frame.sliver(random, frame.scale).max(frame.scale * 1e-9).min(fastest),
        2 | 3 => random.any_scale(frame.scale, fastest),
        _ => frame.scale * random.any_scale(0.125, 8.0),
    };
    frame.snap(speed.min(fastest))
}

/// A box on a long floor, or a hair from it, that moves into it, along it or off it.
fn resting(frame: &Frame<'_>, random: &mut Random) -> (Bounds, [f64; 2], Bounds) {
    let length = frame.fit(frame.scale * random.any_scale(1.0, 256.0));
    let width =
        if random.one_in(2) { frame.size(random) } else { frame.fit(length * random.between(0.1, 1.2)) };
    let (height, depth) = (frame.size(random), frame.size(random));
    let along = frame.snap(if random.one_in(2) {
        -width / 2.0
    } else {
        random.between(-length / 2.0 - width, length / 2.0)
    });
    let gap = if random.one_in(4) { frame.near_zero(random, height.min(depth)) } else { 0.0 };
    let d = [random.sign() * speed(frame, random), random.pick(&[-1.0, -1.0, 1.0]) * speed(frame, random)];
    (
        Bounds::new([along, gap], [width, height]),
        d,
        Bounds::new([frame.snap(-length / 2.0), -depth], [length, depth]),
    )
}

/// A box that would meet the face of b at x = 0: early, late, just too late, or had it moved the other way.
fn aimed(frame: &Frame<'_>, random: &mut Random, thin_wall: bool) -> (Bounds, [f64; 2], Bounds) {
    let (mut size_a, mut size_b) =
        ([frame.size(random), frame.size(random)], [frame.size(random), frame.size(random)]);
    let mut d = [speed(frame, random), random.sign() * speed(frame, random)];
    if thin_wall {
        let thin = |random: &mut Random| frame.fit(random.any_scale(frame.sizes[0], frame.scale));
        (size_a[0], size_b[0]) = (thin(random), thin(random));
        d[0] = frame.snap(
            d[0].max((size_a[0] + size_b[0]) * random.any_scale(1.0, 4096.0)).min(frame.setup.terms.max_move),
        );
        d[1] = frame.snap(d[1] * random.pick(&[0.0, 0.01, 1.0]));
    }
    let across = match random.below(4) {
        0 => size_b[1] + frame.near_zero(random, size_a[1].min(size_b[1])),
        _ => frame.snap(random.between(-size_a[1], size_b[1])),
    };
    let (t, off) = match random.below(10) {
        0 => (0.0, frame.near_zero(random, size_a[0])),
        1 => (1.0, frame.near_zero(random, frame.scale.min(d[0].max(frame.sizes[0])))),
        2 => (random.any_scale(1e-6, 1.0), 0.0),
        3 => (random.between(1.0, 2.0), 0.0),
        4 => (-random.between(0.0, 1.0), 0.0),
        _ => (random.between(0.0, 1.0), 0.0),
    };
    let low = [-size_a[0] - frame.snap(t * d[0]) + off, across - frame.snap(t * d[1])];
    (Bounds::new(low, size_a), d, Bounds::new([0.0; 2], size_b))
}
