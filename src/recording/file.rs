//! Reads a recording from JSON Lines.

use std::collections::BTreeSet;

use serde_json::Value;

use super::line::{self, Kind};
use super::names::Names;
use super::step::{Lists, StepReader};
use super::{Frame, Listing, NewLevel, Notes, Recording};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::exact::NumberKind;
use crate::game::frame::LeftOut;
use crate::game::spelling::{self, Spelling};
use crate::motion::Keys;
use crate::motion::level::{Pieces, read_bounds};
use crate::oracle::script::Step;
use crate::report::{Report, Untested};
use crate::shape::{Form, Format, TileMap};
use crate::text::json::{Read, refuse_if_vast};
use crate::text::lines::Line;
use crate::text::named::Named;
use crate::text::spread::SpreadLines;
use crate::text::{count, excerpt};

/// The newest version of the format.
const VERSION: u64 = 1;
/// An error names at most this many of the keys that were seen.
const MOST_KEYS: usize = 16;
pub(crate) const CUT_OFF: &str = "the last line is cut off, so what the game did from there on is not known; have it write and flush each step whole, or remove that line";

/// A line that stops early. Only the last step of a recording may.
struct CutOff {
    line: u64,
    error: Error,
    /// If nothing in it shows it to be a step: how it starts.
    start: Option<String>,
}

struct Reader<'a> {
    contract: &'a Contract,
    format: Format,
    recording: Recording,
    names: Names,
    spelling: Spelling,
    /// The header's length of a step.
    dt: Option<f64>,
    /// For the next step.
    level: NewLevel,
    /// The keys that have been held, in the order of their bits.
    pressed: Vec<String>,
    log_lines: u64,
    /// The first line that stops early and was taken for the game's own log.
    cut_log_line: Option<u64>,
    cut_off: Option<CutOff>,
    /// The warning about the first `solids` or `bounds` that could not be read.
    unread_level: Option<String>,
    left_out: LeftOut,
    /// The keys of all JSON before the first body.
    keys: BTreeSet<String>,
}

pub(crate) fn check(source: impl std::io::Read, contract: &Contract, subject: &str) -> Result<Report> {
    let format = Format { number: NumberKind::F64, form: Form::Xywh };
    let mut reader = Reader {
        contract,
        format,
        recording: Recording::new(format, contract)?,
        names: Names::default(),
        spelling: Spelling::default(),
        dt: None,
        level: NewLevel::default(),
        pressed: Vec::new(),
        log_lines: 0,
        cut_log_line: None,
        cut_off: None,
        unread_level: None,
        left_out: LeftOut::default(),
        keys: BTreeSet::new(),
    };
    let mut lines = SpreadLines::new(source)?;
    while let Some(line) = lines.next_line()? {
        reader.read(&line, &mut lines)?;
    }
    reader.finish(subject)
}

