//! The policy for skills, from options and the data folder.

use std::path::PathBuf;

use clap::Args;
use clawmark::skill::{Approvals, Lock, Mode, Policy};

use crate::data_folder::DataFolder;
use crate::failure::Result;
use crate::keys::require_present;

#[derive(Args)]
pub(crate) struct PolicyOptions {
    /// Public keys and root certificates; may be repeated [default: skills/trust.pem in the data folder]
    #[arg(long, value_name = "PEM")]
    trust: Vec<PathBuf>,
    /// The approvals [default: none with --trust, else skills/skills.lock in the data folder]
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// audit, warn or enforce [default: your setting, else enforce]
    #[arg(long)]
    mode: Option<Mode>,
    /// Take a chain that has expired, if it was good when the signer's certificate began
    #[arg(long)]
    allow_expired: bool,
}

impl PolicyOptions {
    pub(super) fn load(&self, data: &DataFolder) -> Result<Policy> {
        self.require_lock()?;
        if self.trust.is_empty() {
            return self.over(Policy::load(data.skill_settings()?)?);
        }
        // `--trust` replaces the user's signers, approvals and mode, but never their revocations.
        // A user without a home folder has none.
        self.over(data.skill_settings().ok().map(Policy::load_revocations).transpose()?.unwrap_or_default())
    }

    /// For a command that changes this machine, where `--trust` adds to the settings. The lock file need not exist yet.
    pub(super) fn load_to_change(&self, data: &DataFolder) -> Result<(Policy, Approvals)> {
        Ok((self.over(Policy::load(data.skill_settings()?)?)?, self.approvals(data)?))
    }

    /// A misspelt name must not pass for a lock file with no pins.
    pub(super) fn require_lock(&self) -> Result<()> {
        require_present(self.lock.as_deref())
    }

    pub(super) fn approvals(&self, data: &DataFolder) -> Result<Approvals> {
        Ok(self.lock.iter().fold(Approvals::in_settings(data.skill_settings()?), Approvals::with_lock))
    }

    fn over(&self, mut policy: Policy) -> Result<Policy> {
        self.trust.iter().try_for_each(|file| policy.trust.add_file(file))?;
        if let Some(file) = &self.lock {
            policy.lock = Lock::load(file)?;
        }
        policy.mode = self.mode.unwrap_or(policy.mode);
        policy.allow_expired |= self.allow_expired;
        Ok(policy)
    }
}
