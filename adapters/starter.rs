//! A hitproof adapter. Make a package for it:
//!
//! ```text
//! cargo new adapter && cd adapter && cargo add serde_json --features float_roundtrip
//! ```
//!
//! Put your code in the marked part, save this as src/main.rs, and run:
//!
//! ```text
//! cargo build --release && hitproof check -- target/release/adapter
//! ```
//!
//! To test more, add a line to `SUITES`. It takes a case's fields and returns the answer as JSON:
//!
//! ```text
//! suite    fields        answer
//! point    rect, point   a bool
//! overlap  a, b          a bool
//! sweep    a, da, b      null, {"t": 0.25} or {"t": 0.25, "normal": [-1, 0]}
//! push     a, b          null, or the shortest [dx, dy] that moves a out of b
//! walls    a, da, walls  the [dx, dy] that a really moves
//! ```
//!
//! Other shapes, rays, tile maps and worlds are added in the same way. `hitproof init rust --suite NAME`
//! starts one.
//!
//! Rust code can also skip the adapter, and call the hitproof library from a test.

use std::io::{self, BufRead, Write};
use std::panic;

use serde_json::{Value, json};

// YOUR PART BEGINS
// What hitproof checks. Replace each body with a call to your own code.

type Number = f32; // or f64, i32, i64
const NAME: &str = "my-game";
const FORM: &str = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN: &[&str] = &[]; // further inputs that your code takes, such as "both-move", which brings "db"

//: if overlap
fn overlap([ax, ay, aw, ah]: [Number; 4], [bx, by, bw, bh]: [Number; 4]) -> bool {
    ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah
}

//: stubs
const SUITES: &[Suite] = &[
    ("overlap", |case| json!(overlap(numbers(&case["a"]), numbers(&case["b"])))), //: overlap
    //: entries
];
// YOUR PART ENDS

/// A suite's name, and the function that answers one of its cases.
type Suite = (&'static str, fn(&Value) -> Value);

/// Reads a rect or a vector.
fn numbers<const N: usize>(array: &Value) -> [Number; N] {
    std::array::from_fn(|i| serde_json::from_value(array[i].clone()).expect("a number of the declared type"))
}

fn answer_or_error(answer: fn(&Value) -> Value, case: &Value) -> Value {
    panic::catch_unwind(|| answer(case)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        json!({"error": message.unwrap_or("panicked")})
    })
}

fn reply_to(request: &Value) -> Value {
    if request["op"] == "hello" {
        let suites: Vec<&str> = SUITES.iter().map(|(name, _)| *name).collect();
        return json!({
            "seq": request["seq"], "protocol": 1, "name": NAME,
            "number": std::any::type_name::<Number>(), "form": FORM, "suites": suites, "can": CAN,
        });
    }
    let (_, answer) = SUITES.iter().find(|(name, _)| request["op"] == *name).expect("an offered suite");
    let cases = request["cases"].as_array().expect("a batch of cases");
    let answers: Vec<Value> = cases.iter().map(|case| answer_or_error(*answer, case)).collect();
    json!({"seq": request["seq"], "answers": answers})
}

fn main() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let reply = reply_to(&serde_json::from_str(&line?)?);
        let mut output = io::stdout().lock();
        writeln!(output, "{reply}")?;
        output.flush()?; // Without it, both sides wait.
    }
    Ok(())
}
