//! The file of `--save`: what it holds is kept byte for byte, and new cases are added at its end.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::runner::saved::{Log, Saved};
use crate::text::lines::Lines;

pub(in crate::cli) struct CaseFile {
    path: PathBuf,
    pub cases: Vec<Saved>,
}

impl CaseFile {
    pub fn open(path: &Path) -> Result<Self> {
        let read = |source: &mut dyn Read, _: &str| cases_in(&Lines::new(source)?.into_text()?);
        let cases = if path.is_file() { super::read(path, read)? } else { Vec::new() };
        Ok(Self { path: path.to_owned(), cases })
    }

    /// Adds those of the saved cases that the file lacks by now: another run may have added some since it was opened.
    pub fn add_lines<'a>(self, lines: impl Iterator<Item = &'a str>) -> Result<()> {
        super::update(&self.path, |old| {
            let old = old.unwrap_or_default();
            let mut cases = cases_in(&Lines::new(old)?.into_text()?)?;
            let mut new = Vec::new();
            for line in lines {
                for case in Log::read(line.as_bytes())?.cases {
                    if !cases.iter().any(|old| old.same_case(&case)) {
                        new.push(line);
                        cases.push(case);
                    }
                }
            }
            Ok(appended(old, &new))
        })
    }
}

fn cases_in(text: &str) -> Result<Vec<Saved>> {
    let cases = Log::read(text.as_bytes())?.cases;
    let is_remark = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    if cases.is_empty() && !text.lines().all(is_remark) {
        return Err(Error::input("this file holds no saved case, but something else; it is left as it is"));
    }
    Ok(cases)
}

/// The old bytes and then the lines, in the file's own encoding and with its own line ending.
fn appended(old: &[u8], lines: &[&str]) -> Vec<u8> {
    let encode = |text: &str| match old {
        [0xff, 0xfe, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    let ending = if memchr::memmem::find(old, &encode("\r\n")).is_some() { "\r\n" } else { "\n" };
    let ends_line = old.is_empty() || ["\n", "\r"].iter().any(|end| old.ends_with(&encode(end)));
    let mut text = String::from(if ends_line || lines.is_empty() { "" } else { ending });
    text.extend(lines.iter().flat_map(|line| [line, ending]));
    [old, &encode(&text)].concat()
}
