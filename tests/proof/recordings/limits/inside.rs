//! `ends-in-solid`, and `pickup-missed` at rest.

use super::*;

const INSIDE: &str = "ends-in-solid";

/// A hero who comes down onto the floor, and is then in it by each of these depths.
fn sinking(depths: impl IntoIterator<Item = f64>) -> Story {
    Story::among(&[FLOOR])
        .along_y(40.0, [74.0, 84.0].into_iter().chain(depths.into_iter().map(|it| 84.0 + it)))
}

/// The same, where the hero's head stays and its feet grow into the floor.
fn growing(depths: &[f64]) -> Story {
    let grown = |depth: &f64| [with(hero(0.0, 0.0), json!({ "rect": [40, 84, 16, 16.0 + depth] }))];
    sinking([]).frames(depths.iter().chain(&[0.0]).map(grown))
}

#[test]
fn the_skin_is_an_eighth_of_the_shorter_side() {
    limit([1.9, 2.1], INSIDE, |depth| sinking([depth; 9]));
    limit([0.9, 1.1], INSIDE, |depth| {
        let slim = |y: f64| [with(hero(0.0, 0.0), json!({ "rect": [40, y, 8, 32] }))];
        Story::among(&[FLOOR]).frames([68.0].into_iter().chain([68.0 + depth; 3]).map(slim))
    });
}

#[test]
fn a_moving_solid_adds_its_move_to_the_skin() {
    limit([4.9, 5.1], INSIDE, |depth| {
        let ride = |(top, sunk): (f64, f64)| [block([0.0, top, 64.0, 32.0]), hero(20.0, top - 16.0 + sunk)];
        Story::among(&[[-200.0, -200.0, 8.0, 8.0], FLOOR])
            .frames(run(40.0, -3.0, 6).zip([0.0, 2.0].into_iter().chain([depth; 4])).map(ride))
    });
}

#[test]
fn a_body_may_be_too_deep_for_two_frames_and_a_frame_on_its_way_out_counts_a_quarter() {
    limit([2, 3], INSIDE, |frames| sinking(vec![3.0; frames].into_iter().chain([0.0])));
    limit([8, 9], INSIDE, |frames| sinking(run(7.0, -0.25, frames).chain([0.0])));
    limit([0.97, 0.99], INSIDE, |rate| sinking([6.0, 6.0 * rate, 6.0 * rate * rate, 0.0]));
    sinking([3.0, 3.0, 0.0, 3.0, 3.0, 0.0]).passes();
}

#[test]
fn each_stay_is_counted_once() {
    for (stays, count) in [(vec![3.0; 12], 1), ([3.0, 3.0, 3.0, 3.0, 0.0].repeat(2), 2)] {
        assert_eq!(sinking(stays).report().findings().next().unwrap().count, count);
    }
    assert_eq!(growing(&[5.0; 9]).report().findings().next().unwrap().count, 1);
}

#[test]
fn a_declared_margin_takes_the_place_of_the_skin_and_of_the_frames() {
    limit([0.4, 0.6], INSIDE, |depth| sinking([depth, 0.0]).under("margin = 0.5"));
    limit([2.9, 3.1], INSIDE, |depth| sinking([depth; 4]).under("margin = 3"));
    limit([0.0, 0.001], INSIDE, |depth| sinking([depth, 0.0]).under("margin = 0"));
}

#[test]
fn a_depth_that_no_move_explains_gets_one_frame() {
    limit([&[3.0][..], &[3.0, 3.0]], INSIDE, growing);
    limit([3.4, 3.6], INSIDE, |depth| growing(&[1.5, depth, depth]));
    limit([1, 2], INSIDE, |frames| {
        Story::among(&[FLOOR]).along_y(40.0, vec![87.0; frames].into_iter().chain([84.0]))
    });
    limit([1, 2], INSIDE, |frames| {
        sinking([]).teleport().along_y(200.0, vec![104.0; frames]).teleport().along_y(0.0, [84.0])
    });
}

#[test]
fn a_body_that_is_wholly_inside_gets_no_frame_unless_it_is_a_shot_and_is_removed() {
    let halves = || Story::among(&[[0.0, 100.0, 48.0, 32.0], [48.0, 100.0, 48.0, 32.0]]);
    let dive = |y: f64| halves().along_y(40.0, [60.0, 80.0, y, 78.0]);
    limit([99.5, 100.5], INSIDE, dive);
    let shot = || halves().frames([60.0, 84.0, 108.0].map(|y| [enemy(44.0, y, 8.0)]));
    shot().frames([[]]).passes();
    shot().frames([[enemy(44.0, 84.0, 8.0)]]).shows(INSIDE);
    limit([81.0, 79.0], INSIDE, |x| halves().along_y(x, [60.0, 80.0, 102.0, 78.0]));
}

