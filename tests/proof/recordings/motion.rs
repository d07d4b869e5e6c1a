//! Bodies among solids in a recording: what sound games do passes, and each fault has its code.

use hitproof::play::Level;
use hitproof::trace::Checker;
use hitproof::world::{Id, Op, Step};
use hitproof::{Contract, Report, Xywh};
use serde_json::{Value, json};

use super::{codes, findings, judge, judge_under, rect, with};

/// Its skin is 2.
fn hero([x, y]: [i64; 2]) -> Value {
    with(rect("hero", [x, y, 16, 16]), json!({ "player": true }))
}

fn solid(id: &str, at: [i64; 4]) -> Value {
    with(rect(id, at), json!({ "solid": true }))
}

fn level(rects: &[[i64; 4]]) -> Value {
    json!({ "solids": Value::from_iter(rects.iter().map(|rect| json!({ "rect": rect }))) })
}

fn steps(places: impl IntoIterator<Item = [i64; 2]>) -> Vec<Value> {
    places.into_iter().map(|at| json!({ "bodies": [hero(at)] })).collect()
}

fn held(keys: &[&str], places: impl IntoIterator<Item = [i64; 2]>) -> Vec<Value> {
    steps(places).into_iter().map(|step| with(step, json!({ "keys": keys }))).collect()
}

fn play(level: &Value, steps: Vec<Value>) -> Report {
    judge([level.clone()].into_iter().chain(steps))
}

fn lists_as_untested(report: &Report, name: &str) -> bool {
    report.suites.iter().flat_map(|suite| &suite.untested).any(|it| it.name == name)
}

/// A hero stands on it at y = 84.
const FLOOR: [i64; 4] = [0, 100, 400, 32];

/// A hero stands on the platform at y = 44.
fn platform() -> Value {
    json!({ "solids": [{ "rect": FLOOR }, { "rect": [0, 60, 100, 4], "one_way": [0, -1] }] })
}

fn heights(all: impl IntoIterator<Item = i64>) -> impl Iterator<Item = [i64; 2]> {
    all.into_iter().map(|y| [40, y])
}

#[test]
fn a_lift_may_move_before_or_after_its_rider() {
    let tops: Vec<i64> = (0..60_i64).map(|step| 100 + 4 * (step % 30 - 15).abs()).collect();
    for more in [json!({}), json!({ "one_way": [0, -1] })] {
        let ride = |rider: &dyn Fn(usize) -> i64| {
            judge((1..tops.len()).map(|at| {
                let lift = with(solid("lift", [0, tops[at], 64, 24]), more.clone());
                json!({ "bodies": [lift, hero([20, rider(at) - 16])] })
            }))
        };
        ride(&|at| tops[at]).assert();
        ride(&|at| tops[at - 1]).assert();
        assert!(!ride(&|at| if at < 4 { tops[at] } else { tops[3] }).passed(), "it leaves its rider behind");
    }
}

#[test]
fn a_platform_lets_a_jump_up_and_holds_a_fall() {
    let jump = [84, 84, 74, 65, 57, 50, 44, 39, 36, 35, 36, 39];
    play(&platform(), steps(heights(jump.into_iter().chain([44; 9])))).assert();
    // A jump that does not get its feet over the top comes back down.
    play(&platform(), steps(heights([84, 72, 62, 54, 49, 48, 49, 54, 62, 72, 84]))).assert();
    let fall = play(&platform(), steps(heights(jump.into_iter().chain([43, 48, 54, 61]))));
    assert_eq!(findings(&fall), [("falls-through-platform", 15)]);
    let map =
        json!({ "map": { "tile": 20, "rows": [".....", ".....", ".....", "-----", ".....", "#####"] } });
    assert_eq!(codes(&play(&map, steps(heights([10, 20, 32, 46, 62])))), ["falls-through-platform"]);
}

