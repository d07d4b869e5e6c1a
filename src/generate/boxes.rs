//! Two boxes at rest: the case of `overlap` and of `push`.

use serde_json::Value;

use super::extremes::stretch;
use super::frame::Frame;
use super::orderings::{self, orderings};
use crate::contract::{Rule, Touch};
use crate::error::Result;
use crate::exact::{greater, power_of_two_at_most, whole};
use crate::generate::{Exhaustive, Random};
use crate::model::{Case, Convention, Parts};
use crate::oracle::overlap::separation;
use crate::picture::{Drawing, Role};
use crate::setup::Setup;
use crate::shape::{Aabb, Bounds, Rect};
use crate::text::json::{Object, Read, ToJson};

/// One seeded case in this many is of two boxes about as large as the domain.
const VAST_EVERY: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Boxes {
    pub a: Rect,
    pub b: Rect,
}

impl ToJson for Boxes {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("a", self.a).field("b", self.b).end();
    }
}

impl Case for Boxes {
    fn read(value: &Value, &Setup { format, .. }: &Setup) -> Result<Self> {
        Ok(Self { a: value.field("a", |a| format.read(a))?, b: value.field("b", |b| format.read(b))? })
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { rects: vec![(0, &mut self.a), (1, &mut self.b)], ..Parts::default() }
    }
}

impl Boxes {
    pub fn on_lattice(setup: &Setup, [a, b]: [Bounds; 2]) -> Self {
        Self { a: setup.rect(&setup.lattice.place(a)), b: setup.rect(&setup.lattice.place(b)) }
    }

    #[inline]
    pub fn aabbs(&self) -> (Aabb, Aabb) {
        (Aabb::new(&self.a), Aabb::new(&self.b))
    }

    /// Whether both are in the domain, and too thick to be lost in the slack. Zero and negative sizes pass if
    /// `zero` and `negative` say so.
    pub fn fit(&self, setup: &Setup, zero: bool, negative: bool) -> bool {
        let (a, b) = (self.a.written_bounds(), self.b.written_bounds());
        let thinnest = 2.0 * setup.slack_at_rest(greater(a.magnitude(), b.magnitude()));
        let fits_exactly = |rect: &Rect| {
            let size_fits = |axis: usize| {
                let size = rect.size(axis).abs().approx();
                let in_range =
                    size > thinnest && setup.terms.min_size <= size && size <= setup.terms.max_size;
                if size == 0.0 { zero } else { in_range }
            };
            setup.holds(&Aabb::new(rect).bounds)
                && size_fits(0)
                && size_fits(1)
                && (negative || !rect.has_negative_size())
        };
        // The rounded edges settle every proper box, except where those of huge integers coincide.
        (setup.holds_box(&a, thinnest) || fits_exactly(&self.a))
            && (setup.holds_box(&b, thinnest) || fits_exactly(&self.b))
    }

    /// Every ordering of the eight coordinates.
    pub fn every_ordering(setup: &Setup, zero: bool, negative: bool) -> Exhaustive<Self> {
        let (table, setup) = (orderings(zero, negative), setup.clone());
        Exhaustive {
            count: table.len() as u64,
            what: "orderings of the eight coordinates",
            proves: None,
            case: Box::new(move |index| Self::on_lattice(&setup, orderings::boxes(table[index as usize]))),
        }
    }

    /// Every way for a box of 1 or 2 steps to touch one of 2, in both argument orders.
    pub fn touching(setup: &Setup) -> Convention<Self> {
        let pairs = touching_boxes().flat_map(|[a, b]| [[a, b], [b, a]]);
        touching_convention(pairs.map(|pair| Self::on_lattice(setup, pair)).collect())
    }

    pub fn generate(setup: &Setup, random: &mut Random) -> Self {
        if random.one_in(VAST_EVERY) {
            return Self { a: vast(setup, random), b: vast(setup, random) };
        }
        let frame = Frame::still(setup, random);
        let [a, b] = arrange(&frame, random);
        let mut case = Self { a: frame.rect(a), b: frame.rect(b) };
        stretch(setup, random, &mut case);
        case
    }

