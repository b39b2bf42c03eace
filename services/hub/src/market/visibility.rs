//! When anyone may download a version's model and runtime manifest.
//!
//! That takes the consent of both the owner and a moderator. An active listing has both on record, so it decides alone.
//! Without one, the files are public only for Arena's relays, and only if neither has said no. Such a no holds for the
//! whole package, since all of its versions have the same files, and it outlasts the listing that it was said of.

use clawmark::avatar::Lifecycle;
use clawmark_host::{Fault, now};

use super::arena;
use super::facts::Version;
use super::listings::Listing;
use crate::storage::Database;

pub(super) async fn is_model_public(database: &Database, version: &Version) -> Result<bool, Fault> {
    if version.block_reason.is_some() || !version.package.may_be_served() {
        return Ok(false);
    }
    let listings = Listing::of_version(database.read(), version.id().as_str()).await?;
    if let Some(active) = listings.iter().find(|listing| listing.is_public()) {
        return Ok(active.has_preview);
    }
    // Any owner can enter Arena, so an admission alone must not publish what no moderator has seen.
    let is_for_relays = version.package.lifecycle_status == Lifecycle::Approved
        && arena::admission(version, now()?).is_ok_and(|admission| admission.is_some());
    Ok(is_for_relays && !has_objection(database, version).await?)
}

/// Whether a moderator has rejected or blocked the version's package, or its owner has offered it with no preview.
async fn has_objection(database: &Database, version: &Version) -> Result<bool, Fault> {
    let objection = sqlx::query(
        "SELECT 1 FROM packages WHERE package_key = $1 AND rejected = 1
         UNION ALL
         SELECT 1 FROM versions v JOIN listings l ON l.version_id = v.version_id
         WHERE v.package_key = $1 AND (l.preview = 0 OR v.block_reason IS NOT NULL)
         LIMIT 1",
    );
    Ok(objection.bind(version.package.id.as_str()).fetch_optional(database.read()).await?.is_some())
}
