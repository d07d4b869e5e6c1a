//! Finds a mover's own constants, by pushing it against walls.
//!
//! A habit is taken only from a mover that shows nothing else in the experiment. The run then judges it by that habit.

use super::Tiles;
use super::maps::Room;
use super::scale::{Scale, USUAL_TILE, is_multiple};
use super::walk::{Walk, solid_at};
use crate::contract::{BodySide, Rule};
use crate::exact::{AXES, Num, power_of_two_at_most, to_digits};
use crate::setup::Setup;
use crate::shape::{Form, Tile, TileMap};
use crate::text::named::Named;

type Ask<'a> = crate::suite::Ask<'a, Tiles>;
type Experiment = fn(&Setup, Ask<'_>) -> Option<Rule>;

/// The widest gap that is taken for a skin, as a share of a tile.
const WIDEST_SKIN: f64 = 1.0 / 64.0;

pub(super) fn find(setup: &Setup, ask: Ask<'_>) -> Vec<Rule> {
    let experiments: [(&str, Experiment); 6] = [
        ("tile", tile),
        ("snap", snap),
        ("bodies", body),
        ("margin", margin),
        ("touch_blocks", touch_blocks),
        ("assist", assist),
    ];
    let (mut setup, mut found) = (setup.clone(), Vec::new());
    for (key, experiment) in experiments {
        let is_open = !setup.terms.declares(key) && (!setup.is_strict || matches!(key, "tile" | "bodies"));
        if is_open && let Some(rule) = experiment(&setup, ask) {
            setup = setup.declaring(&rule);
            found.push(rule);
        }
    }
    found
}

/// A body in a map, which is about to be moved.
#[derive(Clone, Copy)]
pub(super) struct Push<'a> {
    scale: Scale<'a>,
    map: &'a TileMap,
    /// The first two fields of its rectangle, which is what a mover answers.
    at: [f64; 2],
    size: [f64; 2],
}

impl Push<'_> {
    fn anchor(&self) -> [f64; 2] {
        self.size.map(|side| if self.scale.setup.format.form == Form::Center { side / 2.0 } else { 0.0 })
    }

    fn walk(&self, moves: impl IntoIterator<Item = [f64; 2]>) -> Walk {
        let a = self.scale.rect(AXES.map(|axis| self.at[axis] - self.anchor()[axis]), self.size);
        let moves = moves.into_iter().map(|by| self.scale.vector(by)).collect();
        Walk { map: self.map.clone(), a, moves, origin: None }
    }

    /// Its places on one axis, as it is led by this side over a distance, and then by shorter and shorter moves.
    fn against(&self, side: BodySide, distance: f64, ask: Ask<'_>) -> Option<Vec<f64>> {
        let (Scale { tile, pixel, .. }, (axis, sign)) = (self.scale, side.direction());
        let stride = pixel * power_of_two_at_most((tile / 4.0).min(self.scale.fastest()) / pixel).max(1.0);
        let finer = std::iter::successors(Some(stride), |length| Some(length / 2.0));
        let finer = finer.take_while(|&length| length >= finest(&self.scale)).flat_map(|length| [length; 2]);
        let lengths = std::iter::repeat_n(stride, ((distance / stride) as usize).min(512)).chain(finer);
        let walk =
            self.walk(lengths.map(|length| AXES.map(|on| if on == axis { sign * length } else { 0.0 })));
        Some(ask(&walk)?.iter().map(|stand| stand.at[axis].approx()).collect())
    }
}

/// The shortest move of an experiment.
fn finest(scale: &Scale<'_>) -> f64 {
    let is_fine = scale.has_fractions() && scale.setup.terms.snap == 0.0 && scale.setup.quantum == 0.0;
    if is_fine { scale.pixel / 1024.0 } else { scale.pixel }
}

/// Where a wall stops a body: where it was last put back to, or else where it crept to.
fn stop(places: &[f64], side: BodySide) -> f64 {
    let put_back = places.windows(2).rfind(|step| (step[1] - step[0]) * side.direction().1 < 0.0);
    put_back.map_or(places[places.len() - 1], |step| step[1])
}

/// A body in the middle of an empty room, which is large enough for any that the mover may have in mind.
pub(super) fn in_hall<T>(scale: Scale<'_>, experiment: impl FnOnce(Push<'_>) -> T) -> T {
    let map = &Room::new([HALL as i64; 2]).into_map(scale.tile);
    experiment(Push { scale, map, at: [8.0 * scale.tile; 2], size: scale.body(0, [0.75; 2]) })
}

/// The tiles inside the hall, on each axis.
const HALL: f64 = 16.0;

