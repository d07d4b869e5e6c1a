//! Judges a recording's enters, exits and stays, with the judge of `contacts`.

use std::collections::VecDeque;

use super::log::{Kind, Log, Occurrence};
use super::readings::{Judge, Readings, loosened, note_convention};
use super::write_up::Pair;
use super::{Reported, Seen};
use crate::contract::{Contract, Crossing, Events, Layers, Order, Parting, Rule, Stay};
use crate::model::{Code, Fault};
use crate::oracle;
use crate::oracle::overlap::touch_under;
use crate::oracle::script::{Event, Id};
use crate::report::{Finding, Remedy, SuiteReport, Untested};
use crate::script::answer::Signal;
use crate::script::id_table::IdMap;
use crate::setup::Setup;
use crate::suite::contacts::ledger::{Ledger, each_side};
use crate::suite::contacts::naming::code;
use crate::suite::contacts::{LATE, stays};
use crate::text::count;

/// The step of a fault, counted from 0, and its bodies.
type Place = Option<(usize, Id, Id)>;

#[derive(Clone, Default)]
pub(super) struct ContactJudge {
    ledger: Ledger,
    /// The faults of the last few steps, which a late event may yet explain: each step's line, and their kinds.
    latest: VecDeque<(u64, Option<u64>, IdMap<Place, Kind>)>,
    /// The most steps by which an event came after it was due.
    longest_delay: u64,
    /// The pairs whose stays were wrong in the last step, sorted. They are not reported again.
    wrong_stays: Vec<Option<(Id, Id)>>,
    has_exits: bool,
    has_stays: bool,
    /// The first stay that was missing before the game had sent any. It counts once the game does.
    early_miss: Option<Occurrence>,
    /// Whether a step had an enter before an exit, and whether one had an exit before an enter.
    orders_seen: [bool; 2],
    seen_passages: u64,
    unseen_passages: u64,
    /// Where the first of those is, and its bodies.
    first_unseen: Option<String>,
}

impl Judge for ContactJudge {
    fn judge(&mut self, setup: &Setup, seen: &Seen<'_>, log: &mut Log) {
        let Reported { events, stays, .. } = seen.frame.reported;
        self.has_exits |= events.iter().any(|event| !event.is_enter());
        self.has_stays |= !stays.is_empty() || setup.terms.declares("stay");
        // In a game that has never sent an exit, one that is missing says nothing about touching.
        log.not_about_touching = (!self.has_exits).then_some(code::EXIT_MISSED);
        for pair in
            events.windows(2).filter(|it| it[0].is_enter() != it[1].is_enter() && it[0].ids() != it[1].ids())
        {
            self.orders_seen[usize::from(pair[1].is_enter())] = true;
        }
        if !(seen.history.is_at_rest() && events.is_empty()) {
            self.judge_changes(setup, seen, log);
        }
        if self.has_stays {
            if let Some(miss) = self.early_miss.take() {
                self.wrong_stays = vec![miss.fault.bodies()];
                log.file(code::STAY_MISSED.into(), || miss);
            }
            let faults = stays::judge(setup, seen.history, &self.ledger, events, stays);
            for &fault in faults.iter().filter(|it| self.wrong_stays.binary_search(&it.bodies()).is_err()) {
                let was_open = fault.code != code::FALSE_STAY;
                log.file(fault.code.into(), || self.write_up(setup, seen, fault, was_open));
            }
            self.wrong_stays = faults.iter().map(Fault::bodies).collect();
            self.wrong_stays.sort_unstable();
        } else if self.early_miss.is_none() {
            let faults = stays::judge(setup, seen.history, &self.ledger, events, stays);
            self.early_miss = faults.first().map(|&fault| self.write_up(setup, seen, fault, true));
        }
    }

    fn depends_on(rule: &Rule, seen: &Seen<'_>) -> bool {
        let Reported { events, stays, .. } = seen.frame.reported;
        !stays.is_empty() || (matches!(rule, Rule::Events(_)) && !(events.is_empty() && seen.near.is_empty()))
    }