#[test]
fn a_drop_from_rest_is_sound_under_a_logged_key_and_untested_without_keys() {
    let (rest, drop) = (|| heights([44; 30]), || heights([45, 47, 50, 54, 59, 65, 72, 84]));
    play(&platform(), [held(&[], rest()), held(&["down"], drop())].concat()).assert();
    let unasked = play(&platform(), held(&[], rest().chain(drop())));
    assert_eq!(codes(&unasked), ["falls-through-platform"]);
    let landing = || held(&["down"], heights([30, 36, 41]));
    let stale = play(&platform(), [landing(), held(&[], rest().chain(drop()))].concat());
    assert_eq!(codes(&stale), ["falls-through-platform"], "a key from before the rest has dropped nobody");
    let unknown = play(&platform(), steps(rest().chain(drop())));
    assert!(unknown.passed() && lists_as_untested(&unknown, "drops"), "{unknown}");
}

#[test]
fn a_ceiling_may_push_a_rider_through_a_one_way_lift() {
    let ride = |ceiling: i64| {
        let frame = |at: i64| {
            let hero = json!({ "id": "hero", "rect": [20, (84 - at).max(64), 16, 16], "player": true });
            let lift = json!({ "id": "lift", "rect": [0, 100 - at, 64, 4], "one_way": [0, -1] });
            json!({ "bodies": [hero, lift], "keys": [] })
        };
        play(&level(&[[0, ceiling - 16, 64, 16]]), (0..40).map(frame).collect())
    };
    ride(64).assert();
    assert_eq!(codes(&ride(32)), ["falls-through-platform"]);
}

#[test]
fn a_ball_may_turn_inside_a_wall_but_not_stay_there() {
    let bounce = |xs: &[i64]| {
        let ball = |x: &i64| json!({ "bodies": [{ "id": "ball", "circle": [x, 50, 4], "collides": true }] });
        play(&level(&[[100, 0, 32, 100]]), xs.iter().map(ball).collect())
    };
    bounce(&[80, 85, 90, 95, 100, 95, 90]).assert();
    assert_eq!(findings(&bounce(&[80, 85, 90, 95, 100, 100, 100, 95, 90])), [("ends-in-solid", 7)]);
}

#[test]
fn a_jump_back_to_the_start_is_a_respawn_and_any_other_needs_a_mark() {
    let walled = level(&[FLOOR, [100, -200, 16, 300]]);
    let jump = |to: [i64; 2], is_marked: bool| {
        let mut all = steps([[20, 84], [200, 84], [202, 84], [204, 84], to]);
        (all[1]["teleport"], all[4]["teleport"]) = (json!(true), json!(is_marked));
        play(&walled, all)
    };
    jump([20, 84], false).assert();
    jump([70, 84], true).assert();
    assert_eq!(findings(&jump([70, 84], false)), [("passes-through-solid", 5)]);
}

#[test]
fn a_squeezed_body_may_be_in_the_press_but_not_in_the_floor() {
    let press = |y_of: fn(i64) -> i64| {
        let step =
            |low: i64| json!({ "bodies": [solid("press", [0, low - 40, 100, 40]), hero([40, y_of(low)])] });
        play(&level(&[FLOOR]), (76..=96).chain([96; 5]).chain((76..96).rev()).map(step).collect())
    };
    press(|_| 84).assert();
    assert_eq!(codes(&press(|low| low.max(84))), ["ends-in-solid"]);
}

#[test]
fn a_box_may_ride_a_slope_by_the_middle_of_its_feet_and_no_deeper() {
    let hill = json!({ "solids": [{ "rect": FLOOR }, { "polygon": [[100, 100], [180, 20], [180, 100]] }] });
    let climb = |sunk: i64| {
        let at = |middle: i64| [middle - 8, 84 - (middle - 100 - sunk).max(0)];
        play(&hill, steps((80..170).map(at)))
    };
    climb(0).assert();
    assert_eq!(codes(&climb(10)), ["ends-in-solid"]);
}

#[test]
fn nothing_depends_on_the_unit_or_on_the_way_that_y_grows() {
    let in_metres = |[x, y, w, h]: [i64; 4]| [x, -y - h, w, h].map(|it| it as f64 / 30.0);
    let solids =
        json!([{ "rect": in_metres(FLOOR) }, { "rect": in_metres([0, 60, 100, 4]), "one_way": [0, 1] }]);
    for (ys, expected) in [
        (&[84, 70, 58, 48, 40, 36, 40, 44, 44, 44][..], None),
        (&[84, 85, 85, 85, 85], None),
        (&[84, 87, 87, 87, 87], Some(("ends-in-solid", 4))),
        (&[10, 20, 32, 46, 62], Some(("falls-through-platform", 5))),
    ] {
        let step =
            |&y: &i64| json!({ "bodies": [{ "id": 1, "rect": in_metres([40, y, 16, 16]), "player": true }] });
        let metric = play(&json!({ "solids": solids }), ys.iter().map(step).collect());
        assert_eq!(findings(&metric), Vec::from_iter(expected), "{ys:?}");
        assert_eq!(findings(&play(&platform(), steps(heights(ys.iter().copied())))), findings(&metric));
    }
}

