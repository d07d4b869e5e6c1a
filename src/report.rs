//! The result of a run, as data.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::contract::{Contract, Rule};
use crate::picture::{Chart, Film, Picture};

/// The verdict on a subject, and all that led to it. Its `Display` is the text report.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What was checked, with its number type and form.
    pub subject: String,
    /// The seed of the cases, unless only saved cases or a recording were judged.
    pub seed: Option<u64>,
    /// One for each suite that ran.
    pub suites: Vec<SuiteReport>,
    /// The suites that the subject does not offer.
    pub untested: Vec<Untested>,
    /// What was required but went untested.
    pub unmet: Vec<String>,
    /// What is worth knowing but is no finding.
    pub warnings: Vec<String>,
    /// How the subject is run again, for the line that replays a finding.
    pub(crate) rerun: Rerun,
    /// What would make the run itself better, for the text report alone.
    pub(crate) tip: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Rerun {
    #[default]
    Never,
    /// Commands for a shell: one that replays its standard input, and the name of one that accepts.
    #[cfg(feature = "cli")]
    Command { replay: String, accept: String },
    /// A test in the language of a package, with `{name}` and `{saved}` to fill in.
    #[cfg(feature = "cli")]
    Template(String),
    /// The call that makes the check, unless its code has no name.
    Rust(Option<String>),
}

#[cfg(feature = "cli")]
impl Rerun {
    pub fn of_adapter(command: &str) -> Self {
        Self::Command { replay: format!("hitproof replay - -- {command}"), accept: "hitproof accept".into() }
    }
}

impl Report {
    /// Whether there is no finding, nothing required is missing, and the run was not cut short.
    pub fn passed(&self) -> bool {
        self.unmet.is_empty() && self.suites.iter().all(SuiteReport::passed)
    }

    /// The findings of all suites, without those that the contract accepts.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.suites.iter().flat_map(|suite| &suite.findings)
    }

    /// One function that takes many kinds of shape shows its fault in many suites. The first stands for them all.
    pub(crate) fn join_alike(&mut self) {
        let mut first: BTreeMap<(String, String), &mut Finding> = BTreeMap::new();
        for finding in self.suites.iter_mut().flat_map(|suite| &mut suite.findings) {
            let query = finding.suite.split('.').next().unwrap_or_default();
            let key = (query.to_owned(), finding.code.clone());
            if let Some(head) = first.get_mut(&key) {
                head.also_in.push(finding.suite.clone());
                finding.same_as = Some(head.suite.clone());
            } else {
                first.insert(key, finding);
            }
        }
    }

    /// Whether something is wrong with the subject, as opposed to the run having been cut short.
    pub(crate) fn failed(&self) -> bool {
        !self.unmet.is_empty()
            || self.suites.iter().any(|suite| !suite.findings.is_empty() || !suite.stale_known.is_empty())
    }

    /// The verdict in one word.
    pub(crate) fn verdict(&self) -> &'static str {
        match (self.passed(), self.failed()) {
            (true, _) => "pass",
            (false, true) => "fail",
            (false, false) => "incomplete",
        }
    }

    /// Notes each name that no suite has, or that one has but could not test.
    pub(crate) fn require(&mut self, names: &[String]) {
        let is_met = |name: &str| {
            if let Some(percent) = required_surfaces(name) {
                let is_enough = |it: &Played| {
                    it.surfaces > 0 && 100.0 * it.touched as f64 >= percent * it.surfaces as f64
                };
                return self.suites.iter().filter_map(|suite| suite.played.as_ref()).any(is_enough);
            }
            let has_run =
                self.suites.iter().any(|it| it.suite == name || it.suite.split('.').next() == Some(name));
            let all = self.suites.iter().flat_map(|suite| &suite.requirable);
            let tested = all.filter(|(own, _)| *own == name).map(|(_, is_tested)| *is_tested);
            has_run || tested.reduce(|a, b| a && b) == Some(true)
        };
        self.unmet = names.iter().filter(|name| !is_met(name)).cloned().collect();
    }
}

