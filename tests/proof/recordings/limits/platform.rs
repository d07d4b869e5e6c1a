//! `falls-through-platform`.

use super::*;

const FALLS: &str = "falls-through-platform";
const FALL: [f64; 5] = [20.0, 30.0, 42.0, 56.0, 72.0];
const DROP: [f64; 5] = [45.0, 47.0, 50.0, 54.0, 59.0];

fn platforms(rects: &[[f64; 4]]) -> Story {
    let solids = Value::from_iter(rects.iter().map(|rect| json!({ "rect": rect, "one_way": [0, -1] })));
    Story::in_level(json!({ "solids": solids })).within([-500.0, -500.0, 1000.0, 1000.0])
}

/// A hero stands on it at y = 44.
fn plank() -> Story {
    platforms(&[[0.0, 60.0, 100.0, 4.0]])
}

#[test]
fn the_centre_must_be_over_the_platform_by_half_a_skin_and_end_below_its_top() {
    limit([91.1, 90.9], FALLS, |x| plank().along_y(x, FALL));
    limit([51.9, 52.1], FALLS, |y| plank().along_y(40.0, [20.0, 36.0, y]));
    limit([61.0, 60.0], FALLS, |top| {
        platforms(&[[0.0, 60.0, 48.0, 4.0], [48.0, top, 48.0, 4.0]]).along_y(40.0, FALL)
    });
}

#[test]
fn a_slanted_fall_must_be_over_the_platform_where_it_starts_and_where_the_feet_cross() {
    limit([91.5, 90.5], FALLS, |x| plank().frames([[hero(x, 0.0)], [hero(x, 30.0)], [hero(70.0, 60.0)]]));
    // The feet cross a quarter of the way along, with the centre at 38.
    let over_hole = |hole: f64| {
        let level = platforms(&[[0.0, 60.0, hole, 4.0], [hole + 4.0, 60.0, 60.0, 4.0]]);
        level.frames([[hero(20.0, 0.0)], [hero(20.0, 36.0)], [hero(60.0, 68.0)]])
    };
    limit([38.5, 39.5], FALLS, over_hole);
    limit([33.5, 32.5], FALLS, over_hole);
}

#[test]
fn the_feet_of_a_jump_must_have_cleared_the_top_or_have_stayed_at_it() {
    let jump = |apex: f64, frames: usize| {
        plank()
            .holding(&[])
            .along_y(40.0, [70.0, 58.0].into_iter().chain(vec![apex; frames]).chain([47.0, 54.0]))
    };
    limit([43.1, 42.9], FALLS, |apex| jump(apex, 1));
    limit([20, 21], FALLS, |frames| jump(45.5, frames));
    limit([46.1, 45.9], FALLS, |apex| jump(apex, 30));
    limit([44.5, 43.5], FALLS, |y| plank().holding(&[]).along_y(40.0, [y, y, 47.0, 54.0]));
}

#[test]
fn a_key_drops_a_player_only_from_rest() {
    let drop = |frames: usize| {
        plank()
            .holding(&[])
            .along_y(40.0, [30.0].into_iter().chain(vec![44.0; frames]))
            .holding(&["down"])
            .along_y(40.0, DROP)
    };
    limit([7, 6], FALLS, drop);
    let walking = plank().holding(&["down"]).along_x(run(20.0, 1.0, 20), 44.0).along_y(39.0, DROP);
    walking.shows(FALLS);
    // It may act a few frames after it is let go, but not once the player has walked on.
    let later = |by: f64| {
        plank()
            .holding(&["down"])
            .along_y(40.0, [44.0; 12])
            .holding(&[])
            .along_x(run(40.0, by, 4), 44.0)
            .along_y(40.0 + 3.0 * by, DROP)
    };
    limit([0.0, 1.0], FALLS, later);
}

#[test]
fn a_drop_key_excuses_falls_for_32_to_64_frames() {
    let after_drop = |drop: &[&str], keys: &[&str], wait: usize| {
        let learnt = plank().holding(&[]).along_y(40.0, [44.0; 10]).holding(drop).along_y(40.0, DROP);
        let aloft =
            learnt.holding(&[]).teleport().along_y(40.0, [-50.0; 80]).holding(keys).along_y(40.0, [-50.0]);
        aloft.holding(&[]).along_y(40.0, vec![-50.0; wait]).along_y(40.0, FALL)
    };
    limit([28, 64], FALLS, |wait| after_drop(&["down"], &["down"], wait));
    limit([&["left", "down"][..], &["left"]], FALLS, |keys| after_drop(&["down"], keys, 4));
    limit([&["jump", "down"][..], &["down"]], FALLS, |keys| after_drop(&["down", "jump"], keys, 4));
}

#[test]
fn a_body_that_is_no_player_must_land_only_if_one_of_its_size_has() {
    let with_lander = |side: f64, frames: usize| {
        let lander = |(x, feet): (f64, f64)| [with(enemy(x, feet - side, side), json!({ "id": "lander" }))];
        let way = run(10.0, 1.0, 9).zip([50.0].into_iter().chain(vec![60.0; frames]));
        let landed = plank().holding(&[]).frames(way.map(lander));
        landed.frames(FALL.map(|y| [enemy(60.0, y, 16.0)]))
    };
    limit([32.0, 17.0], FALLS, |side| with_lander(side, 3));
    limit([1, 2], FALLS, |frames| with_lander(16.0, frames));
}

#[test]
fn only_a_flat_top_is_judged() {
    limit([64.0, 60.0], FALLS, |right| {
        let plank = json!({ "polygon": [[0, 60], [100, right], [100, 70], [0, 70]], "one_way": [0, -1] });
        Story::in_level(json!({ "solids": [plank] })).along_y(40.0, FALL)
    });
}

#[test]
fn a_lift_must_catch_a_body_that_it_rises_through() {
    let rise = |x: f64, by: f64, frames: u32| {
        let lift = |top: f64| json!({ "id": "lift", "rect": [0, top, 100, 4], "one_way": [0, -1] });
        Story::among(&[]).holding(&[]).frames(run(72.0, -by, frames).map(|top| [lift(top), hero(x, 44.0)]))
    };
    // Its move is added to each limit.
    limit([7, 8], FALLS, |frames| rise(40.0, 4.0, frames));
    limit([87.1, 86.9], FALLS, |x| rise(x, 4.0, 9));
    rise(40.0, 40.0, 3).passes();
}

#[test]
fn a_rider_is_at_rest_if_it_keeps_its_place_on_the_lift() {
    limit([2.0, 4.0], FALLS, |pace| {
        let frame = |at: f64, y: f64| {
            [
                json!({ "id": "lift", "rect": [2.0 * at, 60, 100, 4], "one_way": [0, -1] }),
                hero(20.0 + pace * at.min(11.0) + 2.0 * (at - 11.0).max(0.0), y),
            ]
        };
        let ride = Story::among(&[]).holding(&[]).frames(run(0.0, 1.0, 12).map(|at| frame(at, 44.0)));
        ride.holding(&["down"])
            .frames(run(12.0, 1.0, 4).zip([47.0, 51.0, 56.0, 62.0]).map(|(at, y)| frame(at, y)))
    });
}
