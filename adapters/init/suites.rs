// What hitproof checks. Replace each body with a call to your own code. main.rs includes this file.
// Rust code can also skip the adapter, and call the hitproof library from a test.

type Number = f32; // or f64, i32, i64
const NAME: &str = "my-game";
const FORM: &str = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
const CAN: &[&str] = &[]; // further inputs that your code takes, such as "both-move" or "layers"

//: if overlap
fn overlap([ax, ay, aw, ah]: [Number; 4], [bx, by, bw, bh]: [Number; 4]) -> bool {
    ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah
}

//: stubs
const SUITES: &[Suite] = &[
    ("overlap", |case| json!(overlap(numbers(&case["a"]), numbers(&case["b"])))), //: overlap
    //: entries
];
