//! The command line's grammar and help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::contract::{QUERIES, SuiteName};
use crate::exact::NumberKind;
use crate::shape::Form;
use crate::suite;
use crate::text::named::Named;

/// Checks 2D collision code, in any language, against an exact oracle: shapes, rays, tile maps, contacts and damage.
#[derive(Parser)]
#[command(
    name = "hitproof",
    version,
    after_help = "\
Examples:
  hitproof demo
  hitproof godot
  hitproof init python --suite overlap.circle-rect --suite tiles
  hitproof check -- python3 hitproof_adapter.py
  hitproof accept -- python3 hitproof_adapter.py
  hitproof trace game.jsonl

Exit status: 0 conforms, 1 findings, 2 could not run."
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run the gate against an adapter
    #[command(after_help = "\
Examples:
  hitproof check -- python3 adapter.py
  hitproof check --contract open --suite sweep --html report.html -- ./adapter
  hitproof check --time 600 --shard 1/4 --save cases.jsonl -- node adapter.js")]
    Check(Check),
    /// Play the Godot 4 project in this folder, with no code to write
    Godot(super::godot::Godot),
    /// Run the gate, and accept all that it finds for now; `check` then fails only on more
    #[command(after_help = "Example:\n  hitproof accept -- python3 adapter.py")]
    Accept(Check),
    /// Print the contract that an adapter follows, as commented TOML
    #[command(after_help = "Example:\n  hitproof infer -- python3 adapter.py > hitproof.toml")]
    Infer(Infer),
    /// Run saved cases only
    #[command(after_help = "\
Examples:
  hitproof replay cases.jsonl -- python3 adapter.py
  hitproof replay ci.log -- python3 adapter.py")]
    Replay(Replay),
    /// Be an adapter: the oracle, or an implementation from the zoo
    #[command(after_help = "\
Examples:
  hitproof serve --contract closed --number f32 --form xywh
  hitproof serve --list")]
    Serve(Serve),
    /// Check a recording of a real game
    #[command(after_help = "\
Examples:
  hitproof trace game.jsonl --html report.html
  ./game --log-contacts | hitproof trace -")]
    Trace(Trace),
    /// Say whether a projectile can skip a wall
    #[command(after_help = "Example:\n  hitproof tunnel --speed 900 --hz 60 --wall 4 --size 2")]
    Tunnel(Tunnel),
    /// Write an adapter, a contract and a CI job into this folder
    Init(super::init::Init),
    /// Print a working adapter to start from, as one file
    Adapter(super::init::Print),
    /// Run the gate on built-in sound and faulty code
    Demo,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  hitproof completions bash > ~/.local/share/bash-completion/completions/hitproof"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct ContractArg {
    /// A contract file, or `open` or `closed` [default: hitproof.toml, if there is one]
    #[arg(long, value_name = "FILE|open|closed")]
    pub contract: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Subject {
    /// How long the adapter may take over one request
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Duration,
    /// For the pip and npm packages: the test that a finding prints, with {name} and {saved} to fill in
    #[arg(long, hide = true, value_name = "TEMPLATE", allow_hyphen_values = true)]
    pub caller: Option<String>,
    /// How a finding is replayed, if the adapter is one of hitproof's own.
    #[arg(skip)]
    pub rerun: Option<crate::report::Rerun>,
    /// The adapter, and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(super) struct Budget {
    /// Run only this suite, or all of this query, such as `overlap`; may be repeated
    #[arg(long = "suite", value_name = "NAME", value_parser = suite_name)]
    pub suites: Vec<String>,
    /// The seed of the constructed cases
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    /// The cases of each suite [default: the suite's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    pub cases: Option<u64>,
    /// The frames that `play` may take, replayed ones included [default: 300000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    pub frames: Option<u64>,
    /// Keep checking for this long, shrinking included; the suites share it
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// How many copies of the adapter run at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    pub jobs: u16,
}

#[derive(Args, Clone)]
pub(super) struct Output {
    /// How the report is printed
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// Also write the report as one HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Show every finding in full, and each suite's classes
    #[arg(long)]
    pub verbose: bool,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub gate: Gate,
    #[command(flatten)]
    pub maps: crate::levels::MapArgs,
    #[command(flatten)]
    pub subject: Subject,
}

