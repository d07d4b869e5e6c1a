//! Finds the boxes that meet without trying every pair.

use super::Bounds;

/// Up to this many boxes, trying every pair is quicker.
const FEW: usize = 16;

/// Calls `found` once for each two boxes that share a point, with their indices in either order.
pub(crate) fn near_pairs(boxes: &[Bounds], mut found: impl FnMut(usize, usize)) {
    if boxes.len() <= FEW {
        for (second, b) in boxes.iter().enumerate() {
            (0..second).filter(|&first| boxes[first].meets(b)).for_each(|first| found(first, second));
        }
        return;
    }
    // Rows of four times the mean height hold each box 2.25 times on average, at worst.
    let height = boxes.iter().map(|b| b.size()[1]).sum::<f64>() * 4.0 / boxes.len() as f64;
    let per_row = if height.is_normal() { height.recip() } else { 0.0 };
    // Any function that never decreases would do here, so rounding and saturation are harmless.
    let row_of = |y: f64| (y * per_row).floor() as i32;
    let mut entries = Vec::with_capacity(boxes.len() * 2);
    for (index, b) in boxes.iter().enumerate() {
        entries.extend((row_of(b.low[1])..=row_of(b.high[1])).map(|row| (row, b.low[0], index as u32)));
    }
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for (position, &(row, _, first)) in entries.iter().enumerate() {
        let a = &boxes[first as usize];
        for &(_, _, second) in
            entries[position + 1..].iter().take_while(|next| next.0 == row && next.1 <= a.high[0])
        {
            let b = &boxes[second as usize];
            // Two boxes can share many rows; only the first counts.
            if a.meets(b) && row_of(a.low[1].max(b.low[1])) == row {
                found(first as usize, second as usize);
            }
        }
    }
}
