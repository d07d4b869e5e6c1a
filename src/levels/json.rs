//! JSON that is taken apart only as far as it is asked for. As a tree, a layer would take 16 times its text.

use serde_core::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::error::{Error, Result};
use crate::text::excerpt;

const MOST_KEYS: usize = 10_000;

/// The text of one valid value.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

pub(super) struct Object<'a>(Vec<(&'a str, Json<'a>)>);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let raw = serde_json::from_str::<&RawValue>(text);
        raw.map(|raw| Self(raw.get())).map_err(|error| Error::input(format!("not valid JSON: {error}")))
    }

    fn expected(self, what: &str) -> Error {
        Error::input(format!("expected {what}, found {}", excerpt(self.0, 40)))
    }

    /// The items of a list, or the keys and values of an object in turn.
    fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || {
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
            let part = values.next()?.ok()?;
            rest = rest[values.byte_offset()..].trim_start().trim_start_matches([',', ':']);
            Some(Self(part.get()))
        })
    }

    pub fn object(self) -> Result<Object<'a>> {
        if !self.0.starts_with('{') {
            return Err(self.expected("an object"));
        }
        let mut parts = self.parts();
        let entries = std::iter::from_fn(|| Some((parts.next()?.0.trim_matches('"'), parts.next()?)));
        Some(Object(entries.take(MOST_KEYS + 1).collect()))
            .filter(|object| object.0.len() <= MOST_KEYS)
            .ok_or_else(|| Error::input(format!("an object is past the limit of {MOST_KEYS} keys")))
    }
}

impl<'a> Object<'a> {
    /// The value of a key, unless it is absent or null.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.0.iter().find(|(own, value)| *own == key && value.0 != "null").map(|(_, value)| *value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn required(&self, key: &str) -> Result<Json<'a>> {
        self.get(key).ok_or_else(|| Error::input(format!("\"{key}\" is missing")))
    }

    fn read<T: DeserializeOwned>(&self, key: &str, what: &str) -> Result<T> {
        let value = self.required(key)?;
        serde_json::from_str(value.0).map_err(|_| value.expected(what).at(format_args!("\"{key}\"")))
    }

    pub fn text(&self, key: &str) -> Result<String> {
        self.read(key, "a string")
    }

    pub fn count(&self, key: &str) -> Result<u32> {
        self.read(key, "a whole number, 0 or more")
    }

    pub fn place(&self, key: &str) -> Result<i32> {
        self.read(key, "a whole number")
    }

    /// The objects in the list under a key. There are none if it is absent.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = Result<Object<'a>>> + use<'a> {
        let list = self.get(key).filter(|list| list.0.starts_with('['));
        list.into_iter().flat_map(Json::parts).map(Json::object)
    }
}
