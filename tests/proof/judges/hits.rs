//! The damage rules.

use hitproof::contract::{DamageKind, FirstHit, Layers, Rule};

use super::Plain;
use super::table::hits;

#[test]
fn entry_hits_once_each_time_a_contact_begins() {
    hits::<Plain>(
        "
        ok: add 1 0 0 entry, add 2 2 2 => 1,2 / / move 2 9 0 / move 2 2 2 => 1,2
        ok: add 2 0 0 entry, add 1 2 2, add 3 -2 -2 => 2,3 2,1
        ok: add 1 0 0 entry, add 2 2 2 entry
        hit-missed: add 1 0 0 entry, add 2 2 2
        hit-missed: add 1 0 0 entry, add 2 9 0 / / move 2 2 2
        hit-missed: add 1 0 0 entry, add 2 2 2 / => 1,2
        containment-missed: add 1 0 0 entry, add 2 1 1 2 2
        reentry-missed: add 1 0 0 entry, add 2 2 2 => 1,2 / move 2 9 0 / / move 2 2 2
        reused-id-inherits-state: add 1 0 0 entry, add 2 2 2 => 1,2 / remove 2, add 2 2 2
        reused-id-inherits-state: add 1 0 0 entry, add 2 2 2 => 1,2 / remove 1 / add 1 0 0 entry
        hit-repeated: add 1 0 0 entry, add 2 2 2 => 1,2 1,2
        hit-repeated: add 1 0 0 entry, add 2 2 2 => 1,2 / / => 1,2 / => 1,2
        hit-repeated: add 1 0 0 entry, add 2 2 2 => 1,2 / => 1,2 / move 2 1 1 => 1,2
        damage-every-frame: add 1 0 0 entry, add 2 2 2 => 1,2 / => 1,2 / => 1,2
        damage-every-frame: add 1 0 0 entry, add 2 2 2 => 1,2 1,2 / => 1,2 / => 1,2
        # Hits in a row by another body with the same id are no sign of it.
        hit-repeated: add 1 0 0 entry, add 2 2 2 => 1,2 / / => 1,2 / remove 1, add 1 0 0 every=0.125 => 1,2 / => 1,2 / => 1,2
        hit-repeated: add 1 0 0 every=0.125, add 2 2 2 => 1,2 / => 1,2 / => 1,2 / remove 1, add 1 0 0 entry => 1,2 / / => 1,2
        # A broken convention is still told from a plain fault beside it.
        touching-mismatch: add 1 0 0 entry, add 2 4 0, add 3 -2 2 => 1,2
    ",
    );
}

#[test]
fn a_hit_without_a_contact_is_named_for_what_rules_it_out() {
    for rule in ["entry", "once", "every=1"] {
        hits::<Plain>(&format!(
            "
            false-hit: add 1 0 0 {rule}, add 2 5 0 => 1,2
            touching-mismatch: add 1 0 0 {rule}, add 2 4 0 => 1,2
            dead-body-hit: add 1 0 0 {rule} => 1,2
            dead-body-hit: add 1 0 0 {rule}, add 2 9 0 / remove 2 => 1,2
            disabled-body-hit: add 1 0 0 {rule}, disable 1 / add 2 2 2 => 1,2
            layers-ignored: add 1 0 0 mask=2 {rule}, add 2 2 2 mask=2 => 1,2
            wrong-roles: add 1 0 0 {rule}, add 2 9 0 => 2,1
            wrong-roles: add 1 0 0 {rule}, add 2 2 2 {rule} => 1,2
        "
        ));
    }
    hits::<Plain>("wrong-roles: add 1 0 0, add 2 2 2 => 1,2");
}

#[test]
fn once_hits_one_target_one_time() {
    hits::<Plain>(
        "
        ok: add 1 0 0 once, add 2 2 2 => 1,2 / move 2 9 0 / move 2 2 2 / add 3 1 1
        ok: add 1 0 0 once, add 2 2 2, add 3 1 1 => 1,2
        ok: add 1 0 0 once, add 2 2 2, add 3 1 1 => 1,3
        ok: add 1 0 0 once, add 3 1 1 once, add 2 2 2 => 1,2 3,2
        ok: add 1 0 0 once, add 2 4 0 / move 2 2 2 => 1,2
        ok: add 1 0 0 once, add 2 2 2 => 1,2 / remove 1, add 1 0 0 once => 1,2
        hit-missed: add 1 0 0 once, add 2 2 2
        hit-repeated: add 1 0 0 once, add 2 2 2 => 1,2 1,2
        once-hits-several: add 1 0 0 once, add 2 2 2, add 3 1 1 => 1,2 1,3
        spent-hazard-hits: add 1 0 0 once, add 2 2 2 => 1,2 / add 3 1 1 => 1,3
        spent-hazard-hits: add 1 0 0 once, add 2 2 2 => 1,2 / => 1,2
        reused-id-inherits-state: add 1 0 0 once, add 2 2 2 => 1,2 / remove 1, add 1 0 0 once
        # A hazard that has not hit is not spent.
        hit-missed: add 1 0 0 once, add 2 2 2 / add 3 1 1 => 1,3
    ",
    );
}

