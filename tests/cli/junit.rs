//! JUnit XML, as CI systems read it.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use crate::project::{Project, run};

fn tagged<'a>(document: &'a Document<'a>, tag: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.has_tag_name(tag)).collect()
}

#[test]
fn the_times_of_the_test_cases_add_up() {
    let xml = run("check --format junit --cases 300 -- puppet suites=point,overlap misses-containment")
        .exits(1)
        .out;
    let document = Document::parse(&xml).unwrap();
    let total = |tag| -> f64 {
        tagged(&document, tag)
            .iter()
            .map(|node| node.attribute("time").unwrap().parse::<f64>().unwrap())
            .sum()
    };
    assert!(total("testsuites") > 0.0, "{xml}");
    assert!(
        ["testsuite", "testcase"].iter().all(|tag| (total(tag) - total("testsuites")).abs() < 0.005),
        "{xml}"
    );
}

#[test]
fn the_root_has_only_the_attributes_that_jenkins_allows() {
    let xml = run("check --format junit --cases 50 -- puppet suites=point").exits(0).out;
    let document = Document::parse(&xml).unwrap();
    let allowed = ["name", "tests", "failures", "errors", "time"];
    assert!(document.root_element().attributes().all(|it| allowed.contains(&it.name())), "{xml}");
    let skipped = tagged(&document, "testsuite").into_iter().map(|it| it.attribute("skipped").unwrap());
    assert_eq!(
        skipped.map(|it| it.parse::<usize>().unwrap()).sum::<usize>(),
        tagged(&document, "skipped").len()
    );
}

#[test]
fn each_warning_and_each_requirement_is_one_test_case() {
    let required = "--require sweep --require sweep --require layers";
    let known = ["blobs", "rotation"].map(|code| format!("[[known]]\nsuite = \"hits\"\ncode = \"{code}\"\n"));
    let project = crate::project::Project::with("hitproof.toml", known.concat());
    let xml = project
        .run(&format!("check --format junit --cases 50 {required} -- puppet suites=pairs"))
        .exits(1)
        .out;
    let document = Document::parse(&xml).unwrap();
    let cases = tagged(&document, "testcase");
    let names: BTreeSet<_> =
        cases.iter().map(|case| (case.attribute("classname"), case.attribute("name"))).collect();
    assert_eq!(names.len(), cases.len(), "{xml}");
    for required in ["sweep", "layers"] {
        let named: Vec<_> =
            cases.iter().filter(|case| case.attribute("name").unwrap().starts_with(required)).collect();
        assert!(
            matches!(named[..], [case] if case.first_element_child().unwrap().has_tag_name("failure")),
            "{xml}"
        );
    }
    let said: String = tagged(&document, "system-out").iter().filter_map(Node::text).collect();
    assert!(said.contains("blobs") && said.contains("rotation"), "{xml}");
}

#[test]
fn a_run_that_cannot_start_leaves_a_file_with_its_error() {
    for (command, cause) in [
        ("check --format junit -- ./no-such-<adapter>", "no-such-<adapter>"),
        ("check --format junit -- hitproof --version", "hitproof"),
        ("accept --format junit --contract missing.toml -- puppet", "missing.toml"),
        ("replay - --format junit -- puppet", "no saved case"),
        ("trace missing.jsonl --format junit", "missing.jsonl"),
    ] {
        let outcome = Project::new().run(command).exits(2);
        let document = Document::parse(&outcome.out).unwrap();
        assert_eq!(document.root_element().attribute("errors"), Some("1"));
        assert!(
            tagged(&document, "error")[0].text().unwrap().contains(cause) && outcome.err.contains(cause),
            "{outcome}"
        );
    }
}
