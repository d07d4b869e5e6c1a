//! A sighting as a finding, with its picture.

use super::level::Piece;
use super::{Figure, Level, Other, Sighting, code};
use crate::exact::AXES;
use crate::oracle::script::Id;
use crate::picture::{Drawn, Film, Picture, Role, Scenery, Still};
use crate::report::Finding;
use crate::shape::plane::{Point, add, scaled, sub};
use crate::shape::{Bounds, Outline, Shape};
use crate::text::json::{Entries, ToJson};
use crate::text::named::Named;

/// A picture shows this many of the body's sizes around its way, and at most this many solids and bodies.
const AROUND: f64 = 4.0;
const MOST_SHOWN: usize = 400;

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
        let now = Figure::of(&self.now);
        let mut way = self.before.as_ref().map_or(now.bounds, |before| before.bounds().union(&now.bounds));
        if let Some(Bounds { low, high }) = level.bounds.filter(|_| self.code == code::LEAVES) {
            let exit = AXES.map(|axis| now.centre()[axis].max(low[axis]).min(high[axis]));
            way = way.union(&Bounds::new(exit, [0.0; 2]));
        }
        let window = way.grown((AROUND * now.longer_side()).max(Figure::from(way).longer_side() / 2.0));
        let still = |shape: &Shape| Still {
            number: self.frame,
            keys: String::new(),
            bodies: vec![Drawn::of(name(self.id), shape, Role::Mover)],
        };
        let mut last = still(&self.now);
        let shown = others.iter().filter(|it| it.role.solid || self.other == Some(it.id));
        let shown = shown.filter_map(|it| drawn(name(it.id), &it.figure, &window, role_of(it.role)));
        last.bodies.extend(shown.take(MOST_SHOWN));
        Picture::Level(Film {
            window,
            scenery: scenery(level, &window, MOST_SHOWN),
            has_map: level.map.is_some(),
            lines: self.lines(level, &window),
            stills: self.before.iter().map(still).chain([last]).collect(),
        })
    }

    /// The seam that the body stops at, or the edges that it has left.
    pub fn lines(&self, level: &Level, window: &Bounds) -> Vec<(Bounds, &'static str)> {
        let (now, mut lines) = (Figure::of(&self.now), Vec::new());
        if self.code == code::SNAG {
            let (near, mut boxes) = (now.bounds.grown(now.shorter_side() / 4.0), Vec::new());
            level.visit(&near, |it| boxes.extend(it.figure.outline.is_none().then_some(it.figure.bounds)));
            boxes.truncate(MOST_SHOWN);
            for (index, a) in boxes.iter().enumerate() {
                let seams = boxes[..index].iter().filter_map(|b| shared(a, b));
                let is_line = |it: &Bounds| it.size().iter().filter(|side| **side == 0.0).count() == 1;
                lines.extend(seams.filter(|it| is_line(it) && it.meets(&near)).map(|it| (it, "the seam")));
            }
        }
        if let Some(Bounds { low, high }) = level.bounds.filter(|_| self.code == code::LEAVES) {
            for corner in [[low[0], high[1]], [high[0], low[1]]] {
                let edges = [Bounds { low, high: corner }, Bounds { low: corner, high }];
                lines.extend(edges.map(|edge| (edge, "the edge of the bounds")));
            }
        }
        lines.iter().filter_map(|(line, meaning)| Some((shared(line, window)?, *meaning))).collect()
    }
}

/// Of any body but the one that a picture is about.
pub(crate) fn role_of(role: super::Role) -> Role {
    match (role.solid, role.one_way) {
        (false, _) => Role::Other,
        (true, None) => Role::Scenery,
        (true, Some(_)) => Role::Platform,
    }
}

fn shared(a: &Bounds, b: &Bounds) -> Option<Bounds> {
    let spans = AXES.map(|axis| [a.low[axis].max(b.low[axis]), a.high[axis].min(b.high[axis])]);
    a.meets(b).then(|| Bounds::from_spans(spans))
}

/// The level as far as it lies in a window, and whether each part is one-way. Boxes in a row are joined.
pub(crate) fn scenery(level: &Level, window: &Bounds, most: usize) -> Scenery {
    let mut all = Scenery::new();
    level.visit(window, |Piece { figure, one_way, .. }| {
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
    match figure.outline.as_deref() {
        _ if !figure.bounds.meets(window) => None,
        None => Some(Drawn::rect(label, shared(&figure.bounds, window)?, role)),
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

/// A shape for a sentence, without the digits that nobody reads.
fn spelled(shape: &Shape) -> String {
    let (mut short, scale) = (shape.clone(), if shape.bounds().size()[0] < 4.0 { 1e4 } else { 100.0 });
    for number in short.numbers_mut() {
        if let crate::exact::Num::Float(value) = number {
            *value = Some((*value * scale).round() / scale)
                .filter(|it| it.is_finite() && *it != 0.0)
                .unwrap_or(*value);
        }
    }
    crate::script::timeline::spelled(&short)
}
