//! Which bodies overlap now? The job of a broad phase.

mod queries;
mod rays;

use std::cell::LazyCell;

use super::Suite;
use crate::contract::{Layers, Rule};
use crate::error::Result;
use crate::generate::script::short::ShortScripts;
use crate::generate::script::{probes, stories};
use crate::generate::{Exhaustive, Random};
use crate::model::verdict::class_if;
use crate::model::{Code, Control, Convention, Fault, Verdict};
use crate::oracle::scene::Scene;
use crate::oracle::scene::place::Place;
use crate::oracle::script::{Id, Step};
use crate::picture::Picture;
use crate::script::answer::Listing;
use crate::script::history::{History, Obstacle, sample};
use crate::script::{Purpose, Script, admit, timeline};
use crate::setup::Setup;
use crate::shape::Shape;

mod code {
    crate::model::codes! {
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
        QUERY_MISSED = "query-missed",
            "The body overlaps the rectangle of a query, but is not found.",
            "The query visits too few cells or nodes, stops early, or reads a structure that this step has not updated.";
        QUERY_FALSE = "query-false",
            "A query finds a body that is apart from its rectangle, disabled or removed.",
            "Candidates are returned without an exact test, or the results of an earlier query are still in the list.";
        QUERY_DUPLICATE = "query-duplicate",
            "A query finds the body more than once.",
            "It is found once in each cell that it shares with the rectangle.";
        RAY_MISSED = "ray-missed",
            "The ray goes into the body, but the answer is that it meets none.",
            "The walk visits too few cells or nodes, or their bounds are those of before the body moved.";
        RAY_NOT_NEAREST = "ray-not-nearest" part of ["ray-missed"],
            "The ray meets the body that is given, but goes into another one first.",
            "The first hit that is found is returned. Go on until no cell or node is left that is nearer than the best hit.";
        RAY_FALSE = "ray-false",
            "The ray does not meet the body that is given, or that body is disabled or removed.",
            "Only the body's bounds are tested, the ray has no end, or an old position is still in use.";
        RAY_TIME = "ray-wrong-time" part of ["ray-false", "ray-missed"],
            "The ray meets the body that is given, but not first at that time.",
            "The time is that of the body's bounds or of leaving it, or is a share of a ray that an earlier hit cut short.";
    }
}

mod class {
    use crate::model::verdict::ROOM;

    crate::suite::script::world_classes! {
        OVERLAP = "partial-overlap" needs ROOM;
        CONTAINMENT = "containment" needs ROOM;
        TOUCHING = "touching" needs "small whole numbers in the domain, and no margin";
        REMOVAL = "removal" needs ROOM;
        LAYERS = "layers" needs "the capability `layers`";
        DISABLE = "enable" needs "the capability `enable`";
        REUSE = "reuse-ids" needs "the capability `reuse-ids`";
        CROWD = "crowd" needs "room for 32 bodies in the domain", hint "It fails only in crowds: look for a fixed capacity, or at how nodes split.";
        QUERIES = "queries" needs "the capability `queries`";
        RAYS = "rays" needs "the capability `rays`";
    }
}

pub(crate) struct Pairs;

impl Suite for Pairs {
    type Case = Script;
    type Answer = Vec<Listing>;

    const NAME: &'static str = "pairs";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [crate::model::Class] = class::ALL;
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

