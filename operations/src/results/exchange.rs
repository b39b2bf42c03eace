//! Results about the exchange's bundles.

use std::collections::BTreeMap;

use clawmark::exchange::{
    Artifact, Bundle, BundleKind, Dependency, ExchangeDetails, ExchangeReport, FileRef, Manifest, Sha256Hex,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Report, View};
use crate::transport::verbatim;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExchangeBundle")]
struct ExchangeView<'a> {
    #[serde(flatten)]
    details: &'a ExchangeDetails,
    /// The bundle, if it is accepted.
    #[schemars(extend("x-if-accepted" = true))]
    bundle: Option<KeptBundle<'a>>,
}

impl View for ExchangeReport {
    fn view(&self) -> impl Serialize + JsonSchema {
        Report::of(self, ExchangeView { details: self.details(), bundle: self.proof().map(KeptBundle::from) })
    }
}

/// What a publisher offers on the exchange: a manifest that names files by their hashes.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExchangeBundle", extend("x-kept" = true))]
struct KeptBundle<'a> {
    /// For people.
    name: &'a str,
    /// What sort of thing it is.
    kind: BundleKind,
    /// Any text.
    version: &'a str,
    /// What it is for.
    summary: &'a str,
    /// What it holds and needs.
    manifest: ManifestView<'a>,
    /// The whole document, with any signature. Publish and store this.
    json: String,
}

impl<'a> From<&'a Bundle> for KeptBundle<'a> {
    fn from(bundle: &'a Bundle) -> Self {
        Self {
            name: bundle.name(),
            kind: bundle.kind(),
            version: bundle.version(),
            summary: bundle.summary(),
            manifest: bundle.manifest().into(),
            json: bundle.to_json(),
        }
    }
}

/// What a bundle of the exchange holds and needs.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExchangeManifest")]
struct ManifestView<'a> {
    /// Always `1.0`.
    schema_version: &'a str,
    /// In a line.
    summary: &'a str,
    /// Its files.
    files: Vec<FileView<'a>>,
    /// Where to begin. The keys are the publisher's own.
    #[serde(serialize_with = "verbatim")]
    entrypoints: &'a [BTreeMap<String, String>],
    /// Where it works: any one entry must fit, and none means anywhere. The keys are the publisher's own.
    #[serde(serialize_with = "verbatim")]
    compatibility: &'a [BTreeMap<String, String>],
    /// What it asks to be allowed.
    capabilities_requested: &'a [String],
    /// What must be there already, directly or not.
    dependencies: &'a [Dependency],
    /// The docs, tests and the like that belong to it.
    related_artifacts: &'a [Artifact],
    /// The text of `provenance`, which is any JSON object.
    provenance_json: String,
}

impl<'a> From<&'a Manifest> for ManifestView<'a> {
    fn from(manifest: &'a Manifest) -> Self {
        Self {
            schema_version: &manifest.schema_version,
            summary: &manifest.summary,
            files: manifest.files.iter().map(FileView::from).collect(),
            entrypoints: &manifest.entrypoints,
            compatibility: &manifest.compatibility,
            capabilities_requested: &manifest.capabilities_requested,
            dependencies: &manifest.dependencies,
            related_artifacts: &manifest.related_artifacts,
            provenance_json: serde_json::Value::from(manifest.provenance.clone()).to_string(),
        }
    }
}

/// One file of a bundle. Whatever else the publisher said of it is in the bundle's `json`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ExchangeFile")]
struct FileView<'a> {
    /// Relative, with `/` between parts.
    path: &'a str,
    /// Of its content, as 64 hex digits in lower case.
    sha256: Sha256Hex,
    /// In bytes.
    size: u64,
    /// True for a file that is installed as executable. Absent for any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    executable: Option<bool>,
}

impl<'a> From<&'a FileRef> for FileView<'a> {
    fn from(file: &'a FileRef) -> Self {
        Self {
            path: &file.path,
            sha256: file.sha256,
            size: file.size,
            executable: file.is_executable().then_some(true),
        }
    }
}
