//! A tree of boxes that is built once, and skips the bodies that a filter rules out.

use crate::oracle::script::Filter;
use crate::shape::Bounds;

/// A leaf holds at most this many bodies.
const LEAF: usize = 8;

/// A box and its layers: of one body, or of all the bodies under a node.
#[derive(Clone, Copy)]
pub(super) struct Reach {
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

pub(super) struct Tree<T> {
    items: Vec<(Reach, T)>,
    /// Node n has half of its items under node 2n + 1, and the rest under 2n + 2.
    nodes: Vec<Option<Reach>>,
}

impl<T: Copy> Tree<T> {
    pub fn new(mut items: Vec<(Reach, T)>) -> Self {
        let mut nodes = vec![None; 2 * items.len().div_ceil(LEAF).next_power_of_two()];
        build(&mut items, &mut nodes, 0);
        Self { items, nodes }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn visit(&self, reach: &Reach, found: &mut impl FnMut(&Reach, T)) {
        self.visit_node(0, &self.items, reach, found);
    }

    fn visit_node(
        &self,
        node: usize,
        items: &[(Reach, T)],
        reach: &Reach,
        found: &mut impl FnMut(&Reach, T),
    ) {
        if !self.nodes[node].is_some_and(|all| all.meets(reach)) {
            return;
        }
        if items.len() <= LEAF {
            return items
                .iter()
                .filter(|(own, _)| own.meets(reach))
                .for_each(|(own, item)| found(own, *item));
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.visit_node(2 * node + 1, first, reach, found);
        self.visit_node(2 * node + 2, second, reach, found);
    }
}

fn build<T>(items: &mut [(Reach, T)], nodes: &mut [Option<Reach>], node: usize) {
    nodes[node] = items.iter().map(|(reach, _)| *reach).reduce(Reach::union);
    if items.len() > LEAF {
        let corners = items.iter().map(|(it, _)| Bounds { low: it.bounds.low, high: it.bounds.low });
        let [width, height] = corners.reduce(|all, it| all.union(&it)).unwrap_or_default().size();
        let (axis, half) = (usize::from(height > width), items.len() / 2);
        items
            .select_nth_unstable_by(half, |(a, _), (b, _)| a.bounds.low[axis].total_cmp(&b.bounds.low[axis]));
        let (first, second) = items.split_at_mut(half);
        build(first, nodes, 2 * node + 1);
        build(second, nodes, 2 * node + 2);
    }
}
