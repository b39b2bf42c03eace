//! Creating an owner, and replacing an owner's key.

use clawmark::{Digest, Id};
use clawmark_client::hub::wire::{NewOwner, OwnerCredentials, PublicOwner};
use clawmark_host::{Error, secret};
use serde_json::json;

use crate::Hub;
use crate::api::{ApiError, ClientIp};
use crate::identity::Registrant;
use crate::identity::owners::KEY_PREFIX;
use crate::storage::{Database, Queries, audit, json, new_id, timestamp};

pub(super) async fn add(
    hub: &Hub,
    registrant: &Registrant,
    ClientIp(client): ClientIp,
    new: &NewOwner,
) -> Result<OwnerCredentials, ApiError> {
    hub.registry.admit(registrant)?;
    if new.name.trim().is_empty() {
        return Err(ApiError::invalid("body", "/name", "string_too_short", "value is blank"));
    }
    hub.throttle.registrations.consume(&client)?;
    let owner = PublicOwner { id: new_id("own"), name: new.name.trim().to_owned(), created_at: timestamp()? };
    let (id, owner_key, mut tx) = (owner.id.as_str(), secret::generate(KEY_PREFIX)?, hub.database.begin().await?);
    let insert = "INSERT INTO owners (id, name, key_hash, created_at) VALUES ($1, $2, $3, $4)";
    tx.exec(insert, &[&id, &json(&owner.name), &Digest::of(&owner_key), &owner.created_at]).await?;
    audit::record(&mut tx, id, "owner.registered", id, json!({})).await?;
    tx.commit().await?;
    Ok(OwnerCredentials { owner, owner_key })
}

/// Replaces an owner's key. An owner passes the key that they `used`, which must still be current. The admin passes
/// none.
pub(super) async fn replace_key(
    database: &Database,
    id: &Id,
    used: Option<Digest>,
) -> Result<Option<OwnerCredentials>, Error> {
    let (owner_key, mut tx) = (secret::generate(KEY_PREFIX)?, database.begin().await?);
    let update = "UPDATE owners SET key_hash = $1 WHERE id = $2 AND ($3 = '' OR key_hash = $3) RETURNING *";
    let expected = used.map(|hash| hash.to_string()).unwrap_or_default();
    let Some(owner) = tx.query_opt(update, &[&Digest::of(&owner_key), id, &expected]).await? else { return Ok(None) };
    let actor = if used.is_some() { id.as_str() } else { audit::ADMIN };
    audit::record(&mut tx, actor, "owner.key_rotated", id, json!({})).await?;
    tx.commit().await?;
    Ok(Some(OwnerCredentials { owner, owner_key }))
}
