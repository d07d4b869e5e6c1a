//! Draws a figure as SVG. Inks differ in line and fill, so that none depends on colour.

use askama::Template;

use crate::exact::AXES;
use crate::picture::centre;
use crate::render::paint::{Figure, Ground, Ink, Mark};
use crate::shape::Bounds;
use crate::shape::plane::{Point, across, add, length, magnitude, scaled, sub, unit};

/// In pixels: the most that a figure takes up, the space around it, and the side of a closeup.
const ROOM: Point = [340.0, 170.0];
const MAP_ROOM: Point = [400.0, 260.0];
const PADDING: f64 = 24.0;
const CLOSEUP: f64 = 130.0;
/// The size of a letter.
const LETTER: Point = [7.4, 14.0];
/// A browser cannot place a point well that is more pixels away than this.
const FARTHEST: f64 = 1e6;

/// A figure with its closeups and its legend.
#[derive(Template)]
#[template(path = "scene.html")]
pub(super) struct Scene {
    whole: Svg,
    /// Each with its caption.
    closeups: Vec<(Svg, String)>,
    /// The class of a line, and its meaning.
    legend: Vec<(&'static str, &'static str)>,
    notes: Vec<String>,
}

impl Scene {
    pub fn of(figure: &Figure) -> Self {
        let mut whole = Svg::new(figure, if figure.ground == Ground::Map { MAP_ROOM } else { ROOM }, PADDING);
        let frame = whole.view;
        whole.axes(figure);
        whole.marks(figure, &frame);
        let mut closeups = Vec::new();
        for closeup in &figure.closeups {
            let mut svg = Svg::new(&closeup.figure, [CLOSEUP; 2], 0.0);
            let is_near =
                |mark: &Mark| mark.is_box || mark.outline.bounds().magnitude() * svg.zoom < FARTHEST;
            if closeup.figure.marks.iter().all(is_near) {
                svg.marks(&closeup.figure, &svg.view.clone());
                closeups.push((svg, closeup.caption.clone()));
                let focus = whole.pixel(closeup.focus);
                whole.paths.push(("ring".into(), rounded(focus, focus, 10.0)));
            }
        }
        let explained = figure.marks.iter().filter(|mark| !mark.meaning.is_empty() && class(mark) != "tile");
        let mut legend: Vec<_> = explained.map(|mark| (class(mark), mark.meaning)).collect();
        legend.dedup();
        let mut notes: Vec<String> = figure.places.iter().map(|(_, titles)| titles.join("; ")).collect();
        notes.retain(|_| figure.ground == Ground::Map);
        notes.extend_from_slice(&figure.notes);
        notes.push(format!("y points {}", if figure.y_down { "down" } else { "up" }));
        Self { whole, closeups, legend, notes }
    }
}

/// Paths and texts, each with its class. Pixels count from the top left.
struct Svg {
    view: Bounds,
    paths: Vec<(String, String)>,
    texts: Vec<(&'static str, Point, String)>,
    /// The pixels of a row.
    zoom: f64,
    /// The figure's height, if y points up in it.
    flipped: Option<f64>,
}

impl Svg {
    fn new(figure: &Figure, room: Point, padding: f64) -> Self {
        let zoom = (room[0] / figure.size[0].max(1.0)).min(room[1] / figure.size[1].max(1.0));
        let view = Bounds::new([0.0; 2], scaled(figure.size, zoom)).grown(padding);
        let flipped = (!figure.y_down).then_some(figure.size[1]);
        Self { view, paths: Vec::new(), texts: Vec::new(), zoom, flipped }
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [x, self.flipped.map_or(y, |height| height - y)].map(|at| (at * self.zoom).clamp(-FARTHEST, FARTHEST))
    }

    /// A line at each number that has room. The view grows to take the numbers in.
    fn axes(&mut self, figure: &Figure) {
        let (Bounds { low: [left, top], high: [right, _] }, zoom) = (self.view, self.zoom);
        for ticks in figure.numbers(0, &|text| LETTER[0] * (text.len() + 1) as f64 / zoom) {
            self.view.high[1] += LETTER[1];
            for tick in ticks {
                let ([x, _], end) = (self.pixel([tick.place; 2]), self.view.high[1]);
                self.paths.push(("grid".into(), line(&[[x, top], [x, end]])));
                self.texts.push(("column", [x + 2.0, end - 2.0], tick.text.clone()));
                self.view.high[0] = self.view.high[0].max(x + 2.0 + LETTER[0] * tick.text.len() as f64);
            }
        }
        // The steps of a script keep one margin, so that nothing jumps between them.
        let mut widest = 4;
        for tick in figure.numbers(1, &|_| LETTER[1] / zoom).concat() {
            let [_, y] = self.pixel([tick.place; 2]);
            self.paths.push(("grid".into(), line(&[[left, y], [right, y]])));
            self.texts.push(("row", [left - 4.0, y + 4.0], tick.text.clone()));
            widest = widest.max(tick.text.len());
        }
        self.view.low[0] -= LETTER[0] * (widest + 1) as f64;
        self.view.high = add(self.view.high, [1.0; 2]);
    }

