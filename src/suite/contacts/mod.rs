//! Which contacts begin and end in each step?

mod channel;
pub(crate) mod ledger;
pub(crate) mod naming;
pub(crate) mod stays;

pub(crate) use self::channel::LATE;
use self::ledger::Ledger;
use super::Suite;
use crate::contract::{Crossing, Events, Layers, Order, Parting, Rule, Stay};
use crate::error::Result;
use crate::generate::script::builder::Builder;
use crate::generate::script::probes::{self, OVERLAPPING};
use crate::generate::script::short::ShortScripts;
use crate::generate::script::{shots, stories};
use crate::generate::{Exhaustive, Random, digits};
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Convention, Fault, Strictness, Verdict};
use crate::oracle;
use crate::oracle::script::{Event, Id, Op};
use crate::picture::Picture;
use crate::script::answer::Signal;
use crate::script::history::History;
use crate::script::{Purpose, Script, admit, timeline};
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

/// A script's verdict lists at most this many faults.
const MOST_FAULTS: usize = 64;

pub(crate) struct Contacts;

impl Suite for Contacts {
    type Case = Script;
    type Answer = Vec<Vec<Signal>>;

    const NAME: &'static str = "contacts";
    const CODES: &'static [&'static Code] = naming::code::ALL;
    const CLASSES: &'static [crate::model::Class] = naming::class::ALL;
    const SEEDED: u64 = 2000;
    const CHUNK: u64 = 100;

    fn conventions(setup: &Setup) -> Vec<Convention<Script>> {
        let terms = &setup.terms;
        let events = if terms.layers == Layers::OneWay {
            &[Events::EachSide][..]
        } else {
            &[Events::Pair, Events::EachSide]
        };
        let meet = |[a, b]: [u64; 2]| {
            Builder::on_lattice(setup).add(Id(a), OVERLAPPING[0]).add(Id(b), OVERLAPPING[1]).finish()
        };
        let crossing = Convention {
            loose: Some(Rule::Crossing(Crossing::Either)),
            names: is_about_crossing,
            ..Convention::enforced(
                [Crossing::Ignored, Crossing::Reported].map(Rule::Crossing).to_vec(),
                shots::probes(setup),
            )
        };
        let orders = [Order::ExitsFirst, Order::EntersFirst].map(Rule::Order).to_vec();
        let order = Convention {
            loose: Some(Rule::Order(Order::Any)),
            strictness: Strictness::MayMix,
            ..Convention::enforced(orders, order_probes(setup))
        };
        let stay = Convention::enforced(
            [Stay::AfterEnter, Stay::WithEnter].map(Rule::Stay).to_vec(),
            [[1, 2], [2, 1]].map(|ids| Script { stay: true, ..meet(ids) }).into(),
        );
        let all = [
            Some(Convention::enforced(
                events.iter().copied().map(Rule::Events).collect(),
                vec![meet([1, 2]), meet([2, 1])],
            )),
            Some(probes::touching(setup)),
            probes::layers(setup, &[Layers::Both, Layers::Any, Layers::OneWay]),
            Some(crossing).filter(|_| !terms.has_limits() || terms.crossing == Crossing::Reported),
            Some(order).filter(|_| terms.exits),
            Some(stay).filter(|_| setup.can(Capability::Stay) && terms.latency == 0),
        ];
        all.into_iter().flatten().collect()
    }

    fn allowances(setup: &Setup) -> Vec<Vec<Rule>> {
        let latency = (setup.terms.latency + 1..=setup.terms.latency + LATE).map(Rule::Latency).collect();
        vec![
            vec![Rule::OnRemove(Parting::Silent)],
            vec![Rule::OnDisable(Parting::Silent)],
            vec![Rule::Exits(false)],
            latency,
        ]
    }

    fn controls(_: &Setup) -> Vec<Control<Script, Self::Answer>> {
        let everything = |_: &Setup, script: &Script| {
            super::script::with_every_pair(script, |pairs, old| {
                pairs[old..].iter().map(|&(a, b)| Signal::Change(Event::Enter(a, b))).collect()
            })
        };
        vec![super::script::silent("never gives an event"), Control::new("has every pair enter", everything)]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Script> {
        let (all, stay) = (ShortScripts::new(setup, Purpose::Contacts).all(), setup.can(Capability::Stay));
        Exhaustive { case: Box::new(move |index| Script { stay, ..(all.case)(index) }), ..all }
    }

    fn generate(setup: &Setup, random: &mut Random) -> Script {
        if setup.terms.has_limits() && random.turn.is_none_or(|turn| turn % 2 == 0) && random.one_in(2) {
            return shots::within_limits(setup, random);
        }
        Script { stay: setup.can(Capability::Stay), ..stories::generate(setup, random, Purpose::Contacts) }
    }

    fn admits(setup: &Setup, case: &Script) -> bool {
        admit::admits(setup, case, Purpose::Contacts)
    }

    fn misshapen(case: &Script, answer: &Self::Answer) -> Option<String> {
        case.misshapen(answer)
    }

    fn judge(setup: &Setup, case: &Script, answer: &Self::Answer) -> Verdict {
        let (mut history, mut ledger) = (History::default(), Ledger::for_script());
        let mut faults: Vec<Fault> = Vec::new();
        let (mut classes, mut rested) = (super::script::body_classes(case, naming::class::BODIES), false);
        for (index, (step, signals)) in case.steps.iter().zip(answer).enumerate() {
            let (events, stays) = Signal::split(signals);
            history.apply(step, setup.terms.latency, true);
            ledger::react(setup, &mut history, &events);
            let rests = history.is_at_rest() && events.is_empty();
            if !rests {
                for lapse in ledger.judge(setup, &history, &history.near(setup, setup.may_cross()), &events) {
                    faults.retain(|fault| Some(*fault) != lapse.replaces);
                    faults.extend((faults.len() < MOST_FAULTS).then_some(lapse.fault));
                }
            }
            if case.stay && !(rests && rested && *signals == answer[index - 1]) {
                classes |= class_if(events.is_empty() && ledger.open().next().is_some(), naming::class::STAY);
                for fault in stays::judge(setup, &history, &ledger, &events, &stays) {
                    faults.extend(faults.iter().all(|it| it.code != fault.code).then_some(fault));
                }
            }
            rested = rests;
        }
        Verdict { classes: classes | ledger.classes, cell: None, faults }
    }

    fn reference(setup: &Setup, case: &Script) -> Result<Self::Answer> {
        let mut world = oracle::Contacts::under(&setup.terms);
        let stay = case.stay || setup.terms.declares("stay");
        let play = |step| {
            let events = world.advance(step)?;
            Ok(Signal::joined(events, if stay { world.stays() } else { Vec::new() }))
        };
        case.steps.iter().map(play).collect()
    }

    fn picture(
        case: &Script,
        got: Option<&Self::Answer>,
        want: &Self::Answer,
        fault: Option<&Fault>,
    ) -> Picture {
        timeline::picture(case, got, want, fault)
    }
}

