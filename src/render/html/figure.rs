//! Boxes to scale, as SVG. Roles differ in line and fill, so that none depends on colour.

use super::closeup::{Closeup, closeups};
use super::view::{View, around, centre};
use super::{shapes, text};
use crate::geometry::Bounds;
use crate::render::canvas;
use crate::suite::shared::picture::{Drawing, Role, Shape};
use crate::text::number;

/// What every picture refers to.
pub(super) const DEFINITIONS: &str = r#"<svg class="definitions" aria-hidden="true"><defs>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M1 0V7"/></pattern>
<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
</defs></svg>"#;

/// In pixels: the most that the boxes take up, the space around them, and the side of a closeup.
const ROOM: [f64; 2] = [340.0, 170.0];
const PADDING: f64 = 24.0;
const CLOSEUP: f64 = 130.0;

pub(super) fn of_drawing(drawing: &Drawing) -> String {
    let world = around(drawing.shapes.iter().map(|shape| shape.bounds).chain(destination(drawing)));
    format!("<figure class=\"scene\">\n{}</figure>\n", contents(drawing, &[], &world))
}

/// The drawing within `world`, its closeups, and what its lines mean. `former` shapes have just moved or gone.
pub(super) fn contents(drawing: &Drawing, former: &[Shape], world: &Bounds) -> String {
    let view = View::fitting(world, ROOM);
    let closeups = closeups(drawing, &view);
    let rings: String = closeups.iter().map(|closeup| ring(closeup, &view)).collect();
    let marks = [0, 1].map(|axis| marks(drawing, &view, axis));
    // The steps of a script keep one margin, so that nothing jumps between them.
    let widest = marks[1].iter().map(|(_, name)| name.len()).max().unwrap_or(0).max(4);
    let margin = shapes::LETTER * widest as f64 + 6.0;
    let frame = Bounds::new([0.0; 2], view.size).grown(PADDING);
    let [width, height] = [frame.size()[0] + margin + PADDING, frame.size()[1] + 18.0];
    format!(
        "<svg role=\"img\" aria-label=\"{name}\" style=\"max-width:{width:.0}px\" viewBox=\"{left:.1} {top:.1} {width:.1} \
         {height:.1}\">\n{grid}{path}{traces}{rings}{shapes}</svg>\n{closeups}{legend}",
        name = text(&description(drawing)),
        left = frame.low[0] - margin,
        top = frame.low[1],
        grid = grid(&marks, &frame),
        path = path(drawing, &view),
        traces = former.iter().map(|shape| trace(shape, drawing, &view)).collect::<String>(),
        shapes = shapes::draw(&drawing.shapes, &view, &frame),
        closeups = closeups.iter().map(inset).collect::<String>(),
        legend = legend(drawing, former),
    )
}

/// Where the first shape would be after its whole move.
fn destination(drawing: &Drawing) -> Option<Bounds> {
    let travel = drawing.travel.filter(|travel| *travel != [0.0; 2])?;
    Some(drawing.shapes.first()?.bounds.moved(travel))
}

/// A coordinate in full if that is no longer than any `i32`, and otherwise rounded.
fn label(at: f64) -> String {
    Some(number(at)).filter(|full| full.len() <= 11).unwrap_or_else(|| canvas::label(at))
}

fn description(drawing: &Drawing) -> String {
    let main = drawing.shapes.iter().filter(|shape| shape.role != Role::Scenery);
    let places = main.map(|shape| {
        let ([x0, y0], [x1, y1]) = (shape.bounds.low.map(label), shape.bounds.high.map(label));
        format!(" {} from {x0}, {y0} to {x1}, {y1}.", shape.label)
    });
    format!("Boxes to scale.{}", places.collect::<String>())
}

/// The edges on an axis that have room for their number: the pixel, and the number.
fn marks(drawing: &Drawing, view: &View, axis: usize) -> Vec<(f64, String)> {
    let extent = |name: &str| if axis == 0 { shapes::LETTER * name.len() as f64 + 6.0 } else { 14.0 };
    let boxes = drawing.shapes.iter().map(|shape| shape.bounds).chain(destination(drawing));
    let mut marks: Vec<(f64, String)> = Vec::new();
    for edge in boxes.flat_map(|bounds| [bounds.low[axis], bounds.high[axis]]) {
        let (pixel, name) = (view.pixel(axis, edge), label(edge + 0.0));
        let is_clear_of = |(taken, other): &(f64, String)| {
            *other != name && (taken - pixel).abs() >= extent(&name).midpoint(extent(other))
        };
        if marks.iter().all(is_clear_of) {
            marks.push((pixel, name));
        }
    }
    marks
}

