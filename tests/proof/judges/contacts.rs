//! Enters and exits.

use hitproof::contract::{Events, Layers, Order, Parting, Rule};

use super::Plain;
use super::table::{contacts, recordings, why};

#[test]
fn missing_events_get_their_codes() {
    contacts::<Plain>("
        ok: add 1 0 0, add 2 2 2 => +2,1 / / move 2 1 2 / move 2 9 0 => -1,2 / move 2 2 2 => +1,2 / remove 1 => -2,1
        enter-missed: add 1 0 0, add 2 2 2
        enter-missed: add 1 0 0, add 2 9 2 / / move 2 2 2
        containment-missed: add 1 0 0, add 2 1 1 2 2
        reentry-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 => -1,2 / / move 2 2 2
        enter-missed-after-enable: add 1 0 0, add 2 2 2, disable 2 / enable 2
        enter-missed-after-filter: add 1 0 0, add 2 2 2 layer=0 mask=0 / filter 2 1 1
        layer-contact-missed: add 1 0 0 layer=2 mask=1, add 2 2 2 mask=2
        exit-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0
        exit-missed: add 1 0 0, add 2 2 2 => +1,2 / / / move 2 99 0
        stale-contact-after-removal: add 1 0 0, add 2 2 2 => +1,2 / remove 2
        stale-contact-after-disable: add 1 0 0, add 2 2 2 => +1,2 / disable 2
        stale-contact-after-filter: add 1 0 0, add 2 2 2 => +1,2 / filter 2 0 0
        reentry-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 => -1,2 / add 3 2 2 => +1,3 / remove 3 => -1,3 / move 2 2 2
    ");
}

#[test]
fn unexpected_events_get_their_codes() {
    contacts::<Plain>(
        "
        false-enter: add 1 0 0, add 2 5 0 => +1,2
        touching-mismatch: add 1 0 0, add 2 4 0 => +1,2
        false-exit: add 1 0 0, add 2 2 2 => +1,2 / => -1,2
        false-exit: add 1 0 0, add 2 2 2 => +1,2 / move 2 1 1 => -1,2 +1,2
        enter-repeated: add 1 0 0, add 2 2 2 => +1,2 / => +1,2
        exit-without-enter: add 1 0 0, add 2 9 0 => -1,2
        exit-without-enter: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 => -1,2 -1,2
        layers-ignored: add 1 0 0 mask=2, add 2 2 2 mask=2 => +1,2
        disabled-body-enters: add 1 0 0, disable 1 / add 2 2 2 => +1,2
        dead-body-enters: add 1 0 0 / remove 1 / add 2 2 2 => +1,2
        self-contact: add 1 0 0 => +1,1
        events-mismatch: add 1 0 0, add 2 2 2 => +1,2 +2,1
    ",
    );
}

#[test]
fn an_event_that_comes_soon_with_no_other_cause_is_late() {
    contacts::<Plain>(
        "
        event-late: add 1 0 0, add 2 2 2 / => +1,2
        event-late: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / / => -1,2
        event-late: add 1 0 0, add 2 9 0 / / move 2 2 2 / / / / / / / / => +1,2
        enter-missed: add 1 0 0, add 2 9 0 / / move 2 2 2 / / / / / / / / / => +1,2
        enter-missed: add 1 0 0, add 2 2 2 / move 2 1 1 => +1,2
        enter-missed: add 1 0 0, add 2 9 0 / / move 2 2 2 / / add 3 99 0 / => +1,2
        enter-missed: add 1 0 0, add 2 2 2 / => -1,2
    ",
    );
}

#[test]
fn latency_lets_events_be_late_and_short_states_go_unseen() {
    profile!(Two: Rule::Latency(2));
    contacts::<Two>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / /
        ok: add 1 0 0, add 2 2 2 / / => +1,2
        event-late: add 1 0 0, add 2 2 2 / / / => +1,2
        enter-missed: add 1 0 0, add 2 2 2 / /
        exit-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / /
        ok: add 1 0 0, add 2 2 2 / / move 2 9 0 / /
        ok: add 1 0 0, add 2 2 2 / remove 2 / => +1,2 / => -1,2
        enter-missed: add 1 0 0, add 2 2 2 / / / move 2 9 0 / /
        ok: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / / move 2 2 2 / /
        exit-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / / / move 2 2 2 / /
        # An event may be late, but never early, and one change explains one event.
        false-enter: add 1 0 0, add 2 9 0 => +1,2 / move 2 2 2 / /
        false-enter: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 => -1,2 / => +1,2 -1,2 /
        false-exit: add 1 0 0, add 2 9 0 / move 2 2 2 => +1,2 / => -1,2 +1,2 /
        false-exit: add 1 0 0, add 2 9 0 / move 2 2 2 => +1,2 / / => -1,2 +1,2
    ",
    );
}

