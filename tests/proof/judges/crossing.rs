//! Moves right through a body, with and without limits.

use hitproof::contract::{Crossing, Rule};

use super::Plain;
use super::table::{contacts, hits, recordings};

profile!(Reported: Rule::Crossing(Crossing::Reported));
profile!(Either: Rule::Crossing(Crossing::Either));
// A shot moves 20 in a step of an eighth of a second.
profile!(Limits: Rule::Speed(160.0), Rule::Hz(8.0), Rule::Wall(4.0), Rule::Size(2.0));

#[test]
fn a_crossing_follows_its_convention() {
    contacts::<Plain>(
        "
        ok: add 1 0 0, add 2 9 0 / move 1 20 0
        crossing-mismatch: add 1 0 0, add 2 9 0 / move 1 20 0 => +1,2 -1,2
    ",
    );
    contacts::<Either>(
        "
        ok: add 1 0 0, add 2 9 0 / move 1 20 0
        ok: add 1 0 0, add 2 9 0 / move 1 20 0 => +1,2 -1,2
        exit-missed: add 1 0 0, add 2 9 0 / move 1 20 0 => +1,2
        false-enter: add 1 0 0, add 2 9 5 / move 1 20 0 => +1,2 -1,2
        false-enter: add 1 0 0, add 2 15 0 / move 1 20 20 => +1,2 -1,2
        false-enter: add 1 0 0, add 2 9 0 / move 1 20 0, move 2 29 0, add 3 99 0 / move 1 21 0 => +1,2 -1,2
        false-enter: add 1 0 0 mask=0, add 2 9 0 mask=0 / move 1 20 0 => +1,2 -1,2
        disabled-body-enters: add 1 0 0, add 2 9 0, disable 2 / move 1 20 0 => +1,2 -1,2
        # With several moves in a step, a world may make them in turn.
        ok: add 1 0 0, add 2 9 0 / move 1 20 0, move 2 29 0 => +1,2 -1,2
        ok: add 1 0 0, add 2 15 0 / move 1 20 0, move 1 20 20 => +1,2 -1,2
        false-enter: add 1 0 0, add 2 9 9 / move 1 20 0, move 2 29 9 => +1,2 -1,2
    ",
    );
}

#[test]
fn a_reported_crossing_is_owed_only_where_it_is_beyond_doubt() {
    contacts::<Reported>(
        "
        ok: add 1 0 0, add 2 9 0 / move 1 20 0 => +1,2 -1,2
        tunnelling: add 1 0 0, add 2 9 0 / move 1 20 0
        tunnelling: add 1 0 0, add 2 9 0 / / / move 2 -9 1 /
        tunnelling: add 1 0 0, add 2 9 3 / move 1 20 0
        tunnelling: add 1 0 0, add 2 9 -3 / move 1 20 0
        tunnelling: add 1 0 0, add 2 9 0 4 30 / move 1 20 20
        tunnelling: add 1 0 0, add 2 9 0 / move 1 20 0, move 2 8 0
        tunnelling: add 1 0 0, add 2 9 0 / move 2 -9 0, move 1 1 0
        # Along a face, across a corner, or with other changes in the step.
        ok: add 1 0 0, add 2 9 4 / move 1 20 0
        ok: add 1 0 0, add 2 9 4 / move 1 20 20
        ok: add 1 0 0, add 2 9 0 / move 1 20 0, move 1 21 0
        ok: add 1 0 0, add 2 9 0 / move 1 20 0, filter 2 3 3
        ok: add 1 0 0, add 2 9 0 / move 1 20 0, disable 2
        ok: add 1 0 0, add 2 9 0, disable 2 / move 1 20 0, enable 2
        ok: add 1 0 0 / add 2 9 0, move 1 20 0
        ok: add 1 0 0 / add 2 9 0, move 2 -9 0
        ok: add 1 0 0 mask=0, add 2 9 0 mask=0 / move 1 20 0
        ok: add 1 0 0, add 2 9 0 / move 2 9 30, move 1 20 30
        ok: add 1 0 0, add 2 9 0 / move 1 20 0, move 1 21 0, move 1 22 0
    ",
    );
}

