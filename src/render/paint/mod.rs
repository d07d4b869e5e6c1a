//! The painter. It decides what a picture shows, where, and with which words, for text and SVG alike.

mod closeup;
mod figure;
mod frame;
mod level;
mod look;
mod map;

use self::figure::Tick;
pub(super) use self::figure::{Figure, Ground, Ink, Mark};
use self::frame::Frame;
pub(super) use self::level::Shots;
pub(super) use self::look::Look;
use self::map::Window;
use crate::exact::AXES;
use crate::picture::{Drawing, Drawn, MapDrawing, Outline, Picture, Role, centre};
use crate::report::Finding;
use crate::shape::Bounds;
use crate::shape::plane::Point;
use crate::text::excerpt;

/// The rows that shapes in the open may take, and those that the places of a body among solids share.
const ROOM: Point = [32.0, 14.0];
const SHARED_ROOM: Point = [42.0, 16.0];
const LONGEST_NAME: usize = 16;

/// Nothing for a timeline, which is a table of steps.
pub(super) fn figure(finding: &Finding) -> Option<Figure> {
    let look = Look::of(finding);
    if let Some(shots) = Shots::of(finding) {
        return Some(shots.figure(Look { y_down: shots.y_down, ..look }));
    }
    match finding.picture.as_ref()? {
        Picture::Drawing(drawing) if !drawing.shapes.is_empty() => Some(of_drawing(drawing, look)),
        Picture::Map(map) => Some(of_map(map, Look { y_down: true, ..look })),
        _ => None,
    }
}

fn of_drawing(drawing: &Drawing, look: Look) -> Figure {
    let (marks, end) = (marks(drawing), drawing.destination());
    let shapes: Vec<&Drawn> = shown(drawing).chain(&end).collect();
    let bounds: Vec<Bounds> = shapes.iter().map(|shape| shape.bounds).collect();
    // A ray must stay straight.
    let are_boxes = !drawing.is_ray() && shapes.iter().all(|shape| shape.outline.is_none());
    if are_boxes && drawing.with_role(Role::Scenery).is_some() {
        let places = places(drawing, None, look);
        let frame = Frame::of_boxes(&bounds, shared_room(&places), 2.0);
        return Figure { ground: Ground::Walls, places, ..framed(drawing, marks, &frame, look) };
    }
    let frame = if are_boxes { Frame::of_boxes(&bounds, ROOM, 1.0) } else { Frame::fitting(&bounds, ROOM) };
    framed(drawing, marks, &frame, look)
}

fn of_map(map: &MapDrawing, look: Look) -> Figure {
    let drawing = &map.drawing;
    let is_step = !drawing.is_ray() && (map.step.is_some() || drawing.shapes.iter().any(is_outcome));
    let places = if is_step { places(drawing, Some(map), look) } else { Vec::new() };
    // A tile gets two rows, or one if that is what it takes to show the whole step.
    let [near, far] = [2.0, 1.0]
        .map(|rows| (Window::of(map, shared_room(&places).map(|room| (room / rows).floor())), rows));
    let (window, rows) = if far.0.shows_step && !near.0.shows_step { far } else { near };
    let [low, high] =
        [window.tiles.low, window.tiles.high].map(|corner| corner.map(|index| index * map.tile));
    let frame = Frame::to_scale(&Bounds { low, high }, map.tile / rows);

    let mut figure = framed(drawing, [window.marks(map), marks(drawing)].concat(), &frame, look);
    figure.notes.extend((!window.shows_all(map)).then(|| "part of the map".into()));
    let seams = AXES.map(|axis| window.indices(axis).map(|index| index as f64 * map.tile).collect());
    let size = window.tiles.size().map(|tiles| tiles * rows);
    Figure { ground: Ground::Map, size, places, ticks: ticks(&seams, &frame, look), ..figure }
}

/// The steps of a script, each as its bodies before and after. They share a frame, so that nothing jumps.
#[cfg(feature = "html")]
pub(super) fn script(steps: &[[&[Drawn]; 2]], look: Look) -> Vec<Figure> {
    let bodies = || steps.iter().flatten().copied().flatten();
    let mut bounds: Vec<Bounds> = bodies().map(|body| body.bounds).collect();
    bounds.extend(bounds.is_empty().then(Bounds::default));
    let are_boxes = bodies().all(|body| body.outline.is_none());
    let frame = if are_boxes { Frame::of_boxes(&bounds, ROOM, 1.0) } else { Frame::fitting(&bounds, ROOM) };
    let of_step = |[before, after]: &[&[Drawn]; 2]| {
        let mut drawing = Drawing { shapes: after.to_vec(), ..Drawing::default() };
        if let (Some(a), Some(b), true) =
            (drawing.with_role(Role::Mover), drawing.with_role(Role::Other), are_boxes)
        {
            let (a, b) = (a.bounds, b.bounds);
            let [x, y] = AXES.map(|axis| (a.low[axis] - b.high[axis]).max(b.low[axis] - a.high[axis]));
            drawing.separation = Some(x.max(y)).filter(|apart| apart.is_finite() && *apart != 0.0);
        }
        let mut marks = marks(&drawing);
        for was in before.iter().filter(|was| was.role != Role::Scenery && !after.contains(was)) {
            marks.push(faint(was, "a step earlier"));
            marks.extend(drawing.with_role(was.role).map(|now| arrow(was, now, "")));
        }
        framed(&drawing, marks, &frame, look)
    };
    steps.iter().map(of_step).collect()
}

