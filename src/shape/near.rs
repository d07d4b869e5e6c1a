//! Finds the boxes that meet without trying every pair.

use std::ops::ControlFlow;

use super::Bounds;

/// Up to this many boxes, trying every pair is quicker.
const FEW: usize = 16;

/// A row, a place on x and an index, packed so that they sort as one integer, each row by x.
fn entry(row: i32, x: f64, index: u32) -> u128 {
    let ordered = if x < 0.0 { !x.to_bits() } else { x.abs().to_bits() + (1 << 63) };
    (u128::from(row as u32) << 96) + (u128::from(ordered) << 32) + u128::from(index)
}

/// Calls `found` once for each two boxes that share a point, with their indices in either order.
pub(crate) fn near_pairs(boxes: &[Bounds], mut found: impl FnMut(usize, usize)) {
    let _ = Bounds::each_meeting(boxes, |a, b| {
        found(a, b);
        ControlFlow::Continue(())
    });
}

impl Bounds {
    /// The same, until `found` says to stop.
    pub fn each_meeting(
        boxes: &[Self],
        mut found: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if boxes.len() <= FEW {
            for (second, b) in boxes.iter().enumerate() {
                (0..second)
                    .filter(|&first| boxes[first].meets(b))
                    .try_for_each(|first| found(first, second))?;
            }
            return ControlFlow::Continue(());
        }
        // Rows of four times the mean height hold each box 2.25 times on average, at worst.
        let height = boxes.iter().map(|b| b.size()[1]).sum::<f64>() * 4.0 / boxes.len() as f64;
        let per_row = if height.is_normal() { height.recip() } else { 0.0 };
        // Any function that never decreases would do here, so rounding and saturation are harmless.
        let row_of = |y: f64| (y * per_row) as i32;
        let mut entries = Vec::with_capacity(boxes.len() * 2);
        for (index, b) in boxes.iter().enumerate() {
            entries
                .extend((row_of(b.low[1])..=row_of(b.high[1])).map(|row| entry(row, b.low[0], index as u32)));
        }
        entries.sort_unstable();
        for (position, &own) in entries.iter().enumerate() {
            let (row, first) = ((own >> 96) as i32, own as u32);
            let a = &boxes[first as usize];
            let last = entry(row, a.high[0], u32::MAX);
            for second in
                entries[position + 1..].iter().take_while(|&&next| next <= last).map(|&next| next as u32)
            {
                let b = &boxes[second as usize];
                // Two boxes can share many rows; only the first counts.
                if a.meets(b) && row_of(a.low[1].max(b.low[1])) == row {
                    found(first as usize, second as usize)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
