//! An exact test oracle for 2D collision code.
//!
//! Give it your function or your world. It asks tens of thousands of constructed cases, works out which
//! conventions you follow, and shrinks each distinct fault to a case that can be read in ten seconds.
//!
//! ```
//! use hitproof::Xywh;
//!
//! fn overlaps(a: Xywh<f32>, b: Xywh<f32>) -> bool {
//!     a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
//! }
//!
//! hitproof::overlap(overlaps).assert();
//! ```
//!
//! [`assert`](Check::assert) panics with the whole report. [`run`](Check::run) returns it as data:
//!
//! ```
//! use hitproof::Corners;
//!
//! let has_corner_in = |a: Corners<i32>, b: Corners<i32>| {
//!     [a.x0, a.x1].iter().any(|x| (b.x0..=b.x1).contains(x)) && [a.y0, a.y1].iter().any(|y| (b.y0..=b.y1).contains(y))
//! };
//! let report = hitproof::overlap(has_corner_in).run()?;
//! assert!(!report.passed());
//! # Ok::<(), hitproof::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | play a whole game by its keys | [`play`](play()) |
//! | check a function | [`point`], [`overlap`], [`sweep`], [`sweep_both`], [`push`], [`walls`] |
//! | check other shapes, rays, distances, contact points, bounces and bounds | [`shapes`] |
//! | check code that has its own shape types or handles | [`own`] |
//! | check code on a [`TileMap`] | [`tiles`], [`tiles_with`], [`overlap_tiles`], [`point_tiles`], [`ray_tiles`] |
//! | check a [`World`](world::World) | [`pairs`], [`contacts`], [`hits`] |
//! | declare conventions, allowances and a domain | [`Contract`] |
//! | judge a running game or its log | [`trace`] |
//! | use proptest, quickcheck or a fuzzer | [`case`] |
//! | ask for the exact answer | [`oracle`], [`tunnel`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | the `hitproof` binary; turn it off in a dev-dependency |
//! | `toml` | contracts read from files |
//! | `html`, `junit` | `Report::to_html` and `Report::to_junit` |
//! | `proptest`, `quickcheck`, `arbitrary` | that crate's `Arbitrary` for every type in [`case`] |

// Each module imports only from those below it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "zoo")]
#[doc(hidden)]
pub mod zoo;

pub mod case;
mod interop;

mod check;
pub mod own;
#[cfg(feature = "cli")]
mod protocol;
mod render;

mod playtest;

mod recording;

mod explain;

mod runner;

mod game;
mod motion;

mod report;

mod suite;

mod generate;
mod shrink;

mod script;

mod judge;

#[cfg(feature = "cli")]
mod levels;
mod model;

mod picture;
mod setup;

pub mod oracle;

pub mod contract;

mod shape;

mod exact;

mod error;
mod text;

pub use check::tiles::{Moved, overlap_tiles, point_tiles, ray_tiles, tiles, tiles_with};
pub use check::{
    Check, contacts, hits, overlap, pairs, play, point, push, shapes, sweep, sweep_both, trace, walls, world,
};
pub use contract::Contract;
pub use error::{Error, ErrorKind};
pub use exact::{Number, NumberKind};
pub use judge::Impact;
#[cfg(all(fuzzing, feature = "cli"))]
#[doc(hidden)]
pub use levels::fuzz as fuzz_levels;
pub use oracle::tunnel::{Tunnel, tunnel};
#[cfg(all(fuzzing, feature = "cli"))]
#[doc(hidden)]
pub use protocol::fuzzing;
pub use report::{ClassCount, Evidence, Finding, Measurement, Played, Remedy, Report, SuiteReport, Untested};
pub use setup::Capability;
pub use shape::{Center, Corners, Form, Rectangle, Tile, TileMap, Xywh};

/// Compiles and runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// The other pages quote `examples/`, as `examples/platformer/pages.rs` checks.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/tiles.md")]
struct TilesPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/queries.md")]
struct QueriesPage;
