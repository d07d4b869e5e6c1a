//! Enums that have a name in files and on the wire.

use super::excerpt;
use crate::error::{Error, Result};

/// An enum whose values are spelled as words.
pub(crate) trait Named: Copy + 'static {
    const VALUES: &'static [Self];

    fn name(self) -> &'static str;

    /// Reads a name in any letter case, with `-` or `_` between its words.
    fn from_name(text: &str) -> Result<Self> {
        let found = Self::VALUES.iter().find(|value| same_name(value.name(), text));
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::VALUES.iter().map(|value| value.name()).collect();
            Error::input(format!("\"{}\" is not one of {}", excerpt(text, 40), names.join(", ")))
        })
    }
}

/// Whether `text` spells `name`, in any letter case and with any separator between words.
pub(crate) fn same_name(name: &str, text: &str) -> bool {
    let fold = |byte: u8| if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() };
    name == text || name.bytes().map(fold).eq(text.trim().bytes().map(fold))
}

/// The end of a message about an unknown name: the nearest known one, or all of them.
pub(crate) fn suggestion<'a>(text: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let text = excerpt(text, 64).to_lowercase();
    let likeness = |name: &&str| strsim::jaro_winkler(name, &text);
    match known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(&nearest) > 0.8 => format!("did you mean `{nearest}`?"),
        Some(nearest) if known.len() > 100 => format!("the nearest known name is `{nearest}`"),
        _ => format!("expected one of {}", known.join(", ")),
    }
}

/// Defines a public enum with a name for each value, `Display` and `FromStr`.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident { $($(#[$value_meta:meta])* $value:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$value_meta])* $value,)* }

        impl $crate::text::named::Named for $name {
            const VALUES: &'static [Self] = &[$(Self::$value),*];

            fn name(self) -> &'static str {
                match self { $(Self::$value => $text,)* }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::text::named::Named::name(*self))
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
                $crate::text::named::Named::from_name(text)
            }
        }
    };
}
pub(crate) use named_enum;
