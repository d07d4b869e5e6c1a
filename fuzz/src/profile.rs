//! The contracts that cases are made under, each for any rectangle type.

use std::marker::PhantomData;

use hitproof::case::Profile;
use hitproof::contract::{Crossing, Events, FirstHit, Layers, Order, Response, Rule, Timer};
use hitproof::{Capability, Contract, Rectangle};

const EVERYTHING: &[Capability] = &[
    Capability::BothMove,
    Capability::Layers,
    Capability::Enable,
    Capability::ReuseIds,
    Capability::Reactions,
];

macro_rules! profile {
    ($(#[$meta:meta])* $name:ident, $can:expr, $base:ident, [$($rule:expr),*]) => {
        $(#[$meta])*
        pub struct $name<R>(PhantomData<R>);

        impl<R: Rectangle> Profile for $name<R> {
            type Rect = R;
            const CAN: &'static [Capability] = $can;

            fn contract() -> Contract {
                Contract::$base()$(.with($rule))*
            }
        }
    };
}

profile! {
    /// What the code in `plain` does.
    Plain, &[Capability::Layers, Capability::Enable, Capability::ReuseIds], open, [Rule::Layers(Layers::Both)]
}

profile! {
    /// Touching misses.
    Open, EVERYTHING, open, [Rule::Response(Response::Slide)]
}

profile! {
    /// Touching hits, and each other convention differs from `Open` too.
    Closed, EVERYTHING, closed, [
        Rule::Response(Response::XThenY),
        Rule::Events(Events::EachSide),
        Rule::Layers(Layers::OneWay),
        Rule::Order(Order::EntersFirst),
        Rule::Crossing(Crossing::Reported),
        Rule::FirstHit(FirstHit::AfterInterval),
        Rule::Timer(Timer::Restart)
    ]
}

profile! {
    /// All that the number type holds.
    Full, EVERYTHING, open, [Rule::Full(true), Rule::Response(Response::Stop)]
}
