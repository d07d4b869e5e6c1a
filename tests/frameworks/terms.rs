//! What a profile decides: which cases are refused, and which findings pass.

use std::fmt::Debug;

use hitproof::case::{ContactsCase, OverlapCase, Profile, SweepCase, shapes};
use hitproof::contract::Rule;
use hitproof::shapes::{Circle, Obb, Polygon};
use hitproof::world::{Id, Op, Step};
use hitproof::{Contract, Error, Xywh};

type Rect = Xywh<i32>;

const ROOM: Rect = Rect::new(0, 0, 10, 10);
const COIN: Rect = Rect::new(4, 4, 2, 2);

#[track_caller]
fn assert_refused(outcome: Result<impl Debug, Error>, causes: &[&str]) {
    let message = outcome.unwrap_err().to_string();
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
}

#[test]
fn a_refusal_names_the_limits_that_keep_the_case_out() {
    struct Small;
    impl Profile for Small {
        type Rect = Rect;

        fn contract() -> Contract {
            Contract::new().with(Rule::Max(50.0)).with(Rule::MaxSize(20.0))
        }
    }
    assert_refused(OverlapCase::<Small>::new(ROOM, Rect::new(60, 0, 1, 1)), &["`max = 50"]);
    assert_refused(
        OverlapCase::<Small>::new(ROOM, Rect::new(40, 0, 30, 1)),
        &["`max = 50", "`max_size = 20"],
    );
    assert_refused(SweepCase::<Rect>::new(ROOM, [1, 0], COIN, [1, 0]), &["Capability::BothMove"]);
    assert_refused(SweepCase::<Rect>::new(ROOM, [1, 0], Rect::new(0, 0, 0, 1), [0, 0]), &["zero"]);
    let script = |ops| ContactsCase::<Rect>::new(&[Step::new(0.5, ops)]);
    assert_refused(script(vec![Op::add(Id(1), ROOM), Op::Disable(Id(1))]), &["Capability::Enable"]);
    assert_refused(script(vec![Op::Remove(Id(7))]), &["refused", "7"]);
}

#[test]
fn a_refusal_names_what_is_wrong_with_a_shape() {
    let holds =
        |vertices: &[[i32; 2]]| shapes::PointCase::<Polygon<i32>>::new(Polygon::new(vertices), [1, 1]);
    assert_refused(holds(&[[0, 0], [0, 4], [4, 0]]), &["`winding"]);
    assert_refused(holds(&[[0, 0], [8, 0], [2, 2], [0, 8]]), &["Capability::Concave"]);
    assert_refused(holds(&[[0, 0], [4, 0], [4, 0], [0, 4]]), &["repeat"]);
    assert_refused(shapes::OverlapCase::<_, _>::new(Circle::new(0, 0, -1), ROOM), &["negative radius"]);
    assert_refused(shapes::PointCase::<Obb<i32>>::from_seed(1), &["f32 or f64"]);
    assert_refused(shapes::OverlapCase::<Rect, Rect>::from_seed(1), &["hitproof::case"]);
}

#[test]
fn a_known_code_passes_and_no_other_does() -> Result<(), Error> {
    struct Knowing;
    impl Profile for Knowing {
        type Rect = Rect;

        fn contract() -> Contract {
            Contract::new().known("overlap", "containment-missed", "nothing is ever that small")
        }
    }
    assert_eq!(OverlapCase::<Rect>::new(ROOM, COIN)?.judge(false).unwrap_err().code, "containment-missed");
    assert_eq!(OverlapCase::<Knowing>::new(ROOM, COIN)?.judge(false), Ok(()));
    assert!(OverlapCase::<Knowing>::new(ROOM, Rect::new(30, 30, 2, 2))?.judge(true).is_err());
    Ok(())
}

#[test]
fn an_accepted_code_passes_and_no_other_does() -> Result<(), Error> {
    const FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/frameworks.accepted.json");
    struct Accepting;
    impl Profile for Accepting {
        type Rect = Rect;
        const ACCEPTED: Option<&str> = Some(FILE);
    }
    let holds = |a: Rect, b: Rect| a.x < b.x && b.x + b.w < a.x + a.w && a.y < b.y && b.y + b.h < a.y + a.h;
    let meet = |a: Rect, b: Rect| a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
    hitproof::overlap(|a, b| meet(a, b) && !holds(a, b)).cases(500).accept(FILE)?;
    assert_eq!(OverlapCase::<Accepting>::new(ROOM, COIN)?.judge(false), Ok(()));
    assert!(OverlapCase::<Accepting>::new(ROOM, Rect::new(30, 30, 2, 2))?.judge(true).is_err());
    Ok(())
}
