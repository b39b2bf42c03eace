//! `clawmark restore`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::bundle::limits;
use clawmark::workspace::{self, Encryption, IfDifferent, Outcome, RestoreReport};
use clawmark::{Code, Input};
use clawmark_operations::workspaces::{RestoreOptions, RestoreWorkspace};

use super::{MOST_NAMED, Unlock, option_that_opens};
use crate::commands::verify::Standards;
use crate::error::Result;
use crate::flags::Flags;
use crate::ui::{Page, count, shell_word, some_of, with_field};
use crate::{Context, Status, frameworks, system};

#[derive(Args)]
pub(crate) struct Restore {
    /// The .claw bundle that export made, or - for standard input
    file: PathBuf,
    /// The folder to bring the agent into [default: where its framework keeps one]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = frameworks::AGENT_HELP, conflicts_with = "into")]
    agent: Option<String>,
    #[command(flatten)]
    standards: Standards,
    /// Replace files that differ, and keep the old ones in .clawmark/backups
    #[arg(long, short)]
    force: bool,
    /// Leave files that differ as they are, and restore the rest
    #[arg(long, conflicts_with = "force")]
    keep: bool,
    #[command(flatten)]
    unlock: Unlock,
    #[command(flatten)]
    options: Flags<RestoreOptions>,
}

impl Restore {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let (report, folder) =
            system::with_input(&self.file, limits::ARCHIVE_BYTES, |input| self.restore(context, input))?;
        let result = with_field(&report, "folder", folder.to_string_lossy());
        context.ui.show(&result, |page| self.describe(page, &report, &folder))?;
        Ok(Status::success_if(report.is_accepted()))
    }

    fn restore(&self, context: &Context, input: Input<'_>) -> Result<(RestoreReport, PathBuf)> {
        let verification = self.standards.load(context)?;
        let folder =
            self.into.clone().map_or_else(|| usual_folder(input, self.agent.as_deref()), |folder| Ok(Some(folder)))?;
        // A bundle that names no framework has no folder, and a dry run says why it is refused.
        let (dry_run, folder) = (self.options.dry_run || folder.is_none(), folder.unwrap_or_default());
        let attempt = |memory_key| {
            let options =
                RestoreOptions { if_different: Some(self.if_different()), dry_run, memory_key, ..self.options.0 };
            let verification = verification.clone();
            context.run("restoring", RestoreWorkspace { data: input, into: &folder, verification, options })
        };
        system::defer_interruptions();
        Ok((self.unlock.open(&context.data, attempt, locked)?, folder))
    }

    fn if_different(&self) -> IfDifferent {
        match (self.force, self.keep) {
            (true, _) => IfDifferent::Replace,
            (_, true) => IfDifferent::Keep,
            _ => IfDifferent::Refuse,
        }
    }

    fn describe(&self, page: &mut Page, report: &RestoreReport, folder: &Path) {
        let details = report.details();
        let Some((bundle, framework)) =
            details.verified.bundle.as_ref().zip(details.framework).filter(|_| report.is_accepted())
        else {
            page.verdict(report, self.file.display());
            return self.advise(page, report, folder);
        };
        page.headline(true, if details.restored { "restored" } else { "would restore" }, self.file.display());
        page.field("into", format_args!("{} ({})", folder.display(), framework.title()));
        page.field("agent", format_args!("{} ({})", bundle.name, bundle.agent_id));
        page.field("owner", bundle.owner);
        for outcome in [Outcome::Added, Outcome::Same, Outcome::Replaced, Outcome::Kept] {
            let files = details
                .files
                .iter()
                .filter(|file| file.outcome == outcome && (file.role.is_some() || outcome != Outcome::Added));
            let paths: Vec<&str> = files.map(|file| file.path.as_str()).collect();
            match outcome {
                _ if paths.is_empty() => {}
                Outcome::Same => page.field("same", count(paths.len() as u64, "file")),
                Outcome::Added => page.field("added", some_of(paths, MOST_NAMED)),
                _ => page.notices(outcome.as_str(), paths),
            }
        }
        page.optional("backup", details.backup.as_ref().map(|backup| folder.join(backup).display().to_string()));
        page.notice("settings", "they and scheduled jobs travel only if the export included them");
        page.heading("Credentials did not travel. Set these up again:");
        for credential in &details.credentials {
            page.line(format_args!("  {}: {}", credential.what, credential.how));
        }
    }

    fn advise(&self, page: &mut Page, report: &RestoreReport, folder: &Path) {
        if report.has(&Code::RestoreConflict) {
            page.next_step(format_args!(
                "see how they differ: clawmark diff {} {}",
                shell_word(folder),
                shell_word(&self.file)
            ));
            page.next_step("pass --force to replace them, with a backup, or --keep to leave them");
        }
        if let Some(encryption) = locked(report) {
            page.next_step(format_args!("pass {} FILE, or --without-memory", option_that_opens(encryption)));
        }
    }
}

fn locked(report: &RestoreReport) -> Option<Encryption> {
    report.details().encryption.filter(|_| report.has(&Code::MemoryLocked))
}

fn usual_folder(bundle: Input<'_>, agent: Option<&str>) -> Result<Option<PathBuf>> {
    let locate = |framework| Ok(frameworks::agent(Some(framework), agent)?.workspace);
    workspace::framework_of(bundle)?.map(locate).transpose()
}
