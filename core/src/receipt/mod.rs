//! Signed receipts: a destination's decision, in a form that a client can store and verify again offline.
//!
//! A listing [`Decision`](crate::listing::Decision) and an [`Admission`](crate::arena::Admission) each give one.

mod issue;
mod verify;

use schemars::JsonSchema;
use serde::Serialize;

pub use issue::{Issuer, Signed};
pub use verify::{Assurance, Destination, Provenance};

pub(crate) use verify::check_package;

use crate::document::Document;
use crate::text::Encoding;
use crate::{Code, Digest, Id, PublicKey, Timestamp, json};

/// The largest receipt that is read.
pub const MAX_BYTES: usize = 64 << 10;

pub(crate) const RECEIPT: Document = Document {
    name: "receipt",
    file: Some("receipt"),
    encoding: Encoding::Utf8,
    max_bytes: MAX_BYTES,
    max_depth: json::MAX_DEPTH,
    malformed: Code::ReceiptMalformed,
    too_large: Code::ReceiptMalformed,
};

/// Who signed a receipt, and how long it is valid.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Seal {
    /// The name of the destination that signed the receipt.
    pub destination: String,
    /// When the receipt was signed.
    pub issued_at: Timestamp,
    /// When the receipt expires. An offline client learns of a revocation only through this expiry.
    pub expires_at: Timestamp,
    /// The public key that signed the receipt.
    pub key: PublicKey,
}

/// A digest that lets a receipt identify its owner without naming them.
pub(crate) fn owner_digest(agent_version_id: &Id, owner: &str) -> Digest {
    Digest::labelled("clawmark.receipt.owner.v1", &(agent_version_id, owner))
}
