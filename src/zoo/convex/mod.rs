//! Implementations for circles, segments, capsules, turned boxes and polygons.

mod circles;
pub(super) mod gjk;
pub(super) mod plane;
mod points;
mod polygons;
mod pushes;
mod rays;
mod segments;
mod sweeps;
mod textbook;

pub use self::textbook::textbook;
use super::Specimen;

pub(super) fn all() -> impl Iterator<Item = &'static Specimen> {
    let lists = [
        [points::SOUND, points::FAULTY],
        [circles::SOUND, circles::FAULTY],
        [segments::SOUND, segments::FAULTY],
        [polygons::SOUND, polygons::FAULTY],
        [sweeps::SOUND, sweeps::FAULTY],
        [pushes::SOUND, pushes::FAULTY],
        [rays::SOUND, rays::FAULTY],
    ];
    lists.into_iter().flatten().flatten()
}
