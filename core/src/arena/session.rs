//! What a competition session shows of an agent.

use schemars::JsonSchema;
use serde::Serialize;

use super::Admission;
use crate::avatar::PackageRef;
use crate::receipt::Destination;
use crate::{Code, Id, Reason, Timestamp};

/// One competitor's look. It has no verdict: an agent competes with an avatar or without one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Session {
    /// The agent, as the relay authenticated it.
    pub agent_id: Id,
    /// The version that competes.
    pub agent_version_id: Id,
    /// What to draw.
    #[serde(flatten)]
    pub look: Look,
    /// Why an admission that was offered did not count.
    pub reasons: Vec<Reason>,
}

/// What to draw. It is cosmetic, and says nothing of how the agent plays.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase", tag = "look", content = "avatar_package")]
pub enum Look {
    /// The destination's own default.
    Default,
    /// The avatar that this version was admitted with.
    Avatar(PackageRef),
}

impl Session {
    /// The avatar, if `admission` is current and for this very version. Otherwise the default look.
    pub fn new(agent_id: Id, agent_version_id: Id, admission: Option<&Admission>, now: Timestamp) -> Self {
        let reasons =
            admission.map(|admission| admission.objections(&agent_id, &agent_version_id, now)).unwrap_or_default();
        let look = match admission {
            Some(admission) if reasons.is_empty() => Look::Avatar(admission.avatar_package.clone()),
            _ => Look::Default,
        };
        Self { agent_id, agent_version_id, look, reasons }
    }

    /// As [`Self::new`], from an admission receipt. One that does not verify gives the default look.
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
    fn objections(&self, agent_id: &Id, agent_version_id: &Id, now: Timestamp) -> Vec<Reason> {
        let objections = [
            Reason::unless_equal(
                Code::BindingAgentMismatch,
                "The admission is another agent's.",
                agent_id,
                &self.agent_id,
            ),
            Reason::unless_equal(
                Code::BindingUnbound,
                "The admission is another version's.",
                agent_version_id,
                &self.agent_version_id,
            ),
            (now >= self.expires_at)
                .then(|| Reason::new(Code::BindingExpired, format!("The admission lapsed at {}.", self.expires_at))),
        ];
        objections.into_iter().flatten().collect()
    }
}
