//! Whether a bundle comes with its files, and who may then read them.

use clawmark::Id;
use clawmark::exchange::Bundle;
use clawmark::text::excerpt;
use clawmark_host::Error;

use crate::api::ApiError;
use crate::content::uploaded_size;
use crate::storage::{Database, Queries, Transaction};

/// True if the publisher has uploaded all of the bundle's files, and false if none. A partial upload is an error.
pub(super) async fn is_attached(database: &Database, publisher: &Id, bundle: &Bundle) -> Result<bool, ApiError> {
    let (files, mut missing) = (&bundle.manifest().files, Vec::new());
    for file in files {
        match uploaded_size(database, publisher, file.sha256).await? {
            None => missing.push(&file.path),
            Some(size) if size == file.size => {}
            Some(size) => {
                let message =
                    format!("\"{}\" has {size} bytes, and the bundle says {}.", excerpt(&file.path), file.size);
                return Err(ApiError::conflict(&message));
            }
        }
    }
    match missing[..] {
        _ if missing.len() == files.len() => Ok(false),
        [] => Ok(true),
        [first, ..] => {
            let (count, first) = (missing.len(), excerpt(first));
            Err(ApiError::conflict(&format!(
                "Upload the rest of the bundle's files first ({count}, such as \"{first}\"), or set `metadata_only`."
            )))
        }
    }
}

pub(super) async fn grant(tx: &mut Transaction, agent: &Id, bundle: &Bundle) -> Result<(), Error> {
    // Insert in sorted order, so that two approvals that share files cannot deadlock.
    for sha256 in bundle.manifest().files.iter().map(|file| file.sha256).collect::<std::collections::BTreeSet<_>>() {
        let insert = "INSERT INTO grants (agent_id, sha256) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        tx.exec(insert, &[agent, &sha256]).await?;
    }
    Ok(())
}
