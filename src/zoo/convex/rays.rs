//! Ways to cast a ray at a shape.

use super::plane::*;
use super::segments::crossing;
use super::textbook::{cast_at_circle, cast_at_edge};
use crate::contract::{Rule, Touch};
use crate::shapes::{Capsule, Circle, Obb, Polygon, Segment, ray};
use crate::zoo::{Specimen, faulty, sound};
use crate::{Check, Contract, Corners, Impact, Xywh};

/// A cast at a circle about the origin, for a ray that starts outside it.
fn from_outside<T: Real>(cast: fn(V<T>, V<T>, T) -> Option<Impact>) -> Check<'static> {
    ray(move |from, by, shape: Circle<T>| {
        let from = V::of(from) - centre(shape);
        if from.length() <= shape.r { at_once() } else { cast(from, V::of(by), shape.r) }
    })
}

type PolygonCast<T> = fn(V<T>, V<T>, &[V<T>]) -> Option<Impact>;

fn polygon<T: Real>(cast: PolygonCast<T>) -> Check<'static> {
    ray(move |from, by, shape: Polygon<T>| cast(V::of(from), V::of(by), &vertices(&shape)))
}

fn clip<T: Real>(from: V<T>, by: V<T>, edges: impl IntoIterator<Item = Edge<T>>) -> Window<T> {
    edges.into_iter().fold(Window::always(), |window, [p, q]| {
        let normal = (q - p).normal().unit();
        window.behind(normal, (from - p).dot(normal), by)
    })
}

/// Where the ray crosses an edge, from either side.
fn cross_edge<T: Real>(from: V<T>, by: V<T>, [p, q]: Edge<T>) -> Option<Impact> {
    let turn = by.cross(q - p);
    let (t, share) = ((p - from).cross(q - p) / turn, (p - from).cross(by) / turn);
    (in_move(t) && in_move(share)).then(|| Impact::at(t))
}

/// Slabs in the box's own frame. `to_world` gets the normal and the box's angle.
fn in_local_frame(to_world: fn(V<f64>, f64) -> V<f64>) -> Check<'static> {
    ray(move |from, by, shape: Obb<f64>| {
        let (half, by) = (v(shape.half_w, shape.half_h), V::of(by).turned(-shape.angle));
        let window = Window::always().in_box(local(shape, V::of(from)), by, [-half, half]);
        Window { normal: to_world(window.normal, shape.angle), ..window }.hit()
    })
}

/// The two long sides, and as many of the two round ends as `caps` says.
fn by_parts(caps: usize) -> Check<'static> {
    ray(move |from, by, shape: Capsule<f32>| {
        let (from, by, [p, q]) = (V::of(from), V::of(by), spine(shape));
        if within(nearest([p, q], from), from, shape.r) {
            return at_once();
        }
        let sides = [[p, q], [q, p]].map(|edge| cast_at_edge(from, by, edge, shape.r));
        earliest([p, q].into_iter().take(caps).map(|end| cast_at_circle(from, by, end, shape.r)).chain(sides))
    })
}

/// Slabs by the reciprocal of the direction. `order` gets the times at the low and the high face.
fn by_reciprocal(order: fn(f32, f32) -> [f32; 2]) -> Check<'static> {
    ray(move |[x, y], [dx, dy], shape: Corners<f32>| {
        let slab = |low: f32, high: f32, at: f32, by: f32| match by {
            0.0 if (low..=high).contains(&at) => [0.0, 1.0],
            0.0 => [1.0, 0.0],
            _ => order((low - at) * by.recip(), (high - at) * by.recip()),
        };
        let ([x0, x1], [y0, y1]) = (slab(shape.x0, shape.x1, x, dx), slab(shape.y0, shape.y1, y, dy));
        let enter = x0.max(y0).max(0.0);
        (enter <= x1.min(y1).min(1.0)).then(|| Impact::at(enter))
    })
}

/// Slabs, with the time of leaving for a ray that starts inside.
fn leaving() -> Check<'static> {
    ray(|from, by, shape: Xywh<f64>| {
        let window = Window::always().in_box(V::of(from), V::of(by), extremes(shape));
        if window.enter >= 0.0 { window.hit() } else { in_move(window.exit).then(|| Impact::at(window.exit)) }
    })
}

