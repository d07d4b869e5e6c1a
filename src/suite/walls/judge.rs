//! Judges a move by retracing it: each leg must be clear, and must end at its goal or at a wall.

use super::WallsCase;
use crate::contract::Response;
use crate::exact::{AXES, Exact, Num, Ratio};
use crate::model::lattice::is_power_of_two_or_zero;
use crate::model::verdict::class_if;
use crate::model::{Code, Setup, Verdict};
use crate::oracle::sweep::{Path, Window};
use crate::oracle::walls::Room;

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

type Point = [Exact; 2];

/// Retraces one answer. Positions are moves from the start.
struct Tracer<'a> {
    /// The walls near the move.
    paths: Vec<&'a Path>,
    d: &'a Point,
    slack: Exact,
    /// Whether moving on this axis rounds in sensible code. Positions on the other axis are exact.
    rounds: [bool; 2],
    has_margin: bool,
}

pub(super) fn judge(setup: &Setup, case: &WallsCase, room: &Room, end: &Point) -> Verdict {
    let magnitude = case.magnitude();
    let slack = setup.slack(magnitude);
    let start = case.a.written_bounds();
    let reach = start.union(&start.moved(case.da.map(Num::approx))).grown(4.0 * slack + magnitude * 1e-15);
    let near = room
        .paths
        .iter()
        .zip(&case.walls)
        .filter(|(_, wall)| !wall.has_negative_size() && wall.written_bounds().meets(&reach));
    let on_grid = is_on_grid(setup, case, magnitude);
    let tracer = Tracer {
        paths: near.map(|(path, _)| path).collect(),
        d: &room.d,
        slack: slack.into(),
        rounds: case.da.map(|part| !(on_grid && is_power_of_two_or_zero(part.approx()))),
        has_margin: setup.terms.margin > 0.0,
    };
    let want =
        room.travel(setup.terms.response).map(|part| Exact::from(part.approx().clamp(f64::MIN, f64::MAX)));
    let passes = (tracer.near(&end[0], &want[0]) && tracer.near(&end[1], &want[1]))
        || tracer.follows(setup.terms.response, end);
    let fault = (!passes).then(|| tracer.name_fault(room, end, &want));
    Verdict::new(tracer.classes(&want) | class_if(magnitude > 4096.0, class::FAR), fault)
}

/// Whether all numbers are multiples of one unit so coarse that their sums and halves are exact.
fn is_on_grid(setup: &Setup, case: &WallsCase, magnitude: f64) -> bool {
    let unit = 4.0 * setup.format.number.ulp(magnitude);
    let fields = case.walls.iter().chain([&case.a]).flat_map(|rect| &rect.fields).chain(&case.da);
    fields.map(|field| field.approx() / unit).all(|count| count == count.trunc())
}

fn with(point: &Point, axis: usize, value: &Exact) -> Point {
    let mut changed = point.clone();
    changed[axis] = value.clone();
    changed
}

fn strictly_in(window: &Window, at: &Exact) -> bool {
    window.low < *at && *at < window.high
}

