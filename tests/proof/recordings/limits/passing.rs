//! `passes-through-solid`, `thrown`, `leaves-level`, and the jumps that are meant.

use super::*;

const THROUGH: &str = "passes-through-solid";
const THROWN: &str = "thrown";
const LEAVES: &str = "leaves-level";
/// Far from every edge of the level, where a jump back is a wrap.
const WIDE: [f64; 4] = [-2000.0, -2000.0, 4000.0, 4000.0];

fn wall(x: f64, thickness: f64) -> [f64; 4] {
    [x, -200.0, thickness, 500.0]
}

#[test]
fn a_gap_must_be_as_wide_as_the_body_less_three_skins() {
    let slit = |gap: f64| {
        Story::among(&[[100.0, -52.0 - gap / 2.0, 4.0, 100.0], [100.0, 48.0 + gap / 2.0, 4.0, 100.0]])
    };
    limit([10.1, 9.9], THROUGH, |gap| slit(gap).along_x([70.0, 80.0, 110.0], 40.0));
    // The box in a circle is 0.7 of its width, and loses three skins too.
    let ball = |x: f64| [json!({ "id": "ball", "circle": [x, 48, 8], "collides": true })];
    limit([5.3, 5.1], THROUGH, |gap| slit(gap).frames([78.0, 88.0, 118.0].map(ball)));
}

#[test]
fn even_a_line_stops_a_body_that_is_in_it_by_its_skin_before_and_after() {
    Story::among(&[wall(100.0, 0.25)]).along_x([70.0, 85.9, 98.4], 40.0).shows(THROUGH);
}

#[test]
fn a_path_may_bend_round_a_corner_but_not_turn_back() {
    let round = |end: f64| {
        Story::among(&[[100.0, 50.0, 20.0, 100.0]]).frames([
            [hero(70.0, 80.0)],
            [hero(74.0, 80.0)],
            [hero(130.0, end)],
        ])
    };
    limit([36.9, 37.1], THROUGH, round);
}

#[test]
fn a_body_that_dips_into_a_wall_must_leave_on_the_side_that_it_came_from() {
    let dip = |end: f64| Story::among(&[wall(100.0, 4.0)]).along_x([72.0, 82.0, 90.0, 96.0, end], 40.0);
    limit([81.0, 107.0], THROUGH, dip);
    dip(96.0)
        .teleport()
        .along_x([120.0], 40.0)
        .report()
        .findings()
        .for_each(|it| assert_ne!(it.code, THROUGH));
}

#[test]
fn a_solid_that_moves_by_over_twice_the_bodys_size_was_put_there() {
    let sweep = |by: f64| {
        Story::among(&[]).frames([36.0, 36.0, 36.0 + by].map(|x| [block(wall(x, 2.0)), hero(40.0, 40.0)]))
    };
    limit([32.5, 31.5], THROUGH, sweep);
    // One that goes along with the body is not passed, and nor is one that grows.
    Story::among(&[]).frames(run(0.0, 30.0, 4).map(|x| [block(wall(x + 20.0, 2.0)), hero(x, 40.0)])).passes();
    Story::among(&[])
        .within([-500.0, -500.0, 1000.0, 1000.0])
        .frames(run(0.0, 14.0, 2).map(|by| [block(wall(60.0 - by, 2.0)), hero(40.0 + by, 40.0)]))
        .shows(THROUGH);
}

#[test]
fn a_ball_may_be_put_back_on_its_paddle_from_afar() {
    let back = |from: f64, gap: f64| {
        let paddle = |y: f64| [block([0.0, 100.0, 200.0, 4.0]), enemy(40.0, y, 8.0)];
        Story::among(&[]).within(WIDE).frames([300.0, 104.0 + from, 104.0 + from, 92.0 - gap].map(paddle))
    };
    limit([16.5, 15.5], THROUGH, |from| back(from, 0.0));
    limit([0.9, 1.1], THROUGH, |gap| back(40.0, gap));
}

#[test]
fn the_longer_a_jump_the_further_from_the_start_it_may_end_and_be_a_respawn() {
    let respawn = |from: f64, off: f64| {
        Story::among(&[wall(40.0, 2.0)])
            .within(WIDE)
            .along_x([20.0], 40.0)
            .teleport()
            .along_x([from, from, 20.0 - off], 40.0)
    };
    limit([3.9, 4.1], THROUGH, |off| respawn(50.0, off));
    limit([59.0, 58.0], THROUGH, |from| respawn(from, 9.5));
    limit([23.9, 24.1], THROUGH, |off| respawn(72.0, off));
    limit([66.0, 67.0], THROUGH, |off| respawn(220.0, off));
}

#[test]
fn a_long_jump_back_from_the_edge_is_a_wrap() {
    let level = || Story::among(&[wall(330.0, 2.0)]).within([0.0, 0.0, 400.0, 200.0]).along_x([340.0], 40.0);
    let wrap = |[before, last, end]: [f64; 3]| level().along_x([before, last, end], 40.0);
    limit([364.5, 363.5], THROUGH, |last| wrap([last - 4.0, last, 100.0]));
    limit([293.5, 294.5], THROUGH, |end| wrap([362.0, 366.0, end]));
    limit([376.0, 384.0], THROUGH, |before| wrap([before, 380.0, 100.0]));
    limit([401.0, 399.0], THROUGH, |last| wrap([last, last, 100.0]));
    let from_outside = |end: f64| {
        Story::among(&[wall(380.0, 2.0)])
            .within([0.0, 0.0, 400.0, 200.0])
            .along_x([100.0], 40.0)
            .teleport()
            .along_x([410.0, 410.0, end], 40.0)
    };
    limit([345.0, 347.0], THROUGH, from_outside);
}

