//! All that a person has said of which skills they take.

use super::{Action, Lock, Trust};
use crate::vocabulary::choices;

choices! {
    /// What happens to a skill that is rejected.
    #[derive(Default)]
    #[schemars(rename = "SkillMode")]
    pub enum Mode {
        /// Nothing. It is only reported.
        Audit = "audit",
        /// The person is warned.
        Warn = "warn",
        /// It is blocked.
        #[default]
        Enforce = "enforce",
    }
}

impl Mode {
    /// What to do with a file that no signature or approval covers: the same as with a rejected skill.
    pub fn action_for_unchecked(self) -> Action {
        self.action(false)
    }

    pub(super) fn action(self, is_accepted: bool) -> Action {
        match (self, is_accepted) {
            (Self::Audit, _) | (_, true) => Action::Allow,
            (Self::Warn, false) => Action::Warn,
            (Self::Enforce, false) => Action::Block,
        }
    }
}

/// The default trusts nobody, has approved nothing, and enforces that.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Policy {
    /// Whose signatures count.
    pub trust: Trust,
    /// What has been approved by its digest.
    pub lock: Lock,
    /// What happens to the rest.
    pub mode: Mode,
    /// Takes a chain that has expired, if it was good when the signer's certificate began.
    pub allow_expired: bool,
}
