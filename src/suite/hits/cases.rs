//! Scripts with hazards: the shared ones with rules handed out, and scenes that put timers to the test.

use crate::contract::{DamageKind, FirstHit, Layers, Rule, Timer};
use crate::generate::script::builder::Builder;
use crate::generate::script::probes::{self, OVERLAPPING};
use crate::generate::script::short::{self, ShortScripts};
use crate::generate::script::{shots, stories};
use crate::generate::{Exhaustive, Random, digits};
use crate::model::Convention;
use crate::oracle::script::{Damage, Id, Op};
use crate::script::{Purpose, Script};
use crate::setup::Setup;
use crate::shape::Bounds;

/// Step rates that games use, in steps a second.
const RATES: [f64; 9] = [8.0, 20.0, 30.0, 50.0, 60.0, 64.0, 120.0, 144.0, 240.0];

fn damage(kind: DamageKind, interval: f64) -> Damage {
    match kind {
        DamageKind::Entry => Damage::Entry,
        DamageKind::Periodic => Damage::Periodic { interval },
        DamageKind::Once => Damage::Once,
        DamageKind::Contact => Damage::Contact,
        DamageKind::Pierce => Damage::Pierce,
        DamageKind::Blast => Damage::Blast,
    }
}

/// Gives each new body the rule that `rule` picks for its id, if any. Where the game has the rule `contact`, the
/// others get a cooldown: the even ids this one, and the odd ids a longer one.
fn armed(
    setup: &Setup,
    mut script: Script,
    cooldown: f64,
    mut rule: impl FnMut(Id) -> Option<Damage>,
) -> Script {
    let has_cooldowns = setup.terms.rules.contains(&DamageKind::Contact);
    for op in script.ops_mut() {
        if let Op::Add(body) = op {
            body.damage = rule(body.id);
            body.cooldown = (has_cooldowns && body.damage.is_none())
                .then(|| cooldown * [1.0, 1.5][body.id.0 as usize % 2]);
        }
    }
    script
}

/// A target that stands in a periodic hazard for some steps, and perhaps another that joins it halfway through
/// the first interval.
fn standing(setup: &Setup, steps_a_hit: f64, steps: u64, joined: bool) -> Script {
    let mut builder = Builder::on_lattice(setup);
    builder.add(Id(1), OVERLAPPING[0]).add(Id(2), OVERLAPPING[1]);
    if joined {
        builder.wait((steps_a_hit / 2.0) as u64).add(Id(3), OVERLAPPING[1]);
    }
    let interval = steps_a_hit * setup.dt();
    armed(setup, builder.wait(steps).finish(), interval, |id| {
        (id == Id(1)).then_some(Damage::Periodic { interval })
    })
}

fn timer_convention(setup: &Setup) -> Convention<Script> {
    let alone = [(0.25, 4), (1.25, 24), (2.5, 40)].map(|(every, steps)| standing(setup, every, steps, false));
    let joined = [7.0, 8.5, 12.0].map(|every| standing(setup, every, 30, true));
    // It takes two targets to tell a shared timer from the others.
    let can_share = setup.terms.max_bodies.min(setup.terms.max_id) > 2;
    let values = [Timer::Carry, Timer::Restart].into_iter().chain(can_share.then_some(Timer::Shared));
    Convention::pervasive(values.map(Rule::Timer).collect(), [alone, joined].concat())
}

pub(super) fn conventions(setup: &Setup) -> Vec<Convention<Script>> {
    let (rules, dt) = (&setup.terms.rules, setup.dt());
    let mut all = Vec::new();
    if rules.contains(&DamageKind::Periodic) {
        let first_hit = [FirstHit::OnEntry, FirstHit::AfterInterval].map(Rule::FirstHit).to_vec();
        let probes = vec![standing(setup, 1024.0, 2, false), standing(setup, 64.0, 3, false)];
        // A shared timer may have any phase.
        let is_shared = setup.terms.declares("timer") && setup.terms.timer == Timer::Shared;
        all.extend((!is_shared).then(|| Convention::pervasive(first_hit, probes)));
        all.push(timer_convention(setup));
    }
    let plainest =
        rules.iter().copied().find(|&kind| kind != DamageKind::Periodic).unwrap_or(DamageKind::Periodic);
    let shared =
        [Some(probes::touching(setup)), probes::layers(setup, &[Layers::Both, Layers::Any, Layers::OneWay])];
    for convention in shared.into_iter().flatten() {
        let with_hazard = |(script, hazard): (Script, u64)| {
            armed(setup, script.settled(4), 2.0 * dt, |id| {
                (id == Id(hazard)).then(|| damage(plainest, 2.0 * dt))
            })
        };
        let probes = convention
            .probes
            .into_iter()
            .flat_map(|script| [(script.clone(), 1), (script, 2)])
            .map(with_hazard)
            .collect();
        all.push(Convention { probes, ..convention });
    }
    all
}

