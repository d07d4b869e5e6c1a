//! Each rule, with an answer that keeps it and one that breaks it.

use hitproof::case::{Profile, TilesCase};
use hitproof::contract::{Blocked, OnGround, Response, Rule};
use hitproof::{Capability, Contract, Moved, TileMap, Xywh};

use crate::{body, map};

macro_rules! profile {
    ($name:ident: $($rule:expr),*) => {
        struct $name;

        impl Profile for $name {
            type Rect = Xywh<f64>;
            const CAN: &'static [Capability] = &[Capability::OneWay, Capability::Slopes];

            fn contract() -> Contract {
                Contract::new()$(.with($rule))*
            }
        }
    };
}
profile!(Any:);
profile!(Slides: Rule::Response(Response::Other), Rule::MaxMove(64.0));
profile!(Snaps: Rule::Response(Response::XThenY), Rule::Blocked(Blocked::Snap), Rule::OnGround(OnGround::Stopped));
profile!(Feels: Rule::OnGround(OnGround::Support));
profile!(Skin: Rule::OnGround(OnGround::Support), Rule::Margin(0.5));
profile!(Pixels: Rule::Snap(1.0));

/// The code that an answer earns, or "" if it passes.
fn code<P: Profile<Rect = Xywh<f64>>>(
    rows: &str,
    a: [f64; 4],
    moves: &[[f64; 2]],
    answers: &[impl Into<Moved<f64>> + Copy],
) -> String {
    let case = TilesCase::<P>::new(map(rows), body(a), moves).unwrap();
    case.judge(answers.iter().copied()).map_or_else(|finding| finding.code, |()| String::new())
}

const ROOM: &str = "###### #....# #....# ######";
const ON_FLOOR: [f64; 4] = [20.0, 36.0, 10.0, 12.0];

#[test]
fn a_body_slides_along_a_floor_and_over_its_seams() {
    let ends_at = |at| code::<Slides>(ROOM, ON_FLOOR, &[[8.0, 2.0]], &[at]);
    assert_eq!(ends_at([28.0, 36.0]), "");
    assert_eq!(ends_at([22.0, 36.0]), "seam-snag");
    assert_eq!(ends_at([20.0, 36.0]), "axis-stuck");
    assert_eq!(ends_at([28.0, 36.5]), "ends-in-solid");
    assert_eq!(ends_at([28.0, 35.0]), "moves-backwards");
    assert_eq!(ends_at([29.0, 36.0]), "moves-too-far");
}

#[test]
fn a_gap_of_exactly_the_body_is_open() {
    let ends_at =
        |at| code::<Any>("##### #.#.# #...# #.#.# #####", [16.0, 32.0, 16.0, 16.0], &[[5.0, 0.0]], &[at]);
    assert_eq!(ends_at([21.0, 32.0]), "");
    assert_eq!(ends_at([16.0, 32.0]), "corner-snag");
}

#[test]
fn a_corner_may_be_passed_on_either_side_but_two_may_not_be_passed_between() {
    let ends_at = |rows, at| code::<Slides>(rows, [24.0, 24.0, 8.0, 8.0], &[[12.0, 12.0]], &[at]);
    assert_eq!(ends_at("#### #.## #..# ####", [36.0, 36.0]), "");
    assert_eq!(ends_at("#### #..# ##.# ####", [36.0, 36.0]), "");
    assert_eq!(ends_at("#### #.## ##.# ####", [36.0, 36.0]), "passes-through-solid");
}

#[test]
fn a_gap_before_a_wall_passes_unless_snapping_is_declared() {
    let (moves, stays) = (&[[-6.0, 0.0]], &[[20.0, 36.0]]);
    assert_eq!(code::<Any>(ROOM, ON_FLOOR, moves, stays), "");
    assert_eq!(code::<Snaps>(ROOM, ON_FLOOR, moves, stays), "gap-left");
    assert_eq!(code::<Any>(ROOM, ON_FLOOR, &[[-3.0, 0.0]], stays), "stopped-short");
}

#[test]
fn a_platform_holds_only_feet_that_were_above_it() {
    let falls_from = |y: f64, by: f64, to: f64| {
        code::<Snaps>("### #.# #-# #.# ###", [20.0, y, 8.0, 8.0], &[[0.0, by]], &[[20.0, to]])
    };
    assert_eq!(falls_from(24.0, 3.0, 24.0), "");
    assert_eq!(falls_from(24.0, 3.0, 27.0), "falls-through-platform");
    assert_eq!(falls_from(25.0, 3.0, 28.0), "");
    assert_eq!(falls_from(25.0, 3.0, 24.0), "platform-lifts");
    assert_eq!(falls_from(25.0, 3.0, 25.0), "platform-blocks");
    assert_eq!(falls_from(48.0, -3.0, 48.0), "platform-blocks");
}

#[test]
fn a_body_stays_on_a_platform_beside_a_solid() {
    let ends_at = |at| code::<Any>("#### #..# #-## ####", [24.0, 16.0, 16.0, 16.0], &[[0.0, 4.0]], &[at]);
    assert_eq!(ends_at([24.0, 16.0]), "");
    assert_eq!(ends_at([24.0, 20.0]), "ends-in-solid");
}

