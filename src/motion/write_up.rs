//! A sighting as a finding, with its picture.

use super::level::Piece;
use super::{Figure, Level, Other, Sighting, code};
use crate::exact::AXES;
use crate::oracle::script::Id;
use crate::picture::{Drawing, Drawn, MapDrawing, Picture, Role, Scenery};
use crate::report::Finding;
use crate::script::timeline::spelled;
use crate::shape::plane::{Point, add, scaled, sub};
use crate::shape::{Bounds, Outline, Shape, TileMap};
use crate::text::json::{Entries, ToJson};
use crate::text::named::Named;

/// A picture of a map has this many tiles to each side of the body, and any other this many solids.
const AROUND: f64 = 24.0;
const MOST_SHOWN: usize = 48;

impl Sighting {
    /// All of a finding that does not depend on where the frames came from.
    pub fn finding(&self, level: &Level, others: &[Other], name: &dyn Fn(Id) -> String) -> Finding {
        let json = |shape: &Shape| Entries(vec![(shape.kind().name(), shape)]).to_json();
        let want = match self.code {
            it if it == code::FALLS => "a place on the platform",
            it if it == code::THROWN => "a place beside the solid that it met",
            it if it == code::SNAG => "a place past the seam",
            it if it == code::SHAKES => "one place",
            it if it == code::LEAVES => "a place within the bounds, or an end",
            it if it == code::PICKUP => "a frame without the pickup",
            _ => "a place outside the solids, at the end of a free path",
        };
        let other = self.other.map_or_else(String::new, |other| format!(", at {}", name(other)));
        let places = match &self.before {
            Some(before) => format!("It went from {} to {}.", spelled(before), spelled(&self.now)),
            None => format!("It is at {}.", spelled(&self.now)),
        };
        let (first, rest) = self.code.why.split_at(1);
        Finding {
            code: self.code.name.into(),
            why: format!("Body {}{other}: {}{rest} {places}", name(self.id), first.to_lowercase()),
            cause: self.code.cause.into(),
            count: 1,
            case: json(self.before.as_ref().unwrap_or(&self.now)),
            got: json(&self.now),
            want: want.to_json(),
            step: Some(self.frame),
            picture: Some(self.picture(level, others, name)),
            ..Finding::default()
        }
    }

    fn picture(&self, level: &Level, others: &[Other], name: &dyn Fn(Id) -> String) -> Picture {
        let first = self.before.as_ref().unwrap_or(&self.now);
        let way = first.bounds().union(&self.now.bounds());
        let window =
            way.grown(Figure::of(&self.now).longer_side().max(Figure::from(way).longer_side() / 4.0));
        let mut drawing = Drawing::default().with_shape(Drawn::of(name(self.id), first, Role::Mover));
        let is_shown = |it: &&Other| self.other.map_or(it.role.solid, |id| id == it.id);
        let bodies = others
            .iter()
            .filter(is_shown)
            .filter_map(|it| drawn(name(it.id), &it.figure, &window, Role::Other));
        drawing.shapes.extend(bodies.take(MOST_SHOWN));
        let map = level
            .map
            .as_ref()
            .filter(|_| level.pieces().is_empty() && self.other.is_none() && self.code != code::LEAVES);
        if map.is_none() {
            drawing.shapes.extend(scenery(level, &window, MOST_SHOWN).into_iter().map(|(it, _)| it));
            let bounds = level.bounds.filter(|_| self.code == code::LEAVES);
            drawing.shapes.extend(bounds.map(|bounds| Drawn::rect("bounds", bounds, Role::Other)));
        }
        drawing.shapes.extend(self.before.as_ref().map(|_| Drawn::of("got", &self.now, Role::Got)));
        let Some(map) = map else { return Picture::Drawing(drawing) };
        let (tile, rows, step) = (map.tile(), rows_up_to(map, &way), Some(self.frame as usize));
        Picture::Map(MapDrawing { tile, rows, drawing, step, ..MapDrawing::default() })
    }
}

/// The level as far as it lies in a window, and whether each part is one-way. Boxes in a row are joined.
pub(crate) fn scenery(level: &Level, window: &Bounds, most: usize) -> Scenery {
    let mut all = Scenery::new();
    level.visit(window, |Piece { figure, one_way }| {
        all.extend(drawn(String::new(), figure, window, Role::Scenery).map(|it| (it, one_way.is_some())));
    });
    let row = |(it, is_one_way): &(Drawn, bool)| {
        [f64::from(*is_one_way), it.bounds.low[1], it.bounds.high[1], it.bounds.low[0]]
    };
    all.sort_by(|a, b| row(a).partial_cmp(&row(b)).unwrap_or(std::cmp::Ordering::Equal));
    all.dedup_by(|next, last| {
        let are_boxes = next.0.outline.is_none() && last.0.outline.is_none();
        let is_joined =
            are_boxes && row(next)[..3] == row(last)[..3] && next.0.bounds.low[0] <= last.0.bounds.high[0];
        last.0.bounds = if is_joined { last.0.bounds.union(&next.0.bounds) } else { last.0.bounds };
        is_joined
    });
    let (centre, distance) = (Figure::from(*window).centre(), |it: &Drawn, to: Point| {
        super::figure::point(to).gap(&it.bounds.into()).clearance
    });
    all.sort_by(|a, b| distance(&a.0, centre).total_cmp(&distance(&b.0, centre)));
    all.truncate(most);
    all
}

/// The part of a figure that lies in a window. A round one stays whole.
pub(crate) fn drawn(label: String, figure: &Figure, window: &Bounds, role: Role) -> Option<Drawn> {
    let Bounds { low, high } = figure.bounds;
    match figure.outline.as_deref() {
        _ if !figure.bounds.meets(window) => None,
        None => {
            let spans = AXES.map(|axis| [low[axis].max(window.low[axis]), high[axis].min(window.high[axis])]);
            Some(Drawn::rect(label, Bounds::from_spans(spans), role))
        }
        Some(outline) if outline.radius > 0.0 => Some(Drawn::outlined(label, outline.clone(), role)),
        Some(outline) => {
            let sides = AXES
                .into_iter()
                .flat_map(|axis| [(axis, window.low[axis], -1.0), (axis, window.high[axis], 1.0)]);
            let points = sides.fold(outline.points.to_vec(), cut);
            (!points.is_empty()).then(|| Drawn::outlined(label, Outline::new(points, 0.0), role))
        }
    }
}

/// A convex polygon without what lies beyond a line, towards `sign`.
fn cut(points: Vec<Point>, (axis, line, sign): (usize, f64, f64)) -> Vec<Point> {
    let (is_kept, mut kept) = (|point: &Point| (point[axis] - line) * sign <= 0.0, Vec::new());
    for (start, end) in points.iter().zip(points.iter().cycle().skip(1)) {
        kept.extend(is_kept(start).then_some(*start));
        let share = (line - start[axis]) / (end[axis] - start[axis]);
        kept.extend((is_kept(start) != is_kept(end)).then(|| add(*start, scaled(sub(*end, *start), share))));
    }
    kept
}

/// The map's rows, without what lies far beyond a box.
fn rows_up_to(map: &TileMap, bounds: &Bounds) -> Vec<String> {
    let [columns, rows] =
        AXES.map(|axis| ((bounds.high[axis] / map.tile() + AROUND).max(1.0) as usize).min(map.size()[axis]));
    (0..rows as i64)
        .map(|row| (0..columns as i64).map(|column| map.get(column, row).symbol()).collect())
        .collect()
}
