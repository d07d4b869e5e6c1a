//! The answer to "can this projectile skip this wall?".

use super::style::Style;
use crate::oracle::tunnel::Tunnel;
use crate::text::json::Object;
use crate::text::{count, number};

/// The columns that one step takes in the picture.
const COLUMNS: f64 = 45.0;

pub(crate) fn json(shots: &Tunnel) -> String {
    let mut out = Vec::new();
    Object::begin(&mut out)
        .field("version", 1_u64)
        .field("verdict", if shots.substeps > 1 { "fail" } else { "pass" })
        .field("step", shots.step)
        .field("missed_fraction", shots.missed_fraction)
        .field("max_safe_speed", shots.max_safe_speed)
        .field("substeps", shots.substeps)
        .end();
    String::from_utf8_lossy(&out).into_owned() + "\n"
}

/// A number to four digits.
fn short(value: f64) -> String {
    number(format!("{value:.3e}").parse().unwrap_or(value))
}

pub(crate) fn text(shots: &Tunnel, wall: f64, size: f64, style: Style) -> String {
    let span = wall + size;
    let columns =
        |length: f64| ((length / shots.step.max(span) * COLUMNS).round() as usize).clamp(1, COLUMNS as usize);
    // The phase that is hardest to see: the wall halfway between two positions.
    let gap = if shots.substeps > 1 { columns((shots.step - span) / 2.0) } else { 0 };
    let (shot, barrier, space) = ("o".repeat(columns(size)), "#".repeat(columns(wall)), " ".repeat(gap));
    let next = if shots.substeps > 1 {
        shot.len() + 2 * gap + barrier.len()
    } else {
        columns(shots.step).min(shot.len() + barrier.len() - 1)
    };
    let verdict = if shots.substeps > 1 {
        format!(
            "{}: {}% of shots miss the wall. {} are needed.",
            style.bad("FAIL"),
            short(shots.missed_fraction * 100.0),
            count(shots.substeps, "substep")
        )
    } else {
        format!("{}: no shot misses the wall. One check a step is enough.", style.good("PASS"))
    };
    [
        verdict,
        String::new(),
        format!("  one step  {shot}"),
        format!("  the wall  {:width$}{space}{barrier}", "", width = shot.len()),
        format!("  the next  {:next$}{shot}", ""),
        String::new(),
        format!(
            "The projectile moves {} a step, and overlaps the wall while it moves {}.",
            short(shots.step),
            short(span)
        ),
        format!("The highest safe speed is {}.\n", number(shots.max_safe_speed)),
    ]
    .join("\n")
}
