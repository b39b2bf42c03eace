//! Looking up owners, by id or by key.

use clawmark::{Digest, Id};
use clawmark_client::hub::wire::PublicOwner;
use clawmark_host::Error;

use crate::storage::{Database, FromRow, Queries, Row};

pub(crate) const KEY_PREFIX: &str = "cmo_";

impl FromRow for PublicOwner {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        Ok(Self { id: row.parse("id")?, name: row.json("name")?, created_at: row.parse("created_at")? })
    }
}

pub(crate) async fn find(database: &Database, id: &Id) -> Result<Option<PublicOwner>, Error> {
    database.read().query_opt("SELECT * FROM owners WHERE id = $1", &[id]).await
}

pub(crate) async fn with_key(database: &Database, key_hash: Digest) -> Result<Option<PublicOwner>, Error> {
    database.read().query_opt("SELECT * FROM owners WHERE key_hash = $1", &[&key_hash]).await
}
