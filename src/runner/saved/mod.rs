//! Saved cases: one line of JSON each, with all that it takes to judge the case again.

mod find;

use serde_json::Value;

use super::judge::{Judge, Source, Violation, convention_code};
use crate::contract::{Contract, PLAY, Rule, SuiteName};
use crate::error::{Error, Result};
use crate::game::keys;
use crate::model::Case;
use crate::setup::{Capability, Setup};
use crate::shape::Format;
use crate::suite::{self, AnyCase};
use crate::text::json::{self, Entries, Object, Raw, Read, ToJson};
use crate::text::named::Named;

/// The newest version of the format.
const VERSION: u64 = 1;
/// A case is read before its subject is known, so it is read as the most able one would take it.
const READ_WITH: &[Capability] = &[Capability::Concave];

#[derive(Clone, Debug)]
pub(crate) struct Saved {
    pub suite: &'static SuiteName,
    pub code: String,
    format: Format,
    /// What was declared.
    pub contract: Contract,
    /// What was inferred.
    pub conventions: Contract,
    pub case: Value,
    contrast: Option<Value>,
    /// What the subject's answers had shown that it can do.
    pub can: Vec<Capability>,
    history: History<Value>,
}

/// What a case needs beside itself to fail.
#[derive(Clone, Debug)]
pub(crate) enum History<C> {
    Nothing,
    /// These cases before it or, if there are none, many tries.
    After(Vec<C>),
    /// Nothing was found that makes it fail again, so a replay that passes shows nothing.
    Lost,
}

/// The saved cases in a text, and the findings that it names without one.
pub(crate) struct Log {
    pub cases: Vec<Saved>,
    pub unsaved: Vec<(&'static SuiteName, String)>,
}

impl Log {
    /// The text may be a whole CI log: other lines are passed over.
    pub fn read(source: impl std::io::Read) -> Result<Self> {
        let mut unsaved = Vec::new();
        let cases = find::each_case(source, Saved::read, &mut unsaved)?;
        unsaved.retain(|(suite, code)| !cases.iter().any(|it| it.suite == *suite && it.code == *code));
        Ok(Self { cases, unsaved })
    }

    /// Why a replay of this suite cannot be complete, if it cannot.
    pub fn lack(&self, suite: &str) -> Option<String> {
        let unsaved: Vec<&str> =
            self.unsaved.iter().filter(|it| it.0.name == suite).map(|it| it.1.as_str()).collect();
        (!unsaved.is_empty()).then(|| {
            format!("the report names {} without a saved case; run the check again", unsaved.join(", "))
        })
    }

    pub fn mentions(&self, suite: &SuiteName) -> bool {
        self.cases.iter().map(|it| it.suite).chain(self.unsaved.iter().map(|it| it.0)).any(|it| it == suite)
    }
}

impl Saved {
    pub fn line(
        judge: &Judge,
        contract: &Contract,
        Violation { name, reading, .. }: &Violation,
        case: &AnyCase,
        contrast: Option<&AnyCase>,
        history: &History<AnyCase>,
    ) -> String {
        let (suite, code) = (&judge.setup.terms.suite.name, name.as_ref());
        let inferred = judge.choices.iter().filter(|choice| choice.source != Source::Declared);
        let conventions = inferred
            .map(|choice| {
                let key = choice.rule.key();
                let read = reading.iter().find(|rule| rule.key() == key);
                let rounded = judge.where_rounded(choice).filter(|_| code != convention_code(key, false));
                (key, rounded.or(read).or(choice.fallback()).unwrap_or(&choice.rule).value())
            })
            .collect();
        let (contract, format, mut out) = (contract.only(suite), judge.setup.format, Vec::new());
        let spelled = |case: &AnyCase| {
            let short = crate::report::shortened(format.number, &case.to_json());
            let read = json::parse(&short).and_then(|value| AnyCase::read(&value, &judge.setup));
            if read.is_ok_and(|read| read.to_json() == case.to_json()) { short } else { case.to_json() }
        };
        let before = match history {
            History::After(cases) => {
                Some(format!("[{}]", cases.iter().map(spelled).collect::<Vec<_>>().join(",")))
            }
            _ => None,
        };
        let shown = judge.setup.can(Capability::OnGround) && suite == "tiles";
        Object::begin(&mut out)
            .field("version", VERSION)
            .field("suite", suite)
            .field("code", code)
            .field("number", format.number.name())
            .field("form", format.form.name())
            .optional("contract", (contract != Contract::new()).then(|| contract.to_value()))
            .field("conventions", Entries(conventions))
            .optional("can", shown.then_some([Capability::OnGround.name()]))
            .optional("before", before.as_deref().map(Raw))
            .optional("replays", matches!(history, History::Lost).then_some(false))
            .field("case", Raw(&spelled(case)))
            .optional("contrast", contrast.map(spelled).as_deref().map(Raw))
            .end();
        String::from_utf8_lossy(&out).into_owned()
    }

