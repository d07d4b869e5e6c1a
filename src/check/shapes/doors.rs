//! What the checks of shapes share. Nothing here is generic, so none of it is compiled in the user's crate.

use std::cell::RefCell;
use std::rc::Rc;

use crate::check::Check;
use crate::check::local::Local;
use crate::contract::SuiteName;
use crate::error::{Error, Result};
use crate::exact::{Num, Vector};
use crate::judge::{Distance, Impact, Manifold};
use crate::runner::subject::{Halt, Subject};
use crate::setup::{Capability, Setup};
use crate::shape::{Format, Kind, Shape};
use crate::suite::{Batch, bounds, convex, overlap, push, sweep};

pub(crate) const STILL: Vector = [Num::Int(0); 2];

type OfPair<'a, T> = Box<dyn FnMut(&Shape, &Shape) -> T + 'a>;
type OfPoint<'a> = Box<dyn FnMut(&Shape, Vector) -> bool + 'a>;
type OfMoves<'a> = Box<dyn FnMut(&Shape, Vector, &Shape, Vector) -> Option<Impact> + 'a>;
type OfRay<'a> = Box<dyn FnMut(Vector, Vector, &Shape) -> Option<Impact> + 'a>;
type OfVelocity<'a> = Box<dyn FnMut(&Shape, Vector, &Shape) -> Vector + 'a>;
type OfShape<'a> = Box<dyn FnMut(&Shape) -> bounds::Fields + 'a>;

/// The name of a query's suite for these kinds. A query of one shape has its kind twice.
pub(crate) fn suite_name(query: &str, [a, b]: [Kind; 2]) -> Result<String> {
    if [a, b].contains(&Kind::Tiles) {
        return Err(Error::input("`tiles` is not a convex shape; tile maps have checks of their own"));
    }
    let name = if matches!(query, "point" | "ray" | "bounds") {
        format!("{query}.{a}")
    } else {
        format!("{query}.{a}-{b}")
    };
    SuiteName::read(&name).map(|_| name)
}

/// Two rectangles have suites of their own, with cases of another type.
struct RectsOrShapes<'a> {
    subjects: [Box<dyn Subject + 'a>; 2],
    are_rects: bool,
}

impl Subject for RectsOrShapes<'_> {
    fn ask(&mut self, batch: &mut dyn Batch) -> std::result::Result<(), Halt> {
        self.subjects[usize::from(!self.are_rects)].ask(batch)
    }

    fn prepare(&mut self, setup: &Setup) {
        self.are_rects = setup.terms.suite.is_plain();
    }
}

fn either<'a>(of_rects: impl Subject + 'a, of_shapes: impl Subject + 'a) -> Box<dyn Subject + 'a> {
    Box::new(RectsOrShapes { subjects: [Box::new(of_rects), Box::new(of_shapes)], are_rects: false })
}

fn shared<T>(code: T) -> [Rc<RefCell<T>>; 2] {
    let code = Rc::new(RefCell::new(code));
    [code.clone(), code]
}

/// Stands in for code that cannot be asked, and ends the run with the reason.
struct Refusal(Error);

impl Subject for Refusal {
    fn ask(&mut self, _: &mut dyn Batch) -> std::result::Result<(), Halt> {
        Err(Halt(self.0.to_string()))
    }
}

/// What the types and the name of a function say about its check.
pub(super) struct Door {
    pub pairs: Vec<[Kind; 2]>,
    pub format: Format,
    pub function: &'static str,
    /// Whether the function's types give the kinds, so that a printed test can name it alone.
    pub names_kinds: bool,
}

