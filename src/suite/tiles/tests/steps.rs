//! The bounds of a step among solids and platforms.

use super::*;

/// The walls are at 16 and 80.
const ROOM: &str = "###### #....# #....# #....# #....# ######";
/// The pillar spans 48 to 64 on both axes.
const PILLAR: &str = "###### #....# #....# #..#.# #....# ######";
/// The platform spans 32 to 48, at a height of 48.
const PLATFORM: &str = "###### #....# #....# #.-..# #....# ######";
const MARGIN: Rule = Rule::Margin(0.5);
const CANCEL: Rule = Rule::Blocked(Blocked::Cancel);
const STOP: Rule = Rule::Response(Response::Stop);

#[test]
fn a_free_move_is_made_within_the_margin() {
    let game = Game::new(ROOM, [40.0; 2], &[MARGIN]);
    let goes = |x, y| game.step_every_way([4.0, 0.0], [x, y]);
    assert_bound(-0.5, ["moves-backwards", "stopped-short"], |x| goes(x, 0.0));
    assert_bound(3.5, ["stopped-short", ""], |x| goes(x, 0.0));
    assert_bound(4.5, ["", "moves-too-far"], |x| goes(x, 0.0));
    assert_bound(0.5, ["", "moves-backwards"], |y| goes(4.0, y));
}

#[test]
fn a_wall_stops_a_body_within_the_margin() {
    let from =
        |rules: &[Rule], by, x| Game::new(ROOM, [66.0, 40.0], rules).step_every_way([by, 0.0], [x, 0.0]);
    assert_bound(5.5, ["gap-left", ""], |x| from(&[MARGIN], 9.0, x));
    assert_bound(6.5, ["", "ends-in-solid"], |x| from(&[MARGIN], 9.0, x));
    assert_bound(5.5, ["stopped-short", ""], |by| from(&[MARGIN, CANCEL], by, 0.0));
}

#[test]
fn rounding_gets_more_slack_in_long_moves_and_in_later_steps() {
    // The map's largest coordinate is 96, whose last place is 2^-46. So four times the ulps are a sixteenth.
    let game = Game::new(ROOM, [20.0; 2], &[Rule::Ulps(2.0_f64.powi(40))]);
    let (codes, still) = (["", "moves-too-far"], ([0.0; 2], [0.0; 2]));
    assert_bound(4.0 + 0.0625, codes, |x| game.step([4.0, 0.0], [x, 0.0]));
    assert_bound(48.0 + 3.0 * 0.0625, codes, |x| game.step([48.0, 0.0], [x, 0.0]));
    let after_four = |step| game.walk(&[still, still, still, still, step]);
    assert_bound(4.0 + 3.0 * 0.0625, codes, |x| after_four(([4.0, 0.0], [x, 0.0])));
    assert_bound(4.0 + 3.0 * 0.0625, ["", "ends-in-solid"], |x| after_four(([-9.0, 0.0], [-x, 0.0])));
}

#[test]
fn a_body_that_starts_in_the_skin_is_not_judged() {
    assert_bound(16.5, ["", "moves-too-far"], |x| {
        Game::new(ROOM, [x, 40.0], &[MARGIN]).step([1.0, 0.0], [9.0, 0.0])
    });
}

#[test]
fn a_tile_that_is_passed_within_the_margin_may_stop_the_body_or_not() {
    let beside = |y, x| Game::new(PILLAR, [36.0, y], &[MARGIN]).step_every_way([8.0, 0.0], [x, 0.0]);
    assert_bound(39.5, ["stopped-short", ""], |y| beside(y, 4.0));
    assert_bound(40.5, ["", "ends-in-solid"], |y| beside(y, 8.0));
}

#[test]
fn a_flush_tile_may_stop_the_body_only_if_sums_round() {
    let stops = |rules: &[Rule], y: f64, down: f64| {
        Game::new(PILLAR, [36.0, y], rules).step_every_way([8.0, down], [4.0, down])
    };
    assert_eq!(stops(&[], 40.0, 0.0), "corner-snag");
    assert_eq!(stops(&[], 38.0, 2.0), "", "it came level in this step");
    assert_eq!(stops(&[Rule::Margin(0.001)], 40.0, 0.0), "");
}

#[test]
fn a_stop_is_named_for_what_the_body_is_at() {
    let on_floor = Game::new(ROOM, [36.0, 72.0], &[]);
    let named = [4.0, 2.0].map(|x| on_floor.step_every_way([7.0, 0.0], [x, 0.0]));
    assert_eq!(named, ["seam-snag"; 2]);
    assert_eq!(on_floor.step_every_way([3.0, 0.0], [2.0, 0.0]), "stopped-short");
    let named = [4.0, 2.0].map(|x| on_floor.step_every_way([7.0, 1.0], [x, 0.0]));
    assert_eq!(named, ["seam-snag", "axis-stuck"]);
    let level = Game::new(PILLAR, [36.0, 40.0], &[]);
    assert_eq!(level.step_every_way([7.0, 0.0], [2.0, 0.0]), "corner-snag");
    assert_eq!(level.step_every_way([3.0, 0.0], [2.0, 0.0]), "stopped-short");
    let on_pillar = Game::new(PILLAR, [42.0, 40.0], &[]);
    assert_eq!(on_pillar.step_every_way([3.0, 0.0], [-2.0, 0.0]), "touched-tile-hit");
    assert_eq!(on_pillar.step_every_way([3.0, 0.0], [-3.0, 0.0]), "moves-backwards");
}

