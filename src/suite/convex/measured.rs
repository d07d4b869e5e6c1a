//! A scene with all that its judges share: the oracle's view of it, and its slack.

use crate::contract::Edges;
use crate::exact::{Num, greater};
use crate::generate::convex::{Scene, has_concave, has_move};
use crate::judge::{Passing, Question, WHOLE};
use crate::oracle::convex::{Clearance, Convex};
use crate::setup::Setup;
use crate::setup::slack::{Rounding, shared_speed};
use crate::shape::plane::{Point, length, sub};
use crate::shape::{Aabb, Kind, Shape, polygon};

/// Exact touching is judged only on whole numbers up to this, counted in the lattice's grain.
const REACH_OF_TOUCHES: f64 = 64.0;

/// Whether a scene's numbers are so small that code can be held to one answer about touching.
pub(super) fn is_small(setup: &Setup, scene: &Scene) -> bool {
    let reach = (REACH_OF_TOUCHES + setup.lattice.centre.abs()).min(crate::setup::lattice::REACH_AT_REST);
    setup.lattice.holds(scene.numbers(), reach)
}

/// Whether it is `point.rect`, whose edges are judged as those of `point` are, unless `touching` settles them all.
pub(super) fn follows_edges(setup: &Setup) -> bool {
    setup.terms.suite.query == "point" && setup.kinds()[1] == Kind::Rect && !setup.terms.declares("touching")
}

pub(crate) struct Measured<'a> {
    pub setup: &'a Setup,
    pub scene: &'a Scene,
    /// The shapes or, of several parts, the two that come nearest. They sort the case and name its fault.
    pub a: Convex<'a>,
    pub b: Convex<'a>,
    /// The parts of a and of b, if either has several.
    parts: Option<[Vec<Convex<'a>>; 2]>,
    /// The move of a as b sees it, rounded.
    pub by: Point,
    /// The largest coordinate that either move reaches.
    pub reach: f64,
    pub rounding: Rounding,
    pub slack: f64,
}

impl<'a> Measured<'a> {
    /// Each shape must have a part.
    pub fn new(setup: &'a Setup, scene: &'a Scene) -> Self {
        // A point has an oracle of its own for a concave polygon, which knows that the cuts are no edges.
        let cuts = has_concave(setup) && setup.terms.suite.query != "point";
        if ![&scene.a, &scene.b].into_iter().any(|it| it.has_parts() || (cuts && it.needs_cutting())) {
            return Self::of_pair(setup, scene, Convex::new(&scene.a), Convex::new(&scene.b));
        }
        let parts = [&scene.a, &scene.b].map(Convex::parts);
        let order = |it: &Self| match it.clearance().estimate().clearance {
            start if start < 0.0 || !has_move(setup) => (false, start),
            _ => (true, it.clearance().on(&it.geometry().path(WHOLE)).estimate().clearance),
        };
        let (mut reach, mut rounding) = (0.0, Rounding::default());
        let ranked = Self::of_each(setup, scene, &parts).map(|it| {
            (reach, rounding) = (greater(reach, it.reach), rounding.max(it.rounding));
            (order(&it), it)
        });
        let (_, nearest) =
            ranked.reduce(|best, it| if it.0 < best.0 { it } else { best }).expect("a pair of parts");
        Self { parts: Some(parts), reach, rounding, slack: rounding.slack, ..nearest }
    }

    fn of_pair(setup: &'a Setup, scene: &'a Scene, a: Convex<'a>, b: Convex<'a>) -> Self {
        let [da, db] = [scene.da, scene.db].map(|by| by.map_or([0.0; 2], |by| by.map(Num::approx)));
        let by = sub(da, db);
        let end = |convex: &Convex<'_>, by: Point| convex.outline.bounds().moved(by).magnitude();
        let reach = scene.da.map_or(0.0, |_| greater(greater(end(&a, da), end(&b, db)), end(&a, by)));
        let has_line = scene.da.is_some() || a.outline.points.len() + b.outline.points.len() > 2;
        let rounding = setup.rounding(
            &a,
            &b,
            has_line,
            scene.da.zip(scene.db).map_or(0.0, |(da, db)| shared_speed(da, db)),
        );
        Self { setup, scene, a, b, parts: None, by, reach, rounding, slack: rounding.slack }
    }