#[test]
fn a_concave_solid_is_free_in_its_hollow_and_solid_in_its_arms() {
    let mut cup = vec![[0, 0], [20, 0], [20, 100], [80, 100], [80, 0], [100, 0], [100, 130], [0, 130]];
    for _ in 0..2 {
        let level = json!({ "solids": [{ "polygon": cup }] });
        let walk = |places: &[[i64; 2]]| play(&level, steps(places.iter().copied()));
        walk(&[[40, -30], [40, 0], [40, 40], [40, 84], [52, 84], [64, 84], [64, 60]]).assert();
        assert_eq!(codes(&walk(&[[64, 40], [70, 40], [70, 40], [70, 40]])), ["ends-in-solid"]);
        assert_eq!(codes(&walk(&[[60, 40], [110, 40]])), ["passes-through-solid"]);
        cup.reverse();
    }
}

#[test]
fn a_level_may_stand_in_the_header_in_a_step_or_alone_and_holds_until_the_next() {
    let (floor, sunk) = (level(&[FLOOR]), steps([[40, 90]; 3]));
    let header = with(json!({ "version": 1, "form": "xywh" }), floor.clone());
    let within = [vec![with(sunk[0].clone(), floor.clone())], sunk[1..].to_vec()].concat();
    for report in [play(&header, sunk.clone()), play(&floor, sunk.clone()), judge(within)] {
        assert_eq!(codes(&report), ["ends-in-solid"]);
    }
    play(&floor, [steps([[40, 84]]), vec![level(&[[0, 106, 400, 32]])], sunk].concat()).assert();
}

#[test]
fn a_fall_out_of_the_bounds_is_found_unless_the_game_brings_the_body_back() {
    let ledge = with(level(&[[0, 100, 60, 32]]), json!({ "bounds": [0, 0, 400, 200] }));
    // It is wholly outside from the 16th frame of its fall on.
    let fall =
        |frames: i64| (0..=20).map(|at| [2 * at + 20, 84]).chain((0..frames).map(|at| [62, 84 + 8 * at]));
    let respawn = |frames| play(&ledge, steps(fall(frames).chain([[20, 84]])));
    respawn(100).assert();
    assert_eq!(codes(&respawn(140)), ["leaves-level"]);
    play(&ledge, steps(fall(24))).assert();
    assert_eq!(codes(&play(&ledge, steps(fall(25)))), ["leaves-level"]);
    play(&level(&[[0, 100, 60, 32]]), steps(fall(140))).assert();
}

#[test]
fn a_pickup_must_vanish_when_the_player_is_in_it_or_goes_through_it() {
    let walk = |xs: &[i64], taken_at: i64| {
        let coin = with(rect("coin", [100, 88, 8, 8]), json!({ "pickup": true }));
        let step = |&x: &i64| {
            let coin = (x < taken_at).then(|| coin.clone());
            json!({ "bodies": Value::from_iter([hero([x, 84])].into_iter().chain(coin)) })
        };
        play(&level(&[FLOOR]), xs.iter().map(step).collect())
    };
    let (slow, fast) = (Vec::from_iter((70..120).step_by(2)), [0, 40, 80, 120, 160]);
    walk(&slow, 90).assert();
    walk(&fast, 120).assert();
    walk(&[70, 80, 85, 85, 85, 85], 999).assert();
    assert_eq!(codes(&walk(&slow, 999)), ["pickup-missed"]);
    assert_eq!(findings(&walk(&fast, 999)), [("pickup-missed", 4)]);
}

#[test]
fn a_body_that_walks_into_a_wall_and_is_put_on_top_is_thrown() {
    let walk = |height: i64| {
        let block = level(&[FLOOR, [100, 100 - height, 64, height]]);
        play(&block, steps((40..=84).step_by(2).map(|x| [x, 84]).chain([86, 88].map(|x| [x, 84 - height]))))
    };
    walk(6).assert();
    assert_eq!(findings(&walk(32)), [("thrown", 24)]);
}

