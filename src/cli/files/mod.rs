//! The files that commands read and write.

mod cases;
mod guard;
mod write;

use std::io::Read;
use std::path::Path;

pub(super) use self::cases::CaseFile;
pub(super) use self::guard::{ensure_not_adapter, ensure_writable};
pub(super) use self::write::{update, write};
use crate::contract::Contract;
use crate::error::{Error, Result};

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
