//! The commonest mover: along one axis, snap to the first tile in the way, then along the other.

use crate::{Capability, Check, Tile, TileMap, Xywh};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    None,
    CornersOnly,
    FarEdgeInclusive,
    LessOnePixel,
    BothFromStart,
    SnapsAsIfTileSized,
    SnapsToNearSideGoingBack,
    WidthForHeight,
    TileOfSixteen,
    ByteIndex,
    NoCeiling,
    OnlyLastLine,
    WallDropsFall,
    SnapsEarly,
    PlatformsSolid,
    PlatformIgnoresFeet,
    PlatformStrictlyAbove,
    PlatformUnderMiddle,
    PlatformHidesSolid,
    FlagNeverCleared,
    CeilingSetsFlag,
    PlatformSetsNoFlag,
}

pub(super) struct Mover {
    map: TileMap,
    at: [f32; 2],
    size: [f32; 2],
    on_ground: bool,
    mistake: Mistake,
}

/// A check of the mover that takes the axes in this order.
pub(super) fn check(order: fn([f32; 2]) -> [usize; 2], substep: f32, mistake: Mistake) -> Check<'static> {
    let new = move |map: &TileMap, body: Xywh<f32>| Mover {
        map: map.clone(),
        at: [body.x, body.y],
        size: [body.w, body.h],
        on_ground: false,
        mistake,
    };
    let step = move |mover: &mut Mover, by: [f32; 2]| {
        let parts = (by[0].abs().max(by[1].abs()) / substep).ceil().max(1.0);
        mover.on_ground &= mistake == Mistake::FlagNeverCleared;
        (0..parts as u32).for_each(|_| mover.step(order(by), by.map(|part| part / parts)));
        (mover.at, mover.on_ground)
    };
    crate::tiles_with(new, step).can(&[Capability::OneWay])
}

pub(super) fn with(mistake: Mistake) -> Check<'static> {
    check(|_| [0, 1], f32::INFINITY, mistake)
}

impl Mover {
    fn step(&mut self, order: [usize; 2], by: [f32; 2]) {
        let start = self.at;
        for axis in order.into_iter().filter(|&axis| by[axis] != 0.0) {
            let across =
                if self.mistake == Mistake::BothFromStart { start[1 - axis] } else { self.at[1 - axis] };
            let Some(tile) = self.advance(axis, by[axis], across) else { continue };
            if axis == 0 && self.mistake == Mistake::WallDropsFall {
                return;
            }
            self.on_ground |= axis == 1
                && (by[1] > 0.0 || self.mistake == Mistake::CeilingSetsFlag)
                && !(tile == Tile::Platform && self.mistake == Mistake::PlatformSetsNoFlag);
        }
    }

    fn tile(&self) -> f32 {
        if self.mistake == Mistake::TileOfSixteen { 16.0 } else { self.map.tile() as f32 }
    }

    /// The first and the last column or row that a span reaches into.
    fn lines(&self, low: f32, size: f32) -> [i64; 2] {
        let last = match self.mistake {
            Mistake::LessOnePixel => ((low + size - 1.0) / self.tile()).floor(),
            _ => ((low + size) / self.tile()).ceil() - 1.0,
        };
        [(low / self.tile()).floor() as i64, last as i64]
    }

    /// Moves along an axis, and gives the tile that stopped it.
    fn advance(&mut self, axis: usize, by: f32, across: f32) -> Option<Tile> {
        let (tile, size, from) = (self.tile(), self.size[axis], self.at[axis]);
        self.at[axis] += by;
        let look = if self.mistake == Mistake::SnapsEarly { by.signum() * 2.0 } else { 0.0 };
        let (before, after) = (self.lines(from, size), self.lines(self.at[axis] + look, size));
        let mut lines: Vec<i64> =
            if by > 0.0 { (before[1]..=after[1]).collect() } else { (after[0]..=before[0]).rev().collect() };
        if self.mistake == Mistake::OnlyLastLine {
            lines.drain(..lines.len() - 1);
        }
        let (line, hit) = lines
            .into_iter()
            .find_map(|line| Some((line, self.obstacle(axis, line, by, across, from + size)?)))?;
        self.at[axis] = match self.mistake {
            Mistake::SnapsAsIfTileSized if by > 0.0 => (line - 1) as f32 * tile,
            Mistake::SnapsToNearSideGoingBack if by < 0.0 => line as f32 * tile,
            _ if by > 0.0 => line as f32 * tile - size,
            _ => (line + 1) as f32 * tile,
        };
        Some(hit)
    }

    /// The tile in a column or a row that stops a body whose high edge was at `front`.
    fn obstacle(&self, axis: usize, line: i64, by: f32, across: f32, front: f32) -> Option<Tile> {
        let side = self.size[if self.mistake == Mistake::WidthForHeight { 0 } else { 1 - axis }];
        let [first, mut last] = self.lines(across, side);
        if self.mistake == Mistake::FarEdgeInclusive {
            last = ((across + side) / self.tile()).floor() as i64;
        }
        let tile_at = |index: i64| {
            let [column, row] = if axis == 0 { [line, index] } else { [index, line] };
            self.map.get(if self.mistake == Mistake::ByteIndex { column & 0xff } else { column }, row)
        };
        let (top, falls) = (line as f32 * self.tile(), axis == 1 && by > 0.0);
        let platform_holds = |index: i64| match self.mistake {
            Mistake::PlatformsSolid => {
                if by > 0.0 {
                    front <= top
                } else {
                    front - self.size[axis] >= top + self.tile()
                }
            }
            Mistake::PlatformIgnoresFeet => falls,
            Mistake::PlatformStrictlyAbove => falls && front < top,
            Mistake::PlatformUnderMiddle => {
                falls && front <= top && index == ((across + side / 2.0) / self.tile()) as i64
            }
            _ => falls && front <= top,
        };
        let stops = |&index: &i64| match tile_at(index) {
            Tile::Platform => platform_holds(index),
            tile => tile == Tile::Solid && !(self.mistake == Mistake::NoCeiling && axis == 1 && by < 0.0),
        };
        let found = match self.mistake {
            Mistake::CornersOnly => [first, last].into_iter().find(stops),
            Mistake::PlatformHidesSolid => {
                (first..=last).find(|&index| tile_at(index) != Tile::Empty).filter(stops)
            }
            _ => (first..=last).find(stops),
        };
        found.map(tile_at)
    }
}
