//! A finding as something to draw, for any renderer.

use crate::exact::AXES;
pub(crate) use crate::shape::Outline;
use crate::shape::{Bounds, Shape};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Picture {
    Drawing(Drawing),
    Timeline(Vec<Moment>),
    Map(MapDrawing),
    /// A body in a level. Its last still is the wrong frame, and one before that has only the body as it was.
    Level(Film),
}

/// What a shape is in a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Shape a, or the first body of a script's wrong pair.
    Mover,
    /// Shape b, or the second body of that pair.
    Other,
    /// A wall, or any further body.
    Scenery,
    /// A solid body that blocks from one side only.
    Platform,
    /// Where a should have been stopped or pushed.
    Want,
    /// Where the subject put it.
    Got,
}

pub(crate) fn centre(bounds: &Bounds) -> [f64; 2] {
    AXES.map(|axis| finite(bounds.low[axis]).midpoint(finite(bounds.high[axis])))
}

/// An edge that overflowed is drawn at the end of the floats.
pub(crate) fn finite(at: f64) -> f64 {
    if at.is_nan() { 0.0 } else { at.clamp(f64::MIN, f64::MAX) }
}

impl Bounds {
    /// Whether every edge is finite. A subject's answer may put a shape anywhere.
    pub(crate) fn is_drawable(&self) -> bool {
        self.low.iter().chain(&self.high).all(|edge| edge.is_finite())
    }
}

/// One shape of a picture.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawn {
    pub label: String,
    /// With `low == high`, a point.
    pub bounds: Bounds,
    /// `None` if the shape is its bounds.
    pub outline: Option<Outline>,
    pub role: Role,
}

impl Drawn {
    pub fn rect(label: impl Into<String>, bounds: Bounds, role: Role) -> Self {
        Self { label: label.into(), bounds, outline: None, role }
    }

    pub fn outlined(label: impl Into<String>, outline: Outline, role: Role) -> Self {
        Self { label: label.into(), bounds: outline.bounds(), outline: Some(outline), role }
    }

    pub fn to_outline(&self) -> Outline {
        let Bounds { low, high } = self.bounds;
        let corners = [low, [high[0], low[1]], high, [low[0], high[1]]];
        self.outline.clone().unwrap_or_else(|| Outline::new(corners, 0.0))
    }

    pub fn moved(&self, by: [f64; 2]) -> Self {
        let outline = self.outline.as_ref().map(|outline| outline.moved(by));
        Self { label: self.label.clone(), bounds: self.bounds.moved(by), outline, role: self.role }
    }
}

/// Shapes in the plane. A ray is a point with a `travel`, by any label but `a`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Drawing {
    pub shapes: Vec<Drawn>,
    /// The whole move that the first shape tries, relative to the others.
    pub travel: Option<[f64; 2]>,
    /// The exact gap between the first two shapes or, if negative, their depth.
    pub separation: Option<f64>,
    /// What the legend calls the right outcome and the subject's, if they are not places that the first shape ends in.
    pub outcomes: Option<[&'static str; 2]>,
}

impl Drawing {
    pub fn with(self, label: impl Into<String>, bounds: Bounds, role: Role) -> Self {
        self.with_shape(Drawn::rect(label, bounds, role))
    }

    pub fn with_shape(mut self, shape: Drawn) -> Self {
        self.shapes.push(shape);
        self
    }

    /// Adds the first shape again with all its parts, moved to where it should be and to where the subject put it.
    pub fn with_outcomes(self, want: Option<[f64; 2]>, got: Option<[f64; 2]>) -> Self {
        let (start, mut drawing) = (self.shapes.clone(), self);
        for (label, by, role) in [("want", want, Role::Want), ("got", got, Role::Got)] {
            let parts =
                start.iter().take_while(|it| (&it.label, it.role) == (&start[0].label, start[0].role));
            drawing
                .shapes
                .extend(parts.filter_map(|it| Some(Drawn { label: label.into(), role, ..it.moved(by?) })));
        }
        drawing
    }

    /// Adds the points of a right answer, and those of the subject's.
    pub fn with_points(mut self, want: &[[f64; 2]], got: &[[f64; 2]]) -> Self {
        self.outcomes = Some(["a right point", "a point of the answer"]);
        for (label, points, role) in [("want", want, Role::Want), ("got", got, Role::Got)] {
            self.shapes
                .extend(points.iter().map(|&at| Drawn::rect(label, Bounds { low: at, high: at }, role)));
        }
        self
    }

