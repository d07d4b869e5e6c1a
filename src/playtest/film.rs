//! The last frames before a finding, for its replay.

use std::collections::VecDeque;

use crate::game::frame::{Actor, Frame};
use crate::game::keys::spelled;
use crate::motion::write_up::{drawn, role_of, scenery};
use crate::motion::{Figure, Keys, Level, Sighting, code};
use crate::picture::{Film, Role, Still};
use crate::shape::Bounds;

/// The frames that are kept, which reach back to where a body left the level, and those that are shown.
pub(super) const LENGTH: usize = 180;
const MOST_STILLS: usize = 90;
/// A film shows this many of the body's sizes around its way, and at most this many solids and bodies.
const AROUND: f64 = 4.0;
const MOST_SOLIDS: usize = 2000;
const MOST_BODIES: usize = 64;

/// `last` is the number of the last frame. The film follows the body of the sighting, or else the player.
pub(super) fn of(
    frames: &VecDeque<(Keys, Frame)>,
    last: u64,
    level: &Level,
    names: &[String],
    sighting: Option<&Sighting>,
) -> Option<Film> {
    let is_star =
        |it: &Actor| sighting.map_or(it.flags.player == Some(true), |sighting| sighting.id == it.body.id);
    let star = |frame: &Frame| frame.bodies.iter().find(|it| is_star(it)).map(|it| Figure::of(&it.body.rect));
    // A verdict may come late, and by then a body that has left the level is far from anything.
    let is_late = |((_, frame), number): &(&(Keys, Frame), u64)| {
        let is_far = |(it, bounds): (Figure, Bounds)| !bounds.grown(2.0 * it.longer_side()).meets(&it.bounds);
        sighting.is_some_and(|it| {
            *number > it.frame
                || (it.code == code::LEAVES && star(frame).zip(level.bounds).is_some_and(is_far))
        })
    };
    // From the last frame backwards, as is all that follows.
    let frames: Vec<_> =
        frames.iter().rev().zip((1..=last).rev()).skip_while(is_late).take(MOST_STILLS).collect();
    let places: Vec<Figure> = frames.iter().map_while(|((_, frame), _)| star(frame)).collect();
    let size = places.first()?.longer_side();
    // Its way is cut where it gets too far off for the body to be seen.
    let is_near =
        |(age, it): &(usize, &Figure)| *age < 2 || it.gap(&places[0]).clearance <= 4.0 * AROUND * size;
    let way: Vec<_> = places.iter().enumerate().take_while(is_near).map(|(_, it)| it.bounds).collect();
    let window = way.iter().fold(way[0], |all, it| all.union(it)).grown(AROUND * size);

    let shown = |it: &Actor| {
        let role = if is_star(it) { Role::Mover } else { role_of(it.flags.role(Default::default())) };
        drawn(it.shown_name(), &Figure::of(&it.body.rect), &window, role).filter(|_| it.is_enabled())
    };
    let still = |((keys, frame), number): (&(Keys, Frame), u64)| {
        let mut bodies: Vec<_> = frame.bodies.iter().filter_map(shown).collect();
        bodies.sort_by_key(|it| it.role != Role::Mover);
        bodies.truncate(MOST_BODIES);
        Still { number, keys: spelled(names, *keys), bodies }
    };
    let stills = frames[..way.len()].iter().rev().copied().map(still).collect();
    let lines = sighting.map(|it| it.lines(level, &window)).unwrap_or_default();
    Some(Film {
        window,
        scenery: scenery(level, &window, MOST_SOLIDS),
        has_map: level.map.is_some(),
        lines,
        stills,
    })
}
