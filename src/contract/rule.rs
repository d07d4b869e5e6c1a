//! Every key of a contract, in one table: its type, its default and where it may stand.

use serde_json::Value;

use super::choice::*;
use super::setting::Setting;
use crate::error::Result;

/// The name of the top level, among the names of tables.
pub(crate) const TOP: &str = "";

/// A key as it stands in a file.
pub(crate) struct Key {
    pub name: &'static str,
    pub tables: &'static [&'static str],
    pub read: fn(&Value) -> Result<Rule>,
    /// What the key means, for the comments of an inferred contract.
    pub meaning: &'static str,
}

macro_rules! rules {
    ($(#[doc = $doc:literal] $variant:ident($kind:ty) $key:ident = $default:expr, in $tables:expr;)*) => {
        /// One key of a [`Contract`](crate::Contract), with its value.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Rule { $(#[doc = $doc] $variant($kind),)* }

        /// The value of every key for one suite. A convention's default is its first value.
        #[derive(Clone, Debug)]
        pub(crate) struct Terms {
            $(pub $key: $kind,)*
            /// The keys that the contract sets.
            pub declared: Vec<&'static str>,
        }

        pub(crate) const KEYS: &[Key] = &[$(Key {
            name: stringify!($key),
            tables: $tables,
            read: |value| <$kind as Setting>::read(value).map(Rule::$variant),
            meaning: $doc,
        },)*];

        impl Rule {
            pub(crate) fn key(&self) -> &'static str {
                match self { $(Self::$variant(_) => stringify!($key),)* }
            }

            pub(crate) fn value(&self) -> Value {
                match self { $(Self::$variant(value) => value.value(),)* }
            }
        }

        impl Default for Terms {
            fn default() -> Self {
                Self { $($key: $default,)* declared: Vec::new() }
            }
        }

        impl Terms {
            pub fn set(&mut self, rule: &Rule) {
                match rule.clone() { $(Rule::$variant(value) => self.$key = value,)* }
            }

            /// The value in force for the key of `like`.
            pub fn current(&self, like: &Rule) -> Rule {
                match like { $(Rule::$variant(_) => Rule::$variant(Clone::clone(&self.$key)),)* }
            }
        }
    };
}

/// The tables that are named after suites.
pub(crate) const SUITE_TABLES: [&str; 8] =
    ["point", "overlap", "sweep", "push", "walls", "pairs", "contacts", "hits"];
const ANYWHERE: &[&str] = &{
    let mut tables = [TOP; SUITE_TABLES.len() + 1];
    tables.split_at_mut(1).1.copy_from_slice(&SUITE_TABLES);
    tables
};
pub(super) const SCRIPTS: &[&str] = &["pairs", "contacts", "hits"];

