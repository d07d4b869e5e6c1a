//! Which bodies overlap now? The job of a broad phase.

use std::cell::LazyCell;

use super::script::stage::{Obstacle, Stage, sample};
use super::script::{Purpose, Script, admit, probes, short::ShortScripts, stories, timeline};
use super::shared::verdict::class_if;
use super::{Code, Convention, Exhaustive, Fault, Picture, Random, Setup, Suite, Verdict};
use crate::contract::{Layers, Rule};
use crate::error::Result;
use crate::oracle::overlap::{Relation, nested, relation};
use crate::oracle::scene::Scene;
use crate::oracle::script::Id;

mod code {
    crate::suite::codes! {
        MISSED = "pair-missed",
            "The two bodies overlap, but the pair is not listed.",
            "A body is filed in too few cells or nodes, or not filed again after it changed; or a buffer is full.";
        CONTAINMENT = "containment-missed" part of ["pair-missed"],
            "One body lies wholly inside the other, but the pair is not listed.",
            "A large body is filed only under its corners or its centre, or the overlap test misses containment.";
        DUPLICATE = "duplicate-pair",
            "The pair is listed more than once.",
            "It is found from both sides, or once in each cell that the two share.";
        SELF = "self-pair",
            "A body is paired with itself.",
            "A query returns the body that asked, or a body is filed twice.";
        DEAD = "dead-pair",
            "The pair names a body that does not exist.",
            "A removed body stays in the structure, perhaps in a cell that it had left.";
        FALSE = "false-pair",
            "There is a gap between the two bodies, but the pair is listed.",
            "Candidates are listed without an exact test, or an old position is still in use.";
        FILTERED = "layers-ignored",
            "The layers and masks of the two bodies rule the pair out, but it is listed.",
            "A mask is not tested, is cut to fewer bits, or is not updated.";
        DISABLED = "disabled-body-paired",
            "The pair names a disabled body.",
            "Disabling leaves the body in the structure, or a move puts it back.";
    }
}

mod class {
    use crate::suite::shared::verdict::ROOM;

    crate::suite::classes! {
        OVERLAP = "partial-overlap" needs ROOM;
        CONTAINMENT = "containment" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        REMOVAL = "removal" needs ROOM;
        LAYERS = "layers" needs "the capability `layers`";
        DISABLE = "enable" needs "the capability `enable`";
        REUSE = "reuse-ids" needs "the capability `reuse-ids`";
        CROWD = "crowd" needs "room for 32 bodies in the domain", hint "It fails only in crowds: look for a fixed capacity, or at how nodes split.";
    }
}

pub(crate) struct Pairs;

impl Suite for Pairs {
    type Case = Script;
    type Answer = Vec<Vec<(Id, Id)>>;

    const NAME: &'static str = "pairs";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [super::Class] = class::ALL;
    const SEEDED: u64 = 2400;
    const CHUNK: u64 = 100;

    fn conventions(setup: &Setup) -> Vec<Convention<Script>> {
        [Some(probes::touching(setup)), probes::layers(setup, &[Layers::Both, Layers::Any])]
            .into_iter()
            .flatten()
            .collect()
    }