fn is_outcome(shape: &Drawn) -> bool {
    matches!(shape.role, Role::Want | Role::Got)
}

/// An answer may put a shape at no finite place.
fn shown(drawing: &Drawing) -> impl Iterator<Item = &Drawn> {
    drawing.shapes.iter().filter(|shape| !is_outcome(shape) || shape.bounds.is_drawable())
}

fn mark(shape: &Drawn) -> Mark {
    let (ink, meaning) = match shape.role {
        Role::Mover => (Ink::Mover, ""),
        Role::Other => (Ink::Other, ""),
        Role::Scenery => (Ink::Scenery, ""),
        Role::Platform => (Ink::Tile('-'), "one-way"),
        Role::Want => (Ink::Want, "where it should end"),
        Role::Got => (Ink::Got, "where the answer puts it"),
    };
    let name = excerpt(&shape.label, LONGEST_NAME);
    Mark { ink, outline: shape.to_outline(), is_box: shape.outline.is_none(), name, meaning }
}

fn faint(shape: &Drawn, meaning: &'static str) -> Mark {
    Mark { ink: Ink::Faint, name: String::new(), meaning, ..mark(shape) }
}

fn arrow(from: &Drawn, to: &Drawn, meaning: &'static str) -> Mark {
    Mark::new(Ink::Travel, Outline::new([centre(&from.bounds), centre(&to.bounds)], 0.0), meaning)
}

/// The shapes, and the whole move as an arrow to an outline at its far end.
fn marks(drawing: &Drawing) -> Vec<Mark> {
    let mut marks: Vec<Mark> = shown(drawing).map(mark).collect();
    for (ink, meaning) in
        drawing.outcomes.into_iter().flat_map(|words| [Ink::Want, Ink::Got].into_iter().zip(words))
    {
        marks.iter_mut().filter(|mark| mark.ink == ink).for_each(|mark| mark.meaning = meaning);
    }
    if let Some(end) = drawing.destination() {
        let meaning = match drawing.with_role(Role::Other) {
            _ if drawing.is_ray() => "the ray",
            Some(other) if other.label == "b" => "the whole move relative to b",
            _ => "the whole move",
        };
        marks.extend([arrow(&drawing.shapes[0], &end, meaning), faint(&end, "")]);
    }
    marks
}

/// A body before its move and at each outcome. A map is too coarse to show a pixel, so there each has its numbers.
fn places(drawing: &Drawing, map: Option<&MapDrawing>, look: Look) -> Vec<(Ink, Vec<String>)> {
    let step = map.and_then(|map| map.step).map(|step| format!("step {step}"));
    let titled = |place: &Drawn| {
        let what = match (&step, drawing.travel) {
            _ if is_outcome(place) => place.label.clone(),
            (Some(step), Some(by)) => format!("{step}: move by {}", look.pair(by)),
            (None, Some(by)) => format!("move by {}", look.pair(by)),
            (step, None) => step.clone().unwrap_or("before".into()),
        };
        let corner = map.map(|_| format!("corner at {}", look.pair(place.bounds.low)));
        (mark(place).ink, [what].into_iter().chain(corner).collect())
    };
    shown(drawing).filter(|shape| shape.role == Role::Mover || is_outcome(shape)).map(titled).collect()
}

fn shared_room(places: &[(Ink, Vec<String>)]) -> Point {
    [SHARED_ROOM[0] / places.len().max(1) as f64, SHARED_ROOM[1]]
}

/// The figure of marks that are still in the plane.
fn framed(drawing: &Drawing, mut marks: Vec<Mark>, frame: &Frame, look: Look) -> Figure {
    let (mut corners, mut extremes) = (Vec::new(), Vec::new());
    for Mark { outline, .. } in marks.iter().filter(|mark| mark.ink != Ink::Travel) {
        corners.extend_from_slice(&outline.points);
        extremes.extend([outline.bounds().low, outline.bounds().high]);
    }
    corners.append(&mut extremes);
    let ticks = ticks(&AXES.map(|axis| corners.iter().map(|corner| corner[axis]).collect()), frame, look);
    marks.iter_mut().for_each(|mark| mark.outline = frame.outline(&mark.outline));
    marks.sort_by_key(|mark| mark.ink);

    let Frame { row, is_to_scale, .. } = *frame;
    let mut figure =
        Figure { size: frame.size(), y_down: look.y_down, is_to_scale, marks, ticks, ..Figure::default() };
    figure.notes.extend(drawing.separation.map(look::separation));
    if is_to_scale {
        figure.closeups = closeup::closeups(&figure, row, drawing.separation);
    } else {
        figure.notes.push("not to scale".into());
    }
    figure
}

/// Each of the coordinates that lies in the frame, once.
fn ticks(coordinates: &[Vec<f64>; 2], frame: &Frame, look: Look) -> [Vec<Tick>; 2] {
    AXES.map(|axis| {
        let mut seen = std::collections::BTreeSet::new();
        let all =
            coordinates[axis].iter().map(|&at| Tick { place: frame.place(axis, at), text: look.label(at) });
        all.filter(|tick| (0.0..=frame.size()[axis]).contains(&tick.place) && seen.insert(tick.text.clone()))
            .collect()
    })
}
