//! Reads a recording from JSON Lines.

use serde_json::Value;

use super::line::{self, Kind, STEP_KEYS};
use super::names::Names;
use super::scene::{Listed, changes, read_listed};
use super::{Frame, Recording};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::geometry::{Form, Format, NumberKind, Rect};
use crate::oracle::script::{Event, Op, Step};
use crate::runner::report::Report;
use crate::suite::script::wire::{read_event, read_op};
use crate::text::json::Read;
use crate::text::lines::{Line, Lines};
use crate::text::named::{Named, suggestion};
use crate::text::stream::split_off_list;
use crate::text::{count, excerpt};

/// The newest version of the format.
const VERSION: u64 = 1;

struct Reader<'a> {
    contract: &'a Contract,
    format: Format,
    recording: Recording,
    names: Names,
    log_lines: u64,
    /// Whether any step has had the key "events".
    has_events: bool,
    /// A line that looks like a step but does not parse. Only the last line of a recording may be one.
    broken: Option<(u64, Error)>,
    /// Whether that line ends too early to tell it from the game's own log.
    broken_may_be_log: bool,
}

/// The long list of a step, if it has been read before the rest.
#[derive(Default)]
struct Ahead {
    ops: Option<Vec<Op<Rect>>>,
    bodies: Option<Vec<Listed>>,
}

pub(crate) fn check(source: impl std::io::Read, contract: &Contract, subject: &str) -> Result<Report> {
    let format = Format { number: NumberKind::F64, form: Form::Xywh };
    let mut reader = Reader {
        contract,
        format,
        recording: Recording::new(format, contract)?,
        names: Names::default(),
        log_lines: 0,
        has_events: false,
        broken: None,
        broken_may_be_log: false,
    };
    let mut lines = Lines::new(source)?;
    while let Some(line) = lines.next_line()? {
        reader.read(&line)?;
    }
    if reader.recording.stage.step_count == 0 {
        let cause = reader.broken.map_or_else(String::new, |(line, error)| format!("; line {line}: {error}"));
        return Err(Error::input(format!(
            "no step to judge: a step is one line of JSON with \"events\", and \"ops\" or \"bodies\"{cause}"
        )));
    }
    let mut report = reader.recording.report(subject);
    report.warnings.extend(
        reader
            .broken
            .map(|(line, error)| format!("line {line}, the last, is cut off and was not judged: {error}")),
    );
    report.warnings.extend(
        (reader.log_lines > 0)
            .then(|| format!("passed over {} of the game's own log", count(reader.log_lines, "line"))),
    );
    report.warnings.extend((!reader.has_events).then(|| "no step has the key \"events\"".to_owned()));
    Ok(report)
}

