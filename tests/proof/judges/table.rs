//! Tables of `code: case => answer`, a row a line. A line that starts with `#` is a comment.
//!
//! Each row is judged as written, mirrored, and with its axes swapped. Boxes are `x y w h`.
//!
//! A single case has its parts between `|`. A script has its steps between `/`, and operations between commas:
//! `add 1 x y` (4 by 4, unless `w h` follow), `move 1 x y`, `filter 1 layer mask`, `remove 1`, `disable 1`, `enable 1`
//! and `dt seconds` (an eighth, unless given). `add` may end in `layer=`, `mask=`, `reacts`, `entry`, `once`,
//! `every=`, `contact`, `pierce` or `cooldown=`. In an answer `+1,2` is an enter, `-1,2` an exit, and `1,2` a pair or a hit.

use std::collections::BTreeMap;

use hitproof::case::{ContactsCase, HitsCase, Judgement, PairsCase, Profile};
use hitproof::trace::Checker;
use hitproof::world::{Damage, Event, Filter, Hit, Id, Op, Step};
use hitproof::{Error, Finding, Xywh};

use super::code;
use crate::draw::add;

pub type Box64 = Xywh<f64>;

#[derive(Clone, Copy, Debug)]
pub struct View {
    mirrored: bool,
    swapped: bool,
}

pub fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

impl View {
    pub fn vector(self, numbers: &[f64]) -> [f64; 2] {
        let [x, y] = [numbers[0], numbers[1]].map(|part| if self.mirrored { -part } else { part });
        if self.swapped { [y, x] } else { [x, y] }
    }

    pub fn rect(self, numbers: &[f64]) -> Box64 {
        let &[x, y, w, h] = numbers else { panic!("{numbers:?} is not a box") };
        let [x, y] = self.vector(&if self.mirrored { [x + w, y + h] } else { [x, y] });
        if self.swapped { Xywh::new(x, y, h, w) } else { Xywh::new(x, y, w, h) }
    }
}

