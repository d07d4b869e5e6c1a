//! An adapter for each Rust subject: `rust-subjects NAME`.

mod bevy;
mod geo;
mod parry;
mod protocol;
mod rapier;
mod rectangles;
mod rstar;

fn main() -> std::process::ExitCode {
    protocol::serve(&[
        ("bevy-aabb", bevy::aabb),
        ("bevy-rect", bevy::rect),
        ("bevy-round", bevy::round),
        ("emath-rect", rectangles::emath_rect),
        ("euclid-box", rectangles::euclid_box),
        ("euclid-rect", rectangles::euclid_rect),
        ("geo-rect", geo::rect),
        ("geo-shapes", geo::shapes),
        ("kurbo-rect", rectangles::kurbo_rect),
        ("kurbo-shapes", rectangles::kurbo_shapes),
        ("parry2d-aabb", parry::aabb),
        ("parry2d-bvh", parry::bvh),
        ("parry2d-cast-shapes", parry::cast_cuboids),
        ("parry2d-cuboid", parry::cuboid),
        ("parry2d-shapes", parry::shapes),
        ("parry2d-shapes-cast", parry::cast_shapes),
        ("parry2d-shapes-contact", parry::contact),
        ("rapier2d-character", rapier::character),
        ("rapier2d-sensors", rapier::sensors),
        ("rstar", rstar::tree),
    ])
}
