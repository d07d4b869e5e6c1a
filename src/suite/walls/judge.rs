//! Puts a move among walls to the judge of moves, and gives its classes and its codes.

use super::WallsCase;
use crate::exact::{AXES, Num, Vector};
use crate::judge::moves::{self, Step, Tolerance};
use crate::model::verdict::class_if;
use crate::model::{Code, Verdict};
use crate::oracle::solids::{Face, Solids, Surface, depth};
use crate::oracle::walls::Room;
use crate::setup::Setup;
use crate::setup::lattice::is_power_of_two_or_zero;
use crate::shape::{Aabb, Bounds};

pub(super) mod code {
    crate::model::codes! {
        ENDS_INSIDE = "ends-inside-wall",
            "The box ends inside a wall.",
            "Not every wall is tested on every leg: the first one found is taken for the nearest, or the slide is not swept.";
        THROUGH = "passes-through-wall" part of ["ends-inside-wall"],
            "The box ends beyond a wall that was in its way.",
            "Only the end of the move is tested, or a wall is taken that is not the nearest.";
        SEAM = "seam-snag" part of ["ends-inside-wall", "passes-through-wall"],
            "The box stops at the seam between two flush walls.",
            "A wall that is only touched counts as a hit, or a corner wins against the face that is met at the same time.";
        SHORT = "stopped-short" part of ["seam-snag", "ends-inside-wall", "passes-through-wall"],
            "The box stops although nothing is in its way.",
            "A wall that is only touched, or that lies behind the box, counts as a hit; or the rest of the move is dropped.";
        WRONG = "wrong-move" part of ["ends-inside-wall", "passes-through-wall", "seam-snag", "stopped-short"],
            "The box ends where its move cannot take it.",
            "It is pushed out after the move instead of being stopped, or more than the rest of the move is slid.";
    }
}

pub(super) mod class {
    use crate::model::verdict::{FAR_HINT, ROOM};

    crate::model::classes! {
        FREE = "free" needs ROOM;
        BLOCKED = "blocked" needs ROOM;
        INNER_CORNER = "inner-corner" needs ROOM, hint "It fails only where walls stop both axes.";
        SEAM = "seam" needs ROOM;
        TUNNELLING = "tunnelling" needs ROOM, hint "It fails only where the whole move would clear the wall.";
        SEVERAL = "several-in-the-way" needs ROOM, hint "It fails only with several walls in the way.";
        FAR = "far", hint FAR_HINT;
    }
}

pub(super) fn judge(setup: &Setup, case: &WallsCase, room: &Room, answer: &Vector) -> Verdict {
    let (magnitude, terms) = (case.magnitude(), &setup.terms);
    let (from, asked, moved) = (case.a.written_bounds(), case.da.map(Num::approx), answer.map(Num::approx));
    let walls: Vec<Bounds> = case.walls.iter().map(|wall| Aabb::new(wall).bounds).collect();
    let way = from.union(&from.moved(asked));
    let sizes = walls.iter().filter(|wall| wall.meets(&way)).chain([&from]).map(Bounds::size);
    let eased = sizes.map(|[x, y]| setup.tolerance(x.min(y), x.max(y))).fold(0.0, f64::max);
    let (solids, rounding) = (Solids::Walls(&walls), setup.slack_in_steps(magnitude, 1.0));
    let slack = rounding + eased;
    let mut faces = [Vec::new(), Vec::new()];
    for axis in AXES {
        solids.add_faces(&mut faces[axis], &from, &way.grown(4.0 * slack), axis, asked[axis] >= 0.0);
    }
    let want = room.travel(terms.response).map(|part| part.approx());
    let classes = classes(room, &walls, &from, &faces, [asked, want], rounding)
        | class_if(magnitude > 4096.0, class::FAR);

    // The answer is a move, so a box that came to a floor by a sum that rounds may be a hair inside it.
    let on_grid = is_on_grid(setup, case, magnitude);
    let rounds = asked.map(|part| !(on_grid && is_power_of_two_or_zero(part)));
    for axis in AXES.into_iter().filter(|&axis| moved[1 - axis].abs() > rounding) {
        if rounds[1 - axis] {
            faces[axis].iter_mut().for_each(|face| face.surface = Surface::Wall);
        }
    }
    let is_sharp = [on_grid && terms.margin == 0.0; 2];
    let stops_sharp = rounds.map(|rounds| !rounds && terms.margin == 0.0);
    let tolerance =
        Tolerance { slack, hidden: [0.0; 2], grid: 0.0, pixel: 0.0, depth: slack, is_sharp, stops_sharp };
    let step = Step {
        terms,
        solids,
        tolerance,
        from,
        to: from.moved(moved),
        asked,
        moved,
        faces: &faces,
        rests: false,
    };
    let is_reference = AXES.into_iter().all(|axis| (moved[axis] - want[axis]).abs() <= slack);
    Verdict::new(classes, if is_reference { None } else { step.fault().map(|fault| name(&step, fault)) })
}

/// This suite has fewer codes than the judge tells apart.
fn name(step: &Step<'_>, fault: &'static Code) -> &'static Code {
    let names = [
        (moves::code::THROUGH, code::THROUGH),
        (moves::code::SEAM, code::SEAM),
        (moves::code::CORNER, code::SHORT),
        (moves::code::STUCK, code::SHORT),
        (moves::code::SHORT, code::SHORT),
        (moves::code::GAP, code::SHORT),
    ];
    match names.into_iter().find(|(wider, _)| *wider == fault) {
        _ if step.solids.hold(&step.to, step.tolerance.depth) => code::ENDS_INSIDE,
        found => found.map_or(code::WRONG, |(_, own)| own),
    }
}

/// Whether all numbers are multiples of one unit so coarse that their sums and halves are exact.
fn is_on_grid(setup: &Setup, case: &WallsCase, magnitude: f64) -> bool {
    let unit = 4.0 * setup.format.number.ulp(magnitude);
    let fields = case.walls.iter().chain([&case.a]).flat_map(|rect| &rect.fields).chain(&case.da);
    fields.map(|field| field.approx() / unit).all(|count| count == count.trunc())
}

fn classes(
    room: &Room,
    walls: &[Bounds],
    from: &Bounds,
    faces: &[Vec<Face>; 2],
    [asked, want]: [[f64; 2]; 2],
    slack: f64,
) -> u64 {
    let has_face = |axis: usize, fits: &dyn Fn(&Face, f64, f64) -> bool| {
        let fits = |face: &Face| fits(face, want[axis].abs() - face.gap, face.overlap([want[1 - axis]; 2]));
        asked[axis] != 0.0 && faces[axis].iter().any(fits)
    };
    let stops =
        |axis| has_face(axis, &|face, past, beside| face.stops() && past.abs() <= slack && beside > slack);
    let passes_seam = |axis| {
        has_face(axis, &|face, past, beside| {
            !face.stops() && face.gap >= -slack && past > slack && beside.abs() <= slack
        })
    };
    let in_the_way = || walls.iter().zip(&room.paths).filter(|(_, path)| path.penetrates());
    (if want == asked { class::FREE } else { class::BLOCKED })
        | class_if(stops(0) && stops(1), class::INNER_CORNER)
        | class_if(passes_seam(0) || passes_seam(1), class::SEAM)
        | class_if(in_the_way().any(|(wall, _)| depth(&from.moved(asked), wall) <= 0.0), class::TUNNELLING)
        | class_if(in_the_way().nth(1).is_some(), class::SEVERAL)
}
