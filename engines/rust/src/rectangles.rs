//! Libraries that offer shapes at rest and no motion: emath, euclid and kurbo.

use kurbo::Shape;
use serde_json::Value;

use crate::protocol::{Subject, doubles, floats, list};

/// `point` and `overlap`, for a library's own rectangle.
fn at_rest<R: 'static>(
    subject: Subject,
    rect: fn(&Value) -> R,
    contains: fn(R, &Value) -> bool,
    overlaps: fn(R, R) -> bool,
) -> Subject {
    subject
        .suite("point", move |case| contains(rect(&case["rect"]), &case["point"]))
        .suite("overlap", move |case| overlaps(rect(&case["a"]), rect(&case["b"])))
}

fn corners(rect: &Value) -> [[f32; 2]; 2] {
    let [x0, y0, x1, y1] = floats(rect);
    [[x0, y0], [x1, y1]]
}

fn integers<const N: usize>(numbers: &Value) -> [i32; N] {
    doubles(numbers).map(|number| number as i32)
}

pub fn emath_rect() -> Subject {
    at_rest(
        Subject::new("f32", "corners", &[]),
        |rect| emath::Rect::from(corners(rect).map(emath::Pos2::from)),
        |rect, point| rect.contains(floats::<2>(point).into()),
        |a, b| a.intersects(b),
    )
}

pub fn euclid_box() -> Subject {
    at_rest(
        Subject::new("f32", "corners", &[]),
        |rect| euclid::default::Box2D::<f32>::new(corners(rect)[0].into(), corners(rect)[1].into()),
        |rect, point| rect.contains(floats::<2>(point).into()),
        |a, b| a.intersects(&b),
    )
}

pub fn euclid_rect() -> Subject {
    at_rest(
        Subject::new("i32", "xywh", &[]),
        |rect| -> euclid::default::Rect<i32> {
            let [x, y, w, h] = integers(rect);
            euclid::rect(x, y, w, h)
        },
        |rect, point| rect.contains(integers::<2>(point).into()),
        |a, b| a.intersects(&b),
    )
}

fn kurbo_point(numbers: &Value) -> kurbo::Point {
    let [x, y] = doubles(numbers);
    kurbo::Point::new(x, y)
}

pub fn kurbo_rect() -> Subject {
    at_rest(
        Subject::new("f64", "corners", &[]),
        |rect| {
            let [x0, y0, x1, y1] = doubles(rect);
            kurbo::Rect::new(x0, y0, x1, y1)
        },
        |rect, point| rect.contains(kurbo_point(point)),
        |a, b| a.overlaps(b),
    )
}

fn kurbo_path(vertices: &[Value]) -> kurbo::BezPath {
    let mut path = kurbo::BezPath::new();
    path.move_to(kurbo_point(&vertices[0]));
    vertices[1..].iter().for_each(|vertex| path.line_to(kurbo_point(vertex)));
    path.close_path();
    path
}

pub fn kurbo_shapes() -> Subject {
    Subject::new("f64", "corners", &["concave"])
        .suite("point.circle", |case| {
            let [x, y, radius] = doubles(&case["shape"]);
            kurbo::Circle::new((x, y), radius).contains(kurbo_point(&case["point"]))
        })
        .suite("point.polygon", |case| kurbo_path(list(&case["shape"])).contains(kurbo_point(&case["point"])))
}
