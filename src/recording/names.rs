//! The ids of a recording, which may be strings.

use std::collections::HashMap;

use serde_json::Value;

use crate::error::Result;
use crate::game::frame::FIRST_NAMED;
use crate::oracle::script::{Id, Op, Step};
use crate::script::history::History;
use crate::shape::Shape;
use crate::text::excerpt;
use crate::text::json::Read;

/// The ids that are not plain numbers.
#[derive(Default)]
pub(super) struct Names {
    ids: HashMap<String, Id>,
    issued: u64,
    /// How many there may be before those of dead bodies are dropped.
    room: usize,
}

impl Names {
    pub fn id(&mut self, value: &Value) -> Result<Id> {
        if let Some(number) = value.as_u64().filter(|&number| number < FIRST_NAMED) {
            return Ok(Id(number));
        }
        let written;
        let name = match value {
            Value::String(name) => name,
            Value::Number(_) => {
                written = value
                    .integer()
                    .ok_or_else(|| value.expected("an id: a whole number or a string"))?
                    .to_string();
                &written
            }
            _ => return Err(value.expected("an id: a whole number or a string")),
        };
        // A number in quotes is that number, but "007" is a name.
        if let Some(number) =
            name.parse::<u64>().ok().filter(|&number| number < FIRST_NAMED && number.to_string() == *name)
        {
            return Ok(Id(number));
        }
        if let Some(&id) = self.ids.get(name) {
            return Ok(id);
        }
        self.issued += 1;
        Ok(*self.ids.entry(name.clone()).or_insert(Id(FIRST_NAMED + self.issued)))
    }

    pub fn show(&self, id: Id) -> String {
        let named = self.ids.iter().find(|(_, own)| id.0 >= FIRST_NAMED && **own == id);
        named.map_or_else(|| id.to_string(), |(name, _)| format!("\"{}\"", excerpt(name, 60)))
    }

    /// The name of a living body that is easily taken for that of a body that the step lacks.
    pub fn lookalike(&self, step: &Step<Shape>, history: &History) -> Option<String> {
        let is_added = |id| step.ops.iter().any(|op| matches!(op, Op::Add(body) if body.id == id));
        let lacking = step.ops.iter().map(Op::id).find(|&id| history.alive(id).is_none() && !is_added(id))?;
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
        let (written, _) = self.ids.iter().find(|(_, id)| **id == lacking)?;
        let is_like = |name: &str| {
            let (own, other) = (letters(name), letters(written));
            // An accent may be a letter of its own or a mark after a plain one. Another number is another body.
            own == other
                || (!(name.is_ascii() && written.is_ascii()) && strsim::levenshtein(&own, &other) == 1)
        };
        let living = self.ids.iter().filter(|(name, id)| history.alive(**id).is_some() && is_like(name));
        living.map(|(name, _)| excerpt(&name.escape_default().to_string(), 60)).min()
    }

    pub fn forget_dead(&mut self, history: &History) {
        if self.ids.len() > self.room {
            self.ids.retain(|_, id| !history.lives(*id).is_empty());
            self.room = 2 * self.ids.len() + 4096;
        }
    }
}
