//! Reads the one long list in a JSON object item by item, so that the whole of it is never held as a tree.

use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::refill::Refill;
use crate::error::Result;

/// The object without `key`, and the items of the list under it. `None` if anything is amiss: a plain parse says what.
pub(crate) fn split_off_list<T>(
    text: &str,
    key: &str,
    read: impl FnMut(&Value) -> Result<T>,
) -> Option<(Value, Vec<T>)> {
    memchr::memmem::find(text.as_bytes(), format!("\"{key}\"").as_bytes())?;
    let mut parser = serde_json::Deserializer::from_str(text);
    let (rest, items) = parser.deserialize_map(Object { key, list: List(read) }).ok()?;
    parser.end().ok()?;
    Some((rest.into(), items?))
}

struct Object<'a, F> {
    key: &'a str,
    list: List<F>,
}

impl<'de, T, F: FnMut(&Value) -> Result<T>> Visitor<'de> for Object<'_, F> {
    type Value = (Map<String, Value>, Option<Vec<T>>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut rest, mut items) = (Map::new(), None);
        while let Some(key) = fields.next_key::<String>()? {
            if key == self.key {
                items = Some(fields.next_value_seed(&mut self.list)?);
            } else {
                rest.insert(key, fields.next_value()?);
            }
        }
        Ok((rest, items))
    }
}

struct List<F>(F);

impl<'de, T, F: FnMut(&Value) -> Result<T>> DeserializeSeed<'de> for &mut List<F> {
    type Value = Vec<T>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Vec<T>, D::Error> {
        parser.deserialize_seq(self)
    }
}

impl<'de, T, F: FnMut(&Value) -> Result<T>> Visitor<'de> for &mut List<F> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let (mut items, mut item) = (Vec::new(), Value::Null);
        while list.next_element_seed(Refill(&mut item))?.is_some() {
            items.push(self.0(&item).map_err(de::Error::custom)?);
        }
        Ok(items)
    }
}
