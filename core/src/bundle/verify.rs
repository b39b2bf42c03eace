//! The verdict on a bundle.

use schemars::JsonSchema;
use serde::Serialize;

use super::archive::{Archive, Sink};
use super::continuity::{Checkpoint, History};
use super::hashes::PartHashers;
use super::layout::{FileEntry, MANIFEST};
use super::manifest::{Integrity, Manifest};
use super::policy::Policy;
use super::sealed::{Sealed, Summary};
use super::trust::Trust;

use crate::report::{Findings, Halt};
use crate::{Error, Input, Report, Work};

/// The verdict on a bundle.
pub type BundleReport = Report<VerifiedBundle, BundleDetails>;

/// What verifying a bundle found out, whatever the verdict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Bundle")]
#[non_exhaustive]
pub struct BundleDetails {
    /// All three hashes and both signatures hold.
    pub intact: bool,
    /// The keys that the bundle names are trusted. That proves nothing unless it is also intact.
    pub trusted: bool,
    /// What the bundle says of itself, if its manifest could be read.
    #[schemars(extend("x-if-accepted" = true))]
    pub bundle: Option<Summary>,
}

/// Proof that the bytes that were read are a bundle that is intact, trusted and within policy.
///
/// It says nothing of the same file read a second time. To use the content, unpack it.
#[derive(Debug, Clone)]
pub struct VerifiedBundle {
    manifest: Manifest,
    integrity: Integrity,
    files: Vec<FileEntry>,
    history: History,
}

impl VerifiedBundle {
    /// The manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The hashes and signatures, all of which hold.
    pub fn integrity(&self) -> &Integrity {
        &self.integrity
    }

    /// Every file but the manifest, by name.
    pub fn files(&self) -> &[FileEntry] {
        &self.files
    }

    /// What a later hop of this agent must continue from.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint::new(&self.manifest, self.history)
    }
}

/// Judges bundles against whom you trust and what you allow.
#[derive(Debug, Clone)]
#[must_use]
pub struct Verifier<'a> {
    trust: &'a Trust,
    policy: Option<&'a Policy>,
    earlier_hop: Option<&'a Checkpoint>,
    refuse_early: bool,
    pub(crate) work: Work<'a>,
}

impl<'a> Verifier<'a> {
    /// A verifier with the default policy, on one thread.
    pub fn new(trust: &'a Trust) -> Self {
        Self { trust, policy: None, earlier_hop: None, refuse_early: false, work: Work::default() }
    }

    /// Applies this policy in place of the default.
    pub fn policy(self, policy: &'a Policy) -> Self {
        Self { policy: Some(policy), ..self }
    }

    /// Also requires that the bundle continues an earlier hop of the same agent.
    pub fn after(self, earlier_hop: &'a Checkpoint) -> Self {
        Self { earlier_hop: Some(earlier_hop), ..self }
    }

    /// Inflates only the manifest of a bundle that no trusted key signed, so that a stranger costs little.
    ///
    /// The report then has no reason about the content, and `intact` is false because that is not known.
    pub fn refuse_early(self, refuse_early: bool) -> Self {
        Self { refuse_early, ..self }
    }

    /// Sets the threads and the progress observer.
    pub fn work(self, work: Work<'a>) -> Self {
        Self { work, ..self }
    }

    /// Judges a bundle in one streaming pass, and writes nothing.
    pub fn verify<'i>(&self, bundle: impl Into<Input<'i>>) -> Result<BundleReport, Error> {
        let mut details = BundleDetails::default();
        let outcome = self.judge(bundle.into(), None, &mut details);
        Report::try_new(outcome, details)
    }

    pub(crate) fn judge(
        &self,
        input: Input<'_>,
        sink: Option<&mut dyn Sink>,
        details: &mut BundleDetails,
    ) -> Result<VerifiedBundle, Halt> {
        let sealed = Sealed::read(Archive::open(input)?)?;
        details.bundle = Some(sealed.summary());

        let mut findings = Findings::default();
        findings.extend(sealed.check_entrypoint());
        details.trusted =
            findings.passes(self.trust.check(sealed.manifest.agent.owner_pubkey, sealed.integrity.hop_pubkey));
        let signed = findings.passes(sealed.check_signatures());
        findings.extend(self.policy.unwrap_or(&Policy::default()).check(&sealed.manifest));
        if self.refuse_early && !(details.trusted && signed) {
            return Err(findings.into());
        }

        // A bundle that is already refused is still hashed, for a full report, but never written.
        let mut sink = sink.filter(|_| findings.is_empty());
        if let Some(sink) = &mut sink {
            sink.start(&FileEntry { path: MANIFEST.to_owned(), size: sealed.manifest_file.len() as u64 })?;
            sink.append(&sealed.manifest_file)?;
        }
        let parts = PartHashers::marking_history_at(self.earlier_hop.map_or(0, Checkpoint::history_len));
        let content = findings.through(sealed.archive.digest(self.work, parts, sink))?;
        details.intact = findings.passes(sealed.check_hashes(&content)) && signed;
        findings.extend(self.earlier_hop.iter().flat_map(|earlier| earlier.check(&sealed.manifest, &content)));

        let Sealed { archive, manifest, integrity, .. } = sealed;
        Ok(findings.into_proof(|| VerifiedBundle {
            manifest,
            integrity,
            files: archive.into_files(),
            history: content.history,
        })?)
    }
}