    pub fn drawing(&self) -> Drawing {
        let (a, b) = self.aabbs();
        Drawing::default()
            .with("a", a.bounds, Role::Mover)
            .with("b", b.bounds, Role::Other)
            .apart_by(separation(&a, &b).approx())
    }
}

/// The convention `touching` of rectangles, with probes that are made of [`touching_boxes`].
pub(crate) fn touching_convention<C>(probes: Vec<C>) -> Convention<C> {
    let values = [Touch::Hit, Touch::Miss, Touch::Edge].map(Rule::Touching).to_vec();
    Convention { values, ..Convention::touch(Rule::Touching, probes) }
}

/// Pairs that touch on each side and at each corner, in lattice steps.
pub(crate) fn touching_boxes() -> impl Iterator<Item = [Bounds; 2]> {
    let b = Bounds::new([0.0; 2], [2.0; 2]);
    [2, 1].into_iter().flat_map(move |size: i32| {
        let places = (-size..=2).flat_map(move |x| (-size..=2).map(move |y| [x, y]));
        let touching = places.filter(move |place| place.iter().any(|&at| at == -size || at == 2));
        touching.map(move |place| [Bounds::new(place.map(f64::from), [size.into(); 2]), b])
    })
}

/// A box that fills much of the domain. Between two, a depth passes any "large enough" number that a search for the
/// least one starts from, and an area can wrap, even to zero.
fn vast(setup: &Setup, random: &mut Random) -> Rect {
    let [min, max] = setup.range;
    let longest = setup.terms.max_size.min(max - min);
    let grain =
        if setup.quantum > 0.0 { 2.0 * setup.quantum } else { power_of_two_at_most(longest) / 4096.0 };
    let snap = |length: f64| whole(length / grain) * grain;
    let spans = [(); 2].map(|()| {
        let (round, share) = (power_of_two_at_most(longest), random.between(0.5, 1.0));
        let size = snap(random.pick(&[longest, longest * share, round, round / 2.0]));
        let low = snap(min + (max - min - size) * random.pick(&[0.0, 0.5, 1.0, share]));
        [low, low + size]
    });
    setup.rect(&Bounds::from_spans(spans))
}

/// Two boxes about the origin. Most are decided by a hair on x, whatever they do on y.
pub(crate) fn arrange(frame: &Frame<'_>, random: &mut Random) -> [Bounds; 2] {
    let (on_x, on_y) = (random.below(8), random.below(16));
    let x = spans(frame, random, if on_x < 4 { 0 } else { on_x });
    let y = if on_y < 14 {
        spans(frame, random, if on_y < 8 { on_y } else { 5 + on_y % 2 })
    } else {
        // Two squares on one diagonal: corner to corner, or with two ways out that are nearly as short.
        let nudge = frame.near_zero(random, (x[1][1] - x[1][0]).min(-x[0][0]) / 16.0);
        [x[0], [x[1][0] + nudge, x[1][1] + nudge]]
    };
    let [a, b] = [Bounds::from_spans([x[0], y[0]]), Bounds::from_spans([x[1], y[1]])];
    [[a, b], [b, a]][random.index(2)]
}

/// Two intervals in the relation that `kind` picks.
fn spans(frame: &Frame<'_>, random: &mut Random, kind: u64) -> [[f64; 2]; 2] {
    let (first, mut second) = (frame.size(random), frame.size(random));
    if random.one_in(8) {
        second = first;
    }
    let start = match kind {
        0 | 1 => frame.near_zero(random, first.min(second)),
        2 => -first,
        3 => -second,
        4 => frame.snap(random.any_scale(frame.sizes[0], frame.sizes[1])),
        5 => frame.snap(random.between(-first - second, 0.0)),
        6 => frame.snap(random.between(-first, -second)),
        _ => frame.snap(-(first + second) / 2.0),
    };
    [[-first, 0.0], [start, start + second]]
}
