//! Skills, and the settings that they are judged by.

use std::borrow::Cow;
use std::path::Path;

use clawmark::fs::{self, IfExists};
use clawmark::skill::{self, Approvals, Lock, Mode, Policy, SigningKey, SkillReport, Trust, Verifier};
use clawmark::{DataFolder, Input};

use crate::arguments::{FromArgument, read_document};
use crate::error::Blame;
use crate::keys::Passphrase;
use crate::settings::skill_settings;
use crate::{Argument, Builder, Cause, Clock, Document, Error, Host, Operation, Request, Result, Type, if_exists};

/// Whose skills are accepted, and what happens to the others.
#[derive(Clone, Default, Request)]
pub struct PolicyOptions<'a> {
    /// A folder of settings, such as the one that `skill_settings` names. Without one, nobody is trusted and nothing is
    /// approved.
    pub settings: Option<&'a Path>,
    /// A folder of settings from which only the revocations are taken, so that `trust` alone says who is trusted.
    #[param(conflicts_with = "settings")]
    pub revocations: Option<&'a Path>,
    /// Public keys and root certificates to trust, as PEM, beside those in the settings.
    pub trust: Option<Signers<'a>>,
    /// A lock file of approvals, in place of the one in the settings.
    #[param(cli, value_name = "FILE")]
    pub lock: Option<&'a Path>,
    /// What happens to a rejected skill, in place of the setting: audit, warn or enforce.
    #[param(cli)]
    pub mode: Option<Mode>,
    /// Takes a certificate chain that has expired, if it was good when the signer's certificate began.
    #[param(cli)]
    pub allow_expired: Option<bool>,
}

/// PEM files with public keys, root certificates and revocations. A package passes one, and the command any number.
#[derive(Clone)]
pub struct Signers<'a>(pub Vec<Cow<'a, [u8]>>);

impl<'a> FromArgument<'a> for Signers<'a> {
    const TYPE: Type = Type::Document;

    fn read(argument: &Argument<'a>) -> Result<Option<Self>> {
        Ok(read_document(argument, Trust::MAX_FILE_BYTES)?.map(|pem| Self(vec![pem])))
    }
}

impl PolicyOptions<'_> {
    /// The settings, with the other options applied.
    pub fn load(&self) -> Result<Policy> {
        // A misspelt name must not pass for a lock file with no approvals.
        self.lock.map(|file| Input::File(file).read(0)).transpose().blame("lock")?;
        self.load_to_approve()
    }

    /// As [`Self::load`], but the lock file need not exist yet.
    pub fn load_to_approve(&self) -> Result<Policy> {
        let mut policy = match (self.settings, self.revocations) {
            (Some(folder), _) => {
                refuse_data_folder(folder).blame("settings")?;
                Policy::load(folder).blame("settings")?
            }
            (None, Some(folder)) => load_revocations(folder).blame("revocations")?,
            (None, None) => Policy::default(),
        };
        for pem in self.trust.iter().flat_map(|signers| &signers.0) {
            policy.trust.add(pem).blame("trust")?;
        }
        if let Some(file) = self.lock {
            policy.lock = Lock::load(file).blame("lock")?;
        }
        policy.mode = self.mode.unwrap_or(policy.mode);
        policy.allow_expired = self.allow_expired.unwrap_or(policy.allow_expired);
        Ok(policy)
    }

    /// Where approvals are written.
    pub fn approvals(&self) -> Result<Approvals> {
        match self.settings {
            Some(folder) => Ok(Approvals::in_settings(folder).maybe(self.lock, Approvals::with_lock)),
            None => self.lock.map(Approvals::in_lock).ok_or(Cause::RequiredWithout("settings")).blame("lock"),
        }
    }
}

/// A misspelt folder must not pass for one that revokes nothing. Only the user's own may not exist yet.
fn load_revocations(folder: &Path) -> Result<Policy> {
    if !skill_settings().is_ok_and(|own| own == folder) {
        fs::require_folder(folder)?;
    }
    refuse_data_folder(folder)?;
    Ok(Policy::load_revocations(folder)?)
}

