//! A subject that ends the program leaves its message and its case. One that only panics is quiet.

use std::process::Command;

use hitproof::Xywh;

const ENTRY: &str = "aborts::entry_point";
const WAY: &str = "HITPROOF_TEST_WAY";

extern "C" fn through_c() {
    panic!("the boxes are equal");
}

struct Grudge;

impl Drop for Grudge {
    fn drop(&mut self) {
        panic!("still locked");
    }
}

#[test]
#[ignore = "not a test: the other tests start it"]
fn entry_point() {
    let Ok(way) = std::env::var(WAY) else { return };
    let overlaps = |a: Xywh<i32>, b: Xywh<i32>| {
        if a == b && a.w > 0 && a.h > 0 {
            std::fs::write("case", format!("[{},{},{},{}]", a.x, a.y, a.w, a.h)).unwrap();
            let _grudge = (way == "destructor").then(|| Grudge);
            if way == "c" {
                through_c();
            }
            panic!("the boxes are equal");
        }
        a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
    };
    assert!(!hitproof::overlap(overlaps).cases(2000).run().unwrap().passed());
}

/// Whether it ended well, its standard error, and the last box that it failed on.
fn run(way: &str, options: &[&str]) -> (bool, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", ENTRY]).args(options).env(WAY, way).current_dir(&folder);
    let output = command.output().unwrap();
    let case = std::fs::read_to_string(folder.path().join("case")).unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into(), case)
}

#[test]
fn an_abort_shows_the_message_and_the_case() {
    for way in ["c", "destructor"] {
        let (has_ended_well, errors, rect) = run(way, &[]);
        let case = format!(r#"`overlap`: {{"a":{rect},"b":{rect}}}"#);
        let is_shown = [&case, "the boxes are equal", "aborts.rs:"].iter().all(|it| errors.contains(it));
        assert!(!has_ended_well && is_shown, "{way}: {errors}");
    }
}

#[test]
fn a_panic_that_is_caught_prints_nothing() {
    let (has_ended_well, errors, _) = run("plain", &["--nocapture"]);
    assert!(has_ended_well && errors.is_empty(), "{errors}");
}
