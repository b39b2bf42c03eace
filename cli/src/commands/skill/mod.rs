//! `clawmark skill`

mod approve;
mod audit;
mod diff;
mod install;
mod scope;
mod settings;

use std::path::{Path, PathBuf};

use clap::Subcommand;
use clawmark::fs;
use clawmark::skill::{self, Mode, Policy, SkillReport, Trust};
use clawmark_operations::Clock;
use clawmark_operations::skills::{SetSkillMode, SignSkill, SkillOptions, TrustSkillSigner, VerifySkill};
use scope::{Scope, Target};
use serde::Serialize;
use serde_json::json;
use settings::{TrustFiles, read_signers};

use super::run;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::keys::SkillKeyOptions;
use crate::ui::Page;
use crate::{Context, Status};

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
        #[command(flatten)]
        clock: Flags<Clock>,
    },
    /// Judge a skill's signature and files
    Verify(Judged),
    /// Pin skills' files as they are now, signed or not
    Approve(approve::Approve),
    /// Show what has changed since a skill was approved
    Diff(diff::Diff),
    /// Judge every installed skill, or those in some folders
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
    /// The folder that has the SKILL.md. With --framework or --agent, also the name of an installed skill
    skill: PathBuf,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    trust: TrustFiles,
    #[command(flatten)]
    options: Flags<SkillOptions<'static>>,
}

/// The verdict on one of several skills, or why there is none.
#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Judged(Box<SkillReport>),
    Unread { error: Error },
}

impl Outcome {
    fn report(&self) -> Option<&SkillReport> {
        match self {
            Self::Judged(report) => Some(report),
            Self::Unread { .. } => None,
        }
    }
}

impl Skill {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Sign { folder, key, certificates, clock } => {
                sign(context, &folder, &key, certificates.as_deref(), *clock)
            }
            Self::Verify(skill) => skill.verify(context),
            Self::Approve(command) => command.run(context),
            Self::Diff(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Install(command) => command.run(context),
            Self::Trust { file } => {
                let settings = context.data.folder()?.skill_settings();
                trust_signers(&file, &settings)?;
                saved_in(context, &settings.join(Policy::TRUST_FILE))
            }
            Self::Mode { mode } => {
                let settings = context.data.folder()?.skill_settings();
                run(SetSkillMode { mode, settings: &settings })?;
                saved_in(context, &settings.join(Policy::RULES_FILE))
            }
        }
    }
}

impl Judged {
    fn target(&self, context: &Context) -> Result<Target> {
        Ok(self.scope.targets(context, std::slice::from_ref(&self.skill))?.remove(0))
    }

    fn verify(self, context: &Context) -> Result<Status> {
        let (target, settings) = (self.target(context)?, context.data.folder().ok().map(|data| data.skill_settings()));
        let given = target.options(self.options.0);
        let options = SkillOptions { policy: self.trust.replacing(settings.as_deref(), &given.policy)?, ..given };
        let report = context.run("verifying", VerifySkill { folder: &target.folder, options })?;
        context.conclude(&report, &target.folder, Page::skill)
    }
}

fn sign(
    context: &Context,
    folder: &Path,
    key: &SkillKeyOptions,
    certificates: Option<&Path>,
    clock: Clock,
) -> Result<Status> {
    let certificates = certificates.map(|file| fs::read(file, Trust::MAX_FILE_BYTES)).transpose()?.map(Into::into);
    let report = run(SignSkill { folder, key: key.signing_key(&context.data)?, certificates, clock })?;
    context.conclude(&report, folder, |page, skill| {
        if report.is_accepted() {
            page.field("signed", folder.join(skill::SIGNATURE_FILE).display());
            page.skill(skill);
        }
    })
}

/// Adds what a PEM file has to the settings.
pub(super) fn trust_signers(file: &Path, settings: &Path) -> Result<()> {
    run(TrustSkillSigner { pem: read_signers(file)?.into(), settings })
}

fn saved_in(context: &Context, file: &Path) -> Result<Status> {
    context.ui.show(&json!({ "file": file.to_string_lossy() }), |page| page.headline(true, "saved", file.display()))?;
    Ok(Status::Success)
}