    /// The marks, with their names within `frame` and out of each other's way.
    fn marks(&mut self, figure: &Figure, frame: &Bounds) {
        // A dashed line hides nothing, so it goes on top.
        let (dashed, full): (Vec<&Mark>, _) =
            figure.marks.iter().partition(|mark| matches!(mark.ink, Ink::Want | Ink::Got));
        for mark in full.into_iter().chain(dashed) {
            let points: Vec<Point> = mark.outline.points.iter().map(|&point| self.pixel(point)).collect();
            let (class, radius) = (class(mark).to_owned(), (mark.outline.radius * self.zoom).min(FARTHEST));
            let is_speck = magnitude(mark.outline.bounds().size()) * self.zoom < 2.0;
            self.paths.push(match points[..] {
                // Without a length, its head would point to the right whichever way the move goes.
                [from, to] if mark.ink == Ink::Travel && length(sub(to, from)) < 1.0 => continue,
                [_, _] if matches!(mark.ink, Ink::Travel | Ink::Path) => (class, line(&points)),
                [at, ..] if is_speck => (class + " dot", rounded(at, at, 2.5)),
                [from, .., to] | [from @ to] if radius > 0.0 => (class, rounded(from, to, radius)),
                _ => (class, line(&points) + "z"),
            });
        }
        let mut taken: Vec<Bounds> = Vec::new();
        for mark in figure.marks.iter().rev().filter(|mark| !mark.name.is_empty()) {
            let spots = self.spots(mark, frame);
            let free = spots.iter().find(|spot| !taken.iter().any(|other| other.meets(spot)));
            if let Some(spot) = free.or(spots.first().filter(|_| mark.ink != Ink::Scenery)) {
                self.texts.push((class(mark), [centre(spot)[0], spot.high[1] - 3.0], mark.name.clone()));
                taken.push(*spot);
            }
        }
    }

    /// Where a mark's name could stand, best first: inside it, or else next to it.
    fn spots(&self, mark: &Mark, frame: &Bounds) -> Vec<Bounds> {
        let (bounds, size) =
            (mark.outline.bounds(), [LETTER[0] * mark.name.chars().count() as f64, LETTER[1]]);
        let [a, b] = [bounds.low, bounds.high].map(|corner| self.pixel(corner));
        let seen = Bounds::from_spans(AXES.map(|axis| {
            [a[axis].min(b[axis]).max(frame.low[axis]), a[axis].max(b[axis]).min(frame.high[axis])]
        }));
        if !seen.meets(&seen) {
            return Vec::new();
        }
        let (inner, outer) = (seen.grown(-4.0), seen.grown(4.0));
        let ([left, top], [right, bottom]) = (inner.low, sub(inner.high, size));
        let ([before, above], [x, y]) = (sub(outer.low, size), sub(centre(&seen), scaled(size, 0.5)));
        let mut spots = match mark.ink {
            _ if left > right || top > bottom => Vec::new(),
            // The corners of its bounds may be far from the shape, and so may the middle.
            _ if !mark.is_box && mark.distance(centre(&bounds)) > 0.0 => Vec::new(),
            _ if !mark.is_box => vec![[x, y], [x, y + LETTER[1] + 1.0], [x, y - LETTER[1] - 1.0]],
            Ink::Want | Ink::Got => vec![[right, top], [left, bottom], [right, bottom], [left, top]],
            Ink::Other => vec![[right, bottom], [left, bottom], [right, top], [left, top]],
            _ => vec![[left, top], [right, bottom], [right, top], [left, bottom]],
        };
        spots.extend([[x, above], [x, outer.high[1]], [outer.high[0], y], [before, y]]);
        let within =
            |low: Point| AXES.map(|axis| low[axis].min(frame.high[axis] - size[axis]).max(frame.low[axis]));
        spots.into_iter().map(|low| Bounds::new(within(low), size)).collect()
    }
}

fn class(mark: &Mark) -> &'static str {
    match mark.ink {
        Ink::Tile('-') => "platform",
        Ink::Tile(_) => "tile",
        Ink::Scenery => "scenery",
        Ink::Faint => "faint",
        Ink::Path => "walked",
        Ink::Travel => "travel",
        Ink::Want => "want",
        Ink::Got => "got",
        Ink::Other => "other",
        Ink::Mover => "mover",
    }
}

pub(super) fn line(points: &[Point]) -> String {
    format!("M{}", points.iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect::<Vec<_>>().join("L"))
}

/// Two half circles and the sides that join them.
pub(super) fn rounded(from: Point, to: Point, radius: f64) -> String {
    // Arcs that are given too small a radius become exact half circles.
    let half = |end: Point, by: f64| {
        let side = scaled(across(unit(sub(to, from))), by);
        let ([x0, y0], [x1, y1]) = (add(end, side), sub(end, side));
        format!("{x0:.2} {y0:.2}A.1 .1 0 0 1 {x1:.2} {y1:.2}")
    };
    format!("M{}L{}z", half(to, radius), half(from, -radius))
}
