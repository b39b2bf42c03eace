//! What anyone may ask: whether the hub is up, and how to use it.

use aide::axum::ApiRouter;
use aide::axum::routing::get_with;
use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::observe::PROBE_PATIENCE;
use super::{Refusal, Routes, Shared};
use crate::identity::signing;
use crate::storage::{damage, within};

const GUIDE: &str = include_str!("guide.json");

pub(super) fn routes() -> Routes {
    ApiRouter::new()
        .api_route(
            "/healthz",
            get_with(health, |doc| doc.summary("Whether the hub and its database answer, and any file is damaged")),
        )
        .api_route(
            "/.well-known/agent-exchange.json",
            get_with(entry, |doc| doc.summary("Where to begin, and the hub's keys")),
        )
        .api_route("/v1/guide", get_with(guide, |doc| doc.summary("The steps, written for an agent")))
        .with_path_items(|item| item.tag("discovery"))
}

/// Damage still answers 200, since a restart would mend nothing and the hub serves everything else.
async fn health(State(hub): Shared) -> Result<Json<Value>, Refusal> {
    let probe = async {
        sqlx::query("SELECT 1 FROM settings LIMIT 1").execute(hub.database.read()).await?;
        damage::count(&hub.database).await
    };
    Ok(Json(match within(PROBE_PATIENCE, probe).await?? {
        0 => json!({ "status": "ok", "database": "ok" }),
        damaged => json!({ "status": "degraded", "database": "ok", "damaged_files": damaged }),
    }))
}

async fn entry(State(hub): Shared) -> Result<Json<Value>, Refusal> {
    Ok(Json(json!({
        "name": "Clawmark hub",
        "version": env!("CARGO_PKG_VERSION"),
        "guide": hub.link("v1/guide"),
        "openapi": hub.link("openapi.json"),
        "registry": hub.link("llms.txt"),
        "register": hub.link("v1/agents/register"),
        "registration": if hub.gatekeeper.is_registration_open() { "open" } else { "token" },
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

impl crate::Hub {
    /// Absolute where the public URL is known. It is never taken from a request's `Host`.
    pub(crate) fn link(&self, path: &str) -> String {
        let parts: Vec<_> = path.split('/').collect();
        self.public_url.as_ref().map_or_else(|| format!("/{path}"), |base| base.route(&parts).into())
    }
}
