//! A copy of the user's project, so that neither Godot nor the game changes the real one.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::scripts;
use crate::error::{Error, Result};
use crate::protocol::errand::{self, Outcome};
use crate::protocol::log_tail;
use crate::text::excerpt;

const PROJECT: &str = "project.godot";
/// The first in which a script can hear of another's errors.
const OLDEST: [u32; 2] = [4, 5];
const IMPORT_TIME: Duration = Duration::from_secs(1800);
const LOG_LINES: usize = 16;

/// Godot must print each reply at once, never sleep, and write no log among the user's own.
const OVERRIDES: &str = "
[application]
run/disable_stdout=false
run/disable_stderr=false
run/flush_stdout_on_print=true
run/low_processor_mode=false
run/max_fps=0
[debug]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
gdscript/warnings/enable=false
[physics]
2d/run_on_separate_thread=false
";

pub(super) struct Project {
    godot: OsString,
    scratch: TempDir,
    /// Physics steps in a second.
    ticks: u32,
}

impl Project {
    /// Copies the project in the current folder, and has Godot import it.
    pub fn prepare() -> Result<Self> {
        let settings = fs::read(PROJECT).map_err(|error| {
            Error::input(format!("cannot read {PROJECT}: {error}. Run this in the folder of a Godot project"))
        })?;
        let settings = String::from_utf8_lossy(&settings);
        let godot = std::env::var_os("GODOT").filter(|it| !it.is_empty()).unwrap_or("godot".into());
        let mut project = Self { godot, scratch: tempfile::tempdir()?, ticks: 60 };
        project.check_version()?;
        if setting(&settings, "config_version").is_some_and(|version| version < 5) {
            return Err(Error::input(
                "this is a project of Godot 3, and `hitproof godot` plays those of Godot 4",
            ));
        }
        let game = project.folder();
        copy(Path::new("."), &game, project.scratch.path())
            .map_err(|error| error.at("cannot copy the project"))?;
        let own = fs::read_to_string(game.join("override.cfg")).unwrap_or_default();
        let ticks = |text| setting(text, "common/physics_ticks_per_second");
        project.ticks = ticks(&own).or(ticks(&settings)).unwrap_or(project.ticks);
        fs::write(game.join("override.cfg"), own + OVERRIDES)?;
        match project.run(&project.command(&["--headless", "--import"]), IMPORT_TIME)? {
            // Godot may crash as it closes, when all is done.
            (Outcome::Ended { .. }, _) if game.join(".godot").is_dir() => {}
            (_, log) => return Err(with_log("Godot could not import the project", &log)),
        }
        fs::create_dir_all(game.join(".hitproof"))?;
        for (name, source) in scripts::READER.iter().chain(scripts::PLAYERS) {
            fs::write(game.join(format!(".hitproof/{name}.gd")), source)?;
        }
        Ok(project)
    }

    fn check_version(&self) -> Result<()> {
        let (_, log) = self.run(&[self.godot.clone(), "--version".into()], Duration::from_secs(60))?;
        let version = |line: &str| {
            let mut numbers = line.split('.').map(|it| it.parse::<u32>().ok());
            Some([numbers.next()??, numbers.next()??])
        };
        let [major, minor] = OLDEST;
        match log.lines().find_map(version) {
            Some(found) if found >= OLDEST => Ok(()),
            _ => Err(with_log(
                &format!("this needs Godot {major}.{minor} or later; set GODOT to its path"),
                &log,
            )),
        }
    }

    fn folder(&self) -> PathBuf {
        self.scratch.path().join("game")
    }

    fn command(&self, arguments: &[&str]) -> Vec<OsString> {
        let start = [self.godot.clone(), "--path".into(), self.folder().into()];
        start.into_iter().chain(arguments.iter().map(OsString::from)).collect()
    }

    /// The command that runs one of our scripts with these settings. Each frame is then one physics step.
    pub fn script(&self, name: &str, display: &str, settings: &Value) -> Result<Vec<OsString>> {
        let mut settings = settings.clone();
        settings["saves"] = self.scratch.path().join("saves").to_string_lossy().into();
        fs::write(self.folder().join(".hitproof/run.json"), settings.to_string())?;
        let (script, ticks) = (format!("res://.hitproof/{name}.gd"), self.ticks.to_string());
        Ok(self.command(&[display, "--fixed-fps", &ticks, "--script", &script]))
    }

    pub fn run(&self, command: &[OsString], patience: Duration) -> Result<(Outcome, String)> {
        match errand::run(command, patience) {
            Ok((Outcome::Interrupted, _)) => Err(Error::input("interrupted")),
            Ok(outcome) => Ok(outcome),
            Err(error) => Err(Error::input(format!(
                "cannot start Godot as `{}`: {error}. Put `godot` on the PATH, or set GODOT to its path",
                excerpt(&self.godot.to_string_lossy(), 200)
            ))),
        }
    }

    /// Some scenes to choose from.
    pub fn scenes(&self) -> Vec<String> {
        let (folder, mut found) = (self.folder(), Vec::new());
        let mut left = vec![folder.clone()];
        while let Some(path) = left.pop() {
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            left.extend(
                entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.')).map(|it| it.path()),
            );
            if path.extension().is_some_and(|it| it == "tscn") {
                let size = path.metadata().map_or(0, |it| it.len());
                found.extend(path.strip_prefix(&folder).map(|it| (size, it.display().to_string())));
            }
        }
        // Levels are the largest.
        found.sort_by(|a, b| b.cmp(a));
        found.into_iter().take(8).map(|(_, path)| excerpt(&path, 200)).collect()
    }
}

fn setting(text: &str, key: &str) -> Option<u32> {
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    pairs.rfind(|(own, _)| own.trim() == key)?.1.trim().parse().ok()
}

/// Godot sees no hidden folder but its own.
fn copy(from: &Path, to: &Path, scratch: &Path) -> Result<()> {
    let at = |error: std::io::Error| Error::from(error).at(from.display());
    if from.is_file() {
        // Not `fs::copy`, which would keep a file read-only.
        std::io::copy(&mut fs::File::open(from).map_err(at)?, &mut fs::File::create(to)?).map_err(at)?;
    } else if from.is_dir() && from.canonicalize().ok() != scratch.canonicalize().ok() {
        fs::create_dir(to)?;
        for entry in fs::read_dir(from).map_err(at)? {
            let name = entry.map_err(at)?.file_name();
            let is_hidden = name.to_string_lossy().starts_with('.') && name != ".godot";
            if !(is_hidden && from.join(&name).is_dir()) {
                copy(&from.join(&name), &to.join(&name), scratch)?;
            }
        }
    }
    Ok(())
}

pub(super) fn with_log(message: &str, log: &str) -> Error {
    Error::input([vec![message.to_owned()], log_tail(log, LOG_LINES)].concat().join("\n  "))
}
