//! Seeded inputs that owe nothing to the crate's own generators.

use std::array::from_fn;
use std::collections::BTreeMap;

use hitproof::world::{Body, Damage, Filter, Id, Op, Step};
use hitproof::{Form, Number, Rectangle, Xywh};

use crate::second::{Q, whole};

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// SplitMix64.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + (self.bits() % (high - low + 1) as u64) as i32
    }

    pub fn one_in(&mut self, count: i32) -> bool {
        self.between(1, count) == 1
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.bits() as usize % items.len()]
    }

    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A small box on the lattice.
    pub fn small_box(&mut self) -> Xywh<i32> {
        Xywh::new(self.between(-4, 3), self.between(-4, 3), self.between(1, 4), self.between(1, 4))
    }
}

pub trait Scalar: Number {
    /// The exponents of the least and the greatest power of two that the type holds.
    const EXPONENTS: [i32; 2];

    fn exact(self) -> Q;
    fn saturating(value: f64) -> Self;
    fn neighbour(self, up: bool) -> Self;
    /// An end of the range, a value next to zero, or any bits at all.
    fn wild(random: &mut Random) -> Self;
}

macro_rules! integer {
    ($($name:ident)*) => {$(
        impl Scalar for $name {
            const EXPONENTS: [i32; 2] = [0, Self::BITS as i32 - 2];

            fn exact(self) -> Q {
                whole(self.into())
            }

            fn saturating(value: f64) -> Self {
                value.round() as Self
            }

            fn neighbour(self, up: bool) -> Self {
                self.saturating_add(if up { 1 } else { -1 })
            }

            fn wild(random: &mut Random) -> Self {
                let any = random.bits() as Self;
                random.pick(&[Self::MIN, Self::MAX, 0, 1, -1, any, any >> 9])
            }
        }
    )*};
}
integer!(i32 i64);

macro_rules! float {
    ($($name:ident)*) => {$(
        impl Scalar for $name {
            const EXPONENTS: [i32; 2] = [Self::MIN_EXP - Self::MANTISSA_DIGITS as i32, Self::MAX_EXP - 1];

            fn exact(self) -> Q {
                Q::from_float(self).unwrap()
            }

            fn saturating(value: f64) -> Self {
                (value as Self).clamp(Self::MIN, Self::MAX)
            }

            fn neighbour(self, up: bool) -> Self {
                if up { self.next_up() } else { self.next_down() }.clamp(Self::MIN, Self::MAX)
            }

            fn wild(random: &mut Random) -> Self {
                let any = Some(Self::from_bits(random.bits() as _)).filter(|any| any.is_finite()).unwrap_or(1.0);
                let size = random.pick(&[Self::MAX, Self::MIN_POSITIVE, Self::from_bits(1), 0.0, any, any]);
                if random.one_in(2) { size } else { -size }
            }
        }
    )*};
}
float!(f32 f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Small whole numbers, so ties are common.
    Lattice,
    /// A lattice whose unit is not round, with fields moved to the next value of their type.
    Neighbours,
    /// No lattice at all.
    Scattered,
    /// A lattice at any scale, half the time among the subnormals or where sums overflow.
    Scaled,
    /// A scaled lattice in which a field in four is [`Scalar::wild`].
    Wild,
}

/// Where the numbers of one case lie.
pub struct Grid<'a> {
    pub random: &'a mut Random,
    style: Style,
    origin: [f64; 2],
    unit: [f64; 2],
}

impl<'a> Grid<'a> {
    pub fn new<T: Scalar>(random: &'a mut Random, style: Style) -> Self {
        let [least, greatest] = T::EXPONENTS;
        let unit: [f64; 2] = from_fn(|_| match style {
            Style::Lattice => 1.0,
            Style::Neighbours if least < 0 => random.pick(&[0.1, 0.3, 1.0, 7.7]),
            Style::Neighbours | Style::Scattered => 1.0 + 99.0 * random.fraction(),
            Style::Scaled | Style::Wild => {
                let (near_end, any) = (random.between(0, 3), random.between(least, greatest));
                let exponent = random.pick(&[least + near_end, greatest - near_end, any, any]);
                random.pick(&[1.0, 1.0, 1.1]) * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
            }
        });
        let far =
            if style == Style::Lattice { 0.0 } else { random.pick(&[0.0, 0.0, 1e3, -4e6, 2f64.powi(52)]) };
        let far = if style == Style::Scattered { far % 1e4 } else { far };
        Self { random, style, origin: unit.map(|unit| (unit * far).clamp(f64::MIN, f64::MAX)), unit }
    }

