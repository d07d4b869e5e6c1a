//! The steps of a script as a table of text.

use super::paint::Look;
use super::steps::{self, Item};
use super::style::Style;
use crate::picture::Moment;

/// The lines for the steps. The head and the two marks of what is left out come on top.
const ROOM: usize = 19;

pub(super) fn draw(moments: &[Moment], look: Look, style: Style) -> Vec<String> {
    let dt = if moments.iter().any(|moment| moment.dt.is_some()) { "dt" } else { "" };
    let mut table = vec![(["step", dt, "operations", "got", "want"].map(String::from), false)];
    for row in steps::rows(moments, ROOM, look) {
        for line in 0..row.height() {
            let [ops, got, want] = row.columns.each_ref().map(|items| cell(items, line));
            let [numbers, dt] = match line {
                0 => [row.numbers.clone(), row.dt.clone().unwrap_or_default()],
                _ => Default::default(),
            };
            table.push(([numbers, dt, ops, got, want], line == 0 && moments[row.first].wrong));
        }
        table.extend((row.left_out > 0).then(|| (["...", "", "", "", ""].map(String::from), false)));
    }
    let width = |column: usize| table.iter().map(|(row, _)| row[column].chars().count()).max().unwrap_or(0);
    let line = |(row, is_wrong): &([String; 5], bool)| {
        let columns = (0..row.len()).filter(|&column| width(column) > 0);
        let text: String = columns.map(|column| format!("{:1$}  ", row[column], width(column))).collect();
        match is_wrong {
            true if row[3] == "-" && row[4] == "-" => text + &style.bad("<- overdue by now"),
            true => text + &style.bad("<- wrong"),
            false => text.trim_end().to_owned(),
        }
    };
    table.iter().map(line).collect()
}

fn cell(items: &[Item], line: usize) -> String {
    match items.get(line) {
        Some(Item { text, differs: true }) => format!("*{text}*"),
        Some(Item { text, .. }) => text.clone(),
        None if line == 0 => "-".into(),
        None => String::new(),
    }
}
