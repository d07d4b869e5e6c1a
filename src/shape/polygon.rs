//! Which lists of vertices are polygons, decided exactly.

use std::cmp::Ordering;

use super::plane::{magnitude, sub};
use crate::error::{Error, Result};
use crate::exact::{AXES, Exact, Num, Vector, order};

/// No polygon that is taken whole has more vertices. The oracle's work grows with the cube of their number.
pub(crate) const MOST_VERTICES: usize = 64;

/// Whether the way from `a` through `b` to `c` turns right (less), runs straight, or turns left (greater).
pub(crate) fn turn(a: &Vector, b: &Vector, c: &Vector) -> Ordering {
    let [p, q, r] = [a, b, c].map(|point| point.map(Num::approx));
    let (u, v) = (sub(q, p), sub(r, p));
    let (left, right) = (u[0] * v[1], u[1] * v[0]);
    let are_floats = matches!(a[0], Num::Float(_)) || [p, q, r].into_iter().all(|it| magnitude(it) < 9e15);
    if are_floats && (left - right).abs() > 1e-15 * (left.abs() + right.abs()) + 1e-290 {
        return order(left, right);
    }
    let from_a = |to: &Vector| AXES.map(|axis| Exact::from(to[axis]) - Exact::from(a[axis]));
    let (u, v) = (from_a(b), from_a(c));
    (&u[0] * &v[1]).cmp(&(&u[1] * &v[0]))
}

/// Orders two coordinates.
pub(crate) fn compare(a: Num, b: Num) -> Ordering {
    match (a, b) {
        (Num::Float(a), Num::Float(b)) => order(a, b),
        _ => Exact::from(a).cmp(&Exact::from(b)),
    }
}

/// Each edge as its two ends, the closing one last.
pub(crate) fn edges(vertices: &[Vector]) -> impl Iterator<Item = [&Vector; 2]> + Clone {
    vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(start, end)| [start, end])
}

/// The turn at each vertex.
fn turns(vertices: &[Vector]) -> impl Iterator<Item = Ordering> {
    let count = vertices.len();
    (0..count)
        .map(move |at| turn(&vertices[(at + count - 1) % count], &vertices[at], &vertices[(at + 1) % count]))
}

/// Which way a simple polygon winds: greater if its shoelace area is positive. It turns that way at its lowest vertex.
pub(crate) fn winding(vertices: &[Vector]) -> Ordering {
    let by_place =
        |(a, _): &(&Vector, _), (b, _): &(&Vector, _)| compare(a[0], b[0]).then(compare(a[1], b[1]));
    vertices.iter().zip(turns(vertices)).min_by(by_place).map_or(Ordering::Equal, |(_, turn)| turn)
}

/// The first vertex at which a simple polygon turns against its winding.
pub(crate) fn dent(vertices: &[Vector]) -> Option<usize> {
    let inwards = winding(vertices).reverse();
    turns(vertices).position(|turn| turn == inwards)
}

/// Whether it turns the same way at every vertex, and goes round only once.
fn is_strictly_convex(vertices: &[Vector]) -> bool {
    let mut turns = turns(vertices);
    let rises =
        edges(vertices).map(|[start, end]| compare(start[0], end[0]).then_with(|| compare(start[1], end[1])));
    turns.next().is_some_and(|first| first.is_ne() && turns.all(|turn| turn == first))
        && rises.clone().zip(rises.cycle().skip(1)).filter(|(one, next)| one != next).count() == 2
}

pub(super) fn check_convex(vertices: &[Vector]) -> Result<()> {
    if vertices.len() <= MOST_VERTICES && is_strictly_convex(vertices) {
        return Ok(());
    }
    check_simple(vertices, MOST_VERTICES)?;
    dent(vertices).map_or(Ok(()), |at| {
        let [x, y] = vertices[at];
        Err(Error::input(format!("the polygon is not convex: it turns inwards at [{x}, {y}]")))
    })
}

pub(crate) fn check_simple(vertices: &[Vector], most: usize) -> Result<()> {
    let fail = |what: String| Err(Error::input(format!("the polygon {what}")));
    let count = vertices.len();
    if !(3..=most).contains(&count) {
        return fail(format!("needs 3 to {most} vertices, and has {count}"));
    }
    if let Some(at) = (1..count).find(|&at| vertices[..at].contains(&vertices[at])) {
        let [x, y] = vertices[at];
        let advice =
            if at == count - 1 && vertices[at] == vertices[0] { "; it closes by itself" } else { "" };
        return fail(format!("repeats the vertex [{x}, {y}]{advice}"));
    }
    if turns(vertices).all(Ordering::is_eq) {
        return fail("has no area: its vertices lie on one line".into());
    }
    for (at, edge) in edges(vertices).enumerate() {
        let is_met = vertices.iter().any(|vertex| !edge.contains(&vertex) && lies_on(edge, vertex));
        if is_met || edges(vertices).take(at).any(|other| straddles(edge, other) && straddles(other, edge)) {
            let [[x0, y0], [x1, y1]] = edge;
            return fail(format!("crosses itself, on the edge from [{x0}, {y0}] to [{x1}, {y1}]"));
        }
    }
    Ok(())
}

