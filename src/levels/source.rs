//! Reads a level file and those that it refers to, within one limit.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::text::excerpt;
use crate::text::lines::whole_text;

const MOST_BYTES: u64 = 128 << 20;

pub(super) struct Source {
    /// What the paths in the file are relative to.
    folder: Option<PathBuf>,
    bytes_left: u64,
}

impl Source {
    pub fn beside(path: &Path) -> Self {
        Self { folder: path.parent().map(Path::to_owned), bytes_left: MOST_BYTES }
    }

    #[cfg(any(test, fuzzing))]
    pub fn alone() -> Self {
        Self { folder: None, bytes_left: MOST_BYTES }
    }

    pub fn read(&mut self, path: &Path) -> Result<String> {
        self.decode(File::open(path)?)
    }

    pub fn decode(&mut self, source: impl Read) -> Result<String> {
        let mut bytes = Vec::new();
        source.take(self.bytes_left + 1).read_to_end(&mut bytes)?;
        // Even an empty file counts, so that a level cannot refer to millions.
        self.bytes_left = self.bytes_left.checked_sub(bytes.len().max(4096) as u64).ok_or_else(|| {
            Error::input(format!(
                "with the files that it refers to, it is past the limit of {} MiB",
                MOST_BYTES >> 20
            ))
        })?;
        whole_text(&bytes)
    }

    /// The files with this extension in the level's folder, or else in the nearest folder above it that has any.
    pub fn nearest(&self, extension: &str) -> Vec<PathBuf> {
        let files_in = |folder: &Path| {
            let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
            let mut files: Vec<_> =
                paths.filter(|path| path.extension() == Some(extension.as_ref()) && path.is_file()).collect();
            files.sort();
            (!files.is_empty()).then_some(files)
        };
        let folder = self.folder.as_ref().and_then(|folder| folder.join(".").canonicalize().ok());
        folder.and_then(|folder| folder.ancestors().find_map(files_in)).unwrap_or_default()
    }

    /// What `read` makes of a file that the level refers to. An error names it.
    pub fn referred<T>(&mut self, path: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        // Reading a pipe or a device might never end.
        let text = match self.folder.as_ref().map(|folder| folder.join(path.replace('\\', "/"))) {
            Some(file) if file.is_file() => self.read(&file),
            _ => Err(Error::input("there is no such file, counted from the map's folder")),
        };
        text.and_then(|text| read(&text)).map_err(|error| error.at(excerpt(path, 200)))
    }
}