    /// One-way layers go with each-side events.
    fn takes(setup: &Setup) -> bool {
        let terms = &setup.terms;
        terms.layers != Layers::OneWay || terms.events == Events::EachSide || terms.declares("layers")
    }
}

impl ContactJudge {
    /// How many pairs it remembers, with each side of a pair as one.
    pub fn pairs(&self, setup: &Setup) -> usize {
        self.ledger.len() / (1 + usize::from(each_side(setup)))
    }

    fn judge_changes(&mut self, setup: &Setup, seen: &Seen<'_>, log: &mut Log) {
        let Seen { history, frame, near, .. } = seen;
        // Each event may turn an earlier fault into a late one, which adds none.
        let room = log.hopeless.saturating_sub(log.faults());
        self.ledger.give_up_at = Some(room.saturating_add(frame.reported.events.len() as u64));
        let (lapses, step) =
            (self.ledger.judge(setup, history, near, &frame.reported.events), history.step_count);
        for &((a, b), is_seen) in self.ledger.passages.iter().filter(|((a, b), _)| a < b) {
            *(if is_seen { &mut self.seen_passages } else { &mut self.unseen_passages }) += 1;
            // With latency the event may yet come.
            if !is_seen && self.first_unseen.is_none() && setup.terms.latency == 0 {
                let line = frame.line.map_or_else(String::new, |line| format!("line {line}, "));
                self.first_unseen =
                    Some(format!("{line}step {step}, bodies {} and {}", (frame.name)(a), (frame.name)(b)));
            }
        }
        self.latest.retain(|(then, ..)| then + LATE >= step);
        let mut filed = IdMap::default();
        for lapse in lapses {
            let write_up = || self.write_up(setup, seen, lapse.fault, lapse.was_open);
            let missed = lapse.replaces.and_then(|missed| {
                self.latest
                    .iter()
                    .find_map(|(due, line, kinds)| Some((missed, *kinds.get(&missed.place)?, *due, *line)))
            });
            if let Some((missed, kind, due, line)) = missed {
                let original = log.withdraw(kind, missed);
                log.file(code::LATE.into(), || {
                    let it = original.unwrap_or_else(write_up);
                    let finding = Finding { step: Some(due), line, ..it.finding };
                    Occurrence { finding, note: format!("It came in step {step}."), ..it }
                });
                self.longest_delay = self.longest_delay.max(step - due);
            } else {
                let kind = Kind {
                    code: lapse.fault.code,
                    is_about_touching: is_about_touching(setup, seen, lapse.fault),
                };
                log.file(kind, write_up);
                filed.entry(lapse.fault.place).or_insert(kind);
            }
        }
        self.latest.extend((!filed.is_empty()).then_some((step, frame.line, filed)));
    }

    fn write_up(&self, setup: &Setup, seen: &Seen<'_>, fault: Fault, was_open: bool) -> Occurrence {
        let mut pair = Pair::of(seen, fault);
        let has_stays = self.has_stays || fault.code == code::STAY_MISSED;
        pair.script.stay = has_stays;
        let crossing = if fault.code == code::TUNNELLING { Crossing::Reported } else { Crossing::Ignored };
        let mut world = oracle::Contacts::under(&setup.terms.with(&Rule::Crossing(crossing)));
        let play = |step| {
            let events = world.advance(step).unwrap_or_default();
            Signal::joined(events, if has_stays { world.stays() } else { Vec::new() })
        };
        let want: Vec<Vec<Signal>> = pair.script.steps.iter().map(play).collect();
        let own = |Reported { events, stays, .. }: &Reported| {
            let events = events.iter().filter_map(|it| Some(Event::new(it.is_enter(), pair.own(it.ids())?)));
            Signal::joined(events.collect(), stays.iter().filter_map(|&ids| pair.own(ids)).collect())
        };
        // With latency, what the game had reported before the remembered steps is not known any more.
        let was_open = was_open && setup.terms.latency == 0;
        let enters = [Event::Enter(Id(1), Id(2)), Event::Enter(Id(2), Id(1))].map(Signal::Change);
        let opened = match setup.terms.latency {
            0 => enters[..usize::from(was_open) * (1 + usize::from(each_side(setup)))].to_vec(),
            _ => want[0].clone(),
        };
        let got: Vec<Vec<Signal>> = std::iter::once(opened).chain(seen.recent.iter().map(own)).collect();
        let was_in_contact = was_open && !want[0].is_empty();
        pair.write_up(&got, &want, was_in_contact.then_some("they are in contact"))
    }
}

