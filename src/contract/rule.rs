//! Every key of a contract, in one table: its type, its default and where it may stand.

use serde_json::Value;

use super::choice::*;
use super::setting::Setting;
use super::suites::QUERIES;
use super::{SuiteName, TOP};
use crate::error::Result;
use crate::shape::Kind;

/// A key as it stands in a file.
pub(crate) struct Key {
    pub name: &'static str,
    pub tables: &'static [&'static str],
    pub read: fn(&Value) -> Result<Rule>,
    /// What the key means, for the comments of an inferred contract.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub meaning: &'static str,
    /// All its values, if they are words.
    pub(super) words: fn() -> Vec<Rule>,
}

impl Key {
    pub fn is_domain(&self) -> bool {
        self.tables[0] == "domain"
    }

    /// Whether the key means anything to this suite, given that it stands in a table that reaches the suite.
    pub(super) fn bears_on(&self, suite: &SuiteName) -> bool {
        match self.name {
            "edges" => suite.kinds[1] == Kind::Rect,
            "zero_size" | "negative_size" => suite.is_plain(),
            "rest" | "slide" | "graze" | "leave" | "arrive" | "corner" => suite.is_plain(),
            "nearly_parallel" => !suite.is_plain(),
            "tile" => suite.query == "tiles" || suite.kinds[1] == Kind::Tiles,
            "bodies" => suite.query == "tiles" || suite.kinds == [Kind::Rect, Kind::Tiles],
            _ => true,
        }
    }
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
            pub suite: &'static SuiteName,
        }

        pub(crate) const KEYS: &[Key] = &[$(Key {
            name: stringify!($key),
            tables: $tables,
            read: |value| <$kind as Setting>::read(value).map(Rule::$variant),
            meaning: $doc,
            words: || <$kind as Setting>::words().into_iter().map(Rule::$variant).collect(),
        },)*];

        impl Rule {
            pub(crate) fn key(&self) -> &'static str {
                match self { $(Self::$variant(_) => stringify!($key),)* }
            }

            pub(crate) fn value(&self) -> Value {
                match self { $(Self::$variant(value) => value.value(),)* }
            }

            /// The rule as a Rust expression.
            pub(crate) fn to_rust(&self) -> String {
                match self { $(Self::$variant(value) => format!("Rule::{}({})", stringify!($variant), value.to_rust()),)* }
            }
        }

        impl Default for Terms {
            fn default() -> Self {
                Self { $($key: $default,)* declared: Vec::new(), suite: &SuiteName::all()[0] }
            }
        }

        impl Terms {
            pub fn set(&mut self, rule: &Rule) {
                match rule.clone() { $(Rule::$variant(value) => self.$key = value,)* }
            }

            /// These terms with one key not declared, and at its default.
            pub fn without(&self, key: &str) -> Self {
                let mut changed = self.clone();
                $(if key == stringify!($key) { changed.$key = $default; })*
                changed.declared.retain(|&other| other != key);
                changed.fit_defaults();
                changed
            }

            /// The value in force for the key of `like`.
            pub fn current(&self, like: &Rule) -> Rule {
                match like { $(Rule::$variant(_) => Rule::$variant(Clone::clone(&self.$key)),)* }
            }
        }
    };
}

const ANYWHERE: &[&str] = &{
    let mut tables = [TOP; QUERIES.len() + 1];
    tables.split_at_mut(1).1.copy_from_slice(&QUERIES);
    tables
};
pub(super) const SCRIPTS: &[&str] = &["pairs", "contacts", "hits"];
/// The default size limit in scripts, so that real grids cope.
const SCRIPT_MAX_SIZE: f64 = 4096.0;

