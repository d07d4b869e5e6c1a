//! What lies past an ordinary game's shapes: many corners, lines that are nearly parallel, and segments on one line.

use super::cases::SceneCase;
use crate::contract::{NearlyParallel, Rule, Touch};
use crate::generate::Random;
use crate::generate::convex::{self as scenes, Scene};
use crate::model::Edge;
use crate::model::failure::is_failure;
use crate::setup::Setup;
use crate::shape::{Bounds, Draft, Kind};

pub(super) fn all<C: SceneCase>(setup: &Setup) -> Vec<Edge<C>> {
    let (kinds, terms) = (setup.kinds(), &setup.terms);
    let mut all = Vec::new();
    if kinds.contains(&Kind::Polygon) && !terms.declares("max_vertices") {
        let says =
            |rule: &Rule, code: &str| format!("{} for polygons of {} vertices", what(code), rule.word());
        all.push(Edge::new((9..=32).map(Rule::MaxVertices), 40, says));
    }
    if super::has_lines(setup) && !terms.declares("nearly_parallel") {
        let slanted = |setup: &Setup| {
            let seeded = (0..128).map(|index| scenes::nearly_parallel(setup, &mut Random::new(0, index)));
            flat_crossing(setup).into_iter().chain(seeded).map(C::from_scene).collect()
        };
        let says = |_: &Rule, code: &str| format!("{} where lines are nearly parallel", what(code));
        let edge = Edge::new([Rule::NearlyParallel(NearlyParallel::Right)], 0, says);
        all.push(Edge { covers: "nearly-parallel", probes: Box::new(slanted), ..edge });
    }
    if terms.suite.query == "overlap" && kinds == [Kind::Segment; 2] && !terms.declares("touching") {
        let says = |_: &Rule, _: &str| {
            "says no to segments that share a length, such as (0,0)-(4,0) and (1,0)-(3,0), which passes as a matter of \
             touching"
                .into()
        };
        let edge = Edge::new([Rule::Touching(Touch::Hit)], 0, says);
        all.push(Edge { covers: "along-segment", probes: Box::new(on_one_line), ..edge });
    }
    all
}

fn what(code: &str) -> &'static str {
    if is_failure(code) { "gives no answer" } else { "wrong" }
}

/// Seeded segments that are nearly parallel seldom do more than touch.
pub(super) fn flat_crossing(setup: &Setup) -> Option<Scene> {
    if setup.terms.suite.name != "overlap.segment-segment" {
        return None;
    }
    let [a, b] =
        [1.0 / 64.0, 0.0].map(|y| setup.shape(&Draft::new(Kind::Segment, [[0.0, -y], [64.0, y]], &[])));
    Some(Scene { a, b, da: None, db: None })
}

fn on_one_line<C: SceneCase>(setup: &Setup) -> Vec<C> {
    let segment = |from: f64, to: f64| {
        let Bounds { low, high } = setup.lattice.place(Bounds::from_spans([[from, to], [0.0; 2]]));
        setup.shape(&Draft::new(Kind::Segment, [low, high], &[]))
    };
    let [long, short] = [segment(0.0, 4.0), segment(1.0, 3.0)];
    let pairs = [[long.clone(), short.clone()], [short, long]];
    pairs.map(|[a, b]| C::from_scene(Scene { a, b, da: None, db: None })).into()
}