#[test]
fn a_whole_pixel_mover_is_exact_until_a_fraction_and_off_by_two_after_a_turn() {
    let game = Game::new(ROOM, [40.0; 2], &[Rule::Snap(1.0)]);
    let after = |before: &[f64], by: f64, x: f64| {
        let steps = before.iter().map(|&by| ([by, 0.0], [by.trunc(), 0.0]));
        game.walk_every_way(&steps.chain([([by, 0.0], [x, 0.0])]).collect::<Vec<_>>())
    };
    assert_bound(3.0, ["stopped-short", "moves-too-far"], |x| after(&[2.0, -2.0], 3.0, x));
    assert_bound(4.0, ["", "moves-too-far"], |x| after(&[2.5], 3.0, x));
    assert_bound(5.0, ["", "moves-too-far"], |x| after(&[-2.5], 3.0, x));
    assert_bound(4.0, ["", "moves-too-far"], |x| after(&[2.5, 0.0], 3.0, x));
    assert_bound(2.5, ["rounding-adds-up", ""], |x| after(&[2.5], 3.0, x));
    assert_bound(2.0, ["rounding-adds-up", ""], |x| after(&[-2.5, 1.5, 1.5], 3.0, x));
}

#[test]
fn a_wall_ends_the_count_of_what_a_whole_pixel_mover_is_behind() {
    let game = Game::new(ROOM, [70.0, 40.0], &[Rule::Snap(1.0)]);
    assert_eq!(game.walk_every_way(&[([2.5, 0.0], [2.0, 0.0]), ([2.5, 0.0], [0.0; 2])]), "");
    let dead = Game::new(ROOM, [72.0, 40.0], &[Rule::Snap(1.0), STOP]);
    assert_eq!(dead.walk_every_way(&[([2.0, 3.0], [0.0; 2]); 3]), "");
}

#[test]
fn a_mover_that_stops_dead_ends_on_its_line_at_a_wall() {
    let game = Game::new(ROOM, [66.0, 40.0], &[MARGIN, STOP]);
    // Twice the margin on each axis, measured across a line of slope one half.
    assert_bound(4.5, ["", "wrong-response"], |y| game.step_every_way([12.0, 6.0], [6.0, y]));
    assert_bound(1.5, ["wrong-response", ""], |y| game.step_every_way([12.0, 6.0], [6.0, y]));
    assert_bound(5.5, ["gap-left", ""], |x| game.step_every_way([12.0, 0.0], [x, 0.0]));
    let whole = Game::new(ROOM, [66.0, 40.0], &[Rule::Snap(1.0), STOP]);
    assert_bound(4.0, ["gap-left", ""], |x| whole.step_every_way([12.0, 6.0], [x, 2.0]));
}

#[test]
fn a_mover_that_stops_dead_may_be_caught_by_a_corner_near_its_line() {
    let passes = |y| Game::new(PILLAR, [36.0, y], &[MARGIN, STOP]).step_every_way([16.0, 4.0], [4.0, 1.0]);
    assert_bound(40.0 - 1.0 - 1.0 - 0.5, ["gap-left", ""], passes);
    let past =
        |rules: &[Rule]| Game::new(PILLAR, [36.0, 40.0], rules).step_every_way([54.0, 3.0], [36.0, 2.0]);
    assert_eq!([past(&[STOP]), past(&[STOP, CANCEL])], ["wrong-response", ""]);
}

#[test]
fn each_response_turns_in_its_own_place() {
    // By y first the body meets the pillar's side. By x first, and in a line, it meets the top.
    let ends = [[4.0, 10.0], [20.0, 6.0]];
    let named = |response, start| {
        ends.map(|went| Game::new(PILLAR, start, &[Rule::Response(response)]).step([20.0, 10.0], went))
    };
    assert_eq!(named(Response::XThenY, [36.0, 34.0]), ["wrong-response", ""]);
    assert_eq!(named(Response::YThenX, [36.0, 34.0]), ["", "wrong-response"]);
    assert_eq!(named(Response::Slide, [36.0, 34.0]), ["wrong-response", ""]);
    let slides = Game::new(PILLAR, [36.0, 39.0], &[Rule::Response(Response::Slide)]);
    assert_eq!(slides.step_every_way([20.0, 10.0], [4.0, 10.0]), "");
    assert_eq!(slides.step_every_way([20.0, 10.0], [20.0, 1.0]), "wrong-response");
}

