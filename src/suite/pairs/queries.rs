//! Judges the bodies that a query finds.

use super::code;
use crate::judge::Passing;
use crate::model::Code;
use crate::oracle::scene::place::Place;
use crate::oracle::script::{Filter, Id};
use crate::picture::Moment;
use crate::script::answer::Listing;
use crate::script::history::{History, Presence};
use crate::script::timeline::{query_name, ray_name};
use crate::setup::Setup;
use crate::shape::{Rect, Shape};
use crate::text::number;

pub(super) fn judge(
    setup: &Setup,
    history: &History,
    query: &Rect,
    found: &[Id],
    report: &mut dyn FnMut(&'static Code, Id),
) {
    let query = Place::new(&Shape::Rect(*query));
    let passing = |id: Id| {
        let now = history.alive(id).map(|track| track.now());
        let Some(body) = now.filter(|it| it.presence == Presence::Active) else { return Passing::NO };
        // A query often has a test of touching of its own, and some worlds give it the default layer and mask.
        let passing = if body.touches(&query) { Passing::EITHER } else { body.passing(setup, &query) };
        let is_plain = body.filter.sees(Filter::default()) && Filter::default().sees(body.filter);
        Passing { no: passing.no || !is_plain, ..passing }
    };
    let mut found = found.to_vec();
    found.sort_unstable();
    found.windows(2).filter(|ids| ids[0] == ids[1]).for_each(|ids| report(code::QUERY_DUPLICATE, ids[0]));
    for &id in &found {
        if !(passing(id).yes || (setup.terms.extra && history.alive(id).is_some())) {
            report(code::QUERY_FALSE, id);
        }
    }
    for id in history.living().filter(|id| found.binary_search(id).is_err() && !passing(*id).no) {
        report(code::QUERY_MISSED, id);
    }
}

/// Adds what was found, and what should have been, to a timeline.
pub(super) fn show(moments: &mut [Moment], got: Option<&Vec<Listing>>, want: &[Listing]) {
    let words = |listing: &Listing| {
        let all = listing.found.iter().enumerate();
        let finds =
            all.flat_map(|(at, ids)| ids.iter().map(move |id| format!("{} finds {id}", query_name(at))));
        let hits = listing.first.iter().enumerate().filter_map(|(at, first)| {
            first.map(|it| format!("{} hits {} at {}", ray_name(at), it.id, number(it.t)))
        });
        finds.chain(hits).collect::<Vec<_>>()
    };
    for (index, moment) in moments.iter_mut().enumerate() {
        moment.want.extend(want.get(index).into_iter().flat_map(words));
        if let Some(shown) = &mut moment.got {
            shown.extend(got.and_then(|got| got.get(index)).into_iter().flat_map(words));
        }
    }
}