    fn controls(_: &Setup) -> Vec<Control<Script, Self::Answer>> {
        let everything = |_: &Setup, script: &Script| {
            finding_nothing(script, super::script::with_every_pair(script, |pairs, _| pairs.to_vec()))
        };
        vec![
            Control::new("never lists a pair", |_, script| {
                finding_nothing(script, vec![Vec::new(); script.steps.len()])
            }),
            Control::new("lists pairs wherever they are, removed or not", everything),
        ]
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
        case.misshapen(answer).or_else(|| {
            let mut counts = case.steps.iter().zip(answer).map(|(step, it)| (step.areas().count(), it.found.len())).zip(1..);
            let ((asked, found), step) = counts.find(|((asked, found), _)| asked != found)?;
            Some(format!(r#"step {step} has {asked} queries, so expected {{"pairs":…,"found":…}} with as many lists of ids, found {found}"#))
        }).or_else(|| rays::misshapen(case, answer))
    }

    fn judge(setup: &Setup, case: &Script, answer: &Self::Answer) -> Verdict {
        let (mut history, mut verdict) = (History::default(), Verdict::default());
        for (index, (step, listed)) in case.steps.iter().zip(answer).enumerate() {
            history.apply(step, 0, true);
            if step.ops.is_empty() && step.queries.is_empty() && index > 0 && *listed == answer[index - 1] {
                continue;
            }
            let mut report = |code, (a, b)| {
                if verdict.faults.iter().all(|fault| fault.code != code) {
                    verdict.faults.push(Fault { code, place: Some((index, a, b)) });
                }
            };
            judge_step(setup, &history, &listed.pairs, &mut verdict.classes, &mut report);
            for (query, found) in step.areas().zip(&listed.found) {
                queries::judge(setup, &history, query, found, &mut |code, id| report(code, (id, id)));
            }
            for (ray, first) in step.rays().zip(&listed.first) {
                rays::judge(setup, &history, ray, *first)
                    .into_iter()
                    .for_each(|(code, id)| report(code, (id, id)));
            }
            verdict.classes |= class_if(step.areas().next().is_some(), class::QUERIES)
                | class_if(step.rays().next().is_some(), class::RAYS)
                | class_if(step.ops.iter().any(|op| op.verb() == "remove"), class::REMOVAL)
                | class_if(step.ops.iter().any(|op| op.verb() == "disable"), class::DISABLE);
        }
        verdict.classes |= super::script::body_classes(case, class::BODIES);
        verdict
    }

    fn reference(setup: &Setup, case: &Script) -> Result<Self::Answer> {
        let mut scene = Scene::default();
        let play = |step: &Step<_>| {
            scene.apply(step)?;
            let found = step.areas().map(|it| scene.found(&Place::new(&Shape::Rect(*it)), &setup.terms));
            Ok(Listing {
                pairs: scene.pairs(&setup.terms),
                found: found.collect(),
                first: step.rays().map(|ray| rays::nearest(setup, &scene, ray)).collect(),
            })
        };
        case.steps.iter().map(play).collect()
    }

    fn picture(
        case: &Script,
        got: Option<&Self::Answer>,
        want: &Self::Answer,
        fault: Option<&Fault>,
    ) -> Picture {
        let pairs = |answer: &Self::Answer| answer.iter().map(|it| it.pairs.clone()).collect::<Vec<_>>();
        let mut picture = timeline::picture(case, got.map(pairs).as_ref(), &pairs(want), fault);
        if let Picture::Timeline(moments) = &mut picture {
            queries::show(moments, got, want);
        }
        picture
    }
}

/// A control's answer: these pairs, and queries that find nothing.
fn finding_nothing(script: &Script, pairs: Vec<Vec<(Id, Id)>>) -> Vec<Listing> {
    let steps = script.steps.iter().zip(pairs);
    steps
        .map(|(step, pairs)| Listing {
            pairs,
            found: vec![Vec::new(); step.areas().count()],
            first: vec![None; step.rays().count()],
        })
        .collect()
}

fn judge_step(
    setup: &Setup,
    history: &History,
    listed: &[(Id, Id)],
    classes: &mut u64,
    report: &mut dyn FnMut(&'static Code, (Id, Id)),
) {
    let mut listed: Vec<(Id, Id)> = listed.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
    listed.sort_unstable();
    listed.windows(2).filter(|pair| pair[0] == pair[1]).for_each(|pair| report(code::DUPLICATE, pair[0]));
    for &(a, b) in &listed {
        match (history.alive(a), history.alive(b)) {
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
    *classes |= class_if(history.living().count() >= 32, class::CROWD);
    // Code that lists one pair of equal boxes does not lose another for how they lie.
    let rect = |id| history.alive(id).map(|track| &track.now().place);
    let lists_equal_boxes = LazyCell::new(|| listed.iter().any(|&(a, b)| rect(a) == rect(b)));
    for (a, b) in history.near(setup, false) {
        let (Some(first), Some(second)) = (history.alive(a), history.alive(b)) else { continue };
        let (truth, boxes) =
            (sample(setup, Some(first.now()), Some(second.now())), [&first.now().place, &second.now().place]);
        let inside = !truth.contact.no && boxes[0].is_nested(boxes[1]);
        if !truth.contact.no && listed.binary_search(&(a, b)).is_err() {
            let is_incidental = boxes[0] == boxes[1] && *lists_equal_boxes;
            report(if inside && !is_incidental { code::CONTAINMENT } else { code::MISSED }, (a, b));
        }
        let touches = boxes[0].touches(boxes[1]);
        *classes |=
            class_if(!truth.contact.no && !touches, if inside { class::CONTAINMENT } else { class::OVERLAP })
                | class_if(touches && boxes[0].touches_exactly(setup, boxes[1]), class::TOUCHING)
                | class_if(truth.obstacle == Obstacle::Layers, class::LAYERS)
                | class_if(first.reused || second.reused, class::REUSE);
    }
}
