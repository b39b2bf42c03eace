//! `clawmark skill diff`

use clap::Args;
use clawmark::skill::Scope;
use clawmark_operations::Host;
use clawmark_operations::skills::{PolicyOptions, SkillOptions};
use serde_json::json;

use super::Judged;
use crate::error::{Error, Result};
use crate::ui::{count, shell_word};
use crate::{Context, Status, frameworks};

#[derive(Args)]
pub(crate) struct Diff {
    #[command(flatten)]
    skill: Judged,
}

impl Diff {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        let (Self { skill }, settings) = (self, context.data.folder()?.skill_settings());
        let target = skill.target(context)?;
        let (folder, given) = (&target.folder, skill.judging.options.0);
        let approvals = PolicyOptions { settings: Some(&settings), trust: None, ..given.policy }.approvals()?;
        // An approval of a skill that an agent loads was made of it as a copy in use.
        let installed = given.installed || target.is_loaded;
        let options =
            SkillOptions { policy: skill.judging.trust.replacing(Some(&settings), &given.policy)?, installed, ..given };
        let policy = options.policy.load()?;
        let verifier = options.verifier(&policy, Some(&approvals), &Host::SYSTEM)?;
        let report = verifier.verify(folder)?;
        let details = report.details();
        if details.digest.is_none() {
            return context.refuse(&report, folder);
        }
        let mut approve = format!("{} approve {}", context.launcher.skill_command(), shell_word(folder));
        approve.extend(given.policy.lock.map(|file| format!(" --lock {}", shell_word(file))));
        approve.extend(given.installed.then_some(" --installed"));
        approve.extend(details.may_be_approved_as_edited().then_some(" --edited"));
        let scope = Scope { all_agents: frameworks::agents(None).unwrap_or_default(), ..Scope::default() };
        let resembles = verifier.closest_approval(folder, details, &scope);
        if details.compared_with().or(resembles.as_deref()).is_none() && !details.approved {
            let hint = format!("Give the name that it was approved under with --name, or run `{approve}`.");
            return Err(Error::new(format!("no skill at {} has been approved", shell_word(folder)), hint));
        }
        let preview =
            (!details.approved).then(|| verifier.preview(folder, details, resembles.as_deref())).transpose()?;
        let files = preview.as_ref().map_or(&[][..], |preview| &preview.files);
        let changes: Vec<_> =
            files.iter().map(|file| json!({ "path": file.path, "change": file.change, "diff": file.diff })).collect();

        context.ui.show(&json!({ "name": details.name, "resembles": resembles, "changes": changes }), |page| {
            if files.is_empty() {
                return page.headline(true, "as approved", folder.display());
            }
            for file in files {
                page.file_content(file);
            }
            page.headline(
                false,
                "changed",
                format_args!("{} since it was approved", count(files.len() as u64, "file")),
            );
            page.optional("resembles", resembles.as_ref());
            page.next_step(&approve);
        })?;
        Ok(Status::success_if(files.is_empty()))
    }
}
