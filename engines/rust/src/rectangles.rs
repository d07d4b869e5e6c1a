//! Libraries that offer a rectangle and no motion: emath, euclid, geo and kurbo.

use euclid::default::Box2D;
use geo::Intersects;
use hitproof::{Check, Corners, Xywh};

pub fn emath_rect() -> Vec<Check<'static>> {
    let rect = |r: Corners<f32>| emath::Rect::from_min_max(emath::pos2(r.x0, r.y0), emath::pos2(r.x1, r.y1));
    vec![
        hitproof::point(move |r, [x, y]: [f32; 2]| rect(r).contains(emath::pos2(x, y))),
        hitproof::overlap(move |a, b| rect(a).intersects(rect(b))),
    ]
}

pub fn euclid_box() -> Vec<Check<'static>> {
    let rect = |r: Corners<f32>| Box2D::new(euclid::point2(r.x0, r.y0), euclid::point2(r.x1, r.y1));
    vec![
        hitproof::point(move |r, [x, y]: [f32; 2]| rect(r).contains(euclid::point2(x, y))),
        hitproof::overlap(move |a, b| rect(a).intersects(&rect(b))),
    ]
}

pub fn euclid_rect() -> Vec<Check<'static>> {
    let rect = |r: Xywh<i32>| -> euclid::default::Rect<i32> { euclid::rect(r.x, r.y, r.w, r.h) };
    vec![
        hitproof::point(move |r, [x, y]: [i32; 2]| rect(r).contains(euclid::point2(x, y))),
        hitproof::overlap(move |a, b| rect(a).intersects(&rect(b))),
    ]
}

pub fn geo_rect() -> Vec<Check<'static>> {
    let rect = |r: Corners<f64>| geo::Rect::new((r.x0, r.y0), (r.x1, r.y1));
    vec![
        hitproof::point(move |r, [x, y]: [f64; 2]| rect(r).intersects(&geo::Point::new(x, y))),
        hitproof::overlap(move |a, b| rect(a).intersects(&rect(b))),
    ]
}

pub fn kurbo_rect() -> Vec<Check<'static>> {
    let rect = |r: Corners<f64>| kurbo::Rect::new(r.x0, r.y0, r.x1, r.y1);
    vec![
        hitproof::point(move |r, [x, y]: [f64; 2]| rect(r).contains((x, y))),
        hitproof::overlap(move |a, b| rect(a).overlaps(rect(b))),
    ]
}
