//! `clawmark skill diff`

use std::path::Path;

use clap::Args;
use clawmark::skill::{Approval, Approvals, Change};
use clawmark::{ChangeKind, fs, text};
use clawmark_operations::skills::{PolicyOptions, SkillOptions, VerifySkill};
use serde::Serialize;
use serde_json::json;

use super::Judged;
use crate::error::{Error, Result};
use crate::ui::{count, shell_word};
use crate::{Context, Status};

#[derive(Args)]
pub(crate) struct Diff {
    #[command(flatten)]
    skill: Judged,
}

#[derive(Serialize)]
struct Compared<'a> {
    #[serde(flatten)]
    change: &'a Change,
    /// Unified. None unless both sides are text that we have.
    diff: Option<String>,
}

impl Diff {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (Self { skill }, settings) = (self, context.data.folder()?.skill_settings());
        let target = skill.target(context)?;
        let (folder, given) = (&target.folder, target.options(skill.options.0));
        let approvals = PolicyOptions { settings: Some(&settings), trust: None, ..given.policy }.approvals()?;
        let options = SkillOptions { policy: skill.trust.replacing(Some(&settings), &given.policy)?, ..given };
        let policy = options.policy.load()?;
        let installed = if options.installed { " --installed" } else { "" };
        let report = context.run("comparing", VerifySkill { folder, options })?;
        let details = report.details();
        if details.digest.is_none() {
            return context.refuse(&report, folder);
        }
        let approve = format!("{} approve {}{installed}", context.launcher.skill_command(), shell_word(folder));
        let approval = policy.lock.get(&details.name);
        if approval.is_none() && !details.approved {
            let hint = format!("Give the name that it was approved under with --name, or run `{approve}`.");
            return Err(Error::new(format!("no skill called \"{}\" has been approved", details.name), hint));
        }
        let compare = |change| Compared { change, diff: unified(folder, change, approval, &approvals) };
        let changes: Vec<_> = details.since_approval.iter().map(compare).collect();

        context.ui.show(&json!({ "name": details.name, "changes": changes }), |page| {
            if changes.is_empty() {
                return page.headline(true, "as approved", folder.display());
            }
            for Compared { change, diff } in &changes {
                page.heading(format_args!("{} {}", change.change, change.path));
                let absent = "(not shown: it is not text, is too large, or was approved on another machine)";
                page.patch(diff.as_deref().unwrap_or(absent));
            }
            page.headline(
                false,
                "changed",
                format_args!("{} since it was approved", count(changes.len() as u64, "file")),
            );
            page.next_step(&approve);
        })?;
        Ok(Status::success_if(changes.is_empty()))
    }
}

fn unified(folder: &Path, change: &Change, approval: Option<&Approval>, approvals: &Approvals) -> Option<String> {
    let old = approval?.files.get(&change.path).map_or(Some(Vec::new()), |digest| approvals.copy_of(*digest))?;
    let new = match change.change {
        ChangeKind::Missing => Vec::new(),
        _ => fs::read(folder.join(&change.path), Approvals::MAX_COPY_BYTES).ok()?,
    };
    text::unified_diff(&old, &new)
}
