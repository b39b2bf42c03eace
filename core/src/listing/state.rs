//! A listing's state at the server and in a profile. Any unknown state is rejected.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_with::SerializeDisplay;

use super::{Listing, Receipt};
use crate::document::shown;
use crate::json::Value;
use crate::report::Findings;
use crate::{Code, Reason};

const STATE_POINTER: &str = "/destinations/marketplace";

/// A listing's state at its destination.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ServerState {
    /// A moderator has yet to decide.
    Review,
    /// The listing passed the gate.
    Active,
    /// The listing did not pass the gate.
    Rejected,
}

impl ServerState {
    /// The value as it is written in receipts.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Review => "review",
            Self::Active => "active",
            Self::Rejected => "rejected",
        }
    }

    pub(super) fn read(word: Option<&Value>) -> Result<Self, Reason> {
        let is_it = |state: &Self| word.and_then(Value::as_str) == Some(state.as_str());
        [Self::Review, Self::Active, Self::Rejected].into_iter().find(is_it).ok_or_else(|| {
            Reason::new(Code::ListingUnknownState, "The receipt's state is not a known server state.")
                .at("/state")
                .expected("review, active or rejected")
                .found(word.map_or_else(|| "nothing".to_owned(), shown))
                .hint("Ask the destination what it means. It does not count as listed.")
        })
    }
}

impl fmt::Display for ServerState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A profile's marketplace state.
///
/// `Listed` holds the seven fields of its receipt, and a [`Listing`] can only be read from a receipt
/// or a profile that has them all. So this does not compile:
///
/// ```compile_fail
/// use clawmark::listing::{Listing, Marketplace};
/// let forged = Marketplace::Listed(Listing::default());
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, SerializeDisplay)]
pub enum Marketplace {
    /// The destination knows no listing.
    #[default]
    NotListed,
    /// The server's `review`.
    Review,
    /// The server's `active`.
    Listed(Listing),
    /// The server's `rejected`.
    Rejected,
    /// A moderator has blocked the listing. This overrides the server's state, and is not a server state itself.
    Blocked,
}

impl Marketplace {
    const WORDS: [&str; 5] = ["not-listed", "review", "listed", "rejected", "blocked"];

    /// The profile's state for a receipt and the moderation flag, as RFC-0007 maps them.
    pub fn of(receipt: Option<&Receipt>, blocked: bool) -> Self {
        if blocked { Self::Blocked } else { receipt.map(Receipt::marketplace).cloned().unwrap_or_default() }
    }

    /// The corresponding server state. `not-listed` and `blocked` have none.
    pub fn server_state(&self) -> Option<ServerState> {
        match self {
            Self::Review => Some(ServerState::Review),
            Self::Listed(_) => Some(ServerState::Active),
            Self::Rejected => Some(ServerState::Rejected),
            Self::NotListed | Self::Blocked => None,
        }
    }

    /// The value as it is written in profiles.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::NotListed => "not-listed",
            Self::Review => "review",
            Self::Listed(_) => "listed",
            Self::Rejected => "rejected",
            Self::Blocked => "blocked",
        }
    }

    /// The state that a profile claims with `word`, and with the `marketplaceListing` beside it.
    pub(crate) fn claimed(word: &Value, listing: Option<&Value>) -> Result<Self, Findings> {
        if word.as_str() == Some("listed") {
            let lacking = |code, what| {
                Reason::new(code, format!("The profile says `listed`, and has no {what}.")).at(STATE_POINTER)
            };
            let Some(fields) = listing.and_then(Value::as_object) else {
                let receipt = lacking(Code::ListingNoReceipt, "`marketplaceListing`");
                return Err(Findings::from_iter([
                    receipt,
                    lacking(Code::ListingMissingEvidence, "evidence references"),
                ]));
            };
            return Listing::read(fields, "/marketplaceListing").map(Self::Listed);
        }
        let others = [Self::NotListed, Self::Review, Self::Rejected, Self::Blocked];
        others.into_iter().find(|state| word.as_str() == Some(state.as_str())).ok_or_else(|| {
            Reason::new(Code::ListingUnknownState, "The profile's marketplace state is not a known one.")
                .at(STATE_POINTER)
                .expected(Self::WORDS.join(", "))
                .found(shown(word))
                .into()
        })
    }
}

impl fmt::Display for Marketplace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl JsonSchema for Marketplace {
    fn schema_name() -> Cow<'static, str> {
        "Marketplace".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        schemars::json_schema!({ "description": "A profile's marketplace state.", "type": "string", "enum": Self::WORDS })
    }
}