rules! {
    /// Allowance: rounding, in units in the last place of the largest coordinate. If declared, it is all that is allowed.
    Ulps(f64) ulps = 8.0, in ANYWHERE;
    /// Allowance: a skin or slop, as a distance.
    Margin(f64) margin = 0.0, in ANYWHERE;
    /// The way in which y grows, for pictures.
    Y(YAxis) y = YAxis::Up, in &[TOP];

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
    Dt(f64) dt = 0.0, in &["domain", "play"];
    /// Domain: the order of a polygon's vertices.
    Winding(Winding) winding = Winding::CounterClockwise, in &["domain"];
    /// Domain: no polygon or chain has more vertices.
    MaxVertices(u64) max_vertices = 8, in &["domain"];
    /// Domain, if false: no polygon is concave, even with the capability `concave`.
    Concave(bool) concave = true, in &["domain"];
    /// Domain: the kinds of a compound's parts.
    Parts(Vec<Kind>) parts = vec![Kind::Rect, Kind::Circle], in &["domain"];
    /// Domain: the side of every tile.
    Tile(f64) tile = 0.0, in &["domain"];
    /// Domain: the width and height of each body that moves through a map.
    Bodies(Vec<[f64; 2]>) bodies = Vec::new(), in &["domain"];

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
    /// Whether shapes that only touch collide.
    Touching(Touch) touching = Touch::Hit, in &["overlap", "push", "pairs", "contacts", "hits", "point", "sweep", "ray", "manifold"];
    /// What a box with no width or height does.
    ZeroSize(ZeroSize) zero_size = ZeroSize::Never, in &["overlap", "sweep", "pairs", "contacts", "hits"];
    /// What a box with a negative width or height does.
    NegativeSize(NegativeSize) negative_size = NegativeSize::Sorted, in &["overlap"];
    /// What edges and moves that are nearly parallel give.
    NearlyParallel(NearlyParallel) nearly_parallel = NearlyParallel::Right, in &["overlap", "push", "sweep", "ray", "distance", "manifold"];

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
    /// Allowance, unless `hit`: the shapes overlap at the start.
    Inside(Touch) inside = Touch::Hit, in &["sweep", "ray"];

    /// The distance of shapes that overlap.
    Overlapping(Overlapping) overlapping = Overlapping::Zero, in &["distance"];
    /// The shape that a manifold's normal points out of.
    Normal(Normal) normal = Normal::OutOfB, in &["manifold"];
    /// The contact points of two faces that lie flat on each other.
    FlatFaces(FlatFaces) flat_faces = FlatFaces::BothEnds, in &["manifold"];
    /// The share of the speed along the normal that a bounce keeps.
    Restitution(f64) restitution = 1.0, in &["bounce"];
    /// The share of the speed along the surface that a bounce keeps.
    Friction(f64) friction = 1.0, in &["bounce"];

    /// What a box does when it meets a wall.
    Response(Response) response = Response::Stop, in &["walls", "tiles"];
    /// Whether a blocked mover goes up to the tile, or cancels its move on that axis.
    Blocked(Blocked) blocked = Blocked::Snap, in &["tiles"];
    /// When a mover says that it is on the ground.
    OnGround(OnGround) on_ground = OnGround::Stopped, in &["tiles"];
    /// Allowance: positions are multiples of this.
    Snap(f64) snap = 0.0, in &["tiles"];
    /// Allowance: how far a body may be stepped up a ledge or slipped round a corner.
    Assist(f64) assist = 0.0, in &["tiles"];
    /// Allowance: the sides on which touching a tile blocks the body, so that it is never flush there.
    TouchBlocks(Vec<BodySide>) touch_blocks = Vec::new(), in &["tiles"];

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
    /// Whether a contact has a `stay` in its first step.
    Stay(Stay) stay = Stay::AfterEnter, in &["contacts"];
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
    /// Whether a periodic timer keeps its remainder, restarts, or is shared by all targets.
    Timer(Timer) timer = Timer::Carry, in &["hits"];
    /// Allowance: the damage rules that the game has.
    Rules(Vec<DamageKind>) rules = vec![DamageKind::Entry, DamageKind::Periodic, DamageKind::Once], in &["hits"];

    /// The keys that are pressed.
    Keys(Vec<String>) keys = Vec::new(), in &["play"];
    /// Some frames last up to this many seconds.
    MaxDt(f64) max_dt = 0.0, in &["play"];
    /// The keys that drop a player through a one-way solid, such as `down` or `down+jump`. Commas part several ways.
    DropKey(String) drop_key = String::new(), in &["play"];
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

    /// Unless it is declared, `max_size` follows the suite and `min_size`, and `response` the suite.
    pub(super) fn fit_defaults(&mut self) {
        if self.suite.query == "tiles" && !self.declares("response") {
            self.response = Response::XThenY;
        }
        if !self.declares("max_size") {
            let usual = if SCRIPTS.contains(&self.suite.query) { SCRIPT_MAX_SIZE } else { f64::INFINITY };
            self.max_size = usual.max(8.0 * self.min_size);
        }
    }

    /// Whether a mover keeps its body from touching some tiles.
    pub fn keeps_off(&self) -> bool {
        self.margin > 0.0 || !self.touch_blocks.is_empty()
    }

    pub fn has_limits(&self) -> bool {
        self.speed > 0.0
    }
}

impl Rule {
    pub(crate) fn definition(&self) -> &'static Key {
        KEYS.iter().find(|key| key.name == self.key()).expect("one macro makes both")
    }

    pub(crate) fn is_domain(&self) -> bool {
        self.definition().is_domain()
    }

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