/// Other operations take the data folder. Given as a folder of settings, it would seem to hold no revocations.
fn refuse_data_folder(folder: &Path) -> Result<()> {
    let has_signers = |settings: &Path| !fs::is_absent(&settings.join(Policy::TRUST_FILE));
    if has_signers(&DataFolder::new(folder).skill_settings()) && !has_signers(folder) {
        return Err(Error::wrong_value("this is a data folder. The settings are in its subfolder `skills`"));
    }
    Ok(())
}

/// How one skill is judged.
#[derive(Clone, Default, Request)]
#[request(interface = "SkillOptions")]
pub struct SkillOptions<'a> {
    #[param(flatten)]
    pub policy: PolicyOptions<'a>,
    /// The skill's name in the lock file, if that is not its folder's.
    #[param(cli)]
    pub name: Option<&'a str>,
    /// Says that the folder is a copy in use: Python's bytecode is removed, and unchecked code is rejected.
    #[param(cli)]
    pub installed: bool,
    #[param(flatten)]
    pub clock: Clock,
}

impl<'a> SkillOptions<'a> {
    /// The verifier that these options ask for. It takes the loaded `policy`, so that many skills can share one.
    pub fn verifier(&self, policy: &'a Policy, host: &Host<'a>) -> Result<Verifier<'a>> {
        let Self { policy: _, name, installed, clock } = *self;
        let verifier = Verifier::new(policy, clock.now(host)?).installed(installed);
        Ok(verifier.maybe(name, Verifier::named).maybe(host.work, Verifier::work))
    }

    fn judge(
        &self,
        folder: &Path,
        out: Option<(&Path, IfExists)>,
        approve: bool,
        host: &Host<'_>,
    ) -> Result<SkillReport> {
        let approvals = approve.then(|| self.policy.approvals()).transpose()?;
        let policy = if approve { self.policy.load_to_approve()? } else { self.policy.load()? };
        let verifier = self.verifier(&policy, host)?.maybe(approvals.as_ref(), Verifier::approving);
        let report = match out {
            Some((out, if_exists)) => verifier.install(folder, out, if_exists),
            None => verifier.verify(folder),
        };
        let PolicyOptions { lock, settings, .. } = self.policy;
        report.blame_path(&[("out", out.unzip().0), ("lock", lock), ("folder", Some(folder)), ("settings", settings)])
    }
}

/// Judges a skill's signature and files. It is accepted if it is `verified`, or if these very files are approved.
#[derive(Request)]
#[request(writes, slow)]
pub struct VerifySkill<'a> {
    /// The folder that has the `SKILL.md`.
    #[param(positional)]
    pub folder: &'a Path,
    #[param(flatten)]
    pub options: SkillOptions<'a>,
}

impl Operation for VerifySkill<'_> {
    type Output = SkillReport;

    fn run(self, host: &Host<'_>) -> Result<SkillReport> {
        self.options.judge(self.folder, None, false, host)
    }
}

/// Approves a skill's files as they are now, in `lock` or `settings`, unless the skill is tampered with or revoked.
#[derive(Request)]
#[request(writes, slow)]
pub struct ApproveSkill<'a> {
    /// The folder that has the `SKILL.md`.
    #[param(positional)]
    pub folder: &'a Path,
    #[param(flatten)]
    pub options: SkillOptions<'a>,
}

impl Operation for ApproveSkill<'_> {
    type Output = SkillReport;

    fn run(self, host: &Host<'_>) -> Result<SkillReport> {
        self.options.judge(self.folder, None, true, host)
    }
}

/// Judges a skill as `verify_skill` does, and puts the very bytes that it judged in place, unless the action is `block`.
#[derive(Request)]
#[request(writes, slow)]
pub struct InstallSkill<'a> {
    /// The folder that has the `SKILL.md`.
    #[param(positional)]
    pub folder: &'a Path,
    /// The folder that the skill becomes.
    pub out: &'a Path,
    /// Replaces the skill or link at `out`, and moves it to the report's `backup`.
    pub replace: bool,
    /// Also approves the files, as `approve_skill` does.
    pub approve: bool,
    #[param(flatten)]
    pub options: SkillOptions<'a>,
}

