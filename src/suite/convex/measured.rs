//! A scene with all that its judges share: the oracle's view of it, and its slack.

use crate::contract::Edges;
use crate::exact::{Num, greater};
use crate::generate::convex::Scene;
use crate::judge::{Passing, Question};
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
    pub a: Convex<'a>,
    pub b: Convex<'a>,
    /// The move of a as b sees it, rounded.
    pub by: Point,
    /// The largest coordinate that either move reaches.
    pub reach: f64,
    pub rounding: Rounding,
    pub slack: f64,
}

impl<'a> Measured<'a> {
    pub fn new(setup: &'a Setup, scene: &'a Scene) -> Self {
        let (a, b) = (Convex::new(&scene.a), Convex::new(&scene.b));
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
        Self { setup, scene, a, b, by, reach, rounding, slack: rounding.slack }
    }

    /// The clearance at the start.
    pub fn clearance(&self) -> Clearance<'_> {
        Clearance::of(&self.a, &self.b)
    }

    /// The scene for measuring, with no convention.
    pub fn geometry(&self) -> Question<'_> {
        Question::new(self.setup, &self.a, std::slice::from_ref(&self.b), self.slack)
            .moving(self.scene.da, self.scene.db)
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
            (Shape::Circle { centre, .. }, Shape::Rect(rect))
                if terms.edges != Edges::Either && follows_edges(self.setup) =>
            {
                Passing::only(crate::oracle::point::holds(&Aabb::new(rect), centre, terms.edges))
            }
            _ => terms.touching.into(),
        }
    }

    pub fn speed(&self) -> f64 {
        length(self.by)
    }

    pub fn radius(&self) -> f64 {
        self.a.outline.radius + self.b.outline.radius
    }

    /// The vertices of b, if it is concave. The convex oracle then does not apply.
    pub fn concave(&self) -> Option<&'a [[Num; 2]]> {
        match &self.scene.b {
            Shape::Polygon(vertices) if crate::generate::convex::has_concave(self.setup) => {
                polygon::dent(vertices).map(|_| &vertices[..])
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
