//! `clawmark skill trust`, `untrust` and `revoke`

use std::path::Path;

use clawmark::Digest;
use clawmark::skill::{Policy, is_loose_file};
use clawmark_operations::Document;
use clawmark_operations::skill_settings::{RevokeSkill, SkillSigners, TrustSkillSigner, UntrustSkillSigner};

use super::settings::read_signers;
use crate::commands::run;
use crate::error::{Error, Result};
use crate::ui::with_field;
use crate::{Context, Status};

/// Adds what a PEM file has to the settings.
pub(crate) fn trust_signers(file: &Path, settings: &Path) -> Result<SkillSigners> {
    run(TrustSkillSigner { pem: read_signers(file)?.into(), settings })
}

pub(super) fn trust(context: &Context, file: &Path) -> Result<Status> {
    let settings = context.data.folder()?.skill_settings();
    let (added, saved_in) = (trust_signers(file, &settings)?, settings.join(Policy::TRUST_FILE));
    context.ui.show(&with_field(&added, "file", saved_in.to_string_lossy()), |page| {
        added
            .signers
            .iter()
            .for_each(|signer| page.signer(if signer.revoked { "still revoked" } else { "trusted" }, signer));
        page.headline(true, "saved", saved_in.display());
        if added.signers.iter().any(|signer| signer.revoked) {
            page.notice("revoked", "a revocation outranks trust, so what that key signed stays rejected");
        }
    })?;
    Ok(Status::Success)
}

pub(super) fn untrust(context: &Context, key: &Path) -> Result<Status> {
    let (settings, fingerprint) = (context.data.folder()?.skill_settings(), digest_in(key)?);
    let pem = fingerprint.is_none().then(|| read_keys(key)).transpose()?;
    let removed = run(UntrustSkillSigner { pem, fingerprint, settings: &settings })?;
    context.ui.show(&removed, |page| {
        removed
            .signers
            .iter()
            .for_each(|signer| page.signer(if signer.revoked { "still revoked" } else { "untrusted" }, signer));
        if removed.signers.is_empty() {
            page.headline(false, "was not trusted", key.display());
            page.next_step(format_args!("{} list, to see who is", context.launcher.skill_command()));
        }
    })?;
    Ok(Status::success_if(!removed.signers.is_empty()))
}

pub(super) fn revoke(context: &Context, target: &Path) -> Result<Status> {
    let (settings, digest) = (context.data.folder()?.skill_settings(), digest_in(target)?);

    let folder = (digest.is_none() && (target.is_dir() || is_loose_file(target))).then_some(target);
    let pem = (digest.is_none() && folder.is_none()).then(|| read_keys(target)).transpose()?;
    let result = run(RevokeSkill { folder, digest, pem, settings: &settings })?;
    context.ui.show(&result, |page| {
        result.revoked.iter().for_each(|digest| page.headline(true, "revoked", digest));
        page.field("saved in", settings.join(Policy::TRUST_FILE).display());
    })?;
    Ok(Status::Success)
}

fn read_keys(file: &Path) -> Result<Document<'static>> {
    let pem = read_signers(file)?;
    if pem.trim_ascii().is_empty() {
        return Err(Error::new("it is empty", "Name a file with a public key or a certificate.").in_file(file));
    }
    Ok(pem.into())
}

/// The digest that an argument spells out, unless it names a file.
fn digest_in(argument: &Path) -> Result<Option<Digest>> {
    Ok(argument.to_str().filter(|text| text.starts_with("sha256:")).map(str::parse).transpose()?)
}
