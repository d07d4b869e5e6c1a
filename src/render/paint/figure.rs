//! A picture that is ready to be drawn. Its lengths are in rows of text, and a letter is half a row wide.

use crate::picture::Outline;
use crate::shape::plane::{Point, from_segment, length, sub};

/// How a mark is drawn. A later ink covers an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum Ink {
    /// With the tile's symbol.
    Tile(char),
    Scenery,
    /// Where a shape was, or where its whole move would take it.
    Faint,
    /// One earlier step of a walk.
    Path,
    Travel,
    Want,
    Got,
    Other,
    Mover,
}

/// One shape or line.
#[derive(Clone)]
pub(in crate::render) struct Mark {
    pub ink: Ink,
    pub outline: Outline,
    /// Whether it fills its bounds.
    pub is_box: bool,
    /// What is written beside it. May be empty.
    pub name: String,
    /// What the legend says of it. May be empty.
    pub meaning: &'static str,
}

impl Mark {
    pub fn new(ink: Ink, outline: Outline, meaning: &'static str) -> Self {
        Self { ink, outline, is_box: false, name: String::new(), meaning }
    }

    pub fn is_point(&self) -> bool {
        self.outline.bounds().size() == [0.0; 2]
    }

    /// The point of its edges, without the radius, that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        let offsets = self.outline.edges().map(|edge| from_segment(edge, point));
        sub(point, offsets.min_by(|a, b| length(*a).total_cmp(&length(*b))).unwrap_or_default())
    }

    /// How far a point is outside it or, if negative, inside.
    pub fn distance(&self, point @ [x, y]: Point) -> f64 {
        let crosses = |[[x0, y0], [x1, y1]]: &[Point; 2]| {
            (*y0 > y) != (*y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0)
        };
        let is_inside =
            self.outline.points.len() > 2 && self.outline.edges().filter(crosses).count() % 2 == 1;
        let to_edge = length(sub(point, self.nearest(point)));
        (if is_inside { -to_edge } else { to_edge }) - self.outline.radius
    }
}

/// What the shapes lie among.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::render) enum Ground {
    #[default]
    Open,
    Walls,
    Map,
    /// Solids of any shape, to scale, with all the places of a body in one picture.
    Level,
}

/// A number on an axis.
pub(in crate::render) struct Tick {
    pub place: f64,
    pub text: String,
}

/// A magnified part of a figure.
pub(in crate::render) struct Closeup {
    /// Its middle, in the whole figure.
    #[cfg_attr(not(feature = "html"), allow(dead_code))]
    pub focus: Point,
    pub caption: String,
    pub figure: Figure,
}

#[derive(Default)]
pub(in crate::render) struct Figure {
    pub ground: Ground,
    /// It starts at 0, 0. Marks may reach beyond it.
    pub size: Point,
    pub y_down: bool,
    pub is_to_scale: bool,
    /// In the order of their inks.
    pub marks: Vec<Mark>,
    /// On x and on y, from the one that matters most.
    pub ticks: [Vec<Tick>; 2],
    /// Among solids, the places of the body with their titles, for a medium that cannot show them in one.
    pub places: Vec<(Ink, Vec<String>)>,
    pub closeups: Vec<Closeup>,
    /// What the legend adds to the meanings of the marks.
    pub notes: Vec<String>,
    /// Lines to go under the legend.
    pub remarks: Vec<String>,
}

impl Figure {
    pub fn with_ink(&self, ink: Ink) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.ink == ink)
    }

    /// The lines of numbers along an axis. Two share a line if they are as far apart as the first `needs`.
    pub fn numbers(&self, axis: usize, needs: &dyn Fn(&str) -> f64) -> Vec<Vec<&Tick>> {
        // Without a scale, an edge is known only by its number.
        let mut lines = vec![Vec::new(); if axis == 0 && !self.is_to_scale { 2 } else { 1 }];
        for tick in &self.ticks[axis] {
            let is_clear_of = |other: &&Tick| {
                tick.place - other.place >= needs(&other.text)
                    || other.place - tick.place >= needs(&tick.text)
            };
            if let Some(line) = lines.iter_mut().find(|line| line.iter().all(is_clear_of)) {
                line.push(tick);
            }
        }
        lines.retain(|line| !line.is_empty());
        lines
    }
}
