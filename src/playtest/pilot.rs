//! Presses the keys as a player does: runs to an edge and jumps, chases a body, leans on a wall, mashes, and waits.

use super::outing::Outing;
use crate::error::Result;
use crate::exact::AXES;
use crate::game::keys::Hold;
use crate::generate::Random;
use crate::motion::{Figure, Keys, WAYS};
use crate::oracle::script::Id;
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, dot, length, scaled, sub};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Random keys alone.
    Mash,
    /// Goes where nobody has been.
    Explore,
    /// Tries everything where it is.
    Test,
}

#[derive(Clone, Copy)]
enum Goal {
    Place(Point),
    Body(Id),
}

/// Random holds of about this many frames in all. Often only one key changes at a time.
pub(super) fn random_holds(random: &mut Random, names: usize, frames: u32) -> Vec<Hold> {
    let (mut holds, mut left, mut keys) = (Vec::new(), frames, 0);
    while left > 0 {
        let mut one = || 1 << random.index(names);
        let [first, second, third]: [Keys; 3] = [one(), one(), one()];
        keys = match random.below(10) {
            0 => 0,
            1..4 => keys ^ first,
            4..7 => first,
            7..9 => first | second,
            _ => first | second | third,
        };
        holds.push(Hold::new(
            keys,
            (random.any_scale(2.0, 64.0) as u32 - u32::from(random.one_in(2))).min(left),
        ));
        left -= holds[holds.len() - 1].frames;
    }
    holds
}

