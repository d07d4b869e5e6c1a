//! A body in a level: where it is, where it was, and its way there.

use super::figure::{Figure, Ground, Ink, Mark};
use super::frame::Frame;
use super::look::Look;
use super::{faint, framed, mark, ticks};
use crate::exact::AXES;
use crate::picture::{Drawing, Drawn, Film, Outline, Picture, Role, Still, centre};
use crate::report::Finding;
use crate::shape::Bounds;
use crate::shape::plane::{Point, add, magnitude, scaled, sub};

/// In rows: the most that a figure takes, and what it keeps free around the body's way.
const ROOM: Point = [36.0, 16.0];
const MARGIN: Point = [7.0, 3.0];
/// So many frames are listed under it.
const MOST_LISTED: usize = 4;

/// The frames of a finding that there are to draw.
pub(in crate::render) struct Shots<'a> {
    /// It ends on the frame to show.
    pub scene: &'a Film,
    /// Only a played game has one.
    pub film: Option<&'a Film>,
    pub last: &'a Still,
    pub body: &'a Drawn,
    /// Where the wrong move began, which may be several frames back.
    pub before: Option<&'a Drawn>,
    /// The frame of the finding, if the last one comes before it.
    pub later: Option<u64>,
    pub y_down: bool,
}

impl<'a> Shots<'a> {
    pub fn of(finding: &'a Finding) -> Option<Self> {
        let film = finding.film.as_ref();
        let end = film.and_then(|film| film.stills.last());
        let later = finding.step.filter(|step| end.is_some_and(|end| end.number < *step));
        let scene = match &finding.picture {
            Some(Picture::Level(scene)) if later.is_none() => scene,
            _ => film?,
        };
        let mut way = scene.way().rev();
        let (last, body) = way.next()?;
        let before = way.next().map(|it| it.1).filter(|before| *before != body);
        // Play finds out which way is down. A recording has only its map to go by.
        let y_down = finding.y_down || (film.is_none() && scene.has_map);
        Some(Self { scene, film, last, body, before, later, y_down })
    }

    pub(super) fn figure(&self, look: Look) -> Figure {
        let way: Vec<_> = self.film.iter().flat_map(|film| film.way().rev()).collect();
        let (frame, size) = self.frame(way.iter().map(|it| it.1.bounds));
        let solid = |(it, is_one_way): &(Drawn, bool)| match is_one_way {
            true => Mark { ink: Ink::Tile('-'), meaning: "one-way", ..mark(it) },
            false => Mark { ink: Ink::Tile('#'), meaning: "solid", ..mark(it) },
        };
        let mut marks: Vec<Mark> = self.scene.scenery.iter().map(solid).collect();
        marks.extend(self.last.bodies.iter().map(|it| match it.role {
            Role::Mover => Mark { ink: Ink::Got, ..mark(it) },
            Role::Scenery => Mark { meaning: "a solid body", ..mark(it) },
            // Or it would hide the body.
            Role::Other if it.bounds.union(&self.body.bounds) == it.bounds => {
                Mark { ink: Ink::Tile('*'), ..mark(it) }
            }
            _ => mark(it),
        }));
        marks.extend(self.before.map(|it| faint(it, "where it was")));
        let line =
            |&(bounds, meaning): &(Bounds, _)| Mark { meaning, ..mark(&Drawn::rect("", bounds, Role::Want)) };
        marks.extend(self.scene.lines.iter().map(line));
        let is_clear =
            |at: &Point| self.before.is_none_or(|it| !it.bounds.meets(&Bounds::new(*at, [0.0; 2])));
        let trail = way.iter().map(|it| centre(&it.1.bounds)).filter(is_clear);
        marks.extend(trail.map(|at| Mark::new(Ink::Path, Outline::new([at], 0.0), "its way")));
        marks.retain(|it| frame.outline(&it.outline).bounds().meets(&Bounds::new([0.0; 2], size)));

        // The edges of solids are round numbers, and the nearest come first.
        let corners = self.scene.scenery.iter().flat_map(|(it, _)| [it.bounds.low, it.bounds.high]);
        let edges = AXES.map(|axis| {
            let edges = corners.clone().chain([self.body.bounds.low]).map(|corner| corner[axis]);
            edges.filter(|at| *at != self.scene.window.low[axis]).collect()
        });
        let mut ticks = ticks(&edges, &frame, look);
        for (axis, letters) in [(0, 2.0), (1, 1.0)] {
            ticks[axis].iter_mut().for_each(|it| it.place = (it.place * letters).round() / letters);
            ticks[axis].retain(|it| it.place < size[axis]);
        }
        let listed = way.iter().take(MOST_LISTED).rev().map(|(still, body)| {
            format!(
                "frame {}: corner at {}, holding {}",
                still.number,
                look.pair(body.bounds.low),
                still.keys
            )
        });
        let later = self.later.map(|frame| format!("the finding comes in frame {frame}"));
        let (remarks, closeups) = (listed.chain(later).collect(), Vec::new());
        Figure {
            ground: Ground::Level,
            size,
            ticks,
            remarks,
            closeups,
            ..framed(&Drawing::default(), marks, &frame, look)
        }
    }

    /// It holds the wrong move, and as much of the way back from there as fits. Gives its size too.
    fn frame(&self, way: impl Iterator<Item = Bounds>) -> (Frame, Point) {
        let (body, room) = (self.body.bounds, sub(ROOM, scaled(MARGIN, 2.0)));
        let nearest = |(Bounds { low, high }, _): &(Bounds, _)| {
            Bounds::new(AXES.map(|axis| centre(&body)[axis].max(low[axis]).min(high[axis])), [0.0; 2])
        };
        let line = self
            .scene
            .lines
            .iter()
            .map(nearest)
            .min_by(|a, b| magnitude(a.union(&body).size()).total_cmp(&magnitude(b.union(&body).size())));
        let mut all = self.before.map(|it| it.bounds).iter().chain(&line).fold(body, |all, it| all.union(it));
        let least = (magnitude(body.size()) / 3.0).max(Frame::fitting(&[all], room).row * (1.0 - 1e-9));
        // A body that is a whole number of rows high has its edges between cells.
        let rows = (body.size()[1] / least + 1e-6).floor();
        let row = if rows >= 1.0 { body.size()[1] / rows } else { least };
        let fits = |it: &Bounds| AXES.iter().all(|&axis| it.size()[axis] <= room[axis] * row);
        for place in way {
            match all.union(&place) {
                wider if fits(&wider) => all = wider,
                _ => break,
            }
        }
        let wanted =
            Bounds { low: sub(all.low, scaled(MARGIN, row)), high: add(all.high, scaled(MARGIN, row)) };
        let window = self.scene.window;
        let snapped = |axis: usize, at: f64| body.low[axis] + ((at - body.low[axis]) / row).trunc() * row;
        let world = Bounds {
            low: AXES.map(|axis| snapped(axis, wanted.low[axis].max(window.low[axis]))),
            high: AXES.map(|axis| snapped(axis, wanted.high[axis].min(window.high[axis]))),
        };
        let frame = Frame::to_scale(&world, row);
        let size = AXES.map(|axis| frame.size()[axis].round().max(1.0).min(ROOM[axis]));
        (frame, size)
    }
}