#[test]
fn a_body_may_be_in_a_moving_solid_only_if_something_keeps_it_from_getting_out() {
    // The block comes in by 2 a frame, and stays.
    let push = |story: Story| {
        let rights = run(40.0, 2.0, 5).chain([48.0; 4]);
        story.frames(rights.map(|right| [block([right - 32.0, 20.0, 32.0, 48.0]), hero(40.0, 36.0)]))
    };
    let room = [-100.0, -100.0, 400.0, 400.0];
    limit([3.9, 4.1], INSIDE, |gap| push(Story::among(&[[56.0 + gap, 0.0, 16.0, 100.0]]).within(room)));
    limit([1.9, 2.1], INSIDE, |gap| push(Story::among(&[]).within([-100.0, -100.0, 156.0 + gap, 400.0])));
    // Neither a floor nor a wall that is only beside its way does.
    push(Story::among(&[[0.0, 52.0, 200.0, 16.0]]).within(room)).shows(INSIDE);
    limit([51.0, 53.0], INSIDE, |top| push(Story::among(&[[57.5, top, 16.0, 100.0]]).within(room)));
}

#[test]
fn a_squeeze_excuses_a_solid_only_until_the_body_is_out_of_it() {
    let frame = |(right, x): (f64, f64)| [block([right - 32.0, 20.0, 32.0, 48.0]), hero(x, 36.0)];
    let squeeze = [38.0, 42.0, 46.0, 46.0, 46.0, 46.0, 38.0, 30.0].map(|right| (right, 40.0));
    limit([30.0, 26.0], INSIDE, |x| {
        Story::among(&[[56.0, 0.0, 16.0, 100.0]])
            .frames(squeeze.into_iter().chain([(30.0, 34.0)]).chain([(30.0, x); 3]).map(frame))
    });
}

/// Climbs a hill of this slope with the middle of the feet so far under its surface.
fn climb(before: impl IntoIterator<Item = f64>, slope: f64, sunk: f64) -> Story {
    let hill = json!({ "polygon": [[100, 100], [300, 100.0 - 200.0 * slope], [300, 100]] });
    let place =
        |middle: f64| [hero(middle - 8.0, 84.0 - (middle - 100.0) * slope + sunk.min(middle - 140.0))];
    Story::in_level(json!({ "solids": [hill] }))
        .along_y(0.0, before)
        .teleport()
        .frames(run(132.0, 1.0, 24).map(place))
}

#[test]
fn the_middle_of_the_feet_may_be_off_a_slope_by_a_quarter_of_the_height() {
    limit([3.9, 4.1], INSIDE, |sunk| climb([], 1.0, sunk));
    limit([3.9, 4.1], INSIDE, |sunk| climb([], 0.25, sunk));
    limit([2.5, 4.0], INSIDE, |slope| climb([], slope, 0.0));
}

#[test]
fn no_box_rides_a_slope_in_a_game_that_has_no_gravity() {
    // Each arc gains speed towards one side in all but the first eight of its frames.
    let arcs = |down: u32, up: u32, gain: f64| {
        let arc = move |frames: u32, sign: f64| {
            run(0.0, 1.0, frames + 9).map(move |at| -500.0 + sign * gain * at * at / 32.0)
        };
        let flights =
            Story::in_level(Value::Null).along_y(0.0, arc(down, 1.0)).teleport().along_y(0.0, arc(up, -1.0));
        let mut story = climb([], 1.0, 0.0);
        story.lines.splice(1..1, flights.lines.into_iter().skip(1));
        story
    };
    limit([[60, 49], [60, 50]], INSIDE, |[down, up]| arcs(down, up, 1.0));
    limit([[39, 39 - 1], [40, 40]], INSIDE, |[down, up]| arcs(down, up, 1.0));
    limit([0.06, 0.07], INSIDE, |gain| arcs(50, 50, gain));
}

#[test]
fn a_player_may_be_deep_in_a_pickup_for_two_frames_and_may_take_one_in_each() {
    const MISSED: &str = "pickup-missed";
    let spot = [100.0, 84.0, 12.0, 16.0];
    let stand = |xs: &[f64]| {
        Story::among(&[FLOOR]).frames([80.0].iter().chain(xs).map(|&x| [hero(x, 84.0), coin(1, spot)]))
    };
    limit([&[88.0, 88.0, 80.0, 88.0, 88.0][..], &[88.0; 3]], MISSED, stand);
    limit([85.9, 86.1], MISSED, |x| stand(&[x; 5]));
    assert_eq!(stand(&[88.0; 9]).report().findings().next().unwrap().count, 1);
    Story::among(&[FLOOR]).frames([0; 5].map(|_| [enemy(98.0, 84.0, 16.0), coin(1, spot)])).passes();
    limit([1, 3], MISSED, |frames_each| {
        let mut story = Story::among(&[FLOOR]);
        for frame in 0..6 {
            let coins = (1..=6 - frame / frames_each).map(|id| coin(id, spot));
            story.lines.push(json!({ "bodies": Value::from_iter(coins.chain([hero(98.0, 84.0)])) }));
        }
        story
    });
}
