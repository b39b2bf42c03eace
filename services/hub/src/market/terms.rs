//! Reads the terms of each VRM that is stored without them, so that the gate and the pages can use them.

use clawmark::avatar;
use clawmark::exchange::Sha256Hex;
use clawmark_client::hub::wire::StoredPackage;
use clawmark_host::Error;
use serde_json::json;

use super::listings;
use crate::storage::{Queries, json};
use crate::{Hub, content};

/// A model that cannot be read now is tried again at the next start, and does not stop the hub.
pub(crate) async fn read_missing_terms(hub: &Hub) -> Result<(), Error> {
    let query = r#"SELECT * FROM packages WHERE package LIKE '%"format":"vrm%' AND package NOT LIKE '%"terms":{%'"#;
    for package in hub.database.read().query_all::<StoredPackage>(query, &[]).await? {
        let hash = Sha256Hex(package.reference.artifact_hash);
        let Ok(model) = content::copy_of(hub, &package.owner_id, hash, "the model").await else {
            tracing::warn!(package = %package.id, "cannot read the terms of a model whose file is unreadable");
            continue;
        };
        let report = super::verify(hub, move || avatar::inspect(model.path())).await?;
        let Some(avatar) = report.proof().filter(|avatar| avatar.artifact_hash == hash.0) else {
            tracing::warn!(package = %package.id, "cannot read the terms of a model whose file is damaged");
            continue;
        };
        store(hub, &StoredPackage { avatar: json!(avatar), ..package }).await?;
    }
    Ok(())
}

async fn store(hub: &Hub, package: &StoredPackage) -> Result<(), Error> {
    let mut tx = super::begin(&hub.database, &package.owner_id).await?;
    tx.exec("UPDATE packages SET package = $1 WHERE package_key = $2", &[&json(package), &package.id]).await?;
    listings::reopen_unconfirmed(&mut tx, &package.id).await?;
    listings::decide_for_package(&mut tx, &package.id).await?;
    Ok(tx.commit().await?)
}
