//! Names what went wrong with a pair, and what kind of change it went through.

use super::channel::Pairing;
use crate::model::Code;
use crate::model::verdict::class_if;
use crate::oracle::script::{Filter, Id};
use crate::script::history::{History, Obstacle, Presence, Track, sample};
use crate::setup::Setup;

pub(crate) mod code {
    crate::model::codes! {
        ENTER_MISSED = "enter-missed" symptom of ["event-late"],
            "The two bodies came into contact, but there is no enter.",
            "The pair is not found, or it is mistaken for one that is in contact already.";
        CONTAINMENT = "containment-missed" part of ["enter-missed"] symptom of ["event-late"],
            "One body came to lie wholly inside the other, but there is no enter.",
            "The overlap test looks for a corner inside the other box, or for edges that cross.";
        REENTRY = "reentry-missed" part of ["enter-missed", "exit-missed", "false-exit"] symptom of ["event-late"],
            "The two bodies met again after parting, but there is no second enter.",
            "The pair stays on a list of those already seen. Take it off when the contact ends.";
        REUSE = "reused-id-inherits-contact" part of ["enter-missed", "stale-contact-after-removal"] symptom of ["event-late"],
            "A new body with the id of a removed one is in contact, but there is no enter for it.",
            "Contacts are kept by id and outlive their body. End them in the removal itself, or add a generation to the key.";
        ENABLE = "enter-missed-after-enable" part of ["enter-missed", "reentry-missed", "stale-contact-after-disable"] symptom of ["event-late"],
            "A body was enabled while it overlaps another, but there is no enter.",
            "Enabling does not look for contacts, or the old contact was never cleared.";
        UNMASK = "enter-missed-after-filter" part of ["enter-missed", "reentry-missed", "stale-contact-after-filter"] symptom of ["event-late"],
            "New layers or masks let two overlapping bodies interact, but there is no enter.",
            "Masks are tested only when a body moves or a pair is first found.";
        LAYER_MISSED = "layer-contact-missed" part of ["enter-missed", "containment-missed", "reentry-missed", "reused-id-inherits-contact", "enter-missed-after-enable", "enter-missed-after-filter"] symptom of ["event-late"],
            "The bodies overlap and their layers and masks match, but there is no enter.",
            "Layer bits are cut to a narrower type, or compared for equality instead of with a bitwise and.";
        LOST = "event-lost-in-callback" part of ["enter-missed", "exit-missed"] symptom of ["event-late"],
            "A body removed itself in a callback, and another pair lost its event.",
            "The list of pairs or bodies is changed while it is walked. Defer the removal, or walk a copy.";
        EXIT_MISSED = "exit-missed" symptom of ["event-late"],
            "The two bodies parted, but there is no exit.",
            "Only pairs that are still near each other are looked at, so one that parts is never closed.";
        STALE = "stale-contact-after-removal" part of ["exit-missed"] symptom of ["event-late"],
            "A body was removed while in contact, but there is no exit.",
            "Removal drops the body without ending its contacts, so the other body believes that it is still touched.";
        STALE_DISABLED = "stale-contact-after-disable" part of ["exit-missed"] symptom of ["event-late"],
            "A body was disabled while in contact, but there is no exit.",
            "Disabled bodies are skipped, and so their contacts are never ended.";
        STALE_FILTERED = "stale-contact-after-filter" part of ["exit-missed", "layers-ignored"] symptom of ["event-late"],
            "New layers or masks rule out a pair that was in contact, but there is no exit.",
            "Masks are tested only when a contact begins.";
        LATE = "event-late",
            "The event comes, but in a later step than the change that causes it.",
            "Detection runs before the operations are applied, or events are queued for the next step.";
        FALSE_ENTER = "false-enter" symptom of ["event-late"],
            "There is a gap between the two bodies, but there is an enter.",
            "A skin or a fattened box counts as contact, or an old position is still in use.";
        FALSE_EXIT = "false-exit" symptom of ["event-late"],
            "The two bodies are still in contact, but there is an exit.",
            "A move, a change or a long rest drops the contact, or another pair's exit is given to this one.";
        REPEATED = "enter-repeated" part of ["exit-missed"] symptom of ["event-late"],
            "The two bodies are in contact already, but there is another enter.",
            "Overlap is reported in place of its beginning, or the pair is found twice.";
        UNMATCHED = "exit-without-enter" part of ["enter-missed"] symptom of ["event-late"],
            "The two bodies were not in contact, but there is an exit.",
            "The exit is sent twice, or for a pair that never had its enter.";
        LAYERS_IGNORED = "layers-ignored" symptom of ["event-late"],
            "The layers and masks of the two bodies rule the contact out, but there is an enter.",
            "A mask is not tested, is tested against the wrong body, or is not updated.";
        DISABLED = "disabled-body-enters" symptom of ["event-late"],
            "One of the bodies is disabled, but there is an enter.",
            "Disabling is ignored, or a move or a change enables the body again.";
        DEAD = "dead-body-enters" part of ["stale-contact-after-removal"] symptom of ["event-late"],
            "The enter names a body that does not exist.",
            "A removed body stays in the broad phase, or an id is cut to a narrower type.";
        SELF = "self-contact",
            "The event names one body twice.",
            "A query returns the body that asked.";
        TUNNELLING = "tunnelling" part of ["enter-missed"],
            "One body passed right through the other within a step, and there is no event.",
            "Overlap is tested only at the end of a step. Sweep the move, or take more substeps: `hitproof tunnel` says how many.";
        STAY_MISSED = "stay-missed",
            "The two bodies are still in contact, but there is no stay.",
            "Stays are sent only for bodies that moved, stop when a body sleeps, or are lost with another pair's event.";
        FALSE_STAY = "false-stay",
            "There is a stay, but the two bodies are not in a contact that began earlier.",
            "Stays are sent from the last step's list of contacts, or from a list that removal, disabling or a new mask does not clear.";
        STAY_REPEATED = "stay-repeated",
            "The contact gets more than one stay in a step.",
            "The pair is found twice, or each substep sends its own.";
        ORDER = "order-mismatch",
            "The step's enters and exits are not in the order that the contract declares.",
            "Some events are sent from inside an operation, or in the order in which pairs are found.";
    }
}

