//! Looking inside a bundle without trusting anyone.

use schemars::JsonSchema;
use serde::Serialize;

use super::archive::{Archive, Sink};
use super::hashes::PartHashers;
use super::layout::FileEntry;
use super::manifest::{Integrity, Manifest};
use super::sealed::Sealed;
use crate::report::{Findings, Halt};
use crate::{Error, Input, Reason, Work};

/// What a bundle holds. It has no verdict, because anyone can make a bundle that is intact.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Inspection {
    /// All three hashes and both signatures hold.
    pub intact: bool,
    /// The faults that every verifier would find, whatever its trust and policy.
    pub reasons: Vec<Reason>,
    /// The manifest, if it could be read.
    pub manifest: Option<Manifest>,
    /// The same as JSON text, with the fields that we do not know and each number as it was spelt.
    pub manifest_json: Option<String>,
    /// The hashes and signatures that it claims.
    pub integrity: Option<Integrity>,
    /// Every file but the manifest, by name, if the archive could be read.
    pub files: Vec<FileEntry>,
}

/// Reads a bundle's manifest and listing, and checks its hashes and signatures.
pub fn inspect<'i>(bundle: impl Into<Input<'i>>, work: Work<'_>) -> Result<Inspection, Error> {
    inspect_into(bundle.into(), work, None)
}

pub(crate) fn inspect_into(
    bundle: Input<'_>,
    work: Work<'_>,
    sink: Option<&mut dyn Sink>,
) -> Result<Inspection, Error> {
    let mut inspection = Inspection::default();
    let findings = match look(bundle, work, sink, &mut inspection) {
        Ok(findings) | Err(Halt::Rejected(findings)) => findings,
        Err(Halt::Failed(error)) => return Err(error),
    };
    Ok(Inspection { reasons: findings.into_iter().collect(), ..inspection })
}

fn look(
    input: Input<'_>,
    work: Work<'_>,
    sink: Option<&mut dyn Sink>,
    inspection: &mut Inspection,
) -> Result<Findings, Halt> {
    let archive = Archive::open(input)?;
    inspection.files = archive.files().to_vec();
    let sealed = Sealed::read(archive)?;
    inspection.manifest = Some(sealed.manifest.clone());
    inspection.manifest_json = Some(sealed.manifest.to_json());
    inspection.integrity = Some(sealed.integrity.clone());

    let mut findings: Findings = sealed.check_entrypoint().collect();
    let signed = findings.passes(sealed.check_signatures());
    let content = findings.through(sealed.archive.digest(work, PartHashers::default(), sink))?;
    inspection.intact = findings.passes(sealed.check_hashes(&content)) && signed;
    Ok(findings)
}
