//! The sizes and speeds of a game: those that its contract declares, or the usual ones.

use super::walk::Walk;
use crate::exact::{Num, Vector, power_of_two_at_most};
use crate::generate::Random;
use crate::setup::Setup;
use crate::shape::{Bounds, Form};
use crate::text::number;

pub(super) const USUAL_TILE: f64 = 16.0;
/// No body is larger, and no move longer, than this many tiles.
pub(super) const MOST_TILES: f64 = 16.0;

/// What follows from the size of a tile.
#[derive(Clone, Copy)]
pub(super) struct Scale<'a> {
    pub setup: &'a Setup,
    pub tile: f64,
    /// What starts and sizes are multiples of.
    pub pixel: f64,
}

/// The tile of a game that declares none.
fn usual_tile(setup: &Setup) -> f64 {
    let step = setup.quantum.max(setup.terms.snap);
    if step > 2.0 || (step > 0.0 && !is_multiple(USUAL_TILE, step)) { USUAL_TILE * step } else { USUAL_TILE }
}

pub(super) fn is_multiple(value: f64, of: f64) -> bool {
    (value / of - (value / of).round()).abs() < 1e-4
}

impl<'a> Scale<'a> {
    pub fn new(setup: &'a Setup, tile: f64) -> Self {
        let pixel = if tile >= 4.0 { 1.0 } else { power_of_two_at_most(tile / USUAL_TILE) };
        let step = setup.quantum.max(setup.terms.snap);
        Self { setup, tile, pixel: if step > 0.0 { (pixel / step).ceil() * step } else { pixel } }
    }

    /// With the declared tile, or else this one.
    pub fn declared_or(setup: &'a Setup, tile: f64) -> Self {
        Self::new(setup, if setup.terms.tile > 0.0 { setup.terms.tile } else { tile })
    }

    pub fn usual(setup: &'a Setup) -> Self {
        Self::declared_or(setup, usual_tile(setup))
    }

    /// Whether tiles of several sizes are sent. Declared bodies belong with one.
    pub fn varies(setup: &Setup) -> bool {
        usual_tile(setup) == USUAL_TILE && setup.terms.tile == 0.0 && setup.terms.bodies.is_empty()
    }

    pub fn pick(setup: &'a Setup, random: &mut Random) -> Self {
        if !Self::varies(setup) || !random.one_in(4) {
            return Self::usual(setup);
        }
        Self::new(setup, random.pick(&[8.0, 10.0, 24.0, 32.0]))
    }

    pub fn in_pixels(&self, length: f64) -> f64 {
        (length / self.pixel).round() * self.pixel
    }

    /// How far from every solid a body starts, so that a mover with a skin finds it free.
    pub fn skin(&self) -> f64 {
        let pixels = (self.setup.terms.margin.min(self.tile) / self.pixel).ceil();
        pixels.max(f64::from(self.setup.terms.keeps_off())) * self.pixel
    }

    /// What a side is a multiple of. A centre that is whole has its edges whole only if the side is even.
    fn side_step(&self) -> f64 {
        let is_whole = self.setup.quantum > 0.0 || self.setup.terms.snap > 0.0;
        if is_whole && self.setup.format.form == Form::Center { 2.0 * self.pixel } else { self.pixel }
    }

    /// The shortest and the longest side of a body that is not declared.
    fn sides(&self) -> [f64; 2] {
        let (terms, step) = (&self.setup.terms, self.side_step());
        let [low, high] =
            [0.5, 2.5].map(|tiles| (tiles * self.tile).min(terms.max_size).max(terms.min_size) / step);
        [low.ceil().max(1.0), high.floor().max(low.ceil()).max(1.0)].map(|steps| steps * step)
    }

    /// The side nearest to this one that a body may have.
    fn side(&self, length: f64) -> f64 {
        let [low, high] = self.sides();
        ((length / self.side_step()).round() * self.side_step()).clamp(low, high)
    }

    /// The size of a body: a declared one, or the nearest to this many tiles.
    pub fn body(&self, turn: usize, tiles: [f64; 2]) -> [f64; 2] {
        match &self.setup.terms.bodies[..] {
            [] => tiles.map(|tiles| self.side(tiles * self.tile)),
            bodies => bodies[turn % bodies.len()],
        }
    }

    pub fn pick_body(&self, random: &mut Random, on_slopes: bool) -> [f64; 2] {
        let mut tiles = [(); 2].map(|()| match random.below(8) {
            0 | 1 => random.pick(&[1.0, 1.0, 2.0]),
            2 => random.pick(&[0.5, 1.5, 2.5]),
            3 => random.pick(&[1.0, 2.0]) + random.sign() * self.pixel / self.tile,
            4 | 5 => random.between(0.5, 1.0),
            _ => random.between(1.0, 2.5),
        });
        if on_slopes && tiles[0] > 1.0 {
            tiles[0] = random.between(0.5, 1.0);
        }
        self.body(random.index(1 << 16), tiles)
    }

    /// Whether moves may be fractions of a pixel.
    pub fn has_fractions(&self) -> bool {
        match self.setup.terms.quantum {
            0.0 => !self.setup.is_integer() || self.setup.terms.snap > 0.0,
            _ => self.setup.quantum < self.pixel,
        }
    }