#[test]
fn within_a_margin_either_state_passes_but_events_alternate() {
    profile!(Skin: Rule::Margin(1.0));
    contacts::<Skin>(
        "
        ok: add 1 0 0, add 2 5 0 => +1,2 / => -1,2 / => +1,2 / move 2 6 0 => -1,2
        ok: add 1 0 0, add 2 3 0 / move 2 2 0 => +1,2 / move 2 5 0
        enter-repeated: add 1 0 0, add 2 5 0 => +1,2 / => +1,2
        exit-without-enter: add 1 0 0, add 2 3 0 => -1,2
        false-enter: add 1 0 0, add 2 6 0 => +1,2
        exit-missed: add 1 0 0, add 2 5 0 => +1,2 / move 2 6 0
        enter-missed: add 1 0 0, add 2 3 0 / move 2 2 1
    ",
    );
}

#[test]
fn a_silent_ending_needs_no_exit_but_the_next_contact_needs_its_enter() {
    profile!(Removal: Rule::OnRemove(Parting::Silent));
    profile!(Disabling: Rule::OnDisable(Parting::Silent));
    profile!(NoExits: Rule::Exits(false));
    contacts::<Removal>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / remove 2 / add 2 2 2 => +1,2 / remove 2 => -1,2
        ok: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => +1,2
        reused-id-inherits-contact: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2
        stale-contact-after-disable: add 1 0 0, add 2 2 2 => +1,2 / disable 2
        exit-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0
    ",
    );
    contacts::<Disabling>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / disable 2 / enable 2 => +1,2 / disable 1 => -1,2
        ok: add 1 0 0, add 2 2 2 => +1,2 / disable 2, enable 2, move 2 9 0 /
        enter-missed-after-enable: add 1 0 0, add 2 2 2 => +1,2 / disable 2 / enable 2
        stale-contact-after-removal: add 1 0 0, add 2 2 2 => +1,2 / remove 2
    ",
    );
    contacts::<NoExits>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / move 2 2 2 => +1,2 / remove 2
        reentry-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / move 2 2 2
        enter-repeated: add 1 0 0, add 2 2 2 => +1,2 / move 2 1 1 => +1,2
    ",
    );
}

#[test]
fn a_silent_ending_within_a_margin_or_a_latency_is_remembered() {
    profile!(Skin: Rule::Exits(false), Rule::Margin(1.0));
    profile!(Late: Rule::OnDisable(Parting::Silent), Rule::Latency(1));
    contacts::<Skin>(
        "
        ok: add 1 0 0, add 2 5 0 => +1,2 / add 3 99 0 / move 2 2 0 => +1,2
        ok: add 1 0 0, add 2 2 0 => +1,2 / move 2 5 0 / move 2 2 0
        ok: add 1 0 0, add 2 2 0 => +1,2 / move 2 5 0 / move 2 2 0 => +1,2
    ",
    );
    profile!(Disabling: Rule::OnDisable(Parting::Silent), Rule::Margin(1.0));
    contacts::<Disabling>(
        "
        ok: add 1 0 0, add 2 2 0 => +1,2 / disable 2, move 2 5 0, enable 2 / move 2 2 0 => +1,2
        enter-repeated: add 1 0 0, add 2 2 0 => +1,2 / move 2 5 0 / move 2 2 0 => +1,2
    ",
    );
    contacts::<Late>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / disable 2 / enable 2 / => +1,2
        ok: add 1 0 0, add 2 2 2 => +1,2 / disable 2 / enable 2 / / move 2 9 0 => -1,2 /
        enter-repeated: add 1 0 0, add 2 2 2 => +1,2 / disable 2 / enable 2 / / move 2 1 1 => +1,2 /
    ",
    );
}