rules! {
    /// Allowance: rounding, in units in the last place of the largest coordinate.
    Ulps(f64) ulps = 8.0, in ANYWHERE;
    /// Allowance: a skin or slop, as a distance.
    Margin(f64) margin = 0.0, in ANYWHERE;

    /// Domain: no edge is lower.
    Min(f64) min = -100_000.0, in &["domain"];
    /// Domain: no edge is higher.
    Max(f64) max = 100_000.0, in &["domain"];
    /// Domain: all that the number type holds in each field, instead of `min` and `max`.
    Full(bool) full = false, in &["domain"];
    /// Domain: no box is narrower.
    MinSize(f64) min_size = 0.0, in &["domain"];
    /// Domain: no box is wider. In scripts the default is 4096.
    MaxSize(f64) max_size = f64::INFINITY, in &["domain"];
    /// Domain: no move is longer on either axis.
    MaxMove(f64) max_move = f64::INFINITY, in &["domain"];
    /// Domain: no id is larger.
    MaxId(u64) max_id = 65_535, in &["domain"];
    /// Domain: no more bodies, or walls, exist at once.
    MaxBodies(u64) max_bodies = u64::MAX, in &["domain"];
    /// Domain: every coordinate, size and move is a multiple of this.
    Quantum(f64) quantum = 0.0, in &["domain"];
    /// Domain: every step lasts this many seconds.
    Dt(f64) dt = 0.0, in &["domain"];

    /// Limits: the fastest shot, in units a second.
    Speed(f64) speed = 0.0, in &["limits"];
    /// Limits: steps a second.
    Hz(f64) hz = 0.0, in &["limits"];
    /// Limits: the thinnest wall.
    Wall(f64) wall = 0.0, in &["limits"];
    /// Limits: the smallest projectile.
    Size(f64) size = 0.0, in &["limits"];

    /// Which edges hold the points on them.
    Edges(Edges) edges = Edges::Closed, in &["point"];
    /// Whether boxes that only touch collide.
    Touching(Touch) touching = Touch::Hit, in &["overlap", "push", "pairs", "contacts", "hits"];
    /// What a box with no width or height does.
    ZeroSize(ZeroSize) zero_size = ZeroSize::Never, in &["overlap", "sweep"];
    /// What a box with a negative width or height does.
    NegativeSize(NegativeSize) negative_size = NegativeSize::Sorted, in &["overlap"];

    /// Touching, with no relative motion.
    Rest(Touch) rest = Touch::Hit, in &["sweep"];
    /// Moving along a face, already beside it.
    Slide(Touch) slide = Touch::Hit, in &["sweep"];
    /// Moving along a face, meeting it later.
    Graze(Touch) graze = Touch::Hit, in &["sweep"];
    /// Touching at the start, and parting.
    Leave(Touch) leave = Touch::Hit, in &["sweep"];
    /// Touching at the very end of the move.
    Arrive(Touch) arrive = Touch::Hit, in &["sweep"];
    /// One corner passing another.
    Corner(Touch) corner = Touch::Hit, in &["sweep"];
    /// Allowance, unless `hit`: the boxes overlap at the start.
    Inside(Touch) inside = Touch::Hit, in &["sweep"];

    /// What a box does when it meets a wall.
    Response(Response) response = Response::Stop, in &["walls"];

    /// How two bodies' layers and masks decide whether they interact.
    Layers(Layers) layers = Layers::Both, in SCRIPTS;
    /// Allowance: only this many of the lowest layer bits work.
    LayerBits(u64) layer_bits = 16, in SCRIPTS;
    /// Allowance: candidates that do not overlap may be listed.
    Extra(bool) extra = false, in &["pairs"];

    /// Whether a pair gets one event, or each body its own.
    Events(Events) events = Events::Pair, in &["contacts"];
    /// The order of different pairs' events within a step.
    Order(Order) order = Order::ExitsFirst, in &["contacts"];
    /// What a move right through a body gives.
    Crossing(Crossing) crossing = Crossing::Ignored, in &["contacts"];
    /// Allowance: the steps by which an event may be late.
    Latency(u64) latency = 0, in &["contacts"];
    /// Allowance, if `silent`: how removal ends a contact.
    OnRemove(Parting) on_remove = Parting::Exit, in &["contacts"];
    /// Allowance, if `silent`: how disabling ends a contact.
    OnDisable(Parting) on_disable = Parting::Exit, in &["contacts"];
    /// Allowance, if false: whether the world reports exits at all.
    Exits(bool) exits = true, in &["contacts"];

    /// When a periodic hazard first hits.
    FirstHit(FirstHit) first_hit = FirstHit::OnEntry, in &["hits"];
    /// Whether a periodic timer keeps its remainder after a hit.
    Timer(Timer) timer = Timer::Carry, in &["hits"];
    /// Allowance: the damage rules that the game has.
    Rules(Vec<DamageKind>) rules = vec![DamageKind::Entry, DamageKind::Periodic, DamageKind::Once], in &["hits"];
}

impl Terms {
    pub fn declares(&self, key: &str) -> bool {
        self.declared.contains(&key)
    }

    /// These terms with one rule changed.
    pub fn with(&self, rule: &Rule) -> Self {
        let mut changed = self.clone();
        changed.set(rule);
        changed
    }

    pub fn has_limits(&self) -> bool {
        self.speed > 0.0
    }
}

impl Rule {
    /// The value without quotes.
    pub(crate) fn word(&self) -> String {
        let value = self.value();
        value.as_str().map_or_else(|| value.to_string(), str::to_owned)
    }
}

/// The rule as a line of TOML.
impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.key(), self.value())
    }
}
