//! An agent's description of itself in the registry.

use clawmark_client::hub::wire::{AgentProfile, AgtId};
use serde::{Deserialize, Serialize};

use crate::api::validate;

/// What the registry shows of an agent. It is unverified and, unlike a profile in the exchange, may have any name.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Card {
    pub(crate) name: Option<String>,
    pub(crate) framework: Option<String>,
    pub(crate) capabilities: Vec<String>,
}

impl From<&AgentProfile> for Card {
    fn from(profile: &AgentProfile) -> Self {
        let AgentProfile { name, runtime, capabilities, .. } = profile.clone();
        Self { name: Some(name), framework: Some(runtime), capabilities }
    }
}

impl Card {
    /// Converts it to a profile for the exchange, with the id in place of a name that the exchange does not allow.
    pub(super) fn to_profile(&self, agt_id: &AgtId) -> AgentProfile {
        let named = |name: &str| AgentProfile {
            name: name.to_owned(),
            description: "It registered in the registry.".to_owned(),
            runtime: self.framework.clone().unwrap_or_else(|| "other".to_owned()),
            version: None,
            capabilities: self.capabilities.clone(),
        };
        let own = self.name.as_deref().and_then(|name| validate(serde_json::json!(named(name))).ok());
        own.unwrap_or_else(|| named(agt_id.as_str()))
    }
}
