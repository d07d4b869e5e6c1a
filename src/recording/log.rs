//! The faults of a recording: each kind with its count, and its first occurrences written up.

use crate::contract::Terms;
use crate::model::{Code, Fault};
use crate::report::Finding;

/// A missing event may turn out to be late. So of each kind a few are written up, in case the first ones are.
const SPARE: usize = 8;

/// A kind of fault.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Kind {
    pub code: &'static Code,
    /// The two bodies exactly touch, and another value of `touching` would excuse it.
    pub is_about_touching: bool,
}

impl From<&'static Code> for Kind {
    fn from(code: &'static Code) -> Self {
        Self { code, is_about_touching: false }
    }
}

impl Kind {
    fn name(self, terms: &Terms) -> &'static str {
        match (self.is_about_touching, terms.declares("touching")) {
            (false, _) => self.code.name,
            (true, true) => "touching-mismatch",
            (true, false) => "touching-inconsistent",
        }
    }
}

/// One occurrence of a fault.
#[derive(Clone)]
pub(super) struct Occurrence {
    pub fault: Fault,
    /// All but its code, its count and its words.
    pub finding: Finding,
    /// The bodies, as the start of a sentence.
    pub bodies: String,
    /// A sentence on what happened before or after, or nothing.
    pub note: String,
}

#[derive(Clone)]
struct Entry {
    kind: Kind,
    count: u64,
    first: Vec<Occurrence>,
}

#[derive(Clone, Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    /// A kind of fault that nothing so far has shown to be about touching, although the bodies touch.
    pub not_about_touching: Option<&'static Code>,
    /// With this many faults its reading is dropped, so a judge may stop in the middle of the step.
    pub hopeless: u64,
}

impl Log {
    pub fn faults(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count).sum()
    }

    fn present(&self) -> impl Iterator<Item = (Kind, &Entry)> {
        self.entries.iter().filter(|entry| entry.count > 0).map(|entry| {
            let is_plain = Some(entry.kind.code) == self.not_about_touching;
            (if is_plain { entry.kind.code.into() } else { entry.kind }, entry)
        })
    }

    /// Whether there is a fault whose code is not among these.
    pub fn has_other_than(&self, terms: &Terms, accepted: &[String]) -> bool {
        self.present().any(|(kind, _)| accepted.iter().all(|code| code != kind.name(terms)))
    }

    pub fn file(&mut self, kind: Kind, write_up: impl FnOnce() -> Occurrence) {
        let at = self.entries.iter().position(|entry| entry.kind == kind).unwrap_or_else(|| {
            self.entries.push(Entry { kind, count: 0, first: Vec::new() });
            self.entries.len() - 1
        });
        let entry = &mut self.entries[at];
        entry.count += 1;
        if entry.first.len() < SPARE {
            entry.first.push(write_up());
        }
    }

    /// Takes back a fault that was filed, and gives its write-up if it has one.
    pub fn withdraw(&mut self, kind: Kind, fault: Fault) -> Option<Occurrence> {
        let entry = self.entries.iter_mut().find(|entry| entry.kind == kind)?;
        entry.count -= 1;
        let at = entry.first.iter().position(|it| it.fault == fault)?;
        // The last one written up stays while there are others like it.
        Some(if entry.first.len() == 1 && entry.count > 0 {
            entry.first[at].clone()
        } else {
            entry.first.remove(at)
        })
    }

    pub fn findings(&self, terms: &Terms) -> Vec<Finding> {
        one_for_each_code(self.present().filter_map(|(kind, entry)| finding(terms, kind, entry)).collect())
    }
}

/// The first of each code, with the count of them all, in the order in which they first show.
pub(super) fn one_for_each_code(mut all: Vec<Finding>) -> Vec<Finding> {
    all.sort_by_key(|finding| finding.step);
    let mut findings: Vec<Finding> = Vec::new();
    for finding in all {
        match findings.iter_mut().find(|earlier| earlier.code == finding.code) {
            Some(earlier) => earlier.count += finding.count,
            None => findings.push(finding),
        }
    }
    findings
}

fn finding(terms: &Terms, kind: Kind, entry: &Entry) -> Option<Finding> {
    let Occurrence { finding, bodies, note, .. } = entry.first.first()?;
    let (why, cause) = if kind.is_about_touching {
        let why =
            format!("They exactly touch, and this is not handled as touching = \"{}\".", terms.touching);
        (why, "Two places in the code decide touching differently.")
    } else {
        (kind.code.why.to_owned(), kind.code.cause)
    };
    Some(Finding {
        suite: terms.suite.name.clone(),
        code: kind.name(terms).into(),
        count: entry.count,
        why: format!("{bodies}: {}{} {note}", why[..1].to_lowercase(), &why[1..]).trim_end().into(),
        cause: cause.into(),
        y_down: terms.y == crate::contract::YAxis::Down,
        ..finding.clone()
    })
}
