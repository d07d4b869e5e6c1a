//! What an adapter says of itself.

use serde_json::Value;

use super::VERSION;
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::setup::Capability;
use crate::shape::Format;
use crate::text::excerpt;
use crate::text::json::{Object, Read};
use crate::text::named::{Named, suggestion};

#[derive(Clone, Debug)]
pub(crate) struct Hello {
    pub name: String,
    pub format: Format,
    /// As the adapter names them. It may know suites that this version does not.
    pub suites: Vec<String>,
    pub can: Vec<Capability>,
    pub contract: Contract,
}

impl Hello {
    pub fn read(value: &Value) -> Result<Self> {
        let protocol = value.field("protocol", Read::natural)?;
        if protocol != VERSION {
            return Err(Error::input(format!(
                "the adapter speaks protocol {protocol}; this hitproof speaks protocol {VERSION}"
            )));
        }
        let names = |list: &Value| list.each(|name| name.string().map(str::to_owned));
        let capability = |name: &Value| {
            let name = name.string()?;
            Capability::from_name(name).map_err(|_| {
                let mend = suggestion(name, Capability::VALUES.iter().map(|it| it.name()));
                Error::input(format!("unknown capability `{}`; {mend}", excerpt(name, 40)))
            })
        };
        Ok(Self {
            name: value.maybe("name", Read::string)?.unwrap_or("the adapter").into(),
            format: Format {
                number: value.field("number", Read::named)?,
                form: value.field("form", Read::named)?,
            },
            suites: value.field("suites", names)?,
            contract: value.maybe("contract", Contract::from_value)?.unwrap_or_default(),
            can: value.maybe("can", |can| can.each(capability))?.unwrap_or_default(),
        })
    }

    pub fn write_fields<'a>(&self, object: Object<'a>) -> Object<'a> {
        object
            .field("protocol", VERSION)
            .field("name", &self.name)
            .field("number", self.format.number.name())
            .field("form", self.format.form.name())
            .field("suites", &self.suites)
            .field("can", self.can.iter().map(|capability| capability.name()).collect::<Vec<_>>())
            .field("contract", self.contract.to_value())
    }
}
