//! Judges that the bodies which collide stay out of the map's solid tiles and of solid bodies.

use std::collections::BTreeSet;

use super::log::{Log, Occurrence};
use super::readings::accepted_codes;
use super::{Role, Seen};
use crate::contract::Contract;
use crate::exact::AXES;
use crate::judge::moves::free::{boxes_along, has_path, inner_box};
use crate::judge::{Question, START};
use crate::model::{Code, Fault};
use crate::oracle::scene::place::Place;
use crate::oracle::script::Id;
use crate::oracle::solids::{Solids as Boxes, depth};
use crate::picture::{self, Drawing, Drawn, MapDrawing, Picture};
use crate::report::{Finding, SuiteReport, Untested};
use crate::script::history::{Presence, State};
use crate::script::id_table::IdMap;
use crate::setup::Setup;
use crate::shape::plane::{add, scaled, sub};
use crate::shape::{Bounds, Shape, Tile, TileMap};
use crate::text::json::Object;
use crate::text::named::Named;

#[expect(dead_code, reason = "the suite `tiles` lists these names, so `ALL` is not needed")]
pub(super) mod code {
    crate::model::codes! {
        INSIDE = "ends-in-solid",
            "It is inside a solid.",
            "Not every tile under the body is tested, both axes are tested from the old place, or the body is put somewhere without a test.";
        THROUGH = "passes-through-solid",
            "No free path joins its places in this step and the last.",
            "Only the end of the move is tested. If the game put the body there on purpose, log \"teleport\":true.";
    }
}

/// A picture shows this many tiles to each side of the body.
const AROUND: f64 = 24.0;

pub(super) struct Solids {
    setup: Setup,
    accepted: Vec<String>,
    map: Option<TileMap>,
    /// Only those that are solid or collide.
    roles: IdMap<Id, Role>,
    /// The bodies that are in a solid. They are not reported again until they have left it.
    stuck: BTreeSet<Id>,
    log: Log,
    has_solids: bool,
    has_colliders: bool,
    /// Whether a body that collides has been within its own size of a solid.
    pub has_met: bool,
}

/// A solid body near one that collides.
struct Neighbour<'a> {
    id: Id,
    now: &'a State,
    /// Where it was, if it was there all through the step.
    before: Option<&'a State>,
}

impl Solids {
    pub fn new(setup: Setup, contract: &Contract) -> Self {
        let (map, roles, stuck, log) = Default::default();
        let accepted = accepted_codes(contract, &setup.terms.suite.name);
        Self {
            setup,
            accepted,
            map,
            roles,
            stuck,
            log,
            has_solids: false,
            has_colliders: false,
            has_met: false,
        }
    }

    pub fn role(&self, id: Id) -> Role {
        self.roles.get(&id).copied().unwrap_or_default()
    }

    /// Whether the recording has had a map, a solid body or one that collides.
    pub fn is_in_use(&self) -> bool {
        self.has_solids || self.has_colliders
    }

    /// Whether it has had both something solid and a body that collides.
    pub fn can_fail(&self) -> bool {
        self.has_solids && self.has_colliders
    }

    pub fn has_findings(&self) -> bool {
        self.log.has_other_than(&self.setup.terms, &self.accepted)
    }

    pub fn judge(&mut self, seen: &Seen<'_>) {
        let (history, notes) = (seen.history, seen.frame.notes);
        let is_new_map = notes.map.is_some() && notes.map != self.map;
        self.map = notes.map.clone().or(self.map.take());
        if !(self.is_in_use() || is_new_map || !notes.roles.is_empty()) {
            return;
        }
        for id in history.recent() {
            if history.alive(*id).is_none_or(|track| track.born >= history.start()) {
                self.roles.remove(id);
                self.stuck.remove(id);
            }
        }
        // A body whose role changes in this step may have moved under its old one.
        let mut exempt: BTreeSet<Id> = notes.teleported.iter().copied().collect();
        for &(id, role) in notes.roles.iter().filter(|(id, _)| history.alive(*id).is_some()) {
            exempt.extend((self.roles.insert(id, role) != Some(role)).then_some(id));
            self.has_colliders |= role.collides;
            self.has_solids |= role.solid;
        }
        self.has_solids |= is_new_map;

        let both_ways = seen.near.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut pairs: Vec<(Id, Id)> =
            both_ways.filter(|&(a, b)| self.role(a).collides && self.role(b).solid).collect();
        pairs.sort_unstable();
        let mut movers: BTreeSet<Id> = pairs.iter().map(|pair| pair.0).collect();
        movers.extend(history.recent().iter().filter(|id| self.role(**id).collides));
        if is_new_map {
            movers.extend(self.roles.iter().filter(|(_, role)| role.collides).map(|(id, _)| id));
        }
        for id in movers {
            let Some((before, now)) = places(seen, id) else { continue };
            let own =
                &pairs[pairs.partition_point(|pair| pair.0 < id)..pairs.partition_point(|pair| pair.0 <= id)];
            let neighbours =
                own.iter().filter_map(|&(_, solid)| neighbour(seen, now, solid, exempt.contains(&solid)));
            let has_jumped = notes.all_teleported || is_new_map || exempt.contains(&id);
            self.judge_body(seen, id, before.filter(|_| !has_jumped), now, &neighbours.collect::<Vec<_>>());
        }
    }

