//! The broad phase: a tree of boxes that is built once, and skips the bodies that a filter rules out.

use std::ops::ControlFlow;

use super::script::Filter;
use crate::exact::{greater, lesser};
use crate::shape::Bounds;

/// A leaf holds at most this many bodies.
const LEAF: usize = 8;

/// A box and its layers: of one body, or of all the bodies under a node.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub bounds: Bounds,
    pub filter: Filter,
}

impl Reach {
    /// Whether the boxes meet, and either side looks for the other.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.bounds.meets(&other.bounds) && (self.filter.sees(other.filter) || other.filter.sees(self.filter))
    }

    fn union(self, other: Self) -> Self {
        let filter = Filter {
            layer: self.filter.layer | other.filter.layer,
            mask: self.filter.mask | other.filter.mask,
        };
        Self { bounds: self.bounds.union(&other.bounds), filter }
    }
}

pub(crate) struct Tree<T> {
    items: Vec<(Reach, T)>,
    /// Node n has half of its items under node 2n + 1, and the rest under 2n + 2.
    nodes: Vec<Option<Reach>>,
}

/// Calls `found` once for each two boxes that share a point, with their indices in either order.
pub(crate) fn near_pairs(boxes: &[Bounds], mut found: impl FnMut(usize, usize)) {
    if boxes.len() <= 2 * LEAF {
        for (second, b) in boxes.iter().enumerate() {
            (0..second).filter(|&first| boxes[first].meets(b)).for_each(|first| found(first, second));
        }
        return;
    }
    let items =
        boxes.iter().enumerate().map(|(at, &bounds)| (Reach { bounds, filter: Filter::default() }, at));
    let _ = Tree::new(items.collect()).each_pair(&mut |a, b| {
        found(a, b);
        ControlFlow::Continue(())
    });
}

/// A node, and the items under it.
type Branch<'a, T> = (usize, &'a [(Reach, T)]);

fn halves<T>((node, items): Branch<'_, T>) -> [Branch<'_, T>; 2] {
    let (first, second) = items.split_at(items.len() / 2);
    [(2 * node + 1, first), (2 * node + 2, second)]
}

impl<T: Copy> Tree<T> {
    pub fn new(items: Vec<(Reach, T)>) -> Self {
        let mut corners: Vec<Corner> = items.iter().map(|(it, _)| it.bounds.low).zip(0..).collect();
        arrange(&mut corners);
        let items = Vec::from_iter(corners.into_iter().map(|(_, at)| items[at]));
        let mut nodes = vec![None; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        fill(&mut nodes, (0, &items));
        Self { items, nodes }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn visit(&self, reach: &Reach, found: &mut impl FnMut(&Reach, T)) {
        self.visit_branch((0, &self.items), reach, found);
    }

    fn visit_branch(&self, branch: Branch<'_, T>, reach: &Reach, found: &mut impl FnMut(&Reach, T)) {
        if !self.nodes[branch.0].is_some_and(|all| all.meets(reach)) {
            return;
        }
        if branch.1.len() <= LEAF {
            return branch
                .1
                .iter()
                .filter(|(own, _)| own.meets(reach))
                .for_each(|(own, item)| found(own, *item));
        }
        halves(branch).into_iter().for_each(|half| self.visit_branch(half, reach, found));
    }

    /// Calls `found` once for each two items that meet, until it says to stop.
    pub fn each_pair(&self, found: &mut dyn FnMut(T, T) -> ControlFlow<()>) -> ControlFlow<()> {
        self.pairs_between((0, &self.items), (0, &self.items), found)
    }

    fn pairs_between(
        &self,
        a: Branch<'_, T>,
        b: Branch<'_, T>,
        found: &mut dyn FnMut(T, T) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some((_, all_of_b)) = self.nodes[a.0].zip(self.nodes[b.0]).filter(|(a, b)| a.meets(b)) else {
            return ControlFlow::Continue(());
        };
        if a.1.len().max(b.1.len()) <= LEAF {
            for (at, (own, first)) in a.1.iter().enumerate().filter(|(_, (own, _))| own.meets(&all_of_b)) {
                let others = if a.0 == b.0 { &b.1[..at] } else { b.1 };
                others
                    .iter()
                    .filter(|(other, _)| own.meets(other))
                    .try_for_each(|(_, second)| found(*first, *second))?;
            }
            return ControlFlow::Continue(());
        }
        let (larger, smaller) = if a.1.len() < b.1.len() { (b, a) } else { (a, b) };
        let [low, high] = halves(larger);
        if a.0 == b.0 {
            return [(low, low), (high, high), (low, high)]
                .into_iter()
                .try_for_each(|(a, b)| self.pairs_between(a, b, found));
        }
        self.pairs_between(low, smaller, found)?;
        self.pairs_between(high, smaller, found)
    }
}

/// An item's low corner and its index, which are quicker to move about than the item.
type Corner = ([f64; 2], usize);

/// Puts the lower half on the longer axis first, and so on within each half.
fn arrange(corners: &mut [Corner]) {
    if corners.len() > LEAF {
        let extent = |axis: usize| {
            let all = corners.iter().map(|(at, _)| at[axis]);
            all.clone().fold(f64::MIN, greater) - all.fold(f64::MAX, lesser)
        };
        let (axis, half) = (usize::from(extent(1) > extent(0)), corners.len() / 2);
        corners.select_nth_unstable_by(half, |(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
        let (first, second) = corners.split_at_mut(half);
        arrange(first);
        arrange(second);
    }
}

fn fill<T>(nodes: &mut [Option<Reach>], branch: Branch<'_, T>) -> Option<Reach> {
    nodes[branch.0] = match branch.1 {
        leaf if leaf.len() <= LEAF => leaf.iter().map(|(reach, _)| *reach).reduce(Reach::union),
        _ => halves(branch).into_iter().filter_map(|half| fill(nodes, half)).reduce(Reach::union),
    };
    nodes[branch.0]
}

#[test]
fn near_pairs_finds_each_meeting_once() {
    for (count, unit) in [(16, 1.0), (17, 1.0), (90, 1.0), (90, 1e-3), (90, 1e-320), (90, 5e306)] {
        let place = |index: usize, factor: usize| ((index * factor % 23) as f64 - 11.0) * unit;
        let size = |index: usize| (if index.is_multiple_of(29) { 20 } else { index % 4 }) as f64 * unit;
        let boxes: Vec<Bounds> = (0..count)
            .map(|i| Bounds::new([place(i, 7), place(i / 2, 5)], [size(i + 1), size(i / 3)]))
            .collect();
        let meet = |a: &Bounds, b: &Bounds| {
            [0, 1].iter().all(|&i| a.low[i].max(b.low[i]) <= a.high[i].min(b.high[i]))
        };
        let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
        let want: Vec<_> = all.filter(|&(a, b)| meet(&boxes[a], &boxes[b])).collect();
        let mut found = Vec::new();
        near_pairs(&boxes, |a, b| found.push((a.min(b), a.max(b))));
        found.sort_unstable();
        assert!(!want.is_empty());
        assert_eq!(found, want, "{count} boxes in units of {unit}");
    }
}
