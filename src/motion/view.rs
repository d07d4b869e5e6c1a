//! One body in one frame, with all that is near it, as each rule sees it.

use super::figure::{Gap, travel};
use super::{Figure, Keys, Level, Role, way_of};
use crate::oracle::script::Id;
use crate::setup::Setup;
use crate::shape::Bounds;
use crate::shape::plane::{Point, dot, magnitude};

/// The skin, as a share of a body's shorter side.
pub(crate) const SKIN: f64 = 1.0 / 8.0;

/// What holds for all bodies in a frame.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub setup: &'a Setup,
    pub level: &'a Level,
    /// The level's bounds, or else the box around its solids.
    pub area: Option<Bounds>,
    /// Counted from 1.
    pub frame: u64,
    pub dt: f64,
    /// `None` if they are not known.
    pub keys: Option<Keys>,
}

/// Another body, whose layers match.
#[derive(Clone, Debug)]
pub(crate) struct Other {
    pub id: Id,
    pub figure: Figure,
    /// Where it was, unless it is new or was put here.
    pub before: Option<Bounds>,
    pub role: Role,
}

/// A piece of the level or another body, measured from the one that is judged.
#[derive(Clone, Debug)]
pub(crate) struct Near {
    pub figure: Figure,
    pub role: Role,
    /// `None` for the level.
    pub id: Option<Id>,
    pub by: Point,
    /// The furthest that any of its edges has moved.
    pub moved: f64,
    /// Whether it was here a frame ago, or near enough to have moved here.
    pub is_steady: bool,
    pub gap: Gap,
}

impl Near {
    #[inline]
    pub fn of_level(piece: &super::level::Piece, body: &Figure) -> Self {
        let (figure, role) =
            (piece.figure.clone(), Role { solid: true, one_way: piece.one_way, ..Role::default() });
        Self { gap: body.gap(&figure), figure, role, id: None, by: [0.0; 2], moved: 0.0, is_steady: true }
    }

    pub(super) fn of_body(other: &Other, body: &Figure) -> Self {
        let (now, before) = (other.figure.bounds, other.before.unwrap_or(other.figure.bounds));
        let edges = [0, 1]
            .map(|axis| magnitude([now.low[axis] - before.low[axis], now.high[axis] - before.high[axis]]));
        let moved = edges[0].hypot(edges[1]);
        // A lift that starts over, or a pipe that is used again, has not swept all that lies between.
        let is_steady =
            other.before.is_some() && moved <= 2.0 * body.longer_side().max(other.figure.shorter_side());
        let (figure, gap) = (other.figure.clone(), body.gap(&other.figure));
        Self {
            figure,
            role: other.role,
            id: Some(other.id),
            by: travel(&before, &now),
            moved,
            is_steady,
            gap,
        }
    }

    /// Whether it blocks from every side.
    pub fn is_wall(&self) -> bool {
        self.role.solid && self.role.one_way.is_none()
    }

    /// The bit of the way out of it, if the body is up against one of its faces.
    pub fn touched_side(&self, reach: f64) -> u8 {
        let Gap { clearance, normal, facing } = self.gap;
        let blocks =
            self.role.one_way.is_none_or(|side| dot(side, normal) > 0.7 && clearance >= -reach - self.moved);
        u8::from(self.role.solid && clearance <= reach + self.moved && facing > reach && blocks)
            << way_of(normal)
    }
}

pub(super) struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub role: Role,
    pub now: &'a Figure,
    /// `None` if it is new, or was put here.
    pub before: Option<&'a Figure>,
    pub by: Point,
    /// The shorter side.
    pub side: f64,
    /// What the game and the judge may have lost to rounding.
    pub rounding: f64,
    pub margin: Option<f64>,
    pub near: &'a [Near],
}

impl View<'_> {
    /// How far a body that is up against a solid may be from it.
    pub fn reach(&self) -> f64 {
        SKIN * self.side + self.rounding
    }

    /// How deep it may be in something that has moved so far.
    pub fn skin(&self, moved: f64) -> f64 {
        self.rounding + self.margin.unwrap_or(SKIN * self.side + moved)
    }

    pub fn is_deep_in(&self, near: &Near) -> bool {
        -near.gap.clearance > self.skin(near.moved)
    }

    pub fn solids(&self) -> impl Iterator<Item = &Near> + Clone {
        self.near.iter().filter(|near| near.role.solid)
    }

    pub fn walls(&self) -> impl Iterator<Item = &Near> + Clone {
        self.near.iter().filter(|near| near.is_wall())
    }

    /// Bodies of about one size are taken to be of one kind, and to move alike.
    pub fn kind(&self) -> u16 {
        if self.role.player { 0 } else { (self.side.to_bits() >> 51) as u16 + 1 }
    }

    /// Whether the level ends within `distance` in this way.
    pub fn is_at_edge(&self, way: usize, distance: f64) -> bool {
        let (axis, own) = (way / 2, &self.now.bounds);
        self.scene.area.is_some_and(|area| match way % 2 {
            0 => own.low[axis] - distance <= area.low[axis],
            _ => own.high[axis] + distance >= area.high[axis],
        })
    }
}
