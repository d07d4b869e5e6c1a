//! JSON, written straight into a buffer and read tolerantly from a parsed value.
//!
//! Serde's derive macros are not used: they would more than double what importing the crate builds.

use serde_json::Value;

use super::excerpt;
use super::named::{Named, same_name};
use crate::error::{Error, Result};

/// Something with one JSON spelling.
pub(crate) trait ToJson {
    fn write(&self, out: &mut Vec<u8>);

    fn to_json(&self) -> String {
        let mut out = Vec::new();
        self.write(&mut out);
        String::from_utf8(out).unwrap_or_default()
    }
}

macro_rules! written_by_serde {
    ($($kind:ty),*) => {$(
        impl ToJson for $kind {
            fn write(&self, out: &mut Vec<u8>) {
                // Writing to a vector cannot fail.
                let _ = serde_json::to_writer(out, self);
            }
        }
    )*};
}
written_by_serde!(bool, i64, u32, u64, usize, str, String, Value);

impl ToJson for f64 {
    fn write(&self, out: &mut Vec<u8>) {
        // JSON has no NaN or infinity, and `null` would read as "no hit".
        let _ = if self.is_finite() {
            serde_json::to_writer(out, self)
        } else {
            serde_json::to_writer(out, &self.to_string())
        };
    }
}

impl<T: ToJson + ?Sized> ToJson for &T {
    fn write(&self, out: &mut Vec<u8>) {
        (**self).write(out);
    }
}

impl<T: ToJson> ToJson for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

impl<T: ToJson> ToJson for [T] {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(b'[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(b',');
            }
            item.write(out);
        }
        out.push(b']');
    }
}

impl<T: ToJson, const N: usize> ToJson for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.as_slice().write(out);
    }
}

impl<T: ToJson> ToJson for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.as_slice().write(out);
    }
}

/// Text that is JSON already.
pub(crate) struct Raw<'a>(pub &'a str);

impl ToJson for Raw<'_> {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.0.as_bytes());
    }
}

/// Pairs that are written as an object, in their order.
pub(crate) struct Entries<K, V>(pub Vec<(K, V)>);

impl<K: AsRef<str>, V: ToJson> ToJson for Entries<K, V> {
    fn write(&self, out: &mut Vec<u8>) {
        self.0
            .iter()
            .fold(Object::begin(out), |object, (key, value)| object.field(key.as_ref(), value))
            .end();
    }
}

/// An object being written. Its keys are the crate's own, so they need no escaping.
#[must_use]
pub(crate) struct Object<'a> {
    out: &'a mut Vec<u8>,
    empty: bool,
}

impl<'a> Object<'a> {
    pub fn begin(out: &'a mut Vec<u8>) -> Self {
        out.push(b'{');
        Self { out, empty: true }
    }

    pub fn field(self, key: &str, value: impl ToJson) -> Self {
        self.out.extend_from_slice(if self.empty { b"\"" } else { b",\"" });
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
        value.write(self.out);
        Self { out: self.out, empty: false }
    }

    pub fn optional(self, key: &str, value: Option<impl ToJson>) -> Self {
        match value {
            Some(value) => self.field(key, value),
            None => self,
        }
    }

    pub fn end(self) {
        self.out.push(b'}');
    }
}

/// Reads what people and their languages write: keys in any letter case, numbers in quotes, `{}` for `[]`.
pub(crate) trait Read {
    /// The value of a key, unless it is absent or null.
    fn optional(&self, key: &str) -> Option<&Value>;
    fn list(&self) -> Result<&[Value]>;
    fn float(&self) -> Result<f64>;
    /// The value as a whole number, exactly, if it is one.
    fn integer(&self) -> Option<i128>;
    fn boolean(&self) -> Result<bool>;
    fn string(&self) -> Result<&str>;
    /// An error that says what should have stood here.
    fn expected(&self, what: &str) -> Error;

    fn natural(&self) -> Result<u64> {
        let natural = self.integer().and_then(|value| u64::try_from(value).ok());
        natural.ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    fn named<T: Named>(&self) -> Result<T> {
        T::from_name(self.string()?)
    }

    fn each<T>(&self, read: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
        self.list()?.iter().map(read).collect()
    }

    fn tuple<const N: usize>(&self) -> Result<&[Value; N]> {
        let items = self.list().ok().and_then(|items| items.try_into().ok());
        items.ok_or_else(|| self.expected(&format!("a list of {N}")))
    }

    #[inline]
    fn maybe<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<Option<T>> {
        self.optional(key).map(read).transpose().map_err(|error| error.at(format_args!("\"{key}\"")))
    }

    #[inline]
    fn field<'a, T>(&'a self, key: &str, read: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        self.maybe(key, read)?.ok_or_else(|| self.expected(&format!("an object with \"{key}\"")))
    }
}

impl Read for Value {
    #[inline]
    fn optional(&self, key: &str) -> Option<&Value> {
        let found = self
            .as_object()?
            .iter()
            .find(|(name, _)| name.len() == key.len() && (*name == key || same_name(key, name)));
        found.map(|(_, value)| value).filter(|value| !value.is_null())
    }

    fn list(&self) -> Result<&[Value]> {
        match self {
            Value::Array(items) => Ok(items),
            Value::Object(entries) if entries.is_empty() => Ok(&[]),
            _ => Err(self.expected("a list")),
        }
    }

    #[inline]
    fn float(&self) -> Result<f64> {
        let value = self.as_f64().or_else(|| self.as_str()?.trim().parse().ok());
        value.filter(|value| value.is_finite()).ok_or_else(|| self.expected("a finite number"))
    }

    fn integer(&self) -> Option<i128> {
        let written = match self {
            Value::Number(number) => number.as_i128(),
            _ => self.as_str()?.trim().parse().ok(),
        };
        written.or_else(|| self.float().ok().filter(|value| value.fract() == 0.0).map(|value| value as i128))
    }

    fn boolean(&self) -> Result<bool> {
        let value = self.as_bool().or_else(|| self.as_str()?.trim().to_lowercase().parse().ok());
        value.ok_or_else(|| self.expected("true or false"))
    }

    fn string(&self) -> Result<&str> {
        self.as_str().ok_or_else(|| self.expected("a string"))
    }

    fn expected(&self, what: &str) -> Error {
        Error::input(format!("expected {what}, found {}", excerpt(&self.to_string(), 80)))
    }
}

/// Parses one line. The error gives the column, since the caller knows the line.
pub(crate) fn parse(line: &str) -> Result<Value> {
    serde_json::from_str(line).map_err(|error| {
        let message = error.to_string();
        match message.split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => Error::input("JSON nested past the limit of 127 levels"),
            cause => Error::input(format!("not valid JSON: {cause} at column {}", error.column())),
        }
    })
}

/// A parsed value takes many times the memory of its text, so the parts of a long text are counted first.
pub(crate) fn refuse_if_vast(text: &str) -> Result<()> {
    const MOST_LISTS: usize = 1_000_000;
    const MOST_VALUES: usize = 4_000_000;
    let bytes = text.as_bytes();
    if bytes.len() > MOST_LISTS
        && (memchr::memchr2_iter(b'[', b'{', bytes).count() > MOST_LISTS
            || memchr::memchr_iter(b',', bytes).count() > MOST_VALUES)
    {
        let [lists, values] = [MOST_LISTS, MOST_VALUES].map(|most| super::thousands(most as u64));
        return Err(Error::input(format!(
            "it is past the limit of {lists} lists and objects, or of {values} values"
        )));
    }
    Ok(())
}