#[test]
fn a_shot_within_the_limits_must_be_seen() {
    contacts::<Limits>(
        "
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0 => +1,2 -1,2
        tunnelling: add 1 0 0 2 2, add 2 9 0 / move 1 20 0
        tunnelling: add 2 0 0 2 2, add 1 9 0 / move 2 20 0
        # Too fast, too small, too thin, not square, or in a step of another length.
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 21 0
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 21 0 => +1,2 -1,2
        ok: add 1 0 0 1 2, add 2 9 0 / move 1 20 0
        ok: add 1 0 0 2 2, add 2 9 0 3 4 / move 1 20 0
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 1
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0, dt 0.25
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0, dt 0.0625
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 19 0, move 2 8 0
        # Three substeps are enough here, and they only ever touch the wall.
        ok: add 1 0 0 2 2, add 2 8 0 / move 1 18 0
        tunnelling: add 1 0 0 2 2, add 2 8 0 / move 1 19 0
        tunnelling: add 1 0 0 2 2, add 2 9 0 / move 1 18 0
        tunnelling: add 1 0 0 2 2, add 2 6 0 / move 1 20 0
        ok: add 1 0 0 2 2, add 2 8.00000000000004 0 / move 1 18 0
        tunnelling: add 1 0 0 2 2, add 2 8.00000000000008 0 / move 1 18 0
    ",
    );
    hits::<Limits>(
        "
        ok: add 1 0 0 2 2 entry, add 2 9 0 / move 1 20 0 => 1,2
        ok: add 1 0 0 2 2 once, add 2 9 0 / move 1 20 0 => 1,2
        ok: add 1 0 0 2 2 entry, add 2 9 0 / move 1 21 0
        tunnelling: add 1 0 0 2 2 entry, add 2 9 0 / move 1 20 0
        tunnelling: add 1 0 0 2 2 once, add 2 9 0 / move 1 20 0
        tunnelling: add 1 0 0 2 2 every=1, add 2 9 0 / move 1 20 0
        spent-hazard-hits: add 1 0 0 2 2 once, add 2 9 0 / move 1 20 0 => 1,2 / move 1 0 0 => 1,2
    ",
    );
}

#[test]
fn a_fixed_step_shortens_the_fastest_shot_but_never_lengthens_it() {
    profile!(Short: Rule::Speed(160.0), Rule::Hz(4.0), Rule::Wall(4.0), Rule::Size(2.0), Rule::Dt(0.125));
    profile!(Long: Rule::Speed(320.0), Rule::Hz(16.0), Rule::Wall(4.0), Rule::Size(2.0), Rule::Dt(0.125));
    let table = "
        tunnelling: add 1 0 0 2 2, add 2 9 0 / move 1 20 0
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 21 0
    ";
    contacts::<Short>(table);
    contacts::<Long>(table);
}

#[test]
fn latency_excuses_a_plain_crossing_but_only_delays_a_shot() {
    profile!(Late: Rule::Crossing(Crossing::Reported), Rule::Latency(1));
    profile!(LateShots: Rule::Speed(160.0), Rule::Hz(8.0), Rule::Wall(4.0), Rule::Size(2.0), Rule::Latency(2));
    contacts::<Late>(
        "
        ok: add 1 0 0, add 2 9 0 / move 1 20 0 /
        ok: add 1 0 0, add 2 9 0 / move 1 20 0 / => +1,2 -1,2
    ",
    );
    contacts::<LateShots>(
        "
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0 / / => +1,2 -1,2
        tunnelling: add 1 0 0 2 2, add 2 9 0 / move 1 20 0 / /
        tunnelling: add 1 0 0 2 2, add 2 9 0 / / / / move 1 20 0 / /
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0 / disable 2 / /
        ok: add 1 0 0 2 2, add 2 9 0 / move 1 20 0 / filter 2 0 0 / /
    ",
    );
}

#[test]
fn a_margin_widens_what_may_be_crossed_and_narrows_what_must_be() {
    profile!(Skin: Rule::Crossing(Crossing::Reported), Rule::Margin(1.0), Rule::Ulps(0.0));
    contacts::<Skin>(
        "
        ok: add 1 0 0, add 2 9 5 / move 1 20 0 => +1,2 -1,2
        false-enter: add 1 0 0, add 2 9 6 / move 1 20 0 => +1,2 -1,2
        ok: add 1 0 0, add 2 9 3 / move 1 20 0
        tunnelling: add 1 0 0, add 2 9 2 / move 1 20 0
        ok: add 1 0 0, add 2 5 0 / move 1 20 0
        ok: add 1 0 0, add 2 15 0 / move 1 20 0
    ",
    );
}

#[test]
fn with_limits_a_timer_may_run_in_the_substeps_of_a_contact_that_ends() {
    hits::<Limits>(
        "
        ok: add 1 0 0 every=0.2, add 2 2 2 => 1,2 / move 2 9 0 => 1,2
        false-hit: add 1 0 0 every=0.2, add 2 2 2 => 1,2 / move 2 9 0 => 1,2 1,2
        ok: add 1 0 0 2 2 every=0.1, add 2 9 0 / move 1 20 0 => 1,2 1,2 1,2
        false-hit: add 1 0 0 2 2 every=0.1, add 2 9 0 / move 1 20 0 => 1,2 1,2 1,2 1,2
        false-hit: add 1 0 0 2 2 every=0.1, add 2 9 0 / move 1 1 0 => 1,2
    ",
    );
}

#[test]
fn a_recording_warns_only_of_a_plain_move_through_a_body() {
    recordings::<Either>(
        "
        unseen: add 1 0 0, add 2 9 0 / move 1 20 0
        : add 1 0 0, add 2 9 0, disable 2 / move 1 20 0
        : add 1 0 0, add 2 9 0 / move 1 20 0, disable 2
        : add 1 0 0, add 2 9 0 / move 1 20 0, filter 2 2 1
        : add 2 9 0 / add 1 0 0, move 1 20 0
        : add 1 0 0, add 2 9 0 / move 1 0 9, move 1 20 9, move 1 20 0
    ",
    );
}