#[test]
fn a_reused_id_is_a_new_body() {
    contacts::<Plain>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => -1,2 +1,2 / remove 1 => -1,2
        ok: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => +1,2 -1,2 / remove 1 => -1,2
        reused-id-inherits-contact: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2
        reused-id-inherits-contact: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => -1,2
        reused-id-inherits-contact: add 1 0 0, add 2 2 2 => +1,2 / remove 2 => -1,2 / / add 2 2 2
        stale-contact-after-removal: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => +1,2
        stale-contact-after-removal: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 9 0
    ",
    );
}

#[test]
fn a_change_that_is_undone_within_a_step_gives_nothing_or_both_events() {
    contacts::<Plain>(
        "
        ok: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0, move 2 2 2
        ok: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0, move 2 2 2 => -1,2 +1,2
        ok: add 1 0 0, add 2 2 2 => +1,2 / disable 2, enable 2 => -1,2 +1,2
        ok: add 1 0 0 / add 2 2 2, remove 2
        ok: add 1 0 0 / add 2 2 2, remove 2 => +1,2 -1,2
        enter-missed: add 1 0 0, add 2 9 0 / move 2 2 2, move 2 9 0, move 2 2 2
        reentry-missed: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0, move 2 2 2 => -1,2
        enter-repeated: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0, move 2 2 2 => +1,2
        stale-contact-after-removal: add 1 0 0 / add 2 2 2, remove 2 => +1,2
    ",
    );
}

#[test]
fn each_side_is_checked_by_itself() {
    profile!(Each: Rule::Events(Events::EachSide));
    profile!(OneWay: Rule::Events(Events::EachSide), Rule::Layers(Layers::OneWay));
    contacts::<Each>(
        "
        ok: add 1 0 0, add 2 2 2 => +2,1 +1,2 / remove 1 => -1,2 -2,1
        events-mismatch: add 1 0 0, add 2 2 2 => +1,2
        events-mismatch: add 1 0 0, add 2 2 2 => +2,1
        stale-contact-after-removal: add 1 0 0, add 2 2 2 => +2,1 +1,2 / remove 1 => -1,2
    ",
    );
    contacts::<OneWay>(
        "
        ok: add 1 0 0 mask=2, add 2 2 2 => +2,1
        layers-mismatch: add 1 0 0 mask=2, add 2 2 2 => +2,1 +1,2
        layers-mismatch: add 1 0 0 mask=2, add 2 2 2
    ",
    );
}

#[test]
fn order_compares_the_events_of_different_pairs() {
    profile!(Exits: Rule::Order(Order::ExitsFirst));
    profile!(Enters: Rule::Order(Order::EntersFirst));
    profile!(Each: Rule::Order(Order::ExitsFirst), Rule::Events(Events::EachSide));
    let late_exit = "add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / / / move 1 5 0 => +1,3 -1,2";
    assert!(why::<Exits>(late_exit).starts_with("Step 4, bodies 1 and 2"), "{}", why::<Exits>(late_exit));
    contacts::<Exits>(
        "
        ok: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / move 1 5 0 => -1,2 +1,3
        order-mismatch: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / move 1 5 0 => +1,3 -1,2
        order-mismatch: add 1 0 0, add 3 -2 1, add 2 7 1 => +1,3 / move 1 5 0 => +2,1 -3,1
        ok: add 1 0 0, add 2 -2 1 => +1,2 / add 3 3 1, remove 3, remove 2 => +1,3 -1,3 -1,2
        ok: add 1 0 0, add 2 -2 1 => +1,2 / add 3 3 1 reacts, remove 2 => +1,3 -1,2 / => -1,3
        ok: add 2 0 0, add 3 -2 1 => +2,3 / add 1 3 1 reacts, remove 3 => +1,2 -2,3 / => -1,2
    ",
    );
    contacts::<Enters>(
        "
        ok: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / move 1 5 0 => +1,3 -1,2
        order-mismatch: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / move 1 5 0 => -1,2 +1,3
        ok: add 1 0 0, add 2 2 2 => +1,2 / remove 2, add 2 2 2 => -1,2 +1,2
    ",
    );
    contacts::<Each>(
        "
        ok: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 +2,1 / move 1 5 0 => -1,2 -2,1 +1,3 +3,1
        order-mismatch: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 +2,1 / move 1 5 0 => -1,2 +1,3 -2,1 +3,1
    ",
    );
    profile!(OneWay: Rule::Order(Order::ExitsFirst), Rule::Events(Events::EachSide), Rule::Layers(Layers::OneWay));
    contacts::<OneWay>(
        "
        ok: add 1 0 0, add 2 2 2 mask=0 => +1,2 / filter 2 0 1 => +2,1 -1,2
    ",
    );
}

