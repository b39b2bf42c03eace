//! `clawmark skill approve`

use std::path::PathBuf;

use clap::Args;
use clawmark::skill::{Entry, Inventory, State};
use clawmark_operations::Host;
use clawmark_operations::skill_inventory::ApproveAllSkills;
use clawmark_operations::skills::{ApprovalTerms, ApproveSkill, SkillOptions};
use serde::Serialize;

use super::Judging;
use super::row::{Row, rejected, rows};
use super::scope::Target;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::ui::{Page, count, place};
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct Approve {
    /// Folders that have a SKILL.md, or loose Markdown files. With --framework or --agent, also names of installed skills
    #[arg(value_name = "SKILL", required_unless_present = "all")]
    skills: Vec<PathBuf>,
    /// Approve every installed skill that is new. One that has changed is skipped, even if it was also renamed
    #[arg(long, conflicts_with_all = ["skills", "name", "data_paths", "digest"])]
    all: bool,
    /// With --all, approve the changed ones too
    #[arg(long, conflicts_with = "skills")]
    changed: bool,
    #[command(flatten)]
    terms: Flags<ApprovalTerms>,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Serialize)]
struct Approved<'a> {
    passed: bool,
    dry_run: bool,
    skills: Vec<Row<'a>>,
}

impl Approve {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let Judging { scope, trust, options } = &self.judging;
        if self.skills.len() > 1 && (options.name.is_some() || self.terms.digest.is_some()) {
            return Err(Error::new("--name and --digest are for one skill", "Approve each with a command of its own."));
        }
        let settings = context.data.folder()?.skill_settings();
        let options = SkillOptions { policy: trust.adding_to(&settings, &options.policy)?, ..options.0.clone() };
        if self.all {
            let (SkillOptions { policy, clock, .. }, dry_run) = (options, self.terms.dry_run);
            let request = ApproveAllSkills {
                scope: scope.agents(context)?,
                changed: self.changed,
                edited: self.terms.edited,
                dry_run,
                policy,
                clock,
            };
            return self.conclude(context, &context.run("approving", request)?);
        }
        let targets = scope.targets(context, &self.skills)?;
        // The approval of a skill that an agent loads has to satisfy that agent's guard.
        let is_installed = |target: &Target| options.installed || target.is_loaded;
        if let [target] = &targets[..] {
            return self.approve_one(context, target, SkillOptions { installed: is_installed(target), ..options });
        }
        let (policy, approvals) = (options.policy.load_to_approve()?, options.policy.approvals()?);
        let skills = targets.iter().map(|target| (target.folder.clone(), is_installed(target)));
        let verifier = options.verifier(&policy, None, &Host::SYSTEM)?;
        self.conclude(context, &verifier.approve_each(&approvals, self.terms.terms(), skills)?)
    }

    fn approve_one(
        &self,
        context: &Context,
        Target { folder, .. }: &Target,
        options: SkillOptions<'_>,
    ) -> Result<Status> {
        let approvals = options.policy.approvals()?;
        let report = context.run("approving", ApproveSkill { folder, terms: self.terms.0.clone(), options })?;
        context.conclude(&report, folder, |page, skill| {
            page.skill(skill);
            page.changes(&skill.approved_changes);
            match report.is_accepted() {
                true if self.terms.dry_run => page.notice("dry run", "it would be approved, and nothing was recorded"),
                true => page.field("pinned in", approvals.lock_file().display()),
                false if skill.may_be_approved_as_edited() && !self.terms.edited => {
                    page.next_step("if these are your own edits, pass --edited");
                }
                false => {}
            }
        })
    }

    fn conclude(&self, context: &Context, inventory: &Inventory) -> Result<Status> {
        let (passed, dry_run) = (inventory.is_accepted(), self.terms.dry_run);
        context.ui.show(&Approved { passed, dry_run, skills: rows(inventory) }, |page| {
            inventory.entries.iter().for_each(|entry| self.describe(page, entry));
            let (total, rejected) = (count(inventory.entries.len() as u64, "skill"), rejected(inventory));
            page.headline(
                passed,
                if passed { "passed" } else { "failed" },
                format_args!("{total}, {rejected} rejected"),
            );
            if dry_run {
                page.notice("dry run", "nothing was recorded");
            }
            if self.all && inventory.entries.iter().any(|entry| entry.state() == State::Changed) {
                page.next_step("clawmark review, to read what has changed. Or name the skill, or add --changed");
            }
        })?;
        let has_errors = inventory.entries.iter().any(|entry| entry.outcome.is_err());
        Ok(if has_errors { Status::Failed } else { Status::success_if(passed) })
    }

    fn describe(&self, page: &mut Page, entry: &Entry) {
        let folder = place(&entry.path);
        match &entry.outcome {
            Err(error) => page.headline(false, "unread", error),
            Ok(report) if entry.is_newly_approved => {
                page.headline(true, if self.terms.dry_run { "would approve" } else { "approved" }, folder);
                page.changes(&report.details().approved_changes);
            }
            Ok(_) if self.all && entry.state().is_accepted() => {}
            Ok(report) if self.all && entry.state() == State::Changed => {
                page.headline(
                    false,
                    "skipped",
                    format_args!("{folder}, which has changed since it was signed or approved"),
                );
                page.optional("resembles", entry.resembles.as_ref());
                page.changes(&report.details().since_approval);
            }
            Ok(report) => page.verdict(report, folder),
        }
    }
}
