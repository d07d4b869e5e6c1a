#!/usr/bin/env python3
"""Tests every mutant that cargo-mutants lists, from one build. See docs/mutants.md.

Each function gets a copy of its body for each of its mutants; an environment variable picks one to run.
A mutant then meets only the tests that reach its function, and stops at the first that fails.
Other arguments than those below are passed to `cargo mutants --list`. Unix only.
"""

import argparse
import collections
import hashlib
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUT = ROOT / "target" / "mutants"
TREE = OUT / "tree"
# The tests of the library that are left out draw, read files, or take too long.
TESTS = re.compile(
    r"^(?!render|text|check|contract|\S*(?:every_|the_reference_|one_specimen))(\S+): test$", re.M
)
# These only pin the verdicts as they are, so they come last, and what they alone catch is counted apart.
CENSUS = "suite::tests::shaken::"
SPECIMEN_TEST = "judges::runs::one_specimen_gets_its_verdict"
# Code that only counts the classes of cases, or lists their parts for shrinking. It has no name of its own.
NO_VERDICT = re.compile(
    r"(let classes = class_if|let touches = relation|classes \|=)[^;]*;|cell: Some|Parts \{.*"
    r"|is_script && !history.*|= naming::classes.*|\| class_if\(.*class::(NORMAL|FAR)\)"
)
# A mutant times out when a test has taken this many times as long as without it, and a few seconds more.
SLOWDOWN, SPARE_SECONDS = 4, 4
SURVEY_SECONDS = 60
SPECIMEN_SECONDS = 0.5
MEMORY_BYTES = 2 << 30
BUILD = [
    "cargo",
    "test",
    "--no-run",
    "--no-default-features",
    "--features",
    "zoo,toml",
    "--lib",
    "--test",
    "proof",
    "--test",
    "tiles",
    "--message-format",
    "json",
    "--config",
    "profile.test.opt-level=1",
    "--config",
    "profile.test.debug=false",
    "--config",
    'profile.test.package."*".opt-level=2',
]
SWITCH = """
fn mutant(function: usize) -> usize {
    use std::sync::{OnceLock, atomic::{AtomicBool, Ordering}};
    static CHOSEN: OnceLock<usize> = OnceLock::new();
    static REACHED: [AtomicBool; 4096] = [const { AtomicBool::new(false) }; 4096];
    let chosen = *CHOSEN.get_or_init(|| std::env::var("MUTANT").unwrap().parse().unwrap());
    if chosen == 0 && !REACHED[function].swap(true, Ordering::Relaxed) {
        eprintln!("reached {function}");
    }
    chosen
}
"""


class Mutant:
    def __init__(self, number, listed, text):
        def offsets(span):
            lines = text.split("\n")
            ends = (span["start"], span["end"])
            return [sum(len(line) + 1 for line in lines[: at["line"] - 1]) + at["column"] - 1 for at in ends]

        self.number, self.name, self.file = number, listed["name"], listed["file"]
        self.span, self.replacement = offsets(listed["span"]), listed["replacement"]
        self.outcome = self.body = None
        if listed["function"]:
            start, end = offsets(listed["function"]["span"])
            head = re.compile(r"^ *(pub\S* )?(const )?fn .*?(?=\{$)", re.M | re.S).search(
                text, text.rfind("\n", 0, start) + 1
            )
            # A constant cannot ask the environment, and two bodies cannot return one `impl` type.
            if not head[2] and not re.search(r"->.*\bimpl\b", head[0], re.S):
                self.body = (head.end(), end)
        start, end = offsets(listed["function"]["span"]) if listed["function"] else (0, len(text))
        changed = self.file + text[start : self.span[0]] + self.replacement + text[self.span[1] : end]
        self.digest = hashlib.sha256(changed.encode()).hexdigest()

    def mutated(self, text):
        return text[self.body[0] : self.span[0]] + self.replacement + text[self.span[1] : self.body[1]]


