//! A person's approval, as a hub signs it.

use schemars::JsonSchema;
use serde::Serialize;

use super::Action;
use crate::json::read_all;
use crate::receipt::{Destination, Issuer, Provenance, RECEIPT, Signed};
use crate::report::Findings;
use crate::{Digest, Error, Id, Timestamp};

const SCHEMA: &str = "clawmark.exchange.approval.v1";

/// A reviewer's permission for one bundle to go to one agent, for one action.
///
/// Its fields are fixed by the signed format, so none will be added.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Approval {
    /// The submission that was approved.
    pub submission_id: Id,
    /// The digest of the approved bundle.
    pub bundle_digest: Digest,
    /// The agent that published the bundle.
    pub publisher_agent_id: Id,
    /// The agent that may receive the bundle.
    pub target_agent_id: Id,
    /// The furthest action that the receiving agent may take.
    pub action: Action,
    /// Whether the reviewer could read the files. If not, only the metadata was approved.
    pub has_content: bool,
    /// The name that the reviewer gave.
    pub reviewer: String,
    /// When the reviewer approved the submission.
    pub approved_at: Timestamp,
}

impl Approval {
    /// Signs the approval.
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
