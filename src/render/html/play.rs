//! The replay of a finding in a level, and the map of where play went. All shapes of a kind share one path.

use askama::Template;

use super::svg::{line, rounded};
use crate::exact::AXES;
use crate::motion::WAYS;
use crate::picture::{Chart, Drawn, Role, Scenery, Still, centre, finite};
use crate::render::paint::Shots;
use crate::report::{Finding, SuiteReport};
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, magnitude, scaled, sub};
use crate::text::{excerpt, thousands};

/// In pixels: the most that a replay takes up, and the width of a map that need not scroll.
const ROOM: Point = [480.0, 360.0];
const MAP_WIDTH: f64 = 990.0;
/// The least and the most that the player's shorter side takes on a map.
const PLAYER: [f64; 2] = [12.0, 24.0];
const PIN: f64 = 9.0;
/// With more bodies than this in a frame, their names would hide the level.
const MOST_NAMED: usize = 6;

/// Paths, or meanings, each with its class.
type Layers = Vec<(&'static str, String)>;

fn is_line(class: &str) -> bool {
    matches!(class, "platform" | "trail" | "line" | "touched" | "untouched")
}

/// Turns the plane into pixels, which count from the top left.
struct View {
    window: Bounds,
    zoom: f64,
    y_down: bool,
}

impl View {
    fn size(&self) -> Point {
        self.window.size().map(|side| finite(side * self.zoom).clamp(1.0, 1e7).round())
    }

    fn pixel(&self, at: Point) -> Point {
        let [x, y] = sub(at, self.window.low);
        let y = if self.y_down { y } else { self.window.high[1] - at[1] };
        [x, y].map(|at| (finite(at * self.zoom).clamp(-1e7, 1e7) * 10.0).round() / 10.0)
    }

    fn rect(&self, bounds: &Bounds) -> String {
        let ([left, a], [right, b]) = (self.pixel(bounds.low), self.pixel(bounds.high));
        // There and back again, a dashed line would fill its own gaps.
        match left == right || a == b {
            true => format!("M{left} {a}L{right} {b}"),
            false => format!("M{left} {}H{right}V{}H{left}z", a.min(b), a.max(b)),
        }
    }

    fn shape(&self, shape: &Drawn) -> String {
        let Some(outline) = &shape.outline else { return self.rect(&shape.bounds) };
        let points: Vec<Point> = outline.points.iter().map(|&point| self.pixel(point)).collect();
        match points[..] {
            [from, .., to] | [from @ to] if outline.radius > 0.0 => {
                rounded(from, to, finite(outline.radius * self.zoom).min(1e7))
            }
            [_, _] => line(&points),
            _ => line(&points) + "z",
        }
    }

    /// A path for each class that has shapes.
    fn layers<'a>(&self, shapes: impl IntoIterator<Item = (&'static str, &'a Drawn)>) -> Layers {
        let mut layers = Layers::new();
        for (class, shape) in shapes {
            match layers.iter_mut().find(|it| it.0 == class) {
                Some((_, path)) => *path += &self.shape(shape),
                None => layers.push((class, self.shape(shape))),
            }
        }
        layers
    }

    fn scenery(&self, scenery: &Scenery) -> Layers {
        self.layers(scenery.iter().map(|(it, is_one_way)| match is_one_way {
            true => ("platform", it),
            // A fill would not show it.
            _ if it.bounds.size().iter().any(|side| side * self.zoom < 1.0) || is_segment(it) => {
                ("solid thin", it)
            }
            _ => ("solid", it),
        }))
    }
}

fn is_segment(shape: &Drawn) -> bool {
    shape.outline.as_ref().is_some_and(|it| it.points.len() < 3 && it.radius == 0.0)
}

fn classed(body: &Drawn) -> (&'static str, &Drawn) {
    let class = match body.role {
        Role::Mover => "mover",
        Role::Scenery => "scenery",
        Role::Platform => "platform",
        _ => "other",
    };
    (class, body)
}

