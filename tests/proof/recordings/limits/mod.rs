//! Each limit of the rules of play, from just within it and just beyond. Every story is told in all eight orientations.

mod inside;
mod passing;
mod platform;
mod stutter;

use hitproof::Report;
use serde_json::{Value, json};

use super::{findings, judge_under, with};

/// A body of 16 stands on it at y = 84.
const FLOOR: [f64; 4] = [-400.0, 100.0, 1200.0, 32.0];

/// Its skin is 2.
fn hero(x: f64, y: f64) -> Value {
    json!({ "id": "hero", "rect": [x, y, 16, 16], "player": true })
}

fn enemy(x: f64, y: f64, side: f64) -> Value {
    json!({ "id": format!("enemy of {side}"), "rect": [x, y, side, side], "collides": true })
}

fn block(rect: [f64; 4]) -> Value {
    json!({ "id": "block", "rect": rect, "solid": true })
}

fn coin(id: u32, rect: [f64; 4]) -> Value {
    json!({ "id": id, "rect": rect, "pickup": true })
}

#[derive(Clone)]
struct Story {
    lines: Vec<Value>,
    keys: Option<Value>,
    contract: &'static str,
    is_jump: bool,
}

impl Story {
    fn in_level(level: Value) -> Self {
        Self { lines: vec![level], keys: None, contract: "", is_jump: false }
    }

    fn among(solids: &[[f64; 4]]) -> Self {
        Self::in_level(
            json!({ "solids": Value::from_iter(solids.iter().map(|rect| json!({ "rect": rect }))) }),
        )
    }

    fn within(mut self, bounds: [f64; 4]) -> Self {
        self.lines[0]["bounds"] = json!(bounds);
        self
    }

    fn under(self, contract: &'static str) -> Self {
        Self { contract, ..self }
    }

    fn holding(self, keys: &[&str]) -> Self {
        Self { keys: Some(json!(keys)), ..self }
    }

    /// The next frame is marked as a teleport.
    fn teleport(self) -> Self {
        Self { is_jump: true, ..self }
    }

    fn frames<const N: usize>(mut self, all: impl IntoIterator<Item = [Value; N]>) -> Self {
        for bodies in all {
            let teleport = std::mem::take(&mut self.is_jump);
            self.lines.push(json!({ "bodies": bodies.to_vec(), "keys": self.keys, "teleport": teleport }));
        }
        self
    }

    fn along_x(self, xs: impl IntoIterator<Item = f64>, y: f64) -> Self {
        self.frames(xs.into_iter().map(|x| [hero(x, y)]))
    }

    fn along_y(self, x: f64, ys: impl IntoIterator<Item = f64>) -> Self {
        self.frames(ys.into_iter().map(|y| [hero(x, y)]))
    }

    #[track_caller]
    fn report(&self) -> Report {
        let judge =
            |way| judge_under(self.contract, self.lines.iter().map(|line| turned(line, way))).unwrap();
        let first = judge(0);
        // Only a floor is a slope.
        let has_slope = self.lines[0].to_string().contains("polygon");
        for way in 1..if has_slope { 4 } else { 8 } {
            assert_eq!(findings(&judge(way)), findings(&first), "in orientation {way}");
        }
        first
    }

    #[track_caller]
    fn passes(&self) {
        assert_eq!(findings(&self.report()), []);
    }

    #[track_caller]
    fn shows(&self, code: &str) {
        assert_eq!(super::codes(&self.report()), [code]);
    }
}

/// Asserts that the story is sound with the first value, and has this fault with the second.
#[track_caller]
fn limit<T>([sound, faulty]: [T; 2], code: &str, story: impl Fn(T) -> Story) {
    story(sound).passes();
    story(faulty).shows(code);
}

/// From `first` on, in so many steps of `by`.
fn run(first: f64, by: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |at| first + by * f64::from(at))
}

/// The line mirrored on x, mirrored on y and transposed, by the bits of `way`, and moved off the origin.
fn turned(value: &Value, way: u32) -> Value {
    let direction = |[x, y]: [f64; 2]| {
        let [x, y] = [if way & 1 == 0 { x } else { -x }, if way & 2 == 0 { y } else { -y }];
        if way & 4 == 0 { [x, y] } else { [y, x] }
    };
    let place = |[x, y]: [f64; 2]| direction([x + 64.0 * f64::from(way), y - 96.0 * f64::from(way)]);
    let entry = |(key, own): (&String, &Value)| {
        let number = |at: usize| own[at].as_f64().unwrap();
        let own = match key.as_str() {
            "rect" | "bounds" => {
                let ([x, y], [w, h]) = (place([number(0), number(1)]), direction([number(2), number(3)]));
                json!([x + w.min(0.0), y + h.min(0.0), w.abs(), h.abs()])
            }
            "circle" => {
                let [x, y] = place([number(0), number(1)]);
                json!([x, y, number(2)])
            }
            "polygon" => {
                let corners: Vec<[f64; 2]> = serde_json::from_value(own.clone()).unwrap();
                json!(Vec::from_iter(corners.into_iter().map(place)))
            }
            "one_way" => json!(direction([number(0), number(1)])),
            _ => turned(own, way),
        };
        (key.clone(), own)
    };
    match value {
        Value::Object(entries) => Value::Object(entries.iter().map(entry).collect()),
        Value::Array(items) => items.iter().map(|item| turned(item, way)).collect(),
        plain => plain.clone(),
    }
}
