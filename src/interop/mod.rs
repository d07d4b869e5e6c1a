//! The one generator and the one simplifier, inside other crates' property tests and fuzzers.

#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(feature = "proptest")]
pub(crate) mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;
mod refusal;

use std::any::TypeId;
use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::check::world::play::fits_plain_steps;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::explain::single::Single;
use crate::generate::Random;
use crate::runner::accepted::Accepted;
use crate::setup::{Capability, Setup};
use crate::shape::{Format, Rectangle};
use crate::suite::{self, AnyCase, Suite, seeded_case};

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
    /// A file that [`Check::accept`](crate::Check::accept) wrote. Its codes pass, as do those that the contract knows.
    const ACCEPTED: Option<&'static str> = None;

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
    pub terms: Arc<Single>,
}

impl<S: Suite> Clone for Held<S> {
    fn clone(&self) -> Self {
        self.with(self.case.clone())
    }
}

/// All that a public case type says about its cases.
pub(crate) struct Source {
    /// That of the case type.
    key: TypeId,
    suite: Result<String>,
    format: Format,
    can: &'static [Capability],
    contract: fn() -> Contract,
    accepted: Option<&'static str>,
}

impl Source {
    pub fn new<Case: 'static, P: Profile>(suite: Result<String>, format: Format) -> Self {
        Self {
            key: TypeId::of::<Case>(),
            suite,
            format,
            can: P::CAN,
            contract: P::contract,
            accepted: P::ACCEPTED,
        }
    }

    /// The terms, which are worked out once.
    fn terms(&self) -> Result<Arc<Single>> {
        static CACHE: LazyLock<Mutex<HashMap<TypeId, Arc<Single>>>> = LazyLock::new(Mutex::default);
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(terms) = cache().get(&self.key).cloned() {
            return Ok(terms);
        }
        let name = self.suite.as_deref().map_err(Error::clone)?;
        let mut contract = (self.contract)();
        if let Some(file) = self.accepted.map(Path::new).filter(|file| file.exists()) {
            let accepted = Accepted::load(file)?;
            contract =
                accepted.codes(name).fold(contract, |all, (code, reason)| all.known(name, code, reason));
        }
        let can: Vec<Capability> = self.can.iter().copied().filter(|&it| fits_plain_steps(it)).collect();
        let setup = Setup::new(self.format, &can, contract.terms(name)?);
        if let Some(reason) = suite::of(setup.terms.suite).refuses(&setup) {
            return Err(Error::contract(format!("there is no case of `{name}`: {reason}")));
        }
        let terms = Arc::new(Single::new(setup, &contract));
        cache().insert(self.key, terms.clone());
        Ok(terms)
    }

    fn generate(&self, random: &mut Random) -> Result<(AnyCase, Arc<Single>)> {
        let terms = self.terms()?;
        let case = (0..16).find_map(|_| seeded_case(&terms.setup, random)).ok_or_else(|| {
            Error::contract(format!(
                "the domain leaves no room for any case of `{}`",
                terms.setup.terms.suite.name
            ))
        })?;
        Ok((case, terms))
    }
}

impl<S: Suite> Held<S> {
    pub fn new(source: &Source, case: S::Case) -> Result<Self> {
        let terms = source.terms()?;
        refusal::check(&terms.setup, &AnyCase::new(case.clone()))?;
        Ok(Self { case, terms })
    }

    pub fn generate(source: &Source, random: &mut Random) -> Result<Self> {
        let (case, terms) = source.generate(random)?;
        Ok(Self { case: case.typed::<S::Case>().clone(), terms })
    }

    pub fn with(&self, case: S::Case) -> Self {
        Self { case, terms: self.terms.clone() }
    }
}

/// A public case type, as the frameworks see it.
#[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
pub(crate) trait Wrapper: Sized + 'static {
    type Suite: Suite;

    fn source() -> Source;
    fn wrap(held: Held<Self::Suite>) -> Self;
    #[cfg(feature = "quickcheck")]
    fn held(&self) -> &Held<Self::Suite>;
}

/// A generated case, for a framework that has no way to report an error.
#[cfg(any(feature = "quickcheck", feature = "arbitrary"))]
fn generate_or_panic<W: Wrapper>(random: &mut Random) -> W {
    W::wrap(
        Held::generate(&W::source(), random)
            .unwrap_or_else(|error| panic!("hitproof cannot make a case: {error}")),
    )
}

/// Implements each enabled framework's `Arbitrary` for a public case type.
macro_rules! frameworks {
    ($name:ident [$($generics:tt)*] [$($parameter:ident),*], $suite:ty) => {
        #[cfg(any(feature = "proptest", feature = "quickcheck", feature = "arbitrary"))]
        impl<$($generics)*> $crate::interop::Wrapper for $name<$($parameter),*> {
            type Suite = $suite;

            fn source() -> $crate::interop::Source {
                Self::source()
            }

            fn wrap(held: Held<$suite>) -> Self {
                Self(held, ::std::marker::PhantomData)
            }

            #[cfg(feature = "quickcheck")]
            fn held(&self) -> &Held<$suite> {
                &self.0
            }
        }

        #[cfg(feature = "proptest")]
        impl<$($generics)*> ::proptest::arbitrary::Arbitrary for $name<$($parameter),*> {
            type Parameters = ();
            type Strategy = ::proptest::strategy::BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                $crate::interop::proptest::strategy()
            }
        }

        #[cfg(feature = "quickcheck")]
        impl<$($generics)*> ::quickcheck::Arbitrary for $name<$($parameter),*> {
            fn arbitrary(source: &mut ::quickcheck::Gen) -> Self {
                $crate::interop::from_quickcheck(source)
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                $crate::interop::simpler(self)
            }
        }

        #[cfg(feature = "arbitrary")]
        impl<'a, $($generics)*> ::arbitrary::Arbitrary<'a> for $name<$($parameter),*> {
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
