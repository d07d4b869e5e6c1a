//! The queries about two shapes of any kinds. They differ in how a case is written and in what an answer is.

mod admit;
mod bounce;
pub(super) mod cases;
mod cast;
mod classes;
mod codes;
mod distance;
mod edges;
mod features;
mod impact;
mod manifold;
mod measured;
mod naming;
mod overlap;
mod push;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use cases::SceneCase;
pub(crate) use cases::{Cast, Moving, Pair, PointCase, RayCase};
pub(crate) use measured::Measured;
use measured::is_small;

use super::{Ask, MOST_TRIES, Suite};
use crate::contract::{NearlyParallel, Rule, Touch};
use crate::error::{Error, Result};
use crate::exact::{Num, Vector};
use crate::generate::convex::{self as scenes, Scene, has_concave, has_move};
use crate::generate::{Exhaustive, Random};
use crate::judge::{self, Impact};
use crate::model::verdict::class_if;
use crate::model::{Answer, Class, Code, Control, Convention, Edge, Fault, Strictness, Verdict};
use crate::oracle::convex::{Clearance, Convex};
use crate::picture::{Drawing, Drawn, Picture, Role};
use crate::setup::Setup;
use crate::shape::plane::{Point as Floats, sub};
use crate::shape::{Kind, Shape};

pub(crate) type Overlap = Shapes<queries::Overlap>;
pub(crate) type Push = Shapes<queries::Push>;
pub(crate) type Sweep = Shapes<queries::Sweep>;
pub(crate) type Point = Shapes<queries::Point>;
pub(crate) type Ray = Shapes<queries::Ray>;
pub(crate) type Distance = Shapes<queries::Distance>;
pub(crate) type Manifold = Shapes<queries::Manifold>;
pub(crate) type Bounce = Shapes<queries::Bounce>;

/// The suites of one query. Their kinds come with the setup.
pub(crate) struct Shapes<Q>(PhantomData<Q>);

pub(crate) trait Query: 'static {
    type Case: SceneCase;
    type Answer: Judged;
    const NAME: &'static str;
    const WORDS: &'static [(&'static str, &'static str)];
}

macro_rules! queries {
    ($($query:ident = $name:literal: $case:ty => $answer:ty, $words:expr;)*) => {
        pub(crate) mod queries {
            $(pub(crate) struct $query;)*
        }
        $(impl Query for queries::$query {
            type Case = $case;
            type Answer = $answer;
            const NAME: &'static str = $name;
            const WORDS: &'static [(&'static str, &'static str)] = &$words;
        })*
    };
}
queries! {
    Overlap = "overlap": Pair => bool, [("true", "they collide"), ("false", "they do not collide")];
    Push = "push": Pair => Option<Vector>, [("null", "no push")];
    Sweep = "sweep": Cast => Option<Impact>, [("null", "no hit")];
    Point = "point": PointCase => bool, [("true", "inside"), ("false", "outside")];
    Ray = "ray": RayCase => Option<Impact>, [("null", "no hit")];
    Distance = "distance": Pair => Option<judge::Distance>, [("null", "they overlap")];
    Manifold = "manifold": Pair => Option<judge::Manifold>, [("null", "no contact")];
    Bounce = "bounce": Moving => Vector, [];
}

/// An answer about a scene.
pub(crate) trait Judged: Answer {
    /// What a picture calls the right outcome and the subject's, if not where a ends.
    const OUTCOMES: Option<[&'static str; 2]> = None;

    /// Why whole numbers cannot hold the answer, if they cannot.
    fn refuses_integers(_: &Setup) -> Option<&'static str> {
        None
    }

    /// The game's own constants, from its answers to scenes of small whole numbers.
    fn constants(_: &Setup, _: &Probes<'_>, _: &mut dyn FnMut(&Scene) -> Option<Self>) -> Vec<Rule> {
        Vec::new()
    }

    /// The query's own conventions, which are inferred before those that all share.
    fn conventions<C: SceneCase>(_: &Setup, _: &Probes<'_>) -> Vec<Convention<C>> {
        Vec::new()
    }

    /// Whether an admitted scene has an answer of this type that rounding does not decide.
    fn is_fair(_: &Measured<'_>) -> bool {
        true
    }

