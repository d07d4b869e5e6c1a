//! The bounds of a step at slopes.

use super::*;

#[test]
fn a_slope_explains_only_so_much() {
    let rows = ["######", "#....#", "#....#", "#....#", "#../##", "######"];
    let setup = setup("tiles", &[Rule::Blocked(Blocked::Snap), Rule::Response(Response::Other)]);
    // The body's lower right corner is on the slope.
    let ends = |by: [f64; 2], at: [f64; 2], flag: Option<bool>| {
        let case = json!({"tile": 16, "rows": rows, "a": [48, 64, 8, 8], "moves": [by]});
        code::<Tiles>(&setup, case, json!([{"at": at, "on_ground": flag}]))
    };
    assert_eq!(ends([2.0, 0.0], [50.0, 62.0], None), "");
    assert_eq!(ends([2.0, 0.0], [50.0, 57.0], None), "", "half its width, its move and the play");
    assert_eq!(ends([2.0, 0.0], [50.0, 56.0], None), "moves-too-far");
    assert_eq!(ends([2.0, 0.0], [51.0, 61.0], None), "moves-too-far");
    assert_eq!(ends([2.0, 0.0], [47.0, 64.0], None), "moves-backwards");
    assert_eq!(ends([0.0, 2.0], [46.0, 66.0], None), "", "it may slide down");
    assert_eq!(ends([0.0, -6.0], [48.0, 58.0], None), "");
    assert_eq!(ends([0.0, -6.0], [48.0, 59.0], None), "", "a height may be off by a pixel");
    assert_eq!(ends([0.0, -6.0], [48.0, 64.0], None), "stopped-on-slope");
    assert_eq!(ends([0.0, 2.0], [48.0, 64.0], Some(false)), "ground-missed");
}

#[test]
fn a_body_above_a_slope_neither_hangs_nor_is_on_the_ground() {
    let rows = ["######", "#....#", "#....#", "#....#", "#../##", "######"];
    let setup = setup("tiles", &[Rule::Blocked(Blocked::Snap), Rule::Response(Response::Other)]);
    let ends = |y: f64, flag: bool| {
        let case = json!({"tile": 16, "rows": rows, "a": [42, 56, 8, 8], "moves": [[0, 3]]});
        code::<Tiles>(&setup, case, json!([{"at": [42, y], "on_ground": flag}]))
    };
    assert_eq!(
        [ends(59.0, false), ends(59.0, true), ends(56.0, false)],
        ["", "false-ground", "stopped-on-slope"]
    );
}

/// The slope rises from (48, 96) to (64, 80).
const HILL: &str = "####### #.....# #.....# #.....# #.....# #../### #######";
/// The body's lower right corner is on the slope.
const ON_SLOPE: [f64; 2] = [48.0, 80.0];
const MARGIN: Rule = Rule::Margin(0.25);
/// The margin on each axis, and a pixel and a half.
const PLAY: f64 = 2.0;

#[test]
fn the_middle_of_the_feet_stays_above_a_slope() {
    let game = Game::new(HILL, ON_SLOPE, &[MARGIN]);
    assert_bound(4.0 + PLAY, ["", "sinks-into-slope"], |y| game.step([0.0, 7.0], [0.0, y]));
    let mirrored =
        Game::new("####### #.....# #.....# #.....# #.....# ###\\..# #######", [56.0, 80.0], &[MARGIN]);
    assert_bound(4.0 + PLAY, ["", "sinks-into-slope"], |y| mirrored.step([0.0, 7.0], [0.0, y]));
}

#[test]
fn a_corner_may_be_as_deep_in_the_ground_as_a_slope_puts_it() {
    let game = Game::new(HILL, [58.0, 70.0], &[MARGIN]);
    assert_eq!(game.step([0.0, 7.0], [0.0, 2.0 + 2.0 + PLAY]), "", "its middle is 2 short of the top");
    let game = Game::new(HILL, [62.0, 70.0], &[MARGIN]);
    assert_bound(2.0 + PLAY, ["", "ends-in-solid"], |y| game.step([0.0, 7.0], [0.0, y]));
}

#[test]
fn a_slope_lifts_and_lowers_by_the_move_and_half_the_body() {
    let (game, lift) = (Game::new(HILL, ON_SLOPE, &[MARGIN]), 3.0 + 4.0 + PLAY);
    assert_bound(-lift, ["moves-too-far", ""], |y| game.step([3.0, 0.0], [3.0, y]));
    assert_bound(-lift - 5.0, ["moves-too-far", ""], |y| game.step([3.0, -5.0], [3.0, y]));
    let above = Game::new(HILL, [40.0, 68.0], &[MARGIN]);
    assert_bound(2.0 + lift + 8.0, ["", "moves-too-far"], |y| above.step([3.0, 2.0], [3.0, y]));
}

#[test]
fn a_fall_may_become_a_slide_of_its_own_length() {
    let game = Game::new(HILL, ON_SLOPE, &[MARGIN]);
    assert_eq!([-1.0, -4.0].map(|x| game.step([1.0, 3.0], [x, -x])), ["", "moves-backwards"]);
    assert_bound(5.25, ["", "moves-too-far"], |x| game.step([-2.0, 3.0], [-x, 3.0]));
}

