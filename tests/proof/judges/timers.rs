//! Periodic hazards.

use hitproof::Xywh;
use hitproof::case::{HitsCase, Profile};
use hitproof::contract::{FirstHit, Rule, Timer};
use hitproof::world::{Damage, Hit, Id, Op, Step};

use super::Plain;
use super::table::{Box64, hits};
use crate::draw::add;

profile!(Restart: Rule::Timer(Timer::Restart));
profile!(Delayed: Rule::FirstHit(FirstHit::AfterInterval));
profile!(DelayedRestart: Rule::FirstHit(FirstHit::AfterInterval), Rule::Timer(Timer::Restart));

const STEPS: i32 = 8;

/// Whether each hit is within a step of being due, with just under three steps to an interval.
fn is_on_time(hits: &[i32], due: i32, timer: Timer) -> bool {
    let Some((&hit, later)) = hits.split_first() else { return due + 1 >= STEPS };
    let restarts = timer == Timer::Restart && due > 0;
    (hit - due).abs() <= 1
        && (is_on_time(later, due + 3, timer) || restarts && is_on_time(later, hit + 3, timer))
}

fn every_pattern<P: Profile<Rect = Box64>>(first_due: i32, timer: Timer) {
    let rect = Xywh::new(0.0, 0.0, 4.0, 4.0);
    let mut steps = vec![Step::new(0.125, Vec::new()); STEPS as usize];
    steps[0].ops = vec![
        add(Id(1), rect, |body| body.damage = Some(Damage::Periodic { interval: 0.37 })),
        Op::add(Id(2), rect),
    ];
    let case = HitsCase::<P>::new(&steps).unwrap();
    for pattern in 0..1 << STEPS {
        let hits: Vec<i32> = (0..STEPS).filter(|step| pattern >> step & 1 == 1).collect();
        let dealt =
            |step| Vec::from_iter(hits.contains(&step).then_some(Hit { hazard: Id(1), target: Id(2) }));
        let passes = case.judge((0..STEPS).map(dealt).collect()).is_ok();
        assert_eq!(passes, is_on_time(&hits, first_due, timer), "hits in steps {hits:?}");
    }
}

#[test]
fn under_carry_each_hit_may_be_a_step_off_and_the_error_never_adds_up() {
    every_pattern::<Plain>(0, Timer::Carry);
    every_pattern::<Delayed>(3, Timer::Carry);
}

#[test]
fn under_restart_the_timer_runs_from_the_hit_or_from_when_it_was_due() {
    every_pattern::<Restart>(0, Timer::Restart);
    every_pattern::<DelayedRestart>(3, Timer::Restart);
}

#[test]
fn timers_get_their_codes() {
    hits::<Plain>(
        "
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / / / / => 1,2 / / / / => 1,2
        periodic-hit-early: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / / => 1,2
        periodic-hit-late: add 1 0 0 every=0.49, add 2 2 2 => 1,2 / / / / / / => 1,2
        hit-missed: add 1 0 0 every=0.5, add 2 2 2 / / / / => 1,2
        hit-missed: add 1 0 0 every=0.5, add 2 2 2 / / / / / /
        damage-every-frame: add 1 0 0 every=1, add 2 2 2 => 1,2 / => 1,2 / => 1,2
        periodic-hit-early: add 1 0 0 every=0.375, add 2 2 2 => 1,2 / => 1,2 / => 1,2
        # The timer ends with the contact, and each target has its own.
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / / move 2 9 0 / move 2 2 2 => 1,2 / / / / => 1,2
        periodic-hit-early: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / move 2 9 0 / move 2 2 2 => 1,2 / / => 1,2
        periodic-hit-early: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / / add 3 1 1 => 1,3 / / => 1,2 1,3
        # A hit that was due may still come as the contact ends, but not one that was not.
        ok: add 1 0 0 every=0.25, add 2 2 2 => 1,2 / / / move 2 9 0 => 1,2
        ok: add 1 0 0 every=0.25, add 2 2 2 / move 2 9 0 => 1,2
        false-hit: add 1 0 0 every=0.25, add 2 2 2 => 1,2 / / => 1,2 / move 2 9 0 => 1,2
        false-hit: add 1 0 0 every=0.25, add 2 2 2 => 1,2 / / / move 2 9 0 / => 1,2
    ",
    );
}

