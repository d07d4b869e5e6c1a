//! Questions about a map: is a box or a point in its solid tiles, and where does a ray meet them?

mod at_rest;
mod cases;
mod constants;
mod ray;

use std::rc::Rc;

use serde_json::Value;

pub(crate) use self::at_rest::{PointInMap, RectInMap};
pub(crate) use self::ray::RayInMap;
use super::edits::{MapEdit, clutter};
use super::scale::Scale;
use crate::contract::Touch;
use crate::error::{Error, Result};
use crate::exact::{Num, NumberKind, Vector};
use crate::judge::Question;
use crate::judge::moves::is_round;
use crate::model::{Case, Edit, Parts};
use crate::oracle::convex::Convex;
use crate::oracle::tiles::ray::{blocks, entry};
use crate::picture::{Drawing, MapDrawing, Picture, Role};
use crate::setup::Setup;
use crate::shape::plane::sub;
use crate::shape::{Bounds, Rect, Shape, Tile, TileMap};
use crate::text::json::{Object, Read, ToJson};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Probe {
    Rect(Rect),
    Point(Vector),
    Ray { from: Vector, by: Vector },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MapCase {
    pub map: TileMap,
    pub probe: Probe,
}

impl ToJson for MapCase {
    fn write(&self, out: &mut Vec<u8>) {
        let object = Object::begin(out);
        match self.probe {
            Probe::Rect(a) => object.field("a", a).field("b", &self.map),
            Probe::Point(point) => object.field("shape", &self.map).field("point", point),
            Probe::Ray { from, by } => object.field("from", from).field("by", by).field("shape", &self.map),
        }
        .end();
    }
}

impl Case for MapCase {
    fn read(value: &Value, setup: &Setup) -> Result<Self> {
        let vector = |key| value.field(key, |vector| setup.format.number.read_vector(vector));
        let (key, probe) = match setup.terms.suite.query {
            "overlap" => ("b", Probe::Rect(value.field("a", |a| setup.format.read(a))?)),
            "point" => ("shape", Probe::Point(vector("point")?)),
            _ => ("shape", Probe::Ray { from: vector("from")?, by: vector("by")? }),
        };
        let case = Self { map: value.field(key, TileMap::read)?, probe };
        case.check()?;
        Ok(case)
    }

    fn parts(&mut self) -> Parts<'_> {
        match &mut self.probe {
            Probe::Rect(a) => Parts { rects: vec![(0, a)], ..Parts::default() },
            Probe::Point(point) => Parts { points: vec![point], ..Parts::default() },
            Probe::Ray { from, by } => Parts { points: vec![from], moves: vec![by], ..Parts::default() },
        }
    }

    fn weight(&self) -> u64 {
        2 + self.map.tiles().len() as u64 / 64
    }

    fn edits(&self, setup: &Setup) -> Vec<Edit<Self>> {
        let setup = Rc::new(setup.clone());
        let as_edit = |edit: MapEdit| -> Edit<Self> {
            let setup = setup.clone();
            Box::new(move |case| {
                let bounds = case.bounds();
                let (map, low) = edit.apply(&case.map, 0, bounds.low)?;
                let probe = match case.probe {
                    Probe::Rect(_) => Probe::Rect(Scale::new(&setup, map.tile()).rect(low, bounds.size())),
                    Probe::Point(_) => Probe::Point(setup.vector(low)),
                    Probe::Ray { by, .. } => Probe::Ray { from: setup.vector(low), by },
                };
                Some(Self { map, probe })
            })
        };
        MapEdit::all(&self.map, 0).into_iter().map(as_edit).collect()
    }

    fn clutter(&self) -> f64 {
        clutter(&self.map)
    }
}

impl MapCase {
    /// The box, the point, or the start of the ray.
    fn bounds(&self) -> Bounds {
        match self.probe {
            Probe::Rect(a) => a.written_bounds(),
            Probe::Point(point) | Probe::Ray { from: point, .. } => {
                Bounds::new(point.map(Num::approx), [0.0; 2])
            }
        }
    }

    fn by(&self) -> [f64; 2] {
        if let Probe::Ray { by, .. } = self.probe { by.map(Num::approx) } else { [0.0; 2] }
    }

    fn hull(&self) -> Bounds {
        self.bounds().union(&self.bounds().moved(self.by()))
    }

    fn area(&self) -> Bounds {
        Bounds::new([0.0; 2], self.map.size().map(|tiles| tiles as f64 * self.map.tile()))
    }

    /// Refuses the tiles that mean nothing to a thing that does not walk.
    fn check(&self) -> Result<()> {
        let Some(index) = self.map.tiles().iter().position(|tile| ![Tile::Empty, Tile::Solid].contains(tile))
        else {
            return Ok(());
        };
        let (row, column) = (index / self.map.columns(), index % self.map.columns());
        Err(Error::input(format!("row {row}, column {column}: only `tiles` takes platforms and slopes")))
    }

    /// The margin and rounding, which a walk from tile to tile adds up.
    fn slack(&self, setup: &Setup) -> f64 {
        let magnitude = self.hull().union(&self.area()).magnitude();
        let tiles_crossed = (self.by()[0].abs() + self.by()[1].abs()) / self.map.tile();
        setup.slack_in_steps(magnitude, 2.0 + tiles_crossed / 4.0)
    }

