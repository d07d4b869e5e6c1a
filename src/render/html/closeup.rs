//! Finds what a picture is too coarse to show, and frames it.

use super::view::{View, centre};
use crate::geometry::{AXES, Bounds};
use crate::suite::shared::picture::{Drawing, Role, Shape};
use crate::text::number;

/// A length of fewer pixels than this cannot be made out.
const VISIBLE: f64 = 5.0;

/// A magnified square of the plane.
pub(super) struct Closeup {
    /// Its middle, in the plane.
    pub focus: [f64; 2],
    /// Half its side.
    pub radius: f64,
    /// Relative to the focus, so that a gap which is finer than the floats around it still shows.
    pub shapes: Vec<Shape>,
    pub caption: String,
}

impl Closeup {
    fn new(drawing: &Drawing, focus: [f64; 2], radius: f64, caption: String) -> Self {
        let relative =
            |shape: &Shape| Shape { bounds: shape.bounds.moved(focus.map(|at| -at)), ..shape.clone() };
        Self { focus, radius, shapes: drawing.shapes.iter().map(relative).collect(), caption }
    }
}

pub(super) fn closeups(drawing: &Drawing, view: &View) -> Vec<Closeup> {
    let found = [gap(drawing, view), error(drawing, view), speck(drawing, view)].into_iter().flatten();
    found.filter(|closeup| closeup.radius.is_finite()).take(2).collect()
}

fn is_hidden(distance: f64, view: &View) -> bool {
    distance != 0.0 && view.length(distance) < VISIBLE
}

fn with_role(drawing: &Drawing, role: Role) -> Option<&Shape> {
    drawing.shapes.iter().find(|shape| shape.role == role)
}

/// A distance to four figures, for a caption.
fn rounded(distance: f64) -> String {
    number(format!("{:.3e}", distance.abs()).parse().unwrap_or(distance))
}

/// The gap or the depth between the first two shapes.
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
    let caption = format!("{} {}", if apart > 0.0 { "gap" } else { "depth" }, rounded(apart));
    let mut closeup = Closeup::new(drawing, focus, 3.0 * apart.abs(), caption);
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
    let (want, got) = (with_role(drawing, Role::Want)?.bounds, with_role(drawing, Role::Got)?.bounds);
    let off = AXES.map(|axis| got.low[axis] - want.low[axis]);
    let axis = usize::from(off[1].abs() > off[0].abs());
    if !is_hidden(off[axis], view) {
        return None;
    }
    let leads_high = drawing.travel.map_or(off[axis], |travel| travel[axis]) > 0.0;
    let mut focus = centre(&want);
    focus[axis] = if leads_high { want.high[axis] } else { want.low[axis] };
    Some(Closeup::new(drawing, focus, 3.0 * off[axis].abs(), format!("off by {}", rounded(off[axis]))))
}

/// A box that is little more than a dot in the picture, where it matters most.
fn speck(drawing: &Drawing, view: &View) -> Option<Closeup> {
    let longest = |bounds: &Bounds| bounds.size()[0].max(bounds.size()[1]);
    let mut shapes = [Role::Want, Role::Got, Role::Mover, Role::Other]
        .into_iter()
        .filter_map(|role| with_role(drawing, role));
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
