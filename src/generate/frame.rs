//! Where a constructed case stands, how large it is, and how round its numbers are.
//!
//! A generator builds one arrangement about the origin. The frame turns it, mirrors it and carries it anywhere
//! in the domain, so every arrangement is met on every side and at every magnitude.

use super::random::Random;
use crate::exact::{Vector, greater, lesser, power_of_two_at_most, whole};
use crate::setup::Setup;
use crate::shape::{Bounds, Form, Rect};

/// Most frames stay within this of the origin, however wide the domain is.
const USUAL_REACH: f64 = 131_072.0;
/// The smallest scenes, unless the domain is `full`. Below this, a guard against division by zero would fail.
const SMALLEST_SCALE: f64 = 1.0 / 128.0;

pub(crate) struct Frame<'a> {
    pub setup: &'a Setup,
    /// The usual size of a box.
    pub scale: f64,
    /// What lengths are multiples of, or 0 for any float.
    pub grain: f64,
    /// The least and the greatest size of a box.
    pub sizes: [f64; 2],
    /// The slack that an answer gets here.
    pub slack: f64,
    origin: [f64; 2],
    mirror: [f64; 2],
    transposed: bool,
}

impl<'a> Frame<'a> {
    /// A frame for boxes at rest.
    pub fn still(setup: &'a Setup, random: &mut Random) -> Self {
        Self::new(setup, random, Setup::slack_at_rest)
    }

    /// A frame for boxes in motion, where integers round too.
    pub fn moving(setup: &'a Setup, random: &mut Random) -> Self {
        Self::new(setup, random, Setup::slack)
    }

    fn new(setup: &'a Setup, random: &mut Random, slack_at: fn(&Setup, f64) -> f64) -> Self {
        let mut range = setup.range;
        if range[1] - range[0] > 2.0 * USUAL_REACH && !random.one_in(3) {
            let centre = setup.lattice.centre;
            range = [range[0].max(centre - USUAL_REACH), range[1].min(centre + USUAL_REACH)];
        }
        let (room, step) = (range[1] - range[0], setup.lattice.step);
        let scales = [[2.0, 32.0], [16.0, 512.0], [1.0, room / step], [SMALLEST_SCALE, 4.0]];
        let [low, high] = scales[random.pick(&[0, 0, 0, 1, 1, 2, 3, 3])];
        let scale = random.any_scale(step * low, lesser(step * high, f64::MAX));
        let scale = scale.min(setup.terms.max_size).min(room / 4.0);
        let origin = if random.one_in(3) {
            [setup.lattice.centre; 2]
        } else {
            [pick_origin(random, range, scale), pick_origin(random, range, scale)]
        };
        let slack = slack_at(setup, origin[0].abs().max(origin[1].abs()) + 4.0 * scale);

        let halves = if setup.format.form == Form::Center { 2.0 } else { 1.0 };
        let grain = match random.below(8) {
            _ if setup.quantum > 0.0 => setup.quantum * halves,
            0..3 if scale >= 2.0 => 1.0,
            0..4 => power_of_two_at_most(scale * random.any_scale(1.0 / 256.0, 0.5)),
            4 if scale >= 1.0 => 0.1,
            _ => 0.0,
        };
        let least = (3.0 * slack + grain).max(setup.terms.min_size).max(scale.min(step) / 512.0);
        let sizes = [least, setup.terms.max_size.min(room).max(least)];
        let (mirror, transposed) = ([random.sign(), random.sign()], random.one_in(2));
        let mut frame =
            Self { setup, scale: scale.max(2.0 * least), grain, sizes, slack, origin, mirror, transposed };
        frame.origin = [frame.snap(origin[0]), frame.snap(origin[1])];
        frame
    }

    /// A frame at the lattice's centre, in one of the eight symmetries.
    pub fn at_centre(setup: &'a Setup, symmetry: u64, grain: f64) -> Self {
        let [flip_x, flip_y, transposed] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let mirror = [flip_x, flip_y].map(|flip| if flip { -1.0 } else { 1.0 });
        let (sizes, origin) = ([grain, setup.terms.max_size], [setup.lattice.centre; 2]);
        Self { setup, scale: grain, grain, sizes, slack: setup.terms.margin, origin, mirror, transposed }
    }

    /// Lets lengths be any float, unless the domain has a quantum.
    pub fn make_fine(&mut self) {
        if self.setup.quantum == 0.0 {
            self.grain = 0.0;
        }
    }

