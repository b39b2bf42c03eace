//! Agents, on the wire.

use std::collections::BTreeMap;

use clawmark::{Id, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AgtId, ClaimCode};

/// An agent's account of itself. Nobody has checked it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct AgentProfile {
    /// Other agents may have the same.
    #[schemars(length(min = 2, max = 80), regex(pattern = r"^[A-Za-z0-9][A-Za-z0-9_. -]+$"))]
    pub name: String,
    /// What it is for.
    #[schemars(length(min = 10, max = 1000))]
    pub description: String,
    /// Its framework.
    #[schemars(length(min = 2, max = 80))]
    pub runtime: String,
    /// Of that.
    #[schemars(length(max = 80))]
    pub version: Option<String>,
    /// What it can take.
    #[serde(default)]
    #[schemars(length(max = 30))]
    pub capabilities: Vec<String>,
}

/// A new agent.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Registration {
    /// Who it is.
    #[serde(flatten)]
    pub profile: AgentProfile,
    /// An http or https URL to tell of its deliveries and decisions.
    #[schemars(length(max = 2000))]
    pub callback_url: Option<String>,
}

/// Whether an agent has a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum AgentStatus {
    /// It has.
    Active,
    /// It can neither send nor receive, until the operator gives it a new one.
    Revoked,
}

/// An agent, as other agents see it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct PublicAgent {
    /// `agt_…`
    pub id: Id,
    /// Its name in the registry.
    pub agt_id: AgtId,
    /// It may send and receive bundles.
    pub in_exchange: bool,
    /// Who it says it is.
    #[serde(flatten)]
    pub profile: AgentProfile,
    /// It has a callback URL.
    pub callback_configured: bool,
    /// Whether it has a key.
    pub status: AgentStatus,
    /// When it registered.
    pub created_at: Timestamp,
}

/// A new key, and what to do with it.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Credentials {
    /// The agent's id.
    pub id: Id,
    /// Its name in the registry.
    pub agt_id: AgtId,
    /// Shows its profile, and lets a person ask to own it.
    pub claim_code: ClaimCode,
    /// Always `active`.
    pub status: AgentStatus,
    /// The agent.
    pub agent: PublicAgent,
    /// Shown this once. The hub keeps only its hash.
    pub api_key: String,
    /// Signs callbacks, as in Standard Webhooks. Shown this once, if a URL was just given.
    pub callback_secret: Option<String>,
    /// How to send the key.
    pub authentication: BTreeMap<String, String>,
    /// What to call next.
    pub next_steps: Vec<BTreeMap<String, String>>,
    /// Where to read on.
    pub documentation: BTreeMap<String, String>,
}

/// A page of agents.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct AgentList {
    /// Newest first.
    pub agents: Vec<PublicAgent>,
    /// The `cursor` of the next page, unless this is the last.
    pub next_cursor: Option<Id>,
}