    fn number<T: Scalar>(&mut self, from: f64, axis: usize, units: i32) -> T {
        let jitter =
            if self.style == Style::Scattered && units != 0 { self.random.fraction() - 0.5 } else { 0.0 };
        let value = T::saturating(from + self.unit[axis] * (f64::from(units) + jitter));
        match self.style {
            Style::Wild if self.random.one_in(4) => T::wild(self.random),
            Style::Lattice | Style::Scattered => value,
            // The neighbours of zero belong to the extreme styles.
            Style::Neighbours if value == T::default() => value,
            _ if self.random.one_in(5) => value.neighbour(self.random.one_in(2)),
            _ => value,
        }
    }

    /// A box. One size in twenty is zero or negative.
    pub fn rect<R: Rectangle<Number: Scalar>>(&mut self) -> R {
        let [x, y] = from_fn(|axis| {
            let (start, most) = (self.random.between(-3, 2), if R::FORM == Form::Center { 2 } else { 4 });
            let size = if self.random.one_in(20) {
                self.random.between(-2, 0)
            } else {
                self.random.between(1, most)
            };
            let second = match R::FORM {
                Form::Corners => self.number(self.origin[axis], axis, start + size),
                _ => self.number(0.0, axis, size),
            };
            [self.number(self.origin[axis], axis, start), second]
        });
        R::from_fields([x[0], y[0], x[1], y[1]])
    }

    pub fn point<T: Scalar>(&mut self) -> [T; 2] {
        from_fn(|axis| {
            let units = self.random.between(-2, 3);
            self.number(self.origin[axis], axis, units)
        })
    }

    pub fn shift<T: Scalar>(&mut self) -> [T; 2] {
        from_fn(|axis| {
            let units = self.random.pick(&[0, 0, 0, 1, -1, 2, -2, 3, -3, 4, -4, 8, -8]);
            self.number(0.0, axis, units)
        })
    }
}

pub fn add<R>(id: Id, rect: R, adjust: impl FnOnce(&mut Body<R>)) -> Op<R> {
    let mut body = Body::new(id, rect);
    adjust(&mut body);
    Op::Add(body)
}

/// A valid script on the lattice with every operation, reused ids and damage rules.
pub fn script(random: &mut Random, ids: i32, steps: usize, reactions: bool) -> Vec<Step<Xywh<i32>>> {
    let mut living: BTreeMap<Id, (Xywh<i32>, bool)> = BTreeMap::new();
    let filter =
        |random: &mut Random| Filter { layer: random.pick(&[1, 1, 2, 3]), mask: random.pick(&[3, 3, 1, 2]) };
    // Nothing may name a body that removes itself, so each has an id of its own.
    let mut last_reacting = 1000;
    let mut op = |random: &mut Random| {
        let (id, place) = (Id(random.between(1, ids) as u64), random.small_box());
        if reactions && random.one_in(12) {
            last_reacting += 1;
            return add(Id(last_reacting), place, |body| {
                (body.removes_itself, body.filter) = (true, filter(random))
            });
        }
        let Some((rect, enabled)) = living.get_mut(&id) else {
            living.insert(id, (place, true));
            let periodic = Some(Damage::Periodic { interval: random.pick(&[0.125, 0.375, 0.5]) });
            let damage =
                random.pick(&[None, None, None, Some(Damage::Entry), Some(Damage::Once), periodic, periodic]);
            return add(id, place, |body| (body.damage, body.filter) = (damage, filter(random)));
        };
        match random.between(0, 9) {
            0 => living.remove(&id).map(|_| Op::Remove(id)).unwrap(),
            1 => Op::Filter(id, filter(random)),
            choice if choice == 2 || !*enabled && choice > 5 => {
                *enabled = !*enabled;
                if *enabled { Op::Enable(id) } else { Op::Disable(id) }
            }
            _ => Op::Move(id, Xywh { x: place.x, y: place.y, ..*rect }),
        }
    };
    let mut step = |first: bool| {
        let count = if first { 2 * ids } else { random.between(0, 4) };
        Step::new(random.pick(&[0.125, 0.125, 0.25, 1.0]), (0..count).map(|_| op(random)).collect())
    };
    (0..steps).map(|index| step(index == 0)).collect()
}
