//! Which contacts begin and end in each step?

mod channel;
pub(crate) mod ledger;
pub(crate) mod naming;

use self::ledger::Ledger;
use super::script::builder::Builder;
use super::script::probes::{self, OVERLAPPING};
use super::script::stage::Stage;
use super::script::{Purpose, Script, admit, short::ShortScripts, shots, stories, timeline};
use super::{
    Code, Convention, Exhaustive, Fault, Picture, Random, Setup, Strictness, Suite, Verdict, digits,
};
use crate::contract::{Crossing, Events, Layers, Order, Parting, Rule};
use crate::error::Result;
use crate::geometry::Bounds;
use crate::oracle;
use crate::oracle::script::{Event, Id, Op};

/// A script's verdict lists at most this many faults.
const MOST_FAULTS: usize = 64;

pub(crate) struct Contacts;

impl Suite for Contacts {
    type Case = Script;
    type Answer = Vec<Vec<Event>>;

    const NAME: &'static str = "contacts";
    const CODES: &'static [&'static Code] = naming::code::ALL;
    const CLASSES: &'static [super::Class] = naming::class::ALL;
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
        let all = [
            Some(Convention::enforced(
                events.iter().copied().map(Rule::Events).collect(),
                vec![meet([1, 2]), meet([2, 1])],
            )),
            Some(probes::touching(setup)),
            probes::layers(setup, &[Layers::Both, Layers::Any, Layers::OneWay]),
            Some(crossing).filter(|_| !terms.has_limits() || terms.crossing == Crossing::Reported),
            Some(order).filter(|_| terms.exits),
        ];
        all.into_iter().flatten().collect()
    }

    fn allowances(setup: &Setup) -> Vec<Vec<Rule>> {
        let latency =
            (setup.terms.latency + 1..=setup.terms.latency + channel::LATE).map(Rule::Latency).collect();
        vec![
            vec![Rule::OnRemove(Parting::Silent)],
            vec![Rule::OnDisable(Parting::Silent)],
            vec![Rule::Exits(false)],
            latency,
        ]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Script> {
        ShortScripts::new(setup, Purpose::Contacts).all()
    }

    fn generate(setup: &Setup, random: &mut Random) -> Script {
        if setup.terms.has_limits() && random.turn.is_none_or(|turn| turn % 2 == 0) && random.one_in(2) {
            return shots::within_limits(setup, random);
        }
        stories::generate(setup, random, Purpose::Contacts)
    }

    fn admits(setup: &Setup, case: &Script) -> bool {
        admit::admits(setup, case, Purpose::Contacts)
    }

    fn misshapen(case: &Script, answer: &Self::Answer) -> Option<String> {
        case.misshapen(answer)
    }

    fn judge(setup: &Setup, case: &Script, answer: &Self::Answer) -> Verdict {
        let (mut stage, mut ledger) = (Stage::default(), Ledger::for_script());
        let mut faults: Vec<Fault> = Vec::new();
        for (step, events) in case.steps.iter().zip(answer) {
            stage.apply(step, setup.terms.latency, true);
            ledger::react(setup, &mut stage, events);
            if stage.is_at_rest() && events.is_empty() {
                continue;
            }
            for lapse in ledger.judge(setup, &stage, &stage.near(setup, setup.may_cross()), events) {
                faults.retain(|fault| Some(*fault) != lapse.replaces);
                faults.extend((faults.len() < MOST_FAULTS).then_some(lapse.fault));
            }
        }
        Verdict { classes: ledger.classes, cell: None, faults }
    }

    fn reference(setup: &Setup, case: &Script) -> Result<Self::Answer> {
        let mut world = oracle::Contacts::under(&setup.terms);
        case.steps.iter().map(|step| world.advance(step)).collect()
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
