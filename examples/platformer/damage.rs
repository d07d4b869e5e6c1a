//! Hazards, and the time for which a hit makes a body invulnerable.

use std::collections::BTreeMap;

use crate::bug;
use crate::geometry::Rect;

pub struct Target {
    pub rect: Rect,
    pub cooldown: f64,
    pub invulnerable_for: f64,
}

#[derive(Default)]
pub struct Damage {
    pub hazards: BTreeMap<u64, Rect>,
    pub targets: BTreeMap<u64, Target>,
}

impl Damage {
    /// The hits of one step, as hazard and target.
    pub fn update(&mut self, dt: f64) -> Vec<(u64, u64)> {
        let mut hits = Vec::new();
        for (&id, target) in &mut self.targets {
            let rect = target.rect;
            let mut touched = self.hazards.iter().filter(|(_, hazard)| hazard.overlaps(rect)).peekable();
            if touched.peek().is_some() || !bug::is_on("timer-waits-outside") {
                target.invulnerable_for -= dt;
            }
            if target.invulnerable_for <= 0.0 && touched.peek().is_some() {
                let most = if bug::is_on("every-hazard-hits") { usize::MAX } else { 1 };
                hits.extend(touched.take(most).map(|(&hazard, _)| (hazard, id)));
                target.invulnerable_for = target.cooldown;
            }
        }
        hits
    }
}