/// A simple polygon as convex ones: itself, or triangles that are cut off it one by one.
pub(crate) fn convex_parts(vertices: &[Vector]) -> Vec<Vec<Vector>> {
    let (mut rest, mut parts, outwards) = (vertices.to_vec(), Vec::new(), winding(vertices));
    let mut at = 0;
    while dent(&rest).is_some() {
        let corner = |at: usize| [0, 1, 2].map(|step| rest[(at + step) % rest.len()]);
        let is_ear = |at: &usize| {
            let ear = corner(*at);
            let is_within = |point: &Vector| {
                edges(&ear).all(|[start, end]| turn(start, end, point) != outwards.reverse())
            };
            turn(&ear[0], &ear[1], &ear[2]) == outwards
                && !rest.iter().any(|it| !ear.contains(it) && is_within(it))
        };
        let Some(ear) = (at..at + rest.len()).find(is_ear) else { break };
        parts.push(corner(ear).to_vec());
        at = (ear + 1) % rest.len();
        rest.remove(at);
    }
    parts.push(rest);
    parts
}

/// The least convex polygon around some points, unless they lie on one line.
pub(crate) fn hull(points: &[Vector]) -> Option<Vec<Vector>> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| compare(a[0], b[0]).then(compare(a[1], b[1])));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &sorted {
            while hull.len() >= start + 2
                && turn(&hull[hull.len() - 2], &hull[hull.len() - 1], &point).is_le()
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        sorted.reverse();
    }
    Some(hull).filter(|hull| hull.len() > 2)
}

/// Whether the ends of `other` lie on opposite sides of the line through an edge.
fn straddles([start, end]: [&Vector; 2], other: [&Vector; 2]) -> bool {
    !other.contains(&start) && !other.contains(&end) && {
        let [first, second] = other.map(|point| turn(start, end, point));
        first.is_ne() && first == second.reverse()
    }
}

pub(crate) fn lies_on([start, end]: [&Vector; 2], point: &Vector) -> bool {
    let is_between = |axis: usize| {
        let side = compare(point[axis], start[axis]);
        side.is_eq() || side != compare(point[axis], end[axis])
    };
    is_between(0) && is_between(1) && turn(start, end, point).is_eq()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Random;

    type Whole = [i64; 2];

    fn sides(points: &[Whole]) -> impl Iterator<Item = (Whole, Whole)> {
        points.iter().copied().zip(points.iter().copied().cycle().skip(1))
    }

    fn twice_the_area(points: &[Whole]) -> i64 {
        sides(points).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
    }

    /// Whether it holds the middle of a cell, moved by so little that it is on no line through two vertices.
    fn holds(points: &[Whole], cell: Whole) -> bool {
        let [x, y] = [cell[0] as f64 + 0.500_013, cell[1] as f64 + 0.501_7];
        let crosses = |(a, b): &(Whole, Whole)| {
            let [[x0, y0], [x1, y1]] = [a, b].map(|it| it.map(|it| it as f64));
            (y0 < y) != (y1 < y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        };
        sides(points).filter(crosses).count() % 2 == 1
    }

    /// On a small grid, so that many vertices lie in line. Each new one goes anywhere that leaves the polygon simple.
    fn simple_polygon(random: &mut Random, size: u64) -> Vec<Vector> {
        let mut vertices = Vec::new();
        for _ in 0..60 {
            let (mut more, vertex) =
                (vertices.clone(), [(); 2].map(|()| Num::Float(random.below(size) as f64)));
            more.insert(random.below(vertices.len() as u64 + 1) as usize, vertex);
            match check_simple(&more, 24) {
                Err(_) if more.len() == 3 => vertices.clear(),
                Err(_) if more.len() > 3 => {}
                _ => vertices = more,
            }
        }
        vertices
    }

    #[test]
    fn the_convex_parts_cover_a_polygon_exactly_once() {
        let whole =
            |points: &[Vector]| Vec::from_iter(points.iter().map(|it| it.map(|it| it.approx() as i64)));
        let mut concave = 0;
        for seed in 0..400 {
            let size = 4 + seed % 7;
            let polygon = simple_polygon(&mut Random::new(seed, 0), size);
            let (parts, outline) = (convex_parts(&polygon), whole(&polygon));
            assert!(parts.iter().all(|part| check_convex(part).is_ok()), "{outline:?}");
            let parts = Vec::from_iter(parts.iter().map(|part| whole(part)));
            let area: i64 = parts.iter().map(|part| twice_the_area(part).abs()).sum();
            assert_eq!(area, twice_the_area(&outline).abs(), "{outline:?}");
            for cell in (0..size as i64).flat_map(|x| (0..size as i64).map(move |y| [x, y])) {
                let layers = parts.iter().filter(|part| holds(part, cell)).count();
                assert_eq!(layers, usize::from(holds(&outline, cell)), "{cell:?} in {outline:?}");
            }
            concave += u32::from(parts.len() > 1);
        }
        assert!(concave > 300, "most should be concave");
    }
}
