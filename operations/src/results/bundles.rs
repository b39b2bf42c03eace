//! Results about bundles and keys.

use clawmark::bundle::{BatchReport, BundleDetails, BundleReport, Checkpoint, Manifest, VerifiedBundle};
use clawmark::{KeyEntry, KeyList, PrivateKey, PublicKey};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Report, View};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Bundle")]
pub(super) struct BundleView<'a> {
    #[serde(flatten)]
    details: &'a BundleDetails,
    /// The manifest, if the bundle is accepted.
    #[schemars(extend("x-if-accepted" = true))]
    manifest: Option<&'a Manifest>,
    /// What a later hop must continue from, if the bundle is accepted.
    #[schemars(extend("x-if-accepted" = true))]
    checkpoint: Option<Checkpoint>,
    /// After unpacking, where the folder or link that was replaced is kept, as an absolute path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) backup: Option<String>,
}

impl<'a> BundleView<'a> {
    pub(super) fn report<Proof>(
        report: &'a clawmark::Report<Proof, BundleDetails>,
        bundle: Option<&'a VerifiedBundle>,
    ) -> Report<'a, Self> {
        let (manifest, checkpoint) = bundle.map(|bundle| (bundle.manifest(), bundle.checkpoint())).unzip();
        Report::of(report, Self { details: report.details(), manifest, checkpoint, backup: None })
    }
}

impl View for BundleReport {
    fn view(&self) -> impl Serialize + JsonSchema {
        BundleView::report(self, self.proof())
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Batch")]
struct BatchView<'a> {
    /// One for each bundle, in the order given.
    reports: Vec<Report<'a, BundleView<'a>>>,
}

impl View for BatchReport {
    fn view(&self) -> impl Serialize + JsonSchema {
        let reports = self.details().reports.iter().map(|report| BundleView::report(report, report.proof()));
        Report::of(self, BatchView { reports: reports.collect() })
    }
}

/// Trusted and revoked keys.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "KeyList", extend("x-kept" = true))]
struct KeyListView<'a> {
    /// The keys, in the order of the file.
    entries: Vec<&'a KeyEntry>,
    /// The file, with its comments. This is what counts when the list is passed back.
    text: String,
}

impl View for KeyList {
    fn view(&self) -> impl Serialize + JsonSchema {
        KeyListView { entries: self.entries().collect(), text: self.to_string() }
    }
}

/// What a package keeps inside its own `PrivateKey`. It is inline, so that no public type is generated for it.
#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct KeyPair {
    pem: String,
    public_key: PublicKey,
}

impl View for PrivateKey {
    fn view(&self) -> impl Serialize + JsonSchema {
        KeyPair { pem: self.to_pem().to_string(), public_key: self.public_key() }
    }
}
