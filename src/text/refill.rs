//! Parses JSON into a value that is there already. The items of a list are mostly alike, so little is allocated.

use std::fmt;

use serde_core::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde_core::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

pub(super) struct Refill<'a>(pub &'a mut Value);

impl<'de> DeserializeSeed<'de> for Refill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! replaced_by {
    ($($visit:ident: $kind:ty),*) => {$(
        #[inline]
        fn $visit<E>(self, value: $kind) -> Result<(), E> {
            match (value.into(), self.0) {
                // Nearly always so, and then there is nothing to drop.
                (Value::Number(new), Value::Number(old)) => *old = new,
                (new, old) => *old = new,
            }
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
        let Value::Array(items) = self.0 else {
            return Value::deserialize(SeqAccessDeserializer::new(list)).map(|value| *self.0 = value);
        };
        for at in 0..items.len() {
            if list.next_element_seed(Refill(&mut items[at]))?.is_none() {
                items.truncate(at);
                return Ok(());
            }
        }
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(())
    }

    /// A key with an escape in it cannot be borrowed, and is an error.
    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Some(object) = self.0.as_object_mut().filter(|it| it.len() <= u64::BITS as usize) else {
            return Value::deserialize(MapAccessDeserializer::new(fields)).map(|value| *self.0 = value);
        };
        // A bit for each old entry that has come again.
        let (mut kept, mut new) = (0_u64, Vec::new());
        while let Some(key) = fields.next_key::<&str>()? {
            match object.iter_mut().enumerate().find(|(_, (own, _))| *own == key) {
                Some((at, (_, value))) => {
                    kept |= 1 << at;
                    fields.next_value_seed(Refill(value))?;
                }
                None => new.push((key.to_owned(), fields.next_value()?)),
            }
        }
        if kept.count_ones() as usize != object.len() {
            let mut bits = (0..).map(|at| kept >> at & 1 == 1);
            object.retain(|_, _| bits.next() == Some(true));
        }
        object.extend(new);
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