impl Operation for InstallSkill<'_> {
    type Output = SkillReport;

    fn run(self, host: &Host<'_>) -> Result<SkillReport> {
        self.options.judge(self.folder, Some((self.out, if_exists(self.replace))), self.approve, host)
    }
}

/// Signs a skill, by writing `skill.oms.sig` into its folder.
#[derive(Request)]
#[request(writes, slow)]
pub struct SignSkill<'a> {
    /// The folder that has the `SKILL.md`.
    #[param(positional)]
    pub folder: &'a Path,
    #[param(flatten, from = SigningKeyFile)]
    pub key: SigningKey,
    /// The key's certificate and then those above it, as PEM.
    pub certificates: Option<Document<'a>>,
    #[param(flatten)]
    pub clock: Clock,
}

#[derive(Request)]
struct SigningKeyFile<'a> {
    /// An ECDSA key, as PEM.
    #[param(secret)]
    signing_key: Document<'a>,
    #[param(flatten)]
    encryption: Passphrase<'a>,
}

impl TryFrom<SigningKeyFile<'_>> for SigningKey {
    type Error = Error;

    fn try_from(file: SigningKeyFile<'_>) -> Result<Self> {
        Self::from_pem(&file.signing_key, file.encryption.passphrase).blame("signing_key")
    }
}

impl Operation for SignSkill<'_> {
    type Output = SkillReport;

    fn run(self, host: &Host<'_>) -> Result<SkillReport> {
        let report = skill::sign(self.folder, &self.key, self.certificates.as_deref(), self.clock.now(host)?);
        report.blame_path(&[("folder", Some(self.folder))])
    }
}

/// Writes a new P-256 key to a file that only its owner can read, and returns its public half as PEM.
#[derive(Request)]
#[request(writes, discardable)]
pub struct NewSkillKey<'a> {
    /// The file to write. It must not exist.
    #[param(positional, label = "at")]
    pub path: &'a Path,
    #[param(flatten)]
    pub encryption: Passphrase<'a>,
}

impl Operation for NewSkillKey<'_> {
    type Output = String;

    fn run(self, host: &Host<'_>) -> Result<String> {
        let key = SigningKey::generate(&host.random()?);
        let pem = match self.encryption.passphrase {
            Some(passphrase) => key.to_encrypted_pem(passphrase, &host.random()?).blame("passphrase")?,
            None => key.to_pem(),
        };
        fs::write_private(self.path, pem.as_bytes(), IfExists::Fail).blame("path")?;
        Ok(key.public_pem())
    }
}

/// Adds public keys, root certificates or revocations to a folder of settings.
#[derive(Request)]
#[request(writes)]
pub struct TrustSkillSigner<'a> {
    /// What to add, as PEM.
    #[param(positional)]
    pub pem: Document<'a>,
    /// The folder of settings.
    pub settings: &'a Path,
}

impl Operation for TrustSkillSigner<'_> {
    type Output = ();

    fn run(self, _: &Host<'_>) -> Result<()> {
        Trust::default().add(&self.pem).blame("pem")?;
        Policy::trust_in(self.settings, &self.pem).blame("settings")
    }
}

/// Sets, in a folder of settings, what happens to a skill that is rejected.
#[derive(Request)]
#[request(writes)]
pub struct SetSkillMode<'a> {
    /// The new mode.
    #[param(positional)]
    pub mode: Mode,
    /// The folder of settings.
    pub settings: &'a Path,
}

impl Operation for SetSkillMode<'_> {
    type Output = ();

    fn run(self, _: &Host<'_>) -> Result<()> {
        Policy::set_mode_in(self.settings, self.mode).blame("settings")
    }
}
