//! A small game behind the raw protocol. Like the puppet, it is this test binary run again, and does as its roles say.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::exit;
use std::rc::Rc;

use serde_json::{Value, json};

use crate::project::list;
use crate::puppet::{REQUESTS, append, hang, say};

/// While this file is there, the game has none of its faults, whatever its command says.
pub const MENDED: &str = "mended";
/// The key for `right` under the role `odd-key`. A shell would make the file `ran` of it.
pub const ODD_KEY: &str = "it's \"$(touch ran)\" `touch ran` \\n%s";

const ENTRY: &str = "play::platformer::entry_point";

/// A floor, two walls, a ceiling that no jump reaches, and a post.
const SOLIDS: [[i64; 4]; 5] =
    [[0, 96, 160, 16], [-16, 0, 16, 96], [160, 0, 16, 96], [0, -16, 160, 16], [64, 80, 32, 16]];
const SIZE: [i64; 2] = [12, 14];
/// The faults that are not of collision strike beyond the post.
const FAR: i64 = 120;

pub fn command() -> Vec<OsString> {
    crate::puppet::command_of(ENTRY)
}

#[test]
#[ignore = "not a test: the other tests start it as an adapter"]
fn entry_point() {
    let mut roles: Vec<String> = std::env::args().skip_while(|word| word != ENTRY).skip(1).collect();
    if !roles.is_empty() {
        roles.retain(|role| role == "odd-key" || !std::path::Path::new(MENDED).exists());
        Game { roles, ..Game::default() }.serve();
        exit(0);
    }
}

#[derive(Clone, Copy, Default)]
struct Hero {
    at: [i64; 2],
    fall: i64,
    stands: bool,
}

#[derive(Default)]
struct Game {
    roles: Vec<String>,
    hero: Rc<Cell<Hero>>,
    slots: BTreeMap<u64, Rc<Cell<Hero>>>,
    games: i64,
}

impl Game {
    fn is(&self, role: &str) -> bool {
        self.roles.iter().any(|own| own == role)
    }

    fn setting(&self, key: &str) -> Option<Value> {
        self.roles.iter().find_map(|role| role.strip_prefix(key)?.strip_prefix('=')?.parse().ok())
    }

    fn keys(&self) -> [&'static str; 3] {
        ["left", if self.is("odd-key") { ODD_KEY } else { "right" }, "jump"]
    }

    fn serve(&mut self) {
        // The harness may have left a line open.
        say("\n");
        for line in std::io::stdin().lines().map_while(Result::ok) {
            if self.is("recorded") {
                append(REQUESTS, &line);
            }
            let request: Value = line.parse().unwrap();
            let seq = &request["seq"];
            if request["op"] == "hello" {
                let contract =
                    if self.is("keyless") { json!({}) } else { json!({ "play": { "keys": self.keys() } }) };
                let hello = json!({
                    "seq": seq, "protocol": 1, "name": "platformer", "number": "f64", "form": "xywh",
                    "suites": ["play"], "contract": contract,
                });
                say(format!("{hello}\n"));
            } else {
                let turn = &request["cases"][0];
                let answer = self.take(turn).to_string();
                let level =
                    if turn["level"] == true { format!("\"level\":{},", self.level()) } else { "".into() };
                say(format!("{{\"seq\":{seq},\"answers\":[{{{level}{}]}}\n", &answer[1..]));
            }
        }
    }

    /// As text, since it may be vast.
    fn level(&self) -> String {
        if let Some(level) = self.setting("level") {
            return level.to_string();
        }
        let count = self.setting("solids").and_then(|it| it.as_i64()).unwrap_or(0) - SOLIDS.len() as i64;
        let buried = (0..count).map(|at| [at % 1000 * 16, 112 + at / 1000 * 16, 16, 16]);
        let solids: Vec<String> =
            SOLIDS.into_iter().chain(buried).map(|rect| format!("{{\"rect\":{rect:?}}}")).collect();
        format!("{{\"solids\":[{}]}}", solids.join(","))
    }

    fn copy(&self, hero: &Rc<Cell<Hero>>) -> Rc<Cell<Hero>> {
        if self.is("shallow") { hero.clone() } else { Rc::new(Cell::new(hero.get())) }
    }

    fn take(&mut self, turn: &Value) -> Value {
        if turn["seed"].is_number() {
            self.games += 1;
            let start = [if self.is("fickle") { 4 + self.games % 37 } else { 20 }, 82];
            let at =
                [0, 1].map(|axis| turn["place"][axis].as_f64().map_or(start[axis], |it| it.round() as i64));
            self.hero = Rc::new(Cell::new(Hero { at, ..Hero::default() }));
        } else if let Some(slot) = turn["from"].as_u64() {
            self.hero = self.copy(&self.slots[&slot]);
        }
        let has = Vec::from_iter(["place", "copy"].into_iter().filter(|it| self.is(it)));
        let mut frames = Vec::new();
        for hold in list(&turn["holds"]) {
            let held = self.keys().map(|key| !self.is("deaf") && list(&hold[0]).contains(&json!(key)));
            for _ in 0..hold[1].as_u64().unwrap() {
                let at = self.step(held);
                match () {
                    () if at[0] < FAR => {}
                    () if self.is("raises") => {
                        return json!({ "has": has, "frames": frames, "error": "no tile at column 8" });
                    }
                    () if self.is("dies") => exit(101),
                    () if self.is("hangs") => hang(),
                    () => {}
                }
                if turn["quiet"] == true {
                    frames.clear();
                }
                frames.push(self.frame(at));
            }
        }
        if let Some(slot) = turn["keep"].as_u64() {
            self.slots.insert(slot, self.copy(&self.hero));
        }
        json!({ "has": has, "frames": frames })
    }

    fn step(&self, [left, right, jump]: [bool; 3]) -> [i64; 2] {
        let solids = &SOLIDS[..if self.is("ignores-the-post") { 4 } else { 5 }];
        let is_free = |at: [i64; 2]| {
            !solids.iter().any(|it| (0..2).all(|k| at[k] < it[k] + it[k + 2] && it[k] < at[k] + SIZE[k]))
        };
        let mut hero = self.hero.get();
        hero.fall = if jump && hero.stands { -8 } else { (hero.fall + 1).min(6) };
        hero.stands = false;
        for (axis, by) in [3 * (i64::from(right) - i64::from(left)), hero.fall].into_iter().enumerate() {
            for _ in 0..by.abs() {
                let mut next = hero.at;
                next[axis] += by.signum();
                if is_free(next) {
                    hero.at = next;
                } else if axis == 1 {
                    (hero.fall, hero.stands) = (0, by > 0);
                }
            }
        }
        self.hero.set(hero);
        hero.at
    }

    fn frame(&self, [x, y]: [i64; 2]) -> Value {
        // JavaScript writes NaN as null.
        let x = if self.is("nan") && x >= FAR { Value::Null } else { json!(x) };
        let mut bodies = vec![json!({ "id": "hero", "rect": [x, y, SIZE[0], SIZE[1]], "player": true })];
        bodies.extend(self.setting("body"));
        self.setting("frame").unwrap_or(json!({ "bodies": bodies }))
    }
}
