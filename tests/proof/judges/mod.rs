//! The judges pass what is right, and give what is wrong its exact code.

/// Defines a profile with every capability, under [`declared`] and then these rules.
macro_rules! profile {
    ($name:ident $(: $($rule:expr),+)?) => {
        profile!($name in hitproof::Xywh<f64> $(: $($rule),+)?);
    };
    ($name:ident in $rect:ty $(: $($rule:expr),+)?) => {
        struct $name;

        impl hitproof::case::Profile for $name {
            type Rect = $rect;
            const CAN: &'static [hitproof::Capability] = crate::judges::EVERYTHING;

            fn contract() -> hitproof::Contract {
                crate::judges::declared()$($(.with($rule))+)?
            }
        }
    };
}

mod at_rest;
mod contacts;
mod crossing;
mod hits;
mod pairs;
#[cfg(feature = "zoo")]
mod runs;
mod stories;
mod sweep;
mod table;
mod timers;
mod tolerance;
mod walls;

use hitproof::case::Judgement;
use hitproof::contract::{Crossing, Events, FirstHit, Layers, Order, Rule, Timer};
use hitproof::{Capability, Contract};

const EVERYTHING: &[Capability] = &[
    Capability::BothMove,
    Capability::Layers,
    Capability::Enable,
    Capability::ReuseIds,
    Capability::Reactions,
];

/// The contract `open`, with the conventions of worlds declared too, and no tolerance beside rounding.
fn declared() -> Contract {
    Contract::open()
        .with(Rule::Ulps(8.0))
        .with(Rule::Events(Events::Pair))
        .with(Rule::Order(Order::Any))
        .with(Rule::Crossing(Crossing::Ignored))
        .with(Rule::Layers(Layers::Both))
        .with(Rule::FirstHit(FirstHit::OnEntry))
        .with(Rule::Timer(Timer::Carry))
}

profile!(Plain);

/// The finding's code, or `ok`.
fn code(judgement: Judgement) -> String {
    judgement.map_or_else(|finding| finding.code, |()| "ok".into())
}
