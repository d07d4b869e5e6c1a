//! rstar: its envelope, and an R-tree that is updated in place.

use std::collections::BTreeMap;

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};
use serde_json::{Value, json};

use crate::protocol::{Subject, World, doubles, play};

type Entry = GeomWithData<Rectangle<[f64; 2]>, u64>;

fn envelope(rect: &Value) -> AABB<[f64; 2]> {
    let [x0, y0, x1, y1] = doubles(rect);
    AABB::from_corners([x0, y0], [x1, y1])
}

#[derive(Default)]
struct Index {
    tree: RTree<Entry>,
    entries: BTreeMap<u64, Entry>,
}

impl World for Index {
    fn apply(&mut self, op: &str, id: u64, operation: &Value) {
        if let Some(old) = self.entries.remove(&id) {
            self.tree.remove(&old);
        }
        if op != "remove" {
            let entry = Entry::new(Rectangle::from_aabb(envelope(&operation["rect"])), id);
            self.entries.insert(id, entry);
            self.tree.insert(entry);
        }
    }

    fn step(&mut self, _dt: f64) -> Value {
        let mut pairs = Vec::new();
        for (&id, entry) in &self.entries {
            let found = self.tree.locate_in_envelope_intersecting(entry.envelope());
            // Each pair is found from both ends.
            pairs.extend(found.filter(|other| id < other.data).map(|other| [id, other.data]));
        }
        json!(pairs)
    }
}

pub fn tree() -> Subject {
    Subject::new("f64", "corners", &["reuse-ids"])
        .suite("point", |case| envelope(&case["rect"]).contains_point(&doubles(&case["point"])))
        .suite("overlap", |case| envelope(&case["a"]).intersects(&envelope(&case["b"])))
        .suite("pairs", play::<Index>)
}
