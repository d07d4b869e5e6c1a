//! What the fuzz targets share: profiles, sound code to put before the judges, and checks on any output.

pub mod exact;
pub mod plain;
pub mod profile;

use hitproof::{Error, Report};

/// Whatever came in, the result must be fit to print.
pub fn assert_presentable(outcome: Result<Report, Error>) {
    match outcome {
        Ok(report) => {
            assert_printable(&report.to_string());
            assert_printable(&report.to_junit());
            assert_json(&report.to_json());
            assert_eq!(
                report.to_html().matches("<script").count(),
                1,
                "markup got into the page of\n{report}"
            );
        }
        Err(error) => assert_printable(&error.to_string()),
    }
}

pub fn assert_printable(text: &str) {
    assert!(
        !text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'),
        "not printable: {text:?}"
    );
}

pub fn assert_json(text: &str) {
    if let Err(error) = serde_json::from_str::<serde_json::Value>(text) {
        panic!("not JSON ({error}): {text}");
    }
}
