//! The fields that a receipt gives a profile.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::json::{Fields, Object, Value, pointer_to, read_all};
use crate::report::Findings;
use crate::{Code, Digest, Id, Reason, Timestamp};

pub(crate) const LISTING_ID: &str = "listing_id";
const GATE_HASH: &str = "gate_hash";
const MANIFEST_DIGEST: &str = "manifest_digest";
const CONSENT: &str = "consent_evidence_ref";
pub(super) const APPROVAL: &str = "approval_evidence_ref";
const OUTCOME: &str = "outcome_evidence_ref";
const SETTLEMENT: &str = "settlement_evidence_ref";
pub(super) const REASON_CODES: &str = "reason_codes";
pub(crate) const ISSUED_AT: &str = "issued_at";
/// RFC-0007 has a client keep these three, so that it can verify the listing again later.
pub(crate) const REFERENCES: [&str; 3] = [LISTING_ID, GATE_HASH, MANIFEST_DIGEST];
pub(super) const ALL: [&str; 7] = [LISTING_ID, GATE_HASH, MANIFEST_DIGEST, CONSENT, APPROVAL, OUTCOME, SETTLEMENT];

/// Opaque references to the records behind a listing. An active listing has all four.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EvidenceRefs {
    /// The owner's consent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consent_evidence_ref: Option<String>,
    /// The moderator's approval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_evidence_ref: Option<String>,
    /// The outcome of verification.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome_evidence_ref: Option<String>,
    /// The terms of settlement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settlement_evidence_ref: Option<String>,
}

impl EvidenceRefs {
    pub(super) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            consent_evidence_ref: block.optional(CONSENT),
            approval_evidence_ref: block.optional(APPROVAL),
            outcome_evidence_ref: block.optional(OUTCOME),
            settlement_evidence_ref: block.optional(SETTLEMENT),
        })
    }

    /// The names of the references that are absent or blank.
    pub(super) fn lacking(&self) -> impl Iterator<Item = &'static str> {
        let named = [
            (CONSENT, &self.consent_evidence_ref),
            (APPROVAL, &self.approval_evidence_ref),
            (OUTCOME, &self.outcome_evidence_ref),
            (SETTLEMENT, &self.settlement_evidence_ref),
        ];
        named
            .into_iter()
            .filter(|(_, text)| text.as_ref().is_none_or(|text| text.trim().is_empty()))
            .map(|(key, _)| key)
    }
}

pub(super) fn missing_evidence(parent: &str, key: &str) -> Reason {
    Reason::new(Code::ListingMissingEvidence, format!("The listing has no `{key}`.")).at(pointer_to(parent, key))
}

/// A profile's `marketplaceListing`: what it keeps of the last receipt that was projected onto it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ListingFields {
    /// The destination's id for the listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing_id: Option<Id>,
    /// The digest of the gate's decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate_hash: Option<Digest>,
    /// The digest of the listing's offer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manifest_digest: Option<Digest>,
    /// The four evidence references.
    #[serde(flatten)]
    pub evidence: EvidenceRefs,
    /// Why the listing is not active, each as text or as an object with a `code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("items" = { "anyOf": [{ "type": "string" }, { "type": "object" }] }))]
    pub reason_codes: Option<Vec<Code>>,
    /// When the receipt was issued. An older receipt cannot replace it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issued_at: Option<Timestamp>,
}

impl ListingFields {
    pub(crate) fn read(block: &Fields<'_, '_>) -> Option<Self> {
        let codes_in = |items: &[Value]| items.iter().filter_map(code_of_item).collect();
        read_all!(Self {
            listing_id: block.optional(LISTING_ID),
            gate_hash: block.optional(GATE_HASH),
            manifest_digest: block.optional(MANIFEST_DIGEST),
            evidence: EvidenceRefs::read(block),
            // The RFC defines neither field, so a value of another form is ignored and is not an error.
            reason_codes: Some(block.get(REASON_CODES).and_then(Value::as_array).map(codes_in)),
            issued_at: Some(block.lenient(ISSUED_AT)),
        })
    }
}

/// The code in an item of a list of reasons, which is text or an object with a `code`.
pub(crate) fn code_of_item(item: &Value) -> Option<Code> {
    item.as_str().or_else(|| item.as_object()?.get("code")?.as_str()).map(Code::from)
}

/// All seven fields of an active listing's receipt. It has no public constructor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing(Arc<Complete>);

#[derive(Debug, PartialEq, Eq)]
struct Complete {
    id: Id,
    gate_hash: Digest,
    manifest_digest: Digest,
    evidence: EvidenceRefs,
}

impl Listing {
    /// The listing's id at the destination.
    pub fn id(&self) -> &Id {
        &self.0.id
    }

    /// The digest of the gate's decision.
    pub fn gate_hash(&self) -> Digest {
        self.0.gate_hash
    }

    /// The digest of the listing's offer.
    pub fn manifest_digest(&self) -> Digest {
        self.0.manifest_digest
    }

    /// The four references, none of them absent or blank.
    pub fn evidence(&self) -> &EvidenceRefs {
        &self.0.evidence
    }

    /// Reads the fields of the object at `pointer`. A malformed field is treated as absent.
    pub(super) fn read(fields: &Object, pointer: &str) -> Result<Self, Findings> {
        let no_receipt = |key| {
            let message = format!("The listing has no usable `{key}`, so nothing shows that a destination made it.");
            Reason::new(Code::ListingNoReceipt, message).at(pointer_to(pointer, key))
        };
        let digest = |key| fields.get_as(key).ok_or_else(|| no_receipt(key));
        let evidence = EvidenceRefs {
            consent_evidence_ref: fields.get_as(CONSENT),
            approval_evidence_ref: fields.get_as(APPROVAL),
            outcome_evidence_ref: fields.get_as(OUTCOME),
            settlement_evidence_ref: fields.get_as(SETTLEMENT),
        };

        let mut findings = Findings::default();
        let id = findings.record(fields.get_as(LISTING_ID).ok_or_else(|| no_receipt(LISTING_ID)));
        let digests = findings.record(digest(GATE_HASH)).zip(findings.record(digest(MANIFEST_DIGEST)));
        findings.extend(evidence.lacking().map(|key| missing_evidence(pointer, key)));
        let (id, (gate_hash, manifest_digest)) = findings.finish(id.zip(digests))?;
        Ok(Self(Arc::new(Complete { id, gate_hash, manifest_digest, evidence })))
    }
}
