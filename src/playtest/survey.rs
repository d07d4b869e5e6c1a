//! The surfaces of a level that a free path joins to the start, found by flooding a grid with the player's shape.

use crate::exact::AXES;
use crate::motion::{Figure, Level, Near, WAYS};
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, magnitude, scaled, sub};

/// A cell is as wide as the player's shorter side, and has this many nodes each way.
const NODES: usize = 4;
/// Of a larger level, only the part around the start is surveyed.
const MOST_CELLS: f64 = 262_144.0;
const NONE: u32 = u32::MAX;

/// A stretch of surface, about as long as the player.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// Of a player who is up against it.
    pub centre: Point,
    /// The way that it looks.
    pub way: usize,
    facing: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Open,
    BySolid,
    Seen,
}

pub(super) struct Survey {
    /// The level, and the solid bodies that stand still.
    ground: [Level; 2],
    /// The player, about the origin.
    body: Figure,
    origin: Point,
    pub cell: f64,
    size: [usize; 2],
    pub spots: Vec<Spot>,
    /// For each cell, its spot that looks each way.
    index: Vec<[u32; 4]>,
    is_open: Vec<bool>,
    /// A place near the start with nothing near it.
    pub roomy: Option<Point>,
    pub is_partial: bool,
}

impl Survey {
    /// The player's centre stays within `area`. Nothing if the player has no size to measure by.
    pub fn new(ground: [Level; 2], player: &Figure, area: Bounds) -> Option<Self> {
        let (cell, start) = (player.shorter_side(), player.centre());
        let cells = area.size().map(|side| (side / cell).ceil() + 1.0);
        if !(cell > 0.0 && cells.iter().all(|it| it.is_finite())) {
            return None;
        }
        let size =
            [0, 1].map(|axis| cells[axis].min(MOST_CELLS.sqrt().max((MOST_CELLS / cells[1 - axis]).floor())));
        // Walls stand at round numbers, so the lines between cells do not.
        let origin = AXES.map(|axis| {
            let last = area.low[axis] + (cells[axis] - size[axis]) * cell;
            (start[axis] - size[axis] * cell / 2.0).min(last).max(area.low[axis]) - 0.29 * cell
        });
        let (is_partial, size) = (size != cells, size.map(|it| it as usize));
        let (body, count) = (player.moved(scaled(start, -1.0)), size[0] * size[1]);
        let (spots, index, is_open) = (Vec::new(), vec![[NONE; 4]; count], vec![false; count]);
        let mut survey =
            Self { ground, body, origin, cell, size, spots, index, is_open, roomy: None, is_partial };
        survey.flood(start, &area);
        Some(survey)
    }

    pub fn area(&self) -> Bounds {
        Bounds::new(self.origin, self.size.map(|cells| cells as f64 * self.cell))
    }

