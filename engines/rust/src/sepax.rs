//! sepax2d: separating axes, and a line of sight that gives no time.

use sepax2d::line::intersects_segment;
use sepax2d::prelude::*;
use serde_json::{Value, json};

use crate::protocol::{Subject, floats, list};

fn shape(kind: &str, numbers: &Value) -> Box<dyn Shape> {
    match kind {
        "circle" => {
            let [x, y, radius] = floats(numbers);
            Box::new(Circle::new((x, y), radius))
        }
        "rect" => {
            let [x, y, width, height] = floats(numbers);
            Box::new(AABB::new((x, y), width, height))
        }
        _ => {
            let vertices = list(numbers).iter().map(|vertex| floats::<2>(vertex).into());
            Box::new(Polygon::from_vertices((0.0, 0.0), vertices.collect()))
        }
    }
}

fn overlap([a, b]: [&str; 2], case: &Value) -> bool {
    sat_overlap(&*shape(a, &case["a"]), &*shape(b, &case["b"]))
}

fn push([a, b]: [&str; 2], case: &Value) -> Option<Value> {
    // It moves its second shape, and gives a zero for shapes that are apart.
    let (dx, dy) = sat_collision(&*shape(b, &case["b"]), &*shape(a, &case["a"]));
    ([dx, dy] != [0.0; 2]).then(|| json!([dx, dy]))
}

fn is_seen(kind: &str, case: &Value) -> bool {
    let ([x, y], [dx, dy]) = (floats(&case["from"]), floats(&case["by"]));
    intersects_segment(&*shape(kind, &case["shape"]), (x, y), (x + dx, y + dy))
}

pub fn shapes() -> Subject {
    Subject::new("f32", "xywh", &[])
        .chosen_pairs("overlap", &["circle-circle", "circle-rect", "polygon-polygon"], overlap)
        .suite("push", |case| push(["rect"; 2], case))
        .chosen_pairs("push", &["circle-circle"], push)
        .each_kind("ray", &["circle", "rect", "polygon"], is_seen)
}
