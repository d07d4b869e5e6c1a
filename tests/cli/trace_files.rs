//! Recordings as games and people write them.

use hitproof::{Contract, Error, Report};

use crate::project::{Project, encodings};

/// Read as `xywh`, the boxes would still overlap in the second step. The third step lacks its enter.
const CLEAN: &str = r#"{"number":"f64","form":"corners"}
{"ops":[{"op":"add","id":1,"rect":[10,0,12,2]},{"op":"add","id":2,"rect":[11.5,1,14,3]}],"events":[["enter",1,2]]}
{"ops":[{"op":"move","id":2,"rect":[12.5,1,15,3]}],"events":[["exit",1,2]]}
{"ops":[{"op":"move","id":2,"rect":[11.5,1,14,3]}],"events":[]}
"#;

fn judge(content: impl AsRef<[u8]>) -> Result<Report, Error> {
    hitproof::trace::check(content.as_ref(), &Contract::new())
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn a_recording_reads_the_same_however_it_was_written() {
    let gist = |report: Report| {
        let findings: Vec<_> =
            report.findings().map(|finding| (finding.code.clone(), finding.step)).collect();
        (report.suites[0].cases, report.suites[0].conventions.clone(), findings)
    };
    let expected = gist(judge(CLEAN).unwrap());
    assert_eq!((expected.0, expected.2.len()), (3, 1));
    let log = "Engine 4.2 {debug}\n{\"level\":\"info\",\"bodies\":12,\"number\":3}\nspawned 'rect' {x=1\n{\n";
    let written = [
        ("quoted numbers", CLEAN.replace("11.5", "\"11.5\"").replace("\"id\":2", "\"id\":\"2\"")),
        ("ids as floats", CLEAN.replace("\"id\":2", "\"id\":2.0")),
        ("Lua's empty table", CLEAN.replace("[]", "{}")),
        ("no key for no events", CLEAN.replace(",\"events\":[]", "")),
        ("more keys", CLEAN.replace("{\"ops\"", "{\"frame\":7,\"ops\"")),
        ("log between", each_line(|line| format!("{log}{line}"))),
        ("log around", each_line(|line| format!("\x1b[32m12:00 {{main}} INFO {line}\x1b[0m (game.rs:7)"))),
        ("indented", each_line(|line| format!("  \t{line}"))),
        ("on several lines", each_line(|line| format!("{:#}", line.parse::<serde_json::Value>().unwrap()))),
        ("a header on two lines", CLEAN.replacen(",", ",\n", 1)),
        ("as a list", format!("[\n{}]", each_line(|line| format!("{line},")))),
    ];
    for (name, content) in encodings(CLEAN).into_iter().chain(written.map(|(name, text)| (name, text.into())))
    {
        assert_eq!(judge(content).map(gist).as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn a_last_line_cut_off_anywhere_is_reported_and_the_rest_is_judged() {
    let last = r#"{"ops":[{"op":"remove","id":2}],"events":[["exit",1,2]]}"#;
    let cuts = (1..last.len()).map(|end| last[..end].to_owned());
    for cut in cuts.chain([format!("{}Segmentation fault\ncore dumped\n", &last[..31])]) {
        let report = judge(format!("{CLEAN}{cut}")).unwrap();
        assert_eq!((report.suites[0].cases, report.findings().count()), (3, 1), "{cut}");
        assert!(
            report.warnings.iter().any(|it| it.contains("line 5") && it.contains("cut off")),
            "{cut}: {report}"
        );
    }
}

#[test]
fn a_header_may_give_only_the_length_of_a_step() {
    let step = r#"{"bodies":[{"id":1,"rect":[0,0,2,2],"rule":"periodic","interval":1},{"id":2,"rect":[1,1,2,2]}],"events":[["hit",1,2]]}"#;
    assert!(judge(format!("{{\"version\":1,\"dt\":0.1}}\n{step}\n")).unwrap().passed());
    assert!(judge(format!("{{\"version\":1,\"dt\":0.1,\"fps\":10}}\n{step}\n")).is_err());
}

#[test]
fn a_recording_with_no_step_is_no_pass() {
    for content in ["", "\n\n", "{\"form\":\"xywh\"}\n", "Engine 4.2\n", "{\"ops\":["] {
        Project::new().run_on("trace -", content).is_refused(&["no step", "one line"]);
    }
    Project::new().run("trace absent.jsonl").is_refused(&["absent.jsonl"]);
}

#[test]
fn a_recording_with_no_body_is_refused_with_the_keys_that_it_has() {
    let entities = r#""entities":[{"id":1,"rect":[0,0,2,2]},{"id":2,"rect":[1,1,2,2]}]"#;
    for more in ["", r#","events":[]"#, r#","events":[["enter",1,2]]"#, r#","bodies":[]"#] {
        Project::new()
            .run_on("trace -", format!("{{{entities}{more}}}\n"))
            .is_refused(&["\"entities\"", "\"bodies\""]);
    }
}

#[test]
fn a_step_that_is_cut_in_mid_file_has_its_line_named() {
    let step = r#"{"frame":4,"ops":[{"op":"move","id":2,"rect":[11.5,1,14,3]}],"events":[]}"#;
    let starts = (2..step.len()).map(|end| &step[..end]);
    let ends = (1..step.find("\"events").unwrap()).map(|start| &step[start..]);
    let own_line = starts.clone().chain(ends).map(|part| format!("{part}\n"));
    let with_prefix = starts.clone().map(|part| format!("12:00 {{main}} INFO {part}\n"));
    for broken in own_line.chain(with_prefix).chain(starts.map(str::to_owned)) {
        let outcome = judge(format!("{CLEAN}{broken}{step}\n{step}\n")).map(|report| report.to_string());
        assert!(
            outcome.as_ref().is_err_and(|it| it.to_string().starts_with("line 5: ")),
            "{broken}: {outcome:?}"
        );
    }
    let header = "{\n  \"number\": \"f64\",\n  \"form\": \"corners\",\n}";
    let error = judge(CLEAN.replace(CLEAN.lines().next().unwrap(), header)).unwrap_err().to_string();
    assert!(error.starts_with("line 1: "), "{error}");
    let report = judge(format!("{{\"message\":\"hel\n{CLEAN}")).unwrap();
    assert!(report.warnings.iter().any(|it| it.starts_with("line 1 stops")), "{report}");
}

#[test]
fn ids_in_another_encoding_stay_distinct() {
    let line = b"{\"bodies\":[{\"id\":\"Zo\xe9\",\"rect\":[0,0,2,2]},{\"id\":\"Zo\xe8\",\"rect\":[1,1,2,2]}],\"events\":[]}";
    let text = judge(line).unwrap().to_string();
    assert!(text.contains("enter-missed") && text.contains(r"Zo\xe9") && text.contains(r"Zo\xe8"), "{text}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_reports_what_was_read() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_hitproof"));
    let mut child =
        command.args(["trace", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so the command is reading by the time that it has all been written.
    input.write_all(format!("{CLEAN}{}", "a line of the log\n".repeat(70_000)).as_bytes()).unwrap();
    assert!(
        Command::new("sh").args(["-c", &format!("kill -s INT {}", child.id())]).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1) && text.contains("reentry-missed") && text.contains("interrupted"),
        "{text}"
    );
}

#[test]
fn a_line_that_cannot_be_read_is_refused_with_its_number_and_cause() {
    let last = |line: &str| format!("{CLEAN}{line}\n");
    for (content, line, cause) in [
        (CLEAN.replace("\"form\"", "\"format\""), 1, "did you mean `form`"),
        (CLEAN.replace("\"number\":\"f64\",\"form\"", "\"from\""), 1, "did you mean `form`"),
        (CLEAN.replace("corners", "ltrb"), 1, "corners, xywh, center"),
        (CLEAN.replace("{\"number\"", "{\"version\":2,\"number\""), 1, "version 2"),
        (CLEAN.replace("f64", "i32"), 2, "11.5"),
        (CLEAN.replace("\"events\"", "\"event\""), 2, "did you mean `events`"),
        (CLEAN.replace("enter", "begin"), 2, "\"enter\" or \"exit\""),
        (CLEAN.replace("[10,0,12,2]", "[10,0,2,2]"), 2, "negative size"),
        (CLEAN.replace("12.5", "12,5"), 3, "list of 4"),
        (CLEAN.replace("12.5", "Infinity"), 3, "[Infinity,"),
        (
            CLEAN.replacen("\"id\":2", "\"id\":\"Hero\"", 1).replace("\"id\":2", "\"id\":\"hero \""),
            3,
            "is a \"Hero\"",
        ),
        (
            CLEAN.replacen("\"id\":2", "\"id\":\"Zoe\u{301}\"", 1).replace("\"id\":2", "\"id\":\"Zoé\""),
            3,
            "u{301}",
        ),
        (CLEAN.replace("\"exit\",1,2]]}", "\"ex"), 3, "not valid JSON"),
        (CLEAN.replace("]]}\n", "]]}"), 2, "one step a line"),
        (CLEAN.repeat(2), 5, "two recordings"),
        (last(r#"{"ops":[{"op":"move","id":2,"rect":[NaN,1,14,3]}],"events":[]}"#), 5, "not valid JSON"),
        (last("{'ops': [], 'events': []}"), 5, "not valid JSON"),
        (last(r#"{"ops":[{"op":"remove","id":"ghost"}],"events":[]}"#), 5, "ghost"),
        (last(r#"{"ops":[],"bodies":[],"events":[]}"#), 5, "not both"),
        (last(r#"{"bodies":[{"id":1,"rect":[0,0,1,1]},{"id":1,"rect":[0,0,1,1]}],"events":[]}"#), 5, "twice"),
        (last(&format!("{{\"events\":{}}}", "[".repeat(1000))), 5, "127 levels"),
    ] {
        let error = judge(&content).map(|report| report.to_string()).expect_err(cause).to_string();
        assert!(error.starts_with(&format!("line {line}: ")) && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = hitproof::trace::check(std::io::repeat(b'x'), &Contract::new()).unwrap_err();
    assert_eq!(error.to_string(), "line 1 is longer than the limit of 32 MiB");
}
