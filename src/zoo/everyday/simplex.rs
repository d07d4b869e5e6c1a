//! Searches among the differences of two shapes' points, which stop at a tolerance: GJK, EPA and MPR.

use crate::Check;
use crate::shapes::{self, Capsule, Circle, Obb, Polygon};
use crate::zoo::convex::gjk::support;
use crate::zoo::convex::plane::*;
use crate::zoo::{Specimen, faulty, sound};

const ROUNDS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    None,
    OneSideOfTriangle,
    SupportOfSquare,
    StopsEarly,
    AppendsPoint,
    FirstPortalOnly,
    EqualCentresMiss,
}

/// The normal of a line, on the side of `toward`.
fn facing<T: Real>(line: V<T>, toward: V<T>) -> V<T> {
    if line.normal().dot(toward) < T::ZERO { -line.normal() } else { line.normal() }
}

/// A triangle of differences that holds the origin, if the shapes overlap.
fn enclose<T: Real>(support: impl Fn(V<T>) -> V<T>, mistake: Mistake) -> Option<[V<T>; 3]> {
    let mut c = support(v(T::ONE, T::ZERO));
    let mut b = support(-c);
    if b.dot(-c) <= T::ZERO {
        return None;
    }
    let mut toward = facing(c - b, -b);
    for _ in 0..ROUNDS {
        let a = support(toward);
        if a.dot(toward) <= T::ZERO {
            return None;
        }
        let (beyond_ab, beyond_ac) = (facing(b - a, a - c), facing(c - a, a - b));
        if beyond_ab.dot(-a) > T::ZERO {
            (c, toward) = (a, beyond_ab);
        } else if mistake != Mistake::OneSideOfTriangle && beyond_ac.dot(-a) > T::ZERO {
            (b, toward) = (a, beyond_ac);
        } else {
            return Some([a, b, c]);
        }
    }
    None
}

fn gjk_polygons(mistake: Mistake) -> Check<'static> {
    shapes::overlap(move |a: Polygon<f32>, b: Polygon<f32>| {
        let (a, b) = (vertices(&a), vertices(&b));
        enclose(|toward| support(&a, &b, toward), mistake).is_some()
    })
}

/// The support of a curve has no last point, so only the limit on the rounds ends a close search.
fn gjk_round(mistake: Mistake) -> Check<'static> {
    shapes::overlap(move |a: Circle<f64>, b: Obb<f64>| {
        let corners = obb_corners(b);
        let rim = |toward: V<f64>| match mistake {
            Mistake::SupportOfSquare => v(toward.x.signum(), toward.y.signum()) * a.r,
            _ => toward.unit() * a.r,
        };
        enclose(|toward| support(&[centre(a)], &corners, toward) + rim(toward), mistake).is_some()
    })
}

/// The shortest vector from the hull of b to that of a, or zero, to within this share of its length.
pub(super) fn separation(a: &[V<f64>], b: &[V<f64>], tolerance: f64) -> V<f64> {
    let closest = |[from, to]: Edge<f64>| match share([from, to], V::default()) {
        // Along the normal, since a point between the ends loses its direction near the origin.
        t if 0.0 < t && t < 1.0 => (to - from).normal() * (from.cross(to) / (to - from).squared()),
        t if t >= 1.0 => to,
        _ => from,
    };
    let mut edge = [a[0] - b[0]; 2];
    for _ in 0..20 {
        let best = closest(edge);
        let new = support(a, b, -best);
        if edge.contains(&new) || best.squared() - best.dot(new) <= tolerance * best.squared() {
            break;
        }
        let turns = [edge[0].cross(edge[1]), edge[1].cross(new), new.cross(edge[0])];
        if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) {
            return V::default();
        }
        edge = least([[edge[0], new], [edge[1], new]], |&edge| closest(edge).squared()).unwrap_or(edge);
    }
    closest(edge)
}

fn gjk_distance(tolerance: f64) -> Check<'static> {
    shapes::overlap(move |a: Capsule<f64>, b: Polygon<f64>| {
        separation(&spine(a), &vertices(&b), tolerance).length() < a.r + 1e-6
    })
}

/// Grows the triangle at its nearest edge, until that edge is on the outline.
fn expand<T: Real>(a: &[V<T>], b: &[V<T>], mistake: Mistake) -> Option<[T; 2]> {
    let mut hull = enclose(|toward| support(a, b, toward), mistake)?.to_vec();
    if side([hull[0], hull[1]], hull[2]) < T::ZERO {
        hull.reverse();
    }
    let tolerance = T::of(if mistake == Mistake::StopsEarly { 0.5 } else { 1e-5 });
    let mut push = V::default();
    for _ in 0..ROUNDS {
        let faces = normals(&hull).into_iter().enumerate();
        let (at, normal) = least(faces, |&(at, normal)| normal.dot(hull[at]))?;
        let new = support(a, b, normal);
        push = -normal * normal.dot(new);
        if hull.contains(&new) || normal.dot(new - hull[at]) < tolerance {
            break;
        }
        hull.insert(if mistake == Mistake::AppendsPoint { hull.len() } else { at + 1 }, new);
    }
    Some(push.array())
}

