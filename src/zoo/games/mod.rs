//! Whole games, for `play`. Each kind is one game with a quirk: a sound way to write it, or a mistake.

mod breakout;
mod course;
mod platformer;
mod shooter;
mod top_down;

use super::Specimen;
use crate::Xywh;

type Rect = Xywh<f64>;

pub(super) fn all() -> impl Iterator<Item = &'static Specimen> {
    [course::SOUND, course::FAULTY, top_down::SPECIMENS, breakout::SPECIMENS, shooter::SPECIMENS]
        .into_iter()
        .flatten()
}

fn overlaps(a: &Rect, b: &Rect) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

/// By more than the rounding of a body that was put flush.
fn is_in(body: &Rect, solid: &Rect) -> bool {
    overlaps(&Rect::new(body.x + 1e-9, body.y + 1e-9, body.w - 2e-9, body.h - 2e-9), solid)
}

/// 1, -1 or 0.
fn way(keys: &[&str], less: &str, more: &str) -> f64 {
    f64::from(keys.contains(&more)) - f64::from(keys.contains(&less))
}

/// Moves a box along one axis, and out of the solid that it ends in. Says whether there was one.
fn shove<'a>(body: &mut Rect, axis: usize, by: f64, solids: impl IntoIterator<Item = &'a Rect>) -> bool {
    *[&mut body.x, &mut body.y][axis] += by;
    let mut has_hit = false;
    for solid in solids {
        if by != 0.0 && is_in(body, solid) {
            has_hit = true;
            match (axis, by > 0.0) {
                (0, true) => body.x = solid.x - body.w,
                (0, false) => body.x = solid.x + solid.w,
                (_, true) => body.y = solid.y - body.h,
                (_, false) => body.y = solid.y + solid.h,
            }
        }
    }
    has_hit
}

/// A game's own random numbers, from 0 to 1.
#[derive(Clone, Default)]
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}
