//! `clawmark skill audit`

use std::path::PathBuf;

use clap::Args;
use clawmark::skill::{self, Action, Entry, Inventory, Mode};
use clawmark::text::printable;
use clawmark::workspace::{Framework, InstalledAgent, SkillFolder};
use clawmark_operations::Clock;
use clawmark_operations::skill_inventory::SkillList;
use clawmark_operations::skills::{PolicyOptions, SkillOptions};
use serde::Serialize;

use super::row::{Row, rejected, rows};
use super::{Scope, TrustFiles, scope};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::keys::require_present;
use crate::ui::{Page, count};
use crate::{Context, Launcher, Status, frameworks};

#[derive(Args)]
pub(crate) struct Audit {
    /// Where to look [default: wherever any agent does; in Hermes, the running profile]
    #[arg(conflicts_with_all = ["framework", "agent"])]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    trust: TrustFiles,
    #[command(flatten)]
    policy: Flags<PolicyOptions<'static>>,
    /// Fail for a rejected skill in every mode, as `hermes clawmark audit` always does
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    clock: Flags<Clock>,
}

#[derive(Serialize)]
struct Audited<'a> {
    passed: bool,
    mode: Mode,
    agents: &'a [InstalledAgent],
    searched: &'a [SkillFolder],
    skills: Vec<Row<'a>>,
}

impl Audit {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        self.folders.iter().try_for_each(|folder| require_present(Some(folder)))?;
        let settings = context.data.folder().ok().map(|data| data.skill_settings());
        let options = SkillOptions {
            policy: self.trust.replacing(settings.as_deref(), &self.policy.0)?,
            ..SkillOptions::at(*self.clock)
        };
        let folders: Vec<_> = self.folders.iter().map(SkillFolder::new).collect();
        let scope = match folders.is_empty() {
            true => self.scope.agents(context)?,
            false => skill::Scope {
                folders,
                all_agents: frameworks::agents(None).unwrap_or_default(),
                ..skill::Scope::default()
            },
        };
        let (agents, mut searched) = (scope.agents.clone(), scope.folders.clone());
        for folder in agents.iter().flat_map(InstalledAgent::searched_folders) {
            if searched.iter().all(|known| known.path() != folder.path()) {
                searched.push(folder);
            }
        }

        let SkillList { inventory, policy } = scope::judge_all(context, scope, &options)?;
        if inventory.entries.is_empty() && !self.folders.is_empty() {
            return Err(Error::new("there is no SKILL.md in those folders", "Name a folder that has skills."));
        }
        // Scripts put `hermes clawmark audit &&` before an unattended run, and rely on it in every mode.
        let is_strict = self.strict || matches!(context.launcher, Launcher::Hermes { .. });
        let passed = inventory.entries.iter().all(|entry| passes(entry, is_strict));
        let result =
            Audited { passed, mode: policy.mode, agents: &agents, searched: &searched, skills: rows(&inventory) };
        context.ui.show(&result, |page| {
            describe(page, &inventory, passed);
            page.field(
                "mode",
                format_args!(
                    "{}{}",
                    policy.mode,
                    if passed && !inventory.is_accepted() { ", which lets a rejected skill pass" } else { "" }
                ),
            );
            for agent in agents.iter().filter(|agent| agent.workspace.is_dir()) {
                let InstalledAgent { name, framework, workspace, .. } = agent;
                page.field("agent", format_args!("{name} ({}, in {})", framework.title(), workspace.display()));
            }
            searched
                .iter()
                .filter(|_| inventory.entries.is_empty())
                .for_each(|root| page.field("looked in", root.path().display()));
            match (inventory.is_accepted(), self.folders.is_empty()) {
                (true, _) => {}
                (false, true) => page.next_step("clawmark review"),
                (false, false) => {
                    page.next_step("clawmark skill verify FOLDER --installed, and approve it once you have read it");
                }
            }
        })?;
        Ok(Status::success_if(passed))
    }
}

/// What could not be checked does not pass, whatever the mode. If `is_strict`, neither does what is rejected.
fn passes(entry: &Entry, is_strict: bool) -> bool {
    entry
        .outcome
        .as_ref()
        .is_ok_and(|report| report.is_accepted() || !is_strict && report.details().action != Action::Block)
}

fn cells(entry: &Entry) -> [String; 6] {
    let [name, status, verdict, why] = match &entry.outcome {
        Err(error) => ["-".into(), "unread".into(), "rejected".into(), error.to_string()],
        Ok(report) => {
            let skill = report.details();
            let signer = || skill.signer.as_ref().map(|signer| signer.name.clone().unwrap_or("a trusted key".into()));
            // A change since the approval is the first reason. Among the others, the last is the most specific.
            let reason =
                if skill.since_approval.is_empty() { report.reasons().last() } else { report.reasons().first() };
            let why = reason.map(|reason| reason.code.to_string());
            let why = why.or_else(|| skill.approved.then(|| "approved".into())).or_else(signer);
            let uncovered = skill.tolerated.len() + skill.ignored.len();
            let note = if uncovered == 0 { String::new() } else { format!(" ({uncovered} not covered)") };
            [
                skill.name.clone(),
                skill.status.to_string(),
                report.verdict().to_string(),
                why.unwrap_or_default() + &note,
            ]
        }
    };
    [
        name,
        entry.framework.map_or("-", Framework::as_str).into(),
        status,
        verdict,
        why,
        entry.path.display().to_string(),
    ]
    .map(|cell| printable(&cell).into_owned())
}

fn describe(page: &mut Page, inventory: &Inventory, passed: bool) {
    if !inventory.entries.is_empty() {
        let rows: Vec<_> = inventory.entries.iter().map(cells).collect();
        page.table(["SKILL", "FRAMEWORK", "STATUS", "VERDICT", "WHY", "FOLDER"], &rows);
    }
    let (total, rejected) = (count(inventory.entries.len() as u64, "skill"), rejected(inventory));
    page.headline(passed, if passed { "passed" } else { "failed" }, format_args!("{total}, {rejected} rejected"));
}
