//! What the manual quotes from the examples is in them. Its other Rust pages are doctests, in `src/lib.rs`.

use crate::bug::BUGS;
use crate::checks;

const PLATFORMER: &str = include_str!("../../docs/rust-platformer.md");

/// Every Rust block of the page is in one of the files, at any indentation.
#[track_caller]
fn assert_quotes(page: &str, files: &[&str]) {
    let flat = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let blocks = Vec::from_iter(page.split("```").filter_map(|block| block.strip_prefix("rust\n")));
    assert!(!blocks.is_empty());
    for block in blocks {
        assert!(files.iter().any(|file| flat(file).contains(&flat(block))), "no example has:\n{block}");
    }
}

#[test]
fn every_block_is_from_a_tested_file() {
    assert_quotes(PLATFORMER, &[include_str!("checks.rs")]);
    let frameworks = [
        include_str!("../arbitrary.rs"),
        include_str!("../insta.rs"),
        include_str!("../proptest.rs"),
        include_str!("../quickcheck.rs"),
    ];
    assert_quotes(include_str!("../../docs/frameworks.md"), &frameworks);
}

#[test]
fn the_table_has_every_bug() {
    let rows = BUGS.map(|(name, check, code)| format!("| `{name}` | {check} | `{code}` |"));
    assert!(PLATFORMER.lines().skip_while(|line| !line.starts_with("| Bug")).skip(2).eq(&rows), "{rows:#?}");
}

#[test]
fn the_constants_are_found_as_quoted() {
    let report = checks::movement().unwrap().cases(300).run().unwrap().to_string();
    let (_, found) = report.lines().find_map(|line| line.split_once(" cases; ")).unwrap();
    assert!(include_str!("../../docs/tiles.md").contains(&format!(" cases; {found}\n")), "{report}");
}
