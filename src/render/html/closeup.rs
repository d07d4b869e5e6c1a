//! Finds what a picture is too coarse to show, and frames it.

use super::view::View;
use crate::exact::AXES;
use crate::model::picture::{Drawing, Drawn, Role, centre, distance};
use crate::shape::Bounds;
use crate::text::number;

/// A length of fewer pixels than this cannot be made out.
const VISIBLE: f64 = 5.0;
/// A browser cannot place an outline well enough to magnify less than this.
const FINEST: f64 = 0.05;

/// A magnified square of the plane.
pub(super) struct Closeup {
    /// Its middle, in the plane.
    pub focus: [f64; 2],
    /// Half its side.
    pub radius: f64,
    /// Relative to the focus, so that a gap which is finer than the floats around it still shows.
    pub shapes: Vec<Drawn>,
    pub caption: String,
}

impl Closeup {
    fn new(drawing: &Drawing, focus: [f64; 2], radius: f64, caption: String) -> Self {
        let relative = |shape: &Drawn| shape.moved(focus.map(|at| -at));
        Self { focus, radius, shapes: drawing.shapes.iter().map(relative).collect(), caption }
    }
}

pub(super) fn closeups(drawing: &Drawing, view: &View) -> Vec<Closeup> {
    let are_boxes = drawing.shapes.iter().all(|shape| shape.outline.is_none());
    let gap = if are_boxes { gap(drawing, view) } else { gap_of_outlines(drawing, view) };
    let can_be_drawn = |closeup: &Closeup| {
        closeup.radius.is_finite() && (are_boxes || view.length(closeup.radius) >= FINEST)
    };
    [gap, error(drawing, view), speck(drawing, view)]
        .into_iter()
        .flatten()
        .filter(can_be_drawn)
        .take(2)
        .collect()
}

fn is_hidden(distance: f64, view: &View) -> bool {
    distance != 0.0 && view.length(distance) < VISIBLE
}

/// A distance to four figures, for a caption.
fn rounded(distance: f64) -> String {
    number(format!("{:.3e}", distance.abs()).parse().unwrap_or(distance))
}

fn separation(apart: f64) -> String {
    format!("{} {}", if apart > 0.0 { "gap" } else { "depth" }, rounded(apart))
}

/// Shapes that all but touch do so at a corner of one of their cores, or a radius away from it.
fn gap_of_outlines(drawing: &Drawing, view: &View) -> Option<Closeup> {
    let apart = drawing.separation.filter(|apart| is_hidden(*apart, view))?;
    let [a, b] = drawing.shapes.first_chunk::<2>()?.each_ref().map(Drawn::to_outline);
    let corners = [(&a, &b), (&b, &a)].into_iter().flat_map(|(own, other)| {
        own.points.iter().map(|&corner| (corner, other.nearest(corner), own.radius))
    });
    let (corner, nearest, radius) =
        corners.min_by(|x, y| distance(x.0, x.1).total_cmp(&distance(y.0, y.1)))?;
    let share = if radius > 0.0 { (radius / distance(corner, nearest)).min(1.0) } else { 0.0 };
    let focus = AXES.map(|axis| corner[axis] + share * (nearest[axis] - corner[axis]));
    Some(Closeup::new(drawing, focus, 3.0 * apart.abs(), separation(apart)))
}

/// The gap or the depth between the first two shapes, which are boxes.
fn gap(drawing: &Drawing, view: &View) -> Option<Closeup> {
    let [first, second, ..] = &drawing.shapes[..] else { return None };
    let (a, b) = (first.bounds, second.bounds);
    let sides = AXES.into_iter().flat_map(|axis| {
        [(axis, true, a.low[axis] - b.high[axis]), (axis, false, b.low[axis] - a.high[axis])]
    });
    let (axis, a_is_above, apart) = sides.max_by(|one, other| one.2.total_cmp(&other.2))?;
    let apart = drawing.separation.or((second.role == Role::Other).then_some(apart))?;
    if !is_hidden(apart, view) {
        return None;
    }
    let mut focus = AXES.map(|axis| a.low[axis].max(b.low[axis]).midpoint(a.high[axis].min(b.high[axis])));
    focus[axis] = if a_is_above { b.high[axis] } else { b.low[axis] };
    let mut closeup = Closeup::new(drawing, focus, 3.0 * apart.abs(), separation(apart));
    // The rounded edge may have lost the gap. Boxes that were moved from it have too, so they are left out.
    let near = &mut closeup.shapes[0].bounds;
    let (edge, exact) =
        if a_is_above { (&mut near.low[axis], apart) } else { (&mut near.high[axis], -apart) };
    if std::mem::replace(edge, exact) != exact {
        closeup.shapes.retain(|shape| !matches!(shape.role, Role::Want | Role::Got));
    }
    Some(closeup)
}