impl Reader<'_> {
    fn step_reader(&mut self) -> StepReader<'_> {
        let Self { format, names, spelling, recording, .. } = self;
        StepReader { format: *format, names, spelling, recording }
    }

    fn read(&mut self, line: &Line, lines: &mut SpreadLines<impl std::io::Read>) -> Result<()> {
        let at_line = |error: Error| error.at(format_args!("line {}", line.number));
        refuse_if_vast(&line.text).map_err(at_line)?;
        if let Some((rest, ahead)) = self.step_reader().read_ahead(&line.text) {
            self.refuse_if_cut_off(&line.text)?;
            return self.step(&rest, ahead, line.number).map_err(at_line);
        }
        let after_a_step = self.recording.history.step_count > 0;
        let mut kind = line::classify(&line.text, after_a_step);
        if matches!(kind, Kind::Log(None) | Kind::CutOff { .. } | Kind::Malformed(_))
            && let Some(spread) = lines.object_from(line)?
        {
            kind = line::classify_spread(spread, after_a_step).unwrap_or(kind);
        }
        if !matches!(kind, Kind::Blank | Kind::Log(_)) {
            self.refuse_if_cut_off(&line.text)?;
        }
        match kind {
            Kind::Blank => {}
            Kind::Log(value) => {
                self.log_lines += 1;
                value.map_or(Ok(()), |value| self.pass_over(&value)).map_err(at_line)?;
            }
            Kind::CutOff { error, start } => self.cut_off = Some(CutOff { line: line.number, error, start }),
            Kind::Malformed(error) => return Err(at_line(error)),
            Kind::Header(value) => self.header(&value, line.number).map_err(at_line)?,
            Kind::Level(value) => self
                .spelling
                .check_log(&value)
                .and_then(|()| self.read_level(&value, line.number))
                .map_err(at_line)?,
            Kind::Step(value) => self.step(&value, Lists::default(), line.number).map_err(at_line)?,
        }
        Ok(())
    }

    /// The line `next` follows, so one that was cut off was not just the end of the recording.
    fn refuse_if_cut_off(&mut self, next: &str) -> Result<()> {
        let Some(CutOff { line, error, start }) = self.cut_off.take() else { return Ok(()) };
        if start.is_none_or(|start| line::starts_like_a_step(&start, next)) {
            return Err(error.at(format_args!("line {line}")));
        }
        self.log_lines += 1;
        self.cut_log_line = self.cut_log_line.or(Some(line));
        Ok(())
    }

    /// JSON that is the game's own, unless it is a step, a map or a header whose keys are misspelt.
    fn pass_over(&mut self, value: &Value) -> Result<()> {
        self.note_keys(value);
        if self.recording.history.step_count == 0 && value.optional("version").is_some() {
            self.spelling.check(value, spelling::HEADER)?;
        }
        self.spelling.check_log(value)
    }

    fn note_keys(&mut self, value: &Value) {
        if !self.recording.has_bodies() {
            let keys = value.as_object().into_iter().flatten();
            // A list is more likely to be the bodies than anything else is.
            for (key, own) in keys.take(16 * MOST_KEYS) {
                if self.keys.len() < if own.is_array() { MOST_KEYS } else { MOST_KEYS / 2 } {
                    self.keys.insert(format!("\"{}\"", excerpt(key, 40)));
                }
            }
        }
    }

    /// Older recordings were free to use `solids` and `bounds`, so what cannot be read there is no error.
    fn read_level(&mut self, value: &Value, line: u64) -> Result<()> {
        let [has_map, has_solids, has_bounds] = line::level_keys(value);
        if has_map {
            self.level.map = value.maybe("map", TileMap::read)?;
        }
        let errors = [
            has_solids.then(|| self.read_solids(value)),
            has_bounds.then(|| {
                let bounds = value.field("bounds", |bounds| read_bounds(bounds, self.format));
                bounds.map(|bounds| self.level.bounds = Some(bounds))
            }),
        ];
        if let Some(error) = errors.into_iter().flatten().find_map(Result::err) {
            self.unread_level.get_or_insert_with(|| {
                format!("line {line}: this was taken for the game's own, and is not judged: {error}")
            });
        }
        Ok(())
    }

    fn read_solids(&mut self, value: &Value) -> Result<()> {
        let mut pieces = Pieces::default();
        let mut read = |solid: &Value| {
            self.spelling.check(solid, &["one_way"])?;
            pieces.read_logged(solid, self.format)
        };
        value.field("solids", |solids| solids.each(&mut read))?;
        self.level.solids = Some(pieces.all);
        Ok(())
    }

    /// Anything but a list of names is the game's own, such as a count of the keys that open doors.
    fn read_keys(&mut self, value: &Value) -> Option<Keys> {
        let names = value.optional("keys")?.each(|key| key.string().map(str::to_owned)).ok()?;
        Some(names.into_iter().fold(0, |keys, name| {
            let bit = self.pressed.iter().position(|own| *own == name).unwrap_or(self.pressed.len());
            self.pressed.extend((bit == self.pressed.len() && bit + 1 < Keys::BITS as usize).then_some(name));
            keys | 1 << bit
        }))
    }

    fn header(&mut self, value: &Value, line: u64) -> Result<()> {
        if let Some(version) = value.maybe("version", Read::natural)?.filter(|&version| version != VERSION) {
            return Err(Error::input(format!(
                "trace version {version} is not known; this hitproof reads version {VERSION}"
            )));
        }
        if self.recording.history.step_count > 0 {
            return Err(Error::input("a header after the first step; is this two recordings in one file?"));
        }
        self.spelling.check(value, spelling::HEADER)?;
        // Under any other key, a number type or a form would leave the default in force.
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
        self.dt = value.maybe("dt", Read::float)?.or(self.dt);
        self.recording = Recording::new(self.format, self.contract)?;
        self.read_level(value, line)
    }

    fn step(&mut self, value: &Value, ahead: Lists, line: u64) -> Result<()> {
        self.read_level(value, line)?;
        self.left_out.read(value);
        let mut notes = Notes {
            level: std::mem::take(&mut self.level),
            keys: self.read_keys(value),
            has_hits: true,
            ..Notes::default()
        };
        let mut reader = self.step_reader();
        let reported = reader.reported(value)?;
        let (ops, ordered) = reader.operations(value, ahead, &mut notes)?;
        notes.listing = if reported.is_some() { Listing::Chosen } else { Listing::Absent };
        let dt = value.maybe("dt", Read::float)?.or(self.dt).or(self.recording.declared_dt());
        let step = Step::new(dt.unwrap_or(crate::script::USUAL_DT), ops);
        let (reported, name) = (&reported.unwrap_or_default(), &|id| self.names.show(id));
        let frame = Frame { step: &step, ordered, reported, notes: &notes, line: Some(line), name };
        self.recording.judge(&frame).map_err(|error| {
            match self.names.lookalike(&step, &self.recording.history) {
                Some(like) => {
                    Error::input(format!("{error}; ids must match exactly, and there is a \"{like}\""))
                }
                None => error,
            }
        })?;
        if dt.is_none() && self.recording.is_timed() {
            return Err(Error::input(
                "an interval or a cooldown needs the step's length: give \"dt\" in seconds, in each step or in the header",
            ));
        }
        self.names.forget_dead(&self.recording.history);
        self.note_keys(value);
        Ok(())
    }

    fn finish(self, subject: &str) -> Result<Report> {
        if !self.recording.has_bodies() {
            let lack = match self.recording.history.step_count {
                0 => "no step to judge: a step is one line of JSON with \"ops\" or \"bodies\"",
                _ => "the recording has no body: a step lists them under \"bodies\", or adds them in \"ops\"",
            };
            let keys = Vec::from_iter(self.keys).join(", ");
            let keys = if keys.is_empty() { keys } else { format!("; the keys seen are {keys}") };
            let cause =
                self.cut_off.map_or_else(String::new, |it| format!("; line {}: {}", it.line, it.error));
            return Err(Error::input(format!("{lack}{keys}{cause}")));
        }
        let mut report = self.recording.report(subject);
        if self.cut_off.is_some() {
            report.suites[0].cut_short.get_or_insert_with(|| CUT_OFF.into());
        }
        report.suites[0]
            .untested
            .extend(self.left_out.0.into_iter().map(|(name, reason)| Untested::new(name, reason)));
        let warnings = [
            self.unread_level,
            self.cut_off
                .map(|it| format!("line {}, the last, is cut off and was not judged: {}", it.line, it.error)),
            self.cut_log_line.map(|line| {
                format!("line {line} stops in the middle of JSON, and was taken for the game's own log")
            }),
            (self.log_lines > 0)
                .then(|| format!("passed over {} of the game's own log", count(self.log_lines, "line"))),
        ];
        report.warnings.extend(warnings.into_iter().flatten());
        Ok(report)
    }
}
