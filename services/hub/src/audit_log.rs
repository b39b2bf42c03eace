//! Reading the audit log.

use aide::axum::ApiRouter;
use aide::axum::routing::get_with;
use axum::Json;
use axum::extract::State;
use clawmark::{Id, Timestamp};
use clawmark_host::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::Row;
use sqlx::any::AnyRow;

use crate::api::{ApiError, HubState, Page, Params, Routes};
use crate::identity::Admin;
use crate::storage::{Columns, Database, Decode, FromRow};

/// One entry in the audit log.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AuditEntry")]
pub(crate) struct Entry {
    id: Id,
    pub(crate) at: Timestamp,
    /// An agent's or an owner's id, `admin`, `hub`, or `anyone` for what was written without a key.
    actor: String,
    /// What happened, such as `submission.approved`.
    pub(crate) event: String,
    /// The agent, owner, bundle or submission concerned. A delivery's entries have its submission as their subject.
    subject: String,
    detail: Value,
}

impl FromRow for Entry {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.parse("id")?,
            at: row.parse("at")?,
            actor: row.try_get("actor")?,
            event: row.try_get("event")?,
            subject: row.try_get("subject")?,
            detail: row.json("detail")?,
        })
    }
}

/// Newest first.
pub(crate) async fn entries(database: &Database, subject: Option<&Id>, page: &Page) -> Result<Vec<Entry>, Error> {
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
    /// Only the entries about this agent, bundle or submission.
    subject: Option<Id>,
}

#[derive(Serialize, JsonSchema)]
struct AuditLog {
    entries: Vec<Entry>,
    next_cursor: Option<Id>,
}

async fn list(
    State(hub): HubState,
    _: Admin,
    Params(page): Params<Page>,
    Params(filter): Params<Filter>,
) -> Result<Json<AuditLog>, ApiError> {
    let (entries, next_cursor) =
        page.cut(entries(&hub.database, filter.subject.as_ref(), &page).await?, |entry| &entry.id);
    Ok(Json(AuditLog { entries, next_cursor }))
}
