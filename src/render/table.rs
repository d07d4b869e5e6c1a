//! A script as a table of steps.

use super::text::Style;
use crate::suite::shared::picture::Moment;
use crate::text::number;

/// A step shows at most this many lines, and a table this many steps.
const MOST_LINES: usize = 8;
const MOST_STEPS: usize = 16;

/// The first few, and how many more there are.
fn shortened(items: Vec<String>) -> Vec<String> {
    let more = items.len().saturating_sub(MOST_LINES - 1);
    if more > 1 {
        items.into_iter().take(MOST_LINES - 1).chain([format!("and {more} more")]).collect()
    } else {
        items
    }
}

/// The items, with those that the other list lacks in front if not all can be shown.
fn differing_first(items: &[String], other: &[String]) -> Vec<String> {
    let mut items = items.to_vec();
    if items.len() > MOST_LINES {
        let other: std::collections::BTreeSet<&String> = other.iter().collect();
        items.sort_by_key(|item| other.contains(item));
    }
    shortened(items)
}

fn rows(run: &[Moment]) -> Vec<[String; 5]> {
    let (first, last) = (&run[0], &run[run.len() - 1]);
    let unanswered = ["no answer".to_owned()];
    let got = first.got.as_deref().unwrap_or(&unanswered);
    let steps =
        if run.len() > 1 { format!("{}-{}", first.number, last.number) } else { first.number.to_string() };
    let dt = first.dt.map(|dt| {
        if (dt.recip() - dt.recip().round()).abs() < 1e-9 {
            format!("1/{}", dt.recip().round())
        } else {
            number(dt)
        }
    });
    let columns = [
        vec![steps],
        dt.into_iter().collect(),
        shortened(first.ops.clone()),
        differing_first(got, &first.want),
        differing_first(&first.want, got),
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

pub(super) fn timeline(moments: &[Moment], style: Style) -> Vec<String> {
    let is_same = |a: &Moment, b: &Moment| {
        a.ops.is_empty()
            && b.ops.is_empty()
            && !a.wrong
            && !b.wrong
            && (a.dt, &a.got, &a.want) == (b.dt, &b.got, &b.want)
    };
    let runs: Vec<&[Moment]> = moments.chunk_by(is_same).collect();
    let wrong = runs.iter().position(|run| run[0].wrong).unwrap_or(0);
    let is_shown =
        |index: usize| runs.len() <= MOST_STEPS || index < 3 || (index + 9 >= wrong && index <= wrong + 3);
    let timed = moments.iter().any(|moment| moment.dt.is_some());

    let mut table =
        vec![(["step", if timed { "dt" } else { "" }, "operations", "got", "want"].map(String::from), false)];
    for (index, run) in runs.iter().enumerate() {
        if is_shown(index) {
            table.extend(
                rows(run).into_iter().enumerate().map(|(line, row)| (row, line == 0 && run[0].wrong)),
            );
        } else if is_shown(index - 1) {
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