#[test]
fn a_body_keeps_half_its_move_on_a_slope_or_slides_along_it() {
    let climbs = |rules: &[Rule], by, x: f64| Game::new(HILL, ON_SLOPE, rules).step(by, [x, -x]);
    assert_eq!([5.0, 2.5, 0.5].map(|x| climbs(&[], [5.0, 0.0], x)), ["", "", "stopped-on-slope"]);
    // A fall as fast as the walk leaves nothing of a slide. It holds no mover that takes one axis after the other.
    assert_eq!(climbs(&[], [2.0, 2.0], 0.0), "");
    assert_eq!(climbs(&[Rule::Response(Response::XThenY)], [2.0, 2.0], 0.0), "stopped-on-slope");
    assert_eq!(climbs(&[], [2.0, 6.0], 0.0), "stopped-on-slope", "it neither walks nor slides");
    let stays = |rules: &[Rule], by| climbs(rules, by, 0.0);
    let stop = [Rule::Response(Response::Stop)];
    assert_eq!([[5.0, 1.0], [5.0, 0.0]].map(|by| stays(&stop, by)), ["", "stopped-on-slope"]);
    assert_eq!(stays(&stop, [0.0, -5.0]), "stopped-on-slope");
}

#[test]
fn a_wall_or_a_ceiling_near_a_slope_may_hold_the_body() {
    let low = "####### #.....# #.....# #.....# ###...# #../### #######";
    assert_eq!(Game::new(low, [42.0, 80.0], &[]).step([0.0, -5.0], [0.0; 2]), "");
    assert_eq!(Game::new(low, [42.0, 84.0], &[]).step([5.0, 0.0], [0.0; 2]), "");
    let walled = "####### #.....# #.....# #.....# #...#.# #../### #######";
    assert_eq!(Game::new(walled, [56.0, 72.0], &[]).step([5.0, 0.0], [0.0; 2]), "");
    assert_eq!(Game::new(walled, [56.0, 72.0], &[]).step([-5.0, 0.0], [0.0; 2]), "stopped-on-slope");
}

#[test]
fn a_jump_and_a_fall_at_a_slope_are_made_within_the_play() {
    let game = Game::new(HILL, ON_SLOPE, &[MARGIN]);
    assert_bound(-9.0 + 3.0 + PLAY, ["", "stopped-on-slope"], |y| game.step([-3.0, -9.0], [-3.0, y]));
    let above = |rules: &[Rule], y| Game::new(HILL, [42.0, 72.0], rules).step([0.0, 11.0], [0.0, y]);
    assert_bound(11.0 - PLAY, ["stopped-on-slope", ""], |y| above(&[MARGIN], y));
    let cancels =
        |y| Game::new(HILL, [42.0, 72.0], &[MARGIN, Rule::Blocked(Blocked::Cancel)]).step([0.0, y], [0.0; 2]);
    assert_bound(14.0 - 2.0 * PLAY, ["stopped-on-slope", ""], cancels);
}

#[test]
fn the_flag_at_a_slope_needs_ground_near_and_follows_a_held_fall() {
    let flagged = |y: f64, down: f64, went: f64, flag| {
        Game::new(HILL, [44.0, y], &[MARGIN]).walk_with_flags(&[(([0.0, down], [0.0, went]), Some(flag))])
    };
    // The ground is 2 higher within the play, and a mover may feel 2 below its feet.
    assert_bound(84.0 - 2.0 * PLAY - 2.0, ["false-ground", ""], |y| flagged(y, 0.0, 0.0, true));
    assert_bound(84.0 - 2.0 * PLAY - 2.0 - 6.0, ["false-ground", ""], |y| flagged(y, 3.0, 3.0, true));
    assert_bound(PLAY, ["", "ground-missed"], |down| flagged(84.0, down, 0.0, false));
    assert_bound(0.25, ["ground-missed", ""], |went| flagged(84.0, 3.0, went, false));
}

#[test]
fn a_walk_is_judged_no_further_at_a_slope_that_lies_open() {
    let too_far = |rows| Game::new(rows, [24.0, 36.0], &[]).step([1.0, 0.0], [3.0, 0.0]);
    for grounded in ["##### #...# #./## #####", "##### #...# #./\\# #####"] {
        assert_eq!(too_far(grounded), "moves-too-far");
    }
    for open in ["##### #...# #./.# #####", "##### #.#.# #./## #####", "##### #...# #./## #...# #####"] {
        assert_eq!(too_far(open), "", "{open}");
    }
}

#[test]
fn a_long_fall_beside_a_slope_does_not_pass_through_a_floor() {
    let rows = "###### #....# #./#.# #.##.# #....# #....# ######";
    let falls = |x| Game::new(rows, [x, 20.0], &[]).step([0.0, 50.0], [0.0, 50.0]);
    // A strip an eighth as wide as the body, down its middle, must be free.
    assert_bound(32.0 - 4.5, ["", "passes-through-solid"], falls);
}

#[test]
fn the_sound_mover_climbs_further_than_its_own_height_in_one_step() {
    let setup = setup("tiles", &[Rule::MaxMove(15.0)]);
    let rows = ["####", "#..#", "#\\.#", "##\\#", "####"];
    let case = json!({"tile": 16, "rows": rows, "a": [40, 48, 8, 8], "moves": [[-9, 0], [-1, 0]]});
    let stands = Tiles::reference(&setup, &Case::read(&case, &setup).unwrap()).unwrap();
    let places: Vec<[f64; 2]> = stands.iter().map(|stand| stand.at.map(|at| at.approx())).collect();
    assert_eq!(places, [[31.0, 39.0], [30.0, 38.0]]);
}
