//! `clawmark exchange receive`

use std::path::{Path, PathBuf};

use clap::Args;
use clawmark::exchange::{Action, Bundle, DeliveryReport, Situation, folder_name};
use clawmark::fs::{Staging, is_absent};
use clawmark::skill::{Mode, SkillReport};
use clawmark::workspace::{Framework, InstalledAgent};
use clawmark::{Code, Id};
use clawmark_client::hub::wire::{Delivery, FullDelivery};
use clawmark_operations::exchange::{CheckDelivery, DeliveryOptions};
use clawmark_operations::exchange_files::ReceiveDelivery;
use clawmark_operations::receipts::RequiredDestination;
use clawmark_operations::skills::{InstallSkill, PolicyOptions, SkillOptions, VerifySkill};
use clawmark_operations::{Clock, Document};
use serde::Serialize;

use super::account::Account;
use super::title;
use crate::commands::{refuse_current_folder, run};
use crate::error::{Error, Result};
use crate::ui::{Page, size, transfer_bar};
use crate::{Context, Status, frameworks, system};

const SHOWN_BYTES: usize = 16 << 20;

#[derive(Args)]
pub(crate) struct Receive {
    /// The delivery's id, which the inbox shows
    delivery: Id,
    /// Install into a folder of its name in here [default: exchange/installed in the data folder]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Install a skill where this framework looks, and pin it
    #[arg(long, conflicts_with = "into", value_parser = frameworks::parser(), ignore_case = true)]
    framework: Option<Framework>,
    #[arg(long, value_name = "NAME", help = frameworks::AGENT_HELP, requires = "framework", conflicts_with = "into")]
    agent: Option<String>,
    /// Do less than was approved: inspect or stage
    #[arg(long)]
    action: Option<Action>,
    /// The file that describes this agent and what it allows [default: exchange/situation.json in the data folder]
    #[arg(long, value_name = "FILE")]
    situation: Option<PathBuf>,
    /// Print one of its files, once all of them are verified
    #[arg(long, value_name = "PATH", conflicts_with = "json")]
    show: Option<String>,
    /// Replace the bundle's folder if it is there already, and keep the old one as a backup
    #[arg(long, short)]
    force: bool,
}

#[derive(Serialize)]
struct Received<'a> {
    #[serde(flatten)]
    report: &'a DeliveryReport,
    bundle: Option<&'a Bundle>,
    folder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<SkillReport>,
}

impl Receive {
    pub(super) async fn run(self, context: &Context, account: &Account) -> Result<Status> {
        let situation_file = self.situation.clone().unwrap_or_else(|| account.folder.join("situation.json"));
        let is_default = self.situation.is_none() && is_absent(&situation_file);
        let situation = if is_default { Situation::default() } else { Situation::load(&situation_file)? };
        let hub_keys = context.data.with_revocations(account.saved.hub_keys.iter().copied().collect())?;
        let settings = context.data.folder()?.skill_settings();
        let agent =
            self.framework.map(|framework| frameworks::agent(Some(framework), self.agent.as_deref())).transpose()?;

        let FullDelivery { delivery, approval } = account.call(account.hub.delivery(&self.delivery)).await?;
        let (document, approval) = (account.call(account.hub.bundle(&delivery.bundle_id)).await?, approval.to_string());
        let document = Document(document.get().as_bytes().into());
        account.call(account.hub.acknowledge(&self.delivery)).await?;
        let options = DeliveryOptions {
            approval: approval.into_bytes().into(),
            agent_id: account.saved.agent_id.clone(),
            hub: RequiredDestination { destination_keys: hub_keys, destination: None },
            situation: Some(situation),
            action: self.action,
            clock: Clock::default(),
        };

        let mut report = run(CheckDelivery { bundle: document.clone(), options: options.clone() })?;
        let (mut placed, mut skill) = (None, None);
        if let Some(cleared) = report.proof().cloned() {
            let out = self.destination(context, account, agent.as_ref(), cleared.action(), cleared.bundle())?;
            let has_file = |path: &String| {
                cleared.has_content() && cleared.bundle().manifest().files.iter().any(|file| file.path == *path)
            };
            if !self.show.as_ref().is_none_or(has_file) {
                return Err(Error::new(
                    "the delivery has no such file to show",
                    "Without --show, its files are listed.",
                ));
            }
            system::defer_interruptions();
            let staging = Staging::new(&account.folder)?;
            let downloaded = staging.path();
            if cleared.has_content() {
                system::unless_interrupted(download(account, cleared.bundle(), &downloaded)).await?;
            }
            // A skill for an agent is put in place by its install, which also pins it.
            let agent = agent.filter(|_| cleared.action() == Action::Install);
            let request = ReceiveDelivery {
                bundle: document,
                out: out.as_deref().filter(|_| agent.is_none()),
                replace: self.force,
                settings: Some(&settings),
                options,
                content: &downloaded,
            };
            report = context.run("verifying", request)?;
            if let Some(out) = out.as_ref().filter(|_| agent.is_some() && !report.has(&Code::DeliveryFile)) {
                skill = Some(self.judge_skill(context, &downloaded, out, report.is_accepted())?);
            }
            placed = out.filter(|_| report.is_accepted() && skill.as_ref().is_none_or(SkillReport::is_accepted));
            if let Some(path) = self.show.as_ref().filter(|_| report.is_accepted()) {
                let bytes = clawmark::fs::read(downloaded.join(path), SHOWN_BYTES)?;
                context.ui.relay(&String::from_utf8_lossy(&bytes), "", 0)?;
            }
        }
        let bundle = report.proof().map(clawmark::exchange::Cleared::bundle);
        let result = Received {
            report: &report,
            bundle,
            folder: placed.map(|folder| folder.to_string_lossy().into_owned()),
            skill,
        };
        context.ui.show(&result, |page| result.describe(page, &delivery, &situation_file))?;
        Ok(Status::success_if(report.is_accepted() && result.skill.as_ref().is_none_or(SkillReport::is_accepted)))
    }

