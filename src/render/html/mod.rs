//! The report as one page that needs no network.

use super::escape;
use crate::runner::report::Report;

pub(super) fn report(report: &Report) -> String {
    format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>hitproof</title>\n<pre>{}</pre>\n",
        escape(&report.to_string())
    )
}