#[test]
fn a_player_who_stops_at_seams_under_a_held_key_snags() {
    let tiles = level(&Vec::from_iter((0..8).map(|at| [at * 64, 100, 64, 32])));
    let run = |short_by: i64, log: fn(&[&str], Vec<[i64; 2]>) -> Vec<Value>| {
        let stretch = |at: i64| {
            let stop = at * 64 - 16 - short_by;
            let places = (stop - 62..=stop).step_by(2).chain([stop; 10]).map(|x| [x, 84]).collect();
            log(&["right"], places)
        };
        play(&tiles, (2..8).flat_map(stretch).collect())
    };
    assert_eq!(codes(&run(0, held)), ["seam-snag"]);
    run(20, held).assert();
    let unknown = run(0, |_, places| steps(places));
    assert!(unknown.passed() && lists_as_untested(&unknown, "keys"), "{unknown}");
}

#[test]
fn a_player_who_goes_to_and_fro_with_no_key_held_shakes() {
    let (floor, jitter) = (level(&[FLOOR]), || heights((0..40).map(|at| 84 + at % 2)));
    assert_eq!(codes(&play(&floor, held(&[], jitter()))), ["shakes"]);
    play(&floor, held(&["jump"], jitter())).assert();
    play(&floor, steps(jitter())).assert();
    play(&floor, held(&[], heights((1..8).rev().flat_map(|bounce| [84 - bounce, 84])))).assert();
}

#[test]
fn a_solid_may_have_keys_of_the_games_own_and_a_level_that_cannot_be_read_is_named() {
    let sunk = || steps([[40, 90]; 3]);
    let own = json!({ "solids": [{ "rect": FLOOR, "material": "ice" }] });
    assert_eq!(codes(&play(&own, sunk())), ["ends-in-solid"]);
    for (solid, words) in [
        (json!({ "rect": [0, 0, 1] }), "rect"),
        (json!({ "rect": FLOOR, "one_way": true }), "[0, -1]"),
        (json!({ "rect": FLOOR, "oneway": [0, -1] }), "did you mean `one_way`"),
    ] {
        let report = play(&json!({ "solids": [solid] }), sunk());
        let is_named = report.warnings.iter().any(|it| it.starts_with("line 1: ") && it.contains(words));
        assert!(is_named && !report.passed() && codes(&report).is_empty(), "{report}");
    }
    for (own, value) in [("solds", json!([{ "rect": FLOOR }])), ("bonds", json!(FLOOR))] {
        let error = judge_under("", [with(sunk().remove(0), json!({ own: value }))]).unwrap_err();
        assert!(error.to_string().contains(&format!("unknown key \"{own}\"")), "{error}");
    }
}

#[test]
fn the_checker_takes_a_level_a_player_a_platform_and_a_pickup() {
    let fall = |prepare: fn(&mut Checker<Xywh<i32>>), ys: &[i32]| {
        let mut checker = Checker::new(&Contract::new()).unwrap();
        checker.set_level(Level::new().solids(&[Xywh::new(0, 100, 400, 32)])).unwrap();
        checker.set_player(Id(1));
        prepare(&mut checker);
        let both = vec![Op::add(Id(1), Xywh::new(40, 0, 16, 16)), Op::add(Id(2), Xywh::new(0, 60, 100, 4))];
        let moves = ys.iter().map(|&y| vec![Op::Move(Id(1), Xywh::new(40, y, 16, 16))]);
        [both].into_iter().chain(moves).for_each(|ops| checker.step(&Step::new(0.25, ops), &[]).unwrap());
        checker.report()
    };
    let down = [10, 20, 30, 40, 50, 54, 58, 70, 84];
    fall(|_| {}, &down).assert();
    assert_eq!(codes(&fall(|_| {}, &[30, 60, 90, 90, 90])), ["ends-in-solid"]);
    let platform = fall(|it| it.set_one_way(Id(2), [0.0, -1.0]).unwrap(), &down);
    assert_eq!(codes(&platform), ["falls-through-platform"]);
    assert_eq!(codes(&fall(|it| it.set_pickup(Id(2)), &down)), ["pickup-missed"]);
}