    fn judge_body(
        &mut self,
        seen: &Seen<'_>,
        id: Id,
        before: Option<&State>,
        now: &State,
        near: &[Neighbour<'_>],
    ) {
        let bounds = now.aabb.bounds;
        let surroundings = bounds.grown(bounds.size()[0].max(bounds.size()[1]));
        self.has_met |=
            !near.is_empty() || self.map.as_ref().is_some_and(|it| it.near(&surroundings).next().is_some());
        let body = near.iter().find(|solid| self.is_inside(&now.shape(), &solid.now.shape()));
        let fault = if body.is_some() || self.is_in_map(now) {
            self.stuck.insert(id).then_some(code::INSIDE)
        } else if now.since < seen.history.start() {
            // Only what moved near it has been looked at, so it may still be inside something else.
            None
        } else {
            let was_stuck = self.stuck.remove(&id);
            before
                .filter(|before| !was_stuck && !self.has_free_path(before, now, near))
                .map(|_| code::THROUGH)
        };
        if let Some(code) = fault {
            let solids = body.map_or(near, std::slice::from_ref);
            let map = self.map.as_ref().filter(|_| body.is_none());
            self.log.file(code.into(), || write_up(seen, code, id, before, now, solids, map));
        }
    }

    fn slack(&self, bounds: &Bounds) -> f64 {
        self.setup.slack_at_rest(bounds.magnitude())
    }

    fn is_inside(&self, body: &Shape, solid: &Shape) -> bool {
        let own = epsilon(&body.bounds());
        Question::of_shapes(&self.setup, [body, solid], 0.0, |it| {
            !it.stays_out(START, self.setup.rounding(it.a, &it.parts[0], false, 0.0).slack + own)
        })
    }

    fn is_in_map(&self, body: &Place) -> bool {
        let (Some(map), bounds) = (&self.map, body.aabb.bounds) else { return false };
        let body = if is_by_slope(map, &bounds) {
            Shape::of_bounds(&middle(&core(body)))
        } else {
            body.shape().into_owned()
        };
        let mut solids = Boxes::Map(map).near(&bounds).filter(|(_, tile)| *tile == Tile::Solid);
        solids.any(|(square, _)| {
            depth(&bounds, &square) > 0.0 && self.is_inside(&body, &Shape::of_bounds(&square))
        })
    }

    fn has_free_path(&self, before: &Place, now: &Place, near: &[Neighbour<'_>]) -> bool {
        let ([from, to], way) = ([before, now].map(core), before.aabb.bounds.union(&now.aabb.bounds));
        // A body that changes its size is taken at its smaller one, about the same two centres.
        let size = AXES.map(|axis| from.size()[axis].min(to.size()[axis]));
        let [from, to] =
            [from, to].map(|it| Bounds::new(add(it.low, scaled(sub(it.size(), size), 0.5)), size));
        let from =
            if self.map.as_ref().is_some_and(|map| is_by_slope(map, &way)) { middle(&from) } else { from };
        // Twice what is allowed at rest, so that a place which is in no solid is never said to be past one.
        let at_rest = self.slack(&way) - self.setup.terms.margin
            + epsilon(&before.aabb.bounds).max(epsilon(&now.aabb.bounds));
        let slack = self.setup.terms.margin + 2.0 * at_rest + 4.0 * f64::EPSILON * way.magnitude();
        let by = sub(centre(&to), centre(&from));
        let walls: Vec<Bounds> = near.iter().flat_map(|solid| solid.lasting(from.size(), &way)).collect();
        let all: Vec<Boxes<'_>> = self.map.iter().map(Boxes::Map).chain([Boxes::Walls(&walls)]).collect();
        has_path(&from, by, &all, slack)
    }

    pub fn report(&self, contract: &Contract, steps: u64) -> SuiteReport {
        let terms = &self.setup.terms;
        let mut suite =
            SuiteReport { suite: terms.suite.name.clone(), cases: steps, ..SuiteReport::default() };
        let untested = [
            (!self.has_colliders, "solids", "no body has \"collides\":true"),
            (!self.has_solids, "solids", "the recording has no \"map\", and no body has \"solid\":true"),
            (
                true,
                "movement",
                "a recording does not say where a body was asked to go, nor what platforms and slopes should do; a depth under 1/256 of a body passes",
            ),
        ];
        suite
            .untested
            .extend(untested.into_iter().filter(|it| it.0).map(|(_, name, why)| Untested::new(name, why)));
        suite.sort_findings(self.log.findings(terms), contract);
        suite
    }
}

/// An active body's state now, and before this step if it was active all through it and moved at most once.
fn places<'a>(seen: &Seen<'a>, id: Id) -> Option<(Option<&'a State>, &'a State)> {
    let (track, start) = (seen.history.alive(id)?, seen.history.start());
    let states = track.during(start, u64::MAX);
    let is_steady = states[0].since < start
        && states.iter().all(|it| it.presence == Presence::Active && it.filter == states[0].filter)
        && states.windows(2).filter(|pair| pair[0].place != pair[1].place).count() <= 1;
    (track.now().presence == Presence::Active).then_some((is_steady.then_some(&states[0]), track.now()))
}

fn neighbour<'a>(seen: &Seen<'a>, body: &State, id: Id, has_jumped: bool) -> Option<Neighbour<'a>> {
    let (before, now) =
        places(seen, id).filter(|(_, it)| it.filter.sees(body.filter) && body.filter.sees(it.filter))?;
    Some(Neighbour { id, now, before: before.filter(|_| !has_jumped) })
}

