//! The tile map, and how a body or a bullet moves through it.

use crate::bug;
use crate::geometry::Rect;

pub const TILE: f64 = 16.0;
/// No body moves further in one step.
pub const FASTEST: f64 = 7.0;
/// An overlap of less than this is rounding.
const EPSILON: f64 = 1e-6;

pub struct Level {
    pub rows: Vec<String>,
}

impl Level {
    fn get(&self, column: i64, row: i64) -> u8 {
        let line = usize::try_from(row).ok().and_then(|row| self.rows.get(row));
        line.and_then(|line| line.as_bytes().get(usize::try_from(column).ok()?).copied()).unwrap_or(b'.')
    }

    /// The tiles that a box reaches into, each with its square.
    fn tiles_in(&self, area: Rect) -> Vec<(u8, Rect)> {
        let far = if bug::is_on("far-edge-inclusive") { 0.0 } else { EPSILON };
        let span = |low: f64, high: f64| {
            ((low + EPSILON) / TILE).floor() as i64..=((high - far) / TILE).floor() as i64
        };
        let (columns, rows) = (span(area.x, area.right()), span(area.y, area.bottom()));
        let is_tested = |row: &i64| !bug::is_on("corners-only") || row == rows.start() || row == rows.end();
        let square =
            |column: i64, row: i64| Rect { x: column as f64 * TILE, y: row as f64 * TILE, w: TILE, h: TILE };
        let places =
            rows.clone().filter(is_tested).flat_map(|row| columns.clone().map(move |column| (column, row)));
        places.map(|(column, row)| (self.get(column, row), square(column, row))).collect()
    }

    /// Lifts a body out of the ground, and says whether it was in it. Its feet were at `feet` before it moved.
    fn stand(&self, body: &mut Rect, feet: f64, falls: bool) -> bool {
        let is_above = |top: f64| match () {
            () if bug::is_on("platform-pulls-up") => body.bottom() < top + TILE / 2.0,
            () if bug::is_on("platform-lets-go") => feet < top,
            () => feet <= top + EPSILON,
        };
        let tops = self.tiles_in(*body).into_iter().filter_map(|(tile, square)| match tile {
            b'#' => Some(square.y),
            b'-' if falls && is_above(square.y) => Some(square.y),
            b'/' => Some(square.y + (square.right() - body.right()).max(0.0)),
            b'\\' => Some(square.y + (body.x - square.x).max(0.0)),
            _ => None,
        });
        let ground = tops.filter(|&top| top < body.bottom()).reduce(f64::min);
        body.y = ground.map_or(body.y, |top| top - body.h);
        ground.is_some()
    }

    /// Moves a body on x and then on y, and says whether it has landed.
    pub fn move_body(&self, body: &mut Rect, [dx, dy]: [f64; 2]) -> bool {
        let way = Rect { x: body.x + dx.min(0.0), w: body.w + dx.abs(), ..*body };
        let is_on_slope = self.tiles_in(way).iter().any(|(tile, _)| b"/\\".contains(tile));
        let climbs_to = body.bottom() - if is_on_slope { dx.abs() + EPSILON } else { -EPSILON };
        let start = *body;
        body.x += dx;
        for (_, wall) in
            self.tiles_in(*body).into_iter().filter(|(tile, square)| *tile == b'#' && square.y < climbs_to)
        {
            if dx > 0.0 {
                body.x = body.x.min(wall.x - body.w);
            } else if dx < 0.0 {
                body.x = body.x.max(wall.right());
            }
        }
        if is_on_slope && !bug::is_on("slopes-lift-only-falls") {
            self.stand(body, body.bottom(), false);
            let lacks_headroom = self.tiles_in(*body).iter().any(|(tile, _)| *tile == b'#');
            if lacks_headroom {
                *body = start;
            }
        }

        let feet = body.bottom();
        body.y += dy;
        if dy < 0.0 && !bug::is_on("no-ceiling") {
            for (_, ceiling) in self.tiles_in(*body).into_iter().filter(|(tile, _)| *tile == b'#') {
                body.y = body.y.max(ceiling.bottom());
            }
        }
        dy > 0.0 && self.stand(body, feet, true)
    }

    /// The share of its move after which a bullet meets a solid tile.
    pub fn meets_ray(&self, from: [f64; 2], by: [f64; 2]) -> Option<f64> {
        let end = [from[0] + by[0], from[1] + by[1]];
        let start = if bug::is_on("bullets-skip-walls") { end } else { from };
        let [x, y] = [0, 1].map(|axis| start[axis].min(end[axis]) - 1.0);
        let [w, h] = [0, 1].map(|axis| (start[axis] - end[axis]).abs() + 2.0);
        let solids = self.tiles_in(Rect { x, y, w, h }).into_iter().filter(|(tile, _)| *tile == b'#');
        solids.filter_map(|(_, square)| square.meets_ray(from, by)).reduce(f64::min)
    }
}
