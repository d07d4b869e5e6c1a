//! A platformer, in pixels and frames of a 60th of a second.

use std::sync::LazyLock;

use self::Quirk::*;
use super::course::{BOUNDS, COINS, LIFT, ODDS, PIT, PLATFORMS, START, TILE, is_solid};
use super::{Dice, Rect, is_in, overlaps, shove, way};
use crate::contract::Rule;
use crate::play::{Body, Driver, Frame, Level};
use crate::{Check, Contract};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quirk {
    Plain,
    Metres,
    WholePixels,
    LiftLast,
    Steps,
    DownAndJump,
    Wanderers,
    Crusher,
    Lag,
    Checkpoint,
    Ice,
    DoubleJump,
    UndoesOnY,
    FromOldPlace,
    Snags,
    Jitters,
    LagInOneStep,
    Bottomless,
    DashInOneStep,
    FallInOneStep,
    ThinBand,
    SnapsUp,
    StandsUp,
    LiftLeavesRider,
    LiftIntoRoof,
    CoinsByCentre,
    ShortTable,
    JittersOnPlatforms,
}

const SIZE: [f64; 2] = [12.0, 14.0];
const CROUCHED: f64 = 8.0;
const COLUMNS: std::ops::Range<i32> = 0..71;
const ROWS: std::ops::Range<i32> = -5..42;

pub(super) fn check(quirk: Quirk) -> Check<'static> {
    let check = crate::play(move || Game::new(quirk), &["left", "right", "jump", "down", "dash"]);
    if matches!(quirk, Lag | LagInOneStep) {
        check.contract(Contract::new().with(Rule::MaxDt(0.1)))
    } else {
        check
    }
}

fn tile(column: i32, row: i32) -> Rect {
    Rect::new(f64::from(column) * TILE, f64::from(row) * TILE, TILE, TILE)
}

#[derive(Clone, Default)]
struct Held {
    jump: bool,
    dash: bool,
}

#[derive(Clone)]
struct Game {
    quirk: Quirk,
    hero: Rect,
    speed: [f64; 2],
    remainder: [f64; 2],
    is_grounded: bool,
    has_second_jump: bool,
    facing: f64,
    dash_left: f64,
    held: Held,
    time: f64,
    lift: Rect,
    coins: [bool; 3],
    checkpoint: [f64; 2],
    wanderers: [(Rect, f64); 2],
    dice: Dice,
}

impl Game {
    fn new(quirk: Quirk) -> Self {
        let (speed, remainder, is_grounded, has_second_jump, dash_left, held, time, dice) =
            Default::default();
        let (hero, wanderers) = (
            Rect::new(START[0], START[1], SIZE[0], SIZE[1]),
            [70.0, 860.0].map(|x| (Rect::new(x, 150.0, 10.0, 10.0), 1.0)),
        );
        let (facing, lift, coins, checkpoint) = (1.0, LIFT, [true; 3], START);
        Self {
            quirk,
            hero,
            speed,
            remainder,
            is_grounded,
            has_second_jump,
            facing,
            dash_left,
            held,
            time,
            lift,
            coins,
            checkpoint,
            wanderers,
            dice,
        }
    }

    /// The solids that stand still within a tile of a box.
    fn walls(&self, near: &Rect, reach: f64) -> Vec<Rect> {
        static GRIDS: LazyLock<[Vec<bool>; 2]> = LazyLock::new(|| {
            [false, true].map(|has_bottom| {
                ROWS.flat_map(|row| COLUMNS.map(move |column| is_solid(column, row, has_bottom))).collect()
            })
        });
        let span = |low: f64, size: f64, all: std::ops::Range<i32>| {
            (((low - reach) / TILE).floor() as i32).max(all.start)
                ..(((low + size + reach) / TILE).floor() as i32 + 1).min(all.end)
        };
        let (grid, mut walls) = (&GRIDS[usize::from(self.quirk != Bottomless)], Vec::with_capacity(12));
        for row in span(near.y, near.h, ROWS) {
            assert!(self.quirk != ShortTable || row < 32, "there is no row {row}");
            let columns = span(near.x, near.w, COLUMNS)
                .filter(|column| grid[((row - ROWS.start) * COLUMNS.end + column) as usize]);
            walls.extend(columns.map(|column| tile(column, row)));
        }
        walls.extend(ODDS);
        walls
    }

