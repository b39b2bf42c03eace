//! Skills, for a person.

use clawmark::skill::{Action, Change, SkillDetails};

use super::{Page, some_of};

const MOST_NAMED: usize = 5;

impl Page {
    /// The files that differ from an earlier approval.
    pub(crate) fn changes(&mut self, changes: &[Change]) {
        self.notices("differs", changes.iter().map(|Change { path, change, .. }| format!("{path} ({change})")));
    }

    pub(crate) fn skill(&mut self, skill: &SkillDetails) {
        let counts = skill.approval_counts();
        self.field("status", format_args!("{}{}", skill.status, if counts { ", and approved" } else { "" }));
        if let Some(signer) = &skill.signer {
            let name = signer.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            self.field("signer", format_args!("{name}{}", signer.fingerprint));
        }
        self.optional("digest", skill.digest);
        let unchecked: Vec<&str> = skill.tolerated.iter().chain(&skill.ignored).map(String::as_str).collect();
        if !unchecked.is_empty() {
            self.notice("not covered", some_of(unchecked, MOST_NAMED));
        }
        self.optional("backup", skill.backup.as_ref());
        if skill.action == Action::Warn {
            self.notice("mode", "warn, so it is not blocked");
        }
    }
}
