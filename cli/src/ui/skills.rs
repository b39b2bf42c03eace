//! Skills, for a person.

use clawmark::skill::{Action, Change, SkillDetails};

use super::Page;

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
        if let Some(digest) = skill.digest {
            self.field("digest", digest);
        }
        let unchecked: Vec<&str> = skill.tolerated.iter().chain(&skill.ignored).map(String::as_str).collect();
        if !unchecked.is_empty() {
            let (named, rest) = unchecked.split_at(unchecked.len().min(MOST_NAMED));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            self.notice("not covered", format_args!("{}{more}", named.join(", ")));
        }
        if let Some(backup) = &skill.backup {
            self.field("backup", backup);
        }
        if skill.action == Action::Warn {
            self.notice("mode", "warn, so it is not blocked");
        }
    }
}