    /// The verdict. It is exact.
    fn passes(&self, case: &Measured<'_>) -> bool;

    /// The name of an answer that does not pass.
    fn mistake(&self, case: &Measured<'_>) -> &'static Code;

    /// The classes that the answer itself adds.
    fn classes(&self, _: &Measured<'_>) -> u64 {
        0
    }

    fn reference(case: &Measured<'_>) -> Self;

    fn controls<C: SceneCase>(setup: &Setup) -> Vec<Control<C, Self>>;

    /// Where the answer puts a, whose move is `by`.
    fn shift(&self, _by: Floats) -> Option<Floats> {
        None
    }

    /// The points that the answer names.
    fn points(&self) -> Vec<Floats> {
        Vec::new()
    }
}

/// Gives a few admitted scenes of small whole numbers that pass a test.
type Probes<'a> = dyn Fn(fn(&Measured<'_>) -> bool) -> Vec<Scene> + 'a;

fn as_cases<C: SceneCase>(scenes: Vec<Scene>) -> Vec<C> {
    scenes.into_iter().map(C::from_scene).collect()
}

fn check(setup: &Setup, scene: &Scene) -> Result<()> {
    [&scene.a, &scene.b].into_iter().try_for_each(|shape| cases::check(setup, shape))
}

/// How many cases of small whole numbers every run has. They are the same for every seed.
const SMALL_CASES: u64 = 1500;
const MOST_PROBES: usize = 24;

impl<Q: Query> Shapes<Q> {
    fn admits_scene(setup: &Setup, scene: &Scene) -> bool {
        check(setup, scene).is_ok() && {
            let measured = Measured::new(setup, scene);
            measured.is_admitted() && Q::Answer::is_fair(&measured)
        }
    }

    fn probes(setup: &Setup, is_probe: fn(&Measured<'_>) -> bool) -> Vec<Scene> {
        let scenes = (0..400).map(|index| Self::small_scene(setup, index));
        let probes = scenes.filter(|it| is_probe(&Measured::new(setup, it)) && Self::admits_scene(setup, it));
        probes.take(MOST_PROBES).collect()
    }

    fn small_scene(setup: &Setup, index: u64) -> Scene {
        let mut random = Random::new(0, index);
        let mut tries = (0..MOST_TRIES / 8).map(|_| scenes::small(setup, &mut random));
        tries
            .find(|scene| Self::admits_scene(setup, scene))
            .unwrap_or_else(|| scenes::small(setup, &mut random))
    }
}

impl<Q: Query> Suite for Shapes<Q> {
    type Case = Q::Case;
    type Answer = Q::Answer;

    const NAME: &'static str = Q::NAME;
    const CODES: &'static [&'static Code] = codes::ALL;
    const CLASSES: &'static [Class] = classes::ALL;
    const SEEDED: u64 = 4500;
    const CHUNK: u64 = 500;
    const WORDS: &'static [(&'static str, &'static str)] = Q::WORDS;

    fn refuses(setup: &Setup) -> Option<String> {
        let reason = if setup.kinds().contains(&Kind::Obb) {
            "the angle of an obb is in radians, which whole numbers do not hold"
        } else {
            Q::Answer::refuses_integers(setup)?
        };
        setup.is_integer().then(|| format!("{reason}; check it with f32 or f64"))
    }

    fn possible_classes(setup: &Setup) -> u64 {
        classes::possible(setup)
    }

    fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
        let zero_size = ("zero-size", "a radius, an edge or a ray of length zero is never sent");
        let along_segment =
            ("along-segment", "what lies on a segment only touches it; declare `touching = \"hit\"`");
        let rounded_start = (
            "rounded-start",
            "a move that starts within rounding of the outline; declare `inside = \"hit\"`",
        );
        let nearly_parallel = (
            "nearly-parallel",
            "lines at a sine below 0.001 are seldom sent; declare `nearly_parallel = \"right\"`",
        );
        let (kinds, terms) = (setup.kinds(), &setup.terms);
        let inside_parts = (
            "inside-parts",
            "any answer passes from inside a shape of several parts, unless `inside` is \"hit\"",
        );
        let has_parts = kinds.contains(&Kind::Compound) || kinds.contains(&Kind::Chain) || has_concave(setup);
        let has_edges = kinds.map(|kind| !matches!(kind, Kind::Circle | Kind::Point));
        let has_two_lines = if has_move(setup) { has_edges.contains(&true) } else { has_edges == [true; 2] };
        let all = [
            (
                along_segment,
                kinds == [Kind::Segment; 2] && has_touching(setup) && !terms.declares("touching"),
            ),
            (rounded_start, has_move(setup) && !terms.declares("inside")),
            (inside_parts, has_parts && terms.inside != Touch::Hit),
            (nearly_parallel, has_two_lines && Q::NAME != "bounce" && !terms.declares("nearly_parallel")),
            (zero_size, true),
        ];
        all.into_iter().filter(|(_, applies)| *applies).map(|((name, why), _)| (name, why.into())).collect()
    }

    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        let ask = &mut |scene: &Scene| ask(&Q::Case::from_scene(scene.clone()));
        Q::Answer::constants(setup, &|is_probe| Self::probes(setup, is_probe), ask)
    }

    fn conventions(setup: &Setup) -> Vec<Convention<Q::Case>> {
        let own = Q::Answer::conventions(setup, &|is_probe| Self::probes(setup, is_probe));
        // A margin excuses either answer, but the subject may have a habit all the same.
        let touching = has_touching(setup).then(|| {
            let touches = as_cases(Self::probes(setup, |it| it.touches_on_lattice()));
            Convention { strictness: Strictness::MayMix, ..Convention::touch(Rule::Touching, touches) }
        });
        let slanted = (0..96).map(|index| scenes::nearly_parallel(setup, &mut Random::new(0, index)));
        let slanted = slanted.filter(|scene| Measured::new(setup, scene).is_nearly_parallel());
        let slanted = as_cases(slanted.take(MOST_PROBES).collect());
        let nearly_parallel = Convention {
            strictness: Strictness::Described,
            ..Convention::enforced(vec![Rule::NearlyParallel(NearlyParallel::Right)], slanted)
        };
        let in_box = |it: super::point::PointCase| {
            Q::Case::from_scene(Scene {
                a: Shape::Point(it.point),
                b: Shape::Rect(it.rect),
                da: None,
                db: None,
            })
        };
        let edges = measured::follows_edges(setup).then(|| super::point::edges(setup, in_box));
        own.into_iter()
            .chain(touching)
            .chain(edges)
            .chain(has_lines(setup).then_some(nearly_parallel))
            .collect()
    }

    fn edges(setup: &Setup) -> Vec<Edge<Q::Case>> {
        edges::all(setup)
    }

    fn allowances(setup: &Setup) -> Vec<Vec<Rule>> {
        Vec::from_iter(
            has_move(setup).then(|| [Touch::Miss, Touch::Exit, Touch::Either].map(Rule::Inside).to_vec()),
        )
    }

    fn controls(setup: &Setup) -> Vec<Control<Q::Case, Q::Answer>> {
        Q::Answer::controls(setup)
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Q::Case> {
        let setup = setup.clone();
        let case = Box::new(move |index| Q::Case::from_scene(Self::small_scene(&setup, index)));
        Exhaustive { count: SMALL_CASES, what: "fixed cases of small whole numbers", proves: None, case }
    }

    fn generate(setup: &Setup, random: &mut Random) -> Q::Case {
        if setup.terms.declares("nearly_parallel") && random.one_in(8) {
            let crossing = edges::flat_crossing(setup).filter(|_| random.one_in(64));
            return Q::Case::from_scene(crossing.unwrap_or_else(|| scenes::nearly_parallel(setup, random)));
        }
        // Exact touches are left to the fixed cases, so that what holds of them under one seed holds under all.
        let mut tries = (0..MOST_TRIES).map(|_| scenes::seeded(setup, random));
        let scene =
            tries.find(|scene| !(is_small(setup, scene) && Measured::new(setup, scene).is_exact_touch()));
        Q::Case::from_scene(scene.unwrap_or_else(|| scenes::seeded(setup, random)))
    }

    fn admits(setup: &Setup, case: &Q::Case) -> bool {
        Self::admits_scene(setup, &case.scene())
    }

    fn judge(setup: &Setup, case: &Q::Case, answer: &Q::Answer) -> Verdict {
        let scene = case.scene();
        let measured = Measured::new(setup, &scene);
        let fault = (!answer.passes(&measured)).then(|| {
            measured
                .general_mistake(&|other| answer.passes(other))
                // By its nature, a snag is right for one of the edges alone.
                .filter(|&code| code != codes::PART_IGNORED || answer.mistake(&measured) != codes::SNAG)
                .unwrap_or_else(|| answer.mistake(&measured))
        });
        // That an answer has a time is worth saying only where none has, and tells nothing about a fault.
        let own = answer.classes(&measured) & !class_if(fault.is_some(), classes::TIME);
        Verdict::new(measured.classes() | own, fault)
    }

    fn reference(setup: &Setup, case: &Q::Case) -> Result<Q::Answer> {
        let scene = case.scene();
        check(setup, &scene)?;
        let answer = Q::Answer::reference(&Measured::new(setup, &scene));
        match answer.misshapen() {
            Some(_) => Err(Error::input("the numbers of this case are too large for an answer in floats")),
            None => Ok(answer),
        }
    }

    fn picture(case: &Q::Case, got: Option<&Q::Answer>, want: &Q::Answer, _: Option<&Fault>) -> Picture {
        let (scene, [of_a, of_b]) = (case.scene(), Q::Case::LABELS);
        let (gap, [a, b]) = nearest_first(&scene);
        let shapes = [Drawn::each(of_a, &a, Role::Mover), Drawn::each(of_b, &b, Role::Other)].concat();
        let drawing = Drawing { shapes, outcomes: Q::Answer::OUTCOMES, ..Drawing::default() };
        let drawing = drawing.apart_by(tidy(gap, 4.0 * f64::EPSILON * b.bounds().magnitude()));
        let [da, db] = [scene.da, scene.db].map(|by| by.map_or([0.0; 2], |by| by.map(Num::approx)));
        let by = sub(da, db);
        let drawing = if scene.da.is_some() { drawing.moving_by(by) } else { drawing };
        let drawing = drawing.with_outcomes(want.shift(by), got.and_then(|got| got.shift(by)));
        // A right answer's points say nothing beside an answer that has none.
        let points = got.map(Judged::points).unwrap_or_default();
        Picture::Drawing(if points.is_empty() {
            drawing
        } else {
            drawing.with_points(&want.points(), &points)
        })
    }
}

