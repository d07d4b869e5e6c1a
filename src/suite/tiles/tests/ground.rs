//! The bounds of `on_ground` on level ground.

use super::*;

/// The ledge spans 32 to 48, at a height of 48. The floor is at 80, and the right wall too.
const LEDGE: &str = "###### #....# #....# #.#..# #....# ######";
const MARGIN: Rule = Rule::Margin(0.5);
const SUPPORT: Rule = Rule::OnGround(OnGround::Support);
const STOPPED: Rule = Rule::OnGround(OnGround::Stopped);
const STILL: Went = ([0.0; 2], [0.0; 2]);

fn flagged(rules: &[Rule], start: [f64; 2], steps: &[(Went, bool)]) -> &'static str {
    let steps: Vec<_> = steps.iter().map(|&(went, flag)| (went, Some(flag))).collect();
    Game::new(LEDGE, start, rules).walk_with_flags(&steps)
}

#[test]
fn support_is_felt_down_to_an_eighth_of_a_tile_and_out_to_the_margin() {
    let feels = |start| flagged(&[MARGIN, SUPPORT], start, &[(STILL, true)]);
    assert_bound(37.5, ["false-ground", ""], |y| feels([36.0, y]));
    assert_bound(23.5, ["false-ground", ""], |x| feels([x, 39.0]));
    assert_bound(48.5, ["", "false-ground"], |x| feels([x, 39.0]));
    assert_eq!(flagged(&[SUPPORT], [48.0, 40.0], &[(STILL, true)]), "false-ground", "it is flush, exactly");
}

#[test]
fn a_fall_that_is_stopped_sets_the_flag() {
    let lands = ([0.0, 6.0], [0.0, 2.0]);
    for meaning in [STOPPED, SUPPORT] {
        let rules = [MARGIN, meaning];
        assert_bound(24.5, ["", "ground-missed"], |x| flagged(&rules, [x, 38.0], &[(lands, false)]));
        let falls = |down| flagged(&rules, [36.0, 38.0], &[(([0.0, down], [0.0, 2.0]), false)]);
        assert_bound(2.5, ["", "ground-missed"], falls);
    }
    let falls = |down| flagged(&[MARGIN, STOPPED], [36.0, 38.0], &[(([0.0, down], [0.0, down]), true)]);
    assert_bound(1.5, ["false-ground", ""], falls);
}

#[test]
fn a_cancelled_fall_is_a_stop_but_gives_no_support() {
    let cancels = |meaning, flag| {
        flagged(&[Rule::Blocked(Blocked::Cancel), meaning], [36.0, 35.0], &[(([0.0, 7.0], [0.0, 1.0]), flag)])
    };
    assert_eq!([cancels(STOPPED, true), cancels(STOPPED, false)], ["", "ground-missed"]);
    assert_eq!([cancels(SUPPORT, true), cancels(SUPPORT, false)], ["", ""]);
}

#[test]
fn the_flag_may_stay_through_a_step_with_no_move_on_y() {
    let (lands, sinks) = (([0.0, 6.0], [0.0, 2.0]), ([0.0, 2.0], [0.0, 2.0]));
    let walks = |x| ([x, 0.0], [x, 0.0]);
    let after = |first, x| flagged(&[STOPPED], [36.0, 38.0], &[first, (walks(x), true)]);
    assert_eq!([after((lands, true), 4.0), after((sinks, false), 4.0)], ["", "false-ground"]);
    assert_eq!(after((lands, true), 14.0), "false-ground", "past the ledge");
    let rises = ([0.0, -1.0], [0.0, -1.0]);
    assert_eq!(flagged(&[STOPPED], [36.0, 38.0], &[(lands, true), (rises, true)]), "false-ground");
    let with_remainder = [(([0.0, 2.5], [0.0, 2.0]), false), (STILL, true)];
    assert_eq!(flagged(&[STOPPED, Rule::Snap(1.0)], [36.0, 38.0], &with_remainder), "");
}

#[test]
fn a_mover_that_stops_dead_at_a_wall_need_not_have_landed() {
    let into_corner = |response, x| {
        flagged(&[STOPPED, Rule::Response(response)], [x, 72.0], &[(([3.0, 3.0], [0.0; 2]), false)])
    };
    assert_eq!(into_corner(Response::Stop, 72.0), "");
    assert_eq!(into_corner(Response::Stop, 60.0), "ground-missed");
    assert_eq!(into_corner(Response::Other, 72.0), "ground-missed");
}

#[test]
fn feet_that_only_come_level_with_a_platform_need_not_feel_it() {
    let ends = |rows, start, went| Game::new(rows, start, &[SUPPORT]).walk_with_flags(&[(went, Some(false))]);
    let (platform, sinks) = ("#### #..# #..# #.-# #..# ####", ([0.0, 2.0], [0.0, 2.0]));
    assert_eq!([platform, LEDGE].map(|rows| ends(rows, [36.0, 38.0], sinks)), ["", "ground-missed"]);
    assert_eq!(ends(platform, [36.0, 40.0], STILL), "ground-missed");
}

#[test]
fn a_move_that_rounds_may_land_on_the_corner_of_a_seam_at_its_very_end() {
    let ends = |start: [f64; 2], by| flagged(&[STOPPED], start, &[((by, by), true)]);
    assert_eq!(ends([68.0, 36.6], [4.0, 3.4]), "");
    assert_eq!(ends([68.0, 36.5], [4.0, 3.5]), "false-ground", "nothing rounds");
    assert_eq!(ends([72.0, 36.6], [0.0, 3.4]), "false-ground", "it was at the wall already");
    assert_eq!(ends([68.0, 36.6], [4.0, 3.3]), "false-ground");
    assert_eq!(ends([68.0, 36.6], [3.0, 3.4]), "false-ground");
}