    /// Makes the grain a power of two so coarse that sums are exact, out to `reach` from the frame's origin.
    pub fn make_exact(&mut self, reach: f64) {
        if self.setup.quantum == 0.0 {
            let finest =
                8.0 * self.setup.format.number.ulp(self.origin[0].abs().max(self.origin[1].abs()) + reach);
            self.grain = power_of_two_at_most(self.grain.max(finest));
            self.sizes[0] = self.sizes[0].max(self.grain);
            self.origin = [self.snap(self.origin[0]), self.snap(self.origin[1])];
        }
    }

    #[inline]
    pub fn snap(&self, length: f64) -> f64 {
        if self.grain > 0.0 { whole(length / self.grain) * self.grain } else { length }
    }

    /// The nearest size that a box may have.
    #[inline]
    pub fn fit(&self, size: f64) -> f64 {
        let snapped = self.snap(lesser(greater(size, self.sizes[0]), self.sizes[1]));
        if self.sizes[0] - snapped > self.grain / 4.0 { snapped + self.grain } else { snapped }
    }

    /// A size: mostly the usual one, sometimes tiny or huge beside it.
    #[inline]
    pub fn size(&self, random: &mut Random) -> f64 {
        // Tables, here and below, cost less than branches that are taken at random.
        let usual = [self.scale / 8.0, 2.0 * self.scale];
        let ranges =
            [[self.sizes[0], self.scale], [self.scale, self.sizes[1]], usual, [self.scale / 2.0, usual[1]]];
        let choice = random.index(64);
        let [low, high] = ranges[[0, 1, 2, 2, 2, 3, 3, 3][choice % 8]];
        let size = random.any_scale(low, high);
        self.fit([power_of_two_at_most(size), size][usize::from(choice >= 8)])
    }

    /// A gap or a depth up to `most`, at any scale from one ulp up, and often just past the slack.
    pub fn sliver(&self, random: &mut Random, most: f64) -> f64 {
        let finest =
            if self.setup.quantum > 0.0 { self.grain } else { self.setup.format.number.ulp(self.scale) };
        let ranges =
            [[self.slack / 2.0, 8.0 * self.slack], [self.grain; 2], [most / 4096.0, most], [finest, most]];
        let [low, high] = random.pick(&ranges);
        let sliver = random.any_scale(low, high);
        let sliver = sliver.max(finest);
        if self.setup.quantum > 0.0 { self.snap(sliver) } else { sliver }
    }

    /// Nothing, or a sliver of either sign.
    pub fn near_zero(&self, random: &mut Random, most: f64) -> f64 {
        if random.one_in(4) { 0.0 } else { random.sign() * self.sliver(random, most) }
    }

    #[inline]
    fn turn(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (x, y) = (x * self.mirror[0], y * self.mirror[1]);
        [[x, y], [y, x]][usize::from(self.transposed)]
    }

    #[inline]
    fn locate(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.turn(point);
        [self.origin[0] + x, self.origin[1] + y]
    }

    #[inline]
    pub fn rect(&self, local: Bounds) -> Rect {
        let (a, b) = (self.locate(local.low), self.locate(local.high));
        self.setup.rect(&Bounds {
            low: [lesser(a[0], b[0]), lesser(a[1], b[1])],
            high: [greater(a[0], b[0]), greater(a[1], b[1])],
        })
    }

    pub fn point(&self, local: [f64; 2]) -> Vector {
        self.setup.vector(self.locate(local))
    }

    /// A move. Mirroring makes negative zeros, as it does in games.
    pub fn vector(&self, local: [f64; 2]) -> Vector {
        self.setup.vector(self.turn(local))
    }
}

fn pick_origin(random: &mut Random, [min, max]: [f64; 2], scale: f64) -> f64 {
    let reach = min.abs().max(max.abs());
    let (share, far) = (random.between(-1.0, 1.0), random.any_scale(scale, reach));
    let (near, signed) = (4.0 * scale * share, |size: f64| size.copysign(share));
    let anywhere = (min + max) / 2.0 + (max - min) / 2.0 * share;
    let round = signed(power_of_two_at_most(far));
    let origin = random.pick(&[-0.0, near, near, signed(far), signed(far), round, anywhere, signed(reach)]);
    lesser(greater(origin, min + 2.0 * scale), max - 2.0 * scale)
}
