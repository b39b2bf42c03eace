//! Owners, in the database.

use clawmark::{Digest, Id};
use clawmark_client::hub::wire::{NewOwner, OwnerCredentials, PublicOwner};
use clawmark_host::{Fault, secret};
use serde_json::json;
use sqlx::any::AnyRow;

use crate::api::{Client, Refusal};
use crate::identity::Applicant;
use crate::storage::{Columns, Database, Decode, FromRow, json, new_id, stamp};
use crate::{Hub, audit};

pub(crate) const KEY_PREFIX: &str = "cmo_";

impl FromRow for PublicOwner {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self { id: row.word("id")?, name: row.json("name")?, created_at: row.word("created_at")? })
    }
}

pub(super) async fn add(
    hub: &Hub,
    applicant: &Applicant,
    Client(client): Client,
    new: &NewOwner,
) -> Result<OwnerCredentials, Refusal> {
    hub.registry.admit(applicant)?;
    if new.name.trim().is_empty() {
        return Err(Refusal::invalid("body", "/name", "string_too_short", "value is blank"));
    }
    hub.throttle.registrations.spend(&client)?;
    let owner = PublicOwner { id: new_id("own"), name: new.name.trim().to_owned(), created_at: stamp()? };
    let (id, owner_key, mut change) = (owner.id.as_str(), secret::generate(KEY_PREFIX)?, hub.database.begin().await?);
    sqlx::query("INSERT INTO owners (id, name, key_hash, created_at) VALUES ($1, $2, $3, $4)")
        .bind(id)
        .bind(json(&owner.name))
        .bind(Digest::of(&owner_key).to_string())
        .bind(owner.created_at.to_string())
        .execute(&mut *change)
        .await?;
    audit::record(&mut change, id, "owner.registered", id, json!({})).await?;
    change.commit().await?;
    Ok(OwnerCredentials { owner, owner_key })
}

pub(crate) async fn find(database: &Database, id: &Id) -> Result<Option<PublicOwner>, Fault> {
    Ok(sqlx::query("SELECT * FROM owners WHERE id = $1")
        .bind(id.as_str())
        .decode()
        .fetch_optional(database.read())
        .await?)
}

pub(crate) async fn with_key(database: &Database, key_hash: Digest) -> Result<Option<PublicOwner>, Fault> {
    let query = sqlx::query("SELECT * FROM owners WHERE key_hash = $1").bind(key_hash.to_string());
    Ok(query.decode().fetch_optional(database.read()).await?)
}

/// An owner names the key that they used, and the admin none.
pub(super) async fn replace_key(
    database: &Database,
    id: &Id,
    used: Option<Digest>,
) -> Result<Option<OwnerCredentials>, Fault> {
    let (owner_key, mut change) = (secret::generate(KEY_PREFIX)?, database.begin().await?);
    let update =
        sqlx::query("UPDATE owners SET key_hash = $1 WHERE id = $2 AND ($3 = '' OR key_hash = $3) RETURNING *")
            .bind(Digest::of(&owner_key).to_string())
            .bind(id.as_str())
            .bind(used.map(|hash| hash.to_string()).unwrap_or_default());
    let Some(owner) = update.decode().fetch_optional(&mut *change).await? else { return Ok(None) };
    let actor = if used.is_some() { id.as_str() } else { audit::ADMIN };
    audit::record(&mut change, actor, "owner.key_rotated", id.as_str(), json!({})).await?;
    change.commit().await?;
    Ok(Some(OwnerCredentials { owner, owner_key }))
}
