//! `clawmark.agent.version.v1`: an agent version whose id is the digest of its content, so that it cannot change.

use schemars::JsonSchema;
use serde::Serialize;

use super::{VersionRecord, VersionStatus};
use crate::avatar::PackageRef;
use crate::bundle::VerifiedBundle;
use crate::document::Document;
use crate::json::{self, Fields, Object, Value, read_all};
use crate::key::{SIGNATURE, Statement};
use crate::report::Findings;
use crate::text::Encoding;
use crate::{Code, Digest, Id, PublicKey, Reason, Report, Signature, scan};

pub(super) const SCHEMA_VERSION: &str = "clawmark.agent.version.v1";
pub(super) const ID: &str = "agentVersionId";
pub(super) const PIN: &str = "pin";
pub(super) const VERSION: Document = Document {
    name: "agent version",
    file: Some("agent version"),
    encoding: Encoding::Utf8,
    max_bytes: AgentVersion::MAX_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::VersionMalformed,
    too_large: Code::VersionMalformed,
};

/// An immutable agent version. Its id matches its content, and its pin, if it has one, is validly signed.
#[derive(Debug, Clone, PartialEq, Eq, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentVersion {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// The version's id: `ver_`, followed by 32 hex digits of the content's digest.
    #[serde(rename = "agentVersionId")]
    id: Id,
    /// The agent's id at the destination.
    agent_id: Id,
    /// The owner's own name for this version.
    version: Option<String>,
    /// The framework that the agent runs in. It is only descriptive.
    framework_id: String,
    /// The destination's identifier for the owner.
    owner_subject_ref: String,
    #[serde(flatten)]
    package: PackageRef,
    /// The code that this version runs, if it is pinned.
    pin: Option<Pin>,
    #[serde(skip)]
    document: Object,
}

/// Ties an agent version to the core of a `.claw` bundle, with the signature of the bundle's owner.
///
/// The core does not include memory or history, so the pin stays valid from hop to hop.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pin {
    /// The bundle's `core_hash`.
    pub core_hash: Digest,
    /// The key that signed that core.
    pub owner_key: PublicKey,
    /// That key's signature on the whole version.
    pub signature: Signature,
}

impl Pin {
    fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            core_hash: block.required("coreHash"),
            owner_key: block.required("ownerKey"),
            signature: block.required(SIGNATURE),
        })
    }
}

/// The verdict on an agent version.
pub type VersionReport = Report<AgentVersion, VersionDetails>;

/// The result of checking an agent version.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Version")]
#[non_exhaustive]
pub struct VersionDetails {
    /// The version, if it is accepted.
    pub agent_version: Option<AgentVersion>,
}

impl AgentVersion {
    /// The largest document that is read.
    pub const MAX_BYTES: usize = 64 << 10;

    /// Parses a version, and checks that it has not been altered.
    pub fn parse(bytes: &[u8]) -> VersionReport {
        report(VERSION.read(bytes, Self::from_document))
    }

    /// The version's id: `ver_`, followed by 32 hex digits of the content's digest.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The agent that this version belongs to.
    pub fn agent_id(&self) -> &Id {
        &self.agent_id
    }

    /// The owner's own name for this version.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The framework that the agent runs in.
    pub fn framework_id(&self) -> &str {
        &self.framework_id
    }

    /// The destination's identifier for the owner.
    pub fn owner_subject_ref(&self) -> &str {
        &self.owner_subject_ref
    }

    /// The avatar that this version binds.
    pub fn package(&self) -> &PackageRef {
        &self.package
    }

    /// The code that this version pins.
    pub fn pin(&self) -> Option<&Pin> {
        self.pin.as_ref()
    }

    /// The document, with any fields that we do not know.
    pub fn to_json(&self) -> String {
        VERSION.write(&self.document)
    }

    /// The record that a registry would keep for this version.
    pub fn record(&self, status: VersionStatus) -> VersionRecord {
        let bare = VersionRecord::new(self.agent_id.clone(), self.id().clone(), &self.owner_subject_ref, status);
        VersionRecord {
            framework_id: Some(self.framework_id.clone()),
            core_hash: self.pin.as_ref().map(|pin| pin.core_hash),
            ..bare.binding(&self.package)
        }
    }

    /// Judges whether `bundle`, at whatever hop, is the code that this version pins.
    pub fn check_bundle(&self, bundle: &VerifiedBundle) -> Report<()> {
        Report::new(Findings::reject_any(self.mismatch_with(bundle)), crate::NoDetails {})
    }

    pub(crate) fn mismatch_with(&self, bundle: &VerifiedBundle) -> Option<Reason> {
        let Some(pin) = &self.pin else {
            return Some(Reason::new(Code::BindingCoreMismatch, "The agent version pins no code."));
        };
        let other_code = "The bundle's code, instructions or grants are not those that the agent version pins.";
        let other_key = "The agent version was pinned by someone other than the bundle's owner.";
        Reason::unless_equal(Code::BindingCoreMismatch, other_code, &pin.core_hash, &bundle.integrity().core_hash)
            .or_else(|| {
                Reason::unless_equal(
                    Code::BindingCoreMismatch,
                    other_key,
                    &bundle.manifest().agent().owner_pubkey,
                    &pin.owner_key,
                )
            })
    }

    pub(super) fn from_document(document: Object) -> Result<Self, Findings> {
        let mut findings = scan::scan(&document);
        let version = findings.record(VERSION.fields(&document, |root| {
            read_all!(Self {
                schema_version: root.fixed("schemaVersion", SCHEMA_VERSION),
                id: root.required(ID),
                agent_id: root.required("agentId"),
                version: root.optional("version"),
                framework_id: root.non_blank("frameworkId"),
                owner_subject_ref: root.non_blank("ownerSubjectRef"),
                package: PackageRef::read(root),
                pin: root.optional_block(PIN, Pin::read),
                document: Some(Object::default()),
            })
        }));
        let version = Self { document, ..findings.finish(version)? };
        version.check_unaltered()?;
        Ok(version)
    }

    fn check_unaltered(&self) -> Result<(), Reason> {
        let content = content_of(&self.document);
        let message = "The version's id does not match its content.";
        if let Some(reason) = Reason::unless_equal(Code::VersionAltered, message, &id_of(&content), self.id()) {
            return Err(reason.at("/agentVersionId"));
        }
        let signature = self.document.given_within(PIN, SIGNATURE).and_then(Value::as_str).unwrap_or_default();
        match &self.pin {
            Some(pin) if !content.is_signed(pin.owner_key, signature) => {
                Err(Reason::new(Code::VersionAltered, "The pin is not signed by the key that it names.")
                    .at("/pin/signature"))
            }
            _ => Ok(()),
        }
    }
}

impl Serialize for AgentVersion {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document.serialize(serializer)
    }
}

/// The signed content of a version: everything except its id and its pin's signature, which are derived from the rest.
pub(super) fn content_of(document: &Object) -> Statement {
    let mut content = document.filtered(|key| key != ID);
    if let Some(pin) = document.get(PIN).and_then(Value::as_object) {
        content.set(PIN, pin.filtered(|key| key != SIGNATURE));
    }
    Statement::new(SCHEMA_VERSION, &content)
}

pub(super) fn id_of(content: &Statement) -> Id {
    Id::derived("ver_", content.digest)
}

pub(super) fn report(outcome: Result<AgentVersion, Findings>) -> VersionReport {
    let agent_version = outcome.as_ref().ok().cloned();
    Report::new(outcome, VersionDetails { agent_version })
}
