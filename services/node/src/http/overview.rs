//! What the node says of itself.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use clawmark_host::metrics::MEDIA_TYPE;
use clawmark_host::off_thread;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Refusal, Shared};
use crate::reachability::{Reachability, public_policy};
use clawmark_client::node::wire::{SandboxStatus, Status};

pub(super) async fn status(State(node): Shared) -> Json<Status> {
    let (settings, metrics) = (node.settings.last_good(), &node.metrics);
    let (policy, running) = (&settings.policy, metrics.running.get().unsigned_abs());
    Json(Status {
        node_id: node.id.clone(),
        version: env!("CARGO_PKG_VERSION").to_owned(),
        uptime_seconds: node.started.elapsed().as_secs(),
        agents_running: running,
        public_key: node.public_key(),
        capacity: json!({
            "max_memory_mb": policy.max_memory_mb,
            "max_cpu_cores": policy.max_cpu_cores,
            "max_disk_mb": policy.max_disk_mb,
            "max_runtime_seconds": policy.max_runtime_seconds,
        }),
        agents_queued: (node.runner.unfinished() as u64).saturating_sub(running),
        agents_held_up: metrics.held_up.get().unsigned_abs(),
        agents_in_outbox: metrics.in_outbox.get().unsigned_abs(),
        settings_broken: node.settings.current().is_err(),
        sandbox: Some(SandboxStatus {
            kind: node.sandbox.name().to_owned(),
            unenforced: node.sandbox.gaps().iter().map(|gap| gap.limit.to_string()).collect(),
            allowed_interpreters: settings.interpreters(),
            allowed_images: settings.images(),
        }),
    })
}

pub(super) async fn policy(State(node): Shared) -> Json<Map<String, Value>> {
    Json(public_policy(&node.settings.last_good().policy))
}

#[derive(Deserialize)]
pub(super) struct Question {
    manifest: String,
}

pub(super) async fn reachability(
    State(node): Shared,
    question: Result<Query<Question>, QueryRejection>,
) -> Result<Json<Reachability>, Refusal> {
    node.reachability(question?.manifest.as_bytes()).await.map(Json)
}

pub(super) async fn metrics(State(node): Shared) -> Result<impl IntoResponse, Refusal> {
    let text = off_thread(move || {
        node.metrics.quarantine_bytes.set(node.intake.quarantine_bytes().cast_signed());
        node.metrics.settings_broken.set(node.settings.current().is_err().into());
        node.metrics.unfinished.set((node.runner.unfinished() as u64).cast_signed());
        Ok(node.metrics.registry.text())
    });
    Ok(([(CONTENT_TYPE, MEDIA_TYPE)], text.await?))
}