    fn is_free(&self, place: &Rect, solids: &[Rect]) -> bool {
        !solids.iter().any(|solid| is_in(place, solid))
    }

    fn move_lift(&mut self) {
        let height = if matches!(self.quirk, Crusher | LiftIntoRoof) { 102.0 } else { 80.0 };
        let y = LIFT.y - (height - (self.time % (2.0 * height) - height).abs());
        let by = y - std::mem::replace(&mut self.lift.y, y);
        let (hero, lift) = (self.hero, self.lift);
        let is_riding =
            overlaps(&Rect::new(hero.x, hero.y + hero.h - 0.01, hero.w, 0.02), &Rect { y: y - by, ..lift })
                && self.speed[1] >= 0.0;
        if self.quirk == LiftLeavesRider || !(is_riding || overlaps(&hero, &lift)) {
            return;
        }
        let push = if is_riding || by < 0.0 { lift.y - hero.h - hero.y } else { lift.y + lift.h - hero.y };
        let walls = if self.quirk == LiftIntoRoof { Vec::new() } else { self.walls(&hero, push.abs()) };
        shove(&mut self.hero, 1, push.clamp(-2.0 * by.abs(), 2.0 * by.abs()), &walls);
    }

    fn steer(&mut self, keys: &[&str], frames: f64) {
        let (way, held) =
            (way(keys, "left", "right"), Held { jump: keys.contains(&"jump"), dash: keys.contains(&"dash") });
        let (down, old) = (keys.contains(&"down"), std::mem::replace(&mut self.held, held.clone()));
        self.facing = if way == 0.0 { self.facing } else { way };
        self.speed[0] += (2.5 * way - self.speed[0]) * if self.quirk == Ice { 0.15 } else { 1.0 };
        if held.dash && !old.dash && self.is_grounded {
            self.dash_left = 2.0;
        }
        if held.jump && !old.jump && !down && (self.is_grounded || std::mem::take(&mut self.has_second_jump))
        {
            self.speed[1] = -7.2;
        }
        self.has_second_jump |= self.is_grounded && self.quirk == DoubleJump;
        self.speed[1] =
            (if held.jump { self.speed[1] } else { self.speed[1].max(-3.0) } + 0.45 * frames).min(24.0);

        let height = if down && self.is_grounded { CROUCHED } else { SIZE[1] };
        let resized = Rect { y: self.hero.y + self.hero.h - height, h: height, ..self.hero };
        if height <= self.hero.h
            || self.quirk == StandsUp
            || self.is_free(&resized, &[self.walls(&resized, 0.0), vec![self.lift]].concat())
        {
            self.hero = resized;
        }
    }

    fn move_on_x(&mut self, by: f64, solids: &[Rect]) {
        let (old, sunk) = (self.hero, if self.quirk == Snags { 0.25 } else { 0.0 });
        if sunk > 0.0 {
            let is_ahead = |it: &&Rect| if by > 0.0 { it.x >= old.x + old.w } else { it.x + it.w <= old.x };
            self.hero.y += sunk;
            shove(&mut self.hero, 0, by, solids.iter().filter(is_ahead));
            self.hero.y = old.y;
        } else if shove(&mut self.hero, 0, by, solids) && self.quirk == Steps && self.is_grounded {
            let mut higher = (1..=4).map(|up| Rect { x: old.x + by, y: old.y - f64::from(up), ..old });
            self.hero = higher.find(|it| self.is_free(it, solids)).unwrap_or(self.hero);
        }
    }