impl Reader<'_> {
    fn read(&mut self, line: &Line) -> Result<()> {
        let at_line = |error: Error| error.at(format_args!("line {}", line.number));
        if let Some((rest, ahead)) = self.read_ahead(&line.text) {
            return self
                .refuse_if_broken()
                .and_then(|()| self.step(&rest, ahead, line.number).map_err(at_line));
        }
        match line::classify(&line.text, self.recording.stage.step_count > 0) {
            Kind::Blank => Ok(()),
            Kind::Log => {
                self.log_lines += 1;
                Ok(())
            }
            Kind::CutOff { error, may_be_log } => {
                self.refuse_if_broken()?;
                (self.broken, self.broken_may_be_log) = (Some((line.number, error)), may_be_log);
                Ok(())
            }
            Kind::Malformed(error) => self.refuse_if_broken().and(Err(at_line(error))),
            Kind::Header(value) => {
                self.refuse_if_broken().and_then(|()| self.header(&value).map_err(at_line))
            }
            Kind::Step(value) => self
                .refuse_if_broken()
                .and_then(|()| self.step(&value, Ahead::default(), line.number).map_err(at_line)),
        }
    }

    /// A line that is a clean step and nothing else, as nearly all are, without its long list.
    fn read_ahead(&mut self, text: &str) -> Option<(Value, Ahead)> {
        let (format, names) = (self.format, &mut self.names);
        if let Some((rest, bodies)) = split_off_list(text, "bodies", |body| read_listed(body, format, names))
        {
            return Some((rest, Ahead { ops: None, bodies: Some(bodies) }));
        }
        let (rest, ops) = split_off_list(text, "ops", |op| read_op(op, format, &mut |id| names.id(id)))?;
        Some((rest, Ahead { ops: Some(ops), bodies: None }))
    }

    /// More follows, so the broken line was not just the end of a recording that was cut off.
    fn refuse_if_broken(&mut self) -> Result<()> {
        match self.broken.take() {
            Some((line, error)) if !self.broken_may_be_log => Err(error.at(format_args!("line {line}"))),
            Some(_) => {
                self.log_lines += 1;
                Ok(())
            }
            None => Ok(()),
        }
    }

    fn header(&mut self, value: &Value) -> Result<()> {
        if let Some(version) = value.maybe("version", Read::natural)?.filter(|&version| version != VERSION) {
            return Err(Error::input(format!(
                "trace version {version} is not known; this hitproof reads version {VERSION}"
            )));
        }
        if self.recording.stage.step_count > 0 {
            return Err(Error::input("a header after the first step; is this two recordings in one file?"));
        }
        // A misspelt key must not leave the default in force.
        for (key, own) in value.as_object().into_iter().flatten() {
            let word = own.as_str().unwrap_or_default();
            let meant =
                [("number", NumberKind::from_name(word).is_ok()), ("form", Form::from_name(word).is_ok())];
            if let Some((meant, _)) =
                meant.iter().find(|(meant, fits)| *fits && value.optional(meant).is_none())
            {
                return Err(Error::input(format!(
                    "unknown key \"{}\"; did you mean `{meant}`?",
                    excerpt(key, 40)
                )));
            }
        }
        self.format.number = value.maybe("number", Read::named)?.unwrap_or(self.format.number);
        self.format.form = value.maybe("form", Read::named)?.unwrap_or(self.format.form);
        self.recording = Recording::new(self.format, self.contract)?;
        Ok(())
    }

    fn step(&mut self, value: &Value, ahead: Ahead, line: u64) -> Result<()> {
        let (format, names) = (self.format, &mut self.names);
        let mut read_id = |id: &Value| names.id(id);
        let events: Option<Vec<Event>> =
            value.maybe("events", |events| events.each(|event| read_event(event, &mut read_id)))?;
        let ops = value.maybe("ops", |ops| ops.each(|op| read_op(op, format, &mut read_id)))?.or(ahead.ops);
        let bodies = value.maybe("bodies", |bodies| bodies.each(|body| read_listed(body, format, names)))?;
        let scene = bodies
            .or(ahead.bodies)
            .map(|bodies| changes(&self.recording.stage, &bodies, names))
            .transpose()?;
        // A misspelt key must not read as a step in which nothing happened.
        if events.is_none() || (ops.is_none() && scene.is_none()) {
            let keys = value.as_object().into_iter().flat_map(|keys| keys.keys());
            let is_slip = |own: &&String| {
                STEP_KEYS.iter().any(|key| {
                    !own.eq_ignore_ascii_case(key) && strsim::jaro_winkler(key, &own.to_lowercase()) > 0.85
                })
            };
            if let Some(slip) = keys.into_iter().find(is_slip) {
                return Err(Error::input(format!(
                    "unknown key \"{}\"; {}",
                    excerpt(slip, 40),
                    suggestion(slip, STEP_KEYS)
                )));
            }
        }
        if ops.is_some() && scene.is_some() {
            return Err(Error::input("a step has either \"ops\" or \"bodies\", not both"));
        }
        self.has_events |= events.is_some();
        let dt = value.maybe("dt", Read::float)?.unwrap_or_else(|| self.recording.usual_dt());
        let (ordered, step) = (scene.is_none(), Step { dt, ops: ops.or(scene).unwrap_or_default() });
        let name = |id| self.names.show(id);
        self.recording
            .judge(&Frame {
                step: &step,
                ordered,
                events: &events.unwrap_or_default(),
                line: Some(line),
                name: &name,
            })
            .map_err(|error| match self.names.lookalike(&step, &self.recording.stage) {
                Some(like) => {
                    Error::input(format!("{error}; ids must match exactly, and there is a \"{like}\""))
                }
                None => error,
            })?;
        self.names.forget_dead(&self.recording.stage);
        Ok(())
    }
}
