//! Pairing a database with its file store. A hub that used another store would lack earlier uploads, and would put new
//! ones where no other hub and no backup finds them.
//!
//! The database holds a random id, and its store holds a marker with that name. So the store may be reached by any path
//! or endpoint, and a copy of the whole store is accepted too.

use std::collections::BTreeSet;

use clawmark::exchange::Sha256Hex;
use clawmark_host::{Error, ResultExt};
use serde::Serialize;
use serde_json::json;

use super::damage::{self, DamagedFile};
use super::{Database, Files, Location, Queries, audit, new_id};

pub(super) const TABLE: &str = "file_store";
/// How many uploads are looked for in a store, to recognise it without a marker.
const SAMPLE_SIZE: i64 = 32;

/// What was found in a store that [`adopt_files`] was given.
#[derive(Debug, Serialize)]
pub struct Adoption {
    /// Whether it is now the hub's store.
    pub adopted: bool,
    /// The number of uploads that are intact in it.
    pub files: usize,
    /// The uploads that are damaged or missing in it.
    pub damaged: Vec<DamagedFile>,
}

/// Pairs a database that has no store yet with `files`, and otherwise fails unless they are its store.
pub(crate) async fn ensure(database: &Database, files: &Files) -> Result<(), Error> {
    if store_id(database).await?.is_none() {
        require_uploads(database, files).await?;
        // If hubs start together, one id wins. Its marker is written first, so that the others can find it.
        let insert = "INSERT INTO file_store (only_row, id) VALUES (1, $1) ON CONFLICT DO NOTHING";
        database.write().exec(insert, &[&mark(files).await?]).await?;
    }
    require(database, files).await
}

/// Fails unless `files` are the database's store. It changes nothing, and works on a database that was not migrated.
pub(super) async fn require(database: &Database, files: &Files) -> Result<(), Error> {
    let id = if database.has_table(TABLE).await? { store_id(database).await? } else { None };
    match id {
        Some(id) => files.has_marker(&id).await?.then_some(()).ok_or_else(wrong_store),
        None => require_uploads(database, files).await,
    }
}

/// Makes `files` the database's store, in place of any other.
pub(super) async fn replace(database: &Database, files: &Files) -> Result<(), Error> {
    let upsert = "INSERT INTO file_store (only_row, id) VALUES (1, $1) ON CONFLICT (only_row) DO UPDATE SET id = $1";
    database.write().exec(upsert, &[&mark(files).await?]).await?;
    Ok(())
}

/// Reads every upload in the location's file store, and makes that the hub's store. The one before is then refused.
///
/// A store that lacks any upload is adopted only with `allow_missing`.
pub async fn adopt_files(location: &Location, allow_missing: bool) -> Result<Adoption, Error> {
    let (database, files) = (Database::open_existing(location).await?, Files::open(location)?);
    files.check().await?;
    let (hashes, mut damaged) = (uploaded(database.read()).await?, Vec::new());
    for sha256 in &hashes {
        damaged.extend(files.verify(*sha256).await?);
    }
    let adopted = damaged.is_empty() || allow_missing;
    if adopted {
        database.migrate(None).await?;
        replace(&database, &files).await?;
        damage::update(&database, &hashes, &damaged).await?;
        let mut tx = database.begin().await?;
        audit::record(&mut tx, audit::HUB, "files.adopted", audit::HUB, json!({ "damaged": damaged.len() })).await?;
        tx.commit().await?;
    }
    database.close().await;
    Ok(Adoption { adopted, files: hashes.len() - damaged.len(), damaged })
}

/// The hashes of all the files that the store should have.
pub(super) async fn uploaded(database: impl Queries<'_>) -> Result<BTreeSet<Sha256Hex>, Error> {
    let all: Vec<String> = database.query_all("SELECT DISTINCT sha256 FROM uploads", &[]).await?;
    all.iter().map(|hash| hash.parse().or_cannot("read an upload's hash")).collect()
}

async fn store_id(database: &Database) -> Result<Option<String>, Error> {
    database.read().query_opt("SELECT id FROM file_store", &[]).await
}

async fn mark(files: &Files) -> Result<String, Error> {
    let id = new_id("store").to_string();
    files.put_marker(&id).await.map(|()| id)
}

/// Release 0.1.0 wrote no marker, so its store is recognised by its files. Half are enough, since some may have been
/// lost.
async fn require_uploads(database: &Database, files: &Files) -> Result<(), Error> {
    let sample = "SELECT DISTINCT sha256 FROM uploads ORDER BY sha256 LIMIT $1";
    let sample: Vec<String> = database.read().query_all(sample, &[&SAMPLE_SIZE]).await?;
    let mut present = 0;
    for hash in &sample {
        present += usize::from(files.has(hash.parse().or_cannot("read an upload's hash")?).await?);
    }
    (2 * present >= sample.len()).then_some(()).ok_or_else(wrong_store)
}

fn wrong_store() -> Error {
    Error::new(
        "this database keeps its uploads in a different file store",
        "Name that one with --files. If you have moved or lost it, run `clawmark hub adopt-files` with these options.",
    )
}
