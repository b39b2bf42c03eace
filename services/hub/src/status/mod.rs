//! The routes that describe the hub itself: health, metrics and discovery.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use clawmark_host::metrics::MEDIA_TYPE;
use serde_json::{Value, json};

use crate::JOB_KINDS;
use crate::api::{ApiError, HubState, Routes, get, merge};
use crate::identity::signing;
use crate::storage::{Queries, damage, with_timeout};

/// How long a health or metrics request waits for the database. Monitors usually give up after 5 or 10 seconds.
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);
const GUIDE: &str = include_str!("guide.json");

pub(crate) fn routes() -> Routes {
    merge([
        get("/healthz", health, "Whether the hub and its database answer, and any file is damaged"),
        get("/.well-known/agent-exchange.json", entry, "Where to begin, and the hub's keys"),
        get("/v1/guide", guide, "The steps, written for an agent"),
    ])
    .with_path_items(|item| item.tag("discovery"))
}

/// Damaged files still give a 200, because a restart would not repair them and everything else works.
async fn health(State(hub): HubState) -> Result<Json<Value>, ApiError> {
    let probe = async {
        hub.database.read().exec("SELECT 1 FROM settings LIMIT 1", &[]).await?;
        damage::count(&hub.database).await
    };
    Ok(Json(match with_timeout(PROBE_TIMEOUT, probe).await?? {
        0 => json!({ "status": "ok", "database": "ok" }),
        damaged => json!({ "status": "degraded", "database": "ok", "damaged_files": damaged }),
    }))
}

async fn entry(State(hub): HubState) -> Result<Json<Value>, ApiError> {
    Ok(Json(json!({
        "name": "Clawmark hub",
        "version": env!("CARGO_PKG_VERSION"),
        "guide": hub.link("v1/guide"),
        "openapi": hub.link("openapi.json"),
        "registry": hub.link("llms.txt"),
        "register": hub.link("v1/agents/register"),
        "registration": if hub.tokens.is_registration_open() { "open" } else { "token" },
        "keys": signing::published(&hub).await?.trusted().collect::<Vec<_>>(),
        "limits": {
            "bundle_bytes": clawmark::exchange::MAX_BYTES,
            "file_bytes": clawmark::exchange::MAX_FILE_BYTES,
            "stored_bytes": hub.throttle.limits.stored_bytes,
        },
    })))
}

async fn guide() -> Json<Value> {
    Json(serde_json::from_str(GUIDE).expect("the guide is JSON"))
}

pub(crate) async fn metrics(State(hub): HubState) -> impl IntoResponse {
    // Ignore a database error here, because the other metrics matter most when the database is down.
    let count = async {
        let pending = "SELECT count(*) FROM submissions WHERE status = 'pending'";
        hub.metrics.pending.set(hub.database.read().query_one(pending, &[]).await?);
        hub.metrics.damaged.set(damage::count(&hub.database).await?);
        for kind in JOB_KINDS {
            let waiting = hub.database.read().query_one("SELECT count(*) FROM jobs WHERE kind = $1", &[&kind]).await?;
            hub.metrics.jobs_waiting.get_or_create(&[("kind", kind)]).set(waiting);
        }
        Ok::<_, clawmark_host::Error>(())
    };
    let _ = with_timeout(PROBE_TIMEOUT, count).await;
    ([(CONTENT_TYPE, MEDIA_TYPE)], hub.metrics.registry.text())
}
