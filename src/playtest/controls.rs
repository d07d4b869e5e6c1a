//! Which key goes which way, learnt from random play. It only steers the search.

use crate::motion::{Keys, WAYS};
use crate::shape::plane::{Point, add, dot, scaled, sub};

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: Point,
    count: f64,
}

impl Mean {
    fn add(&mut self, other: Self) {
        *self = Self { sum: add(self.sum, other.sum), count: self.count + other.count };
    }

    fn value(self) -> Point {
        scaled(self.sum, 1.0 / self.count.max(1.0))
    }
}

/// How the player has moved under each key.
#[derive(Clone, Default)]
pub(super) struct Effects {
    /// For each key: the moves and the sizes while it was held, and the speed that was gained after it was pressed.
    of_keys: Vec<[Mean; 3]>,
    moves: Mean,
    sizes: Mean,
    /// The sums of the moves' lengths and of their squares, on each axis.
    lengths: [Point; 2],
    /// The last frames, the newest first: their keys and moves.
    past: [(Keys, Point); 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Controls {
    /// The key for each way, or none.
    pub ways: [Keys; 4],
    pub jump: Keys,
    /// The key that makes the player lower.
    pub crouch: Keys,
    /// The usual move in a frame, on each axis.
    pub speed: Point,
}

impl Effects {
    pub fn note(&mut self, names: usize, keys: Keys, by: Point, size: Point) {
        self.of_keys.resize(names, Default::default());
        let [_, (later, _), (earlier, before), _] = self.past;
        for (bit, [held, sized, pressed]) in self.of_keys.iter_mut().enumerate() {
            if keys >> bit & 1 == 1 {
                held.add(Mean { sum: by, count: 1.0 });
                sized.add(Mean { sum: size, count: 1.0 });
            }
            if (later & !earlier) >> bit & 1 == 1 {
                pressed.add(Mean { sum: sub(by, before), count: 1.0 });
            }
        }
        self.moves.add(Mean { sum: by, count: 1.0 });
        self.sizes.add(Mean { sum: size, count: 1.0 });
        self.lengths = [add(self.lengths[0], by.map(f64::abs)), add(self.lengths[1], by.map(|it| it * it))];
        self.past.rotate_right(1);
        self.past[0] = (keys, by);
    }

    pub fn add(&mut self, other: &Self) {
        self.of_keys.resize(self.of_keys.len().max(other.of_keys.len()), Default::default());
        self.of_keys
            .as_flattened_mut()
            .iter_mut()
            .zip(other.of_keys.as_flattened())
            .for_each(|(own, more)| own.add(*more));
        self.moves.add(other.moves);
        self.sizes.add(other.sizes);
        self.lengths = [0, 1].map(|power| add(self.lengths[power], other.lengths[power]));
    }

    /// Under `gravity` no key is taken to go up or down.
    pub fn controls(&self, gravity: Option<f64>) -> Controls {
        let best = |score: &dyn Fn(&[Mean; 3]) -> f64, least: f64| {
            let scores = self.of_keys.iter().map(score).enumerate().filter(|(_, score)| *score > least);
            scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bit, _)| 1 << bit)
        };
        let pull = |held: &Mean| {
            let free = Mean { sum: sub(self.moves.sum, held.sum), count: self.moves.count - held.count };
            sub(held.value(), free.value())
        };
        let of_way = |way: usize| {
            best(&|[held, ..]| dot(pull(held), WAYS[way]), 0.4 * self.lengths[0][way / 2] / self.moves.count)
        };
        let ways = [0, 1, 2, 3].map(|way| if gravity.is_some() && way >= 2 { 0 } else { of_way(way) });
        Controls {
            ways,
            jump: gravity.map_or(0, |down| best(&|[.., pressed]| -down * pressed.value()[1], 0.0))
                & !(ways[0] | ways[1]),
            crouch: best(
                &|[_, sized, _]| sized.count.min(1.0) * (1.0 - sized.value()[1] / self.sizes.value()[1]),
                0.1,
            ),
            speed: [0, 1].map(|axis| self.lengths[1][axis] / self.lengths[0][axis].max(f64::MIN_POSITIVE)),
        }
    }
}
