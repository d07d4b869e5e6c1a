//! Writes files whole or not at all, through links, and one process at a time.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that writing to the path would make or replace. It need not exist, but its folder must.
pub(super) fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if let Ok(existing) = path.canonicalize() {
            return Ok(existing);
        }
        let folder = folder_of(&path).canonicalize()?;
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(folder.join(path.file_name().ok_or(io::ErrorKind::NotFound)?)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Whether the path is a pipe or a device, which must be written to and not replaced.
pub(super) fn is_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_file())
}

pub(super) fn cannot_write(path: &Path, error: impl Into<Error>) -> Error {
    error.into().at(format_args!("cannot write {}", path.display()))
}

/// Writes a file whole or not at all.
pub(in crate::cli) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        let target = target_of(path)?;
        // A plain file, so that it gets the usual permissions and not those of a private one.
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        draft.write_all(bytes)?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    let outcome = if is_device(path) { fs::write(path, bytes) } else { replace() };
    outcome.map_err(|error| cannot_write(path, error))
}

/// Replaces a file with what `change` makes of its present bytes, if it exists. Other runs wait their turn.
pub(in crate::cli) fn update(
    path: &Path,
    change: impl FnOnce(Option<&[u8]>) -> Result<Vec<u8>>,
) -> Result<()> {
    if is_device(path) {
        return write(path, &change(None)?);
    }
    let _lock = Lock::take(path).map_err(|error| cannot_write(path, error))?;
    let old = match fs::read(path) {
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(cannot_write(path, error)),
    };
    let new = change(old.as_deref()).map_err(|error| cannot_write(path, error))?;
    if old.as_ref() == Some(&new) { Ok(()) } else { write(path, &new) }
}

/// A lock on an empty file beside the real one, whose own lock would be lost when it is replaced.
struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    fn take(path: &Path) -> io::Result<Self> {
        let mut path = target_of(path)?;
        path.as_mut_os_string().push(".hitproof-lock");
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            fs4::FileExt::lock(&file)?;
            let length = file.metadata()?.len();
            if length == 0 || path.metadata().is_ok_and(|present| present.len() == length) {
                return Ok(Self { file, path });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // The byte tells those who wait for this file that it is gone, and that they must open a new one.
        let _ = fs::remove_file(&self.path).and_then(|()| self.file.write_all(b"x"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_update_is_lost_and_no_lock_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        let add_one = || update(&path, |old| Ok([old.unwrap_or_default(), b"."].concat())).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| (0..10).for_each(|_| add_one()));
            }
        });
        assert_eq!(fs::read(&path).unwrap().len(), 60);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