/// Whether the two bodies exactly touch, and the other answer to that would excuse the fault.
fn is_about_touching(setup: &Setup, seen: &Seen<'_>, fault: Fault) -> bool {
    let tracks = fault.bodies().and_then(|(a, b)| seen.history.alive(a).zip(seen.history.alive(b)));
    let Some((a, b)) = tracks.map(|(a, b)| (a.now(), b.now())).filter(|(a, b)| a.touches(b)) else {
        return false;
    };
    let touch = touch_under(&setup.terms, &a.aabb, &b.aabb);
    let if_hit = [code::ENTER_MISSED, code::REENTRY, code::REUSE, code::LAYER_MISSED, code::FALSE_EXIT];
    (!touch.allows(false) && if_hit.contains(&fault.code))
        || (!touch.allows(true) && [code::FALSE_ENTER, code::EXIT_MISSED].contains(&fault.code))
}

impl Readings<ContactJudge> {
    pub fn of_contacts(setup: &Setup, contract: &Contract) -> Self {
        let setup = loosened(setup, &[Rule::Crossing(Crossing::Either), Rule::Order(Order::Any)]);
        let events = [Events::Pair, Events::EachSide].map(Rule::Events).to_vec();
        let stay = [Stay::AfterEnter, Stay::WithEnter].map(Rule::Stay).to_vec();
        Self::new(&setup, contract, vec![events], vec![stay])
    }

    /// The report, and a warning of moves that went unseen.
    pub fn contacts_report(&self, contract: &Contract, steps: u64) -> (SuiteReport, Option<String>) {
        let best = self.best();
        let (terms, judge) = (&best.setup.terms, &best.judge);
        let mut suite = self.report(steps, if judge.has_stays { &[] } else { &["stay"] });
        let crossing = match (judge.seen_passages, judge.unseen_passages) {
            (0, 0) => None,
            (0, _) => Some(Crossing::Ignored),
            (_, 0) => Some(Crossing::Reported),
            _ => Some(Crossing::Either),
        };
        let order = match judge.orders_seen {
            [false, false] => None,
            [false, true] => Some(Order::ExitsFirst),
            [true, false] => Some(Order::EntersFirst),
            [true, true] => Some(Order::Any),
        };
        note_convention(&mut suite, &Rule::Crossing(terms.crossing), crossing.map(Rule::Crossing));
        note_convention(&mut suite, &Rule::Order(terms.order), order.map(Rule::Order));
        suite
            .untested
            .extend((!judge.has_stays).then(|| Untested::new("stay", "the recording has no stay event")));

        let mut findings = best.log.findings(terms);
        for finding in &mut findings {
            let is = |code: &Code| code.name == finding.code;
            let lacks_exit = [code::EXIT_MISSED, code::STALE, code::STALE_DISABLED, code::STALE_FILTERED];
            let rules = [
                (!judge.has_exits && lacks_exit.into_iter().any(is), Rule::Exits(false)),
                (is(code::LATE), Rule::Latency(terms.latency + judge.longest_delay)),
                (is(code::STALE), Rule::OnRemove(Parting::Silent)),
                (is(code::STALE_DISABLED), Rule::OnDisable(Parting::Silent)),
            ];
            let rule = rules.into_iter().find(|(applies, _)| *applies);
            finding.remedies.extend(rule.map(|(_, rule)| Remedy::Allowance(format!("[contacts] {rule}"))));
        }
        // One recording need not show every fault that a game has, so an accepted one is never stale here.
        suite.sort_findings(findings, contract);
        let warning = judge.first_unseen.as_ref().map(|first| {
            format!(
                "tunnelling: {} passed right through a body unseen, first at {first}. [limits] or crossing = \"reported\" makes this a finding.",
                count(judge.unseen_passages, "move")
            )
        });
        (suite, warning)
    }
}