#[test]
fn a_long_step_deals_several_hits_only_under_carry() {
    hits::<Plain>(
        "
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 => 1,2 1,2 1,2 /
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 / => 1,2 1,2 1,2
        periodic-hit-late: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 => 1,2 /
        # Code that counts the step of entry runs ahead by that step.
        ok: add 1 0 0 every=1, add 2 2 2, dt 0.75 => 1,2 / / => 1,2 /
        periodic-hit-early: add 1 0 0 every=1, add 2 2 2, dt 0.75 => 1,2 / => 1,2 /
        ok: add 1 0 0 every=1, dt 2 / add 2 2 2, dt 0.75 => 1,2 / / => 1,2 /
        periodic-hit-early: add 1 0 0 every=1, dt 2 / add 2 2 2, dt 0.75 => 1,2 / => 1,2 /
        ok: add 1 0 0 every=0.1, add 2 2 2 => 1,2 1,2
        # One step early is early by the length of the next step.
        ok: add 1 0 0 every=1, add 2 2 2 => 1,2 / => 1,2 / dt 1
    ",
    );
    hits::<Restart>(
        "
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 => 1,2 /
        periodic-hit-early: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 => 1,2 1,2 1,2 /
        ok: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 / remove 2 => 1,2
        dead-body-hit: add 1 0 0 every=0.5, add 2 2 2 => 1,2 / dt 1.625 / remove 2 => 1,2 1,2
    ",
    );
}

#[test]
fn a_time_that_is_due_but_for_rounding_may_fall_on_either_side() {
    hits::<Delayed>(
        "
        ok: add 1 0 0 every=0.37503, add 2 2 2 / / => 1,2 /
        periodic-hit-early: add 1 0 0 every=0.3751, add 2 2 2 / / => 1,2 /
        ok: add 1 0 0 every=0.37497, add 2 2 2 / / / / / => 1,2
        periodic-hit-late: add 1 0 0 every=0.3749, add 2 2 2 / / / / / => 1,2
    ",
    );
}

#[test]
fn a_shared_timer_hits_all_together_at_any_phase() {
    profile!(Shared: Rule::Timer(Timer::Shared));
    let start = "add 1 0 0 every=0.49, add 2 2 2";
    hits::<Shared>(&format!(
        "
        ok: {start} / / add 3 1 1 / / => 1,2 1,3 / / / / => 1,2 1,3
        ok: {start} / => 1,2 / add 3 1 1 / / / => 1,2 1,3
        ok: {start} => 1,2 / / add 3 1 1 => 1,3 / / => 1,2 1,3
        pulse-misses-target: {start} / / add 3 1 1 / / => 1,2
        periodic-hit-late: {start} / / / / /
        periodic-hit-late: {start} / => 1,2 / / add 3 1 1 / / /
        periodic-hit-early: {start} / / / => 1,2 / => 1,2
        false-hit: {start}, add 3 9 0 / => 1,2 1,3
    "
    ));
}

/// A contact whose hits come after each of these runs of steps, given as a count and a length.
fn rhythm(runs: &[(usize, f64)]) -> String {
    let run = |&(count, dt): &(usize, f64)| format!("{}=> 1,2 ", format!("/ dt {dt} ").repeat(count));
    format!("add 1 0 0 every=640, add 2 2 2 => 1,2 {}", runs.iter().map(run).collect::<String>())
}

#[test]
fn a_timer_counts_frames_if_a_number_of_steps_explains_its_hits_and_no_number_of_seconds_does() {
    let gaps = || (2..7).flat_map(|steps| [1.0, 1.5, 4.0].map(|dt| (steps, dt)));
    let row = |runs: [(usize, f64); 2]| {
        let by_steps = runs[0].0.abs_diff(runs[1].0) <= 1;
        let is_within_a_step =
            |seconds: f64| runs.iter().all(|&(steps, dt)| (steps as f64 * dt - seconds).abs() <= dt);
        let by_seconds = (0..60).any(|halves| is_within_a_step(f64::from(halves) / 2.0));
        let code = if by_steps && !by_seconds { "timer-counts-frames" } else { "periodic-hit-early" };
        format!("{code}: {}\n", rhythm(&runs))
    };
    hits::<Plain>(
        &gaps().flat_map(|first| gaps().map(move |second| row([first, second]))).collect::<String>(),
    );
}

#[test]
fn a_lag_spike_a_move_or_a_rule_without_a_timer_is_no_sign_of_counting_frames() {
    let (steady, changing) = (rhythm(&[(6, 1.0), (6, 1.0)]), rhythm(&[(6, 1.0), (6, 4.0)]));
    let rows = [
        ("periodic-hit-early", steady.replacen("dt 1 ", "dt 90 ", 1)),
        ("periodic-hit-early", steady.replacen("dt 1 =>", "dt 90 =>", 1)),
        ("periodic-hit-early", changing.replacen("dt 4", "move 2 1 1, dt 4", 1)),
        ("hit-repeated", changing.replace("every=640", "entry")),
    ];
    hits::<Plain>(&rows.map(|(code, script)| format!("{code}: {script}\n")).concat());
}
