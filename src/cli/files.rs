//! The files that commands read and write.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::runner::report::Report;
use crate::runner::saved::Saved;
use crate::text::lines::Lines;

const DEFAULT_CONTRACT: &str = "hitproof.toml";

/// The named contract or, with no name, that of the working directory.
pub(super) fn contract(name: Option<&Path>) -> Result<Contract> {
    match name {
        Some(name) if name == Path::new("open") => Ok(Contract::open()),
        Some(name) if name == Path::new("closed") => Ok(Contract::closed()),
        Some(path) => Contract::load(path).map_err(|error| error.at("contract")),
        None if Path::new(DEFAULT_CONTRACT).exists() => contract(Some(Path::new(DEFAULT_CONTRACT))),
        None => Ok(Contract::new()),
    }
}

/// Reads a file, or standard input for `-`. An error names it.
pub(super) fn read<T>(path: &Path, read: impl FnOnce(&mut dyn Read, &str) -> Result<T>) -> Result<T> {
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    let outcome = if path == Path::new("-") {
        read(&mut std::io::stdin().lock(), &name)
    } else {
        std::fs::File::open(path).map_err(Error::from).and_then(|mut file| read(&mut file, &name))
    };
    outcome.map_err(|error| error.at(name))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Fails now, and not after a long run, if the file cannot be written or would replace one of the `inputs`
/// or the default contract.
pub(super) fn ensure_writable<'a>(
    path: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let is_same = |input: &PathBuf| {
        input == path
            || input.canonicalize().is_ok_and(|input| path.canonicalize().is_ok_and(|path| path == input))
    };
    let outcome = if path.is_dir() {
        Err(Error::input("it is a folder"))
    } else if inputs.into_iter().any(is_same) || is_same(&DEFAULT_CONTRACT.into()) {
        Err(Error::input("hitproof also reads it"))
    } else if is_device(path) {
        Ok(())
    } else {
        tempfile::tempfile_in(folder_of(path)).map(drop).map_err(Error::from)
    };
    outcome.map_err(|error| error.at(format_args!("cannot write {}", path.display())))
}

/// Whether the path is a pipe or a device, which must be written to and not replaced.
fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_file())
}

/// Writes a file whole or not at all.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> std::io::Result<()> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // A plain file, so that it gets the usual permissions and not those of a private one.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        draft.write_all(bytes)?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    let outcome = if is_device(path) { std::fs::write(path, bytes) } else { replace() };
    outcome.map_err(|error| Error::from(error).at(format_args!("cannot write {}", path.display())))
}

/// The file of `--save`: what it holds is kept, and new findings are added.
pub(super) struct CaseFile {
    path: PathBuf,
    text: String,
    pub cases: Vec<Saved>,
}

impl CaseFile {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = Self { path: path.to_owned(), text: String::new(), cases: Vec::new() };
        if path.is_file() {
            read(path, |source, _| {
                file.text = Lines::new(source)?.into_text()?;
                file.cases = Saved::read_all(file.text.as_bytes())?;
                let is_remark = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
                if file.cases.is_empty() && !file.text.lines().all(is_remark) {
                    return Err(Error::input(
                        "this file holds no saved case, but something else; it is left as it is",
                    ));
                }
                Ok(())
            })?;
        }
        Ok(file)
    }

    pub fn add(mut self, report: &Report) -> Result<()> {
        let known = self.cases.len();
        for finding in report.findings() {
            for case in Saved::read_all(finding.saved.as_bytes())? {
                if !self.cases.iter().any(|old| old.same_case(&case)) {
                    self.text.extend([&finding.saved, "\n"]);
                    self.cases.push(case);
                }
            }
        }
        if self.cases.len() > known || !self.path.exists() {
            write(&self.path, self.text.as_bytes())
        } else {
            Ok(())
        }
    }
}
