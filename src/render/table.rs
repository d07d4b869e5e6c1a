//! A script as a table of steps.

use std::collections::BTreeMap;

use super::canvas::{Look, MOST_LINES};
use super::text::Style;
use crate::model::picture::Moment;
use crate::text::{excerpt, number};

/// The most lines of the wrong step, and of any other.
const MOST_IN_WRONG: usize = 8;
const MOST_IN_OTHER: usize = 5;
const LONGEST_ITEM: usize = 120;

/// The steps, with those that follow each other and in which the same happens put together.
pub(super) fn runs(moments: &[Moment]) -> Vec<&[Moment]> {
    let is_quiet = |moment: &Moment| moment.ops.is_empty() && !moment.wrong;
    let is_same = |a: &Moment, b: &Moment| {
        is_quiet(a) && is_quiet(b) && (a.dt, &a.got, &a.want) == (b.dt, &b.got, &b.want)
    };
    moments.chunk_by(is_same).collect()
}

pub(super) fn seconds(dt: f64) -> String {
    let rate = dt.recip();
    if rate > 1.5 && (rate - rate.round()).abs() < 1e-9 { format!("1/{}", rate.round()) } else { number(dt) }
}

/// Each item, and whether `other` lacks it. If there are more than `room`, those that it lacks come first.
pub(super) fn compared<'a>(items: &'a [String], other: &[String], room: usize) -> Vec<(bool, &'a str)> {
    // A pair is the same pair in either order, but a hit is not the same hit.
    fn words(item: &str) -> Vec<&str> {
        let mut words: Vec<&str> = item.split([' ', ',']).collect();
        if item.contains(',') && !words.contains(&"hits") {
            words.sort_unstable();
        }
        words
    }
    let mut unmatched: BTreeMap<Vec<&str>, isize> = BTreeMap::new();
    other.iter().for_each(|item| *unmatched.entry(words(item)).or_default() += 1);
    let compare = |item: &'a String| {
        let left = unmatched.entry(words(item)).or_default();
        *left -= 1;
        (*left < 0, item.as_str())
    };
    let mut compared: Vec<(bool, &str)> = items.iter().map(compare).collect();
    if compared.len() > room {
        compared.sort_by_key(|(is_lacking, _)| !is_lacking);
    }
    compared
}

fn rows(run: &[Moment], look: Look) -> Vec<[String; 5]> {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    let room = if first.wrong { MOST_IN_WRONG } else { MOST_IN_OTHER };
    let column = |items: &[String], other: &[String]| {
        // Elsewhere the two may differ and both be right, so differences are marked in the wrong step alone.
        let line = |(is_lacking, item): (bool, &str)| match excerpt(&look.text(item), LONGEST_ITEM) {
            item if is_lacking && first.wrong => format!("*{item}*"),
            item => item,
        };
        let shown = if items.len() > room { room - 1 } else { room };
        let more = (items.len() > room).then(|| format!("and {} more", items.len() - shown));
        compared(items, other, room).into_iter().take(shown).map(line).chain(more).collect::<Vec<_>>()
    };
    let steps =
        if run.len() > 1 { format!("{}-{}", first.number, last.number) } else { first.number.to_string() };
    let columns = [
        vec![steps],
        first.dt.map(seconds).into_iter().collect(),
        column(&first.ops, &first.ops),
        first.got.as_ref().map_or_else(|| vec!["no answer".to_owned()], |got| column(got, &first.want)),
        column(&first.want, first.got.as_ref().unwrap_or(&first.want)),
    ];
    let cell = |column: usize, line: usize| {
        columns[column]
            .get(line)
            .cloned()
            .unwrap_or_else(|| if line == 0 && column > 1 { "-" } else { "" }.into())
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(1))
        .map(|line| std::array::from_fn(|column| cell(column, line)))
        .collect()
}

/// The rows of the steps that fit: the wrong one, the first, and then those nearest to the wrong one.
fn chosen(runs: &[&[Moment]], look: Look) -> BTreeMap<usize, Vec<[String; 5]>> {
    let wrong = runs.iter().position(|run| run[0].wrong).unwrap_or(0);
    let near = [wrong, 0, wrong.saturating_sub(1), wrong + 1].into_iter();
    let mut chosen = BTreeMap::new();
    for indices in [near.collect::<Vec<_>>(), (0..wrong).rev().collect(), (wrong..runs.len()).collect()] {
        for index in indices.into_iter().filter(|index| *index < runs.len()) {
            let is_new = chosen.insert(index, rows(runs[index], look)).is_none();
            let gaps = chosen
                .keys()
                .filter(|&index| index + 1 < runs.len() && !chosen.contains_key(&(index + 1)))
                .count();
            if is_new && 1 + chosen.values().map(Vec::len).sum::<usize>() + gaps > MOST_LINES {
                chosen.remove(&index);
                break;
            }
        }
    }
    chosen
}

pub(super) fn steps(moments: &[Moment], look: Look, style: Style) -> Vec<String> {
    let runs = runs(moments);
    let chosen = chosen(&runs, look);
    let timed = moments.iter().any(|moment| moment.dt.is_some());
    let mut table =
        vec![(["step", if timed { "dt" } else { "" }, "operations", "got", "want"].map(String::from), false)];
    for (&index, rows) in &chosen {
        table.extend(
            rows.iter().enumerate().map(|(line, row)| (row.clone(), line == 0 && runs[index][0].wrong)),
        );
        if index + 1 < runs.len() && !chosen.contains_key(&(index + 1)) {
            table.push((["...", "", "", "", ""].map(String::from), false));
        }
    }
    let widths: [usize; 5] = std::array::from_fn(|column| {
        table.iter().map(|(row, _)| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |(row, wrong): &([String; 5], bool)| {
        let cells = row
            .iter()
            .zip(widths)
            .filter(|(_, width)| *width > 0)
            .map(|(cell, width)| format!("{cell:width$}  "));
        let text: String = cells.collect();
        if *wrong {
            text + &style.bad(if row[3] == "-" && row[4] == "-" { "<- overdue by now" } else { "<- wrong" })
        } else {
            text.trim_end().to_owned()
        }
    };
    table.iter().map(line).collect()
}