/// The distance between where the box should be and where the subject put it.
fn error(drawing: &Drawing, view: &View) -> Option<Closeup> {
    let (want, got) = (drawing.with_role(Role::Want)?, drawing.with_role(Role::Got)?.bounds);
    let (outline, want) = (want.outline.as_ref(), want.bounds);
    let off = AXES.map(|axis| got.low[axis] - want.low[axis]);
    let axis = usize::from(off[1].abs() > off[0].abs());
    if !is_hidden(off[axis], view) {
        return None;
    }
    let leads_high = drawing.travel.map_or(off[axis], |travel| travel[axis]) > 0.0;
    let mut focus = centre(&want);
    focus[axis] = if leads_high { want.high[axis] } else { want.low[axis] };
    if let Some(outline) = outline {
        let reach = |point: &[f64; 2]| if leads_high { point[axis] } else { -point[axis] };
        focus[1 - axis] = outline.points.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))?[1 - axis];
    }
    Some(Closeup::new(drawing, focus, 3.0 * off[axis].abs(), format!("off by {}", rounded(off[axis]))))
}

/// A box that is little more than a dot in the picture, where it matters most.
fn speck(drawing: &Drawing, view: &View) -> Option<Closeup> {
    let longest = |bounds: &Bounds| bounds.size()[0].max(bounds.size()[1]);
    let mut shapes = [Role::Want, Role::Got, Role::Mover, Role::Other]
        .into_iter()
        .filter_map(|role| drawing.with_role(role));
    let shape = shapes.find(|shape| is_hidden(longest(&shape.bounds) / 3.0, view))?;
    let [width, height] = shape.bounds.size().map(rounded);
    let caption = format!("size {width} by {height}");
    Some(Closeup::new(drawing, centre(&shape.bounds), 2.0 * longest(&shape.bounds), caption))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::html::view::around;

    fn of(drawing: &Drawing) -> Vec<Closeup> {
        closeups(drawing, &View::fitting(&around(drawing.shapes.iter().map(|it| it.bounds)), [400.0, 200.0]))
    }

    fn side_by_side(b_starts: f64) -> Drawing {
        let square = |x: f64| Bounds::new([x, 0.0], [1.0; 2]);
        Drawing::default().with("a", square(0.0), Role::Mover).with("b", square(b_starts), Role::Other)
    }

    #[test]
    fn what_can_be_seen_gets_no_closeup() {
        assert!(of(&side_by_side(1.5).apart_by(0.5)).is_empty());
        assert!(of(&side_by_side(1.0).apart_by(0.0)).is_empty());
    }

    #[test]
    fn a_gap_or_depth_that_rounding_hides_is_shown_exactly() {
        for (apart, caption) in [(1e-30, "gap 1e-30"), (-1e-30, "depth 1e-30")] {
            let [closeup] = &of(&side_by_side(1.0).apart_by(apart))[..] else { panic!("not one closeup") };
            assert_eq!(closeup.caption, caption);
            assert_eq!(closeup.shapes[1].bounds.low[0] - closeup.shapes[0].bounds.high[0], apart);
        }
    }

    #[test]
    fn a_slight_error_is_shown_at_the_leading_face() {
        let drawing =
            side_by_side(3.0).moving_by([4.0, 0.0]).with_outcomes(Some([2.0, 0.0]), Some([1.999, 0.0]));
        let [closeup] = &of(&drawing)[..] else { panic!("not one closeup") };
        assert_eq!((closeup.focus, closeup.caption.as_str()), ([3.0, 0.5], "off by 0.001"));
    }
}
