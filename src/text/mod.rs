//! Reading and writing text: JSON, encodings, and the names of enums.

pub(crate) mod embedded;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod named;
mod refill;
pub(crate) mod spread;
pub(crate) mod stream;

/// Replaces control and direction characters, so that a user's text cannot steer a terminal.
/// A byte that was not UTF-8 is shown as `\xe9`.
pub(crate) fn printable(text: &str) -> String {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if let Some(byte) = lines::stray_byte(c) {
            shown.push_str(&format!("\\x{byte:02x}"));
        } else if steers(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The line, with a backslash in whatever a CI service would take for a command: `::error::` at its start, or
/// `##[error]`, `##vso[` or `##teamcity[` anywhere.
pub(crate) fn inert(line: &str) -> String {
    let is_command = |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphabetic());
    let line = match line.trim_start().strip_prefix("::") {
        Some(rest) if is_command(rest) => line.replacen("::", "\\::", 1),
        _ => line.to_owned(),
    };
    ["[", "vso[", "teamcity["]
        .iter()
        .fold(line, |line, rest| line.replace(&format!("##{rest}"), &format!("#\\#{rest}")))
}

/// The first `most` characters, printable, with an ellipsis if there were more.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}

/// A number as people write it: `3`, `0.25`, `1e-9`.
pub(crate) fn number(value: f64) -> String {
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// A count with its noun: `1 case`, `23,917 cases`.
pub(crate) fn count(amount: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(amount), if amount == 1 { "" } else { "s" })
}

/// A whole number with its thousands separated.
pub(crate) fn thousands(amount: u64) -> String {
    match amount {
        0..1000 => amount.to_string(),
        _ => format!("{},{:03}", thousands(amount / 1000), amount % 1000),
    }
}
