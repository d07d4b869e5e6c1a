//! The bounds of a box, a point and a ray in a map.

use super::*;

#[test]
fn a_ray_may_be_off_by_the_margin_and_no_more() {
    let case = json!({"from": [0, 8], "by": [64, 0], "shape": {"tile": 16, "rows": ["..#"]}});
    let setup = setup("ray.tiles", &[Rule::Margin(0.5)]);
    let at = |x: f64| code::<RayInMap>(&setup, case.clone(), json!({"t": x / 64.0}));
    assert_eq!([30.5, 31.5, 32.5, 33.5].map(at), ["hit-early", "", "", "hit-late"]);
}

#[test]
fn a_ray_along_a_face_follows_the_declared_touching() {
    let case = json!({"from": [0, 16], "by": [64, 0], "shape": {"tile": 16, "rows": ["..#.", "...."]}});
    let named = |touch| {
        let setup = setup("ray.tiles", &[Rule::Touching(touch)]);
        [json!({"t": 0.5}), json!({"t": 0.625}), Value::Null]
            .map(|it| code::<RayInMap>(&setup, case.clone(), it))
    };
    assert_eq!(named(Touch::Hit), ["", "touching-mismatch", "touching-mismatch"]);
    assert_eq!(named(Touch::Miss), ["touching-mismatch", "touching-mismatch", ""]);
}

#[test]
fn a_box_or_a_point_may_be_off_by_the_margin_and_no_more() {
    let (map, rules) = (json!({"tile": 16, "rows": ["..#"]}), [Rule::Margin(0.5)]);
    let of_box = |x: f64, yes| {
        let case = json!({"a": [x - 8.0, 4, 8, 8], "b": map});
        code::<RectInMap>(&setup("overlap.rect-tiles", &rules), case, json!(yes))
    };
    assert_bound(31.5, ["false-overlap", ""], |x| of_box(x, true));
    assert_bound(32.5, ["", "overlap-missed"], |x| of_box(x, false));
    let of_point = |x: f64, yes| {
        code::<PointInMap>(&setup("point.tiles", &rules), json!({"shape": map, "point": [x, 8]}), json!(yes))
    };
    assert_bound(31.5, ["false-point", ""], |x| of_point(x, true));
    assert_bound(32.5, ["", "point-missed"], |x| of_point(x, false));
}

#[test]
fn a_box_or_a_point_on_the_outline_follows_the_declared_touching() {
    let map = json!({"tile": 16, "rows": ["..#"]});
    for (touch, want) in [(Touch::Hit, ["", "touching-mismatch"]), (Touch::Miss, ["touching-mismatch", ""])] {
        let (rules, of_box) = ([Rule::Touching(touch)], json!({"a": [24, 4, 8, 8], "b": map}));
        let named = |yes| code::<RectInMap>(&setup("overlap.rect-tiles", &rules), of_box.clone(), json!(yes));
        assert_eq!([true, false].map(named), want);
        let of_point = json!({"shape": map, "point": [32, 8]});
        let named = |yes| code::<PointInMap>(&setup("point.tiles", &rules), of_point.clone(), json!(yes));
        assert_eq!([true, false].map(named), want);
    }
}

/// The code of an answer to a ray, with a margin of a half. The one solid tile spans 32 to 48 on both axes.
fn cast(from: [f64; 2], by: [f64; 2], answer: Value) -> &'static str {
    let case = json!({"from": from, "by": by, "shape": {"tile": 16, "rows": ["...", "...", "..#"]}});
    code::<RayInMap>(&setup("ray.tiles", &[Rule::Margin(0.5), Rule::Inside(Touch::Hit)]), case, answer)
}

#[test]
fn a_ray_hits_from_the_margin_before_a_tile_to_the_margin_within() {
    let to = |x: f64, answer| cast([0.0, 40.0], [x, 0.0], answer);
    assert_bound(31.5, ["false-hit", ""], |x| to(x, json!({"t": 1})));
    assert_bound(32.5, ["", "hit-missed"], |x| to(x, Value::Null));
    assert_bound(31.5, ["hit-early", ""], |x| to(64.0, json!({"t": x / 64.0})));
    assert_bound(32.5, ["", "hit-late"], |x| to(64.0, json!({"t": x / 64.0})));
    assert_bound(32.5, ["", "hit-late"], |x| to(32.0, json!({"t": x / 32.0})));
}

#[test]
fn a_ray_from_within_hits_at_once() {
    let from = |x: f64, far: f64| cast([x, 40.0], [8.0, 0.0], json!({"t": far / 8.0}));
    assert_bound(0.5, ["", "inside-missed"], |far| from(40.0, far));
    assert_bound(-0.5, ["inside-missed", ""], |far| from(40.0, far));
    assert_bound(-0.5, ["hit-early", ""], |far| from(32.0, far));
    assert_eq!(cast([40.0; 2], [8.0, 0.0], Value::Null), "inside-missed");
}

#[test]
fn a_normal_is_that_of_a_side_at_the_hit() {
    let at = |y: f64, normal: [f64; 2]| cast([0.0, y], [64.0, 0.0], json!({"t": 0.5, "normal": normal}));
    assert_eq!([[-1.0, 0.0], [-1.0, 0.04]].map(|normal| at(40.0, normal)), [""; 2]);
    let wrong = [[1.0, 0.0], [0.0, -1.0], [0.0; 2], [-16.0, 0.0], [-1.0, 0.2]];
    assert_eq!(wrong.map(|normal| at(40.0, normal)), ["wrong-normal"; 5]);
    assert_eq!([32.25, 34.0].map(|y| at(y, [0.0, -1.0])), ["", "wrong-normal"]);
    assert_eq!([46.0, 47.75].map(|y| at(y, [0.0, 1.0])), ["wrong-normal", ""]);
}

#[test]
fn the_sound_ray_has_the_time_and_the_normal_of_the_open_side() {
    let setup = setup("ray.tiles", &[Rule::Touching(Touch::Miss)]);
    let hit = |from: [i32; 2], by: [i32; 2]| {
        let case = json!({"from": from, "by": by, "shape": {"tile": 16, "rows": ["....", ".##.", "...."]}});
        let hit = RayInMap::reference(&setup, &Case::read(&case, &setup).unwrap()).unwrap().unwrap();
        (hit.t, hit.normal)
    };
    assert_eq!(hit([4, 20], [48, 8]), (0.25, Some([-1.0, 0.0])));
    assert_eq!(hit([60, 20], [-16, 8]), (0.75, Some([1.0, 0.0])));
    assert_eq!(hit([24, 8], [16, 16]), (0.5, Some([0.0, -1.0])), "at a seam");
    assert_eq!(hit([32, 40], [0, -16]), (0.5, Some([0.0, 1.0])));
    assert_eq!(hit([20, 20], [0, -16]), (0.0, None));
}

#[test]
fn the_sound_ray_ignores_only_a_start_inside_where_that_is_declared() {
    for inside in [Touch::Miss, Touch::Exit] {
        let setup = setup("ray.tiles", &[Rule::Touching(Touch::Miss), Rule::Inside(inside)]);
        let time = |x: i32| {
            let case = json!({"from": [x, 8], "by": [8, 0], "shape": {"tile": 16, "rows": [".#"]}});
            RayInMap::reference(&setup, &Case::read(&case, &setup).unwrap()).unwrap().map(|hit| hit.t)
        };
        assert_eq!([12, 20].map(time), [Some(0.5), None]);
    }
}
