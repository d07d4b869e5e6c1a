//! rstar: its envelope, and an R-tree that is updated in place.

use std::collections::BTreeMap;

use hitproof::world::{Body, Id, World};
use hitproof::{Capability, Check, Corners};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};

type Entry = GeomWithData<Rectangle<[f64; 2]>, Id>;

fn envelope(r: Corners<f64>) -> AABB<[f64; 2]> {
    AABB::from_corners([r.x0, r.y0], [r.x1, r.y1])
}

#[derive(Default)]
struct Index {
    tree: RTree<Entry>,
    entries: BTreeMap<Id, Entry>,
}

impl World for Index {
    type Rect = Corners<f64>;
    type Output = (Id, Id);
    const CAN: &'static [Capability] = &[Capability::ReuseIds];

    fn add(&mut self, body: Body<Self::Rect>) {
        let entry = Entry::new(Rectangle::from_aabb(envelope(body.rect)), body.id);
        self.entries.insert(body.id, entry);
        self.tree.insert(entry);
    }

    fn move_to(&mut self, id: Id, rect: Self::Rect) {
        self.remove(id);
        self.add(Body::new(id, rect));
    }

    fn remove(&mut self, id: Id) {
        self.tree.remove(&self.entries.remove(&id).expect("a live id"));
    }

    fn step(&mut self, _dt: f64) -> Vec<(Id, Id)> {
        let mut pairs = Vec::new();
        for (&id, entry) in &self.entries {
            let found = self.tree.locate_in_envelope_intersecting(entry.envelope());
            // Each pair is found from both ends.
            pairs.extend(found.filter(|other| id < other.data).map(|other| (id, other.data)));
        }
        pairs
    }
}

pub fn tree() -> Vec<Check<'static>> {
    vec![
        hitproof::point(|r, point: [f64; 2]| envelope(r).contains_point(&point)),
        hitproof::overlap(|a, b| envelope(a).intersects(&envelope(b))),
        hitproof::pairs(Index::default),
    ]
}
