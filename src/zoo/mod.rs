//! Sound and faulty implementations: for the demo, for `hitproof serve --fault`, and to test the checker itself.
//!
//! Each fault is a mistake that people really make. Specimens are added over time; a name, once given, stays.

mod contacts;
mod convex;
mod everyday;
mod game;
mod games;
mod hits;
mod overlap;
mod pairs;
mod point;
mod push;
mod shapes;
mod sweep;
mod tiles;
mod walls;
mod worlds;

pub use self::convex::textbook;
use crate::{Capability, Check};

/// What the demo runs.
#[cfg(feature = "cli")]
pub(crate) const DEMO: &[&str] = &[
    "overlap-corner-inside",
    "contacts-silent-removal",
    "overlap-one-loose-edge",
    "overlap-intervals",
    "overlap-closed-corners",
    "sweep-end-only",
    "sweep-division",
    "contacts-discrete-under-limits",
    "contacts-substeps",
    "contacts-enters-once-ever",
    "contacts-no-layer-test",
    "contacts-set-difference",
    "hits-frame-timer",
    "hits-carry",
];
/// The demo ends with this game's whole report.
#[cfg(feature = "cli")]
pub(crate) const DEMO_GAME: &str = "play-far-dash";
/// How many of those, from the first, have their whole report printed.
#[cfg(feature = "cli")]
pub(crate) const DEMO_IN_FULL: usize = 2;

/// One implementation, and the verdict that it deserves.
#[derive(Debug)]
pub struct Specimen {
    name: &'static str,
    about: &'static str,
    code: Option<&'static str>,
    check: fn() -> Check<'static>,
}

impl Specimen {
    /// Its name, which starts with that of its suite.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How it works, or what its mistake is, in one sentence.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The code of the finding that it deserves, or `None` if it is sound.
    pub fn code(&self) -> Option<&'static str> {
        self.code
    }

    /// The optional inputs that it takes.
    pub fn capabilities(&self) -> Vec<Capability> {
        (self.check)().can
    }

    /// A check of it, under its own contract.
    pub fn check(&self) -> Check<'static> {
        (self.check)().name(self.name)
    }

    /// The same, with these keys in place of its own.
    pub fn check_with(&self, keys: &crate::Contract) -> Check<'static> {
        let check = self.check();
        let contract = check.contract.clone().overridden_by(keys);
        check.contract(contract)
    }
}

const fn sound(name: &'static str, about: &'static str, check: fn() -> Check<'static>) -> Specimen {
    Specimen { name, about, code: None, check }
}

const fn faulty(
    name: &'static str,
    code: &'static str,
    about: &'static str,
    check: fn() -> Check<'static>,
) -> Specimen {
    Specimen { name, about, code: Some(code), check }
}

/// For a mistake that lies within a game's tolerance, and so is only measured unless `ulps` is declared.
fn strictly(check: Check<'static>) -> Check<'static> {
    let contract = check.contract.clone().with(crate::contract::Rule::Ulps(8.0));
    check.contract(contract)
}

/// Every whole game, for `play`.
pub fn games() -> impl Iterator<Item = &'static Specimen> {
    games::all()
}

/// Every specimen but the games, suite by suite.
pub fn all() -> impl Iterator<Item = &'static Specimen> {
    let suites = [
        point::SPECIMENS,
        overlap::SPECIMENS,
        sweep::SOUND,
        sweep::FAULTY,
        push::SPECIMENS,
        walls::SPECIMENS,
        tiles::SOUND,
        tiles::FAULTY,
        tiles::QUERIES,
        pairs::SPECIMENS,
        contacts::SOUND,
        contacts::FAULTY,
        hits::SOUND,
        hits::FAULTY,
        worlds::SOUND,
        worlds::FAULTY,
    ];
    suites.into_iter().flatten().chain(convex::all()).chain(everyday::all())
}

/// The specimen of this name.
pub fn named(name: &str) -> Option<&'static Specimen> {
    all().chain(games()).find(|specimen| specimen.name == name)
}
