//! What a competition session shows of an agent.

use schemars::JsonSchema;
use serde::Serialize;

use super::Admission;
use crate::avatar::PackageRef;
use crate::receipt::Destination;
use crate::{Code, Id, Reason, Timestamp};

/// How one competitor appears in a session. There is no verdict, because an agent competes with or without an avatar.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Session {
    /// The agent's id, as the relay authenticated it.
    pub agent_id: Id,
    /// The version that competes.
    pub agent_version_id: Id,
    /// What to draw.
    #[serde(flatten)]
    pub look: Look,
    /// Why the admission was not accepted, if one was given.
    pub reasons: Vec<Reason>,
}

/// What to draw. It is cosmetic, and says nothing of how the agent plays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase", tag = "look", content = "avatar_package")]
pub enum Look {
    /// The destination's default look.
    Default,
    /// The avatar that this version was admitted with.
    Avatar(PackageRef),
}

impl Session {
    /// A session that shows the avatar if `admission` is current and for this version, and the default look otherwise.
    pub fn new(agent_id: Id, agent_version_id: Id, admission: Option<&Admission>, now: Timestamp) -> Self {
        let reasons =
            admission.map(|admission| admission.mismatches(&agent_id, &agent_version_id, now)).unwrap_or_default();
        let look = match admission {
            Some(admission) if reasons.is_empty() => Look::Avatar(admission.avatar_package.clone()),
            _ => Look::Default,
        };
        Self { agent_id, agent_version_id, look, reasons }
    }

    /// Like [`Self::new`], from an admission receipt. An invalid receipt gives the default look.
    pub fn from_receipt(
        agent_id: Id,
        agent_version_id: Id,
        receipt: &[u8],
        destination: &Destination,
        now: Timestamp,
    ) -> Self {
        let restored = Admission::restore(receipt, destination, now);
        let mut session = Self::new(agent_id, agent_version_id, restored.proof(), now);
        session.reasons.extend_from_slice(restored.reasons());
        session
    }
}

impl Admission {
    fn mismatches(&self, agent_id: &Id, agent_version_id: &Id, now: Timestamp) -> Vec<Reason> {
        let differs = |code, what, expected: &Id, found: &Id| {
            Reason::unless_equal(code, &format!("The admission is for another {what}."), expected, found)
        };
        let mismatches = [
            differs(Code::BindingAgentMismatch, "agent", agent_id, &self.agent_id),
            differs(Code::BindingUnbound, "version", agent_version_id, &self.agent_version_id),
            (now >= self.expires_at)
                .then(|| Reason::new(Code::BindingExpired, format!("The admission expired at {}.", self.expires_at))),
        ];
        mismatches.into_iter().flatten().collect()
    }
}
