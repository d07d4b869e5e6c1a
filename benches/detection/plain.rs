//! The strategies that a person writes in a few minutes: every number is drawn by itself from a range.

use std::collections::BTreeSet;

use hitproof::Capability;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    /// Places and moves within 100 of zero, and sizes up to 100. They are rounded for a subject that takes integers.
    Uniform,
    /// Whole places and moves within 8 of zero, and sizes up to 8.
    Small,
}

/// What the cases are made for.
#[derive(Clone)]
pub struct Subject {
    suite: String,
    number: String,
    form: String,
    can: Vec<Capability>,
    numbers: Numbers,
}

/// x, y, w, h.
type Rect = [f64; 4];

/// An operation, before it is known whether its body exists.
#[derive(Clone, Debug)]
struct Wish {
    slot: usize,
    kind: u8,
    rect: Rect,
    filter: [u16; 2],
    interval: f64,
}

const SLOTS: usize = 6;

impl Subject {
    /// The subject that a saved line is for.
    pub fn new(line: &Value, can: Vec<Capability>, numbers: Numbers) -> Self {
        let text = |key: &str| line[key].as_str().expect("a saved case has this field").to_owned();
        Self { suite: text("suite"), number: text("number"), form: text("form"), can, numbers }
    }

    /// A place or a move if `signed`, and a size if not.
    fn scalar(&self, signed: bool) -> BoxedStrategy<f64> {
        let range = |most: i32| if signed { -most..=most } else { 1..=most };
        match self.numbers {
            Numbers::Small => range(8).prop_map(f64::from).boxed(),
            Numbers::Uniform if self.number.starts_with('i') => range(100).prop_map(f64::from).boxed(),
            // Forty binary places leave `x + w` exact, so that a move keeps the size of a box given by corners.
            Numbers::Uniform => (if signed { -100.0 } else { 0.1 }..100.0)
                .prop_map(|value: f64| (value * 2f64.powi(40)).round() / 2f64.powi(40))
                .boxed(),
        }
    }

    fn rect(&self) -> BoxedStrategy<Rect> {
        [true, true, false, false].map(|signed| self.scalar(signed)).boxed()
    }

    fn spell(&self, [x, y, w, h]: Rect) -> Value {
        match self.form.as_str() {
            "corners" => json!([x, y, x + w, y + h]),
            _ => json!([x, y, w, h]),
        }
    }

    /// Cases as they are spelled in the protocol.
    pub fn cases(self) -> BoxedStrategy<Value> {
        let vector = || [self.scalar(true), self.scalar(true)];
        let boxes = (self.rect(), vector(), self.rect(), vector());
        match self.suite.as_str() {
            "point" => {
                boxes.prop_map(move |(a, point, ..)| json!({"rect": self.spell(a), "point": point})).boxed()
            }
            "overlap" | "push" => {
                boxes.prop_map(move |(a, _, b, _)| json!({"a": self.spell(a), "b": self.spell(b)})).boxed()
            }
            "sweep" => boxes
                .prop_map(move |(a, da, b, db)| {
                    let mut case = json!({"a": self.spell(a), "da": da, "b": self.spell(b)});
                    if self.can.contains(&Capability::BothMove) {
                        case["db"] = json!(db);
                    }
                    case
                })
                .boxed(),
            "walls" => (self.rect(), vector(), vec(self.rect(), 1..12))
                .prop_map(move |(a, da, walls)| {
                    let is_clear = |b: &Rect| {
                        (0..2)
                            .any(|axis| a[axis] >= b[axis] + b[axis + 2] || b[axis] >= a[axis] + a[axis + 2])
                    };
                    let walls: Vec<Value> =
                        walls.into_iter().filter(is_clear).map(|wall| self.spell(wall)).collect();
                    json!({"a": self.spell(a), "da": da, "walls": walls})
                })
                .boxed(),
            _ => self.scripts(),
        }
    }

    /// Up to 20 steps of up to 3 operations, on up to 6 bodies.
    fn scripts(self) -> BoxedStrategy<Value> {
        let (bits, seconds) = match self.numbers {
            Numbers::Uniform => (0..=u16::MAX, (0.005..0.1).boxed()),
            Numbers::Small => (0..=3, (1..=8).prop_map(|count| f64::from(count) / 64.0).boxed()),
        };
        let wish = (0..SLOTS, 0..8_u8, self.rect(), [bits.clone(), bits], seconds.clone()).prop_map(
            |(slot, kind, rect, filter, seconds)| Wish { slot, kind, rect, filter, interval: 4.0 * seconds },
        );
        vec((seconds, vec(wish, 0..=3)), 1..=20)
            .prop_map(move |steps| {
                let mut slots = Slots::default();
                let step = |(dt, wishes): (f64, Vec<Wish>)| {
                    let ops: Vec<Value> = wishes.iter().filter_map(|wish| slots.grant(&self, wish)).collect();
                    json!({"dt": dt, "ops": ops})
                };
                json!({"steps": steps.into_iter().map(step).collect::<Vec<_>>()})
            })
            .boxed()
    }
}

/// The bodies of a script so far, which keep it valid.
#[derive(Default)]
struct Slots {
    bodies: [Option<(usize, Rect)>; SLOTS],
    disabled: BTreeSet<usize>,
    added: usize,
}

impl Slots {
    fn grant(&mut self, subject: &Subject, wish: &Wish) -> Option<Value> {
        let can = |capability| subject.can.contains(&capability);
        let Some((id, [_, _, w, h])) = self.bodies[wish.slot] else { return Some(self.add(subject, wish)) };
        let [layer, mask] = wish.filter;
        match wish.kind {
            0 => {
                self.bodies[wish.slot] = None;
                self.disabled.remove(&id);
                Some(json!({"op": "remove", "id": id}))
            }
            1 => can(Capability::Layers)
                .then(|| json!({"op": "filter", "id": id, "layer": layer, "mask": mask})),
            2 if !can(Capability::Enable) => None,
            2 if self.disabled.remove(&id) => Some(json!({"op": "enable", "id": id})),
            2 => self.disabled.insert(id).then(|| json!({"op": "disable", "id": id})),
            _ => Some(
                json!({"op": "move", "id": id, "rect": subject.spell([wish.rect[0], wish.rect[1], w, h])}),
            ),
        }
    }

    fn add(&mut self, subject: &Subject, wish: &Wish) -> Value {
        let can = |capability| subject.can.contains(&capability);
        // A body that removes itself takes no slot and an id of its own, since nothing may name it again.
        let removes_itself = can(Capability::Reactions) && wish.kind == 0;
        self.added += 1;
        let id =
            if can(Capability::ReuseIds) && !removes_itself { wish.slot + 1 } else { SLOTS + self.added };
        let mut op = json!({"op": "add", "id": id, "rect": subject.spell(wish.rect)});
        if removes_itself {
            op["on_enter"] = "remove-self".into();
        } else {
            self.bodies[wish.slot] = Some((id, wish.rect));
        }
        if can(Capability::Layers) {
            [op["layer"], op["mask"]] = wish.filter.map(Value::from);
        }
        match wish.kind {
            _ if subject.suite != "hits" => {}
            0 => op["rule"] = "entry".into(),
            1 => op["rule"] = "once".into(),
            2 | 3 => [op["rule"], op["interval"]] = ["periodic".into(), wish.interval.into()],
            _ => {}
        }
        op
    }
}
