//! Shapes to scale, as SVG. Roles differ in line and fill, so that none depends on colour.

use super::closeup::{Closeup, closeups};
use super::view::{View, around};
use super::{shapes, text, tiles};
use crate::model::picture::{Drawing, Drawn, MapDrawing, Role, centre};
use crate::render::canvas::{Look, Window};
use crate::shape::Bounds;

/// What every picture refers to.
pub(super) const DEFINITIONS: &str = r#"<svg class="definitions" aria-hidden="true"><defs>
<pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M1 0V7"/></pattern>
<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
</defs></svg>"#;

/// In pixels: the most that the shapes take up, the space around them, and the side of a closeup.
const ROOM: [f64; 2] = [340.0, 170.0];
const PADDING: f64 = 24.0;
const CLOSEUP: f64 = 130.0;

const MAP_ROOM: [f64; 2] = [400.0, 260.0];

/// All that one picture shows.
pub(super) struct Scene<'a> {
    pub drawing: &'a Drawing,
    /// The shapes that have just moved or gone.
    pub former: &'a [Drawn],
    pub map: Option<(&'a MapDrawing, Window)>,
    /// The part of the plane that is shown.
    pub world: Bounds,
    pub look: Look,
}

pub(super) fn of_drawing(drawing: &Drawing, look: Look) -> String {
    let world = around(
        drawing.shapes.iter().map(|shape| shape.bounds).chain(destination(drawing).map(|end| end.bounds)),
    );
    figure(&Scene { drawing, former: &[], map: None, world, look })
}

pub(super) fn of_map(map: &MapDrawing, look: Look) -> String {
    let [near, far] = [[12, 8], [60, 40]].map(|room| Window::of(map, room));
    let window = if near.shows_step(map) || !far.shows_step(map) { near } else { far };
    let (world, look) = (window.bounds(map.tile), Look { y_down: true, ..look });
    figure(&Scene { drawing: &map.drawing, former: &[], map: Some((map, window)), world, look })
}

fn figure(scene: &Scene) -> String {
    let step = scene.map.and_then(|(map, _)| map.step);
    let title =
        step.map(|step| format!("<p>Step {step} <b class=\"bad\">× wrong</b></p>\n")).unwrap_or_default();
    format!("<figure class=\"scene\">\n{title}{}</figure>\n", contents(scene))
}

/// The drawing, its closeups, and what its lines mean.
pub(super) fn contents(scene: &Scene) -> String {
    let &Scene { drawing, former, map, world, look } = scene;
    let view = View::fitting(&world, if map.is_some() { MAP_ROOM } else { ROOM }).turned(look.y_down);
    let closeups = closeups(drawing, &view);
    let rings: String = closeups.iter().map(|closeup| ring(closeup, &view)).collect();
    let marks = [0, 1].map(|axis| marks(scene, &view, axis));
    // The steps of a script keep one margin, so that nothing jumps between them.
    let widest = marks[1].iter().map(|(_, name)| name.len()).max().unwrap_or(0).max(4);
    let margin = shapes::LETTER * widest as f64 + 6.0;
    let frame = Bounds::new([0.0; 2], view.size).grown(PADDING);
    let [width, height] = [frame.size()[0] + margin + PADDING, frame.size()[1] + 18.0];
    format!(
        "<svg role=\"img\" aria-label=\"{name}\" style=\"max-width:{width:.0}px\" viewBox=\"{left:.1} {top:.1} {width:.1} \
         {height:.1}\">\n{grid}{tiles}{path}{traces}{rings}{shapes}</svg>\n{closeups}{legend}",
        name = text(&description(drawing, look)),
        left = frame.low[0] - margin,
        top = frame.low[1],
        grid = grid(&marks, &frame),
        tiles = map.map(|(map, window)| tiles::draw(map, window, &view)).unwrap_or_default(),
        path = path(drawing, &view),
        traces = former.iter().map(|shape| trace(shape, drawing, &view)).collect::<String>(),
        shapes = shapes::draw(&drawing.shapes, &view, &frame),
        closeups = closeups.iter().map(|closeup| inset(closeup, scene)).collect::<String>(),
        legend = legend(scene),
    )
}

/// Where the first shape would be after its whole move.
fn destination(drawing: &Drawing) -> Option<Drawn> {
    let travel = drawing.travel.filter(|travel| *travel != [0.0; 2])?;
    Some(drawing.shapes.first()?.moved(travel))
}

