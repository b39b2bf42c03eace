//! Telling agents of news, at least once, from a queue in the database that any hub may work on.

mod endpoint;
mod guard;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use clawmark::Id;
use clawmark::text::excerpt;
use clawmark_host::backoff::Backoff;
use clawmark_host::client::{cause_of, direct};
use clawmark_host::{Fault, lock, now};
use ipnet::IpNet;
use reqwest::StatusCode;
use serde_json::{Value, json};
use sqlx::Row;
use sqlx::any::AnyRow;
use tokio::sync::{Notify, Semaphore};

pub(crate) use endpoint::Endpoint;
use guard::{Forbidden, Guard};

use crate::storage::{Columns, Transaction, new_id, stamp};
use crate::{Hub, audit};

const AT_ONCE: usize = 16;
const PATIENCE: Duration = Duration::from_secs(10);
/// If a hub is killed in the middle of an attempt, another may try after this long.
const LEASE_SECONDS: i64 = 20;
const POLL_INTERVAL: Duration = Duration::from_secs(1);
const BACKOFF: Backoff = Backoff { first: Duration::from_secs(2), longest: Duration::from_hours(1) };
/// About a day.
const ATTEMPTS: u32 = 36;

pub(crate) struct Courier {
    guard: Arc<Guard>,
    /// Made on first use, since it loads the certificate authorities.
    http: OnceLock<Result<reqwest::Client, String>>,
    news: Notify,
    /// The agents that are being called. One call at a time each, so that a slow one holds up no other.
    calling: Mutex<HashSet<String>>,
}

enum Attempt {
    Delivered,
    Postponed(String),
    Abandoned(String),
}

impl Courier {
    pub(crate) fn new(allowed: Vec<IpNet>) -> Self {
        Self {
            guard: Arc::new(Guard::new(allowed)),
            http: OnceLock::new(),
            news: Notify::new(),
            calling: Mutex::default(),
        }
    }

    /// Call it once what was queued is committed.
    pub(crate) fn wake(&self) {
        self.news.notify_one();
    }

    async fn call(&self, endpoint: &Endpoint, id: &str, payload: String) -> Result<Attempt, Fault> {
        if let Err(forbidden) = self.guard.check_literal(&endpoint.url) {
            return Ok(Attempt::Abandoned(forbidden.to_string()));
        }
        // A system with no certificate authorities can still call plain HTTP.
        let guarded = || direct().dns_resolver(Arc::clone(&self.guard)).timeout(PATIENCE);
        let http = self
            .http
            .get_or_init(|| guarded().build().or_else(|_| guarded().tls_certs_only([]).build()).map_err(cause_of));
        let request = http.as_ref().map_err(Fault::plain)?.post(endpoint.url.clone());
        Ok(match request.headers(endpoint.headers(id, now()?, &payload)?).body(payload).send().await {
            Ok(reply) if reply.status().is_success() => Attempt::Delivered,
            Ok(reply) if reply.status() == StatusCode::GONE => Attempt::Abandoned("it answered 410".to_owned()),
            Ok(reply) => Attempt::Postponed(format!("it answered {}", reply.status().as_u16())),
            Err(error) if Forbidden::caused(&error) => Attempt::Abandoned(Forbidden.to_string()),
            Err(error) => Attempt::Postponed(excerpt(&cause_of(error))),
        })
    }
}

/// Queues an event with the change that it tells of, if the agent has a callback. It carries ids, and no agent's text.
pub(crate) async fn queue(change: &mut Transaction, agent: &Id, event: &str, data: &Value) -> Result<(), Fault> {
    let now = stamp()?;
    sqlx::query(
        "INSERT INTO callbacks (id, agent_id, payload, attempts, due_at)
         SELECT $1, id, $2, 0, $3 FROM agents WHERE id = $4 AND callback_url IS NOT NULL",
    )
    .bind(new_id("msg").to_string())
    .bind(json!({ "type": event, "timestamp": now, "data": data }).to_string())
    .bind(now.unix_seconds())
    .bind(agent.as_str())
    .execute(&mut **change)
    .await?;
    Ok(())
}

