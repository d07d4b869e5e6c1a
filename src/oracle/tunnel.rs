//! Whether a check that looks once a step can miss a projectile.

use crate::error::{Error, Result};
use crate::exact::{Exact, Ratio};

/// What a discrete check makes of a projectile fired squarely at a wall. See [`tunnel`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tunnel {
    /// How far the projectile moves in one step.
    pub step: f64,
    /// The share of shots that pass unseen, over all phases. It is 0 exactly when the check is safe.
    pub missed_fraction: f64,
    /// The highest speed at which no shot is missed.
    pub max_safe_speed: f64,
    /// The fewest checks in each step that miss no shot. It saturates at `u64::MAX`.
    pub substeps: u64,
}

/// Fires a projectile of `size` at `speed` through a wall as thick as `wall`, checked `hz` times a second.
///
/// Each of the four must be finite and more than zero.
///
/// ```
/// let shots = hitproof::tunnel(900.0, 60.0, 4.0, 2.0)?;
/// assert_eq!((shots.missed_fraction, shots.substeps), (0.6, 3));
/// # Ok::<(), hitproof::Error>(())
/// ```
pub fn tunnel(speed: f64, hz: f64, wall: f64, size: f64) -> Result<Tunnel> {
    for (name, value) in [("speed", speed), ("hz", hz), ("wall", wall), ("size", size)] {
        if !(value.is_finite() && value > 0.0) {
            return Err(Error::input(format!("{name} must be a finite number above zero, not {value}")));
        }
    }
    // The projectile overlaps the wall while it travels `wall + size`. A longer step can jump that stretch.
    let ([speed, hz, wall, size], scale) = as_written([speed, hz, wall, size]);
    let safe_speed = (wall + size) * &hz;
    let scaled_speed = &speed * &scale;
    let excess = (&scaled_speed - &safe_speed).max(Exact::ZERO);
    let is_enough = |substeps: u64| {
        let [high, low] = [substeps >> 32, substeps % (1 << 32)].map(|half| Exact::from(half as i64));
        (high * Exact::from(1_i64 << 32) + low) * &safe_speed >= scaled_speed
    };
    let too_few = (0..64).rev().fold(0, |found: u64, bit| {
        let more = found + (1 << bit);
        if is_enough(more) { found } else { more }
    });
    Ok(Tunnel {
        step: Ratio::new(&speed, &hz).approx().min(f64::MAX),
        missed_fraction: Ratio::new(&excess, &scaled_speed).approx(),
        max_safe_speed: Ratio::new(&safe_speed, &(&scale * &scale)).approx().min(f64::MAX),
        substeps: too_few.saturating_add(1),
    })
}

/// The values as the decimals that people typed, each times one power of ten, and that power.
///
/// As floats, 0.1 + 0.7 is less than 0.8, and a limit that is met exactly would count as exceeded.
fn as_written(values: [f64; 4]) -> ([Exact; 4], Exact) {
    let ten = Exact::from(10_i64);
    let texts = values.map(|value| value.to_string());
    let decimals = |text: &str| text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let places = texts.iter().map(|text| decimals(text)).max().unwrap_or(0);
    let shifted = |whole: Exact, places: usize| (0..places).fold(whole, |whole, _| whole * &ten);
    let scaled = texts.map(|text| {
        let digits = text.chars().filter_map(|c| c.to_digit(10));
        shifted(
            digits.fold(Exact::ZERO, |whole, digit| whole * &ten + Exact::from(i64::from(digit))),
            places - decimals(&text),
        )
    });
    (scaled, shifted(Exact::ONE, places))
}
