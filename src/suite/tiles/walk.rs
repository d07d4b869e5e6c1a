//! A walk through a map, and where a mover says that it took the body.

use std::sync::Arc;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::exact::{AXES, Num, NumberKind, Vector};
use crate::model::{Answer, Case, Edit, Parts};
use crate::oracle::solids::depth;
use crate::oracle::tiles::slopes::highest_surface;
use crate::setup::Setup;
use crate::shape::{Bounds, Form, Rect, Tile, TileMap};
use crate::text::json::{Object, Read, ToJson};

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub map: TileMap,
    pub a: Rect,
    pub moves: Vec<Vector>,
    /// Where the map was cut from one of the user's levels. It is not sent.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub level: Arc<str>,
    /// The level's column and row of the map's first tile.
    pub first: [i64; 2],
}

impl PartialEq for Walk {
    fn eq(&self, other: &Self) -> bool {
        (&self.a, &self.moves, &self.map) == (&other.a, &other.moves, &other.map)
    }
}

impl ToJson for Walk {
    fn write(&self, out: &mut Vec<u8>) {
        self.map.fields(Object::begin(out)).field("a", self.a).field("moves", &self.moves).end();
    }
}

impl Case for Walk {
    const STARTS_AFRESH: bool = true;

    fn read(value: &Value, &Setup { format, .. }: &Setup) -> Result<Self> {
        // A move may be a fraction even where positions are integers.
        let read_part = |part: &Value| match format.number.read(part) {
            Err(_) if format.number.is_integer() && part.integer().is_none() => NumberKind::F64.read(part),
            read => read,
        };
        let read_move = |by: &Value| by.tuple().and_then(|[x, y]| Ok([read_part(x)?, read_part(y)?]));
        let walk = Self {
            map: TileMap::read(value)?,
            a: value.field("a", |a| format.read(a))?,
            moves: value.field("moves", |moves| moves.each(read_move))?,
            origin: None,
        };
        walk.check()?;
        Ok(walk)
    }

    fn parts(&mut self) -> Parts<'_> {
        Parts { rects: vec![(0, &mut self.a)], moves: self.moves.iter_mut().collect(), ..Parts::default() }
    }

    fn weight(&self) -> u64 {
        2 + self.moves.len() as u64 + self.map.tiles().len() as u64 / 64
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        super::edits::of_walk(setup, self)
    }

    fn clutter(&self) -> f64 {
        16.0 * self.moves.len() as f64 + super::edits::clutter(&self.map)
    }

    fn origin(&self) -> Option<String> {
        let (origin, start) = (self.origin.as_ref()?, self.start());
        let [column, row] = AXES.map(|axis| origin.first[axis] + (start.low[axis] / self.map.tile()) as i64);
        Some(format!("{}, column {column}, row {row}", origin.level))
    }
}

impl Walk {
    pub fn start(&self) -> Bounds {
        self.a.written_bounds()
    }

    pub fn size(&self) -> [f64; 2] {
        AXES.map(|axis| {
            let (first, second) = (self.a.fields[axis].approx(), self.a.fields[axis + 2].approx());
            match self.a.form {
                Form::Xywh => second,
                Form::Corners => second - first,
                Form::Center => 2.0 * second,
            }
        })
    }

    /// How far the point that an answer gives lies from the body's low corner.
    pub fn anchor(&self) -> [f64; 2] {
        if self.a.form == Form::Center { self.size().map(|side| side / 2.0) } else { [0.0; 2] }
    }

    /// The body where an answer puts it.
    pub fn body_at(&self, at: &Vector) -> Bounds {
        let anchor = self.anchor();
        Bounds::new(AXES.map(|axis| at[axis].approx() - anchor[axis]), self.size())
    }

    /// Refuses a body that has no size or does not fit where it starts.
    pub fn check(&self) -> Result<()> {
        if self.a.has_zero_size() || self.a.has_negative_size() {
            return Err(Error::input(format!("the body {} needs a width and a height", self.a)));
        }
        match self.tile_at_start() {
            Some([column, row]) => Err(Error::input(format!(
                "the body {} does not fit: it starts in the solid tile at row {row}, column {column}",
                self.a
            ))),
            None => Ok(()),
        }
    }

    fn tile_at_start(&self) -> Option<[i64; 2]> {
        solid_at(&self.map, &self.start())
    }

    /// The largest coordinate that the walk can meet.
    pub fn magnitude(&self) -> f64 {
        (self.map.columns().max(self.map.rows()) as f64 * self.map.tile()).max(self.start().magnitude())
    }
}

/// The column and row of a solid or a slope that a body is in.
pub(super) fn solid_at(map: &TileMap, body: &Bounds) -> Option<[i64; 2]> {
    let holds = |&(place, tile): &([i64; 2], Tile)| {
        let square = map.square(place);
        let is_low = || body.high[1] > highest_surface(&square, tile, [body.low[0], body.high[0]]);
        depth(body, &square) > 0.0 && (tile == Tile::Solid || (tile.is_slope() && is_low()))
    };
    map.near(body).find(holds).map(|(place, _)| place)
}

/// A mover's answer to one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stand {
    /// The first two fields of the body's rectangle.
    pub at: Vector,
    pub on_ground: Option<bool>,
}

impl ToJson for Stand {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("at", self.at).optional("on_ground", self.on_ground).end();
    }
}

impl Answer for Vec<Stand> {
    fn read(value: &Value) -> Result<Self> {
        let stand = |item: &Value| {
            Ok(Stand {
                at: item.field("at", Num::read_answer)?,
                on_ground: item.maybe("on_ground", Value::boolean)?,
            })
        };
        let numbered = value.list()?.iter().zip(1..);
        numbered
            .map(|(item, move_number)| {
                stand(item).map_err(|error: Error| error.at(format_args!("move {move_number}")))
            })
            .collect()
    }
}
