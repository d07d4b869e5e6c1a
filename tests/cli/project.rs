//! A user's folder, and `hitproof` run in it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const HITPROOF: &str = env!("CARGO_BIN_EXE_hitproof");
pub const SUITES: [&str; 8] = ["point", "overlap", "sweep", "push", "walls", "pairs", "contacts", "hits"];

pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.write(name, content);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The words after `--` name an adapter: `puppet` or `platformer` and its roles, `hitproof` itself, or any other program.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(HITPROOF);
        for word in line.split_whitespace() {
            match word {
                "puppet" => command.args(crate::puppet::command()),
                "platformer" => command.args(crate::play::platformer::command()),
                "hitproof" => command.arg(HITPROOF),
                _ => command.arg(word),
            };
        }
        command
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn start(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.run_on(line, "")
    }

    pub fn run_on(&self, line: &str, input: impl AsRef<[u8]>) -> Outcome {
        let (mut child, input) = (self.start(line), input.as_ref());
        let mut pipe = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A command that refuses its input need not read all of it.
            scope.spawn(move || drop(pipe.write_all(input)));
            Outcome::of(child)
        })
    }

    /// Runs a line as a user who pastes it does.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Outcome {
        let folder = std::path::Path::new(HITPROOF).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        Outcome::of(
            shell.current_dir(self.0.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
        )
    }

    /// Fails if a puppet that ran here, or a child of one, is still running. Only Linux can tell.
    pub fn assert_no_process_left(&self) {
        let pids = self.read(crate::puppet::PIDS);
        assert!(pids.lines().count() >= 2, "a puppet and its child should have run");
        let runs = |pid: &&str| {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            stat.rsplit_once(") ").is_some_and(|(_, rest)| !rest.starts_with(['Z', 'X']))
        };
        wait_until("every process has ended", || !pids.lines().any(|pid| runs(&pid)));
    }
}

pub fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let comes_true = (0..3000).any(|_| {
        holds() || {
            std::thread::sleep(std::time::Duration::from_millis(10));
            false
        }
    });
    assert!(comes_true, "gave up waiting until {what}");
}

/// Runs a command in an empty folder.
pub fn run(line: &str) -> Outcome {
    Project::new().run(line)
}

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "status {:?}\n--- output\n{}\n--- errors\n{}", self.status, self.out, self.err)
    }
}

impl Outcome {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("hitproof writes UTF-8");
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let unwrapped = self.out.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(unwrapped.contains(words), "should say `{words}`: {self}");
        self
    }

    /// It could not run, printed no report, and gave a reason with all these words.
    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        assert!(self.status == Some(2) && self.out.is_empty(), "should be refused for {words:?}: {self}");
        assert!(words.iter().all(|word| self.err.contains(word)), "should name {words:?}: {self}");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self}"))
    }

    #[track_caller]
    pub fn suite(&self, name: &str) -> Value {
        let found = list(&self.json()["suites"]).iter().find(|suite| suite["suite"] == name).cloned();
        found.unwrap_or_else(|| panic!("no suite `{name}`: {self}"))
    }

    pub fn findings(&self) -> Vec<Value> {
        list(&self.json()["suites"]).iter().flat_map(|suite| list(&suite["findings"])).cloned().collect()
    }

    pub fn codes(&self) -> Vec<String> {
        self.findings().iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    pub fn finding(&self, code: &str) -> Value {
        let found = self.findings().into_iter().find(|finding| finding["code"] == code);
        found.unwrap_or_else(|| panic!("no finding `{code}`: {self}"))
    }
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// The same text as editors and shells save it.
pub fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        ("BOM", format!("\u{feff}{text}").into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("blank lines", format!("\n{}", text.replace('\n', "\n \n")).into()),
        ("indented", text.replace('\n', " \n\t").into()),
        ("no last newline", text.trim_end().into()),
        ("capitals", text.to_uppercase().replace("TRUE", "true").replace("FALSE", "false").into()),
    ]
}