    fn move_on_y(&mut self, by: f64, solids: &[Rect], drops: bool) {
        let old = self.hero;
        let mut has_hit = shove(&mut self.hero, 1, by, solids);
        if has_hit && self.quirk == Steps && by < 0.0 {
            let mut beside = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0].into_iter().map(|aside| Rect {
                x: old.x + aside,
                y: old.y + by,
                ..old
            });
            (self.hero, has_hit) =
                beside.find(|it| self.is_free(it, solids)).map_or((self.hero, true), |it| (it, false));
        }
        let mut lift = if has_hit && by > 0.0 && self.quirk == Jitters { 1.0 } else { 0.0 };
        for platform in PLATFORMS.iter().filter(|it| !drops && it.x < old.x + old.w && old.x < it.x + it.w) {
            let depth = self.hero.y + self.hero.h - platform.y;
            let holds = match self.quirk {
                ThinBand => by > 0.0 && (0.0..8.0).contains(&depth),
                SnapsUp => overlaps(&self.hero, platform) && by > 0.0,
                _ => old.y + old.h <= platform.y + 1e-9 && depth > 0.0,
            };
            if holds {
                (self.hero.y, has_hit, lift) =
                    (platform.y - self.hero.h, true, f64::from(self.quirk == JittersOnPlatforms));
            }
        }
        if has_hit {
            (self.hero.y, self.is_grounded, self.speed[1], self.remainder[1]) =
                (self.hero.y - lift, by > 0.0, 0.0, 0.0);
        }
    }

    fn travel(&mut self, mut by: [f64; 2], drops: bool) {
        if self.quirk == WholePixels {
            let wanted = [0, 1].map(|axis| by[axis] + self.remainder[axis]);
            (by, self.remainder) = (wanted.map(f64::ceil), wanted.map(|it| it - it.ceil()));
        }
        let (old, longest) = (self.hero, by[0].abs().max(by[1].abs()));
        let mut solids = self.walls(&old, longest + 4.0);
        // A body that a lift has closed on can only walk out of it.
        solids.extend(Some(self.lift).filter(|lift| self.is_free(&old, &[*lift])));
        solids.retain(|solid| self.is_free(&old, &[*solid]));
        self.is_grounded = false;
        let steps = match self.quirk {
            ThinBand if by[0].abs() < 17.0 && by[1] < 14.0 => 1.0,
            LagInOneStep | UndoesOnY | FromOldPlace if by[0].abs() < 17.0 => 1.0,
            FallInOneStep if by[0].abs() < 17.0 => 1.0,
            DashInOneStep if by[1].abs() < 4.0 => 1.0,
            _ => (longest / 4.0).ceil().max(1.0),
        };
        let mut gone = [0.0; 2];
        for step in 1..=steps as u32 {
            let so_far = by
                .map(|it| it * f64::from(step) / steps)
                .map(|it| if self.quirk == WholePixels { it.round() } else { it });
            let ([dx, dy], from) = ([so_far[0] - gone[0], so_far[1] - gone[1]], self.hero);
            gone = so_far;
            match self.quirk {
                UndoesOnY => self.hero.x += dx,
                _ => self.move_on_x(dx, &solids),
            }
            let x = self.hero.x;
            self.hero.x = if self.quirk == FromOldPlace { from.x } else { x };
            if self.speed[1] != 0.0 {
                self.move_on_y(dy, &solids, drops);
            }
            self.hero.x = if self.quirk == FromOldPlace { x } else { self.hero.x };
        }
    }

    fn wander(&mut self) {
        for at in 0..self.wanderers.len() {
            let (mut body, mut speed) = self.wanderers[at];
            let walls = self.walls(&body, 2.0);
            if shove(&mut body, 0, speed, &walls) || self.dice.roll() < 0.3 {
                speed = (3.0 * self.dice.roll()).floor() - 1.0;
            }
            self.wanderers[at] = (body, speed);
        }
    }

    fn shown(&self, it: &Rect) -> Rect {
        if self.quirk == Metres {
            Rect::new(it.x / 32.0, -(it.y + it.h) / 32.0, it.w / 32.0, it.h / 32.0)
        } else {
            *it
        }
    }
}