    /// What the moves of one walk are multiples of. It is coarse enough that a mover's epsilon does not show.
    pub fn pick_grain(&self, random: &mut Random) -> f64 {
        let is_slow = self.fastest() < self.pixel;
        if !self.has_fractions() || (random.one_in(3) && !is_slow) {
            return self.pixel;
        }
        // Tenths add up to a hair less than a pixel, which a mover that rounds down would show as a whole one.
        let shares = &[0.5, 0.25, 0.0625, 0.1][..if self.setup.terms.snap > 0.0 { 3 } else { 4 }];
        let fine = (self.pixel * random.pick(shares)).max((self.pixel / 2.0).min(1.0 / 32.0));
        let fine = fine.min(power_of_two_at_most(self.fastest()));
        if self.setup.terms.quantum > 0.0 {
            (fine / self.setup.quantum).ceil() * self.setup.quantum
        } else {
            fine
        }
    }

    /// `max_move`, or else the move of the fastest shot in `[limits]` if that is more than is sent anyway.
    pub fn declared_move(&self) -> f64 {
        let terms = &self.setup.terms;
        let shot = terms.speed / terms.hz;
        if terms.has_limits() && !terms.declares("max_move") && shot >= self.tile {
            shot
        } else {
            terms.max_move
        }
    }

    /// The longest move on one axis.
    pub fn fastest(&self) -> f64 {
        match self.declared_move() {
            most if most.is_finite() => most.min(MOST_TILES * self.tile),
            _ if self.has_fractions() && self.setup.terms.snap == 0.0 => self.tile - self.pixel / 16.0,
            _ => (self.tile - self.pixel).max(self.pixel),
        }
    }

    /// The longest move on x in a map with slopes.
    pub fn fastest_on_slopes(&self) -> f64 {
        let is_declared = self.setup.terms.max_move.is_finite();
        self.fastest().min(if is_declared { self.tile - self.pixel } else { self.tile / 2.0 }.max(self.pixel))
    }

    /// A move as the subject gets it.
    pub fn vector(&self, by: [f64; 2]) -> Vector {
        by.map(|part| match self.setup.is_integer() && part.fract() != 0.0 && self.has_fractions() {
            true => Num::Float(part),
            false => self.setup.format.number.nearest(part + 0.0),
        })
    }

    /// A body whose size is exactly this, wherever it is.
    pub fn rect(&self, low: [f64; 2], size: [f64; 2]) -> crate::shape::Rect {
        let mut rect = self.setup.rect(&Bounds::new(low, size));
        let share = match rect.form {
            Form::Xywh => 1.0,
            Form::Center => 0.5,
            Form::Corners => return rect,
        };
        rect.fields[2..].copy_from_slice(&self.setup.vector(size.map(|side| side * share)));
        rect
    }

    fn is_near(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= 1e-3 * self.pixel
    }

    pub fn is_declared_body(&self, [width, height]: [f64; 2]) -> bool {
        self.setup
            .terms
            .bodies
            .iter()
            .any(|body| self.is_near(body[0], width) && self.is_near(body[1], height))
    }

    /// Whether the body and the moves of a walk are among those of the game.
    pub fn holds(&self, walk: &Walk, has_slopes: bool) -> bool {
        let (terms, size) = (&self.setup.terms, walk.size());
        let is_known = match &terms.bodies[..] {
            [] => {
                size.iter().all(|&side| self.is_near(side, self.side(side)))
                    && (!has_slopes || size[0] <= self.side(self.tile))
            }
            _ => self.is_declared_body(size),
        };
        let fastest = [if has_slopes { self.fastest_on_slopes() } else { self.fastest() }, self.fastest()];
        let is_allowed = |(part, fastest): (&Num, f64)| {
            let part = part.approx();
            part.abs() <= fastest * (1.0 + 1e-7)
                && (terms.quantum == 0.0 || is_multiple(part, terms.quantum))
                && (self.has_fractions() || !self.setup.is_integer() || part.fract() == 0.0)
        };
        is_known
            && (terms.tile == 0.0 || terms.tile == self.tile)
            && (terms.snap == 0.0 || walk.a.fields[..2].iter().all(|at| is_multiple(at.approx(), terms.snap)))
            && walk.moves.iter().all(|by| by.iter().zip(fastest).all(is_allowed))
    }

    /// Why no walk can be made at this scale, if none can.
    pub fn refusal(&self) -> Option<String> {
        let (setup, tile) = (self.setup, number(self.tile));
        if !(1e-3..=1e6).contains(&self.tile) {
            return Some(format!("a tile's side must be from 0.001 to 1,000,000, not {tile}"));
        }
        if setup.is_integer() && self.tile.fract() != 0.0 {
            return Some(format!("{} cannot hold the edges of tiles of {tile}", setup.format.number));
        }
        if setup.is_integer() && setup.terms.snap.fract() != 0.0 {
            let (kind, snap) = (setup.format.number, number(setup.terms.snap));
            return Some(format!("{kind} cannot hold the multiples of a `snap` of {snap}"));
        }
        if 4.0 * setup.terms.margin >= self.tile {
            return Some(format!(
                "a `margin` of {} is a quarter of a tile of {tile}, or more",
                number(setup.terms.margin)
            ));
        }
        let usual = [self.body(0, [1.0; 2])];
        let bodies = if setup.terms.bodies.is_empty() { &usual[..] } else { &setup.terms.bodies };
        let step = if setup.format.form == Form::Center { 2.0 } else { 1.0 } * setup.quantum;
        bodies.iter().find_map(|body| {
            let reason = if body[0].max(body[1]) > MOST_TILES * self.tile {
                format!("is past the limit of {MOST_TILES} tiles of {tile} a side")
            } else if step > 0.0 && !body.iter().all(|&side| is_multiple(side, step)) {
                format!("cannot be written: its sides must be multiples of {}", number(step))
            } else {
                return None;
            };
            Some(format!("a body of {} by {} {reason}", number(body[0]), number(body[1])))
        })
    }
}
