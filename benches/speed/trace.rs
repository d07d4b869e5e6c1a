//! Judging recordings: one in which every body moves in every step, and levels in which few do.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use divan::{Bencher, black_box};
use hitproof::world::{Id, Op, Step};
use hitproof::{Contract, Xywh, oracle};

use crate::baseline::shares;
use crate::turns::{Side, compare};

/// The bodies swing to and fro in this many steps, so that a long recording is a short one repeated.
const PERIOD: usize = 100;

struct Recording {
    opening: Vec<u8>,
    cycle: Vec<u8>,
    steps: usize,
}

impl Recording {
    /// Bodies of 1 to 2 units, one to each 16 square units: about a quarter as many contacts as bodies.
    fn new(bodies: usize, steps: usize) -> Self {
        let (mut share, side) = (shares(), 4.0 * (bodies as f64).sqrt());
        let paths: Vec<[f64; 6]> = (0..bodies)
            .map(|_| {
                [side * share(), side * share(), 1.0 + share(), 1.0 + share(), share() - 0.5, share() - 0.5]
            })
            .collect();
        let mut world = oracle::Contacts::new(&Contract::open()).expect("a built-in contract");
        let mut line = |step: usize| {
            let swing = 0.3 * (step % PERIOD).min(PERIOD - step % PERIOD) as f64;
            let round = |value: f64| (value * 1000.0).round() / 1000.0;
            let place = |&[x, y, w, h, dx, dy]: &[f64; 6]| {
                Xywh::new(round(x + swing * dx), round(y + swing * dy), round(w), round(h))
            };
            let scene: Vec<(Id, Xywh<f64>)> = (1..).map(Id).zip(paths.iter().map(place)).collect();
            let ops = scene
                .iter()
                .map(|&(id, rect)| if step == 0 { Op::add(id, rect) } else { Op::Move(id, rect) })
                .collect();
            let events = world.step(&Step::new(1.0 / 60.0, ops)).expect("a valid step");
            let bodies = scene
                .iter()
                .map(|(id, Xywh { x, y, w, h })| format!(r#"{{"id":{id},"rect":[{x},{y},{w},{h}]}}"#));
            let events = events.iter().map(|it| {
                format!(
                    r#"["{}",{},{}]"#,
                    if it.is_enter() { "enter" } else { "exit" },
                    it.ids().0,
                    it.ids().1
                )
            });
            format!(
                "{{\"bodies\":[{}],\"events\":[{}]}}\n",
                bodies.collect::<Vec<_>>().join(","),
                events.collect::<Vec<_>>().join(",")
            )
        };
        Self { opening: line(0).into(), cycle: (1..=PERIOD).map(line).collect::<String>().into(), steps }
    }

    fn reader(&self) -> impl Read {
        let opening: Box<dyn Read> = Box::new(&self.opening[..]);
        (0..self.steps / PERIOD).fold(opening, |so_far, _| Box::new(so_far.chain(&self.cycle[..])))
    }
}

#[derive(Clone, Copy, Debug)]
struct Size {
    bodies: usize,
    steps: usize,
}

#[divan::bench(sample_count = 1, args = [Size { bodies: 2_000, steps: 1_000 }, Size { bodies: 20_000, steps: 100 }])]
fn beside_parsing(bencher: Bencher<'_, '_>, Size { bodies, steps }: Size) {
    let recording = Recording::new(bodies, steps);
    let judge = || {
        let report = hitproof::trace::check(recording.reader(), &Contract::new());
        assert!(report.is_ok_and(|report| report.passed()));
    };
    let parse = || {
        for line in BufReader::new(recording.reader()).lines().map_while(Result::ok) {
            assert!(black_box(serde_json::from_str::<serde_json::Value>(&line)).is_ok());
        }
    };
    compare(bencher, 9, Side(1, judge), Side(1, parse));
}

/// Prints the peak memory of `hitproof trace`, where the system tells it.
#[divan::bench(sample_count = 1, args = [1_000, 10_000])]
fn peak_memory_by_steps(bencher: Bencher<'_, '_>, steps: usize) {
    let recording = Recording::new(2_000, steps);
    bencher.bench_local(|| print_peak_memory(&format!("{steps} steps"), recording.reader()));
}

fn print_peak_memory(name: &str, recording: impl Read) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitproof"));
    let mut child = command
        .args(["trace", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .expect("hitproof runs");
    let mut input = child.stdin.take().expect("a pipe");
    // By the time that this much has gone through the pipe, the last step has been judged.
    let padding = std::io::repeat(b'\n').take(1 << 20);
    std::io::copy(&mut recording.chain(padding), &mut input).expect("the recording is read");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("not known");
    eprintln!("peak memory for {name}: {}", peak.trim());
    drop(input);
    assert!(child.wait().is_ok_and(|status| status.success()));
}

/// What real levels have. The first is the baseline of the second.
const LEVELS: [&str; 4] = ["tiles with gaps", "flush tiles", "pooled bullets", "shifted origin"];

fn level(name: &str) -> String {
    let step = |key: &str, items: Vec<String>| format!("{{\"{key}\":[{}],\"events\":[]}}\n", items.join(","));
    let body =
        |more: &str, id: usize, [x, y]: [usize; 2]| format!(r#"{{{more}"id":{id},"rect":[{x},{y},16,16]}}"#);
    match name {
        "pooled bullets" => {
            step("bodies", (0..3000).map(|id| body(r#""layer":2,"mask":1,"#, id, [0; 2])).collect())
                .repeat(100)
        }
        "shifted origin" => {
            let scene =
                |by| (0..5000).map(|id| body("", id, [by + id % 70 * 24, by + id / 70 * 24])).collect();
            [0, 2048].map(|by| step("bodies", scene(by))).concat()
        }
        _ => {
            let pitch = if name == "flush tiles" { 16 } else { 17 };
            let tiles = (0..=2000).map(|id| body(r#""op":"add","#, id, [id % 100 * pitch, id / 100 * pitch]));
            let moves = (0..10_000)
                .map(|at| step("ops", vec![body(r#""op":"move","#, 2000, [at % 1500, 19 * pitch + 16])]));
            std::iter::once(step("ops", tiles.collect())).chain(moves).collect()
        }
    }
}

#[divan::bench(sample_count = 5, args = LEVELS)]
fn levels(bencher: Bencher<'_, '_>, name: &str) {
    let recording = level(name);
    let judge = || hitproof::trace::check(recording.as_bytes(), &Contract::new());
    bencher.bench_local(|| assert!(judge().is_ok_and(|report| report.passed())));
}

#[divan::bench(sample_count = 1, args = LEVELS)]
fn peak_memory_of_levels(bencher: Bencher<'_, '_>, name: &str) {
    let recording = level(name);
    bencher.bench_local(|| print_peak_memory(name, recording.as_bytes()));
}
