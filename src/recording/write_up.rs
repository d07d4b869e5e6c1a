//! What happened to the two bodies of a fault, as a script and as a timeline.

use super::Seen;
use super::log::Occurrence;
use crate::model::Fault;
use crate::oracle::script::{Body, Id, Op, Step};
use crate::picture::Picture;
use crate::report::Finding;
use crate::script::answer::Output;
use crate::script::history::{History, Presence, State, Track};
use crate::script::{Geometry, Script, timeline};
use crate::text::json::ToJson;

/// The two bodies of a fault. Its script calls them 1 and 2, whatever the recording does.
pub(super) struct Pair<'a> {
    seen: &'a Seen<'a>,
    fault: Fault,
    ids: [Id; 2],
    /// Its first step sets the bodies up as they stood. The others are the remembered steps.
    pub script: Script,
}

impl<'a> Pair<'a> {
    pub fn of(seen: &'a Seen<'a>, fault: Fault) -> Self {
        let (_, a, b) = fault.place.unwrap_or((0, Id(0), Id(0)));
        Self { seen, fault, ids: [a, b], script: script(seen.history, a, b) }
    }

    /// The script's ids for two of the recording, if they are these two.
    pub fn own(&self, (a, b): (Id, Id)) -> Option<(Id, Id)> {
        let short = |id: Id| Id(if id == self.ids[0] { 1 } else { 2 });
        ([a, b] == self.ids || [b, a] == self.ids).then(|| (short(a), short(b)))
    }

    /// `got` and `want` have a list for each step of the script. `before` is what held before the remembered steps.
    pub fn write_up<T: Output>(&self, got: &[Vec<T>], want: &[Vec<T>], before: Option<&str>) -> Occurrence {
        let Seen { history, frame, .. } = self.seen;
        let name = |id: Id| (frame.name)(self.ids[usize::from(id != Id(1))]);
        let wrong = Some((self.script.steps.len() - 1, Id(1), Id(2)));
        let mut moments = timeline::moments(&self.script, Some(got), want, wrong, &name);
        for (moment, number) in
            moments.iter_mut().zip(history.step_count + 1 - self.script.steps.len() as u64..)
        {
            moment.number = number;
        }
        // The first step is a state: its operations and events did not happen then.
        let standing = self.script.steps[0].ops.iter().map(|op| timeline::describe_state(op, &name));
        moments[0].ops = standing.chain(before.map(str::to_owned)).collect();
        (moments[0].got, moments[0].want, moments[0].dt) = (Some(Vec::new()), Vec::new(), None);
        if moments[0].ops.is_empty() {
            moments.remove(0);
        }
        let finding = Finding {
            case: self.script.to_json(),
            got: got.to_json(),
            want: want.to_json(),
            line: frame.line,
            step: Some(history.step_count),
            picture: Some(Picture::Timeline(moments)),
            ..Finding::default()
        };
        let bodies = format!("Bodies {} and {}", name(Id(1)), name(Id(2)));
        Occurrence { fault: self.fault, finding, bodies, note: String::new() }
    }
}

fn script(history: &History, a: Id, b: Id) -> Script {
    let mut changes: Vec<(u64, Op<Geometry>)> = Vec::new();
    for (id, own) in [(a, Id(1)), (b, Id(2))].into_iter().take(if a == b { 1 } else { 2 }) {
        history.lives(id).iter().for_each(|track| changes.extend(operations(track, own)));
    }
    changes.sort_by_key(|(tick, _)| *tick);
    let remembered = history.remembered().iter().map(|&(first, last)| first..last + 1);
    let step = |ticks: std::ops::Range<u64>| {
        let ops = changes.iter().filter(|(tick, _)| ticks.contains(tick));
        Step::new(history.dt, ops.map(|(_, op)| op.clone()).collect())
    };
    Script { steps: std::iter::once(0..history.horizon()).chain(remembered).map(step).collect(), stay: false }
}

/// The operations that give a track its remembered states.
fn operations(track: &Track, id: Id) -> Vec<(u64, Op<Geometry>)> {
    let (first, &Track { damage, cooldown, .. }) = (&track.states[0], track);
    let body = Body { filter: first.filter, damage, cooldown, ..Body::new(id, first.shape().into_owned()) };
    let mut all = vec![(first.since, Op::Add(body))];
    let mut last = &State { presence: Presence::Active, ..first.clone() };
    for state in &track.states {
        let changes = [
            (state.place != last.place, Op::Move(id, state.shape().into_owned())),
            (state.filter != last.filter, Op::Filter(id, state.filter)),
            (state.presence == Presence::Disabled && last.presence != Presence::Disabled, Op::Disable(id)),
            (state.presence == Presence::Active && last.presence == Presence::Disabled, Op::Enable(id)),
            (state.presence == Presence::Removed, Op::Remove(id)),
        ];
        all.extend(changes.into_iter().filter(|(changed, _)| *changed).map(|(_, op)| (state.since, op)));
        last = state;
    }
    all
}
