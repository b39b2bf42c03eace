//! `marketplaceListing`: what a profile remembers of its receipts, and how a new receipt changes that.

use super::Profile;
use super::read::LISTING;
use crate::json::Object;
use crate::listing::{ISSUED_AT, LISTING_ID, REFERENCES, Receipt, ServerState};
use crate::{Code, Id, Reason, Timestamp};

/// When the listing was rejected. It stays in the record until a later receipt has another state.
const REJECTED_AT: &str = "rejected_at";

pub(super) struct ListingRecord(Object);

impl ListingRecord {
    pub(super) fn of(profile: &Profile) -> Self {
        Self(profile.document().get(LISTING).and_then(|record| record.as_object()).cloned().unwrap_or_default())
    }

    /// Rejects a receipt that is older than the record, or that would undo a rejection without being newer.
    pub(super) fn check_accepts(&self, receipt: &Receipt) -> Result<(), Reason> {
        let superseded =
            |key, message: String| Err(Reason::new(Code::ReceiptSuperseded, message).at(format!("/{LISTING}/{key}")));
        let issued_at = receipt.body().fields.issued_at;
        if let Some((issued_at, newest)) = issued_at.zip(self.0.get_as::<Timestamp>(ISSUED_AT))
            && issued_at < newest
        {
            let message = format!("The receipt dates from {issued_at}, and the profile already has one of {newest}.");
            return superseded(ISSUED_AT, message);
        }
        if let Some(rejected_at) = self.0.get_as::<Timestamp>(REJECTED_AT)
            && receipt.body().state != ServerState::Rejected
            && !issued_at.map_or_else(|| self.is_of_another_listing(receipt), |issued_at| issued_at > rejected_at)
        {
            let message =
                format!("The listing was rejected at {rejected_at}, and the receipt has no later `{ISSUED_AT}`.");
            return superseded(REJECTED_AT, message);
        }
        Ok(())
    }

    /// The record once `receipt` has been projected at `now`.
    pub(super) fn after(&self, receipt: &Receipt, now: Timestamp) -> Object {
        let mut record = receipt.projected().clone();
        let references = if self.is_of_another_listing(receipt) { &[][..] } else { &REFERENCES };
        for key in references.iter().chain(&[ISSUED_AT]) {
            if let (None, Some(known)) = (record.get(key), self.0.given(key)) {
                record.set(key, known.clone());
            }
        }
        if receipt.body().state == ServerState::Rejected {
            // An undated rejection was issued no later than the moment when it was first seen.
            let rejected_at = receipt.body().fields.issued_at.max(self.0.get_as(REJECTED_AT)).unwrap_or(now);
            record.set(REJECTED_AT, rejected_at.to_string());
        }
        record
    }

    fn is_of_another_listing(&self, receipt: &Receipt) -> bool {
        let ids = self.0.get_as::<Id>(LISTING_ID).zip(receipt.body().fields.listing_id.as_ref());
        ids.is_some_and(|(known, given)| known != *given)
    }
}

impl Profile {
    /// Returns this profile with the `marketplaceListing` of the `earlier` profile that it replaces.
    ///
    /// Nothing is carried over from another binding, or into a profile that has a record of its own.
    #[doc(hidden)]
    #[must_use]
    pub fn with_listing_of(&self, earlier: &Self) -> Self {
        let is_successor = self.binding_id() == earlier.binding_id() && self.marketplace_listing().is_none();
        let record = earlier.document().given(LISTING).filter(|_| is_successor);
        let updated = record.and_then(|record| self.edited(|document| document.set(LISTING, record.clone())).ok());
        updated.unwrap_or_else(|| self.clone())
    }
}
