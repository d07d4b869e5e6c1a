//! The faults of damage rules, and the kinds of case.

pub(crate) mod code {
    crate::model::codes! {
        MISSED = "hit-missed",
            "The hazard met a target, but deals no hit.",
            "The contact is not found, or another target or hazard has used up the hit.";
        CONTAINMENT = "containment-missed" part of ["hit-missed"],
            "The hazard and the target lie one inside the other, but there is no hit.",
            "The overlap test looks for a corner inside the other box, or for edges that cross.";
        REENTRY = "reentry-missed" part of ["hit-missed"],
            "The hazard met the target again after they had parted, but deals no hit.",
            "The target stays on the hazard's list of those already hit after the contact has ended.";
        REUSE = "reused-id-inherits-state" part of ["hit-missed", "reentry-missed"],
            "A new body with the id of a removed one is in contact, but there is no hit.",
            "What was hit, or which hazard is spent, is kept by id and outlives the body.";
        TUNNELLING = "tunnelling" part of ["hit-missed"],
            "A shot within the limits passed right through the other body, and there is no hit.",
            "Overlap is tested only at the end of a step, or in too few substeps. `hitproof tunnel` says how many are enough.";
        EVERY_STEP = "damage-every-frame",
            "The hazard hits in every step of the contact, so its damage depends on the step rate.",
            "Overlap is taken for entry, or the timer is never set back.";
        REPEATED = "hit-repeated" symptom of ["damage-every-frame"],
            "The hazard hits again although the contact has not been broken.",
            "A move or a change of either body drops the contact, or the pair is found twice.";
        FRAMES = "timer-counts-frames",
            "The hits come a fixed number of steps apart, however long the steps are.",
            "The timer counts steps, or adds a constant in place of each step's dt.";
        EARLY = "periodic-hit-early" symptom of ["damage-every-frame", "timer-counts-frames"],
            "The periodic hazard hits more than a step before its interval is up.",
            "The timer is set off by another target, outlives its contact, runs twice in a step, or spreads the hits of a long step over the next ones.";
        LATE = "periodic-hit-late" part of ["hit-missed"] symptom of ["timer-counts-frames"],
            "The periodic hazard's hit is more than a step overdue.",
            "The timer is set back by another target or by a move, loses its remainder, or caps the time or the hits of a long step.";
        SEVERAL = "once-hits-several",
            "A hazard that is consumed by its first hit hits more than one target in a step.",
            "It is marked as spent only after the loop over its targets. If it is meant to be an explosion, its rule is `blast`.";
        SPENT = "spent-hazard-hits",
            "A hazard that is consumed by its first hit hits again in a later step.",
            "Being spent is not recorded, is kept for each target, or is forgotten when the hazard changes.";
        SPARED = "blast-misses-target" part of ["hit-missed"],
            "A blast hits one target that it touches, but not another.",
            "It is marked as spent, or removed, inside the loop over its targets.";
        PIERCES_AGAIN = "pierce-hits-again" symptom of ["damage-every-frame"],
            "A hazard that hits each target once in its life hits the same target again.",
            "A target leaves the list of those already hit when the contact ends, or only the last one is remembered.";
        INVULNERABLE = "hit-while-invulnerable" symptom of ["damage-every-frame", "timer-counts-frames"],
            "The target is hit more than a step before its cooldown is over.",
            "The cooldown is kept for each hazard, is cleared when a contact ends, starts only after the loop over the hazards, or runs twice in a step.";
        STILL_INVULNERABLE = "cooldown-hit-late" part of ["hit-missed"] symptom of ["timer-counts-frames"],
            "The target is in a hazard and its cooldown has been over for more than a step, but there is no hit.",
            "Only the start of a contact is tested, the cooldown runs only in contact or only out of it, or every touch starts it again.";
        UNEVEN = "pulse-misses-target" part of ["hit-missed"],
            "The hazard has one pulse for all that are in it, but it hits this target less often in the step than another.",
            "The timer is set back inside the loop over the targets, or each target has a timer of its own.";
        FALSE = "false-hit",
            "The hazard hits a target that it is not in contact with.",
            "The timer or the contact outlives the overlap, or an old position is still in use.";
        DEAD = "dead-body-hit" part of ["false-hit"],
            "The hit names a body that has been removed.",
            "The timer or the contact outlives its body.";
        DISABLED = "disabled-body-hit" part of ["false-hit"],
            "The hit names a disabled body.",
            "Disabling does not end the contact.";
        LAYERS = "layers-ignored" part of ["false-hit"],
            "The layers and masks of the two bodies rule the hit out.",
            "A mask is not tested, is tested only on entry, or is tested against the wrong body.";
        ROLES = "wrong-roles",
            "The hit is not dealt by a hazard to a target.",
            "The two ids are swapped, or hazards hit each other.";
    }
}

pub(crate) mod class {
    use crate::model::verdict::ROOM;

    crate::suite::script::world_classes! {
        ENTRY = "entry" needs "\"entry\" among `rules`", hint "It fails only under the rule `entry`.";
        PERIODIC = "periodic" needs "\"periodic\" among `rules`", hint "It fails only under the rule `periodic`.";
        ONCE = "once" needs "\"once\" among `rules`", hint "It fails only under the rule `once`.";
        CONTACT = "contact" needs "\"contact\" among `rules`", hint "It fails only under the rule `contact`.";
        PIERCE = "pierce" needs "\"pierce\" among `rules`", hint "It fails only under the rule `pierce`.";
        BLAST = "blast" needs "\"blast\" among `rules`", hint "It fails only under the rule `blast`.";
        RATES = "step-rates" needs "a domain without a fixed `dt`";
        SEVERAL = "several-at-once" needs "room for 3 bodies in the domain", hint "It fails only with several contacts at once.";
        CONTAINMENT = "containment" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        REENTRY = "re-entry" needs ROOM;
        DELETION = "deletion-during-contact" needs ROOM;
        TUNNELLING = "tunnelling" needs "[limits] with a step longer than wall and size together";
        LAYERS = "layers" needs "the capability `layers`";
        DISABLE = "enable" needs "the capability `enable`";
        REUSE = "reuse-ids" needs "the capability `reuse-ids`";
    }
}
