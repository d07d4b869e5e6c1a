//! The distance between two hulls by Gilbert, Johnson and Keerthi's search among their differences.

use super::plane::*;

fn farthest<T: Real>(points: &[V<T>], toward: V<T>) -> V<T> {
    least(points.iter().copied(), |point| -point.dot(toward)).unwrap_or_default()
}

/// The difference of a point of a and a point of b that is farthest in a direction.
pub(in crate::zoo) fn support<T: Real>(a: &[V<T>], b: &[V<T>], toward: V<T>) -> V<T> {
    farthest(a, toward) - farthest(b, -toward)
}

/// The distance from the origin to an edge, and the direction in which the origin lies from it.
fn toward_origin<T: Real>([from, to]: Edge<T>) -> (T, V<T>) {
    if from.dot(to - from) >= T::ZERO {
        return (from.length(), -from);
    }
    if to.dot(from - to) >= T::ZERO {
        return (to.length(), -to);
    }
    // The normal is far more exact than the nearest point, when that is close to the origin.
    let normal = (to - from).normal().unit();
    let height = -from.dot(normal);
    (abs(height), if height < T::ZERO { -normal } else { normal })
}

/// The distance, or 0 in an overlap, as far as it is known after at most `rounds` support points.
pub(super) fn distance<T: Real>(a: &[V<T>], b: &[V<T>], rounds: usize) -> T {
    let mut edge = [a[0] - b[0]; 2];
    let mut seen = vec![edge[0]];
    let mut best = T::INFINITY;
    for _ in 0..rounds {
        let (distance, toward) = toward_origin(edge);
        best = min(best, distance);
        let new = support(a, b, toward);
        if seen.contains(&new) || (new - edge[0]).dot(toward) <= T::ZERO {
            break;
        }
        seen.push(new);
        let sides = edges(&[edge[0], edge[1], new]).into_iter().map(|edge| side(edge, V::default()));
        if sides.clone().all(|side| side > T::ZERO) || sides.clone().all(|side| side < T::ZERO) {
            return T::ZERO;
        }
        // If both edges are nearest at the new point, either will do.
        edge = least([[edge[0], new], [edge[1], new]], |&edge| toward_origin(edge).0).unwrap_or(edge);
    }
    best
}
