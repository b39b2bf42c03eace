//! Signing a skill.

use std::collections::BTreeSet;
use std::path::Path;

use super::listing::Listing;
use crate::fs::{self, Folder, IfExists};
use crate::skill::envelope::Envelope;
use crate::skill::files::{Digests, SKILL_CARD, TOLERATED};
use crate::skill::statement::{GIT_PATHS, Manifest};
use crate::skill::{Policy, SIGNATURE_FILE, SigningKey, SkillReport, Trust, Verifier};
use crate::{Code, Error, Reason, Report, Timestamp};

/// Writes the folder's [`SIGNATURE_FILE`], in place of any other, and judges the skill as one who trusts the signer will.
///
/// `certificates` is PEM: the key's own first, and then those above it. After a rejection, nothing has been written.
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
            "Give the key's own first, and then those above it.",
        ));
    }
    own.roots.drain(..chain.len().saturating_sub(1));
    let policy = Policy { trust: own, ..Policy::default() };

    let folder = Folder::open(folder.as_ref())?;
    // Installers rewrite their own files.
    let is_an_installers = |path: &str| TOLERATED.contains(&path) && path != SKILL_CARD;
    let always: BTreeSet<_> = GIT_PATHS.into_iter().chain([SIGNATURE_FILE]).map(str::to_owned).collect();
    let leaves_out =
        |path: &str| always.contains(path) || is_an_installers(path) || path.rsplit('/').next() == Some("__pycache__");
    let Listing { files, left_out, mut faults } = Listing::of(&folder, folder.list("")?, leaves_out)?;
    faults.extend(left_out.iter().filter(|path| path.contains(['*', '?', '['])).map(|path| {
        Reason::about_file(
            Code::SkillUnsafePath,
            path,
            "has `*`, `?` or `[` in its path, so a signature cannot leave it out",
        )
        .hint("It is only Python's bytecode. Delete it, and sign again.")
    }));
    let verifier = Verifier::new(&policy, now);
    if !faults.is_empty() {
        return Ok(Report::new(Err(faults), verifier.verify(folder.path_of(""))?.details().clone()));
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
