//! Marketplace listings: the gate that decides them, their receipts, and their states.
//!
//! A destination runs [`gate`] and signs the [`Decision`]. A client verifies that [`Receipt`], and
//! [projects](crate::binding::Projector) it onto its profile as a [`Marketplace`] state.

mod application;
mod decision;
mod fields;
mod gate;
mod public;
mod receipt;
mod rights;
mod rivals;
mod state;
mod visibility;

pub use application::{Application, Moderation};
pub use decision::{Decision, Offer};
pub use fields::{EvidenceRefs, Listing, ListingFields};
pub use gate::{GateDetails, GateReport, gate};
pub use public::PublicListing;
pub use receipt::{Receipt, ReceiptBody, ReceiptDetails, ReceiptReport};
pub use rivals::{Rival, Ruling, decide_rivals};
pub use state::{Marketplace, ServerState};
pub use visibility::{ModelFacts, is_model_public};

pub(crate) use fields::{ISSUED_AT, LISTING_ID, REFERENCES, code_of_item};

const RECEIPT_SCHEMA: &str = "clawmark.listing.receipt.v1";
