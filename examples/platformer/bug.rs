//! Twelve mistakes that can be switched on, one at a time.

use std::cell::Cell;

/// Each with the check that finds it, and the code of its finding.
pub const BUGS: [(&str, &str, &str); 12] = [
    ("corners-only", "movement", "ends-in-solid"),
    ("far-edge-inclusive", "movement", "touched-tile-hit"),
    ("no-ceiling", "movement", "ends-in-solid"),
    ("platform-pulls-up", "movement", "platform-lifts"),
    ("platform-lets-go", "movement", "falls-through-platform"),
    ("slopes-lift-only-falls", "movement", "sinks-into-slope"),
    ("always-grounded", "movement", "false-ground"),
    ("square-coins", "coins", "corner-taken-as-square"),
    ("bullets-skip-walls", "bullets-and-walls", "hit-missed"),
    ("timer-waits-outside", "hazards", "cooldown-hit-late"),
    ("every-hazard-hits", "hazards", "hit-while-invulnerable"),
    ("knockback-ignores-walls", "recording", "ends-in-solid"),
];

thread_local! {
    static ON: Cell<&'static str> = const { Cell::new("") };
}

pub fn switch_on(name: &'static str) {
    ON.set(name);
}

pub fn is_on(name: &str) -> bool {
    ON.get() == name
}
