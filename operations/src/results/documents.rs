//! Documents that must be kept exactly. Each has its typed fields to read, and `json` to store and pass back.
//!
//! `x-kept` makes the generated type read-only, since an edit to its fields would not reach its text.

use clawmark::avatar::{Package, PackageRef};
use clawmark::binding::{Agent, AvatarPackage, Destinations, Evidence, Ownership, Profile};
use clawmark::listing::ListingFields;
use clawmark::receipt::{Seal, Signed};
use clawmark::registry::{AgentVersion, Pin};
use clawmark::{Id, arena};
use schemars::JsonSchema;
use serde::Serialize;

use super::View;

/// A visual binding (RFC-0007).
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Profile", extend("x-kept" = true))]
pub(super) struct KeptProfile<'a> {
    /// The binding's own id.
    binding_id: &'a Id,
    /// The agent version.
    agent: &'a Agent,
    /// The avatar.
    avatar_package: &'a AvatarPackage,
    /// The owner.
    ownership: &'a Ownership,
    /// The states that it claims.
    destinations: &'a Destinations,
    /// Its time of validity.
    evidence: &'a Evidence,
    /// What it keeps of its listing receipt.
    marketplace_listing: Option<&'a ListingFields>,
    /// The whole document, unknown fields included. Store this.
    json: String,
}

impl<'a> From<&'a Profile> for KeptProfile<'a> {
    fn from(profile: &'a Profile) -> Self {
        Self {
            binding_id: profile.binding_id(),
            agent: profile.agent(),
            avatar_package: profile.avatar_package(),
            ownership: profile.ownership(),
            destinations: profile.destinations(),
            evidence: profile.evidence(),
            marketplace_listing: profile.marketplace_listing(),
            json: profile.to_json(),
        }
    }
}

/// An avatar package's `package.json`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PackageFile", extend("x-kept" = true))]
pub(super) struct KeptPackage<'a> {
    #[serde(flatten)]
    package: &'a Package,
    /// The document. Store this.
    json: String,
}

impl<'a> From<&'a Package> for KeptPackage<'a> {
    fn from(package: &'a Package) -> Self {
        Self { package, json: package.to_json() }
    }
}

/// An agent version whose content gives its id.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AgentVersion", extend("x-kept" = true))]
pub(super) struct KeptVersion<'a> {
    /// `ver_` and 32 hex digits of the content's digest.
    agent_version_id: &'a Id,
    /// The agent that it belongs to.
    agent_id: &'a Id,
    /// The owner's own name for this version.
    version: Option<&'a str>,
    /// The framework that it runs in.
    framework_id: &'a str,
    /// Its owner.
    owner_subject_ref: &'a str,
    /// The avatar that it binds.
    avatar_package: &'a PackageRef,
    /// The code that it pins.
    pin: Option<&'a Pin>,
    /// The whole document. Store this.
    json: String,
}

impl<'a> From<&'a AgentVersion> for KeptVersion<'a> {
    fn from(version: &'a AgentVersion) -> Self {
        Self {
            agent_version_id: version.id(),
            agent_id: version.agent_id(),
            version: version.version(),
            framework_id: version.framework_id(),
            owner_subject_ref: version.owner_subject_ref(),
            avatar_package: version.package(),
            pin: version.pin(),
            json: version.to_json(),
        }
    }
}

/// A profile on its way to an Arena destination.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Envelope", extend("x-kept" = true))]
pub(super) struct KeptEnvelope<'a> {
    /// The profile, with `arenaGlobal` set to `submitted`.
    binding: KeptProfile<'a>,
    /// The whole envelope. Send this.
    json: String,
}

impl<'a> From<&'a arena::Handoff> for KeptEnvelope<'a> {
    fn from(handoff: &'a arena::Handoff) -> Self {
        Self { binding: handoff.binding().into(), json: handoff.to_json() }
    }
}

/// A receipt that you have just signed.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("x-kept" = true))]
pub(super) struct SignedReceipt<'a> {
    #[serde(flatten)]
    seal: &'a Seal,
    /// The receipt. Send this.
    json: String,
}

impl<'a, Body: Serialize> From<&'a Signed<Body>> for SignedReceipt<'a> {
    fn from(receipt: &'a Signed<Body>) -> Self {
        Self { seal: receipt.seal(), json: receipt.to_json() }
    }
}

impl<Body: Serialize> View for Signed<Body> {
    fn view(&self) -> impl Serialize + JsonSchema {
        SignedReceipt::from(self)
    }
}
