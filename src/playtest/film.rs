//! The last frames before a finding, for its replay.

use std::collections::VecDeque;

use crate::game::frame::{Actor, Frame};
use crate::game::keys::spelled;
use crate::motion::write_up::{drawn, scenery};
use crate::motion::{Figure, Keys, Level, Sighting};
use crate::picture::{Film, Role, Still};

/// In frames.
pub(super) const LENGTH: usize = 90;
/// A film shows this many of the body's sizes around its way, and at most this many solids and bodies.
const AROUND: f64 = 5.0;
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
    let places = frames.iter().rev().map_while(|(_, frame)| frame.bodies.iter().find(|it| is_star(it)));
    let places: Vec<Figure> = places.map(|it| Figure::of(&it.body.rect)).collect();
    let size = places.first()?.longer_side();
    // Its way is cut where it gets too far off for the body to be seen.
    let is_near =
        |(age, it): &(usize, &Figure)| *age < 2 || it.gap(&places[0]).clearance <= 4.0 * AROUND * size;
    let way: Vec<_> = places.iter().enumerate().take_while(is_near).map(|(_, it)| it.bounds).collect();
    let window = way.iter().fold(way[0], |all, it| all.union(it)).grown(AROUND * size);

    let shown = |it: &Actor| {
        let role = match () {
            _ if is_star(it) => Role::Mover,
            _ if it.flags.role(Default::default()).solid => Role::Scenery,
            _ => Role::Other,
        };
        drawn(it.shown_name(), &Figure::of(&it.body.rect), &window, role).filter(|_| it.is_enabled())
    };
    let still = |((keys, frame), number): (&(Keys, Frame), u64)| {
        let mut bodies: Vec<_> = frame.bodies.iter().filter_map(shown).collect();
        bodies.sort_by_key(|it| it.role != Role::Mover);
        bodies.truncate(MOST_BODIES);
        Still { number, keys: spelled(names, *keys), bodies }
    };
    let stills = frames
        .iter()
        .skip(frames.len() - way.len())
        .zip((last + 1).saturating_sub(way.len() as u64)..)
        .map(still)
        .collect();
    Some(Film { window, scenery: scenery(level, &window, MOST_SOLIDS), stills })
}
