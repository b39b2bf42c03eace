//! A listing receipt, plain or signed, as a client reads it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Listing, ListingFields, Marketplace, RECEIPT_SCHEMA, ServerState, fields};
use crate::avatar::PackageRef;
use crate::document::{code_of_form, read_fields};
use crate::json::{FieldError, Fields, FromJson, Object, Value, read_all};
use crate::receipt::{Destination, Provenance, RECEIPT};
use crate::report::Findings;
use crate::{Code, Digest, Id, Report, Timestamp, scan};

/// A listing receipt that is well formed and, if it is signed, intact and current.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Receipt {
    body: ReceiptBody,
    marketplace: Marketplace,
    provenance: Provenance,
    /// The fields that a profile keeps, as they were written.
    projected: Object,
}

/// The content of a listing receipt. An unsigned receipt has only these fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReceiptBody {
    /// The listing's state at its destination.
    pub state: ServerState,
    /// The agent that is listed.
    pub agent_id: Id,
    /// The version that is listed.
    pub agent_version_id: Id,
    /// The avatar that the version binds. Every signed receipt has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avatar_package: Option<PackageRef>,
    /// A digest that identifies the owner without naming them. Receipts that Clawmark signs always have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner_digest: Option<Digest>,
    /// The listing's id, digests and evidence references, all of which `active` needs, and any reason codes and time of
    /// issue.
    #[serde(flatten)]
    pub fields: ListingFields,
}

/// The verdict on a listing receipt.
pub type ReceiptReport = Report<Receipt, ReceiptDetails>;

/// The result of verifying a listing receipt.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ListingReceipt")]
#[non_exhaustive]
pub struct ReceiptDetails {
    /// The receipt's content, if it is accepted. A valid receipt can report a listing that was `rejected`.
    #[schemars(extend("x-if-accepted" = true))]
    pub listing: Option<ReceiptBody>,
    /// Whether the receipt was authenticated, or is only well formed.
    pub receipt: Option<Provenance>,
}

impl Receipt {
    /// Verifies a receipt on its own. With a `destination`, one of that destination's keys must have signed it.
    ///
    /// To know that it is for your agent version and avatar, [project](crate::binding::Projector) it.
    pub fn verify(bytes: &[u8], destination: Option<&Destination>, now: Timestamp) -> ReceiptReport {
        let outcome = Self::read(bytes, destination, now);
        let (listing, receipt) = outcome.as_ref().ok().map(|read| (read.body.clone(), read.provenance.clone())).unzip();
        Report::new(outcome, ReceiptDetails { listing, receipt })
    }

    /// The receipt's content.
    pub fn body(&self) -> &ReceiptBody {
        &self.body
    }

    /// The listing's state, as a profile names it.
    pub fn marketplace(&self) -> &Marketplace {
        &self.marketplace
    }

    /// Whether the receipt was authenticated, or is only well formed.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub(crate) fn projected(&self) -> &Object {
        &self.projected
    }

    pub(crate) fn read(bytes: &[u8], destination: Option<&Destination>, now: Timestamp) -> Result<Self, Findings> {
        RECEIPT.read(bytes, |document| {
            let mut findings = Findings::default();
            let provenance = findings.record(Provenance::of(&document, RECEIPT_SCHEMA, destination, now));
            let is_signed = provenance.as_ref().is_some_and(|provenance| provenance.seal.is_some());

            // Servers often write "" for a field that a listing does not have yet.
            let is_blank = |value: &Value| value.as_str().is_some_and(|text| text.trim().is_empty());
            let kept = document.filtered(|key| match (key, document.given(key).filter(|value| !is_blank(value))) {
                (_, None) => false,
                (fields::REASON_CODES, Some(codes)) => codes.as_array().is_none_or(|codes| !codes.is_empty()),
                // Ignore a date in the future, because until then it would make every real receipt look outdated.
                (fields::ISSUED_AT, Some(time)) => {
                    Timestamp::from_json(time).is_some_and(|time| !time.is_ahead_of(now))
                }
                _ => fields::ALL.contains(&key) || ReceiptBody::KEYS.contains(&key),
            });
            findings.extend(scan::scan(&kept));
            let Some(state) = findings.record(ServerState::read(document.get("state"))) else { return Err(findings) };
            let body = findings.record(ReceiptBody::read(&kept, state, is_signed));
            let marketplace = match state {
                ServerState::Review => Some(Marketplace::Review),
                ServerState::Active => findings.record(Listing::read(&kept, "")).map(Marketplace::Listed),
                ServerState::Rejected => Some(Marketplace::Rejected),
            };
            let ((body, marketplace), provenance) = findings.finish(body.zip(marketplace).zip(provenance))?;
            Ok(Self {
                body,
                marketplace,
                provenance,
                projected: kept.filtered(|key| !ReceiptBody::KEYS.contains(&key)),
            })
        })
    }
}

impl ReceiptBody {
    const KEYS: [&str; 4] = ["agent_id", "agent_version_id", "avatar_package", "owner_digest"];
    fn read(document: &Object, state: ServerState, is_signed: bool) -> Result<Self, Findings> {
        let code_of = |error: &FieldError<'_>| match error.pointer.as_str() {
            "/agent_id" | "/agent_version_id" if error.is_missing() => Code::ListingWrongAgentVersion,
            pointer if pointer.starts_with("/avatar_package") => Code::ReceiptMalformed,
            _ => code_of_form(error),
        };
        let read = |root: &Fields<'_, '_>| {
            read_all!(Self {
                state: Some(state),
                agent_id: root.required("agent_id"),
                agent_version_id: root.required("agent_version_id"),
                avatar_package: match is_signed {
                    true => root.block("avatar_package", PackageRef::read).map(Some),
                    false => root.optional_block("avatar_package", PackageRef::read),
                },
                owner_digest: root.optional("owner_digest"),
                fields: ListingFields::read(root),
            })
        };
        read_fields(document, read, code_of)
    }
}
