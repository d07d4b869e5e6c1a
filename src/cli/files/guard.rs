//! Refuses an output before the run, if it cannot be written or would replace something that the run needs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::DEFAULT_CONTRACT;
use super::write::{cannot_write, folder_of, is_device, target_of};
use crate::error::{Error, Result};

fn is_same(a: &Path, b: &Path) -> bool {
    a == b || target_of(a).is_ok_and(|a| target_of(b).is_ok_and(|b| a == b))
}

/// Fails if the file cannot be written, or is one of the `inputs` or the default contract.
pub(in crate::cli) fn ensure_writable<'a>(
    path: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let outcome = if path.is_dir() {
        Err(Error::input("it is a folder"))
    } else if is_device(path) {
        Ok(())
    } else if inputs.into_iter().any(|input| is_same(input, path)) || is_same(DEFAULT_CONTRACT.as_ref(), path)
    {
        Err(Error::input("hitproof also reads it"))
    } else {
        target_of(path)
            .and_then(|target| tempfile::tempfile_in(folder_of(&target)))
            .map(drop)
            .map_err(Error::from)
    };
    outcome.map_err(|error| cannot_write(path, error))
}

/// Fails if one of the `outputs` is the adapter's program, or a file that its command names.
pub(in crate::cli) fn ensure_not_adapter<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    command: &[OsString],
) -> Result<()> {
    let named = files_named_by(command);
    let is_named = |output: &&PathBuf| !is_device(output) && named.iter().any(|file| is_same(file, output));
    match outputs.into_iter().find(is_named) {
        Some(output) => Err(cannot_write(output, Error::input("the adapter's command names it"))),
        None => Ok(()),
    }
}

fn files_named_by(command: &[OsString]) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
    if let (Some(program), Some(folders)) = (command.first(), std::env::var_os("PATH")) {
        files.extend(
            std::env::split_paths(&folders).map(|folder| folder.join(program)).find(|file| file.is_file()),
        );
    }
    for word in command.iter().filter_map(|word| word.to_str()) {
        // As in `--script=res://adapter.gd` and `sh -c "python3 adapter.py"`.
        let parts = word.split(|c: char| c.is_whitespace() || "=;&|'\"".contains(c));
        for part in parts.chain(word.split_once('=').map(|(_, value)| value)) {
            let part = part.trim_start_matches("res://");
            // As in `python3 -m game.adapter`, `node adapter`, and a program on Windows.
            let implied = [part.replace('.', "/") + ".py", format!("{part}.js"), format!("{part}.exe")];
            files.extend(implied.into_iter().chain([part.to_owned()]).map(PathBuf::from));
        }
    }
    files
}
