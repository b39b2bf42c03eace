//! The node over HTTP.

mod access;
mod bundles;
mod overview;
mod redact;
mod refusal;
mod runs;
mod senders;
mod socket_owner;

use std::sync::Arc;

pub(super) use access::Access;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use clawmark::Code;
pub(super) use refusal::Refusal;
pub(super) use senders::Senders;

use super::Node;

type Shared = State<Arc<Node>>;

pub(super) fn routes(node: Arc<Node>) -> Router {
    Router::new()
        .route("/status", get(overview::status))
        .route("/policy", get(overview::policy))
        .route("/reachability", get(overview::reachability))
        .route("/metrics", get(overview::metrics))
        .route("/bundle", post(bundles::receive))
        .route("/agents", get(runs::page))
        .route("/agents/{run_id}", get(runs::detail))
        .route("/agents/{run_id}/logs", get(runs::logs))
        .route("/agents/{run_id}/retry", post(runs::retry))
        .route("/agents/{run_id}/bundle", get(bundles::fetch).delete(bundles::discard))
        .fallback(async || Refusal::not_found("There is no such route."))
        .method_not_allowed_fallback(async || Refusal::wrong_method())
        .layer(middleware::map_response_with_state(Arc::clone(&node), finish))
        .with_state(node)
}

async fn finish(State(node): Shared, mut reply: Response) -> Response {
    if let Some(code) = reply.extensions().get::<Code>() {
        node.metrics.refusals.count(code.as_str());
    }
    reply.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    reply.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    reply
}
