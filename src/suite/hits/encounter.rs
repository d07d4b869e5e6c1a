//! A hazard and a target in one step.

use super::{class, code};
use crate::judge::Passing;
use crate::model::Code;
use crate::model::verdict::class_if;
use crate::oracle::script::{Damage, Hit};
use crate::script::history::{Obstacle, Sample, Track};
use crate::setup::Setup;

pub(super) struct Encounter<'a> {
    pub pair: Hit,
    pub hazard: &'a Track,
    pub target: &'a Track,
    pub samples: Vec<Sample>,
    /// The hits that the subject dealt.
    pub count: u64,
    /// A shot within the limits passed through.
    pub shot: bool,
    /// Whether they were in contact at the end of the last step.
    pub before: Passing,
    /// Whether an earlier contact of the two has ended.
    pub parted_before: bool,
}

/// A fault, and the encounter that it is about.
pub(super) type Blame<'a> = Option<(&'static Code, &'a Encounter<'a>)>;

impl Encounter<'_> {
    pub fn now(&self) -> &Sample {
        &self.samples[self.samples.len() - 1]
    }

    /// Whether they are in contact under every reading.
    pub fn touches(&self) -> bool {
        !self.now().contact.no
    }

    /// Whether they have been so since the last step.
    pub fn lasts(&self) -> bool {
        !self.before.no && self.samples.iter().all(|sample| !sample.contact.no)
    }

    /// Whether they can have been in contact at some time in the step.
    pub fn may_meet(&self) -> bool {
        self.samples.iter().any(|sample| sample.contact.yes)
    }

    /// The most times that a contact can have begun in the step.
    pub fn entries(&self, mut together: bool) -> u64 {
        let begins = |sample: &&Sample| {
            let was_apart = !together || sample.contact.no;
            together = sample.contact.yes;
            was_apart && together
        };
        self.samples.iter().filter(begins).count() as u64
    }

    pub fn name_false_hit(&self) -> &'static Code {
        match self.now().obstacle {
            Obstacle::Gap => code::FALSE,
            Obstacle::Layers => code::LAYERS,
            Obstacle::Disabled => code::DISABLED,
            Obstacle::Removed => code::DEAD,
        }
    }

    /// `again` says whether the rule deals a hit for each new contact.
    pub fn name_missed_hit(&self, again: bool) -> &'static Code {
        let reasons = [
            (self.shot, code::TUNNELLING),
            (again && self.parted_before, code::REENTRY),
            (self.hazard.reused || self.target.reused, code::REUSE),
            (self.hazard.now().is_nested(self.target.now()), code::CONTAINMENT),
        ];
        reasons.into_iter().find(|(holds, _)| *holds).map_or(code::MISSED, |(_, code)| code)
    }

    pub fn classes(&self, setup: &Setup, dt: f64) -> u64 {
        let (now, a, b) = (self.now(), self.hazard.now(), self.target.now());
        let (begins, ends) = (self.before.no && self.touches(), !self.before.no && !now.contact.yes);
        let rates = class_if(dt != setup.dt(), class::RATES);
        let rule = match self.hazard.damage {
            Some(Damage::Entry) => class::ENTRY,
            Some(Damage::Once) => class::ONCE,
            Some(Damage::Pierce) => class::PIERCE,
            Some(Damage::Blast) => class::BLAST,
            Some(Damage::Contact) => class::CONTACT | rates,
            _ => class::PERIODIC | rates,
        };
        class_if(self.touches(), rule)
            | class_if(begins && a.is_nested(b), class::CONTAINMENT)
            | class_if(self.before.no && a.touches_exactly(setup, b), class::TOUCHING)
            | class_if(begins && self.parted_before, class::REENTRY)
            | class_if(ends && now.obstacle == Obstacle::Removed, class::DELETION)
            | class_if(self.shot, class::TUNNELLING)
            | class_if(now.obstacle == Obstacle::Layers, class::LAYERS)
            | class_if(ends && now.obstacle == Obstacle::Disabled, class::DISABLE)
            | class_if(begins && (self.hazard.reused || self.target.reused), class::REUSE)
    }
}