    fn allowances(_: &Setup) -> Vec<Vec<Rule>> {
        vec![vec![Rule::Extra(true)]]
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Script> {
        ShortScripts::new(setup, Purpose::Pairs).all()
    }

    fn generate(setup: &Setup, random: &mut Random) -> Script {
        stories::generate(setup, random, Purpose::Pairs)
    }

    fn admits(setup: &Setup, case: &Script) -> bool {
        admit::admits(setup, case, Purpose::Pairs)
    }

    fn misshapen(case: &Script, answer: &Self::Answer) -> Option<String> {
        case.misshapen(answer)
    }

    fn judge(setup: &Setup, case: &Script, answer: &Self::Answer) -> Verdict {
        let (mut stage, mut verdict) = (Stage::default(), Verdict::default());
        for (index, (step, listed)) in case.steps.iter().zip(answer).enumerate() {
            stage.apply(step, 0, true);
            if step.ops.is_empty() && index > 0 && *listed == answer[index - 1] {
                continue;
            }
            judge_step(setup, &stage, listed, &mut verdict.classes, &mut |code, (a, b)| {
                if verdict.faults.iter().all(|fault| fault.code != code) {
                    verdict.faults.push(Fault { code, place: Some((index, a, b)) });
                }
            });
            verdict.classes |= class_if(step.ops.iter().any(|op| op.verb() == "remove"), class::REMOVAL)
                | class_if(step.ops.iter().any(|op| op.verb() == "disable"), class::DISABLE);
        }
        verdict
    }

    fn reference(setup: &Setup, case: &Script) -> Result<Self::Answer> {
        let mut scene = Scene::default();
        case.steps.iter().map(|step| scene.apply(step).map(|()| scene.pairs(&setup.terms))).collect()
    }

    fn picture(
        case: &Script,
        got: Option<&Self::Answer>,
        want: &Self::Answer,
        fault: Option<&Fault>,
    ) -> Picture {
        timeline::picture(case, got, want, fault)
    }
}

fn judge_step(
    setup: &Setup,
    stage: &Stage,
    listed: &[(Id, Id)],
    classes: &mut u64,
    report: &mut dyn FnMut(&'static Code, (Id, Id)),
) {
    let mut listed: Vec<(Id, Id)> = listed.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    listed.sort_unstable();
    listed.windows(2).filter(|pair| pair[0] == pair[1]).for_each(|pair| report(code::DUPLICATE, pair[0]));
    for &(a, b) in &listed {
        match (stage.alive(a), stage.alive(b)) {
            (Some(_), Some(_)) if a == b => report(code::SELF, (a, b)),
            (Some(_), Some(_)) if setup.terms.extra => {}
            (Some(first), Some(second)) => match sample(setup, Some(first.now()), Some(second.now())) {
                truth if truth.contact.yes => {}
                truth if truth.obstacle == Obstacle::Layers => report(code::FILTERED, (a, b)),
                truth if truth.obstacle == Obstacle::Disabled => report(code::DISABLED, (a, b)),
                _ => report(code::FALSE, (a, b)),
            },
            _ => report(code::DEAD, (a, b)),
        }
    }
    *classes |= class_if(stage.living().count() >= 32, class::CROWD);
    // Code that lists one pair of equal boxes does not lose another for how they lie.
    let rect = |id| stage.alive(id).map(|track| track.now().aabb.rect);
    let lists_equal_boxes = LazyCell::new(|| listed.iter().any(|&(a, b)| rect(a) == rect(b)));
    for (a, b) in stage.near(setup, false) {
        let (Some(first), Some(second)) = (stage.alive(a), stage.alive(b)) else { continue };
        let (truth, boxes) =
            (sample(setup, Some(first.now()), Some(second.now())), [&first.now().aabb, &second.now().aabb]);
        let inside = !truth.contact.no && nested(boxes[0], boxes[1]);
        if !truth.contact.no && listed.binary_search(&(a, b)).is_err() {
            let is_incidental = boxes[0] == boxes[1] && *lists_equal_boxes;
            report(if inside && !is_incidental { code::CONTAINMENT } else { code::MISSED }, (a, b));
        }
        let touches = relation(boxes[0], boxes[1]) == Relation::Touching;
        *classes |=
            class_if(!truth.contact.no && !touches, if inside { class::CONTAINMENT } else { class::OVERLAP })
                | class_if(touches && setup.slack_of_pair(boxes[0], boxes[1]) == 0.0, class::TOUCHING)
                | class_if(truth.obstacle == Obstacle::Layers, class::LAYERS)
                | class_if(first.reused || second.reused, class::REUSE);
    }
}
