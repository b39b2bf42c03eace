//! `clawmark send`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clawmark::bundle;
use clawmark::text::printable_path;
use clawmark::{Digest, Input};
use clawmark_client::Address;
use clawmark_client::node;
use clawmark_client::node::wire::{self, Acceptance, LogPosition, Phase, Run, RunDetail};
use serde::Serialize;
use serde_json::json;

use super::{NodeOptions, OwnerOptions, Polling, Remote};
use crate::error::{Error, Result};
use crate::ui::{shell_word, transfer_bar};
use crate::{Context, Status, system};

/// How long to wait for a node that is busy or has stopped answering.
const TIMEOUT: Duration = Duration::from_secs(30);
/// The most hops to follow, so that nodes cannot keep the command running forever.
const MAX_HOPS: usize = 10_000;

#[derive(Args)]
pub(crate) struct Send {
    /// The .claw bundle
    file: PathBuf,
    #[command(flatten)]
    node: NodeOptions,
    /// Follow the agent from node to node until it comes to rest. Exit with 1 if it fails, and 2 if it cannot be followed
    #[arg(long, short)]
    wait: bool,
    /// As its owner, have the node run a bundle that it has run before
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    owner: OwnerOptions,
}

/// One run in an agent's journey.
#[derive(Serialize)]
struct Stop {
    node: String,
    #[serde(flatten)]
    detail: RunDetail,
}

impl Send {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        if !self.file.is_file() {
            let is_folder = self.file.is_dir();
            crate::keys::require_present(Some(&self.file))?;
            let hint = if is_folder { "Pack it first, with `clawmark pack`." } else { "Save it to a file first." };
            return Err(Error::new(format!("{} is not a bundle's file", printable_path(&self.file)), hint));
        }
        let node = self.node.connect(context)?;
        system::block_on(async {
            let acceptance = match self.offer(context, &node).await? {
                Ok(acceptance) => acceptance,
                Err(error) => return node.refused(context, &error, self.file.display()),
            };
            self.announce(context, &node, &acceptance)?;
            let journey = if self.wait { follow(context, node, acceptance.run_id.clone()).await? } else { Vec::new() };
            let last = journey.last().map(|stop| stop.detail.run.phase());
            let result = json!({
                "verdict": "accepted",
                "reasons": [],
                "run_id": acceptance.run_id,
                "acceptance": acceptance,
                "journey": journey,
                "at_rest": matches!(last, Some(Phase::Completed | Phase::Failed)),
            });
            context.ui.show(&result, |_| {})?;
            Ok(match last {
                None | Some(Phase::Completed) => Status::Success,
                Some(Phase::Failed) => Status::Rejected,
                Some(_) => Status::Failed,
            })
        })
    }

    async fn offer(&self, context: &Context, node: &Remote) -> Result<Result<Acceptance, node::Error>> {
        let mut again = None;
        if self.again {
            let bundle_hash = self.bundle_hash(context)?;
            again = Some(self.owner.sign(context, node, |node| wire::again_request(bundle_hash, node)).await?);
        }
        let (started, len) = (Instant::now(), self.file.metadata().map_or(0, |file| file.len()));
        loop {
            let bar = transfer_bar("sending", len);
            let advance = bar.clone();
            let sent = node.client.send(&self.file, again.as_deref(), move |bytes| advance.inc(bytes)).await;
            bar.finish_and_clear();
            let pause =
                sent.as_ref().err().and_then(node::Error::retry_after).map(|pause| pause.max(Duration::from_secs(1)));
            let Some(pause) = pause.filter(|pause| started.elapsed().saturating_add(*pause) < TIMEOUT) else {
                return Ok(sent);
            };
            context.ui.note(format_args!("the node cannot take it yet; trying again in {} s", pause.as_secs()));
            tokio::time::sleep(pause).await;
        }
    }

    fn bundle_hash(&self, context: &Context) -> Result<Digest> {
        let inspection = context.with_progress("reading", |work| bundle::inspect(Input::File(&self.file), work))?;
        inspection.integrity.map(|integrity| integrity.bundle_hash).ok_or_else(|| {
            Error::new(format!("{} is not a bundle", printable_path(&self.file)), "`clawmark inspect` says why.")
        })
    }

    fn announce(&self, context: &Context, node: &Remote, acceptance: &Acceptance) -> Result<()> {
        context.ui.step(|page| {
            page.headline(true, "accepted", format_args!("{}, by {}", self.file.display(), node.client.address()));
            page.field("run", &acceptance.run_id);
            if acceptance.duplicate {
                page.notice("not new", "The node had this bundle already. To run it once more, pass --again.");
            }
            if !self.wait {
                let word = |text: String| shell_word(text.as_ref());
                let (run, node) = (word(acceptance.run_id.clone()), word(node.client.address().to_string()));
                page.next_step(format_args!("clawmark runs {run} --node {node}"));
            }
        })
    }
}

