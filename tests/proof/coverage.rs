//! A played game is said to have tested only what a body has met.

use hitproof::Xywh;
use hitproof::play::{Body, Driver, Frame, Level};

const HERO_Y: f64 = 16.0;

/// A hero who walks to and fro on a roof, which is a body.
struct Roof {
    x: f64,
    frame: u32,
    roof_y: f64,
    sway: f64,
}

impl Driver for Roof {
    fn level(&self) -> Level {
        Level::new().solids(&[0.0, 200.0].map(|x| Xywh::new(x, 0.0, 16.0, 32.0)))
    }

    fn step(&mut self, keys: &[&str], _: f64) -> Frame {
        let way = f64::from(keys.contains(&"right")) - f64::from(keys.contains(&"left"));
        (self.x, self.frame) = ((self.x + 2.0 * way).clamp(16.0, 184.0), self.frame + 1);
        let roof_x = self.sway * f64::from((self.frame % 40).abs_diff(20)) - 50.0;
        Frame::new([
            Body::new("hero", &Xywh::new(self.x, HERO_Y, 16.0, 16.0)).player(),
            Body::new("roof", &Xywh::new(roof_x, self.roof_y, 300.0, 16.0)).solid(),
        ])
    }
}

#[test]
fn moving_solids_are_tested_only_if_one_moves_and_is_met() {
    let is_tested = |gap: f64, sway: f64| {
        let game = || Roof { x: 100.0, frame: 0, roof_y: HERO_Y + 16.0 + gap, sway };
        let report = hitproof::play(game, &["left", "right"]).frames(2_000).run().unwrap();
        report.assert();
        report.suites[0].untested.iter().all(|it| it.name != "moving-solids")
    };
    assert_eq!([is_tested(0.0, 1.0), is_tested(0.0, 0.0), is_tested(100.0, 1.0)], [true, false, false]);
}
