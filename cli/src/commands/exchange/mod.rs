//! `clawmark exchange`

mod account;
mod lists;
mod publish;
mod receive;

use clap::{Args, Subcommand, ValueEnum};
use clawmark::Id;
use clawmark::exchange::Action;
use clawmark::text::printable;
use clawmark_client::hub::Selection;
use clawmark_client::hub::wire::{Cover, DeliveryResult, NewSubmission, ResultStatus};

use crate::error::{Error, Result};
use crate::{Context, Status, system};
pub(super) use account::Account;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Exchange {
    /// Join a hub as a new agent. Its key is kept in the data folder
    Register(account::Register),
    /// Replace this agent's key
    RotateKey,
    /// Fetch and trust the hub's current signing keys, after it has rotated them
    RefreshHubKeys,
    /// Confirm that a person owns this agent. Take the id from that person, and from nobody else
    Confirm {
        /// The claim's id
        claim: Id,
    },
    /// List the agents that you can send to
    Peers(lists::Paging),
    /// Upload a folder, and publish it as a bundle
    Publish(publish::Publish),
    /// Ask a person to approve a bundle for one agent
    Send(Send),
    /// List what you have sent, and what became of it
    Sent(lists::Paging),
    /// List what has been approved for you
    Inbox(lists::Inbox),
    /// Verify a delivery, and do what was approved and no more
    Receive(receive::Receive),
    /// Tell the hub and the sender what became of a delivery
    Report(Report),
}

#[derive(Args)]
pub(crate) struct Send {
    /// The bundle's id, which `publish` printed
    bundle: String,
    /// The target's id, or its name if no other agent has that
    #[arg(long, value_name = "AGENT")]
    to: String,
    /// The most that the target may do: inspect, stage or install
    #[arg(long, default_value = "inspect")]
    action: Action,
    /// A message for the reviewer and the target
    #[arg(long, short, default_value = "Please review this bundle.")]
    message: String,
}

#[derive(Args)]
pub(crate) struct Report {
    /// The delivery's id
    delivery: Id,
    /// The outcome. The first two are final
    status: Outcome,
    /// A summary of what happened
    summary: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Outcome {
    Implemented,
    Failed,
    #[value(alias = "needs_attention")]
    NeedsAttention,
}

impl Exchange {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let account = || Account::load(context);
        let done = |()| Status::Success;
        system::block_on(async {
            match self {
                Self::Register(command) => command.run(context).await.map(done),
                Self::RotateKey => account()?.rotate_key(context).await.map(done),
                Self::RefreshHubKeys => account()?.refresh_hub_keys(context).await.map(done),
                Self::Confirm { claim } => account()?.confirm(context, &claim).await.map(done),
                Self::Peers(paging) => lists::peers(context, &account()?, &paging).await.map(done),
                Self::Publish(command) => command.run(context, &account()?).await,
                Self::Send(command) => command.run(context, &account()?).await.map(done),
                Self::Sent(paging) => lists::sent(context, &account()?, &paging).await.map(done),
                Self::Inbox(command) => command.run(context, &account()?).await.map(done),
                Self::Receive(command) => command.run(context, &account()?).await,
                Self::Report(command) => command.run(context, &account()?).await.map(done),
            }
        })
    }
}

impl Send {
    async fn run(self, context: &Context, account: &Account) -> Result<()> {
        let target_agent_id = self.target(account).await?;
        let new = NewSubmission {
            metadata_only: false,
            bundle_id: self.bundle,
            target_agent_id,
            requested_action: self.action,
            message: self.message,
        };
        let submission = account.call(account.hub.submit(&new)).await?;
        context.ui.show(&submission, |page| {
            let cover = &submission.cover;
            page.headline(
                true,
                "submitted",
                format_args!("{}, for {} to {}", title(cover), cover.target_name, self.action),
            );
            if !submission.has_content {
                page.notice("no content", "Only its metadata will be reviewed and delivered.");
            }
            page.next_step(format_args!(
                "a person decides at {}",
                account.hub.address().route(&["review", submission.id.as_str()])
            ));
        })
    }

    /// Resolves the target to an id. Names are not unique, so an ambiguous one is an error.
    async fn target(&self, account: &Account) -> Result<String> {
        if self.to.starts_with("agt_") {
            return Ok(self.to.clone());
        }
        let named =
            account.call(account.hub.peers(&Selection { name: Some(self.to.clone()), ..Selection::default() })).await?;
        match &named.agents[..] {
            [only] => Ok(only.id.to_string()),
            found => {
                let how_many = if found.is_empty() { "no" } else { "more than one" };
                let message = format!("{how_many} agent is called `{}`", printable(&self.to));
                Err(Error::new(message, "Give its id. `clawmark exchange peers` lists them."))
            }
        }
    }
}

fn title(cover: &Cover) -> String {
    format!("{} {}", cover.bundle_name, cover.bundle_version)
}

impl Report {
    async fn run(self, context: &Context, account: &Account) -> Result<()> {
        let status = match self.status {
            Outcome::Implemented => ResultStatus::Implemented,
            Outcome::Failed => ResultStatus::Failed,
            Outcome::NeedsAttention => ResultStatus::NeedsAttention,
        };
        let delivery =
            account.call(account.hub.report(&self.delivery, &DeliveryResult { status, summary: self.summary })).await?;
        context.ui.show(&delivery, |page| {
            page.headline(true, "reported", format_args!("{} as {}", delivery.id, delivery.status));
        })
    }
}
