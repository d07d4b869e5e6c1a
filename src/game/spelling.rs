//! Tells a misspelt key from one of the game's own. An optional key that is misspelt would switch its check off.

use std::collections::HashMap;

use serde_json::Value;

use crate::contract::DamageKind;
use crate::error::{Error, Result};
use crate::exact::NumberKind;
use crate::shape::{Form, Kind};
use crate::text::excerpt;
use crate::text::json::Read;
use crate::text::named::{Named, same_name};

/// The optional keys of each object. One that is required is an error when it is missing.
pub(crate) const HEADER: &[&str] = &["version", "number", "form", "dt", "map", "solids", "bounds"];
pub(crate) const STEP: &[&str] = &["events", "dt", "map", "teleport", "solids", "bounds"];
pub(crate) const LISTS: &[&str] = &["bodies", "ops"];
pub(crate) const BODY: &[&str] =
    &["layer", "mask", "enabled", "rule", "cooldown", "on_enter", "solid", "collides", "teleport"];
/// Of a played game. A recording may have used words like these for things of its own.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) const FRAME: &[&str] = &["bodies", "events", "over", "teleport"];
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) const ROLES: &[&str] = &["player", "pickup", "one_way"];

/// Words that games log, and that only happen to be near a key.
const OWN_WORDS: [&str; 10] =
    ["mass", "mark", "task", "player", "played", "laser", "later", "sold", "collided", "teleporter"];
const LONGEST_KEY: usize = 32;
const MOST_REMEMBERED: usize = 1024;

/// The keys that each spelling may be a slip for. The same few spellings come with every body.
#[derive(Default)]
pub(crate) struct Spelling(HashMap<String, Vec<&'static str>>);

impl Spelling {
    /// Refuses a key that is nearly one of `keys`, holds what that one would, and stands in its place.
    pub fn check(&mut self, object: &Value, keys: &[&str]) -> Result<()> {
        self.check_where(object, keys, |_| true)
    }

    /// The same for a line that would be taken for the game's own log, in which an empty list shows nothing.
    pub fn check_log(&mut self, line: &Value) -> Result<()> {
        let is_filled = |value: &Value| !value.list().is_ok_and(<[_]>::is_empty);
        self.check_where(line, &["events", "bodies", "ops", "map"], is_filled)
    }

    /// A driver is written for hitproof, so there such a key is a slip whatever it holds.
    #[cfg(feature = "cli")]
    pub fn check_played(&mut self, object: &Value, keys: &[&str]) -> Result<()> {
        for own in object.as_object().into_iter().flat_map(|it| it.keys()) {
            if let Some(key) = self.meant(own, keys).filter(|key| object.optional(key).is_none()) {
                return Err(Error::input(format!(
                    "unknown key \"{}\"; did you mean `{key}`?",
                    excerpt(own, 40)
                )));
            }
        }
        Ok(())
    }

    fn check_where(&mut self, object: &Value, keys: &[&str], counts: fn(&Value) -> bool) -> Result<()> {
        for (own, value) in object.as_object().into_iter().flatten() {
            if let Some(key) = self.meant(own, keys)
                && object.optional(key).is_none()
                && counts(value)
                && fits(key, value)
            {
                return Err(Error::input(format!(
                    "unknown key \"{}\"; did you mean `{key}`? If it is the game's own, rename it, or give `{key}` too",
                    excerpt(own, 40)
                )));
            }
        }
        Ok(())
    }

    fn meant(&mut self, own: &str, keys: &[&str]) -> Option<&'static str> {
        let among = |all: &Vec<&'static str>| all.iter().copied().find(|key| keys.contains(key));
        if own.len() > LONGEST_KEY {
            return None;
        }
        if let Some(all) = self.0.get(own) {
            return among(all);
        }
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        let known = || [HEADER, STEP, LISTS, BODY, ROLES, FRAME].into_iter().flatten().copied();
        let itself = known().find(|key| key.len() == own.len() && same_name(key, own));
        // A level has `solids`, but on a body that is a slip.
        let is_slip =
            |key: &&str| itself.map_or_else(|| is_near(key, own), |own| (own, *key) == ("solids", "solid"));
        among(self.0.entry(own.to_owned()).or_insert(known().filter(is_slip).collect()))
    }
}

fn is_near(key: &str, own: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let (key, own) = (letters(key), letters(own));
    let own = own.strip_prefix("is").unwrap_or(&own);
    let slips = strsim::damerau_levenshtein(&key, own);
    match &*key {
        _ if OWN_WORDS.contains(&own) => false,
        "over" => own.ends_with("over") || own == "done" || slips <= 1,
        // Not `rounds`, `sounds` or `wounds`.
        "bounds" => slips <= 1 && own.starts_with('b'),
        // Not `t` or `dx`.
        "dt" => slips <= 1 && own.len() > 1 && own.chars().all(|letter| key.contains(letter)),
        // What these hold is seldom anything else, so their spelling may be further off.
        "events" | "bodies" | "ops" | "rule" => slips <= 1 || strsim::jaro_winkler(&key, own) > 0.82,
        _ => slips <= 1 + key.len() / 8,
    }
}

fn fits(key: &str, value: &Value) -> bool {
    let lists = |is_item: fn(&Value) -> bool| value.list().is_ok_and(|items| items.iter().all(is_item));
    match key {
        "events" => lists(|event| event.tuple().is_ok_and(|[kind, _, _]| kind.is_string())),
        "bounds" => value.tuple::<4>().is_ok() && lists(Value::is_number),
        "one_way" => value.tuple::<2>().is_ok() && lists(Value::is_number),
        "solids" if value.list().is_ok_and(<[_]>::is_empty) => false,
        "bodies" | "ops" | "solids" => lists(|item| {
            let mut telling = ["op", "rect"].into_iter().chain(Kind::CONVEX.map(Named::name));
            telling.any(|key| item.optional(key).is_some())
        }),
        "map" => value.optional("rows").is_some(),
        "number" => value.named::<NumberKind>().is_ok(),
        "form" => value.named::<Form>().is_ok(),
        "rule" => value.named::<DamageKind>().is_ok(),
        "on_enter" => value.as_str().is_some_and(|word| same_name("remove-self", word)),
        "version" | "layer" | "mask" => value.integer().is_some(),
        "dt" | "cooldown" => value.float().is_ok(),
        _ => value.boolean().is_ok() || matches!(value.integer(), Some(0 | 1)),
    }
}
