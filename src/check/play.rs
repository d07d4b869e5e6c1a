//! Plays a whole game by its keys, and judges every frame.
//!
//! ```
//! use hitproof::Xywh;
//! use hitproof::play::{Body, Driver, Frame, Level};
//!
//! const WALLS: [Xywh<f64>; 2] = [Xywh::new(0.0, 0.0, 16.0, 64.0), Xywh::new(200.0, 0.0, 16.0, 64.0)];
//!
//! struct Game {
//!     x: f64,
//! }
//!
//! impl Driver for Game {
//!     fn level(&self) -> Level {
//!         Level::new().solids(&WALLS)
//!     }
//!
//!     fn step(&mut self, keys: &[&str], dt: f64) -> Frame {
//!         let way = f64::from(keys.contains(&"right")) - f64::from(keys.contains(&"left"));
//!         self.x = (self.x + 120.0 * way * dt).clamp(16.0, 184.0);
//!         Frame::new([Body::new("hero", &Xywh::new(self.x, 24.0, 16.0, 16.0)).player()])
//!     }
//! }
//!
//! hitproof::play(|| Game { x: 100.0 }, &["left", "right"]).frames(5_000).assert();
//! ```

mod frame;

pub use self::frame::{Body, Frame, Level, Name};
use super::{Check, panics};
use crate::contract::{Contract, PLAY, Rule};
use crate::error::{Error, ErrorKind, Result};
use crate::exact::NumberKind;
use crate::game::keys::held;
use crate::game::turn::{Answer, Start, Turn};
use crate::model::failure::{Failure, code};
use crate::runner::subject::{Halt, Subject};
use crate::shape::{Form, Format};
use crate::suite::Batch;

/// A running game, as hitproof plays it. The same keys must lead to the same frames, or a finding cannot be replayed.
pub trait Driver: Sized {
    /// What stands still. It is read before the first frame.
    fn level(&self) -> Level;

    /// Plays one frame of `dt` seconds, with these keys held.
    fn step(&mut self, keys: &[&str], dt: f64) -> Frame;

    /// Puts the player, at rest, at a position, and returns true. With it, play gets to every part of the level.
    fn place(&mut self, x: f64, y: f64) -> bool {
        let _ = (x, y);
        false
    }

    /// An independent copy of the game. Without it, a state is reached again by replaying its keys.
    fn copy(&self) -> Option<Self> {
        None
    }
}

/// Plays a game with these keys. `new` makes one, at its start.
pub fn play<'a, D: Driver + 'a>(new: impl FnMut() -> D + 'a, keys: &[&str]) -> Check<'a> {
    let (function, format) = (super::name_of(&new), Format { number: NumberKind::F64, form: Form::Xywh });
    let subject = Box::new(Table { new, game: None, slots: Vec::new() });
    let mut check = Check::of(PLAY, PLAY, function, format, &[], subject);
    check.own = Contract::new().with(Rule::Keys(keys.iter().map(|&key| key.into()).collect()));
    check
}

struct Table<D, F> {
    new: F,
    game: Option<D>,
    slots: Vec<Option<D>>,
}

impl<D: Driver, F: FnMut() -> D> Table<D, F> {
    fn take(&mut self, turn: &Turn<'_>, answer: &mut Answer) -> Result<()> {
        match turn.start {
            Start::Running => {}
            Start::Slot(slot) => self.game = self.slots.get(slot).and_then(|it| it.as_ref()?.copy()),
            Start::New { place, wants_level, .. } => {
                let game = self.game.insert((self.new)());
                answer.level = wants_level
                    .then(|| game.level().whole())
                    .transpose()
                    .map_err(|error| error.at("level()"))?;
                answer.can_place = place.is_none_or(|[x, y]| game.place(x, y));
                answer.can_copy = wants_level && game.copy().is_some();
            }
        }
        let game = self.game.as_mut().ok_or_else(|| Error::input("no game is running"))?;
        let mut left: u32 = turn.holds.iter().map(|it| it.frames).sum();
        answer.frames.reserve(if turn.is_quiet { 1 } else { left as usize });
        for hold in turn.holds {
            let keys = held(turn.names, hold.keys);
            for _ in 0..hold.frames {
                let frame =
                    game.step(&keys, hold.lag.unwrap_or(turn.dt)).0.map_err(|error| error.at("step()"))?;
                let is_over = frame.is_over;
                left -= 1;
                answer.frames.extend((!turn.is_quiet || left == 0 || is_over).then_some(frame));
                if is_over {
                    return Ok(());
                }
            }
        }
        if let Some(slot) = turn.keep.filter(|slot| *slot < crate::game::turn::SLOTS) {
            self.slots.resize_with(self.slots.len().max(slot + 1), || None);
            self.slots[slot] = game.copy();
        }
        Ok(())
    }
}

impl<D: Driver, F: FnMut() -> D> Subject for Table<D, F> {
    fn ask(&mut self, _: &mut dyn Batch) -> Result<(), Halt> {
        Err(Halt("a game can only be played".into()))
    }

    fn play(&mut self, turn: &Turn<'_>) -> Result<Answer> {
        let (mut answer, mut outcome) = (Answer::default(), Ok(()));
        let show = Box::new(|_| "`play`".to_owned());
        let panic = panics::catching(show, &mut || outcome = self.take(turn, &mut answer)).err();
        answer.failure = match outcome {
            Err(error) if error.kind() == ErrorKind::NotFinite => {
                Some(Failure::new(code::BAD_ANSWER, error.to_string()))
            }
            outcome => outcome.map(|()| panic.map(panics::Panic::into_failure))?,
        };
        Ok(answer)
    }
}
