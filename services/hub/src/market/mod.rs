//! The hub as an RFC-0007 destination: packages, agent versions, their bindings, listings and Arena admission.
//!
//! The hub loads facts, asks the core, and stores the answer. Everything here belongs to one owner, and every change
//! locks that owner's row.

mod arena;
mod evidence;
mod facts;
pub(crate) mod listings;
pub(crate) mod moderation;
mod offers;
mod packages;
pub(crate) mod pages;
mod pins;
mod search;
mod standing;
mod terms;
mod versions;
mod visibility;

use std::sync::Arc;

use clawmark::Id;
use clawmark_host::{Error, ResultExt, run_blocking};

pub(crate) use pages::has_preview;
pub(crate) use terms::read_missing_terms;
pub(crate) use versions::revoke_versions_of;

use crate::Hub;
use crate::api::Routes;
use crate::storage::{Database, Transaction};

pub(crate) fn routes() -> Routes {
    let parts = [
        versions::routes(),
        standing::routes(),
        offers::routes(),
        moderation::routes(),
        search::routes(),
        evidence::routes(),
    ];
    let avatar = parts.into_iter().fold(packages::routes(), Routes::merge);
    avatar.with_path_items(|item| item.tag("marketplace")).merge(arena::routes())
}

/// Begins a transaction that locks `owner`, so that none of their objects can change until it ends.
async fn begin(database: &Database, owner: &Id) -> Result<Transaction, Error> {
    let mut tx = database.begin().await?;
    lock_owner(&mut tx, owner).await.map(|()| tx)
}

async fn lock_owner(tx: &mut Transaction, owner: &Id) -> Result<(), Error> {
    sqlx::query("UPDATE owners SET name = name WHERE id = $1").bind(owner.as_str()).execute(&mut **tx).await?;
    Ok(())
}

/// Runs one of the core's verifiers on a blocking thread, once a permit is free.
async fn verify<T: Send + 'static>(
    hub: &Hub,
    read: impl FnOnce() -> Result<T, clawmark::Error> + Send + 'static,
) -> Result<T, Error> {
    let permit = Arc::clone(&hub.verifiers).acquire_owned().await.or_cannot("wait for a verifier")?;
    run_blocking(move || {
        let _permit = permit;
        Ok(read()?)
    })
    .await
}
