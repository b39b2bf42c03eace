//! A job queue in the database. Each job runs at least once, on any hub that shares the database.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clawmark::Id;
use clawmark_client::http::retry_after;
use clawmark_host::backoff::Backoff;
use clawmark_host::{Error, lock, now};
use serde_json::json;
use tokio::sync::{Semaphore, watch};

use crate::Hub;
use crate::storage::{FromRow, Queries, Row, Transaction, audit, new_id, with_timeout};

const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// How long a lease lasts beyond the worker's timeout. After that, another hub may take over the job.
const LEASE_MARGIN: Duration = Duration::from_secs(10);
/// The timeout for one operation on the queue itself.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(30);
/// The longest `Retry-After` that is honoured.
const MAX_RETRY_AFTER: Duration = Duration::from_hours(1);

/// Does the jobs of one kind.
pub(crate) trait Worker: Send + Sync + 'static {
    /// The job's kind, as it appears in the queue, the audit log and the metrics.
    const KIND: &str;
    const AT_ONCE: usize;
    const ATTEMPTS: u32;
    const BACKOFF: Backoff;
    /// The result of a successful job.
    type Output: Send;

    /// How long one attempt may take.
    fn timeout(&self) -> Duration;

    fn attempt(&self, hub: &Hub, job: &Job) -> impl Future<Output = Result<Attempt<Self::Output>, Error>> + Send;

    /// Stores a job's result, in the transaction that removes it from the queue. An abandoned job has no output.
    fn finish(
        &self,
        _change: &mut Transaction,
        _job: &Job,
        _output: Option<Self::Output>,
    ) -> impl Future<Output = Result<(), Error>> + Send {
        async { Ok(()) }
    }
}

pub(crate) struct Job {
    pub(crate) id: Id,
    pub(crate) agent: Id,
    pub(crate) payload: String,
    /// The number of attempts, including the current one.
    attempts: i64,
}

/// The outcome of one attempt. A failure carries its cause.
pub(crate) enum Attempt<T> {
    Done(T),
    /// Retry, after at least this delay.
    Postponed(String, Duration),
    Abandoned(String),
}

impl<T> Attempt<T> {
    pub(crate) fn failed(cause: impl Into<String>) -> Self {
        Self::Postponed(cause.into(), Duration::ZERO)
    }

    /// The outcome for a reply whose status is not a success.
    pub(crate) fn refused(reply: &reqwest::Response) -> Self {
        let wait = retry_after(reply).unwrap_or_default().min(MAX_RETRY_AFTER);
        Self::Postponed(format!("it answered {}", reply.status().as_u16()), wait)
    }
}

/// Wakes this hub's workers when a job is queued, so that they need not wait for their next poll.
#[derive(Default)]
pub(crate) struct JobNotifier(watch::Sender<()>);

impl JobNotifier {
    /// Call this after the transaction that queued the job has committed.
    pub(crate) fn notify(&self) {
        self.0.send_replace(());
    }
}

impl FromRow for Job {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.parse("id")?,
            agent: row.parse("agent_id")?,
            payload: row.parse("payload")?,
            attempts: row.number("attempts")? + 1,
        })
    }
}

/// Adds a job, in the transaction of the change that causes it.
pub(crate) async fn queue<W: Worker>(tx: &mut Transaction, agent: &Id, payload: &str) -> Result<(), Error> {
    let insert = "INSERT INTO jobs (id, kind, agent_id, payload, attempts, due_at) VALUES ($1, $2, $3, $4, 0, $5)";
    tx.exec(insert, &[&new_id("job"), &W::KIND, agent, &payload, &now()?.unix_seconds()]).await?;
    Ok(())
}