/// The meanings of the classes that are drawn.
fn legend<'a>(meanings: &[(&'static str, &str)], drawn: impl Iterator<Item = &'a Layers> + Clone) -> Layers {
    let is_drawn = |class| drawn.clone().flatten().any(|it| it.0 == class && !it.1.is_empty());
    meanings.iter().filter(|it| is_drawn(it.0)).map(|&(class, meaning)| (class, meaning.into())).collect()
}

#[derive(Template)]
#[template(path = "film.html")]
pub(super) struct Replay<'a> {
    size: Point,
    /// What is the same in every frame.
    ground: Layers,
    frames: Vec<Shown<'a>>,
    shots: Shots<'a>,
    legend: Layers,
}

struct Shown<'a> {
    still: &'a Still,
    layers: Layers,
    names: Vec<(Point, String)>,
}

impl<'a> Replay<'a> {
    pub fn of(finding: &'a Finding) -> Option<Self> {
        let shots = Shots::of(finding)?;
        let y_down = shots.y_down;
        let film = shots.film.unwrap_or(shots.scene);
        let stills = shots.film.map_or(std::slice::from_ref(shots.last), |film| &film.stills);
        let [across, down] = AXES.map(|axis| ROOM[axis] / film.window.size()[axis]);
        let view = View { window: film.window, zoom: across.min(down), y_down };

        let is_moving =
            |it: &&Drawn| it.role == Role::Mover || !stills.iter().all(|still| still.bodies.contains(it));
        let fixed: Vec<&Drawn> = stills.last()?.bodies.iter().filter(|it| !is_moving(it)).collect();
        let mut ground = view.scenery(&film.scenery);
        ground.extend(view.layers(fixed.iter().copied().map(classed)));
        ground.push(("line", film.lines.iter().map(|it| view.rect(&it.0)).collect()));
        let mut trail: Vec<Point> = film.way().map(|it| view.pixel(centre(&it.1.bounds))).collect();
        trail.dedup();
        ground.extend((trail.len() > 1).then(|| ("trail", line(&trail))));

        let name = |it: &Drawn| {
            let [x, y] = view
                .pixel([centre(&it.bounds)[0], if y_down { it.bounds.low[1] } else { it.bounds.high[1] }]);
            ([x, y - 4.0].map(f64::round), excerpt(&it.label, 16))
        };
        let shown = |still: &'a Still| {
            let others: Vec<_> = still.bodies.iter().filter(|it| it.role == Role::Other).collect();
            let names = others.iter().filter(|_| others.len() <= MOST_NAMED).map(|it| name(it)).collect();
            let moving = still.bodies.iter().rev().filter(|it| !fixed.contains(it));
            Shown { still, layers: view.layers(moving.map(classed)), names }
        };
        let mut frames: Vec<_> = stills.iter().map(shown).collect();
        frames.last_mut()?.layers.extend(shots.before.map(|it| ("faint", view.shape(it))));
        let meanings = [
            ("mover", shots.body.label.as_str()),
            ("faint", "where it was"),
            ("trail", "its way"),
            ("solid", "solid"),
            ("platform", "one-way"),
            ("scenery", "a solid body"),
            ("other", "another body"),
            ("line", film.lines.first().map_or("", |it| it.1)),
        ];
        let legend = legend(&meanings, frames.iter().map(|it| &it.layers).chain([&ground]));
        Some(Self { size: view.size(), ground, frames, shots, legend })
    }
}

#[derive(Template)]
#[template(path = "level.html")]
pub(super) struct LevelMap {
    size: Point,
    layers: Layers,
    start: Point,
    /// Each finding's place, suite and code.
    pins: Vec<(Point, String, String)>,
    legend: Layers,
    summary: String,
    is_wide: bool,
}

