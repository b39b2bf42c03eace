//! The input to the listing gate.

use schemars::JsonSchema;
use serde::Serialize;

use super::EvidenceRefs;
use crate::json::{self, Fields, read_all};
use crate::registry::Facts;
use crate::size::check_size;
use crate::vocabulary::vocabulary;
use crate::{Error, Id};

vocabulary! {
    /// The decision of a destination's moderators on a listing.
    pub enum Moderation {
        /// No moderator has decided yet.
        Pending = "pending",
        /// A moderator approved the listing.
        Approved = "approved",
        /// A moderator rejected the listing.
        Rejected = "rejected",
    }
}

/// An owner's request to list an agent version, with what the destination knows of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Application {
    /// The agent to list. A request without one is rejected, because an avatar cannot be listed alone.
    pub agent_id: Option<Id>,
    /// The agent version to list. A request without one is rejected too.
    pub agent_version_id: Option<Id>,
    /// Whether the listing is offered for money.
    pub commercial: bool,
    /// The creator's name, as the public may see it.
    pub creator_name: Option<String>,
    /// The four evidence references. The one for approval may be absent while moderation is pending.
    #[serde(default)]
    pub evidence: EvidenceRefs,
    /// The moderators' decision.
    pub moderation: Moderation,
    /// Whether someone at the destination has checked that the listing meets the terms of its model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms_confirmed: Option<bool>,
    /// The listing of this version that is active now, if there is one.
    pub active_listing_id: Option<Id>,
    /// The registry's facts: who is asking, the agent version, and the package that it binds.
    pub registry: Facts,
}

impl Application {
    const KEYS: [&str; 9] = [
        "agentId",
        "agentVersionId",
        "commercial",
        "creatorName",
        "evidence",
        "moderation",
        "termsConfirmed",
        "activeListingId",
        "registry",
    ];

    /// A non-commercial request that names nothing yet, with no evidence and moderation pending.
    pub fn new(registry: Facts) -> Self {
        Self {
            agent_id: None,
            agent_version_id: None,
            commercial: false,
            creator_name: None,
            evidence: EvidenceRefs::default(),
            moderation: Moderation::Pending,
            terms_confirmed: None,
            active_listing_id: None,
            registry,
        }
    }

    /// Reads an application from JSON of at most [`Facts::MAX_FILE_BYTES`].
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes.len(), Facts::MAX_FILE_BYTES, "an application")?;
        json::parse_fields(bytes, "schemas/listing-application.schema.json describes each field.", Self::read)
    }

    fn read(root: &Fields<'_, '_>) -> Option<Self> {
        // A misspelt `activeListingId` would otherwise let a second listing through.
        root.only(&Self::KEYS)?;
        read_all!(Self {
            agent_id: root.optional("agentId"),
            agent_version_id: root.optional("agentVersionId"),
            commercial: root.required("commercial"),
            creator_name: root.optional("creatorName"),
            evidence: root.optional_block("evidence", EvidenceRefs::read).map(Option::unwrap_or_default),
            moderation: root.required("moderation"),
            terms_confirmed: root.optional("termsConfirmed"),
            active_listing_id: root.optional("activeListingId"),
            registry: root.block("registry", Facts::read),
        })
    }
}