fn description(drawing: &Drawing, look: Look) -> String {
    let main = drawing.shapes.iter().filter(|shape| shape.role != Role::Scenery);
    let places = main.map(|shape| {
        format!(" {} from {} to {}.", shape.label, look.pair(shape.bounds.low), look.pair(shape.bounds.high))
    });
    format!("Shapes to scale.{}", places.collect::<String>())
}

/// The edges on an axis that have room for their number: the pixel, and the number.
fn marks(&Scene { drawing, map, world, look, .. }: &Scene, view: &View, axis: usize) -> Vec<(f64, String)> {
    let extent = |name: &str| if axis == 0 { shapes::LETTER * name.len() as f64 + 6.0 } else { 14.0 };
    let end = destination(drawing);
    let shapes = || drawing.shapes.iter().chain(&end);
    let corners = shapes().flat_map(|shape| shape.to_outline().points);
    let corners = corners.chain(shapes().flat_map(|shape| [shape.bounds.low, shape.bounds.high]));
    let seams = map.into_iter().flat_map(|(map, window)| {
        (0..=window.size[axis] as i64).map(move |index| (window.first[axis] + index) as f64 * map.tile)
    });
    let edges = corners.map(|corner| corner[axis]).chain(seams);
    let mut marks: Vec<(f64, String)> = Vec::new();
    for edge in edges.filter(|edge| (world.low[axis]..=world.high[axis]).contains(edge)) {
        let (pixel, name) = (view.pixel(axis, edge), look.label(edge));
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
    let Some(end) = destination(drawing) else { return String::new() };
    shapes::outline("faint", &end, view)
        + &arrow(view.point(drawing.shapes[0].centre()), view.point(end.centre()))
}

/// Where a body was, with an arrow to where it is if it is still there.
fn trace(former: &Drawn, drawing: &Drawing, view: &View) -> String {
    let was = view.pixels(&former.bounds);
    let now = drawing.shapes.iter().find(|shape| shape.role == former.role);
    // A box is drawn a little larger, or a body that lies in the same place would hide it.
    let outline = match former.outline {
        Some(_) => shapes::outline("faint", former, view),
        None => shapes::rectangle("faint", &was.grown(3.0)),
    };
    outline + &now.map(|now| arrow(centre(&was), view.point(now.centre()))).unwrap_or_default()
}

fn arrow([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> String {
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

fn inset(closeup: &Closeup, scene: &Scene) -> String {
    let view =
        View::fitting(&Bounds::default().grown(closeup.radius), [CLOSEUP; 2]).turned(scene.look.y_down);
    let tiles = scene.map.map(|(map, _)| tiles::around(map, closeup.focus, &view)).unwrap_or_default();
    format!(
        "<div class=\"inset\"><svg role=\"img\" aria-label=\"{caption}, magnified\" width=\"{CLOSEUP}\" \
         viewBox=\"0 0 {CLOSEUP} {CLOSEUP}\">\n{tiles}{shapes}</svg><b>{caption}</b><small>in the ring, magnified</small></div>\n",
        caption = text(&closeup.caption),
        shapes = shapes::draw(&closeup.shapes, &view, &Bounds::new([0.0; 2], [CLOSEUP; 2])),
    )
}

fn legend(&Scene { drawing, former, map, look, .. }: &Scene) -> String {
    let has = |role: Role| drawing.with_role(role).is_some();
    let has_tile =
        |symbol: char| map.is_some_and(|(map, window)| window.tiles(map).any(|tile| tile.1 == symbol));
    let travel = match map {
        _ if drawing.is_ray() => "the ray",
        Some(_) => "the move that was asked",
        None => "the whole move, relative to the rest",
    };
    let entries = [
        (destination(drawing).is_some(), "travel", travel),
        (!former.is_empty(), "faint", "a step earlier"),
        (map.is_some_and(|(map, _)| !map.path.is_empty()), "walked", "its path so far"),
        (has_tile('-'), "platform", "a platform"),
        (has(Role::Want), "want", "where it should end"),
        (has(Role::Got), "got", "where the answer puts it"),
    ];
    let apart = drawing.separation.filter(|apart| *apart != 0.0);
    let apart = apart.map(|apart| format!("<span>{}</span> ", look.separation(apart))).unwrap_or_default();
    let way = if look.y_down { "down" } else { "up" };
    let entry = |(_, class, meaning): &(bool, &str, &str)| {
        format!(
            "<span><svg width=\"26\" height=\"12\"><path class=\"{class}\" d=\"M1 6H25\"/></svg> {meaning}</span> "
        )
    };
    let entries: String = entries.iter().filter(|(is_drawn, ..)| *is_drawn).map(entry).collect();
    format!("<figcaption>{entries}{apart}<span>To scale; y points {way}.</span></figcaption>\n")
}
