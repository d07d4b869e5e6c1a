//! Where does a body get to in a tile map, move after move?

mod cases;
mod classes;
mod constants;
mod edges;
mod edits;
mod judge;
mod levels;
mod maps;
mod player;
mod queries;
mod reference;
mod scale;
#[cfg(test)]
mod tests;
mod walk;

use self::classes::class;
pub(crate) use self::queries::{PointInMap, Probe, RayInMap, RectInMap};
use self::scale::{MOST_TILES, Scale};
pub(crate) use self::walk::{Stand, Walk};
use super::{Ask, Suite};
use crate::contract::{Blocked, OnGround, Response, Rule};
use crate::error::Result;
use crate::exact::{AXES, Num};
use crate::generate::{Exhaustive, Random};
use crate::judge::moves::code;
use crate::model::{Class, Code, Control, Convention, Edge, Fault, Strictness, Verdict};
use crate::picture::{Drawing, MapDrawing, Picture, Role};
use crate::setup::{Capability, Setup};
use crate::shape::{Bounds, Tile, TileMap};
use crate::text::json::ToJson;
use crate::text::{count, number};

pub(crate) struct Tiles;

impl Suite for Tiles {
    type Case = Walk;
    type Answer = Vec<Stand>;

    const NAME: &'static str = "tiles";
    const CODES: &'static [&'static Code] = code::ALL;
    const CLASSES: &'static [Class] = class::ALL;
    const SEEDED: u64 = 2952;
    const CHUNK: u64 = 200;

    fn constants(setup: &Setup, ask: Ask<'_, Self>) -> Vec<Rule> {
        constants::find(setup, ask)
    }

    fn edges(setup: &Setup) -> Vec<Edge<Walk>> {
        edges::all(setup)
    }

    fn confirm_cause(setup: &Setup, code: &Code, ask: Ask<'_, Self>) -> Option<String> {
        if code == code::DRIFT {
            let [asked, one, other] = constants::pace(setup, ask)?.map(number);
            let goes =
                if one == other { "both ways".into() } else { format!("one way and {other} the other") };
            return Some(format!("Asked for {asked} px a step, it goes {one} px {goes}. {}", code.cause));
        }
        if code == code::INSIDE && constants::sinks_a_pixel(setup, ask) {
            let cause = "It creeps up to a pixel into a plain wall, as code does that takes x + w - 1 for an edge, or tests \
                         a rectangle of whole pixels. If that rectangle is what the game shows, answer with its place.";
            return Some(cause.into());
        }
        let open = &setup.under(setup.terms.without("bodies"));
        let own = constants::tile(open, ask).filter(|own| *own != Rule::Tile(Scale::usual(setup).tile));
        let own =
            own.or_else(|| constants::body(open, ask).filter(|own| *own != setup.terms.current(own)))?;
        Some(format!(
            "Whatever it is sent, it moves as if {own}, which is not what the contract or the level has."
        ))
    }

    fn conventions(setup: &Setup) -> Vec<Convention<Walk>> {
        let flags = [OnGround::Stopped, OnGround::Support].map(Rule::OnGround).to_vec();
        let responses =
            [Response::XThenY, Response::YThenX, Response::Slide, Response::Stop].map(Rule::Response);
        // A fault keeps its own code, unless the subject follows a convention other than the declared one.
        let convention = |values, loose: Option<Rule>, probes| Convention {
            strictness: if loose.is_some() { Strictness::MayMix } else { Strictness::Pervasive },
            loose,
            names: |_, _, is_declared| is_declared,
            ..Convention::enforced(values, probes)
        };
        vec![
            convention(flags, None, cases::ground_probes(setup)),
            convention(
                vec![Rule::Blocked(Blocked::Snap)],
                Some(Rule::Blocked(Blocked::Cancel)),
                cases::straight_probes(setup),
            ),
            convention(
                responses.to_vec(),
                Some(Rule::Response(Response::Other)),
                cases::slanted_probes(setup),
            ),
        ]
    }

    fn allowances(setup: &Setup) -> Vec<Vec<Rule>> {
        Vec::from_iter((setup.terms.snap == 0.0 && !setup.is_integer()).then(|| vec![Rule::Snap(1.0)]))
    }

    fn controls(_: &Setup) -> Vec<Control<Walk, Vec<Stand>>> {
        let unhindered = class::FREE | class::SEAM | class::EXACT_GAP | class::PASSING | class::OPEN_EDGE;
        let ignores = |setup: &Setup, walk: &Walk| {
            let empty = TileMap::from_fn(walk.map.tile(), walk.map.size(), |_, _| Tile::Empty);
            let stands = reference::stands(setup, &Walk { map: empty, ..walk.clone() });
            stands.into_iter().map(|stand| Stand { on_ground: None, ..stand }).collect()
        };
        let stays = |_: &Setup, walk: &Walk| {
            vec![Stand { at: [walk.a.fields[0], walk.a.fields[1]], on_ground: None }; walk.moves.len()]
        };
        let contradicts = |setup: &Setup, walk: &Walk| {
            let stands = reference::stands(setup, walk).into_iter();
            stands.map(|stand| Stand { on_ground: stand.on_ground.map(|flag| !flag), ..stand }).collect()
        };
        vec![
            Control::new("ignores the map", ignores).testing(!unhindered & !class::ON_GROUND),
            Control::new("never moves", stays).testing(unhindered),
            Control::new("has `on_ground` the wrong way round", contradicts).testing(class::ON_GROUND),
        ]
    }

    fn refuses(setup: &Setup) -> Option<String> {
        Scale::usual(setup).refusal().or_else(|| levels::refusal(setup))
    }

    fn untested(setup: &Setup) -> Vec<(&'static str, String)> {
        let scale = Scale::usual(setup);
        let is_capped = scale.declared_move().is_finite() && scale.declared_move() > MOST_TILES * scale.tile;
        let all = [
            (true, "starting-inside", "never sent: a body starts in no solid"),
            (
                scale.has_fractions(),
                "tiny-moves",
                "never sent: no move or gap is under a 32nd of a pixel, so that an epsilon passes",
            ),
            (is_capped, "longest-moves", "never sent: no move is longer than 16 tiles"),
            (
                setup.can(Capability::Slopes),
                "slope-details",
                "games differ in the exact height and speed on a slope, in `on_ground` while walking on one, and at its back, its underside and a platform beside it",
            ),
        ];
        all.into_iter()
            .filter(|(applies, ..)| *applies)
            .map(|(_, name, reason)| (name, reason.into()))
            .chain(levels::left_out(setup).map(|note| ("left-out-levels", note)))
            .collect()
    }

    fn exhaustive(setup: &Setup) -> Exhaustive<Walk> {
        cases::neighbourhoods(setup)
    }

    fn generate(setup: &Setup, random: &mut Random) -> Walk {
        cases::generate(setup, random)
    }

    fn admits(setup: &Setup, walk: &Walk) -> bool {
        let (map, start) = (&walk.map, walk.start());
        let has_slopes = map.tiles().iter().any(|tile| tile.is_slope());
        let [columns, rows] = map.size().map(|tiles| tiles as i64);
        let is_closed = (0..columns).all(|column| map.is_solid(column, 0) && map.is_solid(column, rows - 1))
            && (0..rows).all(|row| map.is_solid(0, row) && map.is_solid(columns - 1, row));
        let thinnest = walk.size().into_iter().fold(map.tile(), f64::min);
        let is_open = setup.can(Capability::OpenEdges) && setup.range[0] < 0.0;
        (is_closed || is_open)
            && !walk.moves.is_empty()
            && AXES.into_iter().all(|axis| {
                start.low[axis] >= 0.0 && start.high[axis] <= map.size()[axis] as f64 * map.tile()
            })
            && (!has_slopes || setup.can(Capability::Slopes))
            && (setup.can(Capability::OneWay) || !map.tiles().contains(&Tile::Platform))
            && Scale::new(setup, map.tile()).holds(walk, has_slopes)
            && 4.0 * judge::last_slack(setup, walk) < thinnest
            && !judge::starts_in_skin(setup, walk)
            && walk.check().is_ok()
    }

    fn misshapen(walk: &Walk, answer: &Vec<Stand>) -> Option<String> {
        if answer.len() != walk.moves.len() {
            let moves = count(walk.moves.len() as u64, "move");
            return Some(format!("expected an answer to each of {moves}, found {}", answer.len()));
        }
        let index = answer.iter().position(|stand| !stand.at.iter().all(|part| part.is_finite()))?;
        Some(format!("move {}: expected finite numbers, found {}", index + 1, answer[index].at.to_json()))
    }

    fn shown_by(answer: &Vec<Stand>) -> Option<Capability> {
        answer.iter().find_map(|stand| stand.on_ground).map(|_| Capability::OnGround)
    }

    fn judge(setup: &Setup, walk: &Walk, answer: &Vec<Stand>) -> Verdict {
        judge::judge(setup, walk, answer)
    }

    fn reference(setup: &Setup, walk: &Walk) -> Result<Vec<Stand>> {
        walk.check()?;
        Ok(reference::stands(setup, walk))
    }

    fn picture(walk: &Walk, got: Option<&Vec<Stand>>, want: &Vec<Stand>, fault: Option<&Fault>) -> Picture {
        let step =
            fault.and_then(|fault| fault.place).map_or(walk.moves.len().saturating_sub(1), |(step, ..)| step);
        let places = |stands: &[Stand]| -> Vec<Bounds> {
            std::iter::once(walk.start()).chain(stands.iter().map(|stand| walk.body_at(&stand.at))).collect()
        };
        let (got, want) = (got.map(|got| places(got)), places(want));
        let mut path = got.clone().unwrap_or_else(|| want.clone());
        path.truncate(step + 1);
        let before = path.pop().unwrap_or_default();
        let offset = |places: &Vec<Bounds>| {
            places.get(step + 1).map(|body| AXES.map(|axis| body.low[axis] - before.low[axis]))
        };
        // After an earlier step that was sound but different, the reference's place says nothing of this one.
        let is_comparable = want.get(step).is_some_and(|body| {
            body.grown(walk.map.tile() / 256.0).union(&before) == body.grown(walk.map.tile() / 256.0)
        });
        let drawing = Drawing::default()
            .with("a", before, Role::Mover)
            .moving_by(walk.moves.get(step).map_or([0.0; 2], |by| by.map(Num::approx)))
            .with_outcomes(offset(&want).filter(|_| is_comparable), got.as_ref().and_then(offset));
        Picture::Map(MapDrawing {
            tile: walk.map.tile(),
            rows: walk.map.lines(),
            path,
            drawing,
            step: Some(step + 1),
        })
    }
}