    /// Puts the probe and the solid tiles near it to `judge`.
    fn ask<T>(&self, setup: &Setup, judge: impl FnOnce(Question<'_>) -> T) -> T {
        let (probe, by) = match self.probe {
            Probe::Rect(a) => (Shape::Rect(a), None),
            Probe::Point(point) => (Shape::Point(point), None),
            Probe::Ray { from, by } => (Shape::Point(from), Some(by)),
        };
        let (slack, start) = (self.slack(setup), self.bounds());
        let room = 2.0 * slack + self.map.tile() / 64.0;
        let is_near = |block: &Bounds| {
            let around = Bounds { low: sub(block.low, start.size()), high: block.high };
            entry(start.low, self.by(), &around.grown(room)).is_some()
        };
        let blocks: Vec<Shape> = blocks(&self.map, &self.hull().grown(room))
            .filter(is_near)
            .map(|it| Shape::of_bounds(&it))
            .collect();
        let parts: Vec<Convex<'_>> = blocks.iter().map(Convex::new).collect();
        judge(Question::new(setup, &Convex::new(&probe), &parts, slack).moving(by, None))
    }

    /// A length just past the rounding of the oracle's own sums, by which touching is told from the rest.
    fn hair(&self) -> f64 {
        4.0 * NumberKind::F64.ulp(self.hull().union(&self.area()).magnitude())
    }

    /// How the contract has exact touching count, if that can be held against this case.
    fn touching(&self, setup: &Setup) -> Touch {
        let Bounds { low, high } = self.bounds();
        let is_exact = low.into_iter().chain(high).chain(self.by()).chain([self.map.tile()]).all(is_round);
        let is_enforced = is_exact && setup.terms.margin == 0.0 && setup.terms.declares("touching");
        if is_enforced { setup.terms.touching } else { Touch::Either }
    }

    fn is_admitted(&self, setup: &Setup) -> bool {
        let (terms, slack) = (&setup.terms, self.slack(setup));
        let is_sound = match self.probe {
            Probe::Rect(_) if !terms.bodies.is_empty() => {
                Scale::new(setup, self.map.tile()).is_declared_body(self.bounds().size())
            }
            Probe::Rect(_) => self
                .bounds()
                .size()
                .iter()
                .all(|&side| side > 4.0 * slack && (terms.min_size..=terms.max_size).contains(&side)),
            Probe::Point(_) => true,
            Probe::Ray { .. } => {
                self.by() != [0.0; 2] && self.by().iter().all(|part| part.abs() <= terms.max_move)
            }
        };
        // A map starts at the origin, whatever the domain says.
        let room = self.area().union(&Bounds { low: [setup.range[0]; 2], high: [setup.range[1]; 2] });
        is_sound
            && room.union(&self.hull()) == room
            && (terms.tile == 0.0 || terms.tile == self.map.tile())
            && 4.0 * slack < self.map.tile()
            && self.check().is_ok()
    }

    fn picture(&self, finish: impl FnOnce(Drawing) -> Drawing) -> Picture {
        let label = match self.probe {
            Probe::Rect(_) => "a",
            Probe::Point(_) => "point",
            Probe::Ray { .. } => "ray",
        };
        let drawing = finish(Drawing::default().with(label, self.bounds(), Role::Mover));
        Picture::Map(MapDrawing {
            tile: self.map.tile(),
            rows: self.map.lines(),
            drawing,
            ..MapDrawing::default()
        })
    }
}

mod class {
    use crate::model::verdict::{FAR_HINT, FRACTION_HINT, ROOM};

    crate::model::classes! {
        HIT = "in-solid" needs ROOM;
        CLEAR = "clear" needs ROOM;
        NEGATIVE = "before-the-map" needs "negative coordinates in the domain", hint "It fails only left of the map or above it: look for rounding towards zero, or a negative index that wraps.";
        BEYOND = "beyond-the-map" needs ROOM, hint "It fails only right of the map or below it, where all is empty.";
        TIME = "time" needs "answers that give a time";
        FRACTION = "fraction", hint FRACTION_HINT;
        OTHER_TILE = "other-tile", hint "It fails only with tiles that are not 16 wide. If the game has one size, declare `tile` in [domain].";
        FAR = "far", hint FAR_HINT;
    }
}

/// The classes that all three questions share.
fn classes(setup: &Setup, case: &MapCase, is_hit: bool) -> u64 {
    use crate::model::verdict::class_if;
    let (hull, area) = (case.hull(), case.area());
    (if is_hit { class::HIT } else { class::CLEAR })
        | class_if(hull.low[0].min(hull.low[1]) < 0.0, class::NEGATIVE)
        | class_if(hull.high[0] >= area.high[0] || hull.high[1] >= area.high[1], class::BEYOND)
        | class_if(hull.low.iter().chain(&hull.high).any(|edge| edge.fract() != 0.0), class::FRACTION)
        | class_if(setup.terms.tile == 0.0 && case.map.tile() != super::scale::USUAL_TILE, class::OTHER_TILE)
        | class_if(hull.magnitude() > 100.0 * case.map.tile(), class::FAR)
}

fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
    let touching = ("touching", "either answer passes; declare `touching` to hold the code to one".into());
    let tiny = (
        "tiny-gaps",
        "never sent: no gap or depth is under a sixteenth of a pixel, so that an epsilon passes".into(),
    );
    let is_enforced = setup.terms.declares("touching") && setup.terms.touching != Touch::Either;
    let long =
        ("long-rays", format!("never sent: no ray is longer than {} tiles on an axis", cases::LONGEST_RAY));
    let all =
        [(!is_enforced, touching), (!setup.is_integer(), tiny), (setup.terms.suite.query == "ray", long)];
    all.into_iter().filter_map(|(applies, untested)| applies.then_some(untested)).collect()
}
