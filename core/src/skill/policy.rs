//! The policy that decides which skills are accepted, and what happens to the rest.

use super::{Action, Lock, Trust};
use crate::vocabulary::choices;

choices! {
    /// What happens to a skill that is rejected.
    #[derive(Default)]
    #[schemars(rename = "SkillMode")]
    pub enum Mode {
        /// The skill is allowed, and the rejection is only reported.
        Audit = "audit",
        /// The skill is allowed, with a warning to the user.
        Warn = "warn",
        /// The skill is blocked.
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

/// Which skills are accepted. The default trusts nobody, approves nothing, and blocks every rejected skill.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Policy {
    /// The trusted signers, and the revocations.
    pub trust: Trust,
    /// The skills that have been approved by their digest.
    pub lock: Lock,
    /// What happens to a skill that is rejected.
    pub mode: Mode,
    /// Accepts an expired chain, if it was valid when the signer's certificate became valid.
    pub allow_expired: bool,
}