pub(crate) mod class {
    use crate::model::verdict::ROOM;

    crate::suite::script::world_classes! {
        CONTAINMENT = "containment" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        REENTRY = "re-entry" needs ROOM;
        DELETION = "deletion-during-contact" needs ROOM;
        TUNNELLING = "tunnelling" needs "[limits] with a step longer than wall and size together, or a world that reports crossings";
        LAYERS = "layers" needs "the capability `layers`";
        DISABLE = "enable" needs "the capability `enable`";
        REUSE = "reuse-ids" needs "the capability `reuse-ids`";
        REACTION = "reactions" needs "the capability `reactions`";
        CROWD = "crowd" needs "room for 32 bodies in the domain", hint "It fails only in crowds: look for a fixed capacity, or keys that collide.";
        STAY = "stay" needs "the capability `stay`";
        PARTING = "parting";
    }
}

/// The code of an event that nothing explains.
pub(super) fn unexpected(
    (me, other): (Id, Id),
    enter: bool,
    is_open: bool,
    newest: Option<&Pairing<'_>>,
) -> &'static Code {
    let obstacle = newest
        .map(Pairing::now)
        .map_or(Some(Obstacle::Removed), |now| (!now.contact.yes).then_some(now.obstacle));
    match (enter, is_open, obstacle) {
        _ if me == other => code::SELF,
        (false, true, _) => code::FALSE_EXIT,
        (false, false, _) => code::UNMATCHED,
        (true, _, None) => code::REPEATED,
        (true, _, Some(Obstacle::Gap)) => code::FALSE_ENTER,
        (true, _, Some(Obstacle::Layers)) => code::LAYERS_IGNORED,
        (true, _, Some(Obstacle::Disabled)) => code::DISABLED,
        (true, _, Some(Obstacle::Removed)) => code::DEAD,
    }
}

/// The code of an event that is overdue.
pub(super) fn missing(
    history: &History,
    pairing: &Pairing<'_>,
    enter: bool,
    met_before: bool,
) -> &'static Code {
    let [me, other] = pairing.tracks;
    let either = |holds: &dyn Fn(&Track) -> bool| holds(me) || holds(other);
    if history.reacted && !either(&|track| track.now().presence == Presence::Leaving) {
        return code::LOST;
    }
    if !enter {
        return match pairing.samples.iter().find(|sample| sample.current).unwrap_or(pairing.now()).obstacle {
            Obstacle::Gap => code::EXIT_MISSED,
            Obstacle::Layers => code::STALE_FILTERED,
            Obstacle::Disabled => code::STALE_DISABLED,
            Obstacle::Removed => code::STALE,
        };
    }
    let uses_bits = |track: &Track, most: u64| {
        Some(track.now().filter).is_some_and(|it| it != Filter::default() && it.layer | it.mask > most)
    };
    let reasons = [
        (either(&|track| uses_bits(track, 3)), code::LAYER_MISSED),
        (!met_before && either(&|track| track.reused), code::REUSE),
        (
            either(&|track| track.states.iter().any(|state| state.presence == Presence::Disabled)),
            code::ENABLE,
        ),
        (either(&|track| track.states.iter().any(|state| state.filter != track.now().filter)), code::UNMASK),
        (met_before, code::REENTRY),
        (me.now().is_nested(other.now()), code::CONTAINMENT),
        (either(&|track| uses_bits(track, 1)), code::LAYER_MISSED),
    ];
    reasons.into_iter().find(|(holds, _)| *holds).map_or(code::ENTER_MISSED, |(_, code)| code)
}

/// The classes of what happened to a pair in the last step.
pub(super) fn classes(setup: &Setup, history: &History, me: &Track, other: &Track, met_before: bool) -> u64 {
    let before = history.start() - 1;
    let (was, is) =
        (sample(setup, me.at(before), other.at(before)), sample(setup, Some(me.now()), Some(other.now())));
    let (a, b) = (me.now(), other.now());
    let (begins, ends) = (!was.contact.yes && !is.contact.no, !was.contact.no && !is.contact.yes);
    class_if(begins && a.is_nested(b), class::CONTAINMENT)
        | class_if(is.obstacle == Obstacle::Gap && a.touches_exactly(setup, b), class::TOUCHING)
        | class_if(begins && met_before, class::REENTRY)
        | class_if(ends && is.obstacle == Obstacle::Removed, class::DELETION)
        | class_if(is.obstacle == Obstacle::Layers, class::LAYERS)
        | class_if(ends && is.obstacle == Obstacle::Disabled, class::DISABLE)
        | class_if(begins && (me.reused || other.reused), class::REUSE)
        | class_if(is.contact.yes && (me.removes_itself || other.removes_itself), class::REACTION)
        | class_if(ends, class::PARTING)
}
