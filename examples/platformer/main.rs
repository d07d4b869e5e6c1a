//! The core of a small platformer, and a check of every collision routine in it.
//!
//! `cargo run --example platformer` checks it. `cargo run --example platformer -- BUG` first switches a bug on.

mod bug;
mod checks;
mod damage;
mod game;
mod geometry;
mod level;
#[cfg(test)]
mod pages;

use std::process::ExitCode;

use crate::bug::BUGS;
use crate::checks::CHECKS;

fn main() -> Result<ExitCode, hitproof::Error> {
    if let Some(wanted) = std::env::args().nth(1) {
        let Some((name, ..)) = BUGS.into_iter().find(|(name, ..)| *name == wanted) else {
            eprintln!(
                "there is no bug {wanted:?}; expected one of {}",
                BUGS.map(|(name, ..)| name).join(", ")
            );
            return Ok(ExitCode::from(2));
        };
        bug::switch_on(name);
    }
    let mut status = ExitCode::SUCCESS;
    for name in CHECKS {
        let report = checks::run(name, None)?;
        println!("{report}");
        if !report.passed() {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

#[test]
fn the_game_passes_every_check() {
    for name in CHECKS {
        checks::run(name, Some(1000)).unwrap().assert();
    }
}

#[test]
fn every_bug_gets_its_finding() {
    let is_missed = |&(name, check, code): &(&'static str, &str, &str)| {
        bug::switch_on(name);
        let report = checks::run(check, Some(600)).unwrap();
        let codes: Vec<&str> = report.findings().map(|finding| finding.code.as_str()).collect();
        println!("{name}: {codes:?}");
        !codes.contains(&code)
    };
    assert_eq!(Vec::from_iter(BUGS.into_iter().filter(is_missed)), []);
}
