//! `init` and `adapter`: files for a user to start from.

mod job;
mod languages;
mod stubs;
mod template;

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use clap::Args;

use self::languages::{Language, Play, Starter};
use crate::contract::{PLAY, SuiteName};
use crate::error::{Error, Result};

const DEFAULT_SUITE: &str = "overlap";
const CONTRACT: &str = "hitproof.toml";
const WORKFLOW: &str = ".github/workflows/hitproof.yml";

#[derive(Args)]
#[command(after_help = "\
Examples:
  hitproof init python
  hitproof init love --suite play
  hitproof init godot4 --suite tiles --suite overlap")]
pub(super) struct Init {
    /// The language of your code; `gdscript` is Godot 3
    #[arg(ignore_case = true)]
    language: Language,
    /// A suite for the adapter to answer; may be repeated
    #[arg(long = "suite", value_name = "NAME", default_value = DEFAULT_SUITE, value_parser = SuiteName::read)]
    suites: Vec<&'static SuiteName>,
    #[command(flatten)]
    source: job::Source,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  hitproof adapter python > adapter.py
  hitproof adapter godot4 --recorder > hitproof_recorder.gd")]
pub(super) struct Print {
    /// The language of your code; `gdscript` is Godot 3
    #[arg(ignore_case = true)]
    language: Language,
    /// Print the node that records a running scene instead (godot4 only)
    #[arg(long)]
    recorder: bool,
}

/// An adapter that holds the user's part too.
pub(super) fn single_file(args: &Print) -> Result<String> {
    let (source, _) = template::adapter(&args.language.starter(), &[SuiteName::read(DEFAULT_SUITE)?]);
    match (args.language, args.recorder) {
        (Language::Godot4, true) => Ok(super::godot::scripts::recorder()),
        (_, true) => Err(Error::input("there is a recorder only for godot4")),
        (Language::Love, _) => {
            let code = template::from(&source, "-- YOUR PART BEGINS");
            Ok([languages::LOVE_HEADER, code, languages::LOVE_ENDING].concat())
        }
        _ => Ok(source),
    }
}

/// Writes the files into the current folder, and returns what to tell the user.
pub(super) fn write(args: &Init) -> Result<String> {
    let starter = args.language.starter();
    let suites: Vec<&SuiteName> = SuiteName::all().iter().filter(|it| args.suites.contains(it)).collect();
    if let Play::Instead(advice) = starter.play
        && suites.iter().any(|suite| suite.name == PLAY)
    {
        return Err(Error::input(format!(
            "there is no driver for `play` in this language, so nothing was written. {advice}"
        )));
    }
    let (adapter, unwritten) = template::adapter(&starter, &suites);
    let (yours, protocol) = template::split(&starter, &adapter);
    let mut code = vec![
        (starter.yours.path, yours, "your code goes here"),
        (starter.protocol.path, protocol, "speaks to hitproof; you need not open it"),
    ];
    code.extend(starter.more.iter().map(|&(path, text, purpose)| (path, text.into(), purpose)));
    if matches!(args.language, Language::Godot4) {
        let purpose = "a node that records a running scene, if you want one";
        code.push(("hitproof_recorder.gd", super::godot::scripts::recorder(), purpose));
    }
    if let Some((path, ..)) = code.iter().find(|(path, ..)| is_taken(path)) {
        return Err(Error::input(format!(
            "{path} is there already, so nothing was written. Move it away, or run this in another folder"
        )));
    }
    let settings = [
        (CONTRACT, contract(&suites), "what your code promises"),
        (WORKFLOW, job::workflow(&starter, &args.source), args.source.purpose()),
    ];
    let mut said = String::new();
    for (path, text, purpose) in code.into_iter().chain(settings) {
        said += &if is_taken(path) {
            format!("kept  {path:<32} it was there already\n")
        } else {
            create(path.as_ref(), &text)
                .map_err(|error| Error::from(error).at(format!("cannot write {path}")))?;
            format!("wrote {path:<32} {purpose}\n")
        };
    }
    Ok(said + &next_steps(&starter, &unwritten))
}

/// A link that leads nowhere is taken too.
fn is_taken(path: &str) -> bool {
    Path::new(path).symlink_metadata().is_ok()
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    OpenOptions::new().write(true).create_new(true).open(path)?.write_all(text.as_bytes())
}

fn contract(suites: &[&SuiteName]) -> String {
    let mut text = String::from(
        "# What your code promises. What is left out is inferred; `hitproof infer` prints it.\n\
         version = 1\n\n\
         # [domain]\n# min = -4096\n# max = 4096\n",
    );
    if suites.iter().any(|suite| suite.query == "hits") {
        text += "\n[hits]\n# Keep those that your game has. There is also \"blast\".\n\
                 rules = [\"entry\", \"once\", \"periodic\", \"contact\", \"pierce\"]\n";
    }
    if suites.iter().any(|suite| suite.name == PLAY) {
        text += "\n# [play]\n# The longest frame that your game must bear, in seconds. Without it, all last 1/60.\n\
                 # max_dt = 0.1\n";
    }
    text
}

fn next_steps(starter: &Starter, unwritten: &[&str]) -> String {
    let task = match unwritten {
        [] => "It holds sound examples: replace them with calls to your own code.".into(),
        _ => format!("These have no example, and fail until you write them: {}.", unwritten.join(", ")),
    };
    let prepare = starter.prepare.map(|line| format!("  {line}\n")).unwrap_or_default();
    format!(
        "\nOpen {}. {task}\nThen run:\n\n{prepare}  hitproof check -- {}\n",
        starter.yours.path, starter.command
    )
}