impl Outing<'_> {
    /// Plays until the game has had its frames.
    pub fn play(&mut self, style: Style) -> Result<()> {
        let (ways, heading) = (
            self.archive.controls.ways,
            WAYS[self.random.index(if self.archive.gravity.is_some() { 2 } else { 4 })],
        );
        let can_steer = style != Style::Mash && ways[0] != 0 && ways[1] != 0;
        // A player who only goes sideways is a paddle or a gun, and the game is in the other bodies.
        let is_paddle = self.archive.gravity.is_none() && ways[2] | ways[3] == 0;
        while self.goes_on() {
            let before = self.game.haul.frames;
            match (style, self.random.below(100)) {
                _ if !can_steer || self.game.hero().is_none() => self.mash(120)?,
                (_, 0..60) if is_paddle => self.chase()?,
                (Style::Explore, 0..88) | (_, 0..25) if !is_paddle => self.travel(heading)?,
                (Style::Explore, 88..94) | (_, 25..35) => self.chase()?,
                (Style::Explore, _) => self.mash(20)?,
                (_, 35..45) if self.archive.gravity.is_some() => self.dive()?,
                (_, 35..65) => self.lean()?,
                (_, 65..72) => self.press(0, 75)?,
                _ => self.mash(60)?,
            }
            if self.game.haul.frames == before {
                self.mash(10)?;
            }
        }
        Ok(())
    }

    fn mash(&mut self, frames: u32) -> Result<()> {
        let holds = random_holds(&mut self.random, self.game.rules.names().len(), frames);
        self.press_all(&holds)
    }

    /// A key that goes no way, such as one that runs, fires or dashes.
    fn other_key(&mut self) -> Keys {
        let steering = self.archive.controls.ways.iter().fold(0, |all, keys| all | keys);
        let others: Vec<Keys> = (0..self.game.rules.names().len())
            .map(|bit| 1 << bit)
            .filter(|key| key & steering == 0)
            .collect();
        if others.is_empty() { 0 } else { self.random.pick(&others) }
    }

    /// The keys that go this way, on each axis where that is further than `near`.
    pub fn towards(&self, by: Point, near: f64) -> Keys {
        let on = |axis: usize| {
            if by[axis].abs() > near {
                self.archive.controls.ways[2 * axis + usize::from(by[axis] > 0.0)]
            } else {
                0
            }
        };
        on(0) | on(1)
    }

    /// Crouches, goes on for a body's length or so, and stands up: there may be a low ceiling.
    pub fn crawl(&mut self, way: Keys) -> Vec<Hold> {
        let (controls, size) =
            (self.archive.controls, self.game.hero().map_or(0.0, |it| it.figure.longer_side()));
        if controls.crouch == 0 || way == 0 || self.random.one_in(4) {
            return Vec::new();
        }
        let frames = (size / controls.speed[0] * self.random.between(0.5, 2.0)).clamp(4.0, 60.0);
        vec![Hold::new(way | controls.crouch, frames as u32), Hold::new(0, 4)]
    }

    /// Holds one way, straight or slanted, and taps other keys.
    fn lean(&mut self) -> Result<()> {
        let (way, sideways) =
            ([self.random.whole(-1, 1), self.random.whole(-1, 1)], [self.random.sign(), 0.0]);
        let keys = self.towards(if self.archive.gravity.is_some() { sideways } else { way }, 0.5);
        let mut holds = vec![Hold::new(keys, self.random.whole(15, 60) as u32)];
        holds.extend(self.crawl(keys));
        for _ in 0..self.random.below(4) {
            let tap = self.other_key() | if self.random.one_in(3) { self.other_key() } else { 0 };
            holds.extend(
                [keys | tap, keys].map(|keys| Hold::new(keys, self.random.any_scale(1.0, 32.0) as u32)),
            );
        }
        self.press_all(&holds)
    }

    /// The player's shape and last move. Nothing once there is no steering it.
    fn me(&self) -> Option<(Figure, Point)> {
        self.game.hero().filter(|_| self.goes_on()).map(|hero| (hero.figure.clone(), hero.felt.by))
    }

    fn is_grounded(&self) -> bool {
        self.game.hero().is_some_and(|hero| self.archive.is_grounded(hero))
    }

    /// Where the player's centre should get to. Under gravity that is on top of a solid body.
    fn place_of(&self, goal: Goal, me: &Figure) -> Option<Point> {
        let id = match goal {
            Goal::Place(place) => return Some(place),
            Goal::Body(id) => id,
        };
        let body = self.game.cast.all.iter().find(|it| it.id == id)?;
        let height = (body.figure.bounds.size()[1] + me.bounds.size()[1]) / 2.0;
        Some(sub(
            body.figure.centre(),
            [0.0, self.archive.gravity.filter(|_| body.role.solid).map_or(0.0, |down| down * height)],
        ))
    }

    /// Goes after a body that is near, and sooner after one that moves or can be picked up.
    fn chase(&mut self) -> Result<()> {
        let Some((me, _)) = self.me() else { return Ok(()) };
        // One that holds the player's centre is a part of it, or has been caught already.
        let centre = Bounds { low: me.centre(), high: me.centre() };
        let others =
            self.game.cast.all.iter().filter(|it| !it.role.player && !it.figure.bounds.meets(&centre)).map(
                |it| {
                    let is_lively = it.role.pickup || it.before != Some(it.figure.bounds);
                    let far = length(sub(it.figure.centre(), me.centre())) + me.longer_side();
                    (it.id, far * self.random.between(1.0, 4.0) * if is_lively { 1.0 } else { 64.0 })
                },
            );
        let Some((id, _)) = others.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(()) };
        if self.archive.gravity.is_some() {
            return self.hop(Goal::Body(id));
        }
        let (aside, mut tap) =
            (scaled([self.random.between(-0.6, 0.6), 0.0], me.longer_side()), self.other_key());
        for _ in 0..self.random.whole(4, 24) as u32 {
            let Some((me, _)) = self.me() else { break };
            let Some(body) = self.game.cast.all.iter().find(|it| it.id == id) else { break };
            let ahead =
                body.before.map_or([0.0; 2], |before| scaled(sub(body.figure.bounds.low, before.low), 8.0));
            self.go(
                sub(add(add(body.figure.centre(), ahead), aside), me.centre()),
                std::mem::take(&mut tap),
                10..=10,
            )?;
        }
        Ok(())
    }

    /// Holds the keys for a move on each axis for as long as that should take, within these frames.
    fn go(&mut self, by: Point, more: Keys, frames: std::ops::RangeInclusive<u32>) -> Result<()> {
        let needed =
            AXES.map(|axis| ((by[axis].abs() / self.archive.controls.speed[axis]) as u32).min(*frames.end()));
        let [x, y] = [[by[0], 0.0], [0.0, by[1]]].map(|by| self.towards(by, 0.0));
        let needed = [if x == 0 { 0 } else { needed[0] }, if y == 0 { 0 } else { needed[1] }];
        let (both, longest) = (needed[0].min(needed[1]), needed[0].max(needed[1]));
        let rest = Hold::new(more, frames.start().saturating_sub(longest));
        self.press_all(&[
            Hold::new(x | y | more, both),
            Hold::new(if needed[0] > both { x } else { y } | more, longest - both),
            rest,
        ])
    }

    /// Goes to a spot that nobody has come to, or else on along its heading.
    fn travel(&mut self, heading: Point) -> Result<()> {
        let (Some((me, _)), Some(survey)) = (self.me(), &self.archive.survey) else { return self.chase() };
        let (from, size) = (me.centre(), me.longer_side());
        let (log, random) = (&self.log, &mut self.random);
        let scored = self.archive.prospects(from).map(|(spot, draw)| {
            let by = sub(survey.spots[spot as usize].centre, from);
            let draw = if log.touched.contains(&spot) {
                0.0
            } else {
                draw / (1 + 3 * log.aimed.iter().filter(|it| **it == spot).count()) as f64
            };
            (
                spot,
                draw,
                (draw + 0.002)
                    * random.between(0.2, 1.0)
                    * (6.0 * size + dot(by, heading) + length(by) / 2.0).max(size),
            )
        });
        let best = scored.max_by(|a, b| a.2.total_cmp(&b.2));
        // Where the level ends, a lift or a key may lead on.
        if best.is_none_or(|best| best.1 < 0.3 && self.random.one_in(2)) && self.game.cast.all.len() > 1 {
            return self.chase();
        }
        let Some((spot, ..)) = best else { return Ok(()) };
        self.log.aimed.push(spot);
        let spot = survey.spots[spot as usize];
        if self.archive.gravity.is_some() {
            return self.hop(Goal::Place(spot.centre));
        }
        self.go(sub(spot.centre, from), 0, 1..=120)?;
        let (along, more) =
            (WAYS[self.random.index(4)], if self.random.one_in(3) { self.other_key() } else { 0 });
        let frames = self.random.whole(3, 20) as u32;
        self.press(self.towards(sub(along, scaled(WAYS[spot.way], 2.0)), 0.5) | more, frames)
    }

    /// Jumps down to one of the lowest floors that are near, for the longest fall.
    fn dive(&mut self) -> Result<()> {
        let (Some((me, _)), Some(survey)) = (self.me(), &self.archive.survey) else { return Ok(()) };
        let (down, random) = (self.archive.gravity.unwrap_or(1.0), &mut self.random);
        let places = self.archive.prospects(me.centre()).map(|(spot, _)| survey.spots[spot as usize].centre);
        let drops = places.map(|to| (to, down * (to[1] - me.centre()[1]) * random.between(0.2, 1.0)));
        drops.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Ok(()), |(to, _)| self.hop(Goal::Place(to)))
    }

    /// How far the player can go one way before its floor ends, and before a wall stops it.
    fn room(&self, me: &Figure, sign: f64, far: f64) -> [f64; 2] {
        let (own, down, [width, _]) = (me.bounds, self.archive.gravity.unwrap_or(1.0), me.bounds.size());
        let (feet, play) = (if down > 0.0 { own.high[1] } else { own.low[1] }, me.shorter_side() / 4.0);
        let strip = own.union(&own.moved([sign * far, 0.0])).grown(play);
        let (mut floors, mut wall) = (Vec::new(), f64::INFINITY);
        let mut take = |figure: &Figure, is_wall: bool| {
            let Bounds { low, high } = figure.bounds;
            let [near, end] = if sign > 0.0 { [low[0], high[0]] } else { [high[0], low[0]] }
                .map(|x| sign * (x - me.centre()[0]));
            if figure.outline.is_some() || (if down > 0.0 { low[1] } else { high[1] } - feet).abs() <= play {
                floors.push([near, end]);
            } else if is_wall && near > 0.0 && low[1] < own.high[1] - play && high[1] > own.low[1] {
                wall = wall.min(near - width / 2.0);
            }
        };
        self.game.level.visit(&strip, |piece| take(&piece.figure, piece.one_way.is_none()));
        let bodies = self
            .game
            .cast
            .all
            .iter()
            .filter(|it| it.role.solid && !it.role.player && it.figure.bounds.meets(&strip));
        bodies.for_each(|it| take(&it.figure, it.role.one_way.is_none()));
        floors.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let edge = floors.iter().fold(-width / 2.0, |edge: f64, [near, end]| {
            if *near <= edge.max(0.0) + width * 0.75 { edge.max(*end) } else { edge }
        });
        [edge + width / 2.0, wall]
    }

    /// Runs up to a place on x, or until it gets no further.
    fn run_to(&mut self, x: f64, sign: f64, more: Keys) -> Result<()> {
        let mut last = None;
        while let Some((me, by)) = self.me().filter(|(me, _)| {
            last.replace(me.centre()[0]).is_none_or(|last| (me.centre()[0] - last) * sign > 0.0)
        }) {
            let speed = self.archive.controls.speed[0].max(by[0].abs());
            let frames = (x - me.centre()[0]) * sign / speed;
            if frames < 1.0 {
                break;
            }
            // It may yet gain speed.
            let frames = if frames > 6.0 { 0.75 * frames } else { frames };
            self.press(self.towards([sign, 0.0], 0.0) | more, frames.min(60.0) as u32)?;
        }
        Ok(())
    }

    /// Runs and jumps to a goal, under gravity.
    fn hop(&mut self, goal: Goal) -> Result<()> {
        let (down, jump) = (self.archive.gravity.unwrap_or(1.0), self.archive.controls.jump);
        let more = if self.random.one_in(4) { self.other_key() & !jump } else { 0 };
        if !self.is_grounded() {
            return self.fly(goal, more, 0);
        }
        self.wait_for(goal)?;
        let Some((me, to)) = self.me().and_then(|(me, _)| self.place_of(goal, &me).map(|to| (me, to))) else {
            return Ok(());
        };
        let (by, size, x) = (sub(to, me.centre()), me.longer_side(), me.centre()[0]);
        let (sign, rise) =
            (if by[0].abs() < size / 2.0 { self.random.sign() } else { by[0].signum() }, -down * by[1]);
        let far = by[0].abs() + if rise < -size / 2.0 { 8.0 * size } else { 0.0 };
        let [edge, wall] = self.room(&me, sign, far + size);
        if rise <= size / 2.0 && edge.min(wall) >= far && !self.random.one_in(4) {
            return self.run_to(x + sign * far, sign, more);
        }
        let short = if rise > size / 2.0 || edge.min(wall) >= far {
            self.random.between(0.0, 4.0) * size
        } else {
            0.0
        };
        let at_edge = edge
            - self.random.between(0.0, 1.0).powi(2) * me.bounds.size()[0]
            - self.archive.controls.speed[0] / 2.0;
        let takeoff = (far - short).min(at_edge).min(wall - self.random.between(0.0, 2.0) * size);
        let run_up = if self.random.one_in(3) { 3.0 * size } else { 0.0 };
        if takeoff < run_up {
            let behind = self.room(&me, -sign, 8.0 * size)[0] - 2.0 * size;
            self.run_to(x - sign * (run_up - takeoff).min(behind), -sign, 0)?;
        }
        self.run_to(x + sign * takeoff, sign, more)?;
        if rise < -size / 2.0 && by[0].abs() < edge + 3.0 * size && self.random.one_in(2) {
            self.run_to(x + sign * (edge + size / 4.0), sign, more)?;
            return self.fly(goal, more, 0);
        }
        // Most games jump only when the key goes down.
        if self.game.script.holds().last().is_some_and(|it| it.keys & jump != 0) {
            self.press(more, 1)?;
        }
        let frames = if self.random.one_in(4) { self.random.whole(1, 12) as u32 } else { 40 };
        let straight_up =
            if rise > 0.0 && self.random.one_in(4) { self.random.whole(1, 14) as u32 } else { 0 };
        self.press_all(&[
            Hold::new(jump | more, straight_up),
            Hold::new(jump | more | self.towards([sign, 0.0], 0.0), frames.min(3)),
        ])?;
        self.fly(goal, more, frames)
    }

    /// Waits for a body that moves to come near, or for a lift to carry the player somewhere.
    fn wait_for(&mut self, goal: Goal) -> Result<()> {
        let (near, mut last) = (self.random.between(2.0, 7.0), f64::NAN);
        for _ in 0..30 {
            let Some((me, to)) = self.me().and_then(|(me, _)| self.place_of(goal, &me).map(|to| (me, to)))
            else {
                break;
            };
            let is_lift = |it: &&crate::motion::Other| it.role.solid && it.before != Some(it.figure.bounds);
            let is_awaited = |it: &crate::motion::Other| {
                matches!(goal, Goal::Body(id) if id == it.id)
                    || me.gap(&it.figure).clearance < me.shorter_side() / 2.0
            };
            let far = length(sub(to, me.centre())) / me.longer_side();
            if !self.game.cast.all.iter().filter(is_lift).any(is_awaited)
                || far <= near
                || (far > last && last < 1.5 * near)
            {
                break;
            }
            last = far;
            self.press(0, 8)?;
        }
        Ok(())
    }

    /// Steers through the air, with the jump held for so many frames, until it lands.
    fn fly(&mut self, goal: Goal, mut more: Keys, mut held: u32) -> Result<()> {
        let (jump, down) = (self.archive.controls.jump, self.archive.gravity.unwrap_or(1.0));
        let (mut again, lead) = (self.random.one_in(3), self.random.between(0.0, 5.0));
        for _ in 0..24 {
            let Some((me, by, to)) =
                self.me().and_then(|(me, by)| self.place_of(goal, &me).map(|to| (me, by, to)))
            else {
                break;
            };
            if self.is_grounded() {
                break;
            }
            let left = to[0] - me.centre()[0] - lead * by[0];
            let frames = (left.abs() / self.archive.controls.speed[0]).clamp(4.0, 10.0) as u32;
            let keys = self.towards([left, 0.0], me.shorter_side() / 2.0);
            // A second jump, one off a wall or a dash may be what it takes.
            if by[1] * down >= 0.0 && std::mem::take(&mut again) {
                (held, more) = (20, more | if self.random.one_in(2) { self.other_key() & !jump } else { 0 });
                self.press(keys, 1)?;
            }
            self.press(keys | more | if held > 3 { jump } else { 0 }, frames)?;
            held = held.saturating_sub(frames);
        }
        Ok(())
    }
}
