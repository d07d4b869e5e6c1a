//! `hitproof godot`: plays a scene of the Godot project in the current folder.

mod project;
pub(super) mod scripts;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};

use self::project::{Project, with_log};
use super::session::quoted;
use super::{Status, args, gate, terminal};
use crate::error::{Error, Result};
use crate::protocol::errand::Outcome;
use crate::report::{Report, Rerun};
use crate::text::excerpt;

/// Godot plays some thousands of frames a second.
const DEFAULT_FRAMES: u64 = 100_000;
/// Finding the player and the keys may take this many times the timeout.
const SURVEY_TIME: u32 = 20;

#[derive(Args)]
#[command(
    mut_arg("frames", |it| it.help("The frames to play, replayed ones included [default: 100000]")),
    mut_arg("jobs", |it| it.help("How many copies of Godot run at once").default_value(default_jobs())),
    mut_arg("suites", |it| it.hide(true)),
    after_help = "\
It runs $GODOT, or `godot` from the PATH, on a copy of the project.

Examples:
  hitproof godot
  hitproof godot levels/cave.tscn --html report.html
  hitproof godot --player Hero --keys left,right,jump
  hitproof godot --replay cases.jsonl --watch"
)]
pub(super) struct Godot {
    /// The scene to play [default: the main scene]
    scene: Option<String>,
    /// The name of the player's node [default: the body that keys move]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The input actions to press [default: those that the game uses]
    #[arg(long, value_name = "ACTION,…", value_delimiter = ',')]
    keys: Vec<String>,
    /// Accept all that is found for now; later runs then fail only on more
    #[arg(long)]
    accept: bool,
    /// Play only the saved games in this file or log; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["accept", "save", "shard", "required"])]
    replay: Option<PathBuf>,
    /// Afterwards, show the findings in a Godot window until it is closed
    #[arg(long)]
    watch: bool,
    /// How long Godot may take to start, or over one frame
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = args::seconds)]
    timeout: Duration,
    #[command(flatten)]
    gate: args::Gate,
}

/// A round of the search has four games.
fn default_jobs() -> &'static str {
    ["1", "2", "3", "4"][std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4)) - 1]
}

pub(super) fn run(mut args: Godot) -> Result<Status> {
    crate::protocol::signals::catch_interrupts()?;
    let (project, mut settings) = gate::or_junit(prepare(&args), &args.gate.output)?;
    let subject = args::Subject {
        timeout: args.timeout,
        caller: None,
        rerun: Some(Rerun::Command { replay: again(&args, "--replay -"), accept: again(&args, "--accept") }),
        command: project.script("driver", "--headless", &settings)?,
    };
    let (status, games) = if let Some(file) = args.replay {
        let args = args::Replay { file, contract: args.gate.contract, output: args.gate.output, subject };
        let (status, saved) = gate::replay(&args)?;
        (status, saved.cases.iter().map(|it| json!({ "code": it.code, "case": it.case })).collect())
    } else {
        let budget = &mut args.gate.budget;
        budget.frames = budget.frames.or(budget.time.is_none().then_some(DEFAULT_FRAMES));
        let (status, report) =
            gate::check(&args::Check { gate: args.gate, maps: Default::default(), subject }, args.accept)?;
        (status, games_of(&report))
    };
    if args.watch && !games.is_empty() {
        settings["watch"] = games.into();
        watch(&project, &settings)?;
    }
    Ok(status)
}

/// The copy of the project, and what our scripts in it are told.
fn prepare(args: &Godot) -> Result<(Project, Value)> {
    let scene = args.scene.as_deref().map(resource_path).transpose()?;
    let project = Project::prepare()?;
    let keys: Vec<&str> = args.keys.iter().map(|key| key.trim()).collect();
    let mut settings = json!({
        "scene": scene.unwrap_or_default(), "player": args.player.as_deref().unwrap_or_default(), "keys": keys, "quitting": [],
    });
    loop {
        let (outcome, log) =
            project.run(&project.script("survey", "--headless", &settings)?, args.timeout * SURVEY_TIME)?;
        let found = match outcome {
            Outcome::Said(found) => found,
            Outcome::TimedOut => {
                return Err(with_log("the scene hangs; if it is only slow, raise --timeout", &log));
            }
            _ => return Err(with_log("Godot ended before the scene was played", &log)),
        };
        if let Some(error) = found["error"].as_str() {
            let mut lines: Vec<String> = error.lines().map(|line| excerpt(line, 1000)).collect();
            if found["needs_scene"] == true {
                let scenes = project.scenes().join(", ");
                lines.push(format!(
                    "Name a level, as in `hitproof godot SCENE`. The largest scenes: {scenes}"
                ));
            }
            return Err(with_log(&lines.join("\n  "), &log));
        }
        if found["quits"].is_null() {
            ["player", "keys", "bullets", "notes"].iter().for_each(|&key| settings[key] = found[key].clone());
            return Ok((project, settings));
        }
        if let Value::Array(quitting) = &mut settings["quitting"] {
            quitting.push(found["quits"].clone());
        }
    }
}

/// A scene as Godot names it, from that or from a path.
fn resource_path(scene: &str) -> Result<String> {
    if scene.starts_with("uid://") {
        return Ok(scene.into());
    }
    let missing = |error| Error::input(format!("cannot find the scene {}: {error}", excerpt(scene, 200)));
    let path = Path::new(scene.trim_start_matches("res://"));
    path.metadata().map_err(missing)?;
    let (path, here) = (std::path::absolute(path)?, std::env::current_dir()?);
    let within =
        path.strip_prefix(here).map_err(|_| Error::input("the scene is not in this project's folder"))?;
    Ok(format!("res://{}", within.to_string_lossy().replace('\\', "/")))
}

/// The command for the same scene, player and keys.
fn again(args: &Godot, option: &str) -> String {
    let mut words = vec!["hitproof godot".to_owned()];
    words.extend(args.scene.as_deref().map(quoted));
    words.extend(args.player.iter().map(|name| format!("--player {}", quoted(name))));
    words.extend((!args.keys.is_empty()).then(|| format!("--keys {}", quoted(&args.keys.join(",")))));
    words.join(" ") + " " + option
}

fn games_of(report: &Report) -> Vec<Value> {
    let findings = report.suites.iter().flat_map(|suite| &suite.findings);
    findings
        .filter_map(|it| Some(json!({ "code": it.code, "case": crate::text::json::parse(&it.case).ok()? })))
        .collect()
}

fn watch(project: &Project, settings: &Value) -> Result<()> {
    terminal::complain("Godot shows each game in turn. Close its window to end.");
    let command = project.script("watch", "--debug-collisions", settings)?;
    match project.run(&command, Duration::from_secs(1 << 30))? {
        (Outcome::Ended { is_success: false }, log) => Err(with_log("Godot could not show the games", &log)),
        _ => Ok(()),
    }
}
