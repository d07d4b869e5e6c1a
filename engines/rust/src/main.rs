//! Checks one Rust subject. It takes the options of `hitproof check`, and ends with the same statuses.

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use hitproof::{Check, Contract, Report};
use hitproof_engines::SUBJECTS;

const USAGE: &str = "usage: rust-subjects SUBJECT [--contract FILE] [--seed N] [--cases N] [--time SECONDS] [--format json|text]";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn configure(mut check: Check<'static>, options: &[String], suites: usize) -> Result<Check<'static>> {
    for option in options.chunks(2) {
        let [name, value] = option else { return Err(USAGE.into()) };
        check = match name.as_str() {
            "--contract" => check.contract(Contract::load(value)?),
            "--seed" => check.seed(value.parse()?),
            "--cases" => check.cases(value.parse()?),
            "--time" => check.time(Duration::try_from_secs_f64(value.parse::<f64>()? / suites as f64)?),
            "--format" if matches!(value.as_str(), "json" | "text") => check,
            _ => return Err(USAGE.into()),
        };
    }
    Ok(check)
}

fn run(arguments: &[String]) -> Result<Report> {
    let (name, options) = arguments.split_first().ok_or(USAGE)?;
    let (_, make_checks) =
        SUBJECTS.iter().find(|(known, _)| known == name).ok_or(format!("no subject is called {name}"))?;
    let checks = make_checks();
    let suites = checks.len();
    let mut whole: Option<Report> = None;
    for check in checks {
        let part = configure(check.name(name), options, suites)?.run()?;
        match &mut whole {
            Some(whole) => whole.suites.extend(part.suites),
            None => whole = Some(part),
        }
    }
    Ok(whole.ok_or("the subject has no suite")?)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(report) => {
            let wants_json = arguments.windows(2).any(|pair| pair == ["--format", "json"]);
            println!("{}", if wants_json { report.to_json() } else { report.to_string() });
            ExitCode::from(u8::from(!report.passed()))
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
