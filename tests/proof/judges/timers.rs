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
        damage-every-frame: add 1 0 0 every=0.05, add 2 2 2, dt 0.001 => 1,2 / dt 0.001 => 1,2 / dt 0.001 => 1,2
        periodic-hit-early: add 1 0 0 every=0.04, add 2 2 2, dt 0.001 => 1,2 / dt 0.001 => 1,2 / dt 0.001 => 1,2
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

/// A contact whose hits come after each of these runs of steps, given as a count and a length.
fn rhythm(runs: &[(usize, f64)]) -> String {
    let run = |&(count, dt): &(usize, f64)| format!("{}=> 1,2 ", format!("/ dt {dt} ").repeat(count));
    format!("add 1 0 0 every=64, add 2 2 2 => 1,2 {}", runs.iter().map(run).collect::<String>())
}

#[test]
fn hits_that_are_evenly_spaced_in_steps_but_not_in_seconds_count_frames() {
    let rows = [
        ("timer-counts-frames", rhythm(&[(3, 1.0), (3, 2.0)])),
        ("timer-counts-frames", rhythm(&[(7, 2.0), (6, 1.0)])),
        ("periodic-hit-early", rhythm(&[(3, 1.0), (3, 2.0)]) + " 1,2"),
        ("periodic-hit-early", rhythm(&[(8, 2.0), (6, 1.0)])),
        ("periodic-hit-early", rhythm(&[(3, 2.0), (3, 3.5)])),
        ("periodic-hit-early", rhythm(&[(6, 2.0), (6, 3.5)])),
        ("periodic-hit-early", rhythm(&[(2, 1.0), (2, 2.0)])),
        ("periodic-hit-early", rhythm(&[(3, 1.0), (3, 2.0)]).replacen("dt 2", "move 2 1 1, dt 2", 1)),
        // One lag spike, wherever it lies between two hits, is no sign of it.
        ("periodic-hit-early", rhythm(&[(3, 1.0), (3, 1.0)]).replacen("dt 1 ", "dt 9 ", 1)),
        ("periodic-hit-early", rhythm(&[(3, 1.0), (3, 1.0)]).replacen("dt 1 =>", "dt 9 =>", 1)),
        // Without its longest step, the slow gap must still be over a quarter longer than the quick one.
        ("periodic-hit-early", rhythm(&[(4, 1.0), (4, 2.0)]).replacen("dt 2 / dt 2", "dt 1 / dt 3", 1)),
        // A spike in the step of a hit is no part of the gap that follows.
        ("timer-counts-frames", rhythm(&[(3, 2.0), (3, 1.0)]).replacen(" =>", ", dt 9 =>", 1)),
        ("hit-repeated", rhythm(&[(3, 1.0), (3, 2.0)]).replace("every=64", "entry")),
    ];
    hits::<Plain>(&rows.map(|(code, script)| format!("{code}: {script}\n")).concat());
}