#[derive(Args)]
pub(super) struct Gate {
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub budget: Budget,
    /// Run only part K of N, counted from 1
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    /// Fail if this capability, suite or class goes untested, or with `surfaces=90` if `play` touches less; may be repeated
    #[arg(long = "require", value_name = "CAPABILITY", value_parser = requirement)]
    pub required: Vec<String>,
    #[command(flatten)]
    pub output: Output,
    /// Run the cases in this file first, and add those of new findings to it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The file of accepted findings [default: hitproof.accepted.json, if there is one]
    #[arg(long, value_name = "FILE")]
    pub accepted: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Infer {
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub budget: Budget,
    #[command(flatten)]
    pub maps: crate::levels::MapArgs,
    #[command(flatten)]
    pub subject: Subject,
}

#[derive(Args)]
pub(super) struct Replay {
    /// Saved cases, or a log that holds them; `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub subject: Subject,
}

#[derive(Args)]
pub(super) struct Serve {
    /// The conventions that the oracle follows
    #[arg(long, value_name = "FILE|open|closed", default_value = "open")]
    pub contract: PathBuf,
    /// The number type [default: f64]
    #[arg(long, value_parser = named::<NumberKind>())]
    pub number: Option<NumberKind>,
    /// The form of a rectangle [default: corners]
    #[arg(long, value_parser = named::<Form>())]
    pub form: Option<Form>,
    /// Serve this implementation from the zoo, in its own number type and form
    #[arg(long, value_name = "NAME", conflicts_with = "contract")]
    pub fault: Option<String>,
    /// List the zoo
    #[arg(long, exclusive = true)]
    pub list: bool,
}

#[derive(Args)]
pub(super) struct Trace {
    /// The recording; `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(super) struct Tunnel {
    /// The projectile's speed, in units a second
    #[arg(long, value_parser = positive, allow_hyphen_values = true)]
    pub speed: f64,
    /// Steps a second
    #[arg(long, value_parser = positive, allow_hyphen_values = true)]
    pub hz: f64,
    /// The wall's thickness
    #[arg(long, value_parser = positive, allow_hyphen_values = true)]
    pub wall: f64,
    /// The projectile's size along its path
    #[arg(long, value_parser = positive, allow_hyphen_values = true)]
    pub size: f64,
    /// How the answer is printed
    #[arg(long, default_value = "text", value_parser = ["text", "json"])]
    pub format: String,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ReportFormat {
    Text,
    Json,
    Junit,
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VALUES.iter().map(|value| value.name())).try_map(|name| T::from_name(&name))
}

fn positive(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.is_finite() && *value > 0.0)
        .ok_or_else(|| "expected a number above zero".into())
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    // A century is as good as for ever, and can still be added to a clock.
    positive(text).map(|seconds| Duration::from_secs_f64(seconds.clamp(1e-3, 3e9)))
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let parts =
        text.split_once('/').and_then(|(shard, shards)| Some((shard.parse().ok()?, shards.parse().ok()?)));
    parts
        .filter(|&(shard, shards)| (1..=shards).contains(&shard))
        .ok_or_else(|| "expected K/N with K from 1 to N, such as 1/4".into())
}

/// A query, or one suite. `overlap.rect-rect` stays as it is, since `overlap` would select more.
fn suite_name(text: &str) -> Result<String, String> {
    match QUERIES.iter().find(|query| crate::text::named::same_name(query, text)) {
        Some(&query) => Ok(query.into()),
        None => SuiteName::read(text).map(|_| text.trim().to_lowercase()).map_err(|error| error.to_string()),
    }
}

fn requirement(text: &str) -> Result<String, String> {
    if crate::report::required_surfaces(text).is_some() {
        return Ok(text.into());
    }
    let of_play =
        crate::game::CLASSES.map(|class| class.0).into_iter().chain([crate::contract::PLAY, "surfaces=90"]);
    let known: Vec<&str> = suite::requirable().into_iter().chain(of_play).collect();
    let found = known.iter().find(|name| crate::text::named::same_name(name, text));
    found
        .map(|&name| name.to_owned())
        .ok_or_else(|| crate::text::named::suggestion(text, known.iter().copied()))
}
