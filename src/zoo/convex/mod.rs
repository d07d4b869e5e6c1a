//! Implementations for circles, segments, capsules, turned boxes, polygons, compounds and chains.

mod bounces;
mod bounds;
mod circles;
mod distances;
pub(super) mod gjk;
mod manifolds;
mod parts;
pub(super) mod plane;
mod points;
mod polygons;
mod pushes;
mod rays;
mod segments;
mod sweeps;
mod textbook;

pub(super) use self::textbook::cast_ray;
pub use self::textbook::textbook;
use super::Specimen;
use crate::Check;

/// A fifth of a default run, which keeps the zoo quick.
fn briefly(check: Check<'static>) -> Check<'static> {
    check.cases(1200)
}

pub(super) fn all() -> impl Iterator<Item = &'static Specimen> {
    let lists = [
        [points::SOUND, points::FAULTY],
        [circles::SOUND, circles::FAULTY],
        [segments::SOUND, segments::FAULTY],
        [polygons::SOUND, polygons::FAULTY],
        [sweeps::SOUND, sweeps::FAULTY],
        [pushes::SOUND, pushes::FAULTY],
        [rays::SOUND, rays::FAULTY],
        [distances::SOUND, distances::FAULTY],
        [manifolds::SOUND, manifolds::FAULTY],
        [bounces::SOUND, bounces::FAULTY],
        [bounds::SOUND, bounds::FAULTY],
        [parts::SOUND, parts::FAULTY],
    ];
    lists.into_iter().flatten().flatten()
}
