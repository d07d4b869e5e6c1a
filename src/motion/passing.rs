//! What a body's move must be: along a free path, and no longer than the game's own moves.

use super::figure::travel;
use super::track::Seen;
use super::view::{Near, View};
use super::{Doubt, Figure, Lore, code};
use crate::exact::AXES;
use crate::judge::moves::free::{boxes_along, has_path, inner_box};
use crate::oracle::script::Id;
use crate::oracle::solids::Solids;
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, magnitude, scaled, sub};

/// The part of a body that no sound game lets through anything, and its move.
struct Core {
    from: Bounds,
    by: Point,
    rounding: f64,
}

impl Core {
    /// Nothing if the move is too short to take the body through even a line.
    fn of(view: &View<'_>, from: &Figure) -> Option<Self> {
        let skin = view.skin(0.0);
        if magnitude(sub(view.now.centre(), from.centre())) <= view.side.min(from.shorter_side()) - 2.0 * skin
        {
            return None;
        }
        let [from, to] =
            [from, view.now].map(|it| Figure::from(it.outline.as_deref().map_or(it.bounds, inner_box)));
        // On a slope the middle of the feet may carry a box, with its corners in the ground.
        let is_by_slope = view.now.outline.is_none() && view.walls().any(|it| it.figure.outline.is_some());
        let size = AXES.map(|axis| {
            let least = from.bounds.size()[axis].min(to.bounds.size()[axis]);
            (least - 3.0 * skin).min(if is_by_slope { view.side / 4.0 } else { f64::MAX }).max(0.0)
        });
        let (by, from) =
            (sub(to.centre(), from.centre()), Bounds::new(sub(from.centre(), scaled(size, 0.5)), size));
        Some(Self { from, by, rounding: view.rounding + if size.contains(&0.0) { skin } else { 0.0 } })
    }

    fn is_blocked<'a>(&self, obstacles: impl Iterator<Item = &'a Figure>) -> bool {
        let ends = [self.from, self.from.moved(self.by)];
        let cuts = |part: Bounds, it: &Figure| Figure::from(part).gap(it).clearance < -self.rounding;
        let (way, mut boxes) = (ends[0].union(&ends[1]), Vec::new());
        for it in obstacles.filter(|it| it.bounds.meets(&way) && !ends.iter().any(|end| cuts(*end, it))) {
            let Some(outline) = &it.outline else {
                boxes.push(it.bounds);
                continue;
            };
            // A convex shape that cuts both ways round the box of a move cuts every path within that box.
            let corners = [[self.by[0], 0.0], [0.0, self.by[1]]].map(|by| self.from.moved(by));
            if corners.iter().all(|corner| ends.iter().any(|end| cuts(end.union(corner), it))) {
                return true;
            }
            boxes.extend(boxes_along(outline, self.from.size(), &way));
        }
        !has_path(&self.from, self.by, &[Solids::Walls(&boxes)], self.rounding)
    }
}

/// `from` is where the body was last free. Moving solids count only if that was a frame ago.
pub(super) fn through_solid(
    view: &View<'_>,
    from: &Figure,
    is_last: bool,
    squeezed_by: &[Id],
) -> Option<Seen> {
    let counts = |it: &&Near| {
        // A ball that is put back on its paddle comes from afar.
        let is_snap = || {
            it.gap.clearance <= view.reach() && from.gap(&it.figure).clearance > 2.0 * view.now.longer_side()
        };
        it.is_steady
            && it.id.is_none_or(|id| !squeezed_by.contains(&id) && (it.moved == 0.0 || is_last) && !is_snap())
    };
    let still = || view.walls().filter(counts).filter(|it| it.moved == 0.0);
    if let Some(core) = Core::of(view, from).filter(|core| core.is_blocked(still().map(|it| &it.figure))) {
        let alone = still().find(|it| it.id.is_some() && core.is_blocked([&it.figure].into_iter()));
        return Some(Seen { other: alone.and_then(|it| it.id), ..Seen::plain(code::THROUGH) });
    }
    let is_shifted = |it: &&Near| it.moved > 0.0 && it.moved <= 1.01 * it.by[0].hypot(it.by[1]);
    let passed = view
        .walls()
        .filter(is_shifted)
        .filter(counts)
        .find(|it| is_crossed(view, from, it, [].into_iter()))?;
    Some(Seen { other: passed.id, ..Seen::plain(code::THROUGH) })
}

/// Whether no path gets round one body, as that body sees the move, with these others in the way too.
fn is_crossed<'a>(
    view: &View<'_>,
    from: &Figure,
    near: &'a Near,
    others: impl Iterator<Item = &'a Figure>,
) -> bool {
    Core::of(view, &from.moved(near.by)).is_some_and(|core| core.is_blocked(others.chain([&near.figure])))
}

