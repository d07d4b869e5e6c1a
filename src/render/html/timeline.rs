//! A script as a table of steps beside a picture of one of them. `page.js` steps through it.

use super::figure::{self, Scene};
use super::text;
use super::view::around;
use crate::model::picture::{Drawing, Drawn, Moment, Role};
use crate::render::canvas::Look;
use crate::render::table::{compared, runs, seconds};
use crate::shape::Bounds;
use crate::text::{count, excerpt};

/// A long script shows its first rows, and those around the wrong one.
const FIRST_ROWS: usize = 10;
const ROWS_BEFORE: usize = 40;
const ROWS_AFTER: usize = 10;
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 200;

/// Hidden until the script runs, since without it they would do nothing.
const CONTROLS: &str = r#"<div class="controls" hidden>
<button type="button" data-go="back">← Back</button>
<button type="button" data-go="forward">Forward →</button>
<button type="button" data-go="wrong">Wrong step</button>
<small>Keys: ← → Home End W</small>
</div>"#;

/// There must be at least one moment.
pub(super) fn stepper(moments: &[Moment], look: Look) -> String {
    let runs = runs(moments);
    let opening = runs.iter().position(|run| run[0].wrong).unwrap_or(runs.len() - 1);
    let is_shown = |index: &usize| {
        *index < FIRST_ROWS || (index + ROWS_BEFORE >= opening && *index <= opening + ROWS_AFTER)
    };
    let shown = || (0..runs.len()).filter(is_shown);
    let earlier = |index: usize| index.checked_sub(1).map_or(&[][..], |before| &runs[before][0].bodies);
    let bodies = shown().flat_map(|index| runs[index][0].bodies.iter().chain(earlier(index)));
    let world = around(bodies.map(|body| body.bounds));

    let mut rows = String::new();
    for index in shown() {
        rows += &row(runs[index], index == opening, look);
        let left_out = (index + 1..runs.len()).take_while(|later| !is_shown(later));
        let steps: usize = left_out.map(|later| runs[later].len()).sum();
        if steps > 0 {
            rows += &format!(
                "<tr><td colspan=\"4\"><small>{} left out</small></td></tr>\n",
                count(steps as u64, "step")
            );
        }
    }
    format!(
        "<div class=\"timeline beside\" tabindex=\"0\" role=\"group\" aria-label=\"The script, step by step\">\n\
         <div>\n{CONTROLS}\n<div aria-live=\"polite\">\n{frames}</div>\n</div>\n<div class=\"steps\"><table>\n\
         <thead><tr><th>step</th><th>operations</th><th>got</th><th>want</th></tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n</div>\n",
        frames = shown()
            .map(|index| frame(runs[index], earlier(index), &world, index == opening, look))
            .collect::<String>(),
    )
}

fn numbers(run: &[Moment]) -> String {
    match run {
        [first, .., last] => format!("{}–{}", first.number, last.number),
        _ => run[0].number.to_string(),
    }
}

fn frame(run: &[Moment], earlier: &[Drawn], world: &Bounds, is_current: bool, look: Look) -> String {
    let mut shapes = run[0].bodies.clone();
    shapes.sort_by_key(|shape| (shape.role != Role::Mover, shape.role != Role::Other));
    let former: Vec<Drawn> =
        earlier.iter().filter(|was| was.role != Role::Scenery && !shapes.contains(was)).cloned().collect();
    let drawing = Drawing { shapes, ..Drawing::default() };
    format!(
        "<figure class=\"scene\"{hidden}>\n<p>After step{plural} {numbers}{wrong}</p>\n{contents}</figure>\n",
        hidden = if is_current { "" } else { " hidden" },
        plural = if run.len() > 1 { "s" } else { "" },
        numbers = numbers(run),
        wrong = if run[0].wrong { " <b class=\"bad\">× wrong</b>" } else { "" },
        contents =
            figure::contents(&Scene { drawing: &drawing, former: &former, map: None, world: *world, look }),
    )
}

fn row(run: &[Moment], is_current: bool, look: Look) -> String {
    let moment = &run[0];
    // Elsewhere the two may differ and both be right, so differences are marked in the wrong step alone.
    let beside = |own: &[String], other: &[String]| lines(own, if moment.wrong { other } else { own }, look);
    format!(
        "<tr class=\"step{class}\"{current}><th scope=\"row\">{numbers}{wrong}{dt}</th><td>{ops}</td>\
         <td>{got}</td><td>{want}</td></tr>\n",
        class = if moment.wrong { " wrong" } else { "" },
        current = if is_current { " aria-current=\"step\"" } else { "" },
        numbers = numbers(run),
        wrong = if moment.wrong { "<b class=\"bad\">× wrong</b>" } else { "" },
        dt = moment.dt.map(|dt| format!("<small>{} s</small>", seconds(dt))).unwrap_or_default(),
        ops = lines(&moment.ops, &moment.ops, look),
        got = moment.got.as_ref().map_or("<small>no answer</small>".into(), |got| beside(got, &moment.want)),
        want = beside(&moment.want, moment.got.as_ref().unwrap_or(&moment.want)),
    )
}

/// The items, with those marked that `other` lacks. A line breaks only around a list of numbers, never in an id.
fn lines(items: &[String], other: &[String], look: Look) -> String {
    let lines = compared(items, other, MOST_LINES);
    let line = |&(is_lacking, item): &(bool, &str)| {
        let item = text(&excerpt(&look.text(item), LONGEST_LINE));
        let item = item
            .replace(" [", "</span> <span>[")
            .replace("] ", "]</span> <span>")
            .replace("], ", "],</span> <span>");
        if is_lacking {
            format!("<div><mark><span>{item}</span></mark></div>")
        } else {
            format!("<div><span>{item}</span></div>")
        }
    };
    let shown: String = lines.iter().take(MOST_LINES).map(line).collect();
    match lines.len() {
        0 => "<small>–</small>".into(),
        1..=MOST_LINES => shown,
        all => format!("{shown}<small>and {} more</small>", all - MOST_LINES),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(items: &[&str], other: &[&str]) -> usize {
        let owned = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect::<Vec<_>>();
        lines(&owned(items), &owned(other), Look::default()).matches("<mark>").count()
    }

    #[test]
    fn only_what_the_other_side_lacks_is_marked() {
        assert_eq!(marked(&["enter 2,1"], &["enter 1,2"]), 0);
        assert_eq!(marked(&["enter 1,2", "enter 1,2"], &["enter 1,2"]), 1);
        assert_eq!(marked(&["exit 1,2"], &["enter 1,2"]), 1);
        assert_eq!(marked(&["2 hits 1"], &["1 hits 2"]), 1);
    }

    #[test]
    fn a_long_script_keeps_its_wrong_step_and_says_what_is_left_out() {
        let moment = |number: u64| Moment {
            number,
            dt: None,
            ops: vec![format!("remove {number}")],
            bodies: Vec::new(),
            got: Some(Vec::new()),
            want: Vec::new(),
            wrong: number == 5000,
        };
        let markup = stepper(&(1..=9000).map(moment).collect::<Vec<_>>(), Look::default());
        assert_eq!(markup.matches("<figure").count(), FIRST_ROWS + ROWS_BEFORE + 1 + ROWS_AFTER);
        assert!(markup.contains("aria-current=\"step\"><th scope=\"row\">5000<"));
        assert!(markup.contains("4,949 steps left out") && markup.contains("3,990 steps left out"));
    }
}
