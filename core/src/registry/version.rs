//! `clawmark.agent.version.v1`: an agent version whose id is the digest of its content, so that it cannot change.

use schemars::JsonSchema;
use serde::Serialize;

use super::{VersionRecord, VersionStatus};
use crate::avatar::PackageRef;
use crate::bundle::VerifiedBundle;
use crate::document::Document;
use crate::json::{self, Fields, Object, Value, read_all};
use crate::key::Statement;
use crate::report::Findings;
use crate::{Code, Digest, Id, PrivateKey, PublicKey, Reason, Report, Signature, scan};

const SCHEMA_VERSION: &str = "clawmark.agent.version.v1";
const ID: &str = "agentVersionId";
const PIN: &str = "pin";
const SIGNATURE: &str = "signature";
const VERSION: Document = Document {
    name: "agent version",
    file: Some("agent version"),
    max_bytes: AgentVersion::MAX_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::VersionMalformed,
    too_large: Code::VersionMalformed,
};

/// An agent version whose content gives its id, and whose pin, if it has one, is signed.
#[derive(Debug, Clone, PartialEq, Eq, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentVersion {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// `ver_` and 32 hex digits of the content's digest.
    #[serde(rename = "agentVersionId")]
    id: Id,
    /// The agent, as its destination names it.
    agent_id: Id,
    /// The owner's own name for this version.
    version: Option<String>,
    /// The framework that it runs in. This only describes.
    framework_id: String,
    /// Its owner, as the destination names them.
    owner_subject_ref: String,
    #[serde(flatten)]
    package: PackageRef,
    /// The code that it runs.
    pin: Option<Pin>,
    #[serde(skip)]
    document: Object,
}

/// A `.claw` core, and its owner's word that this version is that code.
///
/// The core leaves out memory and history, so the pin holds from hop to hop.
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
    pub(super) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            core_hash: block.required("coreHash"),
            owner_key: block.required("ownerKey"),
            signature: block.required(SIGNATURE),
        })
    }
}

/// The verdict on an agent version.
pub type VersionReport = Report<AgentVersion, VersionDetails>;