/// The percentage in a requirement such as `surfaces=90`, which may be written `90%` or `0.9`.
pub(crate) fn required_surfaces(name: &str) -> Option<f64> {
    let written =
        name.trim().strip_prefix("surfaces")?.trim_start_matches([' ', '>']).strip_prefix('=')?.trim();
    let number: f64 = written.trim_end_matches('%').trim().parse().ok()?;
    Some(if number <= 1.0 && !written.ends_with('%') { 100.0 * number } else { number })
        .filter(|it| (0.0..=100.0).contains(it))
}

/// The result of one suite.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SuiteReport {
    /// The suite's name.
    pub suite: String,
    /// How many cases were judged, not counting probes and saved cases. For a recording, its steps.
    pub cases: u64,
    /// The conventions in force, declared or inferred.
    pub conventions: Vec<Rule>,
    /// How many cases there were of each class. One case can be of several.
    pub classes: Vec<ClassCount>,
    /// What got no case, and so is neither passed nor failed.
    pub untested: Vec<Untested>,
    /// After a pass: where, past an ordinary game, the code stops being right.
    pub measured: Vec<Measurement>,
    /// For the suite `play`, whose cases are games: its frames, and how much of the level they touched.
    pub played: Option<Played>,
    /// One for each distinct fault.
    pub findings: Vec<Finding>,
    /// The findings that are accepted for now, by the contract or by the accepted file.
    pub known: Vec<Finding>,
    /// The codes that are accepted but that no longer occur.
    pub stale_known: Vec<String>,
    /// Why the suite stopped early or could not have been failed, if so.
    pub cut_short: Option<String>,
    /// Each code that occurred, whichever finding it is shown under. The verdict rests on this.
    pub evidence: Vec<Evidence>,
    /// Remarks on how the evidence was compared with what is accepted.
    pub notes: Vec<String>,
    /// Those of `stale_known` that stand in the contract. The rest are in the accepted file.
    pub(crate) stale_in_contract: Vec<String>,
    /// The names in `untested` that were measured in place of being judged.
    pub(crate) is_measured: Vec<&'static str>,
    /// Whether fewer cases fail than are accepted.
    pub(crate) may_tighten: bool,
    /// Each class and each capability that it has, and whether it was tested.
    pub(crate) requirable: Vec<(&'static str, bool)>,
    pub(crate) run: RunKey,
    pub(crate) judged: PartCounts,
    pub(crate) elapsed: Elapsed,
    /// The keys of the conventions that the contract declares.
    pub(crate) declared: Vec<&'static str>,
    /// What the subject does with inputs outside the contract: the key, and the behaviour.
    pub(crate) described: Vec<(String, String)>,
    pub(crate) exhaustive: Option<ExhaustivePart>,
    pub(crate) map: RelationMap,
}

impl SuiteReport {
    /// Whether the suite ran to its end and found nothing new.
    pub fn passed(&self) -> bool {
        self.findings.is_empty() && self.stale_known.is_empty() && self.cut_short.is_none()
    }

    /// Takes in findings that stand for one code each, with those that the contract accepts set apart.
    pub(crate) fn sort_findings(&mut self, findings: Vec<Finding>, contract: &Contract) {
        for finding in findings {
            let known =
                contract.known.iter().find(|known| known.suite == self.suite && known.code == finding.code);
            self.evidence.push(Evidence { is_accepted: known.is_some(), ..Evidence::of(&finding) });
            let list = if known.is_some() { &mut self.known } else { &mut self.findings };
            list.push(Finding { accepted: known.map(|known| known.reason.clone()), ..finding });
        }
    }
}

/// How much of a game was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// The frames of the search, those that it replayed among them.
    pub frames: u64,
    /// How many stretches of surface, each about as long as the player, a free path joins to the start.
    pub surfaces: u64,
    /// How many of those the player touched.
    pub touched: u64,
    pub(crate) chart: Option<Chart>,
}

