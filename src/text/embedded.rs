//! JSON objects inside the lines of a log, where a time or a level may come before and anything after.

use serde_json::Value;

use super::{excerpt, json};
use crate::error::Error;

/// How many opening braces of a line are tried. More would make a long broken line slow to refuse.
const MOST_TRIES: usize = 8;

/// The first object in the line that is `wanted`, and the text after it.
pub(crate) fn find_object(line: &str, wanted: impl Fn(&Value) -> bool) -> Option<(Value, &str)> {
    let mut rest = line;
    for _ in 0..MOST_TRIES {
        rest = &rest[rest.find('{')?..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        match values.next() {
            Some(Ok(value)) if wanted(&value) => return Some((value, &rest[values.byte_offset()..])),
            Some(Ok(_)) => rest = &rest[values.byte_offset()..],
            _ => rest = &rest[1..],
        }
    }
    None
}

/// Why the text is not JSON, with the words at that place, since a column is hard to find in a long line.
pub(crate) fn fault_in(text: &str) -> Option<Error> {
    let column = serde_json::from_str::<Value>(text).err()?.column();
    let start = (0..=column.saturating_sub(16)).rev().find(|&at| text.is_char_boundary(at))?;
    Some(Error::input(format!("{}, near `{}`", json::parse(text).err()?, excerpt(&text[start..], 32))))
}

/// Whether the word stands in the text as a key: in quotes, in any letter case, and before a colon.
pub(crate) fn mentions_key(text: &str, key: &str) -> bool {
    text.match_indices(':').any(|(colon, _)| {
        let before = text[..colon].trim_end().as_bytes();
        let quoted = before.len().checked_sub(key.len() + 2).map(|start| &before[start..]);
        matches!(quoted, Some([b'"' | b'\'', word @ .., b'"' | b'\'']) if word.eq_ignore_ascii_case(key.as_bytes()))
    })
}
