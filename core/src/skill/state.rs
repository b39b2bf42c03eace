//! A verdict in one word, for lists and counts.

use super::{SkillDetails, Status};
use crate::Code;
use crate::report::Findings;
use crate::vocabulary::choices;

choices! {
    /// Where a skill stands with its user. It is accepted in the first three states.
    #[schemars(rename = "SkillState")]
    pub enum State {
        /// A trusted signer signed its files.
        Verified = "verified",
        /// The user approved its files.
        Approved = "approved",
        /// It differs from its signature, and the user approved that as their own edit.
        Edited = "edited",
        /// Nobody has approved it, and no trusted signer has signed it.
        New = "new",
        /// It has changed since it was approved, or has gained code that its signature does not cover.
        Changed = "changed",
        /// The user rejected these files in a review.
        Declined = "declined",
        /// It differs from its signature, or the signature is damaged.
        Tampered = "tampered",
        /// It, or the key that signed it, is revoked.
        Revoked = "revoked",
        /// It cannot be read, or holds something that no approval can cover.
        Unchecked = "unchecked",
    }
}

impl State {
    /// Whether a skill in this state is accepted.
    pub fn is_accepted(self) -> bool {
        self <= Self::Edited
    }

    pub(super) fn of(skill: &SkillDetails, findings: &Findings) -> Self {
        match skill.status {
            Status::Verified if findings.is_empty() => Self::Verified,
            Status::Edited if findings.is_empty() => Self::Edited,
            _ if findings.is_empty() => Self::Approved,
            Status::Revoked => Self::Revoked,
            _ if skill.digest.is_none() => Self::Unchecked,
            _ if findings.has(&Code::SkillDeclined) => Self::Declined,
            _ if skill.is_refused_outright() => Self::Tampered,
            _ if findings.has(&Code::SkillChanged) => Self::Changed,
            // An unknown signer's skill is new, whatever it has beside its signed files.
            _ if findings.codes().all(|code| *code == Code::SkillUncheckedCode) => Self::Changed,
            _ => Self::New,
        }
    }
}
