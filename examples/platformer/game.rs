//! The game's loop: a player who runs, jumps, shoots, collects coins and gets hurt.

use crate::bug;
use crate::damage::{Damage, Target};
use crate::geometry::Rect;
use crate::level::{FASTEST, Level};

pub const PLAYER: [f64; 2] = [12.0, 24.0];
pub const DT: f64 = 1.0 / 60.0;
const COOLDOWN: f64 = 0.75;
const COIN_RADIUS: f64 = 5.0;
const BULLET_SPEED: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Keys {
    /// -1 for left, 1 for right.
    pub run: f64,
    pub jump: bool,
    pub shoot: bool,
}

pub struct Player {
    pub rect: Rect,
    pub on_ground: bool,
}

impl Player {
    pub fn step(&mut self, level: &Level, by: [f64; 2]) {
        let has_landed = level.move_body(&mut self.rect, by);
        self.on_ground = has_landed || (self.on_ground && bug::is_on("always-grounded"));
    }
}

pub struct Game {
    pub level: Level,
    player: Player,
    fall_speed: f64,
    coins: Vec<[f64; 2]>,
    /// Each with its direction.
    bullets: Vec<([f64; 2], f64)>,
    damage: Damage,
    /// Where a hit throws the player in the next step.
    knockback: f64,
}

impl Game {
    pub fn new() -> Self {
        let rect = Rect { x: 24.0, y: 120.0, w: PLAYER[0], h: PLAYER[1] };
        let (spikes, slime) =
            (Rect { x: 240.0, y: 152.0, w: 16.0, h: 8.0 }, Rect { x: 420.0, y: 128.0, w: 14.0, h: 16.0 });
        Self {
            level: Level { rows: include_str!("level.txt").lines().map(String::from).collect() },
            player: Player { rect, on_ground: false },
            fall_speed: 0.0,
            coins: vec![[72.0, 132.0], [144.0, 100.0], [360.0, 132.0]],
            bullets: Vec::new(),
            damage: Damage {
                hazards: [(1, spikes), (2, slime)].into(),
                targets: [(0, Target { rect, cooldown: COOLDOWN, invulnerable_for: 0.0 })].into(),
            },
            knockback: 0.0,
        }
    }

    /// Plays one step, and returns its line of the recording.
    pub fn step(&mut self, keys: Keys) -> String {
        self.fall_speed =
            if keys.jump && self.player.on_ground { -6.0 } else { (self.fall_speed + 0.35).min(FASTEST) };
        self.player.step(&self.level, [1.5 * keys.run, self.fall_speed]);
        let knockback = std::mem::take(&mut self.knockback);
        if bug::is_on("knockback-ignores-walls") {
            self.player.rect.x += knockback;
        } else {
            self.level.move_body(&mut self.player.rect, [knockback, 0.0]);
        }
        if self.player.on_ground {
            self.fall_speed = 0.0;
        }

        let rect = self.player.rect;
        self.coins.retain(|&coin| !rect.overlaps_circle(coin, COIN_RADIUS));
        if keys.shoot {
            self.bullets.push(([rect.x + rect.w / 2.0, rect.y + rect.h / 2.0], keys.run.signum()));
        }
        self.move_bullets();

        self.damage.targets.values_mut().for_each(|player| player.rect = rect);
        let hits = self.damage.update(DT);
        if !hits.is_empty() {
            self.knockback = -FASTEST * keys.run.signum();
        }
        self.record(&hits)
    }

    /// A bullet ends at a wall or at a hazard, which it destroys.
    fn move_bullets(&mut self) {
        self.bullets.retain_mut(|(at, direction)| {
            let by = [*direction * BULLET_SPEED, 0.0];
            let wall = self.level.meets_ray(*at, by);
            let hazards =
                self.damage.hazards.iter().filter_map(|(&id, hazard)| Some((hazard.meets_ray(*at, by)?, id)));
            let first =
                hazards.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(t, _)| wall.is_none_or(|wall| t < wall));
            at[0] += by[0];
            first.and_then(|(_, id)| self.damage.hazards.remove(&id)).is_none() && wall.is_none()
        });
    }

    fn record(&self, hits: &[(u64, u64)]) -> String {
        let body = |id: u64, Rect { x, y, w, h }: Rect, more: &str| {
            format!(r#"{{"id":{id},"rect":[{x},{y},{w},{h}],{more}}}"#)
        };
        let player = body(0, self.player.rect, &format!(r#""collides":true,"cooldown":{COOLDOWN}"#));
        let hazards = self.damage.hazards.iter().map(|(&id, &rect)| body(id, rect, r#""rule":"contact""#));
        let bodies: Vec<String> = hazards.chain([player]).collect();
        let events: Vec<String> =
            hits.iter().map(|(hazard, target)| format!(r#"["hit",{hazard},{target}]"#)).collect();
        format!(r#"{{"dt":{DT},"bodies":[{}],"events":[{}]}}"#, bodies.join(","), events.join(","))
    }
}
