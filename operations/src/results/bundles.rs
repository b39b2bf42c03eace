//! Results about bundles and keys.

use clawmark::bundle::{BatchReport, BundleDetails, Checkpoint, Manifest, UnpackReport, VerifiedBundle, VerifiedTree};
use clawmark::{KeyEntry, KeyList, PrivateKey, PublicKey};
use schemars::JsonSchema;
use serde::Serialize;

use super::Report;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Bundle")]
pub(crate) struct BundleView<'a> {
    #[serde(flatten)]
    details: &'a BundleDetails,
    /// The manifest, if the bundle is accepted.
    manifest: Option<&'a Manifest>,
    /// What a later hop must continue from, if the bundle is accepted.
    checkpoint: Option<Checkpoint>,
    /// After unpacking, where the folder or link that was replaced is kept, as an absolute path.
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<String>,
}

impl<'a> BundleView<'a> {
    pub(crate) fn report<Proof>(
        report: &'a clawmark::Report<Proof, BundleDetails>,
        bundle: Option<&'a VerifiedBundle>,
    ) -> Report<'a, Self> {
        let (manifest, checkpoint) = bundle.map(|bundle| (bundle.manifest(), bundle.checkpoint())).unzip();
        Report::of(report, Self { details: report.details(), manifest, checkpoint, backup: None })
    }

    pub(crate) fn unpacked(report: &'a UnpackReport) -> Report<'a, Self> {
        let mut shown = Self::report(report, report.proof().map(VerifiedTree::bundle));
        shown.view.backup = report.proof().and_then(|tree| Some(tree.backup()?.to_string_lossy().into_owned()));
        shown
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Batch")]
pub(crate) struct BatchView<'a> {
    /// One for each bundle, in the order given.
    reports: Vec<Report<'a, BundleView<'a>>>,
}

impl<'a> BatchView<'a> {
    pub(crate) fn report(batch: &'a BatchReport) -> Report<'a, Self> {
        let reports = batch.details().reports.iter().map(|report| BundleView::report(report, report.proof()));
        Report::of(batch, Self { reports: reports.collect() })
    }
}

/// Trusted and revoked keys.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "KeyList")]
pub(crate) struct KeyListView<'a> {
    /// The keys, in the order of the file.
    entries: Vec<&'a KeyEntry>,
    /// The file, with its comments. This is what counts when the list is passed back.
    text: String,
}

impl<'a> From<&'a KeyList> for KeyListView<'a> {
    fn from(list: &'a KeyList) -> Self {
        Self { entries: list.entries().collect(), text: list.to_string() }
    }
}

/// What a package's `PrivateKey` holds. It is no public type.
#[derive(Serialize)]
pub(crate) struct KeyPair {
    pem: String,
    public_key: PublicKey,
}

impl From<&PrivateKey> for KeyPair {
    fn from(key: &PrivateKey) -> Self {
        Self { pem: key.to_pem().to_string(), public_key: key.public_key() }
    }
}
