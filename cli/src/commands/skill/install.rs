//! `clawmark skill install`

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use clawmark::exchange::folder_name;
use clawmark::skill::{Action, SkillReport};
use clawmark::workspace::Framework;
use clawmark_operations::skills::{InstallSkill, SkillOptions};
use serde::Serialize;

use super::Judged;
use crate::commands::{self, refuse_current_folder};
use crate::failure::{Failure, Result};
use crate::{Context, Status, frameworks, system};

#[derive(Args)]
#[command(group = ArgGroup::new("place").required(true))]
pub(crate) struct Install {
    #[command(flatten)]
    skill: Judged,
    /// Install where this framework looks
    #[arg(long, group = "place", value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    #[arg(long, value_name = "NAME", help = frameworks::AGENT_HELP, requires = "framework", conflicts_with = "into")]
    agent: Option<String>,
    /// Install into a folder of its name in here
    #[arg(long, value_name = "DIR", group = "place")]
    into: Option<PathBuf>,
    /// Approve and pin its files too
    #[arg(long)]
    approve: bool,
    /// Replace a skill of the same name, and keep the old folder as a backup
    #[arg(long, short)]
    force: bool,
}

#[derive(Serialize)]
struct Installed<'a> {
    #[serde(flatten)]
    report: &'a SkillReport,
    folder: Option<String>,
}

impl Install {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let Self { skill, framework, agent, into, approve, force } = self;
        let name =
            skill.options.name.map_or_else(|| commands::folder_name(&skill.folder), |name| folder_name(name).into());
        let out = frameworks::install_folder(framework, agent.as_deref())?.or(into).unwrap_or_default().join(name);
        refuse_current_folder(&out)?;
        let (settings, given) = (context.data.folder()?.skill_settings(), skill.options.0);
        // The name has become the folder's, and the approval must go by that.
        let options = SkillOptions { policy: skill.trust.adding_to(&settings, &given.policy)?, name: None, ..given };
        system::defer_interruptions();
        let request = InstallSkill { folder: &skill.folder, out: &out, replace: force, approve, options };
        let report = context.run("installing", request).map_err(|error| {
            Failure::if_exists(error, "Pass --name to keep both, or --force to replace it and keep it as a backup.")
        })?;

        let folder = (report.details().action != Action::Block).then(|| out.to_string_lossy().into_owned());
        let installed = Installed { report: &report, folder };
        context.ui.show(&installed, |page| {
            page.verdict(&report, skill.folder.display());
            page.skill(report.details());
            page.field("installed", installed.folder.as_deref().unwrap_or("no"));
        })?;
        Ok(Status::success_if(installed.folder.is_some()))
    }
}
