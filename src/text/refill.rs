//! Parses JSON into a value that is there already. The items of a list are mostly alike, so little is allocated.

use std::fmt;

use serde_core::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub(super) struct Refill<'a>(pub &'a mut Value);

impl<'de> DeserializeSeed<'de> for Refill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! replaced_by {
    ($($visit:ident: $kind:ty),*) => {$(
        fn $visit<E>(self, value: $kind) -> Result<(), E> {
            *self.0 = value.into();
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Refill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    replaced_by!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        *self.0 = Value::Null;
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut items = if let Value::Array(items) = self.0.take() { items } else { Vec::new() };
        for at in 0.. {
            items.resize(items.len().max(at + 1), Value::Null);
            if list.next_element_seed(Refill(&mut items[at]))?.is_none() {
                items.truncate(at);
                break;
            }
        }
        *self.0 = items.into();
        Ok(())
    }

    /// A key with an escape in it cannot be borrowed, and is an error.
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut object = if let Value::Object(object) = self.0.take() { object } else { Map::new() };
        let mut keys: Vec<&str> = Vec::new();
        while let Some(key) = fields.next_key::<&str>()? {
            keys.push(key);
            match object.get_mut(key) {
                Some(value) => fields.next_value_seed(Refill(value))?,
                None => drop(object.insert(key.into(), fields.next_value()?)),
            }
        }
        keys.sort_unstable();
        keys.dedup();
        if object.len() > keys.len() {
            object.retain(|key, _| keys.binary_search(&key.as_str()).is_ok());
        }
        *self.0 = object.into();
        Ok(())
    }
}

#[test]
fn nothing_is_left_of_the_value_before() {
    let texts = [
        r#"{"id":1,"rect":[0,0.5,-2,1e300],"layer":2}"#,
        r#"{"rect":[1],"id":"a\n","rect":[[],{"b":null}]}"#,
        r#"{"id":{"id":true},"circle":[1,2,3]}"#,
        "[[1,2],[3]]",
        "{}",
    ];
    for (before, text) in texts.iter().flat_map(|before| texts.map(|text| (before, text))) {
        let mut value: Value = before.parse().unwrap();
        Refill(&mut value).deserialize(&mut serde_json::Deserializer::from_str(text)).unwrap();
        assert_eq!(value, text.parse::<Value>().unwrap());
    }
}
