//! An adapter for each Rust subject: `rust-subjects NAME`.

mod bevy;
mod c2;
mod geo;
mod impact;
mod parry;
mod protocol;
mod rapier;
mod rectangles;
mod rstar;
mod sepax;

fn main() -> std::process::ExitCode {
    protocol::serve(&[
        ("bevy-aabb", bevy::aabb),
        ("bevy-rect", bevy::rect),
        ("bevy-round", bevy::round),
        ("c2-contacts", c2::contacts),
        ("c2-queries", c2::queries),
        ("emath-rect", rectangles::emath_rect),
        ("euclid-box", rectangles::euclid_box),
        ("euclid-rect", rectangles::euclid_rect),
        ("geo-rect", geo::rect),
        ("geo-shapes", geo::shapes),
        ("impact-rs", impact::casts),
        ("kurbo-rect", rectangles::kurbo_rect),
        ("kurbo-shapes", rectangles::kurbo_shapes),
        ("parry2d-aabb", parry::aabb),
        ("parry2d-bvh", parry::bvh),
        ("parry2d-cast-shapes", parry::cast_cuboids),
        ("parry2d-cuboid", parry::cuboid),
        ("parry2d-closest-points", parry::nearest),
        ("parry2d-distance", parry::distances),
        ("parry2d-manifolds", parry::manifolds),
        ("parry2d-parts", parry::parts),
        ("parry2d-shapes", parry::shapes),
        ("parry2d-shapes-cast", parry::cast_shapes),
        ("parry2d-shapes-contact", parry::contact),
        ("rapier2d-character", rapier::character),
        ("rapier2d-sensors", rapier::sensors),
        ("rstar", rstar::tree),
        ("sepax2d", sepax::shapes),
    ])
}