fn epa_polygons(mistake: Mistake) -> Check<'static> {
    shapes::push(move |a: Polygon<f64>, b: Polygon<f64>| expand(&vertices(&a), &vertices(&b), mistake))
}

fn epa_boxes(mistake: Mistake) -> Check<'static> {
    shapes::push(move |a: Obb<f32>, b: Obb<f32>| expand(&obb_corners(a), &obb_corners(b), mistake))
}

/// Narrows a portal that the ray from a point inside to the origin goes through.
fn refine<T: Real>(inside: V<T>, support: impl Fn(V<T>) -> V<T>, mistake: Mistake) -> bool {
    if inside == V::default() {
        return mistake != Mistake::EqualCentresMiss;
    }
    let mut first = support(-inside.unit());
    let mut second = first;
    for _ in 0..ROUNDS {
        let aside = facing(first - inside, -inside).unit();
        second = support(aside);
        if second.dot(aside) <= T::ZERO {
            return false;
        }
        // Turns towards the ray until it passes between the two points.
        if facing(second - inside, first - inside).dot(-inside) >= T::ZERO {
            break;
        }
        first = second;
    }
    for _ in 0..ROUNDS {
        let outward = facing(second - first, first - inside).unit();
        if first.dot(outward) >= T::ZERO {
            return true;
        }
        let new = support(outward);
        let is_stuck = (new - first).dot(outward) < T::of(1e-6);
        if new.dot(outward) < T::ZERO || is_stuck || mistake == Mistake::FirstPortalOnly {
            return false;
        }
        if facing(new - inside, second - inside).dot(-inside) > T::ZERO {
            first = new;
        } else {
            second = new;
        }
    }
    false
}

fn mpr_polygons(mistake: Mistake) -> Check<'static> {
    shapes::overlap(move |a: Polygon<f64>, b: Polygon<f64>| {
        let (a, b) = (vertices(&a), vertices(&b));
        refine(mean(&a) - mean(&b), |toward| support(&a, &b, toward), mistake)
    })
}

fn mpr_round(mistake: Mistake) -> Check<'static> {
    shapes::overlap(move |a: Circle<f64>, b: Capsule<f64>| {
        let rim = |toward| support(&[centre(a)], &spine(b), toward) + toward * (a.r + b.r);
        refine(centre(a) - mean(&spine(b)), rim, mistake)
    })
}

pub(super) const SPECIMENS: &[Specimen] = &[
    sound(
        "overlap.polygon-polygon-gjk-triangle",
        "GJK in `f32`, for a yes or no, in at most 32 rounds.",
        || gjk_polygons(Mistake::None),
    ),
    faulty(
        "overlap.polygon-polygon-gjk-one-side",
        "false-overlap",
        "Looks for the origin beyond only one of the triangle's two new sides.",
        || gjk_polygons(Mistake::OneSideOfTriangle),
    ),
    sound("overlap.circle-obb-gjk-rim", "GJK on the circle's own rim, in at most 32 rounds.", || {
        gjk_round(Mistake::None)
    }),
    faulty(
        "overlap.circle-obb-gjk-signs",
        "bounds-only",
        "Finds the circle's support as a box's, by the signs of the direction.",
        || gjk_round(Mistake::SupportOfSquare),
    ),
    sound(
        "overlap.capsule-polygon-gjk-distance",
        "Finds the distance by GJK, to a share of 1e-6, in at most 20 rounds.",
        || gjk_distance(1e-6),
    ),
    faulty(
        "overlap.capsule-polygon-gjk-rough-distance",
        "radius-missed",
        "Stops when a round gains less than a tenth of the distance.",
        || gjk_distance(0.1),
    ),
    sound("push.polygon-polygon-epa", "EPA, to within 1e-5, in at most 32 rounds.", || {
        epa_polygons(Mistake::None)
    }),
    faulty(
        "push.polygon-polygon-epa-half-pixel",
        "push-not-shortest",
        "Takes an edge within half a pixel of the outline for a part of it.",
        || epa_polygons(Mistake::StopsEarly),
    ),
    sound("push.obb-obb-epa", "EPA in `f32`.", || epa_boxes(Mistake::None)),
    faulty(
        "push.obb-obb-epa-appends",
        "push-not-shortest",
        "Puts each new point last, and not into the edge that it splits.",
        || epa_boxes(Mistake::AppendsPoint),
    ),
    sound("overlap.polygon-polygon-mpr", "MPR, to within 1e-6, in at most 32 rounds.", || {
        mpr_polygons(Mistake::None)
    }),
    faulty(
        "overlap.polygon-polygon-mpr-first-portal",
        "overlap-missed",
        "Never refines its first portal.",
        || mpr_polygons(Mistake::FirstPortalOnly),
    ),
    sound("overlap.circle-capsule-mpr", "MPR on round shapes.", || mpr_round(Mistake::None)),
    faulty(
        "overlap.circle-capsule-mpr-equal-centres",
        "radius-missed",
        "Gives up when the centres coincide, since there is no ray.",
        || mpr_round(Mistake::EqualCentresMiss),
    ),
];