pub(super) fn through_pickup(view: &View<'_>) -> Option<Seen> {
    let before = view.before?;
    let is_missed = |it: &&Near| {
        let walls = view
            .walls()
            .filter(|wall| wall.is_steady && wall.moved + it.moved == 0.0)
            .map(|wall| &wall.figure);
        it.role.pickup
            && it.is_steady
            // One that it has touched may yet be taken.
            && it.gap.clearance.min(before.moved(it.by).gap(&it.figure).clearance) >= -view.rounding
            && is_crossed(view, before, it, walls)
    };
    Some(Seen { other: view.near.iter().find(is_missed)?.id, ..Seen::plain(code::PICKUP) })
}

/// A move that ends with the body's back to a solid may be that solid's doing. Every other shows the game's own pace.
pub(super) fn thrown(view: &View<'_>, last_move: Point, lore: &mut Lore) -> Option<Seen> {
    let (before, mut seen) = (view.before?, None);
    for axis in AXES.into_iter().filter(|&axis| view.by[axis] != 0.0) {
        let (by, way) = (view.by[axis], 2 * axis + usize::from(view.by[axis] > 0.0));
        let size = view.now.bounds.size()[axis].max(before.bounds.size()[axis]);
        let excess = by.abs() - size / 2.0 - view.rounding;
        let was_by = |it: &Near| {
            before.moved(it.by).gap(&it.figure).clearance <= view.reach() + magnitude(last_move) + it.moved
        };
        // To end on a body that was not near is to be put there.
        let is_behind = |it: &&Near| {
            has_behind(view, it, axis, view.rounding)
                && if it.id.is_some() { was_by(it) } else { view.solids().any(was_by) }
        };
        let is_bounce = by * last_move[axis] < 0.0 && by.abs() <= 1.1 * last_move[axis].abs();
        match view.solids().find(is_behind) {
            // A throw that leaves it in a solid, or that a push along the face follows, must not pass for pace.
            None if view.solids().any(|it| {
                (it.is_wall() && view.is_deep_in(it)) || has_behind(view, it, axis, -view.reach())
            }) => {}
            None => lore.note_pace(view.kind(), way, by.abs() / view.scene.dt),
            Some(behind) if excess > behind.moved && !is_bounce => {
                let doubt =
                    Doubt::Pace { kind: view.kind(), way, speed: (excess - behind.moved) / view.scene.dt };
                seen = Some(Seen { doubt, other: behind.id, ..Seen::plain(code::THROWN) });
            }
            Some(_) => {}
        }
    }
    seen
}

/// Whether the body is up against a face of the solid that looks the way it has just gone, along more than `least`.
fn has_behind(view: &View<'_>, near: &Near, axis: usize, least: f64) -> bool {
    let (sign, reach) = (view.by[axis].signum(), view.reach() + near.moved);
    if view.now.outline.is_some() || near.figure.outline.is_some() {
        return near.gap.clearance.abs() <= reach && near.gap.normal[axis] * sign > 0.7;
    }
    let (own, other) = (&view.now.bounds, &near.figure.bounds);
    let gap = if sign > 0.0 { own.low[axis] - other.high[axis] } else { other.low[axis] - own.high[axis] };
    let facing = (own.high[1 - axis] - other.low[1 - axis]).min(other.high[1 - axis] - own.low[1 - axis]);
    gap.abs() <= reach && facing > least
}

/// Whether a jump is one that games make on purpose: back to the start, or back from the edge of the level.
pub(super) fn is_return(
    area: Option<Bounds>,
    home: &Figure,
    last_move: Point,
    [before, now]: [&Figure; 2],
) -> bool {
    let (by, size) = (travel(&before.bounds, &now.bounds), now.longer_side());
    if magnitude(by) <= now.shorter_side() / 2.0 {
        return false;
    }
    let from_home = magnitude(travel(&home.bounds, &now.bounds));
    let turns_back = |axis: usize| {
        let ahead = add(before.centre(), last_move)[axis] - 1.5 * size * by[axis].signum();
        let is_outside =
            area.is_some_and(
                |area| if by[axis] > 0.0 { ahead <= area.low[axis] } else { ahead >= area.high[axis] },
            );
        by[axis].abs() > 4.0 * size + last_move[axis].abs() * 2.0
            && by[axis] * last_move[axis] < 0.0
            && is_outside
    };
    let has_left = area.is_some_and(|area| !area.meets(&before.bounds))
        && last_move == [0.0; 2]
        && magnitude(by) > 4.0 * size;
    // The frame that brings it back may move it on, and may be long.
    from_home <= if magnitude(by) > 3.0 * size { (1.5 * size).max(magnitude(by) / 4.0) } else { size / 4.0 }
        || AXES.into_iter().any(turns_back)
        || has_left
}
