//! How far does a box get among solids?

mod cases;
mod judge;

use serde_json::Value;

use super::{Ask, Suite};
use crate::contract::{Response, Rule};
use crate::error::Result;
use crate::exact::{Num, Vector, to_digits};
use crate::generate::{Exhaustive, Random};
use crate::model::extent::Extent;
use crate::model::{Case, Control, Convention, Edit, Fault, Parts, Verdict};
use crate::oracle::overlap::{Relation, relation};
use crate::oracle::walls::Room;
use crate::picture::{Drawing, Picture, Role};
use crate::setup::Setup;
use crate::shape::{Aabb, Rect};
use crate::text::json::{Object, Read, ToJson};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WallsCase {
    pub a: Rect,
    pub da: Vector,
    pub walls: Vec<Rect>,
}

impl ToJson for WallsCase {
    fn write(&self, out: &mut Vec<u8>) {
        Object::begin(out).field("a", self.a).field("da", self.da).field("walls", &self.walls).end();
    }
}

impl Case for WallsCase {
    fn read(value: &Value, &Setup { format, .. }: &Setup) -> Result<Self> {
        Ok(Self {
            a: value.field("a", |a| format.read(a))?,
            da: value.field("da", |da| format.number.read_vector(da))?,
            walls: value.field("walls", |walls| walls.each(|wall| format.read(wall)))?,
        })
    }

    fn parts(&mut self) -> Parts<'_> {
        let rects = std::iter::once(&mut self.a).chain(&mut self.walls).enumerate().collect();
        Parts { rects, moves: vec![&mut self.da], ..Parts::default() }
    }

    fn weight(&self) -> u64 {
        1 + self.walls.len() as u64
    }

    fn edits(&self, _: &Setup) -> Vec<Edit<Self>> {
        let without = |range: std::ops::Range<usize>| -> Edit<Self> {
            Box::new(move |case| {
                let mut fewer = case.clone();
                fewer.walls.drain(range.start.min(case.walls.len())..range.end.min(case.walls.len()));
                Some(fewer)
            })
        };
        crate::shrink::script::chunks(self.walls.len()).map(without).collect()
    }

    fn clutter(&self) -> f64 {
        self.walls.len() as f64
    }

    fn measure(&self, extent: &mut Extent) {
        extent.bodies = self.walls.len() as u64;
    }
}

impl WallsCase {
    fn room(&self) -> Result<Room> {
        Room::new(&Aabb::new(&self.a), &self.da, &self.walls.iter().map(Aabb::new).collect::<Vec<_>>())
    }

    /// The largest coordinate that resolving the move meets.
    fn magnitude(&self) -> f64 {
        let start = self.a.written_bounds();
        let travel = start.union(&start.moved(self.da.map(Num::approx)));
        self.walls.iter().fold(travel, |all, wall| all.union(&wall.written_bounds())).magnitude()
    }
}

pub(crate) struct Walls;

impl Suite for Walls {
    type Case = WallsCase;
    type Answer = Vector;

    const NAME: &'static str = "walls";
    const CODES: &'static [&'static crate::model::Code] = judge::code::ALL;
    const CLASSES: &'static [crate::model::Class] = judge::class::ALL;
    const SEEDED: u64 = 11_808;
    const CHUNK: u64 = 500;

    /// A skin is a gap that is the same after a short run and a long one, and no wider than a quarter of a pixel.
    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        let rounding = setup.slack(setup.lattice.centre.abs() + 16.0 * setup.lattice.step);
        let mut gap = |(case, room): (WallsCase, f64)| {
            let moved = ask(Some(&case).filter(|case| Self::admits(setup, case))?)?;
            Some(room - moved[0].approx().abs() - moved[1].approx().abs())
        };
        let mut skin = || {
            let gaps: Vec<f64> = cases::head_on(setup).into_iter().map(&mut gap).collect::<Option<_>>()?;
            let is_kept = gaps.chunks(2).all(|it| it[0] >= -rounding && (it[0] - it[1]).abs() <= rounding);
            let widest = to_digits(gaps.into_iter().fold(0.0, f64::max), 3);
            (is_kept && widest > rounding && widest <= setup.lattice.step / 4.0)
                .then_some(Rule::Margin(widest))
        };
        Vec::from_iter((!setup.is_strict && !setup.terms.declares("margin")).then(&mut skin).flatten())
    }

    fn conventions(setup: &Setup) -> Vec<Convention<WallsCase>> {
        let values = [Response::Stop, Response::Slide, Response::XThenY, Response::YThenX];
        vec![Convention::pervasive(values.map(Rule::Response).to_vec(), cases::probes(setup))]
    }

    fn controls(_: &Setup) -> Vec<Control<WallsCase, Vector>> {
        use judge::class::FREE;
        vec![
            Control::new("ignores the walls", |_, case: &WallsCase| case.da).testing(!FREE),
            Control::new("never moves", |_, _| [Num::Int(0); 2]).testing(FREE | judge::class::SEAM),
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<WallsCase> {
        cases::neighbourhoods(setup)
    }

    fn generate(setup: &Setup, random: &mut Random) -> WallsCase {
        cases::generate(setup, random)
    }

    fn admits(setup: &Setup, case: &WallsCase) -> bool {
        let (a, thinnest) = (Aabb::new(&case.a), 2.0 * setup.slack(case.magnitude()));
        let fits = |wall: &Rect| {
            setup.holds_box(&wall.written_bounds(), thinnest)
                && relation(&a, &Aabb::new(wall)) != Relation::Overlapping
        };
        // A straight move at any other angle meets walls between whole numbers, where integers must round somehow.
        let [dx, dy] = case.da.map(|part| part.approx().abs());
        let stays_whole =
            matches!(setup.terms.response, Response::XThenY | Response::YThenX) || dx == dy || dx * dy == 0.0;
        (stays_whole || !setup.is_integer())
            && case.walls.len() as u64 <= setup.terms.max_bodies
            && setup.holds_box(&case.a.written_bounds(), thinnest)
            && setup.holds_move(&a.bounds, &case.da)
            && case.walls.iter().all(fits)
    }

    fn judge(setup: &Setup, case: &WallsCase, answer: &Vector) -> Verdict {
        case.room().map(|room| judge::judge(setup, case, &room, answer)).unwrap_or_default()
    }

    fn reference(setup: &Setup, case: &WallsCase) -> Result<Vector> {
        Ok(case.room()?.travel(setup.terms.response).map(|part| part.to_num(setup.is_integer())))
    }

    fn picture(case: &WallsCase, got: Option<&Vector>, want: &Vector, _: Option<&Fault>) -> Picture {
        let mover = Drawing::default()
            .with("a", Aabb::new(&case.a).bounds, Role::Mover)
            .moving_by(case.da.map(Num::approx));
        let walls = case.walls.iter().zip(1..);
        let scene = walls.fold(mover, |scene, (wall, number)| {
            scene.with(format!("{number}"), Aabb::new(wall).bounds, Role::Scenery)
        });
        Picture::Drawing(
            scene.with_outcomes(Some(want.map(Num::approx)), got.map(|got| got.map(Num::approx))),
        )
    }
}