async fn follow(context: &Context, mut node: Remote, mut run_id: String) -> Result<Vec<Stop>> {
    let mut journey = Vec::new();
    while journey.len() < MAX_HOPS {
        let detail = wait_for_run(context, &node, &run_id).await?;
        context.ui.step(|page| page.run(&detail.run))?;
        let next = next_stop(node.client.address(), &detail.run);
        let has_moved = detail.run.phase() == Phase::Delivered;
        journey.push(Stop { node: node.client.address().to_string(), detail });
        let next = next.map(|(address, run_id)| Remote::at(address).map(|node| (node, run_id))).transpose()?;
        match next {
            Some(next) if next.0.client.status().await.is_ok() => (node, run_id) = next,
            _ if has_moved => {
                context.ui.note("the agent has moved on, and cannot be followed from here");
                break;
            }
            _ => break,
        }
    }
    Ok(journey)
}

/// The next node and run. A remote node that names a loopback address is ignored, since it would point us at this
/// machine.
fn next_stop(here: &Address, run: &Run) -> Option<(Address, String)> {
    let delivery = run.delivery.as_ref()?;
    let there = delivery.to.parse::<Address>().ok().filter(|there| here.is_loopback() || !there.is_loopback());
    there.zip(delivery.run_id.clone())
}

/// Polls until the run ends, and shows the agent's output meanwhile if the node allows that.
async fn wait_for_run(context: &Context, node: &Remote, run_id: &str) -> Result<RunDetail> {
    let (mut polling, mut heard_at) = (Polling::new(), Instant::now());
    let (mut position, mut has_said_why) = (Some(LogPosition::default()), false);
    loop {
        polling.pause().await;
        let detail = match node.client.run(run_id).await {
            Ok(detail) => detail,
            Err(node::Error::Unreachable(_)) if heard_at.elapsed() < TIMEOUT => continue,
            Err(error) => return Err(node.error(&error)),
        };
        heard_at = Instant::now();
        let mut has_more = false;
        if let Some(from) = position {
            match node.client.logs(run_id, from).await {
                Ok(logs) => {
                    context.ui.relay(&logs.stdout, &logs.stderr, logs.dropped)?;
                    (position, has_more) = (Some(logs.next), logs.more);
                }
                Err(node::Error::Status { .. }) => position = None,
                Err(_) => {}
            }
        }
        if has_more {
            polling = Polling::new();
        } else if detail.run.phase().is_final() {
            context.ui.relay(detail.stdout.as_deref().filter(|_| position.is_none()).unwrap_or_default(), "", 0)?;
            return Ok(detail);
        }
        let stuck =
            detail.run.delivery.as_ref().and_then(|delivery| Some((&delivery.to, delivery.last_error.as_ref()?)));
        if let Some((peer, error)) = stuck.filter(|_| !has_said_why) {
            context.ui.note(format_args!(
                "{peer} has not taken it yet ({error}). The node keeps trying, even if you stop waiting."
            ));
            has_said_why = true;
        }
    }
}
