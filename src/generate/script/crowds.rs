//! Scenes that trouble grids, trees, sorted lists and fixed buffers.

use super::stories::Writer;
use crate::generate::Random;
use crate::oracle::script::Filter;
use crate::script::Purpose;
use crate::setup::Capability;
use crate::shape::Bounds;

#[derive(Clone, Copy)]
enum Layout {
    /// Each body meets one or two others.
    Scatter,
    /// Every body meets every other.
    Spot,
    /// A row in which neighbours overlap. Turned upright, all share one interval on the sorted axis.
    Line,
    /// Small bodies on one long one.
    Hub,
    /// Tiles that touch.
    Tiles,
}

const LAYOUTS: [Layout; 5] = [Layout::Scatter, Layout::Spot, Layout::Line, Layout::Hub, Layout::Tiles];

pub(super) fn play(writer: &mut Writer<'_>, random: &mut Random, turn: u64, purpose: Purpose) {
    let layout = LAYOUTS[(turn % 5) as usize];
    let count = match (layout, turn / 5 % 6) {
        (Layout::Spot, 0) if purpose == Purpose::Pairs => 280,
        (Layout::Spot, 0) => 70,
        (Layout::Spot, _) => 6 + random.below(20),
        (_, 0) if purpose == Purpose::Pairs => 300,
        // A world that tries every pair spends most of a run on these. A line has the most contacts to fill a buffer.
        (Layout::Line, 0) => 264,
        (_, 0) if (turn / 30).is_multiple_of(5) => 264,
        (_, 3) => 80,
        _ => 8 + random.below(32),
    };
    let frame = writer.frame;
    let unit = frame.fit(frame.scale.min(frame.sizes[1] / count as f64).max(4.0 * frame.grain));
    let side = (count as f64).sqrt().ceil();
    for index in 0..count {
        let mut up_to = |most: f64| frame.snap(unit * random.between(0.0, most));
        let at = match layout {
            Layout::Scatter => {
                Bounds::new([up_to(2.0 * side) - unit * side, up_to(2.0 * side) - unit * side], [unit; 2])
            }
            Layout::Spot if turn.is_multiple_of(2) => Bounds::new([0.0; 2], [unit; 2]),
            Layout::Spot => Bounds::new([up_to(0.5), up_to(0.5)], [unit; 2]),
            Layout::Line => Bounds::new([frame.snap(0.75 * unit) * (index as f64 - side), 0.0], [unit; 2]),
            Layout::Hub if index == 0 => Bounds::new([0.0; 2], [frame.fit(unit * count as f64), unit]),
            Layout::Hub => {
                Bounds::new([unit * (index - 1) as f64, up_to(0.5)], [frame.fit(unit / 2.0), unit])
            }
            Layout::Tiles => {
                Bounds::new([unit * (index as f64 % side), unit * (index as f64 / side).floor()], [unit; 2])
            }
        };
        let fleeting = writer.reactions && count < 70 && random.one_in(4);
        writer.add(random, at, fleeting);
    }
    if count >= 70 && turn.is_multiple_of(2) && !matches!(layout, Layout::Spot) {
        return all_at_once(writer, turn / 2 + turn / 30, unit);
    }
    for round in 0..if count >= 70 { 2 } else { 4 } {
        writer.builder.hold();
        let first = writer.builder.actors.first().copied().filter(|actor| !actor.fleeting);
        match first {
            // In a hub this is the body that all others meet.
            Some(actor) if round == 1 => writer.act(random, &actor),
            _ => {
                for _ in 0..1 + random.below(count.min(60)) {
                    if let Some(actor) = writer.pick_actor(random) {
                        writer.act(random, &actor);
                    }
                }
            }
        }
    }
}

/// Bodies that each start or end within a hair of one line, on both axes. A list that is sorted by a rounded key has
/// them out of order, and ends its scan too soon.
pub(super) fn brink(writer: &mut Writer<'_>, random: &mut Random) {
    let frame = writer.frame;
    let unit = frame.fit(frame.scale.max(16.0 * frame.grain));
    // The lines are off the origin, where even a narrow type is precise.
    let line = -frame.snap(unit / 2.0);
    // A declared margin is a round figure for what the engine has, so no gap is aimed at its very edge.
    let finest = (2.0 * frame.slack).max(frame.grain);
    for round in 0..4 {
        let hair = random.any_scale(finest, unit / 16.0);
        for index in 0..6 {
            let low =
                [(); 2].map(|()| line + frame.snap(hair * random.whole(-4, 4)) - unit * random.whole(0, 1));
            match writer.builder.actors.get(index).copied() {
                Some(actor) if round > 0 => writer.move_to(&actor, low),
                _ => writer.add(random, Bounds::new(low, [unit; 2]), false),
            }
        }
        writer.builder.hold();
    }
}

/// Does one thing to the whole crowd in a step, and undoes it in the next, which fills any buffer of changes.
fn all_at_once(writer: &mut Writer<'_>, turn: u64, unit: f64) {
    let (setup, crowd) = (writer.frame.setup, writer.builder.actors.clone());
    for undo in [false, true] {
        writer.builder.hold();
        for (index, actor) in crowd.iter().enumerate() {
            match turn % 5 {
                0 if setup.can(Capability::Enable) => drop(writer.builder.toggle(actor.id)),
                1 if setup.can(Capability::Layers) => {
                    let mask = if undo { setup.all_layers() } else { 0 };
                    writer.builder.filter(actor.id, Filter { layer: 1, mask });
                }
                2 if undo => {}
                2 => writer.remove(actor.id),
                _ => {
                    let by = if undo { 0.0 } else { [-2.0, 2.0][index % 2] * unit };
                    let now = writer.builder.actor(actor.id).unwrap_or(*actor);
                    writer.move_to(&now, actor.at.moved([0.0, by]).low);
                }
            }
        }
    }
}