#[test]
fn a_body_that_removes_itself_costs_no_other_pair_its_event() {
    profile!(Each: Rule::Events(Events::EachSide));
    contacts::<Plain>(
        "
        ok: add 1 0 0 / add 2 2 2 reacts => +1,2 -1,2 /
        ok: add 1 0 0 / add 2 2 2 reacts => +1,2 / => -1,2
        ok: add 2 0 0 / add 1 2 2 reacts => +1,2 / => -1,2
        stale-contact-after-removal: add 1 0 0 / add 2 2 2 reacts => +1,2 /
        ok: add 1 0 0, add 3 5 0 / add 2 2 2 reacts => +1,2 -1,2 /
        ok: add 1 0 0, add 3 5 0 / add 2 2 2 reacts => +1,2 +2,3 / => -1,2 -2,3
        enter-missed: add 1 0 0 / add 2 2 2 reacts
        event-lost-in-callback: add 1 0 0, add 3 20 0 / add 2 2 2 reacts, add 4 22 2 => +1,2 -1,2
        dead-body-enters: add 1 0 0 / add 2 2 2 reacts => +1,2 -1,2 / / add 3 4 4 => +2,3
        dead-body-enters: add 1 0 0, add 3 30 0 / add 2 2 2 reacts => +1,2 +2,3 / => -1,2 -2,3
    ",
    );
    contacts::<Each>(
        "
        ok: add 1 0 0 / add 2 2 2 reacts => +1,2 +2,1 / => -1,2 -2,1
        ok: add 1 0 0 / add 2 2 2 reacts => +2,1 -2,1 /
    ",
    );
}

#[test]
fn what_follows_from_a_fault_is_not_counted_again() {
    profile!(Exits: Rule::Order(Order::ExitsFirst));
    recordings::<Plain>(
        "
        enter-missed@1 x1: add 1 0 0, add 2 2 2 / move 2 9 0
        enter-missed@1 x1: add 1 0 0, add 2 2 2 / / / / / / / / / / add 3 99 0 / move 2 1 1 / move 2 9 0 => -1,2
        false-enter@1 x1: add 1 0 0, add 2 9 0 => +1,2 / / / / / / / / / / add 3 99 0 / move 3 98 0 / => -1,2
        exit-missed@2 x1: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 / / / / / / / / / / add 3 99 0 / move 2 2 2
        # A pair that is apart gets a fresh start after eight steps.
        exit-without-enter@2 x1: add 1 0 0, add 2 9 0 / => -1,2 / / / / / / / / => -1,2
        exit-without-enter@2 x2: add 1 0 0, add 2 9 0 / => -1,2 / / / / / / / / / => -1,2
        exit-without-enter@2 x2: add 1 0 0, add 2 9 0 / => -1,2 / / / / / / / / / / => -1,2
        reentry-missed@5 x1: add 1 0 0, add 2 2 2 => +1,2 / move 2 9 0 => -1,2 / add 3 2 2 => +1,3 / remove 3 => -1,3 / move 2 2 2
    ",
    );
    recordings::<Exits>(
        "order-mismatch@2 x1: add 1 0 0, add 2 -2 1, add 3 7 1 => +1,2 / move 1 5 0 => +1,3 -1,2",
    );
}
