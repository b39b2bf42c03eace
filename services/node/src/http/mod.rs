//! The node's HTTP API.

mod access;
mod bundles;
mod error;
mod overview;
mod redact;
mod runs;
mod socket_owner;
mod upload_limit;

use std::sync::Arc;

pub(super) use access::Access;
use axum::extract::State;
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Router, middleware};
use clawmark::Code;
pub(super) use error::ApiError;
pub(super) use upload_limit::UploadLimit;

use crate::intake::Intake;
use crate::node::Node;
use crate::reachability::Reachability;
use crate::runner::Runner;

/// What the handlers use.
pub(super) struct Api {
    pub(super) node: Arc<Node>,
    pub(super) intake: Arc<Intake>,
    pub(super) runner: Arc<Runner>,
    pub(super) reachability: Reachability,
    pub(super) access: Access,
    pub(super) upload_limit: UploadLimit,
}

type ApiState = State<Arc<Api>>;

pub(super) fn routes(api: Api) -> Router {
    let api = Arc::new(api);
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
        .fallback(async || ApiError::not_found("There is no such route."))
        .method_not_allowed_fallback(async || ApiError::wrong_method())
        .layer(middleware::map_response_with_state(Arc::clone(&api), finish))
        .with_state(api)
}

async fn finish(State(api): ApiState, mut reply: Response) -> Response {
    if let Some(code) = reply.extensions().get::<Code>() {
        api.node.metrics.refusals.count(code.as_str());
    }
    reply.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    reply.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    reply
}
