//! Skills, and the settings that they are judged by.

use std::path::{Path, PathBuf};

use clawmark::Input;
use clawmark::fs::{self, IfExists};
use clawmark::skill::{self, Approvals, Lock, Policy, SigningKey, Verifier};

use super::{entropy, operations};
use crate::arguments::{Arguments, Text};
use crate::failure::{Failure, FailureKind, Result};
use crate::reply::Reply;

operations! {
    verify_skill(folder, settings, trust, lock, mode, allow_expired, name, installed, now);
    approve_skill(folder, settings, trust, lock, mode, allow_expired, name, installed, now);
    install_skill(folder, settings, trust, lock, mode, allow_expired, name, installed, now, out, replace, approve);
    sign_skill(folder, signing_key, passphrase, certificates, now);
    new_skill_key(path, passphrase);
    skill_settings();
    trust_skill_signer(pem, settings);
    set_skill_mode(mode, settings);
}

fn verify_skill(call: &Arguments<'_>) -> Result<Reply> {
    verify(call, false)
}

fn approve_skill(call: &Arguments<'_>) -> Result<Reply> {
    verify(call, true)
}

fn verify(call: &Arguments<'_>, approves: bool) -> Result<Reply> {
    let folder: &Path = call.required("folder")?;
    with_verifier(call, approves, |verifier| {
        call.reply(&call.blame_path(&["lock", "folder", "settings"], verifier.verify(folder))?)
    })
}

fn install_skill(call: &Arguments<'_>) -> Result<Reply> {
    let (folder, out): (&Path, &Path) = (call.required("folder")?, call.required("out")?);
    with_verifier(call, call.flag("approve")?, |verifier| {
        let report = verifier.install(folder, out, call.if_exists()?);
        call.reply(&call.blame_path(&["out", "lock", "folder", "settings"], report)?)
    })
}

fn with_verifier(
    call: &Arguments<'_>,
    approves: bool,
    judge: impl FnOnce(Verifier<'_>) -> Result<Reply>,
) -> Result<Reply> {
    let (policy, approvals) = (policy(call, approves)?, approves.then(|| approvals(call)).transpose()?);
    let verifier = Verifier::new(&policy, call.now()?).installed(call.flag("installed")?);
    judge(approvals.iter().fold(call.apply("name", verifier, Verifier::named)?, Verifier::approving))
}

/// `trust` adds to what `settings` has. The other arguments replace it.
fn policy(call: &Arguments<'_>, approves: bool) -> Result<Policy> {
    let settings = call.optional::<&Path>("settings")?;
    let mut policy = call.blame("settings", settings.map(Policy::load).transpose())?.unwrap_or_default();
    if let Some(Text(pem)) = call.optional("trust")? {
        call.blame("trust", policy.trust.add(&pem))?;
    }
    if let Some(lock) = call.optional::<&Path>("lock")? {
        if !approves {
            // A misspelt name must not pass for a lock file with no pins.
            call.blame("lock", Input::File(lock).read(0))?;
        }
        policy.lock = call.blame("lock", Lock::load(lock))?;
    }
    policy.mode = call.optional("mode")?.unwrap_or(policy.mode);
    policy.allow_expired = call.optional("allow_expired")?.unwrap_or(policy.allow_expired);
    Ok(policy)
}

fn approvals(call: &Arguments<'_>) -> Result<Approvals> {
    match call.optional::<&Path>("settings")? {
        Some(settings) => call.apply::<_, &Path>("lock", Approvals::in_settings(settings), Approvals::with_lock),
        None => call.required::<&Path>("lock").map(Approvals::in_lock),
    }
}

fn sign_skill(call: &Arguments<'_>) -> Result<Reply> {
    let (folder, Text(pem)): (&Path, _) = (call.required("folder")?, call.required("signing_key")?);
    let key = call.blame("signing_key", SigningKey::from_pem(&pem, call.optional("passphrase")?))?;
    let certificates = call.optional("certificates")?.map(|Text(pem)| pem);
    call.reply(&call.blame_path(&["folder"], skill::sign(folder, &key, certificates.as_deref(), call.now()?))?)
}

fn new_skill_key(call: &Arguments<'_>) -> Result<Reply> {
    let (path, key): (&Path, _) = (call.required("path")?, SigningKey::generate(&entropy()?));
    let pem = match call.optional("passphrase")? {
        Some(passphrase) => call.blame("passphrase", key.to_encrypted_pem(passphrase, &entropy()?))?,
        None => key.to_pem(),
    };
    call.blame("path", fs::write_private(path, pem.as_bytes(), IfExists::Fail))?;
    call.reply(&key.public_pem())
}

fn skill_settings(call: &Arguments<'_>) -> Result<Reply> {
    let chosen = std::env::var_os("CLAWP2P_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let data = chosen.or_else(|| Some(std::env::home_dir()?.join(".clawp2p")));
    let folder = data.and_then(|data| std::path::absolute(data.join(Policy::SETTINGS_FOLDER)).ok());
    let unknown = || Failure::new(FailureKind::Unexpected, "there is no home folder. Set CLAWP2P_DATA_DIR");
    call.reply(&folder.as_deref().and_then(Path::to_str).ok_or_else(unknown)?)
}

fn trust_skill_signer(call: &Arguments<'_>) -> Result<Reply> {
    let (Text(pem), settings): (_, &Path) = (call.required("pem")?, call.required("settings")?);
    call.blame("pem", skill::Trust::default().add(&pem))?;
    call.reply(&call.blame("settings", Policy::trust_in(settings, &pem))?)
}

fn set_skill_mode(call: &Arguments<'_>) -> Result<Reply> {
    let (mode, settings): (_, &Path) = (call.required("mode")?, call.required("settings")?);
    call.reply(&call.blame("settings", Policy::set_mode_in(settings, mode))?)
}
