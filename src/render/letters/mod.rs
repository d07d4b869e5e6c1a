//! Draws a figure in letters.

mod grid;

use self::grid::Grid;
use super::paint::{Figure, Ground, Ink, Mark};

pub(super) fn draw(figure: &Figure) -> Vec<String> {
    let grids: Vec<Grid> = match &figure.places[..] {
        [] => vec![grid(figure, None)],
        places => places.iter().map(|(ink, _)| grid(figure, Some(*ink))).collect(),
    };
    let titles = |index: usize| figure.places.get(index).map_or(&[][..], |(_, titles)| titles);
    let scale = scale(figure, &grids[0]);
    let mut blocks: Vec<Vec<String>> = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        blocks.push([titles(index), &rows(figure, grid), &scale].concat());
    }
    // Places take up the whole width, and their titles tell what is too small to see.
    for closeup in figure.closeups.iter().filter(|_| figure.places.is_empty()) {
        let rows = rows(figure, &grid(&closeup.figure, None)).into_iter().map(|row| format!("| {row} |"));
        blocks.push(rows.chain(["magnified:".into(), closeup.caption.clone()]).collect());
    }
    let margin = [vec![String::new(); titles(0).len()], margin(figure, &grids[0])].concat();
    let mut lines = side_by_side(&margin, &blocks);
    lines.extend(legend(figure, &grids));
    lines.extend_from_slice(&figure.remarks);
    lines
}

/// Nothing for a mark that would only be in the way.
fn letter(figure: &Figure, mark: &Mark) -> Option<char> {
    let is_step = !figure.places.is_empty();
    Some(match (mark.ink, figure.ground) {
        (Ink::Tile(symbol), _) => symbol,
        (Ink::Path, Ground::Level) => '.',
        (Ink::Faint, Ground::Level) => 'o',
        (Ink::Want, Ground::Level) => {
            if mark.outline.bounds().size()[0] == 0.0 {
                '|'
            } else {
                '~'
            }
        }
        (Ink::Got, Ground::Level) => '@',
        (Ink::Other, Ground::Level) => '*',
        (Ink::Path, _) => 'o',
        (Ink::Faint | Ink::Travel, Ground::Open) => '.',
        (Ink::Travel, _) if !is_step => '+',
        (Ink::Faint | Ink::Travel, _) => return None,
        (Ink::Scenery, Ground::Walls) => '#',
        (Ink::Scenery, _) | (Ink::Other, Ground::Walls | Ground::Map) => '=',
        _ if is_step => 'a',
        (Ink::Mover, _) if mark.is_point() => '*',
        _ => mark.name.chars().next().unwrap_or('?'),
    })
}

/// All of the figure, or with only one `place` of its body.
fn grid(figure: &Figure, place: Option<Ink>) -> Grid {
    let mut grid = Grid::new(figure);
    if figure.ground == Ground::Map {
        for x in &figure.ticks[0] {
            figure.ticks[1].iter().for_each(|y| grid.dot([x.place, y.place], '.'));
        }
    }
    let is_shown = |mark: &&Mark| match mark.ink {
        Ink::Path => place.is_none_or(|place| place == Ink::Mover),
        Ink::Mover | Ink::Want | Ink::Got => place.is_none_or(|place| place == mark.ink),
        // A box at the far end tells the move, and a line through it would only blur it.
        Ink::Travel => figure.with_ink(Ink::Faint).is_none_or(|end| !end.is_box || end.is_point()),
        _ => true,
    };
    let other = figure.with_ink(Ink::Other).and_then(|other| letter(figure, other));
    // A point is covered by nothing but a point.
    let (points, shapes): (Vec<&Mark>, _) =
        figure.marks.iter().filter(is_shown).partition(|mark| mark.ink >= Ink::Want && mark.is_point());
    for mark in shapes.into_iter().chain(points) {
        let Some(letter) = letter(figure, mark) else { continue };
        match (mark.ink, figure.ground) {
            (ink, _) if ink == Ink::Path || mark.is_point() => grid.dot(mark.outline.points[0], letter),
            (Ink::Mover, Ground::Open) => grid.trace(mark, letter, other),
            (_, Ground::Open) | (Ink::Travel, _) => grid.trace(mark, letter, None),
            (Ink::Scenery, Ground::Walls) => grid.wall(&mark.outline.bounds()),
            _ => grid.fill(mark, letter),
        }
    }
    if figure.ground == Ground::Level {
        grid.cross_out(figure);
    }
    grid
}

fn top_down(figure: &Figure, mut rows: Vec<String>) -> Vec<String> {
    if !figure.y_down {
        rows.reverse();
    }
    rows
}

fn rows(figure: &Figure, grid: &Grid) -> Vec<String> {
    top_down(figure, grid.rows.iter().map(String::from_iter).collect())
}

/// The number of each row, if it has one.
fn margin(figure: &Figure, grid: &Grid) -> Vec<String> {
    let number = |row: usize| figure.ticks[1].iter().find(|tick| grid.index(1, tick.place) == row as f64);
    let numbers =
        (0..grid.rows.len()).map(|row| number(row).map_or_else(String::new, |tick| tick.text.clone()));
    top_down(figure, numbers.collect())
}

/// The numbers under the columns.
fn scale(figure: &Figure, grid: &Grid) -> Vec<String> {
    let mut lines = Vec::new();
    for mut ticks in figure.numbers(0, &|text| (text.len() + 1) as f64 / 2.0 - 1e-6) {
        ticks.sort_by(|a, b| a.place.total_cmp(&b.place));
        let column = |place: f64| grid.index(0, place) as usize;
        lines.push(
            ticks.iter().fold(String::new(), |line, it| format!("{line:0$}{1}", column(it.place), it.text)),
        );
    }
    lines
}

fn side_by_side(margin: &[String], blocks: &[Vec<String>]) -> Vec<String> {
    let width = |block: &[String]| block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let line = |index: usize| {
        let part = |block: &[String]| block.get(index).cloned().unwrap_or_default();
        let parts: Vec<String> =
            blocks.iter().map(|block| format!("{:1$}", part(block), width(block))).collect();
        format!("{:>2$} {}", part(margin), parts.join("   "), width(margin)).trim_end().to_owned()
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

/// The meanings of the letters that are drawn, and the notes, as a line in brackets.
fn legend(figure: &Figure, grids: &[Grid]) -> Option<String> {
    let mut meanings = match figure.ground {
        Ground::Open => vec![('#', "both outlines")],
        Ground::Walls => vec![('#', "a wall"), ('a', "the box"), ('X', "the box in a wall")],
        Ground::Map => vec![('=', "a solid body"), ('X', "inside a solid")],
        Ground::Level => {
            let body = figure.with_ink(Ink::Got).map_or("", |body| &body.name);
            vec![('@', body), ('X', "inside a solid")]
        }
    };
    for mark in &figure.marks {
        match letter(figure, mark) {
            Some('*') => meanings.push(('*', if mark.name == "ray" { "its start" } else { &mark.name })),
            Some('a') | None => {}
            Some(letter) => meanings.extend((!mark.meaning.is_empty()).then_some((letter, mark.meaning))),
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    meanings.retain(|meaning| seen.insert(*meaning));
    meanings.retain(|(letter, _)| grids.iter().any(|grid| grid.rows.iter().any(|row| row.contains(letter))));
    let mut parts: Vec<String> =
        meanings.iter().map(|(letter, meaning)| format!("{letter} {meaning}")).collect();
    parts.extend_from_slice(&figure.notes);
    (!parts.is_empty()).then(|| format!("({})", parts.join(", ")))
}
