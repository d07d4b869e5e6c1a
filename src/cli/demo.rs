//! `demo`: the gate on sound and faulty code from the zoo.

use super::{Status, terminal};
use crate::error::{Error, Result};
use crate::render::text::report as render;
use crate::text::count;
use crate::zoo;

pub(super) fn run() -> Result<Status> {
    let style = terminal::style();
    let (mut rows, mut wrong, mut played) = (Vec::new(), 0, String::new());
    for (index, name) in zoo::DEMO.iter().chain(&[zoo::DEMO_GAME]).enumerate() {
        let specimen = zoo::named(name).ok_or_else(|| Error::input(format!("the zoo has no `{name}`")))?;
        let mut report = specimen.check().run()?;
        report.rerun = crate::report::Rerun::of_adapter(&format!("hitproof serve --fault {name}"));
        if index < zoo::DEMO_IN_FULL {
            terminal::print(&format!("{}\n{}\n", specimen.about(), render(&report, style, false)))?;
        }
        if *name == zoo::DEMO_GAME {
            played = format!(
                "A whole game, played by its keys. {}\n{}",
                specimen.about(),
                render(&report, style, false)
            );
        }
        let codes: Vec<&str> = report.findings().map(|finding| finding.code.as_str()).collect();
        let deserved = specimen.code().map_or(report.passed(), |code| codes.contains(&code));
        wrong += u64::from(!deserved);
        let verdict = if codes.is_empty() { style.good("pass") } else { style.wary(&codes.join(", ")) };
        let remark = if deserved { String::new() } else { style.bad("  <- not what it deserves") };
        rows.push(format!(
            "  {name:36} {:7} {verdict}{remark}\n",
            if specimen.code().is_some() { "faulty" } else { "sound" }
        ));
    }
    let summary = match wrong {
        0 => format!(
            "Each of the {} got the verdict that it deserves.",
            count(rows.len() as u64, "implementation")
        ),
        _ => format!("{} got the wrong verdict.", count(wrong, "implementation")),
    };
    let next = "To see one in full:  hitproof check -- hitproof serve --fault NAME\nTo check your own:   hitproof adapter python > adapter.py";
    terminal::print(&format!("{}\n{summary}\n\n{played}\n{next}\n", rows.concat()))?;
    Ok(if wrong == 0 { Status::Conforms } else { Status::Findings })
}
