//! Every order, with ties, in which the eight coordinates of two rectangles can stand.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use crate::shape::Bounds;

/// The rank of each coordinate: low then high, for a on x, a on y, b on x and b on y.
pub(crate) type Ranks = [u8; 8];

/// All orderings of proper rectangles, and of those with zero or negative sizes if asked for.
pub(crate) fn orderings(zero: bool, negative: bool) -> &'static [Ranks] {
    static TABLES: [OnceLock<Vec<Ranks>>; 4] = [const { OnceLock::new() }; 4];
    TABLES[usize::from(zero) + 2 * usize::from(negative)].get_or_init(|| {
        let allowed = |low: u8, high: u8| low < high || (zero && low == high) || (negative && low > high);
        let mut all = Vec::new();
        place([0; 8], 0, 0, &allowed, &mut all);
        all
    })
}

/// Puts coordinate `next` on each of the `levels` so far, and into each space between them.
fn place(ranks: Ranks, next: usize, levels: u8, allowed: &dyn Fn(u8, u8) -> bool, all: &mut Vec<Ranks>) {
    if next == ranks.len() {
        return all.push(ranks);
    }
    for slot in 0..=2 * levels {
        let (level, is_new) = (slot / 2, slot % 2 == 0);
        let mut ranks = ranks;
        if is_new {
            ranks[..next].iter_mut().for_each(|rank| *rank += u8::from(*rank >= level));
        }
        ranks[next] = level;
        if next.is_multiple_of(2) || allowed(ranks[next - 1], level) {
            place(ranks, next + 1, levels + u8::from(is_new), allowed, all);
        }
    }
}

/// The two boxes, in lattice steps on both sides of the centre.
pub(crate) fn boxes(ranks: Ranks) -> [Bounds; 2] {
    let at = |index: usize| f64::from(ranks[index]) - 3.0;
    let one = |first: usize| Bounds::from_spans([[at(first), at(first + 1)], [at(first + 2), at(first + 3)]]);
    [one(0), one(4)]
}

/// The names of the 13 relations of a's interval to b's, in the order of [`interval_relation`].
#[cfg(feature = "html")]
pub(crate) const RELATIONS: [&str; 13] = [
    "before",
    "meets",
    "overlaps",
    "finished by",
    "contains",
    "starts",
    "equals",
    "started by",
    "during",
    "finishes",
    "overlapped by",
    "met by",
    "after",
];

/// Which of the 13 relations a's interval has to b's on an axis, going by the rounded edges.
#[inline]
pub(crate) fn interval_relation(a: &Bounds, b: &Bounds, axis: usize) -> u8 {
    let order = |first: f64, second: f64| u8::from(first >= second) + u8::from(first > second);
    let (before, after) = (order(a.high[axis], b.low[axis]), order(a.low[axis], b.high[axis]));
    let within = 2 + 3 * order(a.low[axis], b.low[axis]) + order(a.high[axis], b.high[axis]);
    select_unpredictable(before < 2, before, select_unpredictable(after > 0, 10 + after, within))
}