    pub fn with_role(&self, role: Role) -> Option<&Drawn> {
        self.shapes.iter().find(|shape| shape.role == role)
    }

    pub fn is_ray(&self) -> bool {
        self.travel.is_some()
            && self
                .shapes
                .first()
                .is_some_and(|first| first.bounds.low == first.bounds.high && first.label != "a")
    }

    /// Where the first shape would be after its whole move.
    pub fn destination(&self) -> Option<Drawn> {
        let travel = self.travel.filter(|travel| *travel != [0.0; 2])?;
        Some(self.shapes.first()?.moved(travel))
    }

    pub fn apart_by(self, separation: f64) -> Self {
        Self { separation: Some(separation), ..self }
    }

    pub fn moving_by(self, travel: [f64; 2]) -> Self {
        Self { travel: Some(travel), ..self }
    }
}

/// A tile map with something on it. It is drawn as its rows are written, so y grows downwards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MapDrawing {
    /// The side of a tile. The first tile's corner is at 0, 0.
    pub tile: f64,
    /// As on the wire. A picture shows the part around what is on the map.
    pub rows: Vec<String>,
    /// Where the body was before the step that `drawing` shows, from its start on.
    pub path: Vec<Bounds>,
    /// A rectangle, a point or a ray. Of a walk, the wrong step: the body before it, the move, and the outcomes.
    pub drawing: Drawing,
    /// The number of that step, counted from 1.
    pub step: Option<usize>,
}

/// One step of a script.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moment {
    /// Counted from 1.
    pub number: u64,
    /// The step's length, where time matters.
    pub dt: Option<f64>,
    pub ops: Vec<String>,
    /// The enabled bodies after the operations.
    pub bodies: Vec<Drawn>,
    /// `None` if there was no answer.
    pub got: Option<Vec<String>>,
    pub want: Vec<String>,
    /// Whether this is where the finding's fault shows.
    pub wrong: bool,
}

impl Drawn {
    /// One for each part of a compound, or else one.
    pub fn each(label: &str, shape: &Shape, role: Role) -> Vec<Self> {
        shape.members().iter().map(|part| Self::of(label, part, role)).collect()
    }

    pub fn of(label: impl Into<String>, shape: &Shape, role: Role) -> Self {
        match shape {
            Shape::Rect(_) | Shape::Point(_) => Self::rect(label, shape.bounds(), role),
            _ => {
                let outline = shape.outline();
                Self::outlined(label, Outline::new(outline.points.iter().copied(), outline.radius), role)
            }
        }
    }
}

/// Parts of a level, each with whether it is one-way.
pub(crate) type Scenery = Vec<(Drawn, bool)>;

/// The last frames of a played game, as far as they lie in a window. The body that they are about is the mover.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Film {
    pub window: Bounds,
    pub scenery: Scenery,
    /// Whether the level has a tile map, whose rows are written downwards.
    pub has_map: bool,
    /// Lines that the finding is about, each with what it is, such as a seam.
    pub lines: Vec<(Bounds, &'static str)>,
    pub stills: Vec<Still>,
}

impl Film {
    /// The body that it is about, frame by frame.
    pub fn way(&self) -> impl DoubleEndedIterator<Item = (&Still, &Drawn)> {
        self.stills.iter().filter_map(|it| Some((it, it.bodies.iter().find(|it| it.role == Role::Mover)?)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Still {
    /// Counted from 1.
    pub number: u64,
    /// Such as `right+jump`. Empty if they are not known.
    pub keys: String,
    /// Solid ones are scenery.
    pub bodies: Vec<Drawn>,
}

/// A level, and where play went in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chart {
    pub window: Bounds,
    pub scenery: Scenery,
    /// At the start.
    pub player: Bounds,
    /// The squares that the player's centre has been in, and whether a game from the real start got there.
    pub visited: Vec<(Bounds, bool)>,
    /// Stretches of surface, each as the centre of a player who is up against it, and the way that it looks.
    pub touched: Vec<([f64; 2], usize)>,
    pub untouched: Vec<([f64; 2], usize)>,
    /// Each code, and where it showed.
    pub findings: Vec<(String, [f64; 2])>,
    pub y_down: bool,
}