    /// The same for a played game, whose keys have names that a shell must not read.
    pub fn line_of_play(
        format: Format,
        contract: &Contract,
        conventions: &[Rule],
        code: &str,
        case: &Value,
        replays: bool,
    ) -> String {
        let mut out = Vec::new();
        Object::begin(&mut out)
            .field("version", VERSION)
            .field("suite", PLAY)
            .field("code", code)
            .field("number", format.number.name())
            .field("form", format.form.name())
            .field(
                "contract",
                contract
                    .only(PLAY)
                    .overridden_by(&contract.only("contacts"))
                    .overridden_by(&contract.only("hits"))
                    .to_value(),
            )
            .field(
                "conventions",
                Entries(conventions.iter().map(|rule| (rule.key(), rule.value())).collect()),
            )
            .optional("replays", (!replays).then_some(false))
            .field("case", case)
            .end();
        let is_plain = |c: char| c.is_ascii() && !matches!(c, '\'' | '`' | '\x7f');
        let escaped =
            |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
        String::from_utf8_lossy(&out)
            .chars()
            .map(|c| if is_plain(c) { c.into() } else { escaped(c) })
            .collect::<Vec<String>>()
            .concat()
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.history, History::Lost)
    }

    fn read(value: &Value) -> Result<Self> {
        let version = value.field("version", Read::natural)?;
        if version != VERSION {
            return Err(Error::input(format!(
                "saved case version {version} is not known; this hitproof reads version {VERSION}"
            )));
        }
        let suite = SuiteName::read(value.field("suite", Read::string)?)
            .map_err(|error| Error::input(error.to_string()))?;
        let nested = |table: &Value| {
            suite.name.rsplit('.').fold(table.clone(), |inner, part| serde_json::json!({ part: inner }))
        };
        let conventions = |table: &Value| Contract::from_value(&nested(table));
        let saved = Self {
            suite,
            code: value.maybe("code", Read::string)?.unwrap_or_default().to_lowercase(),
            format: Format {
                number: value.field("number", Read::named)?,
                form: value.field("form", Read::named)?,
            },
            contract: value.maybe("contract", Contract::from_value)?.unwrap_or_default(),
            conventions: value.maybe("conventions", conventions)?.unwrap_or_default(),
            case: value.field("case", Ok)?.clone(),
            contrast: value.optional("contrast").cloned(),
            can: value.maybe("can", |can| can.each(Read::named))?.unwrap_or_default(),
            history: match (value.maybe("replays", Read::boolean)?, value.maybe("before", Read::list)?) {
                (Some(false), _) => History::Lost,
                (_, Some(before)) => History::After(before.to_vec()),
                _ => History::Nothing,
            },
        };
        let setup = Setup::new(saved.format, READ_WITH, saved.contract.terms(&suite.name)?);
        if suite.query == PLAY {
            let has_keys = setup.terms.declares("keys");
            let case = has_keys.then(|| keys::Case::read(&saved.case, &setup.terms.keys)).transpose();
            return case.map(|_| saved).map_err(|error| error.at("\"case\""));
        }
        let is_valid = |case: &AnyCase| suite::of(suite).reference(&setup, case).map(drop);
        saved
            .all_cases(saved.format)
            .and_then(|cases| cases.iter().try_for_each(is_valid))
            .map_err(|error| error.at("\"case\""))?;
        Ok(saved)
    }

    /// Whether the two hold the same case for the same code.
    #[cfg(feature = "cli")]
    pub fn same_case(&self, other: &Self) -> bool {
        (self.suite, self.format, &self.code) == (other.suite, other.format, &other.code)
            && if self.suite.query == PLAY {
                self.case == other.case
            } else {
                self.cases(self.format).ok() == other.cases(self.format).ok()
            }
    }

    /// The case and its contrast.
    pub fn cases(&self, format: Format) -> Result<Vec<AnyCase>> {
        self.read_cases(format, &mut std::iter::once(&self.case).chain(&self.contrast))
    }

    pub fn history(&self, format: Format) -> Result<History<AnyCase>> {
        Ok(match &self.history {
            History::Nothing => History::Nothing,
            History::After(before) => History::After(self.read_cases(format, &mut before.iter())?),
            History::Lost => History::Lost,
        })
    }

    /// All that it asks, in order.
    pub fn all_cases(&self, format: Format) -> Result<Vec<AnyCase>> {
        let before = if let History::After(before) = self.history(format)? { before } else { Vec::new() };
        Ok([before, self.cases(format)?].concat())
    }

    /// It is an error unless they were saved for a subject with this number type and form.
    fn read_cases(&self, format: Format, cases: &mut dyn Iterator<Item = &Value>) -> Result<Vec<AnyCase>> {
        if format != self.format {
            let (Format { number, form }, Format { number: own_number, form: own_form }) =
                (self.format, format);
            return Err(Error::input(format!(
                "a case was saved for {number} {form}, but the subject takes {own_number} {own_form}"
            )));
        }
        let setup = Setup::new(format, READ_WITH, self.contract.terms(&self.suite.name)?);
        cases.map(|case| AnyCase::read(case, &setup)).collect()
    }
}