impl Driver for Game {
    fn level(&self) -> Level {
        let tiles = ROWS
            .flat_map(|row| COLUMNS.map(move |column| (column, row)))
            .filter(|it| is_solid(it.0, it.1, self.quirk != Bottomless));
        let solids: Vec<Rect> =
            tiles.map(|(column, row)| tile(column, row)).chain(ODDS).map(|it| self.shown(&it)).collect();
        let up = [0.0, if self.quirk == Metres { 1.0 } else { -1.0 }];
        let level = Level::new().solids(&solids).one_way(&PLATFORMS.map(|it| self.shown(&it)), up);
        level.bounds(self.shown(&BOUNDS))
    }

    fn step(&mut self, keys: &[&str], dt: f64) -> Frame {
        let (frames, has_died) =
            ((60.0 * dt * 1e6).round() / 1e6, self.quirk != Bottomless && overlaps(&self.hero, &PIT));
        if has_died {
            (self.hero, self.speed, self.dash_left) =
                (Rect::new(self.checkpoint[0], self.checkpoint[1], SIZE[0], SIZE[1]), [0.0; 2], 0.0);
        }
        self.time += frames;
        if self.quirk != LiftLast {
            self.move_lift();
        }
        self.steer(keys, frames);
        let dash = self.dash_left.min(frames);
        self.dash_left -= dash;
        let drops = keys.contains(&"down") && (self.quirk != DownAndJump || keys.contains(&"jump"));
        let (old, sideways) = (self.hero, self.speed[0] * (frames - dash) + 18.0 * self.facing * dash);
        self.travel([sideways, self.speed[1] * frames], drops);
        let hero = self.hero;
        if self.quirk == LiftLast {
            self.move_lift();
        }
        if self.quirk == Checkpoint
            && self.is_grounded
            && hero.y < 150.0
            && hero.x < PIT.x + PIT.w
            && hero.h == SIZE[1]
        {
            self.checkpoint = [hero.x, hero.y];
        }
        let swept = Rect::new(
            old.x.min(hero.x),
            old.y.min(hero.y),
            hero.w + (hero.x - old.x).abs(),
            hero.h + (hero.y - old.y).abs(),
        );
        let reach =
            if self.quirk == CoinsByCentre { Rect::new(hero.x + 6.0, hero.y + 7.0, 0.0, 0.0) } else { swept };

        let mut bodies = Vec::with_capacity(7);
        bodies.push(
            Body::new("hero", &self.shown(&self.hero))
                .player()
                .teleport(has_died && self.quirk == Checkpoint),
        );
        bodies.push(Body::new("lift", &self.shown(&self.lift)).solid());
        for (at, coin) in COINS.map(|[x, y]| Rect::new(x, y, 8.0, 8.0)).iter().enumerate() {
            self.coins[at] &= !overlaps(&reach, coin);
            bodies.extend(self.coins[at].then(|| Body::new(at, &self.shown(coin)).pickup()));
        }
        if self.quirk == Wanderers {
            self.wander();
            bodies.extend(
                self.wanderers
                    .iter()
                    .zip(["near", "far"])
                    .map(|(it, name)| Body::new(name, &it.0).collides(true)),
            );
        }
        Frame::new(bodies)
    }

    fn place(&mut self, x: f64, y: f64) -> bool {
        (self.hero.x, self.hero.y) =
            if self.quirk == Metres { (32.0 * x, -32.0 * y - SIZE[1]) } else { (x, y) };
        true
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}