/// A mover that ignores the tile that is sent stops in the same place for two of them. A wall that is one tile thicker
/// then stops it earlier by its own.
pub(super) fn tile(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    // The start lies in the room for tiles from a quarter of the unit to eight times it: in pixels, and then in metres.
    for unit in [USUAL_TILE, 1.0].into_iter().filter(|&unit| unit > setup.quantum) {
        let scale = Scale::new(setup, unit);
        let mut run = |sent: f64, thickness: i64| {
            let mut room = Room::new([94; 2]);
            room.fill([1, 1], [thickness - 1, 94], Tile::Solid);
            let (map, at) = (&room.into_map(sent), [scale.in_pixels(18.0 * unit); 2]);
            Push { scale, map, at, size: scale.body(0, [0.5; 2]) }.against(BodySide::Left, at[0], ask)
        };
        let Some(thin) = run(unit, 1) else { continue };
        if run(1.5 * unit, 1)? != thin {
            return None;
        }
        let tile = to_digits(stop(&run(unit, 2)?, BodySide::Left) - stop(&thin, BodySide::Left), 4);
        if (unit / 4.0..=8.0 * unit).contains(&tile) {
            return Some(Rule::Tile(tile));
        }
    }
    None
}

fn snap(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    let scale = Some(Scale::usual(setup)).filter(|scale| scale.has_fractions() && setup.quantum == 0.0)?;
    // Their sums come near no coarse multiple.
    let moves = (1..=16)
        .map(|step| [0.37, -0.29].map(|part| (part * f64::from(step) * scale.pixel) % scale.fastest()));
    let places = in_hall(scale, |push| ask(&push.walk(moves)))?;
    let has_moved = places.first()?.at != places.last()?.at;
    let fits = |step: &f64| places.iter().flat_map(|it| it.at).all(|at| is_multiple(at.approx(), *step));
    // A finer step is lost in the tolerance.
    let mut steps = (0..=12).map(|halvings| 4.0 * scale.pixel / f64::from(1 << halvings));
    steps.find(fits).filter(|_| has_moved).map(Rule::Snap)
}

/// A mover that ignores the size that is sent goes the same ways with two of them. Its own is what the room has left.
pub(super) fn body(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    let scale = Scale::usual(setup);
    in_hall(scale, |small| {
        let large =
            Some(Push { size: scale.body(0, [1.5, 1.25]), ..small }).filter(|it| it.size != small.size)?;
        let mut stop_at = |side: BodySide| {
            let places = small.against(side, HALL * scale.tile * 0.625, ask)?;
            (large.against(side, HALL * scale.tile * 0.625, ask)? == places).then(|| stop(&places, side))
        };
        let mut side = |low: BodySide, high: BodySide| {
            let far = stop_at(high)?;
            let near = stop_at(low)?;
            let length = match setup.format.form {
                Form::Center => HALL * scale.tile - (far - near),
                _ => (HALL + 1.0) * scale.tile - far,
            };
            let whole = (length / scale.pixel + 1e-3).floor() * scale.pixel;
            let length =
                if length - whole <= WIDEST_SKIN * scale.tile { whole } else { to_digits(length, 4) };
            // A mover that tests a single point has no body.
            (length > scale.pixel && length <= 7.0 * scale.tile).then_some(length)
        };
        Some(Rule::Bodies(vec![[
            side(BodySide::Left, BodySide::Right)?,
            side(BodySide::Top, BodySide::Bottom)?,
        ]]))
    })
}

/// The scales at which a habit is measured. It may grow with the tile, so the largest that is sent is among them.
fn scales(setup: &Setup) -> Vec<Scale<'_>> {
    let usual = Scale::usual(setup);
    [usual].into_iter().chain(Scale::varies(setup).then(|| Scale::new(setup, 2.0 * usual.tile))).collect()
}

/// For each side: the gap that is left to a wall, and the least that there ever was.
fn gaps(scale: Scale<'_>, ask: Ask<'_>) -> Option<Vec<(BodySide, f64, f64)>> {
    let (tile, size) = (scale.tile, scale.body(0, [0.75; 2]));
    let inside = size.map(|side| (side / tile).ceil() + 2.0);
    let map = &Room::new(inside.map(|tiles| tiles as i64)).into_map(tile);
    let mut push = Push { scale, map, at: [0.0; 2], size };
    push.at = push.anchor().map(|anchor| scale.in_pixels(2.0 * tile) + anchor);
    let rounding = scale.setup.slack((inside[0].max(inside[1]) + 1.0) * tile) - scale.setup.terms.margin;
    let measure = |&side: &BodySide| {
        let ((axis, sign), places) = (side.direction(), push.against(side, 2.0 * tile, ask)?);
        let flush =
            push.anchor()[axis] + if sign > 0.0 { (inside[axis] + 1.0) * tile - size[axis] } else { tile };
        let gap = |at: f64| Some((flush - at) * sign).filter(|gap| gap.abs() > rounding).unwrap_or(0.0);
        let least = places.iter().map(|&at| gap(at)).fold(f64::INFINITY, f64::min);
        Some((side, gap(stop(&places, side)), least))
    };
    BodySide::VALUES.iter().map(measure).collect()
}

fn margin(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    let mut margin: f64 = 0.0;
    for scale in scales(setup) {
        let gaps = gaps(scale, ask).filter(|all| all.iter().all(|&(.., least)| least >= 0.0))?;
        let gaps = gaps.into_iter().map(|(_, gap, _)| gap);
        let widest = gaps.filter(|&gap| gap != finest(&scale)).fold(0.0, f64::max);
        if widest == 0.0 || to_digits(widest, 3) > WIDEST_SKIN * scale.tile {
            return None;
        }
        margin = margin.max(to_digits(widest, 3));
    }
    Some(Rule::Margin(margin))
}

