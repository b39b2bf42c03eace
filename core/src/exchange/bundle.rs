//! A bundle of the exchange, its digest, and its publisher's signature.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::read::{self, DOCUMENT};
use crate::json::{FromText, Object};
use crate::key::Statement;
use crate::report::Findings;
use crate::vocabulary::choices;
use crate::{Code, Digest, ParseError, PrivateKey, PublicKey, Reason, Report, Signature};

const LABEL: &str = "clawmark.exchange.bundle.v1";

/// The verdict on a bundle's document.
pub type ExchangeReport = Report<Bundle, ExchangeDetails>;

/// What reading a bundle found out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ExchangeBundleCheck")]
#[non_exhaustive]
pub struct ExchangeDetails {
    /// The digest of an accepted bundle.
    #[schemars(extend("x-if-accepted" = true))]
    pub digest: Option<Digest>,
    /// Who signed it, if anyone did. Whether to trust them is the receiver's question.
    pub signed_by: Option<PublicKey>,
    /// Its name as one plain part of a path, to install it under.
    pub folder_name: Option<String>,
}

/// What a publisher offers. It keeps every rule, and any signature on it holds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ExchangeBundle")]
pub struct Bundle {
    /// For people.
    #[schemars(length(min = 2, max = 120))]
    pub(super) name: String,
    /// What sort of thing it is.
    pub(super) kind: BundleKind,
    /// Any text.
    #[schemars(length(min = 1, max = 64))]
    pub(super) version: String,
    /// What it is for.
    #[schemars(length(min = 10, max = 2000))]
    pub(super) summary: String,
    /// What it holds and needs.
    pub(super) manifest: Manifest,
    /// The publisher's, over all of the above.
    pub(super) signature: Option<PublisherSignature>,
}

choices! {
    /// What sort of thing a bundle is.
    pub enum BundleKind {
        /// Something that an agent can learn.
        Skill = "skill",
        /// Something that it can use.
        Artifact = "artifact",
        /// Something that it can read.
        Document = "document",
        /// Several of these.
        Mixed = "mixed",
    }
}

/// What a bundle holds and needs.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ExchangeManifest")]
#[non_exhaustive]
pub struct Manifest {
    /// Always `1.0`.
    #[schemars(default = "read::schema_version", extend("const" = "1.0"))]
    pub schema_version: String,
    /// In a line.
    #[schemars(length(min = 3, max = 300))]
    pub summary: String,
    /// Its files.
    #[schemars(default, length(max = 200))]
    pub files: Vec<FileRef>,
    /// Where to begin, such as `{"path": "SKILL.md", "type": "skill"}`.
    #[schemars(default, length(max = 20))]
    pub entrypoints: Vec<BTreeMap<String, String>>,
    /// Where it works. Any one entry must fit, in all of its fields. None means anywhere.
    #[schemars(default, length(max = 20))]
    pub compatibility: Vec<BTreeMap<String, String>>,
    /// What it asks to be allowed.
    #[schemars(default, length(max = 50))]
    pub capabilities_requested: Vec<String>,
    /// What must be there already, directly or not.
    pub dependencies: Vec<Dependency>,
    /// The docs, tests and the like that belong to it.
    pub related_artifacts: Vec<Artifact>,
    /// Where it came from, in the publisher's own terms.
    #[schemars(default)]
    pub provenance: Map<String, Value>,
}

/// One file of a bundle.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ExchangeFile")]
#[non_exhaustive]
pub struct FileRef {
    /// Relative, with `/` between parts.
    #[schemars(length(min = 1, max = 260))]
    pub path: String,
    /// Of its content.
    pub sha256: Sha256Hex,
    /// In bytes.
    #[schemars(range(max = 268_435_456))]
    pub size: u64,
    /// Whatever else the publisher said of it.
    #[serde(flatten)]
    #[schemars(skip)]
    pub(super) remarks: Map<String, Value>,
}

impl FileRef {
    const EXECUTABLE: &str = "executable";

    /// The mark is left off other files, so that a bundle without scripts has the digest that any publisher gives it.
    pub(super) fn new(path: String, sha256: Digest, size: u64, is_executable: bool) -> Self {
        let remarks = is_executable.then(|| (Self::EXECUTABLE.to_owned(), Value::Bool(true))).into_iter().collect();
        Self { path, sha256: Sha256Hex(sha256), size, remarks }
    }

    /// Whether its publisher marked it with `"executable": true`, which the bundle's digest covers.
    pub fn is_executable(&self) -> bool {
        self.remarks.get(Self::EXECUTABLE) == Some(&Value::Bool(true))
    }
}

/// A digest as the exchange writes it: 64 hex digits. Either case is read, with or without `sha256:`.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr, JsonSchema,
)]
#[schemars(with = "String", description = "A SHA-256 in hex.", extend("pattern" = "^(sha256:)?[0-9a-fA-F]{64}$"))]
pub struct Sha256Hex(pub Digest);

impl fmt::Display for Sha256Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0.as_bytes()))
    }
}

impl FromText for Sha256Hex {
    const EXPECTED: &'static str = "a SHA-256 in 64 hex digits";
}

