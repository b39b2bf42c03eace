//! `clawmark demo`: the product's story, played for real in a temporary folder.

mod bindings;
mod bundles;
mod exchange;
#[cfg(target_os = "linux")]
mod journey;
mod market;
mod moving;
mod showroom;

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::{Code, Report, Timestamp};
use clawmark_host::secret;
use clawmark_hub::client::Client;
use clawmark_hub::{Options, Server};
use serde_json::json;
use tempfile::TempDir;

use crate::failure::{Failure, Result};
use crate::service::asked_to_stop;
use crate::ui::Page;
use crate::{Context, Status, system};

const SKILL: &str =
    "---\nname: tidy-notes\ndescription: Merges notes that say the same.\n---\n\nMerge notes that repeat.\n";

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
        let folder = system::temporary_folder()?;
        let mut stage = Stage { folder, now: system::now()?, page: Page::default(), scenes: Vec::new() };
        stage.page.line("Everything here happens for real, in a temporary folder that is removed at the end.");

        let agent = bundles::play(&mut stage)?;
        #[cfg(target_os = "linux")]
        journey::play(&mut stage, &agent.owner)?;
        #[cfg(not(target_os = "linux"))]
        stage.skip_journey(&super::host::no_sandbox());
        moving::play(&mut stage, &agent.owner)?;
        bindings::play(&mut stage, &agent)?;

        system::block_on(async {
            let admin_token = secret::generate("")?;
            let options =
                Options { admin_token: Some(admin_token.clone()), ..Options::new(stage.path("hub"), &self.listen) };
            let server = Server::start(options).await?;
            let (hub, mut played) = (Client::new(server.address().into(), None)?, Ok(()));
            server
                .serve(async { played = self.on_the_hub(context, &mut stage, &agent, &hub, admin_token).await })
                .await;
            played.map(|()| Status::Success)
        })
    }

    async fn on_the_hub(
        &self,
        context: &Context,
        stage: &mut Stage,
        agent: &bundles::Agent,
        hub: &Client,
        admin_token: String,
    ) -> Result<()> {
        let (moderator, owner) = (hub.with_admin_token(admin_token.clone()), market::Owner::register(hub).await?);
        exchange::play(stage, hub, &moderator, &agent.owner).await?;
        market::play(stage, &owner, &moderator, agent).await?;

        let (mut page, mut shown) = (std::mem::take(&mut stage.page), json!({ "scenes": stage.scenes }));
        page.line("");
        page.heading("Now with your own agent");
        for command in FIRST_STEPS {
            page.line(format_args!("  clawmark {command}"));
        }
        if !self.serve {
            return context.ui.show(&shown, |whole| *whole = page);
        }
        let (stop, url, owner_key) = (asked_to_stop()?, hub.address().route(&["market"]), &owner.given.owner_key);
        showroom::fill(stage, &owner, &moderator, &agent.owner).await?;
        shown["hub"] = json!({ "url": url.as_str(), "admin_token": admin_token, "owner_key": owner_key });
        page.line("");
        page.headline(true, "serving", format_args!("{url}, until Ctrl-C"));
        page.field("admin token", format_args!("{admin_token}, for /review"));
        page.field("owner key", format_args!("{owner_key}, for /owner"));
        context.ui.show(&shown, |whole| *whole = page)?;
        stop.await;
        Ok(())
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