/// Reported crossings would excuse nearly any brief contact, but only a plain move is a crossing. Where they are
/// declared, a missed one is better known by its own code.
fn is_about_crossing(script: &Script, fault: &Fault, declared: bool) -> bool {
    let only_moves = fault.place.is_none_or(|(step, a, b)| {
        script.steps[step].ops.iter().all(|op| matches!(op, Op::Move(..)) || ![a, b].contains(&op.id()))
    });
    only_moves
        && (fault.code == naming::code::FALSE_ENTER || (fault.code == naming::code::TUNNELLING && !declared))
}

/// In one step a body leaves one neighbour and meets another, with the ids and the operations in every order.
fn order_probes(setup: &Setup) -> Vec<Script> {
    const IDS: [[u64; 3]; 6] = [[1, 2, 3], [1, 3, 2], [2, 1, 3], [2, 3, 1], [3, 1, 2], [3, 2, 1]];
    let at = |x: f64| Bounds::new([x, 0.0], [2.0; 2]);
    let probe = |index| {
        let [ids, way] = digits(index, [6, 4]);
        let [middle, old, new] = IDS[ids].map(Id);
        let mut builder = Builder::on_lattice(setup);
        builder.add(middle, at(0.0)).add(old, at(-1.0)).add(new, at(4.0)).hold();
        match way {
            0 => builder.move_to(middle, [3.0, 0.0]),
            1 => builder.move_to(old, [-4.0, 0.0]).move_to(new, [1.0, 0.0]),
            2 => builder.remove(old).move_to(new, [1.0, 0.0]),
            _ => builder.move_to(middle, [3.0, 0.0]).remove(old),
        };
        builder.finish()
    };
    (0..24).map(probe).collect()
}
