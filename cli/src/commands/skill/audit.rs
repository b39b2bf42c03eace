//! `clawmark skill audit`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::skill::{Action, SkillReport, Verifier};
use clawmark::text::printable;
use clawmark::workspace::{Framework, InstalledAgent, SkillFolder};
use clawmark_operations::skills::PolicyOptions;
use serde::Serialize;
use serde_json::json;

use super::TrustFiles;
use crate::failure::{Failure, Result};
use crate::flags::Flags;
use crate::keys::require_present;
use crate::ui::{Page, count};
use crate::{Context, Status, frameworks, system};

#[derive(Args)]
pub(crate) struct Audit {
    /// Where to look [default: wherever any agent of OpenClaw or Hermes does]
    folders: Vec<PathBuf>,
    /// Look only where this framework does
    #[arg(long, conflicts_with = "folders", value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    #[command(flatten)]
    trust: TrustFiles,
    #[command(flatten)]
    policy: Flags<PolicyOptions<'static>>,
}

#[derive(Serialize)]
struct Row<'a> {
    framework: Option<Framework>,
    /// The agents that load it.
    agents: Vec<&'a str>,
    folder: String,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Judged(Box<SkillReport>),
    Unread { error: Failure },
}

impl Audit {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        self.folders.iter().try_for_each(|folder| require_present(Some(folder)))?;
        let settings = context.data.folder().ok().map(|data| data.skill_settings());
        let policy = self.trust.replacing(settings.as_deref(), &self.policy.0)?.load()?;
        let named: Vec<SkillFolder> = self.folders.iter().map(SkillFolder::new).collect();
        let agents = if named.is_empty() { frameworks::agents(self.framework)? } else { Vec::new() };
        let sources: Vec<Source<'_>> = agents
            .iter()
            .flat_map(|agent| agent.skill_folders.iter().map(move |folder| (Some(agent), folder)))
            .chain(named.iter().map(|folder| (None, folder)))
            .collect();

        let rows = judge_all(&sources, &Verifier::new(&policy, system::now()?).installed(true));
        if rows.is_empty() && !named.is_empty() {
            return Err(Failure::new("there is no SKILL.md in those folders", "Name a folder that has skills."));
        }
        let passes = rows.iter().all(Row::passes);
        let mut searched = Vec::new();
        for folder in sources.iter().map(|(_, folder)| folder.path().to_string_lossy()) {
            if !searched.contains(&folder) {
                searched.push(folder);
            }
        }
        let result =
            json!({ "passed": passes, "mode": policy.mode, "agents": agents, "searched": searched, "skills": rows });
        context.ui.show(&result, |page| {
            describe(page, &rows, passes);
            page.field("mode", policy.mode);
            for agent in agents.iter().filter(|agent| agent.workspace.is_dir()) {
                let InstalledAgent { name, framework, workspace, .. } = agent;
                page.field("agent", format_args!("{name} ({}, in {})", framework.title(), workspace.display()));
            }
            searched.iter().filter(|_| rows.is_empty()).for_each(|root| page.field("looked in", root));
        })?;
        Ok(Status::success_if(passes))
    }
}

/// A folder of skills, and the agent that loads from it.
type Source<'a> = (Option<&'a InstalledAgent>, &'a SkillFolder);

/// One row for each skill of each framework, however many agents share it.
fn judge_all<'a>(sources: &[Source<'a>], verifier: &Verifier<'_>) -> Vec<Row<'a>> {
    let judge = |folder: &Path| match verifier.verify(folder) {
        Ok(report) => Outcome::Judged(report.into()),
        Err(error) => Outcome::Unread { error: error.into() },
    };
    let mut rows = BTreeMap::new();
    for &(agent, source) in sources {
        let framework = agent.map(|agent| agent.framework);
        for found in source.skills() {
            let (folder, error) = found.map_or_else(|unread| (unread.path, Some(unread.error)), |skill| (skill, None));
            let row = rows.entry((framework, folder)).or_insert_with_key(|(_, folder)| Row {
                framework,
                agents: Vec::new(),
                folder: folder.to_string_lossy().into_owned(),
                outcome: error.map_or_else(|| judge(folder), |error| Outcome::Unread { error: error.into() }),
            });
            let name = agent.map(|agent| agent.name.as_str());
            row.agents.extend(name.filter(|name| !row.agents.contains(name)));
        }
    }
    rows.into_values().collect()
}

impl Row<'_> {
    fn report(&self) -> Option<&SkillReport> {
        match &self.outcome {
            Outcome::Judged(report) => Some(report),
            Outcome::Unread { .. } => None,
        }
    }

    /// What could not be checked does not pass, whatever the mode.
    fn passes(&self) -> bool {
        self.report().is_some_and(|report| report.details().action != Action::Block)
    }

    fn cells(&self) -> [String; 6] {
        let [name, status, verdict, why] = match &self.outcome {
            Outcome::Unread { error } => ["-".into(), "unread".into(), "rejected".into(), error.message.clone()],
            Outcome::Judged(report) => {
                let skill = report.details();
                let signer =
                    || skill.signer.as_ref().map(|signer| signer.name.clone().unwrap_or("a trusted key".into()));
                let why = report.reasons().last().map(|reason| reason.code.to_string());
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
        [name, self.framework.map_or("-", Framework::as_str).into(), status, verdict, why, self.folder.clone()]
            .map(|cell| printable(&cell).into_owned())
    }
}

fn describe(page: &mut Page, rows: &[Row<'_>], passes: bool) {
    if !rows.is_empty() {
        page.table(
            ["SKILL", "FRAMEWORK", "STATUS", "VERDICT", "WHY", "FOLDER"],
            &rows.iter().map(Row::cells).collect::<Vec<_>>(),
        );
    }
    let rejected = rows.iter().filter(|row| !row.report().is_some_and(SkillReport::is_accepted)).count();
    let total = count(rows.len() as u64, "skill");
    page.headline(passes, if passes { "passed" } else { "failed" }, format_args!("{total}, {rejected} rejected"));
    if rejected > 0 {
        page.next_step("clawmark skill verify FOLDER --installed, and approve it once you have read it");
    }
}
