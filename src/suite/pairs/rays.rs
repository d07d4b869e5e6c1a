//! Judges the nearest body on a ray. Each body is put to the judge of `ray`.

use super::code;
use crate::generate::convex::Scene;
use crate::judge::cast::Wrong;
use crate::judge::{Impact, START, WHOLE};
use crate::model::Code;
use crate::oracle::scene::place::Place;
use crate::oracle::script::{Filter, Id, Ray};
use crate::script::Script;
use crate::script::answer::{Listing, Nearest};
use crate::script::history::{History, Presence};
use crate::setup::Setup;
use crate::shape::{Outline, Shape};
use crate::suite::convex::{Judged, Measured};

/// Looks at the ray against one body, unless it passes far from it.
fn cast<T>(setup: &Setup, ray: &Ray, body: &Place, look: impl FnOnce(&Measured<'_>) -> T) -> Option<T> {
    let way = Outline::new(ray.ends(), 0.0).bounds();
    way.grown(way.size()[0].max(way.size()[1]) / 16.0).meets(&setup.with_slack(&body.aabb.bounds)).then(
        || {
            let scene =
                Scene { a: Shape::Point(ray.from), b: body.shape().into_owned(), da: Some(ray.by), db: None };
            look(&Measured::new(setup, &scene))
        },
    )
}

/// Whether sound worlds differ on the body: the ray starts in it, it is flat, or `ray` would not ask this.
fn is_optional(case: &Measured<'_>) -> bool {
    let it = case.geometry();
    it.comes_within(START, it.leeway())
        || matches!(&case.scene.b, Shape::Rect(rect) if rect.has_zero_size())
        || case.any_pair(|pair| pair.is_nearly_parallel())
        || !<Option<Impact>>::is_fair(case)
}

/// What is wrong with the answer, and the body that it is about.
pub(super) fn judge(
    setup: &Setup,
    history: &History,
    ray: &Ray,
    first: Option<Nearest>,
) -> Option<(&'static Code, Id)> {
    let body =
        |id: Id| history.alive(id).map(|track| track.now()).filter(|it| it.presence == Presence::Active);
    if let Some(Nearest { id, t }) = first {
        let wrong = |case: &Measured<'_>| match case.geometry().judge_cast(Some(&Impact::at(t)))? {
            Wrong::Hit => Some(code::RAY_FALSE),
            Wrong::Time if is_optional(case) => None,
            _ => Some(code::RAY_TIME),
        };
        let fault = body(id).and_then(|body| cast(setup, ray, body, wrong)).unwrap_or(Some(code::RAY_FALSE));
        if let Some(code) = fault {
            return Some((code, id));
        }
    }
    let until = first.map_or(WHOLE[1], |it| it.t.min(1.0));
    let is_passed_over = |id: &Id| {
        // Some worlds give a ray the default layer and mask.
        let seen =
            body(*id).filter(|it| it.filter.sees(Filter::default()) && Filter::default().sees(it.filter));
        let is_in_the_way =
            |case: &Measured<'_>| !case.geometry().may_pass_until(until) && !is_optional(case);
        first.is_none_or(|it| it.id != *id)
            && seen.and_then(|it| cast(setup, ray, it, is_in_the_way)) == Some(true)
    };
    let code = if first.is_some() { code::RAY_NOT_NEAREST } else { code::RAY_MISSED };
    history.living().find(is_passed_over).map(|id| (code, id))
}

pub(super) fn nearest(setup: &Setup, scene: &crate::oracle::scene::Scene, ray: &Ray) -> Option<Nearest> {
    let hit = |(id, body)| Some(Nearest { id, t: cast(setup, ray, body, <Option<Impact>>::reference)??.t });
    scene.places().filter_map(hit).min_by(|a, b| a.t.total_cmp(&b.t).then(a.id.cmp(&b.id)))
}

pub(super) fn misshapen(case: &Script, answer: &[Listing]) -> Option<String> {
    case.steps.iter().zip(answer).zip(1..).find_map(|((step, listing), number)| {
        let (asked, found) = (step.rays().count(), listing.first.len());
        if asked != found {
            return Some(format!(r#"step {number} has {asked} rays, so expected {{"pairs":…,"first":…}} with as many answers, found {found}"#));
        }
        let wild = listing.first.iter().flatten().find(|it| !it.t.is_finite())?;
        Some(format!("expected a finite time for each ray of step {number}, found {}", wild.t))
    })
}
