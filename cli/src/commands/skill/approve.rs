//! `clawmark skill approve`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::Code;
use clawmark::skill::{Change, Policy, SkillReport};
use clawmark_operations::Host;
use clawmark_operations::skills::{ApproveSkill, SkillOptions};
use serde::Serialize;
use serde_json::json;

use super::scope::{Scope, Target};
use super::{Outcome, TrustFiles};
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::ui::{Page, count};
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct Approve {
    /// Folders that have a SKILL.md. With --framework or --agent, also the names of installed skills
    #[arg(value_name = "SKILL", required_unless_present = "all")]
    skills: Vec<PathBuf>,
    /// Approve every installed skill that is rejected, unless it has changed since it was signed or approved
    #[arg(long, conflicts_with_all = ["skills", "name"])]
    all: bool,
    /// With --all, approve the changed ones too
    #[arg(long, conflicts_with = "skills")]
    changed: bool,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    trust: TrustFiles,
    #[command(flatten)]
    options: Flags<SkillOptions<'static>>,
}

/// What became of one of several skills.
#[derive(Serialize)]
struct Row {
    folder: String,
    /// Why no approval was tried.
    skipped: Option<&'static str>,
    /// How the files differ from those that were approved before.
    changed: Vec<Change>,
    #[serde(flatten)]
    outcome: Outcome,
}

/// One run of the command.
struct Approver<'a> {
    command: &'a Approve,
    context: &'a Context,
    options: SkillOptions<'a>,
    /// The settings, with the approvals that were made so far.
    policy: Policy,
    /// The names that skills of this run are approved under. A second approval under one would replace the first.
    taken: HashSet<String>,
}

impl Approve {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        if self.options.name.is_some() && self.skills.len() > 1 {
            return Err(Error::new("--name is for one skill", "Approve each skill with a command of its own."));
        }
        let (settings, given) = (context.data.folder()?.skill_settings(), self.options.0.clone());
        let options = SkillOptions { policy: self.trust.adding_to(&settings, &given.policy)?, ..given };
        let (approvals, policy) = (options.policy.approvals()?, options.policy.load_to_approve()?);
        let mut approver = Approver { command: &self, context, options, policy, taken: HashSet::new() };

        let (targets, mut rows) = self.targets(context)?;
        if let ([target], false) = (&targets[..], self.all) {
            let changed = approver.verify(target)?.details().since_approval.clone();
            let report = approver.approve(target)?;
            return context.conclude(&report, &target.folder, |page, skill| {
                page.skill(skill);
                page.changes(&changed);
                if report.is_accepted() {
                    page.field("pinned in", approvals.lock_file().display());
                }
            });
        }
        for target in &targets {
            rows.push(approver.consider(target).unwrap_or_else(|error| Row::unread(&target.folder, error)));
        }

        let rejected = rows.iter().filter(|row| !row.outcome.report().is_some_and(SkillReport::is_accepted)).count();
        context.ui.show(&json!({ "passed": rejected == 0, "skills": rows }), |page| {
            for row in &rows {
                row.describe(page);
            }
            let total = format!("{}, {rejected} rejected", count(rows.len() as u64, "skill"));
            page.headline(rejected == 0, if rejected == 0 { "passed" } else { "failed" }, total);
        })?;
        let has_errors = rows.iter().any(|row| row.outcome.report().is_none());
        Ok(if has_errors { Status::Failed } else { Status::success_if(rejected == 0) })
    }

    /// The skills to consider, and a row for each folder that could not be searched for them.
    fn targets(&self, context: &Context) -> Result<(Vec<Target>, Vec<Row>)> {
        if !self.all {
            return Ok((self.scope.targets(context, &self.skills)?, Vec::new()));
        }
        let (mut targets, mut unread, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for library in self.scope.libraries(context)? {
            let skills = library.skills.iter().filter(|folder| seen.insert((*folder).clone()));
            targets.extend(skills.map(|folder| Target::installed(&library, folder)));
            unread.extend(library.unread.into_iter().map(|folder| Row::unread(&folder.path, folder.error.into())));
        }
        Ok((targets, unread))
    }
}

impl Approver<'_> {
    /// Approves one of several skills, unless there is no need to, or a reason not to.
    fn consider(&mut self, target: &Target) -> Result<Row> {
        let (Approve { all, changed: takes_changed, .. }, mut report) = (self.command, self.verify(target)?);
        let changed = report.details().since_approval.clone();
        let has_unchecked_code = report.reasons().iter().any(|reason| reason.code == Code::SkillUncheckedCode);
        let skipped = if report.is_accepted() && (*all || report.details().approved) {
            None
        } else if self.taken.contains(&report.details().name) {
            Some("Another skill is approved under this name. Approve this one by itself, with --name.")
        } else if *all && !takes_changed && (has_unchecked_code || !changed.is_empty()) {
            // A change is what an approval is there to catch, so it is never approved in passing.
            Some("It has changed since it was signed or approved. Name it, or add --changed.")
        } else {
            report = self.approve(target)?;
            None
        };
        if report.details().approval_counts() {
            self.taken.insert(report.details().name.clone());
        }
        let folder = target.folder.to_string_lossy().into_owned();
        Ok(Row { folder, skipped, changed, outcome: Outcome::Judged(report.into()) })
    }

    fn verify(&self, target: &Target) -> Result<SkillReport> {
        Ok(target.options(self.options.clone()).verifier(&self.policy, &Host::SYSTEM)?.verify(&target.folder)?)
    }

    fn approve(&mut self, target: &Target) -> Result<SkillReport> {
        let request = ApproveSkill { folder: &target.folder, options: target.options(self.options.clone()) };
        let report = self.context.run("approving", request)?;
        self.policy = self.options.policy.load_to_approve()?;
        Ok(report)
    }
}

impl Row {
    fn unread(folder: &Path, error: Error) -> Self {
        let folder = folder.to_string_lossy().into_owned();
        Self { folder, skipped: None, changed: Vec::new(), outcome: Outcome::Unread { error } }
    }

    fn describe(&self, page: &mut Page) {
        match (&self.outcome, self.skipped) {
            (Outcome::Unread { error }, _) => page.headline(false, "unread", &error.message),
            (Outcome::Judged(_), Some(why)) => {
                page.headline(false, "skipped", &self.folder);
                page.notice("why", why);
            }
            (Outcome::Judged(report), None) => page.verdict(report, &self.folder),
        }
        page.changes(&self.changed);
    }
}
