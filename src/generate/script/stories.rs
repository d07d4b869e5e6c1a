//! Seeded scripts: a few bodies that meet and part in every way, over short times and long ones.

use super::builder::{Actor, Builder};
use super::{crowds, flat, queries, reshape};
use crate::generate::Random;
use crate::generate::extremes::stretch;
use crate::generate::frame::Frame;
use crate::oracle::script::{Filter, Id};
use crate::script::{Purpose, Script};
use crate::setup::{Capability, Setup};
use crate::shape::Bounds;

/// Most bodies are at most about this many lattice steps wide: a grid pays for every cell that one covers.
const USUAL_SCALE: f64 = 48.0;

/// What tables are sized by, and what one id is multiplied by to pack a pair into a key.
const RADIXES: [u64; 12] = [10, 31, 64, 100, 256, 1000, 1024, 4096, 10_000, 32_768, 65_536, 1 << 32];

/// The turn, of every 32, whose scene needs all the digits of the number type.
const BRINK: u64 = 21;

pub(crate) fn generate(setup: &Setup, random: &mut Random, purpose: Purpose) -> Script {
    // Without a turn, as in a fuzzer, the costly kinds never come up.
    let turn = random.turn.unwrap_or(0);
    let large = turn % 64 == 9;
    let mut frame = Frame::still(setup, random);
    if !large && frame.scale > USUAL_SCALE * setup.lattice.step {
        frame.scale = (setup.lattice.step * random.any_scale(2.0, USUAL_SCALE)).max(2.0 * frame.sizes[0]);
    }
    if large && random.one_in(2) {
        frame.scale = frame.sizes[1] / 2.0;
    }
    if turn % 32 == BRINK {
        frame.make_fine();
    }
    frame.make_exact(frame.sizes[1].min(64.0 * frame.scale) * 16.0);
    let mut writer = Writer::new(&frame, random, purpose);
    match turn % 32 {
        _ if large => writer.wander(random, 2, 3),
        3 | 19 => writer.long_quiet(random, turn),
        BRINK => crowds::brink(&mut writer, random),
        7 => writer.churn(random, turn),
        13 if setup.terms.max_id >= 112 && setup.terms.max_bodies >= 4 => writer.namesakes(random),
        11 | 27 => crowds::play(&mut writer, random, turn / 16, purpose),
        15 | 31 | 23 => writer.creep(random),
        _ => {
            let (cast, steps) = (2 + random.below(5), random.any_scale(3.0, 24.0) as u64);
            writer.wander(random, cast, steps);
        }
    }
    let mut script = writer.builder.finish();
    stretch(setup, random, &mut script);
    if setup.terms.declares("zero_size") && random.one_in(3) {
        flat::flatten(setup, random, &mut script);
    } else {
        reshape::reshape(setup, random, &mut script);
    }
    if purpose == Purpose::Pairs
        && (setup.can(Capability::Queries) || setup.can(Capability::Rays))
        && !random.one_in(3)
    {
        queries::add(setup, random, &mut script);
    }
    script
}

/// How a script numbers its bodies.
enum Numbering {
    InOrder,
    Anywhere,
    /// Ids that differ by multiples of this, and so collide in a table or a packed key.
    Apart(u64),
    FromTheTop,
}

pub(super) struct Writer<'a> {
    pub frame: &'a Frame<'a>,
    pub builder: Builder<'a>,
    numbering: Numbering,
    used: std::collections::BTreeSet<Id>,
    dead: Vec<Id>,
    /// The layer bits in use, if the script has layers.
    palette: Option<[u64; 3]>,
    pub reactions: bool,
}

