//! Why a suite does not admit a case that a user wrote.
//!
//! Each limit is lifted in turn, so a limit is named only if the case is admitted without it.

use crate::contract::{DamageKind, NegativeSize, Rule, Winding, ZeroSize};
use crate::error::{Error, Result};
use crate::model::Case;
use crate::setup::{Capability, Setup};
use crate::suite::{self, AnyCase};
use crate::text::excerpt;
use crate::text::json::ToJson;
use crate::text::named::Named;

/// One way to admit more cases.
enum Lift {
    Can(Capability),
    /// A looser value for a key.
    Loosen(Rule),
    /// A key that lets cases be asked once it is declared.
    Declare(Rule),
}

fn lifts(setup: &Setup) -> Vec<Lift> {
    let looser = [
        Rule::Min(f64::MIN),
        Rule::Max(f64::MAX),
        Rule::MinSize(0.0),
        Rule::MaxSize(f64::INFINITY),
        Rule::MaxMove(f64::INFINITY),
        Rule::MaxId(u64::MAX),
        Rule::MaxBodies(u64::MAX),
        Rule::MaxVertices(u64::from(u32::MAX)),
        Rule::Winding(Winding::Any),
        Rule::Concave(true),
        Rule::Parts(crate::shape::Kind::CONVEX.to_vec()),
        Rule::Dt(0.0),
        Rule::Tile(0.0),
        Rule::Bodies(Vec::new()),
        Rule::Margin(0.0),
        Rule::Latency(0),
        Rule::LayerBits(64),
        Rule::Rules(DamageKind::VALUES.to_vec()),
    ];
    let declared = [Rule::ZeroSize(ZeroSize::AsPoint), Rule::NegativeSize(NegativeSize::Sorted)];
    let lacking = Capability::VALUES.iter().copied().filter(|&it| !setup.can(it));
    lacking.map(Lift::Can).chain(looser.map(Lift::Loosen)).chain(declared.map(Lift::Declare)).collect()
}

fn lifted<'a>(setup: &Setup, lifts: impl IntoIterator<Item = &'a Lift>) -> Setup {
    let (mut can, mut terms) = (setup.can.clone(), setup.terms.clone());
    for lift in lifts {
        match lift {
            Lift::Can(capability) => can.push(*capability),
            Lift::Loosen(rule) => terms = terms.with(rule),
            Lift::Declare(rule) => terms.declared.push(rule.key()),
        }
    }
    Setup::new(setup.format, &can, terms)
}

fn describe(setup: &Setup, lift: &Lift) -> String {
    match lift {
        Lift::Can(capability) => format!("it needs `Capability::{capability:?}` in the profile's `CAN`"),
        Lift::Loosen(rule) => format!("it is outside the contract's `{}`", setup.terms.current(rule)),
        Lift::Declare(rule) => format!("it is asked only if the contract declares `{}`", rule.key()),
    }
}

/// The limits that keep the case out, if it would be admitted without them.
fn limits(setup: &Setup, case: &AnyCase) -> Option<String> {
    let (suite, all) = (suite::of(setup.terms.suite), lifts(setup));
    let admits = |lifts: &[&Lift]| suite.admits(&lifted(setup, lifts.iter().copied()), case);
    // One lift can shut out what another lets in, so each is tried alone first.
    let alone = all.iter().map(|lift| vec![lift]);
    let mut needed = alone.chain([all.iter().collect()]).find(|lifts| admits(lifts))?;
    for at in (0..needed.len()).rev() {
        let lift = needed.remove(at);
        if !admits(&needed) {
            needed.insert(at, lift);
        }
    }
    Some(needed.iter().map(|lift| describe(setup, lift)).collect::<Vec<_>>().join(", and "))
}

/// What is wrong with a case that no contract admits.
fn flaw(setup: &Setup, case: &AnyCase) -> String {
    if let Err(error) = suite::of(setup.terms.suite).reference(setup, case) {
        return error.to_string();
    }
    let mut case = case.clone();
    let parts = case.parts();
    if parts.rects.iter().any(|(_, rect)| rect.has_zero_size() || rect.has_negative_size()) {
        return "a rectangle has a size that is zero or negative".into();
    }
    let others = match setup.terms.suite.query {
        "walls" => "the mover must start inside no wall, ",
        "pairs" | "contacts" | "hits" => {
            "a script must have a step, each operation must change a living body, "
        }
        "bounce" => {
            "the shapes must be clearly apart, or a little way in through the face that was entered, "
        }
        _ if parts.shapes.is_empty() => "",
        _ => {
            "edges must not be nearly parallel or a corner nearly flat, a push must have a clear direction, "
        }
    };
    format!(
        "it is not one that is asked: {others}sizes and moves must be well above rounding in {}",
        setup.format.number
    )
}

/// An error that says why, unless the case is admitted.
pub(super) fn check(setup: &Setup, case: &AnyCase) -> Result<()> {
    if suite::of(setup.terms.suite).admits(setup, case) {
        return Ok(());
    }
    let why = limits(setup, case).unwrap_or_else(|| flaw(setup, case));
    Err(Error::input(format!("{} is refused: {why}", excerpt(&case.to_json(), 200))))
}
