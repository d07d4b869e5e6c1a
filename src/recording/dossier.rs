//! The findings of a recording: each kind once, with its count and the history of its first two bodies.

use std::collections::VecDeque;

use super::{Frame, Position};
use crate::contract::{Crossing, Parting, Rule, Touch};
use crate::geometry::Rect;
use crate::oracle;
use crate::oracle::overlap::{Relation, relation};
use crate::oracle::script::{Body, Event, Id, Op, Step};
use crate::runner::report::{Finding, Remedy};
use crate::runner::tribunal::convention_code;
use crate::suite::contacts::Contacts;
use crate::suite::contacts::ledger::{Lapse, each_side};
use crate::suite::contacts::naming::code;
use crate::suite::script::stage::{Presence, Stage, State, Track};
use crate::suite::script::{Script, timeline};
use crate::suite::{Code, Fault, Picture, Setup, Suite};
use crate::text::json::ToJson;

/// A missing event may turn out to be late. So of each kind a few are written up, in case the first ones are.
const SPARE: usize = 8;

#[derive(Clone)]
struct Kind {
    code: String,
    count: u64,
    /// The earliest occurrences.
    first: Vec<(Fault, Finding)>,
}

#[derive(Clone, Default)]
pub(super) struct Dossier {
    kinds: Vec<Kind>,
    /// The latest faults, with the code under which each was filed.
    latest: VecDeque<(Fault, String, Position)>,
    pub faults: u64,
    /// The most steps by which an event came after it was due.
    longest_delay: u64,
    pub seen_passages: u64,
    pub unseen_passages: u64,
    pub first_unseen: Option<(Position, [String; 2])>,
}

impl Dossier {
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().filter(|kind| kind.count > 0).map(|kind| kind.code.as_str())
    }

    /// In the order in which they first show, each with the allowance that excuses it, if one does.
    pub fn findings(&self, setup: &Setup, has_exits: bool) -> Vec<Finding> {
        let allowance = |name: &str| {
            let is = |code: &Code| code.name == name;
            let lacks_exit = [code::EXIT_MISSED, code::STALE, code::STALE_DISABLED, code::STALE_FILTERED];
            let rules = [
                (is(code::LATE), Rule::Latency(setup.terms.latency + self.longest_delay)),
                (is(code::STALE), Rule::OnRemove(Parting::Silent)),
                (is(code::STALE_DISABLED), Rule::OnDisable(Parting::Silent)),
                (!has_exits && lacks_exit.into_iter().any(is), Rule::Exits(false)),
            ];
            let (_, rule) = rules.into_iter().find(|(applies, _)| *applies)?;
            Some(Remedy::Allowance(format!("[{}] {rule}", Contacts::NAME)))
        };
        let finding = |kind: &Kind| {
            let remedies = allowance(&kind.code).into_iter().collect();
            Some(Finding { count: kind.count, remedies, ..kind.first.first()?.1.clone() })
        };
        let mut findings: Vec<Finding> =
            self.kinds.iter().filter(|kind| kind.count > 0).filter_map(finding).collect();
        findings.sort_by_key(|finding| finding.step);
        findings
    }

    fn kind(&mut self, code: &str) -> &mut Kind {
        let at = self.kinds.iter().position(|kind| kind.code == code).unwrap_or_else(|| {
            self.kinds.push(Kind { code: code.into(), count: 0, first: Vec::new() });
            self.kinds.len() - 1
        });
        &mut self.kinds[at]
    }

    pub fn record(
        &mut self,
        setup: &Setup,
        stage: &Stage,
        frame: &Frame<'_>,
        recent: &VecDeque<Vec<Event>>,
        lapses: &[Lapse],
        passages: &[((Id, Id), bool)],
    ) {
        let position = Position { step: stage.step_count, line: frame.line };
        for &((a, b), seen) in passages.iter().filter(|((a, b), _)| a < b) {
            *(if seen { &mut self.seen_passages } else { &mut self.unseen_passages }) += 1;
            // With latency the event may yet come.
            if !seen && self.first_unseen.is_none() && setup.terms.latency == 0 {
                self.first_unseen = Some((position, [a, b].map(frame.name)));
            }
        }
        self.latest.retain(|(.., then)| then.step + 16 > position.step);
        for lapse in lapses {
            let write_up =
                |code: &str, position| write_up(setup, stage, frame, recent, lapse, code, position);
            if let Some(at) = self.latest.iter().rposition(|(fault, ..)| Some(*fault) == lapse.replaces) {
                let (missed, name, due) = self.latest[at].clone();
                self.longest_delay = self.longest_delay.max(position.step - due.step);
                let kind = self.kind(&name);
                let written = kind.first.iter().position(|(fault, _)| *fault == missed);
                // The last one written up stays while there are others like it.
                let keep = kind.first.len() == 1 && kind.count > 1;
                kind.count -= 1;
                let original =
                    written.map(|at| if keep { kind.first[at].1.clone() } else { kind.first.remove(at).1 });
                self.file(code::LATE.name, lapse.fault, || {
                    let late = write_up(code::LATE.name, due);
                    let why = format!("{} It came in step {}.", late.why, position.step);
                    Finding {
                        code: late.code.clone(),
                        why,
                        cause: late.cause.clone(),
                        ..original.unwrap_or(late)
                    }
                });
            } else {
                let name =
                    broken_touching(setup, stage, lapse).unwrap_or_else(|| lapse.fault.code.name.into());
                self.faults += 1;
                self.file(&name, lapse.fault, || write_up(&name, position));
                self.latest.push_back((lapse.fault, name, position));
            }
        }
    }

    fn file(&mut self, code: &str, fault: Fault, write_up: impl FnOnce() -> Finding) {
        let kind = self.kind(code);
        kind.count += 1;
        if kind.first.len() < SPARE {
            kind.first.push((fault, write_up()));
        }
    }
}

