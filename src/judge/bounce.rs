//! Judges the velocity after a bounce. Normals are found in floats, so only cases that are far from a tie are fair.

use super::{Question, START};
use crate::oracle::convex::contact::time_of_touch;
use crate::oracle::convex::estimate::{Estimate, estimate};
use crate::shape::plane::{Point, across, dot, length, magnitude, scaled, shadow, sub, unit};
use crate::shape::{Kind, Outline};

/// By what share of the speed a game's answer may be off.
const TOLERANCE: f64 = 1.0 / 256.0;

/// How a, whose velocity is the question's move, meets b.
pub(crate) struct Encounter {
    /// Those that code may take, from b to a, with the true one first. There are none if the shapes are apart.
    pub normals: Vec<Point>,
    /// Whether it is at the corner of a box, where both parts of the velocity may be turned.
    pub is_at_corner: bool,
    /// Whether all sound code agrees on what happens.
    pub is_fair: bool,
    /// The angle by which sound code may be off a normal.
    rounding: f64,
}

/// The velocity with its part along the normal reversed and scaled by the first factor, and the rest by the second.
pub(crate) fn reflected(velocity: Point, normal: Point, [restitution, friction]: [f64; 2]) -> Point {
    let into = scaled(normal, dot(velocity, normal));
    sub(scaled(sub(velocity, into), friction), scaled(into, restitution))
}

/// How far a's shadow starts beyond the end of b's.
fn gap(a: &Outline, b: &Outline, direction: Point) -> f64 {
    shadow(&a.points, direction)[0] - shadow(&b.points, direction)[1] - a.radius - b.radius
}

/// Both unit normals of each edge.
fn normals(outline: &Outline) -> impl Iterator<Item = Point> {
    let edges = outline.edges().filter(|[start, end]| start != end);
    edges.map(|[start, end]| unit(across(sub(end, start)))).flat_map(|it| [it, scaled(it, -1.0)])
}

