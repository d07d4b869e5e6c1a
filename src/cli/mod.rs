//! The `hitproof` command. This module is public only for the binary, and is no part of the library's API.

mod args;
mod demo;
mod files;
mod gate;
mod godot;
mod init;
mod serve;
mod session;
mod terminal;
mod trace;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command, Output, ReportFormat};
use crate::error::{Error, Result};
use crate::render::{self, style::Style};
use crate::report::{Report, Rerun};

/// How a command ended. The values are the exit status.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Conforms = 0,
    Findings = 1,
    CouldNotRun = 2,
}

impl Status {
    fn of(report: &Report) -> Self {
        match (report.passed(), report.failed()) {
            (true, _) => Self::Conforms,
            (false, true) => Self::Findings,
            (false, false) => Self::CouldNotRun,
        }
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let status = run(Cli::parse().command).unwrap_or_else(|error| {
        terminal::complain(&format!("error: {error}"));
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status> {
    let print = |text: &str| terminal::print(text).map(|()| Status::Conforms);
    match command {
        Command::Check(check) => gate::check(&check, false).map(|(status, _)| status),
        Command::Accept(check) => gate::check(&check, true).map(|(status, _)| status),
        Command::Godot(godot) => godot::run(godot),
        Command::Infer(infer) => gate::infer(&infer),
        Command::Replay(replay) => gate::replay(&replay).map(|(status, _)| status),
        Command::Serve(serve) => serve::serve(&serve),
        Command::Demo => demo::run(),
        Command::Trace(trace) => {
            let contract = files::contract(trace.contract.contract.as_deref())?;
            files::ensure_writable(
                trace.output.html.as_deref(),
                trace.contract.contract.iter().chain([&trace.file]),
            )?;
            let report = gate::or_junit(self::trace::judge(&trace.file, &contract), &trace.output)?;
            deliver(&report, &trace.output)
        }
        Command::Tunnel(args::Tunnel { speed, hz, wall, size, format }) => {
            let shots = crate::tunnel(speed, hz, wall, size)?;
            if shots.substeps == u64::MAX {
                return Err(Error::input("--speed over --hz needs more substeps than can be counted"));
            }
            print(&if format == "json" {
                render::tunnel::json(&shots)
            } else {
                render::tunnel::text(&shots, wall, size, terminal::style())
            })?;
            Ok(if shots.substeps > 1 { Status::Findings } else { Status::Conforms })
        }
        Command::Init(init) => print(&init::write(&init)?),
        Command::Adapter(adapter) => print(&init::single_file(&adapter)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hitproof", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}

/// Writes the page, prints the report, and gives its status. Neither is lost if the other fails.
fn deliver(report: &Report, output: &Output) -> Result<Status> {
    let written =
        output.html.as_deref().map_or(Ok(()), |path| files::write(path, report.to_html().as_bytes()));
    terminal::print(&match output.format {
        // A package needs both from one run.
        _ if matches!(report.rerun, Rerun::Template(_)) => {
            format!("{}\n{}", report.to_json(), render::text::report(report, Style::PLAIN, output.verbose))
        }
        ReportFormat::Text => render::text::report(report, terminal::style(), output.verbose),
        ReportFormat::Json => report.to_json() + "\n",
        ReportFormat::Junit => report.to_junit(),
    })?;
    written.map(|()| Status::of(report))
}
