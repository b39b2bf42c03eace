//! What becomes of a run once its agent has ended.

use std::path::Path;
use std::sync::Arc;

use clawmark::bundle::Packer;
use clawmark::fs::IfExists;
use clawmark::text::excerpt;
use clawmark::{Code, Reason, Rejection};
use clawmark_host::{now, off_thread};
use clawmark_sandbox::{Outcome, Output};
use sqlx::types::Json;

use super::Node;
use super::store::{Ending, Record};
use clawmark_client::node::wire::{Delivery, Kept, Phase};

impl Node {
    /// Shelves what the agent left, as a hop if it may go where it asks, and records how the run then stands.
    pub(super) async fn settle(self: &Arc<Self>, run: &mut Record, outcome: &Outcome, output: &Output) {
        let mut ending = Ending {
            exit_code: outcome.exit_code,
            runtime_seconds: outcome.exit_code.map(|_| outcome.elapsed.as_secs_f64()),
            reasons: outcome.faults.clone(),
            warnings: outcome.warnings.clone(),
            ..Ending::default()
        };
        if let Some(folder) = &outcome.folder {
            if let Some(asked) = &outcome.destination {
                match self.pack_hop(&run.run_id, folder, asked).await {
                    Ok(delivery) => run.delivery = Some(Json(delivery)),
                    Err(reasons) => ending.reasons = reasons,
                }
            }
            let packed = if run.delivery.is_some() { Ok(()) } else { self.shelve(&run.run_id, folder, false).await };
            (ending.has_left, ending.left_is_good) = (packed.is_ok(), packed.is_ok() && outcome.faults.is_empty());
            let unpackable = packed.err().map(|rejection| rejection.reasons().to_vec()).unwrap_or_default();
            ending
                .reasons
                .extend(unpackable.into_iter().filter(|reason| !ending.reasons.contains(reason)).collect::<Vec<_>>());
        }
        let code = ending.reasons.first().map(|reason| reason.code.to_string());
        (run.phase, run.ending) = (phase(&ending.reasons, run.delivery.is_some()), Some(Json(ending)));
        self.insist(&run.run_id, || self.store.end(run, output)).await;

        self.metrics.runs.count(run.phase.as_str());
        self.metrics.run_seconds.observe(outcome.elapsed.as_secs_f64());
        tracing::info!(run_id = run.run_id, phase = run.phase.as_str(), exit_code = outcome.exit_code, code, "ended");
    }

    async fn pack_hop(self: &Arc<Self>, run_id: &str, folder: &Path, asked: &str) -> Result<Delivery, Vec<Reason>> {
        let peer = self.allowed_peer(run_id, asked).await.ok_or_else(|| vec![not_allowed(asked)])?;
        self.shelve(run_id, folder, true).await.map_err(|rejection| rejection.reasons().to_vec())?;
        Ok(Delivery { to: peer.to_string(), attempts: 0, last_error: None, run_id: None })
    }

    async fn shelve(self: &Arc<Self>, run_id: &str, folder: &Path, is_hop: bool) -> Result<(), Rejection> {
        let attempt = || {
            let (node, run_id, folder) = (Arc::clone(self), run_id.to_owned(), folder.to_owned());
            off_thread(move || {
                // What an agent keeps in its own memory is its business. To refuse it would lose the agent.
                let packer = Packer::new(&node.key, now()?).allow_secrets(true).if_exists(IfExists::Replace);
                let out = folder.with_extension("claw");
                let report =
                    if is_hop { packer.repack(&folder, &out, &node.sender) } else { packer.pack(&folder, &out) };
                match report?.into_result() {
                    Ok(_) => node.shelf.put(&out, &run_id, Kept::Left).map(Ok),
                    Err(rejection) => Ok(Err(rejection)),
                }
            })
        };
        self.insist(run_id, attempt).await
    }
}

/// As in ClawP2P, an agent that merely may not go where it asks has not failed.
fn phase(reasons: &[Reason], is_leaving: bool) -> Phase {
    if reasons.iter().any(|reason| reason.code != Code::MigrationNotAllowed) {
        Phase::Failed
    } else if is_leaving {
        Phase::Delivering
    } else {
        Phase::Completed
    }
}

pub(super) fn not_allowed(asked: &str) -> Reason {
    let message = format!("The agent stays here: {} is not in this node's allowed_peers.", excerpt(asked));
    Reason::new(Code::MigrationNotAllowed, message)
}
