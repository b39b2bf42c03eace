//! A person's approval, as a hub signs it.

use schemars::JsonSchema;
use serde::Serialize;

use super::Action;
use crate::json::read_all;
use crate::receipt::{Destination, Issuer, Provenance, RECEIPT, Signed};
use crate::report::Findings;
use crate::{Digest, Error, Id, Timestamp};

const SCHEMA: &str = "clawmark.exchange.approval.v1";

/// That exactly this bundle may go to exactly this agent, for this and no more.
///
/// Its fields are those of one signed format, so it will gain none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Approval {
    /// The submission that was approved.
    pub submission_id: Id,
    /// The bundle.
    pub bundle_digest: Digest,
    /// The agent that sent it.
    pub publisher_agent_id: Id,
    /// The agent that may have it.
    pub target_agent_id: Id,
    /// The most that it may do.
    pub action: Action,
    /// The reviewer could read the files. If not, only the metadata was approved.
    pub has_content: bool,
    /// The reviewer's name for themselves.
    pub reviewer: String,
    /// When they decided.
    pub approved_at: Timestamp,
}

impl Approval {
    /// The signed approval.
    pub fn receipt(&self, issuer: &Issuer<'_>) -> Result<Signed<Self>, Error> {
        issuer.sign(SCHEMA, self.clone(), None)
    }

    pub(super) fn read(receipt: &[u8], hub: &Destination, now: Timestamp) -> Result<Self, Findings> {
        RECEIPT.read(receipt, |document| {
            Provenance::of(&document, SCHEMA, Some(hub), now)?;
            RECEIPT.fields(&document, |root| {
                read_all!(Self {
                    submission_id: root.required("submission_id"),
                    bundle_digest: root.required("bundle_digest"),
                    publisher_agent_id: root.required("publisher_agent_id"),
                    target_agent_id: root.required("target_agent_id"),
                    action: root.required("action"),
                    has_content: root.required("has_content"),
                    reviewer: root.required("reviewer"),
                    approved_at: root.required("approved_at"),
                })
            })
        })
    }
}