pub(crate) async fn deliver(hub: Arc<Hub>) {
    let room = Arc::new(Semaphore::new(AT_ONCE));
    while let Some(Ok(place)) = hub.tasks.unless_stopping(Arc::clone(&room).acquire_owned()).await {
        match claim(&hub).await {
            Ok(Some(due)) => {
                let (worker, agent) = (Arc::clone(&hub), due.try_get::<String, _>("agent_id").unwrap_or_default());
                lock(&hub.callbacks.calling).insert(agent.clone());
                hub.tasks.spawn(async move {
                    if let Err(error) = attempt(&worker, &due).await {
                        tracing::error!(%error, "a callback will be tried again");
                    }
                    lock(&worker.callbacks.calling).remove(&agent);
                    worker.callbacks.wake();
                    drop(place);
                });
                continue;
            }
            Ok(None) => {}
            Err(error) => tracing::error!(%error, "callbacks are held up"),
        }
        hub.tasks.unless_stopping(tokio::time::timeout(POLL_INTERVAL, hub.callbacks.news.notified())).await;
    }
}

/// Takes a callback that is due. Of hubs that want the same one, one gets it.
async fn claim(hub: &Hub) -> Result<Option<AnyRow>, Fault> {
    let next = "SELECT c.*, a.callback_url, a.callback_secret FROM callbacks c JOIN agents a ON a.id = c.agent_id
                WHERE c.due_at <= $1 AND replace($2, c.agent_id, '') = $2 ORDER BY c.due_at, c.id LIMIT 1";
    let busy: String = lock(&hub.callbacks.calling).iter().map(String::as_str).collect();
    let now = now()?.unix_seconds();
    while let Some(due) = sqlx::query(next).bind(now).bind(&busy).fetch_optional(hub.database.read()).await? {
        let mut change = hub.database.begin().await?;
        let lease =
            sqlx::query("UPDATE callbacks SET attempts = attempts + 1, due_at = $1 WHERE id = $2 AND attempts = $3");
        let lease = lease
            .bind(now + LEASE_SECONDS)
            .bind(due.try_get::<&str, _>("id")?)
            .bind(due.try_get::<i64, _>("attempts")?);
        if lease.execute(&mut *change).await?.rows_affected() == 1 {
            change.commit().await?;
            return Ok(Some(due));
        }
    }
    Ok(None)
}

async fn attempt(hub: &Hub, due: &AnyRow) -> Result<(), Fault> {
    let (id, agent): (&str, &str) = (due.try_get("id")?, due.try_get("agent_id")?);
    let attempts = u32::try_from(due.try_get::<i64, _>("attempts")? + 1).unwrap_or(ATTEMPTS);
    let attempt = match due.try_get::<Option<String>, _>("callback_secret")? {
        Some(secret) => {
            hub.callbacks
                .call(&Endpoint { url: due.word("callback_url")?, secret }, id, due.try_get("payload")?)
                .await?
        }
        None => Attempt::Abandoned("the agent no longer has a callback".to_owned()),
    };

    let mut change = hub.database.begin().await?;
    let (outcome, cause) = match attempt {
        Attempt::Postponed(cause) if attempts < ATTEMPTS => ("postponed", Some(cause)),
        Attempt::Postponed(cause) | Attempt::Abandoned(cause) => ("abandoned", Some(cause)),
        Attempt::Delivered => ("delivered", None),
    };
    if outcome == "postponed" {
        let due_at = now()?.unix_seconds() + BACKOFF.pause(attempts).as_secs().cast_signed();
        sqlx::query("UPDATE callbacks SET due_at = $1 WHERE id = $2")
            .bind(due_at)
            .bind(id)
            .execute(&mut *change)
            .await?;
    } else {
        sqlx::query("DELETE FROM callbacks WHERE id = $1").bind(id).execute(&mut *change).await?;
        let detail = json!({ "id": id, "attempts": attempts, "cause": cause });
        audit::record(&mut change, audit::HUB, &format!("callback.{outcome}"), agent, detail).await?;
    }
    change.commit().await?;
    hub.metrics.callbacks.count(outcome);
    tracing::info!(id, agent, outcome, attempts, cause, "callback");
    Ok(())
}
