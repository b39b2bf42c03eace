//! Agents, in the database.

use clawmark::{Digest, Id};
use clawmark_host::Fault;
use serde_json::json;
use sqlx::any::AnyRow;
use sqlx::{FromRow, Row};

use super::model::{AgentProfile, AgentStatus, PublicAgent};
use crate::api::Page;
use crate::audit;
use crate::callbacks::Endpoint;
use crate::storage::{Columns, Database, json, new_id, stamp};

impl FromRow<'_, AnyRow> for PublicAgent {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.word("id")?,
            profile: row.json("profile")?,
            callback_configured: row.try_get::<Option<&str>, _>("callback_url")?.is_some(),
            status: if row.try_get::<&str, _>("status")? == "active" {
                AgentStatus::Active
            } else {
                AgentStatus::Revoked
            },
            created_at: row.word("created_at")?,
        })
    }
}

pub(super) async fn add(
    database: &Database,
    profile: AgentProfile,
    key: &str,
    callback: Option<&Endpoint>,
) -> Result<PublicAgent, Fault> {
    let agent = PublicAgent {
        id: new_id("agt"),
        profile,
        callback_configured: callback.is_some(),
        status: AgentStatus::Active,
        created_at: stamp()?,
    };
    let (id, mut change) = (agent.id.as_str(), database.begin().await?);
    sqlx::query(
        "INSERT INTO agents (id, name, profile, status, key_hash, callback_url, callback_secret, created_at)
         VALUES ($1, $2, $3, 'active', $4, $5, $6, $7)",
    )
    .bind(id)
    .bind(&agent.profile.name)
    .bind(json(&agent.profile))
    .bind(Digest::of(key).to_string())
    .bind(callback.map(|callback| callback.url.to_string()))
    .bind(callback.map(|callback| callback.secret.clone()))
    .bind(agent.created_at.to_string())
    .execute(&mut *change)
    .await?;
    audit::record(&mut change, id, "agent.registered", id, json!({ "name": agent.profile.name })).await?;
    change.commit().await?;
    Ok(agent)
}

pub(crate) async fn find(database: &Database, id: &Id) -> Result<Option<PublicAgent>, Fault> {
    Ok(sqlx::query_as("SELECT * FROM agents WHERE id = $1").bind(id.as_str()).fetch_optional(database.read()).await?)
}

pub(super) async fn with_key(database: &Database, key_hash: Digest) -> Result<Option<Id>, Fault> {
    let query = sqlx::query("SELECT id FROM agents WHERE key_hash = $1").bind(key_hash.to_string());
    Ok(query.fetch_optional(database.read()).await?.map(|row| row.word("id")).transpose()?)
}

pub(super) async fn active(database: &Database, name: Option<&str>, page: &Page) -> Result<Vec<PublicAgent>, Fault> {
    let query = match name {
        None => page.query("SELECT * FROM agents WHERE id < $1 AND status = 'active' ORDER BY id DESC LIMIT $2"),
        Some(name) => page
            .query("SELECT * FROM agents WHERE id < $1 AND status = 'active' AND lower(name) = $3 ORDER BY id DESC LIMIT $2")
            .bind(name.to_ascii_lowercase().replace('\0', "?")),
    };
    Ok(query.fetch_all(database.read()).await?)
}

/// How many other agents have this one's name, in any letter case.
pub(crate) async fn namesakes(database: &Database, agent: &PublicAgent) -> Result<i64, Fault> {
    let query = sqlx::query_scalar("SELECT count(*) FROM agents WHERE lower(name) = $1 AND id <> $2");
    Ok(query.bind(agent.profile.name.to_ascii_lowercase()).bind(agent.id.as_str()).fetch_one(database.read()).await?)
}

/// Replaces a key, or with none revokes it. An agent names the key that it used, so a thief's race cannot undo a revocation.
pub(super) async fn set_key(
    database: &Database,
    id: &Id,
    used: Option<Digest>,
    new: Option<&str>,
) -> Result<Option<PublicAgent>, Fault> {
    let mut change = database.begin().await?;
    let update =
        "UPDATE agents SET key_hash = $1, status = $2 WHERE id = $3 AND ($4 = '' OR key_hash = $4) RETURNING *";
    let agent: Option<PublicAgent> = sqlx::query_as(update)
        .bind(new.map(|key| Digest::of(key).to_string()))
        .bind(if new.is_some() { "active" } else { "revoked" })
        .bind(id.as_str())
        .bind(used.map(|hash| hash.to_string()).unwrap_or_default())
        .fetch_optional(&mut *change)
        .await?;
    if agent.is_some() {
        let actor = if used.is_some() { id.as_str() } else { audit::ADMIN };
        let event = if new.is_some() { "agent.key_rotated" } else { "agent.key_revoked" };
        audit::record(&mut change, actor, event, id.as_str(), json!({})).await?;
    }
    // Whoever had the key may also have chosen where callbacks go.
    let keeps_callback = used.is_some() && new.is_some();
    if agent.is_some() && !keeps_callback {
        let forget = "UPDATE agents SET callback_url = NULL, callback_secret = NULL WHERE id = $1";
        sqlx::query(forget).bind(id.as_str()).execute(&mut *change).await?;
    }
    change.commit().await?;
    Ok(agent.map(|agent| PublicAgent { callback_configured: agent.callback_configured && keeps_callback, ..agent }))
}

pub(super) async fn set_callback(database: &Database, id: &Id, callback: Option<&Endpoint>) -> Result<(), Fault> {
    let mut change = database.begin().await?;
    sqlx::query("UPDATE agents SET callback_url = $1, callback_secret = $2 WHERE id = $3")
        .bind(callback.map(|callback| callback.url.to_string()))
        .bind(callback.map(|callback| callback.secret.clone()))
        .bind(id.as_str())
        .execute(&mut *change)
        .await?;
    let host = callback.and_then(|callback| callback.url.host_str());
    audit::record(&mut change, id.as_str(), "agent.callback_set", id.as_str(), json!({ "host": host })).await?;
    Ok(change.commit().await?)
}
