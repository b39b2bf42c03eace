//! The records that a listing's references point to. The database refuses to alter one.

use axum::Json;
use axum::extract::State;
use clawmark::avatar::{Avatar, PackageRef};
use clawmark::exchange::{Decision, Sha256Hex};
use clawmark::{Digest, Id, PublicKey, Timestamp};
use clawmark_client::hub::wire::Settlement;
use clawmark_host::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::{ApiError, HubState, PathId};
use crate::identity::OwnerOrAdmin;
use crate::quota;
use crate::storage::{FromRow, Queries, Row, Transaction, json, new_id, timestamp};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "EvidenceRecord")]
pub(super) struct Evidence {
    pub(super) id: Id,
    owner_id: Id,
    pub(super) created_at: Timestamp,
    #[serde(flatten)]
    pub(super) record: Record,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Record {
    /// The owner asked for this offer, with their own key.
    Consent { listing_id: Id, manifest_digest: Digest, commercial: bool, preview: bool },
    /// A moderator decided on that request.
    Approval { listing_id: Id, consent_evidence_ref: Id, decision: Decision, reviewer: String, summary: String },
    /// The core verified the version's package, and its bundle if it pins one.
    Outcome {
        agent_version_id: Id,
        package: PackageRef,
        #[schemars(with = "Avatar")]
        avatar: Value,
        pin: Option<VerifiedPin>,
    },
    /// The terms that came with the request.
    Settlement { listing_id: Id, settlement: Settlement },
}

/// The bundle was intact and signed by this key, and the owner proved that they hold the key.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct VerifiedPin {
    pub(super) bundle_sha256: Sha256Hex,
    pub(super) core_hash: Digest,
    pub(super) owner_key: PublicKey,
    /// The signed request, as it came.
    pub(super) proof: String,
}

impl FromRow for Evidence {
    fn from_row(row: &Row) -> sqlx::Result<Self> {
        let (id, owner_id) = (row.parse("id")?, row.parse("owner_id")?);
        Ok(Self { id, owner_id, created_at: row.parse("created_at")?, record: row.json("record")? })
    }
}

pub(super) fn new_ref() -> Id {
    new_id("evd")
}

pub(super) async fn add(tx: &mut Transaction, id: &Id, owner: &Id, record: &Record) -> Result<(), Error> {
    let insert = "INSERT INTO evidence (id, owner_id, created_at, record) VALUES ($1, $2, $3, $4)";
    tx.exec(insert, &[id, owner, &timestamp()?, &json(record)]).await?;
    quota::charge(tx, owner, 0).await
}

pub(super) async fn find(database: impl Queries<'_>, id: &Id) -> Result<Evidence, ApiError> {
    let found = database.query_opt("SELECT * FROM evidence WHERE id = $1", &[id]).await?;
    found.ok_or_else(|| ApiError::not_found("evidence"))
}

pub(super) async fn read(
    State(hub): HubState,
    caller: OwnerOrAdmin,
    PathId { id }: PathId,
) -> Result<Json<Evidence>, ApiError> {
    let evidence = find(hub.database.read(), &id).await?;
    caller.may_manage(&evidence.owner_id).then_some(Json(evidence)).ok_or_else(|| ApiError::not_found("evidence"))
}
