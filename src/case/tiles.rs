//! A walk through a tile map, as a single case.

use std::marker::PhantomData;

use super::{Judgement, Profile};
use crate::check::tiles::{Moved, mover, moves};
use crate::check::typed::Pair;
use crate::error::Result;
use crate::exact::Num;
use crate::generate::Random;
use crate::interop::{Held, frameworks};
use crate::shape::{Rect, Rectangle, TileMap};
use crate::suite::Suite;
use crate::suite::tiles::{Tiles, Walk};
use crate::text::json::ToJson;

type NumberOf<P> = <<P as Profile>::Rect as Rectangle>::Number;

case_type! {
    /// A tile map, a body in it, and the moves that the body tries.
    TilesCase, Tiles
}

impl<P: Profile> TilesCase<P> {
    /// A case of your own. It must be in the profile's domain, and its map must have a solid border.
    pub fn new(map: TileMap, body: P::Rect, moves: &[Pair<P::Rect>]) -> Result<Self> {
        let moves = moves.iter().map(|&by| Num::finite(by)).collect::<Result<_>>()?;
        let walk = Walk { map, a: Rect::from_typed(body)?, moves, origin: None };
        walk.check()?;
        Self::from_case(walk)
    }

    /// The map.
    pub fn map(&self) -> &TileMap {
        &self.0.case.map
    }

    /// The body, where it starts.
    pub fn body(&self) -> P::Rect {
        self.0.case.a.typed()
    }

    /// The moves, in their order.
    pub fn moves(&self) -> Vec<Pair<P::Rect>> {
        moves(&self.0.case).collect()
    }

    /// Judges where the body was after each move.
    pub fn judge(&self, answers: impl IntoIterator<Item = impl Into<Moved<NumberOf<P>>>>) -> Judgement {
        self.0.judge(answers.into_iter().map(|moved| moved.into().untyped()).collect())
    }

    /// Asks `step` for each move, and panics with a shrunk finding if it is wrong.
    #[track_caller]
    pub fn assert<M: Into<Moved<NumberOf<P>>>>(
        &self,
        step: impl FnMut(&TileMap, P::Rect, Pair<P::Rect>) -> M,
    ) {
        self.0.assert(mover(step));
    }
}
