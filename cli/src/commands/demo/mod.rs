//! `clawmark demo`: the product's story, played for real in a temporary folder.

mod bindings;
mod bundles;
#[cfg(feature = "servers")]
mod hub;
#[cfg(all(feature = "servers", target_os = "linux"))]
mod journey;
mod moving;

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::{Code, Report, Timestamp};
use serde_json::json;
use tempfile::TempDir;

use crate::error::{Error, Result};
use crate::ui::Page;
use crate::{Context, Status, system};

const SKILL: &str =
    "---\nname: tidy-notes\ndescription: Merges notes that say the same.\n---\n\nMerge notes that repeat.\n";

const SKIPPED_JOURNEY: &str = "With a sandbox, an agent would now go round three nodes.";

const FIRST_STEPS: [&str; 8] = [
    "key new",
    "init my-agent",
    "pack my-agent",
    "verify my-agent.claw",
    "run my-agent",
    "avatar generate crab.glb",
    "avatar package crab.glb",
    "binding new crab --agent my-agent --owner me --pin my-agent.claw",
];

#[derive(Args)]
pub(crate) struct Demo {
    /// Leave its hub open to browse, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// Where that hub listens
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", requires = "serve")]
    listen: String,
}

impl Demo {
    pub(super) fn run(self, context: &Context) -> Result<Status> {
        #[cfg(not(feature = "servers"))]
        if self.serve {
            return Err(super::unavailable::error());
        }
        let folder = system::temporary_folder()?;
        let mut stage = Stage { folder, now: system::now()?, page: Page::default(), scenes: Vec::new() };
        stage.page.line("Everything here happens for real, in a temporary folder that is removed at the end.");

        let agent = bundles::play(&mut stage)?;
        #[cfg(all(feature = "servers", target_os = "linux"))]
        journey::play(&mut stage, &agent.owner)?;
        #[cfg(not(all(feature = "servers", target_os = "linux")))]
        stage.skip(SKIPPED_JOURNEY, &super::unavailable::error());
        moving::play(&mut stage, &agent.owner)?;
        bindings::play(&mut stage, &agent)?;

        #[cfg(feature = "servers")]
        system::block_on(hub::play(context, &mut stage, &agent, &self))?;
        #[cfg(not(feature = "servers"))]
        {
            stage.skip(
                "With a hub, agents would now exchange a skill and list an avatar.",
                &super::unavailable::error(),
            );
            let (page, scenes) = stage.finish();
            context.ui.show(&scenes, |whole| *whole = page)?;
        }
        Ok(Status::Success)
    }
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

    /// Ends the story with the reader's next steps. Returns it as a page for a person, and as JSON for a script.
    fn finish(&mut self) -> (Page, serde_json::Value) {
        let mut page = std::mem::take(&mut self.page);
        page.line("");
        page.heading("Now with your own agent");
        for command in FIRST_STEPS.iter().filter(|command| cfg!(feature = "servers") || !command.starts_with("run ")) {
            page.line(format_args!("  clawmark {command}"));
        }
        (page, json!({ "scenes": self.scenes }))
    }

    /// Says why a part of the story cannot be shown here, and how to get what it needs.
    fn skip(&mut self, heading: &str, obstacle: &Error) {
        self.page.line("");
        self.page.heading(heading);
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

    /// Shows a report under its caption. The demo fails if the verdict is not the one that the caption describes.
    fn scene<Proof, Details: serde::Serialize>(
        &mut self,
        caption: &str,
        report: &Report<Proof, Details>,
        refusal: Option<&Code>,
        describe: impl FnOnce(&mut Page),
    ) -> Result<()> {
        if !refusal.map_or(report.is_accepted(), |code| report.has(code)) {
            let outcome = format!("{} with {:?}", report.verdict(), report.reasons());
            return Err(Error::because(&format!("the scene \"{caption}\" went wrong"), outcome));
        }
        self.scenes.push(json!({ "caption": caption, "report": report }));
        self.page.line("");
        self.page.heading(format_args!("{}. {caption}", self.scenes.len()));
        describe(&mut self.page);
        Ok(())
    }
}
