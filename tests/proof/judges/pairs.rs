//! Lists of overlapping pairs.

use hitproof::contract::{Layers, Rule};

use super::Plain;
use super::table::pairs;

#[test]
fn pairs_get_their_codes() {
    pairs::<Plain>(
        "
        ok: add 1 0 0, add 2 2 2, add 3 9 0 => 2,1 / => 1,2 / move 3 4 0 => 2,3 1,2 / remove 2
        pair-missed: add 1 0 0, add 2 2 2
        pair-missed: add 1 0 0, add 2 2 2 => 1,2 /
        pair-missed: add 1 0 0, add 2 9 2 / move 2 2 2
        containment-missed: add 1 0 0, add 2 1 1 2 2
        # Equal boxes are lost for how they lie, unless two others are listed.
        containment-missed: add 1 0 0, add 2 0 0, add 3 9 0, add 4 9 2 => 3,4
        pair-missed: add 1 0 0, add 2 0 0, add 3 9 0, add 4 9 0 => 3,4
        containment-missed: add 1 0 0, add 2 1 1 2 2, add 3 9 0, add 4 9 0 => 3,4
        duplicate-pair: add 1 0 0, add 2 2 2 => 1,2 2,1
        self-pair: add 1 0 0 => 1,1
        dead-pair: => 1,2
        dead-pair: add 1 0 0, add 2 2 2 => 1,2 / remove 2 => 1,2
        false-pair: add 1 0 0, add 2 5 0 => 1,2
        false-pair: add 1 0 0, add 2 5 0 / / => 1,2
        touching-mismatch: add 1 0 0, add 2 4 0 => 1,2
        layers-ignored: add 1 0 0 mask=2, add 2 2 2 mask=2 => 1,2
        layers-mismatch: add 1 0 0 mask=2, add 2 2 2 => 1,2
        disabled-body-paired: add 1 0 0, add 2 2 2, disable 2 => 1,2
        # A broken convention is still told from a plain fault beside it.
        touching-mismatch: add 1 0 0, add 2 4 0, add 3 -2 2 => 1,2
    ",
    );
}

#[test]
fn allowances_excuse_no_more_than_they_say() {
    profile!(Extra: Rule::Extra(true));
    profile!(Any: Rule::Layers(Layers::Any));
    pairs::<Extra>(
        "
        ok: add 1 0 0, add 2 9 0 => 1,2
        pair-missed: add 1 0 0, add 2 2 2
        self-pair: add 1 0 0 => 1,1
        dead-pair: add 1 0 0 => 1,2
        duplicate-pair: add 1 0 0, add 2 9 0 => 1,2 1,2
    ",
    );
    pairs::<Any>(
        "
        ok: add 1 0 0 mask=2, add 2 2 2 => 1,2
        layers-mismatch: add 1 0 0 mask=2, add 2 2 2
    ",
    );
}
