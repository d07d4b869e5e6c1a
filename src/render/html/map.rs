//! The 13 by 13 relations of two rectangles, with those that failed marked.

use crate::generate::orderings::RELATIONS;
use crate::report::RelationMap;
use crate::text::{count, thousands};

/// Nothing for a suite that does not count relations.
pub(super) fn figure(map: &RelationMap) -> String {
    let cells = map.cells.as_flattened();
    let tested = cells.iter().filter(|(cases, _)| *cases > 0).count();
    if tested == 0 {
        return String::new();
    }
    let failing = cells.iter().filter(|(_, failed)| *failed > 0).count();
    let row = |y: usize| {
        let cells: String = (0..RELATIONS.len()).map(|x| cell(map, x, y)).collect();
        format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", RELATIONS[y])
    };
    let heading = |name: &str| format!("<th scope=\"col\"><span>{name}</span></th>");
    format!(
        "<figure class=\"map\">\n<table>\n<tbody>\n{rows}</tbody>\n<tfoot><tr><th>y ↑ x →</th>{columns}</tr></tfoot>\n\
         </table>\n<figcaption>How a lies to b on each axis.<br>{tested} of {all} tested, {failing} with failures.<br>\
         <span class=\"all\">×</span> all failed <span class=\"some\">/</span> some failed \
         <span class=\"none\">·</span> passed</figcaption>\n</figure>\n",
        rows = (0..RELATIONS.len()).rev().map(row).collect::<String>(),
        columns = RELATIONS.map(heading).concat(),
        all = cells.len(),
    )
}

fn cell(map: &RelationMap, x: usize, y: usize) -> String {
    let (cases, failed) = map.cells[x][y];
    let (class, mark) = match (cases, failed) {
        (0, _) => ("untested", ""),
        (_, 0) => ("none", "·"),
        _ if failed < cases => ("some", "/"),
        _ => ("all", "×"),
    };
    format!(
        "<td class=\"{class}\" title=\"x: {}, y: {}. {} of {} failed\">{mark}</td>",
        RELATIONS[x],
        RELATIONS[y],
        thousands(failed),
        count(cases, "case"),
    )
}
