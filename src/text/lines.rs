//! Text files as people save them: a byte order mark decides the encoding, and any line ending will do.

use std::io::{BufRead, BufReader, Read};

use crate::error::{Error, Result};

/// The longest line that is read, in bytes: room for a scene of about 400,000 bodies.
pub(crate) const LONGEST_LINE: usize = 32 << 20;

/// A byte that is not UTF-8 stands as this private-use character plus its value.
const STRAY_BYTES: u32 = 0x10_fe00;

/// The byte that a character stands for, if it stands for one.
pub(super) fn stray_byte(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).checked_sub(STRAY_BYTES)?).ok()
}

#[cfg(feature = "cli")]
type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(not(feature = "cli"))]
type Decoded<R> = std::io::Chain<std::io::Cursor<Vec<u8>>, R>;

/// The stream as UTF-8 if its byte order mark says UTF-16, and else byte for byte.
#[cfg(feature = "cli")]
fn decoded<R: Read>(source: R) -> Result<Decoded<R>> {
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source))
}

/// The same without eight more crates, but UTF-16 is held in memory whole.
#[cfg(not(feature = "cli"))]
fn decoded<R: Read>(mut source: R) -> Result<Decoded<R>> {
    let mut read = Vec::new();
    source.by_ref().take(2).read_to_end(&mut read)?;
    if let [0xff, 0xfe] | [0xfe, 0xff] = read[..] {
        let unit = if read[0] == 0xff { u16::from_le_bytes } else { u16::from_be_bytes };
        source.read_to_end(&mut read)?;
        let units: Vec<u16> = read.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        read = String::from_utf16_lossy(&units).into_bytes();
    }
    Ok(std::io::Cursor::new(read).chain(source))
}

/// One line, without its ending.
pub(crate) struct Line {
    pub number: u64,
    /// Each byte that is not UTF-8 has a character of its own, so that texts in another encoding stay distinct.
    pub text: String,
}

/// The lines of a stream, read one at a time.
pub(crate) struct Lines<R> {
    source: BufReader<Decoded<R>>,
    number: u64,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Result<Self> {
        let mut source = BufReader::with_capacity(1 << 16, decoded(source)?);
        source.fill_buf()?;
        Ok(Self { source, number: 0, after_carriage_return: false })
    }

    /// The bytes up to the next CR or LF, and that ending if there is one.
    fn read(&mut self) -> Result<(Vec<u8>, Option<u8>)> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.source.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (taken, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            bytes.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken + usize::from(ending.is_some()));
            if bytes.len() > LONGEST_LINE {
                let (line, limit) = (self.number + 1, LONGEST_LINE >> 20);
                return Err(Error::input(format!("line {line} is longer than the limit of {limit} MiB")));
            }
            if ending.is_some() || taken == 0 {
                return Ok((bytes, ending));
            }
        }
    }

    /// All that is left, with a plain newline after each line.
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
        without_zeros(text)
    }

    pub fn next_line(&mut self) -> Result<Option<Line>> {
        loop {
            let (bytes, ending) = self.read()?;
            let rest_of_crlf = self.after_carriage_return && bytes.is_empty() && ending == Some(b'\n');
            self.after_carriage_return = ending == Some(b'\r');
            if bytes.is_empty() && ending.is_none() {
                return Ok(None);
            }
            if !rest_of_crlf {
                self.number += 1;
                let mut text = text_of(bytes);
                // A key in UTF-16 would be passed over like a line of a log. Other zero bytes may well be in one.
                if text.contains('\0') && text.contains("\"\0:\0") {
                    return Err(unmarked_utf16(self.number));
                }
                // Files that were joined carry a mark at the start of each part.
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                return Ok(Some(Line { number: self.number, text }));
            }
        }
    }
}

/// All of a file whose lines may be of any length, with a plain newline for each line ending.
#[cfg(feature = "cli")]
pub(crate) fn whole_text(file: &[u8]) -> Result<String> {
    let mut bytes = Vec::with_capacity(file.len());
    decoded(file)?.read_to_end(&mut bytes)?;
    let text = text_of(bytes);
    without_zeros(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn without_zeros(text: String) -> Result<String> {
    match text.split_once('\0') {
        Some((before, _)) => Err(unmarked_utf16(before.matches('\n').count() as u64 + 1)),
        None => Ok(text),
    }
}

fn unmarked_utf16(line: u64) -> Error {
    Error::input(format!(
        "line {line} has zero bytes, as UTF-16 has in a file that does not start with its byte order mark; save it as UTF-8"
    ))
}

fn text_of(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let stand_in = |&byte: &u8| char::from_u32(STRAY_BYTES + u32::from(byte));
        let chunks = error.as_bytes().utf8_chunks();
        chunks
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().filter_map(stand_in)))
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::printable;

    fn read(bytes: &[u8]) -> Result<Vec<String>> {
        let mut lines = Lines::new(bytes)?;
        std::iter::from_fn(|| lines.next_line().transpose()).map(|line| Ok(line?.text)).collect()
    }

    #[test]
    fn bytes_of_another_encoding_stay_distinct_and_are_shown_as_bytes() {
        for mark in [&b""[..], b"\xef\xbb\xbf"] {
            let lines = read(&[mark, b"Zo\xe9\nZo\xe8\nZo\xc3\xa9"].concat()).unwrap();
            assert_eq!(
                lines.iter().map(|line| printable(line)).collect::<Vec<_>>(),
                [r"Zo\xe9", r"Zo\xe8", "Zoé"]
            );
        }
    }

    #[test]
    fn utf16_needs_its_mark() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
            assert_eq!(read(&utf16("\u{feff}Zoé\r\n上\n")).unwrap(), ["Zoé", "上"]);
            let appended = read(&[b"{}\n".to_vec(), utf16("{\"a\":1}\n")].concat()).unwrap_err();
            let whole = Lines::new(&utf16("\r\nversion = 1\n")[..]).unwrap().into_text().unwrap_err();
            assert!([appended, whole].iter().all(|error| error.to_string().contains("UTF-16")));
        }
    }
}