/// What reading an agent version found out.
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

    /// Reads a version, and checks that it is as it was made.
    pub fn parse(bytes: &[u8]) -> VersionReport {
        report(VERSION.read(bytes, Self::from_document))
    }

    /// `ver_` and 32 hex digits of the content's digest.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The agent that it belongs to.
    pub fn agent_id(&self) -> &Id {
        &self.agent_id
    }

    /// The owner's own name for this version.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The framework that it runs in.
    pub fn framework_id(&self) -> &str {
        &self.framework_id
    }

    /// Its owner.
    pub fn owner_subject_ref(&self) -> &str {
        &self.owner_subject_ref
    }

    /// The avatar that it binds.
    pub fn package(&self) -> &PackageRef {
        &self.package
    }

    /// The code that it pins.
    pub fn pin(&self) -> Option<&Pin> {
        self.pin.as_ref()
    }

    /// The document, with any fields that we do not know.
    pub fn to_json(&self) -> String {
        VERSION.write(&self.document)
    }

    /// What a registry would hold of it.
    pub fn record(&self, status: VersionStatus) -> VersionRecord {
        let bare = VersionRecord::new(self.agent_id.clone(), self.id().clone(), &self.owner_subject_ref, status);
        VersionRecord {
            framework_id: Some(self.framework_id.clone()),
            pin: self.pin.clone(),
            ..bare.binding(&self.package)
        }
    }

    /// Judges whether `bundle`, at whatever hop, is the code that this version pins.
    pub fn check_bundle(&self, bundle: &VerifiedBundle) -> Report<()> {
        let findings: Findings = self.mismatch_with(bundle).into_iter().collect();
        Report::new(findings.into_proof(|| ()), crate::NoDetails {})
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

    fn from_document(document: Object) -> Result<Self, Findings> {
        let mut findings = scan::scan(&document);
        let version = findings.absorb(VERSION.fields(&document, |root| {
            read_all!(Self {
                schema_version: root.fixed("schemaVersion", SCHEMA_VERSION),
                id: root.required(ID),
                agent_id: root.required("agentId"),
                version: root.optional("version"),
                framework_id: root.filled("frameworkId"),
                owner_subject_ref: root.filled("ownerSubjectRef"),
                package: PackageRef::read(root),
                pin: root.optional_block(PIN, Pin::read),
                document: Some(Object::default()),
            })
        }));
        let version = Self { document, ..findings.conclude(version)? };
        version.check_unaltered()?;
        Ok(version)
    }

    fn check_unaltered(&self) -> Result<(), Reason> {
        let content = content_of(&self.document);
        let message = "The version's content does not give its id.";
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

/// All of a version but its id and its pin's signature, which both follow from the rest.
fn content_of(document: &Object) -> Statement {
    let mut content = document.filtered(|key| key != ID);
    if let Some(pin) = document.get(PIN).and_then(Value::as_object) {
        content.set(PIN, pin.filtered(|key| key != SIGNATURE));
    }
    Statement::new(SCHEMA_VERSION, &content)
}

fn id_of(content: &Statement) -> Id {
    Id::derived("ver_", content.digest)
}

fn report(outcome: Result<AgentVersion, Findings>) -> VersionReport {
    let agent_version = outcome.as_ref().ok().cloned();
    Report::new(outcome, VersionDetails { agent_version })
}

/// Makes an agent version. The same content always gives the same version.
#[derive(Debug, Clone)]
#[must_use]
pub struct NewVersion<'a> {
    agent_id: Id,
    owner: &'a str,
    package: &'a PackageRef,
    framework_id: &'a str,
    version: Option<&'a str>,
    pin: Option<(&'a VerifiedBundle, &'a PrivateKey)>,
}

impl<'a> NewVersion<'a> {
    /// A version of the agent that binds `package`. The agent's id and its owner's are the destination's to give.
    pub fn new(agent_id: Id, owner: &'a str, package: &'a PackageRef) -> Self {
        Self { agent_id, owner, package, framework_id: "custom", version: None, pin: None }
    }

    /// Names the framework, which is otherwise `custom`.
    pub fn framework(self, framework_id: &'a str) -> Self {
        Self { framework_id, ..self }
    }

    /// Gives it the owner's own name, such as `3.0.0`.
    pub fn version(self, version: &'a str) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Pins the bundle's core. `key` must be its owner's, and signs the version.
    pub fn pin(self, bundle: &'a VerifiedBundle, key: &'a PrivateKey) -> Self {
        Self { pin: Some((bundle, key)), ..self }
    }

    /// Makes the version, and judges it as any reader will.
    pub fn create(&self) -> VersionReport {
        let document = self.document();
        let outcome = VERSION.check_size(document.to_compact().len()).map_err(Findings::from);
        report(outcome.and_then(|()| AgentVersion::from_document(document)).and_then(|version| {
            let mismatch = self.pin.and_then(|(bundle, _)| version.mismatch_with(bundle));
            mismatch.map_or(Ok(version), |reason| Err(reason.hint("Sign with the key of the bundle's owner.").into()))
        }))
    }

    fn document(&self) -> Object {
        let mut document = Object::default();
        document.set("schemaVersion", SCHEMA_VERSION);
        document.set(ID, Value::Null);
        document.set("agentId", self.agent_id.as_str());
        if let Some(version) = self.version {
            document.set("version", version);
        }
        document.set("frameworkId", self.framework_id);
        document.set("ownerSubjectRef", self.owner);
        Object::of(self.package).iter().for_each(|(key, value)| document.set(key, value.clone()));
        if let Some((bundle, key)) = self.pin {
            document.set_within(PIN, "coreHash", bundle.integrity().core_hash.to_string());
            document.set_within(PIN, "ownerKey", key.public_key().to_string());
            document.set_within(PIN, SIGNATURE, content_of(&document).sign(key).to_string());
        }
        document.set(ID, id_of(&content_of(&document)).as_str());
        document
    }
}
