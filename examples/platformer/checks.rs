//! All that joins the game to hitproof.

use hitproof::contract::{DamageKind, Rule, YAxis};
use hitproof::shapes::{self, Circle};
use hitproof::world::{Body, Hit, Id, World};
use hitproof::{Capability, Check, Contract, Error, Form, Impact, Rectangle, Report, TileMap};

use crate::damage::{Damage, Target};
use crate::game::{Game, Keys, PLAYER, Player};
use crate::geometry::Rect;
use crate::level::{FASTEST, Level, TILE};

pub const CHECKS: [&str; 7] =
    ["boxes", "coins", "bullets-and-boxes", "bullets-and-walls", "movement", "hazards", "recording"];

impl Rectangle for Rect {
    type Number = f64;
    const FORM: Form = Form::Xywh;

    fn from_fields([x, y, w, h]: [f64; 4]) -> Self {
        Self { x, y, w, h }
    }

    fn fields(self) -> [f64; 4] {
        [self.x, self.y, self.w, self.h]
    }
}

impl World for Damage {
    type Rect = Rect;
    type Output = Hit;

    fn add(&mut self, body: Body<Rect>) {
        let (Id(id), rect, cooldown) = (body.id, body.rect, body.cooldown.unwrap_or(0.0));
        if body.damage.is_some() {
            self.hazards.insert(id, rect);
        } else {
            self.targets.insert(id, Target { rect, cooldown, invulnerable_for: 0.0 });
        }
    }

    fn move_to(&mut self, Id(id): Id, rect: Rect) {
        self.hazards.entry(id).and_modify(|hazard| *hazard = rect);
        self.targets.entry(id).and_modify(|target| target.rect = rect);
    }

    fn remove(&mut self, Id(id): Id) {
        self.hazards.remove(&id);
        self.targets.remove(&id);
    }

    fn step(&mut self, dt: f64) -> Vec<Hit> {
        self.update(dt)
            .into_iter()
            .map(|(hazard, target)| Hit { hazard: Id(hazard), target: Id(target) })
            .collect()
    }
}

fn contract() -> Contract {
    Contract::new()
        .with(Rule::Tile(TILE))
        .with_for("tiles", Rule::Bodies(vec![PLAYER]))
        .with_for("tiles", Rule::MaxMove(FASTEST))
        .with(Rule::Y(YAxis::Down))
        .with(Rule::Rules(vec![DamageKind::Contact]))
}

pub fn movement() -> Result<Check<'static>, Error> {
    let new = |map: &TileMap, rect| (Level { rows: map.lines() }, Player { rect, on_ground: false });
    let check = hitproof::tiles_with(new, |(level, player), by| {
        player.step(level, by);
        ([player.rect.x, player.rect.y], player.on_ground)
    });
    let check = check.can(&[Capability::OneWay, Capability::Slopes]);
    Ok(check.map("level.txt", TileMap::new(TILE, Game::new().level.rows)?))
}

/// Twenty seconds of play: over the hill, into the spikes, out of them, and back.
fn recording() -> String {
    let mut game = Game::new();
    let mut lines = vec![format!(r#"{{"map":{{"tile":{TILE},"rows":{:?}}}}}"#, game.level.rows)];
    for step in 0..1200 {
        let run = if step < 600 { 1.0 } else { -1.0 };
        lines.push(game.step(Keys { run, jump: step % 300 == 299, shoot: step % 200 == 150 }));
    }
    lines.join("\n")
}

/// Runs one of the [`CHECKS`], with its default number of cases or with this many.
pub fn run(name: &str, cases: Option<u64>) -> Result<Report, Error> {
    let check = match name {
        "boxes" => hitproof::overlap(Rect::overlaps),
        "coins" => shapes::overlap(|player: Rect, coin: Circle<f64>| {
            player.overlaps_circle([coin.cx, coin.cy], coin.r)
        }),
        "bullets-and-boxes" => shapes::ray(|from, by, rect: Rect| rect.meets_ray(from, by).map(Impact::at)),
        "bullets-and-walls" => hitproof::ray_tiles(|from, by, map: &TileMap| {
            Level { rows: map.lines() }.meets_ray(from, by).map(Impact::at)
        }),
        "movement" => movement()?,
        "hazards" => hitproof::hits(Damage::default),
        // With a margin, one frame in a wall is a finding.
        _ => {
            return hitproof::trace::check(
                recording().as_bytes(),
                &contract().with_for("tiles", Rule::Margin(0.05)),
            );
        }
    };
    let check = check.name(name).contract(contract());
    if let Some(cases) = cases { check.cases(cases) } else { check }.run()
}
