//! A player who shoots at walkers in a room, seen from above. It reports its hits, and who is in the water.

use self::Quirk::*;
use super::{Dice, Rect, overlaps, shove, way};
use crate::Check;
use crate::play::{Body, Driver, Frame, Level};
use crate::world::{Damage, Filter};
use crate::zoo::{Specimen, faulty, sound};

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    Plain,
    TestsBeforeMoving,
    BulletInOneStep,
    NeverSpent,
    NoSecondEnter,
    KnocksIntoWalls,
}

const WALLS: [Rect; 6] = [
    Rect::new(0.0, 0.0, 240.0, 20.0),
    Rect::new(0.0, 180.0, 240.0, 20.0),
    Rect::new(0.0, 0.0, 20.0, 200.0),
    Rect::new(220.0, 0.0, 20.0, 200.0),
    Rect::new(110.0, 50.0, 3.0, 70.0),
    Rect::new(150.0, 130.0, 30.0, 20.0),
];
const WATER: Rect = Rect::new(40.0, 120.0, 40.0, 30.0);

pub(super) const SPECIMENS: &[Specimen] = &[
    sound("play-shooter", "Sweeps its bullets against the walls.", || check(Plain)),
    sound("play-shooter-tests-first", "Tests its slow bullets before it moves them.", || {
        check(TestsBeforeMoving)
    }),
    faulty("play-shooter-thin-wall", "passes-through-solid", "Tests a bullet only where it ends.", || {
        check(BulletInOneStep)
    }),
    faulty("play-shooter-not-spent", "spent-hazard-hits", "Lets a bullet fly on after its hit.", || {
        check(NeverSpent)
    }),
    faulty("play-shooter-water", "reentry-missed", "Tells of the water only the first time.", || {
        check(NoSecondEnter)
    }),
    faulty("play-shooter-knockback", "ends-in-solid", "Knocks a walker back with no test.", || {
        check(KnocksIntoWalls)
    }),
];

fn check(quirk: Quirk) -> Check<'static> {
    let new = move || {
        let (bullets, shots, reload, is_wet, has_been_wet, dice) = Default::default();
        let walkers = [[150.0, 40.0], [190.0, 100.0], [60.0, 160.0]]
            .map(|[x, y]| (Rect::new(x, y, 16.0, 16.0), [0.0; 2]));
        Game {
            quirk,
            hero: Rect::new(50.0, 70.0, 12.0, 12.0),
            aim: [1.0, 0.0],
            walkers,
            bullets,
            shots,
            reload,
            is_wet,
            has_been_wet,
            dice,
        }
    };
    crate::play(new, &["left", "right", "up", "down", "fire"])
}

#[derive(Clone)]
struct Bullet {
    id: u64,
    rect: Rect,
    aim: [f64; 2],
    is_spent: bool,
}

#[derive(Clone)]
struct Game {
    quirk: Quirk,
    hero: Rect,
    aim: [f64; 2],
    walkers: [(Rect, [f64; 2]); 3],
    bullets: Vec<Bullet>,
    shots: u64,
    reload: u32,
    is_wet: bool,
    has_been_wet: bool,
    dice: Dice,
}

fn slide(body: &mut Rect, by: [f64; 2]) {
    let walls: Vec<Rect> = WALLS.into_iter().filter(|wall| !overlaps(body, wall)).collect();
    shove(body, 0, by[0], &walls);
    shove(body, 1, by[1], &walls);
}

impl Game {
    fn move_bullets(&mut self) {
        let (steps, by) = match self.quirk {
            TestsBeforeMoving => (1, 4.0),
            BulletInOneStep => (1, 12.0),
            _ => (4, 3.0),
        };
        let is_in_wall = |it: &Bullet| WALLS.iter().any(|wall| overlaps(&it.rect, wall));
        for _ in 0..steps {
            self.bullets.retain(|it| !it.is_spent && !is_in_wall(it));
            self.bullets.iter_mut().for_each(|it| {
                (it.rect.x, it.rect.y) = (it.rect.x + by * it.aim[0], it.rect.y + by * it.aim[1])
            });
        }
        self.bullets.retain(|it| self.quirk == TestsBeforeMoving || !is_in_wall(it));
    }
}

impl Driver for Game {
    fn level(&self) -> Level {
        Level::new().solids(&WALLS)
    }

    fn step(&mut self, keys: &[&str], _: f64) -> Frame {
        let by = [way(keys, "left", "right"), way(keys, "up", "down")];
        self.aim = if by == [0.0; 2] { self.aim } else { by };
        slide(&mut self.hero, by.map(|it| 2.0 * it));
        for (body, heading) in &mut self.walkers {
            *heading =
                if self.dice.roll() < 0.05 { [0, 1].map(|_| self.dice.roll() - 0.5) } else { *heading };
            slide(body, *heading);
        }
        self.move_bullets();
        self.reload = self.reload.saturating_sub(1);
        if keys.contains(&"fire") && self.reload == 0 {
            (self.reload, self.shots) = (10, self.shots + 1);
            let rect = Rect::new(self.hero.x + 4.0, self.hero.y + 4.0, 4.0, 4.0);
            self.bullets.push(Bullet { id: 10 + self.shots, rect, aim: self.aim, is_spent: false });
        }

        let on = |layer, mask| Filter { layer, mask };
        let mut bodies = vec![
            Body::new("hero", &self.hero).player().filter(on(1, 2)),
            Body::new("water", &WATER).filter(on(2, 1)),
        ];
        bodies.extend(
            self.walkers
                .iter()
                .enumerate()
                .map(|(at, it)| Body::new(at, &it.0).collides(true).filter(on(4, 8))),
        );
        let (mut hits, seen) = (Vec::new(), self.walkers.map(|it| it.0));
        for bullet in &mut self.bullets {
            bodies
                .push(Body::new(bullet.id, &bullet.rect).collides(true).rule(Damage::Once).filter(on(8, 4)));
            let Some(at) = seen.iter().position(|walker| overlaps(&bullet.rect, walker)) else { continue };
            hits.push((bullet.id, at));
            bullet.is_spent = self.quirk != NeverSpent;
            let (walker, by) = (&mut self.walkers[at].0, bullet.aim.map(|it| 5.0 * it));
            if self.quirk == KnocksIntoWalls {
                (walker.x, walker.y) = (walker.x + by[0], walker.y + by[1])
            } else {
                slide(walker, by)
            }
        }
        let frame = Frame::new(bodies);
        if self.quirk != NoSecondEnter {
            return frame.hits(hits);
        }
        let was_wet = std::mem::replace(&mut self.is_wet, overlaps(&self.hero, &WATER));
        let enters = self.is_wet && !std::mem::replace(&mut self.has_been_wet, true);
        let wet = |is_so: bool| is_so.then_some(("hero", "water"));
        frame.contacts(wet(was_wet && !self.is_wet), wet(enters)).hits(hits)
    }

    fn place(&mut self, x: f64, y: f64) -> bool {
        (self.hero.x, self.hero.y) = (x, y);
        true
    }

    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}
