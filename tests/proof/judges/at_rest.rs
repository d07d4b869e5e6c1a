//! Points, overlaps and pushes.

use hitproof::case::{OverlapCase, PointCase, Profile, PushCase};
use hitproof::contract::{Edges, NegativeSize, Rule, Touch, ZeroSize};
use hitproof::{Corners, Xywh};

use super::table::{Box64, numbers, singles};
use super::{Plain, code};

profile!(Closed: Rule::Touching(Touch::Hit), Rule::Edges(Edges::Closed));
profile!(Either: Rule::Touching(Touch::Either), Rule::Edges(Edges::Either));

#[track_caller]
fn points<P: Profile<Rect = Box64>>(table: &str) {
    singles(table, |view, case, answer| {
        Ok(PointCase::<P>::new(view.rect(&case[0]), view.vector(&case[1]))?.judge(answer == "yes"))
    });
}

#[track_caller]
fn overlaps<P: Profile<Rect = Box64>>(table: &str) {
    singles(table, |view, case, answer| {
        Ok(OverlapCase::<P>::new(view.rect(&case[0]), view.rect(&case[1]))?.judge(answer == "yes"))
    });
    singles(table, |view, case, answer| {
        Ok(OverlapCase::<P>::new(view.rect(&case[1]), view.rect(&case[0]))?.judge(answer == "yes"))
    });
}

#[track_caller]
fn pushes<P: Profile<Rect = Box64>>(table: &str) {
    singles(table, |view, case, answer| {
        let push = (answer != "none").then(|| view.vector(&numbers(answer)));
        Ok(PushCase::<P>::new(view.rect(&case[0]), view.rect(&case[1]))?.judge(push))
    });
}

#[test]
fn points_get_their_codes() {
    points::<Plain>(
        "
        ok: 0 0 4 4 | 2 1 => yes
        ok: 0 0 4 4 | 5 1 => no
        ok: 0 0 4 4 | 4 1 => no
        point-missed: 0 0 4 4 | 2 1 => no
        false-point: 0 0 4 4 | 5 1 => yes
        edges-mismatch: 0 0 4 4 | 4 1 => yes
        imprecise: 0 0 4 4 | 4.5 1 => yes
        imprecise: 0 0 4 4 | 3.5 1 => no
    ",
    );
    points::<Closed>(
        "
        ok: 0 0 4 4 | 4 4 => yes
        edges-mismatch: 0 0 4 4 | 4 1 => no
    ",
    );
    points::<Either>(
        "
        ok: 0 0 4 4 | 4 1 => yes
        ok: 0 0 4 4 | 4 1 => no
        point-missed: 0 0 4 4 | 3 1 => no
    ",
    );
}

#[test]
fn overlaps_get_their_codes() {
    overlaps::<Plain>(
        "
        ok: 0 0 4 4 | 2 2 4 4 => yes
        ok: 0 0 4 4 | 4 2 4 4 => no
        overlap-missed: 0 0 4 4 | 3 2 4 4 => no
        containment-missed: 0 0 4 4 | 1 1 2 2 => no
        side-overlap-missed: 0 0 4 4 | 0 0 4 4 => no
        side-overlap-missed: 0 0 4 4 | 0 1 2 2 => no
        cross-missed: 0 2 6 2 | 2 0 2 6 => no
        side-overlap-missed: 0 0 4 4 | 2 1 4 2 => no
        false-overlap: 0 0 4 4 | 5 0 4 4 => yes
        touching-mismatch: 0 0 4 4 | 4 4 4 4 => yes
        imprecise: 0 0 4 4 | 4.5 0 4 4 => yes
        imprecise: 0 0 4 4 | 3.5 2 4 4 => no
    ",
    );
    overlaps::<Closed>(
        "
        ok: 0 0 4 4 | 4 2 4 4 => yes
        touching-mismatch: 0 0 4 4 | 4 2 4 4 => no
        # Off the lattice, rounding may decide a touch.
        ok: 0 0 4.5 4 | 4.5 2 4 4 => no
        ok: 4097 0 4 4 | 4093 2 4 4 => no
        touching-mismatch: 4088 0 4 4 | 4092 2 4 4 => no
    ",
    );
    overlaps::<Either>(
        "
        ok: 0 0 4 4 | 4 2 4 4 => yes
        ok: 0 0 4 4 | 4 2 4 4 => no
        false-overlap: 0 0 4 4 | 5 0 4 4 => yes
    ",
    );
}

#[test]
fn far_out_a_small_error_is_imprecision() {
    profile!(Full: Rule::Full(true));
    // Here an ulp of `f32` is 2.
    overlaps::<Full>(
        "
        imprecise: 20000000 0 100 100 | 20000131 0 100 100 => yes
        false-overlap: 20000000 0 100 100 | 20000132 0 100 100 => yes
    ",
    );
    points::<Full>(
        "
        imprecise: 20000000 0 100 100 | 20000131 50 => yes
        false-point: 20000000 0 100 100 | 20000132 50 => yes
        false-point: 0 0 100 100 | 101 50 => yes
    ",
    );
}

