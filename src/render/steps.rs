//! The steps of a script that a report shows, with what each says.

use std::collections::BTreeMap;

use super::paint::Look;
use crate::picture::Moment;
use crate::text::{excerpt, number};

/// The most lines of the wrong step, and of any other.
const MOST_IN_WRONG: usize = 8;
const MOST_IN_OTHER: usize = 5;
const LONGEST_ITEM: usize = 120;

/// One step, or several that follow each other and in which the same happens.
pub(super) struct Row {
    /// The index of its first moment.
    pub first: usize,
    pub numbers: String,
    pub dt: Option<String>,
    /// The operations, what the subject said, and what it should have said.
    pub columns: [Vec<Item>; 3],
    /// How many steps are left out after it.
    pub left_out: u64,
}

pub(super) struct Item {
    pub text: String,
    /// Whether the other side of a wrong step lacks it.
    pub differs: bool,
}

impl Row {
    pub fn height(&self) -> usize {
        self.columns.iter().map(Vec::len).fold(1, usize::max)
    }
}

/// The rows that fit in `room` lines: the wrong one, the first, and then those nearest to the wrong one.
pub(super) fn rows(moments: &[Moment], mut room: usize, look: Look) -> Vec<Row> {
    let is_quiet = |moment: &Moment| moment.ops.is_empty() && !moment.wrong;
    let is_same = |a: &Moment, b: &Moment| {
        is_quiet(a) && is_quiet(b) && (a.dt, &a.got, &a.want) == (b.dt, &b.got, &b.want)
    };
    let (mut runs, mut end) = (Vec::new(), 0);
    for run in moments.chunk_by(is_same) {
        runs.push(end..end + run.len());
        end += run.len();
    }
    let wrong = runs.iter().position(|run| moments[run.start].wrong).unwrap_or(runs.len().saturating_sub(1));
    let near = vec![wrong, 0, wrong.saturating_sub(1), wrong + 1];
    let mut chosen: Vec<Option<Row>> = runs.iter().map(|_| None).collect();
    for indices in [near, (0..wrong).rev().collect(), (wrong..runs.len()).collect()] {
        for index in indices {
            let Some(place @ None) = chosen.get_mut(index) else { continue };
            let row = row(&moments[runs[index].clone()], runs[index].start, look);
            let Some(left) = room.checked_sub(row.height()) else { break };
            (*place, room) = (Some(row), left);
        }
    }
    let mut rows: Vec<Row> = Vec::new();
    for (row, run) in chosen.into_iter().zip(runs) {
        match (row, rows.last_mut()) {
            (None, Some(last)) => last.left_out += run.len() as u64,
            (row, _) => rows.extend(row),
        }
    }
    rows
}

fn row(run: &[Moment], first: usize, look: Look) -> Row {
    let Moment { number, dt, ops, got, want, wrong, .. } = &run[0];
    let room = if *wrong { MOST_IN_WRONG } else { MOST_IN_OTHER };
    // Elsewhere the two may differ and both be right, so differences are marked in the wrong step alone.
    let column = |own: &[String], other: &[String]| items(own, if *wrong { other } else { own }, room, look);
    let columns = match got {
        Some(got) => [column(ops, ops), column(got, want), column(want, got)],
        None => {
            [column(ops, ops), vec![Item { text: "no answer".into(), differs: false }], column(want, want)]
        }
    };
    let numbers = match run {
        [_, .., last] => format!("{number}-{}", last.number),
        _ => number.to_string(),
    };
    Row { first, numbers, dt: dt.map(seconds), columns, left_out: 0 }
}

fn seconds(dt: f64) -> String {
    let rate = dt.recip();
    if rate > 1.5 && (rate - rate.round()).abs() < 1e-9 { format!("1/{}", rate.round()) } else { number(dt) }
}

/// At most `room` lines. If there are more items, those that `other` lacks come first.
fn items(own: &[String], other: &[String], room: usize, look: Look) -> Vec<Item> {
    let mut unmatched: BTreeMap<String, usize> = BTreeMap::new();
    other.iter().for_each(|item| *unmatched.entry(identity(item)).or_default() += 1);
    let mut items = Vec::new();
    for item in own {
        let left = unmatched.entry(identity(item)).or_default();
        items.push(Item { text: excerpt(&look.text(item), LONGEST_ITEM), differs: *left == 0 });
        *left = left.saturating_sub(1);
    }
    if items.len() > room {
        let (differing, same): (Vec<Item>, Vec<Item>) = items.into_iter().partition(|item| item.differs);
        items = differing.into_iter().chain(same).take(room - 1).collect();
        items.push(Item { text: format!("and {} more", own.len() - items.len()), differs: false });
    }
    items
}

/// A pair is the same pair in either order, but a hit is not the same hit.
fn identity(item: &str) -> String {
    let mut words: Vec<&str> = item.split([' ', ',']).collect();
    if item.contains(',') && !words.contains(&"hits") {
        words.sort_unstable();
    }
    words.join(" ")
}