    fn flood(&mut self, start: Point, area: &Bounds) {
        let (step, [width, height], origin) =
            (self.cell / NODES as f64, self.size.map(|cells| cells * NODES), self.origin);
        let node = |at: Point, axis: usize| {
            ((at[axis] - origin[axis]) / step).clamp(0.0, [width, height][axis] as f64 - 1.0) as usize
        };
        let mut nodes = vec![Node::Open; width * height];
        let around = self.body.bounds.grown(2.0 * step);
        for level in &self.ground {
            level.visit(&self.area().grown(self.body.longer_side()), |piece| {
                let (low, high) =
                    (sub(piece.figure.bounds.low, around.high), sub(piece.figure.bounds.high, around.low));
                (node(low, 1)..=node(high, 1))
                    .for_each(|row| nodes[row * width..][node(low, 0)..=node(high, 0)].fill(Node::BySolid));
            });
        }
        let (mut queue, mut near) = (std::collections::VecDeque::new(), Vec::new());
        let mut enter = |queue: &mut std::collections::VecDeque<_>, [x, y]: [usize; 2]| {
            if x < width && y < height && nodes[y * width + x] != Node::Seen {
                queue.push_back(([x, y], std::mem::replace(&mut nodes[y * width + x], Node::Seen)));
            }
        };
        let [x, y] = AXES.map(|axis| node(start, axis));
        [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
            .into_iter()
            .for_each(|first| enter(&mut queue, first));
        while let Some(([x, y], kind)) = queue.pop_front() {
            // No node is on the line between two cells, where rounding would decide which it is in.
            let at = add(origin, [x, y].map(|node| (node as f64 + 0.5) * step));
            if !area.meets(&Bounds { low: at, high: at })
                || (kind == Node::BySolid && !self.note_faces(at, step, &mut near))
            {
                continue;
            }
            self.is_open[y / NODES * self.size[0] + x / NODES] = true;
            if self.roomy.is_none() && kind == Node::Open && (x + y) % NODES == 0 {
                let room = self.body.bounds.moved(at).grown(self.body.longer_side() / 2.0);
                self.roomy = (area.union(&room) == *area && self.is_free(&room.into())).then_some(at);
            }
            [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]
                .into_iter()
                .for_each(|next| enter(&mut queue, next));
        }
    }

    /// Says whether the player fits at a node, or within a step of it.
    fn note_faces(&mut self, node: Point, step: f64, near: &mut Vec<Near>) -> bool {
        let (mut at, mut body) = (node, self.body.moved(node));
        near.clear();
        self.ground.iter().for_each(|level| {
            level.visit(&body.bounds.grown(2.0 * step), |piece| near.push(Near::of_level(piece, &body)))
        });
        for pushes in 0.. {
            let walls = near.iter().filter(|it| it.is_wall() && it.gap.clearance < -1e-6 * step);
            let Some(deepest) = walls.min_by(|a, b| a.gap.clearance.total_cmp(&b.gap.clearance)) else {
                break;
            };
            at = sub(at, scaled(deepest.gap.normal, deepest.gap.clearance));
            if pushes == 4 || magnitude(sub(at, node)) >= step {
                return false;
            }
            body = self.body.moved(at);
            near.iter_mut().for_each(|it| it.gap = body.gap(&it.figure));
        }
        for it in near.iter_mut().filter(|it| it.gap.clearance.abs() <= step) {
            let centre = sub(at, scaled(it.gap.normal, std::mem::take(&mut it.gap.clearance)));
            let (side, facing) = (it.touched_side(step), it.gap.facing.min(self.cell));
            let Some(cell) = self.cell_at(centre).filter(|_| side != 0) else { continue };
            let spot = Spot { centre, way: side.trailing_zeros() as usize, facing };
            let index = self.index[cell][spot.way];
            // Beside another solid, the way to a slanted face may be shut.
            let is_better = index == NONE || facing > self.spots[index as usize].facing;
            if is_better && self.is_free(&self.body.moved(centre)) {
                if index == NONE {
                    self.index[cell][spot.way] = self.spots.len() as u32;
                    self.spots.push(spot);
                }
                self.spots[self.index[cell][spot.way] as usize] = spot;
            }
        }
        true
    }

    pub fn is_free(&self, body: &Figure) -> bool {
        let mut is_free = true;
        let mut test = |piece: &crate::motion::level::Piece| {
            is_free &= piece.one_way.is_some() || body.gap(&piece.figure).clearance >= -1e-9 * self.cell
        };
        self.ground.iter().for_each(|level| level.visit(&body.bounds, &mut test));
        is_free
    }

    /// The player at a free place on this centre, on whole numbers if its size is. Some games cut off the rest.
    pub fn player_at(&self, centre: Point) -> Option<Figure> {
        let exact = self.body.moved(centre);
        let is_whole =
            self.cell >= 6.0 && self.body.bounds.size().iter().all(|side| (side - side.round()).abs() < 1e-6);
        let low = exact.bounds.low.map(f64::round);
        let shifts = [[0.0; 2]]
            .into_iter()
            .chain(WAYS)
            .map(|shift| exact.moved(sub(add(low, shift), exact.bounds.low)));
        if is_whole {
            shifts.into_iter().find(|it| self.is_free(it))
        } else {
            Some(exact).filter(|it| self.is_free(it))
        }
    }

    #[inline]
    fn cell_at(&self, at: Point) -> Option<usize> {
        let [x, y] = AXES.map(|axis| (at[axis] - self.origin[axis]) / self.cell);
        (x >= 0.0 && y >= 0.0 && (x as usize) < self.size[0] && (y as usize) < self.size[1])
            .then(|| y as usize * self.size[0] + x as usize)
    }

    /// The spots of a player who is up against a face that looks this way. It may be a little into a slope.
    pub fn spots_at(&self, centre: Point, way: usize) -> impl Iterator<Item = u32> {
        let cells = [-0.5, 0.5]
            .into_iter()
            .filter_map(move |share| self.cell_at(add(centre, scaled(WAYS[way], share * self.cell))));
        cells.map(move |cell| self.index[cell][way]).filter(|spot| *spot != NONE)
    }

    pub fn spots_within(&self, bounds: &Bounds) -> impl Iterator<Item = u32> + use<'_> {
        let [columns, rows] = AXES.map(|axis| {
            let [first, last] =
                [bounds.low, bounds.high].map(|at| ((at[axis] - self.origin[axis]) / self.cell) as usize);
            first.min(self.size[axis])..last.saturating_add(1).min(self.size[axis])
        });
        rows.flat_map(move |row| self.index[row * self.size[0]..][columns.clone()].as_flattened())
            .copied()
            .filter(|spot| *spot != NONE)
    }

    /// Whether the straight line between two centres stays in cells that the player can be in.
    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        let steps = (magnitude(sub(to, from)) / self.cell).min(64.0) as usize + 1;
        (1..steps).all(|step| {
            self.cell_at(add(from, scaled(sub(to, from), step as f64 / steps as f64)))
                .is_none_or(|cell| self.is_open[cell])
        })
    }
}