#[track_caller]
fn rows(table: &str, judge: &dyn Fn(View, &str) -> Result<String, Error>) {
    let views = [(false, false), (true, false), (false, true), (true, true)];
    let mut wrong = Vec::new();
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty() && !row.starts_with('#')) {
        let (want, rest) = row.split_once(':').unwrap();
        wrong.extend(views.into_iter().find_map(|(mirrored, swapped)| {
            let view = View { mirrored, swapped };
            let got = judge(view, rest).unwrap_or_else(|error| error.to_string());
            (got != want).then(|| format!("{row}\n    gave {got} in {view:?}"))
        }));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Gets the numbers of each part of the case, and the answer.
type Judge = fn(View, &[Vec<f64>], &str) -> Result<Judgement, Error>;

#[track_caller]
pub fn singles(table: &str, judge: Judge) {
    rows(table, &|view, row| {
        let (case, answer) = row.split_once("=>").unwrap();
        judge(view, &case.split('|').map(numbers).collect::<Vec<_>>(), answer.trim()).map(code)
    });
}

fn operation(view: View, text: &str, sizes: &mut BTreeMap<Id, [f64; 2]>) -> Op<Box64> {
    let (words, numbers) = (text.split_whitespace().collect::<Vec<_>>(), numbers(text));
    let id = Id(numbers[0] as u64);
    if words[0] == "add" {
        sizes.insert(id, numbers.get(3..5).map_or([4.0; 2], |size| [size[0], size[1]]));
    }
    let rect = || view.rect(&[&numbers[1..3], &sizes[&id]].concat());
    match words[0] {
        "add" => add(id, rect(), |body| {
            for word in words[1..].iter().filter(|word| word.starts_with(char::is_alphabetic)) {
                match word.split_once('=').unwrap_or((word, "")) {
                    ("layer", bits) => body.filter.layer = bits.parse().unwrap(),
                    ("mask", bits) => body.filter.mask = bits.parse().unwrap(),
                    ("every", time) => {
                        body.damage = Some(Damage::Periodic { interval: time.parse().unwrap() })
                    }
                    ("entry", _) => body.damage = Some(Damage::Entry),
                    ("once", _) => body.damage = Some(Damage::Once),
                    ("contact", _) => body.damage = Some(Damage::Contact),
                    ("pierce", _) => body.damage = Some(Damage::Pierce),
                    ("cooldown", time) => body.cooldown = Some(time.parse().unwrap()),
                    ("reacts", _) => body.removes_itself = true,
                    _ => panic!("unknown word {word}"),
                }
            }
        }),
        "move" => Op::Move(id, rect()),
        "filter" => Op::Filter(id, Filter { layer: numbers[1] as u64, mask: numbers[2] as u64 }),
        "remove" => Op::Remove(id),
        "disable" => Op::Disable(id),
        "enable" => Op::Enable(id),
        verb => panic!("unknown operation {verb}"),
    }
}

/// `output` gets whether a word starts with a plus, and its two ids.
fn script<T>(view: View, row: &str, output: fn(bool, Id, Id) -> T) -> (Vec<Step<Box64>>, Vec<Vec<T>>) {
    let mut sizes = BTreeMap::new();
    let step = |text: &str| {
        let (ops, answer) = text.split_once("=>").unwrap_or((text, ""));
        let mut step = Step::new(0.125, Vec::new());
        for op in ops.split(',').map(str::trim).filter(|op| !op.is_empty()) {
            match op.strip_prefix("dt ") {
                Some(seconds) => step.dt = seconds.parse().unwrap(),
                None => step.ops.push(operation(view, op, &mut sizes)),
            }
        }
        let read = |word: &str| {
            let (a, b) = word.trim_start_matches(['+', '-']).split_once(',').unwrap();
            output(word.starts_with('+'), Id(a.parse().unwrap()), Id(b.parse().unwrap()))
        };
        (step, answer.split_whitespace().map(read).collect())
    };
    row.split('/').map(step).unzip()
}

fn event(enter: bool, a: Id, b: Id) -> Event {
    if enter { Event::Enter(a, b) } else { Event::Exit(a, b) }
}

#[track_caller]
pub fn contacts<P: Profile<Rect = Box64>>(table: &str) {
    rows(table, &|view, row| {
        let (steps, answer) = script(view, row, event);
        Ok(code(ContactsCase::<P>::new(&steps)?.judge(answer)))
    });
}

/// Why the events of one script are wrong.
pub fn why<P: Profile<Rect = Box64>>(row: &str) -> String {
    let (steps, answer) = script(View { mirrored: false, swapped: false }, row, event);
    ContactsCase::<P>::new(&steps).unwrap().judge(answer).unwrap_err().why
}

/// Rows start with every finding in a recording of the script, as `code@step` and `xcount`, or `unseen` for
/// a warning of tunnelling.
#[track_caller]
pub fn recordings<P: Profile<Rect = Box64>>(table: &str) {
    rows(table, &|view, row| {
        let (steps, answer) = script(view, row, event);
        let mut checker = Checker::new(&P::contract())?;
        steps.iter().zip(&answer).try_for_each(|(step, events)| checker.step(step, events))?;
        let spell = |it: &Finding| format!("{}@{} x{}", it.code, it.step.unwrap(), it.count);
        let report = checker.report();
        let unseen =
            report.warnings.iter().filter(|it| it.starts_with("tunnelling")).map(|_| "unseen".to_owned());
        Ok(report.findings().map(spell).chain(unseen).collect::<Vec<_>>().join(", "))
    });
}

#[track_caller]
pub fn pairs<P: Profile<Rect = Box64>>(table: &str) {
    rows(table, &|view, row| {
        let (steps, answer) = script(view, row, |_, a, b| (a, b));
        Ok(code(PairsCase::<P>::new(&steps)?.judge(answer)))
    });
}

#[track_caller]
pub fn hits<P: Profile<Rect = Box64>>(table: &str) {
    rows(table, &|view, row| {
        let (steps, answer) = script(view, row, |_, hazard, target| Hit { hazard, target });
        Ok(code(HitsCase::<P>::new(&steps)?.judge(answer)))
    });
}