/// A place past the ordinary game where the code is wrong. It fails nothing until its key is declared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// The key of the contract that would make it a finding.
    pub key: String,
    /// The mildest value of that key that was seen to, as JSON.
    pub value: String,
    /// The case that showed it, as JSON.
    pub case: String,
    /// The same in words.
    pub text: String,
    /// A value of the key that the code is likely to pass with.
    pub(crate) holds: Option<Rule>,
}

impl Measurement {
    pub(crate) fn new(fails: &Rule, case: &str, text: String, holds: Option<Rule>) -> Self {
        Self { key: fails.key().into(), value: fails.value().to_string(), case: case.into(), text, holds }
    }
}

/// The failing cases that share a code.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The kind of fault.
    pub code: String,
    /// How many cases failed with it.
    pub count: u64,
    /// How many of those were of each class.
    pub classes: Vec<(String, u64)>,
    /// The smallest of them, as JSON.
    pub case: String,
    /// The subject's answer to it.
    pub got: String,
    /// A right answer.
    pub want: String,
    /// The saved case that replays it. Empty for a recording.
    pub saved: String,
    /// Whether it is accepted, and so does not fail the run.
    pub is_accepted: bool,
    /// The code of the finding that it is shown under, if that is another.
    pub shown_under: Option<String>,
    /// The count without saved cases, which another run need not have.
    pub(crate) counted: u64,
    pub(crate) failed: PartCounts,
}

impl Evidence {
    pub(crate) fn of(finding: &Finding) -> Self {
        let Finding { code, count, case, got, want, saved, .. } = finding.clone();
        Self { code, count, case, got, want, saved, counted: count, ..Self::default() }
    }
}

/// For each class, and for [`ALL_CASES`]: how many exhaustive cases, and how many seeded ones.
pub(crate) type PartCounts = BTreeMap<String, [u64; 2]>;
pub(crate) const ALL_CASES: &str = "all";

/// What two runs must share for their counts to be compared.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RunKey {
    pub seed: u64,
    /// `None` if the same command would not ask the same cases again.
    pub cases: Option<u64>,
    pub shard: (u64, u64),
    /// The version of hitproof, and a hash of the contract and of some of the cases.
    pub generator: String,
}

/// How long a suite took. Two reports that differ only in this are equal.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Elapsed(pub Duration);

impl PartialEq for Elapsed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExhaustivePart {
    pub what: &'static str,
    pub count: u64,
    pub run: u64,
    /// What has been proved, if all ran and passed.
    pub proof: Option<&'static str>,
}

/// How many cases had each relation of two intervals on x and on y, and how many of them failed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RelationMap {
    /// By x, then y.
    pub cells: [[(u64, u64); 13]; 13],
}

impl RelationMap {
    #[inline]
    pub fn count(&mut self, x: u8, y: u8, failed: bool) {
        let cell = &mut self.cells[usize::from(x)][usize::from(y)];
        *cell = (cell.0 + 1, cell.1 + u64::from(failed));
    }

    pub fn add(&mut self, other: &Self) {
        for (own, more) in self.cells.as_flattened_mut().iter_mut().zip(other.cells.as_flattened()) {
            *own = (own.0 + more.0, own.1 + more.1);
        }
    }
}

/// A class of cases, counted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassCount {
    /// The class, such as `containment`.
    pub name: String,
    /// How many cases were of it.
    pub cases: u64,
    /// How many of those failed.
    pub failed: u64,
}

/// Something that the run could not check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Untested {
    /// A suite, a capability, a class or a convention.
    pub name: String,
    /// What it would take.
    pub reason: String,
}

impl Untested {
    pub(crate) fn new(name: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { name: name.into(), reason: reason.into() }
    }
}

