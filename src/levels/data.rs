//! The tiles of a layer as the editors store them, unpacked no further than their stated size.

use std::io::Read;

use base64::Engine;

use super::json::Json;
use crate::error::{Error, Result};
use crate::text::{excerpt, thousands};

/// A rectangle of a layer: all of it, or a chunk of an infinite map.
pub(super) struct Piece {
    pub first: [i32; 2],
    pub size: [u32; 2],
    pub data: Data,
}

pub(super) enum Data {
    /// With commas between them.
    Numbers(String),
    /// Four bytes a tile, the lowest first, and perhaps compressed.
    Base64 { text: String, compression: String },
}

impl Data {
    pub fn of_list(list: Json<'_>) -> Self {
        Self::Numbers(list.0.trim_start_matches('[').trim_end_matches(']').into())
    }
}

impl Piece {
    pub fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// The number of each tile, row after row. The caller has checked that the area is within the limit.
    pub fn numbers(&self) -> Result<Vec<u32>> {
        let area = self.area() as usize;
        let numbers: Vec<u32> = match &self.data {
            Data::Numbers(text) => {
                let number = |word: &str| {
                    word.parse().map_err(|_| {
                        Error::input(format!("`{}` is not the number of a tile", excerpt(word, 20)))
                    })
                };
                let words =
                    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
                words.take(area + 1).map(number).collect::<Result<_>>()?
            }
            Data::Base64 { text, compression } => {
                let bytes = unpack(text, compression, 4 * (area as u64 + 1))?;
                bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect()
            }
        };
        if numbers.len() == area {
            return Ok(numbers);
        }
        let has = if numbers.len() > area { "more".into() } else { thousands(numbers.len() as u64) };
        Err(Error::input(format!("it should have {} by {} tiles, but has {has}", self.size[0], self.size[1])))
    }
}

fn unpack(text: &str, compression: &str, most: u64) -> Result<Vec<u8>> {
    let damaged = |error: &dyn std::fmt::Display| {
        Error::input(format!("its data is damaged: {}", excerpt(&error.to_string(), 120)))
    };
    let text: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let unpacked: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?)
        }
        other => {
            let other = excerpt(other, 20);
            return Err(Error::input(format!("unknown compression `{other}`; expected zlib, gzip or zstd")));
        }
    };
    let mut bytes = Vec::new();
    unpacked.take(most).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
