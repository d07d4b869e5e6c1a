//! An adapter that does as it is told. It is this test binary, run again, so it is always there and never installed.
//!
//! It passes each request to `hitproof serve`, in `i32` and `xywh`, and then bends the reply as its roles say.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio, exit};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::{HITPROOF, list};

/// The file in which a puppet with the role `parent` lists itself and its child.
pub const PIDS: &str = "pids";
/// The file that a puppet makes when it begins to hang.
pub const HANGING: &str = "hanging";
/// The file in which a puppet with the role `recorded` keeps its requests.
pub const REQUESTS: &str = "requests";
/// A name that would do harm if it were taken for markup or sent to a terminal as it is.
pub const HOSTILE: &str = "<script>alert(1)</script>]]>&\"'\x1b[2J\x07\0\u{202e}\nversion = 9";

const ENTRY: &str = "puppet::entry_point";

/// The command that roles are added to. The test harness takes them for names of tests, and finds none.
pub fn command() -> Vec<OsString> {
    command_of(ENTRY)
}

pub fn command_of(entry: &str) -> Vec<OsString> {
    let arguments = ["--ignored", "--nocapture", "--exact", entry].map(OsString::from);
    std::iter::once(std::env::current_exe().unwrap().into()).chain(arguments).collect()
}

#[test]
#[ignore = "not a test: the other tests start it as an adapter"]
fn entry_point() {
    let roles: Vec<String> = std::env::args().skip_while(|word| word != ENTRY).skip(1).collect();
    if !roles.is_empty() {
        Puppet { roles, cache: RefCell::default() }.perform();
        exit(0);
    }
}

struct Puppet {
    roles: Vec<String>,
    cache: RefCell<BTreeMap<[[i64; 4]; 2], Value>>,
}

pub fn say(bytes: impl AsRef<[u8]>) {
    let mut out = std::io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).unwrap_or_else(|_| exit(0));
}

pub fn append(file: &str, line: &str) {
    let mut file = std::fs::OpenOptions::new().create(true).append(true).open(file).unwrap();
    file.write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Long enough to outlast any test, but a puppet that a fault leaves behind does end.
pub fn hang() -> ! {
    std::thread::sleep(Duration::from_secs(300));
    exit(0)
}

fn edges(rect: &Value) -> [i64; 4] {
    let [x, y, w, h] = [0, 1, 2, 3].map(|index| rect[index].as_i64().unwrap());
    [x, y, x + w, y + h]
}

fn are_equal(case: &Value) -> bool {
    case["a"] == case["b"] && list(&case["a"])[2..].iter().all(|size| size.as_i64() > Some(0))
}

/// A value as Lua's encoders write it: every number a float, and an empty list as an empty table.
fn as_lua(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64().filter(|&number| number != 0.0).unwrap_or(-0.0)),
        Value::Array(items) if items.is_empty() => json!({}),
        Value::Array(items) => items.iter().map(as_lua).collect(),
        Value::Object(entries) if entries.is_empty() => json!([]),
        Value::Object(entries) => entries.iter().map(|(key, own)| (key.clone(), as_lua(own))).collect(),
        other => other.clone(),
    }
}

impl Puppet {
    fn is(&self, role: &str) -> bool {
        self.roles.iter().any(|own| own == role)
    }

    /// The value of a role written as `key=value`.
    fn setting(&self, key: &str) -> Option<&str> {
        self.roles.iter().find_map(|role| role.strip_prefix(key)?.strip_prefix('='))
    }

