//! `seam-snag` and `shakes`.

use super::*;

const SNAG: &str = "seam-snag";
const SHAKES: &str = "shakes";

/// A player who runs along tiles of 128, and stops at each of some seams.
#[derive(Clone, Copy)]
struct Runs {
    seams: u32,
    /// Sudden stops in the middle of a tile.
    other_stops: u32,
    still_for: usize,
    short_by: f64,
    above: f64,
    length: u32,
    /// The last two moves before a stop. The others are 4.
    last_moves: f64,
    /// How much lower every second tile is.
    step: f64,
    /// A solid or a pickup, this far beyond each seam.
    ahead: Option<(&'static str, f64)>,
}

const SNAGS: Runs = Runs {
    seams: 4,
    other_stops: 0,
    still_for: 8,
    short_by: 0.0,
    above: 0.0,
    length: 16,
    last_moves: 4.0,
    step: 0.0,
    ahead: None,
};

impl Runs {
    fn story(self) -> Story {
        let tiles =
            (0..12).map(|at| [f64::from(at) * 128.0, 100.0 + f64::from(at % 2) * self.step, 128.0, 32.0]);
        let mut story = Story::among(&Vec::from_iter(tiles));
        let seams = (1..=self.seams).map(|at| f64::from(at) * 128.0);
        for front in seams.chain((0..self.other_stops).map(|at| f64::from(at) * 128.0 + 100.0)) {
            let (stop, y) = (front - 16.0 - self.short_by, 84.0 - self.above);
            let slowing = stop - 2.0 * self.last_moves;
            let xs = run(slowing - 4.0 * f64::from(self.length), 4.0, self.length).chain(run(
                slowing,
                self.last_moves,
                3,
            ));
            let other = |(role, gap): (&str, f64)| json!({ "id": "thing", "rect": [front + gap, 86, 4, 12], role: true });
            let other = self.ahead.map_or(coin(1, [0.0, -900.0, 4.0, 4.0]), other);
            let frames = xs.chain(vec![stop; self.still_for]).map(|x| [hero(x, y), other.clone()]);
            story = story.holding(&["right"]).teleport().frames(frames);
        }
        story
    }
}

#[test]
fn a_snag_is_a_dead_stop_of_eight_frames_right_at_a_seam_of_flush_boxes() {
    limit([7, 8], SNAG, |still_for| Runs { still_for, ..SNAGS }.story());
    limit([1.9, 2.1], SNAG, |last_moves| Runs { last_moves, ..SNAGS }.story());
    limit([0.07, 0.06], SNAG, |short_by| Runs { short_by, ..SNAGS }.story());
    limit([-0.07, -0.06], SNAG, |short_by| Runs { short_by, ..SNAGS }.story());
    limit([2.1, 1.9], SNAG, |above| Runs { above, ..SNAGS }.story());
    limit([0.5, 0.0], SNAG, |step| Runs { step, ..SNAGS }.story());
    Runs { above: -1.0, ..SNAGS }.story().shows(SNAG);
}

#[test]
fn a_solid_within_half_the_size_explains_a_stop_and_a_pickup_does_not() {
    limit([7.9, 8.3], SNAG, |gap| Runs { ahead: Some(("solid", gap)), ..SNAGS }.story());
    Runs { ahead: Some(("pickup", 4.0)), ..SNAGS }.story().shows(SNAG);
}

#[test]
fn stops_at_seams_count_once_there_are_four_and_four_times_as_many_as_others() {
    limit([3, 4], SNAG, |seams| Runs { seams, ..SNAGS }.story());
    limit([2, 1], SNAG, |other_stops| Runs { other_stops, ..SNAGS }.story());
    limit([7, 8], SNAG, |seams| Runs { seams, other_stops: 2, ..SNAGS }.story());
}

#[test]
fn a_player_who_goes_from_tile_to_tile_or_is_never_let_past_does_not_snag() {
    limit([10, 11], SNAG, |length| Runs { length, ..SNAGS }.story());
    let same_seam = |furthest: f64| {
        let mut story = Runs { seams: 1, ..SNAGS }.story();
        let run = story.lines[1..].to_vec();
        (0..3).for_each(|_| story.lines.extend(run.clone()));
        story.teleport().along_x([furthest], 84.0)
    };
    limit([115.9, 116.1], SNAG, same_seam);
}

/// Goes to and fro along the floor, with each of these swings in so many frames.
fn swinging(swings: impl IntoIterator<Item = f64>, frames: u32, body: impl Fn(f64) -> Value) -> Story {
    let moves = swings
        .into_iter()
        .zip([1.0, -1.0].into_iter().cycle())
        .flat_map(|(swing, sign)| vec![sign * swing / f64::from(frames); frames as usize]);
    let places = [0.0].into_iter().chain(moves).scan(40.0, |x, by| {
        *x += by;
        Some(*x)
    });
    Story::among(&[FLOOR]).holding(&[]).frames(places.map(|x| [body(x)]))
}

fn on_floor(x: f64) -> Value {
    hero(x, 84.0)
}

#[test]
fn shaking_is_twelve_turns_in_a_second_of_a_middling_size() {
    limit([12, 13], SHAKES, |swings| swinging(vec![2.0; swings], 1, on_floor));
    limit([6, 5], SHAKES, |frames| swinging([2.0; 30], frames, on_floor));
    limit([0.24, 0.26], SHAKES, |swing| swinging([swing; 20], 1, on_floor));
    limit([8.1, 7.9], SHAKES, |swing| swinging([swing; 20], 1, on_floor));
}

#[test]
fn what_dies_down_or_gets_somewhere_or_is_in_the_open_does_not_shake() {
    limit([3.5, 3.7], SHAKES, |later| swinging([4.0, 4.0].into_iter().chain([later; 11]), 1, on_floor));
    limit([2.0, 1.0], SHAKES, |gain| swinging([4.0, 4.0 + gain].repeat(20), 1, on_floor));
    limit([20.0, 84.0], SHAKES, |y| swinging([2.0; 20], 1, |x| hero(x, y)));
}

#[test]
fn a_body_that_is_no_player_shakes_only_into_a_solid() {
    limit([84.0, 84.5], SHAKES, |y| swinging([2.0; 20], 1, |x| enemy(x, y, 16.0)));
}

#[test]
fn anything_that_moves_nearby_may_be_the_cause_but_for_a_pickup() {
    limit(["solid", "pickup"], SHAKES, |role| {
        let frame = |at: u32| {
            let by = f64::from(at % 2);
            [on_floor(40.0 + by), json!({ "id": "thing", "rect": [56.0 + by, 86, 4, 12], role: true })]
        };
        Story::among(&[FLOOR]).holding(&[]).frames((0..20).map(frame))
    });
}