impl Tracer<'_> {
    const START: Point = [Exact::ZERO; 2];

    fn near(&self, a: &Exact, b: &Exact) -> bool {
        (a - b).abs() <= self.slack
    }

    fn follows(&self, response: Response, end: &Point) -> bool {
        let in_turn = |first: usize| {
            let turn = with(&Self::START, first, &end[first]);
            self.goes_along(first, &Self::START, &turn) && self.goes_along(1 - first, &turn, end)
        };
        match response {
            Response::XThenY | Response::Other => in_turn(0),
            Response::YThenX => in_turn(1),
            _ if self.near(&end[0], &self.d[0])
                && self.near(&end[1], &self.d[1])
                && self.is_clear(&Self::START, end) =>
            {
                true
            }
            Response::Stop => {
                self.is_on_line(end)
                    && self.is_clear(&Self::START, end)
                    && AXES.into_iter().any(|axis| self.is_blocked(axis, end, true))
            }
            Response::Slide => AXES.into_iter().any(|axis| self.slides(axis, end)),
        }
    }

    /// Whether the straight move was stopped across `axis`, and the rest of it made along the wall.
    fn slides(&self, axis: usize, end: &Point) -> bool {
        if self.d[axis].sign().is_eq() {
            return false;
        }
        // Rounding may have stopped it a little before or after the face, which on a shallow move is far along it.
        let faces = self
            .paths
            .iter()
            .map(|path| path.0[axis].near_and_far().0)
            .filter(|face| self.near(face, &end[axis]));
        faces.chain([&end[axis]]).any(|reached| {
            let t = Ratio::new(reached, &self.d[axis]).clamp(Ratio::ZERO, Ratio::ONE);
            let turn = with(end, 1 - axis, &Exact::from(t.times(&self.d[1 - axis]).approx()));
            self.is_clear(&Self::START, &turn)
                && self.is_blocked(axis, &turn, true)
                && self.goes_along(1 - axis, &turn, end)
        })
    }

    /// Whether a leg along one axis is clear, and ends at its goal or at a wall.
    fn goes_along(&self, axis: usize, from: &Point, to: &Point) -> bool {
        let ends_well = self.near(&to[axis], &self.d[axis]) || self.is_blocked(axis, to, false);
        self.is_between(axis, &from[axis], &to[axis]) && ends_well && self.is_clear(from, to)
    }

    /// Whether `at` lies between `from` and the goal.
    fn is_between(&self, axis: usize, from: &Exact, at: &Exact) -> bool {
        from.min(&self.d[axis]) - &self.slack <= *at && *at <= from.max(&self.d[axis]) + &self.slack
    }

    fn is_on_line(&self, at: &Point) -> bool {
        let [dx, dy] = self.d;
        (&at[0] * dy - &at[1] * dx).abs() <= &self.slack * (dx.abs() + dy.abs())
            && AXES.into_iter().all(|axis| self.is_between(axis, &Exact::ZERO, &at[axis]))
    }

    fn is_clear(&self, from: &Point, to: &Point) -> bool {
        !self.paths.iter().any(|path| leg(path, from, to).must_penetrate(&self.slack))
    }

    /// Whether a wall stops a move along `axis` here. `straight` says that the other axis moves too.
    fn is_blocked(&self, axis: usize, at: &Point, straight: bool) -> bool {
        let other = 1 - axis;
        let diagonal = straight && self.d[other].sign().is_ne();
        let uncertain = self.rounds[other] || (diagonal && self.rounds[axis]);
        let stops = |path: &&Path| {
            let across = &path.0[other];
            if !self.near(path.0[axis].near_and_far().0, &at[axis])
                || !path.may_be_beside(other, &at[other], &self.slack)
            {
                return false;
            }
            // At the start nothing has been rounded yet.
            let rounded = uncertain && at[other].abs() > self.slack;
            let side = if self.near(&across.low, &at[other]) { &across.low } else { &across.high };
            let by_corner = self.near(side, &at[other]);
            !by_corner
                || rounded
                || (!self.is_seam(axis, at, side, *side == across.low) && (diagonal || self.has_margin))
        };
        self.d[axis].sign().is_ne() && self.paths.iter().any(stops)
    }

    /// Whether the box lies against a face, beside its move along `axis`, that is flush with `side`.
    fn is_seam(&self, axis: usize, at: &Point, side: &Exact, low: bool) -> bool {
        self.paths.iter().any(|path| {
            let (along, across) = (&path.0[axis], &path.0[1 - axis]);
            let is_flush = side == if low { &across.low } else { &across.high };
            is_flush
                && strictly_in(along, &at[axis])
                && !self.near(&along.low, &at[axis])
                && !self.near(&along.high, &at[axis])
        })
    }

    /// Whether the box stands at the corner of a wall that continues the face which it lies against.
    fn is_at_seam(&self, at: &Point) -> bool {
        let at_corner = |path: &&Path, axis: usize| {
            let across = &path.0[1 - axis];
            let mut sides = [(&across.low, true), (&across.high, false)].into_iter();
            self.d[axis].sign().is_ne()
                && self.near(path.0[axis].near_and_far().0, &at[axis])
                && sides
                    .any(|(side, low)| self.near(side, &at[1 - axis]) && self.is_seam(axis, at, side, low))
        };
        self.paths.iter().any(|path| at_corner(path, 0) || at_corner(path, 1))
    }

    fn name_fault(&self, room: &Room, end: &Point, want: &Point) -> &'static Code {
        let further = |axis: usize| end[axis].abs() > want[axis].abs() + &self.slack;
        let blocked = !(self.near(&want[0], &self.d[0]) && self.near(&want[1], &self.d[1]));
        if room.paths.iter().any(|path| leg(path, end, end).must_penetrate(&self.slack)) {
            code::ENDS_INSIDE
        } else if !AXES.into_iter().all(|axis| self.is_between(axis, &Exact::ZERO, &end[axis])) {
            code::WRONG
        } else if blocked && (further(0) || further(1)) {
            let turns = [Self::START, with(&Self::START, 0, &end[0]), with(&Self::START, 1, &end[1])];
            let is_reachable = self.is_clear(want, end)
                || turns.iter().any(|turn| self.is_clear(&Self::START, turn) && self.is_clear(turn, end));
            if is_reachable { code::WRONG } else { code::THROUGH }
        } else if self.is_at_seam(end) {
            code::SEAM
        } else {
            code::SHORT
        }
    }

    fn classes(&self, want: &Point) -> u64 {
        let in_the_way: Vec<&&Path> = self.paths.iter().filter(|path| path.penetrates()).collect();
        let touches = |axis: usize| {
            let faces = self.paths.iter().filter(|path| strictly_in(&path.0[1 - axis], &want[1 - axis]));
            self.d[axis].sign().is_ne()
                && faces.into_iter().any(|path| *path.0[axis].near_and_far().0 == want[axis])
        };
        // The box ends against a face, and came along it past the start of that wall.
        let passed_seam = |axis: usize| {
            self.paths.iter().any(|path| {
                let (entry, across) = (path.0[axis].near_and_far().0, &path.0[1 - axis]);
                let at = with(want, axis, entry);
                let sides = [(&across.low, true), (&across.high, false)];
                *entry != want[axis]
                    && Exact::ZERO.min(want[axis].clone()) <= *entry
                    && *entry <= Exact::ZERO.max(want[axis].clone())
                    && sides
                        .into_iter()
                        .any(|(side, low)| *side == want[1 - axis] && self.is_seam(axis, &at, side, low))
            })
        };
        (if want == self.d { class::FREE } else { class::BLOCKED })
            | class_if(touches(0) && touches(1), class::INNER_CORNER)
            | class_if(passed_seam(0) || passed_seam(1), class::SEAM)
            | class_if(
                in_the_way.iter().any(|path| !leg(path, self.d, self.d).penetrates()),
                class::TUNNELLING,
            )
            | class_if(in_the_way.len() > 1, class::SEVERAL)
    }
}

/// The path against the same wall from one position to another.
fn leg(path: &Path, from: &Point, to: &Point) -> Path {
    let window = |axis: usize| Window {
        low: &path.0[axis].low - &from[axis],
        high: &path.0[axis].high - &from[axis],
        d: &to[axis] - &from[axis],
    };
    Path([window(0), window(1)])
}