impl<'a> Writer<'a> {
    fn new(frame: &'a Frame<'a>, random: &mut Random, purpose: Purpose) -> Self {
        let setup = frame.setup;
        let numbering = match random.below(8) {
            0..4 => Numbering::InOrder,
            4 => Numbering::Anywhere,
            5 | 6 => Numbering::Apart(random.pick(&RADIXES)),
            _ => Numbering::FromTheTop,
        };
        let layered = setup.can(Capability::Layers) && random.one_in(2);
        let palette = layered.then(|| [(); 3].map(|()| 1 << random.below(setup.terms.layer_bits)));
        let reactions = purpose == Purpose::Contacts && setup.can(Capability::Reactions) && random.one_in(3);
        Self {
            frame,
            builder: Builder::in_frame(frame),
            numbering,
            used: Default::default(),
            dead: Vec::new(),
            palette,
            reactions,
        }
    }

    fn fresh_id(&mut self, random: &mut Random) -> Option<Id> {
        let (max, count) = (self.frame.setup.terms.max_id, self.used.len() as u64);
        let wish = match self.numbering {
            Numbering::InOrder => count + 1,
            Numbering::Anywhere => random.any_scale(1.0, max as f64) as u64,
            Numbering::Apart(distance) => 1 + random.below(3) + distance * random.below(2),
            Numbering::FromTheTop => max.saturating_sub(count),
        };
        let id = (wish.max(1)..=max).chain(1..=max).map(Id).find(|id| !self.used.contains(id))?;
        self.used.insert(id);
        Some(id)
    }

    fn pick_filter(&self, random: &mut Random) -> Filter {
        let Some(palette) = self.palette else { return Filter::default() };
        let all = self.frame.setup.all_layers();
        let layer = match random.below(12) {
            0 => 0,
            1 | 2 => random.pick(&palette) | random.pick(&palette),
            _ => random.pick(&palette),
        };
        let mask = match random.below(8) {
            0 => 0,
            1 => random.pick(&palette),
            2 => all & !random.pick(&palette),
            3..6 => all,
            _ => palette[0] | palette[1] | palette[2],
        };
        Filter { layer, mask }
    }

    /// Whether a body may be put here.
    fn holds(&self, at: Bounds) -> bool {
        self.frame.setup.holds(&self.builder.rect(at).written_bounds())
    }