fn grid([columns, rows]: &[Vec<(f64, String)>; 2], frame: &Bounds) -> String {
    let ([left, top], [right, bottom]) = (frame.low, frame.high);
    let columns = columns.iter().map(|(x, name)| {
        let below = bottom + 13.0;
        format!("<path d=\"M{x:.1} {top:.1}V{bottom:.1}\"/><text x=\"{x:.1}\" y=\"{below:.1}\">{name}</text>")
    });
    let rows = rows.iter().map(|(y, name)| {
        let [x, baseline] = [left - 4.0, y + 4.0];
        format!(
            "<path d=\"M{left:.1} {y:.1}H{right:.1}\"/><text class=\"row\" x=\"{x:.1}\" y=\"{baseline:.1}\">{name}</text>"
        )
    });
    format!("<g class=\"grid\">{}</g>\n", columns.chain(rows).collect::<String>())
}

/// The whole move, as an arrow from the first shape to its outline at the far end.
fn path(drawing: &Drawing, view: &View) -> String {
    let Some(end) = destination(drawing).map(|end| view.pixels(&end)) else { return String::new() };
    shapes::outline("faint", &end) + &arrow(&view.pixels(&drawing.shapes[0].bounds), &end)
}

/// Where a body was, with an arrow to where it is if it is still there.
fn trace(former: &Shape, drawing: &Drawing, view: &View) -> String {
    let was = view.pixels(&former.bounds);
    let now = drawing.shapes.iter().find(|shape| shape.role == former.role);
    // It is drawn a little larger, or a body that lies in the same place would hide it.
    shapes::outline("faint", &was.grown(3.0))
        + &now.map(|now| arrow(&was, &view.pixels(&now.bounds))).unwrap_or_default()
}

fn arrow(from: &Bounds, to: &Bounds) -> String {
    let ([x0, y0], [x1, y1]) = (centre(from), centre(to));
    // Without a length, its head would point to the right whichever way the move goes.
    if (x1 - x0).hypot(y1 - y0) < 1.0 {
        return String::new();
    }
    format!("<path class=\"travel\" d=\"M{x0:.1} {y0:.1}L{x1:.1} {y1:.1}\"/>\n")
}

fn ring(closeup: &Closeup, view: &View) -> String {
    let [x, y] = [0, 1].map(|axis| view.pixel(axis, closeup.focus[axis]));
    format!("<circle class=\"ring\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"10\"/>\n")
}

fn inset(closeup: &Closeup) -> String {
    let view = View::fitting(&Bounds::default().grown(closeup.radius), [CLOSEUP; 2]);
    format!(
        "<div class=\"inset\"><svg role=\"img\" aria-label=\"{caption}, magnified\" width=\"{CLOSEUP}\" \
         viewBox=\"0 0 {CLOSEUP} {CLOSEUP}\">\n{shapes}</svg><b>{caption}</b><small>in the ring, magnified</small></div>\n",
        caption = text(&closeup.caption),
        shapes = shapes::draw(&closeup.shapes, &view, &Bounds::new([0.0; 2], [CLOSEUP; 2])),
    )
}

fn legend(drawing: &Drawing, former: &[Shape]) -> String {
    let has = |role: Role| drawing.shapes.iter().any(|shape| shape.role == role);
    let entries = [
        (destination(drawing).is_some(), "travel", "the whole move, relative to the rest"),
        (!former.is_empty(), "faint", "a step earlier"),
        (has(Role::Want), "want", "where it should end"),
        (has(Role::Got), "got", "where the answer puts it"),
    ];
    let entry = |(_, class, meaning): &(bool, &str, &str)| {
        format!(
            "<span><svg width=\"26\" height=\"12\"><path class=\"{class}\" d=\"M1 6H25\"/></svg> {meaning}</span> "
        )
    };
    let entries: String = entries.iter().filter(|(is_drawn, ..)| *is_drawn).map(entry).collect();
    format!("<figcaption>{entries}<span>To scale; y points up.</span></figcaption>\n")
}