#[test]
fn a_wrong_answer_where_sums_overflow_is_called_so() {
    profile!(ByCorners in Corners<i32>: Rule::Full(true));
    profile!(BySize in Xywh<i32>: Rule::Full(true));
    profile!(Floats in Corners<f32>: Rule::Full(true));
    let (a, b) = (Corners::new(0.0, 0.0, 1e37, 1e37), Corners::new(5e37, 0.0, f32::MAX / 2.0, 1e37));
    assert_eq!(code(OverlapCase::<Floats>::new(a, b).unwrap().judge(true)), "false-overlap");
    for (more, want) in [(0, "false-overlap"), (1, "overflow")] {
        let (a, b) = (Corners::new(-1, 0, 1, 1), Corners::new(i32::MAX / 2, 0, i32::MAX / 2 + 1 + more, 1));
        assert_eq!(code(OverlapCase::<ByCorners>::new(a, b).unwrap().judge(true)), want);
    }
    let (a, b) = (Xywh::new(i32::MAX - 47, 0, 300, 10), Xywh::new(i32::MAX - 37, 0, 10, 10));
    assert_eq!(code(OverlapCase::<BySize>::new(a, b).unwrap().judge(false)), "overflow");
}

#[test]
fn a_missed_overlap_whose_area_overflows_is_called_so() {
    profile!(Integers in Corners<i32>: Rule::Full(true));
    profile!(Longs in Corners<i64>: Rule::Full(true));
    profile!(Floats in Corners<f32>: Rule::Full(true));
    // 46,340 is the longest side of a square whose area fits.
    // That of 70,000 wraps to a positive number, which would not explain a miss.
    for (side, want) in [(46_340, "overlap-missed"), (46_341, "overflow"), (70_000, "overlap-missed")] {
        let (a, b) = (Corners::new(0, 0, 9 + side, 9 + side), Corners::new(9, 9, 90_000, 90_000));
        assert_eq!(code(OverlapCase::<Integers>::new(a, b).unwrap().judge(false)), want);
    }
    for (width, want) in [((1 << 31) - 1, "overlap-missed"), (1 << 31, "overflow")] {
        let (a, b) = (Corners::new(-9, -9, width, 1 << 32), Corners::new(0, 0, 1 << 33, 1 << 33));
        assert_eq!(code(OverlapCase::<Longs>::new(a, b).unwrap().judge(false)), want);
    }
    let (a, b) = (Corners::new(0.0, 0.0, 2e30, 2e30), Corners::new(1e30, 1e30, 3e30, 3e30));
    assert_eq!(code(OverlapCase::<Floats>::new(a, b).unwrap().judge(false)), "overlap-missed");
}

#[test]
fn odd_sizes_count_only_once_declared() {
    profile!(Never: Rule::ZeroSize(ZeroSize::Never), Rule::NegativeSize(NegativeSize::Never));
    profile!(Real: Rule::ZeroSize(ZeroSize::AsPoint), Rule::NegativeSize(NegativeSize::Sorted));
    overlaps::<Never>(
        "
        ok: 0 0 4 4 | 2 1 0 2 => no
        ok: 0 0 4 4 | 3 1 -2 2 => no
        ok: 0 0 4 4 | 1 1 2 2 => yes
        ok: 0 0 4.5 4 | 4.5 2 4 4 => yes
        zero-size-mismatch: 0 0 4 4 | 2 1 0 2 => yes
        negative-size-mismatch: 0 0 4 4 | 3 1 -2 2 => yes
        odd-size-wrong: 0 0 4 4 | 9 1 0 2 => yes
        odd-size-wrong: 0 0 4 4 | 9 1 -2 2 => yes
    ",
    );
    overlaps::<Real>(
        "
        ok: 0 0 4 4 | 2 1 0 2 => yes
        ok: 0 0 4 4 | 5 1 -2 2 => yes
        ok: 0 0 4.5 4 | 4.5 1 0 2 => yes
        ok: 0 0 4.5 4 | 6.5 1 -2 2 => yes
        zero-size-mismatch: 0 0 4 4 | 2 1 0 2 => no
        negative-size-mismatch: 0 0 4 4 | 5 1 -2 2 => no
    ",
    );
}

