//! The command line's grammar and help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::geometry::{Form, NumberKind};
use crate::suite;
use crate::text::named::Named;

/// Checks 2D rectangle collision code, in any language, against an exact oracle.
#[derive(Parser)]
#[command(
    name = "hitproof",
    version,
    after_help = "\
Examples:
  hitproof demo
  hitproof adapter python > adapter.py
  hitproof check -- python3 adapter.py
  hitproof infer -- python3 adapter.py > hitproof.toml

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
    /// Print a working adapter to start from
    #[command(after_help = "Example:\n  hitproof adapter python > adapter.py")]
    Adapter {
        #[arg(ignore_case = true)]
        language: Language,
    },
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
    /// The adapter, and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(super) struct Budget {
    /// Run only this suite; may be repeated
    #[arg(long = "suite", value_name = "NAME", value_parser = PossibleValuesParser::new(suite::NAMES))]
    pub suites: Vec<String>,
    /// The seed of the constructed cases
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    /// The cases of each suite [default: the suite's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    pub cases: Option<u64>,
    /// Run cases for this long, shared among the suites
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// How many copies of the adapter run at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    pub jobs: u16,
}

#[derive(Args)]
pub(super) struct Output {
    /// How the report is printed
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// Also write the report as one HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub budget: Budget,
    /// Run only part K of N, counted from 1
    #[arg(long, value_name = "K/N", value_parser = shard)]
    pub shard: Option<(u64, u64)>,
    /// Fail if this capability, suite or class goes untested; may be repeated
    #[arg(long = "require", value_name = "CAPABILITY", value_parser = requirement)]
    pub required: Vec<String>,
    #[command(flatten)]
    pub output: Output,
    /// Run the cases in this file first, and add those of new findings to it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub subject: Subject,
}

#[derive(Args)]
pub(super) struct Infer {
    #[command(flatten)]
    pub contract: ContractArg,
    #[command(flatten)]
    pub budget: Budget,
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

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Language {
    Python,
    #[value(alias = "js")]
    Javascript,
    Lua,
    C,
    Gdscript,
    Rust,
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

fn seconds(text: &str) -> Result<Duration, String> {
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

fn requirement(text: &str) -> Result<String, String> {
    let known = suite::requirable();
    let found = known.iter().find(|name| crate::text::named::same_name(name, text));
    found
        .map(|&name| name.to_owned())
        .ok_or_else(|| crate::text::named::suggestion(text, known.iter().copied()))
}