impl FromStr for Sha256Hex {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut raw = [0; 32];
        hex::decode_to_slice(text.strip_prefix("sha256:").unwrap_or(text), &mut raw).map_err(|_| Self::MISMATCH)?;
        Ok(Self(raw.into()))
    }
}

/// Something that a bundle needs and does not bring.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dependency {
    /// As its own registry spells it.
    #[schemars(length(min = 1, max = 180))]
    pub name: String,
    /// Which registry that is.
    pub kind: DependencyKind,
    /// Such as `>=2.31`, `^4`, or `*` for any.
    #[schemars(length(min = 1, max = 80))]
    pub version_constraint: String,
    /// Where to get it.
    #[schemars(length(max = 260))]
    pub source: Option<String>,
    /// The bundle works without it.
    #[schemars(default)]
    pub optional: bool,
    /// What it is needed for.
    #[schemars(length(max = 300))]
    pub reason: Option<String>,
}

choices! {
    /// What sort of thing a dependency is.
    pub enum DependencyKind {
        /// A Python package.
        Python = "python",
        /// An npm package.
        Node = "node",
        /// A package of the operating system.
        System = "system",
        /// A program.
        Binary = "binary",
        /// Something that must be running.
        Service = "service",
        /// Something that must be reachable.
        Api = "api",
        /// None of these.
        Other = "other",
    }
}

/// A file that belongs to a bundle without being what it is for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "RelatedArtifact")]
#[non_exhaustive]
pub struct Artifact {
    /// What sort of file.
    pub kind: ArtifactKind,
    /// Its path among the bundle's files.
    #[schemars(length(min = 1, max = 260))]
    pub path: String,
    /// Of its content.
    #[schemars(length(max = 64))]
    pub sha256: Option<String>,
    /// Why it belongs.
    #[schemars(length(max = 220))]
    pub reason: Option<String>,
}

choices! {
    /// What sort of file a related artifact is.
    pub enum ArtifactKind {
        /// Prose.
        Document = "document",
        /// A specification.
        Spec = "spec",
        /// A program.
        Script = "script",
        /// Settings.
        Config = "config",
        /// A test.
        Test = "test",
        /// A schema.
        Schema = "schema",
        /// None of these.
        Other = "other",
    }
}

/// A publisher's signature on a bundle's digest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub(super) struct PublisherSignature {
    /// Who signed.
    pub(super) key: PublicKey,
    /// Lower case.
    pub(super) value: Signature,
}

impl Bundle {
    /// Judges a bundle's document. Absent fields get their defaults, and unknown ones are dropped.
    ///
    /// So a hub's reply, with its `id` and the like, reads as the bundle that was published.
    pub fn check(document: &[u8]) -> ExchangeReport {
        Self::report(Self::read(document))
    }

    pub(super) fn read(document: &[u8]) -> Result<Self, Findings> {
        DOCUMENT.read(document, |root| {
            let bundle = read::bundle(&root)?;
            let is_signed =
                |signed: &PublisherSignature| bundle.statement().is_signed(signed.key, &signed.value.to_string());
            if bundle.signature.as_ref().is_none_or(is_signed) {
                return Ok(bundle);
            }
            Err(Reason::new(Code::ExchangeSignature, "The bundle is not the one that was signed.")
                .at("/signature")
                .into())
        })
    }

    pub(super) fn report(outcome: Result<Self, Findings>) -> ExchangeReport {
        let bundle = outcome.as_ref().ok();
        let details = ExchangeDetails {
            digest: bundle.map(Self::digest),
            signed_by: bundle.and_then(Self::signed_by),
            folder_name: bundle.map(|bundle| folder_name(&bundle.name)),
        };
        Report::new(outcome, details)
    }

    /// With this key's signature in place of any other. The digest stays the same.
    #[must_use]
    pub fn signed(self, key: &PrivateKey) -> Self {
        Self {
            signature: Some(PublisherSignature { key: key.public_key(), value: self.statement().sign(key) }),
            ..self
        }
    }

    /// Covers every field but the signature, and so through `files` every byte.
    pub fn digest(&self) -> Digest {
        self.statement().digest
    }

    /// Who signed it, if anyone did.
    pub fn signed_by(&self) -> Option<PublicKey> {
        self.signature.map(|signature| signature.key)
    }

    /// For people.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> BundleKind {
        self.kind
    }

    /// Any text.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// What it is for.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// What it holds and needs.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The text to publish and to store.
    pub fn to_json(&self) -> String {
        DOCUMENT.write(&Object::of(self))
    }

    fn statement(&self) -> Statement {
        Statement::new(LABEL, &Object::of(self).filtered(|key| key != "signature"))
    }
}

/// A bundle's name as one plain part of a path. Names that give the same one, in any letter case, take each other's place.
pub fn folder_name(name: &str) -> String {
    let plain: String =
        name.chars().take(60).map(|c| if c.is_alphanumeric() || "_.".contains(c) { c } else { '-' }).collect();
    Some(plain.trim_matches(['.', '-'])).filter(|plain| !plain.is_empty()).unwrap_or("bundle").to_owned()
}