pub(super) const SOUND: &[Specimen] = &[
    sound("ray.circle-quadratic", "Takes the first root of the quadratic, in f32.", || {
        from_outside::<f32>(|from, by, r| cast_at_circle(from, by, V::default(), r))
    }),
    sound("ray.circle-half-chord", "Steps back half a chord from the point nearest to the centre.", || {
        from_outside::<f64>(|from, by, r| {
            let (ahead, aside) = (-from.dot(by.unit()), from.cross(by.unit()));
            let t = (ahead - (r * r - aside * aside).sqrt()) / by.length();
            (ahead > 0.0 && t <= 1.0).then(|| impact(t.max(0.0), (from + by * t).unit()))
        })
    }),
    sound("ray.rect-reciprocal", "Multiplies by the reciprocal of the direction, in f32.", || {
        by_reciprocal(|low, high| [low.min(high), low.max(high)])
    }),
    sound("ray.rect-declared-exit", "Gives the time of leaving from inside, and declares it.", || {
        leaving().contract(Contract::new().with(Rule::Inside(Touch::Exit)))
    }),
    sound("ray.obb-local-frame", "Turns the ray into the box's frame, and the normal back.", || {
        in_local_frame(V::turned)
    }),
    sound("ray.polygon-clipping", "Clips the ray to each edge's half-plane, in f32.", || {
        polygon::<f32>(|from, by, points| clip(from, by, edges(points)).hit())
    }),
    sound(
        "ray.segment-shares",
        "Solves for the crossing, with a branch for a ray along the segment.",
        || {
            ray(|from, by, shape: Segment<f64>| {
                let (from, by, [p, q]) = (V::of(from), V::of(by), ends(shape));
                if by.cross(q - p) != 0.0 || side([p, q], from) != 0.0 {
                    return cross_edge(from, by, [p, q]);
                }
                let way = (q - p).unit();
                Window::always()
                    .behind(way, (from - q).dot(way), by)
                    .behind(-way, (p - from).dot(way), by)
                    .hit()
            })
        },
    ),
    sound("ray.capsule-parts", "Casts at two sides and two circles, in f32.", || by_parts(2)),
];

pub(super) const FAULTY: &[Specimen] = &[
    faulty("ray.circle-far-root", "wrong-time", "Takes the second root.", || {
        from_outside::<f64>(|from, by, r| {
            roots(from, by, r).filter(|&[first, _]| in_move(first)).map(|[_, last]| Impact::at(last.min(1.0)))
        })
    }),
    faulty("ray.circle-behind", "hit-behind", "Takes a root behind the start for a hit at once.", || {
        from_outside::<f64>(|from, by, r| {
            roots(from, by, r).filter(|&[first, _]| first <= 1.0).map(|[first, _]| Impact::at(first.max(0.0)))
        })
    }),
    faulty("ray.circle-endless", "hit-beyond-end", "Does not stop at the end of the ray.", || {
        from_outside::<f32>(|from, by, r| {
            roots(from, by, r).filter(|&[first, _]| first >= 0.0).map(|[first, _]| Impact::at(first))
        })
    }),
    faulty("ray.circle-unit-direction", "hit-missed", "Solves as if the direction had length 1.", || {
        from_outside::<f64>(|from, by, r| {
            let t = -from.dot(by) - (from.dot(by).powi(2) - from.squared() + r * r).sqrt();
            in_move(t).then(|| Impact::at(t))
        })
    }),
    faulty(
        "ray.circle-normal-from-start",
        "wrong-normal",
        "Points the normal at the start of the ray.",
        || {
            from_outside::<f64>(|from, by, r| {
                cast_at_circle(from, by, V::default(), r).map(|hit| impact(hit.t, from.unit()))
            })
        },
    ),
    faulty("ray.circle-no-inside", "inside-missed", "Misses from inside, and does not declare it.", || {
        ray(|from, by, shape: Circle<f64>| {
            let [first, _] = roots(V::of(from) - centre(shape), V::of(by), shape.r)?;
            in_move(first).then(|| Impact::at(first))
        })
    }),
    faulty("ray.rect-no-swap", "hit-missed", "Takes the low face for the near one in any direction.", || {
        by_reciprocal(|low, high| [low, high])
    }),
    faulty(
        "ray.rect-undeclared-exit",
        "inside-gives-exit",
        "Gives the time of leaving from inside, and does not declare it.",
        leaving,
    ),
    faulty("ray.obb-local-normal", "wrong-normal", "Does not turn the normal back.", || {
        in_local_frame(|normal, _| normal)
    }),
    faulty(
        "ray.polygon-edge-by-edge",
        "vertex-entry-missed",
        "Casts at each edge, and can slip between two at their vertex.",
        || {
            polygon::<f32>(|from, by, points| match holds(points, from) {
                true => at_once(),
                false => earliest(edges(points).into_iter().map(|edge| cross_edge(from, by, edge))),
            })
        },
    ),
    faulty(
        "ray.polygon-first-edge",
        "far-side-hit",
        "Stops at the first edge in the list that it crosses.",
        || {
            polygon::<f64>(|from, by, points| match holds(points, from) {
                true => at_once(),
                false => edges(points).into_iter().find_map(|edge| cross_edge(from, by, edge)),
            })
        },
    ),
    faulty(
        "ray.polygon-skips-parallel",
        "false-hit",
        "Skips an edge that is parallel, whichever side the ray is on.",
        || {
            polygon::<f64>(|from, by, points| {
                clip(
                    from,
                    by,
                    edges(points).into_iter().filter(|&[p, q]| by.cross(q - p) != 0.0 || by == V::default()),
                )
                .hit()
            })
        },
    ),
    faulty(
        "ray.segment-whole-line",
        "ends-ignored",
        "Does not ask whether the crossing is between the ends.",
        || {
            ray(|from, by, shape: Segment<f64>| {
                let [t, _] = crossing([V::of(from), V::of(from) + V::of(by)], ends(shape))?;
                in_move(t).then(|| Impact::at(t))
            })
        },
    ),
    faulty("ray.capsule-one-cap", "hit-missed", "Casts at the circle of the first end only.", || by_parts(1)),
];
