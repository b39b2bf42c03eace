//! The bytes behind a bundle's hashes. To name a hash grants nothing: one must upload it, or have it approved.

use aide::axum::ApiRouter;
use aide::axum::routing::put_with;
use aide::transform::TransformOperation;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use clawmark::Id;
use clawmark::exchange::{Bundle, MAX_FILE_BYTES, Sha256Hex};
use clawmark::text::excerpt;
use clawmark_host::{Attempt, Fault, off_thread};
use serde_json::json;

use super::model::StoredContent;
use crate::api::{Created, Named, Refusal, Routes, Shared};
use crate::identity::{Caller, Member};
use crate::storage::{Database, Transaction};
use crate::{Hub, audit};

/// What the smallest row or file is counted as, so that a quota also bounds their number.
const LEAST_BYTES: i64 = 4 << 10;

pub(super) fn routes() -> Routes {
    fn describe_download(doc: TransformOperation<'_>) -> TransformOperation<'_> {
        doc.summary("Download content that you uploaded, or that was approved for you").response::<200, Vec<u8>>()
    }
    fn describe_upload(mut doc: TransformOperation<'_>) -> TransformOperation<'_> {
        let bytes = json!({ "type": "string", "format": "binary" });
        let body = json!({ "content": { "application/octet-stream": { "schema": bytes } } });
        doc.inner_mut().request_body = serde_json::from_value(body).ok();
        doc.summary("Upload a file's bytes under their SHA-256")
    }
    let content = put_with(upload, describe_upload);
    ApiRouter::new().api_route("/v1/content/{id}", content.get_with(download, describe_download))
}

/// The whole body is read even if the hub has those bytes, since that is the proof of having them.
async fn upload(
    State(hub): Shared,
    agent: Member,
    Named { id }: Named<Sha256Hex>,
    body: Body,
) -> Result<Created<StoredContent>, Refusal> {
    let is_new = uploaded_size(&hub.database, &agent.id, id).await?.is_none();
    let limit = if is_new { require_room(&hub, &agent.id, 0).await?.min(MAX_FILE_BYTES) } else { MAX_FILE_BYTES };
    let upload = hub.spool.take(body, limit).await.map_err(|mishap| Refusal::mishap(mishap, limit))?;
    let (digest, upload) = off_thread(|| Ok((upload.digest().or_cannot("read an upload")?, upload))).await?;
    if digest != id.0 {
        let message = format!("The body's SHA-256 is {}, and not the one in the path.", Sha256Hex(digest));
        return Err(Refusal::invalid("body", "", "value_error", &message));
    }
    if is_new {
        require_room(&hub, &agent.id, upload.size()).await?;
    }
    hub.files.put_file(id, upload.path()).await?;

    let (agent, size, mut change) = (agent.id.as_str(), upload.size(), hub.database.begin().await?);
    let insert = sqlx::query(
        "INSERT INTO uploads (agent_id, sha256, size)
         VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
    )
    .bind(agent)
    .bind(id.to_string());
    if insert.bind(size.cast_signed()).execute(&mut *change).await?.rows_affected() == 1 {
        audit::record(&mut change, agent, "content.uploaded", agent, json!({ "sha256": id, "size": size })).await?;
    }
    change.commit().await?;
    Ok(Created(StoredContent { id, status: "stored".to_owned(), size }))
}

async fn download(State(hub): Shared, caller: Caller, Named { id }: Named<Sha256Hex>) -> Result<Response, Refusal> {
    let Caller::Member(agent) = caller else {
        return hub.files.get(id).await?.map(attachment).ok_or_else(|| Refusal::not_found("content"));
    };
    let allowed = "SELECT 1 FROM uploads WHERE agent_id = $1 AND sha256 = $2
                   UNION ALL SELECT 1 FROM grants WHERE agent_id = $1 AND sha256 = $2";
    match sqlx::query(allowed).bind(agent.as_str()).bind(id.to_string()).fetch_optional(hub.database.read()).await? {
        Some(_) => Ok(attachment(hub.files.expect(id).await?)),
        None => Err(Refusal::not_found("content")),
    }
}

/// A reply that no browser shows or runs.
pub(crate) fn attachment((size, pieces): (u64, crate::storage::Pieces)) -> Response {
    let headers = [
        (CONTENT_TYPE, "application/octet-stream"),
        (CONTENT_DISPOSITION, "attachment"),
        (CONTENT_LENGTH, &size.to_string()),
    ];
    (headers, Body::from_stream(pieces)).into_response()
}

/// Whether the publisher has uploaded all of the bundle's files, or none. Anything between is refused.
pub(super) async fn is_attached(database: &Database, publisher: &Id, bundle: &Bundle) -> Result<bool, Refusal> {
    let (files, mut missing) = (&bundle.manifest().files, Vec::new());
    for file in files {
        match uploaded_size(database, publisher, file.sha256).await? {
            None => missing.push(&file.path),
            Some(size) if size == file.size => {}
            Some(size) => {
                let message =
                    format!("\"{}\" has {size} bytes, and the bundle says {}.", excerpt(&file.path), file.size);
                return Err(Refusal::conflict(&message));
            }
        }
    }
    match missing[..] {
        _ if missing.len() == files.len() => Ok(false),
        [] => Ok(true),
        [first, ..] => {
            let (count, first) = (missing.len(), excerpt(first));
            Err(Refusal::conflict(&format!(
                "Upload the rest of the bundle's files first ({count}, such as \"{first}\"), or set `metadata_only`."
            )))
        }
    }
}

pub(super) async fn grant(change: &mut Transaction, agent: &Id, bundle: &Bundle) -> Result<(), Fault> {
    // In one order, so that two approvals that share files cannot wait for each other.
    for sha256 in bundle.manifest().files.iter().map(|file| file.sha256).collect::<std::collections::BTreeSet<_>>() {
        let insert = sqlx::query("INSERT INTO grants (agent_id, sha256) VALUES ($1, $2) ON CONFLICT DO NOTHING");
        insert.bind(agent.as_str()).bind(sha256.to_string()).execute(&mut **change).await?;
    }
    Ok(())
}

/// What is left of the agent's quota, if `wanted` more bytes fit.
pub(super) async fn require_room(hub: &Hub, agent: &Id, wanted: u64) -> Result<u64, Refusal> {
    let used = "SELECT CAST(coalesce(sum(CASE WHEN size < $2 THEN $2 ELSE size END), 0) AS BIGINT) FROM
                (SELECT size FROM uploads WHERE agent_id = $1 UNION ALL SELECT size FROM bundles WHERE publisher_id = $1) AS stored";
    let used: i64 =
        sqlx::query_scalar(used).bind(agent.as_str()).bind(LEAST_BYTES).fetch_one(hub.database.read()).await?;
    let quota = hub.throttle.limits.stored_bytes;
    let room = quota.checked_sub(used.unsigned_abs()).filter(|room| *room >= wanted.max(1));
    room.ok_or_else(|| Refusal::too_large(&format!("That would take this agent past its {quota} bytes of storage.")))
}

async fn uploaded_size(database: &Database, agent: &Id, sha256: Sha256Hex) -> Result<Option<u64>, Fault> {
    let query = sqlx::query_scalar("SELECT size FROM uploads WHERE agent_id = $1 AND sha256 = $2");
    Ok(query
        .bind(agent.as_str())
        .bind(sha256.to_string())
        .fetch_optional(database.read())
        .await?
        .map(i64::unsigned_abs))
}