/// Each short script under each rule, with the first body as the only hazard or the only target.
pub(super) fn short_scripts(setup: &Setup) -> Exhaustive<Script> {
    let (scripts, rules, dt) =
        (ShortScripts::new(setup, Purpose::Hits), setup.terms.rules.clone(), setup.dt());
    let bases = [2, rules.len() as u64, scripts.count()];
    let setup = setup.clone();
    let case = move |index| {
        let [side, rule, script] = digits(index, bases);
        let is_hazard = |id: Id| (id.0 % 3 == 1) == (side == 0);
        armed(&setup, scripts.script(script as u64).settled(2), 3.0 * dt, |id| {
            is_hazard(id).then(|| damage(rules[rule], 4.0 * dt))
        })
    };
    Exhaustive { count: bases.iter().product(), what: short::WHAT, proves: None, case: Box::new(case) }
}

pub(super) fn generate(setup: &Setup, random: &mut Random) -> Script {
    let (rules, spare_turn) = (&setup.terms.rules, random.turn.is_none_or(|turn| turn % 2 == 0));
    if spare_turn && setup.terms.has_limits() && random.one_in(3) {
        let (hazard, kind) = (Id(1 + random.below(2)), random.pick(rules));
        return armed(setup, shots::within_limits(setup, random), 0.5, |id| {
            (id == hazard).then(|| damage(kind, 0.5))
        });
    }
    // Games differ in whether invulnerability stops hits of other rules, so `contact` has its scripts to itself.
    let is_contact = rules.contains(&DamageKind::Contact) && random.pick(rules) == DamageKind::Contact;
    let rules: Vec<_> =
        rules.iter().copied().filter(|&it| (it == DamageKind::Contact) == is_contact).collect();
    let lasting: Vec<_> =
        rules.iter().copied().filter(|it| !matches!(it, DamageKind::Entry | DamageKind::Once)).collect();
    if spare_turn && !lasting.is_empty() && random.one_in(2) {
        let kind = random.pick(&lasting);
        return timed_scene(setup, random, kind);
    }
    let mut script = stories::generate(setup, random, Purpose::Hits);
    let dt = if setup.terms.dt > 0.0 || random.one_in(2) { setup.dt() } else { random.pick(&RATES).recip() };
    script.steps.iter_mut().for_each(|step| step.dt = dt);
    // Each id is a hazard more often than not after a target, so that both kinds meet.
    let mut last_was_hazard = random.one_in(2);
    armed(setup, script, dt * random.pick(&[0.5, 2.5, 4.0, 8.0]), |_| {
        last_was_hazard ^= !random.one_in(4);
        last_was_hazard.then(|| damage(random.pick(&rules), dt * random.pick(&[1.0, 2.5, 4.0, 8.0, 30.0])))
    })
}

/// Targets that stand in hazards for several intervals, and come and go at times of their own.
fn timed_scene(setup: &Setup, random: &mut Random, kind: DamageKind) -> Script {
    let fixed = setup.terms.dt > 0.0;
    let pace = if fixed { 0 } else { random.below(5) };
    let usual = if fixed { setup.dt() } else { random.pick(&RATES).recip() };
    let interval = match random.below(4) {
        _ if pace == 4 => random.pick(&[0.1, 0.125, 0.25, 0.5]),
        0 => random.pick(&[0.1, 0.2, 0.25, 0.5, 1.0, 2.0]),
        1 => usual * random.whole(1, 12),
        _ => usual * (random.any_scale(0.3, 16.0) * 16.0).round() / 16.0,
    };
    let steps = if pace == 4 {
        7.0 * 64.0 * interval
    } else {
        (interval / usual * random.any_scale(2.5, 24.0)).clamp(6.0, 300.0)
    } as u64;
    let (hazards, targets) = if pace == 4 { (1, 1) } else { (1 + random.below(3) / 2, 1 + random.below(3)) };
    let mut builder = Builder::on_lattice(setup);
    for hazard in 1..=hazards {
        builder.add(Id(hazard), Bounds::new([hazard as f64 - 2.0, 0.0], [6.0, 3.0]));
    }
    let place = |inside: bool, random: &mut Random| [random.whole(0, 2), if inside { 2.0 } else { 4.0 }];
    for target in 1..=targets {
        let low = place(target == 1 || random.one_in(2), random);
        builder.add(Id(hazards + target), Bounds::new(low, [2.0; 2]));
    }
    let restless = pace != 4 && !random.one_in(3);
    // A cooldown outlasts the contact, so its targets also leave and return within one.
    let is_brisk = kind == DamageKind::Contact && random.one_in(2);
    let usual_stay = 1 + if is_brisk { (interval / usual / 2.0) as u64 } else { steps / 5 };
    for step in 0..steps {
        builder.dt = match pace {
            2 => usual * random.pick(&[0.5, 1.0, 1.0, 1.5, 2.0]),
            3 if step == steps / 3 => (interval * random.pick(&[2.5, 4.0, 7.0, 40.0])).max(usual),
            4 => [1.0 / 60.0, 1.0 / 20.0][usize::from(step >= steps / 2)],
            _ => usual,
        };
        if restless && step > 0 && random.one_in(usual_stay) {
            let (target, inside) = (Id(hazards + 1 + random.below(targets)), !random.one_in(3));
            builder.move_to(target, place(inside, random));
        }
        builder.step();
    }
    let intervals = [interval, interval * random.pick(&[1.0, 1.5])];
    armed(setup, builder.finish(), interval, |id| {
        (id.0 <= hazards).then(|| damage(kind, intervals[id.0 as usize - 1]))
    })
}
