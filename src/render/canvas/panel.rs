//! Grids of letters side by side, with numbers along their axes.

use super::Look;

/// Rows of letters. The first row has the least y.
#[derive(Clone)]
pub(super) struct Panel {
    pub titles: Vec<String>,
    pub cells: Vec<Vec<char>>,
}

impl Panel {
    pub fn new([columns, rows]: [usize; 2]) -> Self {
        Self { titles: Vec::new(), cells: vec![vec![' '; columns]; rows] }
    }

    pub fn has(&self, letter: char) -> bool {
        self.cells.iter().any(|row| row.contains(&letter))
    }
}

/// The panels, which are of one size. Of the ticks, each a cell and its coordinate, those that fit come first.
pub(super) fn lines(panels: &[Panel], [columns, rows]: &[Vec<(usize, f64)>; 2], look: Look) -> Vec<String> {
    let height = panels[0].cells.len();
    let name = |row: usize| rows.iter().find(|(cell, _)| *cell == row).map(|&(_, at)| look.label(at));
    let names: Vec<String> = (0..height).map(|row| name(row).unwrap_or_default()).collect();
    let margin = names.iter().map(String::len).max().unwrap_or(0);
    let scale = scale(columns, look);
    let width = |panel: &Panel| {
        panel.titles.iter().chain([&scale]).map(String::len).fold(panel.cells[0].len(), usize::max)
    };
    let line = |name: &str, part: &dyn Fn(&Panel) -> String| {
        let parts: Vec<String> =
            panels.iter().map(|panel| format!("{:1$}", part(panel), width(panel))).collect();
        format!("{name:>margin$} {}", parts.join("   ")).trim_end().to_owned()
    };
    let titles = (0..panels.iter().map(|panel| panel.titles.len()).max().unwrap_or(0))
        .map(|index| line("", &|panel| panel.titles.get(index).cloned().unwrap_or_default()));
    let body = (0..height)
        .map(|index| if look.y_down { index } else { height - 1 - index })
        .map(|row| line(&names[row], &|panel| panel.cells[row].iter().collect()));
    titles.chain(body).chain([line("", &|_| scale.clone())]).collect()
}

fn scale(ticks: &[(usize, f64)], look: Look) -> String {
    let mut line = String::new();
    for &(cell, at) in ticks {
        let label = look.label(at);
        let end = cell + label.len();
        line = format!("{line:0$}", end + 1);
        if line[cell.saturating_sub(1)..=end].trim().is_empty() {
            line.replace_range(cell..end, &label);
        }
    }
    line.trim_end().to_owned()
}
