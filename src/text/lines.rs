//! Text files as people save them: UTF-8 or UTF-16, with or without a byte order mark, any line ending.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use crate::error::{Error, Result};

/// The longest line that is read, in bytes: room for a scene of about 400,000 bodies.
pub(crate) const LONGEST_LINE: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// One line, without its ending.
pub(crate) struct Line {
    pub number: u64,
    /// Bytes that are not text stand as U+FFFD.
    pub text: String,
}

/// The lines of a stream, read one at a time.
pub(crate) struct Lines<R> {
    source: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    number: u64,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head)?;
        let encoding = match head[..] {
            [0xff, 0xfe] | [1..=255, 0] => Encoding::Utf16Little,
            [0xfe, 0xff] | [0, 1..=255] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        let source = BufReader::with_capacity(1 << 16, Cursor::new(head).chain(source));
        Ok(Self { source, encoding, number: 0, after_carriage_return: false })
    }

    /// The bytes up to the next CR or LF, and that ending if there is one.
    fn read_utf8(&mut self) -> Result<(String, Option<u8>)> {
        let mut bytes = Vec::new();
        let ending = loop {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (taken, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            bytes.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken + usize::from(ending.is_some()));
            self.refuse_if_long(bytes.len())?;
            if ending.is_some() || taken == 0 {
                break ending;
            }
        };
        let lossy =
            |error: std::string::FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
        Ok((String::from_utf8(bytes).unwrap_or_else(lossy), ending))
    }

    fn read_utf16(&mut self) -> Result<(String, Option<u8>)> {
        let decode =
            if self.encoding == Encoding::Utf16Big { u16::from_be_bytes } else { u16::from_le_bytes };
        let mut units = Vec::new();
        let ending = loop {
            let mut pair = [0; 2];
            match self.source.read_exact(&mut pair).map(|()| decode(pair)) {
                Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => break None,
                Err(error) => return Err(error.into()),
                Ok(ending @ (0x0a | 0x0d)) => break Some(ending as u8),
                Ok(unit) => units.push(unit),
            }
            self.refuse_if_long(units.len())?;
        };
        Ok((String::from_utf16_lossy(&units), ending))
    }

    fn refuse_if_long(&self, length: usize) -> Result<()> {
        if length > LONGEST_LINE {
            let (line, limit) = (self.number + 1, LONGEST_LINE >> 20);
            return Err(Error::input(format!("line {line} is longer than the limit of {limit} MiB")));
        }
        Ok(())
    }

    /// All that is left, with a plain newline after each line.
    #[cfg(feature = "toml")]
    pub fn into_text(mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(line) = self.next_line()? {
            text.extend([&line.text, "\n"]);
            if text.len() > LONGEST_LINE {
                return Err(Error::input(format!(
                    "it is longer than the limit of {} MiB",
                    LONGEST_LINE >> 20
                )));
            }
        }
        Ok(text)
    }

    pub fn next_line(&mut self) -> Result<Option<Line>> {
        loop {
            let (mut text, ending) =
                if self.encoding == Encoding::Utf8 { self.read_utf8()? } else { self.read_utf16()? };
            let rest_of_crlf = self.after_carriage_return && text.is_empty() && ending == Some(b'\n');
            self.after_carriage_return = ending == Some(b'\r');
            if text.is_empty() && ending.is_none() {
                return Ok(None);
            }
            if !rest_of_crlf {
                // Files that were joined carry a mark at the start of each part.
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                self.number += 1;
                return Ok(Some(Line { number: self.number, text }));
            }
        }
    }
}