/// Runs jobs until the hub stops. Each agent has at most one running, so a slow agent cannot delay the others.
pub(crate) async fn work<W: Worker>(hub: Arc<Hub>, worker: Arc<W>) {
    let (slots, mut job_notifier) = (Arc::new(Semaphore::new(W::AT_ONCE)), hub.job_notifier.0.subscribe());
    let busy = Arc::new(Mutex::new(HashSet::<Id>::new()));
    while let Some(Ok(permit)) = hub.tasks.unless_stopping(Arc::clone(&slots).acquire_owned()).await {
        let except: String = lock(&busy).iter().map(Id::as_str).collect();
        match with_timeout(QUEUE_TIMEOUT, lease(&hub, &*worker, &except)).await.flatten() {
            Ok(Some(job)) => {
                lock(&busy).insert(job.agent.clone());
                let (own_hub, worker, busy) = (Arc::clone(&hub), Arc::clone(&worker), Arc::clone(&busy));
                hub.tasks.spawn(async move {
                    let attempt = with_timeout(worker.timeout() + QUEUE_TIMEOUT, attempt(&own_hub, &*worker, &job));
                    if let Err(error) = attempt.await.flatten() {
                        tracing::error!(kind = W::KIND, %error, "a job will be tried again");
                    }
                    lock(&busy).remove(&job.agent);
                    own_hub.job_notifier.notify();
                    drop(permit);
                });
                continue;
            }
            Ok(None) => {}
            Err(error) => tracing::error!(kind = W::KIND, %error, "jobs are held up"),
        }
        hub.tasks.unless_stopping(tokio::time::timeout(POLL_INTERVAL, job_notifier.changed())).await;
    }
}

/// Leases a job that is due, unless its agent's id occurs in `except`. If hubs race for a job, only one gets it.
async fn lease<W: Worker>(hub: &Hub, worker: &W, except: &str) -> Result<Option<Job>, Error> {
    let next = "SELECT * FROM jobs WHERE kind = $1 AND due_at <= $2 AND replace($3, agent_id, '') = $3
                ORDER BY due_at, id LIMIT 1";
    let now = now()?.unix_seconds();
    while let Some(job) = hub.database.read().query_opt::<Job>(next, &[&W::KIND, &now, &except]).await? {
        let mut tx = hub.database.begin().await?;
        let due_at = now + (worker.timeout() + LEASE_MARGIN).as_secs().cast_signed();
        let take = "UPDATE jobs SET attempts = $1, due_at = $2 WHERE id = $3 AND attempts = $1 - 1";
        if tx.exec(take, &[&job.attempts, &due_at, &job.id]).await? == 1 {
            tx.commit().await?;
            return Ok(Some(job));
        }
    }
    Ok(None)
}

async fn attempt<W: Worker>(hub: &Hub, worker: &W, job: &Job) -> Result<(), Error> {
    let (id, agent, attempts) = (job.id.as_str(), job.agent.as_str(), u32::try_from(job.attempts).unwrap_or(u32::MAX));
    let attempt = tokio::time::timeout(worker.timeout(), worker.attempt(hub, job)).await;
    let attempt = attempt.unwrap_or_else(|_| Err(Error::msg("it timed out")));
    let (outcome, output, cause, wait) = match attempt.unwrap_or_else(|error| Attempt::failed(error.message)) {
        Attempt::Done(output) => ("done", Some(output), None, None),
        Attempt::Postponed(cause, wait) if attempts < W::ATTEMPTS => ("postponed", None, Some(cause), Some(wait)),
        Attempt::Postponed(cause, _) | Attempt::Abandoned(cause) => ("abandoned", None, Some(cause), None),
    };

    let mut tx = hub.database.begin().await?;
    if let Some(wait) = wait {
        let due_at = now()?.unix_seconds() + W::BACKOFF.pause(attempts).max(wait).as_secs().cast_signed();
        tx.exec("UPDATE jobs SET due_at = $1 WHERE id = $2", &[&due_at, &id]).await?;
    } else if tx.exec("DELETE FROM jobs WHERE id = $1", &[&id]).await? == 1 {
        worker.finish(&mut tx, job, output).await?;
        let detail = json!({ "id": id, "attempts": attempts, "cause": cause });
        audit::record(&mut tx, audit::HUB, &format!("{}.{outcome}", W::KIND), agent, detail).await?;
    }
    tx.commit().await?;
    hub.metrics.count_job(W::KIND, outcome);
    if cause.is_some() {
        tracing::warn!(kind = W::KIND, id, agent, outcome, attempts, cause, "job");
    } else {
        tracing::info!(kind = W::KIND, id, agent, outcome, attempts, "job");
    }
    Ok(())
}
