//! The one generator and the one simplifier, inside other crates' property tests and fuzzers.

#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(feature = "proptest")]
pub(crate) mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::geometry::{Format, Rectangle};
use crate::runner::single::Single;
use crate::suite::{Capability, Random, Setup, Suite, seeded_case};
use crate::text::json::ToJson;

/// What cases are made for: a rectangle type, capabilities and a contract.
///
/// Every [`Rectangle`] is a profile, with no capabilities and an empty contract. Define your own for more:
///
/// ```
/// use hitproof::{Capability, Contract, Xywh, case::Profile};
///
/// struct MyGame;
///
/// impl Profile for MyGame {
///     type Rect = Xywh<f32>;
///     const CAN: &'static [Capability] = &[Capability::Layers];
///
///     fn contract() -> Contract {
///         Contract::open()
///     }
/// }
/// ```
pub trait Profile: 'static {
    /// How the code takes rectangles.
    type Rect: Rectangle;
    /// The optional inputs that it takes.
    const CAN: &'static [Capability] = &[];

    /// What it promises. A convention that is not declared here passes with any of its values.
    fn contract() -> Contract {
        Contract::new()
    }
}

impl<R: Rectangle> Profile for R {
    type Rect = R;
}

/// A case with the terms that it was made under.
pub(crate) struct Held<S: Suite> {
    pub case: S::Case,
    pub terms: Arc<Single<S>>,
}

impl<S: Suite> Clone for Held<S> {
    fn clone(&self) -> Self {
        self.with(self.case.clone())
    }
}

/// The terms of a profile for a suite, worked out once.
fn terms<S: Suite, P: Profile>() -> Result<Arc<Single<S>>> {
    type Cache = HashMap<TypeId, Arc<dyn Any + Send + Sync>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = TypeId::of::<(S, P)>();
    if let Some(terms) = cache().get(&key).and_then(|terms| terms.clone().downcast().ok()) {
        return Ok(terms);
    }
    let contract = P::contract();
    let terms = Arc::new(Single::<S>::new(
        Setup::new(Format::of::<P::Rect>(), P::CAN, contract.terms(S::NAME)?),
        &contract,
    ));
    cache().insert(key, terms.clone());
    Ok(terms)
}

impl<S: Suite> Held<S> {
    pub fn new<P: Profile>(case: S::Case) -> Result<Self> {
        let terms = terms::<S, P>()?;
        if !S::admits(&terms.setup, &case) {
            let shown = crate::text::excerpt(&case.to_json(), 200);
            return Err(Error::input(format!(
                "{shown} is not valid, is outside the domain, or needs a capability that the profile lacks"
            )));
        }
        Ok(Self { case, terms })
    }

    pub fn generate<P: Profile>(random: &mut Random) -> Result<Self> {
        let terms = terms::<S, P>()?;
        let case = (0..16).find_map(|_| seeded_case::<S>(&terms.setup, random));
        let case = case.ok_or_else(|| {
            Error::contract(format!("the domain leaves no room for any case of `{}`", S::NAME))
        })?;
        Ok(Self { case, terms })
    }

    pub fn with(&self, case: S::Case) -> Self {
        Self { case, terms: self.terms.clone() }
    }
}

/// A public case type, as the frameworks see it.
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub(crate) trait Wrapper: Sized + 'static {
    type Suite: Suite;
    type Profile: Profile;

    fn wrap(held: Held<Self::Suite>) -> Self;
    #[cfg(feature = "quickcheck")]
    fn held(&self) -> &Held<Self::Suite>;
}

/// A generated case, for a framework that has no way to report an error.
#[cfg(any(feature = "quickcheck", feature = "arbitrary"))]
fn generate_or_panic<W: Wrapper>(random: &mut Random) -> W {
    W::wrap(
        Held::generate::<W::Profile>(random)
            .unwrap_or_else(|error| panic!("hitproof cannot make a case: {error}")),
    )
}

/// Implements each enabled framework's `Arbitrary` for a public case type.
macro_rules! frameworks {
    ($name:ident, $suite:ty) => {
        #[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
        impl<P: Profile> $crate::interop::Wrapper for $name<P> {
            type Suite = $suite;
            type Profile = P;

            fn wrap(held: Held<$suite>) -> Self {
                Self(held, PhantomData)
            }

            #[cfg(feature = "quickcheck")]
            fn held(&self) -> &Held<$suite> {
                &self.0
            }
        }

        #[cfg(feature = "proptest")]
        impl<P: Profile> ::proptest::arbitrary::Arbitrary for $name<P> {
            type Parameters = ();
            type Strategy = ::proptest::strategy::BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                $crate::interop::proptest::strategy()
            }
        }

        #[cfg(feature = "quickcheck")]
        impl<P: Profile> ::quickcheck::Arbitrary for $name<P> {
            fn arbitrary(source: &mut ::quickcheck::Gen) -> Self {
                $crate::interop::from_quickcheck(source)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                $crate::interop::simpler(self)
            }
        }

        #[cfg(feature = "arbitrary")]
        impl<'a, P: Profile> ::arbitrary::Arbitrary<'a> for $name<P> {
            fn arbitrary(bytes: &mut ::arbitrary::Unstructured<'a>) -> ::arbitrary::Result<Self> {
                $crate::interop::from_bytes(bytes)
            }
        }
    };
}
pub(crate) use frameworks;

#[cfg(feature = "arbitrary")]
pub(crate) use self::arbitrary::from_bytes;
#[cfg(feature = "quickcheck")]
pub(crate) use self::quickcheck::{from_quickcheck, simpler};
