//! The rules that hit one time: `once` on one target, `pierce` on each, and `blast` on all in one step.

use super::code;
use super::encounter::{Blame, Encounter};
use crate::model::Code;

/// Whether the one hit has been dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shot {
    #[default]
    Unspent,
    /// After a fault it is not known, so neither a hit nor the lack of one is a second fault.
    Unknown,
    Spent,
}

impl Shot {
    /// Judges all that can take this hit in a step. `again` is the code of a hit after it is spent.
    pub fn judge<'a>(&mut self, group: &'a [Encounter<'a>], again: &'static Code) -> Blame<'a> {
        let mut struck = group.iter().filter(|it| it.count > 0);
        let Some(last) = struck.next_back() else {
            let due = group.iter().find(|it| it.touches() || it.shot).filter(|_| *self == Self::Unspent)?;
            *self = Self::Unknown;
            return Some((due.name_missed_hit(false), due));
        };
        let code = match std::mem::replace(self, Self::Spent) {
            _ if !last.may_meet() => last.name_false_hit(),
            Self::Spent => again,
            _ if struck.next().is_some() => code::SEVERAL,
            _ if last.count > 1 => code::REPEATED,
            _ => return None,
        };
        Some((code, last))
    }

    pub fn judge_blast<'a>(&mut self, group: &'a [Encounter<'a>]) -> Blame<'a> {
        let (before, struck) = (*self, || group.iter().filter(|it| it.count > 0));
        if struck().next().is_none() {
            return self.judge(group, code::SPENT);
        }
        *self = Self::Spent;
        let wrong = struck().find_map(|it| { before }.judge(std::slice::from_ref(it), code::SPENT));
        // A world that works within the step may have set it off before the others arrived.
        let was_early =
            |it: &Encounter<'_>| it.shot || it.samples.iter().rev().skip(1).any(|at| at.contact.yes);
        let is_due = |it: &&Encounter<'_>| it.count == 0 && it.touches() && before == Self::Unspent;
        wrong.or_else(|| {
            group.iter().find(is_due).filter(|_| !struck().any(was_early)).map(|it| (code::SPARED, it))
        })
    }
}