#[test]
fn pushes_get_their_codes() {
    pushes::<Plain>(
        "
        ok: 0 0 4 4 | 3 2 4 4 => -1 0
        ok: 0 0 4 4 | 5 2 4 4 => none
        ok: 0 0 4 4 | 4 2 4 4 => none
        # Of equally short ways out, any will do.
        ok: 0 0 4 4 | 2 2 4 4 => -2 0
        ok: 0 0 4 4 | 2 2 4 4 => 0 -2
        ok: 1 1 2 2 | 0 0 4 4 => 3 0
        overlap-missed: 0 0 4 4 | 3 2 4 4 => none
        containment-missed: 1 1 2 2 | 0 0 4 4 => none
        false-push: 0 0 4 4 | 5 2 4 4 => 1 0
        touching-mismatch: 0 0 4 4 | 4 2 4 4 => 0 0
        push-leaves-overlap: 0 0 4 4 | 3 2 4 4 => 1 0
        push-leaves-overlap: 0 0 4 4 | 3 2 4 4 => -0.5 0
        push-leaves-overlap: 0 0 4 4 | 3 2 4 4 => 0 0
        containment-push-short: 1 0 2 9 | 0 1 9 9 => -2 0
        containment-push-short: 1 1 2 2 | 0 0 4 4 => 2 0
        equal-centres: 0 0 4 9 | 0 1 4 9 => 0 0
        push-not-shortest: 0 0 4 4 | 3 2 4 4 => 0 -2
        push-not-shortest: 0 0 4 4 | 3 2 4 4 => 7 0
        push-not-shortest: 0 0 4 4 | 3 2 4 4 => -1.5 0
        push-not-shortest: 0 0 4 4 | 3 2 4 4 => -1 -1
        bad-answer: 0 0 4 4 | 3 2 4 4 => NaN 0
        equal-centres: 5 7 4 9 | 4 8 6 9 => 0 0
    ",
    );
    pushes::<Closed>(
        "
        ok: 0 0 4 4 | 4 2 4 4 => 0 0
        touching-mismatch: 0 0 4 4 | 4 2 4 4 => none
    ",
    );
    profile!(Skin: Rule::Margin(1.0), Rule::Ulps(0.0));
    pushes::<Skin>(
        "
        ok: 0 0 9 9 | 7 1 9 9 => -2 1
        push-not-shortest: 0 0 9 9 | 7 1 9 9 => -3 3
        push-leaves-overlap: 0 0 9 9 | 7 1 9 9 => -0.5 2
        equal-centres: 0 0 9 9 | 1 3 9 9 => 0 0
        push-leaves-overlap: 0 0 9 9 | 2 3 9 9 => 0 0
    ",
    );
}

#[test]
fn a_finding_wants_the_exact_push() {
    profile!(Whole in Xywh<i64>: Rule::Full(true));
    let depth = (1 << 60) + 1;
    let (a, b) = (Xywh::new(0, 0, 1 << 61, 1 << 62), Xywh::new((1 << 61) - depth, 0, 1 << 61, 1 << 62));
    let case = PushCase::<Whole>::new(a, b).unwrap();
    assert_eq!(case.judge(Some([-depth, 0])), Ok(()));
    assert_eq!(case.judge(Some([1 - depth, 0])).unwrap_err().want, format!("[{},0]", -depth));
    let case = PushCase::<Plain>::new(Xywh::new(0.0, 0.0, 4.0, 4.0), Xywh::new(2.5, 0.0, 4.0, 4.0)).unwrap();
    assert!(case.judge(None).unwrap_err().want.starts_with("[-1.5,0"));
    let case = PointCase::<Plain>::new(Xywh::new(0.0, 0.0, 4.0, 4.0), [1.0, 1.0]).unwrap();
    assert_eq!(case.judge(false).unwrap_err().want, "true");
    let case = PointCase::<Plain>::new(case.rect(), [9.0, 1.0]).unwrap();
    assert_eq!(case.judge(true).unwrap_err().want, "false");
}

#[test]
fn a_wide_margin_holds_to_its_end() {
    profile!(Wide: Rule::Margin(4.0));
    overlaps::<Wide>(
        "
        ok: 0 0 20 20 | 24 0 20 20 => yes
        false-overlap: 0 0 20 20 | 25 0 20 20 => yes
    ",
    );
}

#[test]
fn a_point_outside_the_domain_is_not_judged() {
    assert!(PointCase::<Plain>::new(Xywh::new(0.0, 0.0, 4.0, 4.0), [1e6, 0.0]).is_err());
}

#[test]
fn a_shared_edge_may_collide_where_a_shared_corner_does_not() {
    profile!(ByEdge: Rule::Touching(Touch::Edge));
    overlaps::<ByEdge>(
        "
        ok: 0 0 4 4 | 4 3 4 4 => yes
        ok: 0 0 4 4 | 4 4 4 4 => no
        touching-mismatch: 0 0 4 4 | 4 3 4 4 => no
        touching-mismatch: 0 0 4 4 | 4 4 4 4 => yes
        touching-mismatch: 0 0 4 4 | 4 -4 4 4 => yes
    ",
    );
}

#[test]
fn each_axis_may_keep_another_edge() {
    let rect = Xywh::new(0, 0, 4, 4);
    for (edges, kept) in [(Edges::XMinYMax, [0, 4]), (Edges::XMaxYMin, [4, 0])] {
        for point in (0..25).map(|index| [index % 5, index / 5]) {
            let inside = (0..2).all(|axis| point[axis] != 4 - kept[axis]);
            assert_eq!(hitproof::oracle::point(rect, point, edges), Ok(inside), "{edges} {point:?}");
        }
    }
}
