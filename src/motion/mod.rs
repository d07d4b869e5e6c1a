//! Judges how the bodies of a real game move among its solids, frame by frame. It serves `play` and recordings alike.
//!
//! Depths are measured in floats. Every rule allows for more than they can be off by, so rounding decides no verdict.

mod figure;
mod inside;
pub(crate) mod level;
mod lore;
mod passing;
mod platform;
mod stutter;
mod track;
mod view;
pub(crate) mod write_up;

pub(crate) use self::figure::{Figure, WAYS, way_of};
pub(crate) use self::level::Level;
pub(crate) use self::lore::{Doubt, Lore, Met};
pub(crate) use self::track::{Felt, Mover, Remarks, Sighting, Track};
pub(crate) use self::view::{Near, Other, Scene};
use crate::shape::plane::Point;

/// The keys that are held, a bit for each.
pub(crate) type Keys = u32;

/// What a body is to the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Role {
    pub solid: bool,
    /// A solid with this blocks only what comes from that side. It has length 1.
    pub one_way: Option<Point>,
    /// It must stay out of solids.
    pub collides: bool,
    /// The keys move it.
    pub player: bool,
    /// It vanishes when a player meets it.
    pub pickup: bool,
    /// No contact event is about it.
    pub no_events: bool,
}

pub(crate) mod code {
    crate::model::codes! {
        INSIDE = "ends-in-solid",
            "It is inside a solid.",
            "Not every solid under the body is tested, both axes are tested from the old place, or the body is moved or grown without a test.";
        THROUGH = "passes-through-solid",
            "No free path joins its places before and after.",
            "Only the end of the move is tested. If the game put the body there on purpose, give it \"teleport\":true in that frame.";
        FALLS = "falls-through-platform",
            "It was on the blocking side of a one-way solid, and is through it.",
            "The platform holds only feet that end within a few pixels of its top, and a fast fall or a long frame goes further.";
        THROWN = "thrown",
            "It meets a solid, and jumps further than it ever moves that way in the open.",
            "An overlap is undone on the wrong axis or to the wrong side. If the game put the body there on purpose, give it \"teleport\":true in that frame.";
        SNAG = "seam-snag",
            "It is held to run along flush solids, and stops at their seam with nothing in its way.",
            "The body is a little way into the surface, or only touches it, and so the side of the next solid counts as a wall.";
        SHAKES = "shakes",
            "With no key held and nothing moving near it, it goes to and fro at a solid.",
            "It is pushed out further than it went in, or is taken to be in the air whenever it only touches the ground.";
        LEAVES = "leaves-level",
            "It stays outside the level's bounds, and the game goes on.",
            "Nothing stops or removes a body that gets out. If this is how a game ends, say \"over\":true.";
        PICKUP = "pickup-missed",
            "It is in a pickup, or goes right through one, and the pickup stays.",
            "Only the player's centre, its corners or the end of its move is tested, or a list is changed while it is walked.";
    }
}