impl LevelMap {
    pub fn of(suite: &SuiteReport) -> Option<Self> {
        let played = suite.played.as_ref()?;
        let chart = played.chart.as_ref()?;
        let side = chart.player.size()[0].min(chart.player.size()[1]);
        let window = chart.window.grown(side);
        let zoom = (MAP_WIDTH / window.size()[0]).max(PLAYER[0] / side).min(PLAYER[1] / side);
        let view = View { window, zoom, y_down: chart.y_down };
        let path = |boxes: Vec<Bounds>| boxes.iter().map(|it| view.rect(it)).collect::<String>();
        let visited = |from_start: bool| {
            let squares = chart.visited.iter().filter(|it| it.1 == from_start).map(|it| it.0).collect();
            path(joined(joined(squares, 0, side / 2.0), 1, side / 2.0))
        };
        let mut layers = vec![("walked", visited(true)), ("placed", visited(false))];
        layers.extend(view.scenery(&chart.scenery));
        layers.push(("touched", path(surfaces(chart, &chart.touched, side, 3.0 / zoom))));
        layers.push(("untouched", path(surfaces(chart, &chart.untouched, side, 4.0 / zoom))));
        layers.push(("mover", view.rect(&chart.player)));

        let (size, mut pins) = (view.size(), Vec::<(Point, String, String)>::new());
        for (code, at) in &chart.findings {
            // One that left the level is pinned to the edge, and none hides another.
            let mut at = AXES.map(|axis| view.pixel(*at)[axis].min(size[axis] - PIN).max(PIN).round());
            let aside = if at[0] < size[0] / 2.0 { PIN } else { -PIN };
            while pins.iter().any(|it| magnitude(sub(it.0, at)) < 2.0 * PIN) {
                at[0] += aside;
            }
            let finding = suite.findings.iter().chain(&suite.known).find(|it| it.code == *code);
            pins.extend(finding.map(|it| (at, it.suite.clone(), code.clone())));
        }
        let meanings = [
            ("walked", "played from the start"),
            ("placed", "played only after place()"),
            ("touched", "surface touched"),
            ("untouched", "surface never reached"),
            ("solid", "solid"),
            ("platform", "one-way"),
            ("mover", "the start"),
        ];
        let summary = format!(
            "Touched {} of the {} surfaces that a free path joins to the start.",
            thousands(played.touched),
            thousands(played.surfaces)
        );
        let [x, y] = view.pixel(centre(&chart.player));
        let start = [x.max(2.0 * PIN), y - chart.player.size()[1] * zoom / 2.0 - 4.0].map(f64::round);
        Some(Self {
            is_wide: size[0] > MAP_WIDTH,
            size,
            start,
            pins,
            legend: legend(&meanings, [&layers].into_iter()),
            layers,
            summary,
        })
    }
}

/// Lines along the side of a player who is up against each stretch. They stand `off` it, so as to hide no platform.
fn surfaces(chart: &Chart, spots: &[(Point, usize)], side: f64, off: f64) -> Vec<Bounds> {
    let facing = |axis: usize| {
        let stretch = |&(centre, way): &(Point, usize)| {
            let middle = add(centre, scaled(WAYS[way], off - chart.player.size()[axis] / 2.0));
            let half = scaled(WAYS[3 - 2 * axis], side / 2.0);
            Bounds { low: sub(middle, half), high: add(middle, half) }
        };
        joined(spots.iter().filter(|it| it.1 / 2 == axis).map(stretch).collect(), 1 - axis, 0.8 * side)
    };
    AXES.map(facing).concat()
}

/// Makes one of boxes that follow each other along an axis, no further apart than `slack`.
fn joined(mut boxes: Vec<Bounds>, axis: usize, slack: f64) -> Vec<Bounds> {
    let lane = |it: &Bounds| [it.low, it.high].map(|at| (at[1 - axis] / slack * 64.0).round() as i64);
    boxes.sort_by(|a, b| lane(a).cmp(&lane(b)).then(a.low[axis].total_cmp(&b.low[axis])));
    boxes.dedup_by(|next, last| {
        let is_joined = lane(next) == lane(last) && next.low[axis] <= last.high[axis] + slack;
        last.high[axis] = if is_joined { next.high[axis] } else { last.high[axis] };
        is_joined
    });
    boxes
}