#[test]
fn a_contact_within_a_step_may_deal_its_hit() {
    hits::<Plain>(
        "
        ok: add 1 0 0 entry, add 2 9 0 / move 2 -9 0
        ok: add 1 0 0 entry, add 2 9 0 / move 2 -9 0 => 1,2
        ok: add 1 0 0 entry / add 2 2 2, remove 2 => 1,2
        ok: add 1 0 0 entry, add 2 2 2 => 1,2 / disable 2, enable 2
        ok: add 1 0 0 entry, add 2 2 2 => 1,2 / disable 2, enable 2 => 1,2
        hit-repeated: add 1 0 0 entry, add 2 2 2 => 1,2 / disable 2, enable 2 => 1,2 1,2
        ok: add 1 0 0 entry / add 2 2 2, disable 2, enable 2 => 1,2
        ok: add 1 0 0 entry / add 2 2 2, disable 2, enable 2 => 1,2 1,2
        hit-repeated: add 1 0 0 entry / add 2 2 2, disable 2, enable 2 => 1,2 1,2 1,2
        false-hit: add 1 0 0 entry, add 2 9 0 / move 2 -9 0 => 1,2 1,2
        false-hit: add 1 0 0 entry, add 2 2 2 => 1,2 / move 2 9 0 => 1,2
    ",
    );
}

#[test]
fn a_margin_lets_a_contact_begin_sooner_or_later() {
    profile!(Skin: Rule::Margin(1.0));
    hits::<Skin>(
        "
        ok: add 1 0 0 entry, add 2 5 0 => 1,2 / move 2 2 0
        ok: add 1 0 0 entry, add 2 3 0 / move 2 2 0 => 1,2
        hit-missed: add 1 0 0 entry, add 2 3 0 / move 2 2 1
        ok: add 1 0 0 once, add 2 3 0 / move 2 2 0 => 1,2
        spent-hazard-hits: add 1 0 0 once, add 2 5 0 => 1,2 / move 2 2 0 => 1,2
        hit-missed: add 1 0 0 entry, add 2 5 0 => 1,2 / move 2 20 0 / move 2 2 1
    ",
    );
}

#[test]
fn under_one_way_layers_the_mask_is_the_hazards() {
    profile!(OneWay: Rule::Layers(Layers::OneWay));
    hits::<OneWay>(
        "
        ok: add 1 0 0 entry, add 2 2 2 mask=0 => 1,2
        ok: add 1 0 0 mask=0 entry, add 2 2 2
        layers-mismatch: add 1 0 0 mask=0 entry, add 2 2 2 => 1,2
    ",
    );
}

#[test]
fn the_first_hit_of_a_timer_has_no_bearing_on_entry() {
    profile!(Delayed: Rule::FirstHit(FirstHit::AfterInterval));
    hits::<Delayed>(
        "
        ok: add 1 0 0 entry / add 2 2 2, remove 2 => 1,2
        dead-body-hit: add 1 0 0 every=1 / add 2 2 2, remove 2 => 1,2
    ",
    );
}

#[test]
fn pierce_hits_each_target_one_time() {
    profile!(Piercing: Rule::Rules(vec![DamageKind::Pierce]));
    hits::<Piercing>(
        "
        ok: add 1 0 0 pierce, add 2 2 2, add 3 1 1 => 1,2 1,3 / move 2 9 0 / move 2 2 2 / add 4 2 1 => 1,4
        ok: add 1 0 0 pierce, add 2 2 2 => 1,2 / remove 2, add 2 2 2 => 1,2
        ok: add 1 0 0 pierce, add 2 9 0 / move 2 -9 0 => 1,2 / move 2 2 2
        ok: add 1 0 0 pierce, add 2 9 0 / move 2 -9 0 / move 2 2 2 => 1,2
        hit-missed: add 1 0 0 pierce, add 2 2 2, add 3 1 1 => 1,2
        hit-repeated: add 1 0 0 pierce, add 2 2 2 => 1,2 1,2
        false-hit: add 1 0 0 pierce, add 2 9 0 => 1,2
        pierce-hits-again: add 1 0 0 pierce, add 2 2 2 => 1,2 / move 2 9 0 / / move 2 2 2 => 1,2
        damage-every-frame: add 1 0 0 pierce, add 2 2 2 => 1,2 / => 1,2 / => 1,2
    ",
    );
}

#[test]
fn contact_hits_whenever_the_target_is_not_invulnerable() {
    profile!(Safe: Rule::Rules(vec![DamageKind::Contact]));
    let start = "add 1 0 0 contact, add 3 1 1 contact, add 2 2 2 cooldown=0.49";
    hits::<Safe>(&format!(
        "
        ok: {start} => 1,2 / / / / => 3,2
        ok: {start} / => 3,2 / / / => 1,2
        ok: {start} => 1,2 / / / / / => 1,2
        hit-missed: {start} /
        hit-while-invulnerable: {start} => 1,2 3,2
        hit-while-invulnerable: {start} => 1,2 / / => 3,2
        hit-while-invulnerable: {start} => 1,2 / move 2 9 0 / move 2 2 2 => 1,2
        cooldown-hit-late: {start} => 1,2 / / / / /
        # The time runs out of contact too, and a target that came back in it is hit when it ends.
        ok: {start} => 1,2 / move 2 9 0 / move 2 2 2 / / => 1,2
        cooldown-hit-late: {start} => 1,2 / move 2 9 0 / move 2 2 2 / / /
        # It may stand still while the target is disabled.
        ok: {start} => 1,2 / disable 2 / / / / enable 2 / / / => 1,2
        ok: {start} => 1,2 / disable 2 / / / / enable 2 => 1,2
        # A hit that was due may come as the contact ends, but not one that was not.
        ok: {start} / disable 2 => 1,2
        disabled-body-hit: {start} => 1,2 / / / / disable 2 => 1,2
    "
    ));
}
