//! What lies past an ordinary platformer: a long frame, a boss or a spark, and fractions for a mover of integers.

use super::maps::Room;
use super::scale::{MOST_TILES, Scale};
use super::walk::Walk;
use crate::contract::{BodySide, Rule};
use crate::exact::AXES;
use crate::judge::moves::code;
use crate::model::Edge;
use crate::model::failure::is_failure;
use crate::setup::Setup;
use crate::shape::Tile;
use crate::text::named::Named;

pub(super) fn all(setup: &Setup) -> Vec<Edge<Walk>> {
    let (scale, terms) = (Scale::usual(setup), &setup.terms);
    let mut all = Vec::new();
    if !scale.declared_move().is_finite() {
        let speeds =
            (16..=16 * MOST_TILES as u32).map(|step| scale.in_pixels(f64::from(step) * scale.tile / 16.0));
        let says = |rule: &Rule, code: &str| format!("{} from {} px a step", what(code), rule.word());
        let edge = Edge::new(speeds.map(Rule::MaxMove), 12, says);
        all.push(Edge { covers: "long-moves", probes: Box::new(dashes), ..edge });
    }
    if terms.bodies.is_empty() && !terms.declares("max_size") && !terms.declares("min_size") {
        let says = |rule: &Rule, code: &str| {
            let verb = if is_failure(code) { what(code) } else { "wrong" };
            format!("{verb} for a body of {} px", rule.value()[0][0])
        };
        for tiles in [&[3.0, 4.0, 6.0, 8.0][..], &[0.375, 0.25, 0.125]] {
            let sides =
                tiles.iter().map(|tiles| 2.0 * scale.in_pixels(tiles * scale.tile / 2.0).max(scale.pixel));
            all.push(Edge::new(sides.map(|side| Rule::Bodies(vec![[side; 2]])), 48, says));
        }
    }
    if setup.is_integer() && terms.snap == 0.0 && terms.quantum == 0.0 {
        let says = |_: &Rule, code: &str| match code == code::DRIFT.name {
            true => "drops the fractions of its moves".into(),
            false => format!("{} if its moves have fractions", what(code)),
        };
        all.push(Edge { covers: "fractional-moves", ..Edge::new([Rule::Snap(1.0)], 64, says) });
    }
    all
}

/// A fault as a player would say it.
fn what(name: &str) -> &'static str {
    match name {
        _ if name == code::THROUGH.name || name == code::TOO_FAR.name => "passes through a wall",
        _ if name == code::INSIDE.name => "ends in a wall",
        _ if is_failure(name) => "gives no answer",
        _ => "goes wrong",
    }
}

/// The longest move, from each side, at a wall of one tile with room behind it.
pub(super) fn dashes(setup: &Setup) -> Vec<Walk> {
    let scale = Scale::usual(setup);
    let (tile, size, speed) = (scale.tile, scale.body(0, [0.5; 2]), scale.fastest());
    let dash = |side: &BodySide| {
        let (axis, sign) = side.direction();
        let body = size.map(|side| ((side + 2.0 * scale.skin()) / tile).ceil() as i64);
        let (mut inside, behind) = (body, (speed / tile).ceil() as i64 + 1);
        inside[axis] += 1 + behind;
        let (mut room, mut wall, mut thickness) = (Room::new(inside), [1; 2], body);
        (wall[axis], thickness[axis]) = (1 + if sign > 0.0 { body[axis] } else { behind }, 1);
        room.fill(wall, thickness, Tile::Solid);
        let mut low = [tile + scale.skin(); 2];
        low[axis] = wall[axis] as f64 * tile
            + if sign > 0.0 { -size[axis] - scale.skin() } else { tile + scale.skin() };
        let by = scale.vector(AXES.map(|on| if on == axis { sign * speed } else { 0.0 }));
        Walk { map: room.into_map(tile), a: scale.rect(low, size), moves: vec![by], origin: None }
    };
    BodySide::VALUES.iter().map(dash).collect()
}