    /// Judges the downloaded skill and, if the delivery `is_cleared`, installs and pins it on the reviewer's approval.
    fn judge_skill(&self, context: &Context, folder: &Path, out: &Path, is_cleared: bool) -> Result<SkillReport> {
        let settings = context.data.folder()?.skill_settings();
        let policy = PolicyOptions { settings: Some(&settings), mode: Some(Mode::Enforce), ..PolicyOptions::default() };
        let options = SkillOptions { policy, ..SkillOptions::default() };
        if !is_cleared {
            return run(VerifySkill { folder, options });
        }
        Ok(context.run("installing", InstallSkill { folder, out, replace: self.force, approve: true, options })?)
    }

    /// Where the files will go. `--into` is only for installing, so a bundle that may only be staged never goes there.
    fn destination(
        &self,
        context: &Context,
        account: &Account,
        agent: Option<&InstalledAgent>,
        action: Action,
        bundle: &Bundle,
    ) -> Result<Option<PathBuf>> {
        let into = agent.map(InstalledAgent::install_folder).or_else(|| self.into.clone());
        if into.is_some() && action != Action::Install {
            let option = if self.into.is_some() { "--into" } else { "--framework" };
            context.ui.note(format_args!("{option} is for installing, and this is only to {action}"));
        }
        let out = match action {
            Action::Install => {
                into.unwrap_or_else(|| account.folder.join("installed")).join(folder_name(bundle.name()))
            }
            Action::Stage => account.folder.join("staged").join(self.delivery.as_str()),
            _ => return Ok(None),
        };
        refuse_current_folder(&out)?;
        if !self.force && (out.is_symlink() || out.read_dir().is_ok_and(|mut entries| entries.next().is_some())) {
            return Err(Error::new(
                clawmark::Error::Exists(out).to_string(),
                "Move it away, or pass --force to replace it and keep it as a backup.",
            ));
        }
        Ok(Some(out))
    }
}

/// Downloads the files. The core has already checked their paths, and will check their content.
async fn download(account: &Account, bundle: &Bundle, folder: &Path) -> Result<()> {
    let bar = transfer_bar("downloading", bundle.manifest().files.iter().map(|file| file.size).sum());
    for file in &bundle.manifest().files {
        let path = folder.join(&file.path);
        let mut options = std::fs::OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if file.is_executable() { 0o700 } else { 0o600 });
        let created = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| options.open(&path));
        let created = created.map_err(|error| Error::because("cannot write", error).in_file(file.path.as_ref()))?;
        account.call(account.hub.download(file, &mut created.into())).await?;
        bar.inc(file.size);
    }
    bar.finish_and_clear();
    Ok(())
}

impl Received<'_> {
    fn describe(&self, page: &mut Page, delivery: &Delivery, situation: &Path) {
        let (details, id) = (self.report.details(), &delivery.id);
        page.verdict(self.report, title(&delivery.cover));
        let (Some(bundle), Some(approval), Some(action)) = (self.bundle, &details.approval, details.action) else {
            let ours_to_mend = [
                Code::DeliveryCapability,
                Code::DeliveryDependency,
                Code::DeliveryCompatibility,
                Code::DeliveryPublisher,
            ];
            if ours_to_mend.iter().any(|code| self.report.has(code)) {
                page.notice("held against", situation.display());
            }
            if self.report.has(&Code::ReceiptUnknownKey) {
                return page.next_step("if the hub's operator has changed its key, clawmark exchange refresh-hub-keys");
            }
            return page.next_step(format_args!("clawmark exchange report {id} needs-attention 'WHY'"));
        };
        page.field("from", format_args!("{} ({})", delivery.cover.sender_name, approval.publisher_agent_id));
        page.field("approved", format_args!("by {}, to {}", approval.reviewer, approval.action));
        if let Some(skill) = &self.skill {
            if !skill.is_accepted() {
                page.verdict(skill, "as a skill, so it was not installed");
                return page.next_step(format_args!("clawmark exchange report {id} needs-attention 'WHY'"));
            }
            page.skill(skill.details());
        }
        if let Some(folder) = &self.folder {
            page.field(if action == Action::Install { "installed" } else { "staged" }, folder);
            page.optional("backup", details.backup.as_ref());
        } else {
            page.field("summary", bundle.summary());
            for file in &bundle.manifest().files {
                page.field("file", format_args!("{} ({})", file.path, size(file.size)));
            }
            page.warnings(&details.obstacles);
        }
        page.next_step(format_args!("clawmark exchange report {id} implemented 'WHAT YOU DID'"));
    }
}
