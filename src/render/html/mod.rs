//! The report as one page that needs no network. The markup is in `templates/`, which escapes all that it is given.

mod play;
mod svg;

use askama::Template;

use self::play::{LevelMap, Replay};
use self::svg::Scene;
use super::facts::{self, Fact, Kind};
use super::paint::{self, Look};
use super::steps::{self, Row};
use super::style::Style;
use crate::generate::orderings::RELATIONS;
use crate::picture::Moment;
use crate::picture::Picture;
use crate::report::{Finding, Report, SuiteReport};
use crate::text::{count, printable, thousands};

/// The lines that the steps of a script may take.
const ROOM_FOR_STEPS: usize = 100;
/// A longer list of suites is folded away.
const MOST_UNFOLDED: usize = 8;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: &'a Report,
    /// The worst first.
    findings: Vec<&'a Finding>,
    /// Those that did not pass first.
    suites: Vec<&'a SuiteReport>,
}

/// A line that some suites have, with their names.
type Shared<'a> = (String, Vec<&'a str>);

/// A step of a script, and its picture.
struct Step {
    row: Row,
    scene: Scene,
    is_wrong: bool,
    /// Whether the page opens on it.
    is_current: bool,
}

pub(super) fn report(report: &Report) -> String {
    let mut suites: Vec<&SuiteReport> = report.suites.iter().collect();
    suites.sort_by_key(|suite| suite.passed());
    let page = Page { report, findings: facts::worst_first(report), suites }.to_string();
    // Escaping leaves in the characters that turn the direction of text.
    page.lines().map(|line| printable(line) + "\n").collect()
}

impl Page<'_> {
    fn accepted(&self) -> Vec<&Finding> {
        self.report.suites.iter().flat_map(|suite| &suite.known).collect()
    }

    fn is_unfolded(&self, suite: &SuiteReport) -> bool {
        let failed = self.suites.iter().filter(|suite| !suite.passed()).count();
        self.suites.len() == 1 || (!suite.passed() && failed <= MOST_UNFOLDED)
    }

    fn incomplete(&self) -> Vec<Shared<'_>> {
        self.shared(&|suite| suite.cut_short.iter().cloned().collect())
    }

    fn outdated(&self) -> Vec<Shared<'_>> {
        self.shared(&|suite| facts::outdated(suite, self.report))
    }

    fn untested(&self) -> Vec<Shared<'_>> {
        self.shared(&|suite| {
            suite.untested.iter().map(|it| format!("`{}`: {}", it.name, it.reason)).collect()
        })
    }

    fn not_offered(&self) -> Vec<&str> {
        self.report.untested.iter().map(|it| it.name.as_str()).collect()
    }

    /// Each line once.
    fn shared(&self, lines: &dyn Fn(&SuiteReport) -> Vec<String>) -> Vec<Shared<'_>> {
        let mut all: Vec<Shared<'_>> = Vec::new();
        for suite in &self.report.suites {
            for line in lines(suite) {
                match all.iter_mut().find(|(other, _)| *other == line) {
                    Some((_, suites)) => suites.push(&suite.suite),
                    None => all.push((line, vec![&suite.suite])),
                }
            }
        }
        all
    }

    fn scene(finding: &Finding) -> Option<Scene> {
        paint::figure(finding).as_ref().map(Scene::of)
    }

    fn maps(&self) -> Vec<LevelMap> {
        self.report.suites.iter().filter_map(LevelMap::of).collect()
    }

    /// None, unless the finding is of a script.
    fn steps(finding: &Finding) -> Vec<Step> {
        let Some(Picture::Timeline(moments)) = &finding.picture else { return Vec::new() };
        let rows = steps::rows(moments, ROOM_FOR_STEPS, Look::of(finding));
        let bodies = |row: &Row| {
            let before: Option<&Moment> = moments[..row.first].last();
            [before.map_or(&[][..], |before| &before.bodies), &moments[row.first].bodies]
        };
        let figures = paint::script(&rows.iter().map(bodies).collect::<Vec<_>>(), Look::of(finding));
        let current = rows.iter().find(|row| moments[row.first].wrong).or(rows.last()).map(|row| row.first);
        let step = |(row, figure): (Row, _)| {
            let (is_wrong, is_current) = (moments[row.first].wrong, current == Some(row.first));
            Step { row, scene: Scene::of(figure), is_wrong, is_current }
        };
        rows.into_iter().zip(&figures).map(step).collect()
    }

    /// The parts of an item between which a line may break: around a list of numbers, and never in an id.
    fn parts(item: &str) -> Vec<String> {
        let broken = item.replace(" [", "\n[").replace("] ", "]\n").replace("], ", "],\n");
        broken.lines().map(str::to_owned).collect()
    }

    fn has_finding(suite: &SuiteReport, code: &str) -> bool {
        suite.findings.iter().chain(&suite.known).any(|finding| finding.code == code)
    }

    /// How many relations of two rectangles had cases, and how many had failures.
    fn relations(suite: &SuiteReport) -> (usize, usize) {
        let cells = suite.map.cells.as_flattened();
        (cells.iter().filter(|cell| cell.0 > 0).count(), cells.iter().filter(|cell| cell.1 > 0).count())
    }
}