def write(file, text):
    path = TREE / file
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def weave(sources, mutants, functions):
    """Writes the tree with all these mutants in it, and gives the bytes that each one takes up."""
    places = []
    for file, text in sources.items():
        own = sorted((m for m in mutants if m.file == file), key=lambda m: m.body)
        woven, done = "", 0
        for body in sorted({m.body for m in own}):
            woven += text[done : body[0] + 1] + f" match crate::mutant({functions[file, body]}) {{\n"
            for mutant in (m for m in own if m.body == body):
                start = len(woven.encode())
                woven += f"{mutant.number} => return {mutant.mutated(text)},\n"
                places.append((file, range(start, len(woven.encode())), mutant))
            woven, done = woven + "_ => {} }", body[0] + 1
        woven += text[done:]
        write(file, "#![allow(warnings)]\n" + woven + SWITCH if file == "src/lib.rs" else woven)
    return places


def build():
    """The test binaries, or else where the compiler's errors are."""
    output = subprocess.run(BUILD, cwd=TREE, capture_output=True, text=True, env=environment())
    records = [json.loads(line) for line in output.stdout.splitlines()]
    errors = []
    for message in (record["message"] for record in records if record["reason"] == "compiler-message"):
        for span in (span for span in message["spans"] if message["level"] == "error" and span["is_primary"]):
            while span["expansion"]:
                span = span["expansion"]["span"]
            errors.append((span["file_name"], span["byte_start"], message["rendered"]))
    if output.returncode and not errors:
        sys.exit(output.stderr)
    return [record["executable"] for record in records if record.get("executable")], errors


def environment(**more):
    insta = {"INSTA_WORKSPACE_ROOT": str(TREE), "INSTA_UPDATE": "no"}
    return {**os.environ, "CARGO_TARGET_DIR": str(OUT / "target"), "RUST_BACKTRACE": "0", **insta, **more}


def run(number, binary, name, specimen=None, seconds=SURVEY_SECONDS):
    def limit():
        # Processor time, so that a busy machine times nothing out.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    command = [binary, "--test-threads=1", "--include-ignored", "--nocapture", "--exact", name]
    env = environment(MUTANT=str(number), **({"HITPROOF_SPECIMEN": specimen} if specimen else {}))
    return subprocess.run(
        command, env=env, preexec_fn=limit, capture_output=True, text=True, errors="replace"
    )


def survey(binaries):
    """The tests, the quickest first, each with the functions that it reaches. All must pass unmutated."""
    tests, candidates = [], []
    for binary in binaries:
        candidates += [(binary, name, None) for name in TESTS.findall(run(0, binary, "--list").stdout)]
        specimens = re.findall(r"^specimen (\S+)$", run(0, binary, SPECIMEN_TEST).stdout, re.M)
        candidates += [(binary, SPECIMEN_TEST, specimen) for specimen in specimens]
    for test in candidates:
        before = os.times().children_user
        output = run(0, *test)
        seconds = os.times().children_user - before
        # A short run does not find every fault of the zoo, and a few take long to explain.
        if test[2] and (output.returncode or seconds > SPECIMEN_SECONDS):
            continue
        if output.returncode:
            sys.exit(f"with no mutant, {test[1]} fails\n{output.stderr[-2000:]}")
        tests.append((seconds, test, set(map(int, re.findall(r"^reached (\d+)$", output.stderr, re.M)))))
    tests.sort(key=lambda it: it[0])
    return [((*test, int(SLOWDOWN * seconds) + SPARE_SECONDS), reached) for seconds, test, reached in tests]


def trial(number, tests):
    for test in sorted(tests, key=lambda test: test[1].startswith(CENSUS)):
        if status := run(number, *test).returncode:
            # What caught one mutant of a function is likely to catch the next.
            tests.insert(0, tests.pop(tests.index(test)))
            if test[1].startswith(CENSUS):
                return "pinned"
            return "timeout" if status == -signal.SIGXCPU else "caught"
    return "missed"


