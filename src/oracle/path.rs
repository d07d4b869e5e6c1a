//! Which offsets a body can reach without passing through anything.

use super::solids::Solids;
use crate::exact::AXES;
use crate::shape::{Bounds, Tile};

/// What is in a body's way, in offsets from where it starts.
#[derive(Default)]
pub(crate) struct Obstacles {
    /// The body may not be inside these, but may be on their edges.
    solids: Vec<Bounds>,
    /// It may not go down through these, from top to bottom. It may come in from the side.
    ledges: Vec<Bounds>,
}

impl Obstacles {
    pub fn solids(solids: Solids<'_>, from: &Bounds, by: [f64; 2], slack: f64) -> Self {
        let mut obstacles = Self::default();
        obstacles.add_solids(solids, from, by, slack);
        obstacles
    }

    /// Adds the solid boxes near the move of a body that starts at `from`, each made smaller by the slack.
    pub fn add_solids(&mut self, solids: Solids<'_>, from: &Bounds, by: [f64; 2], slack: f64) {
        let hull = Bounds::default().union(&Bounds::default().moved(by));
        for (solid, _) in solids.near(&from.union(&from.moved(by))).filter(|(_, tile)| *tile == Tile::Solid) {
            let span = |axis: usize| {
                [solid.low[axis] - from.high[axis] + slack, solid.high[axis] - from.low[axis] - slack]
            };
            self.solids.extend(Some(Bounds::from_spans(AXES.map(span))).filter(|inside| cuts(inside, &hull)));
        }
    }

    pub fn keep_first(mut self, most: usize) -> Self {
        self.solids.truncate(most);
        self
    }

    /// Adds a line that cannot be crossed downwards. It spans these offsets on x, and lies somewhere between those on y.
    pub fn add_ledge(&mut self, x: [f64; 2], y: [f64; 2]) {
        self.ledges.push(Bounds::from_spans([x, y]));
    }

    /// Whether the straight line between two offsets is free.
    pub fn allow_line(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        let falls_through = |Bounds { low, high }: &Bounds| {
            let x_at = |y: f64| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1]);
            let is_over = |y: f64| low[0] < x_at(y) && x_at(y) < high[0];
            from[1] <= low[1] && high[1] < to[1] && is_over(low[1]) && is_over(high[1])
        };
        let runs_into = |inside: &Bounds| {
            let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
            for axis in AXES {
                let (low, high) = (inside.low[axis] - from[axis], inside.high[axis] - from[axis]);
                let length = to[axis] - from[axis];
                if length != 0.0 {
                    enters = enters.max((low / length).min(high / length));
                    leaves = leaves.min((low / length).max(high / length));
                } else if low >= 0.0 || high <= 0.0 {
                    return false;
                }
            }
            enters < leaves
        };
        !self.solids.iter().any(runs_into) && !self.ledges.iter().any(falls_through)
    }

    /// Whether a free path that turns back on neither axis leads to this offset.
    ///
    /// If there is one, there is one along the lines that carry the obstacles' edges.
    pub fn allow_path(&self, to: [f64; 2]) -> bool {
        let bottom = |&Bounds { low, high }: &Bounds| {
            Bounds::from_spans([[low[0], high[0]], [high[1], high[1].next_up()]])
        };
        let boxes: Vec<Bounds> = self.solids.iter().copied().chain(self.ledges.iter().map(bottom)).collect();
        if boxes.is_empty() {
            return true;
        }
        // Mirrored, so that the path only goes up on both axes.
        let span = |inside: &Bounds, axis: usize| match to[axis] < 0.0 {
            true => [-inside.high[axis], -inside.low[axis]],
            false => [inside.low[axis], inside.high[axis]],
        };
        let lines = AXES.map(|axis| {
            let end = to[axis].abs();
            let edges = boxes.iter().flat_map(|inside| span(inside, axis));
            let mut all: Vec<f64> = edges.filter(|&at| 0.0 < at && at < end).chain([0.0, end]).collect();
            all.sort_by(f64::total_cmp);
            all.dedup();
            all
        });
        let width = lines[0].len();
        // For each crossing of two lines and each axis: whether the stretch that leads to it is shut.
        let mut shut = vec![[false; 2]; width * lines[1].len()];
        for inside in &boxes {
            for axis in AXES {
                let [columns, rows] = AXES.map(|on| {
                    let [low, high] = span(inside, on);
                    let first = lines[on].partition_point(|&at| at <= low);
                    let end = lines[on].partition_point(|&at| at < high);
                    first..(end + usize::from(on == axis)).min(lines[on].len())
                });
                for row in rows {
                    columns.clone().for_each(|column| shut[row * width + column][axis] = true);
                }
            }
        }
        let mut reached = vec![false; width];
        for (row, shut) in shut.chunks(width).enumerate() {
            for column in 0..width {
                reached[column] = (row == 0 && column == 0)
                    || (column > 0 && reached[column - 1] && !shut[column][0])
                    || (row > 0 && reached[column] && !shut[column][1]);
            }
        }
        reached[width - 1]
    }
}

/// Whether the inside of a box shares a point with a closed one.
fn cuts(inside: &Bounds, closed: &Bounds) -> bool {
    AXES.into_iter().all(|axis| inside.low[axis] < closed.high[axis] && closed.low[axis] < inside.high[axis])
}
