//! Finds what a figure is too coarse to show, and magnifies it.

use super::figure::{Closeup, Figure, Ink, Mark};
use super::frame::Frame;
use super::look::{rounded, separation};
use crate::exact::AXES;
use crate::picture::centre;
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, dot, length, magnitude, scaled, sub, unit};

/// The lengths, in rows, that are too short to be made out, but that rounding has not blurred.
const HIDDEN: std::ops::Range<f64> = 1e-9..0.5;
/// The side of a closeup, and what the hidden length becomes in it.
const SIDE: f64 = 8.0;
const SHOWN: f64 = 2.0;

/// A hidden length in rows, where it is, and what to call it.
struct Detail {
    length: f64,
    focus: Point,
    caption: String,
}

/// At most two. `row` is the length that a row stands for, and `apart` the gap or depth between the two shapes.
pub(super) fn closeups(figure: &Figure, row: f64, apart: Option<f64>) -> Vec<Closeup> {
    let details = [apart.and_then(|apart| gap(figure, row, apart)), error(figure, row), speck(figure, row)];
    let hidden = details.into_iter().flatten().filter(|detail| HIDDEN.contains(&detail.length));
    hidden.take(2).map(|detail| magnified(figure, detail)).collect()
}

fn magnified(whole: &Figure, Detail { length, focus, caption }: Detail) -> Closeup {
    let world = Bounds::new(focus, [0.0; 2]).grown(length / SHOWN * SIDE / 2.0);
    let frame = Frame::to_scale(&world, length / SHOWN);
    let is_shown = |mark: &&Mark| {
        !matches!(mark.ink, Ink::Faint | Ink::Path | Ink::Travel) && mark.outline.bounds().meets(&world)
    };
    let marks = whole.marks.iter().filter(is_shown);
    let marks = marks.map(|mark| Mark { outline: frame.outline(&mark.outline), ..mark.clone() }).collect();
    let figure =
        Figure { ground: whole.ground, size: [SIDE; 2], y_down: whole.y_down, marks, ..Figure::default() };
    Closeup { focus, caption, figure }
}

/// Shapes that all but touch do so at a corner of one of them, or a radius away from it.
fn gap(figure: &Figure, row: f64, apart: f64) -> Option<Detail> {
    let (a, b) = (figure.with_ink(Ink::Mover)?, figure.with_ink(Ink::Other)?);
    let mut corners = Vec::new();
    for (own, other) in [(a, b), (b, a)] {
        let points = own.outline.points.iter();
        corners
            .extend(points.map(|&corner| (corner, sub(other.nearest(corner), corner), own.outline.radius)));
    }
    let (corner, across, radius) = corners.into_iter().min_by(|x, y| length(x.1).total_cmp(&length(y.1)))?;
    let focus = add(corner, scaled(unit(across), radius.min(length(across))));
    Some(Detail { length: apart.abs() / row, focus, caption: separation(apart) })
}

/// The distance between where the shape should be and where the subject put it, at the side that leads.
fn error(figure: &Figure, row: f64) -> Option<Detail> {
    let (want, got) = (figure.with_ink(Ink::Want)?, figure.with_ink(Ink::Got)?);
    let bounds = want.outline.bounds();
    let off = sub(got.outline.bounds().low, bounds.low);
    let travel = figure.with_ink(Ink::Travel).map(|line| sub(line.outline.points[1], line.outline.points[0]));
    let ahead = scaled(unit(off), dot(off, travel.unwrap_or(off)).signum());
    let focus = want.nearest(add(centre(&bounds), scaled(ahead, length(bounds.size()))));
    let focus = add(focus, scaled(ahead, want.outline.radius));
    Some(Detail { length: length(off), focus, caption: format!("off by {}", rounded(length(off) * row)) })
}

/// A shape that is little more than a dot.
fn speck(figure: &Figure, row: f64) -> Option<Detail> {
    let shapes =
        [Ink::Want, Ink::Got, Ink::Mover, Ink::Other].into_iter().filter_map(|ink| figure.with_ink(ink));
    let half = |bounds: &Bounds| magnitude(bounds.size()) / 2.0;
    let bounds = shapes.map(|mark| mark.outline.bounds()).find(|bounds| HIDDEN.contains(&half(bounds)))?;
    let [width, height] = AXES.map(|axis| rounded(bounds.size()[axis] * row));
    Some(Detail {
        length: half(&bounds),
        focus: centre(&bounds),
        caption: format!("size {width} by {height}"),
    })
}
