//! The gate on every implementation in the zoo.
//!
//! `HITPROOF_SEEDS=N` runs the verdicts on the seeds from 0 to N - 1. The default is 1.
//! `HITPROOF_SPECIMENS=walls` keeps them to the specimens whose names start so.

mod controls;
mod everyday;
mod evidence;
mod findings;
mod games;
mod remedies;
mod snapshots;
mod textbook;
mod two_faults;
mod verdicts;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, OnceLock};

use hitproof::Report;
use hitproof::zoo::{self, Specimen};

fn specimen(name: &str) -> &'static Specimen {
    zoo::named(name).unwrap_or_else(|| panic!("the zoo has no `{name}`"))
}

fn faulty() -> impl Iterator<Item = &'static Specimen> + Send {
    zoo::all().filter(|specimen| specimen.code().is_some())
}

/// The report of a default run, which is made once for all tests.
fn report(name: &str) -> &'static Report {
    static REPORTS: LazyLock<BTreeMap<&str, OnceLock<Report>>> =
        LazyLock::new(|| zoo::all().map(|specimen| (specimen.name(), OnceLock::new())).collect());
    let specimen = specimen(name);
    REPORTS[name].get_or_init(|| specimen.check().run().unwrap())
}

fn codes(report: &Report) -> Vec<&str> {
    report.findings().map(|finding| finding.code.as_str()).collect()
}

/// Examines the items on all cores, and fails with every complaint.
#[track_caller]
fn assert_none<T>(items: impl Iterator<Item = T> + Send, complain: impl Fn(T) -> Option<String> + Sync) {
    let (items, complaints) = (Mutex::new(items), Mutex::new(Vec::new()));
    let next = || items.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                for complaint in std::iter::from_fn(next).filter_map(&complain) {
                    // A run on many seeds is long, so `--nocapture` shows each as it comes.
                    println!("{complaint}");
                    complaints.lock().unwrap().push(complaint);
                }
            });
        }
    });
    assert_eq!(complaints.into_inner().unwrap().len(), 0, "the complaints are printed above");
}