#[test]
fn a_platform_must_hold_feet_that_are_above_it_and_over_it_by_the_margin() {
    let falls = |start, y| Game::new(PLATFORM, start, &[MARGIN]).step([0.0, 6.0], [0.0, y]);
    assert_bound(2.5, ["", "falls-through-platform"], |y| falls([36.0, 38.0], y));
    assert_bound(39.5, ["falls-through-platform", ""], |y| falls([36.0, y], 6.0));
    assert_bound(40.5, ["", "platform-blocks"], |y| falls([36.0, y], 0.0));
    assert_bound(24.5, ["", "falls-through-platform"], |x| falls([x, 38.0], 6.0));
    assert_bound(47.5, ["falls-through-platform", ""], |x| falls([x, 38.0], 6.0));
}

#[test]
fn a_platform_holds_a_body_that_it_has_stopped() {
    let game = Game::new(PLATFORM, [36.0, 38.0], &[MARGIN]);
    let (lands, meets, through) =
        (([0.0, 6.0], [0.0, 2.25]), ([0.0, 2.25], [0.0, 2.25]), ([0.0, 6.0], [0.0, 6.0]));
    let (walks, hops) = (([2.0, 0.0], [2.0, 0.0]), ([0.0, -0.25], [0.0; 2]));
    assert_eq!(game.walk(&[lands, through]), "falls-through-platform");
    assert_eq!(game.walk(&[lands, walks, through]), "falls-through-platform");
    assert_eq!(game.walk(&[meets, through]), "", "its feet may be just through");
    assert_eq!(game.walk(&[lands, hops, through]), "");
}

#[test]
fn a_lift_is_blamed_on_a_platform_only_if_the_feet_end_on_it() {
    let lifted = |y| Game::new(PLATFORM, [36.0, 44.0], &[MARGIN]).step([0.0, 1.0], [0.0, y]);
    assert_bound(-4.5, ["moves-backwards", "platform-lifts"], lifted);
    assert_bound(-3.5, ["platform-lifts", "moves-backwards"], lifted);
}

#[test]
fn a_line_may_come_in_under_the_end_of_a_platform() {
    let slides = |rules: &[Rule], start| {
        let rules = [&[Rule::Response(Response::Slide)], rules].concat();
        Game::new(PLATFORM, start, &rules).step([12.0, 2.0], [12.0, 2.0])
    };
    assert_eq!(slides(&[MARGIN], [23.0, 40.0]), "");
    assert_eq!(slides(&[], [24.0, 40.0]), "", "it starts at the very corner");
    assert_bound(21.5, ["", "wrong-response"], |x| slides(&[MARGIN], [x, 39.0]));
}

#[test]
fn a_remainder_may_turn_the_line_of_a_mover_that_stops_dead() {
    let game = Game::new(ROOM, [17.0, 57.0], &[Rule::Snap(1.0), STOP]);
    assert_eq!(game.walk_every_way(&[([0.75, 0.0], [0.0; 2]), ([-2.5, 16.0], [0.0, 15.0])]), "");
}

#[test]
fn only_short_binary_fractions_add_up_exactly() {
    assert_eq!([0.5, -3.0 / 256.0, 32_767.0].map(crate::judge::moves::is_round), [true; 3]);
    assert_eq!([0.1, 1.0 / 512.0, 32_768.0].map(crate::judge::moves::is_round), [false; 3]);
}

#[test]
fn a_body_whose_edges_lie_off_the_grid_may_be_a_pixel_deep() {
    let sinks = |width: f64, x: f64| {
        let rows: Vec<&str> = ROOM.split(' ').collect();
        let case = json!({"tile": 16, "rows": rows, "a": [66, 40, width, 8], "moves": [[9, 0]]});
        code::<Tiles>(&setup("tiles", &[Rule::Snap(1.0)]), case, json!([{"at": [x, 40]}]))
    };
    assert_eq!([sinks(8.0, 72.0), sinks(8.0, 73.0)], ["", "ends-in-solid"]);
    assert_eq!([sinks(7.5, 72.0), sinks(7.5, 73.0), sinks(7.5, 74.0)], ["", "", "ends-in-solid"]);
}

#[test]
fn feet_that_come_in_just_under_a_platform_do_not_rest_on_it() {
    let game = Game::new("##### #...# #-.## #####", [48.0, 24.0], &[MARGIN]);
    let (crosses, falls) = (([-17.0, 1.0], [-17.0, 0.25]), ([0.0, 1.0], [0.0, 1.0]));
    assert_eq!(game.walk(&[crosses, falls]), "");
    let starts_under = Game::new(PLATFORM, [36.0, 40.03125], &[Rule::Ulps(2.0_f64.powi(40))]);
    assert_eq!(starts_under.walk(&[falls]), "");
}
