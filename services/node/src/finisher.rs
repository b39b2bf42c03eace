//! Finishing a run after its agent has ended: packing what it left, and recording the result.

use std::path::Path;
use std::sync::Arc;

use clawmark::bundle::Packer;
use clawmark::fs::IfExists;
use clawmark::text::excerpt;
use clawmark::{Code, Reason};
use clawmark_host::{now, run_blocking};
use clawmark_sandbox::{Outcome, Output};
use sqlx::types::Json;

use crate::node::Node;
use crate::store::{Ending, Record};
use clawmark_client::node::wire::{Delivery, Kept, Phase};

/// Packs what the agent left, as a hop if it may go where it asks, and records the run's new phase.
pub(super) async fn finish(node: &Arc<Node>, run: &mut Record, outcome: &Outcome, output: &Output) {
    let mut ending = Ending {
        exit_code: outcome.exit_code,
        runtime_seconds: outcome.exit_code.map(|_| outcome.elapsed.as_secs_f64()),
        reasons: outcome.reasons.clone(),
        warnings: outcome.warnings.clone(),
        ..Ending::default()
    };
    if let Some(folder) = &outcome.folder {
        if let Some(asked) = &outcome.destination {
            match pack_hop(node, &run.run_id, folder, asked).await {
                Ok(delivery) => run.delivery = Some(Json(delivery)),
                Err(reasons) => ending.reasons = reasons,
            }
        }
        let packed = if run.delivery.is_some() { Ok(()) } else { pack(node, &run.run_id, folder, false).await };
        (ending.has_left, ending.left_is_good) = (packed.is_ok(), packed.is_ok() && outcome.reasons.is_empty());
        let mut unpackable = packed.err().unwrap_or_default();
        unpackable.retain(|reason| !ending.reasons.contains(reason));
        ending.reasons.extend(unpackable);
    }
    let code = ending.reasons.first().map(|reason| reason.code.to_string());
    (run.phase, run.ending) = (phase(&ending.reasons, run.delivery.is_some()), Some(Json(ending)));
    node.retry(&run.run_id, || node.store.end(run, output)).await;

    node.metrics.runs.count(run.phase.as_str());
    node.metrics.run_seconds.observe(outcome.elapsed.as_secs_f64());
    tracing::info!(run_id = run.run_id, phase = run.phase.as_str(), exit_code = outcome.exit_code, code, "ended");
}

async fn pack_hop(node: &Arc<Node>, run_id: &str, folder: &Path, asked: &str) -> Result<Delivery, Vec<Reason>> {
    let peer = node.allowed_peer(run_id, asked).await.ok_or_else(|| vec![not_allowed(asked)])?;
    pack(node, run_id, folder, true).await?;
    Ok(Delivery { to: peer.to_string(), attempts: 0, last_error: None, run_id: None })
}

async fn pack(node: &Arc<Node>, run_id: &str, folder: &Path, is_hop: bool) -> Result<(), Vec<Reason>> {
    let attempt = || {
        let (node, run_id, folder) = (Arc::clone(node), run_id.to_owned(), folder.to_owned());
        run_blocking(move || {
            // Allow secrets in the agent's own memory, because refusing to pack it would lose the agent.
            let packer = Packer::new(&node.key, now()?).allow_secrets(true).if_exists(IfExists::Replace);
            let out = folder.with_extension("claw");
            let report = if is_hop { packer.repack(&folder, &out, &node.sender) } else { packer.pack(&folder, &out) };
            match report?.into_result() {
                Ok(_) => node.bundle_files.put(&out, &run_id, Kept::Left).map(Ok),
                Err(rejection) => Ok(Err(rejection.reasons().to_vec())),
            }
        })
    };
    node.retry(run_id, attempt).await
}

/// As in ClawP2P, a run does not fail merely because the agent may not go where it asks.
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
