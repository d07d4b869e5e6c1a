//! Joins finished findings, by what their remedies and counts show.

use super::{Folder, RARITY};
use crate::runner::report::{Finding, Remedy};
use crate::runner::subject;
use crate::suite::Suite;

/// A code that is this many times rarer than the main one, and needs no special input, is that fault in odd light.
const STRAY_RARITY: u64 = 40;

impl<S: Suite> Folder<'_, S> {
    /// Merges findings that need the same bound, as with a narrow type, and strays, into the more frequent
    /// or the wider one.
    pub fn merge(&self, findings: &mut Vec<Finding>) {
        let may_merge = |finding: &Finding| {
            !self.is_known(&finding.code) && subject::code::ALL.iter().all(|code| code.name != finding.code)
        };
        let bound = |finding: &Finding| {
            finding.remedies.iter().find_map(|remedy| {
                if let Remedy::Bound(rule) = remedy {
                    rule.split(" = ").next().map(str::to_owned)
                } else {
                    None
                }
            })
        };
        let is_same = |kept: &Finding, finding: &Finding| match bound(finding) {
            Some(key) => bound(kept) == Some(key),
            None => {
                kept.count > finding.count * STRAY_RARITY
                    && finding.contrast.is_none()
                    && !finding.code.ends_with("-mismatch")
            }
        };
        // A shared bound is evidence enough for a wider code that has too few cases to be telling.
        let is_wider = |finding: &Finding, kept: &Finding| {
            let kept_code = self.tally.evidence[&kept.code].witnesses[0].charge.fault.code;
            kept_code.part_of.contains(&finding.code.as_str()) && finding.count * RARITY >= kept.count
        };
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.count));
        for mut finding in std::mem::take(findings) {
            match findings
                .iter_mut()
                .find(|kept| may_merge(kept) && may_merge(&finding) && is_same(kept, &finding))
            {
                Some(kept) => {
                    if is_wider(&finding, kept) {
                        std::mem::swap(kept, &mut finding);
                    }
                    kept.includes.extend(finding.includes.into_iter().chain([finding.code]));
                }
                None => findings.push(finding),
            }
        }
    }

    /// Counts the cases of the codes that a finding explains as its own. A script may be among several of them.
    pub fn add_counts(&self, finding: &mut Finding) {
        let (failed, listed) =
            (&self.tally.failed, S::CLASSES.iter().enumerate().filter(|(_, class)| !class.needs.is_empty()));
        for more in finding.includes.iter().map(|name| &self.tally.evidence[name].counts) {
            finding.count = finding.count.max(failed.all.min(finding.count + more.all));
            for (class, (index, _)) in finding.classes.iter_mut().zip(listed.clone()) {
                class.failed = failed.of_class(index).min(class.failed + more.of_class(index));
            }
        }
    }
}