def record(mutant, outcome):
    mutant.outcome = outcome
    with (OUT / f"{outcome}.txt").open("a") as names:
        print(mutant.name, file=names)
    with (OUT / "outcomes").open("a") as outcomes:
        print(mutant.digest, outcome, file=outcomes)


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--sample", type=int, metavar="N", help="test only N mutants, chosen at random")
    parser.add_argument("--seed", default="0", help="chooses the sample")
    parser.add_argument(
        "--iterate", action="store_true", help="test again only what was missed, or has changed"
    )
    return parser.parse_known_args()


def main():
    started, (options, arguments) = time.time(), read_options()
    files = [*ROOT.glob("Cargo.*"), *ROOT.glob("src/**/*.rs"), *ROOT.glob("tests/**/*.rs")]
    sources = {str(path.relative_to(ROOT)): path.read_text() for path in files}
    listing = subprocess.check_output(["cargo", "mutants", "--list", "--json", *arguments], cwd=ROOT)
    mutants = [Mutant(n, listed, sources[listed["file"]]) for n, listed in enumerate(json.loads(listing), 1)]
    shutil.rmtree(TREE, ignore_errors=True)
    # The manifest may name files that this build does not read.
    shutil.copytree(
        ROOT, TREE, ignore=shutil.ignore_patterns("target", ".git", "engines", "packages", "node_modules")
    )
    earlier = {}
    if options.iterate and (OUT / "outcomes").exists():
        earlier = dict(line.split() for line in (OUT / "outcomes").read_text().splitlines())
    for old in [*OUT.glob("*.txt"), *OUT.glob("outcomes")]:
        old.unlink()
    for mutant in mutants:
        no_verdict = NO_VERDICT.finditer(sources[mutant.file])
        if not mutant.body or any(it.start() <= mutant.span[0] < it.end() for it in no_verdict):
            record(mutant, "excluded")
    mutants = [m for m in mutants if not m.outcome]
    print(f"{len(mutants)} mutants to choose from", flush=True)
    # By its digest, a mutant keeps its place in the draw while other functions change.
    mutants.sort(key=lambda m: hashlib.sha256((options.seed + m.digest).encode()).digest())
    wanted = options.sample or len(mutants)
    # The spares stand in for those that do not compile.
    mutants = mutants[: wanted + wanted // 4]
    for mutant in (m for m in mutants if earlier.get(m.digest, "missed") != "missed"):
        record(mutant, earlier[mutant.digest])

    bodies = {(m.file, m.body) for m in mutants}
    for mutant in mutants:
        around = (
            body for file, body in bodies if file == mutant.file and body[0] <= mutant.body[0] < body[1]
        )
        mutant.body = min(around)
    functions = {place: index for index, place in enumerate(sorted(bodies))}
    while True:
        places = weave(sources, [m for m in mutants if not m.outcome], functions)
        binaries, errors = build()
        if not errors:
            break
        blamed = {m for file, span, m in places if any(file == at and byte in span for at, byte, _ in errors)}
        if not blamed:
            sys.exit(errors[0][2])
        print(f"{len(blamed)} mutants do not compile", flush=True)
        for mutant in sorted(blamed, key=lambda m: m.number):
            record(mutant, "unviable")

    tests = survey(binaries)
    print(f"built and surveyed in {time.time() - started:.0f} s", flush=True)
    reaching = {
        place: [test for test, reached in tests if index in reached] for place, index in functions.items()
    }
    mutants = [m for m in mutants if m.outcome != "unviable"][:wanted]
    for mutant in (m for m in mutants if not m.outcome):
        record(mutant, trial(mutant.number, reaching[mutant.file, mutant.body]))

    counts = dict(collections.Counter(mutant.outcome for mutant in mutants))
    print(f"{len(mutants)} mutants in {time.time() - started:.0f} s: {counts}; their names are in {OUT}")


if __name__ == "__main__":
    main()
