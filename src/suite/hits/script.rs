//! Judges a whole script, where the hits that come later can tell what lies behind a fault.

use std::ops::Range;

use super::{HitJudge, class, code};
use crate::model::{Code, Fault, Verdict};
use crate::oracle::script::{Damage, Hit, Id, Op};
use crate::script::Script;
use crate::script::history::History;
use crate::setup::Setup;
use crate::suite::script::body_classes;

pub(super) fn judge(setup: &Setup, script: &Script, answer: &[Vec<Hit>]) -> Verdict {
    let setup = &HitJudge::setup(setup);
    let (mut judge, mut history, mut faults) = (HitJudge::default(), History::default(), Vec::<Fault>::new());
    judge.one_fault_a_pair = true;
    for (index, (step, hits)) in script.steps.iter().zip(answer).enumerate() {
        history.apply(step, 0, true);
        let near = if history.quiet { Vec::new() } else { history.near(setup, setup.terms.has_limits()) };
        let next_dt = script.steps.get(index + 1).map(|next| next.dt);
        for mut fault in judge.step(setup, &history, &near, hits, next_dt) {
            fault.code = diagnose(script, answer, &fault).unwrap_or(fault.code);
            if faults.iter().all(|other| other.code != fault.code) {
                faults.push(fault);
            }
        }
    }
    Verdict { classes: judge.classes | body_classes(script, class::BODIES), faults, ..Verdict::default() }
}

/// A code that says more than the fault's own, if the rhythm of all the pair's hits shows one.
fn diagnose(script: &Script, answer: &[Vec<Hit>], fault: &Fault) -> Option<&'static Code> {
    let too_many =
        [code::EARLY, code::REPEATED, code::INVULNERABLE, code::PIERCES_AGAIN].contains(&fault.code);
    let too_few =
        [code::LATE, code::STILL_INVULNERABLE, code::MISSED, code::CONTAINMENT].contains(&fault.code);
    let (step, hazard, target) = fault.place.filter(|_| too_many || too_few)?;
    let pair = Hit { hazard, target };
    let body = |id: Id| {
        script.steps[..=step].iter().flat_map(|step| &step.ops).rev().find_map(|op| match op {
            Op::Add(body) if body.id == id => Some(body),
            _ => None,
        })
    };
    let interval = match body(hazard)?.damage? {
        Damage::Contact => body(target)?.cooldown,
        rule => rule.interval(),
    };
    let hit_steps: Vec<usize> =
        lifetime(script, pair, step).filter(|&step| answer[step].contains(&pair)).collect();
    let is_quiet = |steps: &[usize]| {
        script.steps[steps[0] + 1..=steps[steps.len() - 1]].iter().all(|step| step.ops.is_empty())
    };
    // Hits in a row are no sign of it after a long step, or at an interval of about one frame at 60 Hz.
    let longest_step = script.steps.iter().fold(1.0 / 64.0, |longest, step| step.dt.max(longest));
    let in_a_row = |run: &[usize]| run[0] + 2 == run[2] && is_quiet(run);
    if too_many && interval.is_none_or(|it| it > 3.0 * longest_step) && hit_steps.windows(3).any(in_a_row) {
        return Some(code::EVERY_STEP);
    }
    let one_at_a_time =
        hit_steps.iter().all(|&step| answer[step].iter().filter(|&&hit| hit == pair).count() == 1);
    let is_rhythm = interval.is_some() && hit_steps.len() > 2 && one_at_a_time && is_quiet(&hit_steps);
    (is_rhythm && counts_frames(script, &hit_steps)).then_some(code::FRAMES)
}

/// The steps in which the pair's ids mean the bodies that they do in `step`. An id may come back under another rule.
fn lifetime(script: &Script, pair: Hit, step: usize) -> Range<usize> {
    let is_added = |op: &Op<_>| matches!(op, Op::Add(body) if [pair.hazard, pair.target].contains(&body.id));
    let adds = |step: &usize| script.steps[*step].ops.iter().any(is_added);
    let end = script.steps.len();
    (0..=step).rfind(adds).unwrap_or(0)..(step + 1..end).find(adds).unwrap_or(end)
}

/// Whether one number of steps explains all gaps between these hits, to within a step, and no number of seconds does.
///
/// Only gaps at a steady step rate count against seconds: code that caps a lag spike takes it for one frame too.
fn counts_frames(script: &Script, hit_steps: &[usize]) -> bool {
    let gaps = hit_steps.windows(2).map(|pair| &script.steps[pair[0] + 1..=pair[1]]);
    let is_even = gaps.clone().map(<[_]>::len).max() <= gaps.clone().map(|gap| gap.len() + 1).min();
    let steady = gaps.filter(|gap| gap.iter().all(|step| step.dt == gap[0].dt));
    let (shortest, longest) = steady.fold((0.0_f64, f64::INFINITY), |(shortest, longest), gap| {
        let (steps, dt) = (gap.len() as f64, gap[0].dt);
        (shortest.max((steps - 1.0) * dt), longest.min((steps + 1.0) * dt))
    });
    is_even && shortest > longest
}
