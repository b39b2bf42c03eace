//! What happens round every request: its rate limit, its deadline, its headers, its log line and its metrics.

use std::time::{Duration, Instant};

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use clawmark::exchange::MAX_FILE_BYTES;
use clawmark_host::metrics::{MEDIA_TYPE, Registry};
use clawmark_host::upload::time_for;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use super::{Client, Refusal, Shared, terse};
use crate::JOB_KINDS;
use crate::storage::{damage, within};

/// For a reply to begin, beyond the time that the request's body may take. A store can go silent and never fail.
const PATIENCE: Duration = Duration::from_secs(40);
/// For the database, when a monitor asks. Those give up after 5 or 10 seconds.
pub(super) const PROBE_PATIENCE: Duration = Duration::from_secs(3);

/// No script runs and nothing loads from elsewhere, whatever should get into a page. A reply may set its own.
const POLICY: &str =
    "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (REFERRER_POLICY, "same-origin"),
    (CACHE_CONTROL, "no-store"),
];

pub(crate) struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    seconds: Histogram,
    pending: Gauge,
    damaged: Gauge,
    jobs_waiting: Family<[(&'static str, &'static str); 1], Gauge>,
    jobs: Family<[(&'static str, &'static str); 2], Counter>,
    registry: Registry,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::new("clawmark_hub");
        let buckets = Histogram::new(exponential_buckets(0.001, 4.0, 8));
        Self {
            requests: registry.add("requests", "Requests, by route and status", Family::default()),
            seconds: registry.add("request_seconds", "How long a reply took to begin", buckets),
            pending: registry.add("submissions_pending", "Submissions that wait for a person", Gauge::default()),
            damaged: registry.add("damaged_files", "Uploads that were found damaged or missing", Gauge::default()),
            jobs_waiting: registry.add("jobs_waiting", "Jobs that have not got through, by kind", Family::default()),
            jobs: registry.add("jobs", "Attempts at jobs: done, postponed or abandoned", Family::default()),
            registry,
        }
    }

    pub(crate) fn count_job(&self, kind: &'static str, outcome: &'static str) {
        self.jobs.get_or_create(&[("kind", kind), ("outcome", outcome)]).inc();
    }
}

pub(super) async fn around(State(hub): Shared, request: Request, next: Next) -> Response {
    let ((parts, body), started) = (request.into_parts(), Instant::now());
    let (Client(client), method) = (Client::of(&parts, &hub), parts.method.clone());
    // The route's pattern, and never the path, which is the client's own text.
    let route = parts.extensions.get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let is_terse = parts.uri.path().starts_with(terse::PREFIX);
    let patience = PATIENCE + time_for(body.size_hint().upper().unwrap_or(u64::MAX).min(MAX_FILE_BYTES));
    let answer = async {
        hub.throttle.requests.spend(&client)?;
        Ok::<_, Refusal>(within(patience, next.run(Request::from_parts(parts, body))).await?)
    };
    let mut reply = answer.await.into_response();
    if is_terse {
        reply = terse::reword(reply);
    }
    for (name, value) in HEADERS {
        reply.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }

    let (status, seconds) = (reply.status().as_u16(), started.elapsed().as_secs_f64());
    // Polling would drown the log, and so would a client that is being held off.
    if status != 429 && (!method.is_safe() || status >= 400) {
        tracing::info!(%method, route, status, %client, seconds, "request");
    }
    hub.metrics.seconds.observe(seconds);
    hub.metrics.requests.get_or_create(&[("route", route), ("status", status.to_string())]).inc();
    reply
}

pub(super) async fn metrics(State(hub): Shared) -> impl IntoResponse {
    // The other figures matter most just when the database is away.
    let count = async {
        let pending = sqlx::query_scalar("SELECT count(*) FROM submissions WHERE status = 'pending'");
        hub.metrics.pending.set(pending.fetch_one(hub.database.read()).await?);
        hub.metrics.damaged.set(damage::count(&hub.database).await?);
        for kind in JOB_KINDS {
            let waiting = sqlx::query_scalar("SELECT count(*) FROM jobs WHERE kind = $1").bind(kind);
            let waiting = waiting.fetch_one(hub.database.read()).await?;
            hub.metrics.jobs_waiting.get_or_create(&[("kind", kind)]).set(waiting);
        }
        Ok::<_, clawmark_host::Fault>(())
    };
    let _ = within(PROBE_PATIENCE, count).await;
    ([(CONTENT_TYPE, MEDIA_TYPE)], hub.metrics.registry.text())
}
