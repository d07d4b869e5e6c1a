//! What a user reads, kept under `snapshots/`. After a change, `cargo insta review` shows the differences.

use std::process::Command;

use hitproof::contract::{Events, Layers, Order, Rule};
use hitproof::world::{Body, Filter, Id, Op, Step};
use hitproof::{Contract, Xywh, oracle};

use crate::report;

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// One test for each snapshot, so that one difference does not hide the next.
macro_rules! snapshots {
    ($kind:ident from $text:expr; $($name:ident)*) => {
        mod $kind {
            use super::*;
            $(#[test]
            fn $name() {
                let name = stringify!($name).replace('_', "-");
                snapshot(&format!("{}-{name}", stringify!($kind)), &$text(&name));
            })*
        }
    };
}

fn text_report(name: &str) -> String {
    report(name).to_string()
}

snapshots! {
    text from text_report;
    point_one_strict_edge
    overlap_intervals overlap_corner_inside overlap_one_loose_edge overlap_misread_form overlap_epsilon
    overlap_wrapping_sum overlap_cached_by_position
    sweep_end_only sweep_positive_time_only sweep_normal_by_speed sweep_nan_normal
    push_intersection_size
    walls_corner_before_face walls_slides_unchecked
    pairs_capped_span
    contacts_silent_removal contacts_enters_once_ever contacts_eight_layers contacts_removal_skips_next
    contacts_discrete_under_limits
    hits_frame_timer hits_two_targets
}

/// A test's name cannot hold the dot that follows the query.
fn shape_report(name: &str) -> String {
    text_report(&name.replacen('-', ".", 1))
}

snapshots! {
    shape from shape_report;
    overlap_circle_rect_square_corners overlap_polygon_polygon_axes_of_a overlap_obb_rect_not_turned
    point_polygon_vertex_twice push_circle_circle_half sweep_circle_obb_end_only ray_circle_behind
}

fn inferred_contract(name: &str) -> String {
    let binary = env!("CARGO_BIN_EXE_hitproof");
    let output = Command::new(binary)
        .args(["infer", "--cases", "500", "--", binary, "serve", "--fault", name])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

snapshots! {
    infer from inferred_contract;
    point_half_open overlap_centres sweep_reciprocal walls_slide contacts_one_way contacts_swept hits_restart
}

type Rect = Xywh<i32>;

/// Containment, re-entry, layers, disabling, a reused id and removal in contact.
fn story() -> Vec<(&'static str, Vec<Op<Rect>>)> {
    let [room, player, coin] = [1, 2, 3].map(Id);
    let at = |x| Xywh::new(x, 2, 2, 2);
    vec![
        ("2 is added inside 1", vec![Op::add(room, Xywh::new(0, 0, 10, 10)), Op::add(player, at(2))]),
        ("nothing happens", vec![]),
        ("2 moves to touch 1 from outside", vec![Op::Move(player, at(10))]),
        (
            "2 moves away, and 3 is added inside 1",
            vec![Op::Move(player, at(20)), Op::Add(Body::new(coin, at(6)))],
        ),
        ("2 moves back in", vec![Op::Move(player, at(2))]),
        ("2 empties its mask", vec![Op::Filter(player, Filter { layer: 1, mask: 0 })]),
        (
            "2 restores its mask, and 3 is disabled",
            vec![Op::Filter(player, Filter::default()), Op::Disable(coin)],
        ),
        ("3 is enabled", vec![Op::Enable(coin)]),
        ("3 is replaced by a new 3", vec![Op::Remove(coin), Op::add(coin, at(6))]),
        ("1 is removed", vec![Op::Remove(room)]),
    ]
}

fn event_stream(name: &str) -> String {
    let contract = match name {
        "open" => Contract::open(),
        "closed-enters-first" => Contract::closed().with(Rule::Order(Order::EntersFirst)),
        _ => Contract::open().with(Rule::Events(Events::EachSide)).with(Rule::Layers(Layers::OneWay)),
    };
    let mut reference = oracle::Contacts::new(&contract).unwrap();
    let line = |(what, ops)| format!("{what:40} {:?}\n", reference.step(&Step::new(0.125, ops)).unwrap());
    story().into_iter().map(line).collect()
}

snapshots! {
    events from event_stream;
    open closed_enters_first one_way
}
