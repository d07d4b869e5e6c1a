//! A finding as something to draw, for any renderer.

use crate::geometry::Bounds;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Picture {
    Drawing(Drawing),
    Timeline(Vec<Moment>),
}

/// What a box is in a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Box a, or the first body of a script's wrong pair.
    Mover,
    /// Box b, or the second body of that pair.
    Other,
    /// A wall, or any further body.
    Scenery,
    /// Where a should have been stopped or pushed.
    Want,
    /// Where the subject put it.
    Got,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub label: String,
    /// With `low == high`, a point.
    pub bounds: Bounds,
    pub role: Role,
}

/// Boxes in the plane. Its y axis points up.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Drawing {
    pub shapes: Vec<Shape>,
    /// The whole move that the first shape tries, relative to the others.
    pub travel: Option<[f64; 2]>,
    /// The exact gap between the first two shapes or, if negative, their depth.
    pub separation: Option<f64>,
}

impl Drawing {
    pub fn with(mut self, label: impl Into<String>, bounds: Bounds, role: Role) -> Self {
        self.shapes.push(Shape { label: label.into(), bounds, role });
        self
    }

    /// Adds the first shape again, moved to where it should be and to where the subject put it.
    pub fn with_outcomes(self, want: Option<[f64; 2]>, got: Option<[f64; 2]>) -> Self {
        let start = self.shapes[0].bounds;
        let outcomes = [("want", want, Role::Want), ("got", got, Role::Got)].into_iter();
        outcomes.fold(self, |drawing, (label, by, role)| match by {
            Some(by) => drawing.with(label, start.moved(by), role),
            None => drawing,
        })
    }

    pub fn apart_by(self, separation: f64) -> Self {
        Self { separation: Some(separation), ..self }
    }

    pub fn moving_by(self, travel: [f64; 2]) -> Self {
        Self { travel: Some(travel), ..self }
    }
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
    pub bodies: Vec<Shape>,
    /// `None` if there was no answer.
    pub got: Option<Vec<String>>,
    pub want: Vec<String>,
    /// Whether this is where the finding's fault shows.
    pub wrong: bool,
}
