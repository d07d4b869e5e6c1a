//! The second oracle, as the code that is checked, passes every question with no tolerance but rounding.

use hitproof::case::Profile;
use hitproof::case::shapes::ManifoldCase;
use hitproof::contract::{FlatFaces, Normal, Rule};
use hitproof::shapes::{AnyShape, Capsule, Kind, Manifold, Polygon, Segment, any};
use hitproof::{Capability, Check, Contract, Corners};

use super::case_count;
use super::second::{Clearance, Rounded};
use crate::second::exact;

type Any = AnyShape<Corners<f64>>;

const CONVEX: [Kind; 6] = [Kind::Rect, Kind::Circle, Kind::Segment, Kind::Capsule, Kind::Obb, Kind::Polygon];

#[track_caller]
fn assert_passes(check: Check<'_>) {
    let contract = Contract::new().with(Rule::Ulps(8.0)).with(Rule::Parts(CONVEX.into()));
    let report = check.contract(contract).can(&[Capability::Concave]).cases(case_count() / 64).run().unwrap();
    assert!(report.passed(), "{report}");
}

fn edges(vertices: &[[f64; 2]], count: usize) -> impl Iterator<Item = [[f64; 2]; 2]> {
    (0..count).map(|at| [vertices[at], vertices[(at + 1) % vertices.len()]])
}

/// A compound's parts, and the edges of a chain or a polygon. The first oracle cuts a polygon into triangles instead.
fn parts(shape: &Any) -> Vec<Rounded> {
    let segment = |[[x0, y0], [x1, y1]]: [[f64; 2]; 2]| Rounded::of(&Any::from(Segment::new(x0, y0, x1, y1)));
    match shape {
        AnyShape::Compound(it) => it.parts.iter().map(Rounded::of).collect(),
        AnyShape::Chain(it) => edges(&it.vertices, it.vertices.len() - 1).map(segment).collect(),
        AnyShape::Polygon(it) => edges(&it.vertices, it.vertices.len()).map(segment).collect(),
        _ => vec![Rounded::of(shape)],
    }
}

/// Whether a polygon holds the first point of a part of the other shape, by the edges that lie to its right.
fn encloses(outer: &Any, inner: &Any) -> bool {
    let AnyShape::Polygon(Polygon { vertices }) = outer else { return false };
    let members =
        if let AnyShape::Compound(it) = inner { &it.parts[..] } else { std::slice::from_ref(inner) };
    members.iter().map(|part| exact([part.numbers()[0], part.numbers()[1]])).any(|[x, y]| {
        let is_right = |ends: &[[f64; 2]; 2]| {
            let [[x0, y0], [x1, y1]] = ends.map(exact);
            (y0 > y) != (y1 > y) && x < &x0 + (&y - &y0) * (x1 - &x0) / (y1 - &y0)
        };
        edges(vertices, vertices.len()).filter(is_right).count() % 2 == 1
    })
}

fn distance(a: Any, b: Any) -> f64 {
    let (of_a, of_b) = (parts(&a), parts(&b));
    let each = of_a.iter().flat_map(|a| of_b.iter().map(|b| Clearance::of(a, b).rounded().max(0.0)));
    if encloses(&a, &b) || encloses(&b, &a) { 0.0 } else { each.fold(f64::MAX, f64::min) }
}

#[test]
fn both_oracles_give_one_distance_and_one_overlap_for_shapes_of_several_parts() {
    for kinds in
        [[Kind::Circle, Kind::Polygon], [Kind::Compound, Kind::Chain], [Kind::Polygon, Kind::Compound]]
    {
        assert_passes(any::distance(kinds, distance));
        assert_passes(any::overlap(kinds, |a, b| distance(a, b) == 0.0));
    }
    assert_passes(any::distance([Kind::Point, Kind::Polygon], distance));
}

#[test]
fn both_oracles_give_one_bounce() {
    let bounce = |a: Any, [vx, vy]: [f64; 2], b: Any| {
        let clearance = Clearance::of(&Rounded::of(&a), &Rounded::of(&b));
        let [x, y] = clearance.normal();
        let change = if clearance.compare(0.0).is_lt() { 2.0 * (vx * x + vy * y).min(0.0) } else { 0.0 };
        [vx - change * x, vy - change * y]
    };
    for kinds in CONVEX.into_iter().zip(CONVEX.into_iter().rev()) {
        assert_passes(any::bounce(<[Kind; 2]>::from(kinds), bounce));
    }
}

#[test]
fn both_oracles_give_one_box() {
    let around = |shape: Any| {
        let each = parts(&shape).into_iter().map(|part| part.extremes());
        let join =
            |a: [f64; 4], b: [f64; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let [x0, y0, x1, y1] = each.reduce(join).unwrap();
        Corners::new(x0, y0, x1, y1)
    };
    assert_passes(any::bounds(any::every(CONVEX.into_iter().chain([Kind::Compound, Kind::Chain])), around));
}

struct OnePoint;

impl Profile for OnePoint {
    type Rect = Corners<f64>;

    fn contract() -> Contract {
        let rules = [Rule::Ulps(8.0), Rule::Normal(Normal::OutOfB), Rule::FlatFaces(FlatFaces::OnePoint)];
        rules.into_iter().fold(Contract::new(), Contract::with)
    }
}

#[test]
fn a_contact_point_passes_if_the_second_oracle_has_it_within_the_depth_of_both_shapes() {
    let mut seen = [0; 2];
    for seed in 0..case_count() / 40 {
        let case = ManifoldCase::<Capsule<f64>, Polygon<f64>, OnePoint>::from_seed(seed).unwrap();
        let shapes = [Any::from(case.a()), case.b().into()].map(|it| Rounded::of(&it));
        let clearance = Clearance::of(&shapes[0], &shapes[1]);
        let (depth, normal, Capsule { x0, y0, x1, y1, r }) =
            (-clearance.rounded(), clearance.normal(), case.a());
        let on_a = [[x0, y0], [x1, y1]].map(|[x, y]| [x - r * normal[0], y - r * normal[1]]);
        for point in case.b().vertices.into_iter().chain(on_a) {
            let away =
                shapes.each_ref().map(|it| Clearance::of(&Rounded::of(&Any::Point(point)), it).rounded());
            let beyond = away[0].max(away[1]) - depth;
            // Within rounding, either verdict is right.
            let doubt = 1e-4 * r.sqrt() + 1e-6 * (1.0 + (x1 - x0).hypot(y1 - y0) + r + away[0].abs());
            if depth > 1e-6 && beyond.abs() > doubt {
                let verdict = case.judge(Some(Manifold::new(normal, depth, [point])));
                assert_eq!(verdict.is_ok(), beyond < 0.0, "{point:?} in {case:?}: {verdict:?}");
                seen[usize::from(beyond < 0.0)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "one verdict is hardly tested: {seen:?}");
}
