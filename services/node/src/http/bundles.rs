//! Bundles coming in, and going back out to those who may have them.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{ConnectInfo, Query, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use clawmark::bundle::limits::ARCHIVE_BYTES;
use clawmark::{Code, PublicKey};
use clawmark_host::{Attempt, now, off_thread};
use serde::Deserialize;
use tokio_util::io::ReaderStream;

use super::runs::Named;
use super::{Refusal, Shared};
use crate::Node;
use crate::store::Record;
use clawmark_client::node::wire::{self, Acceptance, Kept};

pub(super) async fn receive(
    State(node): Shared,
    ConnectInfo(sender): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Result<(StatusCode, Json<Acceptance>), Refusal> {
    let media_type = headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case(wire::BUNDLE_TYPE)) {
        return Err(Refusal::media_type());
    }
    let again = headers.get(wire::REQUEST_HEADER).map(|signed| signed.as_bytes().to_vec());
    let place = node.senders.admit(sender.ip());
    let _place = place.ok_or_else(|| Refusal::busy("Too many uploads are under way from this address."))?;
    let upload = node.intake.spool.take(body, ARCHIVE_BYTES).await?;
    // A task of its own, so that a sender who hangs up cannot leave a run recorded and not queued.
    let acceptance = node.tasks.see_through(Arc::clone(&node).receive(upload, again, sender)).await??;
    Ok((StatusCode::ACCEPTED, Json(acceptance)))
}

#[derive(Deserialize)]
pub(super) struct Choice {
    which: Option<Kept>,
}

pub(super) async fn fetch(
    State(node): Shared,
    Named(run): Named,
    choice: Result<Query<Choice>, QueryRejection>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Refusal> {
    let Query(Choice { which }) = choice?;
    if !node.access.is_operator(&headers) {
        require_owner(&node, &run, &headers).await?;
    }
    let kept = run.kept().into_iter().find(|kept| which.is_none_or(|which| which == *kept)).ok_or_else(|| {
        Refusal::not_found(if run.is_discarded {
            "The operator has discarded this run's bundles."
        } else {
            "The run has no such bundle."
        })
    })?;
    let file = tokio::fs::File::open(node.shelf.file(&run.run_id, kept)).await.or_cannot("read a kept bundle")?;
    let len = file.metadata().await.or_cannot("read a kept bundle")?.len();
    let headers = [(CONTENT_TYPE, wire::BUNDLE_TYPE.to_owned()), (CONTENT_LENGTH, len.to_string())];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(file, 128 << 10))))
}

async fn require_owner(node: &Node, run: &Record, headers: &HeaderMap) -> Result<(), Refusal> {
    let signed = headers.get(wire::REQUEST_HEADER).ok_or_else(|| {
        Refusal::unauthorized("A run's bundle needs a request that its owner signed, or the operator's token.")
    })?;
    let (owner, now) = (run.owner.parse::<PublicKey>().or_cannot("read a run's owner")?, now()?);
    let request =
        wire::fetch_request(&run.run_id, node.public_key()).verify(signed.as_bytes(), owner, now).into_result()?;
    if node.settings.current()?.has_revoked(&owner) {
        return Err(Refusal::forbidden(Code::TrustRevokedKey, "The owner's key has been revoked here."));
    }
    node.store.spend(&request, now).await?.then_some(()).ok_or_else(Refusal::replayed)
}

pub(super) async fn discard(
    State(node): Shared,
    Named(mut run): Named,
    headers: HeaderMap,
) -> Result<Json<wire::Run>, Refusal> {
    node.access.require_operator(&headers)?;
    let delete_files = || {
        let (node, run_id) = (Arc::clone(&node), run.run_id.clone());
        off_thread(move || node.shelf.discard(&run_id))
    };
    let mut marked = node.store.discard(&run.run_id).await;
    // On a full disk even the mark needs the room that the files take.
    if marked.as_ref().is_err_and(|fault| fault.is_disk_full) && run.phase.is_final() {
        delete_files().await?;
        marked = node.store.discard(&run.run_id).await;
    }
    if !marked? {
        return Err(Refusal::conflict("The run has not ended, so the node still needs its bundles."));
    }
    delete_files().await?;
    node.store.shrink().await;
    tracing::info!(run_id = run.run_id, "discarded");
    run.is_discarded = true;
    Ok(Json(run.into_wire(false)))
}