impl Door {
    fn check<'a>(
        self,
        query: &str,
        path: &'static str,
        can: &[Capability],
        subject: Box<dyn Subject + 'a>,
    ) -> Check<'a> {
        let (mut suites, subject): (Vec<String>, Box<dyn Subject>) =
            match self.pairs.iter().map(|&pair| suite_name(query, pair)).collect() {
                Ok(suites) => (suites, subject),
                Err(error) => (vec!["overlap".into()], Box::new(Refusal(error))),
            };
        suites.dedup();
        let mut check = Check::of(
            query,
            if self.names_kinds { path } else { "" },
            self.function,
            self.format,
            can,
            subject,
        );
        check.suites = suites;
        check
    }

    pub fn point(self, mut test: OfPoint<'_>) -> Check<'_> {
        let subject = Local::<convex::Point>::new(move |case| test(&case.shape, case.point));
        self.check("point", "shapes::point", &[], Box::new(subject))
    }

    pub fn ray(self, mut cast: OfRay<'_>) -> Check<'_> {
        let subject = Local::<convex::Ray>::new(move |case| cast(case.from, case.by, &case.shape));
        self.check("ray", "shapes::ray", &[], Box::new(subject))
    }

    pub fn distance(self, mut measure: OfPair<'_, Option<Distance>>) -> Check<'_> {
        let subject = Local::<convex::Distance>::new(move |case| measure(&case.a, &case.b));
        self.check("distance", "shapes::distance", &[], Box::new(subject))
    }

    pub fn manifold(self, mut collide: OfPair<'_, Option<Manifold>>) -> Check<'_> {
        let subject = Local::<convex::Manifold>::new(move |case| collide(&case.a, &case.b));
        self.check("manifold", "shapes::manifold", &[], Box::new(subject))
    }

    pub fn bounce(self, mut respond: OfVelocity<'_>) -> Check<'_> {
        let subject = Local::<convex::Bounce>::new(move |case| respond(&case.a, case.v, &case.b));
        self.check("bounce", "shapes::bounce", &[], Box::new(subject))
    }

    pub fn bounds(self, mut around: OfShape<'_>) -> Check<'_> {
        let subject = Local::<bounds::Bounds>::new(move |case| around(&case.shape));
        self.check("bounds", "shapes::bounds", &[], Box::new(subject))
    }

    pub fn overlap(self, test: OfPair<'_, bool>) -> Check<'_> {
        let [one, other] = shared(test);
        let subject = either(
            Local::<overlap::Overlap>::new(move |case| {
                one.borrow_mut()(&Shape::Rect(case.a), &Shape::Rect(case.b))
            }),
            Local::<convex::Overlap>::new(move |case| other.borrow_mut()(&case.a, &case.b)),
        );
        self.check("overlap", "shapes::overlap", &[], subject)
    }

    pub fn push(self, resolve: OfPair<'_, Option<Vector>>) -> Check<'_> {
        let [one, other] = shared(resolve);
        let subject = either(
            Local::<push::Push>::new(move |case| {
                one.borrow_mut()(&Shape::Rect(case.a), &Shape::Rect(case.b))
            }),
            Local::<convex::Push>::new(move |case| other.borrow_mut()(&case.a, &case.b)),
        );
        self.check("push", "shapes::push", &[], subject)
    }

    pub fn sweep(self, cast: OfMoves<'_>) -> Check<'_> {
        self.cast("shapes::sweep", &[], cast)
    }

    pub fn sweep_both(self, cast: OfMoves<'_>) -> Check<'_> {
        self.cast("shapes::sweep_both", &[Capability::BothMove], cast)
    }

    fn cast<'a>(self, path: &'static str, can: &[Capability], cast: OfMoves<'a>) -> Check<'a> {
        let [one, other] = shared(cast);
        let subject = either(
            Local::<sweep::Sweep>::new(move |case| {
                one.borrow_mut()(&Shape::Rect(case.a), case.da, &Shape::Rect(case.b), case.db())
            }),
            Local::<convex::Sweep>::new(move |case| {
                other.borrow_mut()(&case.a, case.da, &case.b, case.db.unwrap_or(STILL))
            }),
        );
        self.check("sweep", path, can, subject)
    }
}
