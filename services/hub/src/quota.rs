//! Storage quotas. Each holder has a running total, so a check costs the same however much is stored.

use clawmark::Id;
use clawmark_host::Error;

use crate::Hub;
use crate::api::ApiError;
use crate::storage::{Queries, Transaction};

/// The minimum charge for a row or file, so that the quota also limits their number.
const LEAST_BYTES: u64 = 4 << 10;

/// Returns the holder's remaining quota, or an error if `wanted` more bytes do not fit.
pub(crate) async fn require_space(hub: &Hub, holder: &Id, wanted: u64) -> Result<u64, ApiError> {
    let sql = "SELECT bytes FROM storage_used WHERE holder_id = $1";
    let used = hub.database.read().query_opt(sql, &[holder]).await?.map_or(0, i64::unsigned_abs);
    let quota = hub.throttle.limits.stored_bytes;
    let room = quota.checked_sub(used).filter(|room| *room >= wanted.max(1));
    room.ok_or_else(|| ApiError::too_large(&format!("That would exceed your storage quota of {quota} bytes.")))
}

/// Charges the holder for one object that `tx` stores.
pub(crate) async fn charge(tx: &mut Transaction, holder: &Id, bytes: u64) -> Result<(), Error> {
    let add = "INSERT INTO storage_used (holder_id, bytes) VALUES ($1, $2)
               ON CONFLICT (holder_id) DO UPDATE SET bytes = storage_used.bytes + excluded.bytes";
    tx.exec(add, &[holder, &bytes.max(LEAST_BYTES).cast_signed()]).await?;
    Ok(())
}
