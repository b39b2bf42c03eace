//! The profile `arena.agent.visual-binding.v1`.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::destinations::ARENA_GLOBAL;
use super::read::{PROFILE, read};
use super::{ArenaState, BindingDetails, Destinations, SCHEMA_VERSION};
use crate::avatar::{Lifecycle, PackageRef};
use crate::json::Object;
use crate::listing::ListingFields;
use crate::report::Findings;
use crate::{Code, Digest, Id, Reason, Report, Timestamp, receipt};

/// A profile that is well formed. It may have expired, and it proves nothing.
///
/// It keeps the whole document, so writing it again preserves every field, their order and the spelling of numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile(Arc<(Parts, Object)>);

/// A visual binding (RFC-0007). Any object may have further fields, which are kept.
#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Parts {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub(super) schema_version: &'static str,
    pub(super) binding_id: Id,
    pub(super) agent: Agent,
    pub(super) avatar_package: AvatarPackage,
    pub(super) ownership: Ownership,
    pub(super) destinations: Destinations,
    pub(super) authority: Authority,
    pub(super) evidence: Evidence,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) marketplace_listing: Option<ListingFields>,
}

/// The agent version that an avatar is bound to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "BoundAgent")]
#[non_exhaustive]
pub struct Agent {
    /// The agent's id at the destination.
    pub agent_id: Id,
    /// The id of the immutable agent version.
    pub agent_version_id: Id,
    /// The owner's own name for that version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The name of the agent's framework. It is only descriptive, and grants nothing.
    pub framework_id: String,
    /// The client's own id for the agent. It is never used in place of `agentId`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_agent_id: Option<String>,
    /// The adapter between the framework and Arena.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter_id: Option<String>,
    /// That adapter's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter_version: Option<String>,
}

/// The avatar that is bound.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AvatarPackage {
    /// The package's id, version and hashes.
    #[serde(flatten)]
    pub reference: PackageRef,
    /// The package's lifecycle status, as the profile claims it.
    pub lifecycle_status: Lifecycle,
    /// The protocol that the binding is made for, such as `arena-protocol:1.1`.
    pub compatibility_profile: String,
}

/// The owner that the binding claims.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ownership {
    /// The destination's opaque identifier for the owner. It is never a credential.
    pub owner_subject_ref: String,
    /// The destination's opaque identifier for its record of the binding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding_evidence_ref: Option<String>,
}

/// The profile's disclaimer of all authority. It has one possible value.
#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(super) struct Authority {
    #[schemars(extend("const" = Authority::NONE.avatar))]
    pub(super) avatar: &'static str,
    #[schemars(extend("const" = Authority::NONE.marketplace))]
    pub(super) marketplace: &'static str,
    #[schemars(extend("const" = Authority::NONE.gameplay))]
    pub(super) gameplay: &'static str,
}

impl Authority {
    pub(super) const NONE: Self = Self {
        avatar: "cosmetic-projection-only",
        marketplace: "destination-owned",
        gameplay: "arena-relay-authoritative",
    };
}

/// When the binding was verified, and when that expires.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Evidence {
    /// The version of the profile format. Its major version is 1.
    pub profile_version: String,
    /// When the binding was verified.
    pub verified_at: Timestamp,
    /// When the binding expires.
    pub expires_at: Timestamp,
    /// Reason codes that came with the profile, each as text or as an object with a `code`. They do not affect the
    /// verdict.
    #[schemars(extend("items" = { "anyOf": [{ "type": "string" }, { "type": "object" }] }))]
    pub reason_codes: Vec<Code>,
}

impl Profile {
    /// Parses a profile. It applies every rule of [`check`](super::check) except those on time and on the package's
    /// lifecycle.
    pub fn parse(bytes: &[u8]) -> Report<Self, BindingDetails> {
        let outcome = PROFILE.read(bytes, Self::from_document);
        let binding = outcome.as_ref().ok().cloned();
        Report::new(outcome, BindingDetails { binding })
    }

    /// The binding's own id.
    pub fn binding_id(&self) -> &Id {
        &self.parts().binding_id
    }

    /// The agent version.
    pub fn agent(&self) -> &Agent {
        &self.parts().agent
    }

    /// The avatar.
    pub fn avatar_package(&self) -> &AvatarPackage {
        &self.parts().avatar_package
    }

    /// The owner.
    pub fn ownership(&self) -> &Ownership {
        &self.parts().ownership
    }

    /// The state that the profile claims for each destination.
    pub fn destinations(&self) -> &Destinations {
        &self.parts().destinations
    }

    /// When the binding was verified, and when that expires.
    pub fn evidence(&self) -> &Evidence {
        &self.parts().evidence
    }

    /// The fields that the profile keeps from its last listing receipt.
    pub fn marketplace_listing(&self) -> Option<&ListingFields> {
        self.parts().marketplace_listing.as_ref()
    }

    /// The whole document.
    pub fn to_json(&self) -> String {
        PROFILE.write(self.document())
    }

    pub(super) fn new(parts: Parts, document: Object) -> Self {
        Self(Arc::new((parts, document)))
    }

    pub(crate) fn document(&self) -> &Object {
        &self.0.1
    }

    pub(crate) fn package(&self) -> &PackageRef {
        &self.avatar_package().reference
    }

    /// Whether a receipt that names this agent and version is about this profile.
    pub(crate) fn check_is_of(&self, agent_id: &Id, version_id: &Id, code: &Code) -> impl Iterator<Item = Reason> {
        let compare = |what, key, ours, theirs: &Id| {
            let reason =
                Reason::unless_equal(code.clone(), &format!("The receipt is for another {what}."), ours, theirs)?;
            Some(reason.at(format!("/agent/{key}")).hint("Ask for the receipt of this agent version."))
        };
        let agent = compare("agent", "agentId", &self.agent().agent_id, agent_id);
        agent.into_iter().chain(compare("version", "agentVersionId", &self.agent().agent_version_id, version_id))
    }

    /// Whether the owner digest in a receipt for `version_id` is that of this profile's owner.
    pub(crate) fn check_owner_is(&self, version_id: &Id, digest: Option<Digest>) -> Option<Reason> {
        (digest? != receipt::owner_digest(version_id, &self.ownership().owner_subject_ref)).then(|| {
            let reason =
                Reason::new(Code::BindingOwnerMismatch, "The receipt is for another owner than the profile names.");
            reason.at("/ownership/ownerSubjectRef")
        })
    }

    pub(crate) fn with_arena_state(&self, state: &ArenaState) -> Result<Self, Findings> {
        self.edited(|document| document.set_within("destinations", ARENA_GLOBAL, state.as_str()))
    }

    /// Returns an edited copy. It is parsed again, so that its typed fields are up to date and the limits still apply.
    pub(super) fn edited(&self, edit: impl FnOnce(&mut Object)) -> Result<Self, Findings> {
        let mut document = self.document().clone();
        edit(&mut document);
        PROFILE.read(document.to_compact().as_bytes(), Self::from_document)
    }

    fn from_document(document: Object) -> Result<Self, Findings> {
        let mut findings = Findings::default();
        let profile = read(document, None, &mut findings);
        findings.finish(profile)
    }

    fn parts(&self) -> &Parts {
        &self.0.0
    }
}

impl Serialize for Profile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document().serialize(serializer)
    }
}

impl JsonSchema for Profile {
    fn schema_name() -> Cow<'static, str> {
        "Profile".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Parts::json_schema(generator)
    }
}