/// One distinct fault, with its smallest case. Cases and answers are JSON, spelled as in the protocol.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The suite that found it.
    pub suite: String,
    /// The kind of fault. A code never changes meaning.
    pub code: String,
    /// The case.
    pub case: String,
    /// The subject's answer, or `{"error":"…"}` if there was none.
    pub got: String,
    /// A right answer.
    pub want: String,
    /// For an inconsistency, a case that was answered the other way.
    pub contrast: Option<String>,
    /// Why the answer is wrong.
    pub why: String,
    /// The cause. Unless it is confirmed, it is only what often lies behind the code.
    pub cause: String,
    /// Whether an experiment on the subject has confirmed the cause.
    pub is_cause_confirmed: bool,
    /// What would make the whole suite pass, short of mending the code.
    pub remedies: Vec<Remedy>,
    /// The other suites of the same query that have a finding with this code, which is taken for the same fault.
    pub also_in: Vec<String>,
    /// The suite whose finding lists this one in its `also_in`.
    pub same_as: Option<String>,
    /// The narrower codes that occurred too, and that this fault explains.
    pub includes: Vec<String>,
    /// How many cases failed with this code, or with one that it explains.
    pub count: u64,
    /// The number of the first generated case that did, counted from 0. In `play`, the frames until then.
    pub first_case: Option<u64>,
    /// In a recording, the line where it first shows.
    pub line: Option<u64>,
    /// In `play`, the keys that show it, such as `right 41, right+jump 6`.
    pub keys: Option<String>,
    /// In a recording or a played game, the step where it first shows, counted from 1.
    pub step: Option<u64>,
    /// The saved case that replays it: one line of JSON. Empty for a recording.
    pub saved: String,
    /// The rules of each remedy. Another form or type has none.
    pub(crate) remedy_rules: Vec<Vec<Rule>>,
    /// What would remove this finding, but leave others.
    pub(crate) partial_remedies: Vec<(Remedy, Vec<Rule>)>,
    /// Why the case may not be the smallest.
    pub(crate) unshrunk: Option<String>,
    /// How it has outgrown what is accepted, if it has.
    pub(crate) grown: Option<String>,
    /// Where in a file of the user's it was found.
    pub(crate) origin: Option<String>,
    /// What must be asked before its case, if that does not fail by itself.
    pub(crate) history: Option<String>,
    pub(crate) contrast_got: Option<String>,
    /// What happened, where there was no answer.
    pub(crate) details: Vec<String>,
    /// The suite's classes, with the cases that failed with this code.
    pub(crate) classes: Vec<ClassCount>,
    pub(crate) picture: Option<Picture>,
    pub(crate) film: Option<Film>,
    /// Whether y grows downwards in the picture.
    pub(crate) y_down: bool,
    /// The type that its numbers are shown in.
    pub(crate) number: Option<crate::exact::NumberKind>,
    /// Why the contract accepts it, if it does.
    pub(crate) accepted: Option<String>,
}

/// A change, other than to the code, under which a finding would not occur.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The least allowance that passes, such as `[contacts] latency = 1`.
    Allowance(String),
    /// A bound that keeps the failing cases out, such as `[domain] max_id = 255`.
    Bound(String),
    /// What the code takes the four numbers of a rectangle for.
    Form(String),
    /// The number type that the code really computes in.
    Number(String),
}

/// JSON with each fraction in as few digits as tell it apart in this type: `0.1`, not `0.10000000149011612`.
pub(crate) fn shortened(number: crate::exact::NumberKind, json: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit() || matches!(c, '.' | 'e' | '-' | '+');
    let short = |piece: &str| {
        let digits = piece.trim_end_matches(|c| !is_digit(c));
        let value = digits.parse::<f64>().ok().filter(|_| digits.contains(['.', 'e']))? as f32;
        let text = serde_json::to_string(&value).ok().filter(|_| value.is_normal())?;
        Some(text + &piece[digits.len()..])
    };
    match number {
        crate::exact::NumberKind::F32 => json
            .split_inclusive(|c| !is_digit(c))
            .map(|piece| short(piece).unwrap_or_else(|| piece.into()))
            .collect(),
        _ => json.into(),
    }
}
