//! geo: `Intersects`, on rectangles, lines and polygons.

use geo::{Geometry, Intersects, Line, Point, Polygon, Rect};
use serde_json::Value;

use crate::protocol::{Subject, doubles, list};

fn geometry(kind: &str, shape: &Value) -> Geometry {
    if kind == "polygon" {
        return Polygon::new(list(shape).iter().map(doubles::<2>).collect(), Vec::new()).into();
    }
    let [x0, y0, x1, y1] = doubles(shape);
    if kind == "rect" { Rect::new((x0, y0), (x1, y1)).into() } else { Line::new((x0, y0), (x1, y1)).into() }
}

fn contains(kind: &str, shape: &Value, point: &Value) -> bool {
    geometry(kind, shape).intersects(&Point::from(doubles::<2>(point)))
}

fn intersects([a, b]: [&str; 2], case: &Value) -> bool {
    geometry(a, &case["a"]).intersects(&geometry(b, &case["b"]))
}

pub fn rect() -> Subject {
    Subject::new("f64", "corners", &[])
        .suite("point", |case| contains("rect", &case["rect"], &case["point"]))
        .suite("overlap", |case| intersects(["rect"; 2], case))
}

pub fn shapes() -> Subject {
    Subject::new("f64", "corners", &["concave"])
        .each_kind("point", &["polygon"], |kind, case| contains(kind, &case["shape"], &case["point"]))
        .each_pair("overlap", &["segment", "rect", "polygon"], intersects)
}