/// Jumps in the open at this pace, walks up to a step of this height, and is put on top of it.
fn onto_step(pace: f64, height: f64, gap: f64) -> Story {
    let top = 84.0 - height - gap;
    Story::among(&[FLOOR, [100.0, 100.0 - height, 64.0, height]])
        .along_y(0.0, [-100.0, -100.0 - pace])
        .teleport()
        .along_x([80.0, 82.0, 84.0], 84.0)
        .along_x([86.0, 88.0], top)
}

#[test]
fn a_throw_exceeds_the_longest_move_that_way_by_half_the_size() {
    limit([7.9, 8.1], THROWN, |height| onto_step(0.0, height, 0.0));
    limit([17.9, 18.1], THROWN, |height| onto_step(10.0, height, 0.0));
    onto_step(-10.0, 9.0, 0.0).shows(THROWN);
    limit([2.1, 1.9], THROWN, |gap| onto_step(0.0, 20.0, gap));
}

#[test]
fn a_pace_counts_for_bodies_of_about_that_size() {
    limit([16.0, 32.0], THROWN, |side| {
        let quick = |y: f64| [with(enemy(0.0, y, side), json!({ "id": "bird" }))];
        let walk = [[80.0, 84.0], [84.0, 84.0], [88.0, 64.0]].map(|[x, y]| [enemy(x, y, 16.0)]);
        Story::among(&[FLOOR, [100.0, 80.0, 64.0, 20.0]]).frames([-100.0, -120.0].map(quick)).frames(walk)
    });
}

#[test]
fn a_bounce_out_of_a_solid_is_no_throw() {
    limit([10.9, 11.1], THROWN, |back| {
        Story::among(&[FLOOR]).along_y(40.0, [44.0, 74.0, 84.0, 94.0, 94.0 - back])
    });
}

#[test]
fn a_solid_may_carry_a_body_as_far_as_it_moves_itself() {
    limit([19.9, 20.1], THROWN, |by| {
        let ride = |[top, y]: [f64; 2]| [block([0.0, top, 64.0, 32.0]), hero(20.0, y)];
        Story::among(&[]).within(WIDE).frames([[200.0, 184.0], [200.0, 184.0], [188.0, 184.0 - by]].map(ride))
    });
}

#[test]
fn to_end_on_a_solid_that_was_not_near_is_to_be_put_there() {
    limit([2.5, 1.5], THROWN, |gap| {
        let hop = |[x, y]: [f64; 2]| [block([100.0, 80.0, 64.0, 20.0]), hero(x, y)];
        Story::among(&[FLOOR]).frames([[84.0 - gap, 84.0], [84.0 - gap, 84.0], [88.0, 64.0]].map(hop))
    });
}

#[test]
fn a_player_cannot_jump_over_a_pickup_that_blocks_every_path() {
    let past = |pickup: [f64; 4], to: [f64; 2]| {
        Story::among(&[]).frames(
            [[0.0, 40.0], [60.0, 40.0], to]
                .map(|[x, y]| [hero(x, y), coin(1, pickup), block([0.0, 500.0, 8.0, 8.0])]),
        )
    };
    limit([53.1, 52.9], "pickup-missed", |top| past([100.0, top, 8.0, 8.0], [140.0, 40.0]));
    limit([107.0, 109.0], "pickup-missed", |x| past([100.0, 44.0, 8.0, 8.0], [x, 40.0]));
}

#[test]
fn walls_may_leave_no_way_round_a_pickup() {
    let round_the_bend = |walls: &[[f64; 4]]| {
        let places = [[0.0, 40.0], [50.0, 40.0], [100.0, 40.0], [140.0, 80.0]];
        Story::among(walls).frames(places.map(|[x, y]| [hero(x, y), coin(1, [140.0, 40.0, 16.0, 16.0])]))
    };
    limit([500.0, 56.0], "pickup-missed", |top| round_the_bend(&[[0.0, top, 140.0, 100.0]]));
}

#[test]
fn a_body_may_be_out_of_bounds_for_two_seconds_or_at_the_end_for_a_moment() {
    let outside = |frames: u32, by: f64| {
        Story::among(&[FLOOR])
            .within([0.0, 0.0, 400.0, 200.0])
            .along_x([390.0, 399.0], 84.0)
            .along_x(run(420.0, by, frames), 84.0)
    };
    limit([119, 120], LEAVES, |frames| outside(frames, 0.0).along_x([390.0], 84.0));
    limit([9, 10], LEAVES, |frames| outside(frames, 1.0));
    limit([-0.25, 0.0], LEAVES, |by| outside(30, by));
    let enemy_at = |x: f64| [enemy(x, 84.0, 16.0)];
    let level = || Story::among(&[FLOOR]).within([0.0, 0.0, 400.0, 200.0]);
    limit([410.0, 390.0], LEAVES, |start| {
        level().frames([start].into_iter().chain([412.0; 121]).chain([390.0]).map(enemy_at))
    });
}
