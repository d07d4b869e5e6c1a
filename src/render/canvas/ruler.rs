//! Places the edges of boxes on one axis: to scale if they are small whole numbers, and else only in order.

use crate::shape::Bounds;

/// The widest and tallest drawing, in units, that is drawn to scale.
const TO_SCALE: [f64; 2] = [18.0, 8.0];

pub(super) struct Ruler {
    pub marks: Vec<f64>,
    /// Cells to a unit or, if not to scale, between two marks.
    pub spacing: usize,
    pub to_scale: bool,
}

impl Ruler {
    /// There must be at least one box.
    pub fn new<'a>(boxes: impl IntoIterator<Item = &'a Bounds>, axis: usize, spacing: usize) -> Self {
        let edges = |bounds: &Bounds| [bounds.low[axis] + 0.0, bounds.high[axis] + 0.0];
        let mut marks: Vec<f64> = boxes.into_iter().flat_map(edges).collect();
        marks.sort_by(f64::total_cmp);
        marks.dedup();
        let to_scale = marks.iter().all(|mark| mark.fract() == 0.0)
            && marks[marks.len() - 1] - marks[0] <= TO_SCALE[axis];
        Self { marks, spacing, to_scale }
    }

    pub fn cell(&self, at: f64) -> usize {
        self.spacing
            * if self.to_scale {
                (at - self.marks[0]) as usize
            } else {
                self.marks.partition_point(|&mark| mark < at)
            }
    }

    /// The cells of a box's two edges.
    pub fn span(&self, bounds: &Bounds, axis: usize) -> [usize; 2] {
        [self.cell(bounds.low[axis]), self.cell(bounds.high[axis])]
    }

    pub fn length(&self) -> usize {
        self.cell(self.marks[self.marks.len() - 1]) + 1
    }

    /// Each mark's cell, with the mark.
    pub fn ticks(&self) -> Vec<(usize, f64)> {
        self.marks.iter().map(|&mark| (self.cell(mark), mark)).collect()
    }
}
