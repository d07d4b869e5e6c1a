//! Projectiles fired squarely at a wall.

use super::builder::Builder;
use crate::exact::power_of_two_at_most;
use crate::generate::Random;
use crate::generate::frame::Frame;
use crate::oracle::script::Id;
use crate::script::Script;
use crate::setup::Setup;
use crate::shape::{Bounds, Form};

/// The id of the projectile. The wall has the other of 1 and 2.
pub(crate) const PROJECTILE: Id = Id(1);

/// A shot that starts `gap` before the wall and makes two moves of `length`.
fn fire(
    builder: &mut Builder<'_>,
    [size, wall, height]: [f64; 3],
    gap: f64,
    length: f64,
    wall_first: bool,
) -> Script {
    let shot = Bounds::new([-gap - size, 0.0], [size; 2]);
    let bodies = [(PROJECTILE, shot), (Id(2), Bounds::new([0.0, -height], [wall, 2.0 * height + size]))];
    for index in [usize::from(wall_first), usize::from(!wall_first)] {
        builder.add(bodies[index].0, bodies[index].1);
    }
    builder.hold().move_to(PROJECTILE, [shot.low[0] + length, 0.0]).step();
    builder.move_to(PROJECTILE, [shot.low[0] + 2.0 * length, 0.0]).finish()
}

/// A shot on the lattice, right through a wall. No fixed number of substeps sees them all.
pub(crate) fn probes(setup: &Setup) -> Vec<Script> {
    let probe = |index: u64| {
        let frame = Frame::at_centre(setup, index, setup.lattice.step);
        let [size, gap, length] =
            [1.0, [1.0, 2.0, 5.0][index as usize % 3], [9.0, 16.0, 31.0][index as usize / 8]]
                .map(|it| it * frame.grain);
        fire(&mut Builder::in_frame(&frame), [size; 3], gap, length, index.is_multiple_of(2))
    };
    (0..24).map(probe).collect()
}

/// The contract's smallest projectile at its fastest, at its thinnest wall, from any side and at any phase.
pub(crate) fn within_limits(setup: &Setup, random: &mut Random) -> Script {
    let (terms, fastest) = (&setup.terms, setup.shot_length());
    let halves = if setup.format.form == Form::Center { 2.0 } else { 1.0 };
    let reach = setup.lattice.centre.abs() + 3.0 * (fastest + terms.wall + terms.size);
    let finest =
        power_of_two_at_most(fastest.min(terms.wall) / 1024.0).max(64.0 * setup.format.number.ulp(reach));
    let grain = if setup.quantum > 0.0 { setup.quantum } else { finest };
    let frame = Frame::at_centre(setup, random.below(8), grain);
    let round_up = |size: f64| (size / (grain * halves)).ceil().max(1.0) * grain * halves;
    let (size, wall, length) = (
        round_up(terms.size.max(3.0 * setup.slack_at_rest(reach))),
        round_up(terms.wall),
        (fastest / grain).floor() * grain,
    );
    // One substep too few leaves a window at the start of each, which may be narrow.
    let too_few = ((length / (size + wall)).ceil() - 1.0).max(1.0);
    let window = (length / too_few - size - wall).max(grain);
    let gap = match random.below(3) {
        0 => window * random.between(0.0, 1.0),
        _ => length * random.between(0.0, 1.0),
    };
    let height = round_up(size.max(wall));
    fire(&mut Builder::in_frame(&frame), [size, wall, height], frame.snap(gap), length, random.one_in(2))
}
