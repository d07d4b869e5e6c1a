//! Runs the examples of the reference pages. Those in a programming language are run by that language's tests.

use std::path::Path;

use serde_json::{Value, json};

use self::Example::*;
use crate::project::{Outcome, Project, list};

/// How a block is run.
enum Example {
    /// Commands, with the exit status of each.
    Commands(&'static [i32]),
    /// Lines that the last command prints, with these further options.
    Printed(&'static str),
    /// A file for the commands that follow.
    File(&'static str),
    /// A file, and a command that reads it, with its exit status.
    Input(&'static str, &'static str, i32),
    /// A case of this suite. The page gives its answer.
    Case(&'static str),
    /// Requests, and the answers of `serve`.
    Dialogue,
    /// A driver's level or frame, or a dialogue with both.
    Driver,
    /// It is run by what is named.
    RunBy(&'static str),
}

const CONTRACT: Example = Input(
    "own.toml",
    "hitproof check --suite point.rect --cases 50 --contract own.toml -- hitproof serve",
    0,
);
const RECORDING: Example = Input("game.jsonl", "hitproof trace game.jsonl", 0);
const REPLAY: &str = "hitproof replay case.json -- hitproof serve --fault overlap-corner-inside";
const ACCEPTED: &str =
    "hitproof check --accepted own.json -- hitproof serve --fault point-closed-declared-open";

const PAGES: &[(&str, &[Example])] = &[
    ("ci", &[Commands(&[0]), Commands(&[1, 1, 1]), Input("case.json", REPLAY, 1), RunBy(".github/lint")]),
    ("commands", &[Commands(&[0]), Commands(&[1]), Commands(&[1]), Printed(""), Printed("--format json")]),
    ("contract", &[CONTRACT, Commands(&[0]), CONTRACT, CONTRACT]),
    ("godot", &[RunBy("engines/scenes"), Commands(&[0])]),
    ("levels", &[File("cave.txt"), Commands(&[0])]),
    ("play", &[Commands(&[0, 0]), Driver, Driver, Printed("")]),
    ("protocol", &[Dialogue, Case("contacts"), Driver]),
    ("queries", &[CONTRACT]),
    ("shapes", &[Case("sweep.circle-rect")]),
    ("starters", &[Commands(&[0, 0])]),
    ("tiles", &[RunBy("packages/python/tests/test_pages.py"), RunBy("examples/platformer/pages.rs")]),
    ("traces", &[RECORDING, Commands(&[0]), RECORDING, RECORDING]),
    ("verdict", &[Commands(&[0]), Printed(""), Commands(&[0, 0]), Input("own.json", ACCEPTED, 0)]),
    ("worlds", &[Case("pairs"), Case("contacts"), Case("pairs"), Case("pairs")]),
];

/// Their examples are run by `packages/ci` and by the doctests, or their commands make measurements.
const OTHER_PAGES: [&str; 11] = [
    "guide",
    "python",
    "javascript",
    "platformer",
    "rust",
    "rust-platformer",
    "frameworks",
    "engines",
    "mutants",
    "speed",
    "trust",
];

/// Shows the same frame for ever.
const STILL_DRIVER: &str = r#"
import json, sys
hello, start, frame = json.load(open("driver.json"))
for request in map(json.loads, sys.stdin):
    turns = request.get("cases", [])
    answers = [{**start, "has": [], "frames": [frame] * sum(hold[1] for hold in turn["holds"])} for turn in turns]
    print(json.dumps({**({"answers": answers} if turns else hello), "seq": request["seq"]}), flush=True)
"#;

fn in_repository(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read_page(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("docs/{name}.md"))).unwrap()
}

fn page_names() -> Vec<String> {
    let paths = std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    paths.filter_map(|name| Some(name.to_str()?.strip_suffix(".md")?.to_owned())).collect()
}

/// All but those in Rust.
fn blocks(page: &str) -> Vec<&str> {
    let fenced = page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.filter(|(language, _)| !language.starts_with("rust")).map(|(_, body)| body).collect()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error}: {text}"))
}

fn said_by(side: &str, dialogue: &str) -> Vec<Value> {
    dialogue.lines().filter_map(|line| line.strip_prefix(side)).map(parsed).collect()
}

fn served(number: &str, request: &Value) -> Value {
    Project::new().run_on(&format!("serve --number {number} --form xywh"), request.to_string()).json()["answers"].take()
}

/// The JSON with its keys in order, and with whole numbers written one way.
fn plainly(value: &Value) -> String {
    [",", "]", "}"].iter().fold(value.to_string(), |text, end| text.replace(&format!(".0{end}"), end))
}

/// A driver's words are understood if all that is wrong is that it stands still.
fn assert_understood(project: &Project, hello: &Value, start: &Value, frame: &Value) {
    project.write("driver.json", json!([hello, start, frame]).to_string());
    project.write("driver.py", STILL_DRIVER);
    project.run("check --frames 2000 -- python3 driver.py").says("no key moves anything");
}

fn run_page(name: &str, examples: &[Example]) {
    let (project, page) = (Project::new(), read_page(name));
    let blocks = blocks(&page);
    assert_eq!(blocks.len(), examples.len(), "each block in {name}.md needs its entry here");
    if page.contains("hitproof_adapter.py") && !blocks.iter().any(|block| block.contains("hitproof init")) {
        project.run("init python").exits(0);
    }
    let (mut last, mut level): (Option<(&str, Outcome)>, _) = (None, None);
    for (block, example) in blocks.into_iter().zip(examples) {
        match *example {
            Commands(statuses) => {
                assert_eq!(block.lines().count(), statuses.len(), "{block}");
                for (line, &status) in block.lines().zip(statuses) {
                    last = Some((line, project.shell(line).exits(status)));
                }
            }
            Printed(options) => {
                let (line, outcome) = last.as_ref().unwrap();
                let again = (!options.is_empty()).then(|| project.shell(&format!("{line} {options}")));
                let printed = &again.as_ref().unwrap_or(outcome).out;
                assert!(
                    block.lines().all(|line| printed.contains(line)),
                    "{name}.md has\n{block}\nfor\n{printed}"
                );
            }
            File(file) => project.write(file, block),
            Input(file, line, status) => {
                project.write(file, block);
                project.shell(line).exits(status);
            }
            Case(suite) => {
                let case = parsed(block);
                let answer = served("f64", &json!({ "seq": 1, "op": suite, "cases": [case] }))[0].take();
                let mut quoted = page.split('`').filter_map(|span| serde_json::from_str(span).ok());
                assert!(
                    quoted.any(|it| plainly(&it) == plainly(&answer)),
                    "{name}.md lacks the answer {answer}"
                );
            }
            Dialogue => {
                let [requests, replies] = ["> ", "< "].map(|side| said_by(side, block));
                assert_eq!(served("i32", &requests[1]), replies[1]["answers"]);
            }
            Driver if block.starts_with('>') => {
                let [hello, start, turn] = &said_by("< ", block)[..] else { panic!("{block}") };
                assert_understood(
                    &project,
                    hello,
                    &start["answers"][0],
                    &list(&turn["answers"])[0]["frames"][0],
                );
            }
            Driver => match level.take() {
                None => level = Some(json!({ "level": parsed(block) })),
                Some(start) => {
                    let keys = json!({ "play": { "keys": ["right"] } });
                    let hello = json!({ "protocol": 1, "number": "f64", "form": "xywh", "suites": ["play"], "contract": keys });
                    assert_understood(&project, &hello, &start, &parsed(block));
                }
            },
            RunBy(script) => assert!(in_repository(script).exists()),
        }
    }
}

#[test]
fn every_example_does_what_its_page_says() {
    let pages = page_names().into_iter().filter(|name| !OTHER_PAGES.contains(&name.as_str()));
    for name in pages {
        run_page(&name, PAGES.iter().find(|(own, _)| *own == name).map_or(&[], |(_, examples)| examples));
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !(c.is_alphanumeric() || "-_".contains(c)), "")
    };
    let pages = page_names().into_iter().map(|name| format!("docs/{name}.md"));
    for page in pages.chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(String::from)) {
        let path = in_repository(&page);
        let text = std::fs::read_to_string(&path).unwrap();
        let prose: String = text.split("\n```").step_by(2).collect();
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let leads = link.contains("://") || (target.exists() && (heading.is_empty() || has_heading()));
            assert!(leads, "{page} links to {link}");
        }
    }
}