/// The least clearance of any two parts, and the shapes with those parts first, where a closeup looks.
fn nearest_first(scene: &Scene) -> (f64, [Shape; 2]) {
    let clearance = |a: &Shape, b: &Shape| match (a, b) {
        (Shape::Point(at), Shape::Polygon(_)) => -features::depth(&b.outline(), at.map(Num::approx)),
        _ => {
            let [a, b] = [a, b].map(Convex::parts);
            Clearance::of_each(&a, &b).map(|it| it.estimate().clearance).fold(f64::INFINITY, f64::min)
        }
    };
    let (mut shapes, mut nearest) = ([scene.a.clone(), scene.b.clone()], (f64::INFINITY, [0; 2]));
    for (i, a) in scene.a.members().iter().enumerate() {
        for (j, b) in scene.b.members().iter().enumerate() {
            let gap = clearance(a, b);
            nearest = if gap < nearest.0 { (gap, [i, j]) } else { nearest };
        }
    }
    shapes.iter_mut().zip(nearest.1).for_each(|(shape, at)| shape.members_mut().swap(0, at));
    (nearest.0, shapes)
}

/// A point has no edge, and nor have two circles.
fn has_lines(setup: &Setup) -> bool {
    !matches!(setup.terms.suite.query, "point" | "bounce")
        && setup.kinds() != [Kind::Circle; 2]
        && setup.kinds()[0] != Kind::Point
}

/// Whether shapes that touch get another answer for counting as met.
fn has_touching(setup: &Setup) -> bool {
    !matches!(setup.terms.suite.query, "distance" | "bounce")
}

/// The value with few decimals if that is within `error` of it, so that 0.4 is not shown as 0.39999999999999997.
fn tidy(value: f64, error: f64) -> f64 {
    let short = (value * 1e6).round() / 1e6;
    0.0 + if (short - value).abs() <= error { short } else { value }
}
