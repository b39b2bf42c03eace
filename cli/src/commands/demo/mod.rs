//! `clawmark demo`: the product's story, played for real in a temporary folder.

mod bindings;
mod bundles;
mod exchange;
#[cfg(target_os = "linux")]
mod journey;

use std::path::{Path, PathBuf};

use clawmark::{Code, Report, Timestamp};
use serde_json::json;
use tempfile::TempDir;

use crate::failure::{Failure, Result};
use crate::ui::Page;
use crate::{Context, Status, system};

const FIRST_STEPS: [&str; 8] = [
    "key new",
    "init my-agent",
    "pack my-agent",
    "verify my-agent.claw",
    "run my-agent",
    "avatar sample crab.glb",
    "avatar package crab.glb",
    "binding new crab --agent my-agent --owner me --pin my-agent.claw",
];

pub(super) fn run(context: &Context) -> Result<Status> {
    let folder = system::temporary_folder()?;
    let mut stage = Stage { folder, now: system::now()?, page: Page::default(), scenes: Vec::new() };
    stage.page.line("Everything here happens for real, in a temporary folder that is removed at the end.");

    let agent = bundles::play(&mut stage)?;
    #[cfg(target_os = "linux")]
    journey::play(&mut stage, &agent.owner)?;
    #[cfg(not(target_os = "linux"))]
    stage.skip_journey(&super::host::no_sandbox());
    exchange::play(&mut stage, &agent.owner)?;
    bindings::play(&mut stage, &agent)?;

    stage.page.line("");
    stage.page.heading("Now with your own agent");
    for command in FIRST_STEPS {
        stage.page.line(format_args!("  clawmark {command}"));
    }
    context.ui.show(&json!({ "scenes": stage.scenes }), |page| *page = stage.page)?;
    Ok(Status::Success)
}

struct Stage {
    folder: TempDir,
    now: Timestamp,
    page: Page,
    scenes: Vec<serde_json::Value>,
}

impl Stage {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Says why no agent travels on this machine, and how to get what that needs.
    fn skip_journey(&mut self, obstacle: &Failure) {
        self.page.line("");
        self.page.heading("With a sandbox, an agent would now go round three nodes.");
        self.page.notice("skipped", &obstacle.message);
        self.page.next_step(obstacle.hint.as_deref().unwrap_or("clawmark doctor"));
    }

    /// [`Self::scene`] for a report that is shown as its verdict on `subject`, and then its details.
    fn verdict<Proof, Details: serde::Serialize>(
        &mut self,
        caption: &str,
        subject: &str,
        report: &Report<Proof, Details>,
        refusal: Option<&Code>,
        describe: impl FnOnce(&mut Page, &Details),
    ) -> Result<()> {
        self.scene(caption, report, refusal, |page| {
            page.verdict(report, subject);
            describe(page, report.details());
        })
    }

    /// Shows a report under its caption. The demo fails if the report does not bear the caption out.
    fn scene<Proof, Details: serde::Serialize>(
        &mut self,
        caption: &str,
        report: &Report<Proof, Details>,
        refusal: Option<&Code>,
        describe: impl FnOnce(&mut Page),
    ) -> Result<()> {
        if !refusal.map_or(report.is_accepted(), |code| report.has(code)) {
            let outcome = format!("{} with {:?}", report.verdict(), report.reasons());
            return Err(Failure::because(&format!("the scene \"{caption}\" went wrong"), outcome));
        }
        self.scenes.push(json!({ "caption": caption, "report": report }));
        self.page.line("");
        self.page.heading(format_args!("{}. {caption}", self.scenes.len()));
        describe(&mut self.page);
        Ok(())
    }
}
