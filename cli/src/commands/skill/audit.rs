//! `clawmark skill audit`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::skill::{Action, SkillReport, Verifier};
use clawmark::text::printable;
use clawmark::workspace::{Framework, InstalledAgent, SkillFolder, SkillLibrary, UnreadFolder};
use clawmark_operations::skills::{PolicyOptions, SkillOptions};
use clawmark_operations::{Clock, Host};
use serde::Serialize;
use serde_json::json;

use super::{Outcome, Scope, TrustFiles};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::keys::require_present;
use crate::ui::{Page, count};
use crate::{Context, Launcher, Status};

#[derive(Args)]
pub(crate) struct Audit {
    /// Where to look [default: wherever any agent of OpenClaw or Hermes does; in Hermes, the running profile]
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
struct Row {
    framework: Option<Framework>,
    /// The agents that load it.
    agents: Vec<String>,
    folder: String,
    #[serde(flatten)]
    outcome: Outcome,
}

impl Audit {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        self.folders.iter().try_for_each(|folder| require_present(Some(folder)))?;
        let settings = context.data.folder().ok().map(|data| data.skill_settings());
        let policy = self.trust.replacing(settings.as_deref(), &self.policy.0)?;
        let options = SkillOptions { policy, name: None, installed: true, clock: *self.clock };
        let policy = options.policy.load()?;
        let named: Vec<SkillFolder> = self.folders.iter().map(SkillFolder::new).collect();
        let libraries = if named.is_empty() { self.scope.libraries(context)? } else { Vec::new() };
        let agents: Vec<_> = libraries.iter().map(|library| library.agent.clone()).collect();

        let rows = judge_all(libraries, &named, options.verifier(&policy, &Host::SYSTEM)?);
        if rows.is_empty() && !named.is_empty() {
            return Err(Error::new("there is no SKILL.md in those folders", "Name a folder that has skills."));
        }
        // Hermes loads some skills without asking the guard, so its audit gates an unattended run in every mode.
        let is_strict = self.strict || matches!(context.launcher, Launcher::Hermes { .. });
        let passes = rows.iter().all(|row| row.passes(is_strict));
        let mut searched = Vec::new();
        let sources = agents.iter().flat_map(|agent| &agent.skill_folders).chain(&named);
        for folder in sources.map(|folder| folder.path().to_string_lossy()) {
            if !searched.contains(&folder) {
                searched.push(folder);
            }
        }
        let result =
            json!({ "passed": passes, "mode": policy.mode, "agents": agents, "searched": searched, "skills": rows });
        context.ui.show(&result, |page| {
            describe(page, &rows, passes, context.launcher.skill_command());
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

/// One row for each skill of each framework, however many agents share it, and for each skill in the `named` folders.
fn judge_all(libraries: Vec<SkillLibrary>, named: &[SkillFolder], verifier: Verifier<'_>) -> Vec<Row> {
    let mut rows = BTreeMap::new();
    let mut add = |agent: Option<&InstalledAgent>, found: Result<PathBuf, UnreadFolder>, name: Option<&str>| {
        let (folder, error) = found.map_or_else(|unread| (unread.path, Some(unread.error)), |skill| (skill, None));
        let judge = |folder: &Path| {
            let report = error.map_or_else(|| name.into_iter().fold(verifier, Verifier::named).verify(folder), Err);
            report.map_or_else(|error| Outcome::Unread { error: error.into() }, |report| Outcome::Judged(report.into()))
        };
        let framework = agent.map(|agent| agent.framework);
        let row = rows.entry((framework, folder)).or_insert_with_key(|(_, folder)| Row {
            framework,
            agents: Vec::new(),
            folder: folder.to_string_lossy().into_owned(),
            outcome: judge(folder),
        });
        row.agents.extend(agent.map(|agent| agent.name.clone()).filter(|name| !row.agents.contains(name)));
    };
    for library in libraries {
        for skill in &library.skills {
            add(Some(&library.agent), Ok(skill.clone()), Some(&library.approval_name(skill)));
        }
        library.unread.into_iter().for_each(|folder| add(Some(&library.agent), Err(folder), None));
    }
    named.iter().flat_map(SkillFolder::skills).for_each(|found| add(None, found, None));
    rows.into_values().collect()
}

impl Row {
    /// What could not be checked does not pass, whatever the mode. If `is_strict`, neither does what is rejected.
    fn passes(&self, is_strict: bool) -> bool {
        let is_let_through = |report: &SkillReport| !is_strict && report.details().action != Action::Block;
        self.outcome.report().is_some_and(|report| report.is_accepted() || is_let_through(report))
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

fn describe(page: &mut Page, rows: &[Row], passes: bool, command: &str) {
    if !rows.is_empty() {
        page.table(
            ["SKILL", "FRAMEWORK", "STATUS", "VERDICT", "WHY", "FOLDER"],
            &rows.iter().map(Row::cells).collect::<Vec<_>>(),
        );
    }
    let rejected = rows.iter().filter(|row| !row.outcome.report().is_some_and(SkillReport::is_accepted)).count();
    let total = count(rows.len() as u64, "skill");
    page.headline(passes, if passes { "passed" } else { "failed" }, format_args!("{total}, {rejected} rejected"));
    if rejected > 0 {
        page.next_step(format_args!("{command} verify FOLDER --installed, and approve it once you have read it"));
    }
}
