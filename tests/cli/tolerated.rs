//! Odd but sound adapters, which must raise no alarm.

use crate::project::{Project, run};

#[test]
fn harmless_habits_leave_the_report_as_it_is() {
    let check = |roles: &str| {
        let can = "can=both-move,layers,enable,reuse-ids,reactions";
        run(&format!("check --format json --cases 40 -- puppet all-suites {can} {roles}")).exits(0).json()
    };
    let plain = check("");
    assert_eq!(check("lua"), plain);
    assert_eq!(check("chatty extra-fields windows"), plain);
}

#[test]
fn a_run_that_passes_asks_little_more_than_its_cases() {
    let project = Project::new();
    project.run("check --cases 2500 -- puppet recorded").exits(0);
    let asked = project.read(crate::puppet::REQUESTS).matches("\"a\"").count();
    assert!((2500..3000).contains(&asked), "{asked}");
}

#[test]
fn a_slow_adapter_gets_smaller_batches() {
    // The cases would take longer than the timeout in one request.
    let outcome = run("check --format json --cases 250 --timeout 2 -- puppet slow").exits(0);
    assert_eq!(outcome.suite("overlap")["cases"], 250);
}

#[test]
fn a_hang_outside_the_contract_does_not_make_a_later_pause_a_finding() {
    let outcome =
        run("check --verbose --cases 2000 --timeout 2 -- puppet hangs-on-negative-sizes pauses-after-a-hang");
    outcome.exits(0).says("negative_size = refused");
}

#[test]
fn a_suite_or_a_capability_that_cannot_be_run_is_refused_by_name() {
    run("check -- puppet can=layer").is_refused(&["`layer`", "did you mean `layers`"]);
    run("check -- puppet suites=overlap,circles").is_refused(&["`circles`", "--suite"]);
    run("check --suite overlap --suite sweep -- puppet sound").is_refused(&["none of sweep"]);
    run("check --cases 50 --suite overlap -- puppet suites=overlap,circles").exits(0);
}

#[test]
fn an_adapter_that_outlives_its_input_is_ended() {
    let project = Project::new();
    project.run("check --cases 50 --jobs 2 -- puppet parent lingers").exits(0);
    project.assert_no_process_left();
}