    fn of_each(
        setup: &'a Setup,
        scene: &'a Scene,
        [a, b]: &[Vec<Convex<'a>>; 2],
    ) -> impl Iterator<Item = Self> {
        a.iter().flat_map(move |a| b.iter().map(move |b| Self::of_pair(setup, scene, a.clone(), b.clone())))
    }

    pub fn has_parts(&self) -> bool {
        self.parts.is_some()
    }

    /// Each part of a with each part of b, as a scene by itself. There are none unless a shape has several.
    pub fn pairs(&self) -> impl Iterator<Item = Self> {
        self.parts.iter().flat_map(|parts| Self::of_each(self.setup, self.scene, parts))
    }

    /// Whether a test of two convex shapes holds for the scene, or for any two of its parts.
    pub fn any_pair(&self, test: impl Fn(&Measured<'_>) -> bool) -> bool {
        if self.has_parts() { self.pairs().any(|pair| test(&pair)) } else { test(self) }
    }

    /// The scene with one part left out, for each part of a shape that has several.
    pub fn without_each_part(&self) -> impl Iterator<Item = Self> {
        self.parts.iter().flat_map(move |parts| {
            let sides = [0, 1].into_iter().filter(|&side| parts[side].len() > 1);
            sides.flat_map(|side| (0..parts[side].len()).map(move |at| (side, at))).map(move |(side, at)| {
                let mut fewer = parts.clone();
                fewer[side].remove(at);
                Self { parts: Some(fewer), a: self.a.clone(), b: self.b.clone(), ..*self }
            })
        })
    }

    /// The clearance at the start.
    pub fn clearance(&self) -> Clearance<'_> {
        Clearance::of(&self.a, &self.b)
    }

    /// The scene for measuring, with no convention.
    pub fn geometry(&self) -> Question<'_> {
        let [own, parts] = match &self.parts {
            Some([a, b]) => [&a[..], &b[..]],
            None => [&self.a, &self.b].map(std::slice::from_ref),
        };
        Question::of_parts(self.setup, own, parts, self.slack).moving(self.scene.da, self.scene.db)
    }

    /// The scene for judging this yes or no.
    pub fn question(&self, meets: bool) -> Question<'_> {
        let touching = self.touching();
        let binds =
            !touching.allows(meets) && self.setup.terms.margin == 0.0 && is_small(self.setup, self.scene);
        Question { touch: if binds { touching } else { Passing::EITHER }, ..self.geometry() }
    }

    /// What the conventions let pass if the shapes only touch.
    pub fn touching(&self) -> Passing {
        let terms = &self.setup.terms;
        match (&self.scene.a, &self.scene.b) {
            _ if self.setup.rounds_tie([&self.a.outline.bounds(), &self.b.outline.bounds()]) => {
                Passing::EITHER
            }
            _ if self.may_lie_on_cut() => Passing::EITHER,
            (Shape::Point(centre), Shape::Rect(rect))
                if terms.edges != Edges::Either && follows_edges(self.setup) =>
            {
                Passing::only(crate::oracle::point::holds(&Aabb::new(rect), centre, terms.edges))
            }
            _ => terms.touching.into(),
        }
    }

    /// Whether a shape with no area may only touch the parts of a polygon, and yet be inside it.
    fn may_lie_on_cut(&self) -> bool {
        let is_thin = |it: &Convex<'_>| it.outline.points.len() <= 2 && it.outline.radius == 0.0;
        self.has_parts()
            && [(&self.a, &self.scene.b), (&self.b, &self.scene.a)]
                .into_iter()
                .any(|(it, other)| is_thin(it) && other.needs_cutting())
    }

    pub fn speed(&self) -> f64 {
        length(self.by)
    }

    pub fn radius(&self) -> f64 {
        self.a.outline.radius + self.b.outline.radius
    }

    /// The vertices of b, if it is concave and was not cut into parts. The convex oracle then does not apply.
    pub fn concave(&self) -> Option<&'a [[Num; 2]]> {
        match &self.scene.b {
            Shape::Polygon(vertices) if has_concave(self.setup) && !self.has_parts() => {
                (vertices.len() > polygon::MOST_VERTICES || polygon::dent(vertices).is_some())
                    .then_some(&vertices[..])
            }
            _ => None,
        }
    }

    /// Whether the shapes touch and never overlap, in numbers so small that code can be held to one answer.
    pub fn is_exact_touch(&self) -> bool {
        self.setup.terms.margin == 0.0 && self.touches_on_lattice()
    }

    pub fn touches_on_lattice(&self) -> bool {
        is_small(self.setup, self.scene)
            && match self.concave() {
                Some(vertices) => crate::oracle::convex::concave::is_near_outline(vertices, &self.a, 0.0),
                None => self.geometry().only_touches(),
            }
    }
}
