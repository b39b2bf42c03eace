//! Issuing receipts, which a destination does.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::{RECEIPT, Seal};
use crate::json::Object;
use crate::key::Statement;
use crate::size::check_size;
use crate::{Error, PrivateKey, Signature, Timestamp};

/// A destination that signs receipts.
#[derive(Debug, Clone)]
#[must_use]
pub struct Issuer<'a> {
    key: &'a PrivateKey,
    destination: &'a str,
    now: Timestamp,
    lifetime: Duration,
}

/// A receipt with its seal and signature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Signed{Body}")]
pub struct Signed<Body> {
    /// The kind of receipt. It is also the label of the signature.
    schema: &'static str,
    #[serde(flatten)]
    body: Body,
    #[serde(flatten)]
    seal: Seal,
    /// The signature over every other field, in lower case.
    #[schemars(required)]
    signature: Option<Signature>,
}

impl<'a> Issuer<'a> {
    /// How long a receipt lasts, unless [`Self::lifetime`] says otherwise: one day.
    pub const DEFAULT_LIFETIME: Duration = Duration::from_hours(24);

    /// An issuer that signs as `destination`, at the time `now`.
    pub fn new(key: &'a PrivateKey, destination: &'a str, now: Timestamp) -> Self {
        Self { key, destination, now, lifetime: Self::DEFAULT_LIFETIME }
    }

    /// Sets how long a receipt lasts, and so how long an offline client can miss a revocation.
    pub fn lifetime(self, lifetime: Duration) -> Self {
        Self { lifetime, ..self }
    }

    /// Signs `body`, to expire after the lifetime or at `latest`, whichever is first.
    pub(crate) fn sign<Body: Serialize>(
        &self,
        schema: &'static str,
        body: Body,
        latest: Option<Timestamp>,
    ) -> Result<Signed<Body>, Error> {
        let issued_at = self.now.whole();
        let usual_end = issued_at.plus(self.lifetime);
        let expires_at = latest.map_or(usual_end, |latest| latest.min(usual_end));
        if expires_at <= self.now {
            return Err(Error::invalid(
                "the receipt would already have expired",
                "Give it a longer lifetime, or make the decision again.",
            ));
        }
        if self.destination.trim().is_empty() {
            return Err(Error::invalid("the destination has no name", "Name it, for instance by its host name."));
        }
        let seal = Seal { destination: self.destination.to_owned(), issued_at, expires_at, key: self.key.public_key() };
        let mut receipt = Signed { schema, body, seal, signature: None };
        receipt.signature = Some(Statement::of_signed(schema, &Object::of(&receipt)).sign(self.key));
        check_size(receipt.to_json().len(), RECEIPT.max_bytes, "a receipt")?;
        Ok(receipt)
    }
}

impl<Body: Serialize> Signed<Body> {
    /// What was signed.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Who signed the receipt, and when it expires.
    pub fn seal(&self) -> &Seal {
        &self.seal
    }

    /// The text to send and to store.
    pub fn to_json(&self) -> String {
        RECEIPT.write(&Object::of(self))
    }
}
