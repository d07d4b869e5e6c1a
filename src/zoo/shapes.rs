//! The helpers that every game has. The zoo keeps its own, so that it shares no mistake with the oracle.

use crate::Corners;

pub(super) type Rect = Corners<f64>;
pub(super) type Vector = [f64; 2];

/// The low and the high edge on an axis.
pub(super) fn span(rect: Rect, axis: usize) -> [f64; 2] {
    if axis == 0 { [rect.x0, rect.x1] } else { [rect.y0, rect.y1] }
}

pub(super) fn centre(rect: Rect) -> Vector {
    [(rect.x0 + rect.x1) / 2.0, (rect.y0 + rect.y1) / 2.0]
}

pub(super) fn shifted(rect: Rect, [dx, dy]: Vector) -> Rect {
    Rect::new(rect.x0 + dx, rect.y0 + dy, rect.x1 + dx, rect.y1 + dy)
}

pub(super) fn grown(rect: Rect, by: f64) -> Rect {
    Rect::new(rect.x0 - by, rect.y0 - by, rect.x1 + by, rect.y1 + by)
}

/// Whether the interiors meet.
pub(super) fn overlaps(a: Rect, b: Rect) -> bool {
    a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1
}

/// Whether the boxes overlap or touch.
pub(super) fn touches(a: Rect, b: Rect) -> bool {
    a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1
}

/// Whether the outlines meet, which those of a box and one inside it do not.
pub(super) fn outlines_meet(a: Rect, b: Rect) -> bool {
    let holds = |outer: Rect, inner: Rect| {
        outer.x0 < inner.x0 && inner.x1 < outer.x1 && outer.y0 < inner.y0 && inner.y1 < outer.y1
    };
    overlaps(a, b) && !holds(a, b) && !holds(b, a)
}

/// The times between which a span that moves by `d` overlaps one at rest.
pub(super) fn window([a0, a1]: [f64; 2], d: f64, [b0, b1]: [f64; 2]) -> Option<[f64; 2]> {
    if d == 0.0 {
        return (a0 < b1 && b0 < a1).then_some([f64::NEG_INFINITY, f64::INFINITY]);
    }
    let (first, second) = ((b0 - a1) / d, (b1 - a0) / d);
    Some([first.min(second), first.max(second)])
}

/// If `a` penetrates `b` during its move, the time at which it begins to on each axis.
pub(super) fn entries(a: Rect, d: Vector, b: Rect) -> Option<Vector> {
    let (x, y) = (window(span(a, 0), d[0], span(b, 0))?, window(span(a, 1), d[1], span(b, 1))?);
    (x[0].max(y[0]).max(0.0) < x[1].min(y[1]).min(1.0)).then_some([x[0], y[0]])
}
