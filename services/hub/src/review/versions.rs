//! The earlier versions that a submission is compared with.

use clawmark::exchange::Bundle;
use clawmark_client::hub::wire::Submission;

use crate::api::ApiError;
use crate::exchange::{bundles, submissions};
use crate::storage::Database;

/// A bundle of the same name that was approved for the same target.
pub(super) struct Approved {
    pub(super) bundle: Bundle,
    pub(super) submission: Submission,
}

/// The last version that was approved for at least what `submission` asks. Changes are shown against it.
///
/// A version that was approved for less was read with less care, so it must not make a change look familiar.
pub(super) async fn baseline(database: &Database, submission: &Submission) -> Result<Option<Approved>, ApiError> {
    with_bundle(database, submissions::last_vouching_for(database, submission).await?).await
}

/// The last version that was approved for anything.
pub(super) async fn latest(database: &Database, submission: &Submission) -> Result<Option<Approved>, ApiError> {
    with_bundle(database, submissions::predecessor(database, submission).await?).await
}

async fn with_bundle(database: &Database, found: Option<Submission>) -> Result<Option<Approved>, ApiError> {
    let Some(submission) = found else { return Ok(None) };
    Ok(Some(Approved { bundle: bundles::expect(database, &submission.bundle_id).await?, submission }))
}
