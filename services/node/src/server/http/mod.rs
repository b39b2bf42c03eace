//! The node over HTTP.

mod access;
mod bundles;
mod overview;
mod refusal;
mod runs;
mod upload;

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{ConnectInfo, State};
use axum::http::HeaderValue;
use axum::http::header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};
use clawmark::Code;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

pub(super) use access::Access;
pub(super) use refusal::Refusal;
pub(super) use upload::Upload;

use super::Node;

/// More wait in the kernel's backlog.
const CONNECTIONS: usize = 256;
/// For a request's head, and so also for a connection that is idle.
const HEAD_PATIENCE: Duration = Duration::from_secs(15);
const BUFFER_BYTES: usize = 128 << 10;

type Shared = State<Arc<Node>>;

fn routes(node: Arc<Node>) -> Router {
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

/// Serves until the node is stopping, and then lets the requests in flight finish.
pub(super) async fn serve(node: Arc<Node>, listener: TcpListener) {
    let (routes, room) = (routes(Arc::clone(&node)), Arc::new(Semaphore::new(CONNECTIONS)));
    let graceful = GracefulShutdown::new();
    let mut server = http1::Builder::new();
    server.timer(TokioTimer::new()).header_read_timeout(HEAD_PATIENCE).max_buf_size(BUFFER_BYTES);

    let next = async || (Arc::clone(&room).acquire_owned().await, listener.accept().await);
    while let Some((place, accepted)) = node.stopping.run_until_cancelled(next()).await {
        let Ok((stream, client)) = accepted.inspect_err(|error| tracing::warn!(%error, "cannot take a connection"))
        else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let service =
            TowerToHyperService::new(tower_layer::Layer::layer(&Extension(ConnectInfo(client)), routes.clone()));
        let connection = graceful.watch(server.serve_connection(TokioIo::new(stream), service));
        node.spawn(async move { drop((connection.await, place)) });
    }
    drop(listener);
    graceful.shutdown().await;
}