#[test]
fn a_slope_may_carry_a_corner_or_the_middle_of_the_feet() {
    let ends_at =
        |at| code::<Slides>("##### #...# #...# #./## #####", [24.0, 48.0, 8.0, 16.0], &[[8.0, 1.0]], &[at]);
    assert_eq!(ends_at([32.0, 40.0]), "");
    assert_eq!(ends_at([32.0, 44.0]), "");
    assert_eq!(ends_at([32.0, 48.0]), "sinks-into-slope");
    assert_eq!(ends_at([24.0, 48.0]), "stopped-on-slope");
}

#[test]
fn a_wall_at_the_foot_of_a_slope_stops_the_body() {
    let ends_at =
        |at| code::<Any>("#### #..# #..# #/## ####", [16.0, 40.0, 8.0, 16.0], &[[-2.0, 0.0]], &[at]);
    assert_eq!(ends_at([16.0, 40.0]), "");
    assert_eq!(ends_at([14.0, 42.0]), "ends-in-solid");
}

#[test]
fn the_two_meanings_of_on_ground_differ_in_a_body_that_stands_still() {
    let (still, falls, at) = (&[[0.0, 0.0]], &[[0.0, 2.0]], [20.0, 36.0]);
    assert_eq!(code::<Snaps>(ROOM, ON_FLOOR, still, &[(at, false)]), "");
    assert_eq!(code::<Feels>(ROOM, ON_FLOOR, still, &[(at, true)]), "");
    assert_ne!(code::<Snaps>(ROOM, ON_FLOOR, still, &[(at, true)]), "");
    assert_ne!(code::<Feels>(ROOM, ON_FLOOR, still, &[(at, false)]), "");
    assert_eq!(code::<Any>(ROOM, ON_FLOOR, falls, &[(at, false)]), "ground-missed");
    assert_eq!(code::<Any>(ROOM, ON_FLOOR, &[[0.0, -5.0]], &[([20.0, 31.0], true)]), "false-ground");
}

#[test]
fn feet_past_the_end_of_a_ledge_feel_it_only_within_rounding() {
    let feels = |by: f64| {
        let answer = [([28.0 + by, 24.0], true)];
        code::<Feels>("#### #..# ##.# ####", [28.0, 24.0, 8.0, 8.0], &[[by, 0.0]], &answer)
    };
    assert_eq!([3.5, 4.0, 4.0 + 1e-14, 4.1].map(feels), ["", "false-ground", "", "false-ground"]);
}

#[test]
fn a_mover_with_a_skin_need_not_feel_the_floor_that_it_hovers_over() {
    let lands = |y: f64| code::<Skin>(ROOM, [20.0, 30.0, 10.0, 12.0], &[[0.0, 9.0]], &[([20.0, y], false)]);
    assert_eq!([lands(35.75), lands(36.0)], ["", "ground-missed"]);
}

#[test]
fn a_body_that_has_landed_on_a_platform_is_held_after_standing_still() {
    let ends_at = |y: f64| {
        let moves = [[0.0, 3.5], [0.0, 0.0], [0.0, 4.0]];
        let answers = [[20.0, 24.0], [20.0, 24.0], [20.0, y]];
        code::<Pixels>("### #.# #-# #.# ###", [20.0, 23.0, 8.0, 8.0], &moves, &answers)
    };
    assert_eq!([ends_at(24.0), ends_at(28.0)], ["", "falls-through-platform"]);
}

#[test]
fn a_body_that_a_slope_holds_is_on_the_ground_however_it_is_stopped() {
    let stands = |y: f64, flag| {
        code::<Feels>("##### #...# #./## #####", [32.0, y, 8.0, 8.0], &[[0.0, 3.0]], &[([32.0, y], flag)])
    };
    assert_eq!([stands(32.0, true), stands(32.0, false)], ["", "ground-missed"]);
    assert_eq!(stands(29.5, false), "", "it may have cancelled its fall");
}

#[test]
fn whole_pixels_may_lag_but_not_fall_behind() {
    let goes = |xs: [f64; 4]| code::<Pixels>(ROOM, ON_FLOOR, &[[0.75, 0.0]; 4], &xs.map(|x| [x, 36.0]));
    assert_eq!(goes([20.0, 21.0, 22.0, 23.0]), "");
    assert_eq!(goes([21.0, 22.0, 22.0, 23.0]), "");
    assert_eq!(goes([20.0; 4]), "rounding-adds-up");
    assert_eq!(code::<Pixels>(ROOM, ON_FLOOR, &[[3.0, 0.0]], &[[22.0, 36.0]]), "seam-snag");
}

#[test]
fn a_mover_that_cancels_passes_with_a_body_as_large_as_its_tiles() {
    let contract = Contract::new().with(Rule::Tile(8.0)).with(Rule::Bodies(vec![[8.0; 2]]));
    let whole = |map: &TileMap, Xywh { x, y, w, h }: Xywh<i32>, by: [i32; 2]| {
        crate::sound(map, body([x, y, w, h].map(f64::from)), by.map(f64::from)).map(|at| at as i32)
    };
    hitproof::tiles(whole).contract(contract).assert();
}