impl Neighbour<'_> {
    /// Boxes that it filled all through the step, as a body of this size meets them on its way.
    fn lasting(&self, body: [f64; 2], way: &Bounds) -> Vec<Bounds> {
        let Some(earlier) = self.before else { return Vec::new() };
        let [before, now] = [earlier, self.now].map(|it| core(it));
        let both = Bounds::from_spans(
            AXES.map(|axis| [before.low[axis].max(now.low[axis]), before.high[axis].min(now.high[axis])]),
        );
        let mut boxes = Vec::from_iter(both.size().iter().all(|&side| side >= 0.0).then_some(both));
        let shape = self.now.shape();
        if earlier.place == self.now.place && shape.as_box().is_none() {
            boxes.extend(boxes_along(&shape.outline(), body, way));
        }
        boxes
    }
}

fn core(place: &Place) -> Bounds {
    inner_box(&place.shape())
}

/// How deep a sound mover's own epsilon may leave a body in a solid.
fn epsilon(body: &Bounds) -> f64 {
    let [width, height] = body.size();
    (width.min(height) / 256.0).clamp(0.0, f64::MAX)
}

fn centre(bounds: &Bounds) -> [f64; 2] {
    add(bounds.low, scaled(bounds.size(), 0.5))
}

/// On a slope the middle of the feet carries a body, and its corners may be in the ground.
fn is_by_slope(map: &TileMap, bounds: &Bounds) -> bool {
    map.near(&bounds.grown(map.tile() / 2.0)).any(|(_, tile)| tile.is_slope())
}

/// The upright line through a box's centre, without its lowest quarter.
fn middle(bounds: &Bounds) -> Bounds {
    Bounds::new([centre(bounds)[0], bounds.low[1]], [0.0, 0.75 * bounds.size()[1]])
}

fn write_up(
    seen: &Seen<'_>,
    code: &'static Code,
    id: Id,
    before: Option<&State>,
    now: &State,
    solids: &[Neighbour<'_>],
    map: Option<&TileMap>,
) -> Occurrence {
    let (name, step) = (seen.frame.name, seen.history.step_count);
    let before = before.filter(|before| before.place != now.place);
    let first = Drawn::of(name(id), &before.unwrap_or(now).shape(), picture::Role::Mover);
    let mut drawing = Drawing::default().with_shape(first);
    for solid in solids.iter().take(16) {
        drawing = drawing.with_shape(Drawn::of(name(solid.id), &solid.now.shape(), picture::Role::Other));
    }
    if before.is_some() {
        drawing = drawing.with_shape(Drawn::of("got", &now.shape(), picture::Role::Got));
    }
    let spelled = |state: &State| {
        let (mut text, shape) = (Vec::new(), state.shape());
        Object::begin(&mut text).field(shape.kind().name(), &*shape).end();
        String::from_utf8(text).unwrap_or_default()
    };
    let place = |state: &State| crate::script::timeline::spelled(&state.shape());
    let note = match before {
        Some(before) => format!("It went from {} to {}.", place(before), place(now)),
        None => format!("It is at {}.", place(now)),
    };
    let picture = match map {
        Some(map) => {
            let rows = rows_up_to(map, &before.unwrap_or(now).aabb.bounds.union(&now.aabb.bounds));
            Picture::Map(MapDrawing {
                tile: map.tile(),
                rows,
                drawing,
                step: Some(step as usize),
                ..MapDrawing::default()
            })
        }
        None => Picture::Drawing(drawing),
    };
    let finding = Finding {
        case: spelled(before.unwrap_or(now)),
        got: spelled(now),
        want: r#""a place outside the solids, at the end of a free path""#.into(),
        line: seen.frame.line,
        step: Some(step),
        picture: Some(picture),
        ..Finding::default()
    };
    let bodies = match (solids, map) {
        ([solid], None) => format!("Body {}, at {}", name(id), name(solid.id)),
        _ => format!("Body {}", name(id)),
    };
    Occurrence { fault: Fault { code, place: Some((step as usize - 1, id, id)) }, finding, bodies, note }
}

/// The map's rows, without what lies far beyond a box.
fn rows_up_to(map: &TileMap, bounds: &Bounds) -> Vec<String> {
    let [columns, rows] =
        AXES.map(|axis| ((bounds.high[axis] / map.tile() + AROUND).max(1.0) as usize).min(map.size()[axis]));
    (0..rows as i64)
        .map(|row| (0..columns as i64).map(|column| map.get(column, row).symbol()).collect())
        .collect()
}
