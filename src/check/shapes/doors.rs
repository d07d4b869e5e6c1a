//! What the checks of shapes share. Nothing here is generic, so none of it is compiled in the user's crate.

use crate::check::Check;
use crate::check::local::Local;
use crate::error::{Error, Result};
use crate::exact::{Num, Vector};
use crate::model::Capability;
use crate::runner::subject::{Halt, Subject};
use crate::shape::{Format, Kind, Shape};
use crate::judge::Impact;
use crate::suite::{Batch, convex, overlap, push, sweep};

pub(crate) const STILL: Vector = [Num::Int(0); 2];

type OfPair<'a, T> = Box<dyn FnMut(&Shape, &Shape) -> T + 'a>;
type OfPoint<'a> = Box<dyn FnMut(&Shape, Vector) -> bool + 'a>;
type OfMoves<'a> = Box<dyn FnMut(&Shape, Vector, &Shape, Vector) -> Option<Impact> + 'a>;
type OfRay<'a> = Box<dyn FnMut(Vector, Vector, &Shape) -> Option<Impact> + 'a>;

/// The name of a query's suite for these kinds. A query of one shape has its kind twice.
pub(crate) fn suite_name(query: &str, [a, b]: [Kind; 2]) -> Result<String> {
    if let Some(kind) = [a, b].into_iter().find(|kind| !Kind::CONVEX.contains(kind)) {
        return Err(Error::input(format!(
            "`{kind}` is not a convex shape; tile maps have checks of their own"
        )));
    }
    Ok(if matches!(query, "point" | "ray") { format!("{query}.{a}") } else { format!("{query}.{a}-{b}") })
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
    pub kinds: [Kind; 2],
    pub format: Format,
    pub function: &'static str,
}

impl Door {
    fn check<'a>(
        self,
        query: &str,
        path: &'static str,
        can: &[Capability],
        subject: Box<dyn Subject + 'a>,
    ) -> Check<'a> {
        let (suite, subject): (String, Box<dyn Subject>) = match suite_name(query, self.kinds) {
            Ok(suite) => (suite, subject),
            Err(error) => ("overlap".into(), Box::new(Refusal(error))),
        };
        Check::of(&suite, path, self.function, self.format, can, subject)
    }

    /// Two rectangles have suites of their own.
    fn is_plain(&self) -> bool {
        self.kinds == [Kind::Rect; 2]
    }

    pub fn point(self, mut test: OfPoint<'_>) -> Check<'_> {
        let subject = Local::<convex::Point>::new(move |case| test(&case.shape, case.point));
        self.check("point", "shapes::point", &[], Box::new(subject))
    }

    pub fn ray(self, mut cast: OfRay<'_>) -> Check<'_> {
        let subject = Local::<convex::Ray>::new(move |case| cast(case.from, case.by, &case.shape));
        self.check("ray", "shapes::ray", &[], Box::new(subject))
    }

    pub fn overlap(self, mut test: OfPair<'_, bool>) -> Check<'_> {
        let subject: Box<dyn Subject> = if self.is_plain() {
            Box::new(Local::<overlap::Overlap>::new(move |case| {
                test(&Shape::Rect(case.a), &Shape::Rect(case.b))
            }))
        } else {
            Box::new(Local::<convex::Overlap>::new(move |case| test(&case.a, &case.b)))
        };
        self.check("overlap", "shapes::overlap", &[], subject)
    }

    pub fn push(self, mut resolve: OfPair<'_, Option<Vector>>) -> Check<'_> {
        let subject: Box<dyn Subject> = if self.is_plain() {
            Box::new(Local::<push::Push>::new(move |case| {
                resolve(&Shape::Rect(case.a), &Shape::Rect(case.b))
            }))
        } else {
            Box::new(Local::<convex::Push>::new(move |case| resolve(&case.a, &case.b)))
        };
        self.check("push", "shapes::push", &[], subject)
    }

    pub fn sweep(self, cast: OfMoves<'_>) -> Check<'_> {
        self.cast("shapes::sweep", &[], cast)
    }

    pub fn sweep_both(self, cast: OfMoves<'_>) -> Check<'_> {
        self.cast("shapes::sweep_both", &[Capability::BothMove], cast)
    }

    fn cast<'a>(self, path: &'static str, can: &[Capability], mut cast: OfMoves<'a>) -> Check<'a> {
        let subject: Box<dyn Subject> = if self.is_plain() {
            Box::new(Local::<sweep::Sweep>::new(move |case| {
                cast(&Shape::Rect(case.a), case.da, &Shape::Rect(case.b), case.db())
            }))
        } else {
            Box::new(Local::<convex::Sweep>::new(move |case| {
                cast(&case.a, case.da, &case.b, case.db.unwrap_or(STILL))
            }))
        };
        self.check("sweep", path, can, subject)
    }
}
