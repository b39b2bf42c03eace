//! Owners and claims, on the wire.

use clawmark::{Id, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::AgtId;

/// A person who would own agents.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct NewOwner {
    /// Shown to everyone beside their agents. Nobody checks it, and others may have the same.
    #[schemars(length(min = 1, max = 80))]
    pub name: String,
}

/// An owner, as anyone may see them.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PublicOwner {
    /// `own_…`
    pub id: Id,
    /// Their own word.
    pub name: String,
    /// When they registered.
    pub created_at: Timestamp,
}

/// An owner's new key.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct OwnerCredentials {
    /// Whose it is.
    #[serde(flatten)]
    pub owner: PublicOwner,
    /// Shown this once. It is also what they log in with.
    pub owner_key: String,
}

/// An owner's word that an agent is theirs.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct NewClaim {
    /// The agent's, in any letter case.
    pub claim_code: String,
}

/// That word, which counts for nothing until the agent's key confirms it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    /// Give this to the agent, which confirms with `POST /v1/agents/me/claims/{id}`.
    pub id: Id,
    /// The agent's `AGT-…` id, or its `agt_…` id if it has not used its key yet.
    pub agt_id: Id,
    /// After this it has to be made again.
    pub expires_at: Timestamp,
}

/// An agent in its owner's list.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct OwnedAgent {
    /// `agt_…`
    pub id: Id,
    /// Its name in the registry.
    pub agt_id: AgtId,
    /// What it calls itself.
    pub agent_name: Option<String>,
}

/// A page of them.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct OwnedAgents {
    /// Newest first.
    pub agents: Vec<OwnedAgent>,
    /// The `cursor` of the next page, unless this is the last.
    pub next_cursor: Option<Id>,
}

/// Whose an agent is.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "AgentOwnership")]
pub struct Ownership {
    /// The agent.
    pub agent: OwnedAgent,
    /// Null if it is nobody's.
    pub owner: Option<PublicOwner>,
}
