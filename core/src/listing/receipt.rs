//! A listing receipt, plain or signed, as a client reads it.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Listing, ListingFields, Marketplace, RECEIPT_SCHEMA, ServerState, fields};
use crate::avatar::PackageRef;
use crate::document::{code_of_form, read_fields};
use crate::json::{Fault, Fields, FromJson, Object, Value, read_all};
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

/// What a listing receipt says. A plain receipt is only this.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReceiptBody {
    /// The listing's state at its destination.
    pub state: ServerState,
    /// The agent that is listed.
    pub agent_id: Id,
    /// The version that is listed.
    pub agent_version_id: Id,
    /// The avatar that it binds. Every signed receipt has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avatar_package: Option<PackageRef>,
    /// The digest of its owner, which ours have too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner_digest: Option<Digest>,
    /// The seven fields, all of which `active` needs, and any reason codes and time of issue.
    #[serde(flatten)]
    pub fields: ListingFields,
}

/// The verdict on a listing receipt.
pub type ReceiptReport = Report<Receipt, ReceiptDetails>;

/// What verifying a listing receipt found out.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ListingReceipt")]
#[non_exhaustive]
pub struct ReceiptDetails {
    /// What it says, if it is accepted. An accepted receipt may well say `rejected`.
    #[schemars(extend("x-if-accepted" = true))]
    pub listing: Option<ReceiptBody>,
    /// Whether it was authenticated, or is only well formed.
    pub receipt: Option<Provenance>,
}

impl Receipt {
    /// Judges a receipt on its own. With a `destination`, one of its keys must have signed it.
    ///
    /// To know that it is for your agent version and avatar, [project](crate::binding::Projector) it.
    pub fn verify(bytes: &[u8], destination: Option<&Destination>, now: Timestamp) -> ReceiptReport {
        let outcome = Self::read(bytes, destination, now);
        let (listing, receipt) = outcome.as_ref().ok().map(|read| (read.body.clone(), read.provenance.clone())).unzip();
        Report::new(outcome, ReceiptDetails { listing, receipt })
    }

    /// What it says.
    pub fn body(&self) -> &ReceiptBody {
        &self.body
    }

    /// Its state in the profile's words.
    pub fn marketplace(&self) -> &Marketplace {
        &self.marketplace
    }

    /// Whether it was authenticated, or is only well formed.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub(crate) fn projected(&self) -> &Object {
        &self.projected
    }

    pub(crate) fn read(bytes: &[u8], destination: Option<&Destination>, now: Timestamp) -> Result<Self, Findings> {
        RECEIPT.read(bytes, |document| {
            let mut findings = Findings::default();
            let provenance = findings.absorb(Provenance::of(&document, RECEIPT_SCHEMA, destination, now));
            let is_signed = provenance.as_ref().is_some_and(|provenance| provenance.seal.is_some());

            // Servers often write "" for a field that a listing does not have yet.
            let is_blank = |value: &Value| value.as_str().is_some_and(|text| text.trim().is_empty());
            let kept = document.filtered(|key| match (key, document.given(key).filter(|value| !is_blank(value))) {
                (_, None) => false,
                (fields::REASON_CODES, Some(codes)) => codes.as_array().is_none_or(|codes| !codes.is_empty()),
                // A plain receipt that is dated in the future would shut out every true one until then.
                (fields::ISSUED_AT, Some(time)) => {
                    Timestamp::from_json(time).is_some_and(|time| !time.is_ahead_of(now))
                }
                _ => fields::ALL.contains(&key) || ReceiptBody::KEYS.contains(&key),
            });
            findings.extend(scan::scan(&kept));
            let Some(state) = findings.absorb(ServerState::read(document.get("state"))) else { return Err(findings) };
            let body = findings.absorb(ReceiptBody::read(&kept, state, is_signed));
            let marketplace = match state {
                ServerState::Review => Some(Marketplace::Review),
                ServerState::Active => findings.absorb(Listing::read(&kept, "")).map(Marketplace::Listed),
                ServerState::Rejected => Some(Marketplace::Rejected),
            };
            let ((body, marketplace), provenance) = findings.conclude(body.zip(marketplace).zip(provenance))?;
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
        let code_of = |fault: &Fault<'_>| match fault.pointer.as_str() {
            "/agent_id" | "/agent_version_id" if fault.is_missing() => Code::ListingWrongAgentVersion,
            pointer if pointer.starts_with("/avatar_package") => Code::ReceiptMalformed,
            _ => code_of_form(fault),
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
