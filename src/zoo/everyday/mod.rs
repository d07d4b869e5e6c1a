//! Code as games really have it: with tolerances, skins, units and constants of its own, and with no contract.
//!
//! Each sound specimen is followed by a twin with one mistake, which its style must not excuse.

mod advancing;
mod assists;
mod constants;
mod edges;
mod epsilons;
mod fixed;
mod grid;
mod pixels;
mod rare;
mod scaled;
mod simplex;
mod skins;
mod slopes;

use super::Specimen;

pub(super) fn all() -> impl Iterator<Item = &'static Specimen> {
    let styles = [
        simplex::SPECIMENS,
        advancing::SPECIMENS,
        epsilons::SPECIMENS,
        scaled::SPECIMENS,
        fixed::SPECIMENS,
        pixels::SPECIMENS,
        skins::SPECIMENS,
        assists::SPECIMENS,
        constants::SPECIMENS,
        slopes::SPECIMENS,
        rare::SPECIMENS,
        edges::SPECIMENS,
    ];
    styles.into_iter().flatten()
}
