//! Rust libraries as hitproof's subjects, checked through the library.

mod bevy;
mod parry;
pub mod rapier;
mod rectangles;
mod rstar;

use hitproof::Check;

/// A subject's name in engines.toml, and the function that makes a check for each of its suites.
pub type Subject = (&'static str, fn() -> Vec<Check<'static>>);

pub const SUBJECTS: &[Subject] = &[
    ("bevy-aabb", bevy::aabb),
    ("bevy-rect", bevy::rect),
    ("emath-rect", rectangles::emath_rect),
    ("euclid-box", rectangles::euclid_box),
    ("euclid-rect", rectangles::euclid_rect),
    ("geo-rect", rectangles::geo_rect),
    ("kurbo-rect", rectangles::kurbo_rect),
    ("parry2d-aabb", parry::aabb),
    ("parry2d-bvh", parry::bvh),
    ("parry2d-cast-shapes", parry::cast_shapes),
    ("parry2d-cuboid", parry::cuboid),
    ("rapier2d-sensors", rapier::sensors),
    ("rstar", rstar::tree),
];
