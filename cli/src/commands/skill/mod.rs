//! `clawmark skill`

mod audit;
mod diff;

mod install;
mod settings;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clawmark::fs;
use clawmark::skill::{self, Mode, Policy, Trust, Verifier};

use serde_json::json;
use settings::PolicyOptions;

use crate::failure::{Failure, Result};
use crate::keys::SkillKeyOptions;
use crate::ui::Page;
use crate::{Context, Status, system};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Skill {
    /// Write a skill's signature into its folder
    Sign {
        folder: PathBuf,
        #[command(flatten)]
        key: SkillKeyOptions,
        /// The key's certificate, and then those above it
        #[arg(long, value_name = "PEM")]
        certificates: Option<PathBuf>,
    },
    /// Judge a skill's signature and files
    Verify(Judged),
    /// Pin a skill's files as they are now, signed or not
    Approve(Judged),
    /// Show what has changed since a skill was approved
    Diff(diff::Diff),
    /// Judge every skill of both frameworks on this machine, or those in some folders
    Audit(audit::Audit),
    /// Judge a skill, and put those very bytes in place
    Install(install::Install),
    /// Add public keys, root certificates or revocations to your settings
    Trust {
        #[arg(value_name = "PEM")]
        file: PathBuf,
    },
    /// Set what happens to a skill that is rejected
    Mode {
        /// audit, warn or enforce
        mode: Mode,
    },
}

#[derive(clap::Args)]
pub(crate) struct Judged {
    /// The folder that has the SKILL.md
    folder: PathBuf,
    /// Its name in the lock file [default: the folder's]
    #[arg(long)]
    name: Option<String>,
    /// It is a copy in use: remove Python's bytecode, and refuse unchecked Python code
    #[arg(long)]
    installed: bool,
    #[command(flatten)]
    policy: PolicyOptions,
}

impl Skill {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Sign { folder, key, certificates } => sign(context, &folder, &key, certificates.as_deref()),
            Self::Verify(skill) => skill.verify(context),
            Self::Approve(skill) => skill.approve(context),
            Self::Diff(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Install(command) => command.run(context),
            Self::Trust { file } => {
                let pem = fs::read(&file, Trust::MAX_FILE_BYTES)?;
                Trust::default().add(&pem).map_err(|error| Failure::from(error).in_file(&file))?;
                Policy::trust_in(context.data.skill_settings()?, &pem)?;
                saved_in(context, Policy::TRUST_FILE)
            }
            Self::Mode { mode } => {
                Policy::set_mode_in(context.data.skill_settings()?, mode)?;
                saved_in(context, Policy::RULES_FILE)
            }
        }
    }
}

impl Judged {
    fn verifier<'a>(&'a self, policy: &'a Policy) -> Result<Verifier<'a>> {
        let verifier = Verifier::new(policy, system::now()?).installed(self.installed);
        Ok(self.name.as_deref().into_iter().fold(verifier, Verifier::named))
    }

    fn verify(&self, context: &Context) -> Result<Status> {
        let report = self.verifier(&self.policy.load(&context.data)?)?.verify(&self.folder)?;
        context.conclude(&report, &self.folder, Page::skill)
    }

    fn approve(&self, context: &Context) -> Result<Status> {
        let (policy, approvals) = self.policy.load_to_change(&context.data)?;
        let report = self.verifier(&policy)?.approving(&approvals).verify(&self.folder)?;
        context.conclude(&report, &self.folder, |page, skill| {
            page.skill(skill);
            if report.is_accepted() {
                page.field("pinned in", approvals.lock_file().display());
            }
        })
    }
}

fn sign(context: &Context, folder: &Path, key: &SkillKeyOptions, certificates: Option<&Path>) -> Result<Status> {
    let certificates = certificates.map(|file| fs::read(file, Trust::MAX_FILE_BYTES)).transpose()?;
    let report = skill::sign(folder, &key.signing_key(&context.data)?, certificates.as_deref(), system::now()?)?;
    context.conclude(&report, folder, |page, skill| {
        if report.is_accepted() {
            page.field("signed", folder.join(skill::SIGNATURE_FILE).display());
            page.skill(skill);
        }
    })
}

fn saved_in(context: &Context, name: &str) -> Result<Status> {
    let file = context.data.skill_settings()?.join(name);
    context.ui.show(&json!({ "file": file.to_string_lossy() }), |page| page.headline(true, "saved", file.display()))?;
    Ok(Status::Success)
}