/// Where touching blocks, every move is made but the one that would close the gap.
fn touch_blocks(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    let scale = Scale::usual(setup);
    let blocked =
        gaps(scale, ask)?.into_iter().filter(|&(_, gap, least)| gap == finest(&scale) && least > 0.0);
    Some(blocked.map(|(side, ..)| side).collect::<Vec<_>>())
        .filter(|it| !it.is_empty())
        .map(Rule::TouchBlocks)
}

/// Whether a body creeps into a plain wall, by most of a pixel and no more.
pub(super) fn sinks_a_pixel(setup: &Setup, ask: Ask<'_>) -> bool {
    let scale = Scale::usual(setup);
    let deepest = gaps(scale, ask).into_iter().flatten().map(|(.., least)| -least).fold(0.0, f64::max);
    (0.25 * scale.pixel..scale.pixel).contains(&deepest)
}

fn assist(setup: &Setup, ask: Ask<'_>) -> Option<Rule> {
    let mut assist: f64 = 0.0;
    for scale in scales(setup) {
        let mut most: f64 = 0.0;
        for &side in BodySide::VALUES {
            for (open, drift) in
                [-1.0, 1.0].into_iter().flat_map(|open| [(open, 0.0), (open, 1.0), (open, -1.0)])
            {
                most = most.max(longest_shift(scale, side, open, drift, ask)?);
            }
        }
        if most == 0.0 || most > scale.tile / 2.0 + scale.pixel {
            return None;
        }
        assist = assist.max(most);
    }
    Some(Rule::Assist(assist))
}

/// Runs into the corner of a block, more and more squarely, for as long as the mover shifts the body to the `open`
/// side. `drift` is its own move that way. `None` if a shift ends in a solid.
fn longest_shift(scale: Scale<'_>, side: BodySide, open: f64, drift: f64, ask: Ask<'_>) -> Option<f64> {
    let (Scale { tile, pixel, .. }, (axis, sign)) = (scale, side.direction());
    let (across, size) = (1 - axis, scale.body(0, [1.0; 2]));
    let room_for_body = (size[0].max(size[1]) / tile).ceil() as i64 + 1;
    let mut room = Room::new([2 * room_for_body + 3; 2]);
    room.fill([room_for_body + 1; 2], [3; 2], Tile::Solid);
    let (map, [first, last]) =
        (&room.into_map(tile), [1, 4].map(|past| (room_for_body + past) as f64 * tile));
    let mut push = Push { scale, map, at: [0.0; 2], size };
    let (gap, mut by) = (scale.skin(), [0.0; 2]);
    by[axis] = sign * (gap + 2.0 * pixel).min(scale.fastest());
    by[across] = open * drift * pixel;
    // Just past each whole pixel too, which shows a limit that lies between two.
    let hair = if finest(&scale) < pixel { pixel / 64.0 } else { 0.0 };
    let overlaps = (2..).map(|half: i32| f64::from(half / 2) * pixel + f64::from(half % 2) * hair);
    let (mut most, mut misses): (f64, _) = (0.0, 0);
    for overlap in overlaps.take_while(|&overlap| overlap < tile).take(256) {
        let mut low = [0.0; 2];
        low[axis] = if sign > 0.0 { first - size[axis] - gap } else { last + gap };
        low[across] = if open > 0.0 { last - overlap } else { first - size[across] + overlap };
        push.at = AXES.map(|on| low[on] + push.anchor()[on]);
        let walk = push.walk([by]);
        let Some(end) = ask(&walk).map(|stands| walk.body_at(&stands[0].at)) else { break };
        let shift = (end.low[across] - low[across]) * open - drift.max(0.0) * pixel;
        if shift > pixel / 128.0 + scale.setup.terms.margin {
            solid_at(map, &end.grown(-pixel / 128.0)).is_none().then_some(())?;
            (most, misses) = (most.max((shift / pixel - 1.0 / 128.0).ceil() * pixel), 0);
        } else {
            misses += 1;
        }
        if misses == 3 {
            break;
        }
    }
    Some(most)
}

/// How far a mover goes in a step, each way, when it is asked for three and a half times its `snap`.
pub(super) fn pace(setup: &Setup, ask: Ask<'_>) -> Option<[f64; 3]> {
    let asked = 3.5 * setup.terms.snap;
    let mut pace = |axis: usize, sign: f64| {
        let by = AXES.map(|on| if on == axis { sign * asked } else { 0.0 });
        let (walk, end) =
            in_hall(Scale::usual(setup), |push| Some((push.walk([by; 8]), ask(&push.walk([by; 8]))?)))?;
        Some((Num::approx(end.last()?.at[axis]) - walk.a.fields[axis].approx()) * sign / 8.0)
    };
    let mut paces = AXES.into_iter().filter_map(|axis| Some([asked, pace(axis, 1.0)?, pace(axis, -1.0)?]));
    paces.find(|all| all.iter().any(|pace| (pace - asked).abs() > setup.terms.snap / 4.0))
}
