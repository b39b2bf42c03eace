//! Verifying receipts, which a client does.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{RECEIPT, Seal};
use crate::avatar::PackageRef;
use crate::json::{Fields, Object, Value, read_all};
use crate::key::{SIGNATURE, Statement};
use crate::report::Findings;
use crate::{Code, KeyList, Reason, Standing, Timestamp};

/// A destination whose receipts you accept.
#[derive(Debug, Clone)]
#[must_use]
pub struct Destination {
    keys: KeyList,
    name: Option<String>,
}

impl Destination {
    /// The destination that has these keys. Keep its earlier ones listed while their receipts last.
    pub fn new(keys: impl Into<KeyList>) -> Self {
        Self { keys: keys.into(), name: None }
    }

    /// Also requires that a receipt names this destination, which matters where one key serves several.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn revokes(&self, key: &crate::PublicKey) -> bool {
        self.keys.standing(key) == Some(Standing::Revoked)
    }

    fn check(&self, seal: &Seal) -> impl Iterator<Item = Reason> {
        let untrusted = match self.keys.standing(&seal.key) {
            Some(Standing::Trusted) => None,
            Some(Standing::Revoked) => Some("The receipt's key is revoked."),
            None => Some("The receipt's key is not one of the destination's."),
        };
        let untrusted =
            untrusted.map(|message| Reason::new(Code::ReceiptUnknownKey, message).at("/key").found(seal.key));
        let elsewhere = self.name.as_ref().and_then(|name| {
            let message = "The receipt was issued by another destination.";
            Some(
                Reason::unless_equal(Code::ReceiptWrongDestination, message, name, &seal.destination)?
                    .at("/destination"),
            )
        });
        untrusted.into_iter().chain(elsewhere)
    }
}

/// Whether a receipt's origin is proven.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Assurance {
    /// One of the destination's keys signed the receipt.
    Authenticated,
    /// No trusted key was given to check the receipt with, so anyone could have written it.
    WellFormed,
}

impl fmt::Display for Assurance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Where an accepted receipt came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Provenance {
    /// Whether the receipt's origin is proven.
    pub assurance: Assurance,
    /// Who signed the receipt, and when. Null for an unsigned receipt.
    pub seal: Option<Seal>,
}

impl Provenance {
    /// Checks where a receipt came from. It may be signed as `schema`, or be unsigned, as those of other
    /// implementations are.
    pub(crate) fn of(
        receipt: &Object,
        schema: &'static str,
        destination: Option<&Destination>,
        now: Timestamp,
    ) -> Result<Self, Findings> {
        let is_ours = receipt.get("schema").and_then(Value::as_str).is_some_and(|kind| kind.starts_with("clawmark."));
        let seal = match (is_ours, destination) {
            (true, _) => Some(Seal::open(receipt, schema, destination, now)?),
            (false, None) => None,
            (false, Some(_)) => {
                let reason =
                    Reason::new(Code::ReceiptUnsigned, "The receipt is not signed, so anyone could have written it.");
                return Err(RECEIPT.claim(reason).into());
            }
        };
        Ok(Self {
            assurance: if destination.is_some() { Assurance::Authenticated } else { Assurance::WellFormed },
            seal,
        })
    }
}

impl Seal {
    /// Without a destination the signature is still checked, against the key that the receipt names.
    fn open(
        receipt: &Object,
        schema: &'static str,
        destination: Option<&Destination>,
        now: Timestamp,
    ) -> Result<Self, Findings> {
        let (seal, signature) = RECEIPT.fields(receipt, |root| {
            let (kind, signature) = (root.fixed("schema", schema), root.required::<String>(SIGNATURE));
            let seal = Self::read(root);
            kind.and(seal.zip(signature))
        })?;

        let mut findings = Findings::default();
        if !Statement::of_signed(schema, receipt).is_signed(seal.key, &signature) {
            findings.push(
                Reason::new(Code::ReceiptSignature, "The receipt is not the one that was signed.").at("/signature"),
            );
        }
        findings.extend(destination.iter().flat_map(|destination| destination.check(&seal)));
        if now >= seal.expires_at {
            let message = format!("The receipt expired at {}.", seal.expires_at);
            findings.push(Reason::new(Code::ReceiptExpired, message).at("/expires_at"));
        }
        if seal.issued_at.is_ahead_of(now) {
            let message =
                format!("The receipt was issued at {}, which is ahead of the current time, {now}.", seal.issued_at);
            findings.push(Reason::new(Code::ReceiptNotYetValid, message).at("/issued_at"));
        }
        findings.into_proof(|| seal)
    }

    fn read(root: &Fields<'_, '_>) -> Option<Self> {
        read_all!(Self {
            destination: root.non_blank("destination"),
            issued_at: root.required("issued_at"),
            expires_at: root.required("expires_at"),
            key: root.required("key"),
        })
    }
}

/// Checks that a receipt is for the profile's avatar, so that it cannot vouch for a swapped one. Reasons point into the
/// profile.
pub(crate) fn check_package(in_receipt: &PackageRef, in_profile: &PackageRef) -> impl Iterator<Item = Reason> {
    let message = "The receipt is for another package.";
    let other = Reason::unless_equal(Code::ReceiptWrongPackage, message, &in_profile.name(), &in_receipt.name());
    let other = other.map(|reason| reason.at("/avatarPackage/packageId"));
    other.into_iter().chain(in_receipt.check_hashes(in_profile.hashes(), "in the profile"))
}
