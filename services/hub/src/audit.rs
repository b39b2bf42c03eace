//! Who did what. Each entry is written with the change that it records, and the database refuses to alter one.

use aide::axum::ApiRouter;
use aide::axum::routing::get_with;
use axum::Json;
use axum::extract::State;
use clawmark::{Id, Timestamp};
use clawmark_host::Fault;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::Row;
use sqlx::any::AnyRow;

use crate::api::{Page, Params, Refusal, Routes, Shared};
use crate::identity::Admin;
use crate::storage::{Columns, Database, Decode, FromRow, Transaction, json, new_id, stamp};

/// The actor for whoever has the admin token.
pub(crate) const ADMIN: &str = "admin";
/// The actor for what the hub does by itself.
pub(crate) const HUB: &str = "hub";
/// The actor for what is written in an agent's name without its key.
pub(crate) const ANYONE: &str = "anyone";

/// One step that was taken.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AuditEntry")]
pub(crate) struct Entry {
    id: Id,
    pub(crate) at: Timestamp,
    /// An agent's or an owner's id, `admin`, `hub`, or `anyone` for what was written without a key.
    actor: String,
    /// Such as `submission.approved`.
    pub(crate) event: String,
    /// An agent, owner, bundle or submission. A delivery's steps are its submission's.
    subject: String,
    detail: Value,
}

impl FromRow for Entry {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.word("id")?,
            at: row.word("at")?,
            actor: row.try_get("actor")?,
            event: row.try_get("event")?,
            subject: row.try_get("subject")?,
            detail: row.json("detail")?,
        })
    }
}

pub(crate) async fn record(
    change: &mut Transaction,
    actor: &str,
    event: &str,
    subject: &str,
    detail: Value,
) -> Result<(), Fault> {
    let insert = sqlx::query(
        "INSERT INTO audit (id, at, actor, event, subject, detail)
         VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(new_id("aud").to_string());
    insert
        .bind(stamp()?.to_string())
        .bind(actor)
        .bind(event)
        .bind(subject)
        .bind(json(&detail))
        .execute(&mut **change)
        .await?;
    Ok(())
}

/// Whether an agent's key was revoked, or replaced by the admin, after the object `since` was made.
pub(crate) async fn has_lost_key_since(database: &Database, agent: &Id, since: &Id) -> Result<bool, Fault> {
    let lost = "SELECT 1 FROM audit WHERE subject = $1 AND id > 'aud' || substr($2, 4)
                AND (event = 'agent.key_revoked' OR (event = 'agent.key_rotated' AND actor = 'admin')) LIMIT 1";
    Ok(sqlx::query(lost).bind(agent.as_str()).bind(since.as_str()).fetch_optional(database.read()).await?.is_some())
}

/// Newest first.
pub(crate) async fn entries(database: &Database, subject: Option<&Id>, page: &Page) -> Result<Vec<Entry>, Fault> {
    let query = match subject {
        None => page.query("SELECT * FROM audit WHERE id < $1 ORDER BY id DESC LIMIT $2"),
        Some(id) => {
            page.query("SELECT * FROM audit WHERE id < $1 AND subject = $3 ORDER BY id DESC LIMIT $2").bind(id.as_str())
        }
    };
    Ok(query.decode().fetch_all(database.read()).await?)
}

pub(crate) fn routes() -> Routes {
    ApiRouter::new().api_route(
        "/v1/admin/audit",
        get_with(list, |doc| doc.tag("admin").summary("Read the audit log, newest first")),
    )
}

#[derive(Deserialize, JsonSchema)]
struct Filter {
    /// Only the steps of this agent, bundle or submission.
    subject: Option<Id>,
}

#[derive(Serialize, JsonSchema)]
struct AuditLog {
    entries: Vec<Entry>,
    next_cursor: Option<Id>,
}

async fn list(
    State(hub): Shared,
    _: Admin,
    Params(page): Params<Page>,
    Params(filter): Params<Filter>,
) -> Result<Json<AuditLog>, Refusal> {
    let (entries, next_cursor) =
        page.cut(entries(&hub.database, filter.subject.as_ref(), &page).await?, |entry| &entry.id);
    Ok(Json(AuditLog { entries, next_cursor }))
}
