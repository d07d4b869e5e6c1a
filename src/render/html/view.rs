//! Maps the plane onto a picture, with one scale for both axes, whatever the magnitudes.

use crate::exact::AXES;
use crate::model::picture::finite;
use crate::shape::Bounds;

/// A part of the plane, and the pixels that show it. Pixels count from the top left.
pub(super) struct View {
    /// The low corner and the longest side, both multiplied by `damping`.
    origin: [f64; 2],
    longest: f64,
    /// Keeps the distance between the largest floats of either sign from overflowing.
    damping: f64,
    /// The pixels of the longest side.
    reach: f64,
    /// The pixels that the shown part takes up.
    pub size: [f64; 2],
    pub y_down: bool,
}

impl View {
    /// The largest view of `world` that fits in `room`.
    pub fn fitting(world: &Bounds, room: [f64; 2]) -> Self {
        let (low, high) = (world.low.map(finite), world.high.map(finite));
        let damping = if world.magnitude() < 1e300 { 1.0 } else { 0.25 };
        let spans = AXES.map(|axis| high[axis] * damping - low[axis] * damping);
        let longest = Some(spans[0].max(spans[1])).filter(|longest| *longest > 0.0).unwrap_or(1.0);
        let shares = spans.map(|span| span / longest);
        let reach = (room[0] / shares[0].abs()).min(room[1] / shares[1].abs()).min(room[0].max(room[1]));
        Self {
            origin: low.map(|at| at * damping),
            longest,
            damping,
            reach,
            size: shares.map(|it| it * reach),
            y_down: false,
        }
    }

    pub fn turned(self, y_down: bool) -> Self {
        Self { y_down, ..self }
    }

    /// What lies far outside the view is brought nearer, where it is still out of sight.
    pub fn pixel(&self, axis: usize, at: f64) -> f64 {
        self.pixel_within(1.0, axis, at)
    }

    /// A corner of an outline. It is not brought nearer, which would turn its edges.
    pub fn point(&self, point: [f64; 2]) -> [f64; 2] {
        AXES.map(|axis| self.pixel_within(1e6, axis, point[axis]))
    }

    fn pixel_within(&self, views: f64, axis: usize, at: f64) -> f64 {
        let share = (finite(at) * self.damping - self.origin[axis]) / self.longest;
        let along = share.clamp(-views, 1.0 + views) * self.reach;
        if axis == 0 || self.y_down { along } else { self.size[1] - along }
    }

    pub fn pixels(&self, bounds: &Bounds) -> Bounds {
        Bounds::from_spans(AXES.map(|axis| {
            let [first, second] = [bounds.low[axis], bounds.high[axis]].map(|at| self.pixel(axis, at));
            [first.min(second), first.max(second)]
        }))
    }

    /// How many pixels a distance takes up.
    pub fn length(&self, distance: f64) -> f64 {
        finite(distance).abs() * self.damping / self.longest * self.reach
    }
}

/// The least box around them all.
pub(super) fn around(boxes: impl IntoIterator<Item = Bounds>) -> Bounds {
    boxes.into_iter().reduce(|all, next| all.union(&next)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: [f64; 2] = [400.0, 200.0];

    #[test]
    fn both_axes_have_one_scale_and_y_points_up() {
        let view = View::fitting(&Bounds::new([-2.0, 1.0], [4.0, 4.0]), ROOM);
        assert_eq!(view.size, [200.0, 200.0]);
        assert_eq!(
            view.pixels(&Bounds::new([-2.0, 1.0], [2.0, 1.0])),
            Bounds::new([0.0, 150.0], [100.0, 50.0])
        );
    }

    #[test]
    fn every_box_lands_inside_the_room() {
        let edges =
            [f64::NEG_INFINITY, f64::MIN, -1.0, -0.0, 0.0, 5e-324, 1e-300, 1e300, f64::MAX, f64::INFINITY];
        let spans =
            || (0..edges.len()).flat_map(|low| (low..edges.len()).map(move |high| [edges[low], edges[high]]));
        for world in spans().flat_map(|x| spans().map(move |y| Bounds::from_spans([x, y]))) {
            let pixels = View::fitting(&world, ROOM).pixels(&world);
            let fits = |axis: usize| pixels.low[axis] >= 0.0 && pixels.high[axis] <= ROOM[axis] + 1e-9;
            assert!(fits(0) && fits(1), "{world:?} is drawn at {pixels:?}");
        }
    }
}