    #[expect(clippy::zombie_processes, reason = "ending these children is what hitproof is tested for")]
    fn perform(&self) {
        if self.is("idle") {
            hang();
        }
        // The harness may have left a line open.
        say("\n");
        if self.is("parent") {
            let words = command();
            let child = Command::new(&words[0]).args(&words[1..]).arg("idle").stdin(Stdio::null()).spawn();
            append(PIDS, &format!("{}\n{}", std::process::id(), child.unwrap().id()));
        }
        if self.is("exits-at-once") {
            eprintln!("no module named game");
            exit(3);
        }
        let mut oracle = Command::new(HITPROOF)
            .args(["serve", "--number", "i32", "--form", "xywh", "--contract"])
            .arg(self.setting("follows").unwrap_or("open"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut to_oracle = oracle.stdin.take().unwrap();
        let mut from_oracle = BufReader::new(oracle.stdout.take().unwrap()).lines();
        let mut unflushed = String::new();
        for line in std::io::stdin().lines().map_while(Result::ok) {
            if self.is("recorded") {
                append(REQUESTS, &line);
            }
            to_oracle.write_all(format!("{line}\n").as_bytes()).unwrap();
            let request: Value = serde_json::from_str(&line).unwrap();
            let mut reply: Value = serde_json::from_str(&from_oracle.next().unwrap().unwrap()).unwrap();
            match request["op"].as_str().unwrap() {
                "hello" => self.introduce(&mut reply),
                suite => self.answer(suite, list(&request["cases"]), &mut reply),
            }
            if request["op"] == "overlap" {
                self.misbehave(&request, &mut reply);
            }
            if self.is("never-flushes") {
                unflushed += &format!("{reply}\n");
            } else {
                self.send(&line, reply);
            }
            if self.is("never-reads") {
                hang();
            }
        }
        say(unflushed);
        if self.is("lingers") {
            hang();
        }
    }

    fn introduce(&self, hello: &mut Value) {
        let names = |list: &str| json!(list.split(',').filter(|name| !name.is_empty()).collect::<Vec<_>>());
        hello["name"] = json!(if self.is("hostile") { HOSTILE } else { "puppet" });
        hello["contract"] = json!({});
        hello["can"] = names(self.setting("can").unwrap_or_default());
        if !self.is("all-suites") {
            hello["suites"] = names(self.setting("suites").unwrap_or("overlap"));
        }
        let own = self.setting("hello").map(|fields| serde_json::from_str::<Value>(fields).unwrap());
        for (key, value) in own.iter().flat_map(|fields| fields.as_object().unwrap()) {
            hello[key] = value.clone();
        }
    }

    /// Faults in the collision code.
    fn answer(&self, suite: &str, cases: &[Value], reply: &mut Value) {
        let is_blind = self.is("blind") || self.setting("blind") == Some(suite);
        for (case, answer) in cases.iter().zip(reply["answers"].as_array_mut().unwrap()) {
            if self.is("slow") {
                std::thread::sleep(Duration::from_millis(10));
            }
            if is_blind {
                *answer = match suite {
                    "point" | "overlap" => json!(false),
                    "sweep" | "push" => Value::Null,
                    "walls" => case["da"].clone(),
                    _ => list(answer).iter().map(|_| json!([])).collect(),
                };
            } else if suite == "overlap" {
                let (a, b) = (edges(&case["a"]), edges(&case["b"]));
                let is_within =
                    |axis: usize| a[axis] < b[axis] && b[axis] < b[axis + 2] && b[axis + 2] < a[axis + 2];
                if self.is("misses-containment") && is_within(0) && is_within(1) {
                    *answer = json!(false);
                }
                if self.is("touches-on-one-side") && a[2] == b[0] && a[1] < b[3] && b[1] < a[3] {
                    *answer = json!(true);
                }
                if self.is("caches") {
                    let mut cache = self.cache.borrow_mut();
                    // The key leaves out the height of b, and only wide boxes are kept.
                    if b[2] - b[0] > 40 {
                        *answer = cache.entry([a, [b[0], b[1], b[2], 0]]).or_insert(answer.clone()).clone();
                    }
                }
                if self.is("always-raises")
                    || (self.is("raises-often") && a == [a[0], a[1], b[2], b[3]])
                    || (self.is("raises") && are_equal(case))
                {
                    *answer =
                        json!({ "error": if self.is("hostile") { HOSTILE } else { "division by zero" } });
                }
            }
        }
    }

    /// Faults in the adapter. Each strikes a request of `overlap` that has two equal boxes.
    fn misbehave(&self, request: &Value, reply: &mut Value) {
        if self.is("retires") && request["seq"].as_u64() > Some(5) {
            exit(0);
        }
        let cases = list(&request["cases"]);
        if self.is("hangs-on-negative-sizes") && cases.iter().any(|case| case["a"][2].as_i64() < Some(0)) {
            append(HANGING, "");
            hang();
        }
        if self.is("pauses-after-a-hang") && cases.len() > 100 && std::fs::remove_file(HANGING).is_ok() {
            std::thread::sleep(Duration::from_millis(700));
        }
        if self.is("dies-far-away") && cases.iter().any(|case| case["a"][0].as_i64() > Some(20_000)) {
            exit(9);
        }
        if self.is("small-buffer") && cases.len() > 64 {
            exit(7);
        }
        let (Some(at), Some(trick)) = (cases.iter().position(are_equal), self.setting("trick")) else {
            return;
        };
        let (seq, answers) = (&request["seq"], reply["answers"].as_array_mut().unwrap());
        let with_answers = |text: &str| format!("{{\"seq\":{seq},\"answers\":{text}}}\n");
        let instead = match trick {
            "crash" => {
                eprintln!("{}", if self.is("hostile") { HOSTILE } else { "assertion failed: a != b" });
                exit(101)
            }
            "abort" => std::process::abort(),
            "exit-0" => exit(0),
            "hang" => {
                append(HANGING, "");
                hang()
            }
            "flood-output" => loop {
                say("still looking\n".repeat(4096));
            },
            "flood-errors" => loop {
                eprint!("{}", "still looking\n".repeat(4096));
            },
            "endless-line" => loop {
                say([b'x'; 1 << 16]);
            },
            "too-few" => return drop(answers.pop()),
            "too-many" => return answers.push(json!(true)),
            "wrong-type" => return answers[at] = json!(1),
            "wrong-seq" => return reply["seq"] = json!(9999),
            "no-answers" => return *reply = json!({ "seq": seq, "results": answers }),
            "whole-error" => return *reply = json!({ "seq": seq, "error": "out of memory" }),
            "nan" => {
                answers[at] = json!("?");
                with_answers(&json!(answers).to_string().replace("\"?\"", "NaN")).into_bytes()
            }
            "not-utf-8" => [b"{\"seq\":1,\"note\":\"".as_slice(), b"\xff\xfe\"}\n"].concat(),
            "not-json" => with_answers("[True]").into_bytes(),
            "deep" => with_answers(&"[".repeat(5000)).into_bytes(),
            "bulky" => with_answers(&format!("[{}0]", r#"{"a":0},"#.repeat(400_000))).into_bytes(),
            _ => panic!("no trick is called {trick}"),
        };
        say(instead);
        *reply = Value::Null;
    }

    /// Harmless ways to write a reply.
    fn send(&self, request: &str, mut reply: Value) {
        if reply.is_null() {
            return;
        }
        if self.is("chatty") {
            say(b"Engine v4.2 \xff\xfe\n\n{\"level\":\"info\",\"data\":{\"seq\":77}}\n{ not json\n");
            say(format!("{request}\n"));
            eprintln!("{{\"seq\":-1}}");
        }
        if self.is("extra-fields") {
            reply["elapsed"] = json!({ "ms": [1, 2] });
            reply["error"] = Value::Null;
        }
        let line = if self.is("lua") { as_lua(&reply) } else { reply }.to_string();
        say(match () {
            () if self.is("windows") => format!("\u{feff}{line}\r\n"),
            () if self.is("prints-a-dict") => line.replace('"', "'") + "\n",
            () => line + "\n",
        });
    }
}