    pub fn add(&mut self, random: &mut Random, at: Bounds, fleeting: bool) {
        let setup = self.frame.setup;
        if self.builder.actors.len() as u64 >= setup.terms.max_bodies || !self.holds(at) {
            return;
        }
        let reuse = !fleeting && setup.can(Capability::ReuseIds) && !random.one_in(3);
        let old = if reuse { self.dead.pop() } else { None };
        if let Some(id) = old.or_else(|| self.fresh_id(random)) {
            let filter = self.pick_filter(random);
            self.builder.add_with(id, at, |body| (body.filter, body.removes_itself) = (filter, fleeting));
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.builder.remove(id);
        self.dead.push(id);
    }

    /// Moves the body there, or as far that way as the domain allows.
    pub fn move_to(&mut self, actor: &Actor, low: [f64; 2]) {
        let most = self.frame.setup.terms.max_move;
        let most = if most.is_finite() { (most / self.frame.grain).floor() * self.frame.grain } else { most };
        let low = [0, 1].map(|axis| actor.at.low[axis] + (low[axis] - actor.at.low[axis]).clamp(-most, most));
        if self.holds(Bounds::new(low, actor.at.size())) {
            self.builder.move_to(actor.id, low);
        }
    }

    /// A size that is long on one axis at most, and that the domain has room for.
    pub fn size(&self, random: &mut Random) -> [f64; 2] {
        let (frame, usual) = (self.frame, self.frame.fit(self.frame.scale * random.between(0.1, 2.0)));
        let any = frame.fit(frame.size(random).min(64.0 * frame.scale));
        if random.one_in(2) { [usual, any] } else { [any, usual] }
    }

    /// A place for a box of this size, in some relation to one of the bodies.
    fn place(&self, random: &mut Random, size: [f64; 2], not: Option<Id>) -> [f64; 2] {
        let frame = self.frame;
        let others: Vec<&Actor> = self.builder.actors.iter().filter(|actor| Some(actor.id) != not).collect();
        let other = if others.is_empty() { Bounds::new([0.0; 2], size) } else { random.pick(&others).at };
        let (kind, deciding) = (random.below(10), random.index(2));
        let along = |axis: usize| {
            let (before, after) = (other.low[axis] - size[axis], other.high[axis]);
            let flush = if random.one_in(2) { before } else { after };
            frame.snap(match (kind, axis == deciding || random.one_in(6)) {
                (0 | 1, _) => random.between(other.low[axis], after - size[axis]),
                (2, _) => other.low[axis],
                (3, true) => flush,
                (4, true) => flush + frame.near_zero(random, size[axis].min(other.size()[axis])),
                (5..8, true) => {
                    flush + (flush - other.low[axis]).signum() * frame.scale * random.any_scale(0.125, 8.0)
                }
                _ => random.between(before, after),
            })
        };
        [0, 1].map(along)
    }

    fn add_near(&mut self, random: &mut Random) {
        let size = self.size(random);
        let (at, fleeting) =
            (Bounds::new(self.place(random, size, None), size), self.reactions && random.one_in(3));
        self.add(random, at, fleeting);
    }

    pub fn pick_actor(&self, random: &mut Random) -> Option<Actor> {
        let actors = &self.builder.actors;
        (0..4).filter_map(|_| actors.get(random.index(actors.len()))).find(|actor| !actor.fleeting).copied()
    }

    /// One operation on this body, or two that belong together.
    pub fn act(&mut self, random: &mut Random, actor: &Actor) {
        match random.below(16) {
            0 | 1 => self.remove(actor.id),
            2 => {
                self.remove(actor.id);
                let size = if random.one_in(2) { actor.at.size() } else { self.size(random) };
                self.add(random, Bounds::new(actor.at.low, size), false);
            }
            // What was hidden comes back only after it has moved, so its old contacts must not.
            3 | 6 | 12 if actor.former_filter != actor.filter || !actor.enabled => {
                self.move_to(actor, self.place(random, actor.at.size(), Some(actor.id)));
                if actor.enabled {
                    self.builder.filter(actor.id, actor.former_filter)
                } else {
                    self.builder.toggle(actor.id)
                };
            }
            3..6 if self.palette.is_some() => {
                let new = self.pick_filter(random);
                let filter = random.pick(&[
                    new,
                    Filter { layer: new.layer, ..actor.filter },
                    Filter { mask: new.mask, ..actor.filter },
                ]);
                self.builder.filter(actor.id, filter);
            }
            6 | 7 if self.frame.setup.can(Capability::Enable) => drop(self.builder.toggle(actor.id)),
            8 | 9 if !actor.enabled => drop(self.builder.toggle(actor.id)),
            8..11 => self.move_to(actor, actor.came_from),
            11 => {
                let by = [(); 2].map(|()| self.frame.snap(self.frame.near_zero(random, self.frame.scale)));
                self.move_to(actor, actor.at.moved(by).low);
            }
            _ => self.move_to(actor, self.place(random, actor.at.size(), Some(actor.id))),
        }
    }

    fn wander(&mut self, random: &mut Random, cast: u64, steps: u64) {
        (0..random.below(cast + 1)).for_each(|_| self.add_near(random));
        let mut last = None;
        for _ in 0..steps {
            for _ in 0..random.pick(&[0, 1, 1, 1, 1, 2, 2, 3, 5]) {
                let lasting = self.builder.actors.iter().filter(|actor| !actor.fleeting).count() as u64;
                let again = last.and_then(|id| self.builder.actor(id)).filter(|_| random.one_in(3));
                match again.or_else(|| self.pick_actor(random)) {
                    Some(actor) if lasting >= cast || (lasting > 1 && random.one_in(2)) => {
                        last = Some(actor.id);
                        self.act(random, &actor);
                    }
                    _ => self.add_near(random),
                }
                last = last.filter(|&id| self.builder.actor(id).is_some_and(|actor| !actor.fleeting));
            }
            if random.one_in(2) {
                self.builder.hold()
            } else {
                self.builder.step()
            };
        }
    }

    /// Bodies that are left alone for long enough to fall asleep, and then disturbed.
    fn long_quiet(&mut self, random: &mut Random, turn: u64) {
        (0..3).for_each(|_| self.add_near(random));
        let longest = [70, 70, 140, 70, 70, 320, 70, 70, 140, 70, 70, 1100][(turn / 16 % 12) as usize];
        for pause in [longest, random.below(40)] {
            let hidden = self
                .pick_actor(random)
                .filter(|_| self.frame.setup.can(Capability::Enable) && random.one_in(3));
            if let Some(actor) = hidden {
                self.builder.hold().toggle(actor.id);
            }
            self.builder.wait(1 + pause);
            if let Some(actor) = hidden {
                self.builder.toggle(actor.id).hold();
            }
            self.wander(random, 3, 3);
        }
    }

    /// One body stays while others come and go, or one goes in and out, very many times.
    fn churn(&mut self, random: &mut Random, turn: u64) {
        // Layers, or boxes so small that they coincide, would take the blame for what is lost.
        self.palette = None;
        let size = [self.frame.fit(self.frame.scale.max(4.0 * self.frame.grain)); 2];
        let (inside, outside) = ([self.frame.snap(size[0] / 4.0); 2], [2.0 * size[0], 0.0]);
        self.add(random, Bounds::new([0.0; 2], size), false);
        let by_moving = (turn / 32).is_multiple_of(2);
        let at_once = if by_moving || (turn / 256).is_multiple_of(2) { 1 } else { 4 };
        // The long ones are costly, so they are rare after the first of each kind.
        for _ in 0..if matches!(turn / 64 % 32, 0 | 4 | 16) { 530 } else { 40 } {
            match self.builder.actors.get(1).copied() {
                None => (0..at_once).for_each(|_| self.add(random, Bounds::new(inside, size), false)),
                Some(actor) if by_moving => {
                    self.move_to(&actor, if actor.at.low == inside { outside } else { inside })
                }
                Some(_) => self.builder.actors.clone()[1..].iter().for_each(|actor| self.remove(actor.id)),
            }
            self.builder.hold();
        }
    }

    /// Two plain pairs whose keys are equal if their ids are joined as text, or packed with too small a radix.
    fn namesakes(&mut self, random: &mut Random) {
        let radix = random.pick(&RADIXES).min(self.frame.setup.terms.max_id - 3);
        let joined = [[1, 112], [11, 12]];
        let pairs = random.pick(&[
            joined,
            joined,
            [[1, radix + 3], [2, 3]],
            [[radix + 1, radix + 2], [1, radix + 3]],
        ]);
        let size = self.frame.fit(self.frame.scale.max(4.0 * self.frame.grain));
        for (ids, x) in pairs.into_iter().zip([-2.0 * size, 0.0]) {
            for (id, by) in ids.into_iter().zip([0.0, self.frame.snap(size / 4.0)]) {
                self.builder.add(Id(id), Bounds::new([x + by, by], [size; 2]));
            }
        }
    }

    /// A body that crosses others in many small moves, none of which is worth a look by itself.
    fn creep(&mut self, random: &mut Random) {
        let frame = self.frame;
        let size = [(); 2].map(|()| frame.fit(frame.scale * random.between(0.2, 1.0)));
        let by = [
            frame.snap(size[0] * random.any_scale(1e-3, 0.5)).max(frame.grain),
            frame.snap(size[1] * random.between(0.0, 0.02)),
        ];
        let edge = if random.one_in(2) { -size[0] } else { size[0] };
        let start = edge - by[0] * random.whole(1, 12);
        self.add(random, Bounds::new([start, 0.0], size), false);
        self.add(random, Bounds::new([0.0; 2], size), false);
        let movers = if random.one_in(4) { 2 } else { 1 };
        for _ in 0..20 {
            self.builder.step();
            for (actor, sign) in self.builder.actors.clone().iter().zip([1.0, -1.0]).take(movers) {
                self.move_to(actor, actor.at.moved(by.map(|part| sign * part)).low);
            }
        }
    }
}
