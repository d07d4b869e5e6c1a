//! A whole game as hitproof sees it: the keys that go in, and the frames that come out.

pub(crate) mod frame;
pub(crate) mod keys;
pub(crate) mod spelling;
pub(crate) mod turn;
#[cfg(feature = "cli")]
pub(crate) mod wire;

/// The length of a frame, unless the contract has another.
pub(crate) const USUAL_DT: f64 = 1.0 / 60.0;

/// What a played frame may put to the test, and what that takes.
pub(crate) const CLASSES: [(&str, &str); 7] = [
    ("solids", "a body that collides, and a solid that it meets"),
    ("one-way", "a solid with \"one_way\" that a body meets"),
    ("moving-solids", "a \"solid\" body that moves, and that a body meets"),
    ("pickups", "a \"pickup\" that the player comes to"),
    ("bounds", "\"bounds\" in the level"),
    ("long-frames", "`max_dt` in [play]"),
    ("events", "\"events\" in the frames, or a body with a \"rule\""),
];
