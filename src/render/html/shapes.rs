//! The shapes of a picture, with names that keep out of each other's way.

use super::text;
use super::view::View;
use crate::exact::AXES;
use crate::model::picture::{Drawn, Role, centre, distance};
use crate::shape::Bounds;
use crate::text::excerpt;

/// The size of a letter, in pixels.
pub(super) const LETTER: f64 = 7.4;
const LINE: f64 = 14.0;
const LONGEST_NAME: usize = 16;

/// Those of the shapes that show within `frame`, which is in pixels.
pub(super) fn draw(shapes: &[Drawn], view: &View, frame: &Bounds) -> String {
    let mut placed: Vec<(&Drawn, Bounds)> = shapes
        .iter()
        .map(|shape| (shape, view.pixels(&shape.bounds)))
        .filter(|(_, at)| at.meets(frame))
        .collect();
    // Scenery lies beneath the rest, and is the last to get room for its name.
    placed.sort_by_key(|(shape, _)| shape.role == Role::Scenery);
    let (main, scenery) = placed.split_at(placed.partition_point(|(shape, _)| shape.role != Role::Scenery));
    let mut svg: String =
        scenery.iter().chain(main).map(|(shape, _)| outline(class(shape.role), shape, view)).collect();
    let mut taken: Vec<Bounds> = Vec::new();
    for (shape, at) in &placed {
        let name = excerpt(&shape.label, LONGEST_NAME);
        let spots = spots(shape, at, [LETTER * name.chars().count() as f64, LINE], frame);
        let free = spots.iter().find(|spot| !taken.iter().any(|other| other.meets(spot)));
        let Some(spot) = free.or(spots.first().filter(|_| shape.role != Role::Scenery)) else { continue };
        let (class, x, y) = (class(shape.role), centre(spot)[0], spot.high[1] - 3.0);
        svg += &format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n", text(&name));
        taken.push(*spot);
    }
    svg
}

fn class(role: Role) -> &'static str {
    match role {
        Role::Mover => "mover",
        Role::Other => "other",
        Role::Scenery => "scenery",
        Role::Want => "want",
        Role::Got => "got",
    }
}

pub(super) fn outline(class: &str, shape: &Drawn, view: &View) -> String {
    let at = view.pixels(&shape.bounds);
    let Some(outline) = shape.outline.as_ref().filter(|_| at.size().iter().any(|side| *side >= 2.0)) else {
        return rectangle(class, &at);
    };
    let points: Vec<[f64; 2]> = outline.points.iter().map(|&point| view.point(point)).collect();
    let radius = view.length(outline.radius).min(1e9);
    let path = match points[..] {
        [from, .., to] | [from @ to] if radius > 0.0 => rounded(from, to, radius),
        _ => points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L"),
    };
    format!("<path class=\"{class}\" d=\"M{path}z\"/>\n")
}

/// Two half circles and the sides that join them.
fn rounded(from: [f64; 2], to: [f64; 2], radius: f64) -> String {
    let length = distance(from, to);
    let side =
        if length > 0.0 { [(to[1] - from[1]) / length, (from[0] - to[0]) / length] } else { [1.0, 0.0] };
    let beside = |[x, y]: [f64; 2], by: f64| format!("{:.2} {:.2}", x + side[0] * by, y + side[1] * by);
    // Arcs that are given too small a radius become exact half circles.
    let half = |end: [f64; 2], by: f64| format!("{}A.1 .1 0 0 1 {}", beside(end, by), beside(end, -by));
    format!("{}L{}", half(to, radius), half(from, -radius))
}

/// A box in pixels. One with no width is a line, and one with no size a dot.
pub(super) fn rectangle(class: &str, at: &Bounds) -> String {
    let ([x0, y0], [x1, y1]) = (at.low, at.high);
    if at.size().iter().all(|side| *side < 2.0) {
        let [x, y] = centre(at);
        format!("<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.5\"/>\n")
    } else {
        format!("<path class=\"{class}\" d=\"M{x0:.1} {y0:.1}H{x1:.1}V{y1:.1}H{x0:.1}z\"/>\n")
    }
}

/// Where a name of this size could stand, best first: in a corner of the box, or else next to it.
fn spots(shape: &Drawn, at: &Bounds, size: [f64; 2], frame: &Bounds) -> Vec<Bounds> {
    const SPACE: f64 = 4.0;
    let seen = Bounds::from_spans(
        AXES.map(|axis| [at.low[axis].max(frame.low[axis]), at.high[axis].min(frame.high[axis])]),
    );
    let [left, top] = seen.low.map(|edge| edge + SPACE);
    let [right, bottom] = AXES.map(|axis| seen.high[axis] - SPACE - size[axis]);
    let mut corners = vec![[left, top], [right, bottom], [right, top], [left, bottom]];
    corners.rotate_left(match shape.role {
        Role::Mover | Role::Scenery => 0,
        Role::Other => 1,
        Role::Want => 2,
        Role::Got => 3,
    });
    let [x, y] = AXES.map(|axis| centre(&seen)[axis] - size[axis] / 2.0);
    if let Some(outline) = &shape.outline {
        // The corners of its bounds may be far from the shape.
        corners = vec![[x, y], [x, y + LINE + 1.0], [x, y - LINE - 1.0]];
        corners.retain(|_| outline.is_within(0.0, shape.centre()));
    }
    corners.retain(|_| left <= right && top <= bottom);
    let [before, above] = AXES.map(|axis| seen.low[axis] - SPACE - size[axis]);
    let [after, below] = seen.high.map(|edge| edge + SPACE);
    let within =
        |low: [f64; 2]| AXES.map(|axis| low[axis].min(frame.high[axis] - size[axis]).max(frame.low[axis]));
    let all = corners.into_iter().chain([[x, above], [x, below], [after, y], [before, y]]);
    all.map(|low| Bounds::new(within(low), size)).collect()
}
