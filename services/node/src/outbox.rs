//! Delivering a packed hop to a peer, with retries until the peer accepts or rejects it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clawmark::text::excerpt;
use clawmark::{Code, Reason};
use clawmark_host::lock;
use clawmark_host::metrics::GaugeGuard;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use crate::finisher::not_allowed;
use crate::node::{BACKOFF, Node};
use crate::store::Record;
use clawmark_client::Address;
use clawmark_client::node::wire::{Acceptance, Kept, Phase};
use clawmark_client::node::{self as client, Client};

const OFFERS_PER_PEER: usize = 4;
/// How long a failed attempt keeps its permit. This limits the rate of attempts on a peer that is down, however many
/// runs wait.
const MAX_PERMIT_HOLD: Duration = Duration::from_secs(1);
/// The longest `Retry-After` that is honoured.
const MAX_RETRY_AFTER: Duration = Duration::from_mins(5);
const PEER_REASONS_KEPT: usize = 8;

enum Offer {
    Delivered(Acceptance),
    Refused(Vec<Reason>),
    Postponed(client::Error),
}

pub(super) struct Outbox {
    node: Arc<Node>,
    clients: Mutex<HashMap<Address, Client>>,
    /// Each peer has its own permits, so that a peer that is down does not delay the others.
    permits: Mutex<HashMap<String, Arc<Semaphore>>>,
}

impl Outbox {
    pub(super) fn new(node: Arc<Node>) -> Self {
        Self { node, clients: Mutex::default(), permits: Mutex::default() }
    }

    pub(super) fn client(&self, peer: &Address) -> Result<Client, client::Error> {
        let mut clients = lock(&self.clients);
        if !clients.contains_key(peer) {
            clients.insert(peer.clone(), Client::new(peer.clone())?);
        }
        Ok(clients[peer].clone())
    }

    fn permits(&self, peer: &str) -> Arc<Semaphore> {
        let mut permits = lock(&self.permits);
        Arc::clone(permits.entry(peer.to_owned()).or_insert_with(|| Semaphore::new(OFFERS_PER_PEER).into()))
    }

    /// Starts delivering a run. Every attempt sends the same file, so the peer recognises a duplicate by its hash.
    pub(super) fn enqueue(self: &Arc<Self>, mut run: Record) {
        let (outbox, node, slot) =
            (Arc::clone(self), Arc::clone(&self.node), GaugeGuard::new(&self.node.metrics.in_outbox));
        self.node.tasks.spawn(async move {
            let (_slot, permits) = (slot, outbox.permits(&run.delivery.as_ref()?.to));
            for failures in 1.. {
                let permit = node.tasks.unless_stopping(permits.acquire()).await?;
                // Boxed, so that a run takes little memory while it waits.
                let asked_for = Box::pin(outbox.attempt_delivery(&mut run)).await?;
                let pause = BACKOFF.pause(failures).max(asked_for.min(MAX_RETRY_AFTER));
                node.tasks.unless_stopping(sleep(pause.min(MAX_PERMIT_HOLD))).await?;
                drop(permit);
                node.tasks.unless_stopping(sleep(pause.saturating_sub(MAX_PERMIT_HOLD))).await?;
            }
            Some(())
        });
    }

    /// Makes one attempt. If another is needed, returns the delay that the peer asked for.
    async fn attempt_delivery(&self, run: &mut Record) -> Option<Duration> {
        let to = run.delivery.as_ref()?.to.clone();
        let attempt = self.offer(&run.run_id, &to).await;
        let (run_id, delivery) = (&run.run_id, run.delivery.as_mut()?);
        (delivery.attempts, delivery.last_error) = (delivery.attempts.saturating_add(1), None);
        let (outcome, pause) = match attempt {
            Offer::Delivered(acceptance) => {
                delivery.run_id = Some(excerpt(&acceptance.run_id)).filter(|id| !id.is_empty());
                tracing::info!(run_id, to, peer_run_id = delivery.run_id, "delivered");
                run.phase = Phase::Delivered;
                ("delivered", None)
            }
            Offer::Refused(mut reasons) => {
                if let Some(reason) = reasons.first_mut().filter(|_| delivery.attempts > 1) {
                    *reason = reason
                        .clone()
                        .hint("An earlier attempt may have arrived. Look there before sending it elsewhere.");
                }
                tracing::warn!(
                    run_id,
                    to,
                    cause = clawmark_client::node::wire::join_messages(&reasons),
                    "not delivered; the agent stays here"
                );
                (run.phase, *run.reasons_mut()) = (Phase::Failed, reasons);
                ("rejected", None)
            }
            Offer::Postponed(error) => {
                tracing::warn!(run_id, to, %error, attempt = delivery.attempts, "not delivered yet");
                delivery.last_error = Some(excerpt(&error.to_string()));
                ("postponed", Some(error.retry_after().unwrap_or_default()))
            }
        };
        self.node.metrics.deliveries.count(outcome);
        self.node.retry(&run.run_id, || self.node.store.advance(run, Phase::Delivering)).await;
        pause
    }

    async fn offer(&self, run_id: &str, to: &str) -> Offer {
        let Some(peer) = self.node.allowed_peer(run_id, to).await else { return Offer::Refused(vec![not_allowed(to)]) };
        let sent =
            async { self.client(&peer)?.send(&self.node.bundle_files.file(run_id, Kept::Left), None, |_| {}).await };
        match sent.await {
            Ok(acceptance) => Offer::Delivered(acceptance),
            // As in ClawP2P, only a 400 is final.
            Err(error @ client::Error::Status { status: 400, .. }) => Offer::Refused(rejected_by(to, &error)),
            Err(error) => Offer::Postponed(error),
        }
    }
}

/// Our reason for the failure, followed by the peer's own, which are shortened because they are untrusted.
fn rejected_by(peer: &str, error: &client::Error) -> Vec<Reason> {
    let client::Error::Status { body, .. } = error else { return Vec::new() };
    let mut theirs =
        body.reasons.iter().filter(|reason| reason.code.explanation().is_some()).take(PEER_REASONS_KEPT).peekable();
    let message = match theirs.peek() {
        Some(_) => format!("{peer} refused the agent."),
        None => format!("{peer} refused the agent: {error}"),
    };
    let theirs = theirs.map(|reason| {
        let ours = Reason::new(reason.code.clone(), excerpt(&reason.message));
        reason.found.iter().fold(ours, Reason::found)
    });
    std::iter::once(Reason::new(Code::MigrationRejected, message)).chain(theirs).collect()
}
