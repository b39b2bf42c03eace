//! Signing a skill.

use std::collections::BTreeSet;
use std::path::Path;

use super::listing::Listing;
use crate::fs::{self, Folder, IfExists};
use crate::skill::envelope::Envelope;
use crate::skill::files::{Digests, INSTALLER_METADATA, SKILL_CARD};
use crate::skill::statement::{GIT_PATHS, Manifest};
use crate::skill::{Policy, SIGNATURE_FILE, SigningKey, SkillReport, Trust, Verifier};
use crate::{Code, Error, Reason, Report, Timestamp};

/// Signs a skill, replacing any earlier [`SIGNATURE_FILE`]. Returns the report that someone who trusts the key will
/// get.
///
/// `certificates` is PEM: the key's own certificate first, then its issuers. Nothing is written if the skill is
/// rejected.
pub fn sign(
    folder: impl AsRef<Path>,
    key: &SigningKey,
    certificates: Option<&[u8]>,
    now: Timestamp,
) -> Result<SkillReport, Error> {
    let mut own = Trust::default();
    own.add(certificates.unwrap_or(key.public_pem().as_bytes()))?;
    let chain = own.roots.clone();
    if certificates.is_some() && chain.first().is_none_or(|leaf| leaf.key != Some(key.verifying_key())) {
        return Err(Error::invalid(
            "the first certificate is not this key's",
            "Give the key's own certificate first, and then its issuers.",
        ));
    }
    own.roots.drain(..chain.len().saturating_sub(1));
    let policy = Policy { trust: own, ..Policy::default() };

    let folder = Folder::open(folder.as_ref())?;
    // Installers rewrite their metadata, so signing it would break the signature.
    let is_installer_metadata = |path: &str| INSTALLER_METADATA.contains(&path) && path != SKILL_CARD;
    let always: BTreeSet<_> = GIT_PATHS.into_iter().chain([SIGNATURE_FILE]).map(str::to_owned).collect();
    let leaves_out = |path: &str| {
        always.contains(path) || is_installer_metadata(path) || path.rsplit('/').next() == Some("__pycache__")
    };
    let Listing { files, left_out, mut findings } = Listing::of(&folder, folder.list("")?, leaves_out)?;
    findings.extend(left_out.iter().filter(|path| path.contains(['*', '?', '['])).map(|path| {
        Reason::about_file(
            Code::SkillUnsafePath,
            path,
            "has `*`, `?` or `[` in its path, so a signature cannot leave it out",
        )
        .hint("It is only Python's bytecode. Delete it, and sign again.")
    }));
    let verifier = Verifier::new(&policy, now);
    if !findings.is_empty() {
        return Ok(Report::new(Err(findings), verifier.verify(folder.path_of(""))?.details().clone()));
    }
    let digests =
        files.into_iter().map(|(path, stamp)| Ok((path.clone(), folder.digest(&path, stamp, |_, _| Ok(()))?)));
    let ignore_paths = always.into_iter().chain(left_out.clone()).collect();
    let manifest = Manifest { files: digests.collect::<Result<Digests, Error>>()?, ignore_paths };

    let name = folder.name();
    let signature = Envelope::write(&manifest.write(&name), key, &chain);
    let mut report = verifier.named(&name).verify_listed(manifest.files, Some(signature.as_bytes()));
    report.details_mut().ignored = left_out.into_iter().filter(|path| path != SIGNATURE_FILE).collect();
    if report.is_accepted() {
        fs::write(folder.path_of(SIGNATURE_FILE), signature, IfExists::Replace)?;
    }
    Ok(report)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Digest;

    const CACHE: &str = "__pycache__/helper.cpython-311.pyc";

    /// Other signers cover bytecode. [`sign`] never does, so this signature is put together here.
    #[test]
    fn signed_bytecode_may_be_rewritten_but_then_never_runs() {
        let (folder, key) = (tempfile::tempdir().unwrap(), SigningKey::generate(&[7; 32]));
        let write = |path: &str, text: &str| fs::write(folder.path().join(path), text, IfExists::Replace).unwrap();
        let mut manifest = Manifest { files: Digests::new(), ignore_paths: BTreeSet::new() };
        for path in ["SKILL.md", "helper.py", CACHE] {
            write(path, "Signed.");
            manifest.files.insert(path.to_owned(), Digest::of("Signed."));
        }
        write(SIGNATURE_FILE, &Envelope::write(&manifest.write("notes"), &key, &[]));
        let judge = |is_installed, revoked: Option<Digest>| {
            let mut policy = Policy::default();
            policy.trust.add(key.public_pem().as_bytes()).unwrap();
            policy.trust.revoked.extend(revoked);
            let now = "2026-08-28T00:00:00Z".parse().unwrap();
            Verifier::new(&policy, now).installed(is_installed).verify(&folder).unwrap()
        };
        let has_cache = || fs::is_file(&folder.path().join(CACHE));

        let as_signed = judge(true, None);
        assert!(as_signed.is_accepted() && has_cache());
        write(CACHE, "Rewritten.");
        assert!(!judge(false, None).is_accepted());
        let after_a_run = judge(true, None);
        assert!(after_a_run.is_accepted() && !has_cache() && judge(false, None).is_accepted());

        assert!(judge(true, as_signed.details().digest).has(&Code::SkillRevoked));
        write(CACHE, "Signed.");
        assert!(judge(true, after_a_run.details().digest).has(&Code::SkillRevoked));
    }
}