/// The code of a fault about two bodies that exactly touch, which the other convention would excuse.
fn broken_touching(setup: &Setup, stage: &Stage, lapse: &Lapse) -> Option<String> {
    let (_, a, b) = lapse.fault.place?;
    let (a, b) = (stage.alive(a)?.now(), stage.alive(b)?.now());
    let excused = match setup.terms.touching {
        Touch::Hit => {
            &[code::ENTER_MISSED, code::REENTRY, code::REUSE, code::LAYER_MISSED, code::FALSE_EXIT][..]
        }
        _ => &[code::FALSE_ENTER, code::EXIT_MISSED],
    };
    let touches = relation(&a.aabb, &b.aabb) == Relation::Touching && setup.terms.touching != Touch::Either;
    (touches && excused.contains(&lapse.fault.code))
        .then(|| convention_code("touching", setup.terms.declares("touching")))
}

fn write_up(
    setup: &Setup,
    stage: &Stage,
    frame: &Frame<'_>,
    recent: &VecDeque<Vec<Event>>,
    lapse: &Lapse,
    code: &str,
    position: Position,
) -> Finding {
    let (_, a, b) = lapse.fault.place.unwrap_or((0, Id(0), Id(0)));
    // The script has ids 1 and 2, whatever the recording calls them.
    let short = |id: Id| Id(if id == a { 1 } else { 2 });
    let name = |id: Id| (frame.name)(if id == Id(1) { a } else { b });
    let script = history(stage, a, b);
    let crossing = if lapse.fault.code == code::TUNNELLING { Crossing::Reported } else { Crossing::Ignored };
    let mut world = oracle::Contacts::under(&setup.terms.with(&Rule::Crossing(crossing)));
    let want: Vec<Vec<Event>> =
        script.steps.iter().map(|step| world.advance(step).unwrap_or_default()).collect();
    let own = |events: &Vec<Event>| {
        let about_pair = events.iter().filter(|event| event.ids() == (a, b) || event.ids() == (b, a));
        about_pair
            .map(|event| Event::new(event.is_enter(), (short(event.ids().0), short(event.ids().1))))
            .collect()
    };
    let before = [Event::Enter(Id(1), Id(2)), Event::Enter(Id(2), Id(1))];
    let opened = if setup.terms.latency > 0 {
        want[0].clone()
    } else {
        before[..usize::from(lapse.was_open) * (1 + usize::from(each_side(setup)))].to_vec()
    };
    let got: Vec<Vec<Event>> = std::iter::once(opened).chain(recent.iter().map(own)).collect();
    let mut moments =
        timeline::moments(&script, Some(&got), &want, Some((script.steps.len() - 1, Id(1), Id(2))), &name);
    for (moment, number) in moments.iter_mut().zip(stage.step_count + 1 - script.steps.len() as u64..) {
        moment.number = number;
    }
    moments.retain(|moment| moment.number > 0);
    let (why, cause) = if code == lapse.fault.code.name {
        (lapse.fault.code.why.to_owned(), lapse.fault.code.cause)
    } else {
        (
            format!(
                "The two bodies exactly touch, and this is not handled as touching = \"{}\".",
                setup.terms.touching
            ),
            "Two places in the code decide touching differently.",
        )
    };
    Finding {
        suite: Contacts::NAME.into(),
        code: code.into(),
        case: script.to_json(),
        got: got.to_json(),
        want: want.to_json(),
        why: format!(
            "Bodies {} and {}: {}{}",
            (frame.name)(a),
            (frame.name)(b),
            why[..1].to_lowercase(),
            &why[1..]
        ),
        cause: cause.into(),
        line: position.line,
        step: Some(position.step),
        picture: Some(Picture::Timeline(moments)),
        ..Finding::default()
    }
}

/// The two bodies as they stood before the remembered steps, and what was done to them since.
fn history(stage: &Stage, a: Id, b: Id) -> Script {
    let mut changes: Vec<(u64, Op<Rect>)> = Vec::new();
    for (id, own) in [(a, Id(1)), (b, Id(2))].into_iter().take(if a == b { 1 } else { 2 }) {
        stage.lives(id).iter().for_each(|track| changes.extend(operations(track, own)));
    }
    changes.sort_by_key(|(tick, _)| *tick);
    let spans = std::iter::once((0, stage.horizon()))
        .chain(stage.remembered().iter().map(|&(first, last)| (first, last + 1)));
    let step = |(first, end): (u64, u64)| Step {
        dt: stage.dt,
        ops: changes.iter().filter(|(tick, _)| (first..end).contains(tick)).map(|(_, op)| *op).collect(),
    };
    Script { steps: spans.map(step).collect() }
}

/// The operations that give a track its remembered states.
fn operations(track: &Track, id: Id) -> Vec<(u64, Op<Rect>)> {
    let first = track.states[0];
    let mut all =
        vec![(first.since, Op::Add(Body { filter: first.filter, ..Body::new(id, first.aabb.rect) }))];
    let mut last = State { presence: Presence::Active, ..first };
    for state in &track.states {
        let changes = [
            (state.aabb.rect != last.aabb.rect, Op::Move(id, state.aabb.rect)),
            (state.filter != last.filter, Op::Filter(id, state.filter)),
            (state.presence == Presence::Disabled && last.presence != Presence::Disabled, Op::Disable(id)),
            (state.presence == Presence::Active && last.presence == Presence::Disabled, Op::Enable(id)),
            (state.presence == Presence::Removed, Op::Remove(id)),
        ];
        all.extend(changes.into_iter().filter(|(changed, _)| *changed).map(|(_, op)| (state.since, op)));
        last = *state;
    }
    all
}
