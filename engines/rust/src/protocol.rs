//! Protocol 1 for the Rust engines: the request loop and the playing of scripts.

use std::io::{self, BufRead};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use serde_json::{Value, json};

type Suite = Box<dyn Fn(&Value) -> Value>;

/// A subject's name in engines.toml, and what makes it.
pub type Entry = (&'static str, fn() -> Subject);

/// One API of one library.
pub struct Subject {
    hello: Value,
    suites: Vec<(String, Suite)>,
}

impl Subject {
    pub fn new(number: &str, form: &str, can: &[&str]) -> Self {
        Self { hello: json!({"protocol": 1, "number": number, "form": form, "can": can}), suites: Vec::new() }
    }

    pub fn suite<A: Into<Value>>(mut self, name: &str, answer: impl Fn(&Value) -> A + 'static) -> Self {
        self.suites.push((name.into(), Box::new(move |case| answer(case).into())));
        self
    }

    /// Adds `query.KIND` for each kind.
    pub fn each_kind<A: Into<Value> + 'static>(
        self,
        query: &str,
        kinds: &[&'static str],
        answer: fn(&str, &Value) -> A,
    ) -> Self {
        kinds.iter().fold(self, |subject, &kind| {
            subject.suite(&format!("{query}.{kind}"), move |case| answer(kind, case))
        })
    }

    /// Adds `query.A-B` for each pair of kinds in one order. Two rectangles have subjects of their own.
    pub fn each_pair<A: Into<Value> + 'static>(
        mut self,
        query: &str,
        kinds: &[&'static str],
        answer: fn([&str; 2], &Value) -> A,
    ) -> Self {
        for (index, &a) in kinds.iter().enumerate() {
            for &b in kinds[index..].iter().filter(|&&b| [a, b] != ["rect"; 2]) {
                self = self.suite(&format!("{query}.{a}-{b}"), move |case| answer([a, b], case));
            }
        }
        self
    }

    /// Adds `query.A-B` for each pair, such as `"circle-rect"`.
    pub fn chosen_pairs<A: Into<Value> + 'static>(
        self,
        query: &str,
        pairs: &[&'static str],
        answer: fn([&str; 2], &Value) -> A,
    ) -> Self {
        pairs.iter().fold(self, |subject, pair| {
            let kinds = pair.split_once('-').expect("two kinds").into();
            subject.suite(&format!("{query}.{pair}"), move |case| answer(kinds, case))
        })
    }

    fn reply(&self, name: &str, request: &Value) -> Value {
        let Some((_, suite)) = self.suites.iter().find(|(known, _)| request["op"] == **known) else {
            let mut hello = self.hello.clone();
            hello["name"] = name.into();
            hello["suites"] = self.suites.iter().map(|(name, _)| name.as_str()).collect();
            return hello;
        };
        let answer = |case| {
            panic::catch_unwind(AssertUnwindSafe(|| suite(case))).unwrap_or_else(|payload| {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                json!({"error": text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")})
            })
        };
        json!({"answers": list(&request["cases"]).iter().map(answer).collect::<Value>()})
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

/// The first `N` numbers of a list.
pub fn doubles<const N: usize>(value: &Value) -> [f64; N] {
    std::array::from_fn(|index| value[index].as_f64().expect("a number"))
}

pub fn floats<const N: usize>(value: &Value) -> [f32; N] {
    doubles(value).map(|number| number as f32)
}

pub fn whole(value: &Value) -> u64 {
    value.as_u64().expect("a whole number")
}

pub fn impact(t: f32, normal: [f32; 2]) -> Value {
    json!({"t": t, "normal": normal})
}

/// What a script is played on.
pub trait World: Default {
    fn apply(&mut self, op: &str, id: u64, operation: &Value);
    fn step(&mut self, dt: f64) -> Value;

    /// The nearest body on a ray. Only a world with the capability `rays` is asked.
    fn ray(&self, _cast: &Value) -> Value {
        json!({"error": "this world casts no rays"})
    }
}

pub fn play<W: World>(script: &Value) -> Value {
    let mut world = W::default();
    let step = |step: &Value| {
        for operation in list(&step["ops"]) {
            world.apply(operation["op"].as_str().expect("a name"), whole(&operation["id"]), operation);
        }
        let answer = world.step(step["dt"].as_f64().expect("a number"));
        let Some(rays) = step.get("rays") else { return answer };
        json!({"pairs": answer, "first": list(rays).iter().map(|cast| world.ray(cast)).collect::<Value>()})
    };
    list(&script["steps"]).iter().map(step).collect()
}

/// Answers requests for the subject named on the command line, until the input ends.
pub fn serve(subjects: &[Entry]) -> ExitCode {
    let name = std::env::args().nth(1).unwrap_or_default();
    let Some((_, make)) = subjects.iter().find(|(known, _)| *known == name) else {
        eprintln!("name one of these subjects:");
        subjects.iter().for_each(|(known, _)| eprintln!("  {known}"));
        return ExitCode::from(2);
    };
    let subject = make();
    panic::set_hook(Box::new(|_| {})); // A panic is sent as the answer.
    for line in io::stdin().lock().lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).expect("a request");
        let mut reply = subject.reply(&name, &request);
        reply["seq"] = request["seq"].clone();
        println!("{}", serde_json::to_string(&reply).expect("JSON"));
    }
    ExitCode::SUCCESS
}