impl Question<'_> {
    pub fn encounter(&self) -> Encounter {
        let (velocity, slack, origin) = (self.by(), 4.0 * self.leeway(), self.parts[0].outline.points[0]);
        let [a, b] = [&self.own[0], &self.parts[0]].map(|it| it.outline.moved(scaled(origin, -1.0)));
        if !self.moving(None, None).comes_within(START, 0.0) {
            // Code may look a step ahead, or back.
            let is_fair = !self.comes_within([-1.0, 1.0], slack);
            return Encounter { normals: Vec::new(), is_at_corner: false, is_fair, rounding: 0.0 };
        }
        let (Estimate { clearance, normal }, before) = (estimate(&a, &b), a.moved(scaled(velocity, -1.0)));
        let (radius, closing, earlier) = (a.radius + b.radius, -dot(velocity, normal), estimate(&before, &b));
        let entry = match closing > 0.0 {
            true => before.moved(scaled(velocity, time_of_touch(&before, velocity, &b, 0.0, 1.0))),
            false => before.clone(),
        };
        let at_entry = estimate(&entry, &b);
        let has_same_face = dot(at_entry.normal, normal) > if radius > 0.0 { 0.8 } else { 0.9999 };
        // A step ago it was clear of b or, if it is leaving, not yet through it.
        let was_plain = if closing > 0.0 { earlier.clearance > slack } else { earlier.clearance < clearance };

        let narrowest = self.all().map(|it| it.shape.sizes()[0]).fold(f64::INFINITY, f64::min);
        let edges =
            a.edges().chain(b.edges()).map(|[start, end]| length(sub(end, start))).filter(|&it| it > 0.0);
        let lever = edges.chain((radius > 0.0).then_some(radius + clearance)).fold(f64::INFINITY, f64::min);
        let is_shallow = slack < -clearance && -clearance <= narrowest / 4.0 && lever > 16.0 * slack;

        // On a curve the depth hardly changes with the direction, so code that finds one by the other is far rougher.
        let is_on_face = normals(&a).chain(normals(&b)).any(|it| dot(it, normal) > 1.0 - 1e-12);
        let [of_face, of_curve] = [self.slack, self.leeway()].map(|it| it - self.setup.terms.margin);
        let rounding = match radius > 0.0 && !is_on_face {
            true => (2.0 * of_curve / (radius + clearance).max(f64::MIN_POSITIVE)).sqrt(),
            false => of_face / lever.max(f64::MIN_POSITIVE),
        };
        let ties = |it: &Point| {
            gap(&a, &b, *it) >= clearance - slack || gap(&entry, &b, *it) >= at_entry.clearance - slack
        };
        let faces = self.faces_at_corner(normal, [&a, &entry, &before], &b, slack);
        let all = [normal, at_entry.normal].into_iter().chain(normals(&a).chain(normals(&b)).filter(ties));
        Encounter {
            is_at_corner: !faces.is_empty(),
            normals: all.chain(faces).collect(),
            is_fair: rounding < 1.0 / 16.0
                && is_shallow
                && has_same_face
                && was_plain
                && closing.abs() > length(velocity) / 16.0,
            rounding,
        }
    }

    /// The two faces of a box that meet at the corner where the shapes do: now, as they came to touch, or as seen from
    /// a step ago.
    fn faces_at_corner(
        &self,
        normal: Point,
        [now, entry, before]: [&Outline; 3],
        b: &Outline,
        slack: f64,
    ) -> Vec<Point> {
        let boxes = self.all().filter(|it| it.shape.kind() == Kind::Obb || it.shape.as_box().is_some());
        let mut faces = Vec::new();
        for own in boxes {
            let Some(face) = normals(&own.outline).max_by(|x, y| dot(*x, normal).total_cmp(&dot(*y, normal)))
            else {
                continue;
            };
            for side in [across(face), scaled(across(face), -1.0)] {
                let width = |it: &Outline| -gap(it, it, side);
                let overhangs = |a: &Outline| -gap(a, b, side) <= width(a).min(width(b)) / 2.0 + slack;
                if dot(normal, side) > 1e-9
                    || overhangs(now)
                    || overhangs(entry)
                    || gap(before, b, side) >= -slack
                {
                    faces.extend([face, side]);
                }
            }
        }
        faces
    }

    /// Whether two velocities after this encounter are the same, but for what code may lose.
    pub fn is_same_velocity(&self, encounter: &Encounter, got: Point, want: Point) -> bool {
        let (setup, terms) = (self.setup, &self.setup.terms);
        let of_game = if setup.is_strict { 0.0 } else { TOLERANCE };
        let share = of_game + 2.0 * encounter.rounding + (terms.ulps + 8.0) * setup.format.number.ulp(1.0);
        let slack = share * self.speed() * terms.restitution.max(terms.friction).max(1.0);
        let off = magnitude(sub(got, want));
        off <= slack || (setup.is_integer() && off < 1.0)
    }

    pub fn is_bounce(&self, encounter: &Encounter, got: Point) -> bool {
        let (velocity, terms) = (self.by(), &self.setup.terms);
        let (factors, is) =
            ([terms.restitution, terms.friction], |want| self.is_same_velocity(encounter, got, want));
        let doubt = self.speed() * (TOLERANCE + encounter.rounding);
        let by_normal = |&normal: &Point| {
            let closing = -dot(velocity, normal);
            (closing <= doubt && is(velocity))
                || (closing >= -doubt && is(reflected(velocity, normal, factors)))
        };
        let Some(&normal) = encounter.normals.first() else { return is(velocity) };
        // One face after the other takes the friction off both parts.
        let by_both =
            || [factors[0], factors[0] * factors[1]].into_iter().any(|it| is(scaled(velocity, -it)));
        encounter.normals.iter().any(by_normal)
            || (encounter.is_at_corner && dot(velocity, normal) < 0.0 && by_both())
    }
}
