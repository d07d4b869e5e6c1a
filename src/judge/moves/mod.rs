//! Judges that a body went from here to there among solids.
//!
//! Every move must end in no solid, and have a free path ([`free`]). Where the move that was asked for is known, it is a
//! [`Step`], which must also go as far as it can and no further.

mod assist;
pub(crate) mod code;
pub(crate) mod free;
mod ground;
mod slopes;
mod step;

pub(crate) use self::step::{Step, Tolerance, is_round};
